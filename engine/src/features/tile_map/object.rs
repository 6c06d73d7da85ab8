//! The shapes and markers of object layers.

use super::{MapProperties, Tile};
use crate::Rect;
use crate::base::Bounds;
use glam::{Affine2, Vec2};
use std::rc::Rc;

/// An object from one of a [map](crate::TileMap)'s object layers. It is reference-counted, so cloning is cheap.
///
/// Its geometry is in the map node's space, with y up and the layer's offset added. To cover the object with a node,
/// anchor it at (0, 0) and copy the [position](Self::position), [size](Self::size) and [rotation](Self::rotation).
#[derive(Clone, Debug, PartialEq)]
pub struct MapObject(pub(super) Rc<ObjectDetails>);

#[derive(Clone, Debug, PartialEq)]
pub(super) struct ObjectDetails {
    pub id: u32,
    pub name: String,
    pub class: Rc<str>,
    pub shape: MapShape,
    pub text: Option<String>,
    pub tile: Option<Tile>,
    pub position: Vec2,
    pub size: Vec2,
    pub rotation: f32,
    pub points: Vec<Vec2>,
    pub is_visible: bool,
    pub opacity: f32,
    pub properties: MapProperties,
}

/// The kind of a [`MapObject`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MapShape {
    /// A rectangle. On an isometric map it is slanted along the grid.
    Rectangle,
    /// The ellipse inscribed in the object's four points.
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
    /// Its id, which is unique in the map. In old maps, every object's id is 0.
    pub fn id(&self) -> u32 {
        self.0.id
    }

    /// Its name, which may be empty.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Its class, which older versions of Tiled call its type. A tile object inherits its tile's by default.
    #[doc(alias = "type")]
    pub fn class(&self) -> &str {
        &self.0.class
    }

    /// Its kind of shape.
    pub fn shape(&self) -> MapShape {
        self.0.shape
    }

    /// The lower left of its box, as in Cocos. This corner moves when the object is rotated.
    pub fn position(&self) -> Vec2 {
        self.0.position
    }

    /// The size of its box, before rotation.
    pub fn size(&self) -> Vec2 {
        self.0.size
    }

    /// Its rotation, in degrees clockwise.
    pub fn rotation(&self) -> f32 {
        self.0.rotation
    }

    /// The centre of its box.
    pub fn center(&self) -> Vec2 {
        self.0.position + Vec2::from_angle(-self.0.rotation.to_radians()).rotate(self.0.size / 2.0)
    }

    /// The axis-aligned rectangle around its points.
    pub fn bounding_box(&self) -> Rect {
        around(&self.0.points)
    }

    /// The vertices of a polygon or polyline, the position of a point, or the four corners of any other shape,
    /// counter-clockwise. The object's position and rotation are already applied.
    #[doc(alias = "polylinePoints")]
    pub fn points(&self) -> &[Vec2] {
        &self.0.points
    }

    /// The tile that a tile object shows.
    #[doc(alias = "gid")]
    pub fn tile(&self) -> Option<Tile> {
        self.0.tile
    }

    /// The text of a text object.
    pub fn text(&self) -> Option<&str> {
        self.0.text.as_deref()
    }

    /// Its own visibility flag in Tiled. Its layer may still be hidden.
    pub fn is_visible(&self) -> bool {
        self.0.is_visible
    }

    /// Its custom properties, including those of its template and its tile.
    pub fn properties(&self) -> &MapProperties {
        &self.0.properties
    }
}

impl ObjectDetails {
    /// Sets `position` and `size` to the box around the unrotated `points`, then rotates everything about `pivot`.
    pub fn fit_and_rotate(&mut self, pivot: Vec2) {
        Rect { origin: self.position, size: self.size } = around(&self.points);
        if self.rotation != 0.0 {
            let rotation = Affine2::from_angle_translation(-self.rotation.to_radians(), pivot);
            for point in self.points.iter_mut().chain([&mut self.position]) {
                *point = rotation.transform_point2(*point - pivot);
            }
        }
    }
}

fn around(points: &[Vec2]) -> Rect {
    points.iter().fold(Bounds::EMPTY, |bounds, point| bounds.union(Bounds { min: *point, max: *point })).rect()
}
