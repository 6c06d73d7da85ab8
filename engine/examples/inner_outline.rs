//! The inner outline, built by hand from a shader and a material, with a uniform that changes every frame.
//! `Sprite::set_inner_outline` does the same in one call. Run it from the repository's root.

use husk2d::{Color, Config, Ctx, LayerGradient, Material, Program, Result, Sprite, Texture};

fn scene(cx: &mut Ctx) -> Result {
    LayerGradient::new(cx, Color::hex(0x3b4078), Color::hex(0x1b1e2e));
    let hero = Sprite::new(cx, Texture::load(cx, "assets/art/hero.png")?);
    hero.set_position(cx, cx.screen_size() / 2.0);
    hero.set_scale(cx, 3.0);

    let inner = Material::new(&Program::load_file(cx, "shaders/inner-outline.frag")?);
    inner.set("outlineColor", Color::WHITE);
    hero.set_material(cx, &inner);
    cx.on_update(move |_: &mut (), cx| inner.set("outlineSize", 3.0 + (cx.time() * 4.0).sin()));
    Ok(())
}

fn main() -> Result {
    husk2d::run(Config::new("Inner outline", 640, 480), scene)
}
