//! A fox with an outline, walked with the arrow keys.
use husk2d::{Color, Config, Ctx, Key, Outline, Result, Sprite, Texture};

fn scene(cx: &mut Ctx) -> Result {
    cx.camera().set_clear_color(cx, Color::hex(0x2b3042));
    let hero = Sprite::new(cx, Texture::load(cx, "assets/art/hero.png")?);
    hero.set_position(cx, cx.screen_size() / 2.0);
    hero.set_outline(cx, Outline::new(4.0, Color::WHITE));

    cx.on_update(move |_: &mut (), cx| {
        let direction = f32::from(cx.key_down(Key::Right)) - f32::from(cx.key_down(Key::Left));
        hero.set_x(cx, hero.position(cx).x + direction * 200.0 * cx.dt());
    });
    Ok(())
}

fn main() -> Result {
    husk2d::run(Config::new("My first game", 640, 360), scene)
}
