//! Particle effects, as cocos2d-x defines them: an [`Emitter`] holds the settings, and a [`Particles`] node runs them.
//!
//! | job | files |
//! | --- | --- |
//! | The node | `handle`, and `scene_keys` for `particles` in a scene file |
//! | The settings | `emitter` holds them, and `accessors` has their `with_` methods and getters |
//! | The `.plist` format | `loading` reads its keys, and `texture` finds or decodes its image |
//! | Simulation and drawing | `system` runs all of a node's particles, and `particle` moves one |

mod accessors;
mod emitter;
mod handle;
mod loading;
mod particle;
mod scene_keys;
mod system;
mod texture;

pub use emitter::{Emitter, EmitterMode, PositionType};
pub use handle::Particles;
pub(crate) use scene_keys::NODE_TYPE;
