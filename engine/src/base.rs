//! Small types that everything else uses: errors, limits, geometry, colour, easing, screen sizes and transitions.

pub(crate) mod budget;
pub(crate) mod color;
pub(crate) mod ease;
pub(crate) mod error;
pub(crate) mod geometry;
pub mod limits;
pub(crate) mod polygon;
pub(crate) mod resolution;
mod rounding;
pub(crate) mod shelf_packing;
pub(crate) mod transition;

pub(crate) use budget::Budget;
pub(crate) use error::{closest_name, excerpt, first_error, suggest, warn};
pub(crate) use geometry::{Bounds, ScaleRange};
pub(crate) use polygon::edges;
pub(crate) use resolution::{DesignResolution, Screen, ScreenFit};
pub(crate) use rounding::as_written;
pub(crate) use transition::TransitionMix;
