//! Where the builder's quads will land: in the camera's viewport, or offscreen for an outlined group or a stencil.

use crate::base::Bounds;
use crate::render::outline::GroupContents;
use crate::tree::NodeId;

pub(super) struct BuildScope {
    /// In the viewport's pixels. A quad outside cannot affect the result, and is culled.
    pub clip: Bounds,
    /// `None` when drawing straight into the viewport.
    pub offscreen: Option<OffscreenPass>,
}

pub(super) struct OffscreenPass {
    /// The outlined node. `None` for a camera's outline and for a stencil.
    pub owner: Option<NodeId>,
    /// The opacity that the pass's result will be drawn with, that of enclosing passes included.
    pub opacity: f32,
    pub contents: GroupContents,
}

impl BuildScope {
    /// The opacity to draw with in this scope, so that the node ends up on screen with `opacity`.
    pub fn relative_opacity(&mut self, opacity: f32) -> f32 {
        let Some(offscreen) = &mut self.offscreen else { return opacity };
        // A node that does not inherit the group's opacity may be more opaque than the pass can show.
        offscreen.contents.must_draw_directly |= opacity > offscreen.opacity;
        (opacity / offscreen.opacity).min(1.0)
    }

    pub fn include(&mut self, contents: GroupContents) {
        if let Some(offscreen) = &mut self.offscreen {
            offscreen.contents.include(contents);
        }
    }
}
