//! The GPU copies of programs.

use super::cache::Cache;
use crate::asset::{Program, ProgramData};
use crate::ctx::Driver;
use crate::error::Result;
use crate::gl::{Device, LinkedProgram};
use std::cell::RefCell;
use std::rc::Rc;

/// Shared with `Ctx`, which links each program as it is loaded.
pub(super) struct Programs {
    device: Rc<Device>,
    linked: RefCell<Cache<ProgramData, Rc<LinkedProgram>>>,
}

impl Programs {
    pub fn new(device: &Rc<Device>) -> Self {
        Self { device: device.clone(), linked: RefCell::new(Cache::new()) }
    }

    pub fn linked(&self, program: &Program) -> Result<Rc<LinkedProgram>> {
        let mut cache = self.linked.borrow_mut();
        if let Some(linked) = cache.get(&program.0) {
            return Ok(linked.clone());
        }
        let linked = Rc::new(LinkedProgram::new(self.device.current()?, program.translation())?);
        cache.insert(&program.0, linked.clone());
        Ok(linked)
    }

    pub fn free_unused(&self) {
        self.linked.borrow_mut().free_unused();
    }
}

impl Driver for Programs {
    fn link(&self, program: &Program) -> Result {
        self.linked(program).map(drop)
    }

    fn longest_texture_side(&self) -> u32 {
        self.device.longest_texture_side()
    }
}
