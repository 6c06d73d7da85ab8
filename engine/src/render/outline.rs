//! The exact outline, by either of two paths that draw the same picture.
//!
//! A plain sprite reads a cached distance field beside its art. Anything else is a [`Group`]: it is drawn into a
//! picture of its own, where the distance is flooded every frame.

mod band;
mod fields;
mod flood;
mod group;
mod sprite;
mod sprite_painter;
mod vertex;

pub(super) use fields::Fields;
pub(super) use flood::{Flooded, Flooder};
pub(super) use group::{Contents, Group, Ruler};
pub(super) use sprite::FieldSprite;
pub(super) use sprite_painter::SpritePainter;
pub(super) use vertex::OutlineVertex;
