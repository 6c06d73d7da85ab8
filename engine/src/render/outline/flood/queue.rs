//! The outlined groups of one draw list, in batches that share their targets and their passes.

use super::cache::{FloodHome, FloodKey};
use super::passes::{FloodPass, FloodProgram, FloodStage, PassQuad, PassTarget};
use super::records::GroupRecords;
use super::{Flood, FloodMethod, Shelves};
use crate::PixelRect;
use crate::base::Bounds;
use crate::limits::STACKED_OUTLINES;
use crate::render::draw_list::{DrawList, SlotGatherer};
use crate::render::gl::{RecordId, RenderTarget};
use crate::render::outline::group::OutlinedGroup;
use crate::render::records::Records;
use glam::{UVec2, Vec2};
use std::cell::RefCell;
use std::cmp::Reverse;
use std::ops::Range;
use std::rc::Rc;

/// A batch's targets are no larger than this, unless one group needs more. WebGL 2 is sure to allow it.
const SHARED_SIDE: u32 = 2048;

#[derive(Default)]
pub(in crate::render) struct FloodQueue {
    /// What the groups draw offscreen: their members, and their outlines' materials. Groups within those are in this
    /// list's own queue.
    pub members: DrawList,
    /// Only the first `batch_count` are in use. The rest are kept for their memory.
    batches: Vec<FloodBatch>,
    batch_count: usize,
    pub gatherer: RefCell<SlotGatherer>,
    /// The index and the composites of the batch that was drawn last. Holding only one bounds the memory.
    pub drawn: RefCell<Option<(usize, Rc<RenderTarget>)>>,
}

#[derive(Default)]
pub(in crate::render) struct FloodBatch {
    pub pictures: Vec<SlotDrawing>,
    pub paints: Vec<SlotDrawing>,
    pub(super) layout: BatchLayout,
    pub(super) quads: Vec<PassQuad>,
    pub(super) records: Records,
    /// How many groups it floods.
    pub(super) flooded: u64,
    /// The groups whose floods it writes into the cache.
    pub(super) kept: Vec<FloodKey>,
}

/// Commands of the queue's list, and the slot that they draw into.
pub(in crate::render) struct SlotDrawing {
    pub commands: Range<usize>,
    /// The viewport's pixels that the slot shows.
    pub region: Bounds,
    pub origin: UVec2,
    /// Whether the quads may reach outside `region`.
    pub is_cut: bool,
    /// If a shader reads `gl_FragCoord`, what that must be at the corner of `region`.
    pub frag_coord: Option<UVec2>,
}

/// The slots that are taken in each of a batch's targets. Distances for materials are laid out as their paints are.
#[derive(Clone, Copy, Default)]
pub(super) struct BatchLayout {
    pub pictures: Shelves,
    pub floods: Shelves,
    pub paints: Shelves,
    pub composites: Shelves,
}

/// Where one group's slots start.
#[derive(Default)]
pub(in crate::render) struct GroupSlots {
    pub batch: usize,
    pub picture: UVec2,
    floods: [UVec2; STACKED_OUTLINES],
    /// One for each layer.
    pub paints: [UVec2; STACKED_OUTLINES],
    /// One for each of the group's [parts](OutlinedGroup::parts).
    pub composites: [UVec2; 2],
}

impl FloodQueue {
    /// Ready for its first group.
    pub fn started() -> Box<Self> {
        let mut queue = Box::<Self>::default();
        queue.restart();
        queue
    }

    pub fn restart(&mut self) {
        self.members.restart(None);
        self.gatherer.get_mut().clear();
        self.batch_count = 0;
        self.drawn.take();
    }

    pub fn batches(&self) -> &[FloodBatch] {
        &self.batches[..self.batch_count]
    }

    /// Drops the lowest outlines of a group so large that the driver's largest texture cannot hold them all.
    pub fn fit(group: &mut OutlinedGroup, longest_side: u32) {
        while group.layers.len() > 1 && BatchLayout::default().with(group, true, longest_side).is_none() {
            group.drop_bottom_layer();
        }
    }

    /// Adds the passes of a group that [fits](Self::fit). The caller must then add its [`SlotDrawing`]s to the batch.
    pub fn add(&mut self, group: &mut OutlinedGroup, home: FloodHome, longest_side: u32) -> GroupSlots {
        let is_flooded = !matches!(home, FloodHome::Reused { .. });
        let place = |layout: BatchLayout, side: u32| layout.with(group, is_flooded, side);
        let shared_side = SHARED_SIDE.min(longest_side);
        let (layout, slots) = match self.batches().last().and_then(|last| place(last.layout, shared_side)) {
            Some(placed) => placed,
            None => {
                self.open_batch();
                let sides = [shared_side, longest_side];
                sides.into_iter().find_map(|side| place(BatchLayout::default(), side)).unwrap_or_default()
            }
        };
        let slots = GroupSlots { batch: self.batch_count - 1, ..slots };
        let batch = &mut self.batches[slots.batch];
        batch.layout = layout;
        batch.flooded += u64::from(is_flooded);
        let result = match home {
            FloodHome::Scratch => {
                group.floods.iter_mut().zip(slots.floods).for_each(|(flood, origin)| flood.origin = origin);
                PassTarget::Scratch(0)
            }
            FloodHome::Kept { page, key } => {
                batch.kept.push(key);
                PassTarget::Page(page)
            }
            FloodHome::Reused { page } => PassTarget::Page(page),
        };
        batch.add_passes(group, &slots, is_flooded, result);
        slots
    }

    /// `None` unless that batch was the last to be drawn.
    pub fn composites_of(&self, batch: usize) -> Option<Rc<RenderTarget>> {
        self.drawn.borrow().as_ref().filter(|(index, _)| *index == batch).map(|(_, composites)| composites.clone())
    }

    pub fn batch_mut(&mut self, index: usize) -> &mut FloodBatch {
        &mut self.batches[index]
    }

    fn open_batch(&mut self) {
        if self.batch_count == self.batches.len() {
            self.batches.push(FloodBatch::default());
        }
        let batch = &mut self.batches[self.batch_count];
        batch.pictures.clear();
        batch.paints.clear();
        batch.quads.clear();
        batch.records.truncate(0, 0);
        batch.flooded = 0;
        batch.kept.clear();
        self.batch_count += 1;
    }
}

impl FloodBatch {
    pub fn picture_extent(&self) -> UVec2 {
        self.layout.pictures.extent
    }

    pub fn paint_extent(&self) -> UVec2 {
        self.layout.paints.extent
    }

    /// `result` is the target that holds the group's finished floods.
    fn add_passes(&mut self, group: &OutlinedGroup, slots: &GroupSlots, is_flooded: bool, result: PassTarget) {
        let Self { records, quads, .. } = self;
        let mut records = GroupRecords { records, group, picture: slots.picture, paints: &slots.paints };
        for (flood, origin) in group.floods.iter().zip(slots.floods).filter(|_| is_flooded) {
            add_flood_passes(quads, flood, records.flood(flood, origin), origin, result);
        }
        let mut add = |stage, program, writes, origin, area: Bounds, record| {
            let pass = FloodPass { stage, program, reads: result, writes };
            quads.push(PassQuad { pass, slot: PixelRect { origin, size: area.size().as_uvec2() }, record, step: 0 });
        };
        for (index, area) in group.layers.iter().enumerate().filter_map(|(index, it)| Some((index, it.painted?))) {
            let record = records.single_layer(index, area.min);
            add(FloodStage::Measure, FloodProgram::Measure, PassTarget::Distances, slots.paints[index], area, record);
        }
        let is_simple = matches!(&group.layers[..], [it] if it.painted.is_none() && it.offset == Vec2::ZERO)
            && matches!(group.floods[0].method, FloodMethod::Round { .. });
        let program = if is_simple { FloodProgram::Composite } else { FloodProgram::DetailedComposite };
        for (part, origin) in group.parts().zip(slots.composites) {
            let record = records.composite(part, group.shown.min);
            add(FloodStage::Composite, program, PassTarget::Composites, origin, group.shown, record);
        }
    }
}

/// Spreading passes are numbered back from the last. So a short flood joins the others late, and all end together.
fn add_flood_passes(quads: &mut Vec<PassQuad>, flood: &Flood, record: RecordId, origin: UVec2, result: PassTarget) {
    let [seed, spread] = match flood.method {
        FloodMethod::Round { .. } => [FloodProgram::RoundSeed, FloodProgram::RoundSpread],
        FloodMethod::PixelArt(_) => [FloodProgram::PixelArtSeed, FloodProgram::PixelArtSpread],
    };
    let steps = flood.steps();
    let slot = PixelRect { origin, size: flood.cells };
    let scratch = |passes_left: usize| PassTarget::Scratch(passes_left % 2);
    let pass = FloodPass {
        stage: FloodStage::Seed,
        program: seed,
        reads: scratch(steps.len() + 1),
        writes: scratch(steps.len()),
    };
    quads.push(PassQuad { pass, slot, record, step: 0 });
    for (left, &step) in steps.iter().rev().enumerate() {
        let (writes, origin) = if left == 0 { (result, flood.origin) } else { (scratch(left), origin) };
        let stage = FloodStage::Spread { passes_left: Reverse(left) };
        let pass = FloodPass { stage, program: spread, reads: scratch(left + 1), writes };
        quads.push(PassQuad { pass, slot: PixelRect { origin, ..slot }, record, step });
    }
}

impl BatchLayout {
    /// The layout with the group's slots added, and those slots. `None` if a target would be larger than `side`.
    fn with(mut self, group: &OutlinedGroup, is_flooded: bool, side: u32) -> Option<(Self, GroupSlots)> {
        let size = |area: Bounds| area.size().as_uvec2();
        let mut slots = GroupSlots { picture: self.pictures.place(size(group.region), side)?, ..GroupSlots::default() };
        for (flood, origin) in group.floods.iter().zip(&mut slots.floods).filter(|_| is_flooded) {
            *origin = self.floods.place(flood.cells, side)?;
        }
        for (layer, origin) in group.layers.iter().zip(&mut slots.paints) {
            *origin = layer.painted.map_or(Some(UVec2::ZERO), |area| self.paints.place(size(area), side))?;
        }
        for (_, origin) in group.parts().zip(&mut slots.composites) {
            *origin = self.composites.place(size(group.shown), side)?;
        }
        Some((self, slots))
    }
}
