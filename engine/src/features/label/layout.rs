//! Lays out a label's text as lines of positioned glyphs. Each paragraph is laid out alone, in three steps:
//!
//! 1. `paragraph` splits it into graphemes, and finds their directions and where a line may break. It knows no font.
//! 2. `shaping` gives each grapheme its glyphs, from the face that shows it best.
//! 3. `wrapping` chooses the breaks, and `placement` orders and spaces each line's glyphs.
//!
//! Only the second step tells a vector face from a BMFont, so both wrap alike, and either can be the other's fallback.

mod characters;
mod paragraph;
mod placement;
mod shaping;
mod wrapping;

use super::vector_face::VectorFace;
use crate::{Font, Rect, Texture, Vec2};
use paragraph::Paragraph;
use shaping::ShapedText;
use std::cell::Cell;
use std::rc::Rc;

const DEFAULT_FONT_SIZE: f32 = 24.0;
/// The characters after which Unicode's annex 14 requires a break.
const MANDATORY_BREAKS: [char; 7] = ['\n', '\u{b}', '\u{c}', '\r', '\u{85}', '\u{2028}', '\u{2029}'];

/// Everything that affects the layout, apart from the text. Lengths are in the node's units.
#[derive(Clone, PartialEq)]
pub(super) struct TextStyle {
    pub font: Font,
    /// With `None`, the font decides.
    pub size: Option<f32>,
    /// With `None`, the font decides.
    pub line_height: Option<f32>,
    pub letter_spacing: f32,
    pub wrap_width: Option<f32>,
}

impl TextStyle {
    pub fn size(&self) -> f32 {
        self.size.or_else(|| self.font.bitmap_size()).unwrap_or(DEFAULT_FONT_SIZE)
    }

    pub fn line_height(&self) -> f32 {
        self.line_height.unwrap_or_else(|| self.font.metrics().line_height * self.scale())
    }

    /// The distance from the top of a line to its baseline. Extra line height goes half above and half below the text.
    pub fn baseline(&self) -> f32 {
        let metrics = self.font.metrics();
        metrics.baseline * self.scale() + (self.line_height() - metrics.line_height * self.scale()) / 2.0
    }

    /// From the font's units to the node's.
    fn scale(&self) -> f32 {
        self.size() / self.font.metrics().em
    }
}

#[derive(Default)]
pub(super) struct TextLayout {
    /// Top to bottom.
    pub lines: Vec<TextLine>,
    pub size: Vec2,
    /// The characters that no face has. They are reported at the first draw, since the font may change before then.
    pub missing: Cell<Vec<char>>,
}

impl TextLayout {
    pub fn new(text: &str, style: &TextStyle) -> Self {
        let mut layout = Self::default();
        if text.is_empty() {
            return layout;
        }
        for paragraph in text.split("\r\n").flat_map(|part| part.split(MANDATORY_BREAKS)).map(Paragraph::new) {
            let shaped = ShapedText::new(&paragraph, &paragraph.graphemes, style);
            shaped.list_missing(layout.missing.get_mut());
            wrapping::add_lines(&shaped, &mut layout.lines);
        }
        layout.size.x = layout.lines.iter().map(|line| line.width).fold(0.0, f32::max);
        layout.size.y = layout.lines.len() as f32 * style.line_height();
        layout
    }
}

pub(super) struct TextLine {
    pub glyphs: Vec<PlacedGlyph>,
    /// Spaces that hang past the end of the line do not count.
    pub width: f32,
}

#[derive(Clone)]
pub(super) struct PlacedGlyph {
    /// A vector glyph's origin or a bitmap glyph's top left, relative to the left end of the line's baseline.
    pub position: Vec2,
    pub advance: f32,
    pub art: GlyphArt,
}

#[derive(Clone)]
pub(super) enum GlyphArt {
    Vector {
        face: Rc<VectorFace>,
        id: u16,
    },
    /// `texels` is measured from the page's top left, and `size` is in the node's units.
    Bitmap {
        page: Texture,
        texels: Rect,
        size: Vec2,
    },
}
