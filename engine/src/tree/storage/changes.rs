//! Editing nodes, and recording which sprites were edited, so that the renderer can update its cached quads.
//!
//! A move is not recorded, unless the sprite is [watched](Tree::watch_position): a cached quad leaves out the position.

use super::{NodeId, Tree, no_such_node};
use crate::Vec2;
use crate::tree::{DrawOrder, NodeData, OutlineStack};
use std::cell::Cell;
use std::mem;

/// All that moving a plain sprite touches. It is stored apart from the node, so that a crowd fits in the CPU's cache.
#[derive(Default)]
pub(super) struct PositionSlot {
    pub position: Vec2,
    /// Set if a move must do more than store the position: the node may be centred, watched or in the transform cache.
    pub has_dependents: Cell<bool>,
    reports_moves: bool,
}

impl Tree {
    /// Borrows a node for any change. The cached `WorldState`s of its subtree are invalidated.
    #[track_caller]
    pub fn edit(&mut self, id: NodeId) -> &mut NodeData {
        self.invalidate_subtree(id);
        // The edit may centre the node, and the next move must then undo that.
        self.positions[id].has_dependents.set(true);
        self.edit_own(id)
    }

    /// Borrows a node for a change that no `WorldState` depends on.
    #[track_caller]
    pub fn edit_own(&mut self, id: NodeId) -> &mut NodeData {
        self.assert_exists(id);
        self.report_change(id);
        &mut self.slots[id].data
    }

    /// Borrows a node to change only its pause, which does not affect a sprite's cached quad.
    #[track_caller]
    pub fn edit_pausing(&mut self, id: NodeId) -> &mut NodeData {
        self.invalidate_subtree(id);
        &mut self.slots[id].data
    }

    #[inline]
    #[track_caller]
    pub fn set_position(&mut self, id: NodeId, position: Vec2) {
        let Some(slot) = self.positions.get_mut(id) else { no_such_node() };
        slot.position = position;
        if slot.has_dependents.get() {
            self.invalidate_after_move(id);
        }
    }

    #[cold]
    fn invalidate_after_move(&mut self, id: NodeId) {
        self.slots[id].data.placement.is_centered = false;
        self.invalidate_subtree(id);
        self.positions[id].has_dependents.set(false);
        if mem::take(&mut self.positions[id].reports_moves) {
            self.report_change(id);
        }
    }

    #[track_caller]
    pub fn set_outlines(&mut self, id: NodeId, outlines: OutlineStack) {
        let node = self.edit_own(id);
        let was_group = node.is_outlined_group();
        node.rare_mut().outlines = outlines;
        self.revision += u64::from(node.is_outlined_group() != was_group);
    }

    /// Refills `edited` with the sprites that were edited since the last call, and have not been freed.
    pub fn drain_edited(&mut self, edited: &mut Vec<NodeId>) {
        edited.clear();
        edited.extend(self.changed.drain(..).filter(|id| self.positions.contains_key(*id)));
        edited.iter().for_each(|&id| self.slots[id].reports_edits = true);
    }

    /// Adds to `added` the sprites of `order` that no draw order has held before, and starts to report their edits.
    /// It must follow [`drain_edited`](Self::drain_edited).
    pub fn drain_added(&mut self, order: &DrawOrder, added: &mut Vec<NodeId>) {
        let sprites = order.runs.iter().flat_map(|run| order.sprites_of(run));
        added.extend(sprites.filter(|&&id| !mem::replace(&mut self.slots[id].reports_edits, true)));
    }

    /// Makes the sprite's next move count as an edit.
    pub fn watch_position(&mut self, id: NodeId) {
        let slot = &mut self.positions[id];
        slot.reports_moves = true;
        slot.has_dependents.set(true);
    }

    /// Clearing the flag keeps a sprite from being listed twice.
    fn report_change(&mut self, id: NodeId) {
        if mem::take(&mut self.slots[id].reports_edits) {
            self.changed.push(id);
        }
    }
}
