//! The controls: the shader, the image, the view and the clock. On a small screen the inspector is a tab among them.

use super::gallery::SAMPLES;
use super::inspector::Inspector;
use super::setup::Shader;
use super::{Controls, Session};
use crate::gui::widgets::{self, BACKGROUNDS, FILTERS, choose, option, row, rows, section};
use crate::gui::{Form, panels, theme};
use crate::system::IN_BROWSER;
use egui::{DragValue, Panel, Slider, Ui};
use husk2d::Ctx;

const INSPECTOR_WIDTH: f32 = 300.0;
const TABS: [(Tab, &str); 3] = [(Tab::Shader, "Shader"), (Tab::Settings, "Settings"), (Tab::View, "View")];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Shader,
    Settings,
    View,
}

pub fn show(
    ui: &mut Ui,
    cx: &mut Ctx,
    form: Form,
    session: &mut Session,
    controls: &mut Controls,
    inspector: &mut Inspector,
) {
    let mut open = controls.tab;
    let mut contents = |ui: &mut Ui, tab| match tab {
        Tab::Shader => {
            section(ui, "GALLERY");
            gallery(ui, cx, session);
            section(ui, "IMAGE");
            images(ui, cx, session);
            section(ui, "YOUR OWN SHADER OR IMAGE");
            own_files(ui, cx, form, session, controls);
        }
        Tab::Settings => inspector.show(ui, cx, form, session),
        Tab::View => {
            section(ui, "RUN IT");
            placement(ui, session, controls);
            section(ui, "TIME");
            clock(ui, controls);
            section(ui, "VIEW");
            view(ui, controls);
            ui.add_space(4.0);
            if !IN_BROWSER {
                ui.small("Save the shader, a chunk or an image in any editor, and it shows here. Space pauses.");
            } else if !form.is_for_fingers {
                ui.small("Space pauses.");
            }
        }
    };
    if form.is_compact() {
        panels::drawer(ui, form, &mut open, &TABS, contents);
    } else {
        panels::sidebar(ui, Panel::left("sidebar").exact_size(form.controls_size()), "Shader workbench", |ui| {
            contents(ui, Tab::Shader);
            contents(ui, Tab::View);
        });
        let right = Panel::right("inspector").exact_size(INSPECTOR_WIDTH.max(form.controls_size()));
        panels::sidebar(ui, right, "Settings", |ui| contents(ui, Tab::Settings));
    }
    controls.tab = open;
}

fn own_files(ui: &mut Ui, cx: &mut Ctx, form: Form, session: &mut Session, controls: &mut Controls) {
    if IN_BROWSER {
        let how = if form.is_for_fingers { "Tap Open." } else { "Drop it here, or click Open." };
        ui.small(format!("{how} Choose a shader together with its chunks or its vertex shader."));
    } else if let Some(path) = widgets::path_field(ui, &mut controls.typed_path, "Drop or name a file") {
        session.open(cx, vec![path]);
    }
}

fn gallery(ui: &mut Ui, cx: &mut Ctx, session: &mut Session) {
    widgets::options(ui, |ui| {
        for sample in &SAMPLES {
            let chosen = matches!(session.setup().shader, Shader::Sample(shown) if std::ptr::eq(shown, sample));
            if option(ui, chosen, sample.title) {
                session.start(cx, sample.setup());
            }
        }
    });
}

fn images(ui: &mut Ui, cx: &Ctx, session: &mut Session) {
    widgets::options(ui, |ui| {
        for picture in session.pictures() {
            if option(ui, session.setup().picture == picture, &picture.name()) {
                session.show(cx, picture);
            }
        }
    });
}

fn placement(ui: &mut Ui, session: &mut Session, controls: &mut Controls) {
    let mut post = session.is_post();
    choose(ui, &mut post, &[(false, "On the sprite"), (true, "As a post pass")]);
    if post != session.is_post() {
        session.set_post(post);
    }
    let reads = egui::Checkbox::new(&mut controls.view.post_reads_background, "The pass reads the background too");
    ui.add_enabled(post, reads).on_hover_text("Otherwise its input is clear around the sprite, as an outline needs.");
}

fn clock(ui: &mut Ui, controls: &mut Controls) {
    ui.horizontal(|ui| {
        let label = if controls.paused { "Play" } else { "Pause" };
        let size = if widgets::is_for_fingers(ui) { [66.0, theme::FINGER_HEIGHT] } else { [58.0, 22.0] };
        controls.paused ^= ui.add_sized(size, egui::Button::new(label).selected(controls.paused)).clicked();
        if ui.button("Restart").clicked() {
            controls.time = 0.0;
        }
        let seconds = DragValue::new(&mut controls.time).range(0.0..=f64::from(f32::MAX)).speed(0.01).fixed_decimals(2);
        let response = ui.add(seconds.suffix(" s")).on_hover_text("Drag to scrub");
        controls.paused |= response.dragged() || response.has_focus();
    });
}

fn view(ui: &mut Ui, controls: &mut Controls) {
    let Controls { view, shown_zoom, .. } = controls;
    rows(ui, "view", |ui| {
        row(ui, "Zoom", |ui| {
            widgets::leave_room_for_fit(ui);
            let slider = Slider::new(shown_zoom, 0.05..=16.0).logarithmic(true).clamping(egui::SliderClamping::Edits);
            if ui.add(slider.custom_formatter(|zoom, _| format!("{zoom:.2}"))).changed() {
                view.zoom = Some(*shown_zoom);
            }
            if option(ui, view.zoom.is_none(), "Fit") {
                view.zoom = None;
            }
        });
        row(ui, "Filter", |ui| choose(ui, &mut view.filter, &FILTERS));
    });
    ui.label("Background");
    choose(ui, &mut view.background, &BACKGROUNDS);
    ui.checkbox(&mut controls.shows_before, "Show before and after");
}
