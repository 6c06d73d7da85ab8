//! Converts between cells and points, in each map orientation.
//!
//! Two spaces are used. Editor space is Tiled's: y points down, and the origin is the top left of cell (0, 0)'s box.
//! Node space is the map node's: y points up, and the origin is the lower left of the map.

use super::cells::CellArea;
use super::past_limit;
use crate::base::Bounds;
use crate::base::limits::{MAP_SIDE, TEXTURE_SIDE};
use crate::{Error, Rect, Result};
use glam::{BVec2, IVec2, Vec2, Vec2Swizzles};
use smallvec::SmallVec;
use std::cmp::Ordering;

/// How a [map](crate::TileMap)'s cells are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MapOrientation {
    /// Rectangles in rows.
    Orthogonal,
    /// Diamonds, with the first at the top. Columns run down to the right, and rows down to the left.
    Isometric,
    /// Diamonds, with every other row or column shifted by half.
    Staggered,
    /// Hexagons, with every other row or column shifted by half.
    Hexagonal,
}

#[derive(Clone, Copy)]
pub struct MapGrid {
    pub orientation: MapOrientation,
    /// The size of the box around a cell.
    pub cell_size: Vec2,
    /// The cells in the node's content box.
    pub area: CellArea,
    pub size: Vec2,
    /// The node's origin, in editor space.
    origin: Vec2,
    layout: CellLayout,
}

#[derive(Clone, Copy)]
pub enum CellLayout {
    /// Holds whether columns (x) and rows (y) are drawn in reverse.
    Rows(BVec2),
    Diamonds,
    Staggered(Stagger),
}

/// The measures of a grid whose rows are shifted. When columns are shifted instead, x and y are swapped on the way
/// into and out of each calculation.
#[derive(Clone, Copy)]
pub struct Stagger {
    shifts_columns: bool,
    shifts_odd: bool,
    width: f32,
    /// The height of a cell's pointed top. It is negative if rows lie apart, and more than `pitch` if they crowd.
    tip: f32,
    /// The distance from one row to the next.
    pitch: f32,
}

impl Stagger {
    fn swap<V: Vec2Swizzles>(self, pair: V) -> V {
        if self.shifts_columns { pair.yx() } else { pair }
    }

    fn is_shifted(self, row: i32) -> bool {
        (row & 1 == 1) == self.shifts_odd
    }

    fn shift(self, row: i32) -> f32 {
        if self.is_shifted(row) { self.width / 2.0 } else { 0.0 }
    }

    /// The tip of the hexagons that fill the plane at this pitch. It is `tip`, unless rows lie apart or crowd.
    fn tiling_tip(self) -> f32 {
        self.tip.clamp(0.0, self.pitch)
    }

    fn corner(self, cell: IVec2) -> Vec2 {
        let IVec2 { x, y } = self.swap(cell);
        self.swap(Vec2::new(x as f32 * self.width + self.shift(y), y as f32 * self.pitch))
    }

    fn cell_at(self, point: Vec2) -> IVec2 {
        // The hexagons that fill the plane share their centres with the cells' boxes.
        let tip = self.tiling_tip();
        let point = self.swap(point) - Vec2::new(0.0, (self.tip - tip) / 2.0);
        let column = |row| (point.x - self.shift(row)) / self.width;
        let row = (point.y / self.pitch).floor() as i32;
        // A point beside a cell's tip belongs to the row above.
        let from_middle = (column(row).rem_euclid(1.0) * 2.0 - 1.0).abs();
        let is_beside_tip = point.y - row as f32 * self.pitch < tip * from_middle;
        let row = row.saturating_sub(is_beside_tip.into());
        self.swap(IVec2::new(column(row).floor() as i32, row))
    }
}

impl MapGrid {
    pub fn new(orientation: MapOrientation, layout: CellLayout, cell_size: Vec2, area: CellArea) -> Result<Self> {
        if cell_size.min_element() < 1.0 {
            return Err(Error::malformed(format!("the map's cells are empty: {}×{} px", cell_size.x, cell_size.y)));
        }
        if cell_size.max_element() > TEXTURE_SIDE as f32 {
            return Err(past_limit(TEXTURE_SIDE, "px for a cell's side"));
        }
        let grid = Self { orientation, cell_size, area, size: Vec2::ZERO, origin: Vec2::ZERO, layout };
        grid.check(area)?;
        let bounds = grid.bounds(area);
        Ok(Self { size: bounds.size(), origin: Vec2::new(bounds.min.x, -bounds.min.y), ..grid })
    }

    /// Hexagons whose straight sides have the length `side`, or diamonds if `side` is `None`. `by_columns` shifts
    /// columns in place of rows, and `odd` shifts the odd ones in place of the even ones.
    pub fn staggered(tile: Vec2, side: Option<i32>, by_columns: bool, odd: bool, area: CellArea) -> Result<Self> {
        let orientation = if side.is_some() { MapOrientation::Hexagonal } else { MapOrientation::Staggered };
        let side = side.unwrap_or(0) as f32;
        let upright = if by_columns { tile.yx() } else { tile };
        // Tiled rounds the width down to an even number, and the tip toward zero. It takes a side of any length.
        let width = (upright.x / 2.0).floor() * 2.0;
        let tip = ((upright.y - side) / 2.0).trunc();
        if side < 0.0 && tip + side < 1.0 {
            return Err(Error::malformed(format!("`hexsidelength` is {side}, which leaves no distance between cells")));
        }
        let stagger = Stagger { shifts_columns: by_columns, shifts_odd: odd, width, tip, pitch: tip + side };
        Self::new(orientation, CellLayout::Staggered(stagger), stagger.swap(Vec2::new(width, tip * 2.0 + side)), area)
    }

    /// Cocos's layout from before Tiled had hexagons: columns are three quarters of a tile apart, and odd columns hang
    /// below y = 0.
    pub fn legacy_hexagonal(tile: Vec2, area: CellArea) -> Result<Self> {
        let tip = tile.x * 0.25;
        let stagger = Stagger { shifts_columns: true, shifts_odd: true, width: tile.y, tip, pitch: tile.x - tip };
        let grid = Self::new(MapOrientation::Hexagonal, CellLayout::Staggered(stagger), tile, area)?;
        let height = area.size().y as f32 * tile.y;
        let bottom = area.end.y as f32 * tile.y;
        Ok(Self { size: grid.size.with_y(height), origin: grid.origin.with_y(bottom), ..grid })
    }

    /// Fails if `area` reaches further than [`MAP_SIDE`] pixels from cell (0, 0).
    pub fn check(&self, area: CellArea) -> Result {
        let furthest = area.first.as_vec2().abs().max(area.end.as_vec2().abs()) * self.cell_size.max(self.spacing());
        if furthest.max_element() > MAP_SIDE as f32 { Err(past_limit(MAP_SIDE, "px a side")) } else { Ok(()) }
    }

    /// The bounds of the cells' boxes, in node space.
    pub fn bounds(&self, area: CellArea) -> Bounds {
        if area.count() == 0 {
            return Bounds::of_size(Vec2::ZERO);
        }
        // The second row or column may be shifted past the first.
        let (first, last) = (area.first, area.end - 1);
        let ends = [first, (first + 1).min(last), last];
        let boxes = ends.iter().flat_map(|column| ends.map(|row| self.cell_rect(IVec2::new(column.x, row.y))));
        boxes.fold(Bounds::EMPTY, |bounds, rect| bounds.union(Bounds { min: rect.origin, max: rect.max() }))
    }

    /// The box around a cell, in node space.
    pub fn cell_rect(&self, cell: IVec2) -> Rect {
        let lower_left = self.corner(cell) + self.cell_size.with_x(0.0);
        Rect { origin: self.editor_to_node(lower_left), size: self.cell_size }
    }

    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        let point = self.node_to_editor(point);
        match self.layout {
            CellLayout::Rows(_) => {
                // Rounded so that a cell includes its lower edge as well as its left edge.
                let cells = point / self.cell_size;
                Vec2::new(cells.x.floor(), cells.y.ceil() - 1.0).as_ivec2()
            }
            CellLayout::Diamonds => {
                let Vec2 { x, y } = point / self.cell_size - Vec2::X / 2.0;
                Vec2::new(y + x, y - x).floor().as_ivec2()
            }
            CellLayout::Staggered(stagger) => stagger.cell_at(point),
        }
    }

    /// Converts an object's position from the file to node space. On an isometric map, the file measures along the
    /// grid's two slanted axes, with one cell as long as the tile's height.
    pub fn object_to_node(&self, point: Vec2) -> Vec2 {
        let CellLayout::Diamonds = self.layout else { return self.editor_to_node(point) };
        let Vec2 { x, y } = point / self.cell_size.y;
        self.editor_to_node(Vec2::new(x - y + 1.0, x + y) * self.cell_size / 2.0)
    }

    /// The top left of an image layer that has no offset, in node space.
    pub fn editor_top_left(&self) -> Vec2 {
        let CellLayout::Diamonds = self.layout else { return self.editor_to_node(Vec2::ZERO) };
        self.editor_to_node(self.corner(IVec2::new(0, self.area.end.y - 1)).with_y(0.0))
    }

    /// The corners of a diamond or hexagonal cell in order, relative to its centre. Empty for rectangular cells,
    /// and for hexagons that do not meet edge to edge.
    pub fn slanted_outline(&self) -> SmallVec<[Vec2; 6]> {
        // `shoulder` is half the length of a hexagon's straight side.
        let (half, shoulder, is_swapped) = match self.layout {
            CellLayout::Rows(_) => return SmallVec::new(),
            CellLayout::Staggered(stagger) if stagger.tip != stagger.tiling_tip() => return SmallVec::new(),
            CellLayout::Diamonds => (self.cell_size / 2.0, 0.0, false),
            CellLayout::Staggered(stagger) => {
                (stagger.swap(self.cell_size) / 2.0, (stagger.pitch - stagger.tip) / 2.0, stagger.shifts_columns)
            }
        };
        let right = [half.with_x(0.0), half.with_y(shoulder), half.with_y(-shoulder)];
        let corners = right.into_iter().chain(right.map(|corner| -corner));
        let mut corners: SmallVec<_> = corners.map(|corner| if is_swapped { corner.yx() } else { corner }).collect();
        corners.dedup();
        corners
    }

    /// The cells of `area` whose boxes overlap `bounds`, in the order that Tiled draws them.
    pub fn cells_over(&self, bounds: Bounds, area: CellArea) -> impl Iterator<Item = IVec2> + use<> {
        // A box overlaps `bounds` if its top left, in editor space, is strictly between `min` and `max`.
        let min = self.node_to_editor(bounds.min.with_y(bounds.max.y)) - self.cell_size;
        let max = self.node_to_editor(bounds.min.with_x(bounds.max.x));
        let between = |min: f32, max: f32, first: i32, end: i32| {
            (min.floor() as i32).saturating_add(1).clamp(first, end)..(max.ceil() as i32).clamp(first, end)
        };
        let CellArea { first, end } = area;
        let Self { layout, cell_size: size, .. } = *self;
        // The cells are visited line by line. A line is all the cells at one height: a diagonal on an isometric map.
        let (line_pitch, first_line, end_line) = match layout {
            CellLayout::Rows(_) => (size.y, first.y, end.y),
            CellLayout::Diamonds => (size.y / 2.0, first.element_sum(), end.element_sum()),
            CellLayout::Staggered(stagger) if stagger.shifts_columns => (size.y / 2.0, first.y * 2, end.y * 2),
            CellLayout::Staggered(stagger) => (stagger.pitch, first.y, end.y),
        };
        let reversed = if let CellLayout::Rows(reversed) = layout { reversed } else { BVec2::FALSE };
        let lines = between(min.y / line_pitch, max.y / line_pitch, first_line, end_line);
        directed(lines, reversed.y).flat_map(move |line| {
            let (shift, pitch, first_column, end_column) = match layout {
                CellLayout::Rows(_) => (0.0, size.x, first.x, end.x),
                CellLayout::Diamonds => {
                    let first_column = first.x.max(line - end.y + 1);
                    (-line as f32 * size.x / 2.0, size.x, first_column, end.x.min(line - first.y + 1).max(first_column))
                }
                CellLayout::Staggered(stagger) if stagger.shifts_columns => (0.0, stagger.pitch, first.x, end.x),
                CellLayout::Staggered(stagger) => (stagger.shift(line), size.x, first.x, end.x),
            };
            let columns = between((min.x - shift) / pitch, (max.x - shift) / pitch, first_column, end_column);
            directed(columns, reversed.x).filter_map(move |column| match layout {
                CellLayout::Diamonds => Some(IVec2::new(column, line - column)),
                CellLayout::Staggered(stagger) if stagger.shifts_columns => {
                    (stagger.is_shifted(column) == (line & 1 == 1)).then_some(IVec2::new(column, line >> 1))
                }
                _ => Some(IVec2::new(column, line)),
            })
        })
    }

    /// About how many cells [`cells_over`](Self::cells_over) would return.
    pub fn estimate_cells_over(&self, bounds: Bounds, area: CellArea) -> usize {
        let seen = bounds.intersection(self.bounds(area));
        if seen.is_empty() { 0 } else { ((seen.size() + self.cell_size) / self.spacing()).element_product() as usize }
    }

    pub fn is_cell_over(&self, cell: IVec2, bounds: Bounds) -> bool {
        let rect = self.cell_rect(cell);
        rect.origin.cmplt(bounds.max).all() && rect.max().cmpgt(bounds.min).all()
    }

    /// The order of [`cells_over`](Self::cells_over).
    pub fn compare_draw_order(&self, a: IVec2, b: IVec2) -> Ordering {
        let reversed = if let CellLayout::Rows(reversed) = self.layout { reversed } else { BVec2::FALSE };
        let [a, b] = [a, b].map(|cell| Vec2::select(reversed, -self.corner(cell), self.corner(cell)));
        (a.y, a.x).partial_cmp(&(b.y, b.x)).unwrap_or(Ordering::Equal)
    }

    /// The distance between neighbours in a line, and between lines.
    fn spacing(&self) -> Vec2 {
        match self.layout {
            CellLayout::Rows(_) => self.cell_size,
            CellLayout::Diamonds => self.cell_size / Vec2::new(1.0, 2.0),
            CellLayout::Staggered(stagger) => stagger.swap(Vec2::new(stagger.width, stagger.pitch)),
        }
    }

    /// The top left of a cell's box, in editor space.
    fn corner(&self, cell: IVec2) -> Vec2 {
        let Vec2 { x, y } = cell.as_vec2();
        match self.layout {
            CellLayout::Rows(_) => Vec2::new(x, y) * self.cell_size,
            CellLayout::Diamonds => Vec2::new(x - y, x + y) * self.cell_size / 2.0,
            CellLayout::Staggered(stagger) => stagger.corner(cell),
        }
    }

    fn editor_to_node(&self, point: Vec2) -> Vec2 {
        Vec2::new(point.x - self.origin.x, self.origin.y - point.y)
    }

    fn node_to_editor(&self, point: Vec2) -> Vec2 {
        Vec2::new(point.x + self.origin.x, self.origin.y - point.y)
    }
}

fn directed(range: std::ops::Range<i32>, is_reversed: bool) -> impl Iterator<Item = i32> {
    let ends = range.start + range.end - 1;
    range.map(move |index| if is_reversed { ends - index } else { index })
}
