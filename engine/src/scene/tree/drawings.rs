//! Reaching and advancing the nodes that draw themselves.

use super::{NodeId, Tree};
use crate::asset::Material;
use crate::scene::{Content, Drawing, NodeData};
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

    /// What a [part](Drawing::is_part) draws for.
    pub fn container_of(&self, id: NodeId) -> Option<&NodeData> {
        let is = |node: &NodeData, test: fn(&dyn Drawing) -> bool| matches!(&node.content, Content::Drawing(it) if test(&**it));
        let mut above = is(self.get(id), |it| it.is_part()).then(|| self.ancestry(id).map(|id| self.get(id)))?;
        above.find(|node| is(node, |it| it.is_container()))
    }

    /// Its own, or else its container's.
    pub fn material_of(&self, id: NodeId) -> Option<&Material> {
        self.get(id).material().or_else(|| self.container_of(id)?.material())
    }

    pub fn advance_drawings(&mut self, dt: f32) {
        for index in 0..self.animated.len() {
            let id = self.animated[index];
            if self.is_paused_in_scene(id) != Some(false) {
                continue;
            }
            let (to_parent, to_world) = (self.transform(id), self.world(id).transform);
            if let Content::Drawing(drawing) = &mut self.slots[id].data.content
                && drawing.advance(dt, to_parent, to_world).is_break()
            {
                self.remove(id);
            }
        }
    }
}
