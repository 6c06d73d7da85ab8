//! Builds the antialiasing fringe: a band, one pixel wide, across which a contour's edge fades to transparent.

use crate::{Rect, Vec2};

/// The fringe's miter limit, as a multiple of its width. A sharper corner is blunted.
const MITER_LIMIT: f32 = 1.5;
/// The search for a self-intersection looks at most this many vertices, and this many pixels, along the fringe.
const MAX_LOOP_VERTICES: usize = 32;
const MAX_LOOP_LENGTH: f32 = 6.0;
/// Edges closer to parallel than this do not count as crossing: the two sides of a hairline lie along each other.
const MIN_CROSSING_SINE: f32 = 0.05;

/// Two vertices that face each other across the fringe.
#[derive(Clone, Copy)]
pub(super) struct FringePair {
    /// The opaque vertex.
    pub inner: Vec2,
    /// The transparent vertex.
    pub outer: Vec2,
}

/// Sets `fringe` for a contour whose inside is on its left. It reaches `inset` pixels in, and `1 - inset` out.
pub(super) fn build_fringe(points: &[Vec2], inset: f32, fringe: &mut Vec<FringePair>) {
    let outset = 1.0 - inset;
    let pair_at =
        |point: Vec2, inward: Vec2| FringePair { inner: point + inward * inset, outer: point - inward * outset };
    let count = points.len();
    fringe.clear();
    for (index, &corner) in points.iter().enumerate() {
        let (incoming, length_in) = (corner - points[(index + count - 1) % count]).normalize_and_length();
        let (outgoing, length_out) = (points[(index + 1) % count] - corner).normalize_and_length();
        let cosine = incoming.dot(outgoing);
        let is_convex = incoming.perp_dot(outgoing) >= 0.0;
        let tan_half_turn = ((1.0 - cosine) / (1.0 + cosine).max(1e-6)).max(0.0).sqrt();
        // On the inside of the turn, the fringes of the two edges overlap for this distance from the corner.
        let overlap = tan_half_turn * if is_convex { inset } else { outset };
        if tan_half_turn <= MITER_LIMIT && overlap * 2.0 <= length_in.min(length_out) {
            fringe.push(pair_at(corner, (incoming + outgoing).perp() / (1.0 + cosine)));
            continue;
        }

        // The corner is too sharp for a miter, or its edges too short. A perpendicular pair on each side of it keeps
        // the distortion from spreading along the edges.
        let setback = overlap.min(length_in.min(length_out) / 2.0);
        let before = pair_at(corner - incoming * setback, incoming.perp());
        let after = pair_at(corner + outgoing * setback, outgoing.perp());
        let tip = (incoming - outgoing).normalize_or_zero() * tan_half_turn.hypot(1.0).min(MITER_LIMIT);
        let middle = if is_convex {
            FringePair { inner: before.inner.midpoint(after.inner), outer: corner + tip * outset }
        } else {
            FringePair { inner: corner + tip * inset, outer: before.outer.midpoint(after.outer) }
        };
        fringe.extend([before, middle, after]);
    }
    collapse_loops(fringe, |pair| &mut pair.inner, -1.0);
    collapse_loops(fringe, |pair| &mut pair.outer, 1.0);
}

/// Where corners are close together, one side of the fringe can cross itself in a small loop, and cover pixels twice.
/// This moves the vertices of each loop whose area has the sign `loop_sign` onto the point where it crosses.
fn collapse_loops(fringe: &mut [FringePair], side: fn(&mut FringePair) -> &mut Vec2, loop_sign: f32) {
    let count = fringe.len();
    for first in 0..count {
        let mut vertex = |step: usize| *side(&mut fringe[(first + step) % count]);
        let (start, end) = (vertex(0), vertex(1));
        let mut length = 0.0;
        let mut doubled_area = 0.0;
        let mut longest_loop = None;
        for step in 2..MAX_LOOP_VERTICES.min(count - 1) {
            let (previous, from, to) = (vertex(step - 1), vertex(step), vertex(step + 1));
            length += previous.distance(from);
            doubled_area += (previous - end).perp_dot(from - end);
            if length > MAX_LOOP_LENGTH {
                break;
            }
            let has_sign = |point: &Vec2| (doubled_area + (from - end).perp_dot(point - end)) * loop_sign > 0.0;
            longest_loop =
                crossing([start, end], [from, to]).filter(has_sign).map(|point| (step, point)).or(longest_loop);
        }
        if let Some((last, point)) = longest_loop {
            (1..=last).for_each(|step| *side(&mut fringe[(first + step) % count]) = point);
        }
    }
}

/// The point where the segments `ab` and `cd` cross, if it is near both `b` and `c`.
fn crossing([a, b]: [Vec2; 2], [c, d]: [Vec2; 2]) -> Option<Vec2> {
    let fractions = Vec2::new((c - a).perp_dot(d - c), (c - a).perp_dot(b - a)) / (b - a).perp_dot(d - c);
    let point = a + (b - a) * fractions.x;
    let is_near = || point.distance(b).max(point.distance(c)) < MAX_LOOP_LENGTH;
    let is_steep = || (b - a).normalize().perp_dot((d - c).normalize()).abs() > MIN_CROSSING_SINE;
    (Rect::UNIT.contains(fractions) && is_near() && is_steep()).then_some(point)
}
