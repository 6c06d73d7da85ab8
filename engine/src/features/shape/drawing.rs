//! Figures, and the meshes that show them.
//!
//! A mesh is made in a camera's pixels, where a figure is flattened, traced round if it is stroked, untangled so that
//! nothing is covered twice, and given a fringe one pixel wide. It serves until the scale changes.

use super::mesher::Mesher;
use super::{Figure, Stroke};
use crate::assets::Blend;
use crate::base::color::Color;
use crate::base::geometry::Bounds;
use crate::tree::{DrawContext, Drawing, MeshSink, PartStyle, Quad};
use glam::{Affine2, Mat2, Vec2};
use std::cell::RefCell;

/// One for each camera that sees a shape at its own scale.
const MOST_MESHES: usize = 4;
/// How far a mesh reaches past the view, in pixels, so that scrolling seldom needs a new one.
const MARGIN: f32 = 1024.0;
/// No mesh reaches further from the view's corner, in pixels.
const FARTHEST: f32 = 32_768.0;
/// A change of scale by less than this share, as rounding gives a turning node, needs no new mesh.
const SAME_SCALE: f32 = 1e-3;

#[derive(Default)]
pub(crate) struct ShapeData {
    pub blend: Blend,
    figures: Vec<(Figure, Paint)>,
    cache: RefCell<Cache>,
}

pub(crate) enum Paint {
    Fill(Color),
    Stroke(Stroke),
}

#[derive(Default)]
struct Cache {
    /// The last used is first.
    meshes: Vec<Tessellation>,
    mesher: Mesher,
}

pub(super) struct Tessellation {
    /// As it was when the mesh was begun.
    pub node_to_pixel: Affine2,
    /// In those pixels. What lies outside it is left out.
    pub window: Bounds,
    /// How many figures it has so far.
    pub figures: usize,
    pub is_cut_off: bool,
    /// In the node's space, as the quads are.
    pub bounds: Bounds,
    pub quads: Vec<Quad>,
}

impl ShapeData {
    pub fn add(&mut self, figure: Figure, paint: Paint) {
        self.figures.push((figure, paint));
    }

    pub fn clear(&mut self) {
        self.figures.clear();
        self.cache.get_mut().meshes.iter_mut().for_each(|mesh| mesh.figures = 0);
    }
}

impl Drawing for ShapeData {
    fn draw(&self, context: &DrawContext<'_>, sink: &mut MeshSink<'_>) {
        let Cache { meshes, mesher } = &mut *self.cache.borrow_mut();
        let found = meshes.iter().position(|mesh| mesh.serves(context, self.figures.len()));
        let index = found.or_else(|| meshes.iter().position(|mesh| mesh.figures == 0)).unwrap_or(meshes.len());
        let index = index.min(MOST_MESHES - 1);
        if found.is_none() || meshes[index].figures == 0 {
            match meshes.get_mut(index) {
                Some(old) => *old = Tessellation::begin(context, std::mem::take(&mut old.quads)),
                None => meshes.push(Tessellation::begin(context, Vec::new())),
            }
        }
        meshes[..=index].rotate_right(1);
        let mesh = &mut meshes[0];
        for (figure, paint) in &self.figures[mesh.figures..] {
            mesher.add(figure, paint, mesh);
        }
        mesh.figures = self.figures.len();

        if !mesh.bounds.intersection(context.visible).is_empty() {
            // For materials, the content box is the texture.
            let to_share = Vec2::select(context.size.cmpeq(Vec2::ZERO), Vec2::ZERO, context.size.recip());
            for quad in &mesh.quads {
                let uvs = quad.corners.map(|corner| Vec2::new(corner.x * to_share.x, 1.0 - corner.y * to_share.y));
                sink.quad(PartStyle::untextured(), &Quad { uvs, ..*quad });
            }
        }
    }

    fn blend(&self) -> Blend {
        self.blend
    }
}

impl Tessellation {
    fn begin(context: &DrawContext<'_>, mut quads: Vec<Quad>) -> Self {
        quads.clear();
        let (node_to_pixel, limits) = (context.node_to_pixel, Bounds::of_size(Vec2::ZERO).grown(Vec2::splat(FARTHEST)));
        let window = context.visible.under(node_to_pixel).grown(Vec2::splat(MARGIN)).intersection(limits);
        Self { node_to_pixel, window, figures: 0, is_cut_off: false, bounds: Bounds::EMPTY, quads }
    }

    /// Moving, turning and mirroring keep a pixel's width.
    fn serves(&self, context: &DrawContext<'_>, figures: usize) -> bool {
        let change = context.node_to_pixel.matrix2 * self.node_to_pixel.matrix2.inverse();
        let visible = context.visible.under(self.node_to_pixel);
        let is_within_window = visible.union(self.window) == self.window;
        (change.transpose() * change).abs_diff_eq(Mat2::IDENTITY, SAME_SCALE)
            && (is_within_window || !self.is_cut_off && self.figures == figures)
    }
}
