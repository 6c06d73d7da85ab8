//! A whole text as rows of glyphs.

use super::font::Font;
use super::shaping::Row;
use glam::Vec2;
use std::cell::Cell;

/// Falling back takes time by the square of a word's length, so a longer one gets a place to break.
const LONGEST_WORD: usize = 512;
const ZERO_WIDTH_SPACE: char = '\u{200b}';
const BYTE_ORDER_MARK: char = '\u{feff}';

/// All but the text that bears on a layout. Lengths are in the label's units.
#[derive(Clone, PartialEq)]
pub(crate) struct Style {
    pub font: Font,
    /// `None` is the font's own.
    pub size: Option<f32>,
    /// `None` is the font's own.
    pub line_height: Option<f32>,
    pub letter_spacing: f32,
    pub wrap_width: Option<f32>,
}

impl Style {
    pub fn of(font: Font) -> Self {
        Self { font, size: None, line_height: None, letter_spacing: 0.0, wrap_width: None }
    }

    pub fn size(&self) -> f32 {
        self.size.unwrap_or_else(|| self.font.natural_size())
    }

    pub fn line_height(&self) -> f32 {
        self.line_height.unwrap_or_else(|| self.font.metrics().line_height * self.scale())
    }

    /// Below a row's top. What a line height adds or takes is shared between the top and the bottom.
    pub fn baseline(&self) -> f32 {
        let metrics = self.font.metrics();
        metrics.baseline * self.scale() + (self.line_height() - metrics.line_height * self.scale()) / 2.0
    }

    fn scale(&self) -> f32 {
        self.size() / self.font.metrics().em
    }
}

#[derive(Default)]
pub(crate) struct Layout {
    /// From the top.
    pub rows: Vec<Row>,
    pub size: Vec2,
    /// What no face has. The warning waits until they are drawn, because the right font may yet be set.
    pub missing: Cell<Vec<char>>,
}

impl Layout {
    pub fn new(text: &str, style: &Style) -> Self {
        if text.is_empty() {
            return Self::default();
        }
        let (mut rows, mut missing, mut shaper) = (Vec::new(), Vec::new(), style.font.shaper());
        for paragraph in paragraphs(text) {
            shaper.add_rows(&printable(paragraph), style, &mut rows, &mut missing);
        }
        let width = rows.iter().map(|row| row.width).fold(0.0, f32::max);
        Self { size: Vec2::new(width, rows.len() as f32 * style.line_height()), rows, missing: missing.into() }
    }
}

fn paragraphs(text: &str) -> impl Iterator<Item = &str> {
    text.split("\r\n").flat_map(|part| part.split(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']))
}

fn printable(paragraph: &str) -> String {
    let (mut kept, mut word_length) = (String::with_capacity(paragraph.len()), 0);
    for character in paragraph.chars().filter(|&it| it == '\t' || !(it.is_control() || it == BYTE_ORDER_MARK)) {
        kept.push(character);
        word_length += 1;
        if word_length >= LONGEST_WORD && character != ' ' {
            kept.push(ZERO_WIDTH_SPACE);
        }
        if word_length >= LONGEST_WORD || character == ' ' {
            word_length = 0;
        }
    }
    kept
}
