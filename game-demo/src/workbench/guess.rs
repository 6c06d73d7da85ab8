//! Guesses a uniform's purpose from its name, since a cocos2d-x shader has no defaults and no editor hints.

use husk2d::glam::Vec2;
use husk2d::{Property, PropertyKind};

const TEXEL_WORDS: [&str; 4] = ["texel", "step", "blur", "offset"];
const SIZE_WORDS: [&str; 2] = ["resolution", "size"];

fn name_contains(property: &Property, words: &[&str]) -> bool {
    let name = property.name().to_lowercase();
    words.iter().any(|word| name.contains(word))
}

pub fn is_color(property: &Property) -> bool {
    let is_named_so = name_contains(property, &["color", "colour", "tint"]);
    property.kind() == PropertyKind::Color || is_named_so && matches!(property.type_name(), "vec3" | "vec4")
}

/// Whether the uniform is probably a length. That may be in texels or in uv, so anything from 0.001 to 100 is likely.
pub fn is_length(property: &Property) -> bool {
    property.type_name() == "float" && name_contains(property, &["size", "width", "radius", "thick"])
}

/// A value for `property` that is likely to have a visible effect. `all` is the shader's properties, and `size` is the
/// image's size.
pub fn value(property: &Property, all: &[Property], size: Vec2) -> Vec<f32> {
    let measures_image =
        |it: &Property| it.components() == 2 && (name_contains(it, &TEXEL_WORDS) || name_contains(it, &SIZE_WORDS));
    let one = match (property.kind(), property.components()) {
        (PropertyKind::Integer, _) => vec![3.0],
        (PropertyKind::Bool, _) => vec![1.0],
        (_, 9) => vec![1.0, 0.0, 0.0, 0.0],
        (_, 16) => vec![1.0, 0.0, 0.0, 0.0, 0.0],
        (_, 3 | 4) if is_color(property) => vec![1.0, 0.8, 0.2, 1.0],
        (_, 2) if name_contains(property, &TEXEL_WORDS) => size.recip().to_array().into(),
        (_, 2 | 3) if name_contains(property, &SIZE_WORDS) => size.extend(1.0).to_array().into(),
        (_, 1) if name_contains(property, &["num", "count", "sample"]) => vec![4.0],
        _ if is_length(property) => vec![if all.iter().any(measures_image) { 3.0 } else { 0.02 }],
        _ => vec![0.5],
    };
    let element: Vec<f32> = one.into_iter().cycle().take(property.components()).collect();
    element.repeat(property.default_value().len() / element.len())
}
