//! How a game's design resolution is fitted to a window.

use super::geometry::{Rect, Screen};
use glam::{Affine2, IVec2, UVec2, Vec2};

/// What happens when the window's shape is not the [design resolution](crate::Config::with_design_resolution)'s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ResolutionPolicy {
    /// All of it shows, with black bars on two sides.
    #[doc(alias = "SHOW_ALL")]
    ShowAll,
    /// It fills the window, and two sides are cut off. [`Ctx::visible_rect`](crate::Ctx::visible_rect) is the rest.
    #[doc(alias = "NO_BORDER")]
    NoBorder,
    /// It is stretched to the window's shape.
    #[doc(alias = "EXACT_FIT")]
    ExactFit,
    /// The height is kept, and the screen's width follows the window's shape.
    #[doc(alias = "FIXED_HEIGHT")]
    FixedHeight,
    /// The width is kept, and the screen's height follows the window's shape.
    #[doc(alias = "FIXED_WIDTH")]
    FixedWidth,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Design {
    pub size: UVec2,
    pub policy: ResolutionPolicy,
}

/// The screen that a game draws, and where the window shows it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fit {
    pub window: Screen,
    pub screen: Screen,
}

impl Fit {
    pub fn new(window: Screen, design: Option<Design>) -> Self {
        let Some(Design { size, policy }) = design else { return Self { window, screen: window } };
        let (size, frame) = (size.as_vec2(), window.pixels.as_vec2());
        let both = frame / size;
        // The slack is for a whole number that rounding has made a little more.
        let filling = |scale: f32| (frame / scale - 1e-3).ceil().max(Vec2::ONE);
        let (size, scale) = match policy {
            ResolutionPolicy::ShowAll => (size, Vec2::splat(both.min_element())),
            ResolutionPolicy::NoBorder => (size, Vec2::splat(both.max_element())),
            ResolutionPolicy::ExactFit => (size, both),
            ResolutionPolicy::FixedHeight => (size.with_x(filling(both.y).x), Vec2::splat(both.y)),
            ResolutionPolicy::FixedWidth => (size.with_y(filling(both.x).y), Vec2::splat(both.x)),
        };
        let pixels = (size * scale).round().as_uvec2().max(UVec2::ONE);
        Self { window, screen: Screen { size, pixels, pixel_ratio: scale.max_element() } }
    }

    /// The screen's lower left pixel, in the window.
    pub fn origin(&self) -> IVec2 {
        (self.window.pixels.as_ivec2() - self.screen.pixels.as_ivec2()) / 2
    }

    /// From the window's units to the screen's.
    pub fn window_to_screen(&self) -> Affine2 {
        if self.window == self.screen {
            return Affine2::IDENTITY;
        }
        Affine2::from_scale(self.screen.size / self.screen.pixels.as_vec2())
            * Affine2::from_translation(-self.origin().as_vec2())
            * Affine2::from_scale(Vec2::splat(self.window.pixel_ratio))
    }

    pub fn visible(&self) -> Rect {
        let pixels = self.screen.pixels.as_vec2();
        let (first, count) = ((-self.origin()).max(IVec2::ZERO), self.window.pixels.min(self.screen.pixels));
        Rect { origin: first.as_vec2() / pixels * self.screen.size, size: count.as_vec2() / pixels * self.screen.size }
    }
}
