//! Parses the text and XML forms of a `.fnt` file, which have the same tags and attributes.
//!
//! The XML is scanned here because an XML parser would refuse real files: tools write `letter="<"` and `letter="""`.

use super::fnt::{BitmapGlyph, FntCommon, FntFile};
use super::font::{cut_short, damaged};
use crate::base::excerpt;
use crate::{Error, Rect, Result, Vec2};

/// The largest length that the binary form can hold.
const MAX_LENGTH: f32 = 65_535.0;
/// Further attributes are ignored. Real tags have about a dozen, and each takes far more memory than its text.
const MAX_ATTRIBUTES: usize = 64;
/// How XML markup that is not an element starts, after its `<`, and how it ends.
const IGNORED_MARKUP: [(&str, &str); 4] = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>"), ("!", ">")];

/// One line of the text form, or one start tag of the XML form.
struct FntTag<'a> {
    name: &'a str,
    attributes: Vec<(&'a str, &'a str)>,
    is_xml: bool,
}

pub(super) fn parse(text: &str) -> Result<FntFile> {
    let mut fnt = FntFile::default();
    if text.trim_start().starts_with('<') {
        let mut rest = text;
        read_xml(&mut rest, &mut fnt)
            .map_err(|error| error.on_line(text[..text.len() - rest.len()].split('\n').count() as u32))?;
    } else {
        for (line, number) in text.split("\r\n").flat_map(|part| part.split(['\n', '\r'])).zip(1..) {
            FntTag::from_line(line).add_to(&mut fnt).map_err(|error| error.on_line(number))?;
        }
    }
    Ok(fnt)
}

/// Advances `rest` as it reads, so that the caller can tell where an error is.
fn read_xml(rest: &mut &str, fnt: &mut FntFile) -> Result {
    let mut open_elements = Vec::new();
    while let Some((_, markup)) = rest.split_once('<') {
        if let Some((_, end)) = IGNORED_MARKUP.iter().find(|(start, _)| markup.starts_with(start)) {
            *rest = markup.split_once(end).ok_or_else(cut_short)?.1;
        } else if let Some(end_tag) = markup.strip_prefix('/') {
            let (name, after) = end_tag.split_once('>').ok_or_else(cut_short)?;
            *rest = after;
            if open_elements.pop() != Some(name.trim_end()) {
                return Err(damaged(format!("`</{}>` does not match the open element", excerpt(name))));
            }
        } else {
            *rest = markup;
            let tag = FntTag::from_xml(rest).ok_or_else(cut_short)?;
            tag.add_to(fnt)?;
            if !markup[..markup.len() - rest.len()].ends_with("/>") {
                open_elements.push(tag.name);
            }
        }
    }
    Ok(())
}

impl<'a> FntTag<'a> {
    fn from_line(line: &'a str) -> Self {
        let (name, mut rest) = line.trim().split_once(char::is_whitespace).unwrap_or_default();
        let mut tag = Self { name, attributes: Vec::new(), is_xml: false };
        while let Some((key, after)) = rest.split_once('=') {
            let value;
            (value, rest) = split_value(after.trim_start());
            tag.add_attribute(key, value);
        }
        tag
    }

    /// Reads a start tag from after its `<`, and advances `rest` past its `>`. Returns `None` if the text ends first.
    fn from_xml(rest: &mut &'a str) -> Option<Self> {
        let name = rest.split([' ', '\t', '\r', '\n', '/', '>']).next()?;
        let mut tag = Self { name, attributes: Vec::new(), is_xml: true };
        loop {
            let (key, delimited) = rest.split_at(rest.find(['"', '\'', '>'])?);
            let delimiter = delimited.chars().next()?;
            *rest = &delimited[1..];
            if delimiter == '>' {
                return Some(tag);
            }
            let (value, after) = rest.split_once(delimiter)?;
            // This skips the third quote of `letter="""`.
            *rest = after.trim_start_matches(delimiter);
            tag.add_attribute(key.trim_end().trim_end_matches('='), value);
        }
    }

    /// The key is the last word of `before`.
    fn add_attribute(&mut self, before: &'a str, value: &'a str) {
        if self.attributes.len() < MAX_ATTRIBUTES {
            self.attributes.push((before.split_whitespace().next_back().unwrap_or_default(), value));
        }
    }

    fn add_to(&self, fnt: &mut FntFile) -> Result {
        match self.name.to_ascii_lowercase().as_str() {
            "info" => fnt.size = self.length_or("size", 0.0)?,
            "common" => {
                let line_height = self.length("lineHeight")?;
                let base = self.length_or("base", line_height)?;
                let is_packed = self.length_or("packed", 0.0)? != 0.0;
                let describes_channels = self.get("alphaChnl").is_some();
                fnt.common = Some(FntCommon { line_height, base, is_packed, describes_channels });
            }
            "page" => {
                let file = self.require("file")?;
                let unescaped = if self.is_xml { unescape(file) } else { None };
                fnt.add_page(self.id_or_zero("id")?, unescaped.as_deref().map_or(file, str::trim))?;
            }
            "char" => {
                let pair = |x, y| Ok::<_, Error>(Vec2::new(self.length(x)?, self.length(y)?));
                let id = self.id("id")?;
                let texels = Rect { origin: pair("x", "y")?, size: pair("width", "height")? };
                let offset = pair("xoffset", "yoffset")?;
                let advance = self.length("xadvance")?;
                fnt.add_glyph(id, BitmapGlyph { texels, offset, advance, page: self.id_or_zero("page")? });
            }
            "kerning" => fnt.add_kerning(self.id("first")?, self.id("second")?, self.length("amount")?),
            _ => {}
        }
        Ok(())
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
