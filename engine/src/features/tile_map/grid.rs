//! Where cells lie, in each orientation.
//!
//! The editor's space has y down, and the top left of the first cell's box at its origin. The node's has y up.

use super::cells::Area;
use super::past_limit;
use crate::base::error::{Error, Result};
use crate::base::geometry::{Bounds, Rect};
use crate::base::limits::{MAP_SIDE, TEXTURE_SIDE};
use glam::{BVec2, IVec2, UVec2, Vec2, Vec2Swizzles};
use smallvec::SmallVec;
use tiled::{Orientation, RenderOrder, StaggerAxis, StaggerIndex};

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
pub(crate) struct Grid {
    pub orientation: MapOrientation,
    /// Of the box around a cell.
    pub cell_size: Vec2,
    /// The cells in the node's content box.
    pub area: Area,
    pub size: Vec2,
    /// The node's origin, in the editor's space.
    origin: Vec2,
    layout: Layout,
}

#[derive(Clone, Copy)]
enum Layout {
    /// Whether each axis is drawn from its end.
    Rows(BVec2),
    Diamonds,
    Staggered(Stagger),
}

/// Described for shifted rows. For shifted columns, x and y are swapped going in and coming out.
#[derive(Clone, Copy)]
struct Stagger {
    shifts_columns: bool,
    shifts_odd: bool,
    width: f32,
    /// The height of a cell's pointed top.
    tip: f32,
    /// From one row to the next.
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

    fn corner(self, cell: IVec2) -> Vec2 {
        let IVec2 { x, y } = self.swap(cell);
        self.swap(Vec2::new(x as f32 * self.width + self.shift(y), y as f32 * self.pitch))
    }

    fn cell_at(self, point: Vec2) -> IVec2 {
        let point = self.swap(point);
        let across = |row| (point.x - self.shift(row)) / self.width;
        let row = (point.y / self.pitch).floor() as i32;
        let from_middle = (across(row).rem_euclid(1.0) * 2.0 - 1.0).abs();
        let is_beside_tip = point.y - row as f32 * self.pitch < self.tip * from_middle;
        let row = row.saturating_sub(is_beside_tip.into());
        self.swap(IVec2::new(across(row).floor() as i32, row))
    }
}

impl Grid {
    pub(super) fn orthogonal(tile_size: UVec2, area: Area) -> Result<Self> {
        Self::new(MapOrientation::Orthogonal, Layout::Rows(BVec2::FALSE), tile_size.as_vec2(), area)
    }

    pub(super) fn read(map: &tiled::Map, area: Area) -> Result<Self> {
        let tile = Vec2::new(map.tile_width as f32, map.tile_height as f32);
        match (map.orientation, map.hex_side_length) {
            (Orientation::Orthogonal, _) => {
                let is_leftward = matches!(map.render_order, RenderOrder::LeftDown | RenderOrder::LeftUp);
                let is_upward = matches!(map.render_order, RenderOrder::RightUp | RenderOrder::LeftUp);
                Self::new(MapOrientation::Orthogonal, Layout::Rows(BVec2::new(is_leftward, is_upward)), tile, area)
            }
            (Orientation::Isometric, _) => Self::new(MapOrientation::Isometric, Layout::Diamonds, tile, area),
            (Orientation::Staggered, _) => Self::staggered(MapOrientation::Staggered, map, tile, 0.0, area),
            (Orientation::Hexagonal, Some(side)) => {
                Self::staggered(MapOrientation::Hexagonal, map, tile, side as f32, area)
            }
            (Orientation::Hexagonal, None) => Self::old_hexagonal(tile, area),
            (Orientation::Oblique, _) => {
                Err(Error::malformed("oblique maps are not supported; skew an orthogonal one"))
            }
        }
    }

    fn staggered(orientation: MapOrientation, map: &tiled::Map, tile: Vec2, side: f32, area: Area) -> Result<Self> {
        let (shifts_columns, shifts_odd) = (map.stagger_axis == StaggerAxis::X, map.stagger_index == StaggerIndex::Odd);
        let upright = if shifts_columns { tile.yx() } else { tile };
        if side > upright.y {
            return Err(Error::malformed(format!(
                "`hexsidelength` is {side}, which is more than the tile's {}",
                upright.y
            )));
        }
        // Tiled rounds these down to whole pixels.
        let (width, tip) = ((upright.x / 2.0).floor() * 2.0, ((upright.y - side) / 2.0).floor());
        let stagger = Stagger { shifts_columns, shifts_odd, width, tip, pitch: tip + side };
        Self::new(orientation, Layout::Staggered(stagger), stagger.swap(Vec2::new(width, tip * 2.0 + side)), area)
    }

    /// Before Tiled had hexagons, Cocos set columns three quarters of a tile apart, the odd ones hanging below y = 0.
    fn old_hexagonal(tile: Vec2, area: Area) -> Result<Self> {
        let (tip, pitch) = (tile.x * 0.25, tile.x * 0.75);
        let stagger = Stagger { shifts_columns: true, shifts_odd: true, width: tile.y, tip, pitch };
        let grid = Self::new(MapOrientation::Hexagonal, Layout::Staggered(stagger), tile, area)?;
        let (height, bottom) = (area.size().y as f32 * tile.y, area.end.y as f32 * tile.y);
        Ok(Self { size: grid.size.with_y(height), origin: grid.origin.with_y(bottom), ..grid })
    }

    fn new(orientation: MapOrientation, layout: Layout, cell_size: Vec2, area: Area) -> Result<Self> {
        if cell_size.min_element() < 1.0 {
            return Err(Error::malformed(format!(
                "the map's cells are {}×{} px, which is empty",
                cell_size.x, cell_size.y
            )));
        }
        if cell_size.max_element() > TEXTURE_SIDE as f32 {
            return Err(past_limit(TEXTURE_SIDE, "px for a cell's side"));
        }
        let grid = Self { orientation, cell_size, area, size: Vec2::ZERO, origin: Vec2::ZERO, layout };
        grid.check(area)?;
        let bounds = grid.bounds(area);
        Ok(Self { size: bounds.size(), origin: Vec2::new(bounds.min.x, -bounds.min.y), ..grid })
    }

    pub fn check(&self, area: Area) -> Result {
        let furthest = area.first.as_vec2().abs().max(area.end.as_vec2().abs()) * self.cell_size;
        if furthest.max_element() > MAP_SIDE as f32 { Err(past_limit(MAP_SIDE, "px a side")) } else { Ok(()) }
    }

    /// Around the cells' boxes, in the node's space.
    pub fn bounds(&self, area: Area) -> Bounds {
        if area.count() == 0 {
            return Bounds::of_size(Vec2::ZERO);
        }
        // The second row or column may be shifted past the first.
        let (first, last) = (area.first, area.end - 1);
        let ends = [first, (first + 1).min(last), last];
        let boxes = ends.iter().flat_map(|column| ends.map(|row| self.cell_rect(IVec2::new(column.x, row.y))));
        boxes.fold(Bounds::EMPTY, |bounds, rect| bounds.union(Bounds { min: rect.origin, max: rect.max() }))
    }

    /// In the node's space.
    pub fn cell_rect(&self, cell: IVec2) -> Rect {
        let lower_left = self.corner(cell) + self.cell_size.with_x(0.0);
        Rect { origin: self.editor_to_node(lower_left), size: self.cell_size }
    }

    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        let point = self.node_to_editor(point);
        match self.layout {
            Layout::Rows(_) => {
                // Counted from the bottom, so that a cell holds its lower edge as it does its left.
                let cells = point / self.cell_size;
                Vec2::new(cells.x.floor(), cells.y.ceil() - 1.0).as_ivec2()
            }
            Layout::Diamonds => {
                let Vec2 { x, y } = point / self.cell_size - Vec2::X / 2.0;
                Vec2::new(y + x, y - x).floor().as_ivec2()
            }
            Layout::Staggered(stagger) => stagger.cell_at(point),
        }
    }

    /// From where a file says that an object is.
    pub(super) fn object_to_node(&self, point: Vec2) -> Vec2 {
        let Layout::Diamonds = self.layout else { return self.editor_to_node(point) };
        let Vec2 { x, y } = point / self.cell_size.y;
        self.editor_to_node(Vec2::new(x - y + 1.0, x + y) * self.cell_size / 2.0)
    }

    /// Where an image layer with no offset has its top left, in the node's space.
    pub(super) fn editor_top_left(&self) -> Vec2 {
        let Layout::Diamonds = self.layout else { return self.editor_to_node(Vec2::ZERO) };
        self.editor_to_node(self.corner(IVec2::new(0, self.area.end.y - 1)).with_y(0.0))
    }

    /// A cell's corners in turn, from its centre. There are none for a rectangle.
    pub fn slanted_outline(&self) -> SmallVec<[Vec2; 6]> {
        let (half, shoulder, is_swapped) = match self.layout {
            Layout::Rows(_) => return SmallVec::new(),
            Layout::Diamonds => (self.cell_size / 2.0, 0.0, false),
            Layout::Staggered(it) => (it.swap(self.cell_size) / 2.0, (it.pitch - it.tip) / 2.0, it.shifts_columns),
        };
        let right = [half.with_x(0.0), half.with_y(shoulder), half.with_y(-shoulder)];
        let corners = right.into_iter().chain(right.map(|corner| -corner));
        let mut corners: SmallVec<_> = corners.map(|corner| if is_swapped { corner.yx() } else { corner }).collect();
        corners.dedup();
        corners
    }

    /// The cells of `area` whose boxes overlap `bounds`, in the order that Tiled draws them.
    pub fn cells_over(&self, bounds: Bounds, area: Area) -> impl Iterator<Item = IVec2> + use<> {
        // Where such a box may have its corner, ends excluded.
        let least = self.node_to_editor(bounds.min.with_y(bounds.max.y)) - self.cell_size;
        let most = self.node_to_editor(bounds.min.with_x(bounds.max.x));
        let between = |least: f32, most: f32, first: i32, end: i32| {
            (least.floor() as i32).saturating_add(1).clamp(first, end)..(most.ceil() as i32).clamp(first, end)
        };
        let (Area { first, end }, layout, size) = (area, self.layout, self.cell_size);
        // A line is the cells at one height.
        let (line_pitch, first_line, end_line) = match layout {
            Layout::Rows(_) => (size.y, first.y, end.y),
            Layout::Diamonds => (size.y / 2.0, first.element_sum(), end.element_sum()),
            Layout::Staggered(it) if it.shifts_columns => (size.y / 2.0, first.y * 2, end.y * 2),
            Layout::Staggered(it) => (it.pitch, first.y, end.y),
        };
        let backward = if let Layout::Rows(backward) = layout { backward } else { BVec2::FALSE };
        let lines = between(least.y / line_pitch, most.y / line_pitch, first_line, end_line);
        directed(lines, backward.y).flat_map(move |line| {
            let (shift, pitch, first_column, end_column) = match layout {
                Layout::Rows(_) => (0.0, size.x, first.x, end.x),
                Layout::Diamonds => {
                    let first_column = first.x.max(line - end.y + 1);
                    (-line as f32 * size.x / 2.0, size.x, first_column, end.x.min(line - first.y + 1).max(first_column))
                }
                Layout::Staggered(it) if it.shifts_columns => (0.0, it.pitch, first.x, end.x),
                Layout::Staggered(it) => (it.shift(line), size.x, first.x, end.x),
            };
            let columns = between((least.x - shift) / pitch, (most.x - shift) / pitch, first_column, end_column);
            directed(columns, backward.x).filter_map(move |column| match layout {
                Layout::Diamonds => Some(IVec2::new(column, line - column)),
                Layout::Staggered(it) if it.shifts_columns => {
                    (it.is_shifted(column) == (line & 1 == 1)).then_some(IVec2::new(column, line >> 1))
                }
                _ => Some(IVec2::new(column, line)),
            })
        })
    }

    /// The top left of a cell's box, in the editor's space.
    fn corner(&self, cell: IVec2) -> Vec2 {
        let Vec2 { x, y } = cell.as_vec2();
        match self.layout {
            Layout::Rows(_) => Vec2::new(x, y) * self.cell_size,
            Layout::Diamonds => Vec2::new(x - y, x + y) * self.cell_size / 2.0,
            Layout::Staggered(stagger) => stagger.corner(cell),
        }
    }

    fn editor_to_node(&self, point: Vec2) -> Vec2 {
        Vec2::new(point.x - self.origin.x, self.origin.y - point.y)
    }

    fn node_to_editor(&self, point: Vec2) -> Vec2 {
        Vec2::new(point.x + self.origin.x, self.origin.y - point.y)
    }
}

fn directed(range: std::ops::Range<i32>, is_backward: bool) -> impl Iterator<Item = i32> {
    let ends = range.start + range.end - 1;
    range.map(move |index| if is_backward { ends - index } else { index })
}
