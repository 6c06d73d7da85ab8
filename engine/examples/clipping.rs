//! A round portrait, a tilted window, and a hole in the dark that follows the pointer.
//! Run it from the repository's root.

use husk2d::Vec2;
use husk2d::{Circle, ClippingNode, Color, Config, Ctx, LayerColor, Outline, Result, Shape, Sprite, Texture};

fn disc(cx: &mut Ctx, radius: f32) -> Shape {
    let disc = Shape::new(cx);
    disc.fill(cx, Circle::new(Vec2::ZERO, radius), Color::WHITE);
    disc
}

fn scene(cx: &mut Ctx) -> Result {
    let meadow = Texture::load(cx, "assets/art/meadow.png")?;
    let hero = Texture::load(cx, "assets/art/hero.png")?;
    Sprite::new(cx, &meadow).set_position(cx, [320.0, 180.0]);
    Sprite::new(cx, &hero).set_position(cx, [320.0, 120.0]);

    let dark = LayerColor::new(cx, Color::hex(0x0b1030).with_alpha(0.8));
    let torch = disc(cx, 90.0);
    torch.set_position(cx, [320.0, 130.0]);
    let night = ClippingNode::from_stencil(cx, torch);
    night.set_inverted(cx, true);
    night.add_child(cx, dark);

    let face = Sprite::new(cx, &hero);
    let stencil = disc(cx, 64.0);
    face.set_scale(cx, 1.8);
    face.set_y(cx, -30.0);
    let portrait = ClippingNode::from_stencil(cx, stencil);
    let backing = disc(cx, 70.0);
    backing.set_color(cx, Color::hex(0x6cb4ee));
    portrait.add_child(cx, backing);
    portrait.add_child(cx, face);
    portrait.set_position(cx, [110.0, 250.0]);
    portrait.set_outline(cx, Outline::new(5.0, Color::WHITE));

    let window = ClippingNode::new(cx, [150.0, 110.0]);
    let view = Sprite::new(cx, meadow);
    window.add_child(cx, view);
    window.set_position(cx, [440.0, 210.0]);
    window.set_rotation(cx, 10.0);
    window.set_outline(cx, Outline::new(5.0, Color::WHITE));

    cx.on_update(move |(): &mut (), cx| {
        view.set_x(cx, 75.0 + 120.0 * (cx.time() as f32 / 2.0).sin());
        if let Some(pointer) = cx.pointer() {
            torch.set_position(cx, pointer);
        }
    });
    Ok(())
}

fn main() -> Result {
    husk2d::run(Config::new("Clipping", 640, 360).with_resizable(false), scene)
}
