//! A label's state, and how it is drawn: one quad for each glyph in view.

use super::glyph_atlas::GlyphAtlas;
use super::layout::{TextLayout, TextStyle};
use super::pixel_grid::PixelGrid;
use super::shaping::GlyphArt;
use crate::base::warn;
use crate::{Blend, DrawContext, Drawing, Filter, MeshSink, PartStyle, Quad, Rect, Vec2};
use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::rc::Rc;

/// For culling, a vector glyph is assumed to reach this many ems beyond its advance and its baseline.
const OVERHANG: f32 = 2.0;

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
    atlas: Rc<RefCell<GlyphAtlas>>,
}

impl LabelDrawing {
    pub fn new(style: TextStyle, atlas: Rc<RefCell<GlyphAtlas>>) -> Self {
        Self {
            text: String::new(),
            style,
            layout: TextLayout::default(),
            box_height: None,
            align: Align::default(),
            vertical_align: VerticalAlign::default(),
            filter: Filter::default(),
            blend: Blend::default(),
            atlas,
        }
    }

    /// The fractions of the unused width and height that go to the left of the text and above it.
    fn alignment(&self) -> Vec2 {
        let left = match self.align {
            Align::Left => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        };
        let top = match self.vertical_align {
            VerticalAlign::Top => 0.0,
            VerticalAlign::Center => 0.5,
            VerticalAlign::Bottom => 1.0,
        };
        Vec2::new(left, top)
    }
}

impl Drawing for LabelDrawing {
    fn draw(&self, context: &DrawContext<'_>, sink: &mut MeshSink<'_>) {
        let Self { style, layout, .. } = self;
        style.font.warn_of_missing(&layout.missing.take());
        let alignment = self.alignment();
        let top = context.size().y - (context.size().y - layout.size.y) * alignment.y;
        let Some(grid) = PixelGrid::new(context.node_to_pixel(), Vec2::new(0.0, top), style.size()) else { return };
        let view = context.visible_rect();
        let is_in_view = |min: Vec2, max: Vec2| min.cmple(view.max()).all() && max.cmpge(view.origin).all();
        let overhang = OVERHANG * style.size();
        let (line_height, baseline) = (style.line_height(), style.baseline());
        let mut atlas = self.atlas.borrow_mut();

        for (index, line) in layout.lines.iter().enumerate() {
            let left = (context.size().x - line.width) * alignment.x;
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
