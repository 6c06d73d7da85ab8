//! The words whose meaning differs between Cocos's GLSL (1.10 and ES 1.00) and GLSL 330.

use super::declarations::Declarations;
use super::lexer::Token;
use std::borrow::Cow;

/// Goes before a name that must change. Names that already start with it get it again, so that no two collide.
pub(super) const PREFIX: &str = "husk_";

/// Keywords, reserved words and built-in functions that a Cocos shader was free to use as its own names.
#[rustfmt::skip]
const TAKEN_SINCE: &[&str] = &[
    "active", "buffer", "centroid", "coherent", "common", "filter", "flat", "invariant", "layout", "noperspective",
    "partition", "patch", "precise", "precision", "readonly", "resource", "restrict", "row_major", "sample", "shared", "smooth",
    "subroutine", "superp", "uint", "uvec2", "uvec3", "uvec4", "writeonly",
    // Reserved all along, but some phones' drivers let them through.
    "fixed", "half", "input", "output",
    "acosh", "asinh", "atanh", "cosh", "determinant", "floatBitsToInt", "floatBitsToUint", "fma", "frexp",
    "intBitsToFloat", "inverse", "isinf", "isnan", "ldexp", "modf", "noise1", "noise2", "noise3", "noise4",
    "outerProduct", "round", "roundEven", "sinh", "tanh", "texelFetch", "texelFetchOffset", "texture", "textureGrad",
    "textureLod", "textureOffset", "textureProj", "textureProjGrad", "textureProjLod", "textureSize", "transpose",
    "trunc", "uintBitsToFloat",
];

/// What a variable is called in the output.
pub(super) fn rename_variable(name: &str) -> Cow<'_, str> {
    if TAKEN_SINCE.contains(&name) || name.starts_with(PREFIX) { format!("{PREFIX}{name}").into() } else { name.into() }
}

/// What a word becomes. The token after it tells a variable from a call, a type or a qualifier.
pub(super) fn rename<'a>(word: &'a str, next: Option<&Token>, declarations: &Declarations) -> Cow<'a, str> {
    let names_no_variable = next.is_some_and(|next| next.is("(") || next.is_word());
    if names_no_variable && !declarations.definitions.contains(word) && !word.starts_with(PREFIX) {
        modern_lookup(word).unwrap_or(word).into()
    } else {
        rename_variable(word)
    }
}

fn modern_lookup(name: &str) -> Option<&'static str> {
    Some(match name {
        "texture2D" => "texture",
        "texture2DProj" => "textureProj",
        "texture2DLod" | "texture2DLodEXT" => "textureLod",
        "texture2DProjLod" | "texture2DProjLodEXT" => "textureProjLod",
        "texture2DGrad" | "texture2DGradEXT" => "textureGrad",
        "texture2DProjGradEXT" => "textureProjGrad",
        _ => return None,
    })
}
