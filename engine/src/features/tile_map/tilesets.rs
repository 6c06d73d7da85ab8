//! The tiles that a map can show: how they are packed into the map's own textures, and how each is placed in a cell.

use super::broken_tiles::BrokenTiles;
use super::cells::GID_MASK;
use super::grid::MapGrid;
use super::{MapObject, MapOrientation, MapProperties, Tile};
use crate::base::limits::{MAP_TILES, check_size};
use crate::base::{Budget, excerpt, shelf_packing};
use crate::{Error, Image, PixelRect, Rect, Result, SpriteFrame, Texture};
use glam::{Affine2, Mat2, UVec2, Vec2};
use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};
use std::iter::zip;
use std::rc::Rc;

/// The most pixels in a map's images, and the most in its atlas. A few small files could otherwise exhaust memory.
pub const MAP_PIXELS: usize = 1 << 28;
/// The side of an atlas page in pixels, unless a single tile is larger.
const PAGE_SIDE: u32 = 4096;

pub struct Tilesets {
    /// Sorted by gid.
    kinds: Vec<TileKind>,
    /// If several tilesets have one name, this holds the first.
    pub by_name: HashMap<String, Rc<Tileset>>,
    /// Whether any tile has an animation.
    pub is_animated: bool,
    pub broken: BrokenTiles,
}

#[derive(Default)]
pub struct Tileset {
    pub name: String,
    pub first_gid: u32,
    pub properties: MapProperties,
    /// Moves the art of every tile, with y up.
    pub offset: Vec2,
    /// Whether the art is scaled to the size of a cell.
    pub fills_cell: bool,
    /// Whether scaled art keeps its aspect ratio.
    pub keeps_aspect: bool,
    /// The point of a tile object that its position refers to, as a fraction of its size from the lower left.
    pub object_anchor: Option<Vec2>,
}

/// One tile of a tileset. All the cells that hold its gid share it.
pub struct TileKind {
    gid: u32,
    pub tileset: Rc<Tileset>,
    pub frame: SpriteFrame,
    /// In the order of [`Rect::corners`].
    pub uvs: [Vec2; 4],
    pub size: Vec2,
    pub details: TileDetails,
    /// Whether the art is opaque over its whole cell, for each combination of flips. Computed on first use.
    pub covers_cell: [OnceCell<bool>; 16],
}

/// The optional data of a tile, from its `<tile>` element.
#[derive(Default)]
pub struct TileDetails {
    pub class: Option<Rc<str>>,
    pub properties: MapProperties,
    pub shapes: Vec<MapObject>,
    pub animation: Vec<TileAnimationFrame>,
}

pub struct TileAnimationFrame {
    pub gid: u32,
    /// When the frame ends, in milliseconds from the start of the animation.
    pub end: u64,
}

impl Tileset {
    /// The gid of this tileset's tile `id`, if that is in range.
    pub fn gid(&self, id: u32) -> Option<u32> {
        self.first_gid.checked_add(id).filter(|gid| *gid <= GID_MASK)
    }
}

impl Tilesets {
    pub fn kind(&self, tile: Tile) -> Option<&TileKind> {
        let gid = tile.gid();
        // Most maps number their tiles with no gaps.
        let direct = self.kinds.get((gid as usize).wrapping_sub(1)).filter(|kind| kind.gid == gid);
        direct.or_else(|| self.kinds.binary_search_by_key(&gid, |kind| kind.gid).ok().map(|index| &self.kinds[index]))
    }

    pub fn details(&self, tile: Tile) -> Option<&TileDetails> {
        self.kind(tile).map(|kind| &kind.details).or_else(|| self.broken.details.get(&tile.gid()))
    }

    /// The tile `id` of the tileset with that name, if it has art or data.
    pub fn tile_in(&self, name: &str, id: u32) -> Option<Tile> {
        let tileset = self.by_name.get(name)?;
        let gid = tileset.gid(id)?;
        let (owner, _) = self.broken.tilesets.range(..=gid).next_back()?;
        Some(Tile::new(gid)).filter(|tile| *owner == tileset.first_gid && self.details(*tile).is_some())
    }

    /// The tile that `kind`'s animation shows at `seconds`, or `kind` itself if it is not animated.
    pub fn animation_frame<'a>(&'a self, kind: &'a TileKind, seconds: f64) -> &'a TileKind {
        let frames = &kind.details.animation;
        let Some(last) = frames.last().filter(|last| last.end > 0) else { return kind };
        // The margin absorbs rounding in the clock, so that a frame does not start one step late.
        let time = (seconds * 1000.0 + 0.01) as u64 % last.end;
        self.kind(Tile::new(frames[frames.partition_point(|frame| frame.end <= time)].gid)).unwrap_or(kind)
    }
}

impl TileKind {
    /// The transform from the unit square of the unflipped art to a cell's box, whose lower left is the origin.
    pub fn in_cell(&self, tile: Tile, grid: &MapGrid) -> Affine2 {
        let size = if self.tileset.fills_cell { grid.cell_size } else { self.size };
        Affine2::from_translation(self.offset(size)) * self.in_box(tile, size, grid)
    }

    /// The transform from the unit square of the unflipped art to a box of `size`. It ignores the tileset's offset.
    pub fn in_box(&self, tile: Tile, size: Vec2, grid: &MapGrid) -> Affine2 {
        let sign = |is_flipped| if is_flipped { -1.0 } else { 1.0 };
        let flip = Mat2::from_diagonal(Vec2::new(sign(tile.is_flipped_x()), sign(tile.is_flipped_y())));
        let sixths = u8::from(tile.is_flipped_diagonally()) + 2 * u8::from(tile.is_rotated_120());
        let (rotation, center) = if grid.orientation == MapOrientation::Hexagonal && sixths > 0 {
            (Mat2::from_angle(-f32::from(sixths) * std::f32::consts::FRAC_PI_3) * flip, size / 2.0)
        } else if tile.is_flipped_diagonally() {
            (flip * Mat2::from_cols(Vec2::NEG_Y, Vec2::NEG_X), Vec2::new(size.y, size.x) / 2.0)
        } else {
            (flip, size / 2.0)
        };
        let matrix = rotation * Mat2::from_diagonal(self.drawn_size(size));
        Affine2::from_mat2_translation(matrix, center - matrix * Vec2::splat(0.5))
    }

    /// The tileset's offset, for art that is stretched to a box of `size`.
    pub fn offset(&self, size: Vec2) -> Vec2 {
        self.tileset.offset * self.drawn_size(size) / self.size
    }

    pub fn corners_in_cell(&self, tile: Tile, grid: &MapGrid) -> [Vec2; 4] {
        if tile.flips() == 0 && !self.tileset.fills_cell {
            Rect { origin: self.tileset.offset, size: self.size }.corners()
        } else {
            Rect::UNIT.transformed_corners(self.in_cell(tile, grid))
        }
    }

    /// The uv of a point in the unit square of the unflipped art.
    pub fn uv(&self, point: Vec2) -> Vec2 {
        self.uvs[0] + (self.uvs[2] - self.uvs[0]) * point.clamp(Vec2::ZERO, Vec2::ONE)
    }

    fn drawn_size(&self, size: Vec2) -> Vec2 {
        if self.tileset.keeps_aspect { self.size * (size / self.size).min_element() } else { size }
    }
}

/// Collects tiles from their source images, then packs them.
pub struct TileAtlasBuilder {
    /// By gid.
    pub tiles: BTreeMap<u32, UnpackedTile>,
    pub broken: BrokenTiles,
    by_name: HashMap<String, Rc<Tileset>>,
    tile_budget: Budget,
}

pub struct UnpackedTile {
    tileset: Rc<Tileset>,
    image: Rc<Image>,
    /// The tile's pixels, measured from the image's top left. The region is never empty, and lies within the image.
    pub region: PixelRect,
    pub details: TileDetails,
}

impl TileAtlasBuilder {
    pub fn new() -> Self {
        let tile_budget = Budget::new("the map's tilesets", MAP_TILES, "tiles");
        Self { tiles: BTreeMap::new(), broken: BrokenTiles::default(), by_name: HashMap::new(), tile_budget }
    }

    /// Tilesets must be added in order of first gid. Each replaces any earlier tiles from its first gid on: in an old
    /// map, a tileset's image may have been enlarged after the next tileset was numbered.
    pub fn add_tileset(&mut self, tileset: Tileset) -> Rc<Tileset> {
        self.tiles.split_off(&tileset.first_gid);
        self.broken.start_tileset(tileset.first_gid);
        let tileset = Rc::new(tileset);
        self.by_name.entry(tileset.name.clone()).or_insert(tileset.clone());
        tileset
    }

    /// Stands in for a tileset whose file could not be read.
    pub fn add_broken_tileset(&mut self, first_gid: u32, cause: Error) {
        self.tiles.split_off(&first_gid);
        self.broken.start_tileset(first_gid);
        self.broken.tilesets.insert(first_gid, Some(cause));
    }

    /// The first gid for a tileset that the map does not number.
    pub fn next_free_gid(&self) -> u32 {
        self.tiles.last_key_value().map_or(0, |(gid, _)| *gid).max(self.broken.last_gid()) + 1
    }

    /// Keeps the data of a tile that has no art.
    pub fn add_broken_details(&mut self, gid: u32, details: TileDetails) -> Result {
        self.broken.details.insert(gid, details);
        self.tile_budget.spend(1)
    }

    pub fn add_tile(&mut self, tileset: &Rc<Tileset>, gid: u32, image: Rc<Image>, region: PixelRect) -> Result {
        self.tile_budget.spend(1)?;
        self.tiles.insert(gid, UnpackedTile { tileset: tileset.clone(), image, region, details: Default::default() });
        Ok(())
    }

    /// Adds every tile of `size` that fits in `image`, row by row.
    pub fn cut(&mut self, tileset: &Rc<Tileset>, image: &Rc<Image>, size: UVec2, margin: u32, gap: i32) -> Result {
        let name = excerpt(&tileset.name);
        if size.min_element() == 0 {
            return Err(Error::malformed(format!("the tileset `{name}` has a tile width or height of 0")));
        }
        // As in Tiled and Cocos, no margin is needed after the last tile.
        let room = image.size().saturating_sub(UVec2::splat(margin));
        if room.cmplt(size).any() {
            let [tile, image] = [size, image.size()].map(|size| format!("{}×{} px", size.x, size.y));
            return Err(Error::malformed(format!(
                "no tile of {tile} fits in the {image} image of the tileset `{name}`"
            )));
        }
        let pitch = size.map(|side| side.saturating_add_signed(gap));
        if pitch.min_element() == 0 {
            return Err(Error::malformed(format!(
                "the tileset `{name}` has a spacing of {gap}, which cancels its tiles"
            )));
        }
        let counts = (room - size) / pitch + 1;
        for (id, gid) in (0..counts.element_product()).map_while(|id| Some((id, tileset.gid(id)?))) {
            let origin = UVec2::new(id % counts.x, id / counts.x) * pitch + margin;
            self.add_tile(tileset, gid, image.clone(), PixelRect { origin, size })?;
        }
        Ok(())
    }

    /// Each tile's edge pixels are repeated once around it, so that filtering never reads a neighbouring tile.
    pub fn finish(self, longest_texture_side: u32) -> Result<Tilesets> {
        let padded_sizes: Vec<UVec2> = self.tiles.values().map(|tile| tile.region.size + 2).collect();
        check_size("bordered tile", padded_sizes.iter().copied().fold(UVec2::ONE, UVec2::max), longest_texture_side)?;
        let packing = shelf_packing::pack(&padded_sizes, UVec2::splat(PAGE_SIDE.min(longest_texture_side)));
        let mut pixel_budget = Budget::new("the map's tiles", MAP_PIXELS, "pixels");
        packing.pages.iter().try_for_each(|page| pixel_budget.spend(page.element_product() as usize))?;

        let mut pages = packing.pages.into_iter().map(Image::blank).collect::<Result<Vec<_>>>()?;
        for (tile, place) in zip(self.tiles.values(), &packing.places) {
            let padded = tile.image.cropped(tile.region)?.with_edge_repeated(1)?;
            let target = PixelRect { origin: place.top_left, size: padded.size() };
            pages[place.page].paste(target, padded.bytes().as_chunks().0);
        }
        let textures: Vec<Texture> = pages.into_iter().map(Texture::of_image).collect();
        let mut kinds = Vec::with_capacity(self.tiles.len());
        for ((gid, UnpackedTile { tileset, region, details, .. }), place) in zip(self.tiles, packing.places) {
            let size = region.size.as_vec2();
            let frame = SpriteFrame::new(&textures[place.page], Rect { origin: (place.top_left + 1).as_vec2(), size })?;
            let uvs = frame.corner_uvs();
            kinds.push(TileKind { gid, tileset, frame, uvs, size, details, covers_cell: Default::default() });
        }
        let is_animated = kinds.iter().any(|kind| !kind.details.animation.is_empty());
        Ok(Tilesets { kinds, by_name: self.by_name, is_animated, broken: self.broken })
    }
}
