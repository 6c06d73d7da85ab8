//! Brings the next few subtrees into the processor's cache together.
//!
//! Once a crowd is sorted by y, the draw order has nothing to do with the order in memory. Opening one subtree then
//! waits for three reads in a row: the parent, its list of children, and the children. Reading the same step of many
//! subtrees in one loop lets those waits overlap.

use crate::render::node_cache::{NodeCache, OwnArt, ViewBox};
use crate::tree::{NodeId, Tree};
use std::hint::black_box;

/// About as many reads as a processor can wait for at once.
const SUBTREES: usize = 16;
/// Fewer siblings than this stay in the cache from frame to frame.
pub(super) const LEAST_SIBLINGS: usize = 2048;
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
    let members = children[..count].iter().flat_map(|ids| ids.iter().take(MOST_CHILDREN)).copied();
    // These have no cached quad, or an outdated one, so the walk will read their nodes.
    let mut uncached = [NodeId::default(); SUBTREES * MOST_CHILDREN];
    let mut count = 0;
    for child in members {
        uncached[count % uncached.len()] = child;
        let is_general = matches!(nodes.entries[child].kind.art(), OwnArt::General);
        count += usize::from(is_general | tree.position_slot(child).is_edited());
    }
    let uncached = uncached[..count].iter().map(|id| tree.get(*id));
    for node in uncached.clone() {
        black_box((node.opacity, node.placement.rotation));
    }
    for node in uncached {
        black_box(node.outlines().first().map(|top| top.outline().group()));
    }
    siblings.len()
}
