//! A layer's tiles, by column and row.

use super::Tile;
use crate::Result;
use crate::base::limits::{MAP_CELLS, MAP_SIDE};
use crate::features::tile_map::past_limit;
use glam::{IVec2, UVec2};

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
    area: CellArea,
    /// Row by row, with the flip flags. An empty cell is 0.
    gids: Vec<u32>,
}

impl Cells {
    pub fn empty(area: CellArea) -> Self {
        Self::new(area, vec![0; area.count()])
    }

    pub fn new(area: CellArea, gids: Vec<u32>) -> Self {
        Self { area, gids }
    }

    pub fn area(&self) -> CellArea {
        self.area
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
        self.gids
            .iter()
            .enumerate()
            .filter_map(move |(index, gid)| Tile::from_bits(*gid).map(|tile| (cell(index), tile)))
    }

    /// Grows the area to include `cell`. It grows by whole blocks, so that a run of edits copies the layer only once.
    pub fn grow_to(&mut self, cell: IVec2) -> Result {
        const BLOCK_SIDE: i32 = 32;
        let block =
            CellArea::new(cell.div_euclid(IVec2::splat(BLOCK_SIDE)) * BLOCK_SIDE, UVec2::splat(BLOCK_SIDE as u32))?;
        let area = self.area.union(block).within_cell_limit()?;
        let old = std::mem::replace(self, Self::empty(area));
        self.paste(&old);
        Ok(())
    }

    /// Overwrites the cells that `part` covers, which must all lie within the area.
    pub fn paste(&mut self, part: &Self) {
        let CellArea { first, end } = part.area;
        for (row, gids) in (first.y..end.y).zip(part.gids.chunks(part.area.size().x.max(1) as usize)) {
            self.gids[self.area.index(first.with_y(row))..][..gids.len()].copy_from_slice(gids);
        }
    }
}
