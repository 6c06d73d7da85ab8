//! What the fox and its foes have in common: a body, poses, and outlines.

use super::wood::{self, FEET, Wood};
use crate::play::kit::Kit;
use crate::play::ui::{BARK, GOLD};
use husk2d::glam::Vec2;
use husk2d::{Action, Circle, Color, Ctx, Node, Outline, Result, Sprite, SpriteSheet, Task};

pub const DANGER: Color = Color::hex(0xff3b30);

/// What an outline tells the player.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Hovered,
    Target,
    /// From 0 at the first warning to 1 at the blow.
    Danger(f32),
    HiddenHero,
    HiddenFoe,
}

impl Mark {
    pub fn outline(self) -> Outline {
        match self {
            Self::Hovered => Outline::new(3.0, Color::WHITE),
            Self::Target => Outline::new(4.0, GOLD),
            Self::Danger(nearness) => Outline::new(3.0 + 7.0 * nearness, DANGER),
            Self::HiddenHero => Outline::new(3.5, Color::hex(0xd6f6ff)),
            Self::HiddenFoe => Outline::new(3.0, BARK.with_alpha(0.8)),
        }
    }
}

/// The prefix of an animation's frames, and the seconds of each.
#[derive(Clone, Copy, PartialEq)]
pub struct Pose(pub &'static str, pub f32);

pub struct Actor {
    /// At the feet.
    pub body: Node,
    pub sprite: Sprite,
    pub radius: f32,
    /// The sprite's outline alone, drawn over the trees.
    silhouette: Sprite,
    sheet: SpriteSheet,
    playing: Option<(Pose, Task)>,
}

impl Actor {
    pub fn new(cx: &mut Ctx, kit: &Kit, wood: &Wood, pose: Pose, radius: f32, at: Vec2) -> Result<Self> {
        let (body, first_frame) = (Node::new(cx), format!("{}0", pose.0));
        wood.standing.add_child(cx, body);
        body.set_position(cx, at);
        kit.sprite(cx, body, "shadow", Vec2::ZERO)?.set_scale(cx, radius / 22.0);
        let sprite = kit.sprite(cx, body, &first_frame, Vec2::ZERO)?;
        let silhouette = kit.sprite(cx, wood.sky, &first_frame, at)?;
        [sprite, silhouette].iter().for_each(|it| it.set_anchor(cx, FEET));
        let mut actor = Self { body, sprite, radius, silhouette, sheet: kit.sheet.clone(), playing: None };
        actor.strike(cx, pose)?;
        Ok(actor)
    }

    pub fn position(&self, cx: &Ctx) -> Vec2 {
        self.body.position(cx)
    }

    pub fn circle(&self, cx: &Ctx) -> Circle {
        Circle::new(self.position(cx), self.radius)
    }

    /// Loops a pose, unless it is in it already.
    pub fn strike(&mut self, cx: &mut Ctx, pose: Pose) -> Result {
        if self.playing.is_none_or(|(playing, _)| playing != pose) {
            let task = self.sprite.run(cx, Action::animate(&self.sheet.animation(pose.0, pose.1)?).repeat_forever());
            self.playing.replace((pose, task)).inspect(|(_, earlier)| earlier.cancel(cx));
        }
        Ok(())
    }

    pub fn face(&self, cx: &mut Ctx, direction: Vec2) {
        if direction.x.abs() > 0.1 * direction.y.abs() {
            self.sprite.set_flipped_x(cx, direction.x < 0.0);
        }
    }

    /// Slides along what is in the way, and gives the share of the step that it made.
    pub fn walk(&self, cx: &mut Ctx, wood: &Wood, step: Vec2) -> f32 {
        let (start, parts) = (self.position(cx), (step.length() / 12.0).ceil().max(1.0));
        let end = (0..parts as u32).fold(start, |at, _| wood.settle(cx, Circle::new(at + step / parts, self.radius)));
        self.body.set_position(cx, end);
        if step == Vec2::ZERO { 1.0 } else { (end - start).dot(step) / step.length_squared() }
    }

    /// `through_trees` is for when one of them hides it.
    pub fn present(&self, cx: &mut Ctx, mark: Option<Mark>, through_trees: Option<Mark>) {
        let (sprite, silhouette) = (self.sprite, self.silhouette);
        wood::sort(cx, self.body);
        sprite.set_outline(cx, mark.map(Mark::outline));
        silhouette.set_visible(cx, through_trees.is_some());
        if let Some(mark) = through_trees {
            silhouette.set_outline(cx, mark.outline().with_knockout(true));
            silhouette.set_frame(cx, sprite.frame(cx));
            silhouette.set_flipped_x(cx, sprite.is_flipped_x(cx));
            silhouette.set_rotation(cx, sprite.rotation(cx));
            silhouette.set_world_position(cx, sprite.world_position(cx));
        }
    }

    /// The body shrinks away first.
    pub fn remove(self, cx: &mut Ctx) {
        self.silhouette.remove(cx);
        self.sprite.set_outline(cx, None);
        self.body.run(cx, Action::scale_to(0.14, [1.5, 0.1]).with(Action::fade_out(0.14)).then(Action::remove_self()));
    }
}

/// A dot that only the minimap sees.
pub fn add_marker(cx: &mut Ctx, kit: &Kit, owner: Node, color: Color, scale: f32) -> Result<Sprite> {
    let dot = kit.sprite(cx, owner, "dot", Vec2::ZERO)?;
    dot.set_layer(cx, kit.layers.markers);
    dot.set_color(cx, color);
    dot.set_scale(cx, scale);
    Ok(dot)
}
