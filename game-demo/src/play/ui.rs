//! The colours, text, panels and menus that the game's screens share.

use super::assets::{self, GameAssets};
use super::device::InputDevice;
use super::{HEIGHT, WIDTH, saved};
use crate::system;
use husk2d::glam::Vec2;
use husk2d::{Align, Button, Color, Ctx, Event, Insets, Key, Label, Menu, NineSlice, Node, Outcome, Outline, Result};
use husk2d::{GamepadButton, Sprite};
use std::fmt::Display;

pub const CREAM: Color = Color::hex(0xfff1d6);
pub const GOLD: Color = Color::hex(0xffcf4a);
pub const BARK: Color = Color::hex(0x2a1512);
pub const CENTER: Vec2 = Vec2::new(WIDTH / 2.0, HEIGHT / 2.0);

pub fn text(cx: &mut Ctx, parent: Node, text: impl Display, size: f32, at: impl Into<Vec2>) -> Label {
    let label = Label::new(cx, text);
    parent.add_child(cx, label);
    label.set_font_size(cx, size);
    label.set_align(cx, Align::Center);
    label.set_color(cx, CREAM);
    label.set_position(cx, at);
    label
}

/// Text with a dark outline, which is legible on any background.
pub fn outlined_text(cx: &mut Ctx, parent: Node, words: impl Display, size: f32, at: impl Into<Vec2>) -> Label {
    let label = text(cx, parent, words, size, at);
    label.set_outline(cx, Outline::new(1.5 + size / 16.0, BARK));
    label
}

pub fn panel(
    cx: &mut Ctx,
    assets: &GameAssets,
    parent: Node,
    size: impl Into<Vec2>,
    at: impl Into<Vec2>,
) -> Result<Node> {
    let panel = NineSlice::new(cx, assets.sheet.frame("panel")?, Insets::all(28.0));
    parent.add_child(cx, panel);
    panel.set_size(cx, size);
    panel.set_position(cx, at);
    Ok(*panel)
}

/// Adds the picture of the wood at dusk, with falling leaves.
pub fn backdrop(cx: &mut Ctx, assets: &GameAssets) {
    Sprite::new(cx, &assets.backdrop).set_position(cx, CENTER);
    assets::emit(cx, cx.root(), &assets.effects.leaves, CENTER).fast_forward(cx, 8.0);
}

/// Enlarges a menu or its panel for a player who uses touch, and so probably has a small screen.
pub fn fit_to_fingers(cx: &mut Ctx, node: Node) {
    node.set_scale(cx, if InputDevice::in_use(cx) == InputDevice::Touch { 1.2 } else { 1.0 });
}

pub fn menu(cx: &mut Ctx, parent: Node, at: impl Into<Vec2>) -> Menu {
    let menu = Menu::column(cx);
    parent.add_child(cx, menu);
    menu.set_gap(cx, 8.0);
    menu.set_position(cx, at);
    menu
}

#[track_caller]
pub fn item<State: 'static, R: Outcome>(
    cx: &mut Ctx,
    assets: &GameAssets,
    menu: Menu,
    caption: &str,
    callback: impl FnMut(&mut State, &mut Ctx) -> R + 'static,
) -> Button {
    let button = Button::with_style(cx, caption, &assets.button);
    let click = assets.sounds.click.clone();
    menu.add_child(cx, button);
    button.set_name(cx, caption);
    button.on_click(cx, callback);
    button.on_click(cx, move |_: &mut (), cx| {
        click.play(cx);
    });
    button
}

/// Adds the sound and full-screen buttons. Their captions update each frame, since hotkeys change those settings too.
pub fn settings_items(cx: &mut Ctx, assets: &GameAssets, menu: Menu) {
    let sound = item(cx, assets, menu, "Sound", |_: &mut (), cx| saved::toggle_sound(cx));
    let screen = system::has_fullscreen()
        .then(|| item(cx, assets, menu, "Screen", |_: &mut (), cx| cx.set_fullscreen(!cx.is_fullscreen())));
    let caption = move |cx: &mut Ctx| {
        sound.set_text(cx, if saved::is_sound_on(cx) { "Sound: on" } else { "Sound: off" });
        if let Some(screen) = screen {
            screen.set_text(cx, if cx.is_fullscreen() { "Leave full screen" } else { "Full screen" });
        }
    };
    caption(cx);
    menu.on_update(cx, move |_: &mut (), cx| caption(cx));
}

pub fn handle_hotkeys(cx: &mut Ctx) {
    cx.on_event(|_: &mut (), cx, event| match event {
        Event::KeyDown(Key::F11) => cx.set_fullscreen(!cx.is_fullscreen()),
        Event::KeyDown(Key::F3) => cx.set_stats_overlay(!cx.has_stats_overlay()),
        Event::KeyDown(Key::M) => saved::toggle_sound(cx),
        _ => {}
    });
}

pub fn is_back(event: &Event) -> bool {
    matches!(event, Event::KeyDown(Key::Escape) | Event::GamepadDown(_, GamepadButton::East))
}
