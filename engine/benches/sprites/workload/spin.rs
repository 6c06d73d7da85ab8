//! Sprites that turn, scale and change their tint every frame.

use super::art::Art;
use super::{Pose, Random, SCREEN};

/// The frames that a sprite takes to grow and shrink again.
const PULSE_FRAMES: u32 = 128;

pub fn art() -> Art {
    Art::oval([12, 8], 2)
}

pub struct Spinner {
    pub center: [f32; 2],
    degrees_per_frame: f32,
    age: u32,
}

pub fn spinners(count: usize) -> Vec<Spinner> {
    let mut random = Random::default();
    let spinner = |_| Spinner {
        center: random.point(SCREEN.map(|side| side as f32)),
        degrees_per_frame: random.fraction() * 8.0 - 4.0,
        age: (random.fraction() * PULSE_FRAMES as f32) as u32,
    };
    (0..count).map(spinner).collect()
}

impl Spinner {
    /// Plays one frame.
    #[inline]
    pub fn advance(&mut self) -> Pose {
        self.age += 1;
        let pulse = (self.age % PULSE_FRAMES).abs_diff(PULSE_FRAMES / 2) as u8;
        let degrees = self.degrees_per_frame * self.age as f32;
        Pose {
            center: self.center,
            // Within one turn, since a sine is slower and rougher for a large angle.
            degrees: degrees - 360.0 * (degrees * (1.0 / 360.0)) as i32 as f32,
            scale: [1.0 + f32::from(pulse) / 128.0; 2],
            tint: [255, 255 - 2 * pulse, 127 + 2 * pulse],
        }
    }
}
