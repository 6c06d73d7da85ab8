//! Opens a window with a GL context on it.

use super::context_kind::best_context;
use super::lost_context;
use crate::render::gl::GlContext;
use crate::{Config, Result};
use glam::UVec2;
use glutin::config::{ColorBufferType, Config as PixelFormat, ConfigTemplateBuilder};
use glutin::context::{ContextAttributesBuilder, PossiblyCurrentContext};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, SurfaceAttributesBuilder, SwapInterval, WindowSurface};
use glutin_winit::{ApiPreference, DisplayBuilder};
use std::ffi::{CStr, c_void};
use std::num::NonZeroU32;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{Fullscreen, Window};

/// The fields drop in this order, as they must.
pub(super) struct WindowContext {
    gl: PossiblyCurrentContext,
    surface: Surface<WindowSurface>,
    pub window: Window,
    pub is_wayland: bool,
}

impl WindowContext {
    /// Some drivers have OpenGL ES only through EGL, and not through GLX or WGL. A window serves only one of the three.
    pub fn open(event_loop: &ActiveEventLoop, config: &Config) -> Result<Self, Box<dyn std::error::Error>> {
        Self::open_with(event_loop, config, ApiPreference::FallbackEgl)
            .or_else(|cause| Self::open_with(event_loop, config, ApiPreference::PreferEgl).or(Err(cause)))
    }

    fn open_with(
        event_loop: &ActiveEventLoop,
        config: &Config,
        preference: ApiPreference,
    ) -> Result<Self, Box<dyn std::error::Error>> {
        let logical = |size: UVec2| LogicalSize::new(size.x, size.y);
        let attributes = Window::default_attributes()
            // Under X11, winit panics on a NUL in the title.
            .with_title(config.title.replace('\0', ""))
            .with_inner_size(logical(config.size))
            .with_min_inner_size(logical(config.min_size))
            .with_resizable(config.resizable)
            .with_fullscreen(config.fullscreen.then_some(Fullscreen::Borderless(None)));
        let template = ConfigTemplateBuilder::new().with_alpha_size(0).with_depth_size(0).with_stencil_size(0);
        let builder = DisplayBuilder::new().with_preference(preference).with_window_attributes(Some(attributes));
        // glutin's picker callback cannot return an error, so it unwinds if the driver offers no configuration.
        let built = panic::catch_unwind(AssertUnwindSafe(|| builder.build(event_loop, template, choose_format)));
        let (window, format) = built.map_err(|_| "the driver offers no pixel format")??;
        let window = window.ok_or("the window did not open")?;

        let handle = window.window_handle()?.as_raw();
        let [width, height] = at_least_one_pixel(window.inner_size());
        let surface_attributes = SurfaceAttributesBuilder::<WindowSurface>::new().build(handle, width, height);
        // SAFETY: the handle is that of `window`, which outlives the context and the surface as a later field.
        let (gl, surface) = unsafe {
            let display = format.display();
            let surface = display.create_window_surface(&format, &surface_attributes)?;
            let open = |kind: ContextAttributesBuilder| display.create_context(&format, &kind.build(Some(handle)));
            (best_context(|kind| open(kind)?.make_current(&surface))?, surface)
        };
        let is_wayland = matches!(handle, RawWindowHandle::Wayland(_));
        Ok(Self { gl, surface, window, is_wayland })
    }

    /// The context must be current.
    pub fn set_vsync(&self, on: bool) {
        // On Wayland, winit waits for the compositor. A driver that waited too would hang while the window is hidden.
        let interval =
            if on && !self.is_wayland { SwapInterval::Wait(NonZeroU32::MIN) } else { SwapInterval::DontWait };
        // Where the driver has no vsync, the loop's own pacing holds the rate down.
        let _ = self.surface.set_swap_interval(&self.gl, interval);
    }

    /// The context must be current.
    pub fn resize(&self, size: PhysicalSize<u32>) {
        let [width, height] = at_least_one_pixel(size);
        self.surface.resize(&self.gl, width, height);
    }

    pub fn swap_buffers(&self) -> Result {
        self.window.pre_present_notify();
        self.surface.swap_buffers(&self.gl).map_err(lost_context)
    }
}

fn at_least_one_pixel(size: PhysicalSize<u32>) -> [NonZeroU32; 2] {
    [size.width, size.height].map(|side| NonZeroU32::new(side).unwrap_or(NonZeroU32::MIN))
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
