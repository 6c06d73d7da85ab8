//! Closed chains of points, in pixels.

use crate::base::geometry::{Bounds, edges};
use glam::Vec2;

/// Nearer points are one. It is far too little to see, and spares later steps edges that have no direction.
const NEAREST: f32 = 1.0 / 64.0;
const SHORT_EDGE: f32 = 0.5;
const SLIGHT_BEND: f32 = 1.0 / 32.0;

/// The nearest of the points that no later step moves or merges.
pub(crate) fn settled(point: Vec2) -> Vec2 {
    (point / NEAREST).round() * NEAREST
}

#[derive(Default)]
pub(crate) struct Loops {
    pub points: Vec<Vec2>,
    ends: Vec<usize>,
}

impl Loops {
    pub fn clear(&mut self) {
        self.points.clear();
        self.ends.clear();
    }

    pub fn push(&mut self, point: Vec2) {
        if !self.points[self.start()..].last().is_some_and(|last| last.distance(point) < NEAREST) {
            self.points.push(point);
        }
    }

    /// Also drops the last point if it ends a short edge and hardly bends the line. Edges that nearly coincide leave many.
    pub fn push_smoothly(&mut self, point: Vec2) {
        if let [.., before, last] = self.points[self.start()..]
            && before.distance(last) < SHORT_EDGE
            && (last - before).reject_from(point - before).length() < SLIGHT_BEND
            && (last - before).dot(point - last) > 0.0
        {
            self.points.pop();
        }
        self.push(point);
    }

    /// Ends the loop of the points pushed since the last. One that encloses nothing is dropped.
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
            && first.distance(last) < NEAREST
        {
            self.points.pop();
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Vec2]> + Clone {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        starts.zip(&self.ends).map(|(start, end)| &self.points[start..*end])
    }

    /// Whether it is one loop that goes round once, and always turns the same way.
    pub fn is_convex(&self) -> bool {
        let [_] = self.ends[..] else { return false };
        let ways = || edges(&self.points).map(|(from, to)| to - from);
        let (mut left, mut right, mut laps) = (false, false, 0);
        for (way, next) in ways().zip(ways().skip(1).chain(ways().take(1))) {
            let turn = way.perp_dot(next);
            let turns_back = turn == 0.0 && way.dot(next) < 0.0;
            (left, right) = (left || turn > 0.0 || turns_back, right || turn < 0.0 || turns_back);
            laps += usize::from(way.y <= 0.0 && next.y > 0.0);
        }
        left != right && laps == 1
    }

    /// Cuts off what lies outside `window`, and says whether there was any.
    pub fn cut_to(&mut self, window: Bounds, spare: &mut Self) -> bool {
        let mut was_cut = false;
        for (axis, limit, side) in
            [0, 1].into_iter().flat_map(|it| [(it, window.min[it], -1.0), (it, window.max[it], 1.0)])
        {
            let beyond = |point: Vec2| (point[axis] - limit) * side;
            if self.points.iter().any(|point| beyond(*point) > 0.0) {
                spare.clear();
                for points in self.iter() {
                    for (from, to) in edges(points) {
                        if beyond(from) <= 0.0 {
                            spare.push(from);
                        }
                        if (beyond(from) <= 0.0) != (beyond(to) <= 0.0) {
                            spare.push(crossing(from, to, axis, limit));
                        }
                    }
                    spare.close();
                }
                std::mem::swap(self, spare);
                was_cut = true;
            }
        }
        was_cut
    }

    fn start(&self) -> usize {
        self.ends.last().copied().unwrap_or(0)
    }
}

/// It is exactly on the limit, however far off the ends are.
fn crossing(from: Vec2, to: Vec2, axis: usize, limit: f32) -> Vec2 {
    let [a, b, c, d] = [from[axis], to[axis], from[1 - axis], to[1 - axis]].map(f64::from);
    let mut point = Vec2::splat((c + (d - c) * (f64::from(limit) - a) / (b - a)) as f32);
    point[axis] = limit;
    point
}
