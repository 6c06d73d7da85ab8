//! The exact outline, by either of two paths that draw the same picture.
//!
//! A plain sprite reads a cached distance field beside its art. Anything else is a [`OutlinedGroup`]: it is drawn into a
//! picture of its own, where the distance is flooded every frame.

mod band;
mod distance_field;
mod field_cache;
mod flood;
mod group;
mod sprite;
mod sprite_program;
mod vertex;

pub(crate) use field_cache::FieldCache;
pub(crate) use flood::{FloodedGroup, Flooder};
pub(crate) use group::{GroupContents, OutlineMetrics, OutlinedGroup};
pub(crate) use sprite::FieldSprite;
pub(crate) use sprite_program::OutlinedSpriteProgram;
pub(crate) use vertex::OutlineVertex;
