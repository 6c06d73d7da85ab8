//! Lays out a label's text as lines of positioned glyphs. Each paragraph takes three steps:
//!
//! 1. cosmic-text finds the words and their directions, and shapes them with the vector faces.
//! 2. [`GlyphResolver`] picks the art for each glyph, and puts in a BMFont's glyph wherever that face comes first.
//! 3. cosmic-text breaks the lines. So both kinds of face wrap alike, and either can be the other's fallback.

use super::font::FontFace;
use super::vector_face::{VectorFace, catch_panic, font_system};
use crate::{Font, Rect, Texture, Vec2};
use cosmic_text::{Attrs, AttrsList, FontSystem, Hinting, ShapeGlyph, ShapeLine, Shaping, Wrap, fontdb};
use std::cell::Cell;
use std::rc::Rc;

const DEFAULT_FONT_SIZE: f32 = 24.0;
/// Font fallback takes time quadratic in a word's length, so a longer word gets an invisible break inserted.
const MAX_WORD_CHARS: usize = 512;
const ZERO_WIDTH_SPACE: char = '\u{200b}';
const BYTE_ORDER_MARK: char = '\u{feff}';
const LINE_BREAKS: [char; 5] = ['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'];
const SPACES_IN_TAB: u16 = 4;
/// The glyph id that shaping returns for a character that no face has.
const NOTDEF: u16 = 0;
/// The built-in font's glyph for this character is drawn in place of `NOTDEF`, which many fonts leave blank.
const MISSING_BOX: char = '□';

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
        let mut shaper = style.font.shaper();
        for paragraph in text.split("\r\n").flat_map(|part| part.split(LINE_BREAKS)) {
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

#[derive(Default)]
pub(super) struct TextLine {
    pub glyphs: Vec<PlacedGlyph>,
    pub width: f32,
}

pub(super) struct PlacedGlyph {
    /// A vector glyph's origin or a bitmap glyph's top left, relative to the left end of the line's baseline.
    pub position: Vec2,
    pub advance: f32,
    pub art: GlyphArt,
}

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

/// Shapes text in one [`Font`].
pub(super) struct Shaper {
    system: FontSystem,
    /// The font's vector faces, then the built-in face.
    faces: Vec<ShaperFace>,
    /// If the font has no vector face, a character that its BMFonts lack is left out, as in Cocos.
    has_vector_faces: bool,
    has_bitmap_faces: bool,
}

struct ShaperFace {
    id: fontdb::ID,
    face: Rc<VectorFace>,
    /// Its index among all the font's faces, BMFonts included.
    rank: usize,
}

impl Shaper {
    pub fn new(font: &Font) -> Self {
        let vector_faces = font.faces().iter().enumerate().filter_map(|(rank, face)| match face {
            FontFace::Vector(face) => Some((rank, face)),
            FontFace::Bitmap(_) => None,
        });
        let mut ranked: Vec<_> = vector_faces.collect();
        let has_vector_faces = !ranked.is_empty();
        let has_bitmap_faces = ranked.len() < font.faces().len();
        if !ranked.iter().any(|(_, face)| Rc::ptr_eq(face, font.builtin_face())) {
            ranked.push((font.faces().len(), font.builtin_face()));
        }
        let (system, ids) = font_system(ranked.iter().map(|(_, face)| &face.file));
        let faces = ids.into_iter().zip(ranked).map(|(id, (rank, face))| ShaperFace { id, face: face.clone(), rank });
        Self { system, faces: faces.collect(), has_vector_faces, has_bitmap_faces }
    }

    /// Adds at least one line to `layout`. `text` has no control characters but tabs.
    fn add_paragraph(&mut self, text: &str, style: &TextStyle, layout: &mut TextLayout) {
        let shaping = if self.has_vector_faces { Shaping::Advanced } else { Shaping::Basic };
        let attributes = AttrsList::new(&Attrs::new());
        let shape = || ShapeLine::new(&mut self.system, text, &attributes, shaping, SPACES_IN_TAB);
        let Some(mut paragraph) = catch_panic(shape) else {
            self.faces[0].face.warn_of_damage();
            *self = Self::new(&style.font);
            return layout.lines.push(TextLine::default());
        };

        let mut resolver =
            GlyphResolver { shaper: self, style, text, art: Vec::new(), missing: layout.missing.get_mut() };
        for span in &mut paragraph.spans {
            // cosmic-text stores glyphs in the paragraph's direction, even in a span that reads the other way.
            let is_reversed = span.level.is_rtl() != paragraph.rtl;
            span.words.iter_mut().for_each(|word| resolver.resolve_word(&mut word.glyphs, is_reversed));
        }

        // The glyphs are already scaled to the node's units, so the font size here is 1.
        for mut wrapped in paragraph.layout(1.0, style.wrap_width, Wrap::WordOrGlyph, None, None, Hinting::Disabled) {
            if paragraph.rtl {
                wrapped.glyphs.reverse();
            }
            let mut line = TextLine { glyphs: Vec::with_capacity(wrapped.glyphs.len()), width: 0.0 };
            for glyph in &wrapped.glyphs {
                let position = Vec2::new(line.width + glyph.x_offset, glyph.y_offset);
                let art = resolver.art[glyph.metadata].take();
                line.glyphs.extend(art.map(|art| PlacedGlyph { position, advance: glyph.w, art }));
                line.width += glyph.w;
            }
            // Letter spacing goes between letters, so none follows the last.
            line.width = (line.width - if wrapped.glyphs.is_empty() { 0.0 } else { style.letter_spacing }).max(0.0);
            layout.lines.push(line);
        }
    }

    /// The vector face that `glyph` came from, or `None` if no vector face has the character.
    fn face_of(&self, glyph: &ShapeGlyph) -> Option<&ShaperFace> {
        let is_found = self.has_vector_faces && glyph.glyph_id != NOTDEF;
        self.faces.iter().find(|face| is_found && face.id == glyph.font_id)
    }
}

/// Picks the art for each shaped glyph, and converts the glyph's advance and offsets from ems to the node's units.
struct GlyphResolver<'a> {
    shaper: &'a Shaper,
    style: &'a TextStyle,
    text: &'a str,
    /// Indexed by a resolved glyph's `metadata`, which survives line breaking. `None` is a blank glyph.
    art: Vec<Option<GlyphArt>>,
    missing: &'a mut Vec<char>,
}

impl GlyphResolver<'_> {
    fn resolve_word(&mut self, glyphs: &mut Vec<ShapeGlyph>, is_reversed: bool) {
        if !self.shaper.has_bitmap_faces {
            return glyphs.iter_mut().for_each(|glyph| self.resolve_vector(glyph));
        }
        let mut shaped = std::mem::take(glyphs);
        if is_reversed {
            shaped.reverse();
        }
        shaped.sort_by_key(|glyph| glyph.start);
        // A cluster is drawn by the BMFonts if one of them has its first character, and outranks its vector face.
        for cluster in shaped.chunk_by_mut(|a, b| a.start == b.start) {
            let first = &cluster[0];
            let mut is_bitmap = !self.shaper.has_vector_faces;
            for (index, character) in self.text.get(first.start..first.end).unwrap_or_default().char_indices() {
                let next = self.text[first.start + index + character.len_utf8()..].chars().next();
                let glyph = self.resolve_bitmap(first, character, next);
                is_bitmap |= glyph.is_some();
                match glyph {
                    Some(glyph) => glyphs.push(glyph),
                    None if is_bitmap => self.note_missing(character),
                    None => break,
                }
            }
            if !is_bitmap {
                cluster.iter_mut().for_each(|glyph| self.resolve_vector(glyph));
                glyphs.extend_from_slice(cluster);
            }
        }
        if is_reversed {
            glyphs.reverse();
        }
    }

    fn resolve_vector(&mut self, glyph: &mut ShapeGlyph) {
        let size = self.style.size();
        if let Some(found) = self.shaper.face_of(glyph) {
            let art = GlyphArt::Vector { face: found.face.clone(), id: glyph.glyph_id };
            self.finish(glyph, Vec2::new(glyph.x_offset, glyph.y_offset) * size, glyph.x_advance * size, Some(art));
        } else {
            self.note_missing(self.text.get(glyph.start..).and_then(|rest| rest.chars().next()).unwrap_or(' '));
            let face = self.style.font.builtin_face().clone();
            let (id, advance) = face.unshaped_glyph(MISSING_BOX).unwrap_or_default();
            self.finish(glyph, Vec2::ZERO, advance * size, Some(GlyphArt::Vector { face, id }));
        }
    }

    /// Returns a replacement for `shaped` from the first BMFont that has `character` and outranks the vector face.
    fn resolve_bitmap(&mut self, shaped: &ShapeGlyph, character: char, next: Option<char>) -> Option<ShapeGlyph> {
        let vector_rank = self.shaper.face_of(shaped).map_or(usize::MAX, |face| face.rank);
        let (face, found) = self.style.font.faces().iter().take(vector_rank).find_map(|face| {
            let FontFace::Bitmap(face) = face else { return None };
            let space = || face.glyphs.get(&' ').filter(|_| character.is_whitespace());
            Some((face, face.glyphs.get(&character).or_else(space)?))
        })?;
        let scale = self.style.size() / face.metrics.em;
        let repeats = if character == '\t' { f32::from(SPACES_IN_TAB) } else { 1.0 };
        let kerning = next.and_then(|next| face.kerning.get(&[character, next])).unwrap_or(&0.0);
        let offset = Vec2::new(found.offset.x, face.metrics.baseline - found.offset.y);
        let page = face.pages.get(&found.page).filter(|_| found.has_area()).cloned();
        let art = page.map(|page| GlyphArt::Bitmap { page, texels: found.texels, size: found.texels.size * scale });
        let mut glyph = shaped.clone();
        self.finish(&mut glyph, offset * scale, (found.advance * repeats + kerning) * scale, art);
        Some(glyph)
    }

    fn finish(&mut self, glyph: &mut ShapeGlyph, offset: Vec2, advance: f32, art: Option<GlyphArt>) {
        // An accent has no advance, and gets no spacing. A tab's advance is NaN if the font's space has no width.
        glyph.x_advance = if advance.is_normal() { advance + self.style.letter_spacing } else { 0.0 };
        (glyph.x_offset, glyph.y_offset) = offset.into();
        glyph.metadata = self.art.len();
        self.art.push(art);
    }

    /// Records a character for the warning, unless it is invisible anyway.
    fn note_missing(&mut self, character: char) {
        if !matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}') {
            self.missing.push(character);
        }
    }
}
