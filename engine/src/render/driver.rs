//! The caches that `Ctx` shares with the renderer, so that it can fill them while loading.

use super::gl::Device;
use super::outline::{FieldSprite, Fields};
use super::programs::Programs;
use crate::base::error::Result;
use crate::runtime::{Driver, OutlineCache};
use crate::shader::Translation;
use crate::tree::{NodeId, Outline, Tree, View};
use std::cell::RefCell;
use std::rc::Rc;

pub(super) struct SharedCaches {
    device: Rc<Device>,
    pub programs: Programs,
    pub fields: RefCell<Fields>,
}

impl SharedCaches {
    pub fn new(device: &Rc<Device>) -> Self {
        Self { device: device.clone(), programs: Programs::new(), fields: Fields::new().into() }
    }
}

impl Driver for SharedCaches {
    fn link(&self, translation: &Rc<Translation>) -> Result {
        self.device.run("compile a shader", |gl| self.programs.linked(gl, translation).map(drop))
    }

    fn longest_texture_side(&self) -> u32 {
        self.device.longest_texture_side()
    }

    fn texture_bytes(&self) -> usize {
        self.device.texture_bytes()
    }

    fn prepare_outline(&self, tree: &Tree, sprite: NodeId, outline: &Outline, view: &View) -> Result {
        let world_to_pixel = view.world_to_pixel().filter(|_| outline.group() != Some(true));
        let sprite = world_to_pixel.and_then(|it| FieldSprite::new(tree, sprite, outline, it, view.pixel_ratio()));
        let Some(sprite) = sprite else { return Ok(()) };
        self.device.run("prepare an outline", |gl| {
            gl.reset();
            sprite.prepare(gl, &mut self.fields.borrow_mut())
        })
    }

    fn outline_cache(&self) -> OutlineCache {
        self.fields.borrow().summary()
    }

    fn set_outline_budget(&self, bytes: usize) {
        self.fields.borrow_mut().set_budget(bytes);
    }
}
