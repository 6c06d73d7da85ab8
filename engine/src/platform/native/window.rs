//! Opens the window with a GL context, and runs the game from its event loop.

use super::{core_3_3, events, lost_context, no_gl};
use crate::base::Screen;
use crate::render::gl::{Device, GlContext};
use crate::runtime::Engine;
use crate::{Config, Ctx, Error, ErrorKind, Result};
use glam::UVec2;
use glutin::config::{ColorBufferType, Config as PixelFormat, ConfigTemplateBuilder};
use glutin::context::PossiblyCurrentContext;
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, SwapInterval, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow};
use std::ffi::{CStr, c_void};
use std::num::NonZeroU32;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::error::EventLoopError;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::raw_window_handle::HasWindowHandle;
use winit::window::{Fullscreen, Window, WindowId};

const FALLBACK_MILLIHERTZ: u32 = 60_000;
/// The loop waits a little less than the display's period, so that vsync sets the frame rate wherever it works.
const PERIOD_FRACTION: f64 = 0.95;

pub(crate) fn run_window<State: 'static>(config: &Config, scene: impl FnOnce(&mut Ctx) -> Result<State>) -> Result {
    check_keyboard_libraries()?;
    let event_loop = EventLoop::new().map_err(|cause| match cause {
        EventLoopError::RecreationAttempt => Error::invalid("`run` can be called only once in a process"),
        _ => Error::new(ErrorKind::NoDisplay, format!("there is no display to open a window on: {}", reason(&cause))),
    })?;
    let mut handler = Handler { config, scene: Some(scene), session: None, result: Ok(()) };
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
    session: Option<Session>,
    result: Result,
}

/// An open window, and the game in it.
struct Session {
    engine: Engine,
    context: Rc<WindowContext>,
    screen: Screen,
    last_frame: Instant,
    period: Duration,
    was_fullscreen: bool,
    #[cfg(feature = "gamepad")]
    gamepads: super::gamepads::Gamepads,
}

impl<State: 'static, Scene: FnOnce(&mut Ctx) -> Result<State>> ApplicationHandler for Handler<'_, Scene> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(scene) = self.scene.take() {
            self.result = Session::open(event_loop, self.config, scene).map(|session| self.session = Some(session));
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(session) = self.session.as_mut().filter(|_| self.result.is_ok()) else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested if !session.engine.cx.is_quitting() => self.result = session.frame(),
            WindowEvent::Moved(_) => session.period = frame_period(&session.context.window),
            event => events::translate(event, &session.screen, |event| session.engine.queue(event)),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        match &self.session {
            Some(session) if self.result.is_ok() && !session.engine.cx.is_quitting() => {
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
            self.result = session.engine.cx.end_game(&mut *session.engine.state);
        }
    }
}

impl Session {
    fn open<State: 'static>(
        event_loop: &ActiveEventLoop,
        config: &Config,
        scene: impl FnOnce(&mut Ctx) -> Result<State>,
    ) -> Result<Self> {
        let context = Rc::new(WindowContext::open(event_loop, config).map_err(no_gl)?);
        let asked_for = Screen { size: config.size.as_vec2(), pixels: config.size, pixel_ratio: 1.0 };
        let screen = screen_of(&context.window).unwrap_or(asked_for);
        #[cfg_attr(not(feature = "gamepad"), expect(unused_mut))]
        let mut engine = Engine::new(config, &Device::new(context.clone())?, screen, scene)?;
        Ok(Self {
            #[cfg(feature = "gamepad")]
            gamepads: super::gamepads::Gamepads::open(|event| engine.queue(event)),
            engine,
            screen,
            last_frame: Instant::now(),
            period: frame_period(&context.window),
            was_fullscreen: config.fullscreen,
            context,
        })
    }

    fn frame(&mut self) -> Result {
        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut self.last_frame, now);
        let Some(screen) = screen_of(&self.context.window) else { return Ok(()) };
        if screen != self.screen {
            self.screen = screen;
            self.context.make_current()?;
            self.context.window.resize_surface(&self.context.surface, &self.context.gl);
            self.engine.resize(screen)?;
        }
        #[cfg(feature = "gamepad")]
        self.gamepads.poll(|event| self.engine.queue(event));
        self.engine.window_frame(elapsed)?;
        self.settle_fullscreen();
        self.context.window.pre_present_notify();
        self.context.surface.swap_buffers(&self.context.gl).map_err(lost_context)
    }

    /// Brings the window and the game into agreement on full screen. Either the game or the player may have changed it.
    fn settle_fullscreen(&mut self) {
        let cx = &mut self.engine.cx;
        if cx.is_fullscreen() == self.was_fullscreen {
            cx.set_fullscreen(self.context.window.fullscreen().is_some());
        } else {
            self.context.window.set_fullscreen(cx.is_fullscreen().then_some(Fullscreen::Borderless(None)));
        }
        self.was_fullscreen = cx.is_fullscreen();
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

/// A window with a GL context on it. The fields drop in this order, as they must.
struct WindowContext {
    gl: PossiblyCurrentContext,
    surface: Surface<WindowSurface>,
    window: Window,
}

impl WindowContext {
    fn open(event_loop: &ActiveEventLoop, config: &Config) -> Result<Self, Box<dyn std::error::Error>> {
        let logical = |size: UVec2| LogicalSize::new(size.x, size.y);
        let attributes = Window::default_attributes()
            // Under X11, winit panics on a NUL in the title.
            .with_title(config.title.replace('\0', ""))
            .with_inner_size(logical(config.size))
            .with_min_inner_size(logical(config.min_size))
            .with_resizable(config.resizable)
            .with_fullscreen(config.fullscreen.then_some(Fullscreen::Borderless(None)));
        let template = ConfigTemplateBuilder::new().with_alpha_size(0).with_depth_size(0).with_stencil_size(0);
        let builder = DisplayBuilder::new().with_window_attributes(Some(attributes));
        // glutin's picker callback cannot return an error, so it unwinds if the driver offers no configuration.
        let built = panic::catch_unwind(AssertUnwindSafe(|| builder.build(event_loop, template, choose_format)));
        let (window, format) = built.map_err(|_| "the driver offers no pixel format")??;
        let window = window.ok_or("the window did not open")?;

        let context_attributes = core_3_3().build(Some(window.window_handle()?.as_raw()));
        let surface_attributes = window.build_surface_attributes(Default::default())?;
        // SAFETY: the handle is that of `window`, which outlives the context and the surface as a later field.
        let (context, surface) = unsafe {
            let display = format.display();
            let context = display.create_context(&format, &context_attributes)?;
            (context, display.create_window_surface(&format, &surface_attributes)?)
        };
        let gl = context.make_current(&surface)?;
        // Where the driver has no vsync, the loop's own pacing holds the rate down.
        let _ = surface.set_swap_interval(&gl, SwapInterval::Wait(NonZeroU32::MIN));
        Ok(Self { gl, surface, window })
    }
}

/// Prefers no multisampling, because each frame is blitted to the window, and a blit cannot write to such a target.
fn choose_format(formats: Box<dyn Iterator<Item = PixelFormat> + '_>) -> PixelFormat {
    let eight_bits = Some(ColorBufferType::Rgb { r_size: 8, g_size: 8, b_size: 8 });
    let rank = |it: &PixelFormat| (it.num_samples(), !it.hardware_accelerated(), it.color_buffer_type() != eight_bits);
    formats.min_by_key(rank).unwrap_or_else(|| panic::resume_unwind(Box::new(())))
}

impl GlContext for Rc<WindowContext> {
    fn make_current(&self) -> Result {
        if self.gl.is_current() { Ok(()) } else { self.gl.make_current(&self.surface).map_err(lost_context) }
    }

    fn function(&self, name: &CStr) -> *const c_void {
        self.gl.display().get_proc_address(name)
    }
}
