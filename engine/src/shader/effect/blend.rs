//! A pass's `blendState`.

use super::yaml::Yaml;
use crate::base::error::Error;
use crate::shader::Dialect;

/// How a colour combines with the target's. Alpha always combines as coverage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BlendState {
    pub source: BlendFactor,
    pub destination: BlendFactor,
    pub equation: Equation,
    pub constant: [f32; 4],
    /// Which of red, green, blue and alpha are written.
    pub mask: [bool; 4],
}

/// One of OpenGL's blend factors, for [`Blend::Factors`](crate::Blend::Factors).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BlendFactor {
    /// 0.
    Zero,
    /// 1.
    One,
    /// The alpha of what is drawn.
    SourceAlpha,
    /// 1 less that.
    OneMinusSourceAlpha,
    /// The colour of what is drawn.
    SourceColor,
    /// 1 less that.
    OneMinusSourceColor,
    /// The target's alpha.
    DestinationAlpha,
    /// 1 less that.
    OneMinusDestinationAlpha,
    /// The target's colour.
    DestinationColor,
    /// 1 less that.
    OneMinusDestinationColor,
    /// The alpha of an effect's `blendColor`. Elsewhere it is 0.
    ConstantAlpha,
    /// 1 less that.
    OneMinusConstantAlpha,
    /// An effect's `blendColor`. Elsewhere it is 0.
    ConstantColor,
    /// 1 less that.
    OneMinusConstantColor,
    /// The lesser of the alpha of what is drawn and 1 less the target's.
    SourceAlphaSaturate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Equation {
    Add,
    Subtract,
    ReverseSubtract,
    Min,
    Max,
}

const FACTORS: [(&str, BlendFactor); 15] = [
    ("zero", BlendFactor::Zero),
    ("one", BlendFactor::One),
    ("src_alpha", BlendFactor::SourceAlpha),
    ("one_minus_src_alpha", BlendFactor::OneMinusSourceAlpha),
    ("src_color", BlendFactor::SourceColor),
    ("one_minus_src_color", BlendFactor::OneMinusSourceColor),
    ("dst_alpha", BlendFactor::DestinationAlpha),
    ("one_minus_dst_alpha", BlendFactor::OneMinusDestinationAlpha),
    ("dst_color", BlendFactor::DestinationColor),
    ("one_minus_dst_color", BlendFactor::OneMinusDestinationColor),
    ("constant_alpha", BlendFactor::ConstantAlpha),
    ("one_minus_constant_alpha", BlendFactor::OneMinusConstantAlpha),
    ("constant_color", BlendFactor::ConstantColor),
    ("one_minus_constant_color", BlendFactor::OneMinusConstantColor),
    ("src_alpha_saturate", BlendFactor::SourceAlphaSaturate),
];

const EQUATIONS: [(&str, Equation); 5] = [
    ("add", Equation::Add),
    ("sub", Equation::Subtract),
    ("rev_sub", Equation::ReverseSubtract),
    ("min", Equation::Min),
    ("max", Equation::Max),
];

#[rustfmt::skip]
const KEYS: [&str; 8] =
    ["blend", "blendSrc", "blendDst", "blendEq", "blendSrcAlpha", "blendDstAlpha", "blendAlphaEq", "blendColorMask"];

impl BlendState {
    const OFF: Self = Self::new(BlendFactor::One, BlendFactor::Zero);

    pub const fn new(source: BlendFactor, destination: BlendFactor) -> Self {
        Self { source, destination, equation: Equation::Add, constant: [0.0; 4], mask: [true; 4] }
    }

    pub fn only_covers(&self) -> bool {
        let is_over =
            |source| *self == Self { constant: self.constant, ..Self::new(source, BlendFactor::OneMinusSourceAlpha) };
        self.replaces() || is_over(BlendFactor::One) || is_over(BlendFactor::SourceAlpha)
    }

    /// Whether nothing of the target's colour is left.
    pub fn replaces(&self) -> bool {
        (self.source, self.destination, self.equation) == (BlendFactor::One, BlendFactor::Zero, Equation::Add)
    }

    pub(super) fn of_pass(pass: &Yaml, dialect: Dialect, warnings: &mut Vec<Error>) -> Self {
        let settings = pass.get("blendState");
        settings.inspect(|it| it.warn_of_unknown_keys(&["targets", "blendColor", "isA2C", "isIndepend"], warnings));
        let Some(target) = settings.and_then(|it| it.get("targets")?.items().first()) else { return Self::OFF };
        target.warn_of_unknown_keys(&KEYS, warnings);
        let color = settings.and_then(|it| it.get("blendColor")).map_or(&[][..], Yaml::items);
        let constant = std::array::from_fn(|index| color.get(index).and_then(Yaml::number).unwrap_or(0.0) as f32);
        Self { constant, ..Self::of_target(target, dialect, warnings) }
    }

    pub(super) fn of_target(target: &Yaml, dialect: Dialect, warnings: &mut Vec<Error>) -> Self {
        let mut state = Self::OFF;
        if let Some(channels) = target.get("blendColorMask").map(|mask| mask.text().to_lowercase()) {
            state.mask = ['r', 'g', 'b', 'a'].map(|channel| channels == "all" || channels.contains(channel));
        }
        if target.flag("blend") != Some(true) {
            return state;
        }
        if dialect == Dialect::Creator2 {
            (state.source, state.destination) = (BlendFactor::SourceAlpha, BlendFactor::OneMinusSourceAlpha);
        }
        let [source, destination, ..] = ["blendSrc", "blendDst", "blendSrcAlpha", "blendDstAlpha"]
            .map(|key| target.choice(key, &FACTORS, warnings));
        (state.source, state.destination) = (source.unwrap_or(state.source), destination.unwrap_or(state.destination));
        state.equation = target.choice("blendEq", &EQUATIONS, warnings).unwrap_or(Equation::Add);
        state
    }
}
