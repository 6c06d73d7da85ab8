//! The shapes and markers of object layers.

use super::grid::{Grid, MapOrientation};
use super::properties::MapProperties;
use super::tile::Tile;
use super::tilesets::TileKind;
use crate::base::geometry::{Bounds, Rect};
use glam::{Affine2, Vec2};
use std::path::Path;
use std::rc::Rc;
use tiled::ObjectShape;

/// An object of a [map](crate::TileMap), as its file has it. Clones share it.
///
/// Its measures are in the map node's space, with y up and its layer's offset added. A node that is anchored at (0, 0),
/// and has the object's [position](Self::position), [size](Self::size) and [rotation](Self::rotation), covers it.
#[derive(Clone, Debug, PartialEq)]
pub struct MapObject(Rc<Details>);

#[derive(Debug, PartialEq)]
struct Details {
    id: u32,
    name: String,
    class: Rc<str>,
    shape: MapShape,
    text: Option<String>,
    tile: Option<Tile>,
    position: Vec2,
    size: Vec2,
    rotation: f32,
    points: Vec<Vec2>,
    is_visible: bool,
    opacity: f32,
    properties: MapProperties,
}

/// What a [`MapObject`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MapShape {
    /// A rectangle, which an isometric map slants.
    Rectangle,
    /// The ellipse that fits among its four points.
    Ellipse,
    /// A rectangle with round ends.
    Capsule,
    /// One point.
    Point,
    /// A closed line.
    Polygon,
    /// An open line.
    Polyline,
    /// A box of [text](MapObject::text).
    Text,
    /// A picture of a [tile](MapObject::tile).
    Tile,
}

impl MapObject {
    /// Its number, which no other object in the map has. It is 0 in old maps.
    pub fn id(&self) -> u32 {
        self.0.id
    }

    /// Its name, which may be empty.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Its class, which older versions of Tiled call its type. A tile object with none has its tile's.
    #[doc(alias = "type")]
    pub fn class(&self) -> &str {
        &self.0.class
    }

    /// What it is.
    pub fn shape(&self) -> MapShape {
        self.0.shape
    }

    /// The lower left of its box, as in Cocos. That corner turns with it.
    pub fn position(&self) -> Vec2 {
        self.0.position
    }

    /// The size of its box, before it is turned.
    pub fn size(&self) -> Vec2 {
        self.0.size
    }

    /// In degrees clockwise.
    pub fn rotation(&self) -> f32 {
        self.0.rotation
    }

    /// The middle of its box.
    pub fn center(&self) -> Vec2 {
        self.0.position + Vec2::from_angle(-self.0.rotation.to_radians()).rotate(self.0.size / 2.0)
    }

    /// The upright rectangle around its points.
    pub fn bounding_box(&self) -> Rect {
        around(&self.0.points)
    }

    /// A line's points, a point object's one, or any other's four corners, counter-clockwise. They are already turned
    /// and placed.
    #[doc(alias = "polylinePoints")]
    pub fn points(&self) -> &[Vec2] {
        &self.0.points
    }

    /// What a tile object shows.
    #[doc(alias = "gid")]
    pub fn tile(&self) -> Option<Tile> {
        self.0.tile
    }

    /// What a text object says.
    pub fn text(&self) -> Option<&str> {
        self.0.text.as_deref()
    }

    /// Whether Tiled shows it, when its layer is shown.
    pub fn is_visible(&self) -> bool {
        self.0.is_visible
    }

    /// Its custom properties, with those of its template and of its tile.
    pub fn properties(&self) -> &MapProperties {
        &self.0.properties
    }

    pub(crate) fn opacity(&self) -> f32 {
        self.0.opacity
    }

    /// `project` takes a point of the file's to the space that the object is given in.
    pub(super) fn of_shape(object: &tiled::ObjectData, project: impl Fn(Vec2) -> Vec2, folder: &Path) -> Self {
        let origin = Vec2::new(object.x, object.y);
        let corners = |width: &f32, height: &f32| Rect::new(0.0, *height, *width, -height).corners().to_vec();
        let listed = |points: &[(f32, f32)]| points.iter().map(|point| Vec2::from(*point)).collect();
        let (shape, points) = match &object.shape {
            ObjectShape::Rect { width, height } => (MapShape::Rectangle, corners(width, height)),
            ObjectShape::Ellipse { width, height } => (MapShape::Ellipse, corners(width, height)),
            ObjectShape::Capsule { width, height } => (MapShape::Capsule, corners(width, height)),
            ObjectShape::Polygon { points } => (MapShape::Polygon, listed(points)),
            ObjectShape::Polyline { points } => (MapShape::Polyline, listed(points)),
            ObjectShape::Point(..) => (MapShape::Point, vec![Vec2::ZERO]),
            // Text stays upright on an isometric map.
            ObjectShape::Text { width, height, text, .. } => {
                let points = Rect { origin: project(origin) - Vec2::Y * *height, size: Vec2::new(*width, *height) };
                let details = Details::new(object, MapShape::Text, project(origin), points.corners().into(), folder);
                return Self(Rc::new(Details { text: Some(text.clone()), ..details }));
            }
        };
        let points = points.into_iter().map(|point| project(origin + point)).collect();
        Self(Rc::new(Details::new(object, shape, project(origin), points, folder)))
    }

    /// `pivot` is the point that the file gives. `kind` is `None` if no tileset has the tile.
    pub(super) fn of_tile(
        object: &tiled::ObjectData,
        tile: Tile,
        kind: Option<&TileKind>,
        pivot: Vec2,
        grid: &Grid,
        folder: &Path,
    ) -> Self {
        let size = match object.shape {
            ObjectShape::Rect { width, height } if width > 0.0 && height > 0.0 => Vec2::new(width, height),
            _ => kind.map_or(grid.cell_size, |kind| kind.size),
        };
        let usual = if grid.orientation == MapOrientation::Isometric { Vec2::X / 2.0 } else { Vec2::ZERO };
        let alignment = kind.and_then(|kind| kind.set.alignment).unwrap_or(usual);
        let origin = pivot - alignment * size + kind.map_or(Vec2::ZERO, |kind| kind.offset(size));
        let mut details = Details::new(object, MapShape::Tile, pivot, Rect { origin, size }.corners().into(), folder);
        if let Some(TileKind { notes, .. }) = kind {
            details.properties = details.properties.over(&notes.properties);
            details.class = notes.class.clone().filter(|_| details.class.is_empty()).unwrap_or(details.class);
        }
        Self(Rc::new(Details { tile: Some(tile), size, ..details }))
    }
}

impl Details {
    /// `points` are yet to be turned about `pivot`.
    fn new(object: &tiled::ObjectData, shape: MapShape, pivot: Vec2, mut points: Vec<Vec2>, folder: &Path) -> Self {
        let Rect { origin: mut position, size } = around(&points);
        if object.rotation != 0.0 {
            let turn = Affine2::from_angle_translation(-object.rotation.to_radians(), pivot);
            points.iter_mut().chain([&mut position]).for_each(|point| *point = turn.transform_point2(*point - pivot));
        }
        Self {
            id: object.id(),
            name: object.name.clone(),
            class: object.user_type.as_str().into(),
            shape,
            text: None,
            tile: None,
            position,
            size,
            rotation: object.rotation,
            points,
            is_visible: object.visible,
            opacity: object.opacity,
            properties: MapProperties::read(&object.properties, folder),
        }
    }
}

fn around(points: &[Vec2]) -> Rect {
    points.iter().fold(Bounds::EMPTY, |bounds, point| bounds.union(Bounds { min: *point, max: *point })).rect()
}
