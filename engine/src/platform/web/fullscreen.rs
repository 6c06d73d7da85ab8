//! Keeps the game and the page in agreement on full screen. A browser grants it only just after a gesture.

use super::document;
use super::listener::listen;
use crate::Ctx;
use crate::base::host;
use std::cell::Cell;
use std::rc::Rc;
use web_sys::HtmlCanvasElement;

/// Events that count as gestures, whatever the device.
const GESTURES: [&str; 2] = ["pointerup", "keydown"];

#[derive(Default)]
pub(super) struct PageFullscreen {
    /// What the game believed after the last frame.
    believed: Cell<bool>,
    /// What the game has asked for, and has yet to get.
    request: Cell<Option<bool>>,
}

impl PageFullscreen {
    pub fn new(canvas: &HtmlCanvasElement) -> Rc<Self> {
        let fullscreen = Rc::new(Self::default());
        for name in GESTURES {
            let fullscreen = fullscreen.clone();
            listen(canvas, name, move |_: &web_sys::Event| {
                if fullscreen.request.get() == Some(true) {
                    host::set_fullscreen(true);
                }
            });
        }
        fullscreen
    }

    pub fn settle(&self, cx: &mut Ctx) {
        let document = document();
        let wanted = cx.is_fullscreen();
        // An iPhone has no full screen, and a frame may be refused it.
        if wanted != self.believed.get() && document.fullscreen_enabled() {
            self.request.set(Some(wanted));
            host::set_fullscreen(wanted);
        }
        let is_on = document.fullscreen_element().is_some();
        self.request.set(self.request.get().filter(|&request| request != is_on));
        self.believed.set(self.request.get().unwrap_or(is_on));
        cx.set_fullscreen(self.believed.get());
    }
}
