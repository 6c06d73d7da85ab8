//! Reads `<properties>`.

use super::XmlElement;
use crate::features::tile_map::data::parse_color;
use crate::{MapProperties, MapValue, Result};

/// The custom properties of `owner`: a map, layer, tileset, tile, object or class value.
pub(super) fn read_properties(owner: XmlElement<'_>) -> Result<MapProperties> {
    let properties = owner.child("properties").into_iter().flat_map(|list| list.children("property"));
    let entries = properties.map(|property| Ok((property.required("name")?, read_value(property)?)));
    entries.collect::<Result<_>>().map(MapProperties::new)
}

/// Reads a `<property>`, or an `<item>` of a list.
fn read_value(element: XmlElement<'_>) -> Result<MapValue> {
    // A value of several lines is the element's text.
    let text = element.get("value").map_or_else(|| element.text(), str::to_owned);
    let (value, expected) = match element.class().unwrap_or("string") {
        "string" => return Ok(MapValue::Text(text)),
        "color" | "file" if text.is_empty() => return Ok(MapValue::Text(text)),
        "file" => return Ok(MapValue::File(element.resolve(&text))),
        "class" => return read_properties(element).map(MapValue::Class),
        "list" => return element.children("item").map(read_value).collect::<Result<_>>().map(MapValue::List),
        "bool" => (text.parse().ok().map(MapValue::Bool), "true or false"),
        "int" => (text.parse().ok().map(MapValue::Int), "a whole number in range"),
        "float" => (text.parse().ok().map(MapValue::Float), "a number"),
        "object" => (text.parse().ok().map(MapValue::Object), "an object's id"),
        "color" => (parse_color(&text).map(MapValue::Color), "a colour"),
        _ => return Err(element.bad_value("type", "one of Tiled's property types")),
    };
    value.ok_or_else(|| element.bad_value("value", expected))
}
