//! The scenes, written as a game would write them. They use only the API of release 0.1.0, so that it can run them too.

pub mod effects;
pub mod enemies;
pub mod groups;
pub mod labels;
pub mod sprites;
pub mod subtrees;
pub mod widgets;

use fastrand::Rng;
use husk2d::{Color, Ctx, Image, Result, Texture, Vec2};

pub const SCREEN: Vec2 = Vec2::new(1280.0, 720.0);

/// Adds that many of something, with the callbacks that keep it going.
pub type Scene = fn(&mut Ctx, usize) -> Result;

fn seeded() -> Rng {
    Rng::with_seed(1)
}

fn screen_point(random: &mut Rng) -> Vec2 {
    Vec2::new(random.f32(), random.f32()) * SCREEN
}

/// The centre of one of `count` cells that cover the screen.
pub fn grid_cell(index: usize, count: usize) -> Vec2 {
    let columns = (count as f32).sqrt().ceil() as usize;
    let cells = Vec2::new(columns as f32, count.div_ceil(columns) as f32);
    (Vec2::new((index % columns) as f32, (index / columns) as f32) + 0.5) / cells * SCREEN
}

fn oval(cx: &Ctx, width: u32, height: u32, color: Color) -> Result<Texture> {
    let radii = Vec2::new(width as f32, height as f32) / 2.0;
    let color_at = |x, y| {
        let depth = 1.0 - ((Vec2::new(x as f32, y as f32) + 0.5) / radii - 1.0).length();
        color.with_alpha(color.a * (depth * radii.min_element()).clamp(0.0, 1.0))
    };
    Texture::from_image(cx, Image::from_fn(width, height, color_at)?)
}

/// Bounces around the screen.
pub struct Walker {
    position: Vec2,
    velocity: Vec2,
}

impl Walker {
    fn new(random: &mut Rng) -> Self {
        Self { position: screen_point(random), velocity: Vec2::from_angle(random.f32() * 6.3) * (0.5 + random.f32()) }
    }

    /// Moves by one frame, and returns the new position.
    fn advance(&mut self) -> Vec2 {
        self.position += self.velocity;
        if !((0.0..SCREEN.x).contains(&self.position.x) && (0.0..SCREEN.y).contains(&self.position.y)) {
            self.velocity = -self.velocity;
        }
        self.position
    }
}
