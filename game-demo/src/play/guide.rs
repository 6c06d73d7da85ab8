//! The screen that explains the keys and the outlines.

use super::assets::GameAssets;
use super::level::Highlight;
use super::ui::{self, CENTER, GOLD};
use husk2d::{Ctx, Edge, Result, Transition};

const KEYS: [(&str, &str); 4] = [
    ("W A S D or arrows", "Run. Gather every ember, then leave by the gate."),
    ("Click a foe, or Tab", "Throw acorns at it. You throw faster when you stand still."),
    ("Space", "Dash. Nothing can hurt you while you do."),
    ("Escape", "Pause. M mutes, and F11 fills the screen."),
];
const HIGHLIGHTS: [(&str, Highlight, &str); 4] = [
    ("slime_idle_0", Highlight::Hovered, "Click to aim"),
    ("wisp_0", Highlight::Target, "Your target"),
    ("boar_windup_0", Highlight::Danger(0.6), "About to strike!"),
    ("fox_idle_0", Highlight::HiddenHero, "Behind a tree"),
];

pub fn scene(cx: &mut Ctx, assets: &GameAssets) -> Result {
    ui::handle_hotkeys(cx);
    ui::backdrop(cx, assets);
    let panel = ui::panel(cx, assets, cx.root(), [1000.0, 640.0], CENTER)?;
    ui::text(cx, panel, "How to play", 46.0, [500.0, 578.0]).set_color(cx, GOLD);

    for (row, (keys, meaning)) in (0_u8..).zip(KEYS) {
        let y = 508.0 - 44.0 * f32::from(row);
        let keys = ui::text(cx, panel, keys, 23.0, [285.0, y]);
        let meaning = ui::text(cx, panel, meaning, 23.0, [315.0, y]);
        keys.set_color(cx, GOLD);
        keys.set_anchor(cx, [1.0, 0.5]);
        meaning.set_anchor(cx, [0.0, 0.5]);
    }
    for (column, (frame, highlight, meaning)) in (0_u8..).zip(HIGHLIGHTS) {
        let x = 185.0 + 210.0 * f32::from(column);
        let is_hidden = highlight == Highlight::HiddenHero;
        if is_hidden {
            assets.sprite(cx, panel, "tree_0", [x, 256.0])?.set_scale(cx, 0.68);
        }
        let sprite = assets.sprite(cx, panel, frame, [x, if is_hidden { 234.0 } else { 200.0 }])?;
        sprite.set_anchor(cx, [0.5, 0.0]);
        sprite.set_outline(cx, highlight.outline().with_knockout(is_hidden));
        ui::text(cx, panel, meaning, 22.0, [x, 160.0]);
    }

    let menu = ui::menu(cx, panel, [500.0, 78.0]);
    ui::item(cx, assets, menu, "Back", |_: &mut (), cx| close(cx));
    cx.on_event(|_: &mut (), cx, event| {
        if ui::is_back(event) {
            close(cx);
        }
    });
    Ok(())
}

fn close(cx: &mut Ctx) {
    cx.with_transition(Transition::slide(0.45, Edge::Left)).pop_scene();
}
