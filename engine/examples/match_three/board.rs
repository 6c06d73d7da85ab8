//! The rules of the game. They use no nodes, so a move can be tried without showing it.

use husk2d::IVec2;
use std::ops::{Index, IndexMut};

pub const SIDE: i32 = 8;
pub const KINDS: usize = 6;

/// One value for each cell. Row 0 is at the bottom, since y points up.
#[derive(Clone, Copy)]
pub struct Grid<T>([[T; SIDE as usize]; SIDE as usize]);

/// Every cell, each column from the bottom up.
pub fn cells() -> impl Iterator<Item = IVec2> {
    (0..SIDE).flat_map(|x| (0..SIDE).map(move |y| IVec2::new(x, y)))
}

pub fn is_on_board(cell: IVec2) -> bool {
    cell.min_element() >= 0 && cell.max_element() < SIDE
}

impl<T: Copy> Grid<T> {
    pub fn from_fn(mut value: impl FnMut(IVec2) -> T) -> Self {
        Self(std::array::from_fn(|x| std::array::from_fn(|y| value(IVec2::new(x as i32, y as i32)))))
    }

    pub fn swap(&mut self, a: IVec2, b: IVec2) {
        (self[a], self[b]) = (self[b], self[a]);
    }
}

impl Grid<usize> {
    /// Deals a random board that has no match yet, and at least one move.
    pub fn deal(rng: &mut fastrand::Rng) -> Self {
        loop {
            let kinds = Self::from_fn(|_| rng.usize(..KINDS));
            if kinds.matches().is_empty() && kinds.find_move().is_some() {
                return kinds;
            }
        }
    }

    /// The cells that are in a line of three or more.
    pub fn matches(&self) -> Vec<IVec2> {
        let is_in_line = |cell: IVec2, direction: IVec2| {
            let is_alike =
                |step: i32| is_on_board(cell + direction * step) && self[cell + direction * step] == self[cell];
            (-2..=0).any(|first| (first..first + 3).all(is_alike))
        };
        cells().filter(|&cell| is_in_line(cell, IVec2::X) || is_in_line(cell, IVec2::Y)).collect()
    }

    pub fn would_match(mut self, a: IVec2, b: IVec2) -> bool {
        self.swap(a, b);
        !self.matches().is_empty()
    }

    pub fn find_move(&self) -> Option<(IVec2, IVec2)> {
        let mut pairs = cells().flat_map(|cell| [(cell, cell + IVec2::X), (cell, cell + IVec2::Y)]);
        pairs.find(|&(a, b)| is_on_board(b) && self.would_match(a, b))
    }
}

impl<T> Index<IVec2> for Grid<T> {
    type Output = T;
    fn index(&self, cell: IVec2) -> &T {
        &self.0[cell.x as usize][cell.y as usize]
    }
}

impl<T> IndexMut<IVec2> for Grid<T> {
    fn index_mut(&mut self, cell: IVec2) -> &mut T {
        &mut self.0[cell.x as usize][cell.y as usize]
    }
}
