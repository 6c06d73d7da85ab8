//! Turns one figure into antialiased quads, and adds them to a mesh.

use super::contours::{Contours, snap_to_merge_grid};
use super::fringe::{FringePair, build_fringe};
use super::stroker::Stroker;
use super::tessellator::{MAX_VERTICES, PolygonTessellator, TooComplex};
use crate::base::polygon::{area, fan, perimeter};
use crate::base::{Bounds, warn};
use crate::{Color, Figure, Stroke};
use glam::{Affine2, FloatExt, Vec2, Vec4};
use std::iter::once;

/// In pixels. Thinner fills fade fully. Fading eases out towards 1, so that a one-pixel line keeps its exact colour.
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
    pub quads: Vec<ShapeQuad>,
}

pub(super) struct ShapeQuad {
    pub corners: [Vec2; 4],
    /// Premultiplied.
    pub colors: [Vec4; 4],
}

/// Holds buffers that are reused from one figure to the next.
#[derive(Default)]
pub(super) struct FigureMesher {
    /// The boundary of the area to cover, in pixels.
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
        let first = mesh.quads.len();
        if self.fill_outline(&mut mesh.quads).is_err() {
            mesh.quads.truncate(first);
            if !std::mem::replace(&mut self.has_warned, true) {
                warn(format!("a figure is too intricate to draw; the limit is {MAX_VERTICES} corners and crossings"));
            }
        }
        let pixel_to_node = mesh.node_to_pixel.inverse();
        for quad in &mut mesh.quads[first..] {
            quad.corners = quad.corners.map(|corner| pixel_to_node.transform_point2(corner));
            quad.colors = quad.colors.map(|coverage| coverage * color);
            mesh.bounds = mesh.bounds.union(Bounds::around(quad.corners));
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

    /// Adds white quads that cover `self.outline`, in pixels.
    fn fill_outline(&mut self, quads: &mut Vec<ShapeQuad>) -> Result<(), TooComplex> {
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
        quads: &mut Vec<ShapeQuad>,
    ) -> Result<(), TooComplex> {
        let Self { fringe, interior, tessellator } = self;
        let first = quads.len();
        let true_area = contours.clone().map(area).sum();
        let thickness = thickness(true_area, contours.clone().map(perimeter).sum()).clamp(0.0, 1.0);
        // The integral of alpha over the quads.
        let mut drawn_area = 0.0;
        let mut add = |corners @ [a, b, c, d]: [Vec2; 4], alphas @ [p, q, r, s]: [f32; 4]| {
            drawn_area +=
                ((b - a).perp_dot(c - a).abs() * (p + q + r) + (c - a).perp_dot(d - a).abs() * (p + r + s)) / 6.0;
            quads.push(ShapeQuad { corners, colors: alphas.map(Vec4::splat) });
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
            tessellator.triangles().for_each(|[a, b, c]| add([a, b, c, c], [1.0; 4]));
        }

        // The fringe widens a fill that is thinner than a pixel, so such a fill is faded to cover only its true area.
        let fading = ((1.0 - thickness) / (1.0 - FULLY_FADED_THICKNESS)).min(1.0);
        if fading > 0.0 {
            let alpha = 1.0.lerp((true_area / drawn_area).min(1.0), fading);
            quads[first..].iter_mut().for_each(|quad| quad.colors = quad.colors.map(|color| color * alpha));
        }
        Ok(())
    }
}

/// Estimates a polygon's thickness as the shorter side of the rectangle with the same area and perimeter.
fn thickness(area: f32, perimeter: f32) -> f32 {
    let half = perimeter / 2.0;
    if half > 0.0 { 2.0 * area / (half + (half * half - 4.0 * area).max(0.0).sqrt()) } else { 0.0 }
}
