//! Starting, switching and freeing whole scenes.

use super::{NodeId, NodeSlot, Tree};
use crate::Color;
use crate::tree::camera::CameraData;
use crate::tree::node::{Content, NodeData};
use std::mem;

/// The two nodes that every scene has.
pub(crate) struct Roots {
    root: NodeId,
    default_camera: NodeId,
}

impl Tree {
    pub fn add_scene(&mut self) -> Roots {
        let root = self.insert(NodeSlot {
            is_root: true,
            data: NodeData::screen_sized(Content::Nothing),
            ..NodeSlot::default()
        });
        Roots { root, default_camera: NodeId::default() }
    }

    /// Returns the scene that was running.
    pub fn switch_scene(&mut self, next: Roots) -> Roots {
        self.free_removed();
        let root = mem::replace(&mut self.root, next.root);
        let default_camera = mem::replace(&mut self.default_camera, next.default_camera);
        self.invalidate_all_worlds();
        if !self.contains(self.default_camera) {
            let camera = CameraData { clear: Some(Color::BLACK), ..CameraData::default() };
            self.default_camera = self.add(NodeData::camera(camera));
        }
        self.revision += 1;
        Roots { root, default_camera }
    }

    /// `scene` must not be the running one.
    pub fn free_scene(&mut self, scene: Roots) {
        self.removed.push(scene.root);
        self.free_removed();
    }
}
