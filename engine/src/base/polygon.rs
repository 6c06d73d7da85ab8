//! Measuring, clipping and triangulating polygons.

use glam::Vec2;

/// Returns a polygon's edges: each point paired with the next, and the last with the first.
pub(crate) fn edges(points: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    points.iter().copied().zip(points.iter().copied().cycle().skip(1))
}

/// Returns the signed area, which is positive if the points run counter-clockwise.
pub(crate) fn area(points: &[Vec2]) -> f32 {
    edges(points).map(|(from, to)| (from - points[0]).perp_dot(to - from)).sum::<f32>() / 2.0
}

pub(crate) fn perimeter(points: &[Vec2]) -> f32 {
    edges(points).map(|(from, to)| from.distance(to)).sum()
}

/// Clips a polygon to a half-plane. `distance` is a point's signed distance from the boundary, positive outside.
pub(crate) fn clip(points: &[Vec2], distance: impl Fn(Vec2) -> f32) -> impl Iterator<Item = Vec2> {
    edges(points).flat_map(move |(from, to)| {
        let (start, end) = (distance(from), distance(to));
        // Interpolating from the nearer end keeps precision, and yields the same point whichever side is kept.
        let crossing = (start < 0.0 && end > 0.0 || start > 0.0 && end < 0.0).then(|| {
            if start.abs() <= end.abs() {
                from + (to - from) * (start / (start - end))
            } else {
                to + (from - to) * (end / (end - start))
            }
        });
        (start <= 0.0).then_some(from).into_iter().chain(crossing)
    })
}

/// Splits a convex polygon into a fan of quads. The last quad may repeat a corner, to make a triangle.
pub(crate) fn fan(points: &[Vec2]) -> impl Iterator<Item = [Vec2; 4]> {
    let last = points.len().saturating_sub(1);
    (1..last).step_by(2).map(move |i| [points[0], points[i], points[i + 1], points[last.min(i + 2)]])
}
