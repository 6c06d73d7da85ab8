//! Parses an effect's YAML into values that remember their lines.

use super::lenient_yaml;
use crate::error::{excerpt, suggest};
use crate::source::{Snippet, SourceLine};
use crate::{ShaderError, ShaderErrorKind, ShaderResult};
use std::collections::{HashMap, HashSet};
use std::fmt;
use std::rc::Rc;
use yaml_rust2::parser::{Event, Parser};

const DEPTH_LIMIT: usize = 32;
/// An alias counts in full at each use, because a few lines of aliases can expand to billions of values.
const VALUE_LIMIT: usize = 100_000;
/// A long string counts as several values.
const BYTES_PER_VALUE: usize = 32;
const MAX_KEY_WARNINGS: usize = 16;

#[derive(Clone)]
pub(crate) struct Yaml {
    pub location: SourceLine,
    value: Rc<YamlValue>,
    /// The number of values inside this one, plus one for itself.
    size: usize,
    depth: usize,
}

enum YamlValue {
    Text(String),
    List(Vec<Yaml>),
    Map { entries: Vec<YamlEntry>, indices: HashMap<String, usize> },
}

#[derive(Clone)]
pub(crate) struct YamlEntry {
    pub key: Yaml,
    pub value: Yaml,
}

pub(super) fn parse(block: &Snippet) -> ShaderResult<Yaml> {
    let text = lenient_yaml::to_strict(&block.text);
    let mut reader =
        YamlReader { parser: Parser::new_from_str(&text), start: block.location(0), anchors: HashMap::new() };
    reader.value(0)?.ok_or_else(|| reader.start.error("the CCEffect block is empty"))
}

struct YamlReader<'a> {
    parser: Parser<std::str::Chars<'a>>,
    start: SourceLine,
    anchors: HashMap<usize, Yaml>,
}

impl YamlReader<'_> {
    fn at(&self, line: usize) -> SourceLine {
        self.start.source.at(self.start.line + line.saturating_sub(1) as u32)
    }

    /// Reads the next value. Returns `None` at the end of a list, a map or the text.
    fn value(&mut self, depth: usize) -> ShaderResult<Option<Yaml>> {
        let (event, marker) = self.parser.next_token().map_err(|cause| {
            self.at(cause.marker().line()).error(format!("the YAML is malformed: {}", cause.info()))
        })?;
        let location = self.at(marker.line());
        let (mut size, mut inner_depth) = (1, 0);
        let (value, anchor) = match event {
            Event::StreamStart | Event::DocumentStart => return self.value(depth),
            Event::Alias(id) => {
                let value = self.anchors.get(&id).ok_or_else(|| location.error("this alias is inside its own anchor"));
                return value.cloned().map(Some);
            }
            Event::Scalar(text, _, anchor, _) => {
                size += text.len() / BYTES_PER_VALUE;
                (YamlValue::Text(text), anchor)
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
                (if matches!(event, Event::MappingStart(..)) { map(&items)? } else { YamlValue::List(items) }, anchor)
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

fn too_large(location: &SourceLine) -> ShaderError {
    let message = format!("once expanded, the YAML is past the limit of {VALUE_LIMIT} values, {DEPTH_LIMIT} deep");
    ShaderError { kind: ShaderErrorKind::Limit, ..location.error(message) }
}

/// Pairs keys with values, and merges in the maps that `<<` names. The map's own keys win, then earlier merges.
fn map(items: &[Yaml]) -> ShaderResult<YamlValue> {
    let (merges, own): (Vec<_>, Vec<_>) = items.as_chunks().0.iter().partition(|[key, _]| key.text() == "<<");
    let mut entries = Vec::new();
    let mut keys = HashSet::new();
    for [key, value] in own {
        if !keys.insert(key.text()) {
            return Err(key.error(format!("the key `{}` stands twice", excerpt(key.text()))));
        }
        entries.push(YamlEntry { key: key.clone(), value: value.clone() });
    }
    let merged = merges.into_iter().flat_map(|[_, maps]| maps.items()).flat_map(Yaml::entries);
    entries.extend(merged.filter(|entry| keys.insert(entry.key.text())).cloned());
    let indices = entries.iter().map(|entry| entry.key.text().to_owned()).zip(0..).collect();
    Ok(YamlValue::Map { entries, indices })
}

impl Yaml {
    pub fn error(&self, message: impl fmt::Display) -> ShaderError {
        self.location.error(message)
    }

    /// Applies the size limit to a value that is used `uses` times without an alias.
    pub fn check_uses(&self, uses: usize) -> ShaderResult {
        if self.size.saturating_mul(uses) > VALUE_LIMIT { Err(too_large(&self.location)) } else { Ok(()) }
    }

    /// Empty for a list or a map.
    pub fn text(&self) -> &str {
        if let YamlValue::Text(text) = &*self.value { text } else { "" }
    }

    /// A list's items. Any other value counts as a list of one.
    pub fn items(&self) -> &[Self] {
        if let YamlValue::List(items) = &*self.value { items } else { std::slice::from_ref(self) }
    }

    pub fn entries(&self) -> &[YamlEntry] {
        if let YamlValue::Map { entries, .. } = &*self.value { entries } else { &[] }
    }

    /// Looks up a key. A key whose value is null counts as absent.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let YamlValue::Map { entries, indices } = &*self.value else { return None };
        let value = &entries[*indices.get(key)?].value;
        (!matches!(&*value.value, YamlValue::Text(text) if matches!(text.as_str(), "" | "~" | "null"))).then_some(value)
    }

    pub fn require(&self, key: &str) -> ShaderResult<&Self> {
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

    /// Looks up the word under `key` in `choices`. Creator accepts an unknown word, so that is only a warning.
    pub fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)], warnings: &mut Vec<ShaderError>) -> Option<T> {
        let word = self.get(key)?;
        let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.text()));
        if chosen.is_none() {
            let advice = suggest(word.text(), &Vec::from_iter(choices.iter().map(|(name, _)| name)));
            let message = format!("Creator has no {key} `{}`, so the default is used; {advice}", excerpt(word.text()));
            warnings.push(word.location.warning(message));
        }
        chosen.map(|(_, value)| *value)
    }

    pub fn warn_of_unknown_keys(&self, known: &[&str], warnings: &mut Vec<ShaderError>) {
        let unknown = self.entries().iter().map(|entry| &entry.key).filter(|key| !known.contains(&key.text()));
        for key in unknown.take(MAX_KEY_WARNINGS) {
            let (name, advice) = (excerpt(key.text()), suggest(key.text(), known));
            warnings.push(key.location.warning(format!("Creator ignores the key `{name}` here; {advice}")));
        }
    }
}
