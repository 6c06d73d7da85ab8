//! TrueType fonts whose glyphs are rectangles, so that their pictures can be calculated exactly.
//!
//! Lengths are in tenths of an em, which are pixels at size 10. A line extends 8 above its baseline and 2 below.

use husk2d::{Ctx, Font};

const UNITS: i32 = 100;

#[derive(Clone)]
pub struct Blocks {
    /// Each glyph's character, advance, and x, y, width and height. Its id is its index plus 1.
    pub glyphs: Vec<(char, i32, [i32; 4])>,
    pub units_per_em: i32,
    /// These replace any table with the same tag.
    pub more_tables: Vec<(&'static [u8; 4], Vec<u8>)>,
}

pub fn words(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| (*number as u16).to_be_bytes()).collect()
}

fn longs(numbers: &[usize]) -> Vec<u8> {
    numbers.iter().flat_map(|number| (*number as u32).to_be_bytes()).collect()
}

impl Blocks {
    pub fn new(glyphs: &[(char, i32, [i32; 4])]) -> Self {
        Self { glyphs: glyphs.to_vec(), units_per_em: 10 * UNITS, more_tables: Vec::new() }
    }

    /// `a` is short and `b` tall. `ab` is kerned by -1, and `ba` is the ligature `&`.
    pub fn latin() -> Self {
        let glyphs = [('a', 5, [1, 0, 3, 4]), ('b', 4, [0, -2, 2, 9]), ('&', 7, [0, 1, 6, 1]), (' ', 3, [0; 4])];
        let kerning = words(&[0, 1, 0, 20, 1, 1, 6, 0, 0, 1, 2, -UNITS]);
        let scripts = [words(&[1]), b"DFLT".into(), words(&[8, 4, 0, 0, -1, 1, 0])].concat();
        let features = [words(&[1]), b"liga".into(), words(&[8, 0, 1, 0])].concat();
        let lookups = words(&[1, 4, 4, 0, 1, 8, 1, 8, 1, 14, 1, 1, 2, 1, 4, 3, 2, 1]);
        let substitutions = [words(&[1, 0, 10, 30, 44]), scripts, features, lookups].concat();
        Self { more_tables: vec![(b"kern", kerning), (b"GSUB", substitutions)], ..Self::new(&glyphs) }
    }

    pub fn font(&self, cx: &Ctx) -> Font {
        Font::decode(cx, self.file()).unwrap()
    }

    pub fn file(&self) -> Vec<u8> {
        self.file_at(0)
    }

    pub fn collection(faces: [Self; 2]) -> Vec<u8> {
        let first = faces[0].file_at(20);
        let second = faces[1].file_at(20 + first.len());
        [b"ttcf".into(), longs(&[0x1_0000, 2, 20, 20 + first.len()]), first, second].concat()
    }

    fn file_at(&self, start: usize) -> Vec<u8> {
        let mut tables = self.tables();
        tables.sort();
        let (mut directory, mut contents) = (words(&[1, 0, tables.len() as i32, 0, 0, 0]), Vec::new());
        for (tag, table) in &tables {
            directory.extend(*tag);
            directory.extend(longs(&[0, start + 12 + 16 * tables.len() + contents.len(), table.len()]));
            contents.extend(table);
        }
        [directory, contents].concat()
    }

    fn tables(&self) -> Vec<(&'static [u8; 4], Vec<u8>)> {
        let count = self.glyphs.len() as i32 + 1;
        let (mut outlines, mut ends, mut advances, mut groups) = (Vec::new(), vec![0, 0], words(&[0, 0]), Vec::new());
        for (index, (character, advance, block)) in self.glyphs.iter().enumerate() {
            let [x, y, width, height] = block.map(|length| length * UNITS);
            if width > 0 {
                outlines.extend(words(&[1, x, y, x + width, y + height, 3, 0, 0x101, 0x101]));
                outlines.extend(words(&[x, 0, width, 0, y, height, 0, -height]));
            }
            ends.push(outlines.len());
            advances.extend(words(&[advance * UNITS, x]));
            groups.push([*character as usize, *character as usize, index + 1]);
        }
        groups.sort();
        let characters = longs(&[12, 12 << 16, 16 + 12 * groups.len(), 0, groups.len()]);
        let mut tables = vec![
            (
                b"head",
                words(&[&[1, 0, 0, 0, 0, 0, 0x5f0f, 0x3cf5, 0, self.units_per_em][..], &[0; 15], &[1, 0]].concat()),
            ),
            (b"hhea", words(&[&[1, 0, 8 * UNITS, -2 * UNITS][..], &[0; 13], &[count]].concat())),
            (b"maxp", words(&[&[1, 0, count, 4, 1][..], &[0; 11]].concat())),
            (b"cmap", [words(&[0, 1, 3, 10]), characters, longs(groups.as_flattened())].concat()),
            (b"hmtx", advances),
            (b"loca", longs(&ends)),
            (b"glyf", outlines),
        ];
        tables.retain(|(tag, _)| self.more_tables.iter().all(|(other, _)| other != tag));
        tables.extend(self.more_tables.clone());
        tables
    }
}
