//! The cached distance fields. They share large pages, so that sprites with different ones still share a draw call.

use super::distance_field::{FieldGrid, Silhouette, art_bounds, signed_distances};
use crate::base::Bounds;
use crate::render::atlas_page::{AtlasPage, AtlasPages, AtlasSlot, PAGE_SIDE};
use crate::render::gl::{Gl, TexelFormat};
use crate::{Image, OutlineCache, PixelRect, Result};
use glam::UVec2;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::rc::{Rc, Weak};

const DEFAULT_BUDGET: usize = 64 << 20;

#[derive(Default)]
pub(crate) struct FieldCache {
    /// A reload or a pixel update moves an image to a new address, so the address tells the versions apart.
    known: FxHashMap<(*const Image, Silhouette), SmallVec<[CachedField; 1]>>,
    pages: AtlasPages,
    pending: Vec<PendingField>,
    longest_side: u32,
    budget: usize,
    built: u64,
    frame: u64,
}

struct CachedField {
    /// It also keeps the address from being used again.
    image: Weak<Image>,
    slot: AtlasSlot,
    grid: FieldGrid,
    art: Bounds,
    used_in_frame: u64,
}

/// A field whose slot is reserved, but whose distances are not yet computed and uploaded.
struct PendingField {
    image: Rc<Image>,
    silhouette: Silhouette,
    location: FieldLocation,
}

/// Where to read a field, until the frame ends.
pub(super) struct FieldLocation {
    pub page: Rc<AtlasPage>,
    pub origin: UVec2,
    pub grid: FieldGrid,
    /// The texels of the frame that are not clear.
    pub art: Bounds,
}

impl FieldCache {
    /// `longest_side` is the driver's limit for a texture.
    pub fn new(longest_side: u32) -> Self {
        Self { longest_side, budget: DEFAULT_BUDGET, ..Self::default() }
    }

    /// Finds a field at least as fine and as wide as `grid`, or reserves a slot for the next [`upload`](Self::upload)
    /// to fill. `None` if the budget has no room.
    pub(super) fn locate(
        &mut self,
        image: &Rc<Image>,
        silhouette: Silhouette,
        grid: FieldGrid,
    ) -> Option<FieldLocation> {
        let key = (Rc::as_ptr(image), silhouette);
        if let Some(stored) = self.known.get_mut(&key).into_iter().flatten().find(|it| it.grid.serves_for(grid)) {
            stored.used_in_frame = self.frame;
            return Some(stored.location());
        }
        let slot = self.make_room(grid.size(silhouette.size()))?;
        let art = art_bounds(image, silhouette.frame);
        let stored = CachedField { image: Rc::downgrade(image), slot, grid, art, used_in_frame: self.frame };
        let location = stored.location();
        self.pending.push(PendingField { image: image.clone(), silhouette, location: stored.location() });
        self.built += 1;

        let siblings = self.known.entry(key).or_default();
        siblings.retain(|old| old.used_in_frame == self.frame || !grid.serves_for(old.grid));
        siblings.insert(0, stored);
        Some(location)
    }

    /// Computes and uploads the fields that were reserved since the last call.
    pub fn upload(&mut self, gl: Gl<'_>) -> Result {
        for PendingField { image, silhouette, location } in &self.pending {
            let region = PixelRect { origin: location.origin, size: location.grid.size(silhouette.size()) };
            let distances = signed_distances(image, *silhouette, location.grid);
            location.page.texture(gl)?.write_distances(gl, region, &distances)?;
        }
        self.pending.clear();
        Ok(())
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
    fn make_room(&mut self, size: UVec2) -> Option<AtlasSlot> {
        let side = UVec2::splat(((self.budget / bytes_of(UVec2::ONE)).isqrt().min(PAGE_SIDE as usize)) as u32);
        let new_page = if size.cmple(side).all() { side } else { size };
        if new_page.max_element() > self.longest_side || bytes_of(new_page) > self.budget {
            return None;
        }
        loop {
            if let Some(slot) = self.pages.find_room(size) {
                return Some(slot);
            }
            if self.bytes() + bytes_of(new_page) <= self.budget {
                return self.pages.open(new_page, TexelFormat::Distance, size);
            }
            let oldest = self.known.values().flatten().map(|stored| stored.used_in_frame).min();
            match oldest.filter(|oldest| *oldest < self.frame) {
                Some(oldest) => self.retain(|stored| stored.used_in_frame > oldest),
                None => return None,
            }
        }
    }

    fn retain(&mut self, keep: impl Fn(&CachedField) -> bool) {
        self.known.retain(|_, siblings| {
            siblings.retain(|stored| keep(stored));
            !siblings.is_empty()
        });
    }

    fn bytes(&self) -> usize {
        self.pages.all().map(|page| bytes_of(page.size)).sum()
    }
}

fn bytes_of(page: UVec2) -> usize {
    TexelFormat::Distance.bytes_for(page)
}

impl CachedField {
    fn location(&self) -> FieldLocation {
        FieldLocation { page: self.slot.page.clone(), origin: self.slot.origin(), grid: self.grid, art: self.art }
    }
}
