//! Parses an XML file, and reads typed attributes with errors that give the line.

use super::prescan::{last_line, prescan};
use crate::base::{excerpt, suggest};
use crate::features::tile_map::data::parse_color;
use crate::io::files::folder_of;
use crate::io::text;
use crate::{Color, Error, Result};
use glam::Vec2;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;

/// Sums and products of numbers up to this size stay finite.
const LARGEST_NUMBER: f32 = 1e9;

/// Parses `bytes`, the content of `file`, and passes the root element to `read`.
pub fn parse_xml<T>(
    bytes: &[u8],
    file: &Path,
    root_name: &str,
    read: impl FnOnce(XmlElement<'_>) -> Result<T>,
) -> Result<T> {
    let decoded = text::decode(bytes);
    let xml = prescan(&decoded.text)?;
    // Comments are blank by now. Anywhere else, a misread character would silently change a name or a value.
    if decoded.is_lossy
        && let Some(position) = xml.find(char::REPLACEMENT_CHARACTER)
    {
        return Err(text::not_utf8().on_line(last_line(&xml[..position])));
    }
    let document = roxmltree::Document::parse(&xml).map_err(|cause| match cause {
        roxmltree::Error::NoRootNode => Error::malformed("the file holds no XML; save it from Tiled as TMX, TSX or TX"),
        roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream => {
            Error::malformed("the file is cut short").on_line(last_line(&xml))
        }
        _ => Error::malformed(format!("the XML is damaged: {}", excerpt(&cause.to_string()))).on_line(cause.pos().row),
    })?;
    let root = XmlElement { node: document.root_element(), file };
    if root.name() != root_name {
        return Err(root.error(format!("starts the file, where a Tiled {root_name} has <{root_name}>")));
    }
    read(root)
}

#[derive(Clone, Copy)]
pub struct XmlElement<'a> {
    pub node: roxmltree::Node<'a, 'a>,
    /// The file that holds the element.
    pub file: &'a Path,
}

impl<'a> XmlElement<'a> {
    pub fn name(self) -> &'a str {
        self.node.tag_name().name()
    }

    pub fn all_children(self) -> impl DoubleEndedIterator<Item = Self> {
        self.node.children().filter(roxmltree::Node::is_element).map(move |node| Self { node, ..self })
    }

    pub fn children(self, name: &'static str) -> impl DoubleEndedIterator<Item = Self> {
        self.all_children().filter(move |child| child.name() == name)
    }

    /// The last child with that name.
    pub fn child(self, name: &'static str) -> Option<Self> {
        self.children(name).next_back()
    }

    /// The text directly inside the element.
    pub fn text(self) -> String {
        self.node.children().filter(roxmltree::Node::is_text).filter_map(|node| node.text()).collect()
    }

    pub fn get(self, key: &str) -> Option<&'a str> {
        self.node.attribute(key)
    }

    /// Tiled 1.9 writes `class` where other versions write `type`.
    pub fn class(self) -> Option<&'a str> {
        self.get("class").or(self.get("type"))
    }

    /// Joins a path that is written in this element's file to that file's folder.
    pub fn resolve(self, path: &str) -> PathBuf {
        folder_of(self.file).join(path.replace('\\', "/"))
    }

    pub fn integer<T: FromStr>(self, key: &str) -> Result<Option<T>> {
        self.parsed(key, "a whole number in range", |text| text.parse().ok())
    }

    /// An integer or a string that must be present.
    pub fn required<T: FromStr>(self, key: &str) -> Result<T> {
        self.integer(key)?.ok_or_else(|| self.error(format!("has no `{key}`")))
    }

    pub fn required_pair<T: FromStr>(self, x: &str, y: &str) -> Result<[T; 2]> {
        Ok([self.required(x)?, self.required(y)?])
    }

    pub fn number(self, key: &str, default: f32) -> Result<f32> {
        Ok(self.parsed(key, "a number in range", parse_number)?.unwrap_or(default))
    }

    pub fn vector(self, x: &str, y: &str, default: Vec2) -> Result<Vec2> {
        Ok(Vec2::new(self.number(x, default.x)?, self.number(y, default.y)?))
    }

    pub fn flag(self, key: &str, default: bool) -> Result<bool> {
        Ok(self.integer(key)?.map_or(default, |value: i32| value == 1))
    }

    pub fn color(self, key: &str) -> Result<Option<Color>> {
        self.parsed(key, "a colour", parse_color)
    }

    /// The first of `choices` is the default.
    pub fn choice<T: Copy>(self, key: &str, choices: &[(&str, T)]) -> Result<T> {
        let word = self.get(key).unwrap_or(choices[0].0);
        let unknown =
            || self.bad_value(key, format!("known; {}", suggest(word, choices.iter().map(|(name, _)| *name))));
        choices.iter().find(|(name, _)| *name == word).map(|(_, value)| *value).ok_or_else(unknown)
    }

    /// Returns `None` if the attribute is absent, and an error that says what is `expected` if `parse` fails.
    pub fn parsed<T>(self, key: &str, expected: &str, parse: impl Fn(&str) -> Option<T>) -> Result<Option<T>> {
        self.get(key).map(|text| parse(text).ok_or_else(|| self.bad_value(key, expected))).transpose()
    }

    /// This counts the lines before the element, so call it only for an error.
    pub fn line(self) -> u32 {
        self.node.document().text_pos_at(self.node.range().start).row
    }

    pub fn error(self, problem: impl Display) -> Error {
        Error::malformed(format!("<{}> {problem}", excerpt(self.name()))).on_line(self.line())
    }

    pub fn bad_value(self, key: &str, expected: impl Display) -> Error {
        self.error(format!("has {key}=\"{}\", which is not {expected}", excerpt(self.get(key).unwrap_or_default())))
    }
}

pub(super) fn parse_number(text: &str) -> Option<f32> {
    text.parse().ok().filter(|number: &f32| number.abs() <= LARGEST_NUMBER)
}
