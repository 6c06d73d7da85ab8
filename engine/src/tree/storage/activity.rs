//! Whether each node is in the running scene, and whether it is paused.
//!
//! Every action, timer and update asks this in every frame, and it seldom changes. So it is kept beside the node's
//! position, and a change is passed down the tree at once.

use super::{Marks, NodeId, Tree};
use crate::tree::NodeData;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Activity {
    pub presence: Presence,
    /// By itself or by an ancestor.
    pub is_paused: bool,
}

/// Which root a node is under.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Presence {
    InScene,
    /// In a scene under the running one.
    Covered,
    #[default]
    Removed,
}

impl Activity {
    /// Whether time passes for the node.
    #[inline]
    pub fn is_running(self) -> bool {
        self == Self { presence: Presence::InScene, is_paused: false }
    }
}

impl Tree {
    /// A node that has been freed counts as removed.
    #[inline]
    pub fn activity(&self, id: NodeId) -> Activity {
        self.positions.get(id).map_or(Activity::default(), |slot| slot.activity)
    }

    /// For a change to a node's pause, or to whether it inherits one.
    #[track_caller]
    pub fn edit_pausing(&mut self, id: NodeId, edit: impl FnOnce(&mut NodeData)) {
        self.assert_exists(id);
        edit(&mut self.nodes[id]);
        self.update_activity(id);
    }

    /// It skips the subtree of any node that stays as it was.
    pub(super) fn update_activity(&mut self, top: NodeId) {
        let mut next = Some(top);
        while let Some(id) = next {
            let inherited = self.inherited_activity(id);
            let node = &self.nodes[id];
            let is_paused = node.is_paused || node.inherits_pause && inherited.is_paused;
            let activity = Activity { is_paused, ..inherited };
            let has_changed = std::mem::replace(&mut self.positions[id].activity, activity) != activity;
            let child_to_visit = if has_changed { self.links[id].first_child() } else { None };
            next = child_to_visit.or_else(|| self.after_subtree(id, top));
        }
    }

    fn inherited_activity(&self, id: NodeId) -> Activity {
        let presence = match self.links[id].parent {
            Some(parent) => return self.activity(parent),
            None if id == self.root => Presence::InScene,
            None if self.positions[id].marks.has_any(Marks::ROOT) => Presence::Covered,
            None => Presence::Removed,
        };
        Activity { presence, is_paused: false }
    }
}
