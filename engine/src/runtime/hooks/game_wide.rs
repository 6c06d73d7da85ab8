//! The callbacks that belong to the whole game, and outlive scenes.

use crate::runtime::callbacks::Phase;
use crate::{Canvas, Ctx, Event, Outcome, Task};

/// Registers callbacks that last until the game ends, or their [`Task`] is cancelled. Get it from [`Ctx::game_wide`].
///
/// They run in every scene, so they take no scene state: keep theirs in the closure or in [`Ctx::data`]. They go on
/// while a scene is paused, and inside them [`Ctx::dt`] ignores the scene's time scale. Otherwise they behave as
/// [`Ctx`]'s methods of the same names do, and run among those in the order of registering.
///
/// ```
/// # use husk2d::{Config, Event, Headless, Key};
/// # Headless::new(Config::new("", 8, 8), |cx| {
/// cx.game_wide().on_event(|cx, event| {
///     if *event == Event::KeyDown(Key::F11) {
///         cx.set_fullscreen(!cx.is_fullscreen());
///     }
/// });
/// # Ok(()) })?;
/// # Ok::<(), husk2d::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct GameWide<'a>(&'a mut Ctx);

impl Ctx {
    /// Registers callbacks for the whole game. Do that once, and not in a scene function that runs again.
    #[doc(alias = "addPersistRootNode", alias = "AppDelegate", alias = "global")]
    pub fn game_wide(&mut self) -> GameWide<'_> {
        GameWide(self)
    }
}

impl GameWide<'_> {
    /// Calls `callback` once a frame.
    pub fn on_update<R: Outcome>(self, callback: impl FnMut(&mut Ctx) -> R + 'static) -> Task {
        self.register(Phase::Update, callback)
    }

    /// Calls `callback` once a frame, after every update.
    pub fn on_late_update<R: Outcome>(self, callback: impl FnMut(&mut Ctx) -> R + 'static) -> Task {
        self.register(Phase::LateUpdate, callback)
    }

    /// Calls `callback` for each input event that nothing has swallowed.
    pub fn on_event<R: Outcome>(self, mut callback: impl FnMut(&mut Ctx, &Event) -> R + 'static) -> Task {
        self.0.register_for_events(None, Phase::Event, move |(), cx, event| callback(cx, event))
    }

    /// Calls `callback` for each input event, before any node sees it.
    pub fn on_early_event<R: Outcome>(self, mut callback: impl FnMut(&mut Ctx, &Event) -> R + 'static) -> Task {
        self.0.register_for_events(None, Phase::EarlyEvent, move |(), cx, event| callback(cx, event))
    }

    /// Calls `callback` each time the cameras have drawn, so that a toolkit such as egui can paint on top.
    pub fn on_overlay<R: Outcome>(self, mut callback: impl FnMut(&mut Ctx, &Canvas<'_>) -> R + 'static) -> Task {
        self.0.register_overlay(None, move |(), cx, canvas| callback(cx, canvas))
    }

    /// Calls `callback` once, so many seconds from now.
    pub fn after<R: Outcome>(self, seconds: f32, callback: impl FnOnce(&mut Ctx) -> R + 'static) -> Task {
        self.0.start_single_timer(None, seconds, move |(), cx| callback(cx))
    }

    /// Calls `callback` each time so many seconds have passed.
    pub fn every<R: Outcome>(self, seconds: f32, mut callback: impl FnMut(&mut Ctx) -> R + 'static) -> Task {
        self.0.start_timer(None, seconds, move |(), cx| callback(cx))
    }

    /// Calls `callback` each time a scene starts, or comes back from under another.
    #[doc(alias = "EVENT_AFTER_SCENE_LAUNCH")]
    pub fn on_enter<R: Outcome>(self, callback: impl FnMut(&mut Ctx) -> R + 'static) -> Task {
        self.register(Phase::Enter, callback)
    }

    /// Calls `callback` each time a scene is replaced, popped or covered, or its window closes.
    pub fn on_exit<R: Outcome>(self, callback: impl FnMut(&mut Ctx) -> R + 'static) -> Task {
        self.register(Phase::Exit, callback)
    }

    /// Calls `callback` when the window closes, after the last scene's exit, unless an error ended the game.
    pub fn on_quit<R: Outcome>(self, callback: impl FnMut(&mut Ctx) -> R + 'static) -> Task {
        self.register(Phase::Quit, callback)
    }

    fn register<R: Outcome>(self, phase: Phase, mut callback: impl FnMut(&mut Ctx) -> R + 'static) -> Task {
        self.0.register_plain(None, phase, move |(), cx| callback(cx))
    }
}
