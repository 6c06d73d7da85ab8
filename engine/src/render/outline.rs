//! The exact outline, by either of two paths that draw the same picture.
//!
//! A plain sprite reads a cached distance field beside its art. Anything else is a [`Group`]: it is drawn into a
//! picture of its own, where the distance is flooded every frame.

mod band;
mod distance_field;
mod fields;
mod flood;
mod group;
mod sprite;
mod sprite_painter;
mod vertex;

pub(crate) use fields::Fields;
pub(crate) use flood::{Flooded, Flooder};
pub(crate) use group::{Contents, Group, Ruler};
pub(crate) use sprite::FieldSprite;
pub(crate) use sprite_painter::SpritePainter;
pub(crate) use vertex::OutlineVertex;
