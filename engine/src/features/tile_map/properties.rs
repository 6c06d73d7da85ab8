//! Tiled's custom properties.

use crate::base::color::Color;
use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use tiled::PropertyValue;

/// The custom properties of a [map](crate::TileMap), a layer, a tile or an object. Clones share them.
///
/// Each getter gives `None` if the property is missing or is something else. Old maps hold only text, so the getters
/// also read text such as `"True"` and `"1.5"`.
#[derive(Clone, Default)]
#[doc(alias = "ValueMap")]
pub struct MapProperties {
    own: Option<Table>,
    /// A tile object's tile's.
    inherited: Option<Table>,
}

type Table = Rc<BTreeMap<String, MapValue>>;

/// One of some [`MapProperties`], with the type that it has in the file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum MapValue {
    /// A `bool`.
    Bool(bool),
    /// An `int`.
    Int(i32),
    /// A `float`.
    Float(f32),
    /// A `string`, a value with no type, or a colour or file that is not set.
    Text(String),
    /// A `color`.
    Color(Color),
    /// A `file`, as a path that can be loaded.
    File(PathBuf),
    /// The [id](crate::MapObject::id) of an object, or 0 for none.
    Object(u32),
    /// The members of a custom class that differ from its defaults, which Tiled keeps outside the map.
    Class(MapProperties),
    /// A `list`.
    List(Vec<MapValue>),
}

impl MapProperties {
    /// The property as the file has it.
    #[doc(alias = "getProperty")]
    pub fn get(&self, name: &str) -> Option<&MapValue> {
        self.own.iter().chain(&self.inherited).find_map(|table| table.get(name))
    }

    /// Whether it is there, and [true](Self::bool).
    pub fn is_true(&self, name: &str) -> bool {
        self.bool(name) == Some(true)
    }

    /// A `bool`; 1 or 0; or `true`, `false`, `yes` or `no` in any letter case.
    pub fn bool(&self, name: &str) -> Option<bool> {
        match self.get(name)? {
            MapValue::Bool(on) => Some(*on),
            MapValue::Int(number @ (0 | 1)) => Some(*number == 1),
            MapValue::Text(text) => {
                let is_among = |words: [&str; 3]| words.iter().any(|word| word.eq_ignore_ascii_case(text.trim()));
                is_among(["true", "yes", "1"]).then_some(true).or(is_among(["false", "no", "0"]).then_some(false))
            }
            _ => None,
        }
    }

    /// A whole number.
    pub fn int(&self, name: &str) -> Option<i32> {
        self.number(name).filter(|number| f64::from(*number as i32) == *number).map(|number| number as i32)
    }

    /// Any number.
    pub fn float(&self, name: &str) -> Option<f32> {
        self.number(name).map(|number| number as f32).filter(|number| number.is_finite())
    }

    /// A `string`, or a value with no type.
    pub fn text(&self, name: &str) -> Option<&str> {
        if let MapValue::Text(text) = self.get(name)? { Some(text) } else { None }
    }

    /// A `color`, or text in Tiled's form: `#rrggbb` or `#aarrggbb`.
    pub fn color(&self, name: &str) -> Option<Color> {
        match self.get(name)? {
            MapValue::Color(color) => Some(*color),
            MapValue::Text(text) => text.trim().parse().ok().map(super::color),
            _ => None,
        }
    }

    /// A `file`, as a path that can be loaded.
    pub fn file(&self, name: &str) -> Option<&Path> {
        if let MapValue::File(path) = self.get(name)? { Some(path) } else { None }
    }

    /// The id of an `object`, for [`TileMap::object_by_id`](crate::TileMap::object_by_id).
    pub fn object_id(&self, name: &str) -> Option<u32> {
        if let MapValue::Object(id @ 1..) = self.get(name)? { Some(*id) } else { None }
    }

    /// Every name and value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &MapValue)> {
        let is_hidden = |name: &String| self.own.as_ref().is_some_and(|own| own.contains_key(name));
        let inherited = self.inherited.iter().flat_map(|table| table.iter()).filter(move |(name, _)| !is_hidden(name));
        self.own.iter().flat_map(|table| table.iter()).chain(inherited).map(|(name, value)| (name.as_str(), value))
    }

    /// `folder` is the map's.
    pub(super) fn read(properties: &tiled::Properties, folder: &Path) -> Self {
        let entries = properties.iter().map(|(name, value)| (name.clone(), MapValue::read(value, folder)));
        Self { own: (!properties.is_empty()).then(|| Rc::new(entries.collect())), inherited: None }
    }

    pub(super) fn over(self, inherited: &Self) -> Self {
        Self { inherited: inherited.own.clone(), ..self }
    }

    fn number(&self, name: &str) -> Option<f64> {
        match self.get(name)? {
            MapValue::Int(number) => Some((*number).into()),
            MapValue::Float(number) => Some((*number).into()),
            MapValue::Text(text) => text.trim().parse().ok(),
            _ => None,
        }
    }
}

impl PartialEq for MapProperties {
    fn eq(&self, other: &Self) -> bool {
        self.iter().count() == other.iter().count() && self.iter().all(|(name, value)| other.get(name) == Some(value))
    }
}

impl fmt::Debug for MapProperties {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

impl MapValue {
    fn read(value: &PropertyValue, folder: &Path) -> Self {
        match value {
            PropertyValue::BoolValue(on) => Self::Bool(*on),
            PropertyValue::IntValue(number) => Self::Int(*number),
            PropertyValue::FloatValue(number) => Self::Float(*number),
            PropertyValue::StringValue(text) => Self::Text(text.clone()),
            PropertyValue::ColorValue(color) => Self::Color(super::color(*color)),
            PropertyValue::FileValue(path) => Self::File(folder.join(path)),
            PropertyValue::ObjectValue(id) => Self::Object(*id),
            PropertyValue::ClassValue { properties, .. } => Self::Class(MapProperties::read(properties, folder)),
            PropertyValue::ListValue(items) => Self::List(items.iter().map(|item| Self::read(item, folder)).collect()),
        }
    }
}
