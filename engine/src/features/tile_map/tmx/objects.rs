//! Reads `<object>`s and their templates, and converts their geometry to the node's space.

use super::xml::parse_number;
use super::{MapLoader, XmlElement, read_properties};
use crate::features::tile_map::cells::GID_MASK;
use crate::features::tile_map::grid::MapGrid;
use crate::features::tile_map::object::{MapObject, ObjectDetails};
use crate::features::tile_map::tilesets::{TileAtlasBuilder, TileDetails, TileKind};
use crate::{MapOrientation, MapProperties, MapShape, Rect, Result, Tile};
use glam::Vec2;

/// Whatever `element` leaves out comes from `template`, or else has Tiled's default.
///
/// The geometry is still as the file gives it: y points down, `position` is the pivot of the rotation, and only a
/// polygon or polyline has `points`, which are relative to `position`. `place_shape` or `place_tile` converts it.
pub(super) fn read_object(element: XmlElement<'_>, template: Option<&ObjectDetails>) -> ObjectDetails {
    let inherited = template.map(|base| base.properties.clone()).unwrap_or_default();
    let mut object = ObjectDetails {
        id: element.integer("id").unwrap_or(template.map_or(0, |base| base.id)),
        name: element.get("name").or(template.map(|base| &*base.name)).unwrap_or_default().into(),
        class: element.class().or(template.map(|base| &*base.class)).unwrap_or_default().into(),
        shape: template.map_or(MapShape::Rectangle, |base| base.shape),
        text: template.and_then(|base| base.text.clone()),
        tile: element.integer("gid").map_or(template.and_then(|base| base.tile), Tile::from_bits),
        position: element.vector("x", "y", template.map_or(Vec2::ZERO, |base| base.position)),
        size: element.vector("width", "height", template.map_or(Vec2::ZERO, |base| base.size)),
        rotation: element.number("rotation", template.map_or(0.0, |base| base.rotation)),
        points: template.map_or(Vec::new(), |base| base.points.clone()),
        is_visible: element.flag("visible", template.is_none_or(|base| base.is_visible)),
        opacity: element.number("opacity", template.map_or(1.0, |base| base.opacity)),
        properties: MapProperties::merged(inherited, read_properties(element)),
    };
    for child in element.all_children() {
        (object.shape, object.points, object.text) = match child.name() {
            "ellipse" => (MapShape::Ellipse, Vec::new(), None),
            "capsule" => (MapShape::Capsule, Vec::new(), None),
            "point" => (MapShape::Point, Vec::new(), None),
            "polygon" => (MapShape::Polygon, read_points(child), None),
            "polyline" => (MapShape::Polyline, read_points(child), None),
            "text" => (MapShape::Text, Vec::new(), Some(child.text())),
            _ => continue,
        };
    }
    object
}

impl ObjectDetails {
    /// Finishes an object that shows no tile. `project` converts a point from the file's space to the target space.
    pub fn place_shape(mut self, project: impl Fn(Vec2) -> Vec2) -> MapObject {
        let ObjectDetails { position, size, .. } = self;
        let pivot = project(position);
        let project_all = |points: &[Vec2]| points.iter().map(|point| project(position + *point)).collect();
        self.points = match self.shape {
            MapShape::Polygon | MapShape::Polyline if !self.points.is_empty() => project_all(&self.points),
            MapShape::Polygon | MapShape::Polyline | MapShape::Point => vec![pivot],
            // Text stays upright on an isometric map.
            MapShape::Text => Rect { origin: pivot - Vec2::Y * size.y, size }.corners().into(),
            _ => project_all(&Rect::new(0.0, size.y, size.x, -size.y).corners()),
        };
        self.fit_and_rotate(pivot);
        MapObject(Self { tile: None, ..self }.into())
    }

    /// Finishes a tile object. `kind` is `None` if the tile has no art, and `pivot` is in the node's space.
    pub fn place_tile(
        mut self,
        kind: Option<&TileKind>,
        details: Option<&TileDetails>,
        pivot: Vec2,
        grid: &MapGrid,
    ) -> MapObject {
        let stated_size = if self.shape == MapShape::Rectangle { self.size } else { Vec2::ZERO };
        let size =
            Vec2::select(stated_size.cmpgt(Vec2::ZERO), stated_size, kind.map_or(grid.cell_size, |kind| kind.size));
        let default_anchor = if grid.orientation == MapOrientation::Isometric { Vec2::X / 2.0 } else { Vec2::ZERO };
        let anchor = kind.and_then(|kind| kind.tileset.object_anchor).unwrap_or(default_anchor);
        let origin = pivot - anchor * size + kind.map_or(Vec2::ZERO, |kind| kind.offset(size));
        self.points = Rect { origin, size }.corners().into();
        if let Some(details) = details {
            self.properties = self.properties.inheriting(&details.properties);
            self.class = details.class.clone().filter(|_| self.class.is_empty()).unwrap_or(self.class);
        }
        self.fit_and_rotate(pivot);
        MapObject(Self { shape: MapShape::Tile, size, text: None, ..self }.into())
    }
}

fn read_points(line: XmlElement<'_>) -> Vec<Vec2> {
    let point = |(x, y): (&str, &str)| Some(Vec2::new(parse_number(x)?, parse_number(y)?));
    let points = |text: &str| text.split_whitespace().map(|pair| point(pair.split_once(',')?)).collect();
    line.parsed("points", "a list of x,y pairs", points).unwrap_or_default()
}

pub(super) struct ObjectTemplate {
    pub object: ObjectDetails,
    /// The length of the object's XML. Each use copies the object, and so counts towards the map's size.
    bytes: usize,
}

impl MapLoader<'_> {
    /// Loads every template that the map's objects name. A collision shape in a tileset takes no template.
    pub(super) fn load_templates(&mut self, map: XmlElement<'_>, atlas: &mut TileAtlasBuilder) -> Result {
        let layers = map.all_children().filter(|child| child.name() != "tileset");
        let objects = layers.flat_map(|layer| layer.node.descendants()).filter(|node| node.has_tag_name("object"));
        for name in objects.filter_map(|object| object.attribute("template")).filter(|name| !name.is_empty()) {
            if !self.templates.contains_key(name) {
                let path = self.locate(map, name);
                let template = match self.read_xml(&path, "template", |loader, root| loader.read_template(root, atlas))
                {
                    Ok(template) => Some(template),
                    Err(fault) => map.tolerate(fault).map(|_| None)?,
                };
                self.templates.insert(name.to_owned(), template);
            }
            self.byte_budget.spend(self.templates[name].as_ref().map_or(0, |template| template.bytes))?;
        }
        Ok(())
    }

    fn read_template(&mut self, root: XmlElement<'_>, atlas: &mut TileAtlasBuilder) -> Result<ObjectTemplate> {
        let element = root.child("object").ok_or_else(|| root.error("has no <object>"))?;
        if element.get("template").is_some() {
            element.warn(element.error("in a template names another template"));
        }
        let mut object = read_object(element, None);
        // The template numbers its tiles by its own `firstgid`, so the gid is converted to the map's numbering.
        if let Some(tile) = &mut object.tile {
            let tileset = root.child("tileset").ok_or_else(|| root.error("has no <tileset>"))?;
            let id = tile.gid().checked_sub(tileset.required("firstgid")?);
            let first_gid = self.find_or_add_tileset(tileset, atlas)?;
            let gid = id.map(|id| first_gid + id).filter(|gid| *gid <= GID_MASK);
            let gid = gid.ok_or_else(|| element.bad_value("gid", "in the template's tileset"))?;
            *tile = Tile::new(tile.to_bits() & !GID_MASK | gid);
        }
        Ok(ObjectTemplate { object, bytes: element.node.range().len() })
    }
}
