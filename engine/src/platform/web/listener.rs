//! Listens to the page's events.

use crate::base::host;
use wasm_bindgen::prelude::*;
use web_sys::{AddEventListenerOptions, EventTarget};

/// Calls `callback` for each event of this name, until the game is over. It may call `prevent_default`.
///
/// A page runs one game, so the listener is never removed.
pub(super) fn listen<E: JsCast>(target: &EventTarget, name: &str, callback: impl Fn(&E) + 'static) {
    add(target, name, Box::new(move |event| callback(event.unchecked_ref())));
}

/// This is not generic, so that its code is in the download only once.
fn add(target: &EventTarget, name: &str, callback: Box<dyn Fn(&JsValue)>) {
    let closure = Closure::<dyn Fn(JsValue)>::new(move |event| {
        // After a panic, the game's state may be half changed.
        if !host::is_over() {
            callback(&event);
        }
    });
    let options = AddEventListenerOptions::new();
    options.set_passive(false);
    let function = closure.into_js_value();
    let _ = target.add_event_listener_with_callback_and_add_event_listener_options(
        name,
        function.unchecked_ref(),
        &options,
    );
}
