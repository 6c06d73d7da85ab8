//! Animations from a Cocos sprite sheet. Its frames are trimmed and rotated, and the outline follows each frame.
//! Run it from the repository's root.

use husk2d::{Action, Color, Config, Ctx, Outline, Result, Sprite, SpriteSheet};

fn scene(cx: &mut Ctx) -> Result {
    cx.camera().set_clear_color(cx, Color::hex(0x2b3042));
    let sheet = SpriteSheet::load(cx, "assets/game/sprites.plist")?;

    let tree = Sprite::new(cx, sheet.frame("tree_0")?);
    tree.set_anchor(cx, [0.5, 0.0]);
    tree.set_position(cx, [110.0, 10.0]);

    for (prefix, x) in [("fox_run_", 270.0), ("boar_walk_", 400.0), ("slime_idle_", 520.0), ("wisp_", 630.0)] {
        let animation = sheet.animation(prefix, 0.1)?;
        let sprite = Sprite::new(cx, sheet.frame(&format!("{prefix}0"))?);
        sprite.set_position(cx, [x, 100.0]);
        sprite.set_outline(cx, Outline::new(3.0, Color::WHITE));
        sprite.run(cx, Action::animate(&animation).repeat_forever());
    }
    Ok(())
}

fn main() -> Result {
    husk2d::run(Config::new("Sprite sheet", 720, 280).with_resizable(false), scene)
}
