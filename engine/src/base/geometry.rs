//! Rectangles, bounding boxes, scales and the screen's size.

use glam::{Affine2, Mat2, UVec2, Vec2, Vec4};
use serde::{Deserialize, Serialize};

/// An axis-aligned rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rect {
    /// The corner with the least x and y.
    pub origin: Vec2,
    /// The width and height.
    pub size: Vec2,
}

impl Rect {
    /// The square from (0, 0) to (1, 1).
    pub const UNIT: Self = Self::new(0.0, 0.0, 1.0, 1.0);

    /// A rectangle from its origin and size.
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { origin: Vec2::new(x, y), size: Vec2::new(width, height) }
    }

    /// The corner opposite the origin.
    pub fn max(self) -> Vec2 {
        self.origin + self.size
    }

    /// The middle.
    pub fn center(self) -> Vec2 {
        self.origin + self.size / 2.0
    }

    /// Whether `point` is inside or on the edge.
    #[doc(alias = "containsPoint")]
    pub fn contains(self, point: impl Into<Vec2>) -> bool {
        let point = point.into();
        point.cmpge(self.origin).all() && point.cmple(self.max()).all()
    }

    /// The corners, counter-clockwise from the origin: lower left, lower right, upper right, upper left.
    pub fn corners(self) -> [Vec2; 4] {
        let (min, max) = (self.origin, self.max());
        [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]
    }

    pub(crate) fn of_size(size: Vec2) -> Self {
        Self { origin: Vec2::ZERO, size }
    }

    pub(crate) fn transformed_corners(self, transform: Affine2) -> [Vec2; 4] {
        self.corners().map(|corner| transform.transform_point2(corner))
    }

    pub(crate) fn transformed_bounds(self, transform: Affine2) -> Self {
        Bounds::around(self.transformed_corners(transform)).rect()
    }
}

impl From<[f32; 4]> for Rect {
    /// From x, y, width and height.
    fn from([x, y, width, height]: [f32; 4]) -> Self {
        Self::new(x, y, width, height)
    }
}

/// A scale as an argument: one number for both axes, or a pair.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale(pub(crate) Vec2);

impl From<f32> for Scale {
    fn from(both: f32) -> Self {
        Self(Vec2::splat(both))
    }
}

impl From<Vec2> for Scale {
    fn from(pair: Vec2) -> Self {
        Self(pair)
    }
}

impl From<[f32; 2]> for Scale {
    fn from(pair: [f32; 2]) -> Self {
        Self(pair.into())
    }
}

impl From<(f32, f32)> for Scale {
    fn from(pair: (f32, f32)) -> Self {
        Self(pair.into())
    }
}

/// A rectangle of whole pixels. On the screen and in a render target, the origin is measured from the lower left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PixelRect {
    /// The least column and row.
    pub origin: UVec2,
    /// The width and height.
    pub size: UVec2,
}

impl PixelRect {
    pub(crate) fn of_size(size: UVec2) -> Self {
        Self { origin: UVec2::ZERO, size }
    }

    /// Converts a rectangle in fractions of `target` to pixels. It rounds the edges, not the size, so that neighbouring
    /// rectangles meet with no gap or overlap.
    pub(crate) fn from_fractions(target: UVec2, fractions: Rect) -> Self {
        let edge = |fraction: Vec2| (fraction * target.as_vec2()).round().as_uvec2().min(target);
        let origin = edge(fractions.origin);
        Self { origin, size: edge(fractions.max()).saturating_sub(origin) }
    }

    pub(crate) fn clipped_to(self, target: UVec2) -> Self {
        let origin = self.origin.min(target);
        Self { origin, size: self.size.min(target - origin) }
    }

    pub(crate) fn is_empty(self) -> bool {
        self.size.min_element() == 0
    }
}

/// An axis-aligned bounding box. Unlike a [`Rect`], it can be empty, and a huge size does not cost its edges precision.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub min: Vec2,
    pub max: Vec2,
}

impl Default for Bounds {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Bounds {
    pub const EMPTY: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

    pub fn of_size(size: Vec2) -> Self {
        Self { min: Vec2::ZERO, max: size }
    }

    pub fn around([a, b, c, d]: [Vec2; 4]) -> Self {
        Self { min: a.min(b).min(c).min(d), max: a.max(b).max(c).max(d) }
    }

    pub fn rect(self) -> Rect {
        Rect { origin: self.min, size: self.size() }
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn is_empty(self) -> bool {
        !self.min.cmplt(self.max).all()
    }

    /// A point on the edge is inside. This runs for every sprite, so it is a single SIMD comparison.
    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        Vec4::from((self.min, point)).cmple(Vec4::from((point, self.max))).all()
    }

    /// Whether the boxes overlap or touch. Unlike `intersection`, this works for a box with no area.
    pub fn touches(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// Returns the bounding box of the transformed corners.
    pub fn transformed(self, transform: Affine2) -> Self {
        if self.is_empty() { Self::EMPTY } else { Self::around(self.rect().transformed_corners(transform)) }
    }

    pub fn grown(self, margin: Vec2) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn rounded_out(self) -> Self {
        Self { min: self.min.floor(), max: self.max.ceil() }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn intersection(self, other: Self) -> Self {
        let overlap = Self { min: self.min.max(other.min), max: self.max.min(other.max) };
        if overlap.is_empty() { Self::EMPTY } else { overlap }
    }
}

/// The smallest and largest factors by which a transform scales a length: its singular values.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ScaleRange {
    pub least: f32,
    pub most: f32,
}

impl ScaleRange {
    pub fn of(transform: Mat2) -> Self {
        let (x_axis, y_axis) = (transform.x_axis, transform.y_axis);
        // Any 2×2 matrix is the sum of a scaled rotation and a scaled reflection.
        let rotation = (x_axis - y_axis.perp()).length() / 2.0;
        let reflection = (x_axis + y_axis.perp()).length() / 2.0;
        Self { least: (rotation - reflection).abs(), most: rotation + reflection }
    }

    pub fn mean(self) -> f32 {
        self.least.midpoint(self.most)
    }
}

/// The size of a surface: the window, a headless picture, or the area that the game draws within either.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Screen {
    /// In logical units.
    pub size: Vec2,
    pub pixels: UVec2,
    /// Pixels per logical unit.
    pub pixel_ratio: f32,
}

/// Returns a polygon's edges: each point paired with the next, and the last with the first.
pub(crate) fn edges(points: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    points.iter().copied().zip(points.iter().copied().cycle().skip(1))
}
