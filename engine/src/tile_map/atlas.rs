//! Copies tiles into new textures, each with its edge repeated once around it, so that no filter reads a neighbour.

use super::Allowance;
use crate::asset::{Image, SpriteFrame, Texture};
use crate::error::Result;
use crate::geometry::Rect;
use crate::limits::MAP_IMAGE_PIXELS;
use crate::limits::check_size;
use glam::UVec2;
use std::cmp::Reverse;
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

/// Shelves, filled tallest first.
#[derive(Default)]
struct Page {
    size: UVec2,
    /// Where the next piece goes.
    cursor: UVec2,
}

impl Page {
    fn place(&mut self, size: UVec2, most: UVec2) -> Option<UVec2> {
        let place = if self.cursor.x + size.x <= most.x { self.cursor } else { self.size.with_x(0) };
        (place.y + size.y <= most.y).then(|| {
            (self.size, self.cursor) = (self.size.max(place + size), place + size.with_y(0));
            place
        })
    }
}

/// A frame for each piece, in order.
pub(super) fn pack(pieces: &[&Piece], longest_side: u32) -> Result<Vec<SpriteFrame>> {
    let largest = pieces.iter().map(|piece| piece.padded()).fold(UVec2::ONE, UVec2::max);
    check_size("bordered tile", largest, longest_side)?;
    let most = largest.max(UVec2::splat(PAGE_SIDE.min(longest_side)));
    let mut order: Vec<usize> = (0..pieces.len()).collect();
    order.sort_by_key(|index| Reverse(pieces[*index].size.y));

    let (mut pages, mut places) = (Vec::<Page>::new(), vec![(0, UVec2::ZERO); pieces.len()]);
    for index in order {
        let size = pieces[index].padded();
        let place = pages.last_mut().and_then(|page| page.place(size, most)).unwrap_or_else(|| {
            pages.push(Page { size, cursor: size.with_y(0) });
            UVec2::ZERO
        });
        places[index] = (pages.len() - 1, place);
    }
    let mut pixels = Allowance::new(MAP_IMAGE_PIXELS, "pixels in its tiles");
    pages.iter().try_for_each(|page| pixels.spend(page.size.element_product() as usize))?;

    let blank = |size: UVec2| Image::from_rgba(size.x, size.y, vec![0; size.element_product() as usize * 4]);
    let mut images = pages.iter().map(|page| blank(page.size)).collect::<Result<Vec<_>>>()?;
    for (piece, (page, place)) in pieces.iter().zip(&places) {
        piece.copy_to(&mut images[*page], *place);
    }
    let textures: Vec<Texture> = images.into_iter().map(Texture::of_image).collect();
    let frame = |(piece, (page, place)): (&&Piece, (usize, UVec2))| {
        SpriteFrame::new(&textures[page], Rect { origin: (place + 1).as_vec2(), size: piece.size.as_vec2() })
    };
    pieces.iter().zip(places).map(frame).collect()
}
