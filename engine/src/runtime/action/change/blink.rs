//! Restores a node's visibility when its last blink ends, even if that action is cancelled halfway.

use crate::runtime::tasks::Cleanup;
use crate::tree::{NodeId, Tree};
use crate::{Ctx, Task};

/// Attached to a node while any action is blinking it.
struct Blinking {
    action_count: u32,
    was_visible: bool,
}

pub(super) fn begin(cx: &mut Ctx, task: Task, node: NodeId) {
    let unblinking = Blinking { action_count: 0, was_visible: cx.tree.get(node).visible };
    let blinking = cx.tree.data.remove(node).unwrap_or(unblinking);
    cx.tree.data.insert(node, Blinking { action_count: blinking.action_count + 1, ..blinking });
    task.add_cleanup(cx, Cleanup { node, run: end });
}

fn end(tree: &mut Tree, node: NodeId) {
    match tree.data.remove::<Blinking>(node) {
        Some(Blinking { action_count: 1, was_visible }) => tree.edit(node).visible = was_visible,
        Some(blinking) => tree.data.insert(node, Blinking { action_count: blinking.action_count - 1, ..blinking }),
        None => {}
    }
}
