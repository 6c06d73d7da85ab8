//! Reads Tiled's XML formats: maps (TMX), and the tilesets (TSX), templates (TX) and images that they link to.
//!
//! Unknown elements and attributes are ignored. If an element that should be unique is repeated, the last is used.
//! A *gid* is Tiled's global id for a tile: the first gid of its tileset, plus its index in that tileset.

mod layers;
mod objects;
mod tilesets;
mod xml;

use super::MapData;
use super::cells::CellArea;
use super::grid::{CellLayout, MapGrid};
use super::properties::parse_color;
use super::tilesets::{MAP_PIXELS, TileAtlasBuilder};
use crate::base::limits::MAP_BYTES;
use crate::base::{Budget, warn};
use crate::{Color, Ctx, Error, Image, MapOrientation, MapProperties, MapValue, Result, Texture};
use glam::IVec2;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use xml::{XmlElement, parse_xml};

/// Each linked file costs a search of the disk, so a map that fits in `MAP_BYTES` could otherwise load for minutes.
const MAX_LINKED_FILES: usize = 16_384;
/// For each `renderorder`, whether columns and rows are drawn in reverse.
const RENDER_ORDERS: &[(&str, [bool; 2])] = &[
    ("right-down", [false, false]),
    ("right-up", [false, true]),
    ("left-down", [true, false]),
    ("left-up", [true, true]),
];

impl MapData {
    pub fn load(cx: &Ctx, path: &Path) -> Result<Self> {
        Self::parse(cx, &cx.read_within(path, MAP_BYTES)?, path)
    }

    /// Reads `bytes` as if they were the file at `path`.
    pub fn parse(cx: &Ctx, bytes: &[u8], path: &Path) -> Result<Self> {
        let mut loader = MapLoader {
            cx,
            path,
            byte_budget: Budget::new("the map, its tilesets and each use of a template", MAP_BYTES, "bytes"),
            file_budget: Budget::new("the map's tilesets, templates and images", MAX_LINKED_FILES, "files"),
            pixel_budget: Budget::new("the map's images", MAP_PIXELS, "pixels"),
            images: HashMap::new(),
            first_gids: HashMap::new(),
            templates: HashMap::new(),
            unknown_gids: BTreeSet::new(),
        };
        loader.byte_budget.spend(bytes.len()).map_err(blame(path))?;
        parse_xml(bytes, path, "map", |root| loader.read_map(root)).map_err(blame(path))
    }
}

/// The state of one map's loading.
struct MapLoader<'a> {
    cx: &'a Ctx,
    /// The map's own file.
    path: &'a Path,
    byte_budget: Budget,
    file_budget: Budget,
    pixel_budget: Budget,
    /// Keyed by the path as written, and by the colour that the map makes transparent.
    images: HashMap<(PathBuf, Option<[u8; 4]>), Texture>,
    /// The first gid of each TSX file, by its normalised path.
    first_gids: HashMap<PathBuf, u32>,
    /// Keyed by the path as written.
    templates: HashMap<String, objects::ObjectTemplate>,
    /// The first few gids that no tileset has, for a warning.
    unknown_gids: BTreeSet<u32>,
}

impl MapLoader<'_> {
    fn read_map(&mut self, root: XmlElement<'_>) -> Result<MapData> {
        let is_infinite = root.get("infinite") == Some("1");
        let declared_area = CellArea::new(IVec2::ZERO, root.required_pair("width", "height")?.into())?;
        let layers = layers::list_layers(root, declared_area, is_infinite)?;

        // An infinite map grows to hold every tile in the file.
        let all_cells = || layers.iter().filter_map(|layer| layer.cells.as_ref());
        let used_cells = all_cells().filter(|_| is_infinite).flat_map(|cells| cells.iter());
        let used_areas = used_cells.map(|(first, _)| CellArea { first, end: first + 1 });
        let grid = read_grid(root, used_areas.fold(declared_area, CellArea::union))?;
        all_cells().try_for_each(|cells| grid.check(cells.area))?;

        // A template may bring a tileset of its own, so templates are read before the tiles are packed.
        let mut atlas = TileAtlasBuilder::new();
        self.read_tilesets(root, &mut atlas)?;
        self.load_templates(root, &mut atlas)?;
        let tilesets = atlas.finish(self.cx.longest_texture_side())?;

        let properties = read_properties(root)?;
        let background = root.color("backgroundcolor")?;
        let mut map = MapData { grid, is_infinite, tilesets, layers: Vec::new(), properties, background };
        for layer in layers {
            map.layers.push(self.read_layer(layer, &map)?);
        }
        if !self.unknown_gids.is_empty() {
            let path = self.path.display();
            warn(format!("{path}: tiles that no tileset has are not drawn, such as {:?}", self.unknown_gids));
        }
        Ok(map)
    }

    /// Finds the file that `link` names. If there is none at that path, it looks beside the file that holds `link`.
    fn locate(&self, link: XmlElement<'_>, name: &str) -> PathBuf {
        self.cx.find_referenced_file(&name.replace('\\', "/"), link.file)
    }

    /// Parses a TSX or TX file, and passes its root element to `read`. Errors name the file.
    fn read_xml<T>(
        &mut self,
        path: &Path,
        root_name: &str,
        read: impl FnOnce(&mut Self, XmlElement<'_>) -> Result<T>,
    ) -> Result<T> {
        self.file_budget.spend(1)?;
        let bytes = self.cx.read_within(path, MAP_BYTES)?;
        self.byte_budget.spend(bytes.len())?;
        parse_xml(&bytes, path, root_name, |root| read(self, root)).map_err(blame(path))
    }

    /// Loads the image of `parent`'s `<image>` child, if it has one. Pixels of the colour key become transparent.
    fn image(&mut self, parent: XmlElement<'_>) -> Result<Option<Texture>> {
        // Tiled writes an empty `source` when no image has been chosen.
        let Some(link) = parent.children("image").rfind(|image| image.get("source") != Some("")) else {
            return Ok(None);
        };
        let Some(source) = link.get("source") else {
            return Err(link.error("has no `source`; an image stored inside the file is not supported"));
        };
        let color_key = link.color("trans")?.map(Color::to_bytes);
        let cache_key = (link.resolve(source), color_key);
        if let Some(known) = self.images.get(&cache_key) {
            return Ok(Some(known.clone()));
        }
        self.file_budget.spend(1)?;
        let path = self.locate(link, source);
        let mut image = Image::load(self.cx, self.cx.screen_variant(&path, self.path).unwrap_or(path))?;
        self.pixel_budget.spend(image.size().element_product() as usize)?;
        if let Some(key) = color_key {
            image.pixels_mut().iter_mut().filter(|pixel| pixel[..3] == key[..3]).for_each(|pixel| *pixel = [0; 4]);
        }
        Ok(Some(self.images.entry(cache_key).or_insert(Texture::of_image(image)).clone()))
    }
}

/// Attributes an error to `path`. An error from a linked file keeps that file's name and line in its message.
fn blame(path: &Path) -> impl Fn(Error) -> Error {
    move |error| match error.file() {
        Some(linked) if linked != path => Error::new(error.kind(), error).in_file(path),
        _ => error.in_file(path),
    }
}

fn read_grid(map: XmlElement<'_>, area: CellArea) -> Result<MapGrid> {
    let tile_size = map.required_pair("tilewidth", "tileheight")?.map(|side: u32| side as f32).into();
    let shifts_columns = map.choice("staggeraxis", &[("y", false), ("x", true)])?;
    let shifts_odd = map.choice("staggerindex", &[("odd", true), ("even", false)])?;
    let rows = || map.choice("renderorder", RENDER_ORDERS).map(|reversed| CellLayout::Rows(reversed.into()));
    match (map.required::<String>("orientation")?.as_str(), map.integer("hexsidelength")?) {
        ("orthogonal", _) => MapGrid::new(MapOrientation::Orthogonal, rows()?, tile_size, area),
        ("isometric", _) => MapGrid::new(MapOrientation::Isometric, CellLayout::Diamonds, tile_size, area),
        ("staggered", _) => MapGrid::staggered(tile_size, None, shifts_columns, shifts_odd, area),
        ("hexagonal", side @ Some(_)) => MapGrid::staggered(tile_size, side, shifts_columns, shifts_odd, area),
        ("hexagonal", None) => MapGrid::legacy_hexagonal(tile_size, area),
        ("oblique", _) => Err(map.error("is oblique, which is not supported; skew an orthogonal map instead")),
        _ => Err(map.bad_value("orientation", "orthogonal, isometric, staggered or hexagonal")),
    }
}

/// The custom properties of `owner`: a map, layer, tileset, tile, object or class value.
fn read_properties(owner: XmlElement<'_>) -> Result<MapProperties> {
    let properties = owner.child("properties").into_iter().flat_map(|list| list.children("property"));
    let entries = properties.map(|property| Ok((property.required("name")?, read_value(property)?)));
    entries.collect::<Result<_>>().map(MapProperties::new)
}

/// Reads a `<property>`, or an `<item>` of a list.
fn read_value(element: XmlElement<'_>) -> Result<MapValue> {
    // A value of several lines is the element's text.
    let text = element.get("value").map_or_else(|| element.text(), str::to_owned);
    let (value, expected) = match element.class().unwrap_or("string") {
        "string" => return Ok(MapValue::Text(text)),
        "color" | "file" if text.is_empty() => return Ok(MapValue::Text(text)),
        "file" => return Ok(MapValue::File(element.resolve(&text))),
        "class" => return read_properties(element).map(MapValue::Class),
        "list" => return element.children("item").map(read_value).collect::<Result<_>>().map(MapValue::List),
        "bool" => (text.parse().ok().map(MapValue::Bool), "true or false"),
        "int" => (text.parse().ok().map(MapValue::Int), "a whole number in range"),
        "float" => (text.parse().ok().map(MapValue::Float), "a number"),
        "object" => (text.parse().ok().map(MapValue::Object), "an object's id"),
        "color" => (parse_color(&text).map(MapValue::Color), "a colour"),
        _ => return Err(element.bad_value("type", "one of Tiled's property types")),
    };
    value.ok_or_else(|| element.bad_value("value", expected))
}
