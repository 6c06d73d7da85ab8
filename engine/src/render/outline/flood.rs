//! Floods: they find the distances to the edge in a picture, on the GPU.
//!
//! 1. The builder adds a group's members to the list of a [`FloodQueue`], and one **composite** quad in their place.
//! 2. The [`FloodCache`] compares the members with the last frame's. If they have only moved, their floods are reused.
//! 3. The queue gives the group a slot in each of the targets that its [`FloodBatch`] shares.
//! 4. The executor draws the batch's pictures, and [`FloodPasses`] floods them all at once. Materials paint their
//!    outlines, and a last pass puts each picture together with its outlines, for the composite quads to show.

mod cache;
mod passes;
mod queue;
mod records;
mod signature;

pub(in crate::render) use cache::FloodCache;
pub(in crate::render) use passes::{FloodPasses, FloodStage, PassTargets};
pub(in crate::render) use queue::{FloodBatch, FloodQueue, GroupSlots, SlotDrawing};

use crate::PixelArt;
use crate::tree::Threshold;
use glam::{Affine2, Mat2, UVec2, Vec2};
use smallvec::SmallVec;
use std::iter::successors;

/// A flood stores vectors in 16-bit fixed point. It is scaled so that no component exceeds this.
const LARGEST_STORED: f32 = 32_000.0;
/// Points this many pixels apart count as the same. It allows for rounding, far from the world's origin.
const TOLERANCE: f32 = 1.0 / 32.0;

/// One flood of a group's picture. Stacked outlines share one if they measure alike.
#[derive(Clone, Copy)]
pub(super) struct Flood {
    pub threshold: Threshold,
    pub method: FloodMethod,
    /// To the pixels of the camera's viewport. For a round flood it is a translation.
    pub cell_to_pixel: Affine2,
    pub cells: UVec2,
    /// In cells.
    pub reach: u32,
    /// Where it starts in the target that holds its result.
    pub origin: UVec2,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum FloodMethod {
    Round {
        /// From pixels to the band's units. A unit is one pixel in the direction where the band is widest.
        metric: Mat2,
    },
    PixelArt(PixelArt),
}

impl Flood {
    pub fn measures_like(&self, other: &Self) -> bool {
        (self.threshold, self.method) == (other.threshold, other.method)
    }

    /// This flood, placed on a group that has since moved by `group_shift`, and its picture by `picture_shift`.
    /// `None` if it cannot stand in for `needed`.
    fn standing_in_for(&self, needed: &Self, group_shift: Vec2, picture_shift: Vec2) -> Option<Self> {
        let shift = if let FloodMethod::Round { .. } = self.method { picture_shift } else { group_shift };
        let mut cell_to_pixel = Affine2::from_translation(shift) * self.cell_to_pixel;
        if let FloodMethod::PixelArt(_) = self.method {
            let cells_apart = needed.cell_to_pixel.inverse().transform_point2(cell_to_pixel.translation).round();
            let on_grid = needed.cell_to_pixel * Affine2::from_translation(cells_apart);
            let is_on_grid = on_grid.translation.abs_diff_eq(cell_to_pixel.translation, 2.0 * TOLERANCE);
            cell_to_pixel = (is_on_grid && on_grid.matrix2 == cell_to_pixel.matrix2).then_some(on_grid)?;
        }
        (self.measures_like(needed) && self.reach >= needed.reach).then_some(Self { cell_to_pixel, ..*self })
    }

    /// For each spreading pass, how many cells away it looks. There is at least one.
    fn steps(&self) -> SmallVec<[u32; 16]> {
        match self.method {
            FloodMethod::Round { .. } => jump_steps(self.reach.min(self.cells.max_element())),
            FloodMethod::PixelArt(_) => exact_steps(self.reach.clamp(1, self.cells.element_sum())),
        }
    }

    /// The scale of a round flood's vectors.
    fn units_per_pixel(&self) -> f32 {
        (LARGEST_STORED / (self.steps().iter().sum::<u32>() + 1) as f32).floor().max(1.0)
    }
}

/// The steps of a jump flood. Each is about half the one before, and they add up to at least `reach`.
/// An extra step of 1 at the end corrects most of their errors.
fn jump_steps(reach: u32) -> SmallVec<[u32; 16]> {
    successors(Some(reach.div_ceil(2).max(1)), |step| (*step > 1).then(|| step.div_ceil(2))).chain([1]).collect()
}

/// The steps of a pixel-art flood. Each is the longest that keeps all distances exact, given how far the flood has got.
fn exact_steps(reach: u32) -> SmallVec<[u32; 16]> {
    let step_after = |reached: u32| reached / 2 + 1;
    let progress = successors(Some(0), |reached| Some(reached + step_after(*reached)));
    progress.take_while(|reached| *reached < reach).map(step_after).collect()
}

/// Packs rectangles in rows, from the lower left.
#[derive(Clone, Copy, Default)]
struct Shelves {
    next: UVec2,
    /// The size of the box around the rectangles so far.
    extent: UVec2,
}

impl Shelves {
    /// Returns the rectangle's origin. `None` if it would not fit in a square of `side`.
    fn place(&mut self, size: UVec2, side: u32) -> Option<UVec2> {
        let origin = if self.next.x + size.x <= side { self.next } else { self.extent.with_x(0) };
        let end = Some(origin + size).filter(|end| end.max_element() <= side)?;
        *self = Self { next: origin.with_x(end.x), extent: self.extent.max(end) };
        Some(origin)
    }
}
