//! The shader workbench: shows any Cocos shader on any image, with a control for each uniform and switch.

mod center_panel;
mod command;
mod export;
mod gallery;
mod guess;
mod inspector;
mod picture;
mod preview;
mod session;
mod setup;
mod sidebar;
mod uniform_editor;

#[cfg(test)]
mod tests;

pub use command::run;
pub use setup::UniformValue;

use crate::exhibit::{Backdrop, Background};
use crate::gui::{self, Gui, theme, widgets};
use center_panel::Panes;
use husk2d::{Canvas, Config, Ctx, Event, Filter, Key, Layer, Result};
use inspector::Inspector;
use preview::{Preview, Shading, View};
use session::Session;
use setup::ShaderSetup;

fn config() -> Config {
    Config::new("husk2d shader workbench", 1360, 760).with_min_size(900, 560)
}

struct Workbench {
    session: Session,
    controls: Controls,
    inspector: Inspector,
    before: Preview,
    after: Preview,
    panes: Panes,
    gui: Gui,
    is_file_hovering: bool,
}

/// The settings that affect only the preview. They are not exported with the [`ShaderSetup`].
struct Controls {
    time: f64,
    paused: bool,
    view: View,
    shown_zoom: f32,
    shows_before: bool,
    /// The index of the shader stage whose GLSL is shown instead of the previews.
    listing: Option<usize>,
    typed_path: String,
}

impl Workbench {
    /// If `time` is given, the shader's clock starts paused at that time.
    fn new(cx: &mut Ctx, setup: ShaderSetup, time: Option<f64>) -> Result<Self> {
        cx.set_hot_reload(true);
        cx.camera().set_visibility(cx, Layer::DEFAULT);
        cx.camera().set_clear_color(cx, theme::PAGE);
        let session = Session::new(cx, setup)?;
        let backdrop = Backdrop::new(cx)?;
        let before = Preview::new(cx, "BEFORE", backdrop, &session.texture)?;
        let after = Preview::new(cx, "AFTER", backdrop, &session.texture)?;
        let controls = Controls {
            time: time.unwrap_or(0.0),
            paused: time.is_some(),
            view: View {
                background: Background::Checker,
                filter: Filter::Linear,
                zoom: None,
                post_reads_background: false,
            },
            shown_zoom: 1.0,
            shows_before: true,
            listing: None,
            typed_path: String::new(),
        };
        cx.on_event(Self::handle);
        cx.on_update(Self::update);
        cx.on_overlay(Self::paint);
        let (inspector, panes) = Default::default();
        Ok(Self { session, controls, inspector, before, after, panes, gui: Gui::new(), is_file_hovering: false })
    }

    fn handle(&mut self, cx: &mut Ctx, event: &Event) {
        self.gui.handle(cx, event);
        match event {
            Event::FileHovered(hovers) => self.is_file_hovering = *hovers,
            Event::FileDropped(path) => self.session.open(cx, path),
            Event::KeyDown(Key::Space) if !self.gui.is_typing() => self.controls.paused ^= true,
            _ if gui::asks_to_quit(cx, event) => cx.quit(),
            _ => {}
        }
    }

    fn update(&mut self, cx: &mut Ctx) -> Result {
        let Self { session, controls, .. } = self;
        controls.time += if controls.paused { 0.0 } else { cx.dt().into() };
        cx.set_shader_time(controls.time);
        let shading = match &session.material {
            Some(material) if session.is_post() => Shading::Post(material),
            Some(material) => Shading::Sprite(material),
            None => Shading::Plain,
        };
        for (preview, pane, shading) in
            [(&self.before, self.panes.before, Shading::Plain), (&self.after, self.panes.after, shading)]
        {
            match pane.map(|pane| gui::from_egui_rect(cx, pane)) {
                Some(area) => controls.shown_zoom = preview.show(cx, area, &session.texture, shading, controls.view)?,
                None => preview.hide(cx),
            }
        }
        Ok(())
    }

    fn paint(&mut self, cx: &mut Ctx, canvas: &Canvas<'_>) -> Result {
        let Self { session, controls, inspector, panes, gui, is_file_hovering, .. } = self;
        gui.paint(cx, canvas, |ui, cx| {
            sidebar::show(ui, cx, session, controls);
            inspector.show(ui, cx, session);
            let middle = ui.available_rect_before_wrap();
            *panes = center_panel::show(ui, cx, session, controls, inspector);
            if *is_file_hovering {
                widgets::paint_drop_hint(ui.painter(), middle.shrink(14.0), "Drop a shader or an image");
            }
        })
    }
}
