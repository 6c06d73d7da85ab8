//! Runs winit's event loop, from opening the window to each way that the game can end.

use super::window::GameWindow;
use crate::base::first_error;
use crate::{Config, Ctx, Error, ErrorKind, Result};
use std::io::{self, Write};
use std::{mem, process};
use winit::application::ApplicationHandler;
use winit::error::EventLoopError;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

pub(crate) fn run_window<State: 'static>(config: &Config, scene: impl FnOnce(&mut Ctx) -> Result<State>) -> Result {
    #[cfg(windows)]
    return super::error_box::showing_failure(&config.title, || run_event_loop(config, scene));
    #[cfg(not(windows))]
    run_event_loop(config, scene)
}

fn run_event_loop<State: 'static>(config: &Config, scene: impl FnOnce(&mut Ctx) -> Result<State>) -> Result {
    check_keyboard_libraries()?;
    let event_loop = EventLoop::new().map_err(|cause| match cause {
        EventLoopError::RecreationAttempt => Error::invalid("`run` can be called only once in a process"),
        _ => Error::new(ErrorKind::NoDisplay, format!("there is no display to open a window on: {}", reason(&cause))),
    })?;
    #[cfg(target_os = "linux")]
    super::x11::ignore_errors_of_a_destroyed_window();
    let mut handler = Handler { config, scene: Some(scene), window: None, is_destroyed: false, result: Ok(()) };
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

struct Handler<'a, Scene> {
    config: &'a Config,
    /// The first scene's function, until the window opens.
    scene: Option<Scene>,
    window: Option<GameWindow>,
    is_destroyed: bool,
    result: Result,
}

impl<Scene> Handler<'_, Scene> {
    /// `None` once the game is to end.
    fn running(&mut self) -> Option<&mut GameWindow> {
        self.window.as_mut().filter(|window| self.result.is_ok() && !self.is_destroyed && !window.is_quitting())
    }
}

impl<State: 'static, Scene: FnOnce(&mut Ctx) -> Result<State>> ApplicationHandler for Handler<'_, Scene> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(scene) = self.scene.take() {
            self.result = GameWindow::open(event_loop, self.config, scene).map(|window| self.window = Some(window));
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if event == WindowEvent::Destroyed {
            self.is_destroyed = true;
        } else if let Some(window) = self.running() {
            self.result = window.handle(event);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(window) = self.running() {
            self.result = window
                .prepare_to_wait(event_loop)
                .map(|until| event_loop.set_control_flow(ControlFlow::WaitUntil(until)));
        }
        if self.running().is_none() {
            event_loop.exit();
        }
    }

    /// GL objects must go while the connection to the display is still open.
    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        let ended = self.window.take().map_or(Ok(()), GameWindow::close);
        self.result = first_error(mem::replace(&mut self.result, Ok(())), ended);
        // After Cmd+Q, or Quit in the Dock, AppKit ends the process with status 0 as soon as this returns.
        if cfg!(target_os = "macos")
            && !event_loop.exiting()
            && let Err(error) = &self.result
        {
            let _ = writeln!(io::stderr(), "error: {error}");
            process::exit(1);
        }
    }
}
