//! Editing nodes, and telling the renderer of the edits that outdate what it has cached.

use super::{NodeId, Tree, no_such_node};
use crate::tree::node::NodeData;
use crate::tree::outline::Outline;
use glam::Vec2;
use std::cell::Cell;
use std::mem;

/// All that moving a plain sprite touches, apart from the rest so that a crowd's fit in the processor's cache.
pub(super) struct Spot {
    pub position: Vec2,
    /// While this is false, nothing needs to hear of a move.
    pub is_relied_on: Cell<bool>,
    reports_moves: Cell<bool>,
}

impl Spot {
    pub fn new() -> Self {
        Self { position: Vec2::ZERO, is_relied_on: true.into(), reports_moves: false.into() }
    }
}

impl Tree {
    /// For any change.
    #[track_caller]
    pub fn edit(&mut self, id: NodeId) -> &mut NodeData {
        self.forget_worlds(id);
        // The edit may centre it, which the next move must undo.
        self.spots[id].is_relied_on.set(true);
        self.edit_own(id)
    }

    /// For a change to something that its `World` does not depend on.
    #[track_caller]
    pub fn edit_own(&mut self, id: NodeId) -> &mut NodeData {
        self.slot(id);
        self.report_change(id);
        &mut self.slots[id].data
    }

    #[inline]
    #[track_caller]
    pub fn set_position(&mut self, id: NodeId, position: Vec2) {
        let Some(spot) = self.spots.get_mut(id) else { no_such_node() };
        spot.position = position;
        if spot.is_relied_on.get() {
            self.spread_move(id);
        }
    }

    #[cold]
    fn spread_move(&mut self, id: NodeId) {
        self.slots[id].data.placement.is_centered = false;
        self.forget_worlds(id);
        self.spots[id].is_relied_on.set(false);
        if self.spots[id].reports_moves.take() {
            self.report_change(id);
        }
    }

    #[track_caller]
    pub fn set_outline(&mut self, id: NodeId, outline: Option<Outline>) {
        let node = self.edit_own(id);
        let was_group = node.is_outlined_group();
        node.rare_mut().outline = outline;
        self.revision += u64::from(node.is_outlined_group() != was_group);
    }

    /// Whether it is new or edited since this was last asked. Its next edit is then reported, unless that is only a move.
    pub fn take_staleness(&mut self, id: NodeId) -> bool {
        !mem::replace(&mut self.slots[id].reports_edits, true)
    }

    pub fn make_all_stale(&mut self) {
        self.spots.keys().for_each(|id| self.slots[id].reports_edits = false);
    }

    /// Has its next move reported too.
    pub fn watch_position(&self, id: NodeId) {
        let spot = &self.spots[id];
        spot.reports_moves.set(true);
        spot.is_relied_on.set(true);
    }

    /// A node whose edit was reported, and which has not been freed.
    pub fn pop_changed(&mut self) -> Option<NodeId> {
        std::iter::from_fn(|| self.changed.pop()).find(|id| self.spots.contains_key(*id))
    }

    fn report_change(&mut self, id: NodeId) {
        if mem::take(&mut self.slots[id].reports_edits) {
            self.changed.push(id);
        }
    }
}
