//! Copies tiles into new textures, each with its edge repeated once around it, so that no filter reads a neighbour.

use super::Allowance;
use crate::assets::{Image, SpriteFrame, Texture};
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::base::limits::{MAP_IMAGE_PIXELS, check_size};
use crate::base::shelf_packing::{self, Packing, Place};
use glam::UVec2;
use std::rc::Rc;

/// Unless one tile needs more.
const PAGE_SIDE: u32 = 4096;

/// A tile in its tileset's image. It is not empty, and lies within the image.
pub(super) struct Piece {
    pub image: Rc<Image>,
    pub top_left: UVec2,
    pub size: UVec2,
}

impl Piece {
    fn padded(&self) -> UVec2 {
        self.size + 2
    }

    fn copy_to(&self, page: &mut Image, place: UVec2) {
        let (source, source_width) = (self.image.bytes().as_chunks::<4>().0, self.image.size().x);
        let (width, page_width) = (self.size.x as usize, page.size().x);
        for row in 0..self.padded().y {
            let source_row = self.top_left.y + row.clamp(1, self.size.y) - 1;
            let from = &source[(source_row * source_width + self.top_left.x) as usize..][..width];
            let to = &mut page.pixels_mut()[((place.y + row) * page_width + place.x) as usize..][..width + 2];
            to[1..=width].copy_from_slice(from);
            (to[0], to[width + 1]) = (from[0], from[width - 1]);
        }
    }
}

/// A frame for each piece, in order.
pub(super) fn pack(pieces: &[&Piece], longest_side: u32) -> Result<Vec<SpriteFrame>> {
    let sizes: Vec<UVec2> = pieces.iter().map(|piece| piece.padded()).collect();
    check_size("bordered tile", sizes.iter().copied().fold(UVec2::ONE, UVec2::max), longest_side)?;
    let Packing { pages, places } = shelf_packing::pack(&sizes, UVec2::splat(PAGE_SIDE.min(longest_side)));
    let mut pixels = Allowance::new(MAP_IMAGE_PIXELS, "pixels in its tiles");
    pages.iter().try_for_each(|page| pixels.spend(page.element_product() as usize))?;

    let mut images: Vec<Image> = pages.into_iter().map(Image::blank).collect();
    for (piece, place) in pieces.iter().zip(&places) {
        piece.copy_to(&mut images[place.page], place.top_left);
    }
    let textures: Vec<Texture> = images.into_iter().map(Texture::of_image).collect();
    let frame = |(piece, Place { page, top_left }): (&&Piece, Place)| {
        SpriteFrame::new(&textures[page], Rect { origin: (top_left + 1).as_vec2(), size: piece.size.as_vec2() })
    };
    pieces.iter().zip(places).map(frame).collect()
}
