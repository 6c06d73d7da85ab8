//! The centre panel: the previews or the GLSL listing, and any errors.

use super::inspector::Inspector;
use super::setup::file_name;
use super::{Controls, Session};
use crate::gui::{Form, Saver, theme, widgets};
use crate::system::{self, IN_BROWSER};
use egui::scroll_area::ScrollSource;
use egui::{Align, CentralPanel, Frame, Label, Layout, Rect, RichText, ScrollArea, TextStyle, Ui, vec2};
use husk2d::{Ctx, Dialect, TranslatedStage};

const MARGIN: i8 = 14;
const GAP: f32 = 10.0;
const CAPTION_HEIGHT: f32 = 24.0;

/// Where the engine should draw each preview.
#[derive(Clone, Copy, Default)]
pub struct Panes {
    pub before: Option<Rect>,
    pub after: Option<Rect>,
}

pub fn show(
    ui: &mut Ui,
    cx: &Ctx,
    form: Form,
    session: &Session,
    controls: &mut Controls,
    inspector: &mut Inspector,
) -> Panes {
    show_errors(ui, cx, session);
    let stages = session.material.as_ref().map(|material| material.program().stages()).unwrap_or_default();
    let margin = if form.is_compact() { GAP as i8 } else { MARGIN };
    let panel = CentralPanel::default().frame(Frame::new().inner_margin(margin)).show(ui, |ui| {
        title(ui, session, &mut controls.saver);
        widgets::options(ui, |ui| {
            if widgets::option(ui, controls.listing.is_none(), "Picture") {
                controls.listing = None;
            }
            for (index, TranslatedStage { pass, stage, .. }) in stages.iter().enumerate() {
                let pass = if stages.len() > 2 { format!(", pass {}", pass + 1) } else { String::new() };
                if widgets::option(ui, controls.listing == Some(index), &format!("GLSL: {stage}{pass}")) {
                    controls.listing = Some(index);
                }
            }
        });
        ui.add_space(2.0);
        controls.listing = controls.listing.filter(|index| *index < stages.len());
        match controls.listing {
            Some(index) => {
                ui.horizontal(|ui| inspector.copy_button(ui, "Copy GLSL", || stages[index].glsl.clone()));
                listing(ui, &stages[index].glsl);
                Panes::default()
            }
            None => panes(ui, cx, session, controls.shows_before),
        }
    });
    panel.inner
}

fn show_errors(ui: &mut Ui, cx: &Ctx, session: &Session) {
    let errors = session.compile_error.iter().chain(cx.reload_errors());
    let mut errors: Vec<String> = errors.map(system::describe).collect();
    errors.dedup();
    let warnings = session.material.as_ref().map(|material| material.program().warnings()).unwrap_or_default();
    if let Some(input_error) = &session.input_error {
        widgets::errors(ui, "That was not taken.", &[system::describe(input_error)]);
    }
    if !errors.is_empty() {
        let heading = match (&session.material, session.switches().is_empty()) {
            (Some(_), _) => widgets::STALE,
            (None, _) if IN_BROWSER => "It does not load. Mend it, and open it again.",
            (None, true) => "It does not load yet. Mend it and save.",
            (None, false) => "It does not load yet. Mend it and save, or try its switches.",
        };
        widgets::errors(ui, heading, &errors);
    } else if !warnings.is_empty() {
        widgets::notice(ui, "Warnings", theme::FIGURES, &warnings);
    }
}

fn title(ui: &mut Ui, session: &Session, saver: &mut Saver) {
    let setup = session.setup();
    let files: Vec<String> = setup.vertex.iter().chain([&setup.path()]).map(|path| file_name(path)).collect();
    let dialect = session.material.as_ref().map_or("", |material| match material.program().dialect() {
        Dialect::Creator2 => "a Creator 2 effect",
        Dialect::Creator3 => "a Creator 3 effect",
        _ => "cocos2d-x, cocos2d-js or axmol",
    });
    let line = vec2(ui.available_width(), ui.spacing().interact_size.y.max(24.0));
    ui.allocate_ui_with_layout(line, Layout::right_to_left(Align::Center), |ui| {
        saver.button(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(RichText::new(files.join(" + ")).heading().color(theme::TEXT)).truncate());
            if ui.available_width() > 110.0 {
                ui.add_space(6.0);
                ui.add(Label::new(dialect).truncate());
            }
        });
    });
}

fn listing(ui: &mut Ui, glsl: &str) {
    let lines: Vec<&str> = glsl.lines().collect();
    Frame::new().fill(theme::WELL).inner_margin(10).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let height = ui.text_style_height(&TextStyle::Monospace);
        ScrollArea::both().scroll_source(ScrollSource::ALL).auto_shrink(false).show_rows(
            ui,
            height,
            lines.len(),
            |ui, shown| {
                for index in shown {
                    let line =
                        RichText::new(format!("{:>4}  {}", index + 1, lines[index])).monospace().color(theme::TEXT);
                    ui.add(Label::new(line).extend());
                }
            },
        );
    });
}

/// Lays out the previews side by side or stacked, whichever shows the image larger.
fn panes(ui: &Ui, cx: &Ctx, session: &Session, shows_before: bool) -> Panes {
    let area = ui.available_rect_before_wrap();
    let image = session.texture.size(cx).as_vec2();
    let captioned = |card: Rect, caption: &str| {
        theme::TITLE.write(ui.painter(), card.min, f32::INFINITY, caption);
        Some(card.with_min_y(card.top() + CAPTION_HEIGHT)).filter(Rect::is_positive)
    };
    let after = if session.material.is_some() { "After" } else { "After: no shader yet" };
    if !shows_before {
        return Panes { before: None, after: captioned(area, after) };
    }
    let zoom = |card: egui::Vec2| (card.x / image.x).min((card.y - CAPTION_HEIGHT) / image.y);
    let beside = vec2((area.width() - GAP) / 2.0, area.height());
    let above = vec2(area.width(), (area.height() - GAP) / 2.0);
    let card = if zoom(beside) >= zoom(above) { beside } else { above }.floor();
    Panes {
        before: captioned(Rect::from_min_size(area.min, card), "Before"),
        after: captioned(Rect::from_min_max(area.max - card, area.max), after),
    }
}
