//! Adds plain sprites to the draw list from their cached quads, without reading their nodes.

use super::traversal::Space;
use super::{BuilderResources, DrawListBuilder};
use crate::base::color::to_bytes;
use crate::render::draw_list::QuadRoom;
use crate::render::gl::{Tint, WHITE};
use crate::render::node_cache::{CachedNode, StateId};
use crate::tree::NodeId;
use glam::{Mat2, Vec2, Vec4, Vec4Swizzles};

/// The most leaves in one step, so that the list reserves little more than it uses.
const LONGEST_STEP: usize = 1024;

/// How far [`DrawListBuilder::write_leaves`] got.
struct Written {
    leaves: usize,
    quads: usize,
    is_tinted: bool,
}

impl DrawListBuilder<'_> {
    /// Adds the first of `leaves`, which is in view and has `state`, and those like it that follow. Returns how many
    /// of `leaves` it has dealt with.
    #[inline(always)]
    pub(super) fn add_cached_leaves(&mut self, leaves: &[NodeId], state: StateId, space: &Space) -> usize {
        if !self.shows(state, space) {
            return 1;
        }
        let leaves = &leaves[..leaves.len().min(LONGEST_STEP)];
        let written = match space.to_world.matrix2 {
            axes if axes == Mat2::IDENTITY => self.write_leaves(leaves, space, |vector| vector),
            axes => self.write_leaves(leaves, space, mapping(axes)),
        };
        self.commit(written.quads, written.is_tinted, state, space.opacity);
        written.leaves
    }

    /// Adds the quad of a sprite that has children. `space` is its own, with the opacity that it inherits.
    pub(super) fn add_cached_branch(&mut self, id: NodeId, state: StateId, space: &Space) {
        if self.shows(state, space) {
            let entry = &self.resources.nodes.entries[id];
            let room = self.list.reserve(1);
            room.quads[0] = entry.quad(Vec2::ZERO, mapping(space.to_world.matrix2), space.to_world.translation);
            room.tints[0] = [entry.tint; 4];
            self.commit(1, entry.tint != WHITE, state, space.opacity);
        }
    }

    #[inline(always)]
    fn shows(&self, state: StateId, space: &Space) -> bool {
        space.opacity > 0.0 && self.visibility.contains(self.resources.nodes.states.layer(state).unwrap_or(space.layer))
    }

    /// Writes the quads that are in view, up to the first leaf in view that is of another kind than the first.
    /// This is the frame's hottest loop. Out of line, it keeps its variables in registers.
    #[inline(never)]
    fn write_leaves(&mut self, leaves: &[NodeId], space: &Space, map: impl Fn(Vec4) -> Vec4) -> Written {
        let BuilderResources { nodes, atlas, .. } = &mut *self.resources;
        let Space { view, steepness_limit, to_world, .. } = *space;
        let tree = self.tree;
        let kind = nodes.entries[leaves[0]].kind;
        let QuadRoom { quads, tints } = self.list.reserve(leaves.len());
        let mut room = quads.iter_mut().zip(tints);
        let mut common_bits = u32::MAX;
        let mut rest = leaves;
        while let [id, later @ ..] = rest {
            let position = nodes.update(tree, *id, atlas);
            let entry: &CachedNode = &nodes.entries[*id];
            if view.shows(entry.reach, position) {
                if entry.kind != kind || entry.steepness >= steepness_limit {
                    break;
                }
                let Some((quad, tint)) = room.next() else { break };
                *quad = entry.quad(position, &map, to_world.translation);
                *tint = [entry.tint; 4];
                common_bits &= u32::from_ne_bytes(entry.tint);
            }
            rest = later;
        }
        Written {
            leaves: leaves.len() - rest.len(),
            quads: leaves.len() - room.len(),
            is_tinted: common_bits != u32::MAX,
        }
    }

    /// Fades the quads that were written by the opacity that they inherit, and adds them to a batch.
    #[inline(always)]
    fn commit(&mut self, count: usize, is_tinted: bool, state: StateId, opacity: f32) {
        if opacity < 1.0 {
            let faded = |tint: Tint| to_bytes(Vec4::from(tint.map(f32::from)) * (opacity / 255.0));
            self.list.reserve(count).tints.iter_mut().for_each(|tints| *tints = [faded(tints[0]); 4]);
        }
        if let Some(state) = self.resources.nodes.states.batch_state(state) {
            self.list.add_reserved(count, is_tinted || opacity < 1.0, state);
        }
    }
}

/// Applies `axes` to the position in a vertex, and keeps its uv.
#[inline(always)]
pub(super) fn mapping(axes: Mat2) -> impl Fn(Vec4) -> Vec4 + Copy {
    let straight = Vec4::new(axes.x_axis.x, axes.y_axis.y, 1.0, 1.0);
    let crossed = Vec4::new(axes.y_axis.x, axes.x_axis.y, 0.0, 0.0);
    move |vertex| vertex * straight + vertex.yxzw() * crossed
}
