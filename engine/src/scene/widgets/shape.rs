//! Figures, and the meshes that show them.
//!
//! A mesh is made in a camera's pixels, where a figure is flattened, traced round if it is stroked, untangled so that
//! nothing is covered twice, and given a fringe one pixel wide. It serves until the scale changes.

mod figure;
mod fringe;
mod loops;
mod mesher;
mod stroke;
mod tessellator;
mod tracing;

pub use figure::Figure;
pub use stroke::{LineCap, LineJoin, Stroke};

use crate::asset::{Blend, Filter};
use crate::color::Color;
use crate::geometry::Bounds;
use crate::scene::{Drawing, Ink, Patch, Pen, Sight};
use glam::{Affine2, Mat2, Vec2};
use mesher::Mesher;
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
    meshes: Vec<Mesh>,
    mesher: Mesher,
}

struct Mesh {
    /// As it was when the mesh was begun.
    node_to_pixel: Affine2,
    /// In those pixels. What lies outside it is left out.
    window: Bounds,
    /// How many figures it has so far.
    figures: usize,
    is_cut_off: bool,
    /// In the node's space, as the patches are.
    bounds: Bounds,
    patches: Vec<Patch>,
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
    fn draw(&self, sight: &Sight<'_>, pen: &mut dyn Pen) {
        let Cache { meshes, mesher } = &mut *self.cache.borrow_mut();
        let found = meshes.iter().position(|mesh| mesh.serves(sight, self.figures.len()));
        let index = found.or_else(|| meshes.iter().position(|mesh| mesh.figures == 0)).unwrap_or(meshes.len());
        let index = index.min(MOST_MESHES - 1);
        if found.is_none() || meshes[index].figures == 0 {
            match meshes.get_mut(index) {
                Some(old) => *old = Mesh::begin(sight, std::mem::take(&mut old.patches)),
                None => meshes.push(Mesh::begin(sight, Vec::new())),
            }
        }
        meshes[..=index].rotate_right(1);
        let mesh = &mut meshes[0];
        for (figure, paint) in &self.figures[mesh.figures..] {
            mesher.add(figure, paint, mesh);
        }
        mesh.figures = self.figures.len();

        if !mesh.bounds.intersection(sight.visible).is_empty() {
            // For materials, the content box is the texture.
            let to_share = Vec2::select(sight.size.cmpeq(Vec2::ZERO), Vec2::ZERO, sight.size.recip());
            for patch in &mesh.patches {
                let uvs = patch.corners.map(|corner| Vec2::new(corner.x * to_share.x, 1.0 - corner.y * to_share.y));
                pen.patch(Ink { texture: None, filter: Filter::Linear }, &Patch { uvs, ..*patch });
            }
        }
    }

    fn blend(&self) -> Blend {
        self.blend
    }
}

impl Mesh {
    fn begin(sight: &Sight<'_>, mut patches: Vec<Patch>) -> Self {
        patches.clear();
        let (node_to_pixel, limits) = (sight.node_to_pixel, Bounds::of_size(Vec2::ZERO).grown(Vec2::splat(FARTHEST)));
        let window = sight.visible.under(node_to_pixel).grown(Vec2::splat(MARGIN)).intersection(limits);
        Self { node_to_pixel, window, figures: 0, is_cut_off: false, bounds: Bounds::EMPTY, patches }
    }

    /// Moving, turning and mirroring keep a pixel's width.
    fn serves(&self, sight: &Sight<'_>, figures: usize) -> bool {
        let change = sight.node_to_pixel.matrix2 * self.node_to_pixel.matrix2.inverse();
        let visible = sight.visible.under(self.node_to_pixel);
        let is_within_window = visible.union(self.window) == self.window;
        (change.transpose() * change).abs_diff_eq(Mat2::IDENTITY, SAME_SCALE)
            && (is_within_window || !self.is_cut_off && self.figures == figures)
    }
}
