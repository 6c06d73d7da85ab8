//! Text as a node's content.

use super::pixel_grid::Grid;
use super::text::{Atlas, Layout, Mark, Style};
use crate::assets::{Blend, Filter};
use crate::base::geometry::{Bounds, Rect};
use crate::tree::{DrawContext, Drawing, MeshSink, PartStyle, Quad};
use glam::{Vec2, Vec4};
use std::cell::RefCell;
use std::rc::Rc;

/// How far a vector glyph is taken to reach beyond its advance and its baseline, in ems.
const OVERHANG: f32 = 2.0;

/// Where a label's lines stand within its width.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias = "TextHAlignment", alias = "HorizontalAlign")]
pub enum Align {
    /// Against the left edge, whichever way the text reads.
    #[default]
    Left,
    /// In the middle.
    Center,
    /// Against the right edge.
    Right,
}

/// Where a label's lines stand within its [box height](crate::Label::set_box_height).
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

pub(crate) struct LabelData {
    pub text: String,
    pub style: Style,
    /// Of the text in the style.
    pub layout: Layout,
    pub box_height: Option<f32>,
    pub align: Align,
    pub vertical_align: VerticalAlign,
    pub filter: Filter,
    pub blend: Blend,
    atlas: Rc<RefCell<Atlas>>,
}

impl LabelData {
    pub fn empty(style: Style, atlas: Rc<RefCell<Atlas>>) -> Self {
        Self {
            text: String::new(),
            style,
            layout: Layout::default(),
            box_height: None,
            align: Align::default(),
            vertical_align: VerticalAlign::default(),
            filter: Filter::default(),
            blend: Blend::default(),
            atlas,
        }
    }

    pub fn size(&self) -> Vec2 {
        Vec2::new(self.style.wrap_width.unwrap_or(self.layout.size.x), self.box_height.unwrap_or(self.layout.size.y))
    }

    /// The shares of the spare room that go to the left and to the top.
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

impl Drawing for LabelData {
    fn draw(&self, context: &DrawContext<'_>, sink: &mut MeshSink<'_>) {
        let Self { style, layout, .. } = self;
        style.font.warn_of_missing(&layout.missing.take());
        let (alignment, line_height, overhang) = (self.alignment(), style.line_height(), OVERHANG * style.size());
        let top = context.size.y - (context.size.y - layout.size.y) * alignment.y;
        let Some(grid) = Grid::new(context.node_to_pixel, Vec2::new(0.0, top), style.size()) else { return };
        let is_seen = |min: Vec2, max: Vec2| Bounds { min, max }.touches(context.visible);
        let (baseline, mut atlas) = (style.baseline(), self.atlas.borrow_mut());

        for (index, row) in layout.rows.iter().enumerate() {
            let start =
                Vec2::new((context.size.x - row.width) * alignment.x, top - index as f32 * line_height - baseline);
            for glyph in &row.glyphs {
                let at = start + glyph.position;
                match &glyph.mark {
                    Mark::Vector { face, id } if is_seen(at - overhang, at + overhang + Vec2::X * glyph.advance) => {
                        let (origin, request) = grid.place_vector(*id, at);
                        if let Some((page, stamp)) = atlas.stamp(face, request) {
                            let (top_left, size) = (origin + stamp.top_left * grid.texel, stamp.size * grid.texel);
                            let part_style = PartStyle::textured(page).with_filter(self.filter);
                            sink.quad(part_style, &quad(top_left, size, stamp.uvs));
                        }
                    }
                    Mark::Bitmap { page, texels, size } if is_seen(at - *size, at + *size) => {
                        let whole = page.pixels(context.screen).as_vec2();
                        let uvs = Rect { origin: texels.origin / whole, size: texels.size / whole };
                        let top_left = grid.place_bitmap(at, size.x / texels.size.x);
                        sink.quad(PartStyle::textured(page).with_filter(self.filter), &quad(top_left, *size, uvs));
                    }
                    _ => {}
                }
            }
        }
    }

    fn blend(&self) -> Blend {
        self.blend
    }

    fn texel_size(&self) -> Option<Vec2> {
        self.style.font.bitmap_size().map(|natural| Vec2::splat(self.style.size() / natural))
    }
}

fn quad(top_left: Vec2, size: Vec2, uvs: Rect) -> Quad {
    let corners = Rect { origin: top_left - Vec2::Y * size.y, size }.corners();
    let [top_left, top_right, bottom_right, bottom_left] = uvs.corners();
    Quad { corners, uvs: [bottom_left, bottom_right, top_right, top_left], colors: [Vec4::ONE; 4] }
}
