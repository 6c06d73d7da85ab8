//! The pause menu, which keeps running while the level is paused.

use super::Level;
use crate::play::assets::GameAssets;
use crate::play::title::Title;
use crate::play::ui::{self, CENTER, GOLD};
use husk2d::{Action, Color, Ctx, Ease, LayerColor, Menu, Node, Result};

pub struct PauseMenu {
    shade: LayerColor,
    panel: Node,
    menu: Menu,
}

impl PauseMenu {
    pub fn new(cx: &mut Ctx, assets: &GameAssets, hud: Node) -> Result<Self> {
        let shade = LayerColor::new(cx, Color::BLACK.with_alpha(0.55));
        hud.add_child(cx, shade);
        shade.set_inherits_pause(cx, false);
        shade.set_visible(cx, false);
        let panel = ui::panel(cx, assets, *shade, [400.0, 430.0], CENTER)?;
        ui::text(cx, panel, "Paused", 46.0, [200.0, 366.0]).set_color(cx, GOLD);
        let menu = ui::menu(cx, panel, [200.0, 180.0]);
        ui::item(cx, assets, menu, "Resume", |level: &mut Level, cx| level.set_paused(cx, false));
        ui::settings_items(cx, assets, menu);
        ui::item(cx, assets, menu, "Quit to title", |level: &mut Level, cx| Title::go_to(cx, &level.assets));
        Ok(Self { shade, panel, menu })
    }

    pub fn set_open(&self, cx: &mut Ctx, open: bool) {
        if open && !cx.is_paused() {
            cx.pause();
            self.menu.focus(cx, self.menu.buttons(cx)[0]);
            ui::fit_to_fingers(cx, self.panel);
            self.panel.set_y(cx, CENTER.y - 24.0);
            self.panel.stop_actions(cx);
            self.panel.run(cx, Action::move_to(0.22, CENTER).ease(Ease::BackOut));
        } else if !open {
            cx.resume();
        }
        self.shade.set_visible(cx, open);
    }
}
