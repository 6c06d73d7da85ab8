//! Tiled's custom properties.

use crate::Color;
use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// The custom properties of a [map](crate::TileMap), a layer, a tile or an object. Cloning is cheap.
///
/// Each getter returns `None` if the property is missing or has another type. Old maps hold only text, so the getters
/// also parse text such as `"True"` and `"1.5"`.
#[derive(Clone, Default)]
#[doc(alias = "ValueMap")]
pub struct MapProperties {
    own: Option<MapValueTable>,
    /// For a tile object, the properties of its tile. `own` takes priority.
    inherited: Option<MapValueTable>,
}

type MapValueTable = Rc<BTreeMap<String, MapValue>>;

/// One value in [`MapProperties`], with the type that it has in the file.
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
    /// The value, with the type that it has in the file.
    #[doc(alias = "getProperty")]
    pub fn get(&self, name: &str) -> Option<&MapValue> {
        self.own.iter().chain(&self.inherited).find_map(|table| table.get(name))
    }

    /// Whether the property exists and is [true](Self::bool).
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
            MapValue::Text(text) => parse_color(text.trim()),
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
        let is_overridden = |name: &String| self.own.as_ref().is_some_and(|own| own.contains_key(name));
        let inherited =
            self.inherited.iter().flat_map(|table| table.iter()).filter(move |(name, _)| !is_overridden(name));
        self.own.iter().flat_map(|table| table.iter()).chain(inherited).map(|(name, value)| (name.as_str(), value))
    }

    pub(super) fn new(values: BTreeMap<String, MapValue>) -> Self {
        Self { own: (!values.is_empty()).then(|| Rc::new(values)), inherited: None }
    }

    /// Both sets in one table. Where both have a name, `overrides` wins.
    pub(super) fn merged(defaults: Self, overrides: Self) -> Self {
        let (Some(first), Some(second)) = (&defaults.own, &overrides.own) else {
            return Self { own: defaults.own.or(overrides.own), inherited: None };
        };
        Self::new(first.iter().chain(second.iter()).map(|(name, value)| (name.clone(), value.clone())).collect())
    }

    /// Falls back on the properties of `tile`, without copying them.
    pub(super) fn inheriting(self, tile: &Self) -> Self {
        Self { inherited: tile.own.clone(), ..self }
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

/// Parses Tiled's `#rrggbb` or `#aarrggbb`. The `#` is optional.
pub fn parse_color(text: &str) -> Option<Color> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let [a, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some(Color::from_bytes([r, g, b, 255])),
        8 => Some(Color::from_bytes([r, g, b, a])),
        _ => None,
    }
}
