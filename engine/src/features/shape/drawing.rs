//! A shape's figures, and the cached meshes that draw them.
//!
//! The antialiasing fringe is one pixel wide, so a mesh is valid for only one scale on screen.

use super::mesher::{FigureMesher, FigurePaint, ShapeMesh};
use crate::base::Bounds;
use crate::{Blend, DrawContext, Drawing, Figure, MeshSink, PartStyle, Quad};
use glam::{Affine2, Mat2, Vec2};
use std::cell::RefCell;

/// Each camera that sees a shape at a different scale needs a mesh of its own.
const MAX_MESHES: usize = 4;
/// How far a mesh extends past the view, in pixels, so that scrolling seldom needs a new mesh.
const MARGIN: f32 = 1024.0;
/// No mesh extends further than this from the view's corner, in pixels.
const MAX_EXTENT: f32 = 32_768.0;
/// A relative change of scale that is smaller than this keeps the mesh. Rotating a node causes such rounding errors.
const SCALE_TOLERANCE: f32 = 1e-3;

#[derive(Default)]
pub(super) struct ShapeDrawing {
    pub blend: Blend,
    pub figures: Vec<(Figure, FigurePaint)>,
    /// The most recently used is first.
    meshes: RefCell<Vec<ShapeMesh>>,
    mesher: RefCell<FigureMesher>,
}

impl ShapeDrawing {
    /// Keeps the meshes' memory, for a shape that is redrawn every frame.
    pub fn clear(&mut self) {
        self.figures.clear();
        self.meshes.get_mut().iter_mut().for_each(|mesh| mesh.figure_count = 0);
    }
}

impl Drawing for ShapeDrawing {
    fn draw(&self, context: &DrawContext<'_>, sink: &mut MeshSink<'_>) {
        let visible = Bounds::around(context.visible_rect().corners());
        let mut meshes = self.meshes.borrow_mut();
        let mesh = select_mesh(&mut meshes, context.node_to_pixel(), visible, self.figures.len());
        for (figure, paint) in &self.figures[mesh.figure_count..] {
            self.mesher.borrow_mut().add(figure, paint, mesh);
        }
        mesh.figure_count = self.figures.len();

        if !mesh.bounds.intersection(visible).is_empty() {
            // For a material, the uvs span the node's content box.
            let uv_scale = Vec2::select(context.size().cmpeq(Vec2::ZERO), Vec2::ZERO, context.size().recip());
            for quad in &mesh.quads {
                let uvs = quad.corners.map(|corner| Vec2::new(corner.x * uv_scale.x, 1.0 - corner.y * uv_scale.y));
                let quad = Quad::new(quad.corners).with_uvs(uvs).with_premultiplied_colors(quad.colors);
                sink.quad(PartStyle::untextured(), &quad);
            }
        }
    }

    fn blend(&self) -> Blend {
        self.blend
    }
}

/// Moves a mesh that suits this view to the front, and returns it. If none does, an unused or the oldest mesh is reset.
fn select_mesh(meshes: &mut Vec<ShapeMesh>, node_to_pixel: Affine2, visible: Bounds, figures: usize) -> &mut ShapeMesh {
    let is_reusable = |mesh: &ShapeMesh| {
        // Translation, rotation and mirroring are orthogonal, and leave the fringe one pixel wide.
        let change = node_to_pixel.matrix2 * mesh.node_to_pixel.matrix2.inverse();
        let is_same_scale = (change.transpose() * change).abs_diff_eq(Mat2::IDENTITY, SCALE_TOLERANCE);
        let covers_view = visible.transformed(mesh.node_to_pixel).union(mesh.clip) == mesh.clip;
        let is_complete = !mesh.was_clipped && mesh.figure_count == figures;
        mesh.figure_count > 0 && is_same_scale && (covers_view || is_complete)
    };
    let index = meshes.iter().position(is_reusable).unwrap_or_else(|| {
        let index = meshes.iter().position(|mesh| mesh.figure_count == 0).unwrap_or(meshes.len().min(MAX_MESHES - 1));
        meshes.resize_with(meshes.len().max(index + 1), ShapeMesh::default);
        let limits = Bounds { min: Vec2::splat(-MAX_EXTENT), max: Vec2::splat(MAX_EXTENT) };
        let clip = visible.transformed(node_to_pixel).grown(Vec2::splat(MARGIN)).intersection(limits);
        let mut quads = std::mem::take(&mut meshes[index].quads);
        quads.clear();
        meshes[index] = ShapeMesh { node_to_pixel, clip, quads, ..ShapeMesh::default() };
        index
    });
    meshes[..=index].rotate_right(1);
    &mut meshes[0]
}
