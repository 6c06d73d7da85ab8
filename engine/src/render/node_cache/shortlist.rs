//! Finds the few children in view of a parent that has very many, such as the trees of a large level.
//!
//! Testing each child by its own entry waits for memory twice. So the boxes of those that are out of view are copied to one
//! array, in order of arrival, where a test takes under a nanosecond. Only the children that pass are put in draw order.

use super::{NodeCache, Reach, ViewBox};
use crate::render::atlas::SpriteAtlas;
use crate::tree::{ChildBoxes, DrawKey, NodeId, Tree};

/// With fewer children, testing each is quick enough.
pub(in crate::render) const LEAST_CHILDREN: usize = 256;
/// It gives up if more than one child in this many is in view, or has changed.
const CHILDREN_PER_EXCEPTION: usize = 8;
/// It then waits for this many walks before it tries again, and twice as long after each further failure.
const SHORTEST_PAUSE: u16 = 2;
const LONGEST_PAUSE: u16 = 256;

impl NodeCache {
    /// Fills the parent's [`ChildBoxes::shortlist`] with the children that may be in `view`, back to front. Returns how
    /// many of them are behind the parent, or `None` if the walk must go through all the children.
    #[inline(never)]
    pub fn shortlist(&mut self, tree: &Tree, parent: NodeId, view: ViewBox, atlas: &mut SpriteAtlas) -> Option<u32> {
        let (arrivals, mut cached) = tree.child_boxes(parent)?;
        if cached.walks_to_skip > 0 {
            cached.walks_to_skip -= 1;
            return None;
        }
        if self.find_in_view(tree, arrivals, &mut cached, view, atlas).is_none() {
            cached.boxes.clear();
            cached.pause = (cached.pause * 2).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
            cached.walks_to_skip = cached.pause;
            return None;
        }
        self.keys.sort_unstable();
        cached.shortlist.clear();
        cached.shortlist.extend(self.keys.iter().map(|key| arrivals[key.arrival()]));
        Some(self.keys.partition_point(|key| key.z() < 0) as u32)
    }

    /// Fills `keys`, and brings the boxes up to date.
    fn find_in_view(
        &mut self,
        tree: &Tree,
        arrivals: &[NodeId],
        cached: &mut ChildBoxes,
        view: ViewBox,
        atlas: &mut SpriteAtlas,
    ) -> Option<()> {
        let known = cached.boxes.len();
        cached.boxes.truncate(arrivals.len());
        let mut exceptions_left = arrivals.len() / CHILDREN_PER_EXCEPTION;
        let mut next = 0;
        self.keys.clear();
        loop {
            let arrival = next + count_out_of_view(bytemuck::cast_slice(&cached.boxes[next..]), view);
            let Some(&id) = arrivals.get(arrival) else { return Some(()) };
            next = arrival + 1;
            // The array grows only as far as the search gets, so a crowd that is in view takes little memory for it.
            cached.boxes.resize(cached.boxes.len().max(next), ChildBoxes::UNKNOWN);
            let boxes: &mut [Reach] = bytemuck::cast_slice_mut(&mut cached.boxes);
            if !tree.contains(id) {
                boxes[arrival] = Reach::NOWHERE;
                continue;
            }
            let mut is_in_view = true;
            if boxes[arrival] == Reach::EVERYWHERE {
                let position = self.update(tree, id, atlas);
                let reach = self.entries[id].reach;
                is_in_view = view.shows(reach, position);
                // A centred node stays edited, and may move with no mark.
                if !is_in_view && !tree.position_slot(id).is_edited() {
                    boxes[arrival] = reach.moved(position);
                    tree.note_bounds_cached(id);
                }
            }
            exceptions_left = exceptions_left.checked_sub(usize::from(is_in_view || arrival < known))?;
            if is_in_view {
                self.keys.push(DrawKey::new(tree.z(id), arrival as u32));
            }
        }
    }
}

/// Counts up to the first box that is in view.
#[inline(never)]
fn count_out_of_view(boxes: &[Reach], view: ViewBox) -> usize {
    boxes.iter().take_while(|reach| !view.overlaps(**reach)).count()
}
