//! Nodes and sprites: the tree, anchors, draw order, colour, frames, filters and blend modes.
//! `docs/nodes.md` explains each panel. Run it from the repository's root.

use husk2d::{Blend, Circle, Color, Config, Ctx, Filter, Label, Node, Rect, Result, Shape, Sprite, SpriteFrame};
use husk2d::{Stroke, Texture, Vec2};

const PANEL_SIZE: Vec2 = Vec2::new(320.0, 220.0);
const GUIDE: Color = Color::hex(0xffd23c);

fn tree(cx: &mut Ctx, panel: Node) -> Result {
    let fox = Sprite::new(cx, Texture::load(cx, "assets/art/hero.png")?).add_to(cx, panel);
    let slime = Sprite::new(cx, Texture::load(cx, "assets/art/slime.png")?).add_to(cx, fox);
    slime.set_position(cx, fox.size(cx)); // the fox's upper right corner
    slime.set_scale(cx, 0.6);
    fox.set_rotation(cx, 20.0); // the slime rotates with the fox
    show_box_and_anchor(cx, fox);
    Ok(())
}

fn anchors(cx: &mut Ctx, panel: Node) -> Result {
    let art = Texture::load(cx, "assets/art/slime.png")?;
    for (anchor, x) in [([0.5, 0.5], -100.0), ([0.5, 0.0], -10.0), ([0.0, 0.0], 60.0)] {
        let slime = Sprite::new(cx, &art).add_to(cx, panel);
        slime.set_anchor(cx, anchor);
        slime.set_position(cx, [x, -15.0]);
        slime.set_rotation(cx, 15.0);
        slime.set_scale(cx, 0.8);
        show_box_and_anchor(cx, slime);
    }
    Ok(())
}

fn draw_order(cx: &mut Ctx, panel: Node) -> Result {
    let art = Texture::load(cx, "assets/art/slime.png")?;
    let fox = Sprite::new(cx, Texture::load(cx, "assets/art/hero.png")?).add_to(cx, panel);
    let in_front = Sprite::new(cx, &art).add_to(cx, fox);
    let behind = Sprite::new(cx, &art).add_to(cx, fox);
    behind.set_z(cx, -1);
    behind.set_position(cx, [5.0, 45.0]);
    in_front.set_position(cx, [91.0, 45.0]);
    Ok(())
}

fn color_and_opacity(cx: &mut Ctx, panel: Node) -> Result {
    let tinted = fox_with_slime(cx, panel, -75.0)?;
    let faded = fox_with_slime(cx, panel, 60.0)?;
    tinted.set_color(cx, Color::hex(0xff5050)); // the fox alone
    faded.set_opacity(cx, 0.4); // the fox and its child
    Ok(())
}

fn frames_and_filters(cx: &mut Ctx, panel: Node) -> Result {
    let texture = Texture::load(cx, "assets/art/knight.png")?;
    let smooth = Sprite::new(cx, &texture);
    let crisp = Sprite::new(cx, &texture);
    crisp.set_filter(cx, Filter::Nearest);
    let top_half = Sprite::new(cx, SpriteFrame::new(&texture, [0.0, 0.0, 24.0, 12.0])?);
    top_half.set_filter(cx, Filter::Nearest);
    top_half.set_flipped_x(cx, true);
    for (knight, x) in [(smooth, -100.0), (crisp, 0.0), (top_half, 100.0)] {
        panel.add_child(cx, knight);
        knight.set_x(cx, x);
        knight.set_scale(cx, 4.0);
    }
    Ok(())
}

fn blends(cx: &mut Ctx, panel: Node) -> Result {
    let ground = Rect::from_center(Vec2::ZERO, [296.0, 110.0]);
    Shape::new(cx).add_to(cx, panel).fill(cx, ground, Color::hex(0xa06a48));
    let art = Texture::load(cx, "assets/art/slime.png")?;
    for (blend, x) in [(Blend::Normal, -108.0), (Blend::Add, -36.0), (Blend::Multiply, 36.0), (Blend::Screen, 108.0)] {
        let slime = Sprite::new(cx, &art).add_to(cx, panel);
        slime.set_blend(cx, blend);
        slime.set_x(cx, x);
        slime.set_scale(cx, 0.85);
    }
    Ok(())
}

fn fox_with_slime(cx: &mut Ctx, panel: Node, x: f32) -> Result<Sprite> {
    let fox = Sprite::new(cx, Texture::load(cx, "assets/art/hero.png")?).add_to(cx, panel);
    fox.set_x(cx, x);
    let slime = Sprite::new(cx, Texture::load(cx, "assets/art/slime.png")?).add_to(cx, fox);
    slime.set_position(cx, [85.0, 22.0]);
    slime.set_scale(cx, 0.6);
    Ok(fox)
}

/// Draws the sprite's content box, and a dot at its anchor.
fn show_box_and_anchor(cx: &mut Ctx, sprite: Sprite) {
    let size = sprite.size(cx);
    let guides = Shape::new(cx).add_to(cx, sprite);
    guides.stroke(cx, Rect { origin: Vec2::ZERO, size }, Stroke::new(1.5, GUIDE));
    let anchor = Circle::new(sprite.anchor(cx) * size, 5.0);
    guides.fill(cx, anchor, GUIDE);
    guides.stroke(cx, anchor, Stroke::new(1.5, Color::BLACK));
}

/// Adds a caption, and returns an empty node at the centre of the space above that caption.
fn add_panel(cx: &mut Ctx, column: u8, row: u8, caption: &str) -> Node {
    let panel = Node::new(cx);
    panel.set_position(cx, PANEL_SIZE * Vec2::new(f32::from(column) + 0.5, 1.55 - f32::from(row)));
    let label = Label::new(cx, caption).add_to(cx, panel);
    label.set_font_size(cx, 16.0);
    label.set_y(cx, -95.0);
    panel
}

fn scene(cx: &mut Ctx) -> Result {
    cx.camera().set_clear_color(cx, Color::hex(0x2b3042));
    let panel = add_panel(cx, 0, 0, "A child follows its parent");
    tree(cx, panel)?;
    let panel = add_panel(cx, 1, 0, "Three anchors, at one height");
    anchors(cx, panel)?;
    let panel = add_panel(cx, 2, 0, "Children at z = -1 and z = 0");
    draw_order(cx, panel)?;
    let panel = add_panel(cx, 0, 1, "A parent's colour, and its opacity");
    color_and_opacity(cx, panel)?;
    let panel = add_panel(cx, 1, 1, "Linear, nearest, and a flipped frame");
    frames_and_filters(cx, panel)?;
    let panel = add_panel(cx, 2, 1, "Normal, add, multiply, screen");
    blends(cx, panel)
}

fn main() -> Result {
    husk2d::run(Config::new("Nodes and sprites", 960, 440).with_resizable(false), scene)
}
