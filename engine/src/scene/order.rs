//! The order in which nodes are drawn.

use super::{Content, NodeId, Tree};
use crate::error::warn;
use crate::limits;
use crate::limits::CLIP_DEPTH;

/// The nodes that draw something, back to front. It is worked out again only after the tree's shape changes.
#[derive(Default)]
pub(crate) struct DrawOrder {
    turns: Vec<Turn>,
    revision: Option<u64>,
    groups: Nesting,
    clips: Nesting,
}

#[derive(Default)]
struct Nesting {
    depth: usize,
    has_warned: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Turn {
    Draw(NodeId),
    /// The next `length` turns are this node's outlined group.
    Group {
        id: NodeId,
        length: u32,
    },
    /// The next `stencil` turns draw this clipping node's stencil, and the `members` after those are clipped.
    Clip {
        id: NodeId,
        stencil: u32,
        members: u32,
    },
}

enum Step {
    Open(NodeId),
    Draw(NodeId),
    CloseGroup { id: NodeId, start: usize },
    CloseStencil { start: usize },
    CloseClip { start: usize },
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
        let (mut steps, mut children) = (vec![Step::Open(tree.root())], Vec::new());
        while let Some(step) = steps.pop() {
            match step {
                Step::Draw(id) => self.turns.push(Turn::Draw(id)),
                Step::CloseGroup { id, start } => {
                    self.turns[start] = Turn::Group { id, length: (self.turns.len() - start - 1) as u32 };
                    self.groups.depth -= 1;
                }
                Step::CloseStencil { start } => {
                    if let [Turn::Clip { stencil, .. }, since @ ..] = &mut self.turns[start..] {
                        *stencil = since.len() as u32;
                    }
                }
                Step::CloseClip { start } => {
                    if let [Turn::Clip { stencil, members, .. }, since @ ..] = &mut self.turns[start..] {
                        *members = since.len() as u32 - *stencil;
                    }
                    self.clips.depth -= 1;
                }
                Step::Open(id) => {
                    if tree.get(id).is_outlined_group()
                        && self.groups.enter(limits::OUTLINED_GROUP_DEPTH, "outlined groups", "have no outline")
                    {
                        steps.push(Step::CloseGroup { id, start: self.turns.len() });
                        self.turns.push(Turn::Group { id, length: 0 });
                    }
                    let (start, stencil) = (self.turns.len(), tree.stencil(id));
                    let clips = matches!(tree.get(id).content, Content::Clip(_))
                        && self.clips.enter(CLIP_DEPTH, "clipping nodes", "clip nothing");
                    if clips {
                        steps.push(Step::CloseClip { start });
                        self.turns.push(Turn::Clip { id, stencil: 0, members: 0 });
                    }
                    children.clear();
                    children.extend(tree.children(id).filter(|child| Some(*child) != stencil));
                    children.sort_by_key(|child| tree.z(*child));
                    let (behind, in_front) = children.split_at(children.partition_point(|child| tree.z(*child) < 0));
                    steps.extend(in_front.iter().rev().copied().map(Step::Open));
                    steps.extend(tree.get(id).is_drawn().then_some(Step::Draw(id)));
                    steps.extend(behind.iter().rev().copied().map(Step::Open));
                    if let Some(stencil) = stencil.filter(|_| clips) {
                        steps.extend([Step::CloseStencil { start }, Step::Open(stencil)]);
                    }
                }
            }
        }
    }
}

impl Nesting {
    /// Whether there was room for one more.
    fn enter(&mut self, limit: usize, what: &str, outcome: &str) -> bool {
        let has_room = self.depth < limit;
        if !has_room && !std::mem::replace(&mut self.has_warned, true) {
            warn(format!("{what} nest deeper than the limit of {limit}, so the innermost {outcome}"));
        }
        self.depth += usize::from(has_room);
        has_room
    }
}
