//! The outline lab: every mode side by side, on the same art.

mod banner;
mod card;
mod controls;
mod cost;
mod layout;
mod settings;

#[cfg(test)]
mod tests;

use crate::exhibit::{Backdrop, Gallery, Magnifier, Mode, Pane};
use crate::gui::{self, Form, Gui, Saver, theme, widgets};
use card::Card;
use controls::Tab;
use cost::Cost;
use husk2d::glam::Vec2;
use husk2d::{Canvas, Config, Ctx, Event, Image, Key, Layers, PixelRect, Result};
use layout::Layout;
use settings::Settings;
use std::path::Path;

const ART_KEYS: [Key; 7] = [Key::Digit1, Key::Digit2, Key::Digit3, Key::Digit4, Key::Digit5, Key::Digit6, Key::Digit7];

pub fn config() -> Config {
    Config::new("husk2d outline lab", 1440, 900).with_min_size(340, 340)
}

pub struct Lab {
    settings: Settings,
    panes: Vec<TimedPane>,
    layout: Layout,
    gui: Gui,
    tab: Tab,
    saver: Saver,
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
        cx.set_profiling(cost::HAS_TIMES);
        let backdrop = Backdrop::new(cx)?;
        let timed_pane =
            |mode| Ok(TimedPane { pane: Pane::new(cx, mode, backdrop, Vec2::ZERO)?, cost: Cost::default() });
        let panes = Mode::ALL.into_iter().map(timed_pane).collect::<Result<_>>()?;
        let mut settings = Settings::new(Gallery::load(cx)?);
        settings.suit_screen(Form::of(cx).screen.size());
        if let Some((path, image)) = own_image {
            settings.show_own_image(cx, path, image)?;
        }
        cx.on_event(Self::handle);
        cx.on_update(Self::update);
        cx.on_overlay(Self::paint);
        let layout = Layout::new(Form::of(cx), &settings);
        Ok(Self {
            settings,
            panes,
            layout,
            gui: Gui::new(),
            tab: Tab::Art,
            saver: Saver::default(),
            is_file_hovering: false,
        })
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
        let form = Form::of(cx);
        self.settings.suit_screen(form.screen.size());
        self.layout = Layout::new(form, &self.settings);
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
        let Self { settings, panes, layout, gui, tab, saver, is_file_hovering } = self;
        let mut cards = Vec::new();
        let appearance = settings.appearance();
        for TimedPane { pane, cost } in panes {
            if let Some(slot) = layout.slot(pane.mode) {
                let magnifier = Magnifier::read(cx, canvas, pane, settings.spot(), slot.lens, settings.magnification)?;
                let error_map = pane.find_errors(cx, canvas, &settings.subject, &appearance)?;
                cards.push(Card { pane, slot, magnifier, error_map, cost });
            }
        }
        let is_saving = saver.is_asked();
        let hints = card::hints(gui.uses_touch());
        gui.paint(cx, canvas, |ui, cx| {
            controls::show(ui, cx, layout.form, tab, settings, if layout.spare.is_none() { hints } else { &[] });
            banner::write(ui.painter(), layout, settings);
            // These would only clutter a saved picture.
            if !is_saving {
                layout.spare.inspect(|area| card::write_hints(ui.painter(), *area, hints));
                banner::show_save_button(ui, layout, saver);
                saver.show_note(ui, cx, layout.area);
            }
            settings.hovered = None;
            for card in &cards {
                card.show(ui, cx, settings);
            }
            if *is_file_hovering {
                widgets::paint_drop_hint(ui.painter(), layout.area, "Drop a PNG, JPEG or WebP image");
            }
        })?;
        if is_saving {
            let stage = gui::from_egui_rect(cx, layout.form.stage());
            let pixels = |units: Vec2| (units * cx.pixel_ratio()).round().as_uvec2();
            let picture = canvas.read(PixelRect { origin: pixels(stage.origin), size: pixels(stage.size) });
            saver.save(cx, picture, "outline-lab");
        }
        Ok(())
    }
}
