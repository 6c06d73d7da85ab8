//! Reaching and advancing the nodes that draw themselves.

use super::{NodeId, Tree};
use crate::scene::{Content, Drawing};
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

    pub fn advance_drawings(&mut self, dt: f32) {
        for index in 0..self.animated.len() {
            let id = self.animated[index];
            let (to_parent, world) = (self.transform(id), self.world(id));
            if let Content::Drawing(drawing) = &mut self.slots[id].data.content
                && world.in_scene
                && !world.paused
            {
                drawing.follow(to_parent);
                if drawing.advance(dt, world.transform).is_break() {
                    self.remove(id);
                }
            }
        }
    }
}
