//! Embers, berries, and the gate that the embers open.

use super::species::Attack;
use super::wood::{self, Wood};
use super::{Level, actor, hero};
use crate::play::assets::{self, GameAssets};
use crate::play::ui::GOLD;
use husk2d::glam::Vec2;
use husk2d::{Action, Color, Ctx, Ease, Node, Outline, Result, Sprite};

const REACH: f32 = 46.0;
const POINTS_PER_EMBER: u32 = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum PickupKind {
    Ember,
    /// Restores a heart. It cannot be picked up at full health.
    Berry,
}

pub struct Pickup {
    pub kind: PickupKind,
    pub body: Node,
}

pub struct Gate {
    pub is_open: bool,
    sprite: Sprite,
    marker: Sprite,
}

impl Pickup {
    pub fn new(cx: &mut Ctx, assets: &GameAssets, wood: &Wood, kind: PickupKind, at: Vec2) -> Result<Self> {
        let body = Node::new(cx);
        wood.standing.add_child(cx, body);
        body.set_position(cx, at);
        wood::sort_by_depth(cx, body);
        assets.sprite(cx, body, "shadow", Vec2::ZERO)?.set_scale(cx, 0.6);
        let sprite =
            assets.sprite(cx, body, if kind == PickupKind::Ember { "ember_0" } else { "berry" }, [0.0, 28.0])?;
        sprite.run(cx, Action::move_by(0.7, [0.0, 8.0]).ease(Ease::SineInOut).there_and_back().repeat_forever());
        if kind == PickupKind::Ember {
            sprite.run(cx, Action::animate(&assets.sheet.animation("ember_", 0.09)?).repeat_forever());
            sprite.set_outline(cx, Outline::new(12.0, Color::hex(0xffb23e).with_alpha(0.55)).with_softness(1.0));
            actor::add_marker(cx, assets, body, GOLD, 2.8)?;
        }
        Ok(Self { kind, body })
    }
}

impl Gate {
    pub fn new(cx: &mut Ctx, assets: &GameAssets, wood: &Wood, at: Vec2) -> Result<Self> {
        let sprite = wood.add_prop(cx, assets, "gate_closed", at)?;
        let marker = actor::add_marker(cx, assets, *sprite, Color::hex(0x8d94a8), 3.6)?;
        marker.set_world_position(cx, at);
        Ok(Self { is_open: false, sprite, marker })
    }

    pub fn position(&self, cx: &Ctx) -> Vec2 {
        self.sprite.position(cx)
    }

    fn open(&mut self, cx: &mut Ctx, assets: &GameAssets, wood: &Wood) -> Result {
        let sprite = self.sprite;
        self.is_open = true;
        sprite.set_frame(cx, assets.sheet.frame("gate_open")?);
        let glow = Action::tween(0.7, 6.0, 16.0, move |_: &mut (), cx, width| {
            sprite.set_outline(cx, Outline::new(width, GOLD).with_softness(0.8));
        });
        sprite.run(cx, glow.ease(Ease::SineInOut).there_and_back().repeat_forever());
        self.marker.set_color(cx, Color::hex(0x6cf0ff));
        self.marker.run(cx, Action::scale_by(0.35, 1.7).there_and_back().repeat_forever());
        assets::emit(cx, wood.sky, &assets.effects.gate, self.position(cx) + Vec2::Y * 20.0);
        assets.sounds.gate.play(cx);
        Ok(())
    }
}

impl Level {
    pub(super) fn gather(&mut self, cx: &mut Ctx) -> Result {
        let fox = self.hero.actor.position(cx);
        let is_hurt = self.hero.hearts < hero::MAX_HEARTS;
        let is_taken =
            |it: &Pickup| it.body.position(cx).distance(fox) < REACH && (it.kind == PickupKind::Ember || is_hurt);
        let has_king = self.foes.iter().any(|foe| foe.species.attack == Attack::Quake);
        if let Some(Pickup { kind, body }) =
            self.pickups.iter().position(is_taken).map(|index| self.pickups.remove(index))
        {
            let at = body.position(cx);
            body.remove(cx);
            assets::emit(cx, self.wood.sky, &self.assets.effects.pickup, at + Vec2::Y * 30.0);
            if kind == PickupKind::Berry {
                self.hero.hearts += 1;
                self.assets.sounds.berry.play(cx);
            } else {
                self.award(cx, POINTS_PER_EMBER, 1, at);
                self.assets.sounds.ember.play(cx);
                if self.embers_left() == 0 && has_king {
                    self.hud.announce(cx, "The slime king bars the gate", "");
                }
            }
        }
        if !self.gate.is_open && self.embers_left() == 0 && !has_king {
            self.gate.open(cx, &self.assets, &self.wood)?;
            self.hud.announce(cx, "The gate is open", "It is the blue light on the map");
        }
        Ok(())
    }
}
