//! Converts the page's keyboard events to the engine's.

use super::events::EventInbox;
use crate::{Event, Key};
use std::cell::RefCell;
use std::rc::Rc;
use web_sys::{HtmlCanvasElement, KeyboardEvent};

/// Reload, full screen and the developer's tools stay the browser's, though the game hears them too.
const BROWSER_KEYS: [Key; 3] = [Key::F5, Key::F11, Key::F12];
/// These scroll or leave the page even within a chord, as when a player holds Ctrl or Alt to fire.
const MOVING_KEYS: [Key; 7] = [Key::Left, Key::Right, Key::Up, Key::Down, Key::Home, Key::End, Key::Space];

pub(super) fn listen_to_keys(canvas: &HtmlCanvasElement, inbox: &EventInbox) {
    // macOS sends no release for a key that was pressed while Cmd was down.
    let pressed_with_command = Rc::new(RefCell::new(Vec::new()));
    let unreleased = pressed_with_command.clone();
    inbox.listen(canvas, "keydown", move |inbox, event: &KeyboardEvent| {
        let key = key_of(&event.code());
        let text = Some(event.key()).filter(|text| is_text(text) && !is_shortcut(event));
        if let Some(key) = key {
            inbox.push(if event.repeat() { Event::KeyRepeat(key) } else { Event::KeyDown(key) });
            if event.meta_key() && !event.get_modifier_state(&event.key()) {
                pressed_with_command.borrow_mut().push(key);
            }
        }
        let is_browsers = |key| BROWSER_KEYS.contains(&key) || is_shortcut(event) && !MOVING_KEYS.contains(&key);
        if text.is_some() || key.is_some_and(|key| !is_browsers(key)) {
            event.prevent_default();
        }
        if let Some(text) = text {
            inbox.push(Event::Text(text));
        }
    });
    inbox.listen(canvas, "keyup", move |inbox, event: &KeyboardEvent| {
        let released = key_of(&event.code());
        let mut unreleased = unreleased.borrow_mut();
        unreleased.retain(|key| Some(*key) != released);
        let implied = if event.meta_key() { 0 } else { unreleased.len() };
        unreleased.drain(..implied).chain(released).for_each(|key| inbox.push(Event::KeyUp(key)));
    });
}

/// `code` names a place on the keyboard, such as `KeyW`, `ArrowUp` or `MetaLeft`.
fn key_of(code: &str) -> Option<Key> {
    let name = code.strip_prefix("Key").or(code.strip_prefix("Arrow")).unwrap_or(code).replace("Meta", "Super");
    Key::ALL.iter().copied().find(|key| key.name() == name)
}

/// A key that types nothing has a name instead, such as `Enter`, `F1` or `Dead`.
fn is_text(key: &str) -> bool {
    let is_name = key.len() > 1 && key.is_ascii();
    !(key.is_empty() || is_name || key.contains(char::is_control))
}

/// AltGr chooses a character, and so does Option on a Mac, which a browser reports as Alt.
fn is_shortcut(event: &KeyboardEvent) -> bool {
    let is_mac = || super::window().navigator().platform().is_ok_and(|it| it.starts_with("Mac"));
    !event.get_modifier_state("AltGraph") && (event.ctrl_key() || event.meta_key() || event.alt_key() && !is_mac())
}
