//! Reads `<layer>`, `<objectgroup>`, `<imagelayer>` and `<group>`.

use super::objects::{RawObject, Templates};
use super::{XmlElement, cell_data, read_properties};
use crate::base::limits::{MAP_CELLS, check_size};
use crate::base::{Bounds, Budget, warn};
use crate::features::tile_map::data::{CellArea, Cells, LayerContent, MapGrid, MapLayer, TileKind, Tilesets};
use crate::features::tile_map::loading::MapLoader;
use crate::{Blend, Color, Image, Result, Texture, Tile};
use glam::{BVec2, IVec2, Vec2};
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

/// A layer whose cells have been read, but nothing else. Cells are read first because they set an infinite map's size,
/// and every position depends on that size.
pub(super) struct PendingLayer<'a> {
    element: XmlElement<'a>,
    parent: Option<usize>,
    pub cells: Option<Rc<Cells>>,
}

/// Every layer in the file's order, including those inside groups.
pub(super) fn list_layers(map: XmlElement<'_>, area: CellArea, is_infinite: bool) -> Result<Vec<PendingLayer<'_>>> {
    let mut budget = Budget::new("the map's layers", MAP_CELLS, "cells");
    let mut layers = Vec::new();
    let mut stack: Vec<_> = map.all_children().rev().map(|element| (element, None)).collect();
    while let Some((element, parent)) = stack.pop() {
        let mut cells = None;
        match element.name() {
            "layer" => cells = Some(Rc::new(cell_data::read_cells(element, area.size(), is_infinite, &mut budget)?)),
            "group" => stack.extend(element.all_children().rev().map(|child| (child, Some(layers.len())))),
            "objectgroup" | "imagelayer" => {}
            _ => continue,
        }
        layers.push(PendingLayer { element, parent, cells });
    }
    Ok(layers)
}

pub(super) fn read_layers(
    loader: &mut MapLoader<'_>,
    pending: Vec<PendingLayer<'_>>,
    grid: &MapGrid,
    tilesets: &Tilesets,
    templates: &Templates<'_>,
) -> Result<Vec<MapLayer>> {
    let mut reader =
        LayerReader { loader, grid, tilesets, templates, unknown_gids: BTreeSet::new(), textures: HashMap::new() };
    let mut layers = Vec::with_capacity(pending.len());
    for layer in pending {
        let group = layer.parent.map(|index| &layers[index]);
        layers.push(reader.read(layer, group)?);
    }
    if !reader.unknown_gids.is_empty() {
        let path = reader.loader.path.display();
        warn(format!("{path}: tiles that no tileset has are not drawn, such as {:?}", reader.unknown_gids));
    }
    Ok(layers)
}

struct LayerReader<'a, 'cx> {
    loader: &'a mut MapLoader<'cx>,
    grid: &'a MapGrid,
    tilesets: &'a Tilesets,
    templates: &'a Templates<'a>,
    /// The first few gids that no tileset has, for a warning.
    unknown_gids: BTreeSet<u32>,
    /// Image layers that show the same image share a texture.
    textures: HashMap<*const Image, Texture>,
}

impl<'a> LayerReader<'a, '_> {
    fn read(&mut self, layer: PendingLayer<'_>, group: Option<&MapLayer>) -> Result<MapLayer> {
        let element = layer.element;
        let offset = self.read_offset(element)?;
        let total_offset = offset + group.map_or(Vec2::ZERO, |group| group.total_offset);
        let own = element.color("tintcolor")?.unwrap_or(Color::WHITE);
        let outer = group.map_or(Color::WHITE, |group| group.tint);
        Ok(MapLayer {
            name: element.get("name").unwrap_or_default().to_owned(),
            parent: layer.parent,
            offset,
            total_offset,
            is_visible: element.flag("visible", true)?,
            opacity: element.number("opacity", 1.0)?.clamp(0.0, 1.0),
            tint: Color::new(own.r * outer.r, own.g * outer.g, own.b * outer.b, own.a * outer.a),
            blend: match element.get("mode") {
                Some("add") => Blend::Add,
                Some("multiply") => Blend::Multiply,
                Some("screen") => Blend::Screen,
                _ => Blend::Normal,
            },
            properties: read_properties(element)?,
            content: match (layer.cells, element.name()) {
                (Some(cells), _) => LayerContent::Tiles { art_bounds: self.art_bounds(&cells), cells },
                (_, "objectgroup") => self.read_objects(element, total_offset)?,
                (_, "imagelayer") => self.read_image(element)?,
                _ => LayerContent::Group,
            },
        })
    }

    /// Old maps give the offset as `x` and `y`: in pixels for an image layer, and in cells for any other.
    fn read_offset(&self, layer: XmlElement<'_>) -> Result<Vec2> {
        let (pixels, cells) = match layer.name() {
            "imagelayer" => (layer.vector("x", "y", Vec2::ZERO)?, IVec2::ZERO),
            _ => (Vec2::ZERO, IVec2::new(layer.integer("x")?.unwrap_or(0), layer.integer("y")?.unwrap_or(0))),
        };
        let pixels = layer.vector("offsetx", "offsety", pixels)?;
        Ok(pixels.with_y(-pixels.y) + (self.grid.cell_rect(cells).origin - self.grid.cell_rect(IVec2::ZERO).origin))
    }

    fn art_bounds(&mut self, cells: &Cells) -> Bounds {
        let mut bounds = Bounds::EMPTY;
        let mut previous = None;
        for (_, tile) in cells.iter().filter(|(_, tile)| previous.replace(*tile) != Some(*tile)) {
            if let Some(kind) = self.kind(tile) {
                bounds = bounds.union(Bounds::around(kind.corners_in_cell(tile, self.grid)));
            }
        }
        bounds
    }

    fn read_objects(&mut self, layer: XmlElement<'_>, offset: Vec2) -> Result<LayerContent> {
        let grid = self.grid;
        let project = |point| grid.object_to_node(point) + offset;
        let mut objects = Vec::new();
        let mut heights = Vec::new();
        for element in layer.children("object") {
            let template = element.get("template").and_then(|name| self.templates.get(name));
            let object = RawObject::read(element, template)?;
            let pivot = project(object.0.position);
            heights.push(pivot.y);
            objects.push(match object.0.tile {
                Some(tile) => object.place_tile(self.kind(tile), pivot, grid),
                None => object.place_shape(project),
            });
        }
        let mut back_to_front: Vec<usize> = (0..objects.len()).collect();
        if layer.choice("draworder", &[("topdown", true), ("index", false)])? {
            back_to_front.sort_by(|a, b| heights[*b].total_cmp(&heights[*a]));
        }
        let mut draw_order = vec![0; objects.len()];
        back_to_front.into_iter().zip(0..).for_each(|(index, z)| draw_order[index] = z);
        Ok(LayerContent::Objects { objects, draw_order })
    }

    fn read_image(&mut self, layer: XmlElement<'_>) -> Result<LayerContent> {
        let Some(image) = self.loader.image(layer)? else { return Ok(LayerContent::Group) };
        check_size("image layer", image.size(), self.loader.cx.longest_texture_side())?;
        let texture = self.textures.entry(Rc::as_ptr(&image)).or_insert_with(|| Texture::of_image((*image).clone()));
        let lower_left = self.grid.editor_top_left() - Vec2::Y * image.size().y as f32;
        let repeats = BVec2::new(layer.flag("repeatx", false)?, layer.flag("repeaty", false)?);
        Ok(LayerContent::Image { texture: texture.clone(), lower_left, repeats })
    }

    /// Looks up a tile, and notes its gid for the warning if no tileset has it.
    fn kind(&mut self, tile: Tile) -> Option<&'a TileKind> {
        let kind = self.tilesets.kind(tile);
        if kind.is_none() && self.unknown_gids.len() < 8 {
            self.unknown_gids.insert(tile.gid());
        }
        kind
    }
}
