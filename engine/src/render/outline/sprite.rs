//! Outlines a plain sprite: chooses the distance field that it needs, and builds the enlarged quad that reads it.

use super::distance_field::{DistanceMetric, FieldGrid, Silhouette, Threshold, TrimBorder};
use super::field_cache::{CachedField, FieldCache};
use super::{Band, OVERLAP_TEXELS};
use crate::base::color::to_bytes;
use crate::base::{Bounds, ScaleRange};
use crate::render::atlas::{AtlasPage, PAGE_SIDE, TextureLocation};
use crate::render::draw_list::TintedQuad;
use crate::render::gl::{Attribute, PlainVertex, VertexLayout, VertexQuad};
use crate::tree::{Content, NodeId, Tree};
use crate::{Filter, Image, Outline, OutlineUnits, PixelArt, Rect};
use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Mat2, UVec2, Vec2, Vec3, Vec4};
use std::iter::successors;
use std::mem::offset_of;
use std::rc::Rc;

/// A field measures in texels, so an uneven scale distorts its outline. Past this error the sprite is flooded instead.
const DISTORTION_PIXELS: f32 = 0.5;
/// In cells. Larger paddings are powers of two as well, so that a growing outline seldom needs a new field.
const LEAST_PADDING: u32 = 16;
/// Extra cells of padding, for anti-aliasing, filtering and rounding the quad's size up.
const SPARE_CELLS: u32 = 4;
/// Counts of cells are clamped to this, which is more than a page's side, so that their sums cannot overflow.
const MOST_CELLS: f32 = 4096.0;
/// A tiny sprite, such as one that pops in from nothing, is cheaper to flood than to give a field with more padding.
const WIDEST_TINY_PADDING: u32 = 128;
const TINY_PIXELS_PER_TEXEL: f32 = 0.125;
/// If pixel centres lie exactly on two opposite sides of the frame, only one side is drawn, as with a plain quad.
const TIE_BREAK_PIXELS: Vec2 = Vec2::new(1.0 / 128.0, 1.0 / 128.0);

/// How one camera draws one sprite's outline from a distance field.
pub(crate) struct FieldSprite {
    image: Rc<Image>,
    silhouette: Silhouette,
    grid: FieldGrid,
    texel_to_world: Affine2,
    texel_to_pixel: Affine2,
    /// Its lengths are in texels.
    band: Band,
    /// How many texels the quad extends past the art on each side.
    margin: f32,
    /// The fewest and the most texels that a pixel spans, or zero for pixel art.
    pixel: Vec2,
}

impl FieldSprite {
    /// `None` if the node's outline cannot come from a field, and must be flooded.
    pub fn new(
        tree: &Tree,
        id: NodeId,
        node_to_world: Affine2,
        outline: &Outline,
        world_to_pixel: Affine2,
        pixel_ratio: Vec2,
    ) -> Option<Self> {
        let node = tree.get(id);
        let (Content::Sprite(sprite), None) = (&node.content, node.material()) else { return None };
        let (image, frame) = sprite.frame.whole_texels()?;
        let texel_to_node = node.texel_to_node(tree.screen())?;
        let texel_to_world = node_to_world * texel_to_node;
        let texel_to_pixel = world_to_pixel * texel_to_world;
        let pixel_to_texel = Some(texel_to_pixel.inverse()).filter(Affine2::is_finite)?.matrix2;
        let unit_to_texel = match outline.units() {
            OutlineUnits::Local => texel_to_node.matrix2.inverse(),
            OutlineUnits::Screen => pixel_to_texel * Mat2::from_diagonal(pixel_ratio),
        };

        let (unit, pixel) = (ScaleRange::of(unit_to_texel), ScaleRange::of(pixel_to_texel));
        let magnification = ScaleRange::of(texel_to_pixel.matrix2).most;
        let metric = match (outline.pixel_art(), sprite.filter) {
            (Some(PixelArt::Square), _) => DistanceMetric::Chessboard,
            (Some(PixelArt::Diamond), _) => DistanceMetric::Taxicab,
            (None, _) if (unit.most - unit.least) * outline.width() * magnification > DISTORTION_PIXELS => return None,
            (None, Filter::Linear) => DistanceMetric::Smooth,
            (None, Filter::Nearest) => DistanceMetric::Blocky,
        };
        let (band, pixel) = if outline.pixel_art().is_some() {
            (Band::pixel_art(outline, unit_to_texel), Vec2::ZERO)
        } else {
            let band = Band::round(outline, outline.width() * unit.mean(), magnification);
            let reach = band.reach + band.overlaps * (OVERLAP_TEXELS + pixel.least / 2.0);
            (Band { reach, ..band }, Vec2::new(pixel.least, pixel.most))
        };

        // The edge may lie half a texel outside the art's outermost texel.
        let margin = band.outer_reach() + pixel.y / 2.0 + 0.5;
        let border = TrimBorder::of(&sprite.frame.region(tree.screen()));
        let silhouette = Silhouette { frame, border, threshold: Threshold::new(outline.threshold()), metric };
        let grid = grid_for(silhouette, magnification, margin)?;
        Some(Self { image, silhouette, grid, texel_to_world, texel_to_pixel, band, margin, pixel })
    }

    pub fn pixel_bounds(&self) -> Bounds {
        let frame = Bounds::of_size(self.silhouette.frame.size.as_vec2());
        frame.grown(Vec2::splat(self.margin)).transformed(self.texel_to_pixel)
    }

    pub fn field(&self, fields: &mut FieldCache) -> Option<Rc<CachedField>> {
        fields.locate(&self.image, self.silhouette, self.grid)
    }

    /// Returns the quad, and the page that holds its field. `None` if the cache has no room. `tint` must be opaque.
    pub fn quad(
        &self,
        fields: &mut FieldCache,
        tint: Vec4,
        opacity: f32,
    ) -> Option<(VertexQuad<OutlineVertex>, Rc<AtlasPage>)> {
        let CachedField { slot, grid, art, .. } = &*self.field(fields)?;
        let Silhouette { frame, border, .. } = self.silhouette;
        let density = grid.density as f32;
        let texels = frame.size.as_vec2();
        let image = self.image.size().as_vec2();
        let tie_break = self.texel_to_pixel.matrix2.inverse() * TIE_BREAK_PIXELS;
        let band = self.band.faded(opacity);
        let style = OutlineVertex {
            uv_limits: uv_limits(Rect { origin: frame.origin.as_vec2(), size: texels }, image),
            color: to_bytes(band.color),
            tint: to_bytes(band.tint * tint),
            reach: band.reach,
            fade: band.fade,
            mixing: band.mixing(),
            pixel: self.pixel,
            ..OutlineVertex::default()
        };
        // The margin is whole cells, so that the corners stay on whole pixels if the sprite's own corners are.
        let covered = art.grown(Vec2::splat((self.margin * density).ceil() / density));
        let covered = if covered.is_empty() { Bounds::of_size(Vec2::ZERO) } else { covered };
        let corner = |texel: Vec2| OutlineVertex {
            position: self.texel_to_world.transform_point2(texel),
            uv: (frame.origin.as_vec2() + texel) / image,
            in_frame: (texel + tie_break) / texels * 2.0 - 1.0,
            cell: (slot.region.origin + grid.padding + border.before * grid.density).as_vec2() + texel * density,
            ..style
        };
        Some((covered.rect().corners().map(corner), slot.page.clone()))
    }
}

/// Chooses a field's density and padding, or `None` if the padding would be too wide. Filtering a field rounds corners
/// off by about a third of a cell, so a magnified sprite needs cells finer than texels.
fn grid_for(silhouette: Silhouette, pixels_per_texel: f32, margin: f32) -> Option<FieldGrid> {
    // At a threshold far from a half, the edge runs close to texel centres, where the filtered alpha has a kink.
    let is_kinked = (silhouette.threshold.level() / 255.0 - 0.5).abs() > 0.25;
    let widest_cell_pixels = match silhouette.metric {
        DistanceMetric::Smooth if !is_kinked => 4.0,
        DistanceMetric::Smooth | DistanceMetric::Blocky => 2.0,
        DistanceMetric::Chessboard | DistanceMetric::Taxicab => f32::INFINITY,
    };
    // The tolerance is for a scale such as 4 that rounding errors have made slightly larger.
    let power_of_two_from = |least: f32| ((least - 0.01).ceil().min(MOST_CELLS) as u32).next_power_of_two();
    let grid_at = |density: u32| {
        let padding = power_of_two_from(margin * density as f32 - (SPARE_CELLS / 2) as f32).max(LEAST_PADDING);
        FieldGrid { density, padding: padding + SPARE_CELLS }
    };
    // A field that would not fit a page gets coarser cells. That is still better than flooding so large a sprite.
    let finest = power_of_two_from(pixels_per_texel / widest_cell_pixels);
    let mut grids = successors(Some(finest), |density| (*density > 1).then_some(density / 2)).map(grid_at);
    let grid = grids.find(|grid| grid.density == 1 || grid.size(silhouette.size()).max_element() <= PAGE_SIDE)?;
    let widest = if pixels_per_texel < TINY_PIXELS_PER_TEXEL { WIDEST_TINY_PADDING } else { PAGE_SIDE / 2 };
    (grid.padding <= widest + SPARE_CELLS).then_some(grid)
}

/// A vertex that carries its outline's whole style. `exact/sprite.frag` explains each field.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct OutlineVertex {
    pub position: Vec2,
    pub uv: Vec2,
    pub in_frame: Vec2,
    pub cell: Vec2,
    pub uv_limits: [Vec2; 2],
    pub color: [u8; 4],
    pub tint: [u8; 4],
    pub reach: Vec2,
    pub fade: Vec2,
    pub mixing: Vec3,
    pub pixel: Vec2,
}

impl VertexLayout for OutlineVertex {
    const ATTRIBUTES: &[Attribute] = &[
        Attribute::floats(0, 2, offset_of!(Self, position)),
        Attribute::floats(1, 4, offset_of!(Self, uv)),
        Attribute::floats(2, 2, offset_of!(Self, cell)),
        Attribute::floats(3, 4, offset_of!(Self, uv_limits)),
        Attribute::color(4, offset_of!(Self, color)),
        Attribute::color(5, offset_of!(Self, tint)),
        Attribute::floats(6, 4, offset_of!(Self, reach)),
        Attribute::floats(7, 3, offset_of!(Self, mixing)),
        Attribute::floats(8, 2, offset_of!(Self, pixel)),
    ];
}

impl OutlineVertex {
    /// A quad with no outline, whose uvs are clamped so that filtering does not reach `frame`'s neighbours in a sheet.
    pub(in crate::render) fn clamped_to_frame(quad: TintedQuad, frame: Rect, image: UVec2) -> VertexQuad<Self> {
        let uv_limits = uv_limits(frame, image.as_vec2());
        std::array::from_fn(|i| {
            let PlainVertex { position, uv } = quad.vertices[i];
            Self { position, uv, uv_limits, tint: quad.tints[i], ..Self::default() }
        })
    }

    /// Maps a quad's uvs to where its texture is in the atlas.
    #[inline]
    pub(in crate::render) fn locate(quad: &mut VertexQuad<Self>, location: &TextureLocation) {
        for Self { uv, uv_limits: [min, max], .. } in quad {
            [*uv, *min, *max] = [location.map_uv(*uv), location.map_uv(*min), location.map_uv(*max)];
        }
    }
}

/// The uvs of the centres of the frame's first and last texels.
fn uv_limits(frame: Rect, image: Vec2) -> [Vec2; 2] {
    let inset = (frame.size / 2.0).min(Vec2::splat(0.5));
    [(frame.origin + inset) / image, (frame.max() - inset) / image]
}
