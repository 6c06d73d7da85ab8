//! An effect's YAML, as values that know their lines.

use super::tidy;
use crate::base::error::{Error, ErrorKind, Result, excerpt, suggest};
use crate::shader::source::{Location, Snippet};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use yaml_rust2::parser::{Event, Parser};

const DEPTH_LIMIT: usize = 32;
/// Counting what an alias stands for each time, which is how a few lines can ask for billions.
const VALUE_LIMIT: usize = 100_000;
/// A long string counts as several values.
const BYTES_TO_A_VALUE: usize = 32;

#[derive(Clone)]
pub(super) struct Yaml {
    pub location: Location,
    value: Rc<Value>,
    /// The values in it, itself included.
    size: usize,
    depth: usize,
}

enum Value {
    Text(String),
    List(Vec<Yaml>),
    Map { members: Vec<Member>, places: HashMap<String, usize> },
}

#[derive(Clone)]
pub(super) struct Member {
    pub key: Yaml,
    pub value: Yaml,
}

pub(super) fn parse(block: &Snippet) -> Result<Yaml> {
    let text = tidy::as_creator_reads(&block.text);
    let mut reader = Reader { parser: Parser::new_from_str(&text), start: block.location(0), anchors: HashMap::new() };
    reader.value(0)?.ok_or_else(|| reader.start.error("the CCEffect block is empty"))
}

struct Reader<'a> {
    parser: Parser<std::str::Chars<'a>>,
    start: Location,
    anchors: HashMap<usize, Yaml>,
}

impl Reader<'_> {
    fn at(&self, line: usize) -> Location {
        self.start.source.at(self.start.line + line.saturating_sub(1) as u32)
    }

    /// `None` at the end of a list, a map or the text.
    fn value(&mut self, depth: usize) -> Result<Option<Yaml>> {
        let next = self.parser.next_token();
        let (event, marker) = next.map_err(|fault| {
            self.at(fault.marker().line()).error(format!("the YAML is malformed: {}", fault.info()))
        })?;
        let location = self.at(marker.line());
        let (mut size, mut inner_depth) = (1, 0);
        let (value, anchor) = match event {
            Event::StreamStart | Event::DocumentStart => return self.value(depth),
            Event::Alias(id) => {
                return self
                    .anchors
                    .get(&id)
                    .cloned()
                    .map(Some)
                    .ok_or_else(|| location.error("this alias is inside its own anchor"));
            }
            Event::Scalar(text, _, anchor, _) => {
                size += text.len() / BYTES_TO_A_VALUE;
                (Value::Text(text), anchor)
            }
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                let mut items = Vec::new();
                if depth == DEPTH_LIMIT {
                    return Err(too_large(&location));
                }
                while let Some(item) = self.value(depth + 1)? {
                    (size, inner_depth) = (size + item.size, item.depth.max(inner_depth));
                    if size > VALUE_LIMIT || inner_depth >= DEPTH_LIMIT {
                        return Err(too_large(&location));
                    }
                    items.push(item);
                }
                (if matches!(event, Event::MappingStart(..)) { map(&items)? } else { Value::List(items) }, anchor)
            }
            _ => return Ok(None),
        };
        let yaml = Yaml { location, value: Rc::new(value), size, depth: inner_depth + 1 };
        if anchor > 0 {
            self.anchors.insert(anchor, yaml.clone());
        }
        Ok(Some(yaml))
    }
}

fn too_large(location: &Location) -> Error {
    let fault = format!("once expanded, the YAML is past the limit of {VALUE_LIMIT} values, {DEPTH_LIMIT} deep");
    location.error(fault).of_kind(ErrorKind::Limit)
}

/// Pairs keys with values, and takes in the maps that `<<` names. A map's own keys win, and then the earlier map's.
fn map(items: &[Yaml]) -> Result<Value> {
    let (merges, own): (Vec<_>, Vec<_>) = items.as_chunks().0.iter().partition(|[key, _]| key.text() == "<<");
    let (mut members, mut keys) = (Vec::new(), HashSet::new());
    for [key, value] in own {
        if !keys.insert(key.text()) {
            return Err(key.error(format!("the key `{}` stands twice", excerpt(key.text()))));
        }
        members.push(Member { key: key.clone(), value: value.clone() });
    }
    let merged = merges.into_iter().flat_map(|[_, maps]| maps.items()).flat_map(Yaml::members);
    members.extend(merged.filter(|member| keys.insert(member.key.text())).cloned());
    let places = members.iter().map(|member| member.key.text().to_owned()).zip(0..).collect();
    Ok(Value::Map { members, places })
}

impl Yaml {
    pub fn error(&self, message: impl std::fmt::Display) -> Error {
        self.location.error(message)
    }

    /// For a value that stands for `uses` copies of itself with no alias.
    pub fn check_uses(&self, uses: usize) -> Result {
        if self.size.saturating_mul(uses) > VALUE_LIMIT { Err(too_large(&self.location)) } else { Ok(()) }
    }

    /// Empty for a list or a map.
    pub fn text(&self) -> &str {
        if let Value::Text(text) = &*self.value { text } else { "" }
    }

    /// Anything but a list is its own one item.
    pub fn items(&self) -> &[Self] {
        if let Value::List(items) = &*self.value { items } else { std::slice::from_ref(self) }
    }

    pub fn members(&self) -> &[Member] {
        if let Value::Map { members, .. } = &*self.value { members } else { &[] }
    }

    /// A key with a null value counts as left out.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let Value::Map { members, places } = &*self.value else { return None };
        let value = &members[*places.get(key)?].value;
        (!matches!(&*value.value, Value::Text(text) if matches!(text.as_str(), "" | "~" | "null"))).then_some(value)
    }

    pub fn require(&self, key: &str) -> Result<&Self> {
        self.get(key).ok_or_else(|| self.error(format!("the key `{key}` is missing")))
    }

    /// A boolean is 0 or 1.
    pub fn number(&self) -> Option<f64> {
        let boolean = self.text().to_lowercase().parse::<bool>().ok().map(f64::from);
        boolean.or(self.text().parse().ok()).filter(|number| (*number as f32).is_finite())
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        Some(self.get(key)?.number()? != 0.0)
    }

    /// Creator takes an unknown word without complaint, so this only warns.
    pub fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)], warnings: &mut Vec<Error>) -> Option<T> {
        let word = self.get(key)?;
        let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.text()));
        if chosen.is_none() {
            let advice = suggest(word.text(), choices.iter().map(|(name, _)| *name));
            let fault = format!("Creator has no {key} `{}`, so the default is used; {advice}", excerpt(word.text()));
            warnings.push(word.location.remark(fault));
        }
        chosen.map(|(_, value)| *value)
    }

    pub fn warn_of_unknown_keys(&self, known: &[&str], warnings: &mut Vec<Error>) {
        const MOST: usize = 16;
        for Member { key, .. } in self.members().iter().filter(|member| !known.contains(&member.key.text())).take(MOST)
        {
            let advice = suggest(key.text(), known.iter().copied());
            warnings
                .push(key.location.remark(format!("Creator ignores the key `{}` here; {advice}", excerpt(key.text()))));
        }
    }
}
