//! The sidebar.

use super::layout::SIDEBAR_WIDTH;
use super::settings::{Choice, Motion, Settings, ZOOMS};
use crate::exhibit::{INK, Mode};
use crate::gui::theme;
use crate::gui::widgets::{self, BACKGROUNDS, FILTERS, choose, option, row, rows, section};
use egui::{Button, Color32, Grid, Panel, RichText, Slider, Ui, vec2};
use husk2d::{Color, Ctx};

const SWATCHES: [Color; 5] = [INK, Color::GREEN, Color::hex(0xffd23c), Color::WHITE, Color::BLACK];
const MOTIONS: [(Motion, &str); 3] = [(Motion::Still, "Still"), (Motion::Drift, "Drift"), (Motion::Spin, "Spin")];
const HINTS: &str = "On a picture: point to magnify, right-click to pin the magnifier, drag to pan, scroll to zoom. \
                     Keys 1 to 7 choose the art.";

pub fn show(ui: &mut Ui, cx: &Ctx, settings: &mut Settings) {
    widgets::sidebar(ui, Panel::left("controls").exact_size(SIDEBAR_WIDTH), "Outline lab", |ui| {
        ui.spacing_mut().slider_width = 112.0;
        section(ui, "ART");
        art(ui, settings);
        own_image(ui, cx, settings);
        section(ui, "SCENES OF THE TWO RECIPES");
        presets(ui, settings);
        section(ui, "OUTLINE");
        outline(ui, settings);
        section(ui, "VIEW");
        view(ui, settings);
        section(ui, "MODES");
        modes(ui, settings);
        ui.add_space(4.0);
        ui.small(HINTS);
    });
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

fn own_image(ui: &mut Ui, cx: &Ctx, settings: &mut Settings) {
    if let Some(path) = widgets::path_field(ui, &mut settings.typed_path, "Drop or name an image") {
        settings.open(cx, &path);
    }
    if let Some(trouble) = &settings.trouble {
        ui.label(RichText::new(trouble).size(13.0).color(theme::TROUBLE));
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
        row(ui, "Colour", |ui| color(ui, &mut settings.color));
    });
    ui.checkbox(&mut settings.camera_width_follows_zoom, "Camera's width grows with zoom")
        .on_hover_text("The recipe measures its width on the screen. This scales it to match the other modes.");
}

fn color(ui: &mut Ui, color: &mut Color) {
    let [r, g, b, _] = color.to_bytes();
    let mut rgb = [r, g, b];
    if ui.color_edit_button_srgb(&mut rgb).changed() {
        *color = Color::from_bytes([rgb[0], rgb[1], rgb[2], 255]);
    }
    for swatch in SWATCHES {
        let [r, g, b, _] = swatch.to_bytes();
        let button =
            Button::new("").small().fill(Color32::from_rgb(r, g, b)).corner_radius(9).min_size(vec2(18.0, 18.0));
        if ui.add(button.stroke((1.0, theme::CONTROL))).clicked() {
            *color = swatch;
        }
    }
}

fn view(ui: &mut Ui, settings: &mut Settings) {
    rows(ui, "view", |ui| {
        row(ui, "Zoom", |ui| {
            ui.spacing_mut().slider_width = 74.0;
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
            ui.add(Slider::new(&mut settings.power, 3.0..=24.0).integer().suffix("×"));
        });
        row(ui, "Motion", |ui| choose(ui, &mut settings.motion, &MOTIONS));
        row(ui, "Filter", |ui| choose(ui, &mut settings.filter, &FILTERS));
    });
    ui.label("Background");
    choose(ui, &mut settings.background, &BACKGROUNDS);
    ui.checkbox(&mut settings.shows_frames, "Show each sprite's frame");
}

fn modes(ui: &mut Ui, settings: &mut Settings) {
    Grid::new("modes").show(ui, |ui| {
        let (first_column, second_column) = Mode::ALL.split_at(Mode::ALL.len() / 2);
        for pair in first_column.iter().zip(second_column) {
            for mode in [*pair.0, *pair.1] {
                if ui.checkbox(&mut settings.modes.contains(&mode), mode.title()).changed() {
                    settings.toggle_mode(mode);
                }
            }
            ui.end_row();
        }
    });
}
