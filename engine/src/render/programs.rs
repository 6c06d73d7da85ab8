//! The GPU copies of programs.

use super::cache::Cache;
use super::gl::{Gl, LinkedProgram};
use crate::base::error::Result;
use crate::shader::Translation;
use std::cell::RefCell;
use std::rc::Rc;

pub(super) struct Programs {
    linked: RefCell<Cache<Translation, Rc<[LinkedProgram]>>>,
}

impl Programs {
    pub fn new() -> Self {
        Self { linked: RefCell::new(Cache::default()) }
    }

    /// One for each pass.
    pub fn linked(&self, gl: Gl<'_>, translation: &Rc<Translation>) -> Result<Rc<[LinkedProgram]>> {
        let mut cache = self.linked.borrow_mut();
        if let Some(linked) = cache.get(translation) {
            return Ok(linked.clone());
        }
        let passes = translation.passes.iter().map(|pass| LinkedProgram::new(gl, pass, &translation.uniforms));
        let linked: Rc<[_]> = passes.collect::<Result<_>>()?;
        cache.insert(translation, linked.clone());
        Ok(linked)
    }

    pub fn free_unused(&self) {
        self.linked.borrow_mut().free_unused();
    }
}
