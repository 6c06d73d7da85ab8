//! A JSON tree that remembers where each key stood, so that errors can name the line.

use crate::base::error::{Error, ErrorKind, Result, excerpt};
use crate::base::limits::{self, SCENE_FILE_NODES};
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use std::cell::Cell;
use std::fmt;
use std::path::PathBuf;

/// Each level of nodes is a list and an object. The rest is room for what the deepest node holds.
const DEEPEST: usize = 2 * limits::SCENE_FILE_DEPTH + 16;
const NODE_LISTS: [&str; 3] = ["nodes", "children", "cameras"];

pub(crate) struct Document {
    pub path: PathBuf,
    pub top: Json,
    text: String,
}

pub(crate) enum Json {
    Null,
    Bool(bool),
    Number(f64),
    Text(Box<str>),
    List(Box<[Json]>),
    /// Sorted by key.
    Object(Box<[Member]>),
}

pub(crate) struct Member {
    pub key: Box<str>,
    /// In bytes from the start of the text.
    pub offset: usize,
    pub value: Json,
}

impl Document {
    pub fn parse(path: PathBuf, text: String) -> Result<Self> {
        let progress = Progress { text: &text, ..Progress::default() };
        let mut parser = serde_json::Deserializer::from_str(&text);
        let parsed = Reader { progress: &progress, depth: 0, lists_nodes: false }.deserialize(&mut parser);
        match parsed.and_then(|top| parser.end().map(|()| top)) {
            Ok(top) => Ok(Self { path, top, text }),
            Err(_) if text.trim().is_empty() => Err(Error::malformed("the file is empty").in_file(&path)),
            Err(cause) => {
                let (line, column) = (cause.line(), cause.column());
                let message = cause.to_string().replace(&format!(" at line {line} column {column}"), "");
                let error = match cause.is_data() {
                    true if progress.is_past_limit.get() => Error::new(ErrorKind::Limit, message),
                    true => Error::invalid(message),
                    false => Error::malformed(format!("this is not valid JSON: {message} at column {column}")),
                };
                let line = progress.repeated_key.get().map_or(line as u32, |offset| line_at(&text, offset));
                Err(error.in_file(&path).on_line(line))
            }
        }
    }

    pub fn line_at(&self, offset: usize) -> u32 {
        line_at(&self.text, offset)
    }
}

fn line_at(text: &str, offset: usize) -> u32 {
    text[..offset].matches('\n').count() as u32 + 1
}

#[derive(Default)]
struct Progress<'a> {
    text: &'a str,
    /// That of the latest key.
    offset: Cell<usize>,
    /// Counted here, so that a file with too many is refused before it has all been read.
    nodes: Cell<usize>,
    is_past_limit: Cell<bool>,
    /// Its offset. The parser's own place is by then the end of the object.
    repeated_key: Cell<Option<usize>>,
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    progress: &'a Progress<'a>,
    depth: usize,
    lists_nodes: bool,
}

impl Reader<'_> {
    fn deeper<E: de::Error>(self) -> Result<Self, E> {
        if self.depth == DEEPEST {
            return Err(
                self.past_limit(format!("this nests deeper than the limit of {} levels", limits::SCENE_FILE_DEPTH))
            );
        }
        Ok(Self { depth: self.depth + 1, lists_nodes: false, ..self })
    }

    fn count_item<E: de::Error>(self, index: usize) -> Result<(), E> {
        self.progress.nodes.update(|nodes| nodes + usize::from(self.lists_nodes));
        if self.progress.nodes.get() > SCENE_FILE_NODES {
            Err(self.past_limit(format!("the scene is past the limit of {SCENE_FILE_NODES} nodes")))
        } else if index == SCENE_FILE_NODES {
            Err(self.past_limit(format!("this list is past the limit of {SCENE_FILE_NODES} items")))
        } else {
            Ok(())
        }
    }

    fn past_limit<E: de::Error>(self, message: String) -> E {
        self.progress.is_past_limit.set(true);
        E::custom(message)
    }
}

impl<'de> DeserializeSeed<'de> for Reader<'_> {
    type Value = Json;

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<Json, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Reader<'_> {
    type Value = Json;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Json, E> {
        Ok(Json::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Json, E> {
        Ok(Json::Number(value as f64))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Json, E> {
        Ok(Json::Number(value as f64))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Json, E> {
        Ok(Json::Number(value))
    }

    fn visit_str<E>(self, value: &str) -> Result<Json, E> {
        Ok(Json::Text(value.into()))
    }

    /// A string with no escape in it is a slice of the text, and so tells where the parser is.
    fn visit_borrowed_str<E>(self, value: &'de str) -> Result<Json, E> {
        self.progress.offset.set(value.as_ptr().addr() - self.progress.text.as_ptr().addr());
        Ok(Json::Text(value.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Json, A::Error> {
        let (inner, mut items) = (self.deeper()?, Vec::new());
        while let Some(item) = list.next_element_seed(inner)? {
            self.count_item(items.len())?;
            items.push(item);
        }
        Ok(Json::List(items.into()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Json, A::Error> {
        let (inner, mut members) = (self.deeper()?, Vec::new());
        while let Some(Json::Text(key)) = object.next_key_seed(inner)? {
            let reader = Reader { lists_nodes: NODE_LISTS.contains(&&*key), ..inner };
            members.push(Member { key, offset: self.progress.offset.get(), value: object.next_value_seed(reader)? });
        }
        members.sort_by(|a, b| a.key.cmp(&b.key));
        match members.array_windows().find(|[a, b]| a.key == b.key) {
            Some([_, again]) => {
                self.progress.repeated_key.set(Some(again.offset));
                Err(de::Error::custom(format!("the key `{}` stands twice", excerpt(&again.key))))
            }
            None => Ok(Json::Object(members.into())),
        }
    }
}
