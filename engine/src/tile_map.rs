//! Tiled's maps as plain data, and reading them from TMX.
//!
//! The `tiled` crate reads the attributes. It trusts its input, and knows neither old files nor every encoding, so it
//! is given one tidied document at a time, with the links followed and the tile data taken out.

mod atlas;
mod cells;
mod data;
mod documents;
mod grid;
mod layers;
mod load;
mod object;
mod properties;
mod templates;
mod tidy;
mod tile;
mod tilesets;
mod xml;

pub use grid::MapOrientation;
pub use object::{MapObject, MapShape};
pub use properties::{MapProperties, MapValue};
pub use tile::Tile;

pub(crate) use cells::{Area, Cells};
pub(crate) use documents::Files;
pub(crate) use grid::Grid;
pub(crate) use layers::{LayerContent, MapLayer};
pub(crate) use tilesets::{TileKind, Tilesets};

use crate::color::Color;
use crate::error::{Error, ErrorKind};
use std::fmt::Display;

/// The most bytes in a map with its tilesets and templates. A template counts each time that it is used.
pub(crate) const MAP_BYTES: usize = 64 << 20;
/// The most XML elements in a map with its tilesets and templates, apart from tile data.
pub(crate) const MAP_ELEMENTS: usize = 1_000_000;
/// How deep a map's XML elements may nest.
pub(crate) const MAP_DEPTH: usize = 64;
/// The most tilesets, templates and images that a map may name.
pub(crate) const MAP_FILES: usize = 16_384;
/// The most cells in all of a map's layers.
pub(crate) const MAP_CELLS: usize = 1 << 26;
/// How far a map's cells may lie from its first, in pixels. Within this, an `f32` holds every corner exactly.
pub(crate) const MAP_SIDE: u32 = 1 << 21;
/// The most tiles in all of a map's tilesets.
pub(crate) const MAP_TILES: usize = 1 << 18;
/// The most pixels in all of a map's images, and in all of its tiles.
pub(crate) const MAP_IMAGE_PIXELS: usize = 1 << 28;

/// What a file holds. Nodes share it.
pub(crate) struct Map {
    pub grid: Grid,
    pub is_infinite: bool,
    pub tilesets: Tilesets,
    pub layers: Vec<MapLayer>,
    pub properties: MapProperties,
    pub background: Option<Color>,
}

/// What is left of a limit.
struct Allowance {
    what: &'static str,
    limit: usize,
    spent: usize,
}

impl Allowance {
    fn new(limit: usize, what: &'static str) -> Self {
        Self { what, limit, spent: 0 }
    }

    fn spend(&mut self, amount: usize) -> Result<(), Error> {
        self.spent = self.spent.saturating_add(amount);
        if self.spent > self.limit { Err(past_limit(self.limit, self.what)) } else { Ok(()) }
    }
}

fn past_limit(limit: impl Display, what: &str) -> Error {
    Error::new(ErrorKind::Limit, format!("the map is past the limit of {limit} {what}"))
}

fn damaged(cause: impl Display) -> Error {
    Error::new(ErrorKind::Format, cause)
}

fn color(tiled::Color { red, green, blue, alpha }: tiled::Color) -> Color {
    Color::from_bytes([red, green, blue, alpha])
}
