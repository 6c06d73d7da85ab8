//! Hover, tap and drag, with per-pixel hit tests. The wheel zooms. Run it from the repository's root.

use husk2d::{Action, Color, Config, Ctx, HitArea, Outline, Result, Sprite, Texture};

fn scene(cx: &mut Ctx) -> Result {
    cx.camera().set_clear_color(cx, Color::hex(0x2b3042));
    for (file, x) in [("tree", 220.0), ("hero", 310.0), ("slime", 420.0)] {
        let sprite = Sprite::new(cx, Texture::load(cx, format!("assets/art/{file}.png"))?);
        sprite.set_position(cx, [x, 180.0]);
        sprite.set_hit_area(cx, HitArea::Pixels);
        sprite.on_hover(cx, move |_: &mut (), cx, is_over| {
            sprite.set_outline(cx, is_over.then(|| Outline::new(3.0, Color::WHITE)));
        });
        sprite.on_tap(cx, move |_: &mut (), cx, _| sprite.run(cx, Action::jump_by(0.4, [0.0, 0.0], 40.0, 1)));
        sprite.on_drag(cx, move |_: &mut (), cx, drag| sprite.set_position(cx, sprite.position(cx) + drag.delta));
    }
    cx.on_update(|_: &mut (), cx| cx.camera().set_zoom(cx, cx.camera().zoom(cx) * 1.1_f32.powf(cx.wheel().y)));
    Ok(())
}

fn main() -> Result {
    husk2d::run(Config::new("Pointer", 640, 360).with_resizable(false), scene)
}
