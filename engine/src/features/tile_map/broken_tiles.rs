//! Remembers the tiles whose art could not be loaded. That is an error only once something asks to show one.

use super::Tile;
use super::tilesets::TileDetails;
use crate::Error;
use crate::base::limits::MAP_TILES;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct BrokenTiles {
    /// Every tileset by its first gid, with the cause if the whole of it is broken.
    pub tilesets: BTreeMap<u32, Option<Error>>,
    /// By gid, the tiles whose own image is broken.
    pub single_tiles: BTreeMap<u32, Error>,
    /// A tileset with no valid first gid. Any unknown tile may be one of its own.
    pub unnumbered_tileset: Option<Error>,
    /// By gid. A hidden layer of collision tiles needs their data, but not their art.
    pub details: BTreeMap<u32, TileDetails>,
}

impl BrokenTiles {
    /// Why `tile` has no art, or `None` if it is merely in no tileset.
    pub fn cause(&self, tile: Tile) -> Option<&Error> {
        let of_tileset = || self.tilesets.range(..=tile.gid()).next_back()?.1.as_ref();
        self.single_tiles.get(&tile.gid()).or_else(of_tileset).or(self.unnumbered_tileset.as_ref())
    }

    /// Gives the gids from `first_gid` on to a new tileset.
    pub fn start_tileset(&mut self, first_gid: u32) {
        self.single_tiles.split_off(&first_gid);
        self.details.split_off(&first_gid);
        self.tilesets.insert(first_gid, None);
    }

    /// The highest gid that is spoken for. The size of a broken tileset is unknown, so it gets the most possible.
    pub fn last_gid(&self) -> u32 {
        let of_tilesets = match self.tilesets.last_key_value() {
            Some((first_gid, Some(_))) => first_gid + MAP_TILES as u32,
            Some((first_gid, None)) => *first_gid,
            None => 0,
        };
        self.single_tiles.last_key_value().map_or(of_tilesets, |(gid, _)| of_tilesets.max(*gid))
    }
}
