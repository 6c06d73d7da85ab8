//! The workloads in husk2d, as a game would write them.

use crate::workload::art::Art;
use crate::workload::bullets::{Gun, LIFE_FRAMES, Shot};
use crate::workload::horde::{self, Enemy};
use crate::workload::movers::Movers;
use crate::workload::{Kind, Random, Workload, spin};
use husk2d::{Action, Animation, Color, Ctx, Image, Node, Result, Sprite, Texture, Vec2};

pub fn build(cx: &mut Ctx, workload: &Workload) -> Result {
    let texture = |Art { size: [width, height], texels }| {
        Texture::from_image(cx, Image::from_rgba(width, height, texels.into_flattened())?)
    };
    let textures = workload.arts().into_iter().map(texture).collect::<Result<Vec<_>>>()?;
    match workload.kind {
        Kind::Movers { side, .. } => add_movers(cx, &textures, Movers::new(workload.count, side, textures.len())),
        Kind::Spin => add_spinners(cx, &textures[0], workload.count),
        Kind::Horde => add_horde(cx, textures, workload.count),
        Kind::Bullets => add_gun(cx, textures[0].clone(), workload.count),
    }
    Ok(())
}

fn sprite_at(cx: &mut Ctx, texture: &Texture, lower_left: [f32; 2]) -> Sprite {
    let sprite = Sprite::new(cx, texture);
    sprite.set_anchor(cx, [0.0, 0.0]);
    sprite.set_position(cx, lower_left);
    sprite
}

fn opaque([red, green, blue]: [u8; 3]) -> Color {
    Color::from_bytes([red, green, blue, 255])
}

fn add_movers(cx: &mut Ctx, textures: &[Texture], Movers { all, max_position, .. }: Movers) {
    let members = textures.iter().cycle().zip(all);
    let mut members = Vec::from_iter(members.map(|(texture, mover)| (sprite_at(cx, texture, mover.position), mover)));
    cx.on_update(move |_: &mut (), cx| {
        for (sprite, mover) in &mut members {
            mover.advance(max_position);
            sprite.set_position(cx, mover.position);
        }
    });
}

fn add_spinners(cx: &mut Ctx, texture: &Texture, count: usize) {
    let mut members = Vec::from_iter(spin::spinners(count).into_iter().map(|spinner| {
        let sprite = Sprite::new(cx, texture);
        sprite.set_position(cx, spinner.center);
        (sprite, spinner)
    }));
    cx.on_update(move |_: &mut (), cx| {
        for (sprite, spinner) in &mut members {
            let pose = spinner.advance();
            sprite.set_rotation(cx, pose.degrees);
            sprite.set_scale(cx, pose.scale);
            sprite.set_color(cx, opaque(pose.tint));
        }
    });
}

fn add_horde(cx: &mut Ctx, textures: Vec<Texture>, count: usize) {
    let walk = Animation::new(&textures[horde::BODY], horde::BODY_FRAME_SECONDS);
    let spawn = move |cx: &mut Ctx, enemy: Enemy| {
        let node = Node::new(cx);
        sprite_at(cx, &textures[horde::SHADOW], [0.0, 0.0]).add_to(cx, node);
        let body = sprite_at(cx, &textures[horde::BODY.start], horde::BODY_LOWER_LEFT).add_to(cx, node);
        body.run(cx, Action::animate(&walk).repeat_forever());
        let bar = Sprite::new(cx, &textures[horde::BAR]).add_to(cx, node);
        bar.set_position(cx, horde::BAR_CENTER);
        bar.set_scale(cx, [enemy.health, 1.0]);
        bar.set_color(cx, opaque(enemy.bar_tint()));
        (node, enemy)
    };
    let mut random = Random::default();
    let mut members = Vec::from_iter((0..count).map(|_| spawn(cx, Enemy::new(&mut random))));
    cx.on_update(move |_: &mut (), cx| {
        horde::replace_some(count, &mut random, |index, enemy| {
            members[index].0.remove(cx);
            members[index] = spawn(cx, enemy);
        });
        for (node, enemy) in &mut members {
            enemy.advance();
            node.set_position(cx, enemy.mover.position);
            node.set_z(cx, enemy.z());
        }
    });
}

fn add_gun(cx: &mut Ctx, texture: Texture, count: usize) {
    let mut gun = Gun::new(count);
    cx.on_update(move |_: &mut (), cx| {
        for Shot { from, to } in gun.fire() {
            let flight = Action::move_by(LIFE_FRAMES as f32 / 60.0, Vec2::from(to) - Vec2::from(from));
            sprite_at(cx, &texture, from).run(cx, flight.then(Action::remove_self()));
        }
    });
}
