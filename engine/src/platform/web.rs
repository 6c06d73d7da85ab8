//! A game in a browser: its canvas, WebGL 2 and the page's events.
//!
//! `engine/web/husk2d.js` has fetched the game's files before `main` runs, so loading blocks as it does on the desktop.

mod context;
mod events;
mod fullscreen;
mod game_loop;
mod gamepads;
mod keyboard;
mod listener;
mod pointer;
mod settings;
mod sizing;
#[cfg(feature = "sound")]
mod speakers;

pub(crate) use context::offscreen_device;
pub(crate) use game_loop::run_window;
#[cfg(feature = "sound")]
pub(crate) use speakers::connect_speakers;

use crate::base::host;
use wasm_bindgen::prelude::*;

/// Runs before `main`, so that even an early panic is shown. It also keeps wasm-bindgen from calling `main` itself,
/// which would hide the exit status from the page.
#[wasm_bindgen(start)]
fn husk2d_before_main() {
    std::panic::set_hook(Box::new(|panic| host::panicked(&panic.to_string())));
}

fn window() -> web_sys::Window {
    web_sys::window().expect_throw("a game runs in a page, and not in a worker")
}

fn document() -> web_sys::Document {
    window().document().expect_throw("a page has a document")
}
