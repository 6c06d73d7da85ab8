//! What nodes inherit, worked out on demand and cached.

use super::{NodeId, Slot, Tree};
use crate::scene::Layer;
use glam::{Affine2, Vec2};
use smallvec::SmallVec;

/// A node's properties once its ancestors have had their say.
#[derive(Clone, Copy, Debug)]
pub(crate) struct World {
    pub transform: Affine2,
    pub opacity: f32,
    pub layer: Layer,
    /// Under the root, and visible all the way up.
    pub shown: bool,
    /// Under the running scene's root.
    pub in_scene: bool,
    /// Under no scene's root.
    pub removed: bool,
    pub paused: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Pausing {
    pub is_paused: bool,
    pub inherits: bool,
}

impl Tree {
    #[track_caller]
    pub(super) fn forget_worlds(&self, top: NodeId) {
        let mut next = Some(top);
        while let Some(id) = next {
            let slot = self.slot(id);
            let first_child_to_forget = slot.world.take().and(slot.links.first_child);
            next = first_child_to_forget.or_else(|| self.after_subtree(id, top));
        }
    }

    #[track_caller]
    pub fn edit_pausing(&mut self, id: NodeId) -> &mut Pausing {
        self.forget_worlds(id);
        &mut self.slots[id].pausing
    }

    #[track_caller]
    pub fn position(&self, id: NodeId) -> Vec2 {
        let parent_size = |parent| self.get(parent).placement.size(self.screen.size);
        let parent_center = || self.parent(id).map_or(self.screen.size, parent_size) / 2.0;
        self.get(id).placement.position.unwrap_or_else(parent_center)
    }

    /// From the node's space to its parent's.
    #[track_caller]
    pub fn transform(&self, id: NodeId) -> Affine2 {
        self.get(id).placement.to_parent(self.position(id), self.screen.size)
    }

    #[track_caller]
    pub fn world(&self, id: NodeId) -> World {
        if let Some(world) = self.slot(id).world.get() {
            return world;
        }
        let is_unknown = |id: &NodeId| self.slots[*id].world.get().is_none();
        let unknown_ancestors: SmallVec<[NodeId; 8]> = self.ancestry(id).skip(1).take_while(is_unknown).collect();
        for ancestor in unknown_ancestors.into_iter().rev() {
            self.work_out_world(ancestor);
        }
        self.work_out_world(id)
    }

    /// The parent's must be known.
    fn work_out_world(&self, id: NodeId) -> World {
        let Slot { data, links, world: cache, pausing, is_root, .. } = &self.slots[id];
        let parent = links.parent.map(|parent| &self.slots[parent]);
        let above = parent.and_then(|parent| parent.world.get()).unwrap_or(World {
            transform: Affine2::IDENTITY,
            opacity: 1.0,
            layer: Layer::DEFAULT,
            shown: id == self.root,
            in_scene: id == self.root,
            removed: !is_root,
            paused: false,
        });
        let cascades = parent.is_some_and(|parent| parent.data.cascades_opacity);
        let world = World {
            transform: above.transform * self.transform(id),
            opacity: data.opacity * if cascades { above.opacity } else { 1.0 },
            layer: data.layer.unwrap_or(above.layer),
            shown: data.visible && above.shown,
            paused: pausing.is_paused || pausing.inherits && above.paused,
            ..above
        };
        cache.set(Some(world));
        world
    }
}
