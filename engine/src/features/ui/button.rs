//! Nodes that are clicked.

use super::button_style::PlainArt;
use super::widget_kind::widget_kind;
use crate::{ButtonState, ButtonStyle, Ctx, Label, Menu, NineSlice, Node, Outcome, Task};
use glam::Vec2;
use std::fmt::Display;

/// A [`Node`] with a background and a label, which calls back when it is clicked or tapped. In a [`Menu`] it answers
/// to the keyboard and gamepads too.
///
/// It is anchored at its centre. Its [colour](Node::color) follows its state, so tint it through its [`ButtonStyle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "MenuItem", alias = "MenuItemImage", alias = "MenuItemLabel")]
pub struct Button(Node);

struct ButtonData {
    style: ButtonStyle,
    label: Label,
    is_enabled: bool,
    is_hovered: bool,
    /// How many pointers were pressed on it and are still down.
    presses: u32,
    is_held_by_mouse: bool,
}

/// The message that a clicked button emits.
struct Click;

widget_kind!(Button, as_button, ButtonData);

impl Button {
    /// A button in the plain style.
    pub fn new(cx: &mut Ctx, text: impl Display) -> Self {
        let art = cx.shared::<PlainArt>().0.clone();
        Self::with_style(cx, text, &ButtonStyle::plain(art))
    }

    /// A button in a style of your own.
    pub fn with_style(cx: &mut Ctx, text: impl Display, style: &ButtonStyle) -> Self {
        let button = Self(*NineSlice::new(cx, style.frame(ButtonState::Normal), style.insets));
        let label = Label::new(cx, "");
        style.font.as_ref().inspect(|font| label.set_font(cx, font));
        style.font_size.inspect(|size| label.set_font_size(cx, *size));
        label.set_color(cx, style.text_color);
        button.add_child(cx, label);
        // With no position it stays at the centre, whatever size the button is given.
        cx.tree.edit(label.id()).placement.is_centered = true;

        let style = style.clone();
        let data =
            ButtonData { style, label, is_enabled: true, is_hovered: false, presses: 0, is_held_by_mouse: false };
        button.set_data(cx, data);
        button.set_size(cx, button.content(cx).style.min_size);
        button.set_text(cx, text);
        button.refresh(cx);
        button.answer_pointer(cx);
        button
    }

    /// Calls `callback` each time it is clicked. Its first argument is the scene's state, as for [`Ctx::on_update`].
    #[track_caller]
    #[doc(alias = "addClickEventListener", alias = "setCallback")]
    pub fn on_click<State: 'static, R: Outcome>(
        self,
        cx: &mut Ctx,
        mut callback: impl FnMut(&mut State, &mut Ctx) -> R + 'static,
    ) -> Task {
        self.on_message(cx, move |state, cx, Click| callback(state, cx))
    }

    /// Clicks it, if it is enabled. Its callbacks are called after the event that is being handled, or else in the next frame.
    #[track_caller]
    #[doc(alias = "activate")]
    pub fn click(self, cx: &mut Ctx) {
        if self.is_enabled(cx) {
            self.emit(cx, Click);
        }
    }

    /// The child that shows its text.
    #[track_caller]
    pub fn label(self, cx: &Ctx) -> Label {
        self.content(cx).label
    }

    /// Sets its text, and grows if that needs more room. It does nothing once its label is gone.
    #[track_caller]
    #[doc(alias = "setTitleText")]
    pub fn set_text(self, cx: &mut Ctx, text: impl Display) {
        let label = self.label(cx);
        if !label.exists(cx) {
            return;
        }
        label.set_text(cx, text);
        let text = label.text(cx);
        let needed =
            if text.is_empty() { Vec2::ZERO } else { (label.size(cx) + 2.0 * self.content(cx).style.padding).ceil() };
        self.set_size(cx, self.size(cx).max(needed));
    }

    /// Whether it can be clicked.
    #[track_caller]
    pub fn is_enabled(self, cx: &Ctx) -> bool {
        self.content(cx).is_enabled
    }

    /// A disabled button is dimmed, and its menu passes over it. It still swallows the pointer.
    #[track_caller]
    pub fn set_enabled(self, cx: &mut Ctx, enabled: bool) {
        self.content_mut(cx).is_enabled = enabled;
        if let Some(menu) = self.menu(cx) {
            menu.refresh(cx);
        }
        self.refresh(cx);
    }

    /// What it is showing.
    #[track_caller]
    pub fn state(self, cx: &Ctx) -> ButtonState {
        let data = self.content(cx);
        // A mouse that is held but has moved off the button does not count as a press.
        let has_strayed = data.is_held_by_mouse && !data.is_hovered;
        if !data.is_enabled {
            ButtonState::Disabled
        } else if data.presses > u32::from(has_strayed) {
            ButtonState::Pressed
        } else if self.menu(cx).and_then(|menu| menu.focused(cx)).map_or(data.is_hovered, |focused| focused == self) {
            ButtonState::Highlighted
        } else {
            ButtonState::Normal
        }
    }

    pub(super) fn refresh(self, cx: &mut Ctx) {
        let (state, data) = (self.state(cx), self.content(cx));
        let (frame, tint, label) = (data.style.frame(state).clone(), data.style.tint(state), data.label);
        self.as_nine_slice(cx).inspect(|background| background.set_frame(cx, frame));
        self.set_color(cx, tint);
        if label.exists(cx) {
            label.set_opacity(cx, if state == ButtonState::Disabled { 0.45 } else { 1.0 });
        }
    }

    fn menu(self, cx: &Ctx) -> Option<Menu> {
        self.parent(cx)?.as_menu(cx)
    }

    fn answer_pointer(self, cx: &mut Ctx) {
        self.on_hover(cx, move |_: &mut (), cx, is_hovered| {
            self.content_mut(cx).is_hovered = is_hovered;
            self.refresh(cx);
        });
        self.on_press(cx, move |_: &mut (), cx, pointer| {
            let data = self.content_mut(cx);
            data.presses += 1;
            data.is_held_by_mouse |= pointer.finger.is_none();
            if let Some(menu) = self.menu(cx) {
                menu.focus(cx, self);
            }
            self.refresh(cx);
        });
        self.on_release(cx, move |_: &mut (), cx, pointer| {
            let data = self.content_mut(cx);
            data.presses = data.presses.saturating_sub(1);
            data.is_held_by_mouse &= pointer.finger.is_some();
            self.refresh(cx);
        });
        self.on_tap(cx, move |_: &mut (), cx, _| self.click(cx));
    }
}
