//! An owl gathers coins and dodges ghosts.
//!
//! `cargo husk2d run` plays it in a window, and `cargo husk2d run --web` in a browser.
//! `cargo doc -p husk2d --open` shows the engine's API.

// On Windows, a release build opens no console.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

use husk2d::{Action, Align, Color, Config, Ctx, Ease, Event, Key, Label, Outline};
use husk2d::{ResolutionPolicy, Result, Save, Sound, Sprite, Texture, Transition};

/// The screen is always this many units high. Its width follows the window's shape.
const HEIGHT: f32 = 720.0;
const GROUND: f32 = 70.0;
const GRAVITY: f32 = 1500.0;
const FLAP_SPEED: f32 = 560.0;
const BEST: Save<u32> = Save::new("best");

enum Stage {
    Waiting,
    Flying { upward_speed: f32 },
    Over,
}

pub struct Game {
    stage: Stage,
    score: u32,
    meadow: Sprite,
    owl: Sprite,
    coins: Vec<Sprite>,
    ghosts: Vec<Sprite>,
    score_label: Label,
    hint: Label,
    coin_art: Texture,
    ghost_art: Texture,
    chime: Sound,
}

impl Game {
    /// A scene: it makes nodes, registers callbacks, and returns their state.
    pub fn new(cx: &mut Ctx) -> Result<Self> {
        let meadow = Sprite::new(cx, Texture::load(cx, "assets/meadow.png")?);

        let owl = Sprite::new(cx, Texture::load(cx, "assets/owl.png")?);
        owl.set_name(cx, "owl");
        owl.set_size(cx, [72.0, 72.0]);
        owl.set_y(cx, 420.0);
        owl.set_z(cx, 1);
        owl.set_outline(cx, Outline::new(4.0, Color::WHITE));
        owl.run(cx, Action::move_by(0.8, [0.0, 16.0]).ease(Ease::SineInOut).there_and_back().repeat_forever());

        let best = BEST.load(cx);
        cx.on_event(Self::flap);
        cx.on_update(Self::lay_out);
        cx.on_update(Self::fly);
        cx.every(1.4, Self::send_pair);
        Ok(Self {
            stage: Stage::Waiting,
            score: 0,
            meadow,
            owl,
            coins: Vec::new(),
            ghosts: Vec::new(),
            score_label: label(cx, &if best > 0 { format!("Best {best}") } else { String::new() }, 56.0),
            hint: label(cx, "Tap or press Space to fly.\nMind the ghosts!", 24.0),
            coin_art: Texture::load(cx, "assets/coin.png")?,
            ghost_art: Texture::load(cx, "assets/ghost.png")?,
            chime: Sound::load(cx, "assets/coin.ogg")?,
        })
    }

    /// The window may be resized, or the phone turned, at any time.
    fn lay_out(&mut self, cx: &mut Ctx) {
        let (screen, safe) = (cx.screen_size(), cx.safe_area());
        self.meadow.set_position(cx, screen / 2.0);
        self.meadow.set_scale(cx, (screen / self.meadow.size(cx)).max_element());
        self.owl.set_x(cx, safe.center().x - safe.size.x * 0.28);
        self.score_label.set_position(cx, [safe.center().x, safe.max().y - 70.0]);
        self.hint.set_position(cx, [safe.center().x, 130.0]);
    }

    fn flap(&mut self, cx: &mut Ctx, event: &Event) {
        let is_flap = matches!(
            event,
            Event::KeyDown(Key::Space | Key::Up) | Event::MouseDown(_) | Event::TouchDown(..) | Event::GamepadDown(..)
        );
        if !is_flap || matches!(self.stage, Stage::Over) {
            return;
        }
        self.stage = Stage::Flying { upward_speed: FLAP_SPEED };
        self.owl.stop_actions(cx);
        self.hint.set_visible(cx, false);
        self.score_label.set_text(cx, self.score);
    }

    fn fly(&mut self, cx: &mut Ctx) {
        let Stage::Flying { upward_speed } = &mut self.stage else { return };
        *upward_speed -= GRAVITY * cx.dt();
        self.owl.set_y(cx, (self.owl.position(cx).y + *upward_speed * cx.dt()).min(HEIGHT - 40.0));
        self.owl.set_rotation(cx, -*upward_speed / 40.0);

        // Those that left the screen have removed themselves.
        self.coins.retain(|coin| coin.exists(cx));
        self.ghosts.retain(|ghost| ghost.exists(cx));
        let at = self.owl.position(cx);
        let is_touching = |other: &Sprite| other.position(cx).distance(at) < 62.0;
        if at.y < GROUND || self.ghosts.iter().any(is_touching) {
            self.lose(cx);
        } else if let Some(index) = self.coins.iter().position(is_touching) {
            let coin = self.coins.swap_remove(index);
            coin.run(cx, Action::scale_to(0.25, 2.0).with(Action::fade_out(0.25)).then(Action::remove_self()));
            self.chime.play(cx);
            self.score += 1;
            self.score_label.set_text(cx, self.score);
        }
    }

    /// Sends a coin across the screen, with a ghost above or below it.
    fn send_pair(&mut self, cx: &mut Ctx) {
        if !matches!(self.stage, Stage::Flying { .. }) {
            return;
        }
        let y = 240.0 + 330.0 * fastrand::f32();
        let gap = if y < 400.0 { 190.0 } else { -190.0 };
        let speed = 240.0 + 12.0 * self.score as f32;
        let coin = drifter(cx, &self.coin_art, 56.0, y, speed);
        coin.set_name(cx, "coin");
        self.coins.push(coin);
        self.ghosts.push(drifter(cx, &self.ghost_art, 112.0, y + gap, speed));
    }

    fn lose(&mut self, cx: &mut Ctx) {
        self.stage = Stage::Over;
        if self.score > BEST.load(cx) && BEST.store(cx, &self.score).is_err() {
            self.hint.set_text(cx, "Your score cannot be saved.");
            self.hint.set_visible(cx, true);
        }
        self.owl.set_outline(cx, Outline::new(4.0, Color::hex(0xff5470)));
        self.owl.run(cx, Action::jump_by(0.9, [0.0, -HEIGHT], 360.0, 1).with(Action::rotate_by(0.9, 360.0)));
        cx.after(1.2, |_: &mut (), cx| cx.with_transition(Transition::cross_fade(0.3)).replace_scene(Self::new));
    }
}

/// A sprite that crosses the screen from right to left.
fn drifter(cx: &mut Ctx, art: &Texture, size: f32, y: f32, speed: f32) -> Sprite {
    let sprite = Sprite::new(cx, art);
    let width = cx.screen_size().x;
    sprite.set_size(cx, [size, size]);
    sprite.set_position(cx, [width + 60.0, y]);
    sprite.run(cx, Action::move_to((width + 120.0) / speed, [-60.0, y]).then(Action::remove_self()));
    sprite
}

fn label(cx: &mut Ctx, text: &str, size: f32) -> Label {
    let label = Label::new(cx, text);
    label.set_font_size(cx, size);
    label.set_align(cx, Align::Center);
    label.set_z(cx, 2);
    label.set_outline(cx, Outline::new(3.0, Color::hex(0x262a55)));
    label
}

pub fn config() -> Config {
    Config::new("{{title}}", 960, 540)
        // This names the player's saves, so keep it once the game is out.
        .with_id("{{id}}")
        .with_design_resolution(1280, HEIGHT as u32, ResolutionPolicy::FixedHeight)
}

fn main() -> Result {
    husk2d::run(config(), Game::new)
}
