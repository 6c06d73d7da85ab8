//! Caches distance fields. They share atlas pages, so that sprites with different fields can share a draw call.

use super::distance_field::{FieldGrid, Silhouette, signed_distances};
use crate::base::Bounds;
use crate::render::atlas::{AtlasPages, AtlasSlot, PAGE_SIDE};
use crate::render::gl::{Gl, TexelFormat};
use crate::{Image, OutlineCache, Result};
use glam::UVec2;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::cell::Cell;
use std::rc::{Rc, Weak};

const DEFAULT_BUDGET: usize = 64 << 20;

#[derive(Default)]
pub(crate) struct FieldCache {
    /// A reload or a pixel update moves an image to a new address, so the address tells the versions apart.
    fields: FxHashMap<(*const Image, Silhouette), SmallVec<[Rc<CachedField>; 1]>>,
    pages: AtlasPages,
    /// The fields whose slots are reserved, but whose distances are not yet computed and uploaded.
    pending: Vec<(Rc<Image>, Rc<CachedField>)>,
    longest_side: u32,
    budget: usize,
    built: u64,
    frame: u64,
}

pub(crate) struct CachedField {
    /// It also stops the allocator from reusing the image's address.
    image: Weak<Image>,
    silhouette: Silhouette,
    pub(super) slot: AtlasSlot,
    pub grid: FieldGrid,
    /// The bounds of the texels that are not transparent, from the frame's top left.
    pub art: Bounds,
    used_in_frame: Cell<u64>,
}

impl FieldCache {
    /// `longest_side` is the driver's limit for a texture.
    pub fn new(longest_side: u32) -> Self {
        Self { longest_side, budget: DEFAULT_BUDGET, ..Self::default() }
    }

    /// Finds a field at least as fine and as wide as `grid`, or reserves a slot for the next [`upload`](Self::upload)
    /// to fill. `None` if the budget has no room.
    pub fn locate(&mut self, image: &Rc<Image>, silhouette: Silhouette, grid: FieldGrid) -> Option<Rc<CachedField>> {
        let key = (Rc::as_ptr(image), silhouette);
        if let Some(field) = self.fields.get_mut(&key).into_iter().flatten().find(|it| it.grid.covers(grid)) {
            field.used_in_frame.set(self.frame);
            return Some(field.clone());
        }
        let slot = self.make_room(grid.size(silhouette.size()))?;
        let Bounds { min, max } = image.visible_bounds(silhouette.frame);
        let origin = silhouette.frame.origin.as_vec2();
        let art = Bounds { min: min - origin, max: max - origin };
        let used_in_frame = Cell::new(self.frame);
        let field = Rc::new(CachedField { image: Rc::downgrade(image), silhouette, slot, grid, art, used_in_frame });
        self.pending.push((image.clone(), field.clone()));
        self.built += 1;

        let versions = self.fields.entry(key).or_default();
        versions.retain(|old| old.used_in_frame.get() == self.frame || !grid.covers(old.grid));
        versions.insert(0, field.clone());
        Some(field)
    }

    /// Computes and uploads the fields that were reserved since the last call.
    pub fn upload(&mut self, gl: Gl<'_>) -> Result {
        for (image, field) in &self.pending {
            field.slot.write(gl, bytemuck::cast_slice(&signed_distances(image, field.silhouette, field.grid)))?;
        }
        self.pending.clear();
        Ok(())
    }

    pub fn end_frame(&mut self) {
        self.retain(|field| field.image.strong_count() > 0);
        self.frame += 1;
    }

    pub fn set_budget(&mut self, bytes: usize) {
        self.budget = bytes;
        if self.bytes() > bytes {
            self.retain(|_| false);
        }
    }

    pub fn summary(&self) -> OutlineCache {
        let fields = self.fields.values().map(SmallVec::len).sum();
        OutlineCache { fields, built: self.built, bytes: self.bytes(), budget: self.budget }
    }

    /// Evicts the least recently used fields until there is room. A field larger than a page gets a page of its own.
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
            let oldest = self.fields.values().flatten().map(|field| field.used_in_frame.get()).min();
            let oldest = oldest.filter(|oldest| *oldest < self.frame)?;
            self.retain(|field| field.used_in_frame.get() > oldest);
        }
    }

    fn retain(&mut self, keep: impl Fn(&CachedField) -> bool) {
        self.fields.retain(|_, versions| {
            versions.retain(|field| keep(field));
            !versions.is_empty()
        });
    }

    fn bytes(&self) -> usize {
        self.pages.all().map(|page| bytes_of(page.size)).sum()
    }
}

fn bytes_of(page: UVec2) -> usize {
    TexelFormat::Distance.bytes_for(page)
}
