//! What nodes inherit, worked out on demand and cached.

use super::{NodeId, Slot, Tree};
use crate::tree::layers::Layer;
use crate::tree::node::NodeData;
use glam::{Affine2, Vec2};
use slotmap::SlotMap;

slotmap::new_key_type! {
    pub(super) struct WorldId;
}

/// Most sprites are drawn by their parent's alone, so a node has none of its own until it is asked for.
#[derive(Default)]
pub(super) struct Worlds {
    known: SlotMap<WorldId, Known>,
    /// Kept for its memory.
    unknown_ancestors: Vec<NodeId>,
}

struct Known {
    world: World,
    /// Whether a child's was worked out from it.
    is_built_on: bool,
}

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

impl Default for Pausing {
    fn default() -> Self {
        Self { is_paused: false, inherits: true }
    }
}

impl Pausing {
    fn under(self, above: &World) -> bool {
        self.is_paused || self.inherits && above.paused
    }
}

impl Tree {
    #[track_caller]
    pub(super) fn forget_worlds(&mut self, top: NodeId) {
        self.slot(top);
        let mut next = Some(top);
        while let Some(id) = next {
            let first_child_to_forget = if self.forget_world(id) { self.slots[id].links.first_child } else { None };
            next = first_child_to_forget.or_else(|| self.after_subtree(id, top));
        }
    }

    /// Gives whether a child's may be known.
    pub(super) fn forget_world(&mut self, id: NodeId) -> bool {
        self.worlds.get_mut().known.remove(self.slots[id].world.take()).is_some_and(|known| known.is_built_on)
    }

    pub(super) fn forget_all_worlds(&mut self) {
        self.worlds.get_mut().known.clear();
    }

    #[track_caller]
    pub fn pausing(&self, id: NodeId) -> Pausing {
        self.slot(id).pausing
    }

    #[track_caller]
    pub fn edit_pausing(&mut self, id: NodeId) -> &mut Pausing {
        self.forget_worlds(id);
        &mut self.slots[id].pausing
    }

    #[inline]
    #[track_caller]
    pub fn position(&self, id: NodeId) -> Vec2 {
        let parent_size = |parent| self.get(parent).placement.size(self.screen.size);
        if self.spot(id).is_relied_on.get() && self.get(id).placement.is_centered {
            return self.parent(id).map_or(self.screen.size, parent_size) / 2.0;
        }
        self.given_position(id)
    }

    /// Its position, unless it is centred.
    #[inline]
    pub fn given_position(&self, id: NodeId) -> Vec2 {
        self.spot(id).position
    }

    /// From the node's space to its parent's.
    #[track_caller]
    pub fn transform(&self, id: NodeId) -> Affine2 {
        self.get(id).placement.to_parent(self.position(id), self.screen.size)
    }

    /// Whether it is paused. `None` if it is not in the running scene. It leaves the node free to move at no cost.
    pub fn is_paused_in_scene(&self, id: NodeId) -> Option<bool> {
        let Slot { links, pausing, .. } = self.slot(id);
        let above = links.parent.map_or_else(|| self.above_top(id), |parent| self.world(parent));
        above.in_scene.then(|| pausing.under(&above))
    }

    /// What its children start from.
    pub fn world_for_children(&self, id: NodeId) -> World {
        self.get(id).hand_down(self.world(id))
    }

    #[track_caller]
    pub fn world(&self, id: NodeId) -> World {
        let Worlds { known, unknown_ancestors } = &mut *self.worlds.borrow_mut();
        if let Some(known) = known.get(self.slot(id).world.get()) {
            return known.world;
        }
        let is_unknown = |id: &NodeId| !known.contains_key(self.slots[*id].world.get());
        unknown_ancestors.extend(self.ancestry(id).skip(1).take_while(is_unknown));
        while let Some(ancestor) = unknown_ancestors.pop() {
            self.work_out_world(ancestor, known);
        }
        self.work_out_world(id, known)
    }

    /// The parent's must be known.
    fn work_out_world(&self, id: NodeId, known: &mut SlotMap<WorldId, Known>) -> World {
        let Slot { data, links, world: cached, pausing, .. } = &self.slots[id];
        let above = links.parent.and_then(|parent| {
            let known = known.get_mut(self.slots[parent].world.get())?;
            known.is_built_on = true;
            Some(self.slots[parent].data.hand_down(known.world))
        });
        let above = above.unwrap_or_else(|| self.above_top(id));
        let world = World {
            transform: above.transform * self.transform(id),
            opacity: data.opacity * above.opacity,
            layer: data.layer.unwrap_or(above.layer),
            shown: data.visible && above.shown,
            paused: pausing.under(&above),
            ..above
        };
        cached.set(known.insert(Known { world, is_built_on: false }));
        self.spots[id].is_relied_on.set(true);
        world
    }

    /// What a node with no parent starts from.
    fn above_top(&self, id: NodeId) -> World {
        World {
            transform: Affine2::IDENTITY,
            opacity: 1.0,
            layer: Layer::DEFAULT,
            shown: id == self.root,
            in_scene: id == self.root,
            removed: !self.slots[id].is_root,
            paused: false,
        }
    }
}

impl NodeData {
    fn hand_down(&self, world: World) -> World {
        World { opacity: if self.cascades_opacity { world.opacity } else { 1.0 }, ..world }
    }
}
