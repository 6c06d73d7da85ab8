//! The contents of an AngelCode BMFont `.fnt` file, which are the same in its text, XML and binary forms.

use super::{fnt_binary, fnt_text};
use crate::io::text;
use crate::limits::FONT_PAGES;
use crate::{Error, ErrorKind, Rect, Result, Vec2};
use std::collections::{BTreeMap, HashMap};

#[derive(Default)]
pub(super) struct FntFile {
    /// The font size. BMFont writes it negative when its "match char height" option is on.
    pub size: f32,
    pub common: Option<FntCommon>,
    /// The file name of each page's image, by page id.
    pub pages: BTreeMap<u32, String>,
    pub glyphs: BTreeMap<char, BitmapGlyph>,
    pub kerning: HashMap<[char; 2], f32>,
}

/// The file's `common` tag or block.
pub(super) struct FntCommon {
    pub line_height: f32,
    /// The distance from the top of a line down to its baseline.
    pub base: f32,
    /// Whether each colour channel holds different glyphs.
    pub is_packed: bool,
    /// Whether the file says what each channel holds. BMFont itself does, and its pages may have no alpha channel.
    pub describes_channels: bool,
}

pub(super) struct BitmapGlyph {
    /// Its rectangle in the page, measured from the top left.
    pub texels: Rect,
    /// The position of its top left: right of the pen, and down from the top of the line.
    pub offset: Vec2,
    pub advance: f32,
    pub page: u32,
}

impl FntFile {
    pub fn parse(file: &[u8]) -> Result<Self> {
        match file.strip_prefix(b"BMF") {
            Some(rest) => fnt_binary::parse(rest),
            None => fnt_text::parse(&text::decode(file).text),
        }
    }

    pub fn add_page(&mut self, id: u32, file: &str) -> Result {
        self.pages.insert(id, file.to_owned());
        if self.pages.len() > FONT_PAGES {
            return Err(Error::new(ErrorKind::Limit, format!("the font is past the limit of {FONT_PAGES} pages")));
        }
        Ok(())
    }

    /// Ignores an id that is not a character, such as the -1 that BMFont gives its missing-character glyph.
    pub fn add_glyph(&mut self, id: u32, glyph: BitmapGlyph) {
        self.glyphs.extend(char::from_u32(id).map(|character| (character, glyph)));
    }

    pub fn add_kerning(&mut self, first: u32, second: u32, amount: f32) {
        self.kerning.extend(char::from_u32(first).zip(char::from_u32(second)).map(|pair| (pair.into(), amount)));
    }
}

impl BitmapGlyph {
    pub fn has_area(&self) -> bool {
        self.texels.size.min_element() > 0.0
    }
}
