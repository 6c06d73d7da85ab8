//! A plain sprite's outline: which field it needs, and the enlarged quad that reads it.

use super::band::{Band, LAP_TEXELS};
use super::distance_field::{FieldGrid, Metric, Rim, Silhouette, Threshold};
use super::field_cache::{FieldCache, FieldLocation};
use super::vertex::{self, OutlineVertex};
use crate::base::color::to_bytes;
use crate::base::{Bounds, ScaleRange};
use crate::render::atlas_page::{AtlasPage, PAGE_SIDE};
use crate::render::gl::VertexQuad;
use crate::tree::{Content, NodeId, Tree};
use crate::{Filter, Image, Outline, OutlineUnits, PixelArt, Rect};
use glam::{Affine2, Mat2, Vec2, Vec4};
use std::iter::successors;
use std::rc::Rc;

/// A field is round in texels. It stands in for an outline that is not, while they differ by no more pixels than this.
const OVALNESS_PIXELS: f32 = 0.5;
/// The least padding, in cells. Each larger one is twice the last, so that a growing width seldom needs a new field.
const LEAST_PADDING: u32 = 16;
/// Cells beyond the padding that a width asks for: for anti-aliasing, filtering and rounding the quad out.
const SPARE_CELLS: u32 = 4;
/// More than a page has along a side, so that sums of them cannot overflow.
const MOST_CELLS: f32 = 4096.0;
/// A tiny sprite, such as one that pops in from nothing, is cheaper to flood than to give a field with more padding.
const WIDEST_TINY_PADDING: u32 = 128;
const TINY_PIXELS_PER_TEXEL: f32 = 0.125;
/// Of two pixel centres that lie right on opposite sides of the frame, one is inside, as for a plain quad.
const TIE_BREAK_PIXELS: Vec2 = Vec2::new(1.0 / 128.0, 1.0 / 128.0);

pub(crate) struct FieldSprite {
    image: Rc<Image>,
    silhouette: Silhouette,
    grid: FieldGrid,
    texel_to_world: Affine2,
    texel_to_pixel: Affine2,
    /// In texels.
    band: Band,
    /// The texels by which the quad is larger than the art.
    margin: f32,
    /// The fewest and the most texels that a pixel spans, or zero for pixel art.
    pixel: Vec2,
}

impl FieldSprite {
    /// `None` if no field can give this node's outline.
    pub fn new(tree: &Tree, id: NodeId, outline: &Outline, world_to_pixel: Affine2, pixel_ratio: Vec2) -> Option<Self> {
        let node = tree.get(id);
        let (Content::Sprite(sprite), None) = (&node.content, node.material()) else { return None };
        let (image, frame) = sprite.frame.whole_texels()?;
        let texel_to_node = node.texel_to_node(tree.screen())?;
        let texel_to_world = tree.world(id).transform * texel_to_node;
        let texel_to_pixel = world_to_pixel * texel_to_world;
        let pixel_to_texel = Some(texel_to_pixel.inverse()).filter(Affine2::is_finite)?.matrix2;
        let unit_to_texel = match outline.units() {
            OutlineUnits::Local => texel_to_node.matrix2.inverse(),
            OutlineUnits::Screen => pixel_to_texel * Mat2::from_diagonal(pixel_ratio),
        };

        let (unit, pixel) = (ScaleRange::of(unit_to_texel), ScaleRange::of(pixel_to_texel));
        let magnification = ScaleRange::of(texel_to_pixel.matrix2).most;
        let metric = match (outline.pixel_art(), sprite.filter) {
            (Some(PixelArt::Square), _) => Metric::Chessboard,
            (Some(PixelArt::Diamond), _) => Metric::Taxicab,
            (None, _) if (unit.most - unit.least) * outline.width() * magnification > OVALNESS_PIXELS => return None,
            (None, Filter::Linear) => Metric::Smooth,
            (None, Filter::Nearest) => Metric::Blocky,
        };
        let (band, pixel) = if outline.pixel_art().is_some() {
            (Band::pixel_art(outline, unit_to_texel), Vec2::ZERO)
        } else {
            let band = Band::round(outline, outline.width() * unit.mean(), magnification);
            let reach = band.reach + band.laps * (LAP_TEXELS + pixel.least / 2.0);
            (Band { reach, ..band }, Vec2::new(pixel.least, pixel.most))
        };

        // The edge may lie half a texel outside the art's last one.
        let margin = band.spill() + pixel.y / 2.0 + 0.5;
        let rim = Rim::of(&sprite.frame.region(tree.screen()));
        let silhouette = Silhouette { frame, rim, threshold: Threshold::new(outline.threshold()), metric };
        let grid = grid_for(silhouette, magnification, margin)?;
        Some(Self { image, silhouette, grid, texel_to_world, texel_to_pixel, band, margin, pixel })
    }

    pub fn pixel_bounds(&self) -> Bounds {
        Bounds::of_size(self.silhouette.frame.size.as_vec2())
            .grown(Vec2::splat(self.margin))
            .transformed(self.texel_to_pixel)
    }

    pub fn reserve_field(&self, fields: &mut FieldCache) {
        fields.locate(&self.image, self.silhouette, self.grid);
    }

    /// `None` if there is no room for its field. `tint` is opaque.
    pub fn quad(
        &self,
        fields: &mut FieldCache,
        tint: Vec4,
        opacity: f32,
    ) -> Option<(VertexQuad<OutlineVertex>, Rc<AtlasPage>)> {
        let FieldLocation { page, origin, grid, art } = fields.locate(&self.image, self.silhouette, self.grid)?;
        let (frame, density) = (self.silhouette.frame, grid.density as f32);
        let (texels, image) = (frame.size.as_vec2(), self.image.size().as_vec2());
        let tie_break = self.texel_to_pixel.matrix2.inverse() * TIE_BREAK_PIXELS;
        let band = self.band.faded(opacity);
        let style = OutlineVertex {
            uv_limits: vertex::uv_limits(Rect { origin: frame.origin.as_vec2(), size: texels }, image),
            color: to_bytes(band.color),
            tint: to_bytes(band.tint * tint),
            reach: band.reach,
            fade: band.fade,
            mixing: band.mixing.weights(),
            pixel: self.pixel,
            ..OutlineVertex::default()
        };
        // Whole cells keep the corners on whole pixels, where the sprite's own are.
        let covered = art.grown(Vec2::splat((self.margin * density).ceil() / density));
        let covered = if covered.is_empty() { Bounds::of_size(Vec2::ZERO) } else { covered };
        let corner = |texel: Vec2| OutlineVertex {
            position: self.texel_to_world.transform_point2(texel),
            uv: (frame.origin.as_vec2() + texel) / image,
            in_frame: (texel + tie_break) / texels * 2.0 - 1.0,
            cell: (origin + grid.padding + self.silhouette.rim.before * grid.density).as_vec2() + texel * density,
            ..style
        };
        Some((covered.rect().corners().map(corner), page))
    }
}

/// Filtering a field rounds a corner off by about a third of a cell, so a magnified sprite needs cells finer than texels.
fn grid_for(silhouette: Silhouette, pixels_per_texel: f32, margin: f32) -> Option<FieldGrid> {
    // At a threshold far from a half, the edge runs close to texel centres, where the filtered alpha has a kink.
    let is_kinked = (silhouette.threshold.level() / 255.0 - 0.5).abs() > 0.25;
    let widest_cell_pixels = match silhouette.metric {
        Metric::Smooth if !is_kinked => 4.0,
        Metric::Smooth | Metric::Blocky => 2.0,
        Metric::Chessboard | Metric::Taxicab => f32::INFINITY,
    };
    // The slack is for a scale of exactly 4 that rounding has made a little more.
    let doubled_to = |least: f32| ((least - 0.01).ceil().min(MOST_CELLS) as u32).next_power_of_two();
    let grid_at = |density: u32| {
        let padding = doubled_to(margin * density as f32 - (SPARE_CELLS / 2) as f32).max(LEAST_PADDING);
        FieldGrid { density, padding: padding + SPARE_CELLS }
    };
    // Coarser cells than are wished for still beat flooding a sprite that is so large.
    let finest = doubled_to(pixels_per_texel / widest_cell_pixels);
    let mut grids = successors(Some(finest), |density| (*density > 1).then_some(density / 2)).map(grid_at);
    let grid = grids.find(|grid| grid.density == 1 || grid.size(silhouette.size()).max_element() <= PAGE_SIDE)?;
    let widest = if pixels_per_texel < TINY_PIXELS_PER_TEXEL { WIDEST_TINY_PADDING } else { PAGE_SIDE / 2 };
    (grid.padding <= widest + SPARE_CELLS).then_some(grid)
}
