//! Lays out a label's whole text: splits it into paragraphs, and measures the lines that the shaper makes of them.

use super::shaping::TextLine;
use crate::{Font, Vec2};
use std::cell::Cell;

const DEFAULT_FONT_SIZE: f32 = 24.0;
/// Font fallback takes time quadratic in a word's length, so a longer word gets an invisible break inserted.
const MAX_WORD_CHARS: usize = 512;
const ZERO_WIDTH_SPACE: char = '\u{200b}';
const BYTE_ORDER_MARK: char = '\u{feff}';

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
    pub fn new(font: Font) -> Self {
        Self { font, size: None, line_height: None, letter_spacing: 0.0, wrap_width: None }
    }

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
        let mut shaper = style.font.shaper();
        for paragraph in text.split("\r\n").flat_map(|part| part.split(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']))
        {
            shaper.add_paragraph(&sanitize(paragraph), style, &mut layout);
        }
        layout.size.x = layout.lines.iter().map(|line| line.width).fold(0.0, f32::max);
        layout.size.y = layout.lines.len() as f32 * style.line_height();
        layout
    }
}

/// Drops byte order marks and every control character but the tab, and breaks up very long words.
fn sanitize(paragraph: &str) -> String {
    let mut kept = String::with_capacity(paragraph.len());
    let mut word_length = 0;
    for character in paragraph.chars().filter(|&c| c == '\t' || !(c.is_control() || c == BYTE_ORDER_MARK)) {
        kept.push(character);
        word_length = if character == ' ' { 0 } else { word_length + 1 };
        if word_length == MAX_WORD_CHARS {
            kept.push(ZERO_WIDTH_SPACE);
            word_length = 0;
        }
    }
    kept
}
