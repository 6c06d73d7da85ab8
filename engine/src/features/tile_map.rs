//! Tiled's maps as plain data, and reading them from TMX.
//!
//! The `tiled` crate reads the attributes. It trusts its input, and knows neither old files nor every encoding, so it
//! is given one tidied document at a time, with the links followed and the tile data taken out.

mod atlas;
mod cells;
mod data;
mod documents;
mod drawing;
mod grid;
mod handle;
mod layers;
mod load;
mod loading;
mod object;
mod properties;
mod scene_keys;
mod templates;
mod tidy;
mod tile;
mod tilesets;
mod xml;

pub use grid::MapOrientation;
pub use handle::{TileLayer, TileMap};
pub use object::{MapObject, MapShape};
pub use properties::{MapProperties, MapValue};
pub(crate) use scene_keys::NODE_TYPE;
pub use tile::Tile;

use crate::base::color::Color;
use crate::base::error::{Error, ErrorKind};
use grid::Grid;
use layers::MapLayer;
use std::fmt::Display;
use tilesets::Tilesets;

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

fn color(tiled::Color { red, green, blue, alpha }: tiled::Color) -> Color {
    Color::from_bytes([red, green, blue, alpha])
}
