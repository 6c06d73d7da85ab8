//! Reads `<object>`s and their templates, and converts their geometry to the node's space.

use super::xml::parse_number;
use super::{TilesetReader, XmlElement, read_properties};
use crate::features::tile_map::data::{GID_MASK, MapGrid, ObjectDetails, TileKind};
use crate::features::tile_map::loading::MapLoader;
use crate::{MapObject, MapOrientation, MapProperties, MapShape, Rect, Result, Tile};
use glam::Vec2;
use std::collections::HashMap;

/// An object whose geometry is still as the file gives it: y points down, `position` is the pivot of the rotation, and
/// only a polygon or polyline has `points`, which are relative to `position`.
#[derive(Clone)]
pub(super) struct RawObject(pub ObjectDetails);

impl RawObject {
    /// Whatever `element` leaves out comes from `template`, or else has Tiled's default.
    pub fn read(element: XmlElement<'_>, template: Option<&Self>) -> Result<Self> {
        let base = template.map_or_else(ObjectDetails::default, |template| template.0.clone());
        let mut object = ObjectDetails {
            id: element.integer("id")?.unwrap_or(base.id),
            name: element.get("name").map_or(base.name, str::to_owned),
            class: element.class().map_or(base.class, Into::into),
            tile: element.integer("gid")?.map_or(base.tile, Tile::from_bits),
            position: element.vector("x", "y", base.position)?,
            size: element.vector("width", "height", base.size)?,
            rotation: element.number("rotation", base.rotation)?,
            is_visible: element.flag("visible", base.is_visible)?,
            opacity: element.number("opacity", base.opacity)?,
            properties: MapProperties::merged(base.properties, read_properties(element)?),
            ..base
        };
        for child in element.all_children() {
            (object.shape, object.points, object.text) = match child.name() {
                "ellipse" => (MapShape::Ellipse, Vec::new(), None),
                "capsule" => (MapShape::Capsule, Vec::new(), None),
                "point" => (MapShape::Point, Vec::new(), None),
                "polygon" => (MapShape::Polygon, read_points(child)?, None),
                "polyline" => (MapShape::Polyline, read_points(child)?, None),
                "text" => (MapShape::Text, Vec::new(), Some(child.text())),
                _ => continue,
            };
        }
        Ok(Self(object))
    }

    /// Finishes an object that shows no tile. `project` converts a point from the file's space to the target space.
    pub fn place_shape(self, project: impl Fn(Vec2) -> Vec2) -> MapObject {
        let Self(mut object) = self;
        let ObjectDetails { position, size, .. } = object;
        let pivot = project(position);
        let project_all = |points: &[Vec2]| points.iter().map(|point| project(position + *point)).collect();
        object.points = match object.shape {
            MapShape::Polygon | MapShape::Polyline if !object.points.is_empty() => project_all(&object.points),
            MapShape::Polygon | MapShape::Polyline | MapShape::Point => vec![pivot],
            // Text stays upright on an isometric map.
            MapShape::Text => Rect { origin: pivot - Vec2::Y * size.y, size }.corners().into(),
            _ => project_all(&Rect::new(0.0, size.y, size.x, -size.y).corners()),
        };
        object.fit_and_rotate(pivot);
        MapObject::new(ObjectDetails { tile: None, ..object })
    }

    /// Finishes a tile object. `kind` is `None` if no tileset has the tile, and `pivot` is in the node's space.
    pub fn place_tile(self, kind: Option<&TileKind>, pivot: Vec2, grid: &MapGrid) -> MapObject {
        let Self(mut object) = self;
        let has_size = object.shape == MapShape::Rectangle && object.size.min_element() > 0.0;
        let size = if has_size { object.size } else { kind.map_or(grid.cell_size, |kind| kind.size) };
        let default_anchor = if grid.orientation == MapOrientation::Isometric { Vec2::X / 2.0 } else { Vec2::ZERO };
        let anchor = kind.and_then(|kind| kind.tileset.object_anchor).unwrap_or(default_anchor);
        let origin = pivot - anchor * size + kind.map_or(Vec2::ZERO, |kind| kind.offset(size));
        object.points = Rect { origin, size }.corners().into();
        object.fit_and_rotate(pivot);
        if let Some(TileKind { details, .. }) = kind {
            object.properties = object.properties.inheriting(&details.properties);
            object.class = details.class.clone().filter(|_| object.class.is_empty()).unwrap_or(object.class);
        }
        MapObject::new(ObjectDetails { shape: MapShape::Tile, size, text: None, ..object })
    }
}

fn read_points(line: XmlElement<'_>) -> Result<Vec<Vec2>> {
    let point =
        |pair: &str| pair.split_once(',').and_then(|(x, y)| Some(Vec2::new(parse_number(x)?, parse_number(y)?)));
    let points = line.parsed("points", "a list of x,y pairs", |text| text.split_whitespace().map(point).collect())?;
    Ok(points.unwrap_or_default())
}

/// The object in each template, by the path that the map gives for the template.
pub(super) type Templates<'a> = HashMap<&'a str, RawObject>;

/// Loads every template that the map's objects name. A collision shape in a tileset takes no template.
pub(super) fn load_templates<'a>(
    loader: &mut MapLoader<'_>,
    map: XmlElement<'a>,
    tilesets: &mut TilesetReader,
) -> Result<Templates<'a>> {
    let mut templates = HashMap::new();
    let mut lengths = HashMap::new();
    let nodes = map.all_children().filter(|child| child.name() != "tileset").flat_map(|child| child.node.descendants());
    for name in nodes.filter(|node| node.has_tag_name("object")).filter_map(|object| object.attribute("template")) {
        if !templates.contains_key(name) {
            let object = loader.read_xml(&loader.locate(map, name), "template", |loader, root| {
                lengths.insert(name, root.child("object").map_or(0, |object| object.node.range().len()));
                read_template(loader, root, tilesets)
            })?;
            templates.insert(name, object);
        }
        // Each use copies the template's object.
        loader.byte_budget.spend(lengths[name])?;
    }
    Ok(templates)
}

fn read_template(loader: &mut MapLoader<'_>, root: XmlElement<'_>, tilesets: &mut TilesetReader) -> Result<RawObject> {
    let element = root.child("object").ok_or_else(|| root.error("has no <object>"))?;
    if element.get("template").is_some() {
        return Err(element.error("in a template names another template"));
    }
    let mut object = RawObject::read(element, None)?;
    // The template numbers its tiles by its own `firstgid`, so the gid is converted to the map's numbering.
    if let Some(tile) = &mut object.0.tile {
        let tileset = root.child("tileset").ok_or_else(|| root.error("has no <tileset>"))?;
        let id = tile.gid().checked_sub(tileset.required("firstgid")?);
        let first_gid = tilesets.find_or_add(loader, tileset)?;
        let gid = id.map(|id| first_gid + id).filter(|gid| *gid <= GID_MASK);
        let gid = gid.ok_or_else(|| element.bad_value("gid", "in the template's tileset"))?;
        *tile = Tile::new(tile.to_bits() & !GID_MASK | gid);
    }
    Ok(object)
}
