//! An XML document that can be edited and written again.

use super::{Allowance, past_limit};
use crate::base::error::{Error, Result, excerpt};
use crate::base::limits::MAP_DEPTH;
use quick_xml::escape::{escape, unescape};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use std::str::FromStr;

/// Tiled writes at most 20, and finding one looks at them all.
const MOST_ATTRIBUTES: usize = 64;

#[derive(Clone, Default)]
pub(super) struct Element {
    pub name: String,
    pub line: u32,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
}

impl Element {
    /// `<tile>`s in tile data become comma-separated text, because there may be millions.
    pub fn parse(text: &str, elements: &mut Allowance) -> Result<Self> {
        let (mut reader, mut open) = (Reader::from_str(text), Vec::<Self>::new());
        reader.config_mut().expand_empty_elements = true;
        let (mut line, mut counted) = (1, 0);
        loop {
            let reached = (reader.buffer_position() as usize).clamp(counted, text.len());
            line += text.as_bytes()[counted..reached].iter().filter(|byte| **byte == b'\n').count() as u32;
            counted = reached;
            let event = reader.read_event().map_err(not_xml);
            match event.and_then(|event| Self::take_in(event, line, &mut open, elements)) {
                Ok(Some(root)) => return Ok(root),
                Ok(None) => {}
                Err(error) => return Err(error.on_line(line)),
            }
        }
    }

    /// Gives the root when it ends.
    fn take_in(event: Event<'_>, line: u32, open: &mut Vec<Self>, elements: &mut Allowance) -> Result<Option<Self>> {
        let depth = open.len();
        match (event, open.last_mut()) {
            (Event::Start(_), _) if depth == MAP_DEPTH => return Err(past_limit(MAP_DEPTH, "levels of nesting")),
            (Event::Start(start), _) => open.push(Self::started(&start, line)?),
            (Event::End(_), _) => match (open.pop(), open.last_mut()) {
                (Some(tile), Some(data)) if tile.name == "tile" && matches!(&*data.name, "data" | "chunk") => {
                    data.text.extend([tile.get("gid").unwrap_or("0"), ","]);
                }
                (Some(child), Some(parent)) => {
                    elements.spend(1)?;
                    parent.children.push(child);
                }
                (root, _) => return Ok(root),
            },
            (Event::Text(text), Some(element)) => element.text += &text.xml10_content(),
            (Event::CData(text), Some(element)) => element.text += &text.xml10_content(),
            (Event::GeneralRef(name), Some(element)) => {
                element.text += &unescape(&format!("&{};", &*name)).map_err(not_xml)?;
            }
            (Event::Eof, Some(element)) => {
                return Err(Error::malformed(format!("the file is cut short, inside <{}>", excerpt(&element.name))));
            }
            (Event::Eof, None) => {
                return Err(Error::malformed("the file holds no XML; save it from Tiled as TMX, TSX or TX"));
            }
            _ => {}
        }
        Ok(None)
    }

    fn started(start: &BytesStart<'_>, line: u32) -> Result<Self> {
        let mut element = Self { name: start.name().0.to_owned(), line, ..Self::default() };
        for (index, attribute) in start.attributes().enumerate() {
            if index == MOST_ATTRIBUTES {
                return Err(past_limit(MOST_ATTRIBUTES, "attributes on an element"));
            }
            let attribute = attribute.map_err(not_xml)?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(not_xml)?;
            element.attributes.push((attribute.key.0.to_owned(), value.into_owned()));
        }
        Ok(element)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    pub fn take(&mut self, name: &str) -> Option<String> {
        let index = self.attributes.iter().position(|(key, _)| key == name)?;
        Some(self.attributes.remove(index).1)
    }

    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.take(name);
        self.attributes.push((name.to_owned(), value.to_string()));
    }

    pub fn whole<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        self.get(name).map(|text| text.parse().map_err(|_| self.wrong(name, "a whole number in range"))).transpose()
    }

    pub fn require<T: FromStr>(&self, name: &str) -> Result<T> {
        self.whole(name)?.ok_or_else(|| self.error(format!("has no `{name}`")))
    }

    pub fn take_children(&mut self, name: &str) -> Vec<Self> {
        self.children.extract_if(.., |child| child.name == name).collect()
    }

    /// Parents come before their children, in the file's order.
    pub fn visit(&mut self, act: &mut impl FnMut(&mut Self) -> Result) -> Result {
        act(self)?;
        self.children.iter_mut().try_for_each(|child| child.visit(act))
    }

    /// Comments may be in any encoding, but a name or a value that was misread would be silently wrong.
    pub fn refuse_misread_text(&self) -> Result {
        let is_misread = |text: &str| text.contains(char::REPLACEMENT_CHARACTER);
        match self.attributes.iter().find(|(_, value)| is_misread(value)) {
            Some((name, _)) => Err(self.wrong(name, "UTF-8; save the file as UTF-8")),
            None if is_misread(&self.text) => Err(self.error("holds text that is not UTF-8; save the file as UTF-8")),
            None => Ok(()),
        }
    }

    pub fn error(&self, what: impl std::fmt::Display) -> Error {
        Error::malformed(format!("<{}> {what}", excerpt(&self.name))).on_line(self.line)
    }

    pub fn wrong(&self, name: &str, wanted: &str) -> Error {
        self.error(format!("has {name}=\"{}\", which is not {wanted}", excerpt(self.get(name).unwrap_or_default())))
    }

    /// Leaves out names that are not plain words. They are not Tiled's, and `tiled` would take `a:data` for `data`.
    pub fn write(&self, out: &mut String) {
        let is_word = |name: &str| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric());
        out.extend(["<", &self.name]);
        for (key, value) in self.attributes.iter().filter(|(key, _)| is_word(key)) {
            out.extend([" ", key, "=\"", &escape(value), "\""]);
        }
        out.extend([">", &escape(&self.text)]);
        self.children.iter().filter(|child| is_word(&child.name)).for_each(|child| child.write(out));
        out.extend(["</", &self.name, ">"]);
    }
}

fn not_xml(cause: impl ToString) -> Error {
    Error::malformed(format!("the XML is damaged: {}", excerpt(&cause.to_string())))
}
