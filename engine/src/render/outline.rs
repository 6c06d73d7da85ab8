//! The exact outline, by either of two paths that draw the same picture.
//!
//! A plain sprite reads a cached distance field beside its art. Anything else is an [`OutlinedGroup`]: it is drawn
//! into a picture of its own, where the distance is flooded every frame.

mod band;
mod distance_field;
mod field_cache;
mod flood;
mod group;
mod sprite;
mod vertex;

pub(crate) use field_cache::FieldCache;
pub(super) use flood::{FloodProgramCache, FloodedGroup};
pub(crate) use group::{GroupContents, OutlineMetrics, OutlinedGroup};
pub(crate) use sprite::FieldSprite;
pub(crate) use vertex::OutlineVertex;
