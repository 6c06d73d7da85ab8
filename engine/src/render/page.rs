//! A large texture that many small things share.

use super::gl::{Format, Gl, GlTexture};
use crate::base::error::Result;
use etagere::{Allocation, AtlasAllocator, Size};
use glam::UVec2;
use std::cell::RefCell;
use std::rc::{Rc, Weak};

/// The longest that WebGL 2 is sure to allow.
pub(super) const PAGE_SIDE: u32 = 2048;

/// It goes with the last plot on it.
pub(crate) struct Page {
    pub texture: GlTexture,
    space: RefCell<AtlasAllocator>,
}

/// A share of a page, which is given back on drop.
pub(super) struct AtlasSlot {
    pub page: Rc<Page>,
    allocation: Allocation,
}

#[derive(Default)]
pub(super) struct Pages(Vec<Weak<Page>>);

impl Pages {
    pub fn all(&self) -> impl Iterator<Item = Rc<Page>> {
        self.0.iter().filter_map(Weak::upgrade)
    }

    pub fn find_room(&self, size: UVec2) -> Option<AtlasSlot> {
        self.all().find_map(|page| AtlasSlot::on(page, size))
    }

    /// Gives a plot of the size `first` on a new page.
    pub fn open(&mut self, gl: Gl<'_>, size: UVec2, format: Format, first: UVec2) -> Result<Option<AtlasSlot>> {
        let space = AtlasAllocator::new(extent(size)).into();
        let page = Rc::new(Page { texture: GlTexture::undefined(gl, size, format)?, space });
        self.0.retain(|page| page.strong_count() > 0);
        self.0.push(Rc::downgrade(&page));
        Ok(AtlasSlot::on(page, first))
    }
}

impl Page {
    pub fn used_texels(&self) -> usize {
        self.space.borrow().allocated_space() as usize
    }
}

impl AtlasSlot {
    fn on(page: Rc<Page>, size: UVec2) -> Option<Self> {
        let allocation = page.space.borrow_mut().allocate(extent(size))?;
        Some(Self { page, allocation })
    }

    pub fn origin(&self) -> UVec2 {
        self.allocation.rectangle.min.to_u32().to_array().into()
    }
}

impl Drop for AtlasSlot {
    fn drop(&mut self) {
        self.page.space.borrow_mut().deallocate(self.allocation.id);
    }
}

fn extent(size: UVec2) -> Size {
    Size::new(size.x as i32, size.y as i32)
}
