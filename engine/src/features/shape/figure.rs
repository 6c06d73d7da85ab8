//! [`Figure`]: a path of lines and curves, and how it is flattened into points.

use crate::base::{Bounds, ScaleRange};
use crate::{Circle, Rect};
use glam::{Affine2, Vec2};
use smallvec::SmallVec;
use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

/// Curves are flattened into chords, which may be this many pixels from the true curve.
const TOLERANCE: f32 = 0.05;
/// The most chords in one curve. This is enough for a circle with a radius of 170,000 px.
const MAX_CHORDS: f32 = 4096.0;
/// In pixels. A wider stroke gets no shorter chords: rounding errors would skew them, and tangle its inner edge.
const MAX_PEN_RADIUS: f32 = 4096.0;

/// One connected path of lines and curves, for a [`Shape`](crate::Shape) to fill or stroke.
///
/// A [`Rect`] or a [`Circle`] converts into a figure. Angles are degrees clockwise from straight up.
///
/// ```
/// # use husk2d::Figure;
/// let leaf = Figure::starting_at([0.0, 0.0])
///     .quadratic_to([0.0, 40.0], [40.0, 40.0])
///     .quadratic_to([40.0, 0.0], [0.0, 0.0])
///     .closed();
/// ```
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "Path")]
#[must_use]
pub struct Figure {
    segments: SmallVec<[FigureSegment; 4]>,
    pub(super) is_closed: bool,
}

/// Each segment is joined to the end of the previous one.
#[derive(Clone, Copy, Debug, PartialEq)]
enum FigureSegment {
    Point(Vec2),
    /// Two control points and the end point.
    Cubic([Vec2; 3]),
    /// `start` and `sweep` are in radians, clockwise from straight up.
    Arc {
        center: Vec2,
        radii: Vec2,
        start: f32,
        sweep: f32,
    },
}

impl Figure {
    /// A single point, from which to add lines and curves.
    #[doc(alias = "moveTo")]
    pub fn starting_at(point: impl Into<Vec2>) -> Self {
        Self::polyline([point])
    }

    /// A straight line.
    #[doc(alias = "drawLine", alias = "drawSegment")]
    pub fn line(from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        Self::starting_at(from).line_to(to)
    }

    /// Straight lines from each point to the next.
    #[doc(alias = "drawPoly")]
    pub fn polyline(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self {
            segments: points.into_iter().map(|point| FigureSegment::Point(point.into())).collect(),
            is_closed: false,
        }
    }

    /// A closed polyline. It may be concave, and may cross itself.
    #[doc(alias = "drawPolygon", alias = "drawSolidPoly", alias = "drawTriangle")]
    pub fn polygon(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self::polyline(points).closed()
    }

    /// A rectangle.
    #[doc(alias = "drawRect", alias = "drawSolidRect")]
    pub fn rect(rect: impl Into<Rect>) -> Self {
        Self::polygon(rect.into().corners())
    }

    /// A rectangle with round corners. The radius is clamped to half the shorter side.
    #[doc(alias = "roundRect")]
    pub fn rounded_rect(rect: impl Into<Rect>, radius: f32) -> Self {
        let rect = rect.into();
        let rect = Rect::from_corners(rect.origin, rect.max());
        let radius = radius.max(0.0).min(rect.size.min_element() / 2.0);
        let [lower_left, lower_right, upper_right, upper_left] = rect.grown(-radius).corners();
        let corners = [(upper_right, 0.0), (lower_right, FRAC_PI_2), (lower_left, PI), (upper_left, -FRAC_PI_2)];
        let arc = |(center, start)| FigureSegment::Arc { center, radii: Vec2::splat(radius), start, sweep: FRAC_PI_2 };
        Self { segments: corners.map(arc).into(), is_closed: true }
    }

    /// A circle.
    #[doc(alias = "drawCircle", alias = "drawSolidCircle", alias = "drawDot")]
    pub fn circle(center: impl Into<Vec2>, radius: f32) -> Self {
        Self::ellipse(center, [radius, radius])
    }

    /// An axis-aligned ellipse.
    pub fn ellipse(center: impl Into<Vec2>, radii: impl Into<Vec2>) -> Self {
        Self::elliptical_arc(center.into(), radii.into(), 0.0, 360.0).closed()
    }

    /// A circular arc from the angle `start`, through `sweep` degrees. A negative sweep goes counter-clockwise.
    ///
    /// Add [`line_to(center)`](Self::line_to) for a pie slice.
    pub fn arc(center: impl Into<Vec2>, radius: f32, start: f32, sweep: f32) -> Self {
        Self::elliptical_arc(center.into(), Vec2::splat(radius), start, sweep)
    }

    /// Continues with a straight line.
    #[doc(alias = "lineTo")]
    pub fn line_to(mut self, to: impl Into<Vec2>) -> Self {
        self.segments.push(FigureSegment::Point(to.into()));
        self
    }

    /// Continues with a Bézier curve with one control point.
    #[doc(alias = "drawQuadBezier", alias = "quadraticCurveTo")]
    pub fn quadratic_to(self, control: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        let (control, to) = (control.into(), to.into());
        let from = self.segments.last().map_or(control, FigureSegment::end);
        self.cubic_to(from.lerp(control, 2.0 / 3.0), to.lerp(control, 2.0 / 3.0), to)
    }

    /// Continues with a Bézier curve with two control points.
    #[doc(alias = "drawCubicBezier", alias = "bezierCurveTo")]
    pub fn cubic_to(mut self, first: impl Into<Vec2>, second: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        self.segments.push(FigureSegment::Cubic([first.into(), second.into(), to.into()]));
        self
    }

    /// Makes a stroke join the end of the figure to its start. A fill always treats a figure as closed.
    #[doc(alias = "close")]
    pub fn closed(self) -> Self {
        Self { is_closed: true, ..self }
    }

    fn elliptical_arc(center: Vec2, radii: Vec2, start: f32, sweep: f32) -> Self {
        let (start, sweep) = ((start % 360.0).to_radians(), sweep.to_radians().clamp(-TAU, TAU));
        let mut segments = SmallVec::new();
        if !radii.cmplt(Vec2::ZERO).any() {
            segments.push(FigureSegment::Arc { center, radii, start, sweep });
        }
        Self { segments, is_closed: false }
    }

    /// A box that holds it: around its points, its curves' control points and its arcs' whole ellipses.
    pub(super) fn bounds(&self) -> Bounds {
        let around = |segment: &FigureSegment| match *segment {
            FigureSegment::Point(point) => Bounds::around([point; 4]),
            FigureSegment::Cubic([first, second, to]) => Bounds::around([first, second, to, to]),
            FigureSegment::Arc { center, radii, .. } => Bounds::around([center; 4]).grown(radii.abs()),
        };
        self.segments.iter().map(around).fold(Bounds::EMPTY, Bounds::union)
    }

    /// Calls `add` with each point, in pixels. The points are dense enough for a stroke of `pen_radius` pixels too.
    pub(super) fn flatten(&self, to_pixel: Affine2, pen_radius: f32, mut add: impl FnMut(Vec2)) {
        let pen_radius = pen_radius.min(MAX_PEN_RADIUS);
        let mut from = None;
        for segment in &self.segments {
            match *segment {
                FigureSegment::Point(point) => add(to_pixel.transform_point2(point)),
                FigureSegment::Cubic([first, second, to]) => {
                    let [a, b, c, d] =
                        [from.unwrap_or(first), first, second, to].map(|point| to_pixel.transform_point2(point));
                    let bend = (a - b * 2.0 + c).length().max((b - c * 2.0 + d).length());
                    let chords = chord_count((0.75 * (bend + pen_radius) / TOLERANCE).sqrt());
                    for t in (0..=chords).map(|i| i as f32 / chords as f32) {
                        let middle = b.lerp(c, t);
                        add(a.lerp(b, t).lerp(middle, t).lerp(middle.lerp(c.lerp(d, t), t), t));
                    }
                }
                FigureSegment::Arc { center, radii, start, sweep } => {
                    let circle_to_pixel = to_pixel * Affine2::from_scale_angle_translation(radii, 0.0, center);
                    let chords = arc_chord_count(ScaleRange::of(circle_to_pixel.matrix2).most + pen_radius, sweep);
                    for angle in (0..=chords).map(|i| start + sweep * (i as f32 / chords as f32)) {
                        add(circle_to_pixel.transform_point2((angle % TAU).sin_cos().into()));
                    }
                }
            }
            from = Some(segment.end());
        }
    }
}

impl FigureSegment {
    fn end(&self) -> Vec2 {
        match *self {
            Self::Point(to) | Self::Cubic([.., to]) => to,
            Self::Arc { center, radii, start, sweep } => center + radii * Vec2::from((start + sweep).sin_cos()),
        }
    }
}

/// How many chords an arc needs. `radius` is in pixels, and `sweep` in radians.
pub(super) fn arc_chord_count(radius: f32, sweep: f32) -> u32 {
    chord_count(sweep.abs() / (8.0 * TOLERANCE / radius).sqrt().clamp(TAU / MAX_CHORDS, FRAC_PI_4))
}

/// NaN becomes 1, which is enough because such a figure is not drawn.
fn chord_count(wanted: f32) -> u32 {
    (wanted.ceil() as u32).clamp(1, MAX_CHORDS as u32)
}

impl From<Rect> for Figure {
    fn from(rect: Rect) -> Self {
        Self::rect(rect)
    }
}

impl From<Circle> for Figure {
    fn from(Circle { center, radius }: Circle) -> Self {
        Self::circle(center, radius)
    }
}

impl From<&Figure> for Figure {
    fn from(figure: &Figure) -> Self {
        figure.clone()
    }
}
