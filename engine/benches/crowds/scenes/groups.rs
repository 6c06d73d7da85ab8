//! Outlined groups: a body that holds a weapon, with one outline round both.

use super::{Walker, oval, seeded};
use husk2d::{Color, Ctx, Node, Outline, Result, Sprite};

#[derive(Clone, Copy)]
pub enum Motion {
    Still,
    /// Each group moves as a whole.
    Moving,
    /// Each weapon swings, so every silhouette is new in every frame.
    Changing,
}

struct Fighter {
    group: Node,
    weapon: Sprite,
    walker: Walker,
}

fn fighters(cx: &mut Ctx, count: usize) -> Result<Vec<Fighter>> {
    let body = oval(cx, 24, 32, Color::hex(0x7ac46a))?;
    let blade = oval(cx, 36, 6, Color::GRAY)?;
    let mut random = seeded();
    let fighter = |_| {
        let group = Node::new(cx);
        let walker = Walker::new(&mut random);
        group.set_position(cx, walker.position);
        Sprite::new(cx, &body).add_to(cx, group);
        let weapon = Sprite::new(cx, &blade).add_to(cx, group);
        weapon.set_anchor(cx, [0.0, 0.5]);
        weapon.set_rotation(cx, random.f32() * 360.0);
        Fighter { group, weapon, walker }
    };
    Ok((0..count).map(fighter).collect())
}

pub fn plain(cx: &mut Ctx, count: usize) -> Result {
    fighters(cx, count).map(drop)
}

pub fn add(cx: &mut Ctx, count: usize, motion: Motion) -> Result {
    let mut fighters = fighters(cx, count)?;
    for fighter in &fighters {
        fighter.group.set_outline(cx, Outline::new(3.0, Color::WHITE));
    }
    cx.on_update(move |_: &mut (), cx| {
        for Fighter { group, weapon, walker } in &mut fighters {
            match motion {
                Motion::Still => break,
                Motion::Moving => group.set_position(cx, walker.advance()),
                Motion::Changing => weapon.set_rotation(cx, (weapon.rotation(cx) + 3.0) % 360.0),
            }
        }
    });
    Ok(())
}
