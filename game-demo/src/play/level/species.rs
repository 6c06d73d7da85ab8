//! The kinds of foe.

use super::actor::Pose;
use husk2d::Color;

pub struct Species {
    name: &'static str,
    pub attack: Attack,
    pub health: u32,
    pub points: u32,
    pub radius: f32,
    pub speed: f32,
    /// A foe notices the fox within `sight`, and attacks within `reach`.
    pub sight: f32,
    pub reach: f32,
    pub warning_seconds: f32,
    pub rest_seconds: f32,
    pub splash: Color,
    pub walking: Pose,
    pub warning: Pose,
    pub attacking: Pose,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Attack {
    /// Jumps to where the fox stood.
    Leap,
    /// Runs in a straight line, and is stunned if it hits an obstacle.
    Charge,
    /// Floats over water and trunks, and shoots an orb.
    Shoot,
    /// Leaps, and shoots a ring of orbs as it lands. The gate stays shut while such a foe lives.
    Quake,
}

pub const SLIME: Species = Species {
    name: "slime",
    attack: Attack::Leap,
    health: 3,
    points: 50,
    radius: 22.0,
    speed: 125.0,
    sight: 400.0,
    reach: 230.0,
    warning_seconds: 0.5,
    rest_seconds: 0.55,
    splash: Color::hex(0x56c8f5),
    walking: Pose("slime_idle_", 0.13),
    warning: Pose("slime_windup_", 1.0),
    attacking: Pose("slime_leap_", 1.0),
};

const BOAR: Species = Species {
    name: "boar",
    attack: Attack::Charge,
    health: 8,
    points: 150,
    radius: 27.0,
    speed: 110.0,
    sight: 470.0,
    reach: 400.0,
    warning_seconds: 0.7,
    rest_seconds: 0.6,
    splash: Color::hex(0xc98555),
    walking: Pose("boar_walk_", 0.13),
    warning: Pose("boar_windup_", 0.09),
    attacking: Pose("boar_charge_", 0.08),
};

const WISP: Species = Species {
    name: "wisp",
    attack: Attack::Shoot,
    health: 4,
    points: 100,
    radius: 20.0,
    speed: 105.0,
    sight: 470.0,
    reach: 350.0,
    warning_seconds: 0.55,
    rest_seconds: 1.1,
    splash: Color::hex(0xc3a6ff),
    walking: Pose("wisp_", 0.14),
    warning: Pose("wisp_", 0.05),
    attacking: Pose("wisp_", 0.14),
};

const KING: Species = Species {
    name: "king",
    attack: Attack::Quake,
    health: 54,
    points: 1000,
    radius: 58.0,
    speed: 85.0,
    sight: 430.0,
    reach: 480.0,
    warning_seconds: 0.75,
    rest_seconds: 1.3,
    splash: Color::hex(0xa66bf0),
    walking: Pose("king_idle_", 0.16),
    warning: Pose("king_windup_", 1.0),
    attacking: Pose("king_leap_", 1.0),
};

impl Species {
    pub fn named(name: &str) -> Option<&'static Self> {
        [&SLIME, &BOAR, &WISP, &KING].into_iter().find(|species| species.name == name)
    }
}
