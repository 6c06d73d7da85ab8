//! Nodes that draw the scene.

use super::Node;
use super::kinds::content_kind;
use crate::assets::{Material, RenderTexture};
use crate::base::color::Color;
use crate::base::geometry::{PixelRect, Rect};
use crate::render::DrawStats;
use crate::runtime::Ctx;
use crate::tree::{CameraData, Layers, NodeData, View};
use glam::Vec2;

/// A [`Node`] that draws the layers it sees, to the screen or to a render texture.
///
/// Its position is the point at the centre of its viewport. Until one is set, it stays at the centre of its parent's
/// content box: under the root, the world's origin is then the lower left at any window size, and under a sprite it
/// follows the sprite. It takes on its parent's whole transform. Turning it clockwise turns the world the other way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Camera(Node);

content_kind!(Camera, as_camera, Camera, CameraData);

impl Ctx {
    /// The camera that every scene starts with. It sees every layer and clears to black.
    ///
    /// It is never freed: [hide](Node::set_visible) it to switch it off.
    #[doc(alias = "getDefaultCamera")]
    pub fn camera(&self) -> Camera {
        Camera(Node(self.tree.default_camera()))
    }
}

impl Camera {
    /// A camera of priority 0 that draws every layer over the whole screen, without clearing it.
    pub fn new(cx: &mut Ctx) -> Self {
        Self(Node(cx.tree.add(NodeData::camera(CameraData::default()))))
    }

    /// Puts it back under the root, with every property as [`new`](Self::new) leaves it. Its children stay.
    #[track_caller]
    pub fn reset(self, cx: &mut Ctx) {
        *cx.tree.edit(self.0.0) = NodeData::camera(CameraData::default());
        self.set_z(cx, 0);
        if self.parent(cx) != Some(cx.root()) {
            cx.root().add_child(cx, self);
        }
    }

    /// Its turn among the cameras.
    #[track_caller]
    pub fn priority(self, cx: &Ctx) -> i32 {
        self.content(cx).priority
    }

    /// Lower draws first, and ties go in order of creation. A render texture must be drawn before it is read.
    #[track_caller]
    #[doc(alias = "setDepth")]
    pub fn set_priority(self, cx: &mut Ctx, priority: i32) {
        self.content_mut(cx).priority = priority;
    }

    /// The layers that it sees.
    #[track_caller]
    pub fn visibility(self, cx: &Ctx) -> Layers {
        self.content(cx).visibility
    }

    /// Sets the layers that it sees. Each node is tested alone, so a child of an unseen node may be seen.
    #[track_caller]
    #[doc(alias = "setCameraFlag", alias = "cullingMask")]
    pub fn set_visibility(self, cx: &mut Ctx, layers: impl Into<Layers>) {
        self.content_mut(cx).visibility = layers.into();
    }

    /// What it fills its viewport with first.
    #[track_caller]
    pub fn clear_color(self, cx: &Ctx) -> Option<Color> {
        self.content(cx).clear
    }

    /// Sets the clear colour. With `None` it draws over what earlier cameras left.
    #[track_caller]
    #[doc(alias = "clearFlags", alias = "setBackgroundBrush")]
    pub fn set_clear_color(self, cx: &mut Ctx, color: impl Into<Option<Color>>) {
        self.content_mut(cx).clear = color.into();
    }

    /// The render texture that it draws into. `None` is the screen.
    #[track_caller]
    pub fn target(self, cx: &Ctx) -> Option<RenderTexture> {
        self.content(cx).target.clone()
    }

    /// Sets the [`target`](Self::target). The camera skips, with one warning, any node or pass that reads it.
    #[track_caller]
    #[doc(alias = "targetTexture")]
    pub fn set_target<'a>(self, cx: &mut Ctx, target: impl Into<Option<&'a RenderTexture>>) {
        self.content_mut(cx).target = target.into().cloned();
    }

    /// The part of its target that it draws, as fractions from the lower left.
    #[track_caller]
    pub fn viewport(self, cx: &Ctx) -> Rect {
        self.content(cx).viewport
    }

    /// Sets the [`viewport`](Self::viewport). A smaller one shows less of the world, at the same scale.
    #[track_caller]
    pub fn set_viewport(self, cx: &mut Ctx, viewport: impl Into<Rect>) {
        self.content_mut(cx).viewport = viewport.into();
    }

    /// Its viewport as it is drawn: in whole pixels, and cut to the target.
    #[track_caller]
    pub fn viewport_pixels(self, cx: &Ctx) -> PixelRect {
        self.view(cx).viewport
    }

    /// How much it magnifies.
    #[track_caller]
    pub fn zoom(self, cx: &Ctx) -> f32 {
        self.content(cx).zoom
    }

    /// Sets the zoom: 2 shows things twice as large. At 0 it draws no node.
    #[track_caller]
    #[doc(alias = "zoomRatio")]
    pub fn set_zoom(self, cx: &mut Ctx, zoom: f32) {
        self.content_mut(cx).zoom = zoom;
    }

    /// How much of the world its whole target spans at zoom 1. `None`, the default, is the screen's size.
    #[track_caller]
    pub fn view_size(self, cx: &Ctx) -> Option<Vec2> {
        self.content(cx).view_size
    }

    /// Sets the [`view_size`](Self::view_size). Give a render texture's own size to draw it one unit to a pixel.
    #[track_caller]
    #[doc(alias = "orthoHeight")]
    pub fn set_view_size(self, cx: &mut Ctx, size: impl Into<Option<Vec2>>) {
        self.content_mut(cx).view_size = size.into();
    }

    /// Its post passes, in order.
    #[track_caller]
    pub fn post_passes(self, cx: &Ctx) -> Vec<Material> {
        self.content(cx).post.clone()
    }

    /// Adds a pass over the whole viewport, which reads the result of the one before.
    ///
    /// The first reads what this camera drew over its clear colour. The last result replaces the viewport's pixels if
    /// the camera clears, and is blended over them if not. So the sprites of a camera with passes [blend](crate::Blend)
    /// with its own picture alone, and not with what earlier cameras drew.
    #[track_caller]
    #[doc(alias = "BlitScreen", alias = "PostProcess")]
    pub fn add_post_pass(self, cx: &mut Ctx, material: &Material) {
        self.content_mut(cx).post.push(material.clone());
    }

    /// Takes away the passes that draw with `material`.
    #[track_caller]
    pub fn remove_post_pass(self, cx: &mut Ctx, material: &Material) {
        self.content_mut(cx).post.retain(|pass| pass != material);
    }

    /// The point in the world that it shows at a point on the screen, such as [`Ctx::pointer`].
    ///
    /// A render texture counts as stretched over the screen.
    #[track_caller]
    #[doc(alias = "unproject", alias = "screenToWorld")]
    pub fn screen_to_world(self, cx: &Ctx, point: impl Into<Vec2>) -> Vec2 {
        let view = self.view(cx);
        (view.clip_to_world * view.clip_to_screen(cx.tree.screen()).inverse()).transform_point2(point.into())
    }

    /// The point on the screen at which it shows a point in the world.
    #[track_caller]
    #[doc(alias = "project", alias = "worldToScreen")]
    pub fn world_to_screen(self, cx: &Ctx, point: impl Into<Vec2>) -> Vec2 {
        let view = self.view(cx);
        (view.clip_to_screen(cx.tree.screen()) * view.clip_to_world.inverse()).transform_point2(point.into())
    }

    /// What it cost in the last frame, its post passes included.
    pub fn stats(self, cx: &Ctx) -> DrawStats {
        cx.stats.last_frame.camera_stats.get(self.0.0).copied().unwrap_or_default()
    }

    #[track_caller]
    pub(crate) fn view(self, cx: &Ctx) -> View {
        self.content(cx).view(self.world_transform(cx), cx.tree.screen())
    }
}
