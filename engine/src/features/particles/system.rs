//! The living particles of one node.

use super::emitter::{Emitter, PositionType};
use super::particle::Particle;
use crate::assets::Blend;
use crate::base::geometry::Rect;
use crate::shader::BlendFactor;
use crate::tree::{AdvanceContext, DrawContext, Drawing, MeshSink, PartStyle, Quad};
use fastrand::Rng;
use glam::{Affine2, Vec2, Vec4};
use std::ops::ControlFlow;

/// A long `dt` is cut into steps of about this length, or its particles would come out in one clump.
const STEP_SECONDS: f32 = 1.0 / 60.0;
/// Of a very long one, only the end is cut up: at most this many steps, and this many steps of one particle.
const MOST_STEPS: usize = 1200;
const MOST_PARTICLE_STEPS: usize = 2_000_000;

pub(crate) struct ParticleData {
    emitter: Emitter,
    /// Oldest first, which is their draw order.
    alive: Vec<Particle>,
    random: Rng,
    seed: u64,
    /// The seconds since it started. `None` once it has stopped.
    elapsed: Option<f32>,
    /// The particles that time has paid for, but that are not yet born.
    due: f32,
    pub is_auto_removed: bool,
    pub node_to_parent: Affine2,
    pub node_to_world: Affine2,
}

impl ParticleData {
    pub fn new(emitter: Emitter) -> Self {
        Self {
            emitter,
            alive: Vec::new(),
            random: Rng::with_seed(0),
            seed: 0,
            elapsed: Some(0.0),
            due: 0.0,
            is_auto_removed: false,
            node_to_parent: Affine2::IDENTITY,
            node_to_world: Affine2::IDENTITY,
        }
    }

    pub fn emitter(&self) -> &Emitter {
        &self.emitter
    }

    pub fn set_emitter(&mut self, emitter: Emitter) {
        let old = std::mem::replace(&mut self.emitter, emitter);
        if old.position_type != self.emitter.position_type {
            let home = |emitter| self.node_to_home(emitter, self.node_to_world);
            let old_to_new = home(&self.emitter) * inverse_or_identity(home(&old));
            self.alive.iter_mut().for_each(|it| it.origin = old_to_new.transform_point2(it.origin));
        }
        if old.emission_rate() != self.emitter.emission_rate() {
            self.due = self.due.fract();
        }
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn set_seed(&mut self, seed: u64) {
        (self.seed, self.random) = (seed, Rng::with_seed(seed));
    }

    pub fn count(&self) -> usize {
        self.alive.len()
    }

    pub fn is_active(&self) -> bool {
        self.elapsed.is_some()
    }

    pub fn is_finished(&self) -> bool {
        !self.is_active() && self.alive.is_empty()
    }

    pub fn start(&mut self) {
        self.elapsed = Some(0.0);
    }

    pub fn stop(&mut self) {
        (self.elapsed, self.due) = (None, 0.0);
    }

    pub fn clear(&mut self) {
        self.alive.clear();
        self.due = 0.0;
    }

    /// As many of `count` as there is room for.
    pub fn emit(&mut self, count: usize) {
        let origin = self.node_to_home(&self.emitter, self.node_to_world).translation;
        let births = (0..count.min(self.room())).filter_map(|_| Particle::new(&self.emitter, origin, &mut self.random));
        self.alive.extend(births);
    }

    pub fn run_for(&mut self, seconds: f32) {
        if !(seconds > 0.0 && seconds.is_finite()) || self.is_finished() {
            return;
        }
        let affordable = MOST_PARTICLE_STEPS / self.emitter.max_particles.max(self.count()).max(1);
        let wanted = ((seconds / STEP_SECONDS).round() as usize).max(1);
        let steps = wanted.min(affordable).min(MOST_STEPS);
        let dt = if steps == wanted { seconds / steps as f32 } else { STEP_SECONDS };
        if steps < wanted {
            self.step(seconds - steps as f32 * dt);
        }
        (0..steps).for_each(|_| self.step(dt));
    }

    /// In Cocos's order: the newborn age by the whole step too.
    fn step(&mut self, dt: f32) {
        if let Some(elapsed) = self.elapsed.map(|elapsed| elapsed + dt) {
            // No time is saved up while it is full, or a clump would follow.
            if self.room() > 0 {
                self.due = (self.due + self.emitter.emission_rate() * dt).min(self.emitter.max_particles as f32);
            }
            let count = (self.due as usize).min(self.room());
            self.emit(count);
            (self.elapsed, self.due) = (Some(elapsed), self.due - count as f32);
            if self.emitter.duration.is_some_and(|duration| duration < elapsed) {
                self.stop();
            }
        }
        self.alive.retain_mut(|particle| {
            particle.age(&self.emitter, dt);
            particle.seconds_left > 0.0
        });
    }

    fn room(&self) -> usize {
        self.emitter.max_particles.saturating_sub(self.count())
    }

    /// To the space in which particles stay put.
    fn node_to_home(&self, emitter: &Emitter, node_to_world: Affine2) -> Affine2 {
        match emitter.position_type {
            PositionType::Free => node_to_world,
            PositionType::Relative => self.node_to_parent,
            PositionType::Grouped => Affine2::IDENTITY,
        }
    }
}

fn inverse_or_identity(transform: Affine2) -> Affine2 {
    Some(transform.inverse()).filter(Affine2::is_finite).unwrap_or_default()
}

impl Drawing for ParticleData {
    fn draw(&self, context: &DrawContext<'_>, sink: &mut MeshSink<'_>) {
        let Emitter { frame, filter, .. } = &self.emitter;
        let (part_style, uvs) =
            (PartStyle { texture: Some(frame.texture()), filter: *filter, blend: None }, frame.corner_uvs());
        let square = frame.kept_share().unwrap_or(Rect::UNIT).corners().map(|corner| corner - 0.5);
        let home_to_node = inverse_or_identity(self.node_to_home(&self.emitter, context.node_to_world));
        let is_straight = matches!(self.blend(), Blend::Factors(..));
        for particle in self.alive.iter().filter(|particle| particle.size.now > 0.0) {
            let centre = home_to_node.transform_point2(particle.origin) + particle.position;
            let across = Vec2::from_angle(-particle.rotation.now.to_radians()) * particle.size.now;
            let color = particle.color.now.clamp(Vec4::ZERO, Vec4::ONE);
            let color = if is_straight { color } else { color.with_w(1.0) * color.w };
            sink.quad(
                part_style,
                &Quad { corners: square.map(|it| centre + across.rotate(it)), uvs, colors: [color; 4] },
            );
        }
    }

    fn blend(&self) -> Blend {
        match self.emitter.blend {
            Blend::Factors(BlendFactor::One, BlendFactor::OneMinusSourceAlpha) => Blend::Normal,
            blend => blend,
        }
    }

    fn is_animated(&self) -> bool {
        true
    }

    fn advance(&mut self, context: &AdvanceContext) -> ControlFlow<()> {
        let AdvanceContext { dt, node_to_parent, node_to_world } = *context;
        self.node_to_parent = node_to_parent;
        self.node_to_world = node_to_world;
        self.run_for(dt);
        if self.is_auto_removed && self.is_finished() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
