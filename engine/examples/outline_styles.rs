//! Stacked outlines, a drop shadow, and outlines that a material paints: a gradient, marching dashes and flames.
//! The shaders are in `shaders/outlines`, and reload when you save them. Run it from the repository's root.

use husk2d::{Color, Config, Ctx, Material, Outline, Program, Result, Sprite, Texture};

fn sprite(cx: &mut Ctx, name: &str, x: f32) -> Result<Sprite> {
    let sprite = Sprite::new(cx, Texture::load(cx, format!("assets/art/{name}.png"))?);
    sprite.set_position(cx, [x, 115.0]);
    Ok(sprite)
}

fn material(cx: &Ctx, name: &str) -> Result<Material> {
    Ok(Material::new(&Program::load_file(cx, format!("shaders/outlines/{name}.frag"))?))
}

fn scene(cx: &mut Ctx) -> Result {
    cx.set_hot_reload(true);
    cx.camera().set_clear_color(cx, Color::hex(0x3d4560));
    let white = Outline::new(4.0, Color::WHITE);

    let rings = [white.clone(), Outline::new(9.0, Color::hex(0x2ec4b6)), Outline::new(12.0, Color::hex(0x14182a))];
    sprite(cx, "hero", 90.0)?.set_outlines(cx, rings);

    let shadow = Outline::new(10.0, Color::BLACK.with_alpha(0.55)).with_softness(0.8).with_offset([8.0, -8.0]);
    sprite(cx, "hero", 245.0)?.set_outlines(cx, [white, shadow]);

    let gradient = material(cx, "gradient")?;
    gradient.set("u_farColor", Color::hex(0xe0338c));
    sprite(cx, "hero", 410.0)?.set_outlines(cx, [Outline::new(14.0, Color::hex(0xffe066)).with_material(&gradient)]);

    let dashes = material(cx, "dashes")?;
    dashes.set("u_dashes", 16.0);
    dashes.set("u_speed", 1.5);
    let marching = Outline::new(4.0, Color::WHITE).with_material(&dashes);
    let slime = sprite(cx, "slime", 570.0)?;
    slime.set_scale(cx, 1.3);
    slime.set_outlines(cx, [marching, Outline::new(4.0, Color::hex(0x14182a)).into()]);

    let flames = material(cx, "flames")?;
    sprite(cx, "hero", 735.0)?.set_outlines(cx, [Outline::new(44.0, Color::WHITE).with_material(&flames)]);
    Ok(())
}

fn main() -> Result {
    husk2d::run(Config::new("Outline styles", 830, 240).with_resizable(false), scene)
}
