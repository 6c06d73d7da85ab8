//! On Windows: a window that is never shown, without which WGL gives no core profile. It is not winit's, because a
//! process has only one of winit's loops.

use crate::Result;
use crate::platform::native::context_kind::best_context;
use crate::platform::native::{lost_context, no_gl};
use crate::render::gl::{Device, GlContext};
use glutin::api::wgl::{context::PossiblyCurrentContext, display::Display, surface::Surface};
use glutin::config::ConfigTemplateBuilder;
use glutin::context::ContextAttributesBuilder;
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{SurfaceAttributesBuilder, WindowSurface};
use std::ffi::{CStr, c_void};
use std::num::{NonZeroIsize, NonZeroU32};
use std::rc::Rc;
use std::sync::Mutex;
use std::{io, mem, ptr};
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::UI::WindowsAndMessaging as user;
use winit::raw_window_handle::{RawWindowHandle, Win32WindowHandle, WindowsDisplayHandle};

pub(crate) fn offscreen_device() -> Result<Rc<Device>> {
    // This file and glutin each register a window class on first use. Under Wine, a thread that loses the race to
    // register one may not find it yet.
    static OPENING: Mutex<()> = Mutex::new(());
    let _one_at_a_time = OPENING.lock();
    let window = HiddenWindow::new().map_err(no_gl)?;
    Device::new(WglOffscreen::on(window).map_err(|cause| no_gl(format!("WGL: {cause}")))?)
}

struct HiddenWindow(Win32WindowHandle);

impl HiddenWindow {
    fn new() -> io::Result<Self> {
        let name = windows_sys::w!("husk2d headless");
        // SAFETY: the name is static and ends in 0, and every other pointer here may be null.
        let (module, window) = unsafe {
            let module = GetModuleHandleW(ptr::null());
            // This fails harmlessly from the second window on.
            user::RegisterClassW(&user::WNDCLASSW {
                style: user::CS_OWNDC,
                lpfnWndProc: Some(user::DefWindowProcW),
                hInstance: module,
                lpszClassName: name,
                ..mem::zeroed()
            });
            let style = user::WS_POPUP | user::WS_CLIPSIBLINGS | user::WS_CLIPCHILDREN;
            (module, user::CreateWindowExW(0, name, name, style, 0, 0, 1, 1, 0, 0, module, ptr::null()))
        };
        let mut handle = Win32WindowHandle::new(NonZeroIsize::new(window).ok_or_else(io::Error::last_os_error)?);
        handle.hinstance = NonZeroIsize::new(module);
        Ok(Self(handle))
    }
}

impl Drop for HiddenWindow {
    fn drop(&mut self) {
        // SAFETY: this is the window's one owner, and a `Device` never leaves the thread that made it.
        unsafe { user::DestroyWindow(self.0.hwnd.get()) };
    }
}

/// The fields drop in this order, as they must.
struct WglOffscreen {
    context: PossiblyCurrentContext,
    surface: Surface<WindowSurface>,
    _window: HiddenWindow,
}

impl WglOffscreen {
    fn on(window: HiddenWindow) -> Result<Self, Box<dyn std::error::Error>> {
        let handle = RawWindowHandle::Win32(window.0);
        let template = ConfigTemplateBuilder::new().compatible_with_native_window(handle);
        let attributes =
            SurfaceAttributesBuilder::<WindowSurface>::new().build(handle, NonZeroU32::MIN, NonZeroU32::MIN);
        // SAFETY: the handle is that of `window`, which outlives the context and the surface as a later field.
        unsafe {
            let display = Display::new(WindowsDisplayHandle::new().into(), Some(handle))?;
            let config = display.find_configs(template.build())?.next().ok_or("the driver offers no pixel format")?;
            let surface = display.create_window_surface(&config, &attributes)?;
            let open = |kind: ContextAttributesBuilder| display.create_context(&config, &kind.build(Some(handle)));
            let context = best_context(|kind| open(kind)?.make_current(&surface))?;
            Ok(Self { context, surface, _window: window })
        }
    }
}

impl GlContext for WglOffscreen {
    fn make_current(&self) -> Result {
        if self.context.is_current() { Ok(()) } else { self.context.make_current(&self.surface).map_err(lost_context) }
    }

    fn function(&self, name: &CStr) -> *const c_void {
        self.context.display().get_proc_address(name)
    }
}
