//! Acorns and orbs in flight.

use super::actor::DANGER;
use super::wood::Wood;
use crate::play::assets::GameAssets;
use husk2d::glam::Vec2;
use husk2d::{Action, Circle, Ctx, Outline, Result, Sprite};

/// A shot is drawn this far above its position on the ground.
const HEIGHT: Vec2 = Vec2::new(0.0, 30.0);
const RADIUS: f32 = 11.0;

#[derive(Clone, Copy, PartialEq)]
pub enum ShotKind {
    /// Thrown by the fox.
    Acorn,
    Orb,
}

pub struct Shot {
    pub kind: ShotKind,
    pub velocity: Vec2,
    sprite: Sprite,
    seconds_left: f32,
}

impl Shot {
    pub fn new(
        cx: &mut Ctx,
        assets: &GameAssets,
        wood: &Wood,
        kind: ShotKind,
        from: Vec2,
        direction: Vec2,
    ) -> Result<Self> {
        let (frame, speed, seconds_left) = match kind {
            ShotKind::Acorn => ("acorn", 820.0, 0.6),
            ShotKind::Orb => ("orb", 250.0, 3.0),
        };
        let sprite = assets.sprite(cx, wood.sky, frame, from + HEIGHT)?;
        match kind {
            ShotKind::Acorn => _ = sprite.run(cx, Action::rotate_by(0.3, 360.0).repeat_forever()),
            ShotKind::Orb => sprite.set_outline(cx, Outline::new(3.0, DANGER)),
        }
        Ok(Self { kind, velocity: direction * speed, sprite, seconds_left })
    }

    pub fn circle(&self, cx: &Ctx) -> Circle {
        Circle::new(self.sprite.position(cx) - HEIGHT, RADIUS)
    }

    /// Moves the shot. Returns whether it is still in the air.
    pub fn fly(&mut self, cx: &mut Ctx, wood: &Wood, seconds: f32) -> bool {
        self.sprite.set_position(cx, self.sprite.position(cx) + self.velocity * seconds);
        self.seconds_left -= seconds;
        self.seconds_left > 0.0 && !wood.is_hedge(cx, self.circle(cx).center)
    }

    pub fn remove(&self, cx: &mut Ctx) {
        self.sprite.run(cx, Action::scale_to(0.08, 0.0).then(Action::remove_self()));
    }
}
