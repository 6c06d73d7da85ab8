//! A compiled shader.

use super::program_source::ProgramSource;
use crate::base::error::{Error, warn};
use crate::io::files::Watch;
use crate::shader::{Dialect, Property, ShaderStage, Switch, Translation};
use std::cell::RefCell;
use std::collections::HashSet;
use std::fmt;
use std::path::PathBuf;
use std::rc::Rc;

/// A Cocos shader or effect, compiled. Draw with it through a [`Material`](crate::Material).
///
/// Clones share it, and so do two loads of an equal [`ProgramSource`]. A [reload](crate::Ctx::set_hot_reload) changes
/// it in place, so ask again for its properties and switches rather than keeping them.
#[derive(Clone)]
#[doc(alias = "GLProgram", alias = "Shader", alias = "EffectAsset")]
pub struct Program(pub(crate) Rc<ProgramData>);

pub(crate) struct ProgramData {
    source: ProgramSource,
    /// Replaced whole by a reload, so that its address tells one version from the next.
    pub translation: RefCell<Rc<Translation>>,
    pub watch: Watch,
    /// The uniform names that have had their warning.
    warned: RefCell<HashSet<String>>,
}

/// One stage of one pass, as the GLSL 330 that the driver is given.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TranslatedStage {
    /// Which of the passes that are drawn, from 0.
    pub pass: usize,
    /// Which of that pass's stages.
    pub stage: ShaderStage,
    /// The text.
    pub glsl: String,
}

impl TranslatedStage {
    pub(super) fn all(translation: &Translation) -> Vec<Self> {
        let stages = translation.passes.iter().enumerate().flat_map(|(pass, it)| {
            [(ShaderStage::Vertex, &it.vertex), (ShaderStage::Fragment, &it.fragment)].map(|(stage, glsl)| Self {
                pass,
                stage,
                glsl: glsl.text.clone(),
            })
        });
        stages.collect()
    }
}

impl Program {
    pub(crate) fn new(source: ProgramSource, translation: Rc<Translation>, watch: Watch) -> Self {
        Self(Rc::new(ProgramData { source, translation: RefCell::new(translation), watch, warned: RefCell::default() }))
    }

    /// What it was loaded from.
    pub fn source(&self) -> &ProgramSource {
        &self.0.source
    }

    /// The family of Cocos that it was written for.
    pub fn dialect(&self) -> Dialect {
        self.translation().dialect
    }

    /// Whether it is an effect that was written as a post pass, and not for a sprite.
    pub fn is_post_effect(&self) -> bool {
        self.translation().is_post_effect
    }

    /// What a material can set: an effect's properties in their order, then the other uniforms.
    pub fn properties(&self) -> Vec<Property> {
        let translation = self.translation();
        translation.bindings.iter().map(|binding| Property::new(binding, &translation.uniforms)).collect()
    }

    /// The macros that it tests and leaves to be defined, by name.
    pub fn switches(&self) -> Vec<Switch> {
        self.translation().switches.values().cloned().collect()
    }

    /// An effect's techniques, by name, or by index where they have none.
    pub fn techniques(&self) -> Vec<String> {
        self.translation().techniques.clone()
    }

    /// What was odd about it without being wrong, such as a misspelt key. Loading has logged these already.
    pub fn warnings(&self) -> Vec<String> {
        self.translation().warnings.iter().map(ToString::to_string).collect()
    }

    /// Each stage of each pass, as GLSL 330.
    pub fn stages(&self) -> Vec<TranslatedStage> {
        TranslatedStage::all(&self.translation())
    }

    pub(crate) fn translation(&self) -> Rc<Translation> {
        self.0.translation.borrow().clone()
    }

    pub(crate) fn path(&self) -> PathBuf {
        self.translation().passes[0].fragment.source().path().to_owned()
    }

    /// `place` adds where the uniform was set, if that is known.
    pub(crate) fn warn_once(&self, uniform: &str, cause: Error, place: impl FnOnce(Error) -> Error) {
        if self.0.warned.borrow_mut().insert(uniform.to_owned()) {
            warn(place(cause.in_file(&self.path())));
        }
    }
}

impl PartialEq for Program {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Program {}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Program").field(&self.path()).finish()
    }
}
