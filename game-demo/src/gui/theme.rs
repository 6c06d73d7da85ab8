//! The demo's colours and text formats.

use egui::epaint::text::{GlyphBitmap, GlyphRasterizer, GlyphRasterizerRequest, RasterizedGlyph};
use egui::style::ScrollStyle;
use egui::{Color32, ColorImage, FontId, Pos2, TextStyle, Theme, vec2};

pub const PAGE: husk2d::Color = husk2d::Color::hex(0x13151d);
pub const PANEL: Color32 = Color32::from_rgb(0x1c, 0x1f, 0x2b);
pub const WELL: Color32 = Color32::from_rgb(0x0c, 0x0d, 0x13);
pub const CONTROL: Color32 = Color32::from_rgb(0x30, 0x35, 0x48);
pub const TEXT: Color32 = Color32::from_rgb(0xf0, 0xf2, 0xf8);
pub const QUIET: Color32 = Color32::from_rgb(0xb4, 0xbb, 0xd0);
pub const ACCENT: Color32 = Color32::from_rgb(0x4d, 0x5f, 0xd8);
pub const FIGURES: Color32 = Color32::from_rgb(0xff, 0xd4, 0x8a);
pub const ERROR_TEXT: Color32 = Color32::from_rgb(0xff, 0x9c, 0x9c);

/// The height of a control that a finger presses.
pub const FINGER_HEIGHT: f32 = 38.0;

pub fn apply(context: &egui::Context) {
    context.set_theme(Theme::Dark);
    context.add_glyph_rasterizer(GlyphRasterizer::new("copy icon", draw_copy_icon));
    context.all_styles_mut(|style| {
        style.text_styles.extend([
            (TextStyle::Body, FontId::proportional(14.0)),
            (TextStyle::Button, FontId::proportional(14.0)),
            (TextStyle::Small, FontId::proportional(12.0)),
            (TextStyle::Heading, FontId::proportional(21.0)),
        ]);
        style.spacing.item_spacing = vec2(6.0, 6.0);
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

pub fn size_controls(context: &egui::Context, is_for_fingers: bool) {
    context.global_style_mut(|style| {
        let spacing = &mut style.spacing;
        *spacing = egui::Spacing { item_spacing: spacing.item_spacing, ..egui::Spacing::default() };
        spacing.button_padding = vec2(7.0, 3.0);
        // Only a bar that always shows can tell that a panel holds more.
        spacing.scroll = ScrollStyle { floating_width: 4.0, dormant_handle_opacity: 0.6, ..ScrollStyle::floating() };
        if is_for_fingers {
            spacing.button_padding = vec2(11.0, 8.0);
            spacing.interact_size = vec2(44.0, FINGER_HEIGHT);
            (spacing.icon_width, spacing.icon_width_inner, spacing.icon_spacing) = (24.0, 14.0, 8.0);
        }
    });
}

/// Draws two sheets for the colour picker's copy button. It asks for an emoji, and egui's emoji fonts take 740 kB.
fn draw_copy_icon(request: &GlyphRasterizerRequest<'_>) -> Option<RasterizedGlyph> {
    const ICON: [&[u8; 7]; 7] = [b"..#####", b"......#", b"#####.#", b"#...#.#", b"#...#.#", b"#...#..", b"#####.."];
    if request.cluster != "📋" {
        return None;
    }
    let cell = (request.font_size_px / 9.0).round().max(1.0) as usize;
    let side = cell * ICON.len();
    let is_ink = |index: usize| ICON[index / side / cell][index % side / cell] == b'#';
    let pixels = (0..side * side).map(|index| if is_ink(index) { Color32::WHITE } else { Color32::TRANSPARENT });
    let image = ColorImage::new([side; 2], pixels.collect());
    let bitmap = GlyphBitmap { image, offset_px: vec2(0.0, -(side as f32)), is_color: false };
    Some(RasterizedGlyph { bitmap, advance_px: side as f32 })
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
