//! The [`TileMap`] handle, and its queries about the map's cells, layers, objects and tiles.

mod building;
mod layer;

pub use layer::TileLayer;

use super::data::{LayerContent, MapGrid, TileKind};
use super::drawing::{MapPicture, TileLayerDrawing, TileMapDrawing};
use crate::runtime::nodes::drawing_kind;
use crate::{Color, Ctx, Filter, MapObject, MapOrientation, MapProperties, Node, Rect, SpriteFrame, Tile};
use glam::{IVec2, UVec2, Vec2};

/// A [`Node`] that shows a map from the [Tiled](https://www.mapeditor.org) editor. It is anchored at its lower left.
///
/// Its layers are its children, with their names, and with `z` from 0 in the file's order. So a sprite that is added
/// with a `z` of 1 is drawn over the second layer and under the third. Only the tiles in view are drawn.
///
/// A cell is a column and a row, and rows count down from the top. Points are in the map's own space, with y up.
///
/// ```no_run
/// # use husk2d::{Ctx, Result, Sprite, TileMap};
/// # fn level(cx: &mut Ctx, hero: Sprite) -> Result {
/// let map = TileMap::load(cx, "level.tmx")?;
/// map.add_child(cx, hero);
/// if let Some(start) = map.object(cx, "start") {
///     hero.set_position(cx, start.center());
/// }
/// let ground = map.tile_layer(cx, "ground").expect("the level has a ground layer");
/// let cell = map.cell_at(cx, hero.position(cx));
/// if ground.tile(cx, cell).is_some_and(|tile| map.tile_properties(cx, tile).is_true("breaks")) {
///     ground.set_tile(cx, cell, None);
/// }
/// # Ok(()) }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "TMXTiledMap", alias = "FastTMXTiledMap", alias = "TiledMap")]
pub struct TileMap(Node);

drawing_kind!(TileMap, as_tile_map, TileMapDrawing);

/// # The whole map
impl TileMap {
    /// How its cells are laid out.
    #[track_caller]
    #[doc(alias = "getMapOrientation")]
    pub fn orientation(self, cx: &Ctx) -> MapOrientation {
        self.grid(cx).orientation
    }

    /// The number of columns and rows. An infinite map has enough to hold every tile in its file.
    #[track_caller]
    pub fn map_size(self, cx: &Ctx) -> UVec2 {
        self.grid(cx).area.size()
    }

    /// The lowest column and row. Both are 0, unless the map is infinite.
    #[track_caller]
    pub fn first_cell(self, cx: &Ctx) -> IVec2 {
        self.grid(cx).area.first
    }

    /// The size of the box around a cell. A tile's art may be larger.
    #[track_caller]
    pub fn tile_size(self, cx: &Ctx) -> Vec2 {
        self.grid(cx).cell_size
    }

    /// Its custom properties.
    #[track_caller]
    pub fn properties(self, cx: &Ctx) -> MapProperties {
        self.content(cx).map.properties.clone()
    }

    /// The background colour that is set in Tiled. The map does not draw it, but a camera can clear to it.
    #[track_caller]
    pub fn background_color(self, cx: &Ctx) -> Option<Color> {
        self.content(cx).map.background
    }

    /// How its textures are sampled. The default is [`Filter::Nearest`], as in Cocos.
    #[track_caller]
    pub fn filter(self, cx: &Ctx) -> Filter {
        self.content(cx).filter
    }

    /// Sets the [`filter`](Self::filter) of every layer.
    #[track_caller]
    pub fn set_filter(self, cx: &mut Ctx, filter: Filter) {
        let data = self.content_mut(cx);
        data.filter = filter;
        let mut parts = std::mem::take(&mut data.parts);
        parts.retain(|part| cx.tree.contains(*part));
        for part in &parts {
            if let Some(layer) = cx.tree.drawing_mut::<TileLayerDrawing>(*part) {
                layer.part.filter = filter;
            } else if let Some(picture) = cx.tree.drawing_mut::<MapPicture>(*part) {
                picture.part.filter = filter;
            }
        }
        self.content_mut(cx).parts = parts;
    }
}

/// # Points and cells
///
/// For a [`TileLayer`] with an offset, read the points as being in that layer's own space.
impl TileMap {
    /// The cell that contains a point. The grid continues past the map's edges.
    #[track_caller]
    pub fn cell_at(self, cx: &Ctx, point: impl Into<Vec2>) -> IVec2 {
        self.grid(cx).cell_at(point.into())
    }

    /// The centre of a cell.
    #[track_caller]
    pub fn cell_center(self, cx: &Ctx, cell: impl Into<IVec2>) -> Vec2 {
        self.cell_rect(cx, cell).center()
    }

    /// The box around a cell. A tile's art is placed at the lower left of this box.
    #[track_caller]
    #[doc(alias = "getPositionAt")]
    pub fn cell_rect(self, cx: &Ctx, cell: impl Into<IVec2>) -> Rect {
        self.grid(cx).cell_rect(cell.into())
    }

    #[track_caller]
    fn grid(self, cx: &Ctx) -> &MapGrid {
        &self.content(cx).map.grid
    }
}

/// # Layers and objects
///
/// Layers are found inside groups too. [`find`](Node::find) returns the node of a layer of any kind.
impl TileMap {
    /// The first tile layer with that name.
    #[track_caller]
    #[doc(alias = "getLayer")]
    pub fn tile_layer(self, cx: &Ctx, name: &str) -> Option<TileLayer> {
        self.existing_layers(cx).find(|layer| layer.name(cx) == Some(name))
    }

    /// Its tile layers, from the bottom up.
    #[track_caller]
    pub fn tile_layers(self, cx: &Ctx) -> Vec<TileLayer> {
        self.existing_layers(cx).collect()
    }

    /// The custom properties of the file's first layer with that name, of any kind. Empty if there is no such layer.
    #[track_caller]
    pub fn layer_properties(self, cx: &Ctx, name: &str) -> MapProperties {
        let layer = self.content(cx).map.layers.iter().find(|layer| layer.name == name);
        layer.map(|layer| layer.properties.clone()).unwrap_or_default()
    }

    /// The objects of every object layer with that name, in the file's order.
    #[track_caller]
    #[doc(alias = "getObjectGroup", alias = "getObjects")]
    pub fn objects(self, cx: &Ctx, layer: &str) -> Vec<MapObject> {
        self.objects_of(cx, Some(layer)).cloned().collect()
    }

    /// The objects of every layer, in the file's order.
    #[track_caller]
    #[doc(alias = "getObjectGroups")]
    pub fn all_objects(self, cx: &Ctx) -> Vec<MapObject> {
        self.objects_of(cx, None).cloned().collect()
    }

    /// The first object with that name, in any layer.
    #[track_caller]
    #[doc(alias = "getObject")]
    pub fn object(self, cx: &Ctx, name: &str) -> Option<MapObject> {
        self.objects_of(cx, None).find(|object| object.name() == name).cloned()
    }

    /// The object that a [property](MapProperties::object_id) points to.
    #[track_caller]
    pub fn object_by_id(self, cx: &Ctx, id: u32) -> Option<MapObject> {
        self.objects_of(cx, None).find(|object| id != 0 && object.id() == id).cloned()
    }

    #[track_caller]
    fn existing_layers(self, cx: &Ctx) -> impl Iterator<Item = TileLayer> {
        let parts = self.content(cx).parts.iter().map(|part| Node(*part));
        parts.filter(|part| part.exists(cx)).filter_map(|part| part.as_tile_layer(cx))
    }

    #[track_caller]
    fn objects_of<'a>(self, cx: &'a Ctx, name: Option<&'a str>) -> impl Iterator<Item = &'a MapObject> {
        let layers = self.content(cx).map.layers.iter().filter(move |layer| name.is_none_or(|name| layer.name == name));
        layers.flat_map(|layer| match &layer.content {
            LayerContent::Objects { objects, .. } => objects.as_slice(),
            _ => &[],
        })
    }
}

/// # Tiles
///
/// These methods ignore a tile's flips.
impl TileMap {
    /// A tileset's tile, by the id that Tiled shows for it. Unlike a gid, this id survives adding tilesets.
    #[track_caller]
    pub fn tileset_tile(self, cx: &Ctx, tileset: &str, id: u32) -> Option<Tile> {
        let tile = Tile::new(self.content(cx).map.tilesets.named(tileset)?.gid(id)?);
        self.kind(cx, tile).filter(|kind| kind.tileset.name == tileset).map(|_| tile)
    }

    /// A tileset's own custom properties. They are empty if no tileset has that name.
    #[track_caller]
    pub fn tileset_properties(self, cx: &Ctx, tileset: &str) -> MapProperties {
        self.content(cx).map.tilesets.named(tileset).map(|set| set.properties.clone()).unwrap_or_default()
    }

    /// A tile's custom properties, which may be empty.
    #[track_caller]
    #[doc(alias = "getPropertiesForGID")]
    pub fn tile_properties(self, cx: &Ctx, tile: Tile) -> MapProperties {
        self.kind(cx, tile).map(|kind| kind.details.properties.clone()).unwrap_or_default()
    }

    /// A tile's class, which older versions of Tiled call its type. It may be empty.
    #[track_caller]
    pub fn tile_class(self, cx: &Ctx, tile: Tile) -> &str {
        self.kind(cx, tile).and_then(|kind| kind.details.class.as_deref()).unwrap_or_default()
    }

    /// The shapes from Tiled's collision editor, measured from the lower left of the tile's art.
    #[track_caller]
    pub fn tile_shapes(self, cx: &Ctx, tile: Tile) -> &[MapObject] {
        self.kind(cx, tile).map_or(&[], |kind| &kind.details.shapes)
    }

    /// A tile's art, for a sprite.
    #[track_caller]
    #[doc(alias = "getTileAt")]
    pub fn tile_frame(self, cx: &Ctx, tile: Tile) -> Option<SpriteFrame> {
        self.kind(cx, tile).map(|kind| kind.frame.clone())
    }

    #[track_caller]
    fn kind(self, cx: &Ctx, tile: Tile) -> Option<&TileKind> {
        self.content(cx).map.tilesets.kind(tile)
    }
}
