//! The outline modes.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    None,
    Inner,
    Ring,
    Camera,
}

impl Mode {
    pub const ALL: [Self; 4] = [Self::None, Self::Inner, Self::Ring, Self::Camera];

    pub fn title(self) -> &'static str {
        match self {
            Self::None => "None",
            Self::Inner => "Inner",
            Self::Ring => "Outer, per sprite",
            Self::Camera => "Outer, by camera",
        }
    }

    pub fn method(self) -> &'static str {
        match self {
            Self::None => "plain",
            Self::Inner => "8 taps",
            Self::Ring => "12 taps",
            Self::Camera => "8 taps",
        }
    }

    /// Where it breaks.
    pub fn flaw(self) -> &'static str {
        match self {
            Self::None => "The art as it is, to compare with.",
            Self::Inner => "Eats the art: thin parts become all outline.",
            Self::Ring => "Cut off at the frame; gaps on thin art; sees atlas neighbours.",
            Self::Camera => "Square corners; gaps on thin art; paints over soft edges and what is in front.",
        }
    }
}
