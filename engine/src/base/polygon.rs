//! Arithmetic on closed chains of points.

use super::geometry::edges;
use glam::Vec2;

/// Positive if it runs counter-clockwise.
pub(crate) fn area(points: &[Vec2]) -> f32 {
    edges(points).map(|(from, to)| (from - points[0]).perp_dot(to - from)).sum::<f32>() / 2.0
}

pub(crate) fn perimeter(points: &[Vec2]) -> f32 {
    edges(points).map(|(from, to)| from.distance(to)).sum()
}

/// The part of a polygon where `beyond`, which is linear, is at most 0.
pub(crate) fn cut(points: &[Vec2], beyond: impl Fn(Vec2) -> f32) -> impl Iterator<Item = Vec2> {
    edges(points).flat_map(move |(from, to)| {
        let (start, end) = (beyond(from), beyond(to));
        // Measured from the nearer end, which keeps its precision, and gives both sides of a cut the same point.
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

/// A convex polygon as quads. The last may repeat a corner.
pub(crate) fn fan(points: &[Vec2]) -> impl Iterator<Item = [Vec2; 4]> {
    let last = points.len().saturating_sub(1);
    (1..last).step_by(2).map(move |i| [points[0], points[i], points[i + 1], points[last.min(i + 2)]])
}
