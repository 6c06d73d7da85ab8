//! Reads a pass's `blendState`.

use super::yaml::Yaml;
use crate::{BlendEquation, BlendFactor, BlendState, Dialect, ShaderError};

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

const EQUATIONS: [(&str, BlendEquation); 5] = [
    ("add", BlendEquation::Add),
    ("sub", BlendEquation::Subtract),
    ("rev_sub", BlendEquation::ReverseSubtract),
    ("min", BlendEquation::Min),
    ("max", BlendEquation::Max),
];

#[rustfmt::skip]
const KEYS: [&str; 8] =
    ["blend", "blendSrc", "blendDst", "blendEq", "blendSrcAlpha", "blendDstAlpha", "blendAlphaEq", "blendColorMask"];

pub(crate) fn read_pass(pass: &Yaml, dialect: Dialect, warnings: &mut Vec<ShaderError>) -> BlendState {
    let settings = pass.get("blendState");
    settings.inspect(|it| it.warn_of_unknown_keys(&["targets", "blendColor", "isA2C", "isIndepend"], warnings));
    let Some(target) = settings.and_then(|it| it.get("targets")?.items().first()) else { return BlendState::OFF };
    target.warn_of_unknown_keys(&KEYS, warnings);
    let color = settings.and_then(|it| it.get("blendColor")).map_or(&[][..], Yaml::items);
    let constant = std::array::from_fn(|index| color.get(index).and_then(Yaml::number).unwrap_or(0.0) as f32);
    BlendState { constant, ..read_target(target, dialect, warnings) }
}

pub(crate) fn read_target(target: &Yaml, dialect: Dialect, warnings: &mut Vec<ShaderError>) -> BlendState {
    let mut state = BlendState::OFF;
    if let Some(channels) = target.get("blendColorMask").map(|mask| mask.text().to_lowercase()) {
        state.mask = ['r', 'g', 'b', 'a'].map(|channel| channels == "all" || channels.contains(channel));
    }
    if target.flag("blend") != Some(true) {
        return state;
    }
    if dialect == Dialect::Creator2 {
        (state.source, state.destination) = (BlendFactor::SourceAlpha, BlendFactor::OneMinusSourceAlpha);
    }
    state.source = target.choice("blendSrc", &FACTORS, warnings).unwrap_or(state.source);
    state.destination = target.choice("blendDst", &FACTORS, warnings).unwrap_or(state.destination);
    // The factors for alpha are not used. They are read only to warn of misspellings.
    target.choice("blendSrcAlpha", &FACTORS, warnings);
    target.choice("blendDstAlpha", &FACTORS, warnings);
    state.equation = target.choice("blendEq", &EQUATIONS, warnings).unwrap_or(BlendEquation::Add);
    state
}
