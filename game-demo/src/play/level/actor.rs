//! What the fox and its foes have in common: a body, animated poses, and outlines.

use super::wood::{self, FEET, Wood};
use crate::play::assets::GameAssets;
use crate::play::ui::{BARK, GOLD};
use husk2d::glam::Vec2;
use husk2d::{Action, Circle, Color, Ctx, Node, Outline, Result, Sprite, SpriteSheet, Task};

pub const DANGER: Color = Color::hex(0xff3b30);

/// The meaning of an actor's outline, which decides its colour and width.
#[derive(Clone, Copy, PartialEq)]
pub enum Highlight {
    Hovered,
    Target,
    /// The value runs from 0 when the warning starts to 1 when the foe strikes.
    Danger(f32),
    HiddenHero,
    HiddenFoe,
}

impl Highlight {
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

/// A looping animation: the prefix of its frames' names, and the seconds per frame.
#[derive(Clone, Copy, PartialEq)]
pub struct Pose(pub &'static str, pub f32);

pub struct Actor {
    /// The parent of the sprite and its shadow, positioned at the feet.
    pub body: Node,
    pub sprite: Sprite,
    pub radius: f32,
    /// A copy of the sprite that shows only its outline, and is drawn over the trees.
    silhouette: Sprite,
    sheet: SpriteSheet,
    playing: Option<(Pose, Task)>,
}

impl Actor {
    pub fn new(cx: &mut Ctx, assets: &GameAssets, wood: &Wood, pose: Pose, radius: f32, at: Vec2) -> Result<Self> {
        let body = Node::new(cx);
        let first_frame = format!("{}0", pose.0);
        wood.standing.add_child(cx, body);
        body.set_position(cx, at);
        assets.sprite(cx, body, "shadow", Vec2::ZERO)?.set_scale(cx, radius / 22.0);
        let sprite = assets.sprite(cx, body, &first_frame, Vec2::ZERO)?;
        let silhouette = assets.sprite(cx, wood.sky, &first_frame, at)?;
        [sprite, silhouette].iter().for_each(|it| it.set_anchor(cx, FEET));
        let mut actor = Self { body, sprite, radius, silhouette, sheet: assets.sheet.clone(), playing: None };
        actor.set_pose(cx, pose)?;
        Ok(actor)
    }

    pub fn position(&self, cx: &Ctx) -> Vec2 {
        self.body.position(cx)
    }

    pub fn circle(&self, cx: &Ctx) -> Circle {
        Circle::new(self.position(cx), self.radius)
    }

    /// Starts looping `pose`, unless that pose is already playing.
    pub fn set_pose(&mut self, cx: &mut Ctx, pose: Pose) -> Result {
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

    /// Moves by `step`, sliding along obstacles. Returns the fraction of the step that was covered.
    pub fn walk(&self, cx: &mut Ctx, wood: &Wood, step: Vec2) -> f32 {
        let start = self.position(cx);
        let parts = (step.length() / 12.0).ceil().max(1.0);
        let end = (0..parts as u32)
            .fold(start, |at, _| wood.resolve_collisions(cx, Circle::new(at + step / parts, self.radius)));
        self.body.set_position(cx, end);
        if step == Vec2::ZERO { 1.0 } else { (end - start).dot(step) / step.length_squared() }
    }

    /// Updates the draw order and the outlines. Pass `through_trees` when a tree hides the actor.
    pub fn update_visuals(&self, cx: &mut Ctx, highlight: Option<Highlight>, through_trees: Option<Highlight>) {
        let sprite = self.sprite;
        let silhouette = self.silhouette;
        wood::sort_by_depth(cx, self.body);
        sprite.set_outline(cx, highlight.map(Highlight::outline));
        silhouette.set_visible(cx, through_trees.is_some());
        if let Some(highlight) = through_trees {
            silhouette.set_outline(cx, highlight.outline().with_knockout(true));
            silhouette.set_frame(cx, sprite.frame(cx));
            silhouette.set_flipped_x(cx, sprite.is_flipped_x(cx));
            silhouette.set_rotation(cx, sprite.rotation(cx));
            silhouette.set_world_position(cx, sprite.world_position(cx));
        }
    }

    /// Squashes and fades the body, and then removes it.
    pub fn remove(self, cx: &mut Ctx) {
        self.silhouette.remove(cx);
        self.sprite.set_outline(cx, None);
        self.body.run(cx, Action::scale_to(0.14, [1.5, 0.1]).with(Action::fade_out(0.14)).then(Action::remove_self()));
    }
}

/// Adds a dot that only the minimap shows.
pub fn add_marker(cx: &mut Ctx, assets: &GameAssets, owner: Node, color: Color, scale: f32) -> Result<Sprite> {
    let dot = assets.sprite(cx, owner, "dot", Vec2::ZERO)?;
    dot.set_layer(cx, assets.layers.markers);
    dot.set_color(cx, color);
    dot.set_scale(cx, scale);
    Ok(dot)
}
