//! Links nodes to their parents, and keeps each parent's children sorted for drawing.
//!
//! Siblings are a linked list in order of arrival, so that adding and removing cost the same at any count. A change of
//! `z` counts as a new arrival. So the children that are not sorted yet are always the end of that list, and sorting a
//! parent only merges those in. No other parent is touched.

use super::changes::Marks;
use super::world::WorldId;
use super::{NodeId, Tree};
use smallvec::SmallVec;
use std::cell::Cell;
use std::iter::successors;
use std::mem;

/// The capacity that the sorting buffer keeps once the tree's shape stops changing.
const KEPT_ARRIVALS: usize = 4096;
/// With this many sorted children for each new one, a binary search finds its place sooner than a scan.
const SEARCH_RATIO: usize = 16;

/// A node's place in the tree.
#[derive(Default)]
pub(super) struct Links {
    pub parent: Option<NodeId>,
    previous: Option<NodeId>,
    pub next: Option<NodeId>,
    /// `None` until it first has a child.
    children: Option<Box<Children>>,
    pub z: i32,
    /// Breaks ties of `z`: a sibling that was added later has a higher number.
    pub arrival: u64,
    pub is_root: bool,
    /// Its entry in the transform cache, if it has one. `world.rs` explains the invariant.
    pub world: Cell<WorldId>,
}

impl Links {
    pub fn first_child(&self) -> Option<NodeId> {
        self.children.as_ref()?.first
    }
}

#[derive(Default)]
struct Children {
    first: Option<NodeId>,
    last: Option<NodeId>,
    /// Back to front, as of the last [`Tree::sort_children`].
    sorted: SmallVec<[NodeId; 4]>,
    /// How many of `sorted` are drawn before their parent.
    behind: u32,
    departed: Departed,
    is_unsorted: bool,
}

/// Which of the sorted children have left since.
#[derive(Clone, Copy, Default)]
enum Departed {
    #[default]
    None,
    One(NodeId),
    Many,
}

/// A parent's children, back to front.
#[derive(Clone, Copy, Default)]
pub(crate) struct SortedChildren<'a> {
    pub ids: &'a [NodeId],
    /// How many are drawn before their parent.
    pub behind: u32,
}

/// The work that waits for [`Tree::sort_children`].
#[derive(Default)]
pub(super) struct Sorting {
    pub parents: Vec<NodeId>,
    /// Scratch space, kept so that sorting does not allocate.
    arrivals: Vec<Arrival>,
    /// The latest [`Links::arrival`].
    count: u64,
}

#[derive(Clone, Copy)]
struct Arrival {
    /// `z` in the upper half, and the order of arrival in the lower.
    key: i64,
    id: NodeId,
}

impl Tree {
    /// As of the last [`sort_children`](Self::sort_children).
    #[inline]
    pub fn sorted_children(&self, id: NodeId) -> SortedChildren<'_> {
        let children = self.links[id].children.as_deref();
        children.map(|it| SortedChildren { ids: &it.sorted, behind: it.behind }).unwrap_or_default()
    }

    /// Sorts the children of each parent that has gained or lost some, or whose children have a new `z`.
    pub fn sort_children(&mut self) {
        let mut parents = mem::take(&mut self.sorting.parents);
        if parents.is_empty() {
            self.sorting.arrivals.shrink_to(KEPT_ARRIVALS);
            parents.shrink_to(KEPT_ARRIVALS);
        }
        // A child must leave its old parent's list before it is marked as sorted in its new parent's.
        parents.iter().for_each(|&parent| self.drop_departed(parent));
        parents.drain(..).for_each(|parent| self.merge_arrivals(parent));
        self.sorting.parents = parents;
    }

    fn drop_departed(&mut self, parent: NodeId) {
        let Some(Children { sorted, departed, .. }) = self.links[parent].children.as_deref_mut() else { return };
        match mem::take(departed) {
            Departed::None => {}
            Departed::One(id) => {
                if let Some(index) = sorted.iter().position(|child| *child == id) {
                    sorted.remove(index);
                }
            }
            Departed::Many => {
                let (ids, mut kept) = (sorted.as_mut_slice(), 0);
                // With no branch, since in a crowd that is sorted by y it would be mispredicted half of the time.
                for index in 0..ids.len() {
                    let id = ids[index];
                    ids[kept] = id;
                    kept += usize::from(self.positions.get(id).is_some_and(|it| it.marks.has_any(Marks::SORTED)));
                }
                sorted.truncate(kept);
            }
        }
    }

    fn merge_arrivals(&mut self, parent: NodeId) {
        let Some(mut children) = self.links[parent].children.take() else { return };
        let Self { links, positions, sorting: Sorting { arrivals, .. }, .. } = self;
        let latest_first = successors(children.last, |id| links[*id].previous);
        let unsorted = latest_first.take_while(|id| !positions[*id].marks.has_any(Marks::SORTED));
        arrivals.clear();
        for (age, id) in (0..).zip(unsorted) {
            positions[id].marks.set(Marks::SORTED);
            arrivals.push(Arrival { key: i64::from(links[id].z) << 32 | i64::from(u32::MAX - age), id });
        }
        // A stable sort would allocate.
        arrivals.sort_unstable_by_key(|arrival| arrival.key);

        // Merges from the back, so that each sorted child moves once.
        let mut end = children.sorted.len();
        let should_search = end >= arrivals.len() * SEARCH_RATIO;
        children.sorted.resize(end + arrivals.len(), NodeId::default());
        let sorted = children.sorted.as_mut_slice();
        for (earlier, Arrival { key, id }) in arrivals.iter().enumerate().rev() {
            let is_before = |other: &NodeId| i64::from(links[*other].z) <= key >> 32;
            if should_search && sorted[..end].last().is_some_and(|last| !is_before(last)) {
                let place = sorted[..end].partition_point(is_before);
                sorted.copy_within(place..end, place + earlier + 1);
                end = place;
            }
            while end > 0 && !is_before(&sorted[end - 1]) {
                end -= 1;
                sorted[end + earlier + 1] = sorted[end];
            }
            sorted[end + earlier] = *id;
        }
        children.behind = sorted.partition_point(|id| links[*id].z < 0) as u32;
        children.is_unsorted = false;
        links[parent].children = Some(children);
    }

    /// As in cocos2d-x, a change of `z` counts as a new arrival.
    #[track_caller]
    pub fn set_z(&mut self, id: NodeId, z: i32) {
        if self.z(id) != z {
            self.links[id].z = z;
            // The parent's bounds stay the same, so it is not marked.
            if let Some(parent) = self.leave_siblings(id) {
                self.join_siblings(id, parent);
            }
        }
    }

    pub(super) fn link(&mut self, id: NodeId, parent: NodeId) {
        self.join_siblings(id, parent);
        self.mark_edited(parent);
    }

    /// Returns the parent that the node had.
    pub(super) fn unlink(&mut self, id: NodeId) -> Option<NodeId> {
        self.leave_siblings(id).inspect(|parent| self.mark_edited(*parent))
    }

    #[inline]
    fn join_siblings(&mut self, id: NodeId, parent: NodeId) {
        let children = self.edit_children(parent);
        let previous = children.last.replace(id);
        match previous {
            Some(previous) => self.links[previous].next = Some(id),
            None => children.first = Some(id),
        }
        self.sorting.count += 1;
        let links = &mut self.links[id];
        links.parent = Some(parent);
        links.previous = previous;
        links.arrival = self.sorting.count;
    }

    #[inline]
    fn leave_siblings(&mut self, id: NodeId) -> Option<NodeId> {
        self.settle(id);
        self.positions[id].marks.set(Marks::REACH_STALE);
        let links = &mut self.links[id];
        let parent = links.parent.take()?;
        let (previous, next) = (links.previous.take(), links.next.take());
        let was_sorted = self.positions[id].marks.take(Marks::SORTED);
        let children = self.edit_children(parent);
        if was_sorted {
            children.departed = if let Departed::None = children.departed { Departed::One(id) } else { Departed::Many };
        }
        if previous.is_none() {
            children.first = next;
        }
        match next {
            Some(next) => self.links[next].previous = previous,
            None => children.last = previous,
        }
        if let Some(previous) = previous {
            self.links[previous].next = next;
        }
        Some(parent)
    }

    #[inline]
    fn edit_children(&mut self, parent: NodeId) -> &mut Children {
        let children = self.links[parent].children.get_or_insert_default();
        if !mem::replace(&mut children.is_unsorted, true) {
            self.sorting.parents.push(parent);
        }
        children
    }
}
