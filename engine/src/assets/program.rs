//! `Program`: a compiled shader or effect, and what tools can ask about it.

use crate::assets::shader::Translation;
use crate::base::warn;
use crate::io::files::FileWatch;
use crate::{Dialect, Error, ProgramSource, Property, ShaderStage, Switch};
use std::cell::RefCell;
use std::collections::HashSet;
use std::fmt;
use std::path::PathBuf;
use std::rc::Rc;

/// A Cocos shader or effect, compiled. Draw with it through a [`Material`](crate::Material).
///
/// Clones refer to the same program, and so do two loads of an equal [`ProgramSource`]. A
/// [reload](crate::Ctx::set_hot_reload) changes the program in place, so its properties and switches may change too.
#[derive(Clone)]
#[doc(alias = "GLProgram", alias = "Shader", alias = "EffectAsset")]
pub struct Program(pub(crate) Rc<ProgramData>);

pub(crate) struct ProgramData {
    source: ProgramSource,
    /// A reload replaces the whole `Rc`, so materials and the renderer detect a reload by comparing pointers.
    pub translation: RefCell<Rc<Translation>>,
    pub watch: FileWatch,
    /// The uniforms that have already been warned about.
    warned: RefCell<HashSet<String>>,
}

/// One stage of one pass, as the GLSL 330 that the driver is given.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TranslatedStage {
    /// The pass's index, from 0. Passes that are switched off are not counted.
    pub pass: usize,
    /// The stage within the pass.
    pub stage: ShaderStage,
    /// The translated source.
    pub glsl: String,
}

impl TranslatedStage {
    pub(super) fn all(translation: &Translation) -> Vec<Self> {
        let mut stages = Vec::new();
        for (index, pass) in translation.passes.iter().enumerate() {
            stages.push(Self { pass: index, stage: ShaderStage::Vertex, glsl: pass.vertex.text.clone() });
            stages.push(Self { pass: index, stage: ShaderStage::Fragment, glsl: pass.fragment.text.clone() });
        }
        stages
    }
}

impl Program {
    pub(crate) fn new(source: ProgramSource, translation: Rc<Translation>, watch: FileWatch) -> Self {
        Self(Rc::new(ProgramData { source, translation: RefCell::new(translation), watch, warned: RefCell::default() }))
    }

    /// The source that the program was loaded from.
    pub fn source(&self) -> &ProgramSource {
        &self.0.source
    }

    /// The family of Cocos that the program was written for.
    pub fn dialect(&self) -> Dialect {
        self.translation().dialect
    }

    /// Whether the program is an effect written as a post pass, rather than for a sprite.
    pub fn is_post_effect(&self) -> bool {
        self.translation().is_post_effect
    }

    /// What a material can set: an effect's properties in their order, then the other uniforms.
    pub fn properties(&self) -> Vec<Property> {
        self.translation().properties()
    }

    /// The macros that the shader tests but leaves for you to define, sorted by name.
    pub fn switches(&self) -> Vec<Switch> {
        self.translation().switches.values().cloned().collect()
    }

    /// The names of an effect's techniques. A technique with no name is listed by its index.
    pub fn techniques(&self) -> Vec<String> {
        self.translation().techniques.clone()
    }

    /// Problems that did not stop the program loading, such as a misspelt key. Loading has already logged them.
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

    /// Warns once for each uniform. `locate` adds the file position where the uniform was set, if that is known.
    pub(crate) fn warn_once(&self, uniform: &str, cause: Error, locate: impl FnOnce(Error) -> Error) {
        if self.0.warned.borrow_mut().insert(uniform.to_owned()) {
            warn(locate(cause.in_file(&self.path())));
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
