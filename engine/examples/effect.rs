//! A Creator effect on a sprite, with hot reload: save `shaders/gallery/dissolve.effect` while it runs.
//! Run it from the repository's root.

use husk2d::{Color, Config, Ctx, Material, Program, Result, Sprite, Texture};

fn scene(cx: &mut Ctx) -> Result {
    cx.set_hot_reload(true);
    cx.camera().set_clear_color(cx, Color::hex(0x2b3042));
    let hero = Sprite::new(cx, Texture::load(cx, "assets/art/hero.png")?);
    hero.set_position(cx, cx.screen_size() / 2.0);
    hero.set_scale(cx, 3.0);

    let dissolve = Material::new(&Program::load_file(cx, "shaders/gallery/dissolve.effect")?);
    dissolve.define(cx, "USE_PATTERN", true)?;
    dissolve.set("pattern", Texture::load(cx, "assets/art/noise.png")?);
    dissolve.set("rimColor", Color::YELLOW);
    hero.set_material(cx, &dissolve);
    cx.on_update(move |_: &mut (), cx| dissolve.set("progress", 0.5 - 0.5 * cx.time().cos()));
    Ok(())
}

fn main() -> Result {
    husk2d::run(Config::new("Effect", 640, 480), scene)
}
