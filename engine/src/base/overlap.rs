//! Overlap tests for rectangles and circles.

use crate::Rect;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A disc. Its edge is part of it, and with a negative radius it contains no points.
///
/// ```
/// # use husk2d::{Circle, Rect, glam::Vec2};
/// let (mut hero, wall) = (Circle::new([12.0, 5.0], 4.0), Rect::new(0.0, 0.0, 10.0, 10.0));
/// if let Some(push) = hero.push_out_of_rect(wall) {
///     hero.center += push;
/// }
/// assert_eq!(hero.center, Vec2::new(14.0, 5.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Circle {
    /// The middle.
    pub center: Vec2,
    /// The distance from the middle to the edge.
    pub radius: f32,
}

impl Circle {
    /// A circle from its centre and radius.
    pub fn new(center: impl Into<Vec2>, radius: f32) -> Self {
        Self { center: center.into(), radius }
    }

    /// The smallest square that contains the circle.
    pub fn bounding_box(self) -> Rect {
        Rect::from_center(self.center, Vec2::splat(self.radius * 2.0))
    }

    /// Returns the circle with `margin` added to its radius. A negative margin shrinks it, at most to a point.
    #[must_use]
    pub fn grown(self, margin: f32) -> Self {
        Self { radius: (self.radius + margin).max(0.0), ..self }
    }

    /// Whether `point` is inside or on the edge.
    #[doc(alias = "containsPoint")]
    pub fn contains(self, point: impl Into<Vec2>) -> bool {
        self.center.distance(point.into()) <= self.radius
    }

    /// Whether the two shapes overlap. Touching counts.
    #[doc(alias = "intersects", alias = "circleCircle")]
    pub fn overlaps(self, other: Self) -> bool {
        self.radius >= 0.0 && other.radius >= 0.0 && self.grown(other.radius).contains(other.center)
    }

    /// Whether the two shapes overlap. Touching counts.
    #[doc(alias = "intersectsRect")]
    pub fn overlaps_rect(self, rect: Rect) -> bool {
        rect.is_valid() && self.contains(rect.nearest_point(self.center))
    }

    /// Returns the shape's nearest point to `point`. A point that is inside is returned unchanged.
    pub fn nearest_point(self, point: impl Into<Vec2>) -> Vec2 {
        let point = point.into();
        if self.contains(point) { point } else { self.center + (point - self.center).normalize_or_zero() * self.radius }
    }

    /// Returns the shortest offset that moves this circle out of `other`, or `None` if they at most touch.
    pub fn push_out_of(self, other: Self) -> Option<Vec2> {
        let away = self.center - other.center;
        let depth = self.radius + other.radius - away.length();
        (self.overlaps(other) && depth > 0.0).then(|| away.normalize_or(Vec2::Y) * depth)
    }

    /// Returns the shortest offset that moves this circle out of `rect`, or `None` if they at most touch.
    ///
    /// Add the offset to a body's position after each step, and the body slides along walls and round their corners.
    pub fn push_out_of_rect(self, rect: Rect) -> Option<Vec2> {
        if rect.contains(self.center) {
            self.bounding_box().push_out_of(rect)
        } else {
            self.push_out_of(Self::new(rect.nearest_point(self.center), 0.0)).filter(|_| rect.is_valid())
        }
    }
}

/// # Overlap tests
///
/// A rectangle's edge is part of it. With a negative width or height it contains no points.
impl Rect {
    /// A rectangle from its centre and size.
    pub fn from_center(center: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        let size = size.into();
        Self { origin: center.into() - size / 2.0, size }
    }

    /// A rectangle from two opposite corners, in any order.
    pub fn from_corners(a: impl Into<Vec2>, b: impl Into<Vec2>) -> Self {
        let (a, b) = (a.into(), b.into());
        Self { origin: a.min(b), size: (a - b).abs() }
    }

    /// Returns the rectangle with `margin` added on every side. A negative margin shrinks it, at most to its centre.
    #[must_use]
    #[doc(alias = "inflate", alias = "inset")]
    pub fn grown(self, margin: f32) -> Self {
        let margin = Vec2::splat(margin).max(-self.size / 2.0);
        Self { origin: self.origin - margin, size: self.size + margin * 2.0 }
    }

    /// Whether all of `other` is inside or on the edge.
    #[doc(alias = "containsRect")]
    pub fn contains_rect(self, other: Self) -> bool {
        self.contains(other.origin) && self.contains(other.max())
    }

    /// Whether the two shapes overlap. Touching counts, as in Cocos.
    #[doc(alias = "intersectsRect", alias = "intersects")]
    pub fn overlaps(self, other: Self) -> bool {
        let meet = self.origin.cmple(other.max()) & other.origin.cmple(self.max());
        self.is_valid() && other.is_valid() && meet.all()
    }

    /// Whether the two shapes overlap. Touching counts.
    #[doc(alias = "intersectsCircle")]
    pub fn overlaps_circle(self, circle: Circle) -> bool {
        circle.overlaps_rect(self)
    }

    /// Returns the area common to both, if they [overlap](Self::overlaps).
    pub fn intersection(self, other: Self) -> Option<Self> {
        self.overlaps(other).then(|| Self::from_corners(self.origin.max(other.origin), self.max().min(other.max())))
    }

    /// The smallest rectangle that contains both.
    #[must_use]
    #[doc(alias = "unionWithRect", alias = "merge")]
    pub fn union(self, other: Self) -> Self {
        match (self.is_valid(), other.is_valid()) {
            (true, true) => Self::from_corners(self.origin.min(other.origin), self.max().max(other.max())),
            (true, false) => self,
            (false, _) => other,
        }
    }

    /// Returns the shape's nearest point to `point`. A point that is inside is returned unchanged.
    #[doc(alias = "getClampPoint")]
    pub fn nearest_point(self, point: impl Into<Vec2>) -> Vec2 {
        point.into().max(self.origin).min(self.max())
    }

    /// Returns the shortest offset that moves this rectangle out of `other`, or `None` if they at most touch.
    pub fn push_out_of(self, other: Self) -> Option<Vec2> {
        let (forwards, backwards) = (other.max() - self.origin, self.max() - other.origin);
        let push = Vec2::select(forwards.cmple(backwards), forwards, -backwards);
        let push = if push.x.abs() < push.y.abs() { push.with_y(0.0) } else { push.with_x(0.0) };
        (self.overlaps(other) && push != Vec2::ZERO).then_some(push)
    }

    /// A rectangle with a negative side or a NaN in it contains no points.
    fn is_valid(self) -> bool {
        self.size.cmpge(Vec2::ZERO).all() && !self.origin.is_nan()
    }
}
