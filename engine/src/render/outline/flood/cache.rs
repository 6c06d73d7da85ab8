//! Keeps each group's floods for the next frame, and reuses them if the group has only moved.

use super::signature::{SignatureMark, Signatures};
use super::{Flood, FloodBatch, Shelves, TOLERANCE};
use crate::Result;
use crate::base::Bounds;
use crate::render::gl::{Gl, RenderTarget, TexelFormat};
use crate::render::outline::group::OutlinedGroup;
use crate::tree::NodeId;
use etagere::{AllocId, AtlasAllocator, Size};
use glam::{UVec2, Vec2};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::ops::Range;
use std::rc::Rc;

/// It has room for a page of each usual size, and for a second of the largest.
const BUDGET: usize = 40 << 20;
/// Each new page has twice the sides of the last, between these. So a few groups take little memory, and many take few
/// draw calls.
const PAGE_SIDES: [u32; 2] = [512, 2048];
/// An empty page is kept this many frames, for an outline that blinks.
const FRAMES_KEPT: u32 = 60;
/// A hard edge snaps to pixels, but a reused flood does not. So a group that has stopped between pixels is flooded
/// once more after this many frames, and a still picture does not depend on how it came about.
const FRAMES_TO_SETTLE: u32 = 8;

#[derive(Default)]
pub(in crate::render) struct FloodCache {
    current: KnownGroups,
    /// The last frame's. A group that is not drawn for a frame is forgotten.
    previous: KnownGroups,
    /// A freed page leaves a gap, so that the others keep their indices.
    pages: Vec<Option<FloodPage>>,
    longest_side: u32,
    flooded: u64,
}

#[derive(Default)]
struct KnownGroups {
    groups: FxHashMap<FloodKey, KnownGroup>,
    signatures: Signatures,
    floods: Vec<Flood>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::render) struct FloodKey {
    /// `None` for a camera's outline.
    owner: Option<NodeId>,
    /// A group is added once for each camera, and again if the group around it must draw its members directly.
    occurrence: u32,
}

struct KnownGroup {
    signature: Range<SignatureMark>,
    /// These three are as they were when it was flooded. The anchor is its signature's first point.
    floods: Range<usize>,
    region: Bounds,
    anchor: Vec2,
    slot: Option<FloodSlot>,
    /// Whether it differed from the frame before.
    has_changed: bool,
    frames_still: u32,
}

#[derive(Clone, Copy)]
struct FloodSlot {
    page: usize,
    id: AllocId,
    /// False until the floods have run. They never do if the group's quad is dropped from the list.
    is_filled: bool,
}

struct FloodPage {
    size: UVec2,
    allocator: AtlasAllocator,
    /// It is made on its first use.
    target: Option<Rc<RenderTarget>>,
    frames_empty: u32,
}

/// Where a group's finished floods are.
#[derive(Clone, Copy)]
pub(in crate::render) enum FloodHome {
    /// In a target of the batch's, which is lost after it.
    Scratch,
    /// They must be written to this page of the cache.
    Kept { page: usize, key: FloodKey },
    /// They are in this page already.
    Reused { page: usize },
}

impl FloodCache {
    /// `longest_side` is the driver's limit for a texture.
    pub fn new(longest_side: u32) -> Self {
        Self { longest_side, ..Self::default() }
    }

    pub fn begin_frame(&mut self) {
        std::mem::swap(&mut self.current, &mut self.previous);
        self.current.groups.drain().for_each(|(_, group)| free(&mut self.pages, group.slot));
        self.current.signatures.clear();
        self.current.floods.clear();
        for page in &mut self.pages {
            page.take_if(|page| {
                page.frames_empty = if page.allocator.is_empty() { page.frames_empty + 1 } else { 0 };
                page.frames_empty > FRAMES_KEPT
            });
        }
    }

    pub fn signatures(&mut self) -> &mut Signatures {
        &mut self.current.signatures
    }

    /// Decides whether to flood `group`, whose signature is all that was added since `start`. If its floods are in a
    /// page, or will be, they are changed to say where.
    pub fn find_home(&mut self, owner: Option<NodeId>, start: SignatureMark, group: &mut OutlinedGroup) -> FloodHome {
        let signature = start..self.current.signatures.mark();
        let Some(anchor) = self.current.signatures.anchor(&signature) else { return FloodHome::Scratch };
        let mut key = FloodKey { owner, occurrence: 0 };
        while self.current.groups.contains_key(&key) {
            key.occurrence += 1;
        }
        let known = self.previous.groups.remove(&key);
        let reusable = known.as_ref().and_then(|known| self.reusable_floods(known, &signature, anchor, group));
        let has_changed = known.is_some() && reusable.is_none();
        let first_flood = self.current.floods.len();
        let floods = first_flood..first_flood + group.floods.len();

        if let Some((known, reusable)) = known.as_ref().zip(reusable)
            && let Some(slot) = known.slot.filter(|slot| slot.is_filled)
            && let Some(frames_still) = self.frames_still(known, anchor)
        {
            // Each frame is compared with the one that was flooded, or slow changes would never be noticed.
            self.current.signatures.copy_shape(&signature, &self.previous.signatures, &known.signature);
            self.current.floods.extend_from_slice(&self.previous.floods[known.floods.clone()]);
            self.current.groups.insert(key, KnownGroup { signature, floods, has_changed, frames_still, ..*known });
            group.floods = reusable;
            return FloodHome::Reused { page: slot.page };
        }

        free(&mut self.pages, known.as_ref().and_then(|known| known.slot));
        // A group that changes in every frame would only take room from the others.
        let is_animating = has_changed && known.is_some_and(|known| known.has_changed);
        let slot = if is_animating { None } else { self.reserve(&mut group.floods) };
        self.current.floods.extend_from_slice(&group.floods);
        let known = KnownGroup { signature, floods, region: group.region, anchor, slot, has_changed, frames_still: 0 };
        self.current.groups.insert(key, known);
        slot.map_or(FloodHome::Scratch, |slot| FloodHome::Kept { page: slot.page, key })
    }

    /// Notes that the batch's floods have run.
    pub fn confirm(&mut self, batch: &FloodBatch) {
        self.flooded += batch.flooded;
        for key in &batch.kept {
            if let Some(KnownGroup { slot: Some(slot), .. }) = self.current.groups.get_mut(key) {
                slot.is_filled = true;
            }
        }
    }

    /// How many times a group was flooded.
    pub fn flooded(&self) -> u64 {
        self.flooded
    }

    pub fn bytes(&self) -> usize {
        self.pages.iter().flatten().map(|page| TexelFormat::IntegerPair.bytes_for(page.size)).sum()
    }

    pub(super) fn page_target(&mut self, gl: Gl<'_>, index: usize) -> Result<Rc<RenderTarget>> {
        let page = self.pages[index].as_mut().expect("pages are freed only between frames");
        Ok(match &mut page.target {
            Some(target) => target.clone(),
            none => none.insert(Rc::new(RenderTarget::new(gl, page.size, TexelFormat::IntegerPair)?)).clone(),
        })
    }

    /// The known floods, moved to where the group is now, if they are all that it needs.
    fn reusable_floods(
        &self,
        known: &KnownGroup,
        signature: &Range<SignatureMark>,
        anchor: Vec2,
        group: &OutlinedGroup,
    ) -> Option<SmallVec<[Flood; crate::limits::STACKED_OUTLINES]>> {
        let shift = snapped(anchor - known.anchor);
        let floods = &self.previous.floods[known.floods.clone()];
        let is_alike = floods.len() == group.floods.len()
            && known.region.moved(shift).grown(Vec2::splat(2.0 * TOLERANCE)).covers(group.exact_region)
            && self.current.signatures.is_like(signature, &self.previous.signatures, &known.signature);
        let picture_shift = snapped(self.current.signatures.picture_shift(signature, known.anchor));
        let floods =
            floods.iter().zip(&group.floods).map(|(flood, needed)| flood.standing_in_for(needed, shift, picture_shift));
        if is_alike { floods.collect() } else { None }
    }

    /// For how many frames the group has stood between pixels. `None` once it is time to flood it there.
    fn frames_still(&self, known: &KnownGroup, anchor: Vec2) -> Option<u32> {
        let shift = snapped(anchor - known.anchor);
        let is_still =
            self.previous.signatures.anchor(&known.signature).is_some_and(|it| snapped(it - anchor) == Vec2::ZERO);
        let frames = if is_still && shift != shift.round() { known.frames_still + 1 } else { 0 };
        (frames < FRAMES_TO_SETTLE).then_some(frames)
    }

    /// Finds room for the floods in one page, and sets their origins. `None` if the budget has none.
    fn reserve(&mut self, floods: &mut [Flood]) -> Option<FloodSlot> {
        let mut block = Shelves::default();
        for flood in &mut *floods {
            flood.origin = block.place(flood.cells, self.longest_side)?;
        }
        let allocate = |page: &mut Option<FloodPage>| page.as_mut()?.allocator.allocate(extent(block.extent));
        let found = self.pages.iter_mut().enumerate().find_map(|(index, page)| Some((index, allocate(page)?)));
        let (page, allocation) = found.or_else(|| {
            let index = self.open_page(block.extent)?;
            Some((index, allocate(&mut self.pages[index])?))
        })?;
        let origin = UVec2::from(allocation.rectangle.min.to_u32().to_array());
        floods.iter_mut().for_each(|flood| flood.origin += origin);
        Some(FloodSlot { page, id: allocation.id, is_filled: false })
    }

    fn open_page(&mut self, least: UVec2) -> Option<usize> {
        let [smallest, largest] = PAGE_SIDES;
        let side = (smallest << self.pages.iter().flatten().take(8).count()).min(largest);
        let size = least.map(|least| least.next_power_of_two().clamp(side, largest).min(self.longest_side).max(least));
        if self.bytes() + TexelFormat::IntegerPair.bytes_for(size) > BUDGET {
            return None;
        }
        let index = self.pages.iter().position(Option::is_none).unwrap_or(self.pages.len());
        self.pages.resize_with(self.pages.len().max(index + 1), || None);
        let allocator = AtlasAllocator::new(extent(size));
        self.pages[index] = Some(FloodPage { size, allocator, target: None, frames_empty: 0 });
        Some(index)
    }
}

fn free(pages: &mut [Option<FloodPage>], slot: Option<FloodSlot>) {
    if let Some(FloodSlot { page, id, .. }) = slot
        && let Some(page) = &mut pages[page]
    {
        page.allocator.deallocate(id);
    }
}

/// Takes the rounding errors out of a move by whole pixels.
fn snapped(shift: Vec2) -> Vec2 {
    Vec2::select((shift - shift.round()).abs().cmplt(Vec2::splat(1.0 / 512.0)), shift.round(), shift)
}

fn extent(size: UVec2) -> Size {
    Size::new(size.x as i32, size.y as i32)
}
