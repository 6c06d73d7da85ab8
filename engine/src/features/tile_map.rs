//! Tile maps from the Tiled editor.
//!
//! `loading` finds a map's files, and `tmx` reads their format into the plain types of `data`. `handle` builds a node
//! for each layer and is the public API; `drawing` turns those nodes into quads.

mod data;
mod drawing;
mod handle;
mod loading;
mod scene_keys;
mod tmx;

pub use data::{MapObject, MapOrientation, MapProperties, MapShape, MapValue, Tile};
pub use handle::{TileLayer, TileMap};
pub(crate) use scene_keys::NODE_TYPE;

use crate::{Error, ErrorKind};
use std::fmt::Display;

fn past_limit(limit: impl Display, unit: &str) -> Error {
    Error::new(ErrorKind::Limit, format!("the map is past the limit of {limit} {unit}"))
}
