//! The tiles that a map can show, and how each one's art is placed in a cell.

use super::{GID_MASK, MapGrid, MapObject, MapOrientation, MapProperties, Tile};
use crate::{Rect, SpriteFrame};
use glam::{Affine2, Mat2, Vec2};
use std::cell::OnceCell;
use std::rc::Rc;

pub struct Tilesets {
    /// Sorted by gid.
    pub(super) kinds: Vec<TileKind>,
    pub(super) tilesets: Vec<Rc<Tileset>>,
    /// Whether any tile has an animation.
    pub is_animated: bool,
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

/// One tile of a tileset. All the cells that hold its gid point it.
pub struct TileKind {
    pub(super) gid: u32,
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

    /// The tile that `kind`'s animation shows at `seconds`, or `kind` itself if it is not animated.
    pub fn animation_frame<'a>(&'a self, kind: &'a TileKind, seconds: f64) -> &'a TileKind {
        let frames = &kind.details.animation;
        let Some(last) = frames.last().filter(|last| last.end > 0) else { return kind };
        // The margin absorbs rounding in the clock, so that a frame does not start one step late.
        let time = (seconds * 1000.0 + 0.01) as u64 % last.end;
        self.kind(Tile::new(frames[frames.partition_point(|frame| frame.end <= time)].gid)).unwrap_or(kind)
    }

    pub fn named(&self, name: &str) -> Option<&Tileset> {
        self.tilesets.iter().map(Rc::as_ref).find(|tileset| tileset.name == name)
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
