//! Polygon frames. Their boxes overlap in the packer's atlas, so each is copied into a new one as a trimmed frame.

use super::Entry;
use crate::assets::frame::{Cut, SpriteFrame};
use crate::assets::image::Image;
use crate::assets::texture::Texture;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::geometry::{Bounds, Rect};
use crate::base::limits::POLYGON_GROWTH;
use crate::base::{limits, shelf_packing};
use glam::{Mat2, UVec2, Vec2};

const LEAST_AREA: f32 = 512.0 * 512.0;
/// Around each copy its edge is repeated, so that a filter finds there what it would in an image of its own.
const BORDER: u32 = 1;
/// Keeps a texel whose centre is right on a triangle's side.
const SLACK: f32 = 1e-3;

#[derive(PartialEq)]
pub(super) struct Mesh(Vec<Triangle>);

/// Both count pixels from a top left.
#[derive(Clone, Copy, PartialEq)]
struct Triangle {
    in_picture: [Vec2; 3],
    in_atlas: [Vec2; 3],
}

/// One picture of the new atlas.
struct Piece<'a> {
    mesh: &'a Mesh,
    /// The part of the picture that is copied, from its top left.
    kept: Bounds,
    /// Where its border starts.
    place: UVec2,
}

impl Mesh {
    /// From flat lists: pairs, pairs and threes.
    pub fn new(vertices: &[f32], uvs: &[f32], indices: &[f32]) -> Result<Self> {
        let is_near = |number: &f32| number.abs() <= limits::TEXTURE_SIDE as f32;
        let is_vertex = |index: &f32| (0.0..(vertices.len() / 2) as f32).contains(index);
        if vertices.len() != uvs.len() || !vertices.len().is_multiple_of(2) || !vertices.iter().chain(uvs).all(is_near)
        {
            return Err(Error::malformed("`vertices` and `verticesUV` must be as many pairs of pixels"));
        }
        if !indices.len().is_multiple_of(3) || !indices.iter().all(is_vertex) {
            return Err(Error::malformed(format!("`triangles` must be threes of its {} vertices", vertices.len() / 2)));
        }
        let triangle = |corners: &[f32; 3]| {
            let among = |points: &[f32]| corners.map(|index| Vec2::from_slice(&points[index as usize * 2..]));
            Triangle { in_picture: among(vertices), in_atlas: among(uvs) }
        };
        Ok(Self(indices.as_chunks().0.iter().map(triangle).collect()))
    }

    /// It takes in a clear texel where the picture has room, so that the art's edge fades as the picture's did.
    fn kept(&self, picture: Vec2) -> Bounds {
        let art = self.0.iter().map(Triangle::bounds).fold(Bounds::EMPTY, Bounds::union);
        art.union(art.grown(Vec2::ONE).intersection(Bounds::of_size(picture))).rounded_out()
    }
}

impl Triangle {
    fn bounds(&self) -> Bounds {
        let [a, b, c] = self.in_picture;
        Bounds::around([a, b, c, c])
    }

    /// About the number of steps that [`for_each_texel`](Self::for_each_texel) takes.
    fn cost(&self) -> f32 {
        sides(self.in_picture).determinant().abs() / 2.0 + self.bounds().size().y
    }

    /// Gives the centre of each texel that it covers, in the picture and in the atlas.
    fn for_each_texel(&self, mut visit: impl FnMut(Vec2, Vec2)) {
        let ([a, b, c], rows) = (self.in_picture, self.bounds());
        let to_atlas = sides(self.in_atlas) * sides(self.in_picture).inverse();
        let centres = |from: f32, to: f32| {
            ((from - 0.5 - SLACK).ceil() as i32..=(to - 0.5 + SLACK).floor() as i32).map(|texel| texel as f32 + 0.5)
        };
        for y in centres(rows.min.y, rows.max.y).filter(|_| to_atlas.is_finite()) {
            let shares = [(a, b), (b, c), (c, a)].map(|(from, to)| (from, to, (y - from.y) / (to.y - from.y)));
            let crossings = shares.iter().filter(|(.., share)| (0.0..=1.0).contains(share));
            let crossings = crossings.map(|(from, to, share)| from.lerp(*to, *share).x);
            let (left, right) = crossings.fold((f32::MAX, f32::MIN), |(left, right), x| (left.min(x), right.max(x)));
            for centre in centres(left, right).map(|x| Vec2::new(x, y)) {
                visit(centre, self.in_atlas[0] + to_atlas * (centre - a));
            }
        }
    }
}

fn sides([a, b, c]: [Vec2; 3]) -> Mat2 {
    Mat2::from_cols(b - a, c - a)
}

impl Piece<'_> {
    fn size(&self) -> UVec2 {
        self.kept.size().as_uvec2() + 2 * BORDER
    }

    fn copy(&self, packed: &Image, atlas: &mut Image) {
        let (width, first) = (atlas.size().x, self.place + BORDER);
        let index = |texel: UVec2| (texel.y * width + texel.x) as usize;
        let (texels, last) = (atlas.pixels_mut(), first + self.kept.size().as_uvec2() - 1);
        for triangle in &self.mesh.0 {
            triangle.for_each_texel(|in_picture, in_atlas| {
                let color = packed.pixel(in_atlas.x as u32, in_atlas.y as u32);
                let texel = (first + (in_picture - self.kept.min).as_uvec2()).min(last);
                texels[index(texel)] = color.map_or([0; 4], |color| color.to_bytes());
            });
        }
        for y in self.place.y..=last.y + BORDER {
            for texel in (self.place.x..=last.x + BORDER).map(|x| UVec2::new(x, y)) {
                texels[index(texel)] = texels[index(texel.clamp(first, last))];
            }
        }
    }
}

/// The frame of each entry that is a polygon.
pub(super) fn copy_out(entries: &[Entry], packed: &Image, longest_side: u32) -> Result<Vec<Option<SpriteFrame>>> {
    let (mut pieces, choices) = distinct_pieces(entries);
    if pieces.is_empty() {
        return Ok(vec![None; entries.len()]);
    }
    let size = place_in_a_square(&mut pieces);
    let cost: f64 = pieces.iter().flat_map(|piece| &piece.mesh.0).map(|it| f64::from(it.cost())).sum();
    let most = POLYGON_GROWTH * packed.size().as_vec2().element_product().max(LEAST_AREA);
    if size.as_vec2().element_product().max(cost as f32) > most {
        let message = format!("the polygon frames cover more than the limit of {POLYGON_GROWTH} times their texture");
        return Err(Error::new(ErrorKind::Limit, message));
    }
    limits::check_size("unpacked polygon atlas", size, longest_side)?;
    let mut atlas = Image::blank(size);
    pieces.iter().for_each(|piece| piece.copy(packed, &mut atlas));

    let texture = Texture::of_image(atlas);
    let frame = |Piece { kept, place, .. }: &Piece<'_>, cut: Cut| {
        let stored = Rect { origin: (place + BORDER).as_vec2(), size: kept.size() };
        let offset = Vec2::new(kept.min.x, cut.size.y - kept.max.y);
        SpriteFrame::cut_from(&texture, Cut { stored, rotated: false, offset, size: cut.size.max(Vec2::ONE), ..cut })
    };
    entries.iter().zip(choices).map(|(entry, it)| it.map(|it| frame(&pieces[it], entry.cut)).transpose()).collect()
}

/// Packers store equal pictures once, and so does this. It also gives each entry's piece.
fn distinct_pieces(entries: &[Entry]) -> (Vec<Piece<'_>>, Vec<Option<usize>>) {
    let (mut pieces, mut by_place) = (Vec::<Piece<'_>>::new(), std::collections::HashMap::new());
    let choices = entries.iter().map(|entry| {
        let mesh = entry.mesh.as_ref()?;
        let kept = Some(mesh.kept(entry.cut.size)).filter(|kept| !kept.is_empty())?;
        let index = by_place.entry(entry.cut.stored.origin.as_uvec2()).or_insert(pieces.len());
        if !pieces.get(*index).is_some_and(|piece| piece.mesh == mesh && piece.kept == kept) {
            *index = pieces.len();
            pieces.push(Piece { mesh, kept, place: UVec2::ZERO });
        }
        Some(*index)
    });
    let choices = choices.collect();
    (pieces, choices)
}

/// Gives the size that they take, which is about as wide as it is tall.
fn place_in_a_square(pieces: &mut [Piece<'_>]) -> UVec2 {
    let sizes: Vec<UVec2> = pieces.iter().map(Piece::size).collect();
    let width = sizes.iter().map(|size| size.as_vec2().element_product()).sum::<f32>().sqrt() as u32;
    let packing = shelf_packing::pack(&sizes, UVec2::new(width, u32::MAX));
    pieces.iter_mut().zip(packing.places).for_each(|(piece, place)| piece.place = place.top_left);
    packing.pages[0]
}
