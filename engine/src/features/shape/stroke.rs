//! How a figure is stroked.

use crate::base::color::Color;
use std::marker::PhantomData;
use std::rc::Rc;

/// The width, colour, ends and corners of a line.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Stroke {
    pub(crate) width: f32,
    pub(crate) color: Color,
    pub(crate) cap: LineCap,
    pub(crate) join: LineJoin,
    /// Leaves room for one that holds a texture.
    not_send: PhantomData<Rc<()>>,
}

/// How a stroke ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LineCap {
    /// Flat, at the end point.
    #[default]
    Butt,
    /// In a half circle around the end point.
    Round,
    /// Flat, half its width past the end point.
    Square,
}

/// How a stroke turns a corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LineJoin {
    /// In a point. One that would be over four widths long, as below 29°, is a bevel instead.
    #[default]
    Miter,
    /// In an arc.
    Round,
    /// With the point cut off.
    Bevel,
}

impl Stroke {
    /// A line `width` wide in the node's units, centred on the figure, with flat ends and pointed corners.
    #[doc(alias = "setLineWidth")]
    pub fn new(width: f32, color: Color) -> Self {
        Self { width, color, cap: LineCap::default(), join: LineJoin::default(), not_send: PhantomData }
    }

    /// With other ends.
    #[doc(alias = "lineCap")]
    pub fn with_cap(self, cap: LineCap) -> Self {
        Self { cap, ..self }
    }

    /// With other corners.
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
