//! A program's uniforms, and the names by which a material sets them.

use super::engine_uniforms::Feed;
use super::property::Hints;
use super::types::UniformType;
use smallvec::SmallVec;
use std::cell::OnceCell;

/// The bits of each number in a value. A `mat4`'s need no allocation.
pub(crate) type Words = SmallVec<[u32; 16]>;

/// A uniform of one pass. A struct or an array of samplers gives one for each part.
#[derive(Debug)]
pub(crate) struct UniformSlot {
    pub name: String,
    pub glsl_name: String,
    pub ty: UniformType,
    pub array_length: Option<usize>,
    pub has_initialiser: bool,
    /// What the engine supplies while the material leaves it unset.
    pub feed: Option<Feed>,
    /// The bits of each number while it is unset. An effect gives them, or else the driver does, on linking.
    pub default: OnceCell<Vec<u32>>,
    pub sampling: Sampling,
}

/// What an effect says about a sampler.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sampling {
    /// The one RGBA texel that it reads while it is unset, in place of the sprite.
    pub default_texel: Option<[u8; 4]>,
    pub nearest: Option<bool>,
    pub wrap: [Wrap; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Wrap {
    #[default]
    Clamp,
    Repeat,
    Mirror,
}

impl UniformSlot {
    pub(super) fn new(name: String, ty: UniformType) -> Self {
        let (array_length, has_initialiser, feed, default, sampling) = Default::default();
        Self { glsl_name: name.clone(), name, ty, array_length, has_initialiser, feed, default, sampling }
    }

    /// How many numbers it holds.
    pub fn capacity(&self) -> usize {
        self.ty.components() * self.array_length.unwrap_or(1)
    }

    pub fn default_words(&self) -> &[u32] {
        self.default.get().map_or(&[], Vec::as_slice)
    }
}

/// A name that a material can set, and where its value goes.
#[derive(Debug)]
pub(crate) struct Binding {
    pub name: String,
    pub ty: UniformType,
    pub array_length: Option<usize>,
    /// One for each pass that has it.
    pub targets: SmallVec<[Target; 1]>,
    pub hints: Hints,
}

#[derive(Clone, Debug)]
pub(crate) struct Target {
    /// An index into the translation's uniforms.
    pub slot: usize,
    /// The parts of a vector that an effect's `target: u.zw` stands for. `None` is all of the uniform.
    pub components: Option<SmallVec<[usize; 4]>>,
}

impl Binding {
    pub fn capacity(&self) -> usize {
        self.ty.components() * self.array_length.unwrap_or(1)
    }

    pub fn type_name(&self) -> String {
        self.array_length.map_or_else(|| self.ty.to_string(), |length| format!("{}[{length}]", self.ty))
    }
}

impl Target {
    /// Puts `value` in its place among a uniform's words. Words left out at the end of either are zero.
    ///
    /// It drops the zeros at the end, so that equal values compare equal and a mostly unused array stays small.
    pub fn write(&self, value: &[u32], words: &mut Words) {
        let used = |words: &[u32]| words.iter().rposition(|word| *word != 0).map_or(0, |last| last + 1);
        let Some(components) = &self.components else { return *words = value[..used(value)].into() };
        words.resize(words.len().max(4), 0);
        for (index, component) in components.iter().enumerate() {
            words[*component] = value.get(index).copied().unwrap_or(0);
        }
        words.truncate(used(words));
    }
}
