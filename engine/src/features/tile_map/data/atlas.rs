//! Cuts tileset images into tiles, and packs the tiles into the map's own textures.
//!
//! Each tile's edge pixels are repeated once around it, so that filtering never reads a neighbouring tile.

use super::{TileDetails, TileKind, Tileset, Tilesets};
use crate::base::limits::{MAP_TILES, check_size};
use crate::base::{Budget, excerpt, shelf_packing};
use crate::{Error, Image, Rect, Result, SpriteFrame, Texture};
use glam::UVec2;
use std::collections::BTreeMap;
use std::rc::Rc;

/// The most pixels in a map's images, and the most in its atlas. A few small files could otherwise exhaust memory.
pub const MAP_PIXELS: usize = 1 << 28;
/// The side of an atlas page in pixels, unless a single tile is larger.
const PAGE_SIDE: u32 = 4096;

pub struct TileAtlasBuilder {
    /// By gid.
    tiles: BTreeMap<u32, UnpackedTile>,
    tilesets: Vec<Rc<Tileset>>,
    tile_budget: Budget,
}

pub struct UnpackedTile {
    tileset: Rc<Tileset>,
    pub region: TileRegion,
    pub details: TileDetails,
}

/// A tile's pixels in its source image. The region is never empty, and lies within the image.
pub struct TileRegion {
    pub image: Rc<Image>,
    pub top_left: UVec2,
    pub size: UVec2,
}

impl TileAtlasBuilder {
    pub fn new() -> Self {
        let tile_budget = Budget::new("the map's tilesets", MAP_TILES, "tiles");
        Self { tiles: BTreeMap::new(), tilesets: Vec::new(), tile_budget }
    }

    /// The gid after the last tile so far.
    pub fn next_gid(&self) -> u32 {
        self.tiles.last_key_value().map_or(1, |(last, _)| last + 1)
    }

    pub fn tile_mut(&mut self, gid: u32) -> Option<&mut UnpackedTile> {
        self.tiles.get_mut(&gid)
    }

    /// Tilesets must be added in order of first gid. Each replaces any earlier tiles from its first gid on: in an old
    /// map, a tileset's image may have been enlarged after the next tileset was numbered.
    pub fn add_tileset(&mut self, tileset: Tileset) -> Rc<Tileset> {
        self.tiles.split_off(&tileset.first_gid);
        let tileset = Rc::new(tileset);
        self.tilesets.push(tileset.clone());
        tileset
    }

    pub fn add_tile(&mut self, tileset: &Rc<Tileset>, gid: u32, region: TileRegion) -> Result {
        self.tile_budget.spend(1)?;
        self.tiles.insert(gid, UnpackedTile { tileset: tileset.clone(), region, details: TileDetails::default() });
        Ok(())
    }

    /// Adds every tile of `size` that fits in `image`, row by row.
    pub fn cut_image(
        &mut self,
        tileset: &Rc<Tileset>,
        image: &Rc<Image>,
        size: UVec2,
        margin: u32,
        gap: u32,
    ) -> Result {
        let name = excerpt(&tileset.name);
        if size.min_element() == 0 {
            return Err(Error::malformed(format!("the tileset `{name}` has a tile width or height of 0")));
        }
        // As in Tiled and Cocos, no margin is needed after the last tile.
        let room = image.size().saturating_sub(UVec2::splat(margin));
        if room.cmplt(size).any() {
            let (width, height) = image.size().into();
            return Err(Error::malformed(format!(
                "no tile of {}×{} px fits in the {width}×{height} px image of the tileset `{name}`",
                size.x, size.y
            )));
        }
        let pitch = size.saturating_add(UVec2::splat(gap));
        let counts = (room - size) / pitch + 1;
        for (id, gid) in (0..counts.element_product()).map_while(|id| Some((id, tileset.gid(id)?))) {
            let top_left = UVec2::new(id % counts.x, id / counts.x) * pitch + margin;
            self.add_tile(tileset, gid, TileRegion { image: image.clone(), top_left, size })?;
        }
        Ok(())
    }

    pub fn finish(self, longest_texture_side: u32) -> Result<Tilesets> {
        let padded_sizes: Vec<UVec2> = self.tiles.values().map(|tile| tile.region.size + 2).collect();
        check_size("bordered tile", padded_sizes.iter().copied().fold(UVec2::ONE, UVec2::max), longest_texture_side)?;
        let packing = shelf_packing::pack(&padded_sizes, UVec2::splat(PAGE_SIDE.min(longest_texture_side)));
        let mut pixel_budget = Budget::new("the map's tiles", MAP_PIXELS, "pixels");
        packing.pages.iter().try_for_each(|page| pixel_budget.spend(page.element_product() as usize))?;

        let mut pages: Vec<Image> = packing.pages.into_iter().map(Image::blank).collect();
        for (tile, place) in self.tiles.values().zip(&packing.places) {
            tile.region.copy_padded(&mut pages[place.page], place.top_left);
        }
        let textures: Vec<Texture> = pages.into_iter().map(Texture::of_image).collect();
        let mut kinds = Vec::with_capacity(self.tiles.len());
        for ((gid, UnpackedTile { tileset, region, details }), place) in self.tiles.into_iter().zip(packing.places) {
            let size = region.size.as_vec2();
            let frame = SpriteFrame::new(&textures[place.page], Rect { origin: (place.top_left + 1).as_vec2(), size })?;
            let uvs = frame.corner_uvs();
            kinds.push(TileKind { gid, tileset, frame, uvs, size, details, covers_cell: Default::default() });
        }
        let is_animated = kinds.iter().any(|kind| !kind.details.animation.is_empty());
        Ok(Tilesets { kinds, tilesets: self.tilesets, is_animated })
    }
}

impl TileRegion {
    /// Copies the region and its one-pixel border into `page`, with the border's top left at `target`.
    fn copy_padded(&self, page: &mut Image, target: UVec2) {
        let source = self.image.bytes().as_chunks::<4>().0;
        let page_width = page.size().x;
        let width = self.size.x as usize;
        for row in 0..self.size.y + 2 {
            let source_row = self.top_left.y + row.clamp(1, self.size.y) - 1;
            let from = &source[(source_row * self.image.size().x + self.top_left.x) as usize..][..width];
            let to = &mut page.pixels_mut()[((target.y + row) * page_width + target.x) as usize..][..width + 2];
            to[1..=width].copy_from_slice(from);
            (to[0], to[width + 1]) = (from[0], from[width - 1]);
        }
    }
}
