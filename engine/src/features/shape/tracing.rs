//! The edge of a stroke: along one side of its line, and back along the other.

use super::figure::chords_of_arc;
use super::loops::Loops;
use super::stroke::{LineCap, LineJoin, Stroke};
use crate::base::geometry::Stretch;
use glam::{Mat2, Vec2};
use std::f32::consts::PI;

/// In widths, as in SVG.
const LONGEST_MITER: f32 = 4.0;
/// In radians. A smaller turn is taken for a part of a curve.
const CURVE_TURN: f32 = 0.3;
/// A thinner line is drawn this wide, and fainter. Both sides together make one pixel.
const LEAST_RADIUS: f32 = 0.5;
/// Past so many, corners are bevelled. A huge pen would take thousands of points at each.
const MOST_ROUNDED_POINTS: usize = 1 << 22;

/// The loops that it gives may overlap, and wind counter-clockwise around all that the stroke covers.
pub(crate) struct Tracer<'a> {
    stroke: &'a Stroke,
    /// From a unit circle to the pen's tip, in pixels. An uneven scale makes that an ellipse.
    tip: Mat2,
    pixel_to_tip: Mat2,
    /// The tip before it was widened.
    true_tip: Mat2,
}

impl<'a> Tracer<'a> {
    pub fn new(stroke: &'a Stroke, node_to_pixel: Mat2) -> Self {
        let true_tip = node_to_pixel * (stroke.width / 2.0);
        let (Stretch { least, most }, ellipse) = (Stretch::of(true_tip), node_to_pixel * node_to_pixel.transpose());
        let long_axis = (2.0 * ellipse.x_axis.y).atan2(ellipse.x_axis.x - ellipse.y_axis.y) / 2.0;
        let tip = Mat2::from_scale_angle(Vec2::new(most, least).max(Vec2::splat(LEAST_RADIUS)), long_axis);
        Self { stroke, tip, pixel_to_tip: tip.inverse(), true_tip }
    }

    /// In pixels.
    pub fn radius(&self) -> f32 {
        self.tip.x_axis.length()
    }

    /// The share of the traced stroke that the true one would cover.
    pub fn coverage(&self, line: &[Vec2]) -> f32 {
        let swept = |tip: Mat2| match line {
            [_] => tip.determinant().abs(),
            _ => line.windows(2).map(|pair| (tip.transpose() * (pair[1] - pair[0]).perp()).length()).sum(),
        };
        (swept(self.true_tip) / swept(self.tip)).min(1.0)
    }

    /// No two neighbours in `line` are the same.
    pub fn trace(&self, line: &[Vec2], is_closed: bool, edge: &mut Loops) {
        let count = line.len();
        let at =
            |index: usize, backwards: bool| line[if backwards { count - 1 - index % count } else { index % count }];
        for backwards in [false, true] {
            let corner = |index: usize| [0, 1, 2].map(|step| at(index + step, backwards));
            if is_closed && count > 1 {
                (0..count).for_each(|index| self.join(corner(index), edge));
                edge.close();
            } else if count > 1 {
                (0..count - 2).for_each(|index| self.join(corner(index), edge));
                let [before, end, _] = corner(count - 2);
                self.cap(end, (self.pixel_to_tip * (end - before)).normalize(), edge);
            } else if count == 1 {
                let across = (self.pixel_to_tip * self.true_tip.x_axis).normalize();
                self.cap(line[0], if backwards { -across } else { across }, edge);
            }
        }
        edge.close();
    }

    /// On the right-hand side.
    fn join(&self, [before, corner, after]: [Vec2; 3], edge: &mut Loops) {
        let (way_in, length_in) = (self.pixel_to_tip * (corner - before)).normalize_and_length();
        let (way_out, length_out) = (self.pixel_to_tip * (after - corner)).normalize_and_length();
        let (from, to, sine, cosine) = (-way_in.perp(), -way_out.perp(), way_in.perp_dot(way_out), way_in.dot(way_out));
        let has_room = edge.points.len() < MOST_ROUNDED_POINTS;
        let mut push = |offset: Vec2| edge.push(corner + self.tip * offset);
        let miter = (from + to) / (1.0 + cosine);
        let (turn, mean_length) = (sine.abs().atan2(cosine), length_in.midpoint(length_out));
        if sine < 0.0 && mean_length < turn && turn < CURVE_TURN {
            // A curve tighter than the pen ends at its own centre. Past that, every chord's side would cross every other.
            return push(miter * mean_length / turn);
        } else if sine < 0.0 {
            // On the inside of a turn, the sides meet unless a line ends first. By way of the corner nothing is missed.
            let meet = (-sine / (1.0 + cosine).min(1.0)).abs() * 2.0 <= length_in.min(length_out);
            return if meet { push(miter) } else { [from, Vec2::ZERO, to].into_iter().for_each(push) };
        }
        // A turn as slight as those of a flattened curve looks the same with any join.
        let is_slight = chords_of_arc(self.radius(), turn * 0.9) == 1;
        match self.stroke.join {
            _ if is_slight => push(miter),
            LineJoin::Miter if cosine > -0.99 && miter.length() <= LONGEST_MITER => push(miter),
            LineJoin::Round if has_room => self.arc(from, turn).for_each(push),
            LineJoin::Miter | LineJoin::Round | LineJoin::Bevel => [from, to].into_iter().for_each(push),
        }
    }

    fn cap(&self, end: Vec2, way: Vec2, edge: &mut Loops) {
        let (left, push) = (way.perp(), |offset: Vec2| edge.push(end + self.tip * offset));
        match self.stroke.cap {
            LineCap::Butt => [-left, left].into_iter().for_each(push),
            LineCap::Square => [way - left, way + left].into_iter().for_each(push),
            LineCap::Round => self.arc(-left, PI).for_each(push),
        }
    }

    fn arc(&self, from: Vec2, sweep: f32) -> impl Iterator<Item = Vec2> {
        let chords = chords_of_arc(self.radius(), sweep);
        (0..=chords).map(move |i| Vec2::from_angle(sweep * i as f32 / chords as f32).rotate(from))
    }
}
