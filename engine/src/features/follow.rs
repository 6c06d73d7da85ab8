//! A camera that keeps a node in view.

use crate::{Camera, Ctx, Node, Rect, Task, Vec2};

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

    /// Keeps the view within this part of the world. If that part is smaller than the view, it is centred.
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

    /// The point that lies `fraction` of the distance from `from` to where the camera should be.
    fn approach(&self, cx: &Ctx, camera: Camera, from: Vec2, fraction: f32) -> Vec2 {
        let view = camera.view(cx);
        // `reach` is half the size of the part of the world that shows. The window may cut some of the viewport off.
        let screen_to_clip = view.clip_to_screen(cx.tree.screen()).inverse();
        let shown = cx.visible_rect().transformed_bounds(screen_to_clip);
        let reach = view.clip_to_world.matrix2.abs() * shown.max().max(-shown.origin).min(Vec2::ONE);
        let clamped = |point: Vec2| match self.bounds {
            Some(bounds) => {
                let slack = (bounds.size / 2.0 - reach).max(Vec2::ZERO);
                point.max(bounds.center() - slack).min(bounds.center() + slack)
            }
            None => point,
        };
        let goal = clamped(self.target.world_position(cx) + self.offset);
        clamped(if from.is_finite() { from.lerp(goal, fraction) } else { goal })
    }
}

impl<N: Into<Node>> From<N> for Follow {
    fn from(target: N) -> Self {
        Self::new(target)
    }
}

/// Attached to a camera while it follows a node.
struct FollowTask(Task);

impl Camera {
    /// Jumps to a node, and keeps up with it after each frame's updates, in place of any earlier target.
    /// It stops when the node is removed. An action on the camera, such as a shake, adds to the followed position.
    #[track_caller]
    #[doc(alias = "Follow")]
    pub fn follow(self, cx: &mut Ctx, follow: impl Into<Follow>) -> Task {
        let follow = follow.into();
        // Where following alone puts the camera, without what its actions add.
        let mut followed = follow.approach(cx, self, Vec2::ZERO, 1.0);
        self.set_world_position(cx, followed);
        self.stop_following(cx);
        let task = self.on_post_update(cx, move |(), cx| {
            if !follow.target.exists(cx) || cx.tree.world(follow.target.0).removed {
                return self.stop_following(cx);
            }
            let shake = if self.has_actions(cx) { self.world_position(cx) - followed } else { Vec2::ZERO };
            let fraction = if follow.lag > 0.0 { 1.0 - (-cx.dt() / follow.lag).exp() } else { 1.0 };
            followed =
                Some(follow.approach(cx, self, followed, fraction)).filter(|it| it.is_finite()).unwrap_or(followed);
            self.set_world_position(cx, followed + shake);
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
