//! Triangulates contours with lyon, and uses the triangles to remove overlaps between contours.

use super::contours::Contours;
use glam::Vec2;
use lyon_tessellation::path::iterator::FromPolyline;
use lyon_tessellation::{
    FillGeometryBuilder, FillOptions, FillTessellator, FillVertex, GeometryBuilder, GeometryBuilderError, VertexId,
};

/// The most vertices in one triangulation. Crossings add vertices, so their number can be quadratic in the input.
pub(super) const MAX_VERTICES: usize = 1 << 18;
/// Points are snapped to a grid of this many pixels, so that points that nearly coincide do so exactly.
const GRID: f32 = 1.0 / 256.0;

#[derive(Default)]
pub(super) struct PolygonTessellator {
    lyon: FillTessellator,
    output: Triangulation,
    /// Directed edges, as the indices of their start and end in `output.points`.
    edges: Vec<[u32; 2]>,
    is_visited: Vec<bool>,
}

#[derive(Default)]
struct Triangulation {
    points: Vec<Vec2>,
    /// Counter-clockwise.
    indices: Vec<[u32; 3]>,
}

/// A figure has more than [`MAX_VERTICES`], or is too tangled for `f32` precision.
pub(super) struct TooComplex;

impl PolygonTessellator {
    /// Fills the contours by the non-zero winding rule, with triangles that do not overlap.
    pub fn triangulate(&mut self, contours: &Contours) -> Result<(), TooComplex> {
        self.output.points.clear();
        self.output.indices.clear();
        let snap = |point: &Vec2| ((point / GRID).round() * GRID).to_array().into();
        let path = contours.iter().flat_map(|points| FromPolyline::closed(points.iter().map(snap)));
        let options = FillOptions::non_zero().with_tolerance(GRID);
        self.lyon.tessellate(path, &options, &mut self.output).map_err(|_| {
            self.lyon = FillTessellator::new();
            TooComplex
        })
    }

    pub fn triangles(&self) -> impl Iterator<Item = [Vec2; 3]> {
        self.output.indices.iter().map(|indices| indices.map(|index| self.output.points[index as usize]))
    }

    /// Replaces `contours` by the boundary of their area: contours that do not cross, with the inside on their left.
    pub fn remove_overlaps(&mut self, contours: &mut Contours) -> Result<(), TooComplex> {
        self.triangulate(contours)?;
        self.find_boundary_edges();
        let edges = &self.edges;
        let at = |index: u32| self.output.points[index as usize];
        self.is_visited.clear();
        self.is_visited.resize(edges.len(), false);
        contours.clear();
        for first in 0..edges.len() {
            let mut next = Some(first);
            while let Some(index) = next.filter(|index| !self.is_visited[*index]) {
                self.is_visited[index] = true;
                let [from, to] = edges[index];
                contours.push_simplified(at(from));
                // Where two regions touch at a point, the sharpest left turn stays in the same region.
                let turn = |onward: &usize| (at(to) - at(from)).angle_to(at(edges[*onward][1]) - at(to));
                let candidates =
                    edges.partition_point(|edge| edge[0] < to)..edges.partition_point(|edge| edge[0] <= to);
                next = candidates
                    .filter(|onward| !self.is_visited[*onward] || *onward == first)
                    .max_by(|a, b| turn(a).total_cmp(&turn(b)));
            }
            contours.close();
        }
        Ok(())
    }

    /// Sets `self.edges` to the edges that belong to only one triangle, sorted by their start.
    fn find_boundary_edges(&mut self) {
        let edges = &mut self.edges;
        edges.clear();
        edges.extend(self.output.indices.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]));
        edges.sort_unstable_by_key(|&[from, to]| (from.min(to), from.max(to)));
        // An edge between two triangles now appears twice in a row, once in each direction. Such pairs cancel.
        let mut kept = 0;
        for index in 0..edges.len() {
            let [from, to] = edges[index];
            if kept > 0 && edges[kept - 1] == [to, from] {
                kept -= 1;
            } else {
                edges[kept] = [from, to];
                kept += 1;
            }
        }
        edges.truncate(kept);
        edges.sort_unstable();
    }
}

impl GeometryBuilder for Triangulation {
    fn add_triangle(&mut self, a: VertexId, b: VertexId, c: VertexId) {
        self.indices.push([a.0, c.0, b.0]);
    }
}

impl FillGeometryBuilder for Triangulation {
    fn add_fill_vertex(&mut self, vertex: FillVertex<'_>) -> Result<VertexId, GeometryBuilderError> {
        if self.points.len() == MAX_VERTICES {
            return Err(GeometryBuilderError::TooManyVertices);
        }
        self.points.push(vertex.position().to_array().into());
        Ok(VertexId(self.points.len() as u32 - 1))
    }
}
