//! Turns one figure into quads.

use super::drawing::{Paint, Tessellation};
use super::figure::Figure;
use super::fringe::{Rib, find_ribs};
use super::loops::{Loops, settled};
use super::tessellator::{Tessellator, TooIntricate};
use super::tracing::Tracer;
use crate::base::error::warn;
use crate::base::geometry::Bounds;
use crate::base::limits::FIGURE_POINTS;
use crate::base::polygon::{area, fan, perimeter};
use crate::tree::Quad;
use glam::{Affine2, FloatExt, Vec2, Vec4};
use std::iter::once;

/// From here to a thickness of one pixel, fading is eased out, so that a line on whole pixels keeps its exact colour.
const FULLY_FADED_THICKNESS: f32 = 0.8;

/// It keeps its buffers from one figure to the next.
#[derive(Default)]
pub(crate) struct Mesher {
    edge: Loops,
    spare: Loops,
    filler: Filler,
    has_warned: bool,
}

#[derive(Default)]
struct Filler {
    ribs: Vec<Rib>,
    /// What lies within the fringe.
    core: Loops,
    /// Convex figures need none.
    tessellator: Option<Box<Tessellator>>,
}

impl Mesher {
    pub fn add(&mut self, figure: &Figure, paint: &Paint, mesh: &mut Tessellation) {
        let Some(color) = self.find_edge(figure, paint, mesh.node_to_pixel) else { return };
        mesh.is_cut_off |= self.edge.cut_to(mesh.window, &mut self.spare);
        let first = mesh.quads.len();
        if self.cover(&mut mesh.quads).is_err() {
            mesh.quads.truncate(first);
            if !std::mem::replace(&mut self.has_warned, true) {
                warn(format!("a figure is too intricate to draw; the limit is {FIGURE_POINTS} corners and crossings"));
            }
        }
        let pixel_to_node = mesh.node_to_pixel.inverse();
        for quad in &mut mesh.quads[first..] {
            quad.corners = quad.corners.map(|corner| pixel_to_node.transform_point2(corner));
            quad.colors = quad.colors.map(|share| share * color);
            mesh.bounds = mesh.bounds.union(Bounds::around(quad.corners));
        }
    }

    /// Gives the colour within it, or `None` if there is nothing to draw.
    fn find_edge(&mut self, figure: &Figure, paint: &Paint, node_to_pixel: Affine2) -> Option<Vec4> {
        let Self { edge, spare: line, .. } = self;
        edge.clear();
        let color = match paint {
            Paint::Fill(color) => {
                figure.flatten(node_to_pixel, 0.0, |point| edge.push(point));
                edge.close();
                color.premultiplied()
            }
            Paint::Stroke(stroke) if stroke.width > 0.0 => {
                let tracer = Tracer::new(stroke, node_to_pixel.matrix2);
                line.clear();
                figure.flatten(node_to_pixel, tracer.radius(), |point| line.push(point));
                if figure.is_closed {
                    line.drop_repeated_start();
                }
                tracer.trace(&line.points, figure.is_closed, edge);
                stroke.color.premultiplied() * tracer.coverage(&line.points)
            }
            Paint::Stroke(_) => return None,
        };
        (color.w > 0.0 && edge.points.iter().all(|point| point.is_finite())).then_some(color)
    }

    /// Adds white quads, in pixels.
    fn cover(&mut self, quads: &mut Vec<Quad>) -> Result<(), TooIntricate> {
        let Self { edge, filler, .. } = self;
        if edge.points.is_empty() {
            return Ok(());
        } else if !edge.is_convex() {
            filler.tessellator.get_or_insert_default().untangle(edge)?;
        } else if area(&edge.points) < 0.0 {
            edge.points.reverse();
        }
        // A hole with no room for its own fringe is filled.
        let is_hole = |points: &[Vec2]| area(points) < -perimeter(points) / 4.0;
        let mut loops = edge.iter().filter(|points| area(points) > 0.0 || is_hole(points));
        if edge.iter().any(is_hole) {
            filler.fill(loops, quads)
        } else {
            // Each part then fades by its own thickness.
            loops.try_for_each(|points| filler.fill(once(points), quads))
        }
    }
}

impl Filler {
    /// The loops cross nothing, and have the inside on their left.
    fn fill<'a>(
        &mut self,
        loops: impl Iterator<Item = &'a [Vec2]> + Clone,
        quads: &mut Vec<Quad>,
    ) -> Result<(), TooIntricate> {
        let Self { ribs, core, tessellator } = self;
        let (first, area, mut part_style) = (quads.len(), loops.clone().map(area).sum(), 0.0);
        let thickness = thickness(area, loops.clone().map(perimeter).sum()).clamp(0.0, 1.0);
        let mut add = |corners @ [a, b, c, d]: [Vec2; 4], alphas @ [p, q, r, s]: [f32; 4]| {
            part_style +=
                ((b - a).perp_dot(c - a).abs() * (p + q + r) + (c - a).perp_dot(d - a).abs() * (p + r + s)) / 6.0;
            quads.push(Quad { corners, uvs: [Vec2::ZERO; 4], colors: alphas.map(Vec4::splat) });
        };
        core.clear();
        for points in loops {
            find_ribs(points, thickness / 2.0, ribs);
            // The core must have the very same corners, or a pixel's centre could fall between it and the fringe.
            ribs.iter_mut().for_each(|rib| rib.inner = settled(rib.inner));
            for (rib, next) in ribs.iter().zip(ribs.iter().cycle().skip(1)) {
                add([rib.inner, rib.outer, next.outer, next.inner], [1.0, 0.0, 0.0, 1.0]);
                core.push(rib.inner);
            }
            core.close();
        }
        if core.is_convex() {
            fan(&core.points).for_each(|quad| add(quad, [1.0; 4]));
        } else if !core.points.is_empty() {
            let tessellator = tessellator.get_or_insert_default();
            tessellator.fill(core)?;
            tessellator.triangles().for_each(|[a, b, c]| add([a, b, c, c], [1.0; 4]));
        }

        // What is thinner than a pixel comes out wider than it is, so it is faded until it holds as much part_style.
        let fading = ((1.0 - thickness) / (1.0 - FULLY_FADED_THICKNESS)).min(1.0);
        if fading > 0.0 {
            let alpha = 1.0.lerp((area / part_style).min(1.0), fading);
            quads[first..].iter_mut().for_each(|quad| quad.colors = quad.colors.map(|color| color * alpha));
        }
        Ok(())
    }
}

/// The shorter side of a rectangle of that area and perimeter.
fn thickness(area: f32, perimeter: f32) -> f32 {
    let half = perimeter / 2.0;
    if half > 0.0 { 2.0 * area / (half + (half * half - 4.0 * area).max(0.0).sqrt()) } else { 0.0 }
}
