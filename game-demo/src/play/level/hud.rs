//! The HUD and the minimap. Each has its own camera, which draws over the wood.

use super::actor::DANGER;
use super::hero::{self, Hero};
use super::wood::Wood;
use crate::play::assets::GameAssets;
use crate::play::ui::{self, BARK, CENTER, GOLD};
use crate::play::{HEIGHT, WIDTH};
use husk2d::glam::Vec2;
use husk2d::{Action, Camera, Color, Ctx, Ease, Figure, Label, LayerColor, Node};
use husk2d::{Rect, Result, Shape, Sprite, Stroke};

const MINIMAP_MAX_SIZE: Vec2 = Vec2::new(216.0, 156.0);
const MARGIN: f32 = 20.0;

pub struct Hud {
    pub root: Node,
    /// The full hearts. Each is drawn over an empty heart.
    hearts: Vec<Sprite>,
    all_embers: usize,
    embers: Label,
    score: Label,
    bonus: Label,
    flash: LayerColor,
    banner: Node,
    heading: Label,
    detail: Label,
}

impl Hud {
    pub fn new(cx: &mut Ctx, assets: &GameAssets, wood: &Wood, all_embers: usize) -> Result<Self> {
        let root = Node::screen_sized(cx);
        let flash = LayerColor::new(cx, DANGER);
        root.set_layer(cx, assets.layers.hud);
        root.add_child(cx, flash);
        flash.set_opacity(cx, 0.0);
        add_minimap(cx, assets, wood, root);
        Camera::new(cx).set_visibility(cx, assets.layers.hud);

        let top = HEIGHT - 42.0;
        let heart = |index: u32| {
            let at = [44.0 + 46.0 * index as f32, top];
            assets.sprite(cx, root, "heart_empty", at).and_then(|_| assets.sprite(cx, root, "heart_full", at))
        };
        let hearts = (0..hero::MAX_HEARTS).map(heart).collect::<Result<_>>()?;
        assets.sprite(cx, root, "ember_0", [44.0, top - 54.0])?.set_scale(cx, 0.85);
        let embers = ui::outlined_text(cx, root, "", 30.0, [74.0, top - 57.0]);
        embers.set_anchor(cx, [0.0, 0.5]);
        let score = ui::outlined_text(cx, root, "", 40.0, [CENTER.x, top]);
        let bonus = ui::outlined_text(cx, root, "", 19.0, [CENTER.x, top - 38.0]);
        bonus.set_color(cx, GOLD);

        let banner = Node::new(cx);
        root.add_child(cx, banner);
        banner.set_position(cx, [CENTER.x, 545.0]);
        let heading = ui::outlined_text(cx, banner, "", 52.0, Vec2::ZERO);
        heading.set_color(cx, GOLD);
        let detail = ui::outlined_text(cx, banner, "", 28.0, [0.0, -54.0]);
        Ok(Self { root, hearts, all_embers, embers, score, bonus, flash, banner, heading, detail })
    }

    pub fn show(&self, cx: &mut Ctx, hero: &Hero, embers_left: usize, score: u32, speed_bonus: u32) {
        (0..).zip(&self.hearts).for_each(|(index, heart)| heart.set_visible(cx, index < hero.hearts));
        self.embers.set_text(cx, format!("{} / {}", self.all_embers - embers_left, self.all_embers));
        self.score.set_text(cx, score.to_string());
        self.bonus.set_text(cx, format!("Speed bonus {speed_bonus}"));
        self.bonus.set_visible(cx, speed_bonus > 0);
    }

    pub fn announce(&self, cx: &mut Ctx, heading: &str, detail: &str) {
        self.heading.set_text(cx, heading);
        self.detail.set_text(cx, detail);
        self.banner.stop_actions(cx);
        self.banner.set_opacity(cx, 0.0);
        let drop_in =
            Action::move_to(0.0, [CENTER.x, 585.0]).then(Action::move_by(0.4, [0.0, -40.0]).ease(Ease::BackOut));
        let time_to_read = Action::delay(1.6 + detail.len() as f32 / 18.0);
        self.banner.run(cx, drop_in.with(Action::fade_in(0.25)).then(time_to_read).then(Action::fade_out(0.5)));
    }

    /// Swaps the banner's second line for `new`, if it is `old`.
    pub fn replace_detail(&self, cx: &mut Ctx, old: &str, new: &str) {
        if self.detail.text(cx) == old {
            self.detail.set_text(cx, new);
        }
    }

    pub fn flash(&self, cx: &mut Ctx) {
        self.flash.set_opacity(cx, 0.25);
        self.flash.run(cx, Action::fade_out(0.3));
    }
}

fn add_minimap(cx: &mut Ctx, assets: &GameAssets, wood: &Wood, hud: Node) {
    let world = wood.bounds(cx);
    let screen = Vec2::new(WIDTH, HEIGHT);
    let zoom = (MINIMAP_MAX_SIZE / world.size).min_element();
    let area = Rect::from_corners(screen - MARGIN - (world.size * zoom).floor(), screen - MARGIN);
    let camera = Camera::new(cx);
    camera.set_visibility(cx, assets.layers.ground | assets.layers.markers);
    camera.set_viewport(cx, Rect { origin: area.origin / screen, size: area.size / screen });
    camera.set_clear_color(cx, BARK);
    camera.set_position(cx, world.center());
    camera.set_zoom(cx, zoom);

    let frame = Shape::new(cx);
    hud.add_child(cx, frame);
    for (width, color) in [(9.0, BARK), (3.0, Color::hex(0xc08445))] {
        frame.stroke(cx, Figure::rounded_rect(area.grown(2.0), 8.0), Stroke::new(width, color));
    }
}
