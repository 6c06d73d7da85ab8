//! The scenes and the game logic that every contender shares. This folder uses only `std`, so that `../rivals` can
//! include it.

pub mod art;
pub mod bullets;
pub mod horde;
pub mod movers;
pub mod spin;

use art::Art;

pub const SCREEN: [u32; 2] = [1280, 720];
/// Frames that are played before any is drawn, so that the bullets are at full strength and the horde is mixed.
pub const SETTLING_FRAMES: usize = 150;

pub const WORKLOADS: [Workload; 6] = [
    Workload { name: "fill", count: 10_000, kind: Kind::Movers { side: 32, textures: 1 } },
    Workload { name: "swarm", count: 100_000, kind: Kind::Movers { side: 2, textures: 1 } },
    Workload { name: "textures", count: 10_000, kind: Kind::Movers { side: 8, textures: 64 } },
    Workload { name: "spin", count: 20_000, kind: Kind::Spin },
    Workload { name: "horde", count: 3_000, kind: Kind::Horde },
    Workload { name: "bullets", count: 20_000, kind: Kind::Bullets },
];

/// A scene, drawn through the linear filter over opaque black. Positions have y up.
#[derive(Clone, Copy)]
pub struct Workload {
    pub name: &'static str,
    /// How many sprites there are, or in the horde how many enemies.
    pub count: usize,
    pub kind: Kind,
}

#[derive(Clone, Copy)]
pub enum Kind {
    /// Sprite `n` shows texture `n % textures`.
    Movers {
        side: u32,
        textures: usize,
    },
    Spin,
    Horde,
    Bullets,
}

impl Workload {
    pub fn arts(&self) -> Vec<Art> {
        match self.kind {
            Kind::Movers { side, textures } => (0..textures).map(|texture| Art::square(side, texture)).collect(),
            Kind::Spin => vec![spin::art()],
            Kind::Horde => horde::arts(),
            Kind::Bullets => vec![bullets::art()],
        }
    }

    /// The scene after its settling frames.
    pub fn flat_scene(&self) -> FlatScene {
        let mut scene = match self.kind {
            Kind::Movers { side, textures } => FlatScene::Movers(movers::Movers::new(self.count, side, textures)),
            Kind::Spin => FlatScene::Spin(spin::spinners(self.count)),
            Kind::Horde => FlatScene::Horde(horde::Horde::new(self.count)),
            Kind::Bullets => FlatScene::Bullets(bullets::Bullets::new(self.count)),
        };
        (0..SETTLING_FRAMES).for_each(|_| scene.frame(&mut ()));
        scene
    }
}

/// A scene in flat arrays, for the contenders that have no scene graph.
pub enum FlatScene {
    Movers(movers::Movers),
    Spin(Vec<spin::Spinner>),
    Horde(horde::Horde),
    Bullets(bullets::Bullets),
}

impl FlatScene {
    /// Plays one frame, and draws it from back to front.
    pub fn frame(&mut self, painter: &mut impl Painter) {
        match self {
            Self::Movers(movers) => movers.frame(painter),
            Self::Spin(spinners) => spinners.iter_mut().for_each(|spinner| painter.draw_posed(0, spinner.advance())),
            Self::Horde(horde) => horde.frame(painter),
            Self::Bullets(bullets) => bullets.frame(painter),
        }
    }
}

/// Draws sprites one by one. `art` is an index into [`Workload::arts`].
pub trait Painter {
    fn draw(&mut self, art: usize, lower_left: [f32; 2]);
    fn draw_posed(&mut self, art: usize, pose: Pose);
}

/// Draws nothing.
impl Painter for () {
    fn draw(&mut self, _: usize, _: [f32; 2]) {}
    fn draw_posed(&mut self, _: usize, _: Pose) {}
}

#[derive(Clone, Copy)]
pub struct Pose {
    pub center: [f32; 2],
    /// Clockwise.
    pub degrees: f32,
    pub scale: [f32; 2],
    pub tint: [u8; 3],
}

/// Xorshift, which a script can repeat exactly.
pub struct Random(u32);

impl Default for Random {
    fn default() -> Self {
        Self(0x9e37_79b9)
    }
}

impl Random {
    /// From 0 up to 1.
    pub fn fraction(&mut self) -> f32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        (self.0 >> 8) as f32 / (1 << 24) as f32
    }

    /// A point from the origin up to `max`.
    pub fn point(&mut self, max: [f32; 2]) -> [f32; 2] {
        max.map(|max| max * self.fraction())
    }
}

/// The greatest position of a square's lower left that keeps the square on the screen.
pub fn max_position(side: u32) -> [f32; 2] {
    SCREEN.map(|screen| (screen - side) as f32)
}
