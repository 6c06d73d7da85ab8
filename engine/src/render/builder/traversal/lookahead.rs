//! Brings the next few subtrees into the processor's cache together.
//!
//! Once a crowd is sorted by y, the draw order has nothing to do with the order in memory. Opening one subtree then
//! waits for three reads in a row: the parent, its list of children, and the children. Reading the same step of many
//! subtrees in one loop lets those waits overlap.

use crate::render::node_cache::{NodeCache, ViewBox};
use crate::tree::{NodeId, Tree};
use std::hint::black_box;

/// About as many reads as a processor can wait for at once.
const SUBTREES: usize = 16;
/// The walk looks ahead only among at least this many siblings.
pub(super) const LEAST_SIBLINGS: usize = 128;
/// Of each subtree.
const MOST_CHILDREN: usize = 4;

/// Reads what the walk will need of the first of `siblings`. Returns how many of them it has covered.
#[inline(never)]
pub(super) fn read_ahead(tree: &Tree, nodes: &NodeCache, view: ViewBox, siblings: &[NodeId]) -> usize {
    let siblings = &siblings[..siblings.len().min(SUBTREES)];
    let mut seen = [NodeId::default(); SUBTREES];
    let mut count = 0;
    for &id in siblings {
        seen[count % SUBTREES] = id;
        count += usize::from(view.shows(nodes.entries[id].reach, tree.position_slot(id).position));
    }
    let seen = &seen[..count];
    let mut children: [&[NodeId]; SUBTREES] = [&[]; SUBTREES];
    for &id in seen {
        black_box(tree.z(id));
    }
    for (children, &id) in children.iter_mut().zip(seen) {
        *children = tree.sorted_children(id).ids;
    }
    for &child in children[..count].iter().flat_map(|ids| ids.iter().take(MOST_CHILDREN)) {
        black_box(tree.position_slot(child).is_edited() ^ nodes.entries[child].kind.is_branch());
    }
    siblings.len()
}
