//! A layer's tiles, by column and row.

use super::past_limit;
use super::tile::Tile;
use crate::base::error::Result;
use crate::base::limits::{MAP_CELLS, MAP_SIDE};
use glam::{IVec2, UVec2};

/// A block of cells, none of them much further than [`MAP_SIDE`] from the first, so that sums cannot overflow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Area {
    pub first: IVec2,
    /// Just past the last.
    pub end: IVec2,
}

impl Area {
    pub const EMPTY: Self = Self { first: IVec2::ZERO, end: IVec2::ZERO };

    pub fn new(first: IVec2, size: UVec2) -> Result<Self> {
        if first.x.unsigned_abs().max(first.y.unsigned_abs()).max(size.max_element()) > MAP_SIDE {
            return Err(past_limit(MAP_SIDE, "px a side"));
        }
        Ok(Self { first, end: first + size.as_ivec2() })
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
pub(crate) struct Cells {
    area: Area,
    /// Row by row, with their flags.
    gids: Vec<u32>,
}

impl Cells {
    pub fn empty(area: Area) -> Self {
        Self::new(area, vec![0; area.count()])
    }

    pub(super) fn new(area: Area, gids: Vec<u32>) -> Self {
        Self { area, gids }
    }

    pub fn area(&self) -> Area {
        self.area
    }

    pub fn get(&self, cell: IVec2) -> Option<Tile> {
        if self.area.contains(cell) { Tile::stored(self.gids[self.area.index(cell)]) } else { None }
    }

    /// Does nothing outside the area.
    pub fn set(&mut self, cell: IVec2, tile: Option<Tile>) {
        if self.area.contains(cell) {
            self.gids[self.area.index(cell)] = tile.map_or(0, Tile::to_bits);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        let (first, columns) = (self.area.first, self.area.size().x as usize);
        let cell = move |index| IVec2::new(first.x + (index % columns) as i32, first.y + (index / columns) as i32);
        self.gids.iter().enumerate().filter_map(move |(index, gid)| Tile::stored(*gid).map(|tile| (cell(index), tile)))
    }

    /// Makes room for `cell`, and for some around it so that a row of changes does not copy the layer for each.
    pub fn grow_to(&mut self, cell: IVec2) -> Result {
        const STEP: i32 = 32;
        let block = Area::new(cell.div_euclid(IVec2::splat(STEP)) * STEP, UVec2::splat(STEP as u32))?;
        let area = self.area.union(block);
        if area.count() > MAP_CELLS {
            return Err(past_limit(MAP_CELLS, "cells"));
        }
        let old = std::mem::replace(self, Self::empty(area));
        self.paste(&old);
        Ok(())
    }

    /// `part` must lie within the area.
    pub(super) fn paste(&mut self, part: &Self) {
        let Area { first, end } = part.area;
        for (row, gids) in (first.y..end.y).zip(part.gids.chunks(part.area.size().x.max(1) as usize)) {
            self.gids[self.area.index(first.with_y(row))..][..gids.len()].copy_from_slice(gids);
        }
    }
}
