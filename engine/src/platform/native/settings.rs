//! Applies what the game wants of its window: the title, icon, size, cursor and vsync.

use super::window_context::WindowContext;
use crate::base::warn;
use crate::render::gl::GlContext;
use crate::{Ctx, Cursor, Image, Result};
use glam::UVec2;
use std::mem;
use std::rc::Rc;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::error::ExternalError;
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorGrabMode, CursorIcon, CustomCursor, Icon, Window};

/// What the window was last told, of the settings that the game does not mark as changed.
#[derive(Default)]
pub(super) struct AppliedSettings {
    has_vsync: Option<bool>,
    is_confined: bool,
    has_window_moved: bool,
}

impl AppliedSettings {
    pub fn apply(&mut self, cx: &mut Ctx, context: &Rc<WindowContext>, event_loop: &ActiveEventLoop) -> Result {
        let window = &context.window;
        let changes = cx.window.take_changes();
        if changes.title {
            // Under X11, winit panics on a NUL in the title.
            window.set_title(&cx.window_title().replace('\0', ""));
        }
        if changes.icon {
            set_icon(window, cx.window_icon());
        }
        if changes.cursor {
            set_cursor(window, cx, event_loop);
        }
        if self.has_vsync.replace(cx.has_vsync()) != self.has_vsync {
            context.make_current()?;
            context.set_vsync(cx.has_vsync());
        }
        Ok(())
    }

    pub fn note_move_or_resize(&mut self) {
        self.has_window_moved = true;
    }

    /// If another program holds the pointer, as a window manager does during a drag, the next call tries again.
    pub fn confine_cursor(&mut self, window: &Window, on: bool) {
        // Windows confines the cursor to a rectangle of the screen, which does not follow the window.
        let is_stale = mem::take(&mut self.has_window_moved) && on && cfg!(windows);
        if self.is_confined == on && !is_stale {
            return;
        }
        match window.set_cursor_grab(if on { CursorGrabMode::Confined } else { CursorGrabMode::None }) {
            Ok(()) | Err(ExternalError::NotSupported(_)) => self.is_confined = on,
            Err(_) => {}
        }
    }
}

/// Returns the new size, if no event will tell of it.
pub(super) fn request_size(context: &WindowContext, size: UVec2) -> Option<PhysicalSize<u32>> {
    let window = &context.window;
    // On Wayland, winit fixes the size by setting both limits to it, and does not move them by itself.
    let is_pinned = context.is_wayland && !window.is_resizable();
    if is_pinned {
        window.set_resizable(true);
    }
    if window.is_maximized() {
        window.set_maximized(false);
    }
    let granted = window.request_inner_size(LogicalSize::new(size.x, size.y));
    if is_pinned {
        window.set_resizable(false);
    }
    granted
}

fn set_icon(window: &Window, image: Option<&Image>) {
    let icon = image.and_then(|image| {
        let icon = Icon::from_rgba(image.bytes().to_vec(), image.size().x, image.size().y);
        icon.inspect_err(|cause| warn(format!("the window's icon is ignored: {cause}"))).ok()
    });
    #[cfg(windows)]
    winit::platform::windows::WindowExtWindows::set_taskbar_icon(window, icon.clone());
    window.set_window_icon(icon);
}

fn set_cursor(window: &Window, cx: &Ctx, event_loop: &ActiveEventLoop) {
    let set_pixels = |rgba: &[u8], size: UVec2, hot_spot: UVec2| match CustomCursor::from_rgba(
        rgba,
        size.x as u16,
        size.y as u16,
        hot_spot.x as u16,
        hot_spot.y as u16,
    ) {
        Ok(source) => window.set_cursor(event_loop.create_custom_cursor(source)),
        Err(cause) => warn(format!("the cursor's image is ignored: {cause}")),
    };
    // On Windows, winit pins a cursor that is both hidden and confined to the window's centre. A clear one moves.
    if !cfg!(windows) {
        window.set_cursor_visible(cx.is_cursor_visible());
    } else if !cx.is_cursor_visible() {
        return set_pixels(&[0; 32 * 32 * 4], UVec2::splat(32), UVec2::ZERO);
    }
    window.set_cursor(match cx.cursor() {
        Cursor::Image(cursor) => return set_pixels(cursor.image().bytes(), cursor.image().size(), cursor.hot_spot()),
        Cursor::Arrow => CursorIcon::Default,
        Cursor::Hand => CursorIcon::Pointer,
        Cursor::Text => CursorIcon::Text,
        Cursor::Crosshair => CursorIcon::Crosshair,
        Cursor::Move => CursorIcon::Move,
        Cursor::Grab => CursorIcon::Grab,
        Cursor::Grabbing => CursorIcon::Grabbing,
        Cursor::NotAllowed => CursorIcon::NotAllowed,
        Cursor::Wait => CursorIcon::Wait,
        Cursor::Progress => CursorIcon::Progress,
        Cursor::Help => CursorIcon::Help,
        Cursor::ResizeHorizontal => CursorIcon::EwResize,
        Cursor::ResizeVertical => CursorIcon::NsResize,
        Cursor::ResizeRising => CursorIcon::NeswResize,
        Cursor::ResizeFalling => CursorIcon::NwseResize,
    });
}
