//! Triangles from loops, and from those the edge of all that the loops enclose.

use super::loops::Loops;
use crate::base::limits::FIGURE_POINTS;
use glam::Vec2;
use lyon_tessellation::path::iterator::FromPolyline;
use lyon_tessellation::{
    FillGeometryBuilder, FillOptions, FillTessellator, FillVertex, GeometryBuilder, GeometryBuilderError, VertexId,
};

/// Points are put on a grid this fine, in pixels, so that those that nearly meet do meet.
const GRID: f32 = 1.0 / 256.0;

#[derive(Default)]
pub(crate) struct Tessellator {
    lyon: FillTessellator,
    output: Triangles,
    /// From and to.
    sides: Vec<[u32; 2]>,
    is_walked: Vec<bool>,
}

#[derive(Default)]
struct Triangles {
    points: Vec<Vec2>,
    /// Counter-clockwise.
    corners: Vec<[u32; 3]>,
}

/// A figure was past [`FIGURE_POINTS`], or too tangled for the precision of its numbers.
pub(crate) struct TooIntricate;

impl Tessellator {
    /// Covers, once, all that the loops wind around.
    pub fn fill(&mut self, loops: &Loops) -> Result<(), TooIntricate> {
        self.output.points.clear();
        self.output.corners.clear();
        let snap = |it: &Vec2| ((it / GRID).round() * GRID).to_array().into();
        let path = loops.iter().flat_map(|points| FromPolyline::closed(points.iter().map(snap)));
        let options = FillOptions::non_zero().with_tolerance(GRID);
        self.lyon.tessellate(path, &options, &mut self.output).map_err(|_| {
            self.lyon = FillTessellator::new();
            TooIntricate
        })
    }

    pub fn triangles(&self) -> impl Iterator<Item = [Vec2; 3]> {
        self.output.corners.iter().map(|corners| corners.map(|index| self.output.points[index as usize]))
    }

    /// Replaces loops by ones that enclose the same, cross nothing, and have the inside on their left.
    pub fn untangle(&mut self, loops: &mut Loops) -> Result<(), TooIntricate> {
        self.fill(loops)?;
        self.keep_unshared_sides();
        let (sides, at) = (&self.sides, |index: u32| self.output.points[index as usize]);
        self.is_walked.clear();
        self.is_walked.resize(sides.len(), false);
        loops.clear();
        for first in 0..sides.len() {
            let mut next = Some(first);
            while let Some(index) = next.filter(|index| !self.is_walked[*index]) {
                self.is_walked[index] = true;
                let [from, to] = sides[index];
                loops.push_smoothly(at(from));
                // Where parts touch at a point, the sharpest left turn keeps to the same part.
                let turn = |onward: &usize| (at(to) - at(from)).angle_to(at(sides[*onward][1]) - at(to));
                let onwards = sides.partition_point(|it| it[0] < to)..sides.partition_point(|it| it[0] <= to);
                next = onwards
                    .filter(|it| !self.is_walked[*it] || *it == first)
                    .max_by(|a, b| turn(a).total_cmp(&turn(b)));
            }
            loops.close();
        }
        Ok(())
    }

    /// They end up in order of where they start.
    fn keep_unshared_sides(&mut self) {
        let sides = &mut self.sides;
        sides.clear();
        sides.extend(self.output.corners.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]));
        sides.sort_unstable_by_key(|&[from, to]| (from.min(to), from.max(to)));
        let mut kept = 0;
        for index in 0..sides.len() {
            let [from, to] = sides[index];
            if kept > 0 && sides[kept - 1] == [to, from] {
                kept -= 1;
            } else {
                sides[kept] = [from, to];
                kept += 1;
            }
        }
        sides.truncate(kept);
        sides.sort_unstable();
    }
}

impl GeometryBuilder for Triangles {
    fn add_triangle(&mut self, a: VertexId, b: VertexId, c: VertexId) {
        self.corners.push([a.0, c.0, b.0]);
    }
}

impl FillGeometryBuilder for Triangles {
    fn add_fill_vertex(&mut self, vertex: FillVertex<'_>) -> Result<VertexId, GeometryBuilderError> {
        if self.points.len() == FIGURE_POINTS {
            return Err(GeometryBuilderError::TooManyVertices);
        }
        self.points.push(vertex.position().to_array().into());
        Ok(VertexId(self.points.len() as u32 - 1))
    }
}
