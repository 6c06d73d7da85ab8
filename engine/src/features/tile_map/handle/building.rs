//! The constructors of [`TileMap`], which build a node for the map and for each layer and tile object.

use super::{TileLayer, TileMap};
use crate::base::Bounds;
use crate::features::tile_map::data::{CellArea, Cells, LayerContent, MapData, MapLayer};
use crate::features::tile_map::drawing::{MapPart, MapPicture, PictureSource, TileLayerDrawing, TileMapDrawing};
use crate::tree::{DrawingRole, NodeData};
use crate::{Blend, Ctx, Drawing, Error, ErrorKind, Filter, MapObject, MapProperties, Node, Result, Texture};
use glam::{UVec2, Vec2};
use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

/// # Creating a map
impl TileMap {
    /// Loads a TMX file, with its tilesets, templates and images.
    ///
    /// # Errors
    /// If a file is missing or damaged, or the map is past one of the [limits](crate::limits). No node is left behind.
    pub fn load(cx: &mut Ctx, path: impl AsRef<Path>) -> Result<Self> {
        let map = MapData::load(cx, path.as_ref())?;
        Ok(Self::from_data(cx, &Rc::new(map)))
    }

    /// Reads TMX from memory, as if it were the file at `path`, which need not exist.
    ///
    /// # Errors
    /// As for [`load`](Self::load).
    #[doc(alias = "createWithXML")]
    pub fn from_text(cx: &mut Ctx, path: impl AsRef<Path>, text: &str) -> Result<Self> {
        let map = MapData::parse(cx, text.as_bytes(), path.as_ref())?;
        Ok(Self::from_data(cx, &Rc::new(map)))
    }

    /// An orthogonal map of `map_size` columns and rows, with no [layers](Self::add_tile_layer) yet.
    ///
    /// `tileset` is cut into tiles of `tile_size` pixels, which are numbered from 1, row by row from its top left.
    ///
    /// # Errors
    /// If `tileset` is a render texture or is smaller than one tile, or the map is past a [limit](crate::limits).
    pub fn new(
        cx: &mut Ctx,
        tileset: &Texture,
        tile_size: impl Into<UVec2>,
        map_size: impl Into<UVec2>,
    ) -> Result<Self> {
        let image = tileset.image().ok_or_else(|| Error::invalid("a render texture cannot be a tileset"))?;
        let map = MapData::blank(&image, tile_size.into(), map_size.into(), cx.longest_texture_side());
        // There is no file to be malformed, so the arguments are at fault.
        let map = map.map_err(|error| match error.kind() {
            ErrorKind::Format => error.of_kind(ErrorKind::Invalid),
            _ => error,
        })?;
        Ok(Self::from_data(cx, &Rc::new(map)))
    }

    /// Adds an empty layer, over the map's other children.
    #[track_caller]
    pub fn add_tile_layer(self, cx: &mut Ctx, name: impl Into<String>) -> TileLayer {
        let map = self.content(cx).map.clone();
        let cells = Rc::new(Cells::empty(if map.is_infinite { CellArea::EMPTY } else { map.grid.area }));
        let part = self.new_part(cx, Blend::Normal);
        let drawing = TileLayerDrawing { part, cells, art_bounds: Bounds::EMPTY, properties: MapProperties::default() };
        let layer = self.add_part(cx, drawing, map.grid.size);
        let top = self.children(cx).into_iter().map(|child| child.z(cx)).max();
        self.add_child(cx, layer);
        layer.set_z(cx, top.map_or(0, |top| top.saturating_add(1)));
        layer.set_name(cx, name);
        TileLayer(layer)
    }

    pub(in super::super) fn from_data(cx: &mut Ctx, map: &Rc<MapData>) -> Self {
        let data = TileMapDrawing { map: map.clone(), filter: Filter::Nearest, parts: Vec::new() };
        let node = NodeData::drawing(data, map.grid.size, Vec2::ZERO).with_role(DrawingRole::Container);
        let this = Self(Node(cx.tree.add(node)));
        let mut nodes = Vec::<Node>::new();
        let mut next_z = HashMap::new();
        for layer in &map.layers {
            let node = this.layer_node(cx, layer);
            let z = next_z.entry(layer.parent).or_insert(0);
            layer.parent.map_or(*this, |group| nodes[group]).add_child(cx, node);
            node.set_z(cx, std::mem::replace(z, *z + 1));
            node.set_name(cx, &layer.name);
            node.set_position(cx, node.position(cx) + layer.offset);
            node.set_visible(cx, layer.is_visible);
            node.set_opacity(cx, layer.opacity);
            node.set_color(cx, layer.tint);
            nodes.push(node);
        }
        this
    }

    fn layer_node(self, cx: &mut Ctx, layer: &MapLayer) -> Node {
        let part = self.new_part(cx, layer.blend);
        let size = self.size(cx);
        match &layer.content {
            LayerContent::Tiles { cells, art_bounds } => {
                let properties = layer.properties.clone();
                self.add_part(
                    cx,
                    TileLayerDrawing { part, cells: cells.clone(), art_bounds: *art_bounds, properties },
                    size,
                )
            }
            LayerContent::Image { texture, lower_left, repeats } => {
                let source = PictureSource::Image { texture: texture.clone(), repeats: *repeats };
                let node = self.add_part(cx, MapPicture { part, source }, texture.size(cx).as_vec2());
                node.set_position(cx, *lower_left);
                node
            }
            LayerContent::Group | LayerContent::Objects { .. } => {
                let group = Node::new(cx);
                group.set_size(cx, size);
                if let LayerContent::Objects { objects, draw_order } = &layer.content {
                    for (object, z) in objects.iter().zip(draw_order) {
                        self.add_tile_object(cx, group, layer, object, *z);
                    }
                }
                group
            }
        }
    }

    fn add_tile_object(self, cx: &mut Ctx, group: Node, layer: &MapLayer, object: &MapObject, z: i32) {
        let Some(tile) = object.tile() else { return };
        let picture = MapPicture { part: self.new_part(cx, layer.blend), source: PictureSource::Tile(tile) };
        let node = self.add_part(cx, picture, object.size());
        group.add_child(cx, node);
        node.set_z(cx, z);
        node.set_name(cx, object.name());
        node.set_position(cx, object.position() - layer.total_offset);
        node.set_rotation(cx, object.rotation());
        node.set_visible(cx, object.is_visible());
        node.set_opacity(cx, object.opacity().clamp(0.0, 1.0));
        node.set_color(cx, layer.tint);
    }

    fn add_part(self, cx: &mut Ctx, drawing: impl Drawing, size: Vec2) -> Node {
        let id = cx.tree.add(NodeData::drawing(drawing, size, Vec2::ZERO).with_role(DrawingRole::Part));
        self.content_mut(cx).parts.push(id);
        Node(id)
    }

    fn new_part(self, cx: &Ctx, blend: Blend) -> MapPart {
        let TileMapDrawing { map, filter, .. } = self.content(cx);
        MapPart { map: map.clone(), filter: *filter, blend, seconds: 0.0 }
    }
}
