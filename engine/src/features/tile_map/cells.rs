//! A layer's cells, by column and row, and the [`Tile`] that each holds.

use super::past_limit;
use crate::Result;
use crate::base::Bounds;
use crate::base::limits::{MAP_CELLS, MAP_SIDE};
use glam::{IVec2, UVec2};
use std::fmt;

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const FLIP_DIAGONAL: u32 = 1 << 29;
const ROTATE_120: u32 = 1 << 28;
pub const GID_MASK: u32 = ROTATE_120 - 1;

/// A tile of one of a [map](crate::TileMap)'s tilesets, and how it is flipped.
///
/// Two tiles that are flipped differently are not equal: compare their [`gid`](Self::gid)s.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[doc(alias = "TMXTileFlags")]
pub struct Tile(u32);

impl Tile {
    /// Takes Tiled's global id, whose top four bits may hold flip flags. The first tile is 1, and 0 empties a cell.
    pub const fn new(gid: u32) -> Self {
        Self(gid)
    }

    /// The global id, without the flip flags.
    pub const fn gid(self) -> u32 {
        self.0 & GID_MASK
    }

    /// The global id with the flip flags, as a file stores it.
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// Whether it is mirrored left to right.
    pub const fn is_flipped_x(self) -> bool {
        self.0 & FLIP_X != 0
    }

    /// Whether it is mirrored top to bottom.
    pub const fn is_flipped_y(self) -> bool {
        self.0 & FLIP_Y != 0
    }

    /// Whether its rows and columns are swapped before the other flips. On a hexagonal map, this flag instead rotates
    /// the tile 60° clockwise, after the other flips.
    pub const fn is_flipped_diagonally(self) -> bool {
        self.0 & FLIP_DIAGONAL != 0
    }

    /// Whether it is rotated 120° clockwise. Only hexagonal maps use this flag.
    pub const fn is_rotated_120(self) -> bool {
        self.0 & ROTATE_120 != 0
    }

    /// Sets [`is_flipped_x`](Self::is_flipped_x).
    #[must_use]
    pub const fn with_flipped_x(self, flip: bool) -> Self {
        self.with(FLIP_X, flip)
    }

    /// Sets [`is_flipped_y`](Self::is_flipped_y).
    #[must_use]
    pub const fn with_flipped_y(self, flip: bool) -> Self {
        self.with(FLIP_Y, flip)
    }

    /// Sets [`is_flipped_diagonally`](Self::is_flipped_diagonally).
    #[must_use]
    pub const fn with_flipped_diagonally(self, flip: bool) -> Self {
        self.with(FLIP_DIAGONAL, flip)
    }

    /// Sets [`is_rotated_120`](Self::is_rotated_120).
    #[must_use]
    pub const fn with_rotated_120(self, rotate: bool) -> Self {
        self.with(ROTATE_120, rotate)
    }

    /// Returns `None` for an empty cell.
    pub(crate) fn from_bits(bits: u32) -> Option<Self> {
        (bits & GID_MASK != 0).then_some(Self(bits))
    }

    /// The four flags, as a number below 16.
    pub(crate) fn flips(self) -> usize {
        (self.0 >> GID_MASK.count_ones()) as usize
    }

    const fn with(self, flag: u32, on: bool) -> Self {
        Self(if on { self.0 | flag } else { self.0 & !flag })
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flags = [(FLIP_X, "flip_x"), (FLIP_Y, "flip_y"), (FLIP_DIAGONAL, "flip_diagonal"), (ROTATE_120, "120°")];
        let mut tuple = f.debug_tuple("Tile");
        tuple.field(&self.gid());
        for (_, name) in flags.iter().filter(|(flag, _)| self.0 & flag != 0) {
            tuple.field(&format_args!("{name}"));
        }
        tuple.finish()
    }
}

/// A rectangle of cells. [`new`](Self::new) keeps the corners near enough to zero that sums of them cannot overflow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellArea {
    pub first: IVec2,
    /// One column and one row past the last cell.
    pub end: IVec2,
}

impl CellArea {
    pub const EMPTY: Self = Self { first: IVec2::ZERO, end: IVec2::ZERO };

    pub fn new(first: IVec2, size: UVec2) -> Result<Self> {
        if first.x.unsigned_abs().max(first.y.unsigned_abs()).max(size.max_element()) > MAP_SIDE {
            return Err(past_limit(MAP_SIDE, "px a side"));
        }
        Self { first, end: first + size.as_ivec2() }.within_cell_limit()
    }

    fn within_cell_limit(self) -> Result<Self> {
        if self.count() > MAP_CELLS { Err(past_limit(MAP_CELLS, "cells")) } else { Ok(self) }
    }

    pub fn size(self) -> UVec2 {
        (self.end - self.first).as_uvec2()
    }

    pub fn count(self) -> usize {
        (self.size().x as usize).saturating_mul(self.size().y as usize)
    }

    pub fn contains(self, IVec2 { x, y }: IVec2) -> bool {
        self.first.x <= x && x < self.end.x && self.first.y <= y && y < self.end.y
    }

    pub fn union(self, other: Self) -> Self {
        match (self.count(), other.count()) {
            (0, _) => other,
            (_, 0) => self,
            _ => Self { first: self.first.min(other.first), end: self.end.max(other.end) },
        }
    }

    fn index(self, cell: IVec2) -> usize {
        (cell.y - self.first.y) as usize * (self.end.x - self.first.x) as usize + (cell.x - self.first.x) as usize
    }
}

#[derive(Clone)]
pub struct Cells {
    pub area: CellArea,
    /// Encloses the art of any tile that a cell has held, relative to the lower left of that cell.
    pub art_bounds: Bounds,
    /// Row by row, with the flip flags. An empty cell is 0.
    gids: Vec<u32>,
}

impl Cells {
    pub fn empty(area: CellArea) -> Self {
        Self { area, art_bounds: Bounds::EMPTY, gids: vec![0; area.count()] }
    }

    pub fn get(&self, cell: IVec2) -> Option<Tile> {
        if self.area.contains(cell) { Tile::from_bits(self.gids[self.area.index(cell)]) } else { None }
    }

    /// Does nothing outside the area.
    pub fn set(&mut self, cell: IVec2, tile: Option<Tile>) {
        if self.area.contains(cell) {
            self.gids[self.area.index(cell)] = tile.map_or(0, Tile::to_bits);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        let first = self.area.first;
        let columns = self.area.size().x as usize;
        let cell = move |index| IVec2::new(first.x + (index % columns) as i32, first.y + (index / columns) as i32);
        let gids = self.gids.iter().enumerate();
        gids.filter_map(move |(index, gid)| Tile::from_bits(*gid).map(|tile| (cell(index), tile)))
    }

    /// Grows the area to include `cell`. It grows by whole blocks, so that a run of edits copies the layer only once.
    pub fn grow_to(&mut self, cell: IVec2) -> Result {
        let block_side = IVec2::splat(32);
        let block = CellArea::new(cell.div_euclid(block_side) * block_side, block_side.as_uvec2())?;
        let area = self.area.union(block).within_cell_limit()?;
        let old = std::mem::replace(self, Self { art_bounds: self.art_bounds, ..Self::empty(area) });
        self.paste(old.area, &old.gids);
        Ok(())
    }

    /// Overwrites the cells of `part`, which must lie within the area, with `gids`, row by row.
    pub fn paste(&mut self, part: CellArea, gids: &[u32]) {
        for (row, gids) in (part.first.y..part.end.y).zip(gids.chunks(part.size().x.max(1) as usize)) {
            self.gids[self.area.index(part.first.with_y(row))..][..gids.len()].copy_from_slice(gids);
        }
    }
}
