//! Applies what the game wants of its window to the page: the title, icon and cursor.

use crate::base::host;
use crate::{Ctx, Cursor, Image};

pub(super) fn apply(cx: &mut Ctx) {
    let changes = cx.window.take_changes();
    if changes.title {
        host::set_title(cx.window_title());
    }
    if let Some(icon) = cx.window_icon().filter(|_| changes.icon) {
        host::set_icon(&url_of(icon));
    }
    if changes.cursor {
        host::set_cursor(&if cx.is_cursor_visible() { css_of(cx.cursor()) } else { "none".into() });
    }
}

fn url_of(image: &Image) -> String {
    host::image_url(image.bytes(), image.size().x, image.size().y)
}

fn css_of(cursor: &Cursor) -> String {
    String::from(match cursor {
        Cursor::Image(it) => {
            return format!("url({}) {} {}, default", url_of(it.image()), it.hot_spot().x, it.hot_spot().y);
        }
        Cursor::Arrow => "default",
        Cursor::Hand => "pointer",
        Cursor::Text => "text",
        Cursor::Crosshair => "crosshair",
        Cursor::Move => "move",
        Cursor::Grab => "grab",
        Cursor::Grabbing => "grabbing",
        Cursor::NotAllowed => "not-allowed",
        Cursor::Wait => "wait",
        Cursor::Progress => "progress",
        Cursor::Help => "help",
        Cursor::ResizeHorizontal => "ew-resize",
        Cursor::ResizeVertical => "ns-resize",
        Cursor::ResizeRising => "nesw-resize",
        Cursor::ResizeFalling => "nwse-resize",
    })
}
