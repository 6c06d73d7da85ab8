//! The cached distance fields. They share large pages, so that sprites with different ones still share a draw call.

use super::distance_field::{Field, Grid, Silhouette};
use crate::assets::Image;
use crate::base::error::Result;
use crate::base::geometry::{Bounds, PixelRect};
use crate::render::gl::{Format, Gl};
use crate::render::page::{AtlasSlot, PAGE_SIDE, Page, Pages};
use crate::runtime::OutlineCache;
use glam::UVec2;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::rc::{Rc, Weak};

const DEFAULT_BUDGET: usize = 64 << 20;

pub(crate) struct Fields {
    /// A reload replaces an image, so its address tells the versions apart.
    known: FxHashMap<(*const Image, Silhouette), SmallVec<[Stored; 1]>>,
    pages: Pages,
    budget: usize,
    built: u64,
    frame: u64,
}

struct Stored {
    /// It also keeps the address from being used again.
    image: Weak<Image>,
    plot: AtlasSlot,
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
        Self { known: FxHashMap::default(), pages: Pages::default(), budget: DEFAULT_BUDGET, built: 0, frame: 0 }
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

    /// A field that is larger than a page gets one of its own size.
    fn make_room(&mut self, gl: Gl<'_>, size: UVec2) -> Result<Option<AtlasSlot>> {
        let side = UVec2::splat(((self.budget / bytes_of(UVec2::ONE)).isqrt().min(PAGE_SIDE as usize)) as u32);
        let new_page = if size.cmple(side).all() { side } else { size };
        if new_page.max_element() > gl.longest_texture_side() || bytes_of(new_page) > self.budget {
            return Ok(None);
        }
        loop {
            if let Some(plot) = self.pages.find_room(size) {
                return Ok(Some(plot));
            }
            if self.bytes() + bytes_of(new_page) <= self.budget {
                return self.pages.open(gl, new_page, Format::Distance, size);
            }
            let oldest = self.known.values().flatten().map(|stored| stored.used_in_frame).min();
            match oldest.filter(|oldest| *oldest < self.frame) {
                Some(oldest) => self.retain(|stored| stored.used_in_frame > oldest),
                None => return Ok(None),
            }
        }
    }

    fn retain(&mut self, keep: impl Fn(&Stored) -> bool) {
        self.known.retain(|_, siblings| {
            siblings.retain(|stored| keep(stored));
            !siblings.is_empty()
        });
    }

    fn bytes(&self) -> usize {
        self.pages.all().map(|page| bytes_of(page.texture.size)).sum()
    }
}

fn bytes_of(page: UVec2) -> usize {
    Format::Distance.bytes_for(page)
}

impl Stored {
    fn placed(&self) -> Placed {
        Placed { page: self.plot.page.clone(), origin: self.plot.origin(), grid: self.grid, art: self.art }
    }
}
