//! What a node is listed into: the camera's viewport, or a group's picture.

use crate::base::geometry::Bounds;
use crate::render::outline::Contents;
use crate::tree::NodeId;

pub(super) struct Scope {
    /// The pixels that can bear on the result.
    pub clip: Bounds,
    /// `None` for the viewport.
    pub picture: Option<Picture>,
}

pub(super) struct Picture {
    /// The node whose outline it is for, unless that is a camera.
    pub owner: Option<NodeId>,
    /// What it will be faded by, with the pictures around it.
    pub opacity: f32,
    pub contents: Contents,
}

impl Scope {
    /// What to draw with here, for `opacity` to be the outcome.
    pub fn share_of(&mut self, opacity: f32) -> f32 {
        let Some(picture) = &mut self.picture else { return opacity };
        // It does not inherit the group's opacity.
        picture.contents.needs_own_place |= opacity > picture.opacity;
        (opacity / picture.opacity).min(1.0)
    }

    pub fn include(&mut self, contents: Contents) {
        if let Some(picture) = &mut self.picture {
            picture.contents.include(contents);
        }
    }
}
