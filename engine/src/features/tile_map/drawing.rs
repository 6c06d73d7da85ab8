//! The [`Drawing`]s of a map's own node and of its tile layers.

mod joins;
mod picture;

pub(super) use picture::{MapPicture, PictureSource};

use super::data::{CellArea, Cells, MapData, TileKind};
use crate::base::Bounds;
use crate::tree::NodeId;
use crate::{
    AdvanceContext, Blend, DrawContext, Drawing, Error, Filter, MapProperties, MeshSink, PartStyle, Quad, Result,
    Texture, Tile,
};
use glam::{IVec2, UVec2, Vec2};
use std::ops::ControlFlow;
use std::rc::Rc;

/// The most quads that stand in for cells or image copies smaller than a pixel, however a view is stretched.
const MAX_SUBPIXEL_QUADS: f32 = 4e6;

/// The map's own node, whose children do the drawing.
pub(super) struct TileMapDrawing {
    pub map: Rc<MapData>,
    pub filter: Filter,
    /// Its tile layers, image layers and tile objects, even if the game has given them other parents.
    pub parts: Vec<NodeId>,
}

impl Drawing for TileMapDrawing {
    fn draw(&self, _: &DrawContext<'_>, _: &mut MeshSink<'_>) {}
}

/// The state that tile layers, image layers and tile objects have in common.
pub(super) struct MapPart {
    pub map: Rc<MapData>,
    pub filter: Filter,
    pub blend: Blend,
    /// The clock for animated tiles.
    pub seconds: f64,
}

impl MapPart {
    fn advance(&mut self, dt: f32) -> ControlFlow<()> {
        self.seconds += f64::from(dt);
        ControlFlow::Continue(())
    }

    fn current_art<'a>(&'a self, kind: &'a TileKind) -> &'a TileKind {
        self.map.tilesets.animation_frame(kind, self.seconds)
    }

    fn quad(&self, sink: &mut MeshSink<'_>, texture: &Texture, corners: [Vec2; 4], uvs: [Vec2; 4]) {
        sink.quad(PartStyle::textured(texture).with_filter(self.filter), &Quad::new(corners).with_uvs(uvs));
    }
}

pub(super) struct TileLayerDrawing {
    pub part: MapPart,
    /// Shared with the [`MapData`] until the first edit.
    pub cells: Rc<Cells>,
    /// Encloses the art of any tile that the layer has held, relative to the lower left of that tile's cell.
    pub art_bounds: Bounds,
    pub properties: MapProperties,
}

impl TileLayerDrawing {
    pub fn set(&mut self, cell: IVec2, tile: Option<Tile>) -> Result {
        let map = &self.part.map;
        let tile = tile.filter(|tile| tile.gid() != 0);
        if let Some(tile) = tile {
            let unknown = || Error::invalid(format!("no tileset has the tile {}", tile.gid()));
            let kind = map.tilesets.kind(tile).ok_or_else(unknown)?;
            if !self.cells.area().contains(cell) {
                if !map.is_infinite {
                    let (columns, rows) = self.cells.area().size().into();
                    return Err(Error::invalid(format!("it is outside the layer's {columns}×{rows} cells")));
                }
                map.grid.check(CellArea::new(cell, UVec2::ONE)?)?;
                Rc::make_mut(&mut self.cells).grow_to(cell)?;
            }
            self.art_bounds = self.art_bounds.union(Bounds::around(kind.corners_in_cell(tile, &map.grid)));
        }
        Rc::make_mut(&mut self.cells).set(cell, tile);
        Ok(())
    }

    fn tile(&self, cell: IVec2) -> Option<(Tile, &TileKind)> {
        let tile = self.cells.get(cell)?;
        Some((tile, self.part.map.tilesets.kind(tile)?))
    }

    fn draw_tiles(&self, visible: Bounds, sink: &mut MeshSink<'_>) {
        let grid = &self.part.map.grid;
        // Art may overhang its cell, so cells just outside the view can still show.
        let Bounds { min, max } = self.art_bounds;
        let widened = Bounds { min: visible.min + grid.cell_size - max, max: visible.max - min };
        for cell in grid.cells_over(widened, self.cells.area()) {
            let Some((tile, kind)) = self.tile(cell) else { continue };
            // These sums are exact in an `f32`, so neighbouring tiles get identical corners and leave no seam.
            let origin = grid.cell_rect(cell).origin;
            let corners = kind.corners_in_cell(tile, grid).map(|corner| origin + corner);
            let art = self.part.current_art(kind);
            self.part.quad(sink, art.frame.texture(), corners, art.uvs);
        }
    }

    /// Draws one quad per pixel, in the colour of one cell. This bounds the work when cells are smaller than pixels.
    fn draw_downsampled(&self, visible: Bounds, pixel_side: f32, sink: &mut MeshSink<'_>) {
        let grid = &self.part.map.grid;
        let seen = visible.intersection(grid.bounds(self.cells.area()));
        if seen.is_empty() {
            return;
        }
        let side = pixel_side.max((seen.size().element_product() / MAX_SUBPIXEL_QUADS).sqrt());
        let (first, end) = ((seen.min / side).floor().as_ivec2(), (seen.max / side).ceil().as_ivec2());
        for pixel in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| IVec2::new(x, y))) {
            let [min, max] = [pixel, pixel + 1].map(|corner| (corner.as_vec2() * side).clamp(seen.min, seen.max));
            let Some((tile, kind)) = self.tile(grid.cell_at(min.midpoint(max))) else { continue };
            let art = self.part.current_art(kind);
            let uv = art.uv(kind.in_cell(tile, grid).inverse().transform_point2(grid.cell_size / 2.0));
            self.part.quad(sink, art.frame.texture(), corners_between(min, max), [uv; 4]);
        }
    }
}

impl Drawing for TileLayerDrawing {
    fn draw(&self, context: &DrawContext<'_>, sink: &mut MeshSink<'_>) {
        if self.art_bounds.is_empty() || context.visible.is_empty() {
            return;
        }
        let pixel_area = context.node_to_pixel().matrix2.determinant().abs().recip();
        if pixel_area > self.part.map.grid.cell_size.element_product() {
            return self.draw_downsampled(context.visible, pixel_area.sqrt(), sink);
        }
        if context.is_opaque() {
            self.fill_joins(context.visible, sink);
        }
        self.draw_tiles(context.visible, sink);
    }

    fn blend(&self) -> Blend {
        self.part.blend
    }

    fn texel_size(&self) -> Option<Vec2> {
        (self.part.filter == Filter::Linear).then_some(Vec2::ONE)
    }

    fn is_animated(&self) -> bool {
        self.part.map.tilesets.is_animated
    }

    fn advance(&mut self, context: &AdvanceContext) -> ControlFlow<()> {
        self.part.advance(context.dt())
    }
}

/// Like `Rect::corners`, but exact: `origin + size` could round to slightly more or less than `max`.
fn corners_between(min: Vec2, max: Vec2) -> [Vec2; 4] {
    [min, min.with_x(max.x), max, min.with_y(max.y)]
}
