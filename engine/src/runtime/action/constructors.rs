//! The constructors of the built-in actions that move, transform, colour or show a node.

use super::Action;
use super::change::{AnimatedProperty, Change, Goal, NodeFlag, Path};
use crate::{Animation, Color, Scale};
use glam::Vec2;

/// # Moving
///
/// Moves add up: each of these is added to whatever else moves the node at the same time.
impl Action {
    /// Moves in a line, by `offset`.
    #[doc(alias = "MoveBy")]
    pub fn move_by(seconds: f32, offset: impl Into<Vec2>) -> Self {
        Self::change(seconds, Change::Move(Goal::By(offset.into()), Path::Line))
    }

    /// Moves in a line, to `position`.
    #[doc(alias = "MoveTo", alias = "Place")]
    pub fn move_to(seconds: f32, position: impl Into<Vec2>) -> Self {
        Self::change(seconds, Change::Move(Goal::To(position.into()), Path::Line))
    }

    /// Moves by `offset`, in `jumps` parabolic arcs of this height.
    #[doc(alias = "JumpBy")]
    pub fn jump_by(seconds: f32, offset: impl Into<Vec2>, height: f32, jumps: u32) -> Self {
        Self::change(seconds, Change::Move(Goal::By(offset.into()), Path::Jumps { height, count: jumps }))
    }

    /// Moves to `position`, in `jumps` parabolic arcs of this height.
    #[doc(alias = "JumpTo")]
    pub fn jump_to(seconds: f32, position: impl Into<Vec2>, height: f32, jumps: u32) -> Self {
        Self::change(seconds, Change::Move(Goal::To(position.into()), Path::Jumps { height, count: jumps }))
    }

    /// Moves by `offset`, along a cubic Bézier curve whose control points are relative to the start.
    #[doc(alias = "BezierBy")]
    pub fn bezier_by(seconds: f32, offset: impl Into<Vec2>, controls: [impl Into<Vec2>; 2]) -> Self {
        Self::change(seconds, Change::Move(Goal::By(offset.into()), Path::Bezier(controls.map(Into::into))))
    }

    /// Moves to `position`, along a cubic Bézier curve whose control points are positions too.
    #[doc(alias = "BezierTo")]
    pub fn bezier_to(seconds: f32, position: impl Into<Vec2>, controls: [impl Into<Vec2>; 2]) -> Self {
        Self::change(seconds, Change::Move(Goal::To(position.into()), Path::Bezier(controls.map(Into::into))))
    }

    /// Moves smoothly through points that are relative to the start, with the same time for each segment.
    #[doc(alias = "CatmullRomBy", alias = "CardinalSplineBy")]
    pub fn spline_by(seconds: f32, offsets: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self::spline(seconds, Goal::By, offsets.into_iter().map(Into::into).collect())
    }

    /// Moves smoothly from the node's position through `positions`, with the same time for each segment.
    #[doc(alias = "CatmullRomTo", alias = "CardinalSplineTo")]
    pub fn spline_to(seconds: f32, positions: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self::spline(seconds, Goal::To, positions.into_iter().map(Into::into).collect())
    }

    fn spline(seconds: f32, goal: fn(Vec2) -> Goal, mut points: Vec<Vec2>) -> Self {
        let Some(end) = points.pop() else { return Self::delay(seconds) };
        Self::change(seconds, Change::Move(goal(end), Path::Spline(points)))
    }
}

/// # Rotating, scaling and colouring
impl Action {
    /// Rotates clockwise by `degrees`.
    #[doc(alias = "RotateBy")]
    pub fn rotate_by(seconds: f32, degrees: f32) -> Self {
        Self::change(seconds, Change::Set(AnimatedProperty::Rotation, Goal::By(Vec2::splat(degrees))))
    }

    /// Rotates to an angle, the short way. As in Cocos, an angle beyond ±360 may spin: from 0, 720 is one whole turn.
    #[doc(alias = "RotateTo")]
    pub fn rotate_to(seconds: f32, degrees: f32) -> Self {
        Self::change(seconds, Change::Set(AnimatedProperty::Rotation, Goal::To(Vec2::splat(degrees))))
    }

    /// Multiplies the scale, by one number or by a pair.
    #[doc(alias = "ScaleBy")]
    pub fn scale_by(seconds: f32, factor: impl Into<Scale>) -> Self {
        Self::change(seconds, Change::Set(AnimatedProperty::Scale, Goal::By(factor.into().0)))
    }

    /// Changes the scale to one number or to a pair.
    #[doc(alias = "ScaleTo")]
    pub fn scale_to(seconds: f32, scale: impl Into<Scale>) -> Self {
        Self::change(seconds, Change::Set(AnimatedProperty::Scale, Goal::To(scale.into().0)))
    }

    /// Adds to the [skew](crate::Node::skew).
    #[doc(alias = "SkewBy")]
    pub fn skew_by(seconds: f32, degrees: impl Into<Vec2>) -> Self {
        Self::change(seconds, Change::Set(AnimatedProperty::Skew, Goal::By(degrees.into())))
    }

    /// Changes the [skew](crate::Node::skew) to `degrees`.
    #[doc(alias = "SkewTo")]
    pub fn skew_to(seconds: f32, degrees: impl Into<Vec2>) -> Self {
        Self::change(seconds, Change::Set(AnimatedProperty::Skew, Goal::To(degrees.into())))
    }

    /// Adds to the content [size](crate::Node::size).
    #[doc(alias = "ResizeBy")]
    pub fn resize_by(seconds: f32, growth: impl Into<Vec2>) -> Self {
        Self::change(seconds, Change::Set(AnimatedProperty::Size, Goal::By(growth.into())))
    }

    /// Changes the content [size](crate::Node::size) to `size`.
    #[doc(alias = "ResizeTo")]
    pub fn resize_to(seconds: f32, size: impl Into<Vec2>) -> Self {
        Self::change(seconds, Change::Set(AnimatedProperty::Size, Goal::To(size.into())))
    }

    /// Fades to an opacity from 0 to 1.
    #[doc(alias = "FadeTo")]
    pub fn fade_to(seconds: f32, opacity: f32) -> Self {
        Self::change(seconds, Change::Set(AnimatedProperty::Opacity, Goal::To(Vec2::splat(opacity))))
    }

    /// Fades from the current opacity to 1. Its reverse is [`fade_out`](Self::fade_out).
    #[doc(alias = "FadeIn")]
    pub fn fade_in(seconds: f32) -> Self {
        Self::fade_to(seconds, 1.0)
    }

    /// Fades from the current opacity to 0. Its reverse is [`fade_in`](Self::fade_in).
    #[doc(alias = "FadeOut")]
    pub fn fade_out(seconds: f32) -> Self {
        Self::fade_to(seconds, 0.0)
    }

    /// Changes the red, green and blue of the node's [colour](crate::Node::color) to those of `color`.
    #[doc(alias = "TintTo")]
    pub fn tint_to(seconds: f32, color: Color) -> Self {
        Self::change(seconds, Change::Tint { to: color, keeps_alpha: true })
    }

    /// As [`tint_to`](Self::tint_to), but changes the alpha too.
    pub fn color_to(seconds: f32, color: Color) -> Self {
        Self::change(seconds, Change::Tint { to: color, keeps_alpha: false })
    }
}

/// # Showing and waiting
impl Action {
    /// Hides and shows the node `times` times. When this ends or is stopped, the node's visibility is restored.
    #[doc(alias = "Blink")]
    pub fn blink(seconds: f32, times: u32) -> Self {
        Self::change(seconds, Change::Blink(times))
    }

    /// Plays the animation once on a sprite. A sprite that was resized stretches each frame by the same factor.
    /// On any other kind of node, this only waits.
    #[doc(alias = "Animate")]
    pub fn animate(animation: &Animation) -> Self {
        Self::change(animation.duration(), Change::Animate(animation.clone()))
    }

    /// Waits.
    #[doc(alias = "DelayTime")]
    pub fn delay(seconds: f32) -> Self {
        Self::change(seconds, Change::Nothing)
    }

    /// Shows or hides the node, at once.
    #[doc(alias = "Show", alias = "Hide")]
    pub fn set_visible(visible: bool) -> Self {
        Self::change(0.0, Change::Switch(NodeFlag::Visible, visible))
    }

    /// Sets whether a sprite is mirrored left to right, at once.
    #[doc(alias = "FlipX")]
    pub fn set_flipped_x(flip: bool) -> Self {
        Self::change(0.0, Change::Switch(NodeFlag::FlipX, flip))
    }

    /// Sets whether a sprite is mirrored top to bottom, at once.
    #[doc(alias = "FlipY")]
    pub fn set_flipped_y(flip: bool) -> Self {
        Self::change(0.0, Change::Switch(NodeFlag::FlipY, flip))
    }

    /// [Removes](crate::Node::remove) the node, unless it is the root.
    #[doc(alias = "RemoveSelf")]
    pub fn remove_self() -> Self {
        Self::change(0.0, Change::Remove)
    }
}
