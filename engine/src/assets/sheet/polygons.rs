//! Repacks a sheet's polygon frames as ordinary trimmed frames.
//!
//! Polygons interlock in the packer's atlas, so a quad around one would show parts of its neighbours. Each polygon's
//! texels are therefore copied into a rectangle of a new atlas.

use super::FrameShape;
use crate::assets::frame::FrameRegion;
use crate::base::{Bounds, Budget, shelf_packing};
use crate::{Error, Image, PixelRect, Rect, Result, SpriteFrame, Texture, limits};
use glam::{Mat2, UVec2, Vec2};
use std::collections::HashMap;

/// Each copy's edge texels are repeated this far, so that filtering works as it would on a separate image.
const BORDER: u32 = 1;
/// Includes a texel whose centre is exactly on a triangle's edge.
const EPSILON: f32 = 1e-3;

#[derive(PartialEq)]
pub(super) struct PolygonMesh(Vec<PolygonTriangle>);

/// The corners in the untrimmed picture and in the packer's atlas, each in pixels from the top left.
#[derive(Clone, Copy, PartialEq)]
struct PolygonTriangle {
    in_picture: [Vec2; 3],
    in_atlas: [Vec2; 3],
}

/// One polygon to copy to the new atlas.
#[derive(PartialEq)]
struct PolygonPiece<'a> {
    mesh: &'a PolygonMesh,
    /// The part of the untrimmed picture that is copied, measured from its top left.
    bounds: Bounds,
}

impl PolygonMesh {
    /// The lists are flat: two numbers for each vertex and each uv, and three indices for each triangle.
    pub fn new(vertices: &[f32], uvs: &[f32], indices: &[f32]) -> Result<Self> {
        let is_in_range = vertices.iter().chain(uvs).all(|number| number.abs() <= limits::TEXTURE_SIDE as f32);
        let is_vertex = |index: &f32| (0.0..(vertices.len() / 2) as f32).contains(index);
        if vertices.len() != uvs.len() || !vertices.len().is_multiple_of(2) || !is_in_range {
            return Err(Error::malformed("`vertices` and `verticesUV` must hold the same number of pixel positions"));
        }
        if !indices.len().is_multiple_of(3) || !indices.iter().all(is_vertex) {
            return Err(Error::malformed(format!("`triangles` must be index triples below {}", vertices.len() / 2)));
        }
        let triangle = |corners: &[f32; 3]| {
            let look_up = |points: &[f32]| corners.map(|index| Vec2::from_slice(&points[index as usize * 2..]));
            PolygonTriangle { in_picture: look_up(vertices), in_atlas: look_up(uvs) }
        };
        Ok(Self(indices.as_chunks().0.iter().map(triangle).collect()))
    }

    /// The part of the picture to copy. Where there is room it has a transparent margin of one texel, so that filtering
    /// fades the art's edge as it did in the original picture.
    fn bounds(&self, picture: Vec2) -> Bounds {
        let art = self.0.iter().map(PolygonTriangle::bounds).fold(Bounds::EMPTY, Bounds::union);
        art.union(art.grown(Vec2::ONE).intersection(Bounds::of_size(picture))).rounded_out()
    }
}

impl PolygonTriangle {
    fn bounds(&self) -> Bounds {
        let [a, b, c] = self.in_picture;
        Bounds::around([a, b, c, c])
    }

    /// About the number of steps that [`draw`](Self::draw) takes.
    fn cost(&self) -> f32 {
        edge_matrix(self.in_picture).determinant().abs() / 2.0 + self.bounds().size().y
    }

    /// Copies the texels that the triangle covers from `packed` to `target`, whose top left is `origin` in the picture.
    fn draw(&self, packed: &Image, target: &mut Image, origin: Vec2) {
        let size = target.size();
        let [a, b, c] = self.in_picture;
        let bounds = self.bounds();
        let to_atlas = edge_matrix(self.in_atlas) * edge_matrix(self.in_picture).inverse();
        let centres = |from: f32, to: f32| {
            ((from - 0.5 - EPSILON).ceil() as i32..=(to - 0.5 + EPSILON).floor() as i32).map(|texel| texel as f32 + 0.5)
        };
        // Each row is filled between the edges that cross it. A triangle with no area has no `to_atlas`.
        for y in centres(bounds.min.y, bounds.max.y).filter(|_| to_atlas.is_finite()) {
            let crossings = [(a, b), (b, c), (c, a)].into_iter().filter_map(|(from, to)| {
                let fraction = (y - from.y) / (to.y - from.y);
                (0.0..=1.0).contains(&fraction).then(|| from.lerp(to, fraction).x)
            });
            let (left, right) = crossings.fold((f32::MAX, f32::MIN), |(left, right), x| (left.min(x), right.max(x)));
            for centre in centres(left, right).map(|x| Vec2::new(x, y)) {
                let from = (self.in_atlas[0] + to_atlas * (centre - a)).as_uvec2();
                let to = (centre - origin).as_uvec2().min(size - 1);
                let color = packed.pixel(from.x, from.y).map_or([0; 4], |color| color.to_bytes());
                target.pixels_mut()[(to.y * size.x + to.x) as usize] = color;
            }
        }
    }
}

fn edge_matrix([a, b, c]: [Vec2; 3]) -> Mat2 {
    Mat2::from_cols(b - a, c - a)
}

/// Returns a frame in the new atlas, or an error, for each shape that is a polygon. The other shapes get `None`.
pub(super) fn repack(
    shapes: &[Option<&FrameShape>],
    packed: &Image,
    longest_side: u32,
) -> Result<Vec<Option<Result<SpriteFrame>>>> {
    let (pieces, piece_indices) = distinct_pieces(shapes, packed.size());
    if pieces.is_empty() {
        return Ok(piece_indices.into_iter().map(|index| index?.err().map(Err)).collect());
    }
    let sizes: Vec<UVec2> = pieces.iter().map(|piece| piece.bounds.size().as_uvec2() + 2 * BORDER).collect();
    let square_side = sizes.iter().map(|size| size.as_vec2().element_product()).sum::<f32>().sqrt() as u32;
    let packing = shelf_packing::pack(&sizes, UVec2::new(square_side, u32::MAX));
    let size = packing.pages[0];
    // A few huge triangles could otherwise take minutes to rasterise, or gigabytes to store.
    let limit = 16 * packed.size().element_product().max(512 * 512) as usize;
    let cost: f64 = pieces.iter().flat_map(|piece| &piece.mesh.0).map(|triangle| f64::from(triangle.cost())).sum();
    Budget::new("the polygon frames, which may cover 16 times their texture,", limit, "texels")
        .spend(cost.max(size.as_vec2().element_product().into()) as usize)?;
    limits::check_size("unpacked polygon atlas", size, longest_side)?;

    let mut atlas = Image::blank(size)?;
    for (PolygonPiece { mesh, bounds }, place) in pieces.iter().zip(&packing.places) {
        let mut picture = Image::blank(bounds.size().as_uvec2())?;
        mesh.0.iter().for_each(|triangle| triangle.draw(packed, &mut picture, bounds.min));
        let bordered = picture.with_edge_repeated(BORDER)?;
        atlas.paste(PixelRect { origin: place.top_left, size: bordered.size() }, bordered.bytes().as_chunks().0);
    }
    let texture = Texture::of_image(atlas);
    let frame = |index: usize, region @ FrameRegion { size, .. }| {
        let bounds = pieces[index].bounds;
        let stored = Rect { origin: (packing.places[index].top_left + BORDER).as_vec2(), size: bounds.size() };
        let offset = Vec2::new(bounds.min.x, size.y - bounds.max.y);
        let region = FrameRegion { stored, rotated: false, offset, size: size.max(Vec2::ONE), ..region };
        SpriteFrame::from_region(&texture, region)
    };
    let frames = shapes.iter().zip(piece_indices).map(|(shape, index)| {
        let region = (*shape)?.region;
        Some(index?.and_then(|index| frame(index, region)))
    });
    Ok(frames.collect())
}

/// Returns the pieces, and the index of each shape's piece. Identical pictures share a piece, as they do in the sheet.
fn distinct_pieces<'a>(
    shapes: &[Option<&'a FrameShape>],
    texture_size: UVec2,
) -> (Vec<PolygonPiece<'a>>, Vec<Option<Result<usize>>>) {
    let mut pieces: Vec<PolygonPiece<'_>> = Vec::new();
    let mut by_origin = HashMap::new();
    let indices = shapes.iter().map(|shape| {
        let FrameShape { region, mesh } = (*shape)?;
        let mesh = mesh.as_ref()?;
        let bounds = Some(mesh.bounds(region.size)).filter(|bounds| !bounds.is_empty())?;
        // One stray vertex must not use up the budget of all the polygons.
        if bounds.size().max_element() > 2.0 * (texture_size.max_element() + BORDER) as f32 {
            return Some(Err(Error::malformed("its `vertices` span more than twice its texture")));
        }
        let piece = PolygonPiece { mesh, bounds };
        let index = by_origin.entry(region.stored.origin.as_uvec2()).or_insert(pieces.len());
        if pieces.get(*index) != Some(&piece) {
            *index = pieces.len();
            pieces.push(piece);
        }
        Some(Ok(*index))
    });
    let indices = indices.collect();
    (pieces, indices)
}
