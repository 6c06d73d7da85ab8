//! The GPU copies of programs.

use super::cache::Cache;
use crate::ctx::Driver;
use crate::error::Result;
use crate::gl::{Device, LinkedProgram};
use crate::shader::Translation;
use std::cell::RefCell;
use std::rc::Rc;

/// Shared with `Ctx`, which links each program as it is loaded.
pub(super) struct Programs {
    device: Rc<Device>,
    linked: RefCell<Cache<Translation, Rc<[LinkedProgram]>>>,
}

impl Programs {
    pub fn new(device: &Rc<Device>) -> Self {
        Self { device: device.clone(), linked: RefCell::new(Cache::new()) }
    }

    /// One for each pass.
    pub fn linked(&self, translation: &Rc<Translation>) -> Result<Rc<[LinkedProgram]>> {
        let mut cache = self.linked.borrow_mut();
        if let Some(linked) = cache.get(translation) {
            return Ok(linked.clone());
        }
        let gl = self.device.current()?;
        let passes = translation.passes.iter().map(|pass| LinkedProgram::new(gl, pass, &translation.uniforms));
        let linked: Rc<[_]> = passes.collect::<Result<_>>()?;
        cache.insert(translation, linked.clone());
        Ok(linked)
    }

    pub fn free_unused(&self) {
        self.linked.borrow_mut().free_unused();
    }
}

impl Driver for Programs {
    fn link(&self, translation: &Rc<Translation>) -> Result {
        self.linked(translation).map(drop)
    }

    fn longest_texture_side(&self) -> u32 {
        self.device.longest_texture_side()
    }
}
