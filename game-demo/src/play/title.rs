//! The title screen and its menu.

use super::assets::GameAssets;
use super::level::{Level, Progress};
use super::ui::{self, BARK, CENTER, GOLD};
use super::{guide, saved};
use crate::system::IN_BROWSER;
use husk2d::{Action, Ctx, Ease, Edge, Outline, Result, Transition};
use std::rc::Rc;

pub struct Title {
    assets: Rc<GameAssets>,
}

impl Title {
    pub fn new(cx: &mut Ctx, assets: Rc<GameAssets>) -> Result<Self> {
        let root = cx.root();
        cx.play_music(&assets.sounds.title, 1.0);
        ui::handle_hotkeys(cx);
        ui::backdrop(cx, &assets);

        let fox = assets.sprite(cx, root, "fox_idle_0", [275.0, 172.0])?;
        fox.set_scale(cx, 1.25);
        fox.run(cx, Action::animate(&assets.sheet.animation("fox_idle_", 0.18)?).repeat_forever());
        let ember = assets.sprite(cx, root, "ember_0", [362.0, 160.0])?;
        ember.run(cx, Action::animate(&assets.sheet.animation("ember_", 0.09)?).repeat_forever());

        let name = ui::text(cx, root, "Emberwood", 100.0, [CENTER.x, 590.0]);
        name.set_color(cx, GOLD);
        name.set_outline(cx, Outline::new(9.0, BARK));
        name.run(cx, Action::move_by(1.8, [0.0, 10.0]).ease(Ease::SineInOut).there_and_back().repeat_forever());
        ui::outlined_text(cx, root, "Gather every ember before the night comes", 26.0, [CENTER.x, 508.0]);

        let menu = ui::menu(cx, root, [CENTER.x, 285.0]);
        ui::item(cx, &assets, menu, "Play", |title: &mut Self, cx| Level::go_to(cx, &title.assets, Progress::START));
        ui::item(cx, &assets, menu, "How to play", Self::open_guide);
        ui::settings_items(cx, &assets, menu);
        if !IN_BROWSER {
            ui::item(cx, &assets, menu, "Quit", |_: &mut (), cx| cx.quit());
        }
        ui::fit_to_fingers(cx, *menu);
        if let best @ 1.. = saved::best_score(cx) {
            ui::outlined_text(cx, root, format!("Best score  {best}"), 28.0, [CENTER.x, 58.0]).set_color(cx, GOLD);
        }
        Ok(Self { assets })
    }

    pub fn go_to(cx: &mut Ctx, assets: &Rc<GameAssets>) {
        let assets = assets.clone();
        cx.with_transition(Transition::fade(0.7)).replace_scene(|cx| Self::new(cx, assets));
    }

    fn open_guide(&mut self, cx: &mut Ctx) {
        let assets = self.assets.clone();
        cx.with_transition(Transition::slide(0.45, Edge::Right)).push_scene(move |cx| guide::scene(cx, &assets));
    }
}
