//! The [`TileLayer`] handle, which reads and changes a layer's tiles.

use crate::base::{Bounds, excerpt, warn};
use crate::features::tile_map::drawing::TileLayerDrawing;
use crate::runtime::nodes::drawing_kind;
use crate::{Ctx, MapProperties, Node, Rect, Result, Tile};
use glam::{IVec2, Vec2};

/// A [`Node`] that shows one of a [map](crate::TileMap)'s grids of tiles.
///
/// A cell is a column and a row, and rows count down from the top. Points are in the layer's own space, which is the
/// same as the map's unless the layer has an offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "TMXLayer", alias = "FastTMXLayer", alias = "TiledLayer")]
pub struct TileLayer(pub(super) Node);

drawing_kind!(TileLayer, as_tile_layer, TileLayerDrawing);

impl TileLayer {
    /// The tile in a cell, or `None` if the cell is empty or outside the layer.
    #[track_caller]
    #[doc(alias = "getTileGIDAt")]
    pub fn tile(self, cx: &Ctx, cell: impl Into<IVec2>) -> Option<Tile> {
        self.content(cx).cells.get(cell.into())
    }

    /// The tile in the cell that contains a point.
    #[track_caller]
    pub fn tile_at_point(self, cx: &Ctx, point: impl Into<Vec2>) -> Option<Tile> {
        let data = self.content(cx);
        let point = point.into();
        data.cells.get(data.part.map.grid.cell_at(point)).filter(|_| point.is_finite())
    }

    /// Puts a tile of any of the map's tilesets in a cell, or empties the cell if given `None`.
    ///
    /// Where [`try_set_tile`](Self::try_set_tile) would fail, this logs a warning and changes nothing.
    #[track_caller]
    #[doc(alias = "setTileGID", alias = "removeTileAt")]
    pub fn set_tile(self, cx: &mut Ctx, cell: impl Into<IVec2>, tile: impl Into<Option<Tile>>) {
        let cell = cell.into();
        if let Err(cause) = self.try_set_tile(cx, cell, tile) {
            warn(format!("the cell {cell} of `{}` is not set: {cause}", excerpt(self.name(cx).unwrap_or_default())));
        }
    }

    /// Like [`set_tile`](Self::set_tile), but returns an error in place of the warning.
    ///
    /// # Errors
    /// If no tileset has the tile, or the cell is outside the layer. An infinite map's layer grows instead, up to
    /// the [limits](crate::limits).
    #[track_caller]
    pub fn try_set_tile(self, cx: &mut Ctx, cell: impl Into<IVec2>, tile: impl Into<Option<Tile>>) -> Result {
        self.content_mut(cx).set(cell.into(), tile.into())
    }

    /// Each cell that is not empty, with its tile, row by row.
    #[track_caller]
    #[doc(alias = "getTiles")]
    pub fn tiles(self, cx: &Ctx) -> Vec<(IVec2, Tile)> {
        self.content(cx).cells.iter().collect()
    }

    /// Each cell that is not empty and whose [box](crate::TileMap::cell_rect) overlaps `rect`, with its tile. Touching
    /// is not overlapping. It allocates nothing, so it suits collision tests.
    #[track_caller]
    pub fn tiles_in(self, cx: &Ctx, rect: impl Into<Rect>) -> impl Iterator<Item = (IVec2, Tile)> {
        let data = self.content(cx);
        let corners = rect.into().corners();
        let has_nan = corners.iter().any(|corner| corner.is_nan());
        let bounds = if has_nan { Bounds::EMPTY } else { Bounds::around(corners) };
        let cells = data.part.map.grid.cells_over(bounds, data.cells.area());
        cells.filter_map(|cell| Some((cell, data.cells.get(cell)?)))
    }

    /// Its custom properties.
    #[track_caller]
    pub fn properties(self, cx: &Ctx) -> MapProperties {
        self.content(cx).properties.clone()
    }
}
