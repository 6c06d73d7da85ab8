//! `Ctx`, the running game as scene functions and callbacks see it, and all that they can do with it.

pub(crate) mod action;
mod asset_cache;
#[cfg(feature = "sound")]
pub(crate) mod audio;
mod callbacks;
mod canvas;
pub(crate) mod config;
mod data;
mod display;
mod fixed_step;
mod frame;
mod gestures;
pub(crate) mod hooks;
pub(crate) mod input;
mod loading;
mod messages;
pub(crate) mod nodes;
mod polling;
mod reload;
mod saving;
mod scenes;
#[cfg(feature = "sound")]
mod sound;
mod stats;
mod tasks;
mod timers;

pub use callbacks::Outcome;
pub use canvas::Canvas;
pub use loading::SpriteSheet;
pub use saving::Save;
#[cfg(feature = "sound")]
pub use sound::{Sound, Voice};
pub use tasks::Task;

use crate::base::ScreenFit;
use crate::io::saves::Saves;
use crate::render::Gpu;
use crate::tree::{LayerNames, Tree};
use crate::{Layer, Result};
use asset_cache::AssetCache;
#[cfg(feature = "sound")]
use audio::Audio;
use callbacks::{Callbacks, StateType};
use config::Config;
use data::GameData;
use display::Display;
use gestures::Gestures;
use input::Input;
use scenes::Scenes;
use stats::FrameStats;
use std::cell::RefCell;
use std::fmt;
use tasks::Tasks;

/// The scene, the input and the clock. Scene functions and callbacks get it as `cx`.
///
/// A method that only reads or loads takes `&Ctx`, so `a.set_position(cx, b.position(cx))` compiles.
#[doc(alias = "Director")]
pub struct Ctx {
    pub(crate) tree: Tree,
    pub(crate) gpu: Gpu,
    pub(crate) stats: FrameStats,
    #[cfg(feature = "sound")]
    pub(crate) audio: Audio,
    pub(crate) saves: Saves,
    layers: RefCell<LayerNames>,
    asset_cache: AssetCache,
    pub(crate) display: Display,
    game_data: GameData,
    scenes: Scenes,
    tasks: Tasks,
    callbacks: Callbacks,
    gestures: Gestures,
    reload_failures: Vec<reload::ReloadFailure>,
    input: Input,
    time: f64,
    pinned_shader_time: Option<f64>,
    dt: f32,
    quitting: bool,
    pub(crate) has_warned_of_bytes: bool,
}

/// The services that differ between a game in a window and a headless one.
pub(crate) struct Host {
    #[cfg(feature = "sound")]
    pub audio: Audio,
    pub saves: Saves,
}

impl Ctx {
    /// `State` is what the scene function will return.
    pub(crate) fn new<State: 'static>(config: &Config, fit: ScreenFit, gpu: Gpu, host: Host) -> Self {
        Self {
            tree: Tree::new(fit.screen),
            display: Display { fit, design: config.design, is_fullscreen: config.fullscreen },
            scenes: Scenes::new(StateType::of::<State>()),
            game_data: GameData::default(),
            tasks: Tasks::default(),
            gestures: Gestures::default(),
            stats: FrameStats::default(),
            #[cfg(feature = "sound")]
            audio: host.audio,
            saves: host.saves,
            layers: LayerNames::new().into(),
            asset_cache: AssetCache::new(gpu.clone(), config.assets.clone()),
            gpu,
            callbacks: Callbacks::default(),
            reload_failures: Vec::new(),
            input: Input::default(),
            time: 0.0,
            pinned_shader_time: None,
            dt: 0.0,
            quitting: false,
            has_warned_of_bytes: false,
        }
    }

    /// The length of this frame in seconds. In a window it is at most 0.1, so that nothing leaps after a stall.
    ///
    /// It is multiplied by the [time scale](Self::set_time_scale).
    #[doc(alias = "getDeltaTime")]
    pub fn dt(&self) -> f32 {
        self.dt
    }

    /// The seconds since the game began, over all scenes. Pausing and the time scale do not affect it.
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

    /// The visibility layer with this name. A new name adds a layer.
    ///
    /// # Errors
    /// Past the [limit](crate::limits::LAYERS) of 32 layers.
    pub fn layer(&self, name: &str) -> Result<Layer> {
        self.layers.borrow_mut().find_or_add(name)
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
