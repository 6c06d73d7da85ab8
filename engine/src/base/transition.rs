//! Fades and slides between scenes, and how each mixes the two scenes' pictures over time.

use crate::{Color, Ease};
use glam::{Vec2, Vec4};
use std::marker::PhantomData;
use std::rc::Rc;

/// A gradual change of scene, for [`Ctx::with_transition`](crate::Ctx::with_transition).
///
/// During the transition the old scene is a still picture. The new scene runs, but receives no presses, so that a
/// double click cannot land in it. Keys that are held still count as [down](crate::Ctx::key_down).
#[derive(Clone, Debug)]
#[doc(alias = "TransitionScene")]
pub struct Transition {
    seconds: f32,
    style: TransitionStyle,
    ease: Ease,
    /// Keeps the type from being `Send`, so that a later release can add a transition that holds a material.
    not_send: PhantomData<Rc<()>>,
}

#[derive(Clone, Copy, Debug)]
enum TransitionStyle {
    FadeThrough(Color),
    CrossFade,
    Slide(Edge),
}

/// A side of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edge {
    /// The left side.
    Left,
    /// The right side.
    Right,
    /// The top.
    Top,
    /// The bottom.
    Bottom,
}

/// One frame of a transition. The result is the old picture plus the new, each offset and weighted, plus `color`.
pub(crate) struct TransitionMix {
    /// Offsets are in fractions of the screen's size.
    pub old_offset: Vec2,
    pub new_offset: Vec2,
    pub old_weight: f32,
    pub new_weight: f32,
    /// Premultiplied.
    pub color: Vec4,
}

impl Transition {
    /// Fades to black, and from there to the new scene.
    #[doc(alias = "TransitionFade")]
    pub fn fade(seconds: f32) -> Self {
        Self::fade_through(seconds, Color::BLACK)
    }

    /// Fades to a colour, and from there to the new scene.
    pub fn fade_through(seconds: f32, color: Color) -> Self {
        Self::new(seconds, TransitionStyle::FadeThrough(color), Ease::Linear)
    }

    /// Fades straight from one scene to the other.
    #[doc(alias = "TransitionCrossFade")]
    pub fn cross_fade(seconds: f32) -> Self {
        Self::new(seconds, TransitionStyle::CrossFade, Ease::Linear)
    }

    /// The new scene comes in from an edge, and pushes the old one out. It starts and ends gently.
    #[doc(alias = "TransitionSlideInL", alias = "TransitionSlideInR")]
    #[doc(alias = "TransitionSlideInT", alias = "TransitionSlideInB")]
    pub fn slide(seconds: f32, from: Edge) -> Self {
        Self::new(seconds, TransitionStyle::Slide(from), Ease::CubicInOut)
    }

    /// Sets the easing curve. An ease that overshoots is clamped.
    #[must_use]
    pub fn with_ease(self, ease: Ease) -> Self {
        Self { ease, ..self }
    }

    fn new(seconds: f32, style: TransitionStyle, ease: Ease) -> Self {
        Self { seconds, style, ease, not_send: PhantomData }
    }

    pub(crate) fn takes_time(&self) -> bool {
        self.seconds > 0.0 && self.seconds.is_finite()
    }

    /// `elapsed` is a sum of steps, which may round to just short of the duration.
    pub(crate) fn is_over_at(&self, elapsed: f32) -> bool {
        elapsed >= self.seconds * (1.0 - 1e-5)
    }

    pub(crate) fn mix_at(&self, elapsed: f32) -> TransitionMix {
        let progress = self.ease.apply(elapsed / self.seconds).clamp(0.0, 1.0);
        let cross_fade = TransitionMix {
            old_offset: Vec2::ZERO,
            new_offset: Vec2::ZERO,
            old_weight: 1.0 - progress,
            new_weight: progress,
            color: Vec4::ZERO,
        };
        match self.style {
            TransitionStyle::CrossFade => cross_fade,
            TransitionStyle::FadeThrough(color) => {
                let old_weight = (1.0 - 2.0 * progress).max(0.0);
                let new_weight = (2.0 * progress - 1.0).max(0.0);
                let color = color.premultiplied() * (1.0 - old_weight - new_weight);
                TransitionMix { old_weight, new_weight, color, ..cross_fade }
            }
            TransitionStyle::Slide(from) => {
                let side = match from {
                    Edge::Left => Vec2::NEG_X,
                    Edge::Right => Vec2::X,
                    Edge::Top => Vec2::Y,
                    Edge::Bottom => Vec2::NEG_Y,
                };
                let (old_offset, new_offset) = (-side * progress, side - side * progress);
                TransitionMix { old_offset, new_offset, old_weight: 1.0, new_weight: 1.0, ..cross_fade }
            }
        }
    }
}
