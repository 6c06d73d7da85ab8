//! The actions that call the game's own code, and the interpolation trait for tweens.

use super::Action;
use super::change::{Callback, Change};
use crate::runtime::callbacks::{StateType, with_state};
use crate::{Color, Ctx, Node, Outcome};
use glam::{Vec2, Vec3, Vec4};
use std::cell::RefCell;
use std::rc::Rc;

/// A value that [`Action::tween`] can interpolate.
pub trait Lerp: Clone + 'static {
    /// Interpolates from this value, at a `fraction` of 0, to `to` at 1. Some eases overshoot that range.
    #[must_use]
    fn lerp_to(&self, to: &Self, fraction: f32) -> Self;
}

macro_rules! lerp_by_arithmetic {
    ($($ty:ty),+) => {$(
        impl Lerp for $ty {
            fn lerp_to(&self, to: &Self, fraction: f32) -> Self {
                if fraction == 1.0 { *to } else { *self + (*to - *self) * fraction }
            }
        }
    )+};
}

lerp_by_arithmetic!(f32, Vec2, Vec3, Vec4);

macro_rules! lerp_by_rounding {
    ($($ty:ty),+) => {$(
        impl Lerp for $ty {
            fn lerp_to(&self, to: &Self, fraction: f32) -> Self {
                let (from, to) = (f64::from(*self), f64::from(*to));
                (from + (to - from) * f64::from(fraction)).round() as Self
            }
        }
    )+};
}

// `f64` is left out on purpose: with it, a bare `2.0` would no longer be inferred as `f32`.
lerp_by_rounding!(i32, u32);

impl Lerp for Color {
    fn lerp_to(&self, to: &Self, fraction: f32) -> Self {
        self.lerp(*to, fraction)
    }
}

/// # Calling
///
/// A callback's first argument is the scene's state, as for [`Ctx::on_update`].
impl Action {
    /// Calls `callback`, and takes no time.
    #[doc(alias = "CallFunc")]
    pub fn call<State: 'static, R: Outcome>(mut callback: impl FnMut(&mut State, &mut Ctx) -> R + 'static) -> Self {
        Self::call_with_node(move |state: &mut State, cx, _| callback(state, cx))
    }

    /// Calls `callback` with the node that the action applies to.
    #[doc(alias = "CallFuncN")]
    pub fn call_with_node<State: 'static, R: Outcome>(
        mut callback: impl FnMut(&mut State, &mut Ctx, Node) -> R + 'static,
    ) -> Self {
        let change = Change::Call(erase_state_type(move |state, cx, node, _| callback(state, cx, node)));
        Self { state: StateType::needed::<State>(), ..Self::change(0.0, change) }
    }

    /// Calls `callback` each frame with a value interpolated from `from` to `to`. Use it for a uniform, an outline's
    /// width, a zoom, or a score that counts up. The last value is exactly `to`.
    ///
    /// ```
    /// # use husk2d::{Action, Color, Config, Headless, LayerColor, Outline};
    /// # Headless::new(Config::new("", 8, 8), |cx| {
    /// # let hero = LayerColor::new(cx, Color::RED);
    /// let swell = Action::tween(0.3, 2.0, 8.0, move |_: &mut (), cx, width| {
    ///     hero.set_outline(cx, Outline::new(width, Color::RED));
    /// });
    /// hero.run(cx, swell.there_and_back().repeat_forever());
    /// # Ok(()) })?;
    /// # Ok::<(), husk2d::Error>(())
    /// ```
    #[doc(alias = "ActionFloat", alias = "ActionTween", alias = "ProgressFromTo")]
    pub fn tween<Value: Lerp, State: 'static, R: Outcome>(
        seconds: f32,
        from: Value,
        to: Value,
        mut callback: impl FnMut(&mut State, &mut Ctx, Value) -> R + 'static,
    ) -> Self {
        let callback = erase_state_type(move |state, cx, _, progress| callback(state, cx, from.lerp_to(&to, progress)));
        Self {
            state: StateType::needed::<State>(),
            ..Self::change(seconds, Change::Tween { callback, backwards: false })
        }
    }
}

fn erase_state_type<State: 'static, R: Outcome>(
    mut callback: impl FnMut(&mut State, &mut Ctx, Node, f32) -> R + 'static,
) -> Callback {
    Rc::new(RefCell::new(move |state: &mut dyn std::any::Any, cx: &mut Ctx, node, progress| {
        with_state(state, |state| callback(state, cx, node, progress))
    }))
}
