//! The `view` command: shows a scene file in a window, with hot reload.

use crate::gui::{Gui, widgets};
use husk2d::{Canvas, Ctx, Key, Result, SceneFile};
use std::path::Path;

pub fn view(scene: &Path) -> Result {
    let config = SceneFile::open(scene)?.config();
    let shown = husk2d::run(config, |cx| {
        cx.set_hot_reload(true);
        cx.on_update(|_: &mut (), cx| {
            if cx.key_pressed(Key::Escape) {
                cx.quit();
            }
            cx.set_stats_overlay(cx.has_stats_overlay() != cx.key_pressed(Key::F3));
        });
        cx.on_overlay(show_errors);
        SceneFile::build_live(cx, scene).map(|_| Gui::new())
    });
    shown.map_err(|error| crate::hint_if_no_display(error, "`game-demo render` draws a scene with no display."))
}

fn show_errors(gui: &mut Gui, cx: &mut Ctx, canvas: &Canvas<'_>) -> Result {
    let errors: Vec<String> = cx.reload_errors().map(ToString::to_string).collect();
    if errors.is_empty() { Ok(()) } else { gui.paint(cx, canvas, |ui, _| widgets::errors(ui, widgets::STALE, &errors)) }
}
