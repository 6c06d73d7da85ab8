//! Turns one figure into quads: an opaque interior, and a *fringe* one pixel wide, across which its edge fades out.

use super::contours::{Contours, MAX_VERTICES, PolygonTessellator, TooComplex, snap_to_merge_grid};
use super::quads::ShapeQuads;
use super::stroke::Stroker;
use crate::base::polygon::{area, fan, perimeter};
use crate::base::{Bounds, warn};
use crate::{Color, Figure, Rect, Stroke};
use glam::{Affine2, FloatExt, Vec2, Vec4};
use std::iter::once;

/// A fill thinner than this many pixels is faded to cover exactly its true area. The fading lessens from here to a
/// thickness of 1, so that a one-pixel line keeps its exact colour.
const FULLY_FADED_THICKNESS: f32 = 0.8;

pub(super) enum FigurePaint {
    Fill(Color),
    Stroke(Stroke),
}

/// A shape's quads for one scale on screen.
#[derive(Default)]
pub(super) struct ShapeMesh {
    /// The transform that the mesh was built for.
    pub node_to_pixel: Affine2,
    /// Figures are clipped to this box, which is in the pixels of `node_to_pixel`.
    pub clip: Bounds,
    pub was_clipped: bool,
    /// How many of the shape's figures have been added. 0 marks an unused mesh.
    pub figure_count: usize,
    /// In the node's space, like `quads`.
    pub bounds: Bounds,
    pub quads: ShapeQuads,
}

/// Holds buffers that are reused from one figure to the next.
#[derive(Default)]
pub(super) struct FigureMesher {
    /// The boundary of the area to cover, in pixels. It has nothing to do with a node's `Outline`.
    outline: Contours,
    scratch: Contours,
    filler: ContourFiller,
    has_warned: bool,
}

#[derive(Default)]
struct ContourFiller {
    fringe: Vec<FringePair>,
    /// The opaque area inside the fringe.
    interior: Contours,
    /// Created on first use, since convex figures do not need it.
    tessellator: Option<Box<PolygonTessellator>>,
}

impl FigureMesher {
    pub fn add(&mut self, figure: &Figure, paint: &FigurePaint, mesh: &mut ShapeMesh) {
        let Some(color) = self.build_outline(figure, paint, mesh.node_to_pixel) else { return };
        mesh.was_clipped |= self.outline.clip_to(mesh.clip, &mut self.scratch);
        let first = mesh.quads.mark();
        if self.fill_outline(&mut mesh.quads).is_err() {
            mesh.quads.truncate(first);
            if !std::mem::replace(&mut self.has_warned, true) {
                warn(format!("a figure is too intricate to draw; the limit is {MAX_VERTICES} corners and crossings"));
            }
        }
        let pixel_to_node = mesh.node_to_pixel.inverse();
        mesh.quads.tint_from(first, color);
        for corners in mesh.quads.corners_from(first) {
            *corners = corners.map(|corner| pixel_to_node.transform_point2(corner));
            mesh.bounds = mesh.bounds.union(Bounds::around(*corners));
        }
    }

    /// Sets `self.outline`. Returns the premultiplied colour to fill it with, or `None` if there is nothing to draw.
    fn build_outline(&mut self, figure: &Figure, paint: &FigurePaint, node_to_pixel: Affine2) -> Option<Vec4> {
        let Self { outline, scratch: center_line, .. } = self;
        outline.clear();
        let color = match paint {
            FigurePaint::Fill(color) => {
                figure.flatten(node_to_pixel, 0.0, |point| outline.push(point));
                outline.close();
                color.premultiplied()
            }
            FigurePaint::Stroke(stroke) if stroke.width > 0.0 => {
                let stroker = Stroker::new(stroke, node_to_pixel.matrix2);
                center_line.clear();
                figure.flatten(node_to_pixel, stroker.radius(), |point| center_line.push(point));
                if figure.is_closed {
                    center_line.drop_repeated_start();
                }
                stroker.trace(&center_line.points, figure.is_closed, outline);
                stroke.color.premultiplied() * stroker.coverage(&center_line.points)
            }
            FigurePaint::Stroke(_) => return None,
        };
        (color.w > 0.0 && outline.points.iter().all(|point| point.is_finite())).then_some(color)
    }

    /// Adds quads that cover `self.outline`, in pixels. Their colours hold only coverage, which `add` then tints.
    fn fill_outline(&mut self, quads: &mut ShapeQuads) -> Result<(), TooComplex> {
        let Self { outline, filler, .. } = self;
        if outline.points.is_empty() {
            return Ok(());
        } else if !outline.is_convex() {
            filler.tessellator.get_or_insert_default().remove_overlaps(outline)?;
        } else if area(&outline.points) < 0.0 {
            outline.points.reverse();
        }
        // A hole winds clockwise. A hole that is too small for its own fringe is filled in.
        let is_hole = |points: &[Vec2]| area(points) < -perimeter(points) / 4.0;
        let mut contours = outline.iter().filter(|points| area(points) > 0.0 || is_hole(points));
        if outline.iter().any(is_hole) {
            filler.fill(contours, quads)
        } else {
            // Filled separately, each contour fades according to its own thickness.
            contours.try_for_each(|points| filler.fill(once(points), quads))
        }
    }
}

impl ContourFiller {
    /// The contours must not intersect, and must have the inside on their left.
    fn fill<'a>(
        &mut self,
        contours: impl Iterator<Item = &'a [Vec2]> + Clone,
        quads: &mut ShapeQuads,
    ) -> Result<(), TooComplex> {
        let Self { fringe, interior, tessellator } = self;
        let first = quads.mark();
        let true_area = contours.clone().map(area).sum();
        let thickness = thickness(true_area, contours.clone().map(perimeter).sum()).clamp(0.0, 1.0);
        // The integral of alpha over the quads.
        let mut drawn_area = 0.0;
        let mut add = |corners @ [a, b, c, d]: [Vec2; 4], alphas @ [p, q, r, s]: [f32; 4]| {
            drawn_area +=
                ((b - a).perp_dot(c - a).abs() * (p + q + r) + (c - a).perp_dot(d - a).abs() * (p + r + s)) / 6.0;
            quads.push(corners, alphas.map(Vec4::splat));
        };
        interior.clear();
        for points in contours {
            build_fringe(points, thickness / 2.0, fringe);
            // The interior must have exactly the fringe's vertices, or a pixel centre could fall between the two.
            fringe.iter_mut().for_each(|pair| pair.inner = snap_to_merge_grid(pair.inner));
            for (pair, next) in fringe.iter().zip(fringe.iter().cycle().skip(1)) {
                add([pair.inner, pair.outer, next.outer, next.inner], [1.0, 0.0, 0.0, 1.0]);
                interior.push(pair.inner);
            }
            interior.close();
        }
        if interior.is_convex() {
            fan(&interior.points).for_each(|quad| add(quad, [1.0; 4]));
        } else if !interior.points.is_empty() {
            let tessellator = tessellator.get_or_insert_default();
            tessellator.triangulate(interior)?;
            tessellator.pair_triangles(|quad| add(quad, [1.0; 4]));
        }

        // The fringe widens a fill that is thinner than a pixel, so such a fill is faded to cover only its true area.
        let fading = ((1.0 - thickness) / (1.0 - FULLY_FADED_THICKNESS)).min(1.0);
        if fading > 0.0 {
            let alpha = 1.0.lerp((true_area / drawn_area).min(1.0), fading);
            quads.tint_from(first, Vec4::splat(alpha));
        }
        Ok(())
    }
}

/// Estimates a polygon's thickness as the shorter side of the rectangle with the same area and perimeter.
fn thickness(area: f32, perimeter: f32) -> f32 {
    let half = perimeter / 2.0;
    if half > 0.0 { 2.0 * area / (half + (half * half - 4.0 * area).max(0.0).sqrt()) } else { 0.0 }
}

/// The fringe's miter limit, as a multiple of its width. A sharper corner is blunted.
const MITER_LIMIT: f32 = 1.5;
/// The search for a self-intersection looks at most this many vertices, and this many pixels, along the fringe.
const MAX_LOOP_VERTICES: usize = 32;
const MAX_LOOP_LENGTH: f32 = 6.0;
/// Edges closer to parallel than this do not count as crossing: the two sides of a hairline lie along each other.
const MIN_CROSSING_SINE: f32 = 0.05;

/// Two vertices that face each other across the fringe.
#[derive(Clone, Copy)]
struct FringePair {
    /// The opaque vertex.
    inner: Vec2,
    /// The transparent vertex.
    outer: Vec2,
}

/// Sets `fringe` for a contour whose inside is on its left. It reaches `inset` pixels in, and `1 - inset` out.
fn build_fringe(points: &[Vec2], inset: f32, fringe: &mut Vec<FringePair>) {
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
