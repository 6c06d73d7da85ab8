//! [`Contours`], a list of closed polygons in pixels: building them, clipping them, and triangulating them with lyon.

use crate::base::{Bounds, edges};
use glam::Vec2;
use lyon_tessellation::path::iterator::FromPolyline;
use lyon_tessellation::{
    FillGeometryBuilder, FillOptions, FillTessellator, FillVertex, GeometryBuilder, GeometryBuilderError, VertexId,
};

/// Points closer than this are merged, so that every edge is long enough to have a direction.
const MERGE_DISTANCE: f32 = 1.0 / 64.0;

/// Rounds `point` so that neither merging nor the tessellator will move it.
pub(super) fn snap_to_merge_grid(point: Vec2) -> Vec2 {
    (point / MERGE_DISTANCE).round() * MERGE_DISTANCE
}

#[derive(Default)]
pub(super) struct Contours {
    /// The points of all the contours, in order. Any after the last of `ends` belong to a contour that is still open.
    pub points: Vec<Vec2>,
    ends: Vec<usize>,
}

impl Contours {
    pub fn clear(&mut self) {
        self.points.clear();
        self.ends.clear();
    }

    /// Adds a point to the open contour, unless it is within [`MERGE_DISTANCE`] of the last one.
    pub fn push(&mut self, point: Vec2) {
        if !self.points[self.start()..].last().is_some_and(|last| last.distance(point) < MERGE_DISTANCE) {
            self.points.push(point);
        }
    }

    /// As `push`, but first drops the last point if it ends a short edge and is almost in line with its neighbours.
    /// Tessellating edges that nearly coincide leaves many such points.
    pub fn push_simplified(&mut self, point: Vec2) {
        const SHORT_EDGE: f32 = 0.5;
        const SLIGHT_BEND: f32 = 1.0 / 32.0;
        if let [.., before, last] = self.points[self.start()..]
            && before.distance(last) < SHORT_EDGE
            && (last - before).reject_from(point - before).length() < SLIGHT_BEND
            && (last - before).dot(point - last) > 0.0
        {
            self.points.pop();
        }
        self.push(point);
    }

    /// Ends the open contour, and drops it if it has fewer than three points.
    pub fn close(&mut self) {
        self.drop_repeated_start();
        if self.points.len() < self.start() + 3 {
            self.points.truncate(self.start());
        } else {
            self.ends.push(self.points.len());
        }
    }

    pub fn drop_repeated_start(&mut self) {
        while let [first, .., last] = self.points[self.start()..]
            && first.distance(last) < MERGE_DISTANCE
        {
            self.points.pop();
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Vec2]> + Clone {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        starts.zip(&self.ends).map(|(start, end)| &self.points[start..*end])
    }

    /// Whether there is just one contour, which winds once and always turns to the same side.
    pub fn is_convex(&self) -> bool {
        let [_] = self.ends[..] else { return false };
        let vectors = || edges(&self.points).map(|(from, to)| to - from);
        let (mut turns_left, mut turns_right) = (false, false);
        let mut windings = 0;
        for (edge, next) in vectors().zip(vectors().skip(1).chain(vectors().take(1))) {
            let turn = edge.perp_dot(next);
            let turns_back = turn == 0.0 && edge.dot(next) < 0.0;
            turns_left |= turn > 0.0 || turns_back;
            turns_right |= turn < 0.0 || turns_back;
            windings += usize::from(edge.y <= 0.0 && next.y > 0.0);
        }
        turns_left != turns_right && windings == 1
    }

    /// Clips the contours to `clip` (Sutherland-Hodgman). Returns whether anything lay outside it.
    pub fn clip_to(&mut self, clip: Bounds, scratch: &mut Self) -> bool {
        let mut was_clipped = false;
        for (axis, is_max) in [(0, false), (0, true), (1, false), (1, true)] {
            let limit = if is_max { clip.max[axis] } else { clip.min[axis] };
            let is_outside = |point: Vec2| if is_max { point[axis] > limit } else { point[axis] < limit };
            if self.points.iter().copied().any(is_outside) {
                scratch.clear();
                for points in self.iter() {
                    for (from, to) in edges(points) {
                        if !is_outside(from) {
                            scratch.push(from);
                        }
                        if is_outside(from) != is_outside(to) {
                            scratch.push(crossing(from, to, axis, limit));
                        }
                    }
                    scratch.close();
                }
                std::mem::swap(self, scratch);
                was_clipped = true;
            }
        }
        was_clipped
    }

    /// The index of the first point of the open contour.
    fn start(&self) -> usize {
        self.ends.last().copied().unwrap_or(0)
    }
}

/// Where an edge crosses `limit` on `axis`. It uses `f64`, because the ends may be very far from the view.
fn crossing(from: Vec2, to: Vec2, axis: usize, limit: f32) -> Vec2 {
    let [a, b, c, d] = [from[axis], to[axis], from[1 - axis], to[1 - axis]].map(f64::from);
    let mut point = Vec2::splat((c + (d - c) * (f64::from(limit) - a) / (b - a)) as f32);
    point[axis] = limit;
    point
}

/// The most vertices in one triangulation. Crossings add vertices, so their number can be quadratic in the input.
pub(super) const MAX_VERTICES: usize = 1 << 18;
/// The tessellator's input is snapped to a grid this many pixels wide, so that points that nearly coincide do so
/// exactly.
const GRID: f32 = 1.0 / 256.0;

#[derive(Default)]
pub(super) struct PolygonTessellator {
    lyon: FillTessellator,
    output: Triangulation,
    /// Directed edges, as the indices of their start and end in `output.points`. They are sorted by their start.
    all_edges: Vec<[u32; 2]>,
    boundary_edges: Vec<[u32; 2]>,
    /// Each triangle's edges, as their start, their end, and the triangle's index. They are sorted.
    sides: Vec<[u32; 3]>,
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

    /// Calls `add` with the triangles, as quads whose diagonal is a shared edge. A triangle left over repeats a corner.
    pub fn pair_triangles(&mut self, mut add: impl FnMut([Vec2; 4])) {
        let Self { output: Triangulation { points, indices }, sides, is_visited, .. } = self;
        sides.clear();
        sides
            .extend((0..).zip(&*indices).flat_map(|(index, &[a, b, c])| [[a, b, index], [b, c, index], [c, a, index]]));
        sides.sort_unstable();
        is_visited.clear();
        is_visited.resize(indices.len(), false);
        for (index, &[a, b, c]) in indices.iter().enumerate() {
            if std::mem::replace(&mut is_visited[index], true) {
                continue;
            }
            // The neighbour has the same edge the other way round.
            let paired = [[a, b, c], [b, c, a], [c, a, b]].into_iter().find_map(|[start, own, end]| {
                let &[from, to, other] = sides.get(sides.partition_point(|side| *side < [start, end, 0]))?;
                let far = indices[other as usize].into_iter().find(|corner| ![start, end].contains(corner))?;
                let is_free = [from, to] == [start, end] && !std::mem::replace(&mut is_visited[other as usize], true);
                is_free.then_some([start, own, end, far])
            });
            add(paired.unwrap_or([a, b, c, c]).map(|corner| points[corner as usize]));
        }
    }

    /// Replaces `contours` by the boundary of their area: contours that do not cross, with the inside on their left.
    pub fn remove_overlaps(&mut self, contours: &mut Contours) -> Result<(), TooComplex> {
        self.triangulate(contours)?;
        self.all_edges.clear();
        self.all_edges.extend(self.output.indices.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]));
        self.all_edges.sort_unstable();
        // An edge between two triangles appears once in each direction. The other edges are the boundary.
        let edges = &mut self.boundary_edges;
        edges.clear();
        edges.extend(self.all_edges.iter().filter(|&&[from, to]| self.all_edges.binary_search(&[to, from]).is_err()));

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
