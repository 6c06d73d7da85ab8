//! Parses an AngelCode BMFont's `.fnt` file, whose text, XML and binary forms all hold the same data.
//!
//! Like cocos2d-x, it finds each key by its name, and reads a number as far as it goes.

use super::font::{cut_short, damaged};
use crate::base::excerpt;
use crate::io::text;
use crate::limits::FONT_PAGES;
use crate::{Error, ErrorKind, Rect, Result, Vec2};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// The largest length that the binary form can hold.
const MAX_LENGTH: f32 = 65_535.0;
const BINARY_VERSION: u8 = 3;
const INFO_BLOCK: u8 = 1;
const COMMON_BLOCK: u8 = 2;
const PAGES_BLOCK: u8 = 3;
const CHARS_BLOCK: u8 = 4;
const KERNING_BLOCK: u8 = 5;
/// In bytes.
const CHAR_RECORD: usize = 20;
const KERNING_RECORD: usize = 10;
/// The "packed" flag is bit 7, but tools disagree about which end of the byte that is.
const PACKED_BITS: u8 = 0b1000_0001;

pub(super) struct BitmapGlyph {
    /// Its rectangle in the page, measured from the top left.
    pub texels: Rect,
    /// The position of its top left: right of the current position in the line, and down from the top of the line.
    pub offset: Vec2,
    pub advance: f32,
    pub page: u32,
}

impl BitmapGlyph {
    pub fn has_area(&self) -> bool {
        self.texels.size.min_element() > 0.0
    }
}

/// What a `.fnt` file says, before it is validated. A page or a glyph that cannot be read is kept as its error.
#[derive(Default)]
pub(super) struct FntFile {
    /// The font size. BMFont writes it negative when its "match char height" option is on.
    pub size: f32,
    /// `None` if the file has no `common` tag or block, which also gives the next three fields.
    pub line_height: Option<f32>,
    /// The distance from the top of a line down to its baseline.
    pub base: f32,
    /// Whether each colour channel holds different glyphs.
    pub is_packed: bool,
    /// Whether the file says what each channel holds. BMFont itself does, and its pages may have no alpha channel.
    pub describes_channels: bool,
    /// The file name of each page's image, by page id.
    pub pages: BTreeMap<u32, Result<String>>,
    pub glyphs: BTreeMap<char, BitmapGlyph>,
    pub broken_glyphs: BTreeMap<char, Error>,
    pub kerning: FxHashMap<[char; 2], f32>,
    /// The error of the first tag that was skipped.
    pub first_fault: Option<Error>,
}

impl FntFile {
    pub fn parse(file: &[u8]) -> Result<Self> {
        let mut fnt = Self::default();
        if let Some(blocks) = file.strip_prefix(b"BMF") {
            fnt.read_binary(FntBytes(blocks))?;
        } else {
            let text = text::decode(file).text;
            if text.trim_start().starts_with('<') { fnt.read_xml(&text)? } else { fnt.read_text(&text)? }
        }
        Ok(fnt)
    }

    /// `file` is what follows the signature, `BMF`: typed blocks of little-endian numbers.
    fn read_binary(&mut self, mut file: FntBytes<'_>) -> Result {
        let [version] = file.take()?;
        if version != BINARY_VERSION {
            let message = format!("this binary BMFont is of version {version}; export it as version 3, or as text");
            return Err(Error::malformed(message));
        }
        while let Ok([kind]) = file.take() {
            match file.u32().ok().and_then(|length| file.0.split_off(..length as usize)) {
                Some(block) => self.read_block(kind, FntBytes(block))?,
                None if (INFO_BLOCK..=KERNING_BLOCK).contains(&kind) => return Err(cut_short()),
                // Padding, or a newline, follows the last block.
                None => break,
            }
        }
        Ok(())
    }

    fn read_block(&mut self, kind: u8, mut block: FntBytes<'_>) -> Result {
        match kind {
            INFO_BLOCK => self.size = block.i16()?,
            COMMON_BLOCK => {
                self.line_height = Some(block.u16()?);
                self.base = block.u16()?;
                let [_page_size_and_count @ .., flags] = block.take::<7>()?;
                self.is_packed = flags & PACKED_BITS != 0;
                self.describes_channels = true;
            }
            PAGES_BLOCK => {
                for (name, id) in block.0.split(|byte| *byte == 0).filter(|name| !name.is_empty()).zip(0..) {
                    self.add_page(id, Ok(text::decode(name).text.to_string()))?;
                }
            }
            CHARS_BLOCK => {
                while block.0.len() >= CHAR_RECORD {
                    let id = block.u32()?;
                    let texels = Rect::new(block.u16()?, block.u16()?, block.u16()?, block.u16()?);
                    let offset = Vec2::new(block.i16()?, block.i16()?);
                    let advance = block.i16()?;
                    let [page, _channel] = block.take()?;
                    self.add_glyph(id, BitmapGlyph { texels, offset, advance, page: page.into() });
                }
            }
            KERNING_BLOCK => {
                while block.0.len() >= KERNING_RECORD {
                    self.add_kerning(block.u32()?, block.u32()?, block.i16()?);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn read_text(&mut self, text: &str) -> Result {
        for (line, number) in text.split("\r\n").flat_map(|part| part.split(['\n', '\r'])).zip(1..) {
            self.read_tag(&FntTag::from_line(line), number)?;
        }
        Ok(())
    }

    /// Scans for tags, and ignores how they nest. An XML parser would refuse an unescaped `letter="<"` or `letter="""`.
    fn read_xml(&mut self, text: &str) -> Result {
        let mut rest = text;
        let mut line = 1;
        let mut uncounted = text;
        while let Some((_, markup)) = rest.split_once('<') {
            line += uncounted[..uncounted.len() - markup.len()].matches('\n').count() as u32;
            uncounted = markup;
            if markup.starts_with("!--") {
                rest = markup.split_once("-->").ok_or_else(|| cut_short().on_line(line))?.1;
            } else {
                let tag;
                (tag, rest) = FntTag::from_xml(markup).ok_or_else(|| cut_short().on_line(line))?;
                self.read_tag(&tag, line)?;
            }
        }
        Ok(())
    }

    /// Fails only if the whole font is lost. Any other bad tag is skipped.
    fn read_tag(&mut self, tag: &FntTag<'_>, line: u32) -> Result {
        let name = tag.name.to_ascii_lowercase();
        match self.read_named_tag(&name, tag, line).map_err(|error| error.on_line(line)) {
            Err(error) if name == "common" || error.kind() == ErrorKind::Limit => return Err(error),
            Err(error) => _ = self.first_fault.get_or_insert(error),
            Ok(()) => {}
        }
        Ok(())
    }

    fn read_named_tag(&mut self, name: &str, tag: &FntTag<'_>, line: u32) -> Result {
        match name {
            "info" => self.size = tag.length_or("size", 0.0)?,
            "common" => {
                let line_height = *self.line_height.insert(tag.length("lineHeight")?);
                // cocos2d-x reads neither of these, so a file may have anything there.
                self.base = tag.length("base").unwrap_or(line_height);
                self.is_packed = tag.length("packed").is_ok_and(|packed| packed != 0.0);
                self.describes_channels = tag.get("alphaChnl").is_some();
            }
            "page" => self.add_page(tag.id_or_zero("id")?, tag.file().map_err(|error| error.on_line(line)))?,
            "char" => {
                let id = tag.id("id")?;
                let glyph = tag.glyph();
                if let (Err(error), Some(character)) = (&glyph, char::from_u32(id)) {
                    self.broken_glyphs.insert(character, Error::malformed(error.to_string()).on_line(line));
                }
                self.add_glyph(id, glyph?);
            }
            "kerning" => self.add_kerning(tag.id("first")?, tag.id("second")?, tag.length("amount")?),
            _ => {}
        }
        Ok(())
    }

    fn add_page(&mut self, id: u32, file: Result<String>) -> Result {
        self.pages.insert(id, file);
        if self.pages.len() > FONT_PAGES {
            return Err(Error::new(ErrorKind::Limit, format!("the font is past the limit of {FONT_PAGES} pages")));
        }
        Ok(())
    }

    /// Ignores an id that is not a character, such as the -1 that BMFont gives its missing-character glyph.
    fn add_glyph(&mut self, id: u32, glyph: BitmapGlyph) {
        self.glyphs.extend(char::from_u32(id).map(|character| (character, glyph)));
    }

    fn add_kerning(&mut self, first: u32, second: u32, amount: f32) {
        self.kerning.extend(char::from_u32(first).zip(char::from_u32(second)).map(|pair| (pair.into(), amount)));
    }
}

/// The bytes that are still to be read. Every 16-bit number is a length, and so is returned as an `f32`.
struct FntBytes<'a>(&'a [u8]);

impl FntBytes<'_> {
    fn take<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.0.split_off(..N).and_then(<[u8]>::first_chunk).copied().ok_or_else(cut_short)
    }

    fn u32(&mut self) -> Result<u32> {
        self.take().map(u32::from_le_bytes)
    }

    fn u16(&mut self) -> Result<f32> {
        self.take().map(|bytes| u16::from_le_bytes(bytes).into())
    }

    fn i16(&mut self) -> Result<f32> {
        self.take().map(|bytes| i16::from_le_bytes(bytes).into())
    }
}

/// One line of the text form, or one tag of the XML form.
struct FntTag<'a> {
    name: &'a str,
    attributes: Vec<(&'a str, &'a str)>,
    is_xml: bool,
}

impl<'a> FntTag<'a> {
    fn from_line(line: &'a str) -> Self {
        let (name, mut rest) = line.trim().split_once(char::is_whitespace).unwrap_or_default();
        let mut attributes = Vec::new();
        while let Some((before, after)) = rest.split_once('=') {
            let value;
            (value, rest) = split_value(after.trim_start());
            attributes.push((split_key(before).1, value));
        }
        Self { name, attributes, is_xml: false }
    }

    /// Reads a tag from after its `<`, and returns it with the text after its `>`. `None` if the text ends first.
    fn from_xml(mut rest: &'a str) -> Option<(Self, &'a str)> {
        let name = rest.split([' ', '\t', '\r', '\n', '/', '>']).next()?;
        let mut attributes = Vec::new();
        loop {
            let (before, delimited) = rest.split_at(rest.find(['"', '\'', '>'])?);
            let (delimiter, after) = delimited.split_at(1);
            if delimiter == ">" {
                return Some((Self { name, attributes, is_xml: true }, after));
            }
            let (value, after) = after.split_once(delimiter)?;
            attributes.push((split_key(before.trim_end().trim_end_matches('=')).1, value));
            // This skips the third quote of `letter="""`.
            rest = after.trim_start_matches(delimiter);
        }
    }

    fn file(&self) -> Result<String> {
        let file = self.require("file")?;
        Ok(self.is_xml.then(|| unescape(file)).flatten().unwrap_or_else(|| file.to_owned()))
    }

    fn glyph(&self) -> Result<BitmapGlyph> {
        let pair = |x, y| Ok::<_, Error>(Vec2::new(self.length(x)?, self.length(y)?));
        Ok(BitmapGlyph {
            texels: Rect { origin: pair("x", "y")?, size: pair("width", "height")? },
            offset: pair("xoffset", "yoffset")?,
            advance: self.length("xadvance")?,
            page: self.id_or_zero("page")?,
        })
    }

    fn get(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| value.trim())
    }

    fn require(&self, key: &str) -> Result<&str> {
        self.get(key).ok_or_else(|| damaged(format!("this `{}` has no `{key}`", self.name)))
    }

    fn length(&self, key: &str) -> Result<f32> {
        let text = self.require(key)?;
        let length = leading_number(text).map(|number| number as f32).filter(|length: &f32| length.abs() <= MAX_LENGTH);
        length.ok_or_else(|| damaged(format!("`{key}` is `{}`, not a number within ±{MAX_LENGTH}", excerpt(text))))
    }

    fn length_or(&self, key: &str, default: f32) -> Result<f32> {
        self.get(key).map_or(Ok(default), |_| self.length(key))
    }

    /// An id that is out of range, such as -1, becomes `u32::MAX`, which is not a character.
    fn id(&self, key: &str) -> Result<u32> {
        let text = self.require(key)?;
        let id = leading_number(text).map(|id| if id < 0.0 { u32::MAX } else { id as u32 });
        id.ok_or_else(|| damaged(format!("`{key}` is `{}`, not a whole number", excerpt(text))))
    }

    fn id_or_zero(&self, key: &str) -> Result<u32> {
        self.get(key).map_or(Ok(0), |_| self.id(key))
    }
}

/// Splits the text before an `=` into what precedes the key, and the key.
fn split_key(text: &str) -> (&str, &str) {
    let text = text.trim_end();
    text.split_at(text.trim_end_matches(is_in_key).len())
}

fn is_in_key(character: char) -> bool {
    character.is_ascii_alphabetic() || character == '_'
}

/// Splits off a value of the text form. It ends at a space or at the next key, since Hiero writes `id=127775x=8`.
/// Nothing is escaped, so a closing quote is one that such an end follows.
fn split_value(text: &str) -> (&str, &str) {
    let Some(quoted) = text.strip_prefix('"') else {
        let word = text.split(|it: char| it.is_whitespace() || it == '=').next().unwrap_or_default();
        let has_key = text[word.len()..].starts_with('=');
        return text.split_at(if has_key { split_key(word).0.len() } else { word.len() });
    };
    let is_end = |rest: &str| {
        rest.chars().next().is_none_or(char::is_whitespace) || rest.trim_start_matches(is_in_key).starts_with('=')
    };
    let mut splits = quoted.match_indices('"').map(|(end, _)| (&quoted[..end], &quoted[end + 1..]));
    splits.find(|(_, rest)| is_end(rest)).unwrap_or((quoted, ""))
}

/// The number that `text` starts with, as in `8,` or `8px`.
fn leading_number(text: &str) -> Option<f64> {
    let prefix =
        |others: &str| text.split(|it: char| !it.is_ascii_digit() && !others.contains(it)).next()?.parse().ok();
    prefix("+-.eE").or_else(|| prefix("+-."))
}

/// Resolves references such as `&amp;` in an XML attribute. Returns `None` if the value is not valid XML.
fn unescape(value: &str) -> Option<String> {
    let element = format!("<a b='{}'/>", value.replace('\'', "&apos;"));
    roxmltree::Document::parse(&element).ok()?.root_element().attribute("b").map(str::to_owned)
}
