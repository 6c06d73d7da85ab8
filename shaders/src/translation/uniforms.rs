//! A program's uniforms, and the bindings through which a material sets them by name.

use super::property::EditorHints;
use crate::{BuiltinValue, UniformType};
use smallvec::SmallVec;
use std::cell::OnceCell;

/// A uniform's value, as the bits of each `f32`, `i32` or `u32`. A value up to a `mat4` needs no allocation.
pub type UniformWords = SmallVec<[u32; 16]>;

/// One uniform of one pass. Each member of a struct, and each sampler of an array, has a slot of its own.
#[derive(Debug)]
pub struct UniformSlot {
    pub name: String,
    pub glsl_name: String,
    pub ty: UniformType,
    pub array_length: Option<usize>,
    pub has_initialiser: bool,
    /// The value that the renderer supplies while the material leaves the uniform unset.
    pub builtin: Option<BuiltinValue>,
    /// The value while unset. It comes from the effect's properties, or else from the driver after linking.
    pub default: OnceCell<Vec<u32>>,
    pub sampling: Sampling,
}

/// A sampler's state, as an effect declares it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sampling {
    /// The RGBA colour that the sampler reads while unset. `None` reads the sprite's texture.
    pub default_texel: Option<[u8; 4]>,
    pub nearest: Option<bool>,
    pub wrap: [Wrap; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    #[default]
    Clamp,
    Repeat,
    Mirror,
}

impl UniformSlot {
    pub(crate) fn new(name: String, ty: UniformType) -> Self {
        let (array_length, has_initialiser, builtin, default, sampling) = Default::default();
        Self { glsl_name: name.clone(), name, ty, array_length, has_initialiser, builtin, default, sampling }
    }

    /// How many scalars the uniform holds.
    pub fn capacity(&self) -> usize {
        self.ty.components() * self.array_length.unwrap_or(1)
    }

    pub fn default_words(&self) -> &[u32] {
        self.default.get().map_or(&[], Vec::as_slice)
    }
}

/// A name that a material can set, and where its value goes.
#[derive(Debug)]
pub struct UniformBinding {
    pub name: String,
    pub ty: UniformType,
    pub array_length: Option<usize>,
    /// One for each pass that has the uniform.
    pub targets: SmallVec<[BindingTarget; 1]>,
    pub(crate) hints: EditorHints,
}

#[derive(Clone, Debug)]
pub struct BindingTarget {
    /// An index into [`Translation::uniforms`](crate::Translation::uniforms).
    pub slot: usize,
    /// The components that a swizzle such as `target: u.zw` selects. `None` is the whole uniform.
    pub components: Option<SmallVec<[usize; 4]>>,
}

impl UniformBinding {
    /// `uniform` is the slot that `target` points to.
    pub(crate) fn new(name: &str, uniform: &UniformSlot, target: BindingTarget) -> Self {
        let UniformSlot { ty, array_length, .. } = *uniform;
        let ty = target.components.as_ref().map_or(ty, |parts| UniformType::Vector(ty.scalar(), parts.len()));
        Self { name: name.to_owned(), ty, array_length, targets: [target].into(), hints: EditorHints::default() }
    }

    pub fn capacity(&self) -> usize {
        self.ty.components() * self.array_length.unwrap_or(1)
    }

    pub fn type_name(&self) -> String {
        self.array_length.map_or_else(|| self.ty.to_string(), |length| format!("{}[{length}]", self.ty))
    }
}

impl BindingTarget {
    /// Writes `value` into `words`, the uniform's current value. Words missing from the end of either count as zero.
    ///
    /// Trailing zeros are dropped, so that equal values compare equal and a mostly unused array stays small.
    pub fn write(&self, value: &[u32], words: &mut UniformWords) {
        let used = |words: &[u32]| words.iter().rposition(|word| *word != 0).map_or(0, |last| last + 1);
        let Some(components) = &self.components else { return *words = value[..used(value)].into() };
        words.resize(words.len().max(4), 0);
        for (index, component) in components.iter().enumerate() {
            words[*component] = value.get(index).copied().unwrap_or(0);
        }
        words.truncate(used(words));
    }
}
