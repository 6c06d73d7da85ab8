//! The order in which nodes are drawn.

use super::{NodeId, Tree};

/// The nodes that draw something, back to front. It is worked out again only after the tree's shape changes.
#[derive(Default)]
pub(crate) struct DrawOrder {
    nodes: Vec<NodeId>,
    revision: Option<u64>,
}

enum Step {
    Open(NodeId),
    Draw(NodeId),
}

impl DrawOrder {
    pub fn of(&mut self, tree: &Tree) -> &[NodeId] {
        if self.revision.replace(tree.revision()) != Some(tree.revision()) {
            self.rebuild(tree);
        }
        &self.nodes
    }

    fn rebuild(&mut self, tree: &Tree) {
        self.nodes.clear();
        let (mut steps, mut children) = (vec![Step::Open(tree.root())], Vec::new());
        while let Some(step) = steps.pop() {
            match step {
                Step::Draw(id) => self.nodes.push(id),
                Step::Open(id) => {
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
}
