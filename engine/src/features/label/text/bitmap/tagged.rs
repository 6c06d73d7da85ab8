//! The text and XML forms of a `.fnt` file, which have the same tags and keys.

use super::{BitmapGlyph, Common, Description};
use crate::base::error::{Error, Result, excerpt};
use crate::base::geometry::Rect;
use crate::features::label::text::damaged;
use glam::Vec2;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use std::borrow::Cow;

/// What the binary form can hold.
const LONGEST_LENGTH: f32 = 65_535.0;
/// No tag has nearly so many keys.
const MOST_KEYS: usize = 64;

struct Tag<'a> {
    name: &'a str,
    pairs: Vec<(&'a str, Cow<'a, str>)>,
}

pub(super) fn parse(text: &str) -> Result<Description> {
    let mut description = Description::default();
    if text.trim_start().starts_with('<') {
        let mut reader = Reader::from_str(text);
        read_xml(&mut reader, &mut description).map_err(|error| {
            let read = text.bytes().take(reader.buffer_position() as usize);
            error.on_line(read.filter(|byte| *byte == b'\n').count() as u32 + 1)
        })?;
    } else {
        for (line, number) in text.split("\r\n").flat_map(|part| part.split(['\n', '\r'])).zip(1..) {
            Tag::of_line(line).add_to(&mut description).map_err(|error| error.on_line(number))?;
        }
    }
    Ok(description)
}

fn read_xml(reader: &mut Reader<&[u8]>, description: &mut Description) -> Result {
    loop {
        match reader.read_event().map_err(|cause| damaged(excerpt(&cause.to_string())))? {
            Event::Start(element) | Event::Empty(element) => Tag::of_element(&element).add_to(description)?,
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

impl<'a> Tag<'a> {
    fn of_line(line: &'a str) -> Self {
        let (name, mut rest) = line.trim().split_once(char::is_whitespace).unwrap_or_default();
        let mut pairs = Vec::new();
        while let Some((key, after)) = rest.split_once('=').filter(|_| pairs.len() < MOST_KEYS) {
            let value;
            (value, rest) = split_value(after.trim_start());
            pairs.push((key.split_whitespace().next_back().unwrap_or_default(), value.into()));
        }
        Self { name, pairs }
    }

    fn of_element(element: &'a BytesStart<'_>) -> Self {
        let mut pairs = Vec::new();
        // Some tools leave `letter="""` unescaped. What that spoils is reported as missing.
        for attribute in element.attributes().with_checks(false).take(MOST_KEYS).flatten() {
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).unwrap_or(attribute.value);
            pairs.push((attribute.key.0, value));
        }
        Self { name: element.name().0, pairs }
    }

    fn add_to(&self, description: &mut Description) -> Result {
        match self.name.to_ascii_lowercase().as_str() {
            "info" => description.size = self.length_or("size", 0.0)?,
            "common" => {
                let line_height = self.length("lineHeight")?;
                let (base, is_packed) = (self.length_or("base", line_height)?, self.length_or("packed", 0.0)? != 0.0);
                let names_channels = self.get("alphaChnl").is_some();
                description.common = Some(Common { line_height, base, is_packed, names_channels });
            }
            "page" => description.add_page(self.id_or_zero("id")?, self.text("file")?)?,
            "char" => {
                let pair = |x, y| Ok::<_, Error>(Vec2::new(self.length(x)?, self.length(y)?));
                let (id, texels) = (self.id("id")?, Rect { origin: pair("x", "y")?, size: pair("width", "height")? });
                let (offset, advance) = (pair("xoffset", "yoffset")?, self.length("xadvance")?);
                description.add_glyph(id, BitmapGlyph { texels, offset, advance, page: self.id_or_zero("page")? });
            }
            "kerning" => description.add_kerning(self.id("first")?, self.id("second")?, self.length("amount")?),
            _ => {}
        }
        Ok(())
    }

    fn get(&self, key: &str) -> Option<&str> {
        self.pairs.iter().find(|(known, _)| known.eq_ignore_ascii_case(key)).map(|(_, value)| value.trim())
    }

    fn text(&self, key: &str) -> Result<&str> {
        self.get(key).ok_or_else(|| damaged(format!("this `{}` has no `{key}`", self.name)))
    }

    fn length(&self, key: &str) -> Result<f32> {
        let text = self.text(key)?;
        let length = text.parse().ok().filter(|length: &f32| length.abs() <= LONGEST_LENGTH);
        length.ok_or_else(|| damaged(format!("`{key}` is `{}`, not a number within ±{LONGEST_LENGTH}", excerpt(text))))
    }

    fn length_or(&self, key: &str, default: f32) -> Result<f32> {
        self.get(key).map_or(Ok(default), |_| self.length(key))
    }

    /// One that is out of range names nothing.
    fn id(&self, key: &str) -> Result<u32> {
        let text = self.text(key)?;
        let id: i64 =
            text.parse().map_err(|_| damaged(format!("`{key}` is `{}`, not a whole number", excerpt(text))))?;
        Ok(id.try_into().unwrap_or(u32::MAX))
    }

    fn id_or_zero(&self, key: &str) -> Result<u32> {
        self.get(key).map_or(Ok(0), |_| self.id(key))
    }
}

/// Nothing is escaped, as in `letter="""`, so a value ends at a quote that ends a word.
fn split_value(text: &str) -> (&str, &str) {
    let Some(quoted) = text.strip_prefix('"') else {
        return text.split_once(char::is_whitespace).unwrap_or((text, ""));
    };
    let mut splits = quoted.match_indices('"').map(|(end, _)| (&quoted[..end], &quoted[end + 1..]));
    splits.find(|(_, rest)| rest.chars().next().is_none_or(char::is_whitespace)).unwrap_or((quoted, ""))
}
