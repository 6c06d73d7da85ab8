//! The fox, which the player controls.

use super::actor::{self, Actor, Pose};
use super::controls::Intent;
use super::wood::Wood;
use crate::play::assets::{self, GameAssets};
use husk2d::glam::Vec2;
use husk2d::{Action, Color, Ctx, Ease, Result};

pub const MAX_HEARTS: u32 = 5;
const RADIUS: f32 = 18.0;
const RUN_SPEED: f32 = 255.0;
const DASH_SPEED: f32 = 800.0;
const DASH_SECONDS: f32 = 0.2;
const DASH_PERIOD: f32 = 1.0;
const STAGGER_SPEED: f32 = 430.0;
const STAGGER_SECONDS: f32 = 0.18;
/// How long the fox is invulnerable after a blow.
const SAFE_SECONDS: f32 = 1.6;
const THROWS_PER_SECOND_STILL: f32 = 3.4;
const THROWS_PER_SECOND_RUNNING: f32 = 1.7;

const IDLE: Pose = Pose("fox_idle_", 0.18);
const RUN: Pose = Pose("fox_run_", 0.075);
const DASH: Pose = Pose("fox_dash_", 1.0);
const HURT: Pose = Pose("fox_hurt_", 1.0);

pub struct Hero {
    pub actor: Actor,
    pub hearts: u32,
    /// The direction in which the fox last ran, dashed or was knocked.
    heading: Vec2,
    is_steered: bool,
    since_dash: f32,
    since_blow: f32,
    /// Rises from 0 after each throw. The fox can throw again at 1.
    wind_up: f32,
}

impl Hero {
    pub fn new(cx: &mut Ctx, assets: &GameAssets, wood: &Wood, at: Vec2, hearts: u32) -> Result<Self> {
        let actor = Actor::new(cx, assets, wood, IDLE, RADIUS, at)?;
        actor::add_marker(cx, assets, actor.body, Color::WHITE, 3.4)?;
        Ok(Self {
            actor,
            hearts,
            heading: Vec2::X,
            is_steered: false,
            since_dash: DASH_PERIOD,
            since_blow: SAFE_SECONDS,
            wind_up: 1.0,
        })
    }

    pub fn update(&mut self, cx: &mut Ctx, assets: &GameAssets, wood: &Wood, intent: Intent) -> Result {
        let steering = intent.steering;
        self.is_steered = steering != Vec2::ZERO;
        let is_carried = self.since_dash < DASH_SECONDS || self.since_blow < STAGGER_SECONDS;
        if !is_carried {
            self.heading = steering.normalize_or(self.heading);
            self.actor.face(cx, steering);
            if intent.dashes && self.dash_readiness() == 1.0 {
                self.since_dash = 0.0;
                self.actor.face(cx, self.heading);
                assets.sounds.dash.play(cx);
                assets::emit(cx, wood.floor, &assets.effects.dust, self.actor.position(cx));
            }
        }
        let (pose, velocity) = if self.since_blow < STAGGER_SECONDS {
            (HURT, self.heading * STAGGER_SPEED)
        } else if self.since_dash < DASH_SECONDS {
            (DASH, self.heading * DASH_SPEED)
        } else {
            (if self.is_steered { RUN } else { IDLE }, steering * RUN_SPEED)
        };
        self.actor.walk(cx, wood, velocity * cx.dt());
        self.since_dash += cx.dt();
        self.since_blow += cx.dt();
        let throws = if pose == IDLE { THROWS_PER_SECOND_STILL } else { THROWS_PER_SECOND_RUNNING };
        self.wind_up = (self.wind_up + throws * cx.dt()).min(1.0);
        self.actor.set_pose(cx, pose)
    }

    /// How far the dash has recharged, from 0 to 1.
    pub fn dash_readiness(&self) -> f32 {
        (self.since_dash / DASH_PERIOD).min(1.0)
    }

    /// Starts a throw if the fox is ready. Returns whether it was ready.
    pub fn throw(&mut self, cx: &mut Ctx, direction: Vec2) -> bool {
        let is_ready = self.wind_up == 1.0;
        if is_ready {
            self.wind_up = 0.0;
            if !self.is_steered {
                self.actor.face(cx, direction);
            }
        }
        is_ready
    }

    /// Takes a heart, unless the fox is invulnerable. Returns whether the blow landed.
    pub fn take_blow(&mut self, cx: &mut Ctx, assets: &GameAssets, from: Vec2) -> bool {
        // Invulnerability outlasts the dash slightly, so that a dodge that looks successful is successful.
        if self.since_dash < DASH_SECONDS + 0.08 || self.since_blow < SAFE_SECONDS {
            return false;
        }
        (self.hearts, self.since_blow) = (self.hearts.saturating_sub(1), 0.0);
        self.heading = (self.actor.position(cx) - from).normalize_or(Vec2::NEG_Y);
        self.actor
            .sprite
            .run(cx, Action::delay(STAGGER_SECONDS).then(Action::blink(SAFE_SECONDS - STAGGER_SECONDS, 7)));
        assets.sounds.hurt.play(cx);
        true
    }

    pub fn fall(&mut self, cx: &mut Ctx) -> Result {
        self.actor.sprite.stop_actions(cx);
        self.actor.sprite.run(cx, Action::rotate_to(0.6, -80.0).ease(Ease::BounceOut));
        self.actor.set_pose(cx, HURT)
    }
}
