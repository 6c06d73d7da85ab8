//! Reads Tiled's XML formats: maps (TMX), tilesets (TSX) and object templates (TX).
//!
//! Unknown elements and attributes are ignored. If an element that should be unique is repeated, the last is used.

mod cell_data;
mod layers;
mod objects;
mod prescan;
mod properties;
mod tilesets;
mod xml;

pub(super) use xml::{XmlElement, parse_xml};

use super::data::{CellArea, MapData, MapGrid};
use super::loading::MapLoader;
use crate::{MapOrientation, Result};
use glam::IVec2;
use properties::read_properties;
use tilesets::TilesetReader;

/// For each `renderorder`, whether columns and rows are drawn in reverse.
const RENDER_ORDERS: &[(&str, [bool; 2])] = &[
    ("right-down", [false, false]),
    ("right-up", [false, true]),
    ("left-down", [true, false]),
    ("left-up", [true, true]),
];

pub(super) fn read_map(loader: &mut MapLoader<'_>, map: XmlElement<'_>) -> Result<MapData> {
    let is_infinite = map.get("infinite") == Some("1");
    let declared_area = CellArea::new(IVec2::ZERO, map.required_pair("width", "height")?.into())?;
    let layers = layers::list_layers(map, declared_area, is_infinite)?;

    // An infinite map grows to hold every tile in the file.
    let all_cells = || layers.iter().filter_map(|layer| layer.cells.as_deref());
    let used_cells = all_cells().filter(|_| is_infinite).flat_map(|cells| cells.iter());
    let area = used_cells.map(|(first, _)| CellArea { first, end: first + 1 }).fold(declared_area, CellArea::union);
    let grid = read_grid(map, area)?;
    all_cells().try_for_each(|cells| grid.check(cells.area()))?;

    // A template may bring a tileset of its own, so templates are read before the tiles are packed.
    let mut tileset_reader = TilesetReader::of_map(loader, map)?;
    let templates = objects::load_templates(loader, map, &mut tileset_reader)?;
    let tilesets = tileset_reader.atlas.finish(loader.cx.longest_texture_side())?;

    let layers = layers::read_layers(loader, layers, &grid, &tilesets, &templates)?;
    let background = map.color("backgroundcolor")?;
    Ok(MapData { grid, is_infinite, tilesets, layers, properties: read_properties(map)?, background })
}

fn read_grid(map: XmlElement<'_>, area: CellArea) -> Result<MapGrid> {
    let tile_size = map.required_pair("tilewidth", "tileheight")?.map(|side: u32| side as f32).into();
    let shifts_columns = map.choice("staggeraxis", &[("y", false), ("x", true)])?;
    let shifts_odd = map.choice("staggerindex", &[("odd", true), ("even", false)])?;
    let staggered = |orientation, side: u32| {
        MapGrid::staggered(orientation, tile_size, side as f32, shifts_columns, shifts_odd, area)
    };
    match (map.required::<String>("orientation")?.as_str(), map.integer("hexsidelength")?) {
        ("orthogonal", _) => MapGrid::orthogonal(tile_size, map.choice("renderorder", RENDER_ORDERS)?.into(), area),
        ("isometric", _) => MapGrid::isometric(tile_size, area),
        ("staggered", _) => staggered(MapOrientation::Staggered, 0),
        ("hexagonal", Some(side)) => staggered(MapOrientation::Hexagonal, side),
        ("hexagonal", None) => MapGrid::legacy_hexagonal(tile_size, area),
        ("oblique", _) => Err(map.error("is oblique, which is not supported; skew an orthogonal map instead")),
        _ => Err(map.bad_value("orientation", "orthogonal, isometric, staggered or hexagonal")),
    }
}
