//! Closes the joins between diamonds and between hexagons.
//!
//! Their edges are in the art, not in the quads. Filtering leaves both sides of a join partly clear, and two halves
//! blended make only three quarters. So where opaque cells meet, their own shapes are drawn first, in colours from a
//! little further inside the art.

use super::TileLayerData;
use crate::base::geometry::{Bounds, edges};
use crate::features::tile_map::tile::Tile;
use crate::features::tile_map::tilesets::TileKind;
use crate::tree::MeshSink;
use glam::{IVec2, Vec2};
use smallvec::SmallVec;

/// How far inside its cell a tile's ragged or soft edge may reach: in pixels, or as a share of the way to the centre.
const EDGE: f32 = 1.5;
const EDGE_SHARE: f32 = 0.05;
/// Painted art is often a little short of opaque.
const LEAST_ALPHA: f32 = 0.95;
/// How far a filter reads from its point.
const FILTER_REACH: f32 = 1.5;
/// Along each side of a cell, when testing its art.
const MOST_SAMPLES: f32 = 256.0;

impl TileLayerData {
    pub(super) fn draw_backing(&self, visible: Bounds, sink: &mut MeshSink<'_>) {
        let grid = &self.style.map.grid;
        let outline = grid.slanted_outline();
        if outline.is_empty() {
            return;
        }
        let inner = within_edge(&outline, FILTER_REACH);
        for cell in grid.cells_over(visible, self.cells.area()) {
            let Some((tile, art)) = self.opaque_tile(cell, &outline) else { continue };
            let (center, cell_to_art) = (grid.cell_rect(cell).center(), art.in_cell(tile, grid).inverse());
            let mut paint = |corners: [Vec2; 4]| {
                let uv = |corner| art.uv(cell_to_art.transform_point2(grid.cell_size / 2.0 + corner * inner));
                self.style.paint(sink, art, corners.map(|corner| center + corner), corners.map(uv));
            };
            let is_join = |(a, b): &(Vec2, Vec2)| self.opaque_tile(grid.cell_at(center + *a + *b), &outline).is_some();
            let joins: SmallVec<[_; 6]> = edges(&outline).filter(is_join).collect();
            match *outline {
                _ if joins.len() < outline.len() => joins.into_iter().for_each(|(a, b)| paint([Vec2::ZERO, a, b, b])),
                [a, b, c, d, e, f] => [[a, b, c, d], [d, e, f, a]].into_iter().for_each(paint),
                _ => paint(std::array::from_fn(|index| outline[index])),
            }
        }
    }

    /// With the art that it shows now.
    fn opaque_tile(&self, cell: IVec2, outline: &[Vec2]) -> Option<(Tile, &TileKind)> {
        let (tile, kind) = self.tile(cell)?;
        let art = Some(self.style.shown(kind)).filter(|art| art.size == kind.size)?;
        art.hides_cell[tile.flips()].get_or_init(|| self.hides_cell(tile, art, outline)).then_some((tile, art))
    }

    fn hides_cell(&self, tile: Tile, art: &TileKind, outline: &[Vec2]) -> bool {
        let (Some(image), Some(stored)) = (art.frame.texture().image(), art.frame.rect()) else { return false };
        let (grid, inner) = (&self.style.map.grid, within_edge(outline, 0.0));
        let (cell_to_art, counts) = (art.in_cell(tile, grid).inverse(), grid.cell_size.min(Vec2::splat(MOST_SAMPLES)));
        let samples =
            (0..counts.y as u32).flat_map(|y| (0..counts.x as u32).map(move |x| Vec2::new(x as f32, y as f32)));
        let from_center = samples.map(|sample| ((sample + 0.5) / counts - 0.5) * grid.cell_size);
        let is_inside = |point: &Vec2| edges(outline).all(|(a, b)| depth(*point, a * inner, b * inner) > 0.0);
        from_center.filter(is_inside).chain([Vec2::ZERO]).all(|point| {
            let share = cell_to_art.transform_point2(point + grid.cell_size / 2.0);
            let texel = (stored.origin + share.with_y(1.0 - share.y) * stored.size).as_uvec2();
            share.cmpge(Vec2::ZERO).all()
                && share.cmple(Vec2::ONE).all()
                && image.pixel(texel.x, texel.y).is_some_and(|color| color.a >= LEAST_ALPHA)
        })
    }
}

/// How far `point` is from the line through `a` and `b`, towards the centre.
fn depth(point: Vec2, a: Vec2, b: Vec2) -> f32 {
    (b - a).normalize_or_zero().perp_dot(point - a) * a.perp_dot(b).signum()
}

/// The scale that moves the outline in past the art's edge, and then by `further`.
fn within_edge(outline: &[Vec2], further: f32) -> f32 {
    let nearest = edges(outline).map(|(a, b)| depth(Vec2::ZERO, a, b)).fold(f32::INFINITY, f32::min);
    (1.0 - EDGE_SHARE.max(EDGE / nearest) - further / nearest).max(0.0)
}
