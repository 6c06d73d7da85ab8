//! Lines, curves and polygons, drawn with no texture.

mod drawing;
mod figure;
mod fringe;
mod handle;
mod loops;
mod mesher;
mod stroke;
mod tessellator;
mod tracing;

pub use figure::Figure;
pub use handle::Shape;
pub use stroke::{LineCap, LineJoin, Stroke};
