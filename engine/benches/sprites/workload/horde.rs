//! Walking enemies, sorted by y. Each has a shadow, an animated body and a health bar, and 1% are replaced each frame.

use super::art::Art;
use super::movers::Mover;
use super::{Painter, Pose, Random, max_position};
use std::ops::Range;

// Indices into `arts`.
pub const SHADOW: usize = 0;
pub const BAR: usize = 1;
pub const BODY: Range<usize> = 2..6;

pub const BODY_FRAME_SECONDS: f32 = 0.125;
// From the enemy's position, which is the lower left of its shadow.
pub const BODY_LOWER_LEFT: [f32; 2] = [1.0, 2.0];
pub const BAR_CENTER: [f32; 2] = [9.0, 25.0];
const ENEMY_SIDE: u32 = 28;

pub fn arts() -> Vec<Art> {
    let sizes = [[18, 8], [18, 5]].into_iter().chain(BODY.map(|_| [16, 20]));
    sizes.enumerate().map(|(variant, size)| Art::oval(size, variant)).collect()
}

#[derive(Clone, Copy)]
pub struct Enemy {
    pub mover: Mover,
    /// From a half up to 1. It is the bar's scale along x.
    pub health: f32,
}

impl Enemy {
    pub fn new(random: &mut Random) -> Self {
        Self { mover: Mover::new(random, max_position(ENEMY_SIDE)), health: 0.5 + random.fraction() / 2.0 }
    }

    #[inline]
    pub fn advance(&mut self) {
        self.mover.advance(max_position(ENEMY_SIDE));
    }

    /// Lower on the screen is further in front.
    #[inline]
    pub fn z(&self) -> i32 {
        1000 - self.mover.position[1] as i32
    }

    #[inline]
    pub fn bar_tint(&self) -> [u8; 3] {
        [255, (self.health * 255.0) as u8, 64]
    }
}

/// Chooses this frame's casualties, and calls `replace` with the index of each and its successor.
pub fn replace_some(count: usize, random: &mut Random, mut replace: impl FnMut(usize, Enemy)) {
    for _ in 0..count / 100 {
        let index = (f64::from(random.fraction()) * count as f64) as usize;
        replace(index, Enemy::new(random));
    }
}

pub struct Horde {
    members: Vec<Member>,
    /// The draw order, as the members' keys.
    order: Vec<u64>,
    random: Random,
    frame: u32,
}

struct Member {
    enemy: Enemy,
    birth_frame: u32,
    /// From the top: 16 bits of z, 32 of the frame on which z last changed, and 16 of the member's index. That breaks
    /// ties as a scene graph does, by order of arrival.
    key: u64,
}

impl Horde {
    pub fn new(count: usize) -> Self {
        let mut random = Random::default();
        let members = (0..count).map(|_| Member { enemy: Enemy::new(&mut random), birth_frame: 0, key: 0 }).collect();
        Self { members, order: vec![0; count], random, frame: 0 }
    }

    pub fn frame(&mut self, painter: &mut impl Painter) {
        self.frame += 1;
        replace_some(self.members.len(), &mut self.random, |index, enemy| {
            self.members[index] = Member { enemy, birth_frame: self.frame, key: 0 };
        });
        for (index, (member, key)) in self.members.iter_mut().zip(&mut self.order).enumerate() {
            member.enemy.advance();
            let z = member.enemy.z() as u64;
            let new_key = z << 48 | u64::from(self.frame) << 16 | index as u64;
            member.key = std::hint::select_unpredictable(member.key >> 48 == z, member.key, new_key);
            *key = member.key;
        }
        self.order.sort_unstable();
        for key in &self.order {
            let Member { enemy, birth_frame, .. } = self.members[usize::from(*key as u16)];
            let [x, y] = enemy.mover.position;
            let body_frame = ((self.frame - birth_frame) as f32 / (60.0 * BODY_FRAME_SECONDS)) as usize;
            painter.draw(SHADOW, [x, y]);
            painter.draw(BODY.start + body_frame % BODY.len(), [x + BODY_LOWER_LEFT[0], y + BODY_LOWER_LEFT[1]]);
            let center = [x + BAR_CENTER[0], y + BAR_CENTER[1]];
            painter.draw_posed(BAR, Pose { center, degrees: 0.0, scale: [enemy.health, 1.0], tint: enemy.bar_tint() });
        }
    }
}
