//! Seeded numbers, of which many are wild.

use fastrand::Rng;
use husk2d::glam::Vec2;
use husk2d::{Color, Ease, Insets, Rect};

pub const NOT_FINITE: [f32; 3] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY];
/// Past 1e19 a square overflows, and below 1e-38 a reciprocal does.
const FINITE: [f32; 14] = [f32::MAX, f32::MIN, 1e30, -1e20, 1e18, 1e10, -3e7, 1e5, 9e3, 0.0, -0.0, -1.0, 1e-20, 1e-42];

pub struct Dice(Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Rng::with_seed(seed))
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0.usize(..count)
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn wild(&mut self) -> f32 {
        if self.below(4) == 0 { self.pick(&NOT_FINITE) } else { self.pick(&FINITE) }
    }

    /// Mostly tame, since one wild number among many gets further than several do.
    pub fn number(&mut self) -> f32 {
        if self.below(3) == 0 { self.wild() } else { self.0.f32() * 30.0 }
    }

    pub fn count(&mut self) -> u32 {
        self.pick(&[0, 1, 3, 1 << 31, u32::MAX])
    }

    pub fn point(&mut self) -> Vec2 {
        Vec2::new(self.number(), self.number())
    }

    pub fn wild_point(&mut self) -> Vec2 {
        let (wild, other) = (self.wild(), self.number());
        self.pick(&[Vec2::splat(wild), Vec2::new(wild, other), Vec2::new(other, wild)])
    }

    pub fn rect(&mut self) -> Rect {
        Rect { origin: self.point(), size: self.point() }
    }

    pub fn color(&mut self) -> Color {
        Color::new(self.number(), self.wild(), self.number(), self.number())
    }

    pub fn insets(&mut self) -> Insets {
        Insets { left: self.wild(), right: self.number(), top: self.number(), bottom: self.number() }
    }

    pub fn ease(&mut self) -> Ease {
        let rate = self.wild();
        self.pick(&[Ease::ElasticInOut, Ease::RateIn(rate), Ease::RateOut(rate), Ease::Custom(|time| time * f32::MAX)])
    }
}
