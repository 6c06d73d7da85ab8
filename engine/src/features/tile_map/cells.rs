//! A layer's cells, by column and row, and the [`Tile`] that each holds.

use super::grid::MapGrid;
use super::past_limit;
use crate::Result;
use crate::base::Bounds;
use crate::base::limits::{MAP_CELLS, MAP_SIDE};
use glam::{IVec2, UVec2};
use rustc_hash::FxHashMap;
use std::fmt;

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const FLIP_DIAGONAL: u32 = 1 << 29;
const ROTATE_120: u32 = 1 << 28;
pub const GID_MASK: u32 = ROTATE_120 - 1;

/// The side of a sparse block, in cells. Tiled's chunks have this size by default.
const BLOCK_SIDE: i32 = 16;
const BLOCK_CELLS: usize = (BLOCK_SIDE * BLOCK_SIDE) as usize;
/// A search that would pass this many more cells than a layer stores goes through the stored cells instead.
const MAX_EMPTY_VISITS: usize = 1 << 16;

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
        Ok(Self { first, end: first + size.as_ivec2() })
    }

    pub fn of_cell(cell: IVec2) -> Self {
        Self { first: cell, end: cell + 1 }
    }

    /// The sparse blocks that this area touches.
    pub fn in_whole_blocks(self) -> Self {
        Self { first: block_of(self.first).first, end: block_of(self.end - 1).end }
    }

    pub fn within_cell_limit(self) -> Result<Self> {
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

fn block_of(cell: IVec2) -> CellArea {
    let first = cell & !(BLOCK_SIDE - 1);
    CellArea { first, end: first + BLOCK_SIDE }
}

/// One dense rectangle of cells, which is the whole of most layers, and sparse blocks for any tiles outside it.
///
/// Both hold gids row by row, with the flip flags. An empty cell is 0.
#[derive(Clone)]
pub struct Cells {
    /// Encloses the dense rectangle, and every cell that has held a tile.
    pub area: CellArea,
    /// Encloses the art of any tile that a cell has held, relative to the lower left of that cell.
    pub art_bounds: Bounds,
    dense_area: CellArea,
    dense: Vec<u32>,
    /// By each block's first cell.
    blocks: FxHashMap<IVec2, Box<[u32; BLOCK_CELLS]>>,
}

impl Cells {
    pub fn empty(dense_area: CellArea) -> Self {
        let dense = vec![0; dense_area.count()];
        Self { area: dense_area, art_bounds: Bounds::EMPTY, dense_area, dense, blocks: FxHashMap::default() }
    }

    pub fn get(&self, cell: IVec2) -> Option<Tile> {
        if self.dense_area.contains(cell) {
            Tile::from_bits(self.dense[self.dense_area.index(cell)])
        } else if self.area.contains(cell) {
            let block = block_of(cell);
            Tile::from_bits(self.blocks.get(&block.first)?[block.index(cell)])
        } else {
            None
        }
    }

    /// The area grows to hold a tile, whose cell must be one that [`CellArea::new`] accepts.
    pub fn set(&mut self, cell: IVec2, tile: Option<Tile>) -> Result {
        let gid = tile.map_or(0, Tile::to_bits);
        if self.dense_area.contains(cell) {
            self.dense[self.dense_area.index(cell)] = gid;
        } else if tile != self.get(cell) {
            let block = block_of(cell);
            if self.stored_count() + BLOCK_CELLS > MAP_CELLS && !self.blocks.contains_key(&block.first) {
                return Err(past_limit(MAP_CELLS, "cells"));
            }
            self.blocks.entry(block.first).or_insert_with(|| Box::new([0; BLOCK_CELLS]))[block.index(cell)] = gid;
            self.area = self.area.union(CellArea::of_cell(cell));
        }
        Ok(())
    }

    /// Overwrites the cells of `part` with `gids`, row by row.
    pub fn paste(&mut self, part: CellArea, gids: &[u32]) -> Result {
        let is_dense = self.dense_area.contains(part.first) && self.dense_area.contains(part.end - 1);
        for (row, gids) in (part.first.y..part.end.y).zip(gids.chunks(part.size().x.max(1) as usize)) {
            if is_dense {
                self.dense[self.dense_area.index(part.first.with_y(row))..][..gids.len()].copy_from_slice(gids);
                continue;
            }
            for (column, gid) in (part.first.x..).zip(gids) {
                self.set(IVec2::new(column, row), Tile::from_bits(*gid))?;
            }
        }
        Ok(())
    }

    /// Every tile, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        let sparse = self.blocks.iter().flat_map(|(first, gids)| tiles_of(block_of(*first), &gids[..]));
        tiles_of(self.dense_area, &self.dense).chain(sparse)
    }

    /// The tiles whose cells' boxes overlap `bounds`, in the order that Tiled draws them.
    pub fn tiles_over(&self, grid: &MapGrid, bounds: Bounds) -> impl Iterator<Item = (IVec2, Tile)> + use<'_> {
        let mut searched_area = self.area;
        let mut listed = Vec::new();
        if !self.blocks.is_empty()
            && grid.estimate_cells_over(bounds, self.area) > self.stored_count() + MAX_EMPTY_VISITS
        {
            searched_area = CellArea::EMPTY;
            listed.extend(self.iter().filter(|(cell, _)| grid.is_cell_over(*cell, bounds)));
            listed.sort_unstable_by(|(a, _), (b, _)| grid.compare_draw_order(*a, *b));
        }
        grid.cells_over(bounds, searched_area).filter_map(|cell| Some((cell, self.get(cell)?))).chain(listed)
    }

    fn stored_count(&self) -> usize {
        self.dense.len() + self.blocks.len() * BLOCK_CELLS
    }
}

/// The tiles among `gids`, which fill `area` row by row.
fn tiles_of(area: CellArea, gids: &[u32]) -> impl Iterator<Item = (IVec2, Tile)> {
    let columns = area.size().x as usize;
    let cell = move |index| area.first + IVec2::new((index % columns) as i32, (index / columns) as i32);
    gids.iter().enumerate().filter_map(move |(index, gid)| Tile::from_bits(*gid).map(|tile| (cell(index), tile)))
}
