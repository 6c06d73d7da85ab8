//! The order in which nodes are drawn.

use super::column::reserve_sparingly;
use super::node::Content;
use super::storage::{NodeId, Tree};
use crate::base::limits::CLIP_DEPTH;
use crate::base::warn;
use crate::limits;
use std::ops::Range;

/// A run is culled as a whole, and summarised again when any of its sprites is edited. So it must not be too long.
const LONGEST_RUN: usize = 1024;
/// The capacity that the sorting buffer keeps once the tree's shape stops changing.
const KEPT_CHILDREN: usize = 4096;

/// The nodes that draw something, back to front. It is rebuilt only after the tree's shape changes.
#[derive(Default)]
pub(crate) struct DrawOrder {
    pub items: Vec<DrawItem>,
    pub runs: Vec<Run>,
    sprites: Vec<NodeId>,
    /// Set at the end of a group or a stencil, so that the next sprite starts a new run.
    has_run_ended: bool,
    revision: Option<u64>,
    groups: Nesting,
    clips: Nesting,
    /// This and `children` are the stacks of the traversal, kept so that a rebuild does not allocate.
    steps: Vec<TraversalStep>,
    children: Vec<Child>,
}

/// Sprites that are siblings, and are drawn one after another.
pub(crate) struct Run {
    pub parent: NodeId,
    sprites: Range<u32>,
}

#[derive(Default)]
struct Nesting {
    depth: usize,
    has_warned: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum DrawItem {
    /// An index into the runs.
    Sprites(u32),
    Draw(NodeId),
    /// The next `length` items are this node's outlined group.
    Group {
        id: NodeId,
        length: u32,
    },
    /// The next `stencil` items draw this clipping node's stencil, and the `members` after those are clipped.
    Clip {
        id: NodeId,
        stencil: u32,
        members: u32,
    },
}

enum TraversalStep {
    Open(NodeId),
    /// Opens this many nodes from the top of the `children` stack.
    OpenChildren(usize),
    Draw(NodeId),
    CloseGroup {
        id: NodeId,
        start: usize,
    },
    CloseStencil {
        start: usize,
    },
    CloseClip {
        start: usize,
    },
}

#[derive(Clone, Copy)]
struct Child {
    z: i32,
    arrival: u32,
    id: NodeId,
}

impl DrawOrder {
    /// Returns whether the order was rebuilt.
    pub fn update(&mut self, tree: &Tree) -> bool {
        let is_outdated = self.revision.replace(tree.revision()) != Some(tree.revision());
        if is_outdated {
            self.rebuild(tree);
        } else {
            self.children.shrink_to(KEPT_CHILDREN);
        }
        is_outdated
    }

    pub fn sprites_of(&self, run: &Run) -> &[NodeId] {
        &self.sprites[run.sprites.start as usize..run.sprites.end as usize]
    }

    pub fn count_sprites(&self, item: DrawItem) -> usize {
        if let DrawItem::Sprites(run) = item { self.runs[run as usize].sprites.len() } else { 0 }
    }

    fn rebuild(&mut self, tree: &Tree) {
        self.items.clear();
        self.runs.clear();
        self.sprites.clear();
        self.open(tree, tree.root());
        while let Some(step) = self.steps.pop() {
            match step {
                TraversalStep::Open(id) => self.open(tree, id),
                TraversalStep::OpenChildren(count) => self.open_children(tree, count),
                TraversalStep::Draw(id) => self.add(tree, id),
                TraversalStep::CloseGroup { id, start } => {
                    self.items[start] = DrawItem::Group { id, length: (self.items.len() - start - 1) as u32 };
                    self.groups.depth -= 1;
                    self.has_run_ended = true;
                }
                TraversalStep::CloseStencil { start } => {
                    if let [DrawItem::Clip { stencil, .. }, since @ ..] = &mut self.items[start..] {
                        *stencil = since.len() as u32;
                    }
                    self.has_run_ended = true;
                }
                TraversalStep::CloseClip { start } => {
                    if let [DrawItem::Clip { stencil, members, .. }, since @ ..] = &mut self.items[start..] {
                        *members = since.len() as u32 - *stencil;
                    }
                    self.clips.depth -= 1;
                }
            }
        }
    }

    fn open_children(&mut self, tree: &Tree, count: usize) {
        for left in (0..count).rev() {
            let Some(Child { id, .. }) = self.children.pop() else { return };
            let node = tree.get(id);
            if tree.children(id).next().is_some() || node.is_outlined_group() {
                return self.steps.extend([TraversalStep::OpenChildren(left), TraversalStep::Open(id)]);
            }
            self.add(tree, id);
        }
    }

    fn open(&mut self, tree: &Tree, id: NodeId) {
        if tree.get(id).is_outlined_group()
            && self.groups.enter(limits::OUTLINED_GROUP_DEPTH, "outlined groups", "have no outline")
        {
            self.steps.push(TraversalStep::CloseGroup { id, start: self.items.len() });
            self.items.push(DrawItem::Group { id, length: 0 });
        }
        let start = self.items.len();
        let stencil = tree.stencil(id);
        let clips = matches!(tree.get(id).content, Content::Clip(_))
            && self.clips.enter(CLIP_DEPTH, "clipping nodes", "clip nothing");
        if clips {
            self.steps.push(TraversalStep::CloseClip { start });
            self.items.push(DrawItem::Clip { id, stencil: 0, members: 0 });
        }

        let first = self.children.len();
        let arrivals = tree.children(id).filter(|child| Some(*child) != stencil).zip(0..);
        self.children.extend(arrivals.map(|(id, arrival)| Child { z: tree.z(id), arrival, id }));
        let children = &mut self.children[first..];
        // A stable sort would allocate.
        children.sort_unstable_by_key(|child| (child.z, child.arrival));
        let behind = children.partition_point(|child| child.z < 0);
        children.reverse();
        self.steps.extend([
            TraversalStep::OpenChildren(children.len() - behind),
            TraversalStep::Draw(id),
            TraversalStep::OpenChildren(behind),
        ]);
        if let Some(stencil) = stencil.filter(|_| clips) {
            self.steps.extend([TraversalStep::CloseStencil { start }, TraversalStep::Open(stencil)]);
        }
    }

    fn add(&mut self, tree: &Tree, id: NodeId) {
        let (Content::Sprite(_), Some(parent)) = (&tree.get(id).content, tree.parent(id)) else {
            return self.items.extend(tree.get(id).is_drawn().then_some(DrawItem::Draw(id)));
        };
        let index = self.sprites.len();
        reserve_sparingly(&mut self.sprites, index + 1);
        self.sprites.push(id);
        match (self.items.last(), self.runs.last_mut()) {
            (Some(DrawItem::Sprites(_)), Some(run))
                if !self.has_run_ended && run.parent == parent && run.sprites.len() < LONGEST_RUN =>
            {
                run.sprites.end += 1;
            }
            _ => {
                self.items.push(DrawItem::Sprites(self.runs.len() as u32));
                self.runs.push(Run { parent, sprites: index as u32..index as u32 + 1 });
                self.has_run_ended = false;
            }
        }
    }
}

impl Nesting {
    /// Goes one level deeper, and returns `true`. At the limit it warns, once, and returns `false`.
    fn enter(&mut self, limit: usize, what: &str, outcome: &str) -> bool {
        let has_room = self.depth < limit;
        if !has_room && !std::mem::replace(&mut self.has_warned, true) {
            warn(format!("{what} nest deeper than the limit of {limit}, so the innermost {outcome}"));
        }
        self.depth += usize::from(has_room);
        has_room
    }
}
