//! Lines and curves, and their flattening into points.

use crate::base::geometry::{Rect, Stretch};
use crate::base::overlap::Circle;
use glam::{Affine2, Vec2};
use smallvec::SmallVec;
use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

/// How far a chord may stray from its curve, in pixels.
const TOLERANCE: f32 = 0.05;
/// Enough for a circle with a radius of 170,000 px.
const MOST_CHORDS: f32 = 4096.0;
/// A wider pen would ask for chords so short that rounding turns them, and tangles the stroke's inner side.
const LONGEST_REACH: f32 = 4096.0;

/// One chain of lines and curves, for a [`Shape`](crate::Shape) to fill or stroke.
///
/// A [`Rect`] or a [`Circle`] converts into one. Angles are degrees clockwise from straight up.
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
    segments: SmallVec<[Segment; 4]>,
    pub(crate) is_closed: bool,
}

/// Each joins on to where the last one ended.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Segment {
    Point(Vec2),
    /// Two controls and the end.
    Cubic([Vec2; 3]),
    /// In radians.
    Arc {
        center: Vec2,
        radii: Vec2,
        start: f32,
        sweep: f32,
    },
}

impl Figure {
    /// A single point, to go on from.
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
        Self { segments: points.into_iter().map(|point| Segment::Point(point.into())).collect(), is_closed: false }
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

    /// A rectangle with round corners. A radius of over half the shorter side counts as that.
    #[doc(alias = "roundRect")]
    pub fn rounded_rect(rect: impl Into<Rect>, radius: f32) -> Self {
        let rect = rect.into();
        let rect = Rect::from_corners(rect.origin, rect.max());
        let radius = radius.max(0.0).min(rect.size.min_element() / 2.0);
        let [lower_left, lower_right, upper_right, upper_left] = rect.grown(-radius).corners();
        let corners = [(upper_right, 0.0), (lower_right, FRAC_PI_2), (lower_left, PI), (upper_left, -FRAC_PI_2)];
        let arc = |(center, start)| Segment::Arc { center, radii: Vec2::splat(radius), start, sweep: FRAC_PI_2 };
        Self { segments: corners.map(arc).into(), is_closed: true }
    }

    /// A circle.
    #[doc(alias = "drawCircle", alias = "drawSolidCircle", alias = "drawDot")]
    pub fn circle(center: impl Into<Vec2>, radius: f32) -> Self {
        Self::ellipse(center, [radius, radius])
    }

    /// An upright ellipse.
    pub fn ellipse(center: impl Into<Vec2>, radii: impl Into<Vec2>) -> Self {
        Self::around(center.into(), radii.into(), 0.0, 360.0).closed()
    }

    /// The part of a circle from the angle `start`, on through `sweep` degrees. A negative sweep goes the other way.
    ///
    /// Add [`line_to(center)`](Self::line_to) for a slice of pie.
    pub fn arc(center: impl Into<Vec2>, radius: f32, start: f32, sweep: f32) -> Self {
        Self::around(center.into(), Vec2::splat(radius), start, sweep)
    }

    /// Goes on in a straight line.
    #[doc(alias = "lineTo")]
    pub fn line_to(mut self, to: impl Into<Vec2>) -> Self {
        self.segments.push(Segment::Point(to.into()));
        self
    }

    /// Goes on in a Bézier curve with one control point.
    #[doc(alias = "drawQuadBezier", alias = "quadraticCurveTo")]
    pub fn quadratic_to(self, control: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        let (control, to) = (control.into(), to.into());
        let from = self.segments.last().map_or(control, Segment::end);
        self.cubic_to(from.lerp(control, 2.0 / 3.0), to.lerp(control, 2.0 / 3.0), to)
    }

    /// Goes on in a Bézier curve with two control points.
    #[doc(alias = "drawCubicBezier", alias = "bezierCurveTo")]
    pub fn cubic_to(mut self, first: impl Into<Vec2>, second: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        self.segments.push(Segment::Cubic([first.into(), second.into(), to.into()]));
        self
    }

    /// Joins its end to its start when it is stroked. A fill always does.
    #[doc(alias = "close")]
    pub fn closed(self) -> Self {
        Self { is_closed: true, ..self }
    }

    fn around(center: Vec2, radii: Vec2, start: f32, sweep: f32) -> Self {
        let (start, sweep) = ((start % 360.0).to_radians(), sweep.to_radians().clamp(-TAU, TAU));
        let mut segments = SmallVec::new();
        if !radii.cmplt(Vec2::ZERO).any() {
            segments.push(Segment::Arc { center, radii, start, sweep });
        }
        Self { segments, is_closed: false }
    }

    /// Gives its points in pixels. A stroke's edge, `reach` pixels off, is to be as smooth as the curve itself.
    pub(crate) fn flatten(&self, to_pixel: Affine2, reach: f32, mut add: impl FnMut(Vec2)) {
        let (reach, mut from) = (reach.min(LONGEST_REACH), None);
        for segment in &self.segments {
            match *segment {
                Segment::Point(point) => add(to_pixel.transform_point2(point)),
                Segment::Cubic([first, second, to]) => {
                    let [a, b, c, d] =
                        [from.unwrap_or(first), first, second, to].map(|it| to_pixel.transform_point2(it));
                    let bend = (a - b * 2.0 + c).length().max((b - c * 2.0 + d).length());
                    let chords = chords((0.75 * (bend + reach) / TOLERANCE).sqrt());
                    for t in (0..=chords).map(|i| i as f32 / chords as f32) {
                        let middle = b.lerp(c, t);
                        add(a.lerp(b, t).lerp(middle, t).lerp(middle.lerp(c.lerp(d, t), t), t));
                    }
                }
                Segment::Arc { center, radii, start, sweep } => {
                    let circle_to_pixel = to_pixel * Affine2::from_scale_angle_translation(radii, 0.0, center);
                    let chords = chords_of_arc(Stretch::of(circle_to_pixel.matrix2).most + reach, sweep);
                    for angle in (0..=chords).map(|i| start + sweep * (i as f32 / chords as f32)) {
                        add(circle_to_pixel.transform_point2((angle % TAU).sin_cos().into()));
                    }
                }
            }
            from = Some(segment.end());
        }
    }
}

impl Segment {
    fn end(&self) -> Vec2 {
        match *self {
            Self::Point(to) | Self::Cubic([.., to]) => to,
            Self::Arc { center, radii, start, sweep } => center + radii * Vec2::from((start + sweep).sin_cos()),
        }
    }
}

/// `radius` is in pixels, and `sweep` in radians.
pub(crate) fn chords_of_arc(radius: f32, sweep: f32) -> u32 {
    chords(sweep.abs() / (8.0 * TOLERANCE / radius).sqrt().clamp(TAU / MOST_CHORDS, FRAC_PI_4))
}

/// NaN gives the fewest, since such a figure is not drawn.
fn chords(wanted: f32) -> u32 {
    (wanted.ceil() as u32).clamp(1, MOST_CHORDS as u32)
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
