//! A forest that stands still, sorted by y. Each tree is a parent with three sprites.

use super::{SCREEN, oval, screen_point, seeded};
use husk2d::{Color, Ctx, Node, Result, Sprite, Vec2};

/// In screens along each side, so that about 1% of a spread forest is in view.
const SPREAD: f32 = 10.0;

/// Returns a function that plants one more tree.
fn plant(cx: &mut Ctx, count: usize, screens: f32) -> Result<impl FnMut(&mut Ctx) -> Node + use<>> {
    let parts = [
        (oval(cx, 16, 6, Color::BLACK.with_alpha(0.4))?, 0.0),
        (oval(cx, 4, 14, Color::hex(0x8a5a3a))?, 6.0),
        (oval(cx, 16, 16, Color::hex(0x4a9a50))?, 16.0),
    ];
    let mut random = seeded();
    let mut plant_one = move |cx: &mut Ctx| {
        let tree = Node::new(cx);
        let position = screen_point(&mut random) * screens;
        tree.set_position(cx, position);
        tree.set_z(cx, -position.y as i32);
        for (texture, y) in &parts {
            Sprite::new(cx, texture).add_to(cx, tree).set_y(cx, *y);
        }
        tree
    };
    for _ in 0..count {
        plant_one(cx);
    }
    Ok(plant_one)
}

/// Each frame plants a tree and fells the previous one, so that the count holds.
fn plant_with_spawn(cx: &mut Ctx, count: usize, screens: f32) -> Result {
    let mut plant_one = plant(cx, count, screens)?;
    let mut newest = plant_one(cx);
    cx.on_update(move |_: &mut (), cx| {
        newest.remove(cx);
        newest = plant_one(cx);
    });
    Ok(())
}

pub fn in_view(cx: &mut Ctx, count: usize) -> Result {
    plant(cx, count, 1.0).map(drop)
}

pub fn in_view_with_spawn(cx: &mut Ctx, count: usize) -> Result {
    plant_with_spawn(cx, count, 1.0)
}

pub fn spread(cx: &mut Ctx, count: usize) -> Result {
    plant(cx, count, SPREAD).map(drop)
}

pub fn spread_with_spawn(cx: &mut Ctx, count: usize) -> Result {
    plant_with_spawn(cx, count, SPREAD)
}

/// The camera circles over a spread forest.
pub fn scrolling(cx: &mut Ctx, count: usize) -> Result {
    cx.on_update(|_: &mut (), cx| {
        let offset = Vec2::from_angle(cx.time() as f32 / 4.0) * SCREEN;
        cx.camera().set_position(cx, SCREEN * SPREAD / 2.0 + offset);
    });
    spread(cx, count)
}
