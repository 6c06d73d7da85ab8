//! The running game, as a scene function and its callbacks see it.

mod callbacks;
mod canvas;
mod driver;
mod frame;
mod library;
mod loading;
mod polling;
mod reload;
mod saving;
mod sound;
mod stats;

pub use callbacks::{Outcome, Task};
pub use canvas::Canvas;
pub use driver::OutlineCache;
pub use stats::DrawStats;
pub use {saving::*, sound::*};

pub(crate) use canvas::Surface;
pub(crate) use driver::Driver;
pub(crate) use stats::FrameStats;

use crate::audio::Audio;
use crate::error::Result;
use crate::geometry::Screen;
use crate::input::Input;
use crate::saves::Saves;
use crate::scene::{Layer, LayerNames, Tree};
use crate::text::Fonts;
use callbacks::Callbacks;
use glam::{UVec2, Vec2};
use library::Library;
use std::fmt;
use std::rc::Rc;

/// The scene, the input and the clock. Scene functions and callbacks get it as `cx`.
///
/// Whatever only reads or loads takes `&Ctx`, so `a.set_position(cx, b.position(cx))` compiles.
#[doc(alias = "Director")]
pub struct Ctx {
    pub(crate) tree: Tree,
    pub(crate) stats: FrameStats,
    pub(crate) fonts: Fonts,
    pub(crate) audio: Audio,
    pub(crate) saves: Saves,
    layers: LayerNames,
    library: Library,
    callbacks: Callbacks,
    reload_failures: Vec<reload::Failure>,
    input: Input,
    time: f64,
    pinned_shader_time: Option<f64>,
    dt: f32,
    profiling: bool,
    quitting: bool,
}

/// What differs between a window and a test.
pub(crate) struct Host {
    pub audio: Audio,
    pub saves: Saves,
}

impl Ctx {
    /// `State` is what the scene function will return.
    pub(crate) fn new<State: 'static>(screen: Screen, driver: Rc<dyn Driver>, Host { audio, saves }: Host) -> Self {
        Self {
            tree: Tree::new(screen),
            stats: FrameStats::default(),
            fonts: Fonts::default(),
            audio,
            saves,
            layers: LayerNames::new(),
            library: Library::new(driver),
            callbacks: Callbacks::new::<State>(),
            reload_failures: Vec::new(),
            input: Input::default(),
            time: 0.0,
            pinned_shader_time: None,
            dt: 0.0,
            profiling: false,
            quitting: false,
        }
    }

    /// The screen's size in units. One unit is one pixel at pixel ratio 1.
    #[doc(alias = "getWinSize", alias = "getVisibleSize")]
    pub fn screen_size(&self) -> Vec2 {
        self.tree.screen().size
    }

    /// The screen's size in pixels.
    pub fn screen_pixels(&self) -> UVec2 {
        self.tree.screen().pixels
    }

    /// The pixels in one unit: 2 on a typical dense display.
    #[doc(alias = "devicePixelRatio")]
    pub fn pixel_ratio(&self) -> f32 {
        self.tree.screen().pixel_ratio
    }

    /// The seconds that this frame covers. In a window it is at most 0.1, so that a stall is not a leap.
    #[doc(alias = "getDeltaTime")]
    pub fn dt(&self) -> f32 {
        self.dt
    }

    /// The sum of every [`dt`](Self::dt) so far.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// The seconds that shaders see in `CC_Time` and `cc_time`: the [`time`](Self::time), unless it is pinned.
    pub fn shader_time(&self) -> f64 {
        self.pinned_shader_time.unwrap_or(self.time)
    }

    /// Pins the time that shaders see, to pause or scrub them. `None` lets it follow the clock again.
    pub fn set_shader_time(&mut self, seconds: impl Into<Option<f64>>) {
        self.pinned_shader_time = seconds.into();
    }

    /// The visibility layer of this name, which is added if it is new.
    ///
    /// # Errors
    /// Past the [limit](crate::limits::LAYERS) of 32 layers.
    pub fn layer(&mut self, name: &str) -> Result<Layer> {
        self.layers.find_or_add(name)
    }

    /// What the last frame cost, over all cameras.
    pub fn stats(&self) -> DrawStats {
        self.stats.total()
    }

    /// Times each camera, for [`DrawStats::time`]. It waits for the driver after each one, which slows a GPU down.
    pub fn set_profiling(&mut self, on: bool) {
        self.profiling = on;
    }

    /// Whether cameras are being timed.
    pub fn is_profiling(&self) -> bool {
        self.profiling
    }

    /// Closes the window once this frame ends.
    #[doc(alias = "end", alias = "exit")]
    pub fn quit(&mut self) {
        self.quitting = true;
    }

    /// Whether [`quit`](Self::quit) was called.
    pub fn is_quitting(&self) -> bool {
        self.quitting
    }
}

impl fmt::Debug for Ctx {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ctx").field("screen", self.tree.screen()).field("time", &self.time).finish_non_exhaustive()
    }
}
