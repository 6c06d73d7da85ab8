//! The order in which nodes are drawn.

use super::{NodeId, Tree};
use crate::error::warn;
use crate::limits;

/// The nodes that draw something, back to front. It is worked out again only after the tree's shape changes.
#[derive(Default)]
pub(crate) struct DrawOrder {
    turns: Vec<Turn>,
    revision: Option<u64>,
    warned_of_depth: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Turn {
    Draw(NodeId),
    /// The next `length` turns are this node's outlined group.
    Group {
        id: NodeId,
        length: u32,
    },
}

enum Step {
    Open(NodeId),
    Draw(NodeId),
    CloseGroup { id: NodeId, start: usize },
}

impl DrawOrder {
    pub fn of(&mut self, tree: &Tree) -> &[Turn] {
        if self.revision.replace(tree.revision()) != Some(tree.revision()) {
            self.rebuild(tree);
        }
        &self.turns
    }

    fn rebuild(&mut self, tree: &Tree) {
        self.turns.clear();
        let (mut steps, mut children, mut open_groups) = (vec![Step::Open(tree.root())], Vec::new(), 0);
        while let Some(step) = steps.pop() {
            match step {
                Step::Draw(id) => self.turns.push(Turn::Draw(id)),
                Step::CloseGroup { id, start } => {
                    self.turns[start] = Turn::Group { id, length: (self.turns.len() - start - 1) as u32 };
                    open_groups -= 1;
                }
                Step::Open(id) => {
                    if tree.get(id).is_outlined_group() && self.has_room_within(open_groups) {
                        steps.push(Step::CloseGroup { id, start: self.turns.len() });
                        self.turns.push(Turn::Group { id, length: 0 });
                        open_groups += 1;
                    }
                    children.clear();
                    children.extend(tree.children(id));
                    children.sort_by_key(|child| tree.z(*child));
                    let (behind, in_front) = children.split_at(children.partition_point(|child| tree.z(*child) < 0));
                    steps.extend(in_front.iter().rev().copied().map(Step::Open));
                    steps.extend(tree.get(id).is_drawn().then_some(Step::Draw(id)));
                    steps.extend(behind.iter().rev().copied().map(Step::Open));
                }
            }
        }
    }

    fn has_room_within(&mut self, open_groups: usize) -> bool {
        let limit = limits::OUTLINED_GROUP_DEPTH;
        if open_groups >= limit && !std::mem::replace(&mut self.warned_of_depth, true) {
            warn(format!("outlined groups nest deeper than the limit of {limit}, so the innermost have no outline"));
        }
        open_groups < limit
    }
}
