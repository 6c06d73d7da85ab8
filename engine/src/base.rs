//! Small types that everything else uses: errors, limits, geometry, colour and easing.

pub(crate) mod budget;
pub(crate) mod color;
pub(crate) mod ease;
pub(crate) mod error;
pub(crate) mod geometry;
pub mod limits;
pub(crate) mod overlap;
pub(crate) mod polygon;
pub(crate) mod resolution;
pub(crate) mod shelf_packing;
pub(crate) mod transition;

pub(crate) use budget::Budget;
pub(crate) use error::{did_you_mean, excerpt, suggest, warn};
pub(crate) use geometry::{Bounds, ScaleRange, Screen, edges};
pub(crate) use resolution::{DesignResolution, ScreenFit};
pub(crate) use transition::TransitionMix;
