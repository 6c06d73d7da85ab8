//! What the renderer keeps of each node between frames, so that a frame need not read most nodes at all.
//!
//! Every node has a [`Reach`], by which it is culled. A *plain* sprite also has its quad: one with no material or
//! outline, that shows an image. An entry is brought up to date when the traversal finds the node
//! edited, and it leaves out the node's position, so a move changes nothing here.

mod entry;
mod reach;
mod sprite_art;
mod states;

pub(super) use entry::{CachedNode, NodeKind, OwnArt, Steepness};
pub(super) use reach::{Reach, ViewBox};
pub(super) use states::{SpriteStates, StateId};

use super::atlas::SpriteAtlas;
use crate::Rect;
use crate::base::color::to_bytes;
use crate::tree::{Column, Content, EditExtent, NodeData, NodeId, Tree};
use entry::Parallelogram;
use glam::{Affine2, Mat2, Vec2};
use sprite_art::{RecentArt, SpriteArt};

#[derive(Default)]
pub(super) struct NodeCache {
    pub entries: Column<CachedNode>,
    /// It is stored apart from `entries`, because only an edit reads it.
    arts: Column<Parallelogram>,
    pub states: SpriteStates,
    recent: RecentArt,
    has_begun: bool,
}

impl NodeCache {
    pub fn begin_frame(&mut self, tree: &Tree, has_atlas_changed: bool) {
        // A cache that replaces another, after a lost context, finds the old nodes with no marks.
        if !std::mem::replace(&mut self.has_begun, true) || has_atlas_changed {
            tree.mark_all_edited();
        }
        self.entries.grow_to(tree.column_length());
        self.arts.grow_to(tree.column_length());
        self.states.free_unused();
        self.recent.clear();
    }

    /// Catches up with a node's edits, if it has any, and returns its position.
    #[inline(always)]
    pub fn update(&mut self, tree: &Tree, id: NodeId, atlas: &mut SpriteAtlas) -> Vec2 {
        let slot = tree.position_slot(id);
        if !slot.is_edited() {
            return slot.position;
        }
        self.rebuild(tree, &[id], atlas);
        tree.position(id)
    }

    /// Catches up with the edits of `ids`, up to the first that has none. Returns how many that was.
    #[inline(never)]
    pub fn rebuild(&mut self, tree: &Tree, ids: &[NodeId], atlas: &mut SpriteAtlas) -> usize {
        for (index, &id) in ids.iter().enumerate() {
            let slot = tree.position_slot(id);
            if !slot.is_edited() {
                return index;
            }
            let node = tree.get(id);
            if tree.take_edit(slot, node) == EditExtent::Anything {
                self.rebuild_art(tree, id, atlas);
            }
            let entry = &mut self.entries[id];
            entry.tint = to_bytes(node.color.premultiplied() * node.opacity);
            entry.reach = match entry.kind.art() {
                _ if !node.visible => Reach::NOWHERE,
                _ if entry.kind.is_branch() => {
                    let passes_on = node.opacity == 1.0 && node.cascades_opacity && node.layer.is_none();
                    entry.kind = entry.kind.with_special(!passes_on || node.nests());
                    entry.set_transform(at_origin(tree, node));
                    Reach::EVERYWHERE
                }
                OwnArt::Plain(_) => {
                    entry.pose(&self.arts[id], node.placement.to_parent(Vec2::ZERO, tree.screen().size))
                }
                OwnArt::General => Reach::of_art(tree, id).transformed(at_origin(tree, node)),
                OwnArt::Nothing => Reach::NOWHERE,
            };
        }
        ids.len()
    }

    #[inline(never)]
    fn rebuild_art(&mut self, tree: &Tree, id: NodeId, atlas: &mut SpriteAtlas) {
        let node = tree.get(id);
        let is_branch = node.nests() || !tree.sorted_children(id).ids.is_empty();
        let is_general = node.material().is_some() || !node.outlines().is_empty() || node.placement.is_centered;
        let art = match &node.content {
            Content::Sprite(sprite) if !is_general => {
                match self.recent.find(node, sprite, tree.screen(), atlas, &mut self.states) {
                    SpriteArt::Transparent => OwnArt::Nothing,
                    SpriteArt::NotPlain => OwnArt::General,
                    SpriteArt::Plain { place, first_uv, last_uv, state } => {
                        self.arts[id] = place;
                        self.entries[id].set_uvs(first_uv, last_uv);
                        OwnArt::Plain(state)
                    }
                }
            }
            _ if node.is_drawn() => OwnArt::General,
            _ => OwnArt::Nothing,
        };
        self.entries[id].kind = NodeKind::new(art, is_branch);
    }

    /// The entry that a branch's own plain sprite would have as a leaf at the branch's origin.
    #[inline]
    pub fn own_sprite(&self, id: NodeId) -> CachedNode {
        let mut own = self.entries[id];
        own.reach = own.pose(&self.arts[id], Affine2::IDENTITY);
        own
    }

    /// Caches the reach of a branch that is wholly out of view, so that later frames skip it until something in it
    /// changes. The traversal has just done the same for the branches among its children.
    pub fn measure(&mut self, tree: &Tree, id: NodeId, atlas: &mut SpriteAtlas) {
        if self.entries[id].reach != Reach::EVERYWHERE {
            return;
        }
        let node = tree.get(id);
        let mut reach = if node.is_drawn() { Reach::of_art(tree, id) } else { Reach::NOWHERE };
        if matches!(&node.content, Content::Clip(clip) if clip.is_clipping && !clip.is_inverted)
            && tree.stencil(id).is_none()
        {
            reach = Reach::around(Rect::of_size(tree.size(id)));
        } else {
            for &child in tree.sorted_children(id).ids {
                let position = self.update(tree, child, atlas);
                reach = reach.union(self.entries[child].reach.moved(position));
                tree.note_bounds_cached(child);
            }
        }
        if node.is_outlined_group() {
            reach = reach.outlined(node.outlines(), Mat2::IDENTITY);
        }
        self.entries[id].reach = reach.transformed(self.entries[id].transform(Vec2::ZERO));
    }
}

/// From a node's space to its parent's, but for its position.
#[inline(never)]
fn at_origin(tree: &Tree, node: &NodeData) -> Affine2 {
    node.placement.to_parent(Vec2::ZERO, tree.screen().size)
}
