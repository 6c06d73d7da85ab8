//! The exact outline: a border, a pulsing glow, pixel art, and one silhouette around a group.
use husk2d::{Color, Config, Ctx, Filter, Node, Outline, OutlineUnits, PixelArt, Result, Sprite, Texture};

const WIDEST_GLOW: f32 = 28.0;

fn sprite(cx: &mut Ctx, name: &str, position: [f32; 2]) -> Result<Sprite> {
    let sprite = Sprite::new(cx, Texture::load(cx, format!("assets/art/{name}.png"))?);
    sprite.set_position(cx, position);
    Ok(sprite)
}

fn scene(cx: &mut Ctx) -> Result {
    cx.camera().set_clear_color(cx, Color::hex(0x2b3042));
    sprite(cx, "hero", [90.0, 130.0])?.set_outline(cx, Outline::new(6.0, Color::WHITE));

    let knight = sprite(cx, "knight", [430.0, 130.0])?;
    knight.set_scale(cx, 5.0);
    knight.set_filter(cx, Filter::Nearest);
    knight.set_outline(cx, Outline::new(1.0, Color::WHITE).with_pixel_art(PixelArt::Diamond));

    let crowd = Node::new(cx);
    for position in [[590.0, 140.0], [650.0, 136.0], [620.0, 114.0]] {
        let slime = sprite(cx, "slime", position)?;
        crowd.add_child(cx, slime);
    }
    crowd.set_outline(cx, Outline::new(4.0, Color::WHITE).with_units(OutlineUnits::Screen));

    let twigs = sprite(cx, "twigs", [260.0, 130.0])?;
    let glow = Outline::new(WIDEST_GLOW, Color::hex(0xffd23c)).with_softness(1.0);
    twigs.prepare_outline(cx, &glow)?;
    cx.on_update(move |_: &mut (), cx| {
        let fraction = 0.7 + 0.3 * (cx.time() as f32 * 3.0).sin();
        twigs.set_outline(cx, glow.clone().with_width(WIDEST_GLOW * fraction));
    });
    Ok(())
}

fn main() -> Result {
    husk2d::run(Config::new("Outlines", 740, 260).with_resizable(false), scene)
}
