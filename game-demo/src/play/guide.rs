//! The screen that explains the controls and the outlines.

use super::assets::GameAssets;
use super::device::InputDevice;
use super::level::Highlight;
use super::ui::{self, CENTER, GOLD};
use husk2d::{Ctx, Edge, Result, Transition};

/// What the player does, and what comes of it.
struct Instruction {
    input: &'static str,
    effect: &'static str,
}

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

    let device = InputDevice::in_use(cx);
    for (row, Instruction { input, effect }) in (0_u8..).zip(instructions(device)) {
        let y = 508.0 - 44.0 * f32::from(row);
        let input = ui::text(cx, panel, input, 23.0, [305.0, y]);
        let effect = ui::text(cx, panel, effect, 23.0, [335.0, y]);
        input.set_color(cx, GOLD);
        input.set_anchor(cx, [1.0, 0.5]);
        effect.set_anchor(cx, [0.0, 0.5]);
    }
    // Only a mouse hovers.
    let highlights = &HIGHLIGHTS[usize::from(device != InputDevice::KeysAndMouse)..];
    for (column, &(frame, highlight, meaning)) in (0_u8..).zip(highlights) {
        let x = 500.0 + 210.0 * (f32::from(column) - (highlights.len() - 1) as f32 / 2.0);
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
    ui::fit_to_fingers(cx, *menu);
    ui::item(cx, assets, menu, "Back", |_: &mut (), cx| close(cx));
    cx.on_event(|_: &mut (), cx, event| {
        if ui::is_back(event) {
            close(cx);
        }
    });
    Ok(())
}

fn instructions(device: InputDevice) -> [Instruction; 4] {
    let [run, aim, dash, pause] = match device {
        InputDevice::KeysAndMouse => ["W A S D or arrows", "Click a foe, or Tab", "Space", "Escape or P"],
        InputDevice::Touch => ["Drag on the left", "Tap a foe, or the acorn", "The arrows", "The two bars"],
        InputDevice::Gamepad => ["The left stick", "The right bumper", "The lowest button", "Start"],
    };
    let has_keys = device == InputDevice::KeysAndMouse;
    [
        Instruction { input: run, effect: "Run. Gather every ember, then leave by the gate." },
        Instruction { input: aim, effect: "Throw acorns. You throw faster when you stand still." },
        Instruction { input: dash, effect: "Dash. Nothing can hurt you while you do." },
        Instruction {
            input: pause,
            effect: if has_keys { "Pause. M mutes, and F11 fills the screen." } else { "Pause." },
        },
    ]
}

fn close(cx: &mut Ctx) {
    cx.with_transition(Transition::slide(0.45, Edge::Left)).pop_scene();
}
