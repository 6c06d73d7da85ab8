//! Sibling sprites, all in view.

use super::{Walker, oval, seeded};
use husk2d::{Color, Ctx, Result, Sprite};

pub(super) fn scatter(cx: &mut Ctx, count: usize) -> Result<Vec<(Sprite, Walker)>> {
    let texture = oval(cx, 8, 4, Color::ORANGE)?;
    let mut random = seeded();
    let member = |_| {
        let sprite = Sprite::new(cx, &texture);
        let walker = Walker::new(&mut random);
        sprite.set_position(cx, walker.position);
        (sprite, walker)
    };
    Ok((0..count).map(member).collect())
}

pub fn still(cx: &mut Ctx, count: usize) -> Result {
    scatter(cx, count).map(drop)
}

pub fn moving(cx: &mut Ctx, count: usize) -> Result {
    let mut members = scatter(cx, count)?;
    cx.on_update(move |_: &mut (), cx| {
        for (sprite, walker) in &mut members {
            sprite.set_position(cx, walker.advance());
        }
    });
    Ok(())
}

pub fn turning(cx: &mut Ctx, count: usize) -> Result {
    let members = scatter(cx, count)?;
    cx.on_update(move |_: &mut (), cx| {
        let turn = (cx.time() * 90.0 % 360.0) as f32;
        for (sprite, walker) in &members {
            sprite.set_rotation(cx, walker.position.x / 4.0 + turn);
        }
    });
    Ok(())
}
