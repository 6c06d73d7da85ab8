//! From a paragraph's characters to rows of glyphs.
//!
//! cosmic-text finds the words and their direction, shapes them and breaks the rows. Between the last two steps, a
//! BMFont's glyphs take the place of the shaped ones, so both kinds of font wrap alike and can stand in for each other.

use super::font::{Face, Font};
use super::layout::Style;
use super::surviving;
use super::vector::{VectorFace, system_of};
use crate::assets::Texture;
use crate::base::geometry::Rect;
use cosmic_text::{Attrs, AttrsList, FontSystem, Hinting, ShapeGlyph, ShapeLine, Shaping, Wrap, fontdb};
use glam::Vec2;
use std::rc::Rc;

const SPACES_IN_TAB: u16 = 4;
/// The glyph that shaping gives for a character that no face has.
const MISSING: u16 = 0;
/// Shown in its place, from the built-in font, because many fonts leave that glyph blank.
const BOX: char = '□';

/// What a glyph shows.
#[derive(Clone)]
pub(crate) enum Mark {
    /// It is placed by its origin on the baseline.
    Vector { face: Rc<VectorFace>, id: u16 },
    /// It is placed by its top left. `texels` count from the page's top left.
    Bitmap { page: Texture, texels: Rect, size: Vec2 },
}

pub(crate) struct Glyph {
    /// From the left end of its row's baseline.
    pub position: Vec2,
    pub advance: f32,
    pub mark: Mark,
}

#[derive(Default)]
pub(crate) struct Row {
    pub glyphs: Vec<Glyph>,
    pub width: f32,
}

pub(super) struct Shaper {
    system: FontSystem,
    /// The vector faces, and last the built-in one.
    entries: Vec<Entry>,
    /// Without any, what the BMFonts lack is left out, as in Cocos.
    has_vector_faces: bool,
    has_bitmap_faces: bool,
}

struct Entry {
    id: fontdb::ID,
    face: Rc<VectorFace>,
    /// Its place among all the font's faces.
    rank: usize,
}

/// One paragraph on its way. A glyph's advance and offsets are in ems until it is settled, and in units after.
struct Paragraph<'a> {
    shaper: &'a Shaper,
    style: &'a Style,
    text: &'a str,
    /// A settled glyph's `metadata` is its index here.
    marks: Vec<Option<Mark>>,
    missing: &'a mut Vec<char>,
}

impl Shaper {
    pub fn new(font: &Font) -> Self {
        let ranked = font.faces().iter().enumerate();
        let mut faces: Vec<_> = ranked
            .filter_map(|(rank, face)| if let Face::Vector(it) = face { Some((rank, it)) } else { None })
            .collect();
        let (has_vector_faces, has_bitmap_faces) = (!faces.is_empty(), faces.len() < font.faces().len());
        if !faces.iter().any(|(_, face)| Rc::ptr_eq(face, font.last_resort())) {
            faces.push((font.faces().len(), font.last_resort()));
        }
        let (system, ids) = system_of(faces.iter().map(|(_, face)| face.file()));
        let entries = ids.into_iter().zip(faces).map(|(id, (rank, face))| Entry { id, face: face.clone(), rank });
        Self { system, entries: entries.collect(), has_vector_faces, has_bitmap_faces }
    }

    /// `text` has no control characters but tabs. There is always a row.
    pub fn add_rows(&mut self, text: &str, style: &Style, rows: &mut Vec<Row>, missing: &mut Vec<char>) {
        let shaping = if self.has_vector_faces { Shaping::Advanced } else { Shaping::Basic };
        let attributes = AttrsList::new(&Attrs::new());
        let shape = || ShapeLine::new(&mut self.system, text, &attributes, shaping, SPACES_IN_TAB);
        let Some(mut line) = surviving(shape) else {
            self.entries[0].face.warn_of_damage();
            *self = Self::new(&style.font);
            return rows.push(Row::default());
        };
        let mut paragraph = Paragraph { shaper: self, style, text, marks: Vec::new(), missing };
        for span in &mut line.spans {
            // Glyphs are stored in the paragraph's direction, whatever their own.
            let is_reversed = span.level.is_rtl() != line.rtl;
            span.words.iter_mut().for_each(|word| paragraph.settle_word(&mut word.glyphs, is_reversed));
        }
        for mut laid in line.layout(1.0, style.wrap_width, Wrap::WordOrGlyph, None, None, Hinting::Disabled) {
            if line.rtl {
                laid.glyphs.reverse();
            }
            let mut row = Row { glyphs: Vec::with_capacity(laid.glyphs.len()), width: 0.0 };
            for glyph in &laid.glyphs {
                let position = Vec2::new(row.width + glyph.x_offset, glyph.y_offset);
                let mark = paragraph.marks[glyph.metadata].take();
                row.glyphs.extend(mark.map(|mark| Glyph { position, advance: glyph.w, mark }));
                row.width += glyph.w;
            }
            // The spacing is between letters, so none follows the last.
            row.width = (row.width - if laid.glyphs.is_empty() { 0.0 } else { style.letter_spacing }).max(0.0);
            rows.push(row);
        }
    }

    fn entry_of(&self, glyph: &ShapeGlyph) -> Option<&Entry> {
        let is_found = self.has_vector_faces && glyph.glyph_id != MISSING;
        self.entries.iter().find(|entry| is_found && entry.id == glyph.font_id)
    }
}

impl Paragraph<'_> {
    fn settle_word(&mut self, glyphs: &mut Vec<ShapeGlyph>, is_reversed: bool) {
        if !self.shaper.has_bitmap_faces {
            return glyphs.iter_mut().for_each(|glyph| self.settle_vector(glyph));
        }
        if is_reversed {
            glyphs.reverse();
        }
        let mut shaped = std::mem::take(glyphs);
        shaped.sort_by_key(|glyph| glyph.start);
        for cluster in shaped.chunk_by_mut(|a, b| a.start == b.start) {
            let (first, text) = (cluster[0].clone(), self.text);
            let rank = self.shaper.entry_of(&first).map_or(usize::MAX, |entry| entry.rank);
            let characters = text.get(first.start..first.end).unwrap_or_default();
            let mut is_bitmap = !self.shaper.has_vector_faces;
            for (index, character) in characters.char_indices() {
                let next = text[first.start + index + character.len_utf8()..].chars().next();
                let glyph = self.bitmap_glyph(character, next, rank, &first);
                is_bitmap |= glyph.is_some();
                match glyph {
                    Some(glyph) => glyphs.push(glyph),
                    None if is_bitmap => self.note_missing(character),
                    None => break,
                }
            }
            if !is_bitmap {
                cluster.iter_mut().for_each(|glyph| self.settle_vector(glyph));
                glyphs.extend_from_slice(cluster);
            }
        }
        if is_reversed {
            glyphs.reverse();
        }
    }

    fn settle_vector(&mut self, glyph: &mut ShapeGlyph) {
        let character = self.text.get(glyph.start..).and_then(|rest| rest.chars().next()).unwrap_or(' ');
        let mark = match self.shaper.entry_of(glyph) {
            Some(entry) => Mark::Vector { face: entry.face.clone(), id: glyph.glyph_id },
            None => {
                let face = self.style.font.last_resort().clone();
                let (id, advance) = face.plain_glyph(BOX).unwrap_or_default();
                (glyph.x_advance, glyph.x_offset, glyph.y_offset) = (advance, 0.0, 0.0);
                self.note_missing(character);
                Mark::Vector { face, id }
            }
        };
        let offset = Vec2::new(glyph.x_offset, glyph.y_offset) * self.style.size();
        self.settle(glyph, offset, glyph.x_advance * self.style.size(), Some(mark));
    }

    /// From the first BMFont before `rank` that has the character.
    fn bitmap_glyph(
        &mut self,
        character: char,
        next: Option<char>,
        rank: usize,
        like: &ShapeGlyph,
    ) -> Option<ShapeGlyph> {
        let (face, found) = self.style.font.faces().iter().take(rank).find_map(|face| {
            let Face::Bitmap(face) = face else { return None };
            let found = face.glyph(character).or_else(|| face.glyph(' ').filter(|_| character.is_whitespace()))?;
            Some((face, found))
        })?;
        let scale = self.style.size() / face.metrics.em;
        let times = if character == '\t' { f32::from(SPACES_IN_TAB) } else { 1.0 };
        let advance = found.advance * times + next.map_or(0.0, |next| face.kerning(character, next));
        let offset = Vec2::new(found.offset.x, face.metrics.baseline - found.offset.y);
        let size = found.texels.size * scale;
        let mark = face.page_of(found).map(|page| Mark::Bitmap { page: page.clone(), texels: found.texels, size });
        let mut glyph = like.clone();
        self.settle(&mut glyph, offset * scale, advance * scale, mark);
        Some(glyph)
    }

    fn settle(&mut self, glyph: &mut ShapeGlyph, offset: Vec2, advance: f32, mark: Option<Mark>) {
        // An accent has no advance, and stays on its letter. A tab's is not a number if the font's space has none.
        glyph.x_advance = if advance.is_normal() { advance + self.style.letter_spacing } else { 0.0 };
        (glyph.x_offset, glyph.y_offset, glyph.metadata) = (offset.x, offset.y, self.marks.len());
        self.marks.push(mark);
    }

    fn note_missing(&mut self, character: char) {
        let is_invisible =
            matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}');
        if !is_invisible {
            self.missing.push(character);
        }
    }
}
