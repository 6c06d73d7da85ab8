//! The branches that the walk enters by recursion, and so only to a limited depth: outlined groups and clips.

use super::{Detour, Visit};
use crate::base::warn;
use crate::limits::{CLIP_DEPTH, OUTLINED_GROUP_DEPTH};
use crate::render::builder::floods::PendingOutline;
use crate::render::builder::{BuildScope, DrawListBuilder};
use crate::tree::{Content, NodeId};
use std::cell::Cell;
use std::mem;

impl DrawListBuilder<'_> {
    /// Adds a branch that is an outlined group, a clipping node or both, and returns whether any of it is in view.
    /// `None` if this camera sees it neither outlined nor clipped. The caller must then walk `visit`.
    #[inline(never)]
    pub(super) fn add_nested(&mut self, id: NodeId, visit: &mut Visit, scope: &mut BuildScope) -> Option<bool> {
        let node = self.tree.get(id);
        let children = self.tree.sorted_children(id).ids;
        let stencil = self.tree.stencil(id).and_then(|stencil| children.iter().position(|child| *child == stencil));
        visit.detour = stencil.map(|index| Detour::SkipStencil(index as u32)).or(visit.detour);
        let visit = *visit;
        let is_outlined = node.is_outlined_group()
            && self.visibility.contains(visit.space.layer)
            && self.resources.traversal.groups.enter(OUTLINED_GROUP_DEPTH, "outlined groups", "have no outline");
        if !is_outlined {
            return self.add_clipped(id, visit, scope);
        }
        let is_in_view = Cell::new(None);
        let outline = PendingOutline::new(node.outlines(), Some(self.place(id, &visit)));
        self.add_flooded(&outline, scope, |builder, scope| {
            let is_seen = builder.add_clipped(id, visit, scope).unwrap_or_else(|| builder.add_all(visit, scope));
            is_in_view.set(is_in_view.get().max(Some(is_seen)));
        });
        self.resources.traversal.groups.leave();
        // A group that is scaled flat is not walked, so nothing is known of it.
        is_in_view.get().or(Some(true))
    }

    /// `None` if the branch does not clip.
    fn add_clipped(&mut self, id: NodeId, visit: Visit, scope: &mut BuildScope) -> Option<bool> {
        let Content::Clip(clip) = &self.tree.get(id).content else { return None };
        if !clip.is_clipping || !self.resources.traversal.clips.enter(CLIP_DEPTH, "clipping nodes", "clip nothing") {
            return None;
        }
        let stencil = match visit.detour {
            Some(Detour::SkipStencil(index)) => Some(Visit { next: index, end: index + 1, detour: None, ..visit }),
            _ => None,
        };
        let is_in_view = self.add_clip(self.place(id, &visit), clip.is_inverted, stencil, visit, scope);
        self.resources.traversal.clips.leave();
        Some(is_in_view)
    }
}

#[derive(Default)]
pub(super) struct Nesting {
    pub depth: usize,
    pub has_overflowed: bool,
}

impl Nesting {
    /// Goes one level deeper, and returns `true`. At the limit it warns, once, and returns `false`.
    fn enter(&mut self, limit: usize, what: &str, outcome: &str) -> bool {
        let has_room = self.depth < limit;
        if !has_room && !mem::replace(&mut self.has_overflowed, true) {
            warn(format!("{what} nest deeper than the limit of {limit}, so the innermost {outcome}"));
        }
        self.depth += usize::from(has_room);
        has_room
    }

    fn leave(&mut self) {
        self.depth -= 1;
    }
}
