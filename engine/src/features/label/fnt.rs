//! Loads an AngelCode BMFont from its `.fnt` file, whose text, XML and binary forms all hold the same data.

use super::font::{FontMetrics, cut_short, damaged};
use crate::base::{Budget, excerpt, warn};
use crate::io::text;
use crate::limits::{FONT_PAGES, TEXTURE_SIDE};
use crate::{Error, ErrorKind, Image, Rect, Result, Texture, Vec2};
use std::collections::{BTreeMap, HashMap};

/// The largest length that the binary form can hold.
const MAX_LENGTH: f32 = 65_535.0;
const BINARY_VERSION: u8 = 3;
const INFO_BLOCK: u8 = 1;
const COMMON_BLOCK: u8 = 2;
const PAGES_BLOCK: u8 = 3;
const CHARS_BLOCK: u8 = 4;
const KERNING_BLOCK: u8 = 5;
/// The "packed" flag is bit 7, but tools disagree about which end of the byte that is.
const PACKED_BITS: u8 = 0b1000_0001;

pub(super) struct BitmapFace {
    pub name: String,
    pub metrics: FontMetrics,
    pub pages: BTreeMap<u32, Texture>,
    pub glyphs: BTreeMap<char, BitmapGlyph>,
    pub kerning: HashMap<[char; 2], f32>,
}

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

impl BitmapFace {
    /// `load_page` is given each page's file name as the `.fnt` file spells it.
    pub fn load(file: &[u8], name: String, load_page: impl Fn(&str) -> Result<Texture>) -> Result<Self> {
        let fnt = FntFile::parse(file)?;
        let line_height = match fnt.line_height {
            None if fnt.size == 0.0 && fnt.pages.is_empty() && fnt.glyphs.is_empty() => {
                Err(Error::malformed("this is not a TTF, OTF, TTC or BMFont file"))
            }
            None => Err(damaged("it has no `common` part, which gives the line height")),
            Some(_) if fnt.is_packed => {
                Err(Error::malformed("its glyphs are packed into colour channels; export it again without that option"))
            }
            Some(height @ ..1.0) => Err(damaged(format!("its `lineHeight` is {height}"))),
            Some(_) if fnt.glyphs.is_empty() => Err(damaged("it has no characters")),
            Some(height) => Ok(height),
        }?;
        let mut budget = Budget::new("its pages", TEXTURE_SIDE.pow(2) as usize, "pixels");
        let mut pages = BTreeMap::new();
        for (id, file) in fnt.pages {
            let page = load_page(&file).map_err(|cause| cause.in_part(format!("page {id}")))?;
            budget.spend(page.fixed_size().unwrap_or_default().element_product() as usize)?;
            pages.insert(id, if fnt.describes_channels { gray_to_alpha(&page)?.unwrap_or(page) } else { page });
        }
        let em = if fnt.size.abs() >= 1.0 { fnt.size.abs() } else { line_height };
        let metrics = FontMetrics { em, line_height, baseline: fnt.base };
        let mut face = Self { name, metrics, pages, glyphs: fnt.glyphs, kerning: fnt.kerning };
        face.crop_glyphs_to_pages()?;
        Ok(face)
    }

    /// Real fonts have an occasional glyph that overhangs its page. That is an error only if no glyph is left to show.
    fn crop_glyphs_to_pages(&mut self) -> Result {
        let mut first_fault = None;
        for (character, glyph) in self.glyphs.iter_mut().filter(|(_, glyph)| glyph.has_area()) {
            let Some(size) = self.pages.get(&glyph.page).and_then(Texture::fixed_size) else {
                return Err(damaged(format!("{character:?} is on page {}, for which it names no file", glyph.page)));
            };
            let corners = [glyph.texels.origin, glyph.texels.max()];
            let [min, max] = corners.map(|corner| corner.clamp(Vec2::ZERO, size.as_vec2()));
            if [min, max] != corners {
                glyph.offset = glyph.offset + min - glyph.texels.origin;
                glyph.texels = Rect { origin: min, size: max - min };
                first_fault.get_or_insert(format!("{character:?} reaches outside its {}×{} px page", size.x, size.y));
            }
        }
        match first_fault {
            Some(fault) if !self.glyphs.values().any(BitmapGlyph::has_area) => return Err(damaged(fault)),
            Some(fault) => warn(format!("{}: {fault}; is the image the right one?", self.name)),
            None => {}
        }
        Ok(())
    }
}

/// Converts a page of BMFont's 8-bit export, white on black, to white on transparent. `None` for any other page.
fn gray_to_alpha(page: &Texture) -> Result<Option<Texture>> {
    let is_opaque_gray = |&[r, g, b, alpha]: &[u8; 4]| [g, b, alpha] == [r, r, 255];
    let gray = page.image().filter(|image| image.bytes().as_chunks().0.iter().all(is_opaque_gray));
    let Some(gray) = gray else { return Ok(None) };
    let mut image = Image::try_clone(&gray)?;
    image.pixels_mut().iter_mut().for_each(|pixel| *pixel = [255, 255, 255, pixel[0]]);
    Ok(Some(Texture::of_image(image)))
}

/// What a `.fnt` file says, before it is validated.
#[derive(Default)]
struct FntFile {
    /// The font size. BMFont writes it negative when its "match char height" option is on.
    size: f32,
    /// `None` if the file has no `common` tag or block, which also gives the next three fields.
    line_height: Option<f32>,
    /// The distance from the top of a line down to its baseline.
    base: f32,
    /// Whether each colour channel holds different glyphs.
    is_packed: bool,
    /// Whether the file says what each channel holds. BMFont itself does, and its pages may have no alpha channel.
    describes_channels: bool,
    /// The file name of each page's image, by page id.
    pages: BTreeMap<u32, String>,
    glyphs: BTreeMap<char, BitmapGlyph>,
    kerning: HashMap<[char; 2], f32>,
}

impl FntFile {
    fn parse(file: &[u8]) -> Result<Self> {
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
        while !file.0.is_empty() {
            let [kind] = file.take()?;
            let length = file.u32()? as usize;
            self.read_block(kind, FntBytes(file.0.split_off(..length).ok_or_else(cut_short)?))?;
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
                    self.add_page(id, &text::decode(name).text)?;
                }
            }
            CHARS_BLOCK => {
                while !block.0.is_empty() {
                    let id = block.u32()?;
                    let texels = Rect::new(block.u16()?, block.u16()?, block.u16()?, block.u16()?);
                    let offset = Vec2::new(block.i16()?, block.i16()?);
                    let advance = block.i16()?;
                    let [page, _channel] = block.take()?;
                    self.add_glyph(id, BitmapGlyph { texels, offset, advance, page: page.into() });
                }
            }
            KERNING_BLOCK => {
                while !block.0.is_empty() {
                    self.add_kerning(block.u32()?, block.u32()?, block.i16()?);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn read_text(&mut self, text: &str) -> Result {
        for (line, number) in text.split("\r\n").flat_map(|part| part.split(['\n', '\r'])).zip(1..) {
            self.read_tag(&FntTag::from_line(line)).map_err(|error| error.on_line(number))?;
        }
        Ok(())
    }

    /// Scans for tags, and ignores how they nest. An XML parser would refuse an unescaped `letter="<"` or `letter="""`.
    fn read_xml(&mut self, text: &str) -> Result {
        let mut rest = text;
        while let Some((_, markup)) = rest.split_once('<') {
            let locate = |error: Error| error.on_line(text[..text.len() - markup.len()].split('\n').count() as u32);
            if markup.starts_with("!--") {
                rest = markup.split_once("-->").ok_or_else(|| locate(cut_short()))?.1;
            } else {
                let tag;
                (tag, rest) = FntTag::from_xml(markup).ok_or_else(|| locate(cut_short()))?;
                self.read_tag(&tag).map_err(locate)?;
            }
        }
        Ok(())
    }

    fn read_tag(&mut self, tag: &FntTag<'_>) -> Result {
        match tag.name.to_ascii_lowercase().as_str() {
            "info" => self.size = tag.length_or("size", 0.0)?,
            "common" => {
                let line_height = *self.line_height.insert(tag.length("lineHeight")?);
                self.base = tag.length_or("base", line_height)?;
                self.is_packed = tag.length_or("packed", 0.0)? != 0.0;
                self.describes_channels = tag.get("alphaChnl").is_some();
            }
            "page" => {
                let file = tag.require("file")?;
                let unescaped = if tag.is_xml { unescape(file) } else { None };
                self.add_page(tag.id_or_zero("id")?, unescaped.as_deref().map_or(file, str::trim))?;
            }
            "char" => {
                let pair = |x, y| Ok::<_, Error>(Vec2::new(tag.length(x)?, tag.length(y)?));
                let id = tag.id("id")?;
                let texels = Rect { origin: pair("x", "y")?, size: pair("width", "height")? };
                let offset = pair("xoffset", "yoffset")?;
                let advance = tag.length("xadvance")?;
                self.add_glyph(id, BitmapGlyph { texels, offset, advance, page: tag.id_or_zero("page")? });
            }
            "kerning" => self.add_kerning(tag.id("first")?, tag.id("second")?, tag.length("amount")?),
            _ => {}
        }
        Ok(())
    }

    fn add_page(&mut self, id: u32, file: &str) -> Result {
        self.pages.insert(id, file.to_owned());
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
            attributes.push((last_word(before), value));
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
            attributes.push((last_word(before.trim_end().trim_end_matches('=')), value));
            // This skips the third quote of `letter="""`.
            rest = after.trim_start_matches(delimiter);
        }
    }

    fn get(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| value.trim())
    }

    fn require(&self, key: &str) -> Result<&str> {
        self.get(key).ok_or_else(|| damaged(format!("this `{}` has no `{key}`", self.name)))
    }

    fn length(&self, key: &str) -> Result<f32> {
        let text = self.require(key)?;
        let length = text.parse().ok().filter(|length: &f32| length.abs() <= MAX_LENGTH);
        length.ok_or_else(|| damaged(format!("`{key}` is `{}`, not a number within ±{MAX_LENGTH}", excerpt(text))))
    }

    fn length_or(&self, key: &str, default: f32) -> Result<f32> {
        self.get(key).map_or(Ok(default), |_| self.length(key))
    }

    /// An id that is out of range, such as -1, becomes `u32::MAX`, which is not a character.
    fn id(&self, key: &str) -> Result<u32> {
        let text = self.require(key)?;
        let id = text.parse::<i64>().map(|id| id.try_into().unwrap_or(u32::MAX));
        id.map_err(|_| damaged(format!("`{key}` is `{}`, not a whole number", excerpt(text))))
    }

    fn id_or_zero(&self, key: &str) -> Result<u32> {
        self.get(key).map_or(Ok(0), |_| self.id(key))
    }
}

fn last_word(text: &str) -> &str {
    text.split_whitespace().next_back().unwrap_or_default()
}

/// Splits off a value of the text form. Nothing is escaped there, so a closing quote is one that ends a word.
fn split_value(text: &str) -> (&str, &str) {
    let Some(quoted) = text.strip_prefix('"') else {
        return text.split_once(char::is_whitespace).unwrap_or((text, ""));
    };
    let mut splits = quoted.match_indices('"').map(|(end, _)| (&quoted[..end], &quoted[end + 1..]));
    splits.find(|(_, rest)| rest.chars().next().is_none_or(char::is_whitespace)).unwrap_or((quoted, ""))
}

/// Resolves references such as `&amp;` in an XML attribute. Returns `None` if the value is not valid XML.
fn unescape(value: &str) -> Option<String> {
    let element = format!("<a b='{}'/>", value.replace('\'', "&apos;"));
    roxmltree::Document::parse(&element).ok()?.root_element().attribute("b").map(str::to_owned)
}
