//! Parses JSON into a tree that records where each key is in the text, so that errors can name the line.

use crate::base::limits::{SCENE_FILE_DEPTH, SCENE_FILE_NODES};
use crate::base::{Budget, excerpt};
use crate::{Error, ErrorKind, Result};
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use std::path::PathBuf;
use std::{fmt, mem};

/// Each level of nodes is a list and an object. The rest is room for the deepest node's own values.
const MAX_JSON_DEPTH: usize = 2 * SCENE_FILE_DEPTH + 16;
/// The keys of the lists whose items count as nodes.
const NODE_LISTS: [&str; 3] = ["nodes", "children", "cameras"];

pub(crate) struct JsonDocument {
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
    Object(Box<[JsonMember]>),
}

pub(crate) struct JsonMember {
    pub key: Box<str>,
    /// The key's position, in bytes from the start of the text.
    pub offset: usize,
    pub value: Json,
}

impl JsonDocument {
    pub fn parse(path: PathBuf, text: String) -> Result<Self> {
        if text.trim().is_empty() {
            return Err(Error::malformed("the file is empty").in_file(&path));
        }
        let nodes = Budget::new("the scene's nodes and cameras", SCENE_FILE_NODES, "nodes");
        let mut builder = JsonBuilder { text: &text, offset: 0, depth: 0, is_node_list: false, nodes, refusal: None };
        let mut parser = serde_json::Deserializer::from_str(&text);
        match builder.deserialize(&mut parser).and_then(|top| parser.end().map(|()| top)) {
            Ok(top) => Ok(Self { path, top, text }),
            Err(cause) => {
                let (line, column) = (cause.line(), cause.column());
                let message = cause.to_string().replace(&format!(" at line {line} column {column}"), "");
                let syntax_error = Error::malformed(format!("this is not valid JSON: {message} at column {column}"));
                let error = builder.refusal.unwrap_or(syntax_error);
                let line = error.line().unwrap_or(line as u32);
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

/// Builds the tree as serde parses. It checks the limits as it goes, so that a huge file is refused early.
struct JsonBuilder<'a> {
    text: &'a str,
    /// The position of the latest string, which is usually a key.
    offset: usize,
    depth: usize,
    /// Whether the next value stands under one of the `NODE_LISTS` keys.
    is_node_list: bool,
    nodes: Budget,
    /// Why the builder stopped the parser. Serde's own error would lose the kind and the line.
    refusal: Option<Error>,
}

impl JsonBuilder<'_> {
    /// Enters a list or an object.
    fn descend<E: de::Error>(&mut self) -> Result<(), E> {
        self.depth += 1;
        if self.depth > MAX_JSON_DEPTH {
            let message = format!("this nests deeper than the limit of {SCENE_FILE_DEPTH} levels");
            return Err(self.refuse(Error::new(ErrorKind::Limit, message)));
        }
        Ok(())
    }

    fn refuse<E: de::Error>(&mut self, error: Error) -> E {
        E::custom(self.refusal.insert(error))
    }
}

impl<'de> DeserializeSeed<'de> for &mut JsonBuilder<'_> {
    type Value = Json;

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<Json, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut JsonBuilder<'_> {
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

    /// A string with no escapes is a slice of the text, so its address reveals the parser's position.
    fn visit_borrowed_str<E>(self, value: &'de str) -> Result<Json, E> {
        self.offset = value.as_ptr().addr() - self.text.as_ptr().addr();
        Ok(Json::Text(value.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Json, A::Error> {
        let nodes_per_item = usize::from(mem::take(&mut self.is_node_list));
        let mut items = Vec::new();
        self.descend()?;
        while let Some(item) = list.next_element_seed(&mut *self)? {
            self.nodes.spend(nodes_per_item).map_err(|error| self.refuse(error))?;
            self.is_node_list = false;
            items.push(item);
        }
        self.depth -= 1;
        Ok(Json::List(items.into()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Json, A::Error> {
        let mut members = Vec::new();
        self.descend()?;
        while let Some(Json::Text(key)) = object.next_key_seed(&mut *self)? {
            self.is_node_list = NODE_LISTS.contains(&&*key);
            members.push(JsonMember { key, offset: self.offset, value: object.next_value_seed(&mut *self)? });
        }
        self.depth -= 1;
        members.sort_by(|a, b| a.key.cmp(&b.key));
        if let Some([_, again]) = members.array_windows().find(|[a, b]| a.key == b.key) {
            let error = Error::invalid(format!("the key `{}` stands twice", excerpt(&again.key)));
            return Err(self.refuse(error.on_line(line_at(self.text, again.offset))));
        }
        Ok(Json::Object(members.into()))
    }
}
