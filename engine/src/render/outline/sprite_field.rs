//! The distance field of one sprite frame: how fine and how wide it must be, and where it lies in its page.

use super::distance_field::{DistanceMetric, FieldGrid, Silhouette};
use super::field_cache::Field;
use super::survey::SurveyedArt;
use crate::base::Bounds;
use crate::render::atlas::PAGE_SIDE;
use glam::{UVec2, Vec2};
use std::iter::successors;
use std::rc::Rc;

/// In cells. With this padding, 49 frames of 256 texels fit a page.
const LEAST_PADDING: u32 = 16;
/// The cells of padding that no quad covers, so that filtering never reads a neighbour in the page.
const SPARE_CELLS: u32 = 2;
/// Larger paddings are this much more than a power of two, so that a width of 32 or 64 does not need the next one.
const ROUND_WIDTH_CELLS: u32 = 4;
/// Counts of cells are clamped to this, which is more than a page's side, so that their sums cannot overflow.
const MOST_CELLS: f32 = 4096.0;
/// For a value such as a scale of 4, which rounding errors have made slightly larger.
const TOLERANCE: f32 = 0.01;
/// A tiny sprite, such as one that pops in from nothing, is cheaper to flood than to give a field with more padding.
const WIDEST_TINY_PADDING: u32 = 128;
const TINY_PIXELS_PER_TEXEL: f32 = 0.125;

/// What one outline asks of a field.
#[derive(Clone, Copy)]
pub(super) struct FieldNeed {
    pub silhouette: Silhouette,
    pub pixels_per_texel: f32,
    /// How many texels the field must extend past the art.
    pub margin: f32,
    /// Whether only distances of several texels from the edge matter. They are smooth, so cells may be wider than texels.
    pub is_far_from_edge: bool,
}

impl FieldNeed {
    /// The fewest cells along one side of a texel. Filtering a field rounds corners off by about a third of a cell, so
    /// a magnified sprite needs cells finer than texels.
    #[inline]
    pub fn density(&self) -> f32 {
        // At a threshold far from a half, the edge runs close to texel centres, where the filtered alpha has a kink.
        let is_kinked = (self.silhouette.threshold.level() - 127.5).abs() > 255.0 / 4.0;
        let cells_per_pixel = match self.silhouette.metric {
            DistanceMetric::Smooth if !is_kinked => 0.25,
            DistanceMetric::Smooth | DistanceMetric::Blocky => 0.5,
            DistanceMetric::Chessboard | DistanceMetric::Taxicab => return 1.0,
        };
        (self.pixels_per_texel * cells_per_pixel - TOLERANCE).max(if self.is_far_from_edge { 0.5 } else { 1.0 })
    }

    /// Chooses the density and the padding for art of this size, or `None` if the padding would be too wide.
    pub fn grid(&self, texels: UVec2) -> Option<FieldGrid> {
        let power_of_two_from = |least: f32| (least.ceil().min(MOST_CELLS) as u32).next_power_of_two();
        let grid_at = |density: u32| {
            let cells = self.margin * density as f32 - TOLERANCE + SPARE_CELLS as f32;
            // Doubling means that a growing outline seldom needs a new field.
            let doubled = power_of_two_from(cells - ROUND_WIDTH_CELLS as f32).max(2 * LEAST_PADDING);
            let padding = if cells <= LEAST_PADDING as f32 { LEAST_PADDING } else { doubled + ROUND_WIDTH_CELLS };
            FieldGrid { density, padding }
        };
        // A field that would not fit a page gets coarser cells. That is still better than flooding so large a sprite.
        let finest = power_of_two_from(self.density());
        let mut grids = successors(Some(finest), |density| (*density > 1).then_some(density / 2)).map(grid_at);
        let grid = grids.find(|grid| grid.density == 1 || grid.size(texels).max_element() <= PAGE_SIDE)?;
        let widest = if self.pixels_per_texel < TINY_PIXELS_PER_TEXEL { WIDEST_TINY_PADDING } else { PAGE_SIDE / 2 };
        (grid.padding <= widest + ROUND_WIDTH_CELLS).then_some(grid)
    }
}

pub(super) struct SpriteField {
    pub field: Rc<Field>,
    /// Stored cells along one side of a texel.
    pub density: f32,
    /// How many texels a quad may extend past the art.
    pub reach: f32,
    /// Where the frame's top left corner lies in the page, in cells.
    pub frame_origin: Vec2,
    pub art: SurveyedArt,
    /// Whether the art is translucent anywhere well inside its edge.
    pub is_translucent: bool,
}

impl SpriteField {
    /// `field` is for `silhouette` trimmed to `art`. If it `is_halved`, each cell stands for 2×2 of the grid's.
    pub fn new(field: Rc<Field>, silhouette: Silhouette, art: SurveyedArt, grid: FieldGrid, is_halved: bool) -> Self {
        let trimmed = silhouette.trimmed_to(art.bounds);
        let texels_before =
            trimmed.border.before.as_vec2() - (trimmed.frame.origin - silhouette.frame.origin).as_vec2();
        let cells_before = texels_before * grid.density as f32 + grid.padding as f32;
        let scale = if is_halved { 0.5 } else { 1.0 };
        Self {
            density: grid.density as f32 * scale,
            reach: ((grid.padding - SPARE_CELLS) as f32 + TOLERANCE) / grid.density as f32,
            frame_origin: field.slot.region.origin.as_vec2() + cells_before * scale,
            field,
            art,
            is_translucent: false,
        }
    }

    #[inline]
    pub fn serves(&self, density: f32, margin: f32) -> bool {
        self.density >= density && self.reach >= margin
    }

    pub fn replaces(&self, other: &Self) -> bool {
        self.serves(other.density, other.reach)
    }

    /// The art with a margin. That is whole cells, so that a quad's corners are on whole pixels if the sprite's are.
    #[inline]
    pub fn art_with(&self, margin: Vec2) -> Bounds {
        let density = self.density.max(1.0);
        self.art.bounds.grown((margin * density + (1.0 - TOLERANCE)).as_ivec2().as_vec2() / density)
    }
}
