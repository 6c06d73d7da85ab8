//! The band, one pixel wide, over which a figure's edge fades out.

use crate::base::geometry::Rect;
use glam::Vec2;

/// A corner whose fringe would reach further than this many times its usual way is blunted.
const LONGEST_POINT: f32 = 1.5;
/// A knot is looked for within so many ribs, and so many pixels along the fringe.
const KNOT_RIBS: usize = 32;
const KNOT_LENGTH: f32 = 6.0;
const LEAST_CROSSING_SINE: f32 = 0.05;

/// A line across the fringe.
#[derive(Clone, Copy)]
pub(crate) struct Rib {
    /// Where the figure has its full colour.
    pub inner: Vec2,
    /// Where it has none.
    pub outer: Vec2,
}

/// Gives the ribs of a loop that has the inside on its left. They reach `depth` into it, and the rest of a pixel out.
pub(crate) fn find_ribs(points: &[Vec2], depth: f32, ribs: &mut Vec<Rib>) {
    let across = |at: Vec2, inwards: Vec2| Rib { inner: at + inwards * depth, outer: at - inwards * (1.0 - depth) };
    let count = points.len();
    ribs.clear();
    for (index, &corner) in points.iter().enumerate() {
        let (way_in, length_in) = (corner - points[(index + count - 1) % count]).normalize_and_length();
        let (way_out, length_out) = (points[(index + 1) % count] - corner).normalize_and_length();
        let (sine, cosine) = (way_in.perp_dot(way_out), way_in.dot(way_out));
        let is_convex = sine >= 0.0;
        // How far from the corner the two edges' fringes stop overlapping, on the side that the loop turns to.
        let slant = ((1.0 - cosine) / (1.0 + cosine).max(1e-6)).max(0.0).sqrt();
        let run = slant * if is_convex { depth } else { 1.0 - depth };
        if slant <= LONGEST_POINT && run * 2.0 <= length_in.min(length_out) {
            ribs.push(across(corner, (way_in + way_out).perp() / (1.0 + cosine)));
            continue;
        }

        // Square ribs on either side keep the trouble at a sharp or crowded corner from spreading along its edges.
        let run = run.min(length_in.min(length_out) / 2.0);
        let (before, after) =
            (across(corner - way_in * run, way_in.perp()), across(corner + way_out * run, way_out.perp()));
        let point = (way_in - way_out).normalize_or_zero() * slant.hypot(1.0).min(LONGEST_POINT);
        let middle = if is_convex {
            Rib { inner: before.inner.midpoint(after.inner), outer: corner + point * (1.0 - depth) }
        } else {
            Rib { inner: corner + point * depth, outer: before.outer.midpoint(after.outer) }
        };
        ribs.extend([before, middle, after]);
    }
    pull_knots_tight(ribs, |rib| &mut rib.inner, -1.0);
    pull_knots_tight(ribs, |rib| &mut rib.outer, 1.0);
}

/// Beside a crowded corner, a side of the fringe crosses itself in a small loop, where pixels would be covered twice.
/// Such a loop has an area of the sign `knot_sense`.
fn pull_knots_tight(ribs: &mut [Rib], side: fn(&mut Rib) -> &mut Vec2, knot_sense: f32) {
    let count = ribs.len();
    for first in 0..count {
        let mut at = |step: usize| *side(&mut ribs[(first + step) % count]);
        let (start, end) = (at(0), at(1));
        let (mut length, mut doubled_area, mut knot) = (0.0, 0.0, None);
        for step in 2..KNOT_RIBS.min(count - 1) {
            let (last, from, to) = (at(step - 1), at(step), at(step + 1));
            length += last.distance(from);
            doubled_area += (last - end).perp_dot(from - end);
            if length > KNOT_LENGTH {
                break;
            }
            let is_knot = |point: &Vec2| (doubled_area + (from - end).perp_dot(point - end)) * knot_sense > 0.0;
            knot = crossing([start, end], [from, to]).filter(is_knot).map(|point| (step, point)).or(knot);
        }
        if let Some((last, point)) = knot {
            (1..=last).for_each(|step| *side(&mut ribs[(first + step) % count]) = point);
        }
    }
}

/// Only one near `b` and `c`. The two sides of a hairline lie along each other, and that is no crossing.
fn crossing([a, b]: [Vec2; 2], [c, d]: [Vec2; 2]) -> Option<Vec2> {
    let shares = Vec2::new((c - a).perp_dot(d - c), (c - a).perp_dot(b - a)) / (b - a).perp_dot(d - c);
    let point = a + (b - a) * shares.x;
    let is_near = || point.distance(b).max(point.distance(c)) < KNOT_LENGTH;
    let is_steep = || (b - a).normalize().perp_dot((d - c).normalize()).abs() > LEAST_CROSSING_SINE;
    (Rect::UNIT.contains(shares) && is_near() && is_steep()).then_some(point)
}
