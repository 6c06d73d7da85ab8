//! Walking enemies, sorted by y, that are hit, flash, show damage numbers, die and are replaced.

use super::effects::flash_material;
use super::{Walker, oval, seeded};
use fastrand::Rng;
use husk2d::{Action, Animation, Color, Ctx, Label, Material, Node, Outline, Result, Sprite, Texture, Vec2};

pub const OUTLINE: Outline = Outline::new(2.0, Color::BLACK);
/// For each enemy, in each frame.
const DEATH_RATE: f32 = 0.01;
/// Of 3,000 enemies, this keeps about 100 showing a number.
const HIT_RATE: f32 = 0.0011;
const NUMBER_SECONDS: f32 = 0.5;
const FLASH_SECONDS: f32 = 0.1;

#[derive(Clone, Copy, PartialEq)]
pub enum Flash {
    Tint,
    Shader,
}

struct Enemy {
    node: Node,
    body: Sprite,
    bar: Sprite,
    walker: Walker,
}

struct Battle {
    shadow: Texture,
    bar: Texture,
    poses: Vec<Texture>,
    walk: Animation,
    outline: Option<Outline>,
    flash_material: Option<Material>,
    enemies: Vec<Enemy>,
    random: Rng,
    /// Fractions carry over to the next frame.
    deaths_due: f32,
    hits_due: f32,
}

pub fn add(cx: &mut Ctx, count: usize, outline: Option<Outline>, flash: Flash) -> Result {
    let poses = (0..4).map(|pose| oval(cx, 22 + pose, 32 - pose, Color::hex(0x7ac46a))).collect::<Result<Vec<_>>>()?;
    let mut battle = Battle {
        shadow: oval(cx, 26, 8, Color::BLACK.with_alpha(0.4))?,
        bar: oval(cx, 24, 4, Color::RED)?,
        walk: Animation::new(&poses, 0.12),
        poses,
        outline,
        flash_material: (flash == Flash::Shader).then(|| flash_material(cx)).transpose()?,
        enemies: Vec::new(),
        random: seeded(),
        deaths_due: 0.0,
        hits_due: 0.0,
    };
    battle.enemies = (0..count).map(|_| battle.spawn(cx)).collect();
    cx.on_update(move |_: &mut (), cx| battle.update(cx));
    Ok(())
}

/// Takes the whole part out of `due`.
fn take_whole(due: &mut f32) -> usize {
    let whole = due.floor();
    *due -= whole;
    whole as usize
}

impl Battle {
    fn spawn(&mut self, cx: &mut Ctx) -> Enemy {
        let node = Node::new(cx);
        Sprite::new(cx, &self.shadow).add_to(cx, node);
        let body = Sprite::new(cx, &self.poses[0]).add_to(cx, node);
        body.set_y(cx, 14.0);
        body.set_outline(cx, self.outline.clone());
        body.run(cx, Action::animate(&self.walk).repeat_forever().speed(0.8 + 0.4 * self.random.f32()));
        let bar = Sprite::new(cx, &self.bar).add_to(cx, node);
        bar.set_y(cx, 36.0);
        Enemy { node, body, bar, walker: Walker::new(&mut self.random) }
    }

    fn hit(&mut self, cx: &mut Ctx, index: usize) {
        let Enemy { node, body, bar, .. } = self.enemies[index];
        bar.set_scale(cx, [self.random.f32(), 1.0]);
        if let Some(material) = &self.flash_material {
            body.set_material(cx, material);
            body.after(cx, FLASH_SECONDS, move |_: &mut (), cx| body.set_material(cx, None));
        } else {
            body.set_color(cx, Color::RED);
            body.run(cx, Action::tint_to(FLASH_SECONDS, Color::WHITE));
        }
        let number = Label::new(cx, self.random.u32(1..1000));
        number.set_font_size(cx, 16.0);
        number.set_position(cx, node.position(cx) + Vec2::new(0.0, 44.0));
        number.set_z(cx, node.z(cx));
        let rise = Action::move_by(NUMBER_SECONDS, [0.0, 24.0]).with(Action::fade_out(NUMBER_SECONDS));
        number.run(cx, rise.then(Action::remove_self()));
    }

    fn update(&mut self, cx: &mut Ctx) {
        let count = self.enemies.len();
        self.deaths_due += DEATH_RATE * count as f32;
        for _ in 0..take_whole(&mut self.deaths_due) {
            let index = self.random.usize(..count);
            self.enemies[index].node.remove(cx);
            self.enemies[index] = self.spawn(cx);
        }
        for Enemy { node, body, walker, .. } in &mut self.enemies {
            let position = walker.advance();
            node.set_position(cx, position);
            node.set_z(cx, -position.y as i32);
            body.set_flipped_x(cx, walker.velocity.x < 0.0);
        }
        self.hits_due += HIT_RATE * count as f32;
        for _ in 0..take_whole(&mut self.hits_due) {
            let index = self.random.usize(..count);
            self.hit(cx, index);
        }
    }
}
