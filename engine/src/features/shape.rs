//! Vector graphics: the [`Shape`] node, which fills and strokes [`Figure`]s with antialiased edges and no texture.
//!
//! `handle` is the node, `figure` and `stroke` are what a user gives it, and `drawing` caches its meshes.
//! `mesher` turns one figure into quads, working in a camera's pixels:
//!
//! 1. `figure` flattens the curves into points. For a stroke, `stroker` traces the outline around those points.
//! 2. `contours` holds the resulting polygons, and clips them to the area near the view.
//! 3. `tessellator` removes their overlaps, so that no pixel is covered twice.
//! 4. `fringe` finds the band along each edge that fades out, and `tessellator` triangulates what is inside it.

mod contours;
mod drawing;
mod figure;
mod fringe;
mod handle;
mod mesher;
mod stroke;
mod stroker;
mod tessellator;

pub use figure::Figure;
pub use handle::Shape;
pub use stroke::{LineCap, LineJoin, Stroke};
