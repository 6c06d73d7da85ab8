//! A bouncing crowd under the stats overlay. Hold Space for more, and press F3 to hide the figures.
//! Run it from the repository's root, with `--release`.

use husk2d::Vec2;
use husk2d::{Blend, Color, Config, Ctx, Key, Result, Sprite, Texture};

struct Crowd {
    textures: Vec<Texture>,
    members: Vec<Member>,
}

struct Member {
    sprite: Sprite,
    velocity: Vec2,
}

impl Crowd {
    fn new(cx: &mut Ctx) -> Result<Self> {
        cx.camera().set_clear_color(cx, Color::hex(0x2b3042));
        cx.set_stats_overlay(true);
        cx.on_update(Self::update);
        let textures = ["hero", "tree", "slime"].map(|name| Texture::load(cx, format!("assets/art/{name}.png")));
        let mut crowd = Self { textures: textures.into_iter().collect::<Result<_>>()?, members: Vec::new() };
        crowd.grow(cx, 300);

        // The three images share a draw call through the atlas. A different blend mode breaks the batch, as the overlay
        // shows.
        let ghost = Sprite::new(cx, Texture::load(cx, "assets/art/ghost.png")?);
        ghost.set_position(cx, cx.screen_size() / 2.0);
        ghost.set_blend(cx, Blend::Add);
        ghost.set_z(cx, 1);
        Ok(crowd)
    }

    fn grow(&mut self, cx: &mut Ctx, count: usize) {
        let random = || Vec2::new(fastrand::f32(), fastrand::f32());
        for texture in self.textures.iter().cycle().take(count) {
            let sprite = Sprite::new(cx, texture);
            sprite.set_scale(cx, 0.25);
            sprite.set_position(cx, random() * cx.screen_size());
            self.members.push(Member { sprite, velocity: (random() - 0.5) * 200.0 });
        }
    }

    fn update(&mut self, cx: &mut Ctx) {
        if cx.key_down(Key::Space) {
            self.grow(cx, 99);
        }
        if cx.key_pressed(Key::F3) {
            cx.set_stats_overlay(!cx.has_stats_overlay());
        }
        for Member { sprite, velocity } in &mut self.members {
            let moved = sprite.position(cx) + *velocity * cx.dt();
            let clamped = moved.clamp(Vec2::ZERO, cx.screen_size());
            *velocity = Vec2::select(clamped.cmpeq(moved), *velocity, -*velocity);
            sprite.set_position(cx, clamped);
        }
    }
}

fn main() -> Result {
    husk2d::run(Config::new("A crowd", 720, 320), Crowd::new)
}
