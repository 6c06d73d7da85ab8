//! Shapes numbers from a table of pairs. A score never repeats, so a cache of whole words cannot help it.
//!
//! In most fonts a digit has one glyph, which only its neighbours move, by kerning. The table is learnt from the
//! shaper, and checked against it on every run of three characters. A font that does more with digits gets no table.

use super::word_cache::{ShapedGlyph, ShapedWord};

const SYMBOLS: &[u8; 12] = b"0123456789,.";
const COUNT: usize = SYMBOLS.len();

pub(super) struct NumberTable {
    alone: [ShapedGlyph; COUNT],
    /// What being neighbours adds to the offsets and advances of two symbols, and whether it ties them.
    pairs: [[[ShapedGlyph; 2]; COUNT]; COUNT],
}

impl NumberTable {
    /// Whether it has only digits and single separators. Many fonts have a ligature for `...`.
    pub fn is_number(word: &[u8]) -> bool {
        word.iter().all(|byte| matches!(byte, b'0'..=b'9' | b',' | b'.'))
            && word.array_windows().all(|[a, b]| a.is_ascii_digit() || b.is_ascii_digit())
    }

    /// `None` if a table would not agree with `shape`.
    pub fn learn(mut shape: impl FnMut(&[u8]) -> ShapedWord) -> Option<Self> {
        let mut table = Self { alone: Default::default(), pairs: Default::default() };
        for (alone, symbol) in table.alone.iter_mut().zip(SYMBOLS) {
            [*alone] = shape(&[*symbol])[..].try_into().ok()?;
        }
        let pairs = SYMBOLS.iter().flat_map(|a| SYMBOLS.iter().map(|b| [*a, *b])).filter(|pair| Self::is_number(pair));
        for pair in pairs.clone() {
            let shaped: [ShapedGlyph; 2] = shape(&pair)[..].try_into().ok()?;
            let indices = pair.map(index_of);
            for (place, (paired, index)) in shaped.into_iter().zip(indices).enumerate() {
                let alone = Some(table.alone[index]).filter(|alone| alone.id == paired.id)?;
                let change = ShapedGlyph {
                    offset: paired.offset - alone.offset,
                    advance: paired.advance - alone.advance,
                    ..paired
                };
                table.pairs[indices[0]][indices[1]][place] = change;
            }
        }
        // Each sample is one pair before each symbol in turn. It is long enough to set off grouping by thousands.
        let agrees = |[a, b]: [u8; 2]| {
            let mut sample = Vec::new();
            for triple in SYMBOLS.iter().map(|c| [a, b, *c, b'0']).filter(|triple| Self::is_number(triple)) {
                sample.extend(triple);
            }
            let mut expected = ShapedWord::new();
            table.shape(&sample, &mut expected);
            expected == shape(&sample)
        };
        pairs.into_iter().all(agrees).then_some(table)
    }

    /// Appends the glyphs of a [number](Self::is_number).
    pub fn shape(&self, number: &[u8], glyphs: &mut ShapedWord) {
        let mut previous: Option<usize> = None;
        for (cluster, index) in (0..).zip(number.iter().copied().map(index_of)) {
            let mut glyph = ShapedGlyph { cluster, ..self.alone[index] };
            if let (Some(previous), Some(before)) = (previous.replace(index), glyphs.last_mut()) {
                for (glyph, change) in [before, &mut glyph].into_iter().zip(&self.pairs[previous][index]) {
                    glyph.offset += change.offset;
                    glyph.advance += change.advance;
                    glyph.is_unsafe_to_break |= change.is_unsafe_to_break;
                }
            }
            glyphs.push(glyph);
        }
    }
}

fn index_of(symbol: u8) -> usize {
    match symbol {
        b',' => 10,
        b'.' => 11,
        digit => usize::from(digit - b'0'),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::features::label::font::FontCache;

    #[test]
    fn the_built_in_font_has_a_table_that_shapes_any_number_as_the_shaper_does() {
        let face = FontCache::default().builtin().builtin_face().clone();
        let shaper = face.shaper().unwrap();
        let shape = |number: &[u8]| face.shape_ascii(&shaper, number, true);
        let table = NumberTable::learn(shape).unwrap();
        let mut random = fastrand::Rng::with_seed(1);
        let mut kerned = 0;
        for _ in 0..2000 {
            let number: Vec<u8> = (0..random.usize(1..12)).map(|_| SYMBOLS[random.usize(..COUNT)]).collect();
            if NumberTable::is_number(&number) {
                let mut glyphs = ShapedWord::new();
                table.shape(&number, &mut glyphs);
                assert_eq!(glyphs, shape(&number), "{}", number.escape_ascii());
                kerned += glyphs.iter().filter(|glyph| glyph.is_unsafe_to_break).count();
            }
        }
        assert!(kerned > 100);
    }

    #[test]
    fn a_font_with_a_rule_for_three_digits_has_no_table() {
        let shape = |rule: &'static [u8]| {
            move |number: &[u8]| -> ShapedWord {
                let id = |index: usize| if number[index..].starts_with(rule) { 1 } else { number[index].into() };
                let glyph = |index| ShapedGlyph { id: id(index), cluster: index as u32, ..ShapedGlyph::default() };
                (0..number.len()).map(glyph).collect()
            }
        };
        assert!(NumberTable::learn(shape(b"...")).is_some());
        for rule in [&b"17"[..], b"360", b"1.5", b".5."] {
            assert!(NumberTable::learn(shape(rule)).is_none());
        }
    }
}
