//! Hover listeners, shapes and buttons.

use super::{SCREEN, grid_cell, sprites};
use husk2d::{Button, Color, Ctx, Figure, Menu, Node, Result, Shape, Stroke};

pub fn hover(cx: &mut Ctx, count: usize) -> Result {
    for (sprite, _) in sprites::scatter(cx, count)? {
        sprite.on_hover(cx, move |_: &mut (), cx, is_over| sprite.set_scale(cx, if is_over { 2.0 } else { 1.0 }));
    }
    Ok(())
}

pub fn circles(cx: &mut Ctx, count: usize) -> Result {
    for index in 0..count {
        let shape = Shape::new(cx);
        shape.set_position(cx, grid_cell(index, count));
        let circle = Figure::circle([0.0, 0.0], 14.0 + (index % 13) as f32);
        shape.fill(cx, circle.clone(), Color::hex(0x4060a0));
        shape.stroke(cx, circle, Stroke::new(2.0, Color::WHITE));
    }
    Ok(())
}

/// Each frame adds the buttons to a new parent, and removes the previous one.
fn refill(cx: &mut Ctx, count: usize, new_parent: fn(&mut Ctx) -> Node) -> Result {
    let mut parent = new_parent(cx);
    cx.on_update(move |_: &mut (), cx| {
        parent.remove(cx);
        parent = new_parent(cx);
        parent.set_position(cx, SCREEN / 2.0);
        for index in 0..count {
            Button::new(cx, format_args!("Level {index}")).add_to(cx, parent);
        }
    });
    Ok(())
}

pub fn menu(cx: &mut Ctx, count: usize) -> Result {
    refill(cx, count, |cx| Menu::column(cx).into())
}

pub fn loose_buttons(cx: &mut Ctx, count: usize) -> Result {
    refill(cx, count, Node::new)
}
