//! A camera that keeps a node in view.

use crate::runtime::CameraStep;
use crate::tree::Presence;
use crate::{Camera, Ctx, Node, Rect, Task, Vec2};
use glam::DVec2;

/// What a [camera follows](Camera::follow), and how closely. A node converts into a `Follow` that centres it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Follow {
    target: Node,
    bounds: Option<Rect>,
    offset: Vec2,
    lag: f32,
}

impl Follow {
    /// Keeps `target` at the centre of the view.
    pub fn new(target: impl Into<Node>) -> Self {
        Self { target: target.into(), bounds: None, offset: Vec2::ZERO, lag: 0.0 }
    }

    /// Keeps the view within this part of the world, even during a shake. If that part is smaller than the view, it is
    /// centred.
    pub fn with_bounds(self, bounds: impl Into<Rect>) -> Self {
        Self { bounds: Some(bounds.into()), ..self }
    }

    /// Looks at the point that is this far from the target, in the world.
    pub fn with_offset(self, offset: impl Into<Vec2>) -> Self {
        Self { offset: offset.into(), ..self }
    }

    /// Trails a steadily moving target by this many seconds, which smooths its starts and stops.
    pub fn with_lag(self, seconds: f32) -> Self {
        Self { lag: seconds, ..self }
    }

    /// The nearest point to `point` at which the camera shows nothing outside the bounds.
    fn clamp(&self, cx: &Ctx, camera: Camera, point: Vec2) -> Vec2 {
        let Some(bounds) = self.bounds else { return point };
        let view = camera.view(cx);
        // `reach` is half the size of the part of the world that shows. The window may cut some of the viewport off.
        let screen_to_clip = view.clip_to_screen(cx.tree.screen()).inverse();
        let shown = cx.visible_rect().transformed_bounds(screen_to_clip);
        let reach = view.clip_to_world.matrix2.abs() * shown.max().max(-shown.origin).min(Vec2::ONE);
        let slack = (bounds.size / 2.0 - reach).max(Vec2::ZERO);
        point.max(bounds.center() - slack).min(bounds.center() + slack)
    }

    /// The point that lies `fraction` of the distance from `from` to where the camera should be.
    fn approach(&self, cx: &Ctx, camera: Camera, from: Vec2, fraction: f32) -> Vec2 {
        let goal = self.clamp(cx, camera, self.target.world_position(cx) + self.offset);
        self.clamp(cx, camera, if from.is_finite() { from.lerp(goal, fraction) } else { goal })
    }
}

impl<N: Into<Node>> From<N> for Follow {
    fn from(target: N) -> Self {
        Self::new(target)
    }
}

/// The state of a camera that follows.
struct Follower {
    camera: Camera,
    follow: Follow,
    /// Where following alone puts the camera, in the world: now, and at the end of the last frame.
    followed: Vec2,
    followed_before: Vec2,
    /// What the camera's actions have moved it by, in its parent's space. The bounds do not clamp this sum, so a shake
    /// that they cut short still comes back to its centre.
    shake: DVec2,
    /// The position in which the last update left the camera.
    placed: DVec2,
    /// How far the bounds pushed it to get there, in the world.
    pushed: Vec2,
}

impl Follower {
    fn start(cx: &mut Ctx, camera: Camera, follow: Follow) -> Self {
        let followed = follow.approach(cx, camera, Vec2::ZERO, 1.0);
        camera.set_world_position(cx, followed);
        let placed = camera.exact_position(cx);
        Self { camera, follow, followed, followed_before: followed, shake: DVec2::ZERO, placed, pushed: Vec2::ZERO }
    }

    /// Actions run on the unclamped position. One that sets the position would otherwise undo the push every frame, and
    /// that would add up in `shake`.
    fn undo_push(&mut self, cx: &mut Ctx) {
        let camera = self.camera;
        if self.pushed != Vec2::ZERO {
            let before = camera.exact_position(cx);
            camera.set_world_position(cx, camera.world_position(cx) - std::mem::take(&mut self.pushed));
            self.placed += camera.exact_position(cx) - before;
        }
    }

    /// A second update in one frame takes the same step again, towards where the target is by then.
    fn update(&mut self, cx: &mut Ctx, step: CameraStep) {
        let Self { camera, ref follow, .. } = *self;
        if cx.tree.activity(follow.target.0).presence == Presence::Removed {
            return camera.stop_following(cx);
        }
        if step == CameraStep::AfterUpdates {
            self.followed_before = self.followed;
        }
        let fraction = if follow.lag > 0.0 { 1.0 - (-cx.dt() / follow.lag).exp() } else { 1.0 };
        let followed = follow.approach(cx, camera, self.followed_before, fraction);
        if followed.is_finite() {
            self.followed = followed;
        }
        self.place(cx);
    }

    /// Adds the shake to the followed position, within the bounds.
    fn place(&mut self, cx: &mut Ctx) {
        let Self { camera, ref follow, .. } = *self;
        let shake = self.shake + (camera.exact_position(cx) - self.placed);
        self.shake = if camera.has_actions(cx) && shake.is_finite() { shake } else { DVec2::ZERO };
        let parent_to_world = camera.parent(cx).map(|parent| parent.world_transform(cx)).unwrap_or_default();
        let shaken = self.followed + parent_to_world.transform_vector2(self.shake.as_vec2());
        let clamped = follow.clamp(cx, camera, shaken);
        camera.set_world_position(cx, clamped);
        self.pushed = clamped - shaken;
        self.placed = camera.exact_position(cx);
    }
}

/// Attached to a camera while it follows a node.
struct FollowTask(Task);

impl Camera {
    /// Jumps to a node, and keeps up with it, in place of any earlier target. It stops when the node is removed.
    ///
    /// The camera moves after each frame's updates, so [late updates](Ctx::on_late_update) see where it is now. If they
    /// move the node, it moves again before the [post-updates](Ctx::on_post_update). An action on the camera, such as a
    /// shake, adds to the followed position.
    #[track_caller]
    #[doc(alias = "Follow")]
    pub fn follow(self, cx: &mut Ctx, follow: impl Into<Follow>) -> Task {
        let mut follower = Follower::start(cx, self, follow.into());
        self.stop_following(cx);
        let task = self.on_camera_update(cx, move |cx, step| match step {
            CameraStep::BeforeActions => follower.undo_push(cx),
            CameraStep::AfterActions => follower.place(cx),
            _ => follower.update(cx, step),
        });
        self.set_data(cx, FollowTask(task));
        task
    }

    fn stop_following(self, cx: &mut Ctx) {
        if let Some(FollowTask(task)) = self.remove_data(cx) {
            task.cancel(cx);
        }
    }
}
