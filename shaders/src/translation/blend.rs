//! How a pass's output is blended with the render target.

/// OpenGL's blend state for the colour channels. The renderer always blends alpha as coverage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BlendState {
    pub source: BlendFactor,
    pub destination: BlendFactor,
    pub equation: BlendEquation,
    pub constant: [f32; 4],
    /// Which of red, green, blue and alpha are written.
    pub mask: [bool; 4],
}

/// One of OpenGL's blend factors, for [`Blend::Factors`](../husk2d/enum.Blend.html#variant.Factors).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BlendFactor {
    /// 0.
    Zero,
    /// 1.
    One,
    /// The alpha of what is drawn.
    SourceAlpha,
    /// 1 minus the source alpha.
    OneMinusSourceAlpha,
    /// The colour of what is drawn.
    SourceColor,
    /// 1 minus the source colour.
    OneMinusSourceColor,
    /// The alpha that is already in the target.
    DestinationAlpha,
    /// 1 minus the destination alpha.
    OneMinusDestinationAlpha,
    /// The colour that is already in the target.
    DestinationColor,
    /// 1 minus the destination colour.
    OneMinusDestinationColor,
    /// The alpha of an effect's `blendColor`. Outside an effect it is 0.
    ConstantAlpha,
    /// 1 minus the constant alpha.
    OneMinusConstantAlpha,
    /// An effect's `blendColor`. Outside an effect it is 0.
    ConstantColor,
    /// 1 minus the constant colour.
    OneMinusConstantColor,
    /// The lesser of the source alpha and 1 minus the destination alpha.
    SourceAlphaSaturate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlendEquation {
    Add,
    Subtract,
    ReverseSubtract,
    Min,
    Max,
}

impl BlendState {
    pub(crate) const OFF: Self = Self::new(BlendFactor::One, BlendFactor::Zero);

    pub const fn new(source: BlendFactor, destination: BlendFactor) -> Self {
        Self { source, destination, equation: BlendEquation::Add, constant: [0.0; 4], mask: [true; 4] }
    }

    /// Whether this replaces the target's colour or is ordinary "over" blending, unlike adding or multiplying.
    pub(crate) fn only_covers(&self) -> bool {
        let is_over =
            |source| *self == Self { constant: self.constant, ..Self::new(source, BlendFactor::OneMinusSourceAlpha) };
        self.replaces() || is_over(BlendFactor::One) || is_over(BlendFactor::SourceAlpha)
    }

    /// Whether nothing of the target's colour is left.
    pub fn replaces(&self) -> bool {
        (self.source, self.destination, self.equation) == (BlendFactor::One, BlendFactor::Zero, BlendEquation::Add)
    }
}
