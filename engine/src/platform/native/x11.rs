//! Asks the X server for a window's state, and its display's. winit remembers only what the game asked for and what it
//! found at the start, so it misses what the player does through the window manager, and any change of video mode.

use super::window::WindowState;
use std::ops::Range;
use winit::platform::x11::register_xlib_error_hook;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;
use x11_dl::xlib::{BadDrawable, BadWindow, XErrorEvent};
use x11rb::connection::Connection;
use x11rb::protocol::randr::ConnectionExt as _;
use x11rb::protocol::xproto::{AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, MapState};
use x11rb::rust_connection::RustConnection;

x11rb::atom_manager! {
    Atoms: AtomsCookie { _NET_WM_STATE, _NET_WM_STATE_FULLSCREEN, _NET_WM_STATE_HIDDEN, }
}

/// Another program may destroy the window while the driver draws to it. winit would keep the driver's error, and panic
/// over it before the game could exit.
pub(super) fn ignore_errors_of_a_destroyed_window() {
    register_xlib_error_hook(Box::new(|_display, event| {
        // SAFETY: winit passes on the event that Xlib gave to its error handler.
        let code = unsafe { (*event.cast::<XErrorEvent>()).error_code };
        [BadDrawable, BadWindow].contains(&code)
    }));
}

pub(super) struct X11Window {
    connection: RustConnection,
    atoms: Atoms,
    root: u32,
    id: u32,
}

impl X11Window {
    /// `None` on Wayland, or if the server refuses a second connection.
    pub fn connect(window: &Window) -> Option<Self> {
        let RawWindowHandle::Xlib(handle) = window.window_handle().ok()?.as_raw() else { return None };
        let (connection, screen) = RustConnection::connect(None).ok()?;
        let atoms = Atoms::new(&connection).ok()?.reply().ok()?;
        let root = connection.setup().roots.get(screen)?.root;
        Some(Self { connection, atoms, root, id: handle.window as u32 })
    }

    /// `None` if the window is gone.
    pub fn state(&self) -> Option<WindowState> {
        let Self { connection, atoms, id, .. } = self;
        let attributes = connection.get_window_attributes(*id).ok()?;
        let property = connection.get_property(false, *id, atoms._NET_WM_STATE, AtomEnum::ATOM, 0, 64).ok()?;
        let is_mapped = attributes.reply().ok()?.map_state == MapState::VIEWABLE;
        let property = property.reply().ok()?;
        let has = |wanted| property.value32().is_some_and(|mut states| states.any(|state| state == wanted));
        Some(WindowState {
            // A compositing window manager may keep a minimised window mapped, for its preview.
            is_put_away: !is_mapped || has(atoms._NET_WM_STATE_HIDDEN),
            is_fullscreen: has(atoms._NET_WM_STATE_FULLSCREEN),
        })
    }

    /// The rate of the fastest display that shows a part of the window.
    pub fn refresh_millihertz(&self) -> Option<u32> {
        let Self { connection, root, id, .. } = self;
        let size = connection.get_geometry(*id).ok()?.reply().ok()?;
        let corner = connection.translate_coordinates(*id, *root, 0, 0).ok()?.reply().ok()?;
        let resources = connection.randr_get_screen_resources_current(*root).ok()?.reply().ok()?;
        let span = |start: i16, length: u16| i32::from(start)..i32::from(start) + i32::from(length);
        let overlap = |a: Range<i32>, b: Range<i32>| a.start < b.end && b.start < a.end;
        let rates = resources.crtcs.iter().filter_map(|crtc| {
            let display = connection.randr_get_crtc_info(*crtc, resources.config_timestamp).ok()?.reply().ok()?;
            let shows_window = overlap(span(corner.dst_x, size.width), span(display.x, display.width))
                && overlap(span(corner.dst_y, size.height), span(display.y, display.height));
            let mode = resources.modes.iter().find(|mode| shows_window && mode.id == display.mode)?;
            (u64::from(mode.dot_clock) * 1000).checked_div(u64::from(mode.htotal) * u64::from(mode.vtotal))
        });
        rates.max()?.try_into().ok()
    }

    /// Sends the window manager the request that the EWMH specification describes.
    pub fn set_fullscreen(&self, on: bool) {
        const FROM_AN_APPLICATION: u32 = 1;
        let data = [on.into(), self.atoms._NET_WM_STATE_FULLSCREEN, 0, FROM_AN_APPLICATION, 0];
        let message = ClientMessageEvent::new(32, self.id, self.atoms._NET_WM_STATE, data);
        let mask = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        // If this fails, the game sees that the window has not changed.
        let _ = self.connection.send_event(false, self.root, mask, message).map(|sent| sent.check());
    }
}
