//! What the renderer keeps of each node between frames, so that a frame need not read most nodes at all.
//!
//! Every node has a [`Reach`], by which it is culled. A *plain* sprite also has its quad: one with no material or
//! outline, that shows an image. An entry is brought up to date when the traversal finds the node
//! edited, and it leaves out the node's position, so a move changes nothing here.

mod entry;
mod reach;
mod states;

pub(super) use entry::{CachedNode, NodeKind, OwnArt, Steepness};
pub(super) use reach::{Reach, ViewBox};
pub(super) use states::{SpriteStates, StateId};

use super::atlas::SpriteAtlas;
use crate::base::{Bounds, Screen};
use crate::tree::{Column, Content, EditExtent, NodeData, NodeId, Tree};
use crate::{Blend, Rect};
use entry::Parallelogram;
use glam::{Affine2, Mat2, Vec2};

#[derive(Default)]
pub(super) struct NodeCache {
    pub entries: Column<CachedNode>,
    /// It is stored apart from `entries`, because only an edit reads it.
    arts: Column<Parallelogram>,
    pub states: SpriteStates,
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
            let color = || node.color.premultiplied() * node.opacity;
            entry.reach = match (entry.kind.art(), entry.kind.is_branch()) {
                _ if !node.visible => Reach::NOWHERE,
                (OwnArt::Plain(_), false) => {
                    entry.pose(&self.arts[id], node.placement.to_parent(Vec2::ZERO, tree.screen().size), color())
                }
                (OwnArt::General, false) => Reach::of_art(tree, id).transformed(at_origin(tree, node)),
                (OwnArt::Nothing, false) => Reach::NOWHERE,
                (art, true) => {
                    if let OwnArt::Plain(_) = art {
                        entry.pose(&self.arts[id], Affine2::IDENTITY, color());
                    }
                    Reach::EVERYWHERE
                }
            };
        }
        ids.len()
    }

    #[inline(never)]
    fn rebuild_art(&mut self, tree: &Tree, id: NodeId, atlas: &mut SpriteAtlas) {
        let node = tree.get(id);
        let is_branch = !tree.sorted_children(id).ids.is_empty()
            || node.is_outlined_group()
            || matches!(node.content, Content::Clip(_));
        let art = if node.is_drawn() { self.cache_quad(id, node, tree.screen(), atlas) } else { Some(OwnArt::Nothing) };
        self.entries[id].kind = NodeKind::new(art.unwrap_or(OwnArt::General), is_branch);
    }

    /// `None` if the node is not a plain sprite.
    fn cache_quad(&mut self, id: NodeId, node: &NodeData, screen: &Screen, atlas: &mut SpriteAtlas) -> Option<OwnArt> {
        let Content::Sprite(sprite) = &node.content else { return None };
        let texture = sprite.frame.texture();
        let is_styled = node.material().is_some() || !node.outlines().is_empty();
        if is_styled || node.placement.is_centered || texture.is_rendered() || !sprite.frame.is_within_texture() {
            return None;
        }
        let location = atlas.locate(texture, sprite.filter);
        let stored = sprite.frame.region(screen).stored;
        let frame = Bounds { min: stored.origin, max: stored.max() };
        // With custom blend factors even a transparent texel may change the target, so nothing is trimmed.
        let shown = if let Blend::Factors(..) = sprite.blend { frame } else { atlas.trim(texture, frame) };
        if shown.is_empty() {
            return Some(OwnArt::Nothing);
        }
        let texel_to_node = node.texel_to_node(screen)?;
        let texels = texture.pixels(screen).as_vec2();
        let [first_uv, last_uv] = [shown.min, shown.max].map(|texel| location.map_uv(texel / texels));
        self.arts[id] = Parallelogram {
            corner: texel_to_node.transform_point2(shown.min - stored.origin),
            sides: [texel_to_node.x_axis * shown.size().x, texel_to_node.y_axis * shown.size().y],
        };
        self.entries[id].set_uvs(first_uv, last_uv);
        self.states.find(&location.source, sprite, node.layer).map(OwnArt::Plain)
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
        self.entries[id].reach = reach.transformed(at_origin(tree, node));
    }
}

/// From a node's space to its parent's, but for its position.
#[inline(never)]
fn at_origin(tree: &Tree, node: &NodeData) -> Affine2 {
    node.placement.to_parent(Vec2::ZERO, tree.screen().size)
}
