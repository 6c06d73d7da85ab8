//! What a [`Drawing`](super::Drawing) gives its triangles to, and the types that describe them.

use crate::{Blend, Color, Filter, Rect, Texture};
use glam::{Vec2, Vec4};
use std::fmt;

/// One corner of a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "V3F_C4B_T2F", alias = "V2F_C4B_T2F")]
pub struct Vertex {
    /// In the node's space.
    pub position: Vec2,
    /// The point of the texture that it shows: (0, 0) is the top left, and (1, 1) the bottom right.
    pub uv: Vec2,
    /// It multiplies the texture, and the node's own colour multiplies it.
    pub color: Color,
}

impl Vertex {
    /// A white vertex whose uv is (0, 0).
    pub fn new(position: impl Into<Vec2>) -> Self {
        Self { position: position.into(), uv: Vec2::ZERO, color: Color::WHITE }
    }

    /// Sets the [`uv`](Self::uv).
    #[must_use]
    pub fn with_uv(self, uv: impl Into<Vec2>) -> Self {
        Self { uv: uv.into(), ..self }
    }

    /// Sets the [`color`](Self::color).
    #[must_use]
    pub fn with_color(self, color: Color) -> Self {
        Self { color, ..self }
    }
}

/// Four corners, drawn as the triangles 0, 1, 2 and 0, 2, 3.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad {
    pub(crate) corners: [Vec2; 4],
    pub(crate) uvs: [Vec2; 4],
    /// Premultiplied.
    pub(crate) colors: [Vec4; 4],
}

impl Quad {
    /// A white quad that shows a whole texture. The corners are in the node's space: the picture's lower left, lower
    /// right, upper right and upper left.
    pub fn new(corners: [Vec2; 4]) -> Self {
        Self { corners, uvs: [Vec2::Y, Vec2::ONE, Vec2::X, Vec2::ZERO], colors: [Vec4::ONE; 4] }
    }

    /// Gives each corner its [uv](Vertex::uv).
    #[must_use]
    pub fn with_uvs(self, uvs: [Vec2; 4]) -> Self {
        Self { uvs, ..self }
    }

    /// Gives each corner its [colour](Vertex::color).
    #[must_use]
    pub fn with_colors(self, colors: [Color; 4]) -> Self {
        self.with_premultiplied_colors(colors.map(Color::premultiplied))
    }

    /// Gives each corner the RGBA that is blended, with red, green and blue already multiplied by alpha.
    /// A colour whose alpha is 0 then adds light, even with the normal blend.
    #[must_use]
    pub fn with_premultiplied_colors(self, colors: [Vec4; 4]) -> Self {
        Self { colors, ..self }
    }
}

impl From<Rect> for Quad {
    fn from(rect: Rect) -> Self {
        Self::new(rect.corners())
    }
}

/// The texture, filter and blend of one part of a drawing. Parts that follow each other in one style share a draw call.
#[derive(Clone, Copy, Debug)]
pub struct PartStyle<'a> {
    /// `None` is white.
    pub(crate) texture: Option<&'a Texture>,
    pub(crate) filter: Filter,
    /// `None` is the drawing's own.
    pub(crate) blend: Option<Blend>,
}

impl<'a> PartStyle<'a> {
    /// Shows `texture`, with the linear filter. A uv outside 0 to 1 reads the texture's edge.
    pub fn textured(texture: &'a Texture) -> Self {
        Self { texture: Some(texture), ..Self::untextured() }
    }

    /// Shows the vertices' colours alone.
    pub fn untextured() -> Self {
        Self { texture: None, filter: Filter::Linear, blend: None }
    }

    /// Sets how the texture is read.
    #[must_use]
    pub fn with_filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// Gives this part a blend of its own, in place of [the drawing's](crate::Drawing::blend).
    #[must_use]
    pub fn with_blend(self, blend: Blend) -> Self {
        Self { blend: Some(blend), ..self }
    }
}

/// Takes the triangles of a [`Drawing`](crate::Drawing). It drops any that has a corner that is not finite.
pub struct MeshSink<'a>(pub(crate) &'a mut dyn QuadConsumer);

/// What stands behind a [`MeshSink`]: the renderer's draw list, or a hit test.
pub(crate) trait QuadConsumer {
    fn quad(&mut self, style: PartStyle<'_>, quad: &Quad);

    /// A triangle was dropped, because it names a vertex that is not there.
    fn report_bad_index(&mut self) {}
}

impl MeshSink<'_> {
    /// Adds one quad.
    #[inline]
    pub fn quad(&mut self, style: PartStyle<'_>, quad: &Quad) {
        self.0.quad(style, quad);
    }

    /// Adds triangles, each given as three indices into `vertices`, wound either way.
    ///
    /// Two triangles in a row that share an edge cost as much as one. A triangle with an index past the end is dropped,
    /// with a warning.
    pub fn triangles(&mut self, style: PartStyle<'_>, vertices: &[Vertex], mut triangles: &[[u32; 3]]) {
        let is_drawable = |index: u32| vertices.get(index as usize).is_some_and(|it| it.position.is_finite());
        while let Some(&[a, b, c]) = triangles.split_off_first() {
            if a.max(b).max(c) as usize >= vertices.len() {
                self.0.report_bad_index();
                continue;
            }
            let joined = triangles.first().and_then(|next| join([a, b, c], *next));
            let joined = joined.filter(|corners| corners.iter().copied().all(is_drawable));
            if joined.is_some() {
                triangles = &triangles[1..];
            }
            // The renderer draws only quads, so a lone triangle repeats a corner.
            let corners = joined.unwrap_or([a, b, c, c]).map(|index| &vertices[index as usize]);
            let quad = Quad::new(corners.map(|it| it.position)).with_uvs(corners.map(|it| it.uv));
            self.quad(style, &quad.with_colors(corners.map(|it| it.color)));
        }
    }
}

/// The corners of a [`Quad`] that is exactly these two triangles, if they share an edge. That edge is its diagonal.
fn join([a, b, c]: [u32; 3], next: [u32; 3]) -> Option<[u32; 4]> {
    let fourth = next.into_iter().find(|index| ![a, b, c].contains(index))?;
    let shares_diagonal = |[start, _, end]: &[u32; 3]| start != end && next.contains(start) && next.contains(end);
    let [start, own, end] = [[a, b, c], [b, c, a], [c, a, b]].into_iter().find(shares_diagonal)?;
    Some([start, own, end, fourth])
}

impl fmt::Debug for MeshSink<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MeshSink").finish_non_exhaustive()
    }
}
