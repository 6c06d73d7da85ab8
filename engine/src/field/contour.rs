//! A mask's edge as line segments, by marching squares. A cell's centre is at whole coordinates.

use super::mask::Mask;
use glam::{IVec2, Vec2};
use smallvec::SmallVec;

/// Round a square of four cell centres, so that each corner and the next are one side.
const CORNERS: [IVec2; 4] = [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y];

#[derive(Clone, Copy)]
pub(super) struct Segment {
    start: Vec2,
    span: Vec2,
    /// Dotted with an offset from the start, it gives the share of the span.
    projector: Vec2,
}

impl Segment {
    pub fn new(start: Vec2, end: Vec2) -> Self {
        let span = end - start;
        Self { start, span, projector: span / span.length_squared().max(1e-12) }
    }

    pub fn middle(&self) -> Vec2 {
        self.start + self.span / 2.0
    }

    pub fn distance_squared(&self, point: Vec2) -> f32 {
        let offset = point - self.start;
        (offset - self.span * offset.dot(self.projector).clamp(0.0, 1.0)).length_squared()
    }
}

/// Where the edge passes through one side of a square.
struct Crossing {
    point: Vec2,
    is_on_row: bool,
}

/// `blocky` follows the sides of the cells. The frame's border, where the quad cuts the art off, is followed always.
pub(super) fn trace(mask: &Mask, blocky: bool) -> Vec<Segment> {
    let mut segments = Vec::new();
    for y in -1..mask.size.y {
        for x in -1..mask.size.x {
            let inside = CORNERS.map(|corner| mask.is_inside(x + corner.x, y + corner.y));
            if inside != [inside[0]; 4] {
                trace_square(mask, IVec2::new(x, y), inside, blocky, &mut segments);
            }
        }
    }
    segments
}

fn trace_square(mask: &Mask, first: IVec2, inside: [bool; 4], blocky: bool, segments: &mut Vec<Segment>) {
    let corners = CORNERS.map(|corner| first + corner);
    let heights = corners.map(|corner| mask.height(corner.x, corner.y).filter(|_| !blocky));
    let crossed = [(0, 1), (1, 2), (2, 3), (3, 0)].into_iter().filter(|(from, to)| inside[*from] != inside[*to]);
    let crossings: SmallVec<[Crossing; 4]> = crossed
        .map(|(from, to)| {
            let share = heights[from].zip(heights[to]).map_or(0.5, |(start, end)| start / (start - end));
            Crossing { point: corners[from].as_vec2().lerp(corners[to].as_vec2(), share), is_on_row: from % 2 == 0 }
        })
        .collect();
    let join = |from: usize, to: usize| Segment::new(crossings[from].point, crossings[to].point);

    match heights.into_iter().sum::<Option<f32>>() {
        None => {
            let middle = first.as_vec2() + 0.5;
            let on = |row| crossings.iter().find(|it| it.is_on_row == row).map_or(middle, |it| it.point);
            let elbow = Vec2::new(on(true).x, on(false).y);
            segments.extend(crossings.iter().map(|crossing| Segment::new(crossing.point, elbow)));
        }
        Some(_) if crossings.len() == 2 => segments.push(join(0, 1)),
        // A saddle: the two corners that are on the same side as the middle are joined.
        Some(sum) if (sum >= 0.0) == inside[0] => segments.extend([join(0, 1), join(2, 3)]),
        Some(_) => segments.extend([join(3, 0), join(1, 2)]),
    }
}
