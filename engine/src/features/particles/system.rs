//! Emits, steps and draws the particles of one node.
//!
//! Each particle remembers where it was emitted, in *simulation space*. The emitter's [`PositionType`] makes that the
//! world's space, the parent's or the node's own, and so decides which movements the particle follows.

use super::particle::Particle;
use crate::{
    AdvanceContext, Blend, BlendFactor, DrawContext, Drawing, Emitter, MeshSink, PartStyle, PositionType, Quad, Rect,
};
use fastrand::Rng;
use glam::{Affine2, Vec2, Vec4};
use std::ops::ControlFlow;

/// A long `dt` is split into steps of about this length, or its particles would be emitted in one clump.
const STEP_SECONDS: f32 = 1.0 / 60.0;
/// These bound the work for one `dt`: its steps, and its steps times its particles. Any earlier time is one long step.
const MAX_STEPS: usize = 1200;
const MAX_PARTICLE_STEPS: usize = 2_000_000;

pub(super) struct ParticleSystem {
    pub emitter: Emitter,
    /// Oldest first, which is the draw order.
    pub particles: Vec<Particle>,
    pub rng: Rng,
    pub seed: u64,
    /// The seconds since emission started, or `None` if it has stopped.
    pub elapsed: Option<f32>,
    /// How many particles are due but not yet emitted. The fraction carries over from step to step.
    pub pending: f32,
    pub is_auto_removed: bool,
    pub node_to_parent: Affine2,
    pub node_to_world: Affine2,
}

impl ParticleSystem {
    pub fn new(emitter: Emitter) -> Self {
        Self {
            emitter,
            particles: Vec::new(),
            rng: Rng::with_seed(0),
            seed: 0,
            elapsed: Some(0.0),
            pending: 0.0,
            is_auto_removed: false,
            node_to_parent: Affine2::IDENTITY,
            node_to_world: Affine2::IDENTITY,
        }
    }

    pub fn set_emitter(&mut self, emitter: Emitter) {
        let old_space = self.node_to_simulation(self.node_to_world);
        let old = std::mem::replace(&mut self.emitter, emitter);
        if old.position_type != self.emitter.position_type {
            let old_to_new = self.node_to_simulation(self.node_to_world) * inverse_or_identity(old_space);
            self.particles
                .iter_mut()
                .for_each(|particle| particle.origin = old_to_new.transform_point2(particle.origin));
        }
        if old.emission_rate() != self.emitter.emission_rate() {
            self.pending = self.pending.fract();
        }
    }

    pub fn is_finished(&self) -> bool {
        self.elapsed.is_none() && self.particles.is_empty()
    }

    pub fn stop(&mut self) {
        self.elapsed = None;
        self.pending = 0.0;
    }

    /// Emits `count` particles, or as many as there is room for.
    pub fn emit(&mut self, count: usize) {
        let origin = self.node_to_simulation(self.node_to_world).translation;
        let born = (0..count.min(self.room())).filter_map(|_| Particle::new(&self.emitter, origin, &mut self.rng));
        self.particles.extend(born);
    }

    pub fn simulate(&mut self, seconds: f32) {
        if !(seconds > 0.0 && seconds.is_finite()) || self.is_finished() {
            return;
        }
        let affordable = MAX_PARTICLE_STEPS / self.emitter.max_particles.max(self.particles.len()).max(1);
        let wanted = ((seconds / STEP_SECONDS).round() as usize).max(1);
        let steps = wanted.min(affordable).min(MAX_STEPS);
        let dt = if steps == wanted { seconds / steps as f32 } else { STEP_SECONDS };
        if steps < wanted {
            self.step(seconds - steps as f32 * dt);
        }
        (0..steps).for_each(|_| self.step(dt));
    }

    /// Emits first and then moves, as Cocos does, so new particles age by the whole step too.
    fn step(&mut self, dt: f32) {
        if let Some(elapsed) = self.elapsed.map(|elapsed| elapsed + dt) {
            self.elapsed = Some(elapsed);
            // Nothing accumulates while the system is full, or a clump would follow.
            if self.room() > 0 {
                self.pending =
                    (self.pending + self.emitter.emission_rate() * dt).min(self.emitter.max_particles as f32);
            }
            let count = (self.pending as usize).min(self.room());
            self.emit(count);
            self.pending -= count as f32;
            if self.emitter.duration.is_some_and(|duration| duration < elapsed) {
                self.stop();
            }
        }
        self.particles.retain_mut(|particle| {
            particle.step(&self.emitter, dt);
            particle.seconds_left > 0.0
        });
    }

    fn room(&self) -> usize {
        self.emitter.max_particles.saturating_sub(self.particles.len())
    }

    fn node_to_simulation(&self, node_to_world: Affine2) -> Affine2 {
        match self.emitter.position_type {
            PositionType::Free => node_to_world,
            PositionType::Relative => self.node_to_parent,
            PositionType::Grouped => Affine2::IDENTITY,
        }
    }
}

fn inverse_or_identity(transform: Affine2) -> Affine2 {
    Some(transform.inverse()).filter(Affine2::is_finite).unwrap_or_default()
}

impl Drawing for ParticleSystem {
    fn draw(&self, context: &DrawContext<'_>, sink: &mut MeshSink<'_>) {
        let frame = &self.emitter.frame;
        let style = PartStyle::textured(frame.texture()).with_filter(self.emitter.filter);
        let uvs = frame.corner_uvs();
        // A trimmed frame covers only a part of the particle's square.
        let unit_corners = frame.trimmed_fractions().unwrap_or(Rect::UNIT).corners().map(|corner| corner - 0.5);
        let simulation_to_node = inverse_or_identity(self.node_to_simulation(context.node_to_world()));
        // Cocos hands a custom blend function the particle's colour without premultiplying it.
        let is_straight = matches!(self.blend(), Blend::Factors(..));
        for particle in self.particles.iter().filter(|particle| particle.size.value > 0.0) {
            let center = simulation_to_node.transform_point2(particle.origin) + particle.position;
            let x_axis = Vec2::from_angle(-particle.rotation.value.to_radians()) * particle.size.value;
            let color = particle.color.value.clamp(Vec4::ZERO, Vec4::ONE);
            let color = if is_straight { color } else { color.with_w(1.0) * color.w };
            let quad = Quad::new(unit_corners.map(|corner| center + x_axis.rotate(corner)));
            sink.quad(style, &quad.with_uvs(uvs).with_premultiplied_colors([color; 4]));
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
        self.node_to_parent = context.node_to_parent();
        self.node_to_world = context.node_to_world();
        self.simulate(context.dt());
        if self.is_auto_removed && self.is_finished() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
