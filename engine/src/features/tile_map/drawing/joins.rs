//! Hides the seams between diamond or hexagonal tiles.
//!
//! The edge of such a tile comes from its art's alpha, not from its quad. Filtering leaves both sides of a join half
//! transparent, and two halves blend to only three quarters, so the background shows through. Where two opaque cells
//! meet, the cells' exact shapes are therefore drawn first, with colours sampled from a little margin inside the art.

use super::TileLayerDrawing;
use crate::base::{Bounds, edges};
use crate::features::tile_map::data::TileKind;
use crate::{MeshSink, Tile};
use glam::{IVec2, Vec2};
use smallvec::SmallVec;

/// How far into its cell a tile's ragged or soft edge may extend: this many pixels, or this fraction of the distance to
/// the centre, whichever is more.
const EDGE_PIXELS: f32 = 1.5;
const EDGE_FRACTION: f32 = 0.05;
/// The least alpha that counts as opaque. Painted art often falls a little short of 1.
const OPAQUE_ALPHA: f32 = 0.95;
/// How far from its sample point a filter reads, in pixels.
const FILTER_RADIUS: f32 = 1.5;
/// The most samples along each side of a cell, when testing whether its art is opaque.
const MAX_SAMPLES: f32 = 256.0;

impl TileLayerDrawing {
    pub(super) fn fill_joins(&self, visible: Bounds, sink: &mut MeshSink<'_>) {
        let grid = &self.part.map.grid;
        let outline = grid.slanted_outline();
        if outline.is_empty() {
            return;
        }
        let inner = inset_scale(&outline, FILTER_RADIUS);
        for cell in grid.cells_over(visible, self.cells.area()) {
            let Some((tile, art)) = self.opaque_tile(cell, &outline) else { continue };
            let center = grid.cell_rect(cell).center();
            let cell_to_art = art.in_cell(tile, grid).inverse();
            let mut fill = |corners: [Vec2; 4]| {
                let uv = |corner| art.uv(cell_to_art.transform_point2(grid.cell_size / 2.0 + corner * inner));
                self.part.quad(sink, art.frame.texture(), corners.map(|corner| center + corner), corners.map(uv));
            };
            let is_join = |(a, b): &(Vec2, Vec2)| self.opaque_tile(grid.cell_at(center + *a + *b), &outline).is_some();
            let joins: SmallVec<[_; 6]> = edges(&outline).filter(is_join).collect();
            // A cell with opaque neighbours all around is filled whole. Any other gets a triangle for each join.
            match *outline {
                _ if joins.len() < outline.len() => joins.into_iter().for_each(|(a, b)| fill([Vec2::ZERO, a, b, b])),
                [a, b, c, d, e, f] => [[a, b, c, d], [d, e, f, a]].into_iter().for_each(fill),
                _ => fill(std::array::from_fn(|index| outline[index])),
            }
        }
    }

    /// The tile in `cell` and its current art, if that art is opaque over the whole cell.
    fn opaque_tile(&self, cell: IVec2, outline: &[Vec2]) -> Option<(Tile, &TileKind)> {
        let (tile, kind) = self.tile(cell)?;
        let art = Some(self.part.current_art(kind)).filter(|art| art.size == kind.size)?;
        art.covers_cell[tile.flips()].get_or_init(|| self.covers_cell(tile, art, outline)).then_some((tile, art))
    }

    fn covers_cell(&self, tile: Tile, art: &TileKind, outline: &[Vec2]) -> bool {
        let (Some(image), Some(region)) = (art.frame.texture().image(), art.frame.rect()) else { return false };
        let grid = &self.part.map.grid;
        let inner = inset_scale(outline, 0.0);
        let cell_to_art = art.in_cell(tile, grid).inverse();
        let counts = grid.cell_size.min(Vec2::splat(MAX_SAMPLES));
        let samples =
            (0..counts.y as u32).flat_map(|y| (0..counts.x as u32).map(move |x| Vec2::new(x as f32, y as f32)));
        let from_center = samples.map(|sample| ((sample + 0.5) / counts - 0.5) * grid.cell_size);
        let is_inside = |point: &Vec2| edges(outline).all(|(a, b)| distance_inside(*point, a * inner, b * inner) > 0.0);
        from_center.filter(is_inside).chain([Vec2::ZERO]).all(|point| {
            let fraction = cell_to_art.transform_point2(point + grid.cell_size / 2.0);
            let texel = (region.origin + fraction.with_y(1.0 - fraction.y) * region.size).as_uvec2();
            fraction.cmpge(Vec2::ZERO).all()
                && fraction.cmple(Vec2::ONE).all()
                && image.pixel(texel.x, texel.y).is_some_and(|color| color.a >= OPAQUE_ALPHA)
        })
    }
}

/// The signed distance of `point` from the line through `a` and `b`. It is positive on the side of the cell's centre.
fn distance_inside(point: Vec2, a: Vec2, b: Vec2) -> f32 {
    (b - a).normalize_or_zero().perp_dot(point - a) * a.perp_dot(b).signum()
}

/// The scale that shrinks `outline` to inside the art's soft edge, and then by `margin` pixels more.
fn inset_scale(outline: &[Vec2], margin: f32) -> f32 {
    let nearest = edges(outline).map(|(a, b)| distance_inside(Vec2::ZERO, a, b)).fold(f32::INFINITY, f32::min);
    (1.0 - EDGE_FRACTION.max(EDGE_PIXELS / nearest) - margin / nearest).max(0.0)
}
