//! A pair of shaders.

use crate::error::{Error, Result, excerpt, suggest, warn};
use crate::shader::{self, Source, Translation, UniformSlot};
use std::cell::RefCell;
use std::collections::HashSet;
use std::fmt;
use std::path::Path;
use std::rc::Rc;

/// A vertex and a fragment shader, written as for cocos2d-x. Draw with it through a [`Material`](crate::Material).
///
/// Clones share it, and so do two loads of the same text.
#[derive(Clone)]
#[doc(alias = "GLProgram", alias = "Shader")]
pub struct Program(pub(crate) Rc<ProgramData>);

pub(crate) struct ProgramData {
    pub translation: Translation,
    /// The uniform names that have had their warning.
    warned: RefCell<HashSet<String>>,
}

impl Program {
    pub(crate) fn translate(vertex: &Rc<Source>, fragment: &Rc<Source>) -> Result<Self> {
        Ok(Self(Rc::new(ProgramData { translation: shader::translate(vertex, fragment)?, warned: RefCell::default() })))
    }

    /// The names that [`Material::set`](crate::Material::set) accepts.
    pub fn uniform_names(&self) -> impl Iterator<Item = &str> {
        self.slots().iter().map(|slot| slot.name.as_str())
    }

    pub(crate) fn translation(&self) -> &Translation {
        &self.0.translation
    }

    pub(crate) fn path(&self) -> &Path {
        self.translation().fragment.source().path()
    }

    pub(crate) fn slots(&self) -> &[UniformSlot] {
        &self.translation().uniforms
    }

    /// `place` adds where the uniform was set, if that is known.
    pub(crate) fn warn_once(&self, uniform: &str, cause: Error, place: impl FnOnce(Error) -> Error) {
        if self.0.warned.borrow_mut().insert(uniform.to_owned()) {
            warn(place(cause.in_file(self.path())));
        }
    }

    pub(crate) fn slot_index(&self, name: &str) -> Result<usize> {
        self.uniform_names().position(|known| known == name).ok_or_else(|| {
            let advice = suggest(name, self.uniform_names());
            Error::invalid(format!("the shader declares no uniform `{}`; {advice}", excerpt(name)))
        })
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
