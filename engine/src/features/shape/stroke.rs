//! [`Stroke`]: the style in which a figure is drawn as a line.

use crate::Color;
use std::marker::PhantomData;
use std::rc::Rc;

/// The width, colour, caps and joins of a line.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Stroke {
    pub(super) width: f32,
    pub(super) color: Color,
    pub(super) cap: LineCap,
    pub(super) join: LineJoin,
    /// A stroke is not `Send`, so that a later release can add a texture without breaking the API.
    not_send: PhantomData<Rc<()>>,
}

/// The shape of a stroke's ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LineCap {
    /// Flat, at the end point.
    #[default]
    Butt,
    /// A semicircle around the end point.
    Round,
    /// Flat, half the stroke's width past the end point.
    Square,
}

/// The shape of a stroke's corners.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LineJoin {
    /// Pointed. A point over four widths long, as at an angle below 29°, is bevelled instead.
    #[default]
    Miter,
    /// Rounded.
    Round,
    /// Flat, with the point cut off.
    Bevel,
}

impl Stroke {
    /// A line `width` wide in the node's units, centred on the figure, with flat ends and pointed corners.
    #[doc(alias = "setLineWidth")]
    pub fn new(width: f32, color: Color) -> Self {
        Self { width, color, cap: LineCap::default(), join: LineJoin::default(), not_send: PhantomData }
    }

    /// Sets the shape of the ends.
    #[doc(alias = "lineCap")]
    pub fn with_cap(self, cap: LineCap) -> Self {
        Self { cap, ..self }
    }

    /// Sets the shape of the corners.
    #[doc(alias = "lineJoin")]
    pub fn with_join(self, join: LineJoin) -> Self {
        Self { join, ..self }
    }
}

impl From<&Stroke> for Stroke {
    fn from(stroke: &Stroke) -> Self {
        stroke.clone()
    }
}
