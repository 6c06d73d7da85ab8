//! Every tile that a map can show.

mod reading;

pub(super) use reading::TilesetReader;

use super::grid::{Grid, MapOrientation};
use super::object::MapObject;
use super::properties::MapProperties;
use super::tile::Tile;
use crate::assets::SpriteFrame;
use crate::base::geometry::Rect;
use glam::{Affine2, Mat2, Vec2};
use std::cell::OnceCell;
use std::rc::Rc;

pub(crate) struct Tilesets {
    /// In order of gid.
    kinds: Vec<TileKind>,
    sets: Vec<Rc<Tileset>>,
    pub is_animated: bool,
}

pub(crate) struct Tileset {
    pub name: String,
    pub first_gid: u32,
    pub properties: MapProperties,
    /// With y up.
    offset: Vec2,
    fills_cell: bool,
    keeps_aspect: bool,
    /// The point of a tile object that the file gives, as shares from its lower left.
    pub(super) alignment: Option<Vec2>,
}

/// What the cells that hold one gid share.
pub(crate) struct TileKind {
    gid: u32,
    pub set: Rc<Tileset>,
    pub frame: SpriteFrame,
    /// In the order of [`Rect::corners`].
    pub uvs: [Vec2; 4],
    pub size: Vec2,
    pub notes: TileNotes,
    /// For each set of flips, once it is asked: whether the art is opaque all over its cell.
    pub hides_cell: [OnceCell<bool>; 16],
}

/// What a `<tile>` says.
#[derive(Default)]
pub(crate) struct TileNotes {
    pub class: Option<Rc<str>>,
    pub properties: MapProperties,
    pub shapes: Vec<MapObject>,
    animation: Vec<Cel>,
}

struct Cel {
    gid: u32,
    /// In milliseconds from the start.
    end: u64,
}

impl Tilesets {
    pub fn kind(&self, tile: Tile) -> Option<&TileKind> {
        let gid = tile.gid();
        // Most maps number their tiles with no gaps.
        let direct = self.kinds.get((gid as usize).wrapping_sub(1)).filter(|kind| kind.gid == gid);
        direct.or_else(|| self.kinds.binary_search_by_key(&gid, |kind| kind.gid).ok().map(|index| &self.kinds[index]))
    }

    /// The tile that stands in for `kind` at that moment of its animation.
    pub fn shown<'a>(&'a self, kind: &'a TileKind, seconds: f64) -> &'a TileKind {
        let cels = &kind.notes.animation;
        let Some(last) = cels.last().filter(|last| last.end > 0) else { return kind };
        // A frame starts on the step that reaches its time, whichever way the sum of the steps was rounded.
        let time = (seconds * 1000.0 + 0.01) as u64 % last.end;
        self.kind(Tile::new(cels[cels.partition_point(|cel| cel.end <= time)].gid)).unwrap_or(kind)
    }

    pub fn named(&self, name: &str) -> Option<&Tileset> {
        self.sets.iter().find(|set| set.name == name).map(|set| &**set)
    }
}

impl TileKind {
    /// From the unit square over the upright art, to a cell's box with its lower left at the origin.
    pub fn in_cell(&self, tile: Tile, grid: &Grid) -> Affine2 {
        let size = if self.set.fills_cell { grid.cell_size } else { self.size };
        Affine2::from_translation(self.offset(size)) * self.in_box(tile, size, grid)
    }

    /// The same, to a box of `size`, without the tileset's offset.
    pub fn in_box(&self, tile: Tile, size: Vec2, grid: &Grid) -> Affine2 {
        let sign = |is_flipped| if is_flipped { -1.0 } else { 1.0 };
        let flip = Mat2::from_diagonal(Vec2::new(sign(tile.is_flipped_x()), sign(tile.is_flipped_y())));
        let sixths = u8::from(tile.is_flipped_diagonally()) + 2 * u8::from(tile.is_rotated_120());
        let (turn, center) = if grid.orientation == MapOrientation::Hexagonal && sixths > 0 {
            (Mat2::from_angle(-f32::from(sixths) * std::f32::consts::FRAC_PI_3) * flip, size / 2.0)
        } else if tile.is_flipped_diagonally() {
            (flip * Mat2::from_cols(Vec2::NEG_Y, Vec2::NEG_X), Vec2::new(size.y, size.x) / 2.0)
        } else {
            (flip, size / 2.0)
        };
        let matrix = turn * Mat2::from_diagonal(self.drawn_size(size));
        Affine2::from_mat2_translation(matrix, center - matrix * Vec2::splat(0.5))
    }

    /// The tileset's offset, for art that is stretched to a box of `size`.
    pub(super) fn offset(&self, size: Vec2) -> Vec2 {
        self.set.offset * self.drawn_size(size) / self.size
    }

    pub fn corners_in_cell(&self, tile: Tile, grid: &Grid) -> [Vec2; 4] {
        if tile.flips() == 0 && !self.set.fills_cell {
            Rect { origin: self.set.offset, size: self.size }.corners()
        } else {
            Rect::UNIT.corners_under(self.in_cell(tile, grid))
        }
    }

    /// From shares of the upright art.
    pub fn uv(&self, share: Vec2) -> Vec2 {
        self.uvs[0] + (self.uvs[2] - self.uvs[0]) * share.clamp(Vec2::ZERO, Vec2::ONE)
    }

    fn drawn_size(&self, size: Vec2) -> Vec2 {
        if self.set.keeps_aspect { self.size * (size / self.size).min_element() } else { size }
    }
}
