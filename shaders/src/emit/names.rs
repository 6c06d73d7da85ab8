//! Renames the identifiers whose meaning differs between Cocos's GLSL (1.10 and ES 1.00) and GLSL 330.

use crate::analyze::declarations::Declarations;
use crate::lexer::Token;
use std::borrow::Cow;

/// Prepended to a name that must change. A name that already has the prefix gets it again, so that none collide.
pub(super) const PREFIX: &str = "husk_";

/// Keywords, reserved words and built-in functions of later GLSL, which a Cocos shader could use as its own names.
#[rustfmt::skip]
const RESERVED_LATER: &[&str] = &[
    "active", "buffer", "centroid", "coherent", "common", "filter", "flat", "invariant", "layout", "noperspective",
    "partition", "patch", "precise", "precision", "readonly", "resource", "restrict", "row_major", "sample", "shared", "smooth",
    "subroutine", "superp", "uint", "uvec2", "uvec3", "uvec4", "writeonly",
    // These were always reserved, but some phones' drivers accept them.
    "fixed", "half", "input", "output",
    "acosh", "asinh", "atanh", "cosh", "determinant", "floatBitsToInt", "floatBitsToUint", "fma", "frexp",
    "intBitsToFloat", "inverse", "isinf", "isnan", "ldexp", "modf", "noise1", "noise2", "noise3", "noise4",
    "outerProduct", "round", "roundEven", "sinh", "tanh", "texelFetch", "texelFetchOffset", "texture", "textureGrad",
    "textureLod", "textureOffset", "textureProj", "textureProjGrad", "textureProjLod", "textureSize", "transpose",
    "trunc", "uintBitsToFloat",
];

/// A variable's name in the output.
pub(crate) fn rename_variable(name: &str) -> Cow<'_, str> {
    if RESERVED_LATER.contains(&name) || name.starts_with(PREFIX) {
        format!("{PREFIX}{name}").into()
    } else {
        name.into()
    }
}

/// Any identifier's name in the output. The `next` token tells a variable from a call, a type or a qualifier.
pub(super) fn rename<'a>(word: &'a str, next: Option<&Token>, declarations: &Declarations) -> Cow<'a, str> {
    let is_not_variable = next.is_some_and(|next| next.is("(") || next.is_word());
    if is_not_variable && !declarations.definitions.contains(word) && !word.starts_with(PREFIX) {
        modern_texture_function(word).unwrap_or(word).into()
    } else {
        rename_variable(word)
    }
}

fn modern_texture_function(name: &str) -> Option<&'static str> {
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
