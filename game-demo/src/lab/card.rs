//! A card: the captions and magnifier around one mode's pane, and the pointer's handling over that pane.

use super::cost::Cost;
use super::layout::{ROOMY_CARD_WIDTH, Slot};
use super::settings::Settings;
use crate::exhibit::{ErrorMap, Magnifier, Pane};
use crate::gui::{self, theme};
use egui::{Id, Painter, Sense, Shape, Stroke, Ui, vec2};
use husk2d::Ctx;
use husk2d::glam::Vec2;

/// The scroll distance that doubles the zoom.
const SCROLL_PER_DOUBLING: f32 = 160.0;

pub fn hints(uses_touch: bool) -> &'static [&'static str] {
    if uses_touch {
        &["Tap a picture to move the magnifier.", "Drag to pan, and pinch to zoom."]
    } else {
        &[
            "Point to magnify; right-click to pin.",
            "Drag to pan, and scroll to zoom.",
            "Keys 1 to 7 choose the art.",
            "E shows the errors.",
        ]
    }
}

pub struct Card<'a> {
    pub pane: &'a Pane,
    pub slot: Slot,
    pub magnifier: Magnifier,
    pub error_map: Option<ErrorMap>,
    pub cost: &'a Cost,
}

impl Card<'_> {
    pub fn show(&self, ui: &Ui, cx: &Ctx, settings: &mut Settings) {
        let painter = ui.painter();
        let Slot { header, picture, .. } = self.slot;
        self.write_captions(painter);
        if let Some(error_map) = &self.error_map {
            error_map.paint(cx, painter);
            error_map.write_percentage(painter, header.right_bottom() - vec2(0.0, 23.0));
        }
        if settings.shows_frames {
            for corners in self.pane.frames(cx) {
                let points = corners.map(|corner| gui::to_egui(cx, corner)).to_vec();
                painter.with_clip_rect(picture).add(Shape::closed_line(points, Stroke::new(1.0, theme::FIGURES)));
            }
        }
        self.magnifier.paint(cx, painter, self.error_map.as_ref());
        if !settings.shows_errors {
            self.magnifier.paint_reading(painter);
        }
        self.follow_pointer(ui, cx, settings);
    }

    fn write_captions(&self, painter: &Painter) {
        let mode = self.pane.mode;
        let Slot { header, footer, .. } = self.slot;
        let is_roomy = header.width() >= ROOMY_CARD_WIDTH;
        let title_format = if is_roomy { theme::TITLE } else { theme::TextFormat { size: 14.0, ..theme::TITLE } };
        let in_header = painter.with_clip_rect(header);
        let title = title_format.write(&in_header, header.min, f32::INFINITY, mode.title());
        if is_roomy {
            theme::NOTE.write(&in_header, title.right_top() + vec2(8.0, 4.0), f32::INFINITY, mode.method());
        }
        if is_roomy || self.error_map.is_none() {
            let figures = theme::TextFormat { color: theme::FIGURES, ..theme::NOTE };
            figures.write(&in_header, title.left_bottom() + vec2(0.0, 2.0), f32::INFINITY, self.cost.to_string());
        }
        if footer.is_positive() {
            theme::NOTE.write(painter, footer.min + vec2(0.0, 5.0), footer.width() - 8.0, mode.note());
        }
    }

    fn follow_pointer(&self, ui: &Ui, cx: &Ctx, settings: &mut Settings) {
        let response = ui.interact(self.slot.picture, Id::unique(self.pane.mode.title()), Sense::click_and_drag());
        if let Some(pinch) = ui.input(|input| input.multi_touch()) {
            if response.is_pointer_button_down_on() {
                let before = gui::from_egui(cx, pinch.center_pos - pinch.translation_delta);
                settings.zoom_about(self.pane.screen_to_subject(cx, before), pinch.zoom_delta);
                settings.pan(pinch.translation_delta);
            }
            return;
        }
        if response.dragged() {
            return settings.pan(response.drag_delta());
        }
        let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
        let on_screen = gui::from_egui(cx, pointer);
        // The pointer's position is the top left corner of a pixel. Use that pixel's centre.
        let point = self.pane.screen_to_subject(cx, on_screen + Vec2::new(0.5, -0.5) / cx.pixel_ratio());
        settings.hovered = Some(point);

        let factor = ui.input(|input| (input.smooth_scroll_delta.y / SCROLL_PER_DOUBLING).exp2() * input.zoom_delta());
        if factor != 1.0 {
            settings.zoom_about(point, factor);
        }
        let subject = &mut settings.subject;
        match self.pane.piece_at(cx, subject, on_screen).filter(|_| subject.pieces.len() > 1) {
            Some(index) if response.clicked() => subject.pieces[index].outlined ^= true,
            _ if response.clicked() || response.secondary_clicked() => subject.spot = point,
            _ => {}
        }
    }
}

pub fn write_hints(painter: &Painter, area: egui::Rect, hints: &[&str]) {
    let format = theme::TextFormat { size: 14.0, ..theme::NOTE };
    let painter = painter.with_clip_rect(area);
    let write = |at, hint: &&str| format.write(&painter, at, area.width() - 12.0, *hint).left_bottom() + vec2(0.0, 8.0);
    hints.iter().fold(area.min + vec2(12.0, 0.0), write);
}
