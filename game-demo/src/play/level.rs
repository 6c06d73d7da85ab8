//! One wood, from entering it to its gate.

mod actor;
#[cfg(test)]
pub mod bot;
mod combat;
mod foe;
mod hero;
mod hud;
mod pause;
mod pickups;
mod shots;
mod species;
mod wood;

pub use actor::Mark;

use super::ending::{Ending, Fate};
use super::kit::{self, Kit};
use super::ui::{self, CENTER};
use foe::Foe;
use hero::Hero;
use hud::Hud;
use husk2d::glam::Vec2;
use husk2d::{Action, Ctx, Error, Event, Follow, GamepadButton, Key, Layer, Node, Result, Transition};
use pause::PauseMenu;
use pickups::{Gate, Pickup, Prize};
use shots::Shot;
use species::Species;
use std::rc::Rc;
use wood::Wood;

const LEVELS: u32 = 3;
const POINTS_PER_SPARE_SECOND: u32 = 10;
const POINTS_PER_HEART: u32 = 100;

/// What the fox carries from one wood to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Journey {
    /// From 1.
    pub level: u32,
    pub score: u32,
    pub hearts: u32,
}

impl Journey {
    pub const START: Self = Self { level: 1, score: 0, hearts: hero::MOST_HEARTS };
}

pub struct Level {
    kit: Rc<Kit>,
    arrival: Journey,
    wood: Wood,
    hero: Hero,
    foes: Vec<Foe>,
    shots: Vec<Shot>,
    pickups: Vec<Pickup>,
    gate: Gate,
    /// The body of the foe that the fox throws at.
    target: Option<Node>,
    score: u32,
    streak: combat::Streak,
    seconds: f32,
    is_over: bool,
    hud: Hud,
    pause_menu: PauseMenu,
}

impl Level {
    pub fn go_to(cx: &mut Ctx, kit: &Rc<Kit>, journey: Journey) {
        let kit = kit.clone();
        cx.with_transition(Transition::fade(0.8)).replace_scene(move |cx| Self::new(cx, kit, journey));
    }

    fn new(cx: &mut Ctx, kit: Rc<Kit>, arrival: Journey) -> Result<Self> {
        let file = format!("level{}.tmx", arrival.level);
        let mut wood = Wood::load(cx, &kit, &file)?;
        let (mut hero, mut gate, mut foes, mut pickups) = (None, None, Vec::new(), Vec::new());
        for thing in wood.map.objects(cx, "things") {
            let at = thing.position();
            match thing.class() {
                "hero" => hero = Some(Hero::new(cx, &kit, &wood, at, arrival.hearts)?),
                "gate" => gate = Some(Gate::new(cx, &kit, &wood, at)?),
                "prop" => wood.plant(cx, &kit, thing.name(), at)?,
                "ember" => pickups.push(Pickup::new(cx, &kit, &wood, Prize::Ember, at)?),
                "berry" => pickups.push(Pickup::new(cx, &kit, &wood, Prize::Berry, at)?),
                other => {
                    let species =
                        Species::named(other).ok_or_else(|| Error::other(format!("{file}: what is a `{other}`?")))?;
                    foes.push(Foe::new(cx, &kit, &wood, species, at)?);
                }
            }
        }
        let (hero, gate) = hero.zip(gate).ok_or_else(|| Error::other(format!("{file} needs a hero and a gate")))?;

        let camera = cx.camera();
        camera.set_visibility(cx, Layer::DEFAULT | kit.layers.ground);
        camera.follow(
            cx,
            Follow::new(hero.actor.body).with_offset([0.0, 30.0]).with_bounds(wood.bounds(cx)).with_lag(0.12),
        );
        let embers = pickups.iter().filter(|pickup| pickup.prize == Prize::Ember).count();
        let hud = Hud::new(cx, &kit, &wood, embers)?;
        kit::emit(cx, hud.root, &kit.effects.leaves, CENTER).set_z(cx, -1);
        let hint = if arrival.level == 1 { "Run with W A S D  ·  Click a foe to aim  ·  Space dashes" } else { "" };
        hud.announce(cx, wood.map.properties(cx).text("name").unwrap_or(&file), hint);
        let pause_menu = PauseMenu::new(cx, &kit, hud.root)?;

        cx.play_music(&kit.sounds.wood, 1.0);
        ui::answer_hotkeys(cx);
        cx.on_event(Self::handle);
        cx.on_update(Self::update);
        cx.on_late_update(Self::present);
        cx.on_enter(Self::present);
        Ok(Self {
            kit,
            arrival,
            wood,
            hero,
            foes,
            shots: Vec::new(),
            pickups,
            gate,
            target: None,
            score: arrival.score,
            streak: combat::Streak::default(),
            seconds: 0.0,
            is_over: false,
            hud,
            pause_menu,
        })
    }

    fn handle(&mut self, cx: &mut Ctx, event: &Event) {
        match event {
            Event::KeyDown(Key::Escape | Key::P) | Event::GamepadDown(_, GamepadButton::Start) => {
                self.set_paused(cx, !cx.is_paused());
            }
            Event::Focused(false) => self.set_paused(cx, true),
            Event::KeyDown(Key::Tab) | Event::GamepadDown(_, GamepadButton::RightShoulder | GamepadButton::West) => {
                self.aim_at_next(cx);
            }
            _ => {}
        }
    }

    fn set_paused(&mut self, cx: &mut Ctx, paused: bool) {
        if !self.is_over {
            self.pause_menu.set_open(cx, paused);
        }
    }

    fn update(&mut self, cx: &mut Ctx) -> Result {
        if self.is_over {
            return Ok(());
        }
        self.seconds += cx.dt();
        self.hero.update(cx, &self.kit, &self.wood)?;
        self.fight(cx)?;
        self.gather(cx)?;
        if self.hero.hearts == 0 {
            self.lose(cx)?;
        } else if self.gate.is_open && self.gate.position(cx).distance(self.hero.actor.position(cx)) < 56.0 {
            self.leave(cx);
        }
        Ok(())
    }

    /// Brings the picture up to date with the game.
    fn present(&mut self, cx: &mut Ctx) {
        let is_hidden = self.wood.hides(self.hero.actor.position(cx));
        self.hero.actor.present(cx, None, is_hidden.then_some(Mark::HiddenHero));
        for foe in &self.foes {
            foe.present(cx, &self.wood, self.target == Some(foe.actor.body));
        }
        self.hud.show(cx, &self.hero, self.embers_left(), self.score, self.speed_bonus(cx));
    }

    fn embers_left(&self) -> usize {
        self.pickups.iter().filter(|pickup| pickup.prize == Prize::Ember).count()
    }

    fn speed_bonus(&self, cx: &Ctx) -> u32 {
        let par = self.wood.map.properties(cx).float("par").unwrap_or(0.0);
        (par - self.seconds).ceil() as u32 * POINTS_PER_SPARE_SECOND
    }

    fn leave(&mut self, cx: &mut Ctx) {
        self.finish(cx);
        let for_speed = self.speed_bonus(cx);
        let for_hearts = self.hero.hearts * POINTS_PER_HEART;
        self.score += for_speed + for_hearts;
        self.hud.announce(cx, "Well run!", &format!("Speed +{for_speed}  ·  Hearts +{for_hearts}"));
        self.kit.sounds.gate.play(cx);
        self.hero
            .actor
            .body
            .run(cx, Action::move_to(0.5, self.gate.position(cx) - Vec2::Y).with(Action::fade_out(0.6)));

        let hearts = (self.hero.hearts + 1).min(hero::MOST_HEARTS);
        let next = Journey { level: self.arrival.level + 1, score: self.score, hearts };
        cx.after(2.0, move |level: &mut Self, cx| match next.level {
            ..=LEVELS => Self::go_to(cx, &level.kit, next),
            _ => Ending::go_to(cx, &level.kit, Fate::Won, next.score),
        });
    }

    fn lose(&mut self, cx: &mut Ctx) -> Result {
        self.finish(cx);
        cx.stop_music(1.0);
        // Another try costs half of what was won in the earlier woods.
        let retry = Journey { score: self.arrival.score / 2, hearts: hero::MOST_HEARTS, ..self.arrival };
        cx.after(1.3, move |level: &mut Self, cx| Ending::go_to(cx, &level.kit, Fate::Lost { retry }, level.score));
        self.hero.fall(cx)
    }

    fn finish(&mut self, cx: &mut Ctx) {
        (self.is_over, self.target) = (true, None);
        self.shots.drain(..).for_each(|shot| shot.remove(cx));
        self.foes.iter_mut().for_each(|foe| foe.calm_down(cx));
    }
}
