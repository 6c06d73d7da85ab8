//! The per-sprite outline, built by hand from two shader files, a program and a material.
//! `Sprite::set_ring_outline` does the same in one call. Run it from the repository's root.

use husk2d::{Color, Config, Ctx, LayerGradient, Material, Program, Result, Sprite, Texture};

fn scene(cx: &mut Ctx) -> Result {
    LayerGradient::new(cx, Color::hex(0x3b4078), Color::hex(0x1b1e2e));
    let texture = Texture::load(cx, "assets/art/hero.png")?;
    let hero = Sprite::new(cx, &texture);
    hero.set_position(cx, cx.screen_size() / 2.0);
    hero.set_scale(cx, 3.0);

    let ring = Material::new(&Program::load(cx, "shaders/sprite.vert", "shaders/ring-outline.frag")?);
    ring.set("outlineSize", 3.0);
    ring.set("outlineColor", Color::GREEN);
    ring.set("textureSize", texture.size(cx));
    hero.set_material(cx, &ring);
    Ok(())
}

fn main() -> Result {
    husk2d::run(Config::new("Ring outline", 640, 480), scene)
}
