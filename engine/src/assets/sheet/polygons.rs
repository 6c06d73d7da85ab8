//! Repacks a sheet's polygon frames as ordinary trimmed frames.
//!
//! Polygons interlock in the packer's atlas, so a quad around one would show parts of its neighbours. Each polygon's
//! texels are therefore copied into a rectangle of a new atlas.

use super::SheetEntry;
use crate::assets::frame::FrameRegion;
use crate::base::{Bounds, Budget, shelf_packing};
use crate::{Error, Image, Rect, Result, SpriteFrame, Texture, limits};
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

/// One polygon's rectangle in the new atlas.
struct PolygonPiece<'a> {
    mesh: &'a PolygonMesh,
    /// The part of the untrimmed picture that is copied, measured from its top left.
    bounds: Bounds,
    /// The top left in the new atlas, including the border.
    top_left: UVec2,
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

    /// About the number of steps that [`for_each_texel`](Self::for_each_texel) takes.
    fn cost(&self) -> f32 {
        edge_matrix(self.in_picture).determinant().abs() / 2.0 + self.bounds().size().y
    }

    /// Rasterises the triangle. `visit` receives each covered texel's centre, in the picture and in the packer's atlas.
    fn for_each_texel(&self, mut visit: impl FnMut(Vec2, Vec2)) {
        let [a, b, c] = self.in_picture;
        let bounds = self.bounds();
        let to_atlas = edge_matrix(self.in_atlas) * edge_matrix(self.in_picture).inverse();
        let centres = |from: f32, to: f32| {
            ((from - 0.5 - EPSILON).ceil() as i32..=(to - 0.5 + EPSILON).floor() as i32).map(|texel| texel as f32 + 0.5)
        };
        for y in centres(bounds.min.y, bounds.max.y).filter(|_| to_atlas.is_finite()) {
            let crossings = [(a, b), (b, c), (c, a)].into_iter().filter_map(|(from, to)| {
                let fraction = (y - from.y) / (to.y - from.y);
                (0.0..=1.0).contains(&fraction).then(|| from.lerp(to, fraction).x)
            });
            let (left, right) = crossings.fold((f32::MAX, f32::MIN), |(left, right), x| (left.min(x), right.max(x)));
            for centre in centres(left, right).map(|x| Vec2::new(x, y)) {
                visit(centre, self.in_atlas[0] + to_atlas * (centre - a));
            }
        }
    }
}

fn edge_matrix([a, b, c]: [Vec2; 3]) -> Mat2 {
    Mat2::from_cols(b - a, c - a)
}

impl PolygonPiece<'_> {
    fn size(&self) -> UVec2 {
        self.bounds.size().as_uvec2() + 2 * BORDER
    }

    fn copy(&self, packed: &Image, atlas: &mut Image) {
        let first = self.top_left + BORDER;
        let last = first + self.bounds.size().as_uvec2() - 1;
        let width = atlas.size().x;
        let index = |texel: UVec2| (texel.y * width + texel.x) as usize;
        let texels = atlas.pixels_mut();
        for triangle in &self.mesh.0 {
            triangle.for_each_texel(|in_picture, in_atlas| {
                let color = packed.pixel(in_atlas.x as u32, in_atlas.y as u32);
                let texel = (first + (in_picture - self.bounds.min).as_uvec2()).min(last);
                texels[index(texel)] = color.map_or([0; 4], |color| color.to_bytes());
            });
        }
        // Fill the border from the nearest texel inside it.
        for y in self.top_left.y..=last.y + BORDER {
            for texel in (self.top_left.x..=last.x + BORDER).map(|x| UVec2::new(x, y)) {
                texels[index(texel)] = texels[index(texel.clamp(first, last))];
            }
        }
    }
}

/// Returns a frame in the new atlas for each entry that is a polygon, and `None` for the other entries.
pub(super) fn repack(entries: &[SheetEntry], packed: &Image, longest_side: u32) -> Result<Vec<Option<SpriteFrame>>> {
    let (mut pieces, piece_indices) = distinct_pieces(entries);
    if pieces.is_empty() {
        return Ok(vec![None; entries.len()]);
    }
    let size = pack_into_square(&mut pieces);
    // A few huge triangles could otherwise take minutes to rasterise, or gigabytes to store.
    let limit = 16 * packed.size().element_product().max(512 * 512) as usize;
    let cost: f64 = pieces.iter().flat_map(|piece| &piece.mesh.0).map(|triangle| f64::from(triangle.cost())).sum();
    Budget::new("the polygon frames, which may cover 16 times their texture,", limit, "texels")
        .spend(cost.max(size.as_vec2().element_product().into()) as usize)?;
    limits::check_size("unpacked polygon atlas", size, longest_side)?;
    let mut atlas = Image::blank(size);
    pieces.iter().for_each(|piece| piece.copy(packed, &mut atlas));

    let texture = Texture::of_image(atlas);
    let frame = |PolygonPiece { bounds, top_left, .. }: &PolygonPiece<'_>, FrameRegion { size, anchor, .. }| {
        let stored = Rect { origin: (top_left + BORDER).as_vec2(), size: bounds.size() };
        let offset = Vec2::new(bounds.min.x, size.y - bounds.max.y);
        SpriteFrame::from_region(
            &texture,
            FrameRegion { stored, rotated: false, offset, size: size.max(Vec2::ONE), anchor },
        )
    };
    let frames = entries.iter().zip(piece_indices).map(|(entry, index)| Some(frame(&pieces[index?], entry.region)));
    frames.map(Option::transpose).collect()
}

/// Returns the pieces, and the index of each entry's piece. Identical pictures share a piece, as they do in the sheet.
fn distinct_pieces(entries: &[SheetEntry]) -> (Vec<PolygonPiece<'_>>, Vec<Option<usize>>) {
    let mut pieces: Vec<PolygonPiece<'_>> = Vec::new();
    let mut by_origin = HashMap::new();
    let indices = entries.iter().map(|entry| {
        let mesh = entry.mesh.as_ref()?;
        let bounds = Some(mesh.bounds(entry.region.size)).filter(|bounds| !bounds.is_empty())?;
        let index = by_origin.entry(entry.region.stored.origin.as_uvec2()).or_insert(pieces.len());
        if !pieces.get(*index).is_some_and(|piece| piece.mesh == mesh && piece.bounds == bounds) {
            *index = pieces.len();
            pieces.push(PolygonPiece { mesh, bounds, top_left: UVec2::ZERO });
        }
        Some(*index)
    });
    let indices = indices.collect();
    (pieces, indices)
}

/// Positions the pieces in a roughly square atlas, and returns its size.
fn pack_into_square(pieces: &mut [PolygonPiece<'_>]) -> UVec2 {
    let sizes: Vec<UVec2> = pieces.iter().map(PolygonPiece::size).collect();
    let width = sizes.iter().map(|size| size.as_vec2().element_product()).sum::<f32>().sqrt() as u32;
    let packing = shelf_packing::pack(&sizes, UVec2::new(width, u32::MAX));
    pieces.iter_mut().zip(packing.places).for_each(|(piece, place)| piece.top_left = place.top_left);
    packing.pages[0]
}
