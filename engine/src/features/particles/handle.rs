//! Nodes that emit particles.

use super::emitter::Emitter;
use super::system::ParticleData;
use crate::runtime::Ctx;
use crate::runtime::nodes::{Node, drawing_kind};
use crate::tree::NodeData;
use glam::Vec2;
use slotmap::Key;

/// A [`Node`] that emits particles as an [`Emitter`] says, and draws them in one call.
///
/// The node's colour and opacity apply to all of them.
///
/// ```no_run
/// # use husk2d::{Ctx, Emitter, Particles, Result};
/// # fn scene(cx: &mut Ctx) -> Result {
/// let explosion = Emitter::load(cx, "explosion.plist")?;
///
/// let blast = Particles::new(cx, &explosion);
/// blast.set_position(cx, [320.0, 180.0]);
/// blast.set_auto_removed(cx, true);
/// # Ok(()) }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "ParticleSystem", alias = "ParticleSystemQuad", alias = "ParticleSystem2D")]
pub struct Particles(Node);

drawing_kind!(Particles, as_particles, ParticleData);

impl Particles {
    /// A node at the emitter's [source position](Emitter::source_position), which has started.
    pub fn new(cx: &mut Ctx, emitter: &Emitter) -> Self {
        let id = cx.tree.add(NodeData::drawing(ParticleData::new(emitter.clone()), Vec2::ZERO, Vec2::ZERO));
        let particles = Self(Node(id));
        particles.set_position(cx, emitter.source_position());
        particles.set_seed(cx, id.data().as_ffi());
        particles
    }

    /// Its settings.
    #[track_caller]
    pub fn emitter(self, cx: &Ctx) -> Emitter {
        self.content(cx).emitter().clone()
    }

    /// Changes its settings as it runs. The node does not move, start or stop.
    ///
    /// Living particles keep what they were born with, but take the new texture, blend and gravity.
    #[track_caller]
    pub fn set_emitter(self, cx: &mut Ctx, emitter: &Emitter) {
        self.placed_data(cx).set_emitter(emitter.clone());
    }

    /// Emits for the emitter's whole duration from now. Living particles go on.
    #[track_caller]
    pub fn start(self, cx: &mut Ctx) {
        self.content_mut(cx).start();
    }

    /// Stops emitting. Living particles go on.
    #[track_caller]
    #[doc(alias = "stopSystem")]
    pub fn stop(self, cx: &mut Ctx) {
        self.content_mut(cx).stop();
    }

    /// Removes every particle, and [starts](Self::start).
    #[track_caller]
    #[doc(alias = "resetSystem")]
    pub fn reset(self, cx: &mut Ctx) {
        self.content_mut(cx).clear();
        self.start(cx);
    }

    /// Emits `count` particles at once, where the node is now, even if it is stopped.
    ///
    /// Those past the emitter's [most](Emitter::max_particles) are left out.
    #[track_caller]
    #[doc(alias = "addParticles")]
    pub fn burst(self, cx: &mut Ctx, count: usize) {
        self.placed_data(cx).emit(count);
    }

    /// Runs it for `seconds` at once, so that snow or smoke is already there when a scene opens.
    #[track_caller]
    #[doc(alias = "prewarm")]
    pub fn fast_forward(self, cx: &mut Ctx, seconds: f32) {
        self.placed_data(cx).run_for(seconds);
    }

    /// Whether it is emitting: it has not been stopped, and its duration is not over.
    #[track_caller]
    pub fn is_active(self, cx: &Ctx) -> bool {
        self.content(cx).is_active()
    }

    /// Whether it has stopped emitting, and its last particle has died.
    #[track_caller]
    pub fn is_finished(self, cx: &Ctx) -> bool {
        self.content(cx).is_finished()
    }

    /// How many particles are alive.
    #[track_caller]
    #[doc(alias = "getParticleCount")]
    pub fn count(self, cx: &Ctx) -> usize {
        self.content(cx).count()
    }

    /// Whether it removes itself when it is [finished](Self::is_finished). At first it does not.
    #[track_caller]
    pub fn is_auto_removed(self, cx: &Ctx) -> bool {
        self.content(cx).is_auto_removed
    }

    /// Makes it remove itself, with its children, when it is [finished](Self::is_finished).
    #[track_caller]
    #[doc(alias = "setAutoRemoveOnFinish")]
    pub fn set_auto_removed(self, cx: &mut Ctx, on: bool) {
        self.content_mut(cx).is_auto_removed = on;
    }

    /// Where its random numbers started. Each node has its own, which is the same in every run of the same code.
    #[track_caller]
    pub fn seed(self, cx: &Ctx) -> u64 {
        self.content(cx).seed()
    }

    /// Starts its random numbers again. The same seed and the same steps give the same particles.
    #[track_caller]
    pub fn set_seed(self, cx: &mut Ctx, seed: u64) {
        self.content_mut(cx).set_seed(seed);
    }

    /// The node may have moved since the last frame told the data its place.
    #[track_caller]
    fn placed_data(self, cx: &mut Ctx) -> &mut ParticleData {
        let transforms = (cx.tree.transform(self.0.0), cx.tree.world(self.0.0).transform);
        let data = self.content_mut(cx);
        (data.node_to_parent, data.node_to_world) = transforms;
        data
    }
}
