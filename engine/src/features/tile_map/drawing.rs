//! What a tile map's nodes hold, and how they draw.

mod backing;
mod pictures;

pub(crate) use pictures::{MapPicture, Subject};

use super::Map;
use super::cells::{Area, Cells};
use super::properties::MapProperties;
use super::tile::Tile;
use super::tilesets::TileKind;
use crate::assets::{Blend, Filter};
use crate::base::error::{Error, Result};
use crate::base::geometry::Bounds;
use crate::tree::{AdvanceContext, DrawContext, Drawing, MeshSink, NodeId, PartStyle, Quad};
use glam::{IVec2, UVec2, Vec2, Vec4};
use std::ops::ControlFlow;
use std::rc::Rc;

/// However a view is stretched, it gets no more quads than this in place of cells or copies too small to see.
const MOST_SPECKS: f32 = 4e6;

/// The map's own node, whose children do the drawing.
pub(crate) struct TileMapData {
    pub map: Rc<Map>,
    pub filter: Filter,
    /// Its tile layers, image layers and tile objects, wherever they have been moved to.
    pub parts: Vec<NodeId>,
}

impl Drawing for TileMapData {
    fn draw(&self, _: &DrawContext<'_>, _: &mut MeshSink<'_>) {}
}

/// What every drawn part of a map has.
pub(crate) struct Style {
    pub map: Rc<Map>,
    pub filter: Filter,
    pub blend: Blend,
    /// The clock of its animated tiles.
    pub seconds: f64,
}

impl Style {
    fn advance(&mut self, dt: f32) -> ControlFlow<()> {
        self.seconds += f64::from(dt);
        ControlFlow::Continue(())
    }

    fn shown<'a>(&'a self, kind: &'a TileKind) -> &'a TileKind {
        self.map.tilesets.shown(kind, self.seconds)
    }

    fn paint(&self, sink: &mut MeshSink<'_>, art: &TileKind, corners: [Vec2; 4], uvs: [Vec2; 4]) {
        let part_style = PartStyle::textured(art.frame.texture()).with_filter(self.filter);
        sink.quad(part_style, &Quad { corners, uvs, colors: [Vec4::ONE; 4] });
    }
}

pub(crate) struct TileLayerData {
    pub style: Style,
    /// Shared with the map until it is changed.
    pub cells: Rc<Cells>,
    /// Around the art of each tile that it has held, from the lower left of the tile's cell.
    pub reach: Bounds,
    pub properties: MapProperties,
}

impl TileLayerData {
    pub fn set(&mut self, cell: IVec2, tile: Option<Tile>) -> Result {
        let (map, tile) = (&self.style.map, tile.filter(|tile| tile.gid() != 0));
        if let Some(tile) = tile {
            let unknown = || Error::invalid(format!("no tileset has the tile {}", tile.gid()));
            let kind = map.tilesets.kind(tile).ok_or_else(unknown)?;
            if !self.cells.area().contains(cell) {
                if !map.is_infinite {
                    let (columns, rows) = self.cells.area().size().into();
                    return Err(Error::invalid(format!("it is outside the layer's {columns}×{rows} cells")));
                }
                map.grid.check(Area::new(cell, UVec2::ONE)?)?;
                Rc::make_mut(&mut self.cells).grow_to(cell)?;
            }
            self.reach = self.reach.union(Bounds::around(kind.corners_in_cell(tile, &map.grid)));
        }
        Rc::make_mut(&mut self.cells).set(cell, tile);
        Ok(())
    }

    fn tile(&self, cell: IVec2) -> Option<(Tile, &TileKind)> {
        let tile = self.cells.get(cell)?;
        Some((tile, self.style.map.tilesets.kind(tile)?))
    }

    fn draw_tiles(&self, visible: Bounds, sink: &mut MeshSink<'_>) {
        let grid = &self.style.map.grid;
        let reached = Bounds { min: visible.min + grid.cell_size - self.reach.max, max: visible.max - self.reach.min };
        for cell in grid.cells_over(reached, self.cells.area()) {
            let Some((tile, kind)) = self.tile(cell) else { continue };
            // These sums are exact, so neighbours get the very same corners.
            let (origin, art) = (grid.cell_rect(cell).origin, self.style.shown(kind));
            self.style.paint(sink, art, kind.corners_in_cell(tile, grid).map(|corner| origin + corner), art.uvs);
        }
    }

    /// When cells are smaller than pixels, each pixel gets one cell's colour, so that the work stops growing.
    fn draw_specks(&self, visible: Bounds, pixel: f32, sink: &mut MeshSink<'_>) {
        let grid = &self.style.map.grid;
        let seen = visible.intersection(grid.bounds(self.cells.area()));
        if seen.is_empty() {
            return;
        }
        let side = pixel.max((seen.size().element_product() / MOST_SPECKS).sqrt());
        let (first, end) = ((seen.min / side).floor().as_ivec2(), (seen.max / side).ceil().as_ivec2());
        for speck in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| IVec2::new(x, y))) {
            let [min, max] = [speck, speck + 1].map(|corner| (corner.as_vec2() * side).clamp(seen.min, seen.max));
            let Some((tile, kind)) = self.tile(grid.cell_at(min.midpoint(max))) else { continue };
            let (cell_to_art, art) = (kind.in_cell(tile, grid).inverse(), self.style.shown(kind));
            let uv = art.uv(cell_to_art.transform_point2(grid.cell_size / 2.0));
            self.style.paint(sink, art, corners_between(min, max), [uv; 4]);
        }
    }
}

impl Drawing for TileLayerData {
    fn draw(&self, context: &DrawContext<'_>, sink: &mut MeshSink<'_>) {
        if self.reach.is_empty() || context.visible.is_empty() {
            return;
        }
        let pixel_area = context.node_to_pixel.matrix2.determinant().abs().recip();
        if pixel_area > self.style.map.grid.cell_size.element_product() {
            return self.draw_specks(context.visible, pixel_area.sqrt(), sink);
        }
        if context.is_opaque {
            self.draw_backing(context.visible, sink);
        }
        self.draw_tiles(context.visible, sink);
    }

    fn blend(&self) -> Blend {
        self.style.blend
    }

    fn texel_size(&self) -> Option<Vec2> {
        (self.style.filter == Filter::Linear).then_some(Vec2::ONE)
    }

    fn is_animated(&self) -> bool {
        self.style.map.tilesets.is_animated
    }

    fn advance(&mut self, context: &AdvanceContext) -> ControlFlow<()> {
        self.style.advance(context.dt())
    }
}

/// In the order of `Rect::corners`, whose sum could miss `max` by a little.
fn corners_between(min: Vec2, max: Vec2) -> [Vec2; 4] {
    [min, min.with_x(max.x), max, min.with_y(max.y)]
}
