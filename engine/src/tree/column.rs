//! A flat array with an item for each node.

use super::storage::NodeId;
use slotmap::Key;
use std::ops::{Index, IndexMut};

/// A column grows by its length divided by this. Doubling would leave as much memory unused as a large scene uses.
const GROWTH_DIVISOR: usize = 16;
const LEAST_GROWTH: usize = 64;

/// It does not check an id's generation. A new node that reuses a freed node's index finds the old item until `set`.
#[derive(Default)]
pub(crate) struct Column<T>(Vec<T>);

impl<T: Default> Column<T> {
    pub fn set(&mut self, id: NodeId, item: T) {
        let index = index_of(id);
        if index >= self.0.len() {
            reserve_sparingly(&mut self.0, index + 1);
            self.0.resize_with(index + 1, T::default);
        }
        self.0[index] = item;
    }
}

impl<T> Index<NodeId> for Column<T> {
    type Output = T;

    fn index(&self, id: NodeId) -> &T {
        &self.0[index_of(id)]
    }
}

impl<T> IndexMut<NodeId> for Column<T> {
    fn index_mut(&mut self, id: NodeId) -> &mut T {
        &mut self.0[index_of(id)]
    }
}

/// Makes room for `length` items in all.
pub(super) fn reserve_sparingly<T>(items: &mut Vec<T>, length: usize) {
    if length > items.capacity() {
        items.reserve_exact(length - items.len() + (length / GROWTH_DIVISOR).max(LEAST_GROWTH));
    }
}

/// slotmap keeps the generation in the upper half.
#[inline]
fn index_of(id: NodeId) -> usize {
    id.data().as_ffi() as u32 as usize
}
