//! Measures a group's outlines: the pixels that its offscreen picture covers, and the floods that the picture needs.
//! All bounds are in the pixels of the camera's viewport.

use super::flood::{Flood, FloodMethod};
use super::{Band, OVERLAP_TEXELS};
use crate::base::{Bounds, ScaleRange};
use crate::limits::STACKED_OUTLINES;
use crate::tree::Threshold;
use crate::{Color, Outline, OutlineLayer};
use glam::{Affine2, Mat2, UVec2, Vec2};
use smallvec::SmallVec;

/// The overlap grows with a texel's size on screen up to this. A wider one would fill in translucent art nearby.
const WIDEST_TEXEL_PIXELS: f32 = 48.0;
/// An outline goes no further than this under a soft edge, which bounds the number of passes.
const DEEPEST_SOFT_PIXELS: f32 = 256.0;
/// Transparent pixels around the art, so that the flood finds an edge where the art ends.
const BORDER_PIXELS: f32 = 2.0;
/// A pixel-art grid may always have this many cells, however few pixels show it.
const ALWAYS_ALLOWED_CELLS: f32 = 1_048_576.0;
/// A picture of up to this many pixels is never cut by the view, so that its flood lasts while it crosses the border.
const ALWAYS_WHOLE_PIXELS: f32 = 65_536.0;

/// A summary of what a group's members draw.
#[derive(Clone, Copy)]
pub(crate) struct GroupContents {
    pub bounds: Bounds,
    /// From texels to pixels, for the most magnified member, which has the softest edge.
    pub texel: Mat2,
    /// For how many pixels inside the silhouette the softest member's alpha goes on rising. 0 for most art.
    pub soft_depth: f32,
    pub reads_frag_coord: bool,
    /// Whether a member would look wrong if drawn offscreen: it blends with the backdrop, or has its own opacity.
    pub must_draw_directly: bool,
}

impl GroupContents {
    pub const NOTHING: Self = Self {
        bounds: Bounds::EMPTY,
        texel: Mat2::IDENTITY,
        soft_depth: 0.0,
        reads_frag_coord: false,
        must_draw_directly: false,
    };

    pub fn include(&mut self, other: Self) {
        let ellipse = |texel: Mat2| texel * texel.transpose();
        if self.bounds.is_empty() {
            self.texel = other.texel;
        } else if !ellipse(self.texel).abs_diff_eq(ellipse(other.texel), 0.1) {
            self.texel = Mat2::IDENTITY * ScaleRange::of(self.texel).most.max(ScaleRange::of(other.texel).most);
        }
        self.bounds = self.bounds.union(other.bounds);
        self.soft_depth = self.soft_depth.max(other.soft_depth);
        self.reads_frag_coord |= other.reads_frag_coord;
        self.must_draw_directly |= other.must_draw_directly;
    }
}

/// The sizes in pixels of a stack of outlines, which are known before its members are.
pub(in crate::render) struct OutlineMetrics<'a> {
    /// The top one first.
    pub outlines: &'a [OutlineLayer],
    pub node_to_pixel: Affine2,
    /// The grid of a pixel-art outline.
    cell_to_pixel: Affine2,
    pixel_ratio: Vec2,
}

/// The same for one of the stack.
struct LayerMetrics {
    outline: Outline,
    unit_to_pixel: Mat2,
    cell_to_pixel: Affine2,
    soft_depth: f32,
}

/// All that is needed to flood and composite one group.
pub(in crate::render) struct OutlinedGroup {
    /// The pixels that the offscreen picture covers.
    pub region: Bounds,
    /// `region`, before it was rounded out to whole pixels.
    pub(super) exact_region: Bounds,
    /// The pixels that are composited.
    pub shown: Bounds,
    /// `shown`, before it was rounded out. Unlike that, it keeps its shape when the group moves.
    pub exact_shown: Bounds,
    /// Whether some of the art or of an outline is outside `shown`.
    pub(super) is_cut: bool,
    pub(super) opacity: f32,
    /// A corner of a cell of the pixel-art grid. It moves with the node.
    pub(super) grid_origin: Vec2,
    /// Scales a unit vector to the length of the overlap in that direction, in pixels.
    pub(super) overlap: Mat2,
    /// The top one first. There is at least one.
    pub layers: SmallVec<[GroupLayer; STACKED_OUTLINES]>,
    pub(super) floods: SmallVec<[Flood; STACKED_OUTLINES]>,
    /// Whether the members are drawn directly, so that the composites hold only the outlines.
    pub leaves_out_art: bool,
}

/// One of a group's stacked outlines.
#[derive(Clone, Copy)]
pub(in crate::render) struct GroupLayer {
    /// With a material it is white, and the paint multiplies it.
    pub(super) band: Band,
    /// An index into the group's floods.
    pub(super) flood: usize,
    /// In pixels.
    pub(super) offset: Vec2,
    pub(super) unit_to_pixel: Mat2,
    /// The length of one of the outline's units, in the band's.
    pub(super) unit: f32,
    /// The pixels that a material paints. `None` if it has no material, or is out of view.
    pub painted: Option<Bounds>,
}

/// What one composite of a group holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::render) enum CompositePart {
    Whole,
    /// Only the outlines that go under the art.
    UnderArt,
    OverArt,
}

impl<'a> OutlineMetrics<'a> {
    /// `None` if a scale of 0 leaves nothing to draw.
    pub fn new(
        outlines: &'a [OutlineLayer],
        node_to_pixel: Affine2,
        cell_to_node: Affine2,
        pixel_ratio: Vec2,
    ) -> Option<Self> {
        let cell_to_pixel = node_to_pixel * cell_to_node;
        let is_invertible = cell_to_pixel.inverse().is_finite() && node_to_pixel.matrix2.inverse().is_finite();
        is_invertible.then_some(Self { outlines, node_to_pixel, cell_to_pixel, pixel_ratio })
    }

    /// The top outline decides for the whole stack.
    pub fn is_knockout(&self) -> bool {
        self.outlines[0].outline().is_knockout()
    }

    /// The threshold of the top outline that goes under the art's edge.
    pub fn soft_threshold(&self) -> Option<f32> {
        self.layers().find(|layer| layer.band().overlaps.y > 0.0).map(|layer| layer.outline.threshold())
    }

    /// The area in which any art could affect what is drawn within `clip`.
    pub fn surroundings(&self, clip: Bounds) -> Bounds {
        clip.grown(self.reach() + OVERLAP_TEXELS * WIDEST_TEXEL_PIXELS)
    }

    /// How far the bands reach along each axis, in pixels.
    pub fn reach(&self) -> Vec2 {
        let reach = |layer: LayerMetrics| layer.in_pixels(layer.band().reach.max_element()) + layer.offset().abs();
        self.layers().map(reach).fold(Vec2::ZERO, Vec2::max)
    }

    /// Places the group's picture within `limits`. `None` if neither the members nor an outline show within `clip`.
    pub fn group(&self, contents: GroupContents, clip: Bounds, limits: Bounds, opacity: f32) -> Option<OutlinedGroup> {
        let texel = contents.texel * (WIDEST_TEXEL_PIXELS / ScaleRange::of(contents.texel).most).min(1.0);
        let overlap = texel.transpose() * OVERLAP_TEXELS;
        let soft_depth = contents.soft_depth.min(DEEPEST_SOFT_PIXELS);
        let art = contents.bounds.grown(Vec2::splat(BORDER_PIXELS));
        let unmoved_band = |layer: &LayerMetrics| contents.bounds.grown(layer.in_pixels(layer.band().outer_reach()));

        // The picture needs the bands that show, before they are moved, and all the art that is near enough to matter.
        let mut covered = art;
        let mut whole = art;
        let mut needed = art.intersection(clip);
        for layer in self.layers() {
            let band = unmoved_band(&layer);
            let seen = clip.moved(-layer.offset());
            let reach = layer.band().under_soft_edge(soft_depth).reach.max_element();
            let relevant = seen.grown(layer.in_pixels(reach) + ScaleRange::of(overlap).most);
            covered = covered.union(band.moved(layer.offset()));
            whole = whole.union(band);
            needed = needed.union(band.intersection(seen)).union(art.intersection(relevant));
        }
        let shown = covered.intersection(clip).intersection(limits);
        let needed = needed.intersection(limits);
        if shown.is_empty() || needed.is_empty() {
            return None;
        }
        let area = |bounds: Bounds| bounds.size().element_product();
        let is_whole = limits.covers(whole) && area(whole) <= ALWAYS_WHOLE_PIXELS.max(2.0 * area(needed));
        let exact_region = if is_whole { whole } else { needed };

        let mut group = OutlinedGroup {
            region: exact_region.rounded_out(),
            exact_region,
            shown: shown.rounded_out(),
            exact_shown: shown,
            is_cut: shown != covered,
            opacity,
            grid_origin: self.cell_to_pixel.translation,
            overlap,
            layers: SmallVec::new(),
            floods: SmallVec::new(),
            leaves_out_art: false,
        };
        for (layer, given) in self.layers().zip(self.outlines) {
            let band = unmoved_band(&layer).intersection(group.region).moved(layer.offset()).intersection(limits);
            let painted = Some(band.rounded_out()).filter(|_| given.material().is_some() && !band.is_empty());
            group.add_layer(LayerMetrics { soft_depth, ..layer }, painted, limits);
        }
        Some(group)
    }

    fn layers(&self) -> impl Iterator<Item = LayerMetrics> {
        let is_knockout = self.is_knockout();
        self.outlines.iter().map(move |layer| {
            let outline = layer.outline().clone().with_knockout(is_knockout);
            let unit_to_pixel = outline.units().to_pixels(self.node_to_pixel.matrix2, self.pixel_ratio);
            LayerMetrics { outline, unit_to_pixel, cell_to_pixel: self.cell_to_pixel, soft_depth: 0.0 }
        })
    }
}

impl LayerMetrics {
    fn unit_to_cell(&self) -> Mat2 {
        self.cell_to_pixel.matrix2.inverse() * self.unit_to_pixel
    }

    /// The length of one of the outline's units, in the band's.
    fn unit(&self) -> f32 {
        match self.outline.pixel_art() {
            Some(_) => ScaleRange::of(self.unit_to_cell()).mean(),
            None => ScaleRange::of(self.unit_to_pixel).most,
        }
    }

    fn band(&self) -> Band {
        match self.outline.pixel_art() {
            Some(_) => Band::pixel_art(&self.outline, self.unit_to_cell()),
            None => {
                Band::round(&self.outline, self.outline.width() * self.unit(), 1.0).under_soft_edge(self.soft_depth)
            }
        }
    }

    /// In pixels. Pixel art moves by whole cells.
    fn offset(&self) -> Vec2 {
        match (self.outline.applied_offset(), self.outline.pixel_art()) {
            (offset, _) if offset == Vec2::ZERO => offset,
            (offset, Some(_)) => self.cell_to_pixel.matrix2 * (self.unit_to_cell() * offset).round(),
            (offset, None) => self.unit_to_pixel * offset,
        }
    }

    /// The most pixels that `length`, in the band's units, spans along each axis, plus a border.
    fn in_pixels(&self, length: f32) -> Vec2 {
        if self.outline.pixel_art().is_some() {
            self.cell_to_pixel.matrix2.abs() * Vec2::splat(length + 1.0) + BORDER_PIXELS
        } else {
            extent_of_circle(self.unit_to_pixel) / self.unit() * length + BORDER_PIXELS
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
        (
            self.cell_to_pixel * placed,
            cells.size().min(Vec2::splat(limits.size().max_element())).as_uvec2().max(UVec2::ONE),
        )
    }
}

/// How far a unit circle reaches along each axis, under `transform`.
pub(super) fn extent_of_circle(transform: Mat2) -> Vec2 {
    let rows = transform.transpose();
    Vec2::new(rows.x_axis.length(), rows.y_axis.length())
}

impl OutlinedGroup {
    /// The composites that it needs, the lower first.
    pub fn parts(&self) -> impl Iterator<Item = CompositePart> {
        let parts: &[_] = if self.leaves_out_art {
            &[CompositePart::UnderArt, CompositePart::OverArt]
        } else {
            &[CompositePart::Whole]
        };
        parts.iter().copied().filter(|part| self.layers.iter().any(|layer| layer.is_in(*part)))
    }

    pub(super) fn drop_bottom_layer(&mut self) {
        self.layers.pop();
        self.floods.truncate(self.layers.iter().map(|layer| layer.flood + 1).max().unwrap_or(0));
    }

    fn add_layer(&mut self, mut layer: LayerMetrics, painted: Option<Bounds>, limits: Bounds) {
        let offset = layer.offset();
        if painted.is_some() {
            layer.outline = layer.outline.with_color(Color::WHITE);
        }
        let (method, cell_to_pixel, cells, reach) = if let Some(shape) = layer.outline.pixel_art() {
            let cells;
            (layer.cell_to_pixel, cells) = layer.grid_over(self.region, limits);
            (FloodMethod::PixelArt(shape), layer.cell_to_pixel, cells, layer.band().reach.max_element())
        } else {
            let method = FloodMethod::Round { metric: layer.unit_to_pixel.inverse() * layer.unit() };
            let reach = layer.band().overlapping(ScaleRange::of(self.overlap).most + 1.0).reach.max_element() + 0.5;
            (method, Affine2::from_translation(self.region.min), self.region.size().as_uvec2(), reach.ceil())
        };
        let threshold = Threshold::new(layer.outline.threshold());
        let needed = Flood { threshold, method, cell_to_pixel, cells, reach: reach as u32, origin: UVec2::ZERO };
        let flood = self.floods.iter().position(|flood| flood.measures_like(&needed)).unwrap_or(self.floods.len());
        match self.floods.get_mut(flood) {
            Some(shared) => shared.reach = shared.reach.max(needed.reach),
            None => self.floods.push(needed),
        }
        let unit_to_pixel = layer.unit_to_pixel;
        self.layers.push(GroupLayer { band: layer.band(), flood, offset, unit_to_pixel, unit: layer.unit(), painted });
    }
}

impl GroupLayer {
    pub(super) fn is_in(&self, part: CompositePart) -> bool {
        part == CompositePart::Whole || self.band.hides_art == (part == CompositePart::OverArt)
    }

    /// The largest distance that a material is told of, in the band's units.
    pub(super) fn range(&self) -> f32 {
        self.band.reach.max_element() + 1.0
    }
}
