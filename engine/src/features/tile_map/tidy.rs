//! Makes an element one that the `tiled` crate reads rightly, or says on which line it is wrong.

use super::xml::Element;
use crate::base::error::Result;
use std::path::Path;

/// Sums and products of such numbers stay finite.
const LARGEST_NUMBER: f32 = 1e9;

const NUMBERS: &[&str] = &["x", "y", "width", "height", "rotation", "opacity", "offsetx", "offsety"];
#[rustfmt::skip]
const COUNTS: &[&str] = &[
    "id", "gid", "firstgid", "tileid", "duration", "tilewidth", "tileheight", "margin", "spacing", "hexsidelength",
];
const COLORS: &[&str] = &["trans", "tintcolor", "backgroundcolor"];

/// `folder` leads from the map's folder to that of the element's file. A property's path comes out relative to the map.
pub(super) fn tidy(element: &mut Element, folder: &Path) -> Result {
    let is_unset = |child: &Element| child.name == "image" && child.get("source") == Some("");
    element.children.retain(|child| child.name != "wangsets" && !is_unset(child));
    if let Some(class) = element.take("class") {
        element.set("type", class);
    }
    match &*element.name {
        "map" => element.set("version", "1.0"),
        // Old files lack these sizes or have them wrong, so the image itself is measured.
        "tileset" => ["tilecount", "columns"].into_iter().for_each(|name| element.set(name, 0)),
        "image" if element.get("source").is_none() => {
            return Err(element.error("has no `source`; an image stored inside the file is not supported"));
        }
        "image" => ["width", "height"].into_iter().for_each(|name| element.set(name, 0)),
        "property" | "item" => property(element, folder)?,
        "polygon" | "polyline" => points(element)?,
        "objectgroup" => drop(element.take("color")),
        _ => {}
    }
    for (name, value) in &element.attributes {
        match &**name {
            // The limits on these have messages of their own.
            "width" | "height" if matches!(&*element.name, "map" | "layer" | "chunk") => Ok(()),
            name if NUMBERS.contains(&name) && !is_number(value) => Err(element.wrong(name, "a number in range")),
            name if COUNTS.contains(&name) => element.whole::<u32>(name).map(drop),
            name if COLORS.contains(&name) && !is_color(value) => Err(element.wrong(name, "a colour")),
            _ => Ok(()),
        }?;
    }
    Ok(())
}

fn is_number(text: &str) -> bool {
    text.parse::<f32>().is_ok_and(|number| number.abs() <= LARGEST_NUMBER)
}

fn is_color(text: &str) -> bool {
    text.parse::<tiled::Color>().is_ok()
}

fn property(element: &mut Element, folder: &Path) -> Result {
    let (kind, value) = (element.get("type").unwrap_or_default(), element.get("value").unwrap_or(&element.text));
    let (fits, wanted) = match kind {
        "color" | "file" if value.is_empty() => {
            element.take("type");
            return Ok(());
        }
        "file" => {
            if let Some(path) = element.take("value") {
                element.set("value", folder.join(path.replace('\\', "/")).display());
            }
            return Ok(());
        }
        "bool" => (value.parse::<bool>().is_ok(), "true or false"),
        "int" => (value.parse::<i32>().is_ok(), "a whole number in range"),
        "object" => (value.parse::<u32>().is_ok(), "an object's id"),
        "float" => (value.parse::<f32>().is_ok(), "a number"),
        "color" => (is_color(value), "a colour"),
        _ => return Ok(()),
    };
    if fits { Ok(()) } else { Err(element.wrong("value", wanted)) }
}

fn points(element: &mut Element) -> Result {
    let points: Vec<&str> = element.get("points").unwrap_or_default().split_whitespace().collect();
    if !points.iter().all(|point| point.split_once(',').is_some_and(|(x, y)| is_number(x) && is_number(y))) {
        return Err(element.wrong("points", "a list of x,y pairs"));
    }
    let points = if points.is_empty() { "0,0".to_owned() } else { points.join(" ") };
    element.set("points", points);
    Ok(())
}
