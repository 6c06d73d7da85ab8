//! A map's layers, of each kind.

use super::cells::Cells;
use super::documents::Documents;
use super::grid::Grid;
use super::object::MapObject;
use super::properties::MapProperties;
use super::tile::Tile;
use super::tilesets::Tilesets;
use crate::assets::{Image, Texture};
use crate::base::color::Color;
use crate::base::error::Result;
use crate::base::geometry::Bounds;
use crate::base::limits::check_size;
use glam::{BVec2, IVec2, Vec2};
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;
use tiled::{DrawOrder, LayerType};

/// Groups come before their layers.
pub(crate) struct MapLayer {
    pub name: String,
    /// The index of its group.
    pub parent: Option<usize>,
    /// From its group, with y up.
    pub offset: Vec2,
    /// From the map.
    pub total_offset: Vec2,
    pub is_visible: bool,
    pub opacity: f32,
    /// With its groups', because a node's colour does not reach its children.
    pub tint: Color,
    /// Tiled's name for it.
    pub blend_mode: String,
    pub properties: MapProperties,
    pub content: LayerContent,
}

pub(crate) enum LayerContent {
    Group,
    /// `reach` is around the art of each of its tiles, from the lower left of the tile's cell.
    Tiles {
        cells: Rc<Cells>,
        reach: Bounds,
    },
    /// `depths` has each object's place in the draw order.
    Objects {
        objects: Vec<MapObject>,
        depths: Vec<i32>,
    },
    Image {
        texture: Texture,
        lower_left: Vec2,
        repeats: BVec2,
    },
}

/// What was taken out of a layer's element before `tiled` read it.
pub(super) struct Withheld {
    pub cells: Option<Rc<Cells>>,
    /// An old map's offset, in cells.
    pub shift: IVec2,
}

pub(super) struct LayerReader<'a, 'files> {
    pub documents: &'a mut Documents<'files>,
    pub grid: &'a Grid,
    pub tilesets: &'a Tilesets,
    /// By the id that each layer was given.
    pub withheld: &'a [Withheld],
    pub layers: Vec<MapLayer>,
    pub unknown_gids: BTreeSet<u32>,
    pub textures: HashMap<*const Image, Texture>,
}

impl LayerReader<'_, '_> {
    pub fn read(&mut self, layer: tiled::Layer<'_>, parent: Option<usize>) -> Result {
        let (withheld, group) = (&self.withheld[layer.id() as usize], parent.map(|index| &self.layers[index]));
        let shift = self.grid.cell_rect(withheld.shift).origin - self.grid.cell_rect(IVec2::ZERO).origin;
        let offset = Vec2::new(layer.offset_x, -layer.offset_y) + shift;
        let total_offset = offset + group.map_or(Vec2::ZERO, |group| group.total_offset);
        let (own, outer) = (layer.tint_color.map_or(Color::WHITE, super::color), group.map(|group| group.tint));
        let tint = outer.map_or(own, |it| Color::new(own.r * it.r, own.g * it.g, own.b * it.b, own.a * it.a));
        let content = match (layer.layer_type(), &withheld.cells) {
            (_, Some(cells)) => self.tiles(cells),
            (LayerType::Objects(objects), _) => self.objects(objects, total_offset),
            (LayerType::Image(image), _) => self.image(&image)?,
            _ => LayerContent::Group,
        };
        let index = self.layers.len();
        self.layers.push(MapLayer {
            name: layer.name.clone(),
            parent,
            offset,
            total_offset,
            is_visible: layer.visible,
            opacity: layer.opacity.clamp(0.0, 1.0),
            tint,
            blend_mode: layer.blend_mode.clone(),
            properties: MapProperties::read(&layer.properties, self.documents.folder),
            content,
        });
        layer.as_group_layer().iter().flat_map(|group| group.layers()).try_for_each(|it| self.read(it, Some(index)))
    }

    fn tiles(&mut self, cells: &Rc<Cells>) -> LayerContent {
        let (mut reach, mut last) = (Bounds::EMPTY, None);
        for (_, tile) in cells.iter().filter(|(_, tile)| last.replace(*tile) != Some(*tile)) {
            match self.tilesets.kind(tile) {
                Some(kind) => reach = reach.union(Bounds::around(kind.corners_in_cell(tile, self.grid))),
                None => self.note_unknown(tile),
            }
        }
        LayerContent::Tiles { cells: cells.clone(), reach }
    }

    fn objects(&mut self, layer: tiled::ObjectLayer<'_>, offset: Vec2) -> LayerContent {
        let (grid, folder, read) = (self.grid, self.documents.folder, layer.object_data());
        let project = |point| grid.object_to_node(point) + offset;
        let pivot = |object: &tiled::ObjectData| project(Vec2::new(object.x, object.y));
        let objects = read.iter().map(|object| {
            let Some(it) = object.tile_data() else { return MapObject::of_shape(object, project, folder) };
            // `tiled` knows of one tileset, which starts at 1.
            let tile = Tile::new(it.id() + 1).with_flipped_x(it.flip_h).with_flipped_y(it.flip_v);
            let (tile, kind) = (tile.with_flipped_diagonally(it.flip_d), self.tilesets.kind(tile));
            if kind.is_none() {
                self.note_unknown(tile);
            }
            MapObject::of_tile(object, tile, kind, pivot(object), grid, folder)
        });
        let objects = objects.collect();
        let (mut order, mut depths): (Vec<usize>, _) = ((0..read.len()).collect(), vec![0; read.len()]);
        if layer.draw_order == DrawOrder::TopDown {
            order.sort_by(|a, b| pivot(&read[*b]).y.total_cmp(&pivot(&read[*a]).y));
        }
        order.into_iter().zip(0..).for_each(|(index, depth)| depths[index] = depth);
        LayerContent::Objects { objects, depths }
    }

    fn image(&mut self, layer: &tiled::ImageLayerData) -> Result<LayerContent> {
        let Some(image) = &layer.image else { return Ok(LayerContent::Group) };
        let image = self.documents.image(image)?;
        check_size("image layer", image.size(), self.documents.files.longest_side())?;
        let texture = self.textures.entry(Rc::as_ptr(&image)).or_insert_with(|| Texture::of_image((*image).clone()));
        let lower_left = self.grid.editor_top_left() - Vec2::Y * image.size().y as f32;
        let repeats = BVec2::new(layer.repeat_x, layer.repeat_y);
        Ok(LayerContent::Image { texture: texture.clone(), lower_left, repeats })
    }

    /// A few are enough for the warning.
    fn note_unknown(&mut self, tile: Tile) {
        if self.unknown_gids.len() < 8 {
            self.unknown_gids.insert(tile.gid());
        }
    }
}
