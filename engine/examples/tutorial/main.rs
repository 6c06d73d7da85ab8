//! Slimefall: catch the falling slimes. `docs/tutorial.md` builds it step by step.

use husk2d::{Action, Button, Color, Config, Ctx, Ease, Key, Label, Menu, Outline, ResolutionPolicy, Result, Save};
use husk2d::{Sound, Sprite, Texture, Transition};

const BEST: Save<u32> = Save::new("best");

struct Game {
    hero: Sprite,
    slimes: Vec<Sprite>,
    slime_art: Texture,
    catch: Sound,
    score: u32,
    score_label: Label,
}

impl Game {
    fn new(cx: &mut Ctx) -> Result<Self> {
        cx.camera().set_clear_color(cx, Color::hex(0x2b3042));
        let hero = Sprite::new(cx, Texture::load(cx, "hero.png")?);
        hero.set_position(cx, [400.0, 70.0]);
        hero.set_outline(cx, Outline::new(3.0, Color::WHITE));
        let score_label = Label::new(cx, "0");
        score_label.set_font_size(cx, 48.0);
        score_label.set_position(cx, [400.0, 550.0]);

        cx.on_update(Self::walk);
        cx.every(0.9, Self::drop_slime);
        cx.on_update(Self::catch_slimes);
        let slime_art = Texture::load(cx, "slime.png")?;
        let catch = Sound::load(cx, "catch.ogg")?;
        Ok(Self { hero, slimes: Vec::new(), slime_art, catch, score: 0, score_label })
    }

    fn walk(&mut self, cx: &mut Ctx) {
        let direction = f32::from(cx.key_down(Key::Right)) - f32::from(cx.key_down(Key::Left));
        let x = self.hero.position(cx).x + direction * 620.0 * cx.dt();
        self.hero.set_x(cx, x.clamp(40.0, 760.0));
    }

    fn drop_slime(&mut self, cx: &mut Ctx) {
        let slime = Sprite::new(cx, &self.slime_art);
        slime.set_position(cx, [400.0 + 330.0 * (cx.time() as f32).powi(2).sin(), 640.0]);
        let seconds = 3.0 / (1.0 + self.score as f32 / 20.0);
        let fall = Action::move_by(seconds, [0.0, -680.0]).ease(Ease::SineIn);
        slime.run(cx, fall.then(Action::call(Self::lose)));
        self.slimes.push(slime);
    }

    fn catch_slimes(&mut self, cx: &mut Ctx) {
        let paws = self.hero.bounding_box(cx);
        let is_caught = |slime: &mut Sprite| slime.bounding_box(cx).overlaps(paws);
        for slime in self.slimes.extract_if(.., is_caught).collect::<Vec<_>>() {
            slime.stop_actions(cx);
            slime.run(cx, Action::scale_to(0.2, 0.0).then(Action::remove_self()));
            self.catch.play(cx);
            self.score += 1;
            self.score_label.set_text(cx, self.score);
        }
    }

    fn lose(&mut self, cx: &mut Ctx) {
        let score = self.score;
        cx.with_transition(Transition::fade(0.6)).replace_scene(move |cx| game_over(cx, score));
    }
}

fn game_over(cx: &mut Ctx, score: u32) -> Result {
    let best = BEST.load(cx).max(score);
    BEST.store(cx, &best)?;
    Label::new(cx, format!("You caught {score}. Your best is {best}.")).set_position(cx, [400.0, 360.0]);

    let menu = Menu::column(cx);
    menu.set_position(cx, [400.0, 270.0]);
    let again = Button::new(cx, "Again").add_to(cx, menu);
    again.on_click(cx, |_: &mut (), cx| cx.replace_scene(Game::new));
    Ok(())
}

fn config() -> Config {
    Config::new("Slimefall", 800, 600)
        .with_design_resolution(800, 600, ResolutionPolicy::ShowAll)
        .with_assets(husk2d::embed!("$CARGO_MANIFEST_DIR/examples/tutorial/assets"))
}

fn main() -> Result {
    husk2d::run(config(), Game::new)
}

#[test]
fn a_fox_that_stays_in_the_corner_loses() -> Result {
    let mut game = husk2d::Headless::new(config(), Game::new)?;
    game.press(Key::Left);
    game.advance_to(2.0)?;
    assert_eq!(game.state::<Game>().hero.position(game.cx()).x, 40.0);
    game.advance_to(10.0)?;
    assert!(!game.is_in::<Game>());
    Ok(())
}
