//! The outline lab: every mode side by side, on the same art.

mod card;
mod controls;
mod cost;
mod layout;
mod settings;

#[cfg(test)]
mod tests;

use crate::exhibit::{Backdrop, Gallery, Magnifier, Mode, Pane};
use crate::gui::{self, Gui, theme, widgets};
use card::Card;
use cost::Cost;
use husk2d::glam::Vec2;
use husk2d::{Canvas, Config, Ctx, Event, Image, Key, Layers, Result};
use layout::Layout;
use settings::Settings;
use std::path::Path;

const ART_KEYS: [Key; 7] = [Key::Digit1, Key::Digit2, Key::Digit3, Key::Digit4, Key::Digit5, Key::Digit6, Key::Digit7];

pub fn config() -> Config {
    Config::new("husk2d outline lab", 1440, 900).with_min_size(1260, 640)
}

pub struct Lab {
    settings: Settings,
    panes: Vec<TimedPane>,
    layout: Layout,
    gui: Gui,
    is_file_hovering: bool,
}

struct TimedPane {
    pane: Pane,
    cost: Cost,
}

impl Lab {
    pub fn new(cx: &mut Ctx, own_image: Option<(&Path, Image)>) -> Result<Self> {
        cx.camera().set_visibility(cx, Layers::NONE);
        cx.camera().set_clear_color(cx, theme::PAGE);
        cx.set_profiling(true);
        let backdrop = Backdrop::new(cx)?;
        let timed_pane =
            |mode| Ok(TimedPane { pane: Pane::new(cx, mode, backdrop, Vec2::ZERO)?, cost: Cost::default() });
        let panes = Mode::ALL.into_iter().map(timed_pane).collect::<Result<_>>()?;
        let mut settings = Settings::new(Gallery::load(cx)?);
        if let Some((path, image)) = own_image {
            settings.show_own_image(cx, path, image)?;
        }
        cx.on_event(Self::handle);
        cx.on_update(Self::update);
        cx.on_overlay(Self::paint);
        let layout = Layout::new(cx.screen_size(), &settings);
        Ok(Self { settings, panes, layout, gui: Gui::new(), is_file_hovering: false })
    }

    fn handle(&mut self, cx: &mut Ctx, event: &Event) {
        self.gui.handle(cx, event);
        match event {
            Event::FileHovered(hovers) => self.is_file_hovering = *hovers,
            Event::FileDropped(path) => self.settings.open(cx, path),
            _ if gui::asks_to_quit(cx, event) => cx.quit(),
            Event::KeyDown(key) if !self.gui.is_typing() => {
                if let Some(index) = ART_KEYS.iter().position(|it| it == key) {
                    self.settings.show_art(index);
                }
                self.settings.shows_errors ^= *key == Key::E;
            }
            _ => {}
        }
    }

    fn update(&mut self, cx: &mut Ctx) -> Result {
        self.layout = Layout::new(cx.screen_size(), &self.settings);
        self.settings.advance(cx.dt(), self.layout.picture_size());
        let appearance = self.settings.appearance();
        for TimedPane { pane, cost } in &mut self.panes {
            cost.record(cx.dt(), pane.stats(cx));
            match self.layout.slot(pane.mode) {
                Some(slot) => {
                    pane.show(cx, gui::from_egui_rect(cx, slot.picture), &self.settings.subject, &appearance)?
                }
                None => pane.hide(cx),
            }
        }
        Ok(())
    }

    fn paint(&mut self, cx: &mut Ctx, canvas: &Canvas<'_>) -> Result {
        let Self { settings, panes, layout, gui, is_file_hovering } = self;
        let mut cards = Vec::new();
        let appearance = settings.appearance();
        for TimedPane { pane, cost } in panes {
            if let Some(slot) = layout.slot(pane.mode) {
                let magnifier = Magnifier::read(cx, canvas, pane, settings.spot(), slot.lens, settings.magnification)?;
                let error_map = pane.find_errors(cx, canvas, &settings.subject, &appearance)?;
                cards.push(Card { pane, slot, magnifier, error_map, cost });
            }
        }
        gui.paint(cx, canvas, |ui, cx| {
            controls::show(ui, cx, settings, layout.spare.is_none());
            layout.spare.inspect(|area| card::write_hints(ui.painter(), *area));
            card::write_banner(ui.painter(), layout, &settings.subject, appearance.shows_errors);
            settings.hovered = None;
            for card in &cards {
                card.show(ui, cx, settings);
            }
            if *is_file_hovering {
                widgets::paint_drop_hint(ui.painter(), layout.area, "Drop a PNG, JPEG or WebP image");
            }
        })
    }
}
