//! Particle effects, as cocos2d-x defines them.

mod emitter;
mod handle;
mod loading;
mod particle;
mod scene_keys;
mod system;

pub use emitter::{Emitter, EmitterMode, PositionType};
pub use handle::Particles;
pub(crate) use scene_keys::NODE_TYPE;
