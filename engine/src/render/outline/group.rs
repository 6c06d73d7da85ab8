//! Where a group's picture lies, and how far its flood must go. Places are in the pixels of the camera's viewport.

use super::band::{Band, LAP_TEXELS};
use super::distance_field::Threshold;
use crate::base::{Bounds, ScaleRange};
use crate::{Blend, Outline, OutlineUnits, PixelArt};
use glam::{Affine2, Mat2, UVec2, Vec2};

/// A member magnified beyond this would fill translucent art beside it, for the sake of its own soft edge.
const WIDEST_TEXEL_PIXELS: f32 = 48.0;
/// Clear pixels around the art, so that its edge is found where it ends.
const BORDER_PIXELS: f32 = 2.0;
/// A pixel-art grid may always have this many cells, however few pixels show it.
const SURE_CELLS: f32 = 1_048_576.0;

/// What a group's members add up to.
#[derive(Clone, Copy)]
pub(crate) struct GroupContents {
    pub bounds: Bounds,
    /// To pixels from the largest texel, which has the softest edge.
    pub texel: Mat2,
    pub reads_frag_coord: bool,
    /// One of them would look different by way of the picture: it blends with the backdrop, or fades by itself.
    pub must_draw_directly: bool,
}

impl GroupContents {
    pub const NOTHING: Self =
        Self { bounds: Bounds::EMPTY, texel: Mat2::IDENTITY, reads_frag_coord: false, must_draw_directly: false };

    pub fn include(&mut self, other: Self) {
        let ellipse = |texel: Mat2| texel * texel.transpose();
        if self.bounds.is_empty() {
            self.texel = other.texel;
        } else if !ellipse(self.texel).abs_diff_eq(ellipse(other.texel), 0.1) {
            self.texel = Mat2::IDENTITY * ScaleRange::of(self.texel).most.max(ScaleRange::of(other.texel).most);
        }
        self.bounds = self.bounds.union(other.bounds);
        self.reads_frag_coord |= other.reads_frag_coord;
        self.must_draw_directly |= other.must_draw_directly;
    }
}

/// An outline with its width worked out, before the members are known.
pub(crate) struct OutlineMetrics<'a> {
    outline: &'a Outline,
    unit_to_pixel: Mat2,
    /// For pixel art.
    cell_to_pixel: Affine2,
}

pub(crate) struct OutlinedGroup {
    /// What its picture covers.
    pub region: Bounds,
    /// The part of that which is drawn.
    pub shown: Bounds,
    /// Where the region starts in its target.
    pub origin: UVec2,
    pub blend: Blend,
    pub(super) threshold: Threshold,
    pub(super) band: Band,
    pub(super) method: FloodMethod,
}

pub(super) enum FloodMethod {
    Round {
        /// From pixels to the band's units, which are pixels in the direction where it is widest.
        metric: Mat2,
        /// Turns a direction into one as long as the lap is that way, in pixels.
        lap: Mat2,
    },
    PixelArt {
        shape: PixelArt,
        /// To the picture's own pixels.
        cell_to_pixel: Affine2,
        cells: UVec2,
    },
}

impl<'a> OutlineMetrics<'a> {
    /// `None` if a scale of 0 leaves nothing to draw.
    pub fn new(outline: &'a Outline, node_to_pixel: Affine2, cell_to_node: Affine2, pixel_ratio: Vec2) -> Option<Self> {
        let unit_to_pixel = match outline.units() {
            OutlineUnits::Local => node_to_pixel.matrix2,
            OutlineUnits::Screen => Mat2::from_diagonal(pixel_ratio),
        };
        let cell_to_pixel = node_to_pixel * cell_to_node;
        let is_sound = cell_to_pixel.inverse().is_finite() && unit_to_pixel.inverse().is_finite();
        is_sound.then_some(Self { outline, unit_to_pixel, cell_to_pixel })
    }

    /// Where art can bear on what is drawn within `clip`, whatever the members turn out to be.
    pub fn surroundings(&self, clip: Bounds) -> Bounds {
        clip.grown(self.reach() + LAP_TEXELS * WIDEST_TEXEL_PIXELS)
    }

    /// In pixels, along each axis.
    pub fn reach(&self) -> Vec2 {
        self.in_pixels(self.band(self.cell_to_pixel).reach.max_element())
    }

    /// `None` if none of it shows within `clip`. The picture stays within `limits`.
    pub fn group(
        &self,
        contents: GroupContents,
        clip: Bounds,
        limits: Bounds,
        opacity: f32,
        blend: Blend,
    ) -> Option<OutlinedGroup> {
        let mut band = self.band(self.cell_to_pixel);
        let texel = contents.texel * (WIDEST_TEXEL_PIXELS / ScaleRange::of(contents.texel).most).min(1.0);
        let lap = texel.transpose() * LAP_TEXELS;
        let shown = contents.bounds.grown(self.in_pixels(band.spill())).intersection(clip).intersection(limits);
        if shown.is_empty() {
            return None;
        }
        let relevant = clip.grown(self.in_pixels(band.reach.max_element()) + ScaleRange::of(lap).most);
        let art = contents.bounds.grown(Vec2::splat(BORDER_PIXELS)).intersection(relevant);
        let region = shown.union(art).intersection(limits).rounded_out();

        let method = if let Some(shape) = self.outline.pixel_art() {
            let (cell_to_pixel, cells) = self.grid_over(region, limits);
            band = self.band(cell_to_pixel);
            FloodMethod::PixelArt {
                shape,
                cell_to_pixel: Affine2::from_translation(-region.min) * cell_to_pixel,
                cells,
            }
        } else {
            let metric = self.unit_to_pixel.inverse() * ScaleRange::of(self.unit_to_pixel).most;
            FloodMethod::Round { metric, lap }
        };
        let (threshold, band) = (Threshold::new(self.outline.threshold()), band.faded(opacity));
        Some(OutlinedGroup { region, shown: shown.rounded_out(), origin: UVec2::ZERO, blend, threshold, band, method })
    }

    fn band(&self, cell_to_pixel: Affine2) -> Band {
        match self.outline.pixel_art() {
            Some(_) => Band::pixel_art(self.outline, cell_to_pixel.matrix2.inverse() * self.unit_to_pixel),
            None => Band::round(self.outline, self.outline.width() * ScaleRange::of(self.unit_to_pixel).most, 1.0),
        }
    }

    /// The most that a length of the band spans along each axis, with room to spare for the edge.
    fn in_pixels(&self, length: f32) -> Vec2 {
        if self.outline.pixel_art().is_some() {
            self.cell_to_pixel.matrix2.abs() * Vec2::splat(length + 1.0) + BORDER_PIXELS
        } else {
            let rows = self.unit_to_pixel.transpose();
            let shares = Vec2::new(rows.x_axis.length(), rows.y_axis.length()) / ScaleRange::of(rows).most;
            shares * length + BORDER_PIXELS
        }
    }

    /// Cells far smaller than a pixel are merged, or their number would have no limit.
    fn grid_over(&self, region: Bounds, limits: Bounds) -> (Affine2, UVec2) {
        let most_cells = SURE_CELLS.max(4.0 * region.size().element_product());
        let cells = region.transformed(self.cell_to_pixel.inverse());
        let excess = (cells.size().element_product() / most_cells).sqrt();
        let merged = excess.max(cells.size().max_element() / (limits.size().max_element() - 2.0)).ceil().max(1.0);
        let cells = Bounds { min: cells.min / merged, max: cells.max / merged }.rounded_out();
        let placed = Affine2::from_scale(Vec2::splat(merged)) * Affine2::from_translation(cells.min);
        (self.cell_to_pixel * placed, cells.size().as_uvec2().max(UVec2::ONE))
    }
}

impl OutlinedGroup {
    /// For drawing under the art if it is outer, and else over it.
    pub fn without_art(self) -> Self {
        Self { band: self.band.without_art(), ..self }
    }

    pub fn pixels(&self) -> UVec2 {
        self.region.size().as_uvec2()
    }
}
