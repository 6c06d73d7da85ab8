//! Moves many children of one node at once, in constant time, as a centred menu must for each button that it gains.
//!
//! A *shifted* node's position is the stored one plus its parent's shift. Any change to its place or its size *settles*
//! it first: the shift is added to the stored position, and the node is an ordinary one again. So a container can tell
//! which of its children are as it left them. All are settled before a frame is drawn, so the renderer sees no shifts.

use super::changes::Marks;
use super::{NodeId, Tree};
use glam::Vec2;

#[derive(Clone, Copy, Default)]
pub(super) struct Shift {
    offset: Vec2,
    /// How many children it applies to. It is dropped at 0.
    count: usize,
}

#[cfg_attr(not(feature = "labels"), expect(dead_code))]
impl Tree {
    /// Places a child at `position` plus its parent's shift.
    pub fn set_shifted_position(&mut self, id: NodeId, position: Vec2) {
        self.set_position(id, position);
        let Some(parent) = self.parent(id) else { return };
        self.shifts.entry(parent).or_default().count += 1;
        // With `HAS_WORLD`, reads and edits leave their fast paths.
        self.positions[id].marks.set(Marks::SHIFTED | Marks::HAS_WORLD);
    }

    /// Moves the children that are shifted now.
    pub fn set_shift(&mut self, parent: NodeId, offset: Vec2) {
        self.shifts.entry(parent).and_modify(|shift| shift.offset = offset);
        self.invalidate_subtree(parent);
    }

    pub fn shifted_children(&self, parent: NodeId) -> usize {
        self.shifts.get(&parent).map_or(0, |shift| shift.count)
    }

    /// The children that arrived after `earlier`, or all of them.
    pub fn children_after(&self, parent: NodeId, earlier: Option<NodeId>) -> impl Iterator<Item = NodeId> {
        self.links[parent].children_from(earlier.map_or(0, |earlier| self.links[earlier].arrival + 1))
    }
}

impl Tree {
    /// It does nothing to a node that is not shifted, or has been freed.
    #[inline]
    pub fn settle(&mut self, id: NodeId) {
        if self.positions.get(id).is_some_and(|slot| slot.marks.has_any(Marks::SHIFTED)) {
            self.positions[id].position = self.shifted_position(id);
            self.unshift(id);
        }
    }

    pub fn settle_all(&mut self) {
        for (parent, shift) in self.shifts.drain() {
            for child in self.links[parent].children_from(0) {
                let slot = &mut self.positions[child];
                if slot.marks.take(Marks::SHIFTED) {
                    slot.position += shift.offset;
                }
            }
        }
    }

    #[cold]
    pub(super) fn shifted_position(&self, id: NodeId) -> Vec2 {
        let shift = self.links[id].parent.and_then(|parent| self.shifts.get(&parent));
        self.positions[id].position + shift.map_or(Vec2::ZERO, |shift| shift.offset)
    }

    /// Makes the stored position the true one.
    pub(super) fn unshift(&mut self, id: NodeId) {
        if self.positions[id].marks.take(Marks::SHIFTED)
            && let Some(parent) = self.links[id].parent
            && let Some(shift) = self.shifts.get_mut(&parent)
        {
            shift.count -= 1;
            if shift.count == 0 {
                self.shifts.remove(&parent);
            }
        }
    }
}
