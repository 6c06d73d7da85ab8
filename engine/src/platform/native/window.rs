//! The window's event loop.

use super::events;
use super::window_context::WindowContext;
use crate::base::Screen;
use crate::render::gl::Device;
use crate::{Error, ErrorKind, Event, Result};
use glam::UVec2;
use std::rc::Rc;
use std::time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::error::EventLoopError;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Fullscreen, Window, WindowId};

const FALLBACK_MILLIHERTZ: u32 = 60_000;
/// The loop waits a little less than the display's period, so that vsync sets the frame rate wherever it works.
const PERIOD_FRACTION: f64 = 0.95;

#[derive(Clone, Debug)]
pub(crate) struct WindowOptions {
    pub title: String,
    pub size: UVec2,
    pub min_size: UVec2,
    pub resizable: bool,
    pub fullscreen: bool,
}

/// The game, as the window's event loop sees it.
pub(crate) trait Game {
    fn resize(&mut self, screen: Screen) -> Result;
    /// The event's points are in the window's units.
    fn queue(&mut self, event: Event);
    /// Updates, and draws into the window's back buffer.
    fn frame(&mut self, elapsed: Duration) -> Result;
    fn is_over(&self) -> bool;
    fn fullscreen(&mut self) -> &mut bool;
    /// Called once, unless the game failed.
    fn end(&mut self) -> Result;
}

pub(crate) fn run_window<G: Game>(
    options: WindowOptions,
    start: impl FnOnce(Rc<Device>, Screen) -> Result<G>,
) -> Result {
    check_keyboard_libraries()?;
    let event_loop = EventLoop::new().map_err(|cause| match cause {
        EventLoopError::RecreationAttempt => Error::invalid("`run` can be called only once in a process"),
        _ => Error::new(ErrorKind::NoDisplay, format!("there is no display to open a window on: {}", reason(&cause))),
    })?;
    let mut handler = Handler { options, start: Some(start), session: None, result: Ok(()) };
    let ended = event_loop.run_app(&mut handler);
    handler.result?;
    ended.map_err(|cause| Error::new(ErrorKind::Graphics, format!("the window system failed: {}", reason(&cause))))
}

/// Drops the file and line of winit's own source, with which its messages begin.
fn reason(error: &EventLoopError) -> String {
    let text = error.to_string();
    text.strip_prefix("os error at ").and_then(|rest| rest.split_once(": ")).map_or(&*text, |(_, it)| it).to_owned()
}

/// Checks for the system's keyboard libraries first, because winit panics if they are missing.
fn check_keyboard_libraries() -> Result {
    #[cfg(target_os = "linux")]
    {
        let is_set = |variable| std::env::var_os(variable).is_some_and(|value| !value.is_empty());
        let wayland = cfg!(feature = "wayland") && (is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET"));
        let x11 = !wayland && is_set("DISPLAY");
        if (wayland || x11) && xkbcommon_dl::xkbcommon_option().is_none()
            || x11 && xkbcommon_dl::x11::xkbcommon_x11_option().is_none()
        {
            let advice = "a window needs the xkbcommon keyboard library. Install it:
  Debian, Ubuntu:  sudo apt install libxkbcommon-x11-0
  Fedora:          sudo dnf install libxkbcommon-x11
  Arch:            sudo pacman -S libxkbcommon-x11";
            return Err(Error::new(ErrorKind::NoDisplay, advice));
        }
    }
    Ok(())
}

struct Handler<Start, G> {
    options: WindowOptions,
    start: Option<Start>,
    session: Option<Session<G>>,
    result: Result,
}

struct Session<G> {
    game: G,
    context: Rc<WindowContext>,
    screen: Screen,
    last_frame: Instant,
    period: Duration,
    was_fullscreen: bool,
    #[cfg(feature = "gamepad")]
    gamepads: super::gamepads::Gamepads,
}

impl<Start: FnOnce(Rc<Device>, Screen) -> Result<G>, G: Game> ApplicationHandler for Handler<Start, G> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(start) = self.start.take() {
            match Session::open(event_loop, &self.options, start) {
                Ok(session) => self.session = Some(session),
                Err(error) => self.result = Err(error),
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(session) = self.session.as_mut().filter(|_| self.result.is_ok()) else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested if !session.game.is_over() => self.result = session.frame(),
            WindowEvent::Moved(_) => session.period = frame_period(&session.context.window),
            event => events::translate(event, &session.screen, |event| session.game.queue(event)),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        match &self.session {
            Some(session) if self.result.is_ok() && !session.game.is_over() => {
                let due = session.last_frame + session.period;
                if Instant::now() < due {
                    event_loop.set_control_flow(ControlFlow::WaitUntil(due));
                } else {
                    event_loop.set_control_flow(ControlFlow::Wait);
                    session.context.window.request_redraw();
                }
            }
            _ => event_loop.exit(),
        }
    }

    /// GL objects must go while the connection to the display is still open.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(mut session) = self.session.take().filter(|_| self.result.is_ok()) {
            self.result = session.game.end();
        }
    }
}

impl<G: Game> Session<G> {
    fn open(
        event_loop: &ActiveEventLoop,
        options: &WindowOptions,
        start: impl FnOnce(Rc<Device>, Screen) -> Result<G>,
    ) -> Result<Self> {
        let context = Rc::new(WindowContext::open(event_loop, options)?);
        let asked_for = Screen { size: options.size.as_vec2(), pixels: options.size, pixel_ratio: 1.0 };
        let screen = screen_of(&context.window).unwrap_or(asked_for);
        #[cfg_attr(not(feature = "gamepad"), expect(unused_mut))]
        let mut game = start(Device::new(context.clone())?, screen)?;
        Ok(Self {
            #[cfg(feature = "gamepad")]
            gamepads: super::gamepads::Gamepads::open(|event| game.queue(event)),
            game,
            screen,
            last_frame: Instant::now(),
            period: frame_period(&context.window),
            was_fullscreen: options.fullscreen,
            context,
        })
    }

    fn frame(&mut self) -> Result {
        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut self.last_frame, now);
        let Some(screen) = screen_of(&self.context.window) else { return Ok(()) };
        if screen != self.screen {
            self.screen = screen;
            self.context.resize()?;
            self.game.resize(screen)?;
        }
        #[cfg(feature = "gamepad")]
        self.gamepads.poll(|event| self.game.queue(event));
        self.game.frame(elapsed)?;
        self.settle_fullscreen();
        self.context.swap()
    }

    /// Brings the window and the game into agreement on full screen. Either the game or the player may have changed it.
    fn settle_fullscreen(&mut self) {
        let (wanted, window) = (self.game.fullscreen(), &self.context.window);
        if *wanted == self.was_fullscreen {
            *wanted = window.fullscreen().is_some();
        } else {
            window.set_fullscreen(wanted.then_some(Fullscreen::Borderless(None)));
        }
        self.was_fullscreen = *wanted;
    }
}

/// `None` while the window has no area, as when it is minimised.
fn screen_of(window: &Window) -> Option<Screen> {
    let (size, pixel_ratio) = (window.inner_size(), window.scale_factor() as f32);
    let pixels = UVec2::new(size.width, size.height);
    (pixels.min_element() > 0).then(|| Screen { size: pixels.as_vec2() / pixel_ratio, pixels, pixel_ratio })
}

fn frame_period(window: &Window) -> Duration {
    let reported = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
    let millihertz = reported.filter(|rate| *rate > 0).unwrap_or(FALLBACK_MILLIHERTZ);
    Duration::from_secs_f64(PERIOD_FRACTION * 1000.0 / f64::from(millihertz))
}
