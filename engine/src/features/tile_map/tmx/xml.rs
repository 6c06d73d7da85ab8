//! Parses an XML file, and reads typed attributes with errors that give the line.
//!
//! As in Tiled, an optional attribute with a bad value counts as absent. Here that also gives a warning.

use super::blame;
use super::warnings::MapWarnings;
use crate::base::{Budget, excerpt, suggest};
use crate::features::tile_map::{past_limit, properties::parse_color};
use crate::io::files::folder_of;
use crate::io::text;
use crate::{Color, Error, ErrorKind, Result};
use glam::Vec2;
use std::cell::OnceCell;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;

const WHOLE_NUMBER: &str = "a whole number in range";
/// Sums and products of numbers up to this size stay finite.
const LARGEST_NUMBER: f32 = 1e9;
/// Class and list properties are read recursively, so deeper nesting could overflow the stack.
const MAX_DEPTH: i32 = 64;
/// The parser compares every pair of an element's attributes. Tiled writes at most 20.
const MAX_ATTRIBUTES: usize = 64;
/// Elements and comments in one file, apart from `<tile>`s. A few bytes of XML can cost hundreds in memory.
const MAX_ELEMENTS: usize = 1_000_000;
/// How markup that is not a tag starts and ends: CDATA, a comment, the XML declaration, and the DOCTYPE.
const NON_TAGS: [(&str, &str); 4] = [("<![", "]]>"), ("<!--", "-->"), ("<?", "?>"), ("<!", ">")];

/// Parses `bytes`, the content of `file`, and passes the root element to `read`.
pub fn parse_xml<T>(
    bytes: &[u8],
    file: &Path,
    root_name: &str,
    warnings: &MapWarnings,
    read: impl FnOnce(XmlElement<'_>) -> Result<T>,
) -> Result<T> {
    let decoded = text::decode(bytes);
    let mut xml = String::new();
    copy_root(&decoded.text, &mut xml).map_err(|error| error.on_line(last_line(&xml)))?;
    // Comments are blank by now. Anywhere else, a misread character would silently change a name or a value.
    if decoded.is_lossy
        && let Some(position) = xml.find(char::REPLACEMENT_CHARACTER)
    {
        return Err(text::not_utf8().on_line(last_line(&xml[..position])));
    }
    let document = roxmltree::Document::parse(&xml).map_err(|cause| match cause {
        roxmltree::Error::NoRootNode => Error::malformed("the file holds no XML; save it from Tiled as TMX, TSX or TX"),
        roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream => {
            Error::malformed("the file is cut short").on_line(last_line(&decoded.text))
        }
        _ => Error::malformed(format!("the XML is damaged: {}", excerpt(&cause.to_string()))).on_line(cause.pos().row),
    })?;
    let source = XmlSource { path: file, line_breaks: OnceCell::new(), warnings };
    let root = XmlElement { node: document.root_element(), source: &source };
    if root.name() != root_name {
        return Err(root.error(format!("starts the file, where a Tiled {root_name} has <{root_name}>")));
    }
    read(root)
}

/// What the elements of one file share.
struct XmlSource<'a> {
    path: &'a Path,
    /// The offset of each line break in the XML. The first fault computes them.
    line_breaks: OnceCell<Vec<usize>>,
    warnings: &'a MapWarnings,
}

#[derive(Clone, Copy)]
pub struct XmlElement<'a> {
    pub node: roxmltree::Node<'a, 'a>,
    source: &'a XmlSource<'a>,
}

impl<'a> XmlElement<'a> {
    /// The file that holds the element.
    pub fn file(self) -> &'a Path {
        self.source.path
    }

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

    /// The value, unless it is absent or blank.
    pub fn filled(self, key: &str) -> Option<&'a str> {
        self.get(key).filter(|text| !text.trim().is_empty())
    }

    /// Tiled 1.9 writes `class` where other versions write `type`.
    pub fn class(self) -> Option<&'a str> {
        self.get("class").or(self.get("type"))
    }

    /// Joins a path that is written in this element's file to that file's folder.
    pub fn resolve(self, path: &str) -> PathBuf {
        folder_of(self.file()).join(path.replace('\\', "/"))
    }

    pub fn integer<T: FromStr>(self, key: &str) -> Option<T> {
        self.parsed(key, WHOLE_NUMBER, parse_integer)
    }

    /// An integer that must be present and valid.
    pub fn required<T: FromStr>(self, key: &str) -> Result<T> {
        let text = self.get(key).ok_or_else(|| self.error(format!("has no `{key}`")))?;
        parse_integer(text.trim()).ok_or_else(|| self.bad_value(key, WHOLE_NUMBER))
    }

    pub fn required_pair<T: FromStr>(self, x: &str, y: &str) -> Result<[T; 2]> {
        Ok([self.required(x)?, self.required(y)?])
    }

    /// Two integers that are 0 by default.
    pub fn pair<T: FromStr + Default>(self, x: &str, y: &str) -> [T; 2] {
        [x, y].map(|key| self.integer(key).unwrap_or_default())
    }

    pub fn number(self, key: &str, default: f32) -> f32 {
        self.parsed(key, "a number in range", parse_number).unwrap_or(default)
    }

    pub fn vector(self, x: &str, y: &str, default: Vec2) -> Vec2 {
        Vec2::new(self.number(x, default.x), self.number(y, default.y))
    }

    pub fn flag(self, key: &str, default: bool) -> bool {
        self.integer(key).map_or(default, |value: i32| value != 0)
    }

    pub fn color(self, key: &str) -> Option<Color> {
        self.parsed(key, "a colour", parse_color)
    }

    /// The first of `choices` is the default.
    pub fn choice<T: Copy>(self, key: &str, choices: &[(&str, T)]) -> T {
        let word = self.filled(key).unwrap_or(choices[0].0);
        let chosen = choices.iter().find(|(name, _)| *name == word);
        if chosen.is_none() {
            self.warn(self.bad_value(key, format!("known; {}", suggest(word, choices.iter().map(|(name, _)| *name)))));
        }
        chosen.unwrap_or(&choices[0]).1
    }

    /// If `parse` fails, this warns of what was `expected`.
    pub fn parsed<T>(self, key: &str, expected: &str, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
        let value = parse(self.filled(key)?.trim());
        if value.is_none() {
            self.warn(self.bad_value(key, expected));
        }
        value
    }

    /// Warns of a fault in this element, or in a file that it links to. Returns the fault, with this file's name.
    pub fn warn(self, fault: Error) -> Error {
        let fault = blame(self.file())(fault);
        self.source.warnings.add(&fault);
        fault
    }

    /// Like [`warn`](Self::warn), but passing a limit stops the whole map.
    pub fn tolerate(self, fault: Error) -> Result<Error> {
        if fault.kind() == ErrorKind::Limit { Err(fault) } else { Ok(self.warn(fault)) }
    }

    pub fn line(self) -> u32 {
        let xml = self.node.document().input_text();
        let breaks = self.source.line_breaks.get_or_init(|| xml.match_indices('\n').map(|(at, _)| at).collect());
        breaks.partition_point(|at| *at < self.node.range().start) as u32 + 1
    }

    pub fn error(self, problem: impl Display) -> Error {
        Error::malformed(format!("<{}> {problem}", excerpt(self.name()))).on_line(self.line())
    }

    pub fn bad_value(self, key: &str, expected: impl Display) -> Error {
        self.error(format!("has {key}=\"{}\", which is not {expected}", excerpt(self.get(key).unwrap_or_default())))
    }
}

/// Scripts that write maps often put `32.0` for 32.
pub(super) fn parse_integer<T: FromStr>(text: &str) -> Option<T> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    whole.parse().ok().filter(|_| fraction.bytes().all(|digit| digit == b'0'))
}

pub(super) fn parse_number(text: &str) -> Option<f32> {
    text.parse().ok().filter(|number: &f32| number.abs() <= LARGEST_NUMBER)
}

/// Copies the root element into `xml`, keeping each line's number, and checks the limits above. `roxmltree` sets no
/// bound on its own work, and refuses sloppy XML that Cocos loads.
///
/// Text around the root is dropped. Comments, the XML declaration and the DOCTYPE become blank comments, so their
/// content cannot be malformed, and no entity can be declared and then expanded without bound.
fn copy_root(mut rest: &str, xml: &mut String) -> Result {
    let mut element_budget = Budget::new("the file's contents", MAX_ELEMENTS, "XML elements");
    let mut depth = 0;
    while let Some(start) = rest.find('<') {
        let (text, markup) = rest.split_at(start);
        match depth {
            0 => xml.extend(text.matches('\n')),
            _ => xml.push_str(&text.replace('>', "&gt;")),
        }
        let is_end_tag = markup.starts_with("</");
        element_budget.spend(usize::from(!is_end_tag && !markup.starts_with("<tile")))?;
        if let Some((_, end)) = NON_TAGS.iter().find(|(start, _)| markup.starts_with(start)) {
            let whole = markup.split_inclusive(end).next().unwrap_or(markup);
            rest = &markup[whole.len()..];
            match *end {
                "]]>" => xml.push_str(whole),
                _ => xml.extend(["<!--"].into_iter().chain(whole.matches('\n')).chain(["-->"])),
            }
            continue;
        }
        rest = copy_tag(markup, xml)?;
        depth += if is_end_tag { -1 } else { i32::from(!xml.ends_with("/>")) };
        match depth {
            ..=0 => break,
            1..=MAX_DEPTH => {}
            _ => return Err(past_limit(MAX_DEPTH, "levels of nesting")),
        }
    }
    Ok(())
}

/// Copies the tag at the start of `text`, and returns the text after it.
fn copy_tag<'a>(text: &'a str, xml: &mut String) -> Result<&'a str> {
    let mut open_quote = None;
    let mut attributes = 0;
    for (index, character) in text.char_indices() {
        match (character, open_quote) {
            // TMX has no namespaces. With no colon, a prefixed name is merely unknown, and needs no declaration.
            (':', None) => xml.push('_'),
            ('<', Some(_)) => xml.push_str("&lt;"),
            // The space between two attributes is missing.
            ('a'..='z' | 'A'..='Z', None) if xml.ends_with(['"', '\'']) => xml.extend([' ', character]),
            _ => xml.push(character),
        }
        match (character, open_quote) {
            ('>', None) => return Ok(&text[index + 1..]),
            ('=', None) if attributes == MAX_ATTRIBUTES => return Err(past_limit(attributes, "attributes in a tag")),
            ('=', None) => attributes += 1,
            ('"' | '\'', None) => open_quote = Some(character),
            _ => open_quote = open_quote.filter(|quote| *quote != character),
        }
    }
    Ok("")
}

fn last_line(text: &str) -> u32 {
    text.matches('\n').count() as u32 + 1
}
