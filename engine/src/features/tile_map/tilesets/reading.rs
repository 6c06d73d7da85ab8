//! Cutting tilesets into tiles.

use super::{Cel, TileKind, TileNotes, Tileset, Tilesets};
use crate::assets::Image;
use crate::base::error::{Error, Result, excerpt};
use crate::base::limits::MAP_TILES;
use crate::features::tile_map::Allowance;
use crate::features::tile_map::atlas::{self, Piece};
use crate::features::tile_map::documents::{Documents, interpret, plain, within};
use crate::features::tile_map::object::MapObject;
use crate::features::tile_map::properties::MapProperties;
use crate::features::tile_map::tile::GID_MASK;
use crate::features::tile_map::xml::Element;
use glam::{IVec2, UVec2, Vec2};
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use tiled::{FillMode, ObjectAlignment, TileRenderSize};

pub(in crate::features::tile_map) struct TilesetReader {
    tiles: BTreeMap<u32, Unpacked>,
    sets: Vec<Rc<Tileset>>,
    first_gids: HashMap<PathBuf, u32>,
    allowance: Allowance,
}

struct Unpacked {
    set: Rc<Tileset>,
    piece: Piece,
    notes: TileNotes,
}

impl TilesetReader {
    pub fn new() -> Self {
        let allowance = Allowance::new(MAP_TILES, "tiles in its tilesets");
        Self { tiles: BTreeMap::new(), sets: Vec::new(), first_gids: HashMap::new(), allowance }
    }

    /// Add them in order of gid: an old map's image may have grown into the next one's numbers.
    pub fn add(&mut self, documents: &mut Documents<'_>, element: Element, first_gid: u32) -> Result {
        documents.file_count.spend(1)?;
        if !(1..=GID_MASK).contains(&first_gid) {
            return Err(element.wrong("firstgid", "a tile's id"));
        }
        self.tiles.split_off(&first_gid);
        let Some(source) = element.get("source").map(Path::new) else {
            return self.add_embedded(documents, element, first_gid);
        };
        self.first_gids.insert(plain(source), first_gid);
        let element = documents.open(source, "tileset")?;
        self.add_embedded(documents, element, first_gid).map_err(within(&documents.folder.join(source)))
    }

    /// The first gid of a template's tileset, which is added if the map lacks it.
    pub fn find_or_add(&mut self, documents: &mut Documents<'_>, element: Element) -> Result<u32> {
        if let Some(known) = element.get("source").and_then(|source| self.first_gids.get(&plain(source.as_ref()))) {
            return Ok(*known);
        }
        let first_gid = self.tiles.last_key_value().map_or(1, |(last, _)| last + 1);
        self.add(documents, element, first_gid).map(|()| first_gid)
    }

    /// For a map that is made in code.
    pub fn add_image(&mut self, image: &Rc<Image>, tile_size: UVec2) -> Result {
        let set = Rc::new(Tileset::plain(1));
        self.sets.push(set.clone());
        self.cut(&set, image, tile_size, 0, 0)
    }

    pub fn finish(self, longest_side: u32) -> Result<Tilesets> {
        let frames = atlas::pack(&self.tiles.values().map(|tile| &tile.piece).collect::<Vec<_>>(), longest_side)?;
        let is_animated = self.tiles.values().any(|tile| !tile.notes.animation.is_empty());
        let kinds = self.tiles.into_iter().zip(frames).map(|((gid, Unpacked { set, piece, notes }), frame)| {
            let (uvs, size) = (frame.corner_uvs(), piece.size.as_vec2());
            TileKind { gid, set, frame, uvs, size, notes, hides_cell: Default::default() }
        });
        Ok(Tilesets { kinds: kinds.collect(), sets: self.sets, is_animated })
    }

    fn add_embedded(&mut self, documents: &mut Documents<'_>, mut element: Element, first_gid: u32) -> Result {
        let tile_size = UVec2::new(element.require("tilewidth")?, element.require("tileheight")?);
        // A collision shape is read as it stands.
        element.visit(&mut |element| {
            element.take("template");
            Ok(())
        })?;
        let read = interpret(&element, |loader, name| loader.load_tsx_tileset(name))?;
        let set = Rc::new(Tileset::read(&read, first_gid, documents.folder));
        self.sets.push(set.clone());
        if let Some(image) = &read.image {
            let cut = self.cut(&set, &documents.image(image)?, tile_size, read.margin, read.spacing);
            cut.map_err(|error| error.on_line(element.line))?;
        }
        // In order, so that the same file always gives the same error.
        for (id, tile) in read.tiles().collect::<BTreeMap<_, _>>() {
            let Some(gid) = set.gid(id) else { continue };
            if let (Some(image), Some(rect)) = (&tile.image, tile.image_rect) {
                self.allowance.spend(1)?;
                let piece = part_of(documents.image(image)?, rect).ok_or_else(|| {
                    element.error(format!("`{}` has its tile {id} outside that tile's image", excerpt(&set.name)))
                })?;
                self.tiles.insert(gid, Unpacked { set: set.clone(), piece, notes: TileNotes::default() });
            }
            if let Some(known) = self.tiles.get_mut(&gid) {
                known.notes = TileNotes::read(&tile, &set, known.piece.size.y as f32, documents.folder);
            }
        }
        Ok(())
    }

    fn cut(&mut self, set: &Rc<Tileset>, image: &Rc<Image>, size: UVec2, margin: u32, spacing: u32) -> Result {
        // As in Tiled and Cocos, no margin is needed after the last tile.
        let room = image.size().saturating_sub(UVec2::splat(margin));
        if size.min_element() == 0 || room.cmplt(size).any() {
            let (name, whole) = (excerpt(&set.name), image.size());
            return Err(Error::malformed(format!(
                "no tile of {}×{} px fits in the {}×{} px image of the tileset `{name}`",
                size.x, size.y, whole.x, whole.y
            )));
        }
        let pitch = size.saturating_add(UVec2::splat(spacing));
        let counts = (room - size) / pitch + 1;
        self.allowance.spend(counts.element_product() as usize)?;
        for (id, gid) in (0..counts.element_product()).map_while(|id| Some((id, set.gid(id)?))) {
            let top_left = UVec2::new(id % counts.x, id / counts.x) * pitch + margin;
            let piece = Piece { image: image.clone(), top_left, size };
            self.tiles.insert(gid, Unpacked { set: set.clone(), piece, notes: TileNotes::default() });
        }
        Ok(())
    }
}

/// A side of 0 is the image's.
fn part_of(image: Rc<Image>, tiled::ImageRect { x, y, width, height }: tiled::ImageRect) -> Option<Piece> {
    let (top_left, size) = (UVec2::try_from(IVec2::new(x, y)).ok()?, UVec2::try_from(IVec2::new(width, height)).ok()?);
    let room = image.size().saturating_sub(top_left);
    let size = UVec2::select(size.cmpeq(UVec2::ZERO), room, size.min(room));
    (size.min_element() > 0).then_some(Piece { image, top_left, size })
}

impl Tileset {
    pub fn gid(&self, id: u32) -> Option<u32> {
        self.first_gid.checked_add(id).filter(|gid| *gid <= GID_MASK)
    }

    fn plain(first_gid: u32) -> Self {
        let (name, properties, offset) = Default::default();
        Self { name, first_gid, properties, offset, fills_cell: false, keeps_aspect: false, alignment: None }
    }

    fn read(set: &tiled::Tileset, first_gid: u32, folder: &Path) -> Self {
        let alignment = match set.object_alignment {
            ObjectAlignment::Unspecified => None,
            ObjectAlignment::TopLeft => Some([0.0, 1.0]),
            ObjectAlignment::Top => Some([0.5, 1.0]),
            ObjectAlignment::TopRight => Some([1.0, 1.0]),
            ObjectAlignment::Left => Some([0.0, 0.5]),
            ObjectAlignment::Center => Some([0.5, 0.5]),
            ObjectAlignment::Right => Some([1.0, 0.5]),
            ObjectAlignment::BottomLeft => Some([0.0, 0.0]),
            ObjectAlignment::Bottom => Some([0.5, 0.0]),
            ObjectAlignment::BottomRight => Some([1.0, 0.0]),
        };
        Self {
            name: set.name.clone(),
            first_gid,
            properties: MapProperties::read(&set.properties, folder),
            offset: Vec2::new(set.offset_x as f32, -(set.offset_y as f32)),
            fills_cell: set.tile_render_size == TileRenderSize::Grid,
            keeps_aspect: set.fill_mode == FillMode::PreserveAspectFit,
            alignment: alignment.map(Vec2::from),
        }
    }
}

impl TileNotes {
    fn read(tile: &tiled::TileData, set: &Tileset, height: f32, folder: &Path) -> Self {
        let mut end = 0;
        let cel = |frame: &tiled::Frame| {
            end += u64::from(frame.duration);
            Cel { gid: set.gid(frame.tile_id).unwrap_or(0), end }
        };
        let shapes = tile.collision.iter().flat_map(|layer| layer.object_data());
        let to_tile = |point: Vec2| point.with_y(height - point.y);
        Self {
            class: (!tile.user_type.is_empty()).then(|| tile.user_type.as_str().into()),
            properties: MapProperties::read(&tile.properties, folder),
            shapes: shapes.map(|shape| MapObject::of_shape(shape, to_tile, folder)).collect(),
            animation: tile.animation.iter().flatten().map(cel).collect(),
        }
    }
}
