//! A window with a GL context on it.

use super::window::WindowOptions;
use super::{core_3_3, lost_context, no_gl};
use crate::Result;
use crate::render::gl::GlContext;
use glam::UVec2;
use glutin::config::{ColorBufferType, Config, ConfigTemplateBuilder};
use glutin::context::PossiblyCurrentContext;
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, SwapInterval, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow};
use std::error::Error as StdError;
use std::ffi::{CStr, c_void};
use std::num::NonZeroU32;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use winit::dpi::LogicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::HasWindowHandle;
use winit::window::{Fullscreen, Window};

/// The fields drop in this order, as they must.
pub(super) struct WindowContext {
    context: PossiblyCurrentContext,
    surface: Surface<WindowSurface>,
    pub window: Window,
}

impl WindowContext {
    pub fn open(event_loop: &ActiveEventLoop, options: &WindowOptions) -> Result<Self> {
        Self::try_open(event_loop, options).map_err(no_gl)
    }

    fn try_open(event_loop: &ActiveEventLoop, options: &WindowOptions) -> Result<Self, Box<dyn StdError>> {
        let logical = |size: UVec2| LogicalSize::new(size.x, size.y);
        let attributes = Window::default_attributes()
            .with_title(&options.title)
            .with_inner_size(logical(options.size))
            .with_min_inner_size(logical(options.min_size))
            .with_resizable(options.resizable)
            .with_fullscreen(options.fullscreen.then_some(Fullscreen::Borderless(None)));
        let template = ConfigTemplateBuilder::new().with_alpha_size(0).with_depth_size(0).with_stencil_size(0);
        let builder = DisplayBuilder::new().with_window_attributes(Some(attributes));
        // glutin's picker callback cannot return an error, so it unwinds if the driver offers no configuration.
        let built = panic::catch_unwind(AssertUnwindSafe(|| builder.build(event_loop, template, plainest)));
        let (window, config) = built.map_err(|_| "the driver offers no pixel format")??;
        let window = window.ok_or("the window did not open")?;

        let context_attributes = core_3_3().build(Some(window.window_handle()?.as_raw()));
        let surface_attributes = window.build_surface_attributes(Default::default())?;
        // SAFETY: the handle is that of `window`, which outlives the context and the surface as a later field.
        let (context, surface) = unsafe {
            let display = config.display();
            let context = display.create_context(&config, &context_attributes)?;
            (context, display.create_window_surface(&config, &surface_attributes)?)
        };
        let context = context.make_current(&surface)?;
        // Where the driver has no vsync, the loop's own pacing holds the rate down.
        let _ = surface.set_swap_interval(&context, SwapInterval::Wait(NonZeroU32::MIN));
        Ok(Self { context, surface, window })
    }

    pub fn resize(&self) -> Result {
        self.make_current()?;
        self.window.resize_surface(&self.surface, &self.context);
        Ok(())
    }

    pub fn swap(&self) -> Result {
        self.window.pre_present_notify();
        self.surface.swap_buffers(&self.context).map_err(lost_context)
    }

    fn make_current(&self) -> Result {
        if self.context.is_current() { Ok(()) } else { self.context.make_current(&self.surface).map_err(lost_context) }
    }
}

/// Prefers no multisampling, because each frame is blitted to the window, and a blit cannot write to such a target.
fn plainest(configs: Box<dyn Iterator<Item = Config> + '_>) -> Config {
    let eight_bits = Some(ColorBufferType::Rgb { r_size: 8, g_size: 8, b_size: 8 });
    let rank = |it: &Config| (it.num_samples(), !it.hardware_accelerated(), it.color_buffer_type() != eight_bits);
    configs.min_by_key(rank).unwrap_or_else(|| panic::resume_unwind(Box::new(())))
}

impl GlContext for Rc<WindowContext> {
    fn make_current(&self) -> Result {
        WindowContext::make_current(self)
    }

    fn function(&self, name: &CStr) -> *const c_void {
        self.context.display().get_proc_address(name)
    }
}
