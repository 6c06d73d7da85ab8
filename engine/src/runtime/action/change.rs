//! The leaves of an action: each kind of change to a node, with its start value, its effect and its reverse.

use super::run::SeekContext;
use crate::runtime::tasks::Cleanup;
use crate::tree::{NodeId, Tree};
use crate::{Animation, Color, Ctx, Lerp, Node, Result, Task};
use glam::Vec2;
use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

/// The last argument is the progress, from 0 to 1.
type Callback = Rc<RefCell<dyn FnMut(&mut dyn Any, &mut Ctx, Node, f32) -> Result>>;

#[derive(Clone)]
pub(super) enum Change {
    Nothing,
    Move(Goal, Path),
    Set(AnimatedProperty, Goal),
    Tint { to: Color, keeps_alpha: bool },
    Blink(u32),
    Animate(Animation),
    Switch { set: fn(Node, &mut Ctx, bool), on: bool },
    Remove,
    Call { callback: Callback, backwards: bool },
}

#[derive(Clone, Copy)]
pub(super) enum Goal {
    To(Vec2),
    By(Vec2),
}

/// The route to a goal. Its points are absolute for `Goal::To`, and relative to the start for `Goal::By`.
#[derive(Clone)]
pub(super) enum Path {
    Line,
    Jumps { height: f32, count: u32 },
    Bezier { controls: [Vec2; 2] },
    Spline { waypoints: Vec<Vec2> },
}

/// Each is handled as a `Vec2`. Rotation and opacity hold their one number in both x and y.
#[derive(Clone, Copy)]
pub(super) enum AnimatedProperty {
    Rotation,
    Scale,
    Skew,
    Size,
    Opacity,
}

/// The node's state when a change began.
#[derive(Clone, Copy)]
pub(super) enum Start {
    Place { from: Vec2, last: Vec2, on_path: Vec2, drift: Vec2 },
    Value(Vec2),
    Color(Color),
    Blink { is_blinking: bool, has_advanced: bool },
    Other,
}

impl Change {
    pub fn start(&self, cx: &Ctx, node: Node) -> Start {
        match self {
            Self::Move(..) => {
                let from = node.position(cx);
                Start::Place { from, last: from, on_path: from, drift: Vec2::ZERO }
            }
            Self::Set(property, _) => Start::Value(property.get(cx, node)),
            Self::Tint { .. } => Start::Color(node.color(cx)),
            Self::Blink(_) => Start::Blink { is_blinking: false, has_advanced: false },
            _ => Start::Other,
        }
    }

    pub fn apply(&self, node: Node, start: &mut Start, progress: f32, context: &mut SeekContext<'_>) -> Result {
        let SeekContext { state, cx, task, .. } = context;
        match (self, start) {
            (Self::Move(goal, path), Start::Place { from, last, on_path, drift }) => {
                // Moves add up, as in Cocos. `on_path` is this move's own last point, `last` is the position that it
                // last set, and `drift` is what others have added. That is measured afresh, so one NaN cannot spoil it.
                let position = node.position(cx);
                if position != *last && (position - *on_path).is_finite() {
                    *drift = position - *on_path;
                }
                *on_path = path.point(*from, *goal, progress);
                *last = Some(*on_path + *drift).filter(|it| it.is_finite()).unwrap_or(position);
                node.set_position(cx, *last);
            }
            (Self::Set(property, goal), Start::Value(from)) => {
                let [from, to] = property.ends(*from, *goal);
                let value = from.lerp_to(&to, progress);
                if value.is_finite() {
                    property.set(cx, node, value);
                }
            }
            (Self::Tint { to, keeps_alpha }, Start::Color(from)) => {
                let color = from.lerp_to(to, progress);
                node.set_color(cx, if *keeps_alpha { color.with_alpha(node.color(cx).a) } else { color });
            }
            (Self::Blink(times), Start::Blink { is_blinking, has_advanced }) => {
                let blinks = *times > 0 && progress < 1.0 && (progress > 0.0 || !*has_advanced);
                *has_advanced |= progress > 0.0;
                match (std::mem::replace(is_blinking, blinks), blinks) {
                    (false, true) => begin_blink(cx, *task, node.id()),
                    (true, false) => task.run_cleanup(cx, node.id()),
                    _ => {}
                }
                if blinks {
                    node.set_visible(cx, (progress * *times as f32).fract() > 0.5);
                }
            }
            (Self::Animate(animation), _) => {
                let frame = animation.frame_at(progress * animation.duration());
                if let Some((sprite, frame)) = node.as_sprite(cx).zip(frame) {
                    sprite.show_animation_frame(cx, frame);
                }
            }
            (Self::Switch { set, on }, _) => set(node, cx, *on),
            (Self::Remove, _) if node.parent(cx).is_some() => node.remove(cx),
            (Self::Call { callback, backwards }, _) => {
                callback.borrow_mut()(*state, cx, node, if *backwards { 1.0 - progress } else { progress })?;
            }
            _ => {}
        }
        Ok(())
    }

    pub fn reverse(&self) -> Option<Self> {
        Some(match self {
            &Self::Move(Goal::By(by), ref path) => Self::Move(Goal::By(-by), path.reverse(by)),
            Self::Set(AnimatedProperty::Scale, Goal::By(by)) => {
                Self::Set(AnimatedProperty::Scale, Goal::By(Some(by.recip()).filter(|it| it.is_finite())?))
            }
            Self::Set(property, Goal::By(by)) => Self::Set(*property, Goal::By(-by)),
            Self::Set(AnimatedProperty::Opacity, Goal::To(to)) if [0.0, 1.0].contains(&to.x) => {
                Self::Set(AnimatedProperty::Opacity, Goal::To(1.0 - to))
            }
            Self::Move(Goal::To(_), _) | Self::Set(_, Goal::To(_)) | Self::Tint { .. } => return None,
            Self::Animate(animation) => Self::Animate(animation.reversed()),
            &Self::Switch { set, on } => Self::Switch { set, on: !on },
            Self::Call { callback, backwards } => Self::Call { callback: callback.clone(), backwards: !backwards },
            Self::Nothing | Self::Blink(_) | Self::Remove => self.clone(),
        })
    }
}

impl Path {
    fn point(&self, from: Vec2, goal: Goal, t: f32) -> Vec2 {
        let (origin, to) = match goal {
            Goal::To(to) => (Vec2::ZERO, to),
            Goal::By(by) => (from, from + by),
        };
        match self {
            _ if t == 1.0 => to,
            Self::Line => from.lerp_to(&to, t),
            Self::Jumps { height, count } => {
                let hop = (t * *count as f32).fract();
                from.lerp_to(&to, t) + Vec2::Y * 4.0 * height * hop * (1.0 - hop)
            }
            Self::Bezier { controls: [first, second] } => bezier([from, origin + first, origin + second, to], t),
            Self::Spline { waypoints } => {
                let along = t * (waypoints.len() + 1) as f32;
                let segment = (along as usize).min(waypoints.len());
                let [a, b, c, d] = [0, 1, 2, 3].map(|step| match (segment + step).checked_sub(2) {
                    Some(index) => waypoints.get(index).map_or(to, |point| origin + point),
                    None => from,
                });
                bezier([b, b + (c - a) / 6.0, c - (d - b) / 6.0, c], along - segment as f32)
            }
        }
    }

    fn reverse(&self, end: Vec2) -> Self {
        match self {
            Self::Bezier { controls: [first, second] } => Self::Bezier { controls: [second - end, first - end] },
            Self::Spline { waypoints } => {
                Self::Spline { waypoints: waypoints.iter().rev().map(|at| at - end).collect() }
            }
            _ => self.clone(),
        }
    }
}

fn bezier([a, b, c, d]: [Vec2; 4], t: f32) -> Vec2 {
    let rest = 1.0 - t;
    rest.powi(3) * a + 3.0 * rest * t * (rest * b + t * c) + t.powi(3) * d
}

impl AnimatedProperty {
    fn get(self, cx: &Ctx, node: Node) -> Vec2 {
        match self {
            Self::Rotation => Vec2::splat(node.rotation(cx)),
            Self::Scale => node.scale(cx),
            Self::Skew => node.skew(cx),
            Self::Size => node.size(cx),
            Self::Opacity => Vec2::splat(node.opacity(cx)),
        }
    }

    fn set(self, cx: &mut Ctx, node: Node, value: Vec2) {
        match self {
            Self::Rotation => node.set_rotation(cx, value.x),
            Self::Scale => node.set_scale(cx, value),
            Self::Skew => node.set_skew(cx, value),
            Self::Size => node.set_size(cx, value),
            Self::Opacity => node.set_opacity(cx, value.x),
        }
    }

    fn ends(self, from: Vec2, goal: Goal) -> [Vec2; 2] {
        match (self, goal) {
            (Self::Scale, Goal::By(by)) => [from, from * by],
            (_, Goal::By(by)) => [from, from + by],
            // It takes the shorter direction. Whole turns are dropped from the start angle, where that does not show,
            // so that it ends on exactly the angle that was asked for.
            (Self::Rotation, Goal::To(to)) => {
                let turn = to.x - from.x % 360.0;
                // As in Cocos, an angle beyond a whole turn spins.
                let turn = if to.x.abs() <= 360.0 { turn % 360.0 } else { turn };
                [to - if turn.abs() > 180.0 { turn - 360.0_f32.copysign(turn) } else { turn }, to]
            }
            (_, Goal::To(to)) => [from, to],
        }
    }
}

/// Attached to a node while any action is blinking it.
struct Blinking {
    action_count: u32,
    was_visible: bool,
}

/// The node's visibility is restored when its last blink ends, even if that action is cancelled halfway.
fn begin_blink(cx: &mut Ctx, task: Task, node: NodeId) {
    let first = Blinking { action_count: 0, was_visible: cx.tree.get(node).visible };
    let blinking = cx.tree.data.remove(node).unwrap_or(first);
    cx.tree.data.insert(node, Blinking { action_count: blinking.action_count + 1, ..blinking });
    task.add_cleanup(cx, Cleanup { node, run: end_blink });
}

fn end_blink(tree: &mut Tree, node: NodeId) {
    match tree.data.remove::<Blinking>(node) {
        Some(Blinking { action_count: 1, was_visible }) => tree.edit(node).visible = was_visible,
        Some(blinking) => tree.data.insert(node, Blinking { action_count: blinking.action_count - 1, ..blinking }),
        None => {}
    }
}
