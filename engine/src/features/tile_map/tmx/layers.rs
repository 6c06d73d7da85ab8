//! Reads `<layer>`, `<objectgroup>`, `<imagelayer>` and `<group>`, and decodes a tile layer's `<data>`.

use super::objects::read_object;
use super::{MapLoader, XmlElement, read_properties};
use crate::base::limits::{MAP_CELLS, check_size};
use crate::base::{Bounds, Budget, excerpt};
use crate::features::tile_map::cells::{CellArea, Cells};
use crate::features::tile_map::grid::MapGrid;
use crate::features::tile_map::tilesets::TileKind;
use crate::features::tile_map::{LayerContent, MapData, MapLayer};
use crate::{Blend, Color, MapObject, Result, Tile};
use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT as BASE64;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use glam::{BVec2, IVec2, UVec2, Vec2};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use std::io::Read;
use std::rc::Rc;

/// A layer whose cells have been read, but nothing else. Cells are read first because they set an infinite map's size,
/// and every position depends on that size.
pub(super) struct PendingLayer<'a> {
    element: XmlElement<'a>,
    parent: Option<usize>,
    pub cells: Option<Cells>,
}

/// Every layer in the file's order, including those inside groups.
pub(super) fn list_layers(map: XmlElement<'_>, area: CellArea, is_infinite: bool) -> Result<Vec<PendingLayer<'_>>> {
    let mut budget = Budget::new("the map's layers", MAP_CELLS, "cells");
    let mut layers = Vec::new();
    let mut stack: Vec<_> = map.all_children().rev().map(|element| (element, None)).collect();
    while let Some((element, parent)) = stack.pop() {
        let mut cells = None;
        match element.name() {
            "layer" => cells = Some(read_cells(element, area.size(), is_infinite, &mut budget)?),
            "group" => stack.extend(element.all_children().rev().map(|child| (child, Some(layers.len())))),
            "objectgroup" | "imagelayer" => {}
            _ => continue,
        }
        layers.push(PendingLayer { element, parent, cells });
    }
    Ok(layers)
}

impl MapLoader<'_> {
    /// `map` holds the layers before this one.
    pub(super) fn read_layer(&mut self, layer: PendingLayer<'_>, map: &MapData) -> Result<MapLayer> {
        let element = layer.element;
        let group = layer.parent.map(|index| &map.layers[index]);
        let offset = read_offset(element, &map.grid)?;
        let total_offset = offset + group.map_or(Vec2::ZERO, |group| group.total_offset);
        let own = element.color("tintcolor")?.unwrap_or(Color::WHITE);
        let outer = group.map_or(Color::WHITE, |group| group.tint);
        let has_objects = element.name() == "objectgroup";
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
            objects: if has_objects { self.read_objects(element, total_offset, map)? } else { Vec::new() },
            content: match (layer.cells, element.name()) {
                (Some(cells), _) => LayerContent::Tiles(Rc::new(self.measure_art(cells, map))),
                (_, "imagelayer") => self.read_image(element, &map.grid)?,
                _ => LayerContent::Nothing,
            },
        })
    }

    /// Fills in [`Cells::art_bounds`].
    fn measure_art(&mut self, mut cells: Cells, map: &MapData) -> Cells {
        let mut previous = None;
        let tiles = cells.iter().map(|(_, tile)| tile).filter(|tile| previous.replace(*tile) != Some(*tile));
        let art = tiles.filter_map(|tile| Some(self.kind(tile, map)?.corners_in_cell(tile, &map.grid)));
        cells.art_bounds = art.map(Bounds::around).fold(Bounds::EMPTY, Bounds::union);
        cells
    }

    fn read_objects(&mut self, layer: XmlElement<'_>, offset: Vec2, map: &MapData) -> Result<Vec<(MapObject, i32)>> {
        let project = |point| map.grid.object_to_node(point) + offset;
        let mut objects = Vec::new();
        let mut heights = Vec::new();
        for element in layer.children("object") {
            let template = element.get("template").and_then(|name| self.templates.get(name));
            let object = read_object(element, template.map(|template| &template.object))?;
            let pivot = project(object.position);
            heights.push(pivot.y);
            objects.push(match object.tile {
                Some(tile) => object.place_tile(self.kind(tile, map), pivot, &map.grid),
                None => object.place_shape(project),
            });
        }
        let mut back_to_front: Vec<usize> = (0..objects.len()).collect();
        if layer.choice("draworder", &[("topdown", true), ("index", false)])? {
            back_to_front.sort_by(|a, b| heights[*b].total_cmp(&heights[*a]));
        }
        let mut draw_order = vec![0; objects.len()];
        back_to_front.into_iter().zip(0..).for_each(|(index, z)| draw_order[index] = z);
        Ok(objects.into_iter().zip(draw_order).collect())
    }

    fn read_image(&mut self, layer: XmlElement<'_>, grid: &MapGrid) -> Result<LayerContent> {
        let Some(texture) = self.image(layer)? else { return Ok(LayerContent::Nothing) };
        check_size("image layer", texture.size(self.cx), self.cx.longest_texture_side())?;
        let lower_left = grid.editor_top_left() - Vec2::Y * texture.size(self.cx).y as f32;
        let repeats = BVec2::new(layer.flag("repeatx", false)?, layer.flag("repeaty", false)?);
        Ok(LayerContent::Image { texture, lower_left, repeats })
    }

    /// Looks up a tile, and notes its gid for the warning if no tileset has it.
    fn kind<'a>(&mut self, tile: Tile, map: &'a MapData) -> Option<&'a TileKind> {
        let kind = map.tilesets.kind(tile);
        if kind.is_none() && self.unknown_gids.len() < 8 {
            self.unknown_gids.insert(tile.gid());
        }
        kind
    }
}

/// Old maps give the offset as `x` and `y`: in pixels for an image layer, and in cells for any other.
fn read_offset(layer: XmlElement<'_>, grid: &MapGrid) -> Result<Vec2> {
    let (pixels, cells) = match layer.name() {
        "imagelayer" => (layer.vector("x", "y", Vec2::ZERO)?, IVec2::ZERO),
        _ => (Vec2::ZERO, IVec2::new(layer.integer("x")?.unwrap_or(0), layer.integer("y")?.unwrap_or(0))),
    };
    let pixels = layer.vector("offsetx", "offsety", pixels)?;
    Ok(pixels.with_y(-pixels.y) + (grid.cell_rect(cells).origin - grid.cell_rect(IVec2::ZERO).origin))
}

/// Reads the cells of a `<layer>`. A layer that gives no size has `map_size`.
fn read_cells(layer: XmlElement<'_>, map_size: UVec2, is_infinite: bool, budget: &mut Budget) -> Result<Cells> {
    let data = layer.child("data");
    // Each chunk with the cells that it fills.
    let mut chunks = Vec::new();
    for chunk in data.iter().flat_map(|data| data.children("chunk")) {
        let area = CellArea::new(chunk.required_pair("x", "y")?.into(), chunk.required_pair("width", "height")?.into());
        chunks.push((chunk, area.map_err(|error| error.on_line(chunk.line()))?));
    }
    let is_filled = |data: &XmlElement<'_>| !is_infinite || content(*data).any(|text| !text.trim().is_empty());
    let unchunked = data.filter(|data| chunks.is_empty() && is_filled(data));
    let mut area = CellArea::EMPTY;
    if unchunked.is_some() || !is_infinite {
        let size = [layer.integer("width")?.unwrap_or(map_size.x), layer.integer("height")?.unwrap_or(map_size.y)];
        area = CellArea::new(IVec2::ZERO, size.into()).map_err(|error| error.on_line(layer.line()))?;
    }
    let area = chunks.iter().map(|(_, area)| *area).fold(area, CellArea::union);
    // Chunks may overlap, and each one takes time to decode.
    let chunk_cells = chunks.iter().map(|(_, area)| area.count()).fold(0, usize::saturating_add);
    budget.spend(chunk_cells.max(area.count())).map_err(|error| error.on_line(layer.line()))?;

    let mut cells = Cells::empty(area);
    let Some(data) = data else { return Ok(cells) };
    for (block, area) in unchunked.map(|data| (data, area)).into_iter().chain(chunks) {
        let name = excerpt(layer.get("name").unwrap_or_default());
        let damaged = |cause: String| block.error(format!("of the layer `{name}` is damaged: {}", excerpt(&cause)));
        cells.paste(area, &decode(data, block, area).map_err(damaged)?);
    }
    Ok(cells)
}

/// The text in a `<data>` or `<chunk>`. In the XML encoding, this is the gid of each `<tile>`.
fn content(block: XmlElement<'_>) -> impl Iterator<Item = &str> {
    block.node.children().filter_map(|node| match node.tag_name().name() {
        "tile" => node.attribute("gid").or(Some("0")),
        _ => node.text().filter(|_| node.is_text()),
    })
}

/// Decodes `block` in the encoding that `data` names. It stops soon after `area` is full. The error is only a cause.
fn decode(data: XmlElement<'_>, block: XmlElement<'_>, area: CellArea) -> Result<Vec<u32>, String> {
    let count = area.count();
    let gids: Vec<u32> = match data.get("encoding").unwrap_or_default() {
        "" | "csv" => {
            let words = content(block).flat_map(|text| text.split([',', ' ', '\t', '\r', '\n']));
            let parse = |word: &str| word.parse().map_err(|_| format!("`{word}` is not a tile's id"));
            words.filter(|word| !word.is_empty()).take(count + 1).map(parse).collect::<Result<_, _>>()?
        }
        "base64" => {
            let base64: String = content(block).flat_map(str::split_whitespace).collect();
            let packed = BASE64.decode(base64).map_err(|cause| format!("it is not base64: {cause}"))?;
            let compression = data.get("compression").unwrap_or_default();
            let bytes = decompress(compression, &packed, (count + 1) * 4);
            let bytes = bytes.map_err(|cause| format!("`{compression}`: {cause}"))?;
            bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
        }
        other => return Err(format!("the encoding `{other}` is not csv or base64")),
    };
    let (columns, rows) = area.size().into();
    match gids.len() {
        found if found < count => Err(format!("it holds {found} tiles, where {columns}×{rows} needs {count}")),
        found if found > count => Err(format!("it holds more than the {count} tiles of {columns}×{rows}")),
        _ => Ok(gids),
    }
}

/// Stops at `limit` bytes, or soon after.
fn decompress(compression: &str, mut packed: &[u8], limit: usize) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let mut bytes = Vec::new();
    match compression {
        "" => bytes.extend(packed),
        "gzip" => _ = GzDecoder::new(packed).take(limit as u64).read_to_end(&mut bytes)?,
        "zlib" => _ = ZlibDecoder::new(packed).take(limit as u64).read_to_end(&mut bytes)?,
        // `ruzstd`'s streaming decoder would first fill a window of whatever size the data asks for.
        "zstd" => {
            let mut decoder = FrameDecoder::new();
            decoder.init(&mut packed)?;
            if !decoder.decode_blocks(packed, BlockDecodingStrategy::UptoBytes(limit))? {
                return Err("it holds more than the layer's tiles".into());
            }
            bytes = decoder.collect().unwrap_or_default();
        }
        _ => return Err("this compression is not gzip, zlib or zstd".into()),
    }
    Ok(bytes)
}
