//! A label's state, and how it is drawn: one quad for each glyph in view, snapped to the camera's pixels.

use super::glyph_atlas::{GlyphAtlas, MAX_RASTER_SIZE};
use super::layout::{GlyphArt, TextLayout, TextStyle};
use super::rasterizer::RasterRequest;
use crate::base::{ScaleRange, warn};
use crate::{Blend, DrawContext, Drawing, Filter, MeshSink, PartStyle, Quad, Rect};
use glam::{Affine2, Vec2};
use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::rc::Rc;

/// For culling, a vector glyph is assumed to reach this many ems beyond its advance and its baseline.
const OVERHANG: f32 = 2.0;
/// Raster sizes are rounded to this many mantissa bits, so that a scale animation reuses glyphs: 32 sizes an octave.
const ALIGNED_SIZE_BITS: u32 = 5;
/// Rotated text is resampled anyway, so 4 sizes an octave are enough.
const ROTATED_SIZE_BITS: u32 = 2;
/// Rotated text is rasterised larger by this factor, to make up for the blur of resampling.
const OVERSAMPLING: f32 = 1.5;
/// Up to this many pixels per em, the rounded size is within half a pixel, so the raster is drawn without stretching.
const MAX_UNSTRETCHED_SIZE: f32 = 64.5;
/// In pixels per em. Smaller text is shrunk from this size.
const MIN_RASTER_SIZE: f32 = 2.0;
/// A centred label is often exactly between two pixels. This bias keeps rounding errors from choosing the side.
const TIE_BREAK: f32 = 1.0 / 64.0;

/// How a label's lines are aligned within its width.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias = "TextHAlignment", alias = "HorizontalAlign")]
pub enum Align {
    /// Against the left edge, even for right-to-left text.
    #[default]
    Left,
    /// In the middle.
    Center,
    /// Against the right edge.
    Right,
}

/// How a label's lines are aligned within its [box height](crate::Label::set_box_height).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias = "TextVAlignment")]
pub enum VerticalAlign {
    /// Against the top edge.
    #[default]
    Top,
    /// In the middle.
    Center,
    /// Against the bottom edge.
    Bottom,
}

pub(super) struct LabelDrawing {
    pub text: String,
    pub style: TextStyle,
    /// Rebuilt whenever `text` or `style` changes.
    pub layout: TextLayout,
    pub box_height: Option<f32>,
    pub align: Align,
    pub vertical_align: VerticalAlign,
    pub filter: Filter,
    pub blend: Blend,
    pub atlas: Rc<RefCell<GlyphAtlas>>,
}

impl Drawing for LabelDrawing {
    fn draw(&self, context: &DrawContext<'_>, sink: &mut MeshSink<'_>) {
        let Self { style, layout, .. } = self;
        style.font.warn_of_missing(&layout.missing.take());
        let spare_height = context.size().y - layout.size.y;
        let top = match self.vertical_align {
            VerticalAlign::Top => context.size().y,
            VerticalAlign::Center => context.size().y - spare_height / 2.0,
            VerticalAlign::Bottom => context.size().y - spare_height,
        };
        let Some(grid) = PixelGrid::new(context.node_to_pixel(), Vec2::new(0.0, top), style.size()) else { return };
        let view = context.visible_rect();
        let is_in_view = |min: Vec2, max: Vec2| min.cmple(view.max()).all() && max.cmpge(view.origin).all();
        let overhang = OVERHANG * style.size();
        let line_height = style.line_height();
        let baseline = style.baseline();
        let mut atlas = self.atlas.borrow_mut();

        for (index, line) in layout.lines.iter().enumerate() {
            let left = match self.align {
                Align::Left => 0.0,
                Align::Center => (context.size().x - line.width) / 2.0,
                Align::Right => context.size().x - line.width,
            };
            let line_start = Vec2::new(left, top - index as f32 * line_height - baseline);
            for glyph in &line.glyphs {
                let at = line_start + glyph.position;
                let (page, quad) = match &glyph.art {
                    GlyphArt::Vector { face, id }
                        if is_in_view(at - overhang, at + overhang + Vec2::X * glyph.advance) =>
                    {
                        let (origin, request) = grid.place_vector(*id, at);
                        let Some((page, packed)) = atlas.get(face, request) else { continue };
                        let top_left = origin + packed.top_left * grid.texel_size;
                        (page, glyph_quad(top_left, packed.size * grid.texel_size, packed.uvs))
                    }
                    GlyphArt::Bitmap { page, texels, size } if is_in_view(at - *size, at + *size) => {
                        let page_size = page.fixed_size().unwrap_or_default().as_vec2();
                        let uvs = Rect { origin: texels.origin / page_size, size: texels.size / page_size };
                        (page, glyph_quad(grid.place_bitmap(at, size.x / texels.size.x), *size, uvs))
                    }
                    _ => continue,
                };
                sink.quad(PartStyle::textured(page).with_filter(self.filter), &quad);
            }
        }
    }

    fn blend(&self) -> Blend {
        self.blend
    }

    fn texel_size(&self) -> Option<Vec2> {
        self.style.font.bitmap_size().map(|bitmap_size| Vec2::splat(self.style.size() / bitmap_size))
    }

    /// `size` is the wrap width and the box height. A side of 0 follows the text.
    fn resize(&mut self, size: Vec2) -> Vec2 {
        let [wrap_width, box_height] = size.to_array().map(|side| Some(side).filter(|side| *side != 0.0));
        if wrap_width != self.style.wrap_width && check_range("wrap width", size.x, 0.0..=f32::MAX) {
            self.style.wrap_width = wrap_width;
            self.layout = TextLayout::new(&self.text, &self.style);
        }
        if check_range("box height", size.y, 0.0..=f32::MAX) {
            self.box_height = box_height;
        }
        Vec2::new(self.style.wrap_width.unwrap_or(self.layout.size.x), self.box_height.unwrap_or(self.layout.size.y))
    }
}

/// The node's y points up and the texture's v points down, so the corners of `uvs` are taken in reverse.
fn glyph_quad(top_left: Vec2, size: Vec2, uvs: Rect) -> Quad {
    let [a, b, c, d] = uvs.corners();
    Quad::from(Rect { origin: top_left - Vec2::Y * size.y, size }).with_uvs([d, c, b, a])
}

/// Returns whether `value` is in `range`, and warns if it is not.
pub(super) fn check_range(setting: &str, value: f32, range: RangeInclusive<f32>) -> bool {
    let is_valid = range.contains(&value);
    if !is_valid {
        let (min, max) = range.into_inner();
        warn(format!("a label's {setting} must be from {min:?} to {max:?}, not {value:?}; it stays as it was"));
    }
    is_valid
}

/// Chooses the size at which a label's glyphs are rasterised, and snaps them to one camera's pixels. Both depend only
/// on the current transform, so a label looks the same however it was animated into place.
struct PixelGrid {
    /// The size of one texel of a vector glyph, in the node's units.
    texel_size: f32,
    /// In pixels per em.
    raster_size: f32,
    /// `None` unless the node is aligned with the pixel axes and uniformly scaled.
    snap: Option<PixelSnap>,
}

struct PixelSnap {
    pixels_per_unit: f32,
    /// The text's top left, in the node's space.
    corner: Vec2,
    /// The pixel corner nearest to `corner`, also in the node's space.
    snapped_corner: Vec2,
}

impl PixelGrid {
    /// `corner` is the text's top left. Returns `None` if the text has no size on screen.
    fn new(node_to_pixel: Affine2, corner: Vec2, font_size: f32) -> Option<Self> {
        let ScaleRange { least, most } = ScaleRange::of(node_to_pixel.matrix2);
        let screen_size = Some(font_size * most).filter(|size| size.is_normal())?;
        let tolerance = most * 1e-4;
        if most - least > tolerance || node_to_pixel.matrix2.x_axis.abs().min_element() > tolerance {
            // Squashed text is oversampled less, or its short axis would skip texels and look jagged.
            let oversampling = (2.0 * least / most).clamp(OVERSAMPLING / 2.0, OVERSAMPLING);
            let raster_size = round_size(screen_size * oversampling, ROTATED_SIZE_BITS);
            return Some(Self { texel_size: font_size / raster_size, raster_size, snap: None });
        }
        let pixel = node_to_pixel.transform_point2(corner);
        let snapped_corner = corner + node_to_pixel.matrix2.inverse() * (round(pixel) - pixel);
        let raster_size = round_size(screen_size, ALIGNED_SIZE_BITS);
        let is_unstretched = (MIN_RASTER_SIZE..=MAX_UNSTRETCHED_SIZE).contains(&screen_size);
        let texel_size = if is_unstretched { most.recip() } else { font_size / raster_size };
        Some(Self { texel_size, raster_size, snap: Some(PixelSnap { pixels_per_unit: most, corner, snapped_corner }) })
    }

    /// Returns a vector glyph's snapped origin, and the raster to draw there.
    fn place_vector(&self, glyph: u16, origin: Vec2) -> (Vec2, RasterRequest) {
        let request = RasterRequest { glyph, size: self.raster_size, subpixel: 0 };
        let Some(snap) = &self.snap else { return (origin, request) };
        // Small letters look unevenly spaced on whole pixels, so they are rasterised at subpixel offsets in x.
        let steps_per_pixel = match self.raster_size {
            ..20.0 => Vec2::new(4.0, 1.0),
            20.0..48.0 => Vec2::new(2.0, 1.0),
            _ => Vec2::ONE,
        };
        let pixels = round(snap.to_pixels(origin) * steps_per_pixel) / steps_per_pixel;
        let subpixel = ((pixels.x - pixels.x.floor()) * 4.0) as u8;
        (snap.to_node(pixels.floor()), RasterRequest { subpixel, ..request })
    }

    /// Snaps a bitmap glyph's top left to a pixel corner, if each of its texels covers a whole number of pixels.
    fn place_bitmap(&self, top_left: Vec2, texel_size: f32) -> Vec2 {
        let Some(snap) = &self.snap else { return top_left };
        let pixels_per_texel = texel_size * snap.pixels_per_unit;
        let is_whole = pixels_per_texel > 0.5 && (pixels_per_texel - pixels_per_texel.round()).abs() < 1e-3;
        if is_whole { snap.to_node(round(snap.to_pixels(top_left))) } else { top_left }
    }
}

impl PixelSnap {
    fn to_pixels(&self, point: Vec2) -> Vec2 {
        (point - self.corner) * self.pixels_per_unit
    }

    fn to_node(&self, pixels: Vec2) -> Vec2 {
        self.snapped_corner + pixels / self.pixels_per_unit
    }
}

fn round(point: Vec2) -> Vec2 {
    (point + (0.5 + TIE_BREAK)).floor()
}

fn round_size(size: f32, mantissa_bits: u32) -> f32 {
    let step = 1 << (f32::MANTISSA_DIGITS - 1 - mantissa_bits);
    f32::from_bits((size.clamp(MIN_RASTER_SIZE, MAX_RASTER_SIZE).to_bits() + step / 2) / step * step)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scale_animation_uses_few_sizes_and_each_is_close() {
        let mut sizes = Vec::new();
        for scale in (0..=1000).map(|step| 1.0 + step as f32 / 5000.0) {
            let grid = PixelGrid::new(Affine2::from_scale(Vec2::splat(scale)), Vec2::ZERO, 24.0).unwrap();
            assert!((grid.raster_size - 24.0 * scale).abs() <= 0.2501);
            sizes.push(grid.raster_size);
        }
        sizes.dedup();
        assert_eq!(sizes.len(), 11);
    }

    #[test]
    fn every_whole_size_up_to_64_is_exact() {
        assert!((2..=64).all(|size| round_size(size as f32, ALIGNED_SIZE_BITS) == size as f32));
    }
}
