//! The demo's colours and text formats.

use egui::{Color32, FontId, Pos2, TextStyle, Theme, vec2};

pub const PAGE: husk2d::Color = husk2d::Color::hex(0x13151d);
pub const PANEL: Color32 = Color32::from_rgb(0x1c, 0x1f, 0x2b);
pub const WELL: Color32 = Color32::from_rgb(0x0c, 0x0d, 0x13);
pub const CONTROL: Color32 = Color32::from_rgb(0x30, 0x35, 0x48);
pub const TEXT: Color32 = Color32::from_rgb(0xf0, 0xf2, 0xf8);
pub const QUIET: Color32 = Color32::from_rgb(0xb4, 0xbb, 0xd0);
pub const ACCENT: Color32 = Color32::from_rgb(0x4d, 0x5f, 0xd8);
pub const FIGURES: Color32 = Color32::from_rgb(0xff, 0xd4, 0x8a);
pub const ERROR_TEXT: Color32 = Color32::from_rgb(0xff, 0x9c, 0x9c);

pub fn apply(context: &egui::Context) {
    context.set_theme(Theme::Dark);
    context.all_styles_mut(|style| {
        style.text_styles.extend([
            (TextStyle::Body, FontId::proportional(14.0)),
            (TextStyle::Button, FontId::proportional(14.0)),
            (TextStyle::Small, FontId::proportional(12.0)),
            (TextStyle::Heading, FontId::proportional(21.0)),
        ]);
        style.spacing.item_spacing = vec2(6.0, 6.0);
        style.spacing.button_padding = vec2(7.0, 3.0);
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, WELL);
        (visuals.selection.bg_fill, visuals.selection.stroke.color) = (ACCENT, TEXT);
        visuals.slider_trailing_fill = true;
        visuals.widgets.noninteractive.fg_stroke.color = QUIET;
        let idle = &mut visuals.widgets.inactive;
        (idle.bg_fill, idle.weak_bg_fill, idle.fg_stroke.color) = (CONTROL, CONTROL, TEXT);
    });
}

/// The size and colour of a piece of text.
#[derive(Clone, Copy)]
pub struct TextFormat {
    pub size: f32,
    pub color: Color32,
}

pub const HEADLINE: TextFormat = TextFormat { size: 22.0, color: TEXT };
pub const TITLE: TextFormat = TextFormat { size: 17.0, color: TEXT };
pub const NOTE: TextFormat = TextFormat { size: 13.0, color: QUIET };

impl TextFormat {
    /// Writes `text` with its top left at `at`, wrapped at `width`. Returns the rectangle that the text covers.
    pub fn write(self, painter: &egui::Painter, at: Pos2, width: f32, text: impl Into<String>) -> egui::Rect {
        let galley = painter.layout(text.into(), FontId::proportional(self.size), self.color, width);
        let taken = egui::Rect::from_min_size(at, galley.size());
        painter.galley(at, galley, self.color);
        taken
    }
}
