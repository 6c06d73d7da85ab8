//! Outlines a group: sizes its offscreen picture, floods that picture with distances, and composites the result.
//! All bounds are in the pixels of the camera's viewport.

use super::distance_field::Threshold;
use super::{Band, OVERLAP_TEXELS};
use crate::base::{Bounds, ScaleRange};
use crate::render::gl::{Gl, GlBlend, NamedUniform, RenderTarget, TexelFormat, UniformInput};
use crate::render::pipeline::{Destination, Pipeline, gl_blend};
use crate::{Blend, Filter, Outline, OutlineUnits, PixelArt, PixelRect, Result};
use glam::{Affine2, Mat2, UVec2, Vec2, Vec4};
use husk2d_shaders::exact;
use smallvec::SmallVec;
use std::iter::successors;
use std::rc::Rc;

/// The overlap grows with a texel's size on screen up to this. A wider one would fill in translucent art nearby.
const WIDEST_TEXEL_PIXELS: f32 = 48.0;
/// Transparent pixels around the art, so that the flood finds an edge where the art ends.
const BORDER_PIXELS: f32 = 2.0;
/// A pixel-art grid may always have this many cells, however few pixels show it.
const ALWAYS_ALLOWED_CELLS: f32 = 1_048_576.0;
/// A flood stores vectors in 16-bit fixed point. It is scaled so that no component exceeds this.
const LARGEST_STORED: f32 = 32_000.0;

/// A summary of what a group's members draw.
#[derive(Clone, Copy)]
pub(crate) struct GroupContents {
    pub bounds: Bounds,
    /// From texels to pixels, for the most magnified member, which has the softest edge.
    pub texel: Mat2,
    pub reads_frag_coord: bool,
    /// Whether a member would look wrong if drawn offscreen: it blends with the backdrop, or has its own opacity.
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

/// An outline's size in pixels, which is known before its members are.
pub(in crate::render) struct OutlineMetrics<'a> {
    outline: &'a Outline,
    unit_to_pixel: Mat2,
    /// The grid of a pixel-art outline.
    cell_to_pixel: Affine2,
}

/// All that is needed to flood and composite one group.
pub(in crate::render) struct OutlinedGroup {
    /// The pixels that the offscreen picture covers.
    pub region: Bounds,
    /// The part of `region` that is composited.
    pub shown: Bounds,
    /// Where `region` starts in the offscreen target.
    pub origin: UVec2,
    pub blend: Blend,
    threshold: Threshold,
    band: Band,
    method: FloodMethod,
}

enum FloodMethod {
    Round {
        /// From pixels to the band's units. A unit is one pixel in the direction where the band is widest.
        metric: Mat2,
        /// Scales a unit vector to the length of the overlap in that direction, in pixels.
        overlap: Mat2,
    },
    PixelArt {
        shape: PixelArt,
        /// The pixels count from the corner of the group's region.
        cell_to_pixel: Affine2,
        cells: UVec2,
    },
}

struct FloodPlan {
    cells: UVec2,
    /// For each spreading pass, how many cells away it looks.
    steps: SmallVec<[u32; 16]>,
    /// The uniforms that all the passes share.
    uniforms: SmallVec<[NamedUniform; 12]>,
}

/// A group whose distances are found, and which is ready to be composited.
pub(crate) struct FloodedGroup {
    picture: Rc<RenderTarget>,
    flood: Rc<RenderTarget>,
    shader: &'static str,
    uniforms: SmallVec<[NamedUniform; 12]>,
    /// Including the call that will composite it.
    pub draw_calls: usize,
}

impl<'a> OutlineMetrics<'a> {
    /// `None` if a scale of 0 leaves nothing to draw.
    pub fn new(outline: &'a Outline, node_to_pixel: Affine2, cell_to_node: Affine2, pixel_ratio: Vec2) -> Option<Self> {
        let unit_to_pixel = match outline.units() {
            OutlineUnits::Local => node_to_pixel.matrix2,
            OutlineUnits::Screen => Mat2::from_diagonal(pixel_ratio),
        };
        let cell_to_pixel = node_to_pixel * cell_to_node;
        let is_invertible = cell_to_pixel.inverse().is_finite() && unit_to_pixel.inverse().is_finite();
        is_invertible.then_some(Self { outline, unit_to_pixel, cell_to_pixel })
    }

    /// The area in which any art could affect what is drawn within `clip`.
    pub fn surroundings(&self, clip: Bounds) -> Bounds {
        clip.grown(self.reach() + OVERLAP_TEXELS * WIDEST_TEXEL_PIXELS)
    }

    /// How far the band reaches along each axis, in pixels.
    pub fn reach(&self) -> Vec2 {
        self.in_pixels(self.band(self.cell_to_pixel).reach.max_element())
    }

    /// Places the group's picture within `limits`. `None` if neither the members nor the outline show within `clip`.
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
        let overlap = texel.transpose() * OVERLAP_TEXELS;
        let shown = contents.bounds.grown(self.in_pixels(band.outer_reach())).intersection(clip).intersection(limits);
        if shown.is_empty() {
            return None;
        }
        let relevant = clip.grown(self.in_pixels(band.reach.max_element()) + ScaleRange::of(overlap).most);
        let art = contents.bounds.grown(Vec2::splat(BORDER_PIXELS)).intersection(relevant);
        let region = shown.union(art).intersection(limits).rounded_out();

        let method = if let Some(shape) = self.outline.pixel_art() {
            let (cell_to_pixel, cells) = self.grid_over(region, limits);
            band = self.band(cell_to_pixel);
            let cell_to_pixel = Affine2::from_translation(-region.min) * cell_to_pixel;
            FloodMethod::PixelArt { shape, cell_to_pixel, cells }
        } else {
            let metric = self.unit_to_pixel.inverse() * ScaleRange::of(self.unit_to_pixel).most;
            FloodMethod::Round { metric, overlap }
        };
        let threshold = Threshold::new(self.outline.threshold());
        let band = band.faded(opacity);
        Some(OutlinedGroup { region, shown: shown.rounded_out(), origin: UVec2::ZERO, blend, threshold, band, method })
    }

    fn band(&self, cell_to_pixel: Affine2) -> Band {
        match self.outline.pixel_art() {
            Some(_) => Band::pixel_art(self.outline, cell_to_pixel.matrix2.inverse() * self.unit_to_pixel),
            None => Band::round(self.outline, self.outline.width() * ScaleRange::of(self.unit_to_pixel).most, 1.0),
        }
    }

    /// The most pixels that `length`, in the band's units, spans along each axis, plus a border.
    fn in_pixels(&self, length: f32) -> Vec2 {
        if self.outline.pixel_art().is_some() {
            self.cell_to_pixel.matrix2.abs() * Vec2::splat(length + 1.0) + BORDER_PIXELS
        } else {
            let rows = self.unit_to_pixel.transpose();
            let fractions = Vec2::new(rows.x_axis.length(), rows.y_axis.length()) / ScaleRange::of(rows).most;
            fractions * length + BORDER_PIXELS
        }
    }

    /// Returns the cell-to-pixel transform and the size of a pixel-art grid that covers `region`.
    /// Cells far smaller than a pixel are merged, or their number would have no limit.
    fn grid_over(&self, region: Bounds, limits: Bounds) -> (Affine2, UVec2) {
        let most_cells = ALWAYS_ALLOWED_CELLS.max(4.0 * region.size().element_product());
        let cells = region.transformed(self.cell_to_pixel.inverse());
        let excess = (cells.size().element_product() / most_cells).sqrt();
        let merged = excess.max(cells.size().max_element() / (limits.size().max_element() - 2.0)).ceil().max(1.0);
        let cells = Bounds { min: cells.min / merged, max: cells.max / merged }.rounded_out();
        let placed = Affine2::from_scale(Vec2::splat(merged)) * Affine2::from_translation(cells.min);
        (self.cell_to_pixel * placed, cells.size().as_uvec2().max(UVec2::ONE))
    }
}

impl OutlinedGroup {
    /// Only the outline, for members that are drawn directly. An outer outline goes under them, and others over them.
    pub fn without_art(self) -> Self {
        let over_opaque = self.band.over_opaque.max(self.band.over_transparent);
        Self { band: Band { tint: Vec4::ZERO, over_opaque, ..self.band }, ..self }
    }

    pub fn pixels(&self) -> UVec2 {
        self.region.size().as_uvec2()
    }

    /// Finds each cell's distance to the edge in `picture`, where the members have been drawn.
    pub fn flood(&self, gl: Gl<'_>, pipeline: &mut Pipeline, picture: Rc<RenderTarget>) -> Result<FloodedGroup> {
        let FloodPlan { cells, steps, uniforms } = self.plan();
        let shaders = if let FloodMethod::Round { .. } = self.method { exact::ROUND } else { exact::PIXEL_ART };
        let mut flood = pipeline.pool.at_least(gl, cells, TexelFormat::IntegerPair)?;
        let mut spare = pipeline.pool.at_least(gl, cells, TexelFormat::IntegerPair)?;
        let viewport = PixelRect::of_size(cells);

        pipeline.bind_textures(gl, [&picture.texture], Filter::Nearest)?;
        pipeline.viewport_program(gl, shaders.seed)?.bind(gl, uniforms.iter().copied());
        pipeline.fill(gl, Destination { target: &flood, viewport }, GlBlend::Replace);
        pipeline.viewport_program(gl, shaders.spread)?.bind(gl, uniforms.iter().copied());
        for &step in &steps {
            pipeline.bind_textures(gl, [&picture.texture, &flood.texture], Filter::Nearest)?;
            pipeline.viewport_program(gl, shaders.spread)?.bind(gl, [("u_step", UniformInput::Int(step as i32))]);
            pipeline.fill(gl, Destination { target: &spare, viewport }, GlBlend::Replace);
            std::mem::swap(&mut flood, &mut spare);
        }
        Ok(FloodedGroup { picture, flood, shader: shaders.finish, uniforms, draw_calls: steps.len() + 2 })
    }

    /// Draws the members' picture with its outline. `region` is the part of the camera's viewport that `to` shows.
    pub fn composite(
        &self,
        gl: Gl<'_>,
        pipeline: &mut Pipeline,
        FloodedGroup { picture, flood, shader, uniforms, .. }: FloodedGroup,
        to: Destination<'_>,
        region: Bounds,
    ) -> Result {
        let shown = self.shown.intersection(region);
        if shown.is_empty() {
            return Ok(());
        }
        let origin = to.viewport.origin + (shown.min - region.min).as_uvec2();
        let viewport = PixelRect { origin, size: shown.size().as_uvec2() };
        let own_uniforms = [
            ("u_band.color", UniformInput::Vec4(self.band.color)),
            ("u_band.tint", UniformInput::Vec4(self.band.tint)),
            ("u_band.reach", UniformInput::Vec2(self.band.reach)),
            ("u_band.fade", UniformInput::Vec2(self.band.fade)),
            ("u_band.mixing", UniformInput::Vec3(self.band.mixing())),
            ("u_shift", UniformInput::IVec2((shown.min - self.region.min).as_ivec2() - origin.as_ivec2())),
        ];
        pipeline.bind_textures(gl, [&picture.texture, &flood.texture], Filter::Nearest)?;
        pipeline.viewport_program(gl, shader)?.bind(gl, uniforms.into_iter().chain(own_uniforms));
        pipeline.fill(gl, Destination { viewport, ..to }, gl_blend(self.blend));
        Ok(())
    }

    fn plan(&self) -> FloodPlan {
        let mut uniforms = SmallVec::new();
        let (cells, steps) = match self.method {
            FloodMethod::Round { metric, overlap } => {
                let reach = self.band.reach + self.band.overlaps * (ScaleRange::of(overlap).most + 1.0);
                let steps = jump_steps(((reach.max_element() + 0.5).ceil() as u32).min(self.pixels().max_element()));
                let units_per_pixel = LARGEST_STORED / (steps.iter().sum::<u32>() + 1) as f32;
                uniforms.extend([
                    ("u_metric", UniformInput::Mat2(metric)),
                    ("u_lap", UniformInput::Mat2(overlap)),
                    ("u_laps", UniformInput::Vec2(self.band.overlaps)),
                    ("u_unitsPerPixel", UniformInput::Float(units_per_pixel.floor().max(1.0))),
                ]);
                (self.pixels(), steps)
            }
            FloodMethod::PixelArt { shape, cell_to_pixel, cells } => {
                uniforms.extend([
                    ("u_cellToPixel", UniformInput::Affine(cell_to_pixel)),
                    ("u_pixelToCell", UniformInput::Affine(cell_to_pixel.inverse())),
                    ("u_diagonalCost", UniformInput::Int(if shape == PixelArt::Square { 1 } else { 2 })),
                ]);
                (cells, exact_steps((self.band.reach.max_element() as u32).min(cells.element_sum())))
            }
        };
        uniforms.extend([
            ("u_picture", UniformInput::Int(0)),
            ("u_pictureOrigin", UniformInput::IVec2(self.origin.as_ivec2())),
            ("u_pictureLast", UniformInput::IVec2(self.pixels().as_ivec2() - 1)),
            ("u_threshold", UniformInput::Float(self.threshold.level() / 255.0)),
            ("u_flood", UniformInput::Int(1)),
            ("u_floodLast", UniformInput::IVec2(cells.as_ivec2() - 1)),
        ]);
        FloodPlan { cells, steps, uniforms }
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
