//! The value in a cell: a tile's global id (gid) and its flip flags.

use std::fmt;

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const FLIP_DIAGONAL: u32 = 1 << 29;
const ROTATE_120: u32 = 1 << 28;
pub const GID_MASK: u32 = ROTATE_120 - 1;

/// A tile of one of a [map](crate::TileMap)'s tilesets, and how it is flipped.
///
/// Two tiles that are flipped differently are not equal: compare their [`gid`](Self::gid)s.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[doc(alias = "TMXTileFlags")]
pub struct Tile(u32);

impl Tile {
    /// Takes Tiled's global id, whose top four bits may hold flip flags. The first tile is 1, and 0 empties a cell.
    pub const fn new(gid: u32) -> Self {
        Self(gid)
    }

    /// The global id, without the flip flags.
    pub const fn gid(self) -> u32 {
        self.0 & GID_MASK
    }

    /// The global id with the flip flags, as a file stores it.
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// Whether it is mirrored left to right.
    pub const fn is_flipped_x(self) -> bool {
        self.0 & FLIP_X != 0
    }

    /// Whether it is mirrored top to bottom.
    pub const fn is_flipped_y(self) -> bool {
        self.0 & FLIP_Y != 0
    }

    /// Whether its rows and columns are swapped before the other flips. On a hexagonal map, this flag instead rotates
    /// the tile 60° clockwise, after the other flips.
    pub const fn is_flipped_diagonally(self) -> bool {
        self.0 & FLIP_DIAGONAL != 0
    }

    /// Whether it is rotated 120° clockwise. Only hexagonal maps use this flag.
    pub const fn is_rotated_120(self) -> bool {
        self.0 & ROTATE_120 != 0
    }

    /// Sets [`is_flipped_x`](Self::is_flipped_x).
    #[must_use]
    pub const fn with_flipped_x(self, flip: bool) -> Self {
        self.with(FLIP_X, flip)
    }

    /// Sets [`is_flipped_y`](Self::is_flipped_y).
    #[must_use]
    pub const fn with_flipped_y(self, flip: bool) -> Self {
        self.with(FLIP_Y, flip)
    }

    /// Sets [`is_flipped_diagonally`](Self::is_flipped_diagonally).
    #[must_use]
    pub const fn with_flipped_diagonally(self, flip: bool) -> Self {
        self.with(FLIP_DIAGONAL, flip)
    }

    /// Sets [`is_rotated_120`](Self::is_rotated_120).
    #[must_use]
    pub const fn with_rotated_120(self, rotate: bool) -> Self {
        self.with(ROTATE_120, rotate)
    }

    /// Returns `None` for an empty cell.
    pub(crate) fn from_bits(bits: u32) -> Option<Self> {
        (bits & GID_MASK != 0).then_some(Self(bits))
    }

    /// The four flags, as a number below 16.
    pub(crate) fn flips(self) -> usize {
        (self.0 >> GID_MASK.count_ones()) as usize
    }

    const fn with(self, flag: u32, on: bool) -> Self {
        Self(if on { self.0 | flag } else { self.0 & !flag })
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flags = [(FLIP_X, "flip_x"), (FLIP_Y, "flip_y"), (FLIP_DIAGONAL, "flip_diagonal"), (ROTATE_120, "120°")];
        let mut tuple = f.debug_tuple("Tile");
        tuple.field(&self.gid());
        for (_, name) in flags.iter().filter(|(flag, _)| self.0 & flag != 0) {
            tuple.field(&format_args!("{name}"));
        }
        tuple.finish()
    }
}
