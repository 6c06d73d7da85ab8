//! Keeps the fields within their budget of memory.
//!
//! The least recently used fields make way for new ones. That is the worst choice when animations loop through more
//! fields than fit: the field that goes is the one needed next. So once evicted fields keep coming back, the recently
//! used ones stay, and the sprites that find no room are flooded.

use super::{Field, FieldCache};
use crate::base::warn;
use crate::render::atlas::{AtlasSlot, PAGE_SIDE};
use crate::render::gl::TexelFormat;
use glam::UVec2;
use std::cell::Cell;
use std::rc::Rc;

pub(super) const DEFAULT_BUDGET: usize = 64 << 20;
/// Longer than an animation's loop.
pub(super) const RECENT_FRAMES: u64 = 240;
/// So many evicted fields may come back before the cache counts as thrashing.
const HARMLESS_RETURNS: u32 = 3;

/// Signs that the scene needs more than the budget.
#[derive(Default)]
pub(super) struct Pressure {
    /// How many fields were wanted again soon after their eviction.
    returns: u32,
    /// When a field last came back, or found no room.
    last_frame: u64,
    /// The cells of the smallest field that found no room in this frame. It saves searching again for a larger one.
    least_refused: Option<u32>,
    has_warned: bool,
}

impl Pressure {
    pub fn note_return(&mut self, frame: u64) {
        self.returns = self.returns.saturating_add(1);
        self.last_frame = frame;
    }

    pub fn end_frame(&mut self, frame: u64) {
        if self.least_refused.take().is_some() {
            self.last_frame = frame;
        } else if frame > self.last_frame + RECENT_FRAMES {
            self.returns = 0;
        }
    }
}

impl FieldCache {
    pub fn set_budget(&mut self, bytes: usize) {
        self.budget = bytes;
        if self.bytes() > bytes {
            self.silhouettes.clear();
            self.stored.clear();
            self.unfinished.clear();
            self.pending.borrow_mut().clear();
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.pages.all().map(|page| bytes_of(page.size)).sum()
    }

    /// Whether fields fill half of the budget.
    pub(super) fn is_crowded(&self) -> bool {
        self.fields().map(|field| bytes_of(field.size())).sum::<usize>() > self.budget / 2
    }

    /// Finds room for a field, or warns once that there is none.
    pub(super) fn reserve(&mut self, size: UVec2) -> Option<Rc<Field>> {
        let is_hopeless = |least: u32| size.element_product() >= least;
        if size.max_element() > self.longest_side || self.pressure.least_refused.is_some_and(is_hopeless) {
            return None;
        }
        if let Some(slot) = self.make_room(size) {
            return Some(Rc::new(Field { slot, used_in_frame: Cell::new(self.frame) }));
        }
        self.pressure.least_refused = Some(size.element_product());
        if self.budget > 0 && !std::mem::replace(&mut self.pressure.has_warned, true) {
            warn(format!(
                "the outlines' distance fields need more than their budget of {} MiB, so some outlines are drawn \
                 more slowly; raise it with `Ctx::set_outline_budget`",
                (self.budget as f32 / 1024.0 / 1024.0 * 100.0).round() / 100.0
            ));
        }
        None
    }

    /// A field larger than a page gets a page of its own.
    fn make_room(&mut self, size: UVec2) -> Option<AtlasSlot> {
        let side = UVec2::splat(((self.budget / bytes_of(UVec2::ONE)).isqrt().min(PAGE_SIDE as usize)) as u32);
        let new_page = if size.cmple(side).all() { side } else { size };
        if new_page.max_element() > self.longest_side || bytes_of(new_page) > self.budget {
            return None;
        }
        let kept_frames = if self.pressure.returns > HARMLESS_RETURNS { RECENT_FRAMES } else { 0 };
        loop {
            if let Some(slot) = self.pages.find_room(size) {
                return Some(slot);
            }
            if self.bytes() + bytes_of(new_page) <= self.budget {
                return self.pages.open(new_page, TexelFormat::Distance, size);
            }
            let oldest = self.fields().map(|field| field.used_in_frame.get()).min();
            self.evict_until(oldest.filter(|oldest| oldest + kept_frames < self.frame)?);
        }
    }

    /// Evicts the fields that were last used in `frame` or before.
    fn evict_until(&mut self, frame: u64) {
        self.stored.retain(|field| field.used_in_frame.get() > frame);
        for entry in self.silhouettes.values_mut() {
            let count = entry.fields.len();
            entry.fields.retain(|it| it.field.used_in_frame.get() > frame);
            if entry.fields.len() < count {
                entry.was_evicted = entry.fields.is_empty();
                entry.missed_in_frame = frame;
            }
        }
    }
}

fn bytes_of(page: UVec2) -> usize {
    TexelFormat::Distance.bytes_for(page)
}
