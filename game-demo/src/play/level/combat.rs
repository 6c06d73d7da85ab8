//! Aiming, and who hits whom.

use super::Level;
use super::foe::{Deed, Foe, QUAKE_RADIUS};
use super::shots::{Missile, Shot};
use super::species::{self, Attack};
use crate::play::kit;
use crate::play::ui::{self, GOLD};
use husk2d::glam::Vec2;
use husk2d::{Action, Ctx, Ease, Node, PlayOptions, Result};
use std::f32::consts::TAU;
use std::mem;

const THROWING_RANGE: f32 = 420.0;
/// The fox can pick a target, and keeps it, this far away.
const AIMING_RANGE: f32 = 660.0;
const QUAKE_ORBS: u8 = 12;
const STREAK_SECONDS: f32 = 5.0;
const LONGEST_STREAK: u32 = 5;
/// A shot moves in steps no longer than this, so that a slow frame cannot carry it through anyone.
const SHOT_STEP_SECONDS: f32 = 1.0 / 50.0;

/// Foes that fall in quick succession are worth more.
#[derive(Default)]
pub struct Streak {
    length: u32,
    last_at: f32,
}

impl Level {
    pub(super) fn aim_at(&mut self, cx: &mut Ctx, body: Node) {
        if self.foe(body).is_some() && self.target.replace(body) != Some(body) {
            self.kit.sounds.select.play(cx);
        }
    }

    /// The nearest foe, or else the next nearest after the target.
    pub(super) fn aim_at_next(&mut self, cx: &mut Ctx) {
        let fox = self.hero.actor.position(cx);
        let distance = |body: &Node| body.position(cx).distance(fox);
        let mut near: Vec<Node> =
            self.foes.iter().map(|foe| foe.actor.body).filter(|it| distance(it) < AIMING_RANGE).collect();
        near.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        let after_target = near.iter().skip_while(|body| Some(**body) != self.target).nth(1);
        if let Some(&body) = after_target.or(near.first()).filter(|_| !cx.is_paused()) {
            self.aim_at(cx, body);
        }
    }

    pub(super) fn fight(&mut self, cx: &mut Ctx) -> Result {
        self.throw(cx)?;
        for index in 0..self.foes.len() {
            let fox = self.hero.actor.position(cx);
            if let Some(deed) = self.foes[index].update(cx, &self.kit, &self.wood, fox)? {
                self.carry_out(cx, deed, self.foes[index].actor.position(cx))?;
            }
        }
        self.collide(cx);
        let steps = (cx.dt() / SHOT_STEP_SECONDS).ceil();
        for _ in 0..steps as u32 {
            self.fly_shots(cx, cx.dt() / steps)?;
        }
        for foe in self.foes.extract_if(.., |foe| foe.health == 0).collect::<Vec<_>>() {
            self.defeat(cx, foe);
        }
        Ok(())
    }

    /// Points that rise from where they were won.
    pub(super) fn award(&mut self, cx: &mut Ctx, points: u32, times: u32, at: Vec2) {
        self.score += points * times;
        let words = if times > 1 { format!("+{points} ×{times}") } else { format!("+{points}") };
        let label = ui::outlined_text(cx, self.wood.sky, words, 24.0 + 2.0 * times as f32, at + Vec2::Y * 70.0);
        label.set_color(cx, GOLD);
        let rise = Action::move_by(0.9, [0.0, 50.0]).ease(Ease::CubicOut);
        label.run(cx, rise.with(Action::delay(0.6).then(Action::fade_out(0.3))).then(Action::remove_self()));
    }

    fn foe(&self, body: Node) -> Option<&Foe> {
        self.foes.iter().find(|foe| foe.actor.body == body)
    }

    fn throw(&mut self, cx: &mut Ctx) -> Result {
        let fox = self.hero.actor.position(cx);
        self.target = self
            .target
            .filter(|body| self.foe(*body).is_some() && body.position(cx).distance(fox) < AIMING_RANGE * 1.2);
        let Some(mark) = self.target.map(|body| body.position(cx)) else { return Ok(()) };
        let direction = (mark - fox).normalize_or(Vec2::X);
        if mark.distance(fox) < THROWING_RANGE
            && self.wood.is_clear_between(cx, fox, mark)
            && self.hero.throw(cx, direction)
        {
            self.shots.push(Shot::new(cx, &self.kit, &self.wood, Missile::Acorn, fox, direction)?);
            self.kit.sounds.throw.play(cx);
        }
        Ok(())
    }

    fn carry_out(&mut self, cx: &mut Ctx, deed: Deed, at: Vec2) -> Result {
        let orb = |cx: &mut Ctx, direction| Shot::new(cx, &self.kit, &self.wood, Missile::Orb, at, direction);
        match deed {
            Deed::Shoot { direction } => self.shots.push(orb(cx, direction)?),
            Deed::Crash => self.thud(cx, at, 1.0),
            Deed::Quake => {
                for index in 0..QUAKE_ORBS {
                    self.shots.push(orb(
                        cx,
                        Vec2::from_angle(self.seconds + TAU * f32::from(index) / f32::from(QUAKE_ORBS)),
                    )?);
                }
                self.thud(cx, at, 3.0);
                if self.hero.actor.position(cx).distance(at) < QUAKE_RADIUS {
                    self.strike_hero(cx, at);
                }
            }
        }
        Ok(())
    }

    fn thud(&self, cx: &mut Ctx, at: Vec2, weight: f32) {
        kit::emit(cx, self.wood.sky, &self.kit.effects.dust, at).set_scale(cx, weight);
        self.kit.sounds.hit.play_with(cx, PlayOptions::new().with_pitch(0.5));
        shake(cx, 4.0 * weight);
    }

    /// Foes hurt the fox and jostle each other, and a charging boar flattens slimes.
    fn collide(&mut self, cx: &mut Ctx) {
        for index in 0..self.foes.len() {
            let (foe, circle) = (&self.foes[index], self.foes[index].actor.circle(cx));
            let is_charging = foe.is_charging();
            if foe.hurts_to_touch() && circle.overlaps(self.hero.actor.circle(cx)) {
                self.strike_hero(cx, circle.center);
            }
            for (_, other) in self.foes.iter_mut().enumerate().filter(|(other, _)| *other != index) {
                match (other.species.attack, other.actor.circle(cx).push_out_of(circle)) {
                    (Attack::Leap, Some(_)) if is_charging => other.wound(cx, other.health),
                    (Attack::Leap | Attack::Charge, Some(push)) => _ = other.actor.walk(cx, &self.wood, push / 2.0),
                    _ => {}
                }
            }
        }
    }

    fn fly_shots(&mut self, cx: &mut Ctx, seconds: f32) -> Result {
        for mut shot in mem::take(&mut self.shots) {
            if shot.fly(cx, &self.wood, seconds) && !self.land(cx, &shot)? {
                self.shots.push(shot);
            } else {
                shot.remove(cx);
            }
        }
        Ok(())
    }

    /// Gives whether it hit anyone.
    fn land(&mut self, cx: &mut Ctx, shot: &Shot) -> Result<bool> {
        let circle = shot.circle(cx);
        if shot.missile == Missile::Orb {
            return Ok(circle.overlaps(self.hero.actor.circle(cx)) && self.strike_hero(cx, circle.center));
        }
        let Some(foe) = self.foes.iter_mut().find(|foe| foe.actor.circle(cx).grown(10.0).overlaps(circle)) else {
            return Ok(false);
        };
        foe.wound(cx, 1);
        self.kit.sounds.hit.play(cx);
        // The king sheds two slimes for each third of its health.
        if foe.species.attack == Attack::Quake && foe.health > 0 && foe.health % (foe.species.health / 3) == 0 {
            let at = foe.actor.position(cx);
            for side in [-40.0, 40.0] {
                self.foes.push(Foe::new(cx, &self.kit, &self.wood, &species::SLIME, at + Vec2::X * side)?);
            }
        }
        Ok(true)
    }

    fn strike_hero(&mut self, cx: &mut Ctx, from: Vec2) -> bool {
        let has_landed = self.hero.take_blow(cx, &self.kit, from);
        if has_landed {
            self.streak.length = 0;
            self.hud.flash(cx);
            shake(cx, 12.0);
        }
        has_landed
    }

    fn defeat(&mut self, cx: &mut Ctx, foe: Foe) {
        let (at, species) = (foe.actor.position(cx), foe.species);
        let kept = if self.seconds - self.streak.last_at < STREAK_SECONDS { self.streak.length } else { 0 };
        self.streak = Streak { length: (kept + 1).min(LONGEST_STREAK), last_at: self.seconds };
        self.award(cx, species.points, self.streak.length, at);
        self.kit.sounds.splat.play_with(cx, PlayOptions::new().with_pitch(0.9 + 0.1 * self.streak.length as f32));
        let splash = kit::emit(cx, self.wood.sky, &self.kit.effects.splat, at + Vec2::Y * species.radius);
        splash.set_color(cx, species.splash);
        splash.set_scale(cx, species.radius / 22.0);
        foe.remove(cx);
    }
}

fn shake(cx: &mut Ctx, strength: f32) {
    let jolt = |way: [f32; 2]| Action::move_by(0.035, Vec2::from(way) * strength).there_and_back();
    cx.camera().run(cx, Action::sequence([[1.0, 0.6], [-0.7, -0.8], [0.4, -0.3]].map(jolt)));
}
