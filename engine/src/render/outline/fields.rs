//! The cached distance fields. They share large pages, so that sprites with different ones still share a draw call.

use crate::asset::Image;
use crate::ctx::OutlineCache;
use crate::error::Result;
use crate::field::{Field, Grid, Silhouette};
use crate::geometry::{Bounds, PixelRect};
use crate::gl::{Format, Gl, GlTexture};
use etagere::{Allocation, AtlasAllocator, Size};
use glam::UVec2;
use smallvec::SmallVec;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::{Rc, Weak};

const DEFAULT_BUDGET: usize = 64 << 20;
/// A larger field gets a page of its own size.
pub(super) const PAGE_SIDE: u32 = 2048;
const BYTES_PER_CELL: usize = 2;

pub(crate) struct Fields {
    /// A reload replaces an image, so its address tells the versions apart.
    known: HashMap<(*const Image, Silhouette), SmallVec<[Stored; 1]>>,
    pages: Vec<Weak<Page>>,
    budget: usize,
    built: u64,
    frame: u64,
}

/// It goes with the last field on it.
pub(crate) struct Page {
    pub texture: GlTexture,
    space: RefCell<AtlasAllocator>,
}

/// A field's share of a page, which it gives back on drop.
struct Plot {
    page: Rc<Page>,
    allocation: Allocation,
}

struct Stored {
    /// It also keeps the address from being used again.
    image: Weak<Image>,
    plot: Plot,
    grid: Grid,
    art: Bounds,
    used_in_frame: u64,
}

/// Where to read a field, until the frame ends.
pub(super) struct Placed {
    pub page: Rc<Page>,
    pub origin: UVec2,
    pub grid: Grid,
    /// The texels of the frame that are not clear.
    pub art: Bounds,
}

impl Fields {
    pub fn new() -> Self {
        Self { known: HashMap::new(), pages: Vec::new(), budget: DEFAULT_BUDGET, built: 0, frame: 0 }
    }

    /// A field at least as fine and as wide as `grid`. `None` if there is no room for one.
    pub(super) fn find_or_build(
        &mut self,
        gl: Gl<'_>,
        image: &Rc<Image>,
        silhouette: Silhouette,
        grid: Grid,
    ) -> Result<Option<Placed>> {
        let key = (Rc::as_ptr(image), silhouette);
        if let Some(stored) = self.known.get_mut(&key).into_iter().flatten().find(|it| it.grid.serves_for(grid)) {
            stored.used_in_frame = self.frame;
            return Ok(Some(stored.placed()));
        }
        let size = grid.size(silhouette.size());
        let Some(plot) = self.make_room(gl, size)? else { return Ok(None) };
        let Field { distances, art } = Field::new(image, silhouette, grid);
        let stored = Stored { image: Rc::downgrade(image), plot, grid, art, used_in_frame: self.frame };
        let placed = stored.placed();
        placed.page.texture.write_distances(gl, PixelRect { origin: placed.origin, size }, &distances)?;
        self.built += 1;

        let siblings = self.known.entry(key).or_default();
        siblings.retain(|old| old.used_in_frame == self.frame || !grid.serves_for(old.grid));
        siblings.insert(0, stored);
        Ok(Some(placed))
    }

    pub fn end_frame(&mut self) {
        self.retain(|stored| stored.image.strong_count() > 0);
        self.frame += 1;
    }

    pub fn set_budget(&mut self, bytes: usize) {
        self.budget = bytes;
        if self.bytes() > bytes {
            self.retain(|_| false);
        }
    }

    pub fn summary(&self) -> OutlineCache {
        let fields = self.known.values().map(SmallVec::len).sum();
        OutlineCache { fields, built: self.built, bytes: self.bytes(), budget: self.budget }
    }

    fn make_room(&mut self, gl: Gl<'_>, size: UVec2) -> Result<Option<Plot>> {
        let side = UVec2::splat(((self.budget / BYTES_PER_CELL).isqrt().min(PAGE_SIDE as usize)) as u32);
        let new_page = if size.cmple(side).all() { side } else { size };
        if new_page.max_element() > gl.longest_texture_side() || bytes_of(new_page) > self.budget {
            return Ok(None);
        }
        let size = Size::new(size.x as i32, size.y as i32);
        loop {
            let on_page = |page: Rc<Page>| Some((page.space.borrow_mut().allocate(size)?, page.clone()));
            if let Some((allocation, page)) = self.pages.iter().filter_map(Weak::upgrade).find_map(on_page) {
                return Ok(Some(Plot { page, allocation }));
            }
            if self.bytes() + bytes_of(new_page) <= self.budget {
                return self.open_page(gl, new_page, size);
            }
            let oldest = self.known.values().flatten().map(|stored| stored.used_in_frame).min();
            match oldest.filter(|oldest| *oldest < self.frame) {
                Some(oldest) => self.retain(|stored| stored.used_in_frame > oldest),
                None => return Ok(None),
            }
        }
    }

    fn open_page(&mut self, gl: Gl<'_>, size: UVec2, first: Size) -> Result<Option<Plot>> {
        let mut space = AtlasAllocator::new(Size::new(size.x as i32, size.y as i32));
        let Some(allocation) = space.allocate(first) else { return Ok(None) };
        let texture = GlTexture::undefined(gl, size, Format::Distance)?;
        let page = Rc::new(Page { texture, space: space.into() });
        self.pages.push(Rc::downgrade(&page));
        Ok(Some(Plot { page, allocation }))
    }

    fn retain(&mut self, keep: impl Fn(&Stored) -> bool) {
        self.known.retain(|_, siblings| {
            siblings.retain(|stored| keep(stored));
            !siblings.is_empty()
        });
        self.pages.retain(|page| page.strong_count() > 0);
    }

    fn bytes(&self) -> usize {
        let pages = self.pages.iter().filter_map(Weak::upgrade);
        pages.map(|page| bytes_of(page.texture.size)).sum()
    }
}

fn bytes_of(page: UVec2) -> usize {
    page.element_product() as usize * BYTES_PER_CELL
}

impl Stored {
    fn placed(&self) -> Placed {
        let origin = UVec2::from(self.plot.allocation.rectangle.min.to_u32().to_array());
        Placed { page: self.plot.page.clone(), origin, grid: self.grid, art: self.art }
    }
}

impl Drop for Plot {
    fn drop(&mut self) {
        self.page.space.borrow_mut().deallocate(self.allocation.id);
    }
}
