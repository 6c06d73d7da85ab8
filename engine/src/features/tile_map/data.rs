//! A loaded map as plain data, which knows nothing of files or nodes.

mod atlas;
mod cells;
mod grid;
mod object;
mod properties;
mod tile;
mod tilesets;

pub(super) use atlas::{MAP_PIXELS, TileAtlasBuilder, TileRegion};
pub(super) use cells::{CellArea, Cells};
pub(super) use grid::MapGrid;
pub use grid::MapOrientation;
pub(super) use object::ObjectDetails;
pub use object::{MapObject, MapShape};
pub(super) use properties::parse_color;
pub use properties::{MapProperties, MapValue};
pub(super) use tile::GID_MASK;
pub use tile::Tile;
pub(super) use tilesets::{TileAnimationFrame, TileDetails, TileKind, Tileset, Tilesets};

use crate::base::Bounds;
use crate::{Blend, Color, Image, Result, Texture};
use glam::{BVec2, IVec2, UVec2, Vec2};
use std::rc::Rc;

/// Everything in a map's files. It never changes, so all the nodes that show the map share it.
pub(super) struct MapData {
    pub grid: MapGrid,
    pub is_infinite: bool,
    pub tilesets: Tilesets,
    /// In the file's order, so a group comes before the layers inside it.
    pub layers: Vec<MapLayer>,
    pub properties: MapProperties,
    pub background: Option<Color>,
}

pub(super) struct MapLayer {
    pub name: String,
    /// The index of the group that holds this layer.
    pub parent: Option<usize>,
    /// Relative to the parent, with y up.
    pub offset: Vec2,
    /// Relative to the map.
    pub total_offset: Vec2,
    pub is_visible: bool,
    pub opacity: f32,
    /// Already multiplied by the tints of the enclosing groups, because a node's children do not inherit its colour.
    pub tint: Color,
    pub blend: Blend,
    pub properties: MapProperties,
    pub content: LayerContent,
}

pub(super) enum LayerContent {
    Group,
    /// `art_bounds` encloses the art of any tile in the layer, relative to the lower left of that tile's cell.
    Tiles {
        cells: Rc<Cells>,
        art_bounds: Bounds,
    },
    /// `draw_order` has a `z` for each object.
    Objects {
        objects: Vec<MapObject>,
        draw_order: Vec<i32>,
    },
    Image {
        texture: Texture,
        lower_left: Vec2,
        repeats: BVec2,
    },
}

impl MapData {
    /// An orthogonal map with no layers, whose only tileset is cut from `image`.
    pub fn blank(image: &Rc<Image>, tile_size: UVec2, size: UVec2, longest_texture_side: u32) -> Result<Self> {
        let grid = MapGrid::orthogonal(tile_size.as_vec2(), BVec2::FALSE, CellArea::new(IVec2::ZERO, size)?)?;
        let mut atlas = TileAtlasBuilder::new();
        let tileset = atlas.add_tileset(Tileset { first_gid: 1, ..Tileset::default() });
        atlas.cut_image(&tileset, image, tile_size, 0, 0)?;
        let tilesets = atlas.finish(longest_texture_side)?;
        let properties = MapProperties::default();
        Ok(Self { grid, is_infinite: false, tilesets, layers: Vec::new(), properties, background: None })
    }
}
