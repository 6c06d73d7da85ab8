//! The strip above the cards: the art's name, what it teaches, and the button that saves the picture.

use super::layout::Layout;
use super::settings::Settings;
use crate::exhibit;
use crate::gui::{Saver, theme};
use egui::{Align, Painter, Rect, Ui, UiBuilder, vec2};

const BUTTON_ROOM: f32 = 112.0;

pub fn write(painter: &Painter, layout: &Layout, settings: &Settings) {
    let subject = &settings.subject;
    let area = layout.area;
    let beside_button = painter.with_clip_rect(area.expand(4.0).with_max_x(area.right() - BUTTON_ROOM));
    let is_compact = layout.form.is_compact();
    let name_at = area.min + vec2(0.0, if is_compact { 6.0 } else { 0.0 });
    let name = theme::HEADLINE.write(&beside_button, name_at, f32::INFINITY, &subject.name);
    let (at, right, format) = if is_compact {
        (area.min + vec2(0.0, theme::FINGER_HEIGHT + 2.0), area.right(), theme::NOTE)
    } else {
        (
            name.right_top() + vec2(14.0, 7.0),
            area.right() - BUTTON_ROOM,
            theme::TextFormat { size: 14.0, ..theme::NOTE },
        )
    };
    let width = (right - at.x).max(240.0);
    // A sidebar shows the error itself, but a drawer may have another tab open.
    if let Some(error) = settings.open_error.as_ref().filter(|_| is_compact) {
        theme::TextFormat { color: theme::ERROR_TEXT, ..format }.write(painter, at, width, error);
    } else if settings.shows_errors {
        exhibit::write_legend(painter, at + vec2(0.0, 1.0), width);
    } else {
        let invitation = match (subject.pieces.len(), layout.form.is_for_fingers) {
            (..=1, _) => "",
            (_, true) => " Tap one to toggle it.",
            (_, false) => " Click one to toggle its outline.",
        };
        format.write(painter, at, width, format!("{}{invitation}", subject.lesson));
    }
}

pub fn show_save_button(ui: &mut Ui, layout: &Layout, saver: &mut Saver) {
    let corner = Rect::from_two_pos(layout.area.right_top(), layout.area.right_top() + vec2(-BUTTON_ROOM, 40.0));
    saver.button(&mut ui.new_child(UiBuilder::new().max_rect(corner).layout(egui::Layout::top_down(Align::Max))));
}
