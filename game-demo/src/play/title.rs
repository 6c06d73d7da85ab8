//! The first screen.

use super::kit::Kit;
use super::level::{Journey, Level};
use super::ui::{self, BARK, CENTER, GOLD};
use super::{guide, saved};
use husk2d::{Action, Ctx, Ease, Edge, Outline, Result, Transition};
use std::rc::Rc;

pub struct Title {
    kit: Rc<Kit>,
}

impl Title {
    pub fn new(cx: &mut Ctx, kit: Rc<Kit>) -> Result<Self> {
        let root = cx.root();
        cx.play_music(&kit.sounds.title, 1.0);
        ui::answer_hotkeys(cx);
        ui::backdrop(cx, &kit);

        let fox = kit.sprite(cx, root, "fox_idle_0", [275.0, 172.0])?;
        fox.set_scale(cx, 1.25);
        fox.run(cx, Action::animate(&kit.sheet.animation("fox_idle_", 0.18)?).repeat_forever());
        let ember = kit.sprite(cx, root, "ember_0", [362.0, 160.0])?;
        ember.run(cx, Action::animate(&kit.sheet.animation("ember_", 0.09)?).repeat_forever());

        let name = ui::text(cx, root, "Emberwood", 100.0, [CENTER.x, 590.0]);
        name.set_color(cx, GOLD);
        name.set_outline(cx, Outline::new(9.0, BARK));
        name.run(cx, Action::move_by(1.8, [0.0, 10.0]).ease(Ease::SineInOut).there_and_back().repeat_forever());
        ui::outlined_text(cx, root, "Gather every ember before the night comes", 26.0, [CENTER.x, 508.0]);

        let menu = ui::menu(cx, root, [CENTER.x, 285.0]);
        ui::item(cx, &kit, menu, "Play", |title: &mut Self, cx| Level::go_to(cx, &title.kit, Journey::START));
        ui::item(cx, &kit, menu, "How to play", Self::open_guide);
        ui::settings_items(cx, &kit, menu);
        ui::item(cx, &kit, menu, "Quit", |_: &mut (), cx| cx.quit());
        if let best @ 1.. = saved::best_score(cx) {
            ui::outlined_text(cx, root, format!("Best score  {best}"), 28.0, [CENTER.x, 66.0]).set_color(cx, GOLD);
        }
        Ok(Self { kit })
    }

    pub fn go_to(cx: &mut Ctx, kit: &Rc<Kit>) {
        let kit = kit.clone();
        cx.with_transition(Transition::fade(0.7)).replace_scene(|cx| Self::new(cx, kit));
    }

    fn open_guide(&mut self, cx: &mut Ctx) {
        let kit = self.kit.clone();
        cx.with_transition(Transition::slide(0.45, Edge::Right)).push_scene(move |cx| guide::scene(cx, &kit));
    }
}
