//! From a file, or from nothing, to a [`Map`].

use super::cells::Area;
use super::documents::{Documents, Files, interpret, within};
use super::grid::Grid;
use super::layers::{LayerReader, Withheld};
use super::properties::MapProperties;
use super::templates::Templates;
use super::tilesets::TilesetReader;
use super::xml::Element;
use super::{Allowance, Map, data};
use crate::assets::Image;
use crate::base::error::{Result, warn};
use crate::base::limits::{MAP_BYTES, MAP_CELLS};
use glam::{IVec2, UVec2};
use std::path::Path;
use std::rc::Rc;

const ORIENTATIONS: &[&str] = &["orthogonal", "isometric", "staggered", "hexagonal", "oblique"];

impl Map {
    pub fn load(files: &dyn Files, path: &Path) -> Result<Self> {
        Self::parse(files, &files.bytes(path, MAP_BYTES)?, path)
    }

    pub fn parse(files: &dyn Files, bytes: &[u8], path: &Path) -> Result<Self> {
        let folder = crate::io::files::folder_of(path);
        Self::read(&mut Documents::new(files, path, &folder), bytes, path).map_err(within(path))
    }

    pub fn blank(image: &Rc<Image>, tile_size: UVec2, size: UVec2, longest_side: u32) -> Result<Self> {
        let (area, mut tiles) = (Area::new(IVec2::ZERO, size)?, TilesetReader::new());
        Allowance::new(MAP_CELLS, "cells").spend(area.count())?;
        let grid = Grid::orthogonal(tile_size, area)?;
        tiles.add_image(image, tile_size)?;
        let (tilesets, properties) = (tiles.finish(longest_side)?, MapProperties::default());
        Ok(Self { grid, is_infinite: false, tilesets, layers: Vec::new(), properties, background: None })
    }

    fn read(documents: &mut Documents<'_>, bytes: &[u8], path: &Path) -> Result<Self> {
        let mut root = documents.parse(bytes, Path::new(""), "map")?;
        if !ORIENTATIONS.contains(&&*root.require::<String>("orientation")?) {
            return Err(root.wrong("orientation", "orthogonal, isometric, staggered or hexagonal"));
        }
        let is_infinite = root.get("infinite") == Some("1");
        let declared = Area::new(IVec2::ZERO, UVec2::new(root.require("width")?, root.require("height")?))?;
        // A layer that is added later has this size.
        Allowance::new(MAP_CELLS, "cells").spend(declared.count())?;
        let withheld = withhold(&mut root, declared, is_infinite)?;
        let tiles = take_links(&mut root, documents)?;
        let map = interpret(&root, |loader, name| loader.load_tmx_map(name))?;
        drop(root);

        let cells = || withheld.iter().filter_map(|layer| layer.cells.as_deref());
        let used = cells().filter(|_| is_infinite).flat_map(|cells| cells.iter());
        let grid = Grid::read(&map, used.map(|(first, _)| Area { first, end: first + 1 }).fold(declared, Area::union))?;
        cells().try_for_each(|cells| grid.check(cells.area()))?;
        let (tilesets, folder) = (tiles.finish(documents.files.longest_side())?, documents.folder);

        let (layers, unknown_gids, textures) = Default::default();
        let mut reader = LayerReader {
            documents,
            grid: &grid,
            tilesets: &tilesets,
            withheld: &withheld,
            layers,
            unknown_gids,
            textures,
        };
        map.layers().try_for_each(|layer| reader.read(layer, None))?;
        let LayerReader { layers, unknown_gids, .. } = reader;
        if !unknown_gids.is_empty() {
            warn(format!("{}: tiles that no tileset has are not drawn, such as {unknown_gids:?}", path.display()));
        }
        let (properties, background) = (MapProperties::read(&map.properties, folder), map.background_color);
        Ok(Self { grid, is_infinite, tilesets, layers, properties, background: background.map(super::color) })
    }
}

/// Takes out of each layer what `tiled` would refuse or lose, and makes the layer's id an index into that.
fn withhold(root: &mut Element, map: Area, is_infinite: bool) -> Result<Vec<Withheld>> {
    let (mut withheld, mut allowance) = (Vec::new(), Allowance::new(MAP_CELLS, "cells"));
    root.visit(&mut |element| {
        let cells = match &*element.name {
            "layer" => Some(Rc::new(data::take_cells(element, map, is_infinite, &mut allowance)?)),
            "objectgroup" | "group" => None,
            "imagelayer" => {
                // Unlike other layers' x and y, these were in pixels.
                for (old, new) in [("x", "offsetx"), ("y", "offsety")] {
                    if let Some(offset) = element.take(old).filter(|_| element.get(new).is_none()) {
                        element.set(new, offset);
                    }
                }
                None
            }
            _ => return Ok(()),
        };
        let shift = IVec2::new(element.whole("x")?.unwrap_or(0), element.whole("y")?.unwrap_or(0));
        element.set("id", withheld.len());
        withheld.push(Withheld { cells, shift });
        Ok(())
    })?;
    Ok(withheld)
}

/// Reads the tilesets and templates. One empty tileset is left, so that `tiled` gives each object's gid back.
fn take_links(root: &mut Element, documents: &mut Documents<'_>) -> Result<TilesetReader> {
    let numbered = root.take_children("tileset").into_iter().map(|set| Ok((set.require("firstgid")?, set)));
    let mut sets: Vec<(u32, Element)> = numbered.collect::<Result<_>>()?;
    sets.sort_by_key(|(first_gid, _)| *first_gid);
    let (mut tiles, mut templates) = (TilesetReader::new(), Templates::default());
    sets.into_iter().try_for_each(|(first_gid, set)| tiles.add(documents, set, first_gid))?;
    root.visit(&mut |element| {
        if element.name == "object" { templates.apply(element, documents, &mut tiles) } else { Ok(()) }
    })?;

    let mut stand_in = Element { name: "tileset".to_owned(), ..Element::default() };
    ["firstgid", "tilewidth", "tileheight", "tilecount", "columns"].into_iter().for_each(|name| stand_in.set(name, 1));
    root.children.insert(0, stand_in);
    Ok(tiles)
}
