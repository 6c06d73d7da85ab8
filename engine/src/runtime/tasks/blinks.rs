//! Giving a node its visibility back, however its blinks end.

use super::{Task, TaskState, Tasks};
use crate::runtime::Ctx;
use crate::tree::{NodeId, Tree};

/// All the blinks of one node.
pub(super) struct Blinks {
    count: u32,
    was_visible: bool,
}

impl Tasks {
    pub(super) fn end_blink(&mut self, tree: &mut Tree, node: NodeId) {
        let Some(blinks) = self.blinks.get_mut(node).filter(|_| tree.contains(node)) else { return };
        blinks.count -= 1;
        if blinks.count == 0 {
            tree.edit(node).visible = blinks.was_visible;
            self.blinks.remove(node);
        }
    }
}

impl Task {
    /// The node gets its visibility back when the last of its blinks ends.
    pub(crate) fn set_blinking(self, cx: &mut Ctx, node: NodeId, is_blinking: bool) {
        let Some(TaskState { blinking, .. }) = cx.tasks.states.get_mut(self.0) else { return };
        if is_blinking {
            blinking.push(node);
            if let Some(blinks) = cx.tasks.blinks.entry(node) {
                blinks.or_insert(Blinks { count: 0, was_visible: cx.tree.get(node).visible }).count += 1;
            }
        } else if let Some(index) = blinking.iter().position(|it| *it == node) {
            blinking.swap_remove(index);
            cx.tasks.end_blink(&mut cx.tree, node);
        }
    }
}
