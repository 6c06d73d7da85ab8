//! The lab's controls.

use super::settings::{Choice, Motion, Settings, ZOOMS};
use crate::exhibit::{DEFAULT_OUTLINE_COLOR, ExactStyle, Mode};
use crate::gui::widgets::{self, BACKGROUNDS, FILTERS, choose, option, row, rows, section};
use crate::gui::{Form, panels, theme};
use crate::system::IN_BROWSER;
use egui::{Button, Checkbox, Color32, Grid, Panel, RichText, Slider, Ui, vec2};
use husk2d::{Color, Ctx, PixelArt};

const SWATCHES: [Color; 5] = [DEFAULT_OUTLINE_COLOR, Color::GREEN, Color::hex(0xffd23c), Color::WHITE, Color::BLACK];
const MOTIONS: [(Motion, &str); 3] = [(Motion::Still, "Still"), (Motion::Drift, "Drift"), (Motion::Spin, "Spin")];
const SHAPES: [(Option<PixelArt>, &str); 3] =
    [(None, "Round"), (Some(PixelArt::Square), "Square"), (Some(PixelArt::Diamond), "Diamond")];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Art,
    Outline,
    View,
    Modes,
}

const TABS: [(Tab, &str); 4] =
    [(Tab::Art, "Art"), (Tab::Outline, "Outline"), (Tab::View, "View"), (Tab::Modes, "Modes")];

/// A sidebar shows all the tabs, one under another.
pub fn show(ui: &mut Ui, cx: &Ctx, form: Form, open: &mut Tab, settings: &mut Settings, hints: &[&str]) {
    let mut contents = |ui: &mut Ui, tab| match tab {
        Tab::Art => {
            section(ui, "ART");
            art(ui, settings);
            own_image(ui, cx, form, settings);
            section(ui, "SCENES OF THE TWO RECIPES");
            presets(ui, settings);
        }
        Tab::Outline => {
            section(ui, "OUTLINE");
            outline(ui, settings);
            section(ui, "EXACT MODES ONLY");
            exact_style(ui, settings);
        }
        Tab::View => {
            section(ui, "VIEW");
            view(ui, settings);
        }
        Tab::Modes => {
            section(ui, "MODES");
            modes(ui, settings);
        }
    };
    if form.is_compact() {
        panels::drawer(ui, form, open, &TABS, |ui, tab| {
            contents(ui, tab);
            if tab == Tab::Art {
                ui.small(hints.join(" "));
            }
        });
    } else {
        panels::sidebar(ui, Panel::left("controls").exact_size(form.controls_size()), "Outline lab", |ui| {
            TABS.into_iter().for_each(|(tab, _)| contents(ui, tab));
            ui.small(hints.join(" "));
        });
    }
}

fn art(ui: &mut Ui, settings: &mut Settings) {
    widgets::options(ui, |ui| {
        for index in 0..settings.gallery.art.len() {
            if option(ui, settings.choice == Choice::Art(index), &settings.gallery.art[index].name) {
                settings.show_art(index);
            }
        }
    });
}

fn own_image(ui: &mut Ui, cx: &Ctx, form: Form, settings: &mut Settings) {
    if IN_BROWSER {
        let how = if form.is_for_fingers { "tap Open" } else { "drop it here, or click Open" };
        ui.small(format!("For your own image, {how}."));
    } else if let Some(path) = widgets::path_field(ui, &mut settings.typed_path, "Drop or name an image") {
        settings.open(cx, &path);
    }
    if let Some(open_error) = settings.open_error.as_ref().filter(|_| !form.is_compact()) {
        ui.label(RichText::new(open_error).size(13.0).color(theme::ERROR_TEXT));
    }
}

fn presets(ui: &mut Ui, settings: &mut Settings) {
    ui.horizontal(|ui| {
        if option(ui, settings.choice == Choice::CharacterPreset, "Character at scale 3") {
            settings.show_character_preset();
        }
        if option(ui, settings.choice == Choice::TreesPreset, "Three trees") {
            settings.show_trees_preset();
        }
    });
}

fn outline(ui: &mut Ui, settings: &mut Settings) {
    rows(ui, "outline", |ui| {
        row(ui, "Width", |ui| {
            let slider = Slider::new(&mut settings.width, 0.0..=32.0).step_by(0.25).max_decimals(2);
            ui.add(slider).on_hover_text("In texels of the art");
        });
        row(ui, "Colour", |ui| {
            ui.add_enabled_ui(!settings.shows_errors, |ui| color(ui, &mut settings.color));
        });
    });
    ui.checkbox(&mut settings.shows_errors, "Show errors against the true outline")
        .on_hover_text("Greys the art, and paints each pixel where a mode differs from a round band of this width.");
    ui.checkbox(&mut settings.camera_width_follows_zoom, "Camera's width grows with zoom")
        .on_hover_text("The recipe measures its width on the screen. This scales it to match the other modes.");
}

fn exact_style(ui: &mut Ui, settings: &mut Settings) {
    // The error view always draws a plain round band. Show that in the controls, but keep the user's choices for later.
    let mut plain = ExactStyle::default();
    let is_free = !settings.shows_errors;
    let mut grouped = settings.style.grouped;
    let style = if is_free { &mut settings.style } else { &mut plain };
    ui.add_enabled_ui(is_free, |ui| {
        rows(ui, "exact", |ui| {
            row(ui, "Softness", |ui| {
                ui.add(Slider::new(&mut style.softness, 0.0..=1.0).fixed_decimals(2));
            });
        });
        choose(ui, &mut style.pixel_art, &SHAPES);
    });
    ui.horizontal(|ui| {
        ui.add_enabled(is_free, Checkbox::new(&mut style.knockout, "Knockout")).on_hover_text("Leaves the art out");
        ui.checkbox(&mut grouped, "One silhouette").on_hover_text("Outlines the sprites as a group");
    });
    settings.style.grouped = grouped;
}

fn color(ui: &mut Ui, color: &mut Color) {
    let [r, g, b, _] = color.to_bytes();
    let mut rgb = [r, g, b];
    if ui.color_edit_button_srgb(&mut rgb).changed() {
        *color = Color::from_bytes([rgb[0], rgb[1], rgb[2], 255]);
    }
    for swatch in SWATCHES {
        let [r, g, b, _] = swatch.to_bytes();
        let side = if widgets::is_for_fingers(ui) { 30.0 } else { 18.0 };
        ui.spacing_mut().button_padding = vec2(7.0, 0.0);
        let button = Button::new("").small().fill(Color32::from_rgb(r, g, b)).corner_radius(side / 2.0);
        let button = button.min_size(vec2(side, side));
        if ui.add(button.stroke((1.0, theme::CONTROL))).clicked() {
            *color = swatch;
        }
    }
}

fn view(ui: &mut Ui, settings: &mut Settings) {
    rows(ui, "view", |ui| {
        row(ui, "Zoom", |ui| {
            widgets::leave_room_for_fit(ui);
            let mut zoom = settings.zoom;
            let slider =
                ui.add(Slider::new(&mut zoom, ZOOMS).logarithmic(true).custom_formatter(|it, _| format!("{it:.2}")));
            if slider.changed() {
                (settings.zoom, settings.fits) = (zoom, false);
            }
            if option(ui, settings.fits, "Fit") {
                settings.fit();
            }
        });
        row(ui, "Rotation", |ui| {
            let slider = Slider::new(&mut settings.rotation, -180.0..=180.0).suffix("°");
            ui.add(slider.custom_formatter(|degrees, _| format!("{degrees:.0}")));
        });
        row(ui, "Magnifier", |ui| {
            ui.add(Slider::new(&mut settings.magnification, 2.0..=24.0).integer().suffix("×"));
        });
        row(ui, "Motion", |ui| choose(ui, &mut settings.motion, &MOTIONS));
        row(ui, "Filter", |ui| choose(ui, &mut settings.filter, &FILTERS));
    });
    ui.label("Background");
    ui.add_enabled_ui(!settings.shows_errors, |ui| choose(ui, &mut settings.background, &BACKGROUNDS));
    ui.checkbox(&mut settings.shows_frames, "Show each sprite's frame");
}

fn modes(ui: &mut Ui, settings: &mut Settings) {
    let gap = if widgets::is_for_fingers(ui) { 20.0 } else { 6.0 };
    Grid::new("modes").spacing([gap, 3.0]).show(ui, |ui| {
        let (recipes, exact): (Vec<Mode>, Vec<Mode>) = Mode::ALL.iter().partition(|it| !matches!(it, Mode::Exact(_)));
        for (index, recipe) in recipes.iter().enumerate() {
            for &mode in [recipe].into_iter().chain(exact.get(index)) {
                if ui.checkbox(&mut settings.modes.contains(&mode), mode.title()).changed() {
                    settings.toggle_mode(mode);
                }
            }
            ui.end_row();
        }
    });
}
