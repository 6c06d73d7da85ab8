//! [`Stroke`], and tracing a stroke's outline: along the right side of its centre line, and back along the left.

use super::contours::Contours;
use super::figure::arc_chord_count;
use crate::Color;
use crate::base::ScaleRange;
use glam::{Mat2, Vec2};
use std::f32::consts::{PI, SQRT_2};
use std::marker::PhantomData;
use std::rc::Rc;

/// The width, colour, caps and joins of a line.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Stroke {
    pub(super) width: f32,
    pub(super) color: Color,
    cap: LineCap,
    join: LineJoin,
    /// A stroke is not `Send`, so that a later release can add a texture without breaking the API.
    not_send: PhantomData<Rc<()>>,
}

/// The shape of a stroke's ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LineCap {
    /// Flat, at the end point.
    #[default]
    Butt,
    /// A semicircle around the end point.
    Round,
    /// Flat, half the stroke's width past the end point.
    Square,
}

/// The shape of a stroke's corners.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LineJoin {
    /// Pointed. A point over four widths long, as at an angle below 29°, is bevelled instead.
    #[default]
    Miter,
    /// Rounded.
    Round,
    /// Flat, with the point cut off.
    Bevel,
}

impl Stroke {
    /// A line `width` wide in the node's units, centred on the figure, with flat ends and pointed corners.
    #[doc(alias = "setLineWidth")]
    pub fn new(width: f32, color: Color) -> Self {
        Self { width, color, cap: LineCap::default(), join: LineJoin::default(), not_send: PhantomData }
    }

    /// Sets the shape of the ends.
    #[doc(alias = "lineCap")]
    pub fn with_cap(self, cap: LineCap) -> Self {
        Self { cap, ..self }
    }

    /// Sets the shape of the corners.
    #[doc(alias = "lineJoin")]
    pub fn with_join(self, join: LineJoin) -> Self {
        Self { join, ..self }
    }

    /// How far it can reach from its centre line: at the tip of a miter, or else at the corner of a square cap.
    pub(super) fn reach(&self) -> f32 {
        self.width.max(0.0) / 2.0 * if self.join == LineJoin::Miter { MITER_LIMIT } else { SQRT_2 }
    }
}

impl From<&Stroke> for Stroke {
    fn from(stroke: &Stroke) -> Self {
        stroke.clone()
    }
}

/// In stroke widths, as in SVG.
const MITER_LIMIT: f32 = 4.0;
/// In radians. A smaller turn is assumed to be part of a flattened curve.
const MAX_CURVE_TURN: f32 = 0.3;
/// In pixels. A thinner line is drawn one pixel wide, and fainter.
const MIN_PEN_RADIUS: f32 = 0.5;
/// Once an outline has this many points, round joins become bevels. A huge stroke needs thousands of points for each.
const MAX_ROUNDED_POINTS: usize = 1 << 22;

/// The *pen* is the disc that sweeps along the centre line. Joins and caps are worked out in *pen space*, where it is a
/// unit circle. On screen the pen is an ellipse if the node's scale is not uniform.
pub(super) struct Stroker<'a> {
    stroke: &'a Stroke,
    pen_to_pixel: Mat2,
    pixel_to_pen: Mat2,
    /// The pen before it was widened to [`MIN_PEN_RADIUS`].
    true_pen_to_pixel: Mat2,
}

impl<'a> Stroker<'a> {
    pub fn new(stroke: &'a Stroke, node_to_pixel: Mat2) -> Self {
        let true_pen_to_pixel = node_to_pixel * (stroke.width / 2.0);
        let ScaleRange { least, most } = ScaleRange::of(true_pen_to_pixel);
        let ellipse = node_to_pixel * node_to_pixel.transpose();
        let major_axis = (2.0 * ellipse.x_axis.y).atan2(ellipse.x_axis.x - ellipse.y_axis.y) / 2.0;
        let pen_to_pixel = Mat2::from_scale_angle(Vec2::new(most, least).max(Vec2::splat(MIN_PEN_RADIUS)), major_axis);
        Self { stroke, pen_to_pixel, pixel_to_pen: pen_to_pixel.inverse(), true_pen_to_pixel }
    }

    /// The pen's longer radius, in pixels.
    pub fn radius(&self) -> f32 {
        self.pen_to_pixel.x_axis.length()
    }

    /// The area of the true stroke as a fraction of the traced one. It is below 1 if the pen was widened.
    pub fn coverage(&self, line: &[Vec2]) -> f32 {
        let swept_area = |pen: Mat2| match line {
            [_] => pen.determinant().abs(),
            _ => line.windows(2).map(|pair| (pen.transpose() * (pair[1] - pair[0]).perp()).length()).sum(),
        };
        (swept_area(self.true_pen_to_pixel) / swept_area(self.pen_to_pixel)).min(1.0)
    }

    /// Adds contours, which may overlap, that wind counter-clockwise around the stroke. `line` has no repeated points.
    pub fn trace(&self, line: &[Vec2], is_closed: bool, outline: &mut Contours) {
        let count = line.len();
        for backwards in [false, true] {
            let point = |index: usize| line[if backwards { count - 1 - index % count } else { index % count }];
            let corner = |index: usize| [index, index + 1, index + 2].map(point);
            if is_closed && count > 1 {
                (0..count).for_each(|index| self.join(corner(index), outline));
                outline.close();
            } else if count > 1 {
                (0..count - 2).for_each(|index| self.join(corner(index), outline));
                let end = point(count - 1);
                self.cap(end, (self.pixel_to_pen * (end - point(count - 2))).normalize(), outline);
            } else if count == 1 {
                let direction = (self.pixel_to_pen * self.true_pen_to_pixel.x_axis).normalize();
                self.cap(line[0], if backwards { -direction } else { direction }, outline);
            }
        }
        outline.close();
    }

    /// Adds the right-hand side of the join at `corner`.
    fn join(&self, [before, corner, after]: [Vec2; 3], outline: &mut Contours) {
        let (incoming, length_in) = (self.pixel_to_pen * (corner - before)).normalize_and_length();
        let (outgoing, length_out) = (self.pixel_to_pen * (after - corner)).normalize_and_length();
        let normals @ [normal_in, normal_out] = [-incoming.perp(), -outgoing.perp()];
        let (sine, cosine) = (incoming.perp_dot(outgoing), incoming.dot(outgoing));
        let turn = sine.abs().atan2(cosine);
        let miter = (normal_in + normal_out) / (1.0 + cosine);
        let may_round = outline.points.len() < MAX_ROUNDED_POINTS;
        let mut push = |offset: Vec2| outline.push(corner + self.pen_to_pixel * offset);
        let mean_length = length_in.midpoint(length_out);
        if sine < 0.0 && mean_length < turn && turn < MAX_CURVE_TURN {
            // Inside a curve tighter than the pen, stop at the centre of curvature. Beyond it, all edges would cross.
            return push(miter * mean_length / turn);
        } else if sine < 0.0 {
            // Inside a turn, the two edges meet unless a segment ends first. Going through the corner leaves no gap.
            let edges_meet = (-sine / (1.0 + cosine).min(1.0)).abs() * 2.0 <= length_in.min(length_out);
            return if edges_meet {
                push(miter)
            } else {
                [normal_in, Vec2::ZERO, normal_out].into_iter().for_each(push)
            };
        }
        // A turn as slight as those in a flattened curve looks the same with any join.
        let is_slight = arc_chord_count(self.radius(), turn * 0.9) == 1;
        match self.stroke.join {
            _ if is_slight => push(miter),
            LineJoin::Miter if cosine > -0.99 && miter.length() <= MITER_LIMIT => push(miter),
            LineJoin::Round if may_round => self.arc(normal_in, turn).for_each(push),
            LineJoin::Miter | LineJoin::Round | LineJoin::Bevel => normals.into_iter().for_each(push),
        }
    }

    /// `forward` is the line's unit direction at `end`, in pen space.
    fn cap(&self, end: Vec2, forward: Vec2, outline: &mut Contours) {
        let left = forward.perp();
        let push = |offset: Vec2| outline.push(end + self.pen_to_pixel * offset);
        match self.stroke.cap {
            LineCap::Butt => [-left, left].into_iter().for_each(push),
            LineCap::Square => [forward - left, forward + left].into_iter().for_each(push),
            LineCap::Round => self.arc(-left, PI).for_each(push),
        }
    }

    /// Points on the pen's rim, from `start` through `sweep` radians counter-clockwise.
    fn arc(&self, start: Vec2, sweep: f32) -> impl Iterator<Item = Vec2> {
        let chords = arc_chord_count(self.radius(), sweep);
        (0..=chords).map(move |i| Vec2::from_angle(sweep * i as f32 / chords as f32).rotate(start))
    }
}
