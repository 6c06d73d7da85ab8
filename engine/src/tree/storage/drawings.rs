//! Reaching and advancing the nodes that draw themselves.

use super::{NodeId, Tree};
use crate::tree::node::{Content, DrawingRole, NodeData};
use crate::{AdvanceContext, Drawing, Material};
use std::any::Any;

impl Tree {
    /// `None` if the node is of another kind.
    #[track_caller]
    pub fn drawing<D: Drawing>(&self, id: NodeId) -> Option<&D> {
        let Content::Drawing(drawing) = &self.get(id).content else { return None };
        (&**drawing as &dyn Any).downcast_ref()
    }

    #[track_caller]
    pub fn drawing_mut<D: Drawing>(&mut self, id: NodeId) -> Option<&mut D> {
        let Content::Drawing(drawing) = &mut self.edit_own(id).content else { return None };
        (&mut **drawing as &mut dyn Any).downcast_mut()
    }

    /// The node that a [part](DrawingRole::Part) draws for. `None` for any other node.
    pub fn container_of(&self, id: NodeId) -> Option<&NodeData> {
        if self.get(id).role != DrawingRole::Part {
            return None;
        }
        self.ancestry(id).map(|id| self.get(id)).find(|node| node.role == DrawingRole::Container)
    }

    /// The node's own material, or else its container's.
    pub fn material_of(&self, id: NodeId) -> Option<&Material> {
        self.get(id).material().or_else(|| self.container_of(id)?.material())
    }

    pub fn advance_drawings(&mut self, dt: f32) {
        for index in 0..self.animated.len() {
            let id = self.animated[index];
            if self.is_paused_in_scene(id) != Some(false) {
                continue;
            }
            let context =
                AdvanceContext { dt, node_to_parent: self.transform(id), node_to_world: self.world(id).transform };
            if let Content::Drawing(drawing) = &mut self.slots[id].data.content
                && drawing.advance(&context).is_break()
            {
                self.remove(id);
            }
        }
    }
}
