//! Remembers how one face shapes words and numbers, because shaping is most of the cost of changing a label's text.

use super::number_table::NumberTable;
use glam::IVec2;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::ops::Range;

/// In bytes. Longer words seldom come again.
const MAX_WORD_LENGTH: usize = 22;
/// The cache starts afresh when it has this many glyphs, which take under 1 MiB.
const MAX_GLYPHS: usize = 1 << 15;
/// Learning a [`NumberTable`] costs about as much as shaping this many numbers.
const NUMBERS_BEFORE_TABLE: u32 = 500;

/// One glyph of the shaper's result. Lengths are in the font's units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct ShapedGlyph {
    pub id: u32,
    /// The index of its grapheme in the word.
    pub cluster: u32,
    pub offset: IVec2,
    pub advance: i32,
    /// Whether a break before it would change the glyphs on either side.
    pub is_unsafe_to_break: bool,
}

/// From left to right.
pub(super) type ShapedWord = SmallVec<[ShapedGlyph; 16]>;

/// A word whose glyphs depend on nothing else: it reads left to right, and does not join its neighbours.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct WordKey {
    bytes: [u8; MAX_WORD_LENGTH],
    length: u8,
    has_ligatures: bool,
}

impl WordKey {
    /// `None` if the word is too long.
    pub fn new(word: &str, has_ligatures: bool) -> Option<Self> {
        let mut bytes = [0; MAX_WORD_LENGTH];
        bytes.get_mut(..word.len())?.copy_from_slice(word.as_bytes());
        Some(Self { bytes, length: word.len() as u8, has_ligatures })
    }

    fn word(&self) -> &[u8] {
        &self.bytes[..self.length.into()]
    }
}

#[derive(Default)]
pub(super) struct WordCache {
    words: FxHashMap<WordKey, Range<u32>>,
    glyphs: Vec<ShapedGlyph>,
    /// Without the optional ligatures, and with them.
    numbers: [ShapedNumbers; 2],
}

#[derive(Default)]
struct ShapedNumbers {
    count: u32,
    table: Option<Box<NumberTable>>,
}

impl WordCache {
    /// Appends the word's glyphs, and returns whether they were known.
    pub fn get(&self, key: &WordKey, glyphs: &mut ShapedWord) -> bool {
        if let Some(table) = &self.numbers[usize::from(key.has_ligatures)].table
            && NumberTable::is_number(key.word())
        {
            table.shape(key.word(), glyphs);
            return true;
        }
        let Some(known) = self.words.get(key) else { return false };
        glyphs.extend_from_slice(&self.glyphs[known.start as usize..known.end as usize]);
        true
    }

    /// Returns true, once, when so many numbers have been shaped that it is time to [learn a table](Self::set_table).
    pub fn insert(&mut self, key: WordKey, glyphs: &[ShapedGlyph]) -> bool {
        if self.glyphs.len().max(self.words.len()) + glyphs.len() > MAX_GLYPHS {
            self.words.clear();
            self.glyphs.clear();
        }
        let start = self.glyphs.len() as u32;
        self.glyphs.extend_from_slice(glyphs);
        self.words.insert(key, start..self.glyphs.len() as u32);
        let count = &mut self.numbers[usize::from(key.has_ligatures)].count;
        let is_number = NumberTable::is_number(key.word());
        *count = count.saturating_add(is_number.into());
        is_number && *count == NUMBERS_BEFORE_TABLE
    }

    pub fn set_table(&mut self, has_ligatures: bool, table: Option<NumberTable>) {
        self.numbers[usize::from(has_ligatures)].table = table.map(Box::new);
    }
}
