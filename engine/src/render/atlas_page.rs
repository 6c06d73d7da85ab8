//! Large textures that are shared out in rectangles, to small images or to distance fields.

use super::gl::{Gl, GlTexture, TexelFormat};
use crate::Result;
use etagere::{Allocation, AtlasAllocator, Size};
use glam::UVec2;
use std::cell::RefCell;
use std::rc::{Rc, Weak};

/// The longest side that WebGL 2 is sure to allow.
pub(super) const PAGE_SIDE: u32 = 2048;

/// It is freed with its last slot. Slots are allocated on the CPU; the GL texture is made at the first upload.
pub(crate) struct AtlasPage {
    pub size: UVec2,
    format: TexelFormat,
    allocator: RefCell<AtlasAllocator>,
    texture: RefCell<Option<Rc<GlTexture>>>,
}

/// A rectangle of a page, which is given back on drop.
pub(super) struct AtlasSlot {
    pub page: Rc<AtlasPage>,
    allocation: Allocation,
}

#[derive(Default)]
pub(super) struct AtlasPages(Vec<Weak<AtlasPage>>);

impl AtlasPages {
    pub fn all(&self) -> impl Iterator<Item = Rc<AtlasPage>> {
        self.0.iter().filter_map(Weak::upgrade)
    }

    pub fn find_room(&self, size: UVec2) -> Option<AtlasSlot> {
        self.all().find_map(|page| AtlasSlot::allocate(page, size))
    }

    /// Adds a page of `size`, and returns its first slot.
    pub fn open(&mut self, size: UVec2, format: TexelFormat, slot_size: UVec2) -> Option<AtlasSlot> {
        let allocator = AtlasAllocator::new(extent(size)).into();
        let page = Rc::new(AtlasPage { size, format, allocator, texture: None.into() });
        self.0.retain(|page| page.strong_count() > 0);
        self.0.push(Rc::downgrade(&page));
        AtlasSlot::allocate(page, slot_size)
    }
}

impl AtlasPage {
    pub fn texture(&self, gl: Gl<'_>) -> Result<Rc<GlTexture>> {
        match &mut *self.texture.borrow_mut() {
            Some(texture) => Ok(texture.clone()),
            none => Ok(none.insert(Rc::new(GlTexture::undefined(gl, self.size, self.format)?)).clone()),
        }
    }

    pub fn used_texels(&self) -> usize {
        self.allocator.borrow().allocated_space() as usize
    }
}

impl AtlasSlot {
    fn allocate(page: Rc<AtlasPage>, size: UVec2) -> Option<Self> {
        let allocation = page.allocator.borrow_mut().allocate(extent(size))?;
        Some(Self { page, allocation })
    }

    pub fn origin(&self) -> UVec2 {
        self.allocation.rectangle.min.to_u32().to_array().into()
    }
}

impl Drop for AtlasSlot {
    fn drop(&mut self) {
        self.page.allocator.borrow_mut().deallocate(self.allocation.id);
    }
}

fn extent(size: UVec2) -> Size {
    Size::new(size.x as i32, size.y as i32)
}
