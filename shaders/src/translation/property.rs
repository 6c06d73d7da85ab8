//! Describes a uniform to tools, such as an editor that shows a control for it.

use crate::{Scalar, UniformBinding, UniformSlot, UniformType};
use std::ops::RangeInclusive;

/// An effect's `editor:` keys.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct EditorHints {
    pub label: Option<String>,
    pub tooltip: Option<String>,
    pub range: Option<RangeInclusive<f32>>,
    pub step: Option<f32>,
    pub is_color: bool,
    pub is_hidden: bool,
}

/// A name that [`Material::set`](../husk2d/struct.Material.html#method.set) accepts: a uniform, or an effect's
/// property, which may stand for part of a uniform.
#[derive(Clone, Debug, PartialEq)]
pub struct Property {
    name: String,
    type_name: String,
    kind: PropertyKind,
    components: usize,
    default: Vec<f64>,
    hints: EditorHints,
    is_supplied: bool,
}

/// What a [`Property`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PropertyKind {
    /// A `float`, or a vector, matrix or array of them.
    Float,
    /// An `int` or a `uint`, or a vector or array of them.
    Integer,
    /// A `bool`, or a vector or array of them.
    Bool,
    /// A `vec3` or `vec4` that the effect marks as a colour.
    Color,
    /// A `sampler2D`.
    Texture,
}

impl Property {
    pub(crate) fn new(binding: &UniformBinding, slots: &[UniformSlot]) -> Self {
        let target = &binding.targets[0];
        let scalar = binding.ty.scalar();
        let slot = &slots[target.slot];
        let kind = match binding.ty {
            UniformType::Sampler => PropertyKind::Texture,
            UniformType::Vector(Scalar::Float, 3..) if binding.hints.is_color => PropertyKind::Color,
            _ if scalar == Scalar::Float => PropertyKind::Float,
            _ if scalar == Scalar::Bool => PropertyKind::Bool,
            _ => PropertyKind::Integer,
        };
        let number = |index: usize| {
            let component = target.components.as_ref().map_or(index, |components| components[index]);
            scalar.decode(slot.default_words().get(component).copied().unwrap_or(0))
        };
        Self {
            name: binding.name.clone(),
            type_name: binding.type_name(),
            kind,
            components: binding.ty.components(),
            default: (0..binding.capacity()).filter(|_| kind != PropertyKind::Texture).map(number).collect(),
            hints: binding.hints.clone(),
            is_supplied: slot.builtin.is_some()
                || kind == PropertyKind::Texture && slot.sampling.default_texel.is_none(),
        }
    }

    /// The name to pass to `Material::set`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The effect's `displayName`, or else the name.
    pub fn label(&self) -> &str {
        self.hints.label.as_deref().unwrap_or(&self.name)
    }

    /// The effect's `tooltip`.
    pub fn tooltip(&self) -> Option<&str> {
        self.hints.tooltip.as_deref()
    }

    /// The GLSL type, such as `vec2` or `float[8]`.
    pub fn type_name(&self) -> &str {
        &self.type_name
    }

    /// The kind of value, for choosing a control.
    pub fn kind(&self) -> PropertyKind {
        self.kind
    }

    /// The number of scalars in one element: 2 for both `vec2` and `vec2[8]`.
    pub fn components(&self) -> usize {
        self.components
    }

    /// The scalars that it holds while unset, unless it is [supplied](Self::is_supplied). Empty for a texture.
    pub fn default_value(&self) -> &[f64] {
        &self.default
    }

    /// The range that the effect suggests. Values outside it are still accepted.
    pub fn range(&self) -> Option<RangeInclusive<f32>> {
        self.hints.range.clone()
    }

    /// The step that the effect suggests.
    pub fn step(&self) -> Option<f32> {
        self.hints.step
    }

    /// Whether editors should hide it: the effect says so, or has other properties for its components.
    pub fn is_hidden(&self) -> bool {
        self.hints.is_hidden
    }

    /// Whether the engine supplies its value while unset, as for `CC_Time` or a sampler that reads the sprite.
    pub fn is_supplied(&self) -> bool {
        self.is_supplied
    }
}
