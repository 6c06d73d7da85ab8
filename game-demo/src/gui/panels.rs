//! The panels that hold controls: a sidebar on a wide screen, and a drawer with tabs on a small one.

use super::form::{Arrangement, Form};
use super::theme;
use egui::scroll_area::ScrollSource;
use egui::{Button, Frame, Id, Margin, Panel, Rect, RichText, ScrollArea, Ui};
use std::mem;

pub const PADDING: i8 = 14;

#[derive(Clone, Default)]
struct ScrollingPanels(Vec<Rect>);

pub fn sidebar(ui: &mut Ui, panel: Panel, title: &str, contents: impl FnOnce(&mut Ui)) {
    panel.resizable(false).frame(Frame::new().fill(theme::PANEL)).show(ui, |ui| {
        scrolling(ui, title, Margin::same(PADDING), |ui| {
            ui.label(RichText::new(title).heading().color(theme::TEXT));
            contents(ui);
        });
    });
}

/// `contents` shows the open tab.
pub fn drawer<Tab: Copy + PartialEq>(
    ui: &mut Ui,
    form: Form,
    open: &mut Tab,
    tabs: &[(Tab, &str)],
    contents: impl FnOnce(&mut Ui, Tab),
) {
    let panel =
        if form.arrangement == Arrangement::Portrait { Panel::bottom("drawer") } else { Panel::right("drawer") };
    panel.exact_size(form.controls_size()).resizable(false).frame(Frame::new().fill(theme::PANEL)).show(ui, |ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
        let size = egui::vec2(ui.available_width() / tabs.len() as f32, 44.0);
        ui.horizontal(|ui| {
            for &(tab, title) in tabs {
                let is_open = tab == *open;
                let text = RichText::new(title).color(if is_open { theme::TEXT } else { theme::QUIET });
                let button = Button::new(text).corner_radius(0).fill(if is_open { theme::PANEL } else { theme::WELL });
                let response = ui.add_sized(size, button);
                if is_open {
                    ui.painter().hline(response.rect.x_range(), response.rect.top() + 1.5, (3.0, theme::ACCENT));
                }
                if response.clicked() {
                    *open = tab;
                }
            }
        });
        ui.reset_style();
        let title = tabs.iter().find(|(tab, _)| tab == open).map_or("", |(_, title)| title);
        scrolling(ui, title, Margin { top: 4, ..Margin::same(PADDING) }, |ui| contents(ui, *open));
    });
}

/// The margin is inside the scroll area, so that a finger can drag it.
fn scrolling(ui: &mut Ui, name: &str, margin: Margin, contents: impl FnOnce(&mut Ui)) {
    let area = ScrollArea::vertical().id_salt(name).auto_shrink(false).min_scrolled_height(0.0);
    let area = area.scroll_source(ScrollSource::ALL);
    let shown = area.show(ui, |ui| Frame::new().inner_margin(margin).show(ui, contents));
    ui.data_mut(|data| data.get_temp_mut_or_default::<ScrollingPanels>(Id::NULL).0.push(shown.inner_rect));
}

/// Where the frame's panels were. There are none while a pop-up may cover them.
pub(super) fn take_areas(context: &egui::Context) -> Vec<Rect> {
    let areas = context.data_mut(|data| mem::take(data.get_temp_mut_or_default::<ScrollingPanels>(Id::NULL)));
    if egui::Popup::is_any_open(context) { Vec::new() } else { areas.0 }
}
