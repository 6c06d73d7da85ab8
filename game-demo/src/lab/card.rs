//! A card: the captions and magnifier around one mode's pane, and the pointer's handling over that pane.

use super::cost::Cost;
use super::layout::{Layout, Slot};
use super::settings::Settings;
use crate::exhibit::{self, ErrorMap, Magnifier, Pane, Subject};
use crate::gui::{self, theme};
use egui::{Id, Painter, Sense, Shape, Stroke, Ui, vec2};
use husk2d::Ctx;
use husk2d::glam::Vec2;

/// The scroll distance that doubles the zoom.
const SCROLL_PER_DOUBLING: f32 = 160.0;

pub const HINTS: [&str; 4] = [
    "Point to magnify; right-click to pin.",
    "Drag to pan, and scroll to zoom.",
    "Keys 1 to 7 choose the art.",
    "E shows the errors.",
];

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
        let mode = self.pane.mode;
        let Slot { header, footer, picture, .. } = self.slot;
        let title = theme::TITLE.write(painter, header.min, f32::INFINITY, mode.title());
        theme::NOTE.write(painter, title.right_top() + vec2(8.0, 4.0), f32::INFINITY, mode.method());
        let figures = theme::TextFormat { color: theme::FIGURES, ..theme::NOTE };
        figures.write(painter, title.left_bottom() + vec2(0.0, 2.0), f32::INFINITY, self.cost.to_string());
        theme::NOTE.write(painter, footer.min + vec2(0.0, 5.0), footer.width() - 8.0, mode.note());

        if let Some(error_map) = &self.error_map {
            error_map.paint(cx, painter);
            error_map.write_percentage(painter, header.right_top() + vec2(0.0, 21.0));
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

    fn follow_pointer(&self, ui: &Ui, cx: &Ctx, settings: &mut Settings) {
        let response = ui.interact(self.slot.picture, Id::unique(self.pane.mode.title()), Sense::click_and_drag());
        if response.dragged() {
            let moved = response.drag_delta();
            settings.center -= Vec2::new(moved.x, -moved.y) / settings.zoom;
            return;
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

pub fn write_banner(painter: &Painter, layout: &Layout, subject: &Subject, shows_errors: bool) {
    let name = theme::HEADLINE.write(painter, layout.area.min, f32::INFINITY, &subject.name);
    let at = name.right_top() + vec2(14.0, 7.0);
    let lesson = theme::TextFormat { size: 14.0, ..theme::NOTE };
    if shows_errors {
        return exhibit::write_legend(painter, at + vec2(6.0, 1.0));
    }
    let invitation = if subject.pieces.len() > 1 { " Click one to toggle its outline." } else { "" };
    lesson.write(painter, at, (layout.area.right() - at.x).max(240.0), format!("{}{invitation}", subject.lesson));
}

pub fn write_hints(painter: &Painter, area: egui::Rect) {
    let hints = theme::TextFormat { size: 14.0, ..theme::NOTE };
    let write = |at, hint| hints.write(painter, at, area.width() - 12.0, hint).left_bottom() + vec2(0.0, 8.0);
    HINTS.into_iter().fold(area.min + vec2(12.0, 0.0), write);
}
