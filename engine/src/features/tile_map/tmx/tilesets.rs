//! Reads `<tileset>`s, whether they are in the map or in TSX files.

use super::objects::read_object;
use super::xml::parse_number;
use super::{MapLoader, XmlElement, read_properties};
use crate::base::excerpt;
use crate::features::tile_map::cells::GID_MASK;
use crate::features::tile_map::tilesets::{TileAnimationFrame, TileAtlasBuilder, TileDetails, Tileset};
use crate::{PixelRect, Result, Tile};
use glam::{UVec2, Vec2};
use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

/// The [`Tileset::object_anchor`] for each `objectalignment`.
const OBJECT_ANCHORS: &[(&str, Option<[f32; 2]>)] = &[
    ("unspecified", None),
    ("topleft", Some([0.0, 1.0])),
    ("top", Some([0.5, 1.0])),
    ("topright", Some([1.0, 1.0])),
    ("left", Some([0.0, 0.5])),
    ("center", Some([0.5, 0.5])),
    ("right", Some([1.0, 0.5])),
    ("bottomleft", Some([0.0, 0.0])),
    ("bottom", Some([0.5, 0.0])),
    ("bottomright", Some([1.0, 0.0])),
];

impl MapLoader<'_> {
    pub(super) fn read_tilesets(&mut self, map: XmlElement<'_>, atlas: &mut TileAtlasBuilder) -> Result {
        let mut numbered = Vec::new();
        for tileset in map.children("tileset") {
            match tileset.required("firstgid").and_then(|first_gid| check_first_gid(tileset, first_gid)) {
                Ok(first_gid) => numbered.push((first_gid, tileset)),
                Err(fault) => atlas.broken.unnumbered_tileset = Some(tileset.warn(fault)),
            }
        }
        numbered.sort_by_key(|(first_gid, _)| *first_gid);
        numbered.into_iter().try_for_each(|(first_gid, tileset)| self.add_tileset(tileset, first_gid, atlas))
    }

    /// Returns the map's first gid for a template's tileset, and adds that tileset if the map lacks it.
    pub(super) fn find_or_add_tileset(&mut self, element: XmlElement<'_>, atlas: &mut TileAtlasBuilder) -> Result<u32> {
        let path = element.filled("source").map(|source| normalize(&self.locate(element, source)));
        if let Some(known) = path.and_then(|path| self.first_gids.get(&path)) {
            return Ok(*known);
        }
        let first_gid = check_first_gid(element, atlas.next_free_gid())?;
        self.add_tileset(element, first_gid, atlas).map(|()| first_gid)
    }

    /// `element` either is the tileset, or links to a TSX file.
    fn add_tileset(&mut self, element: XmlElement<'_>, first_gid: u32, atlas: &mut TileAtlasBuilder) -> Result {
        let Some(source) = element.filled("source") else { return self.read_tileset(element, first_gid, atlas) };
        let path = self.locate(element, source);
        self.first_gids.insert(normalize(&path), first_gid);
        let path = self.cx.screen_variant(&path, self.path).unwrap_or(path);
        if let Err(fault) = self.read_xml(&path, "tileset", |loader, root| loader.read_tileset(root, first_gid, atlas))
        {
            atlas.add_broken_tileset(first_gid, element.tolerate(fault)?);
        }
        Ok(())
    }

    /// The tile count, columns and image size are ignored, because old files omit them or have them wrong.
    fn read_tileset(&mut self, element: XmlElement<'_>, first_gid: u32, atlas: &mut TileAtlasBuilder) -> Result {
        let offset = element.child("tileoffset").map_or(Vec2::ZERO, |offset| offset.vector("x", "y", Vec2::ZERO));
        let tileset = atlas.add_tileset(Tileset {
            name: element.get("name").unwrap_or_default().to_owned(),
            first_gid,
            properties: read_properties(element),
            offset: offset.with_y(-offset.y),
            fills_cell: element.choice("tilerendersize", &[("tile", false), ("grid", true)]),
            keeps_aspect: element.choice("fillmode", &[("stretch", false), ("preserve-aspect-fit", true)]),
            object_anchor: element.choice("objectalignment", OBJECT_ANCHORS).map(Vec2::from),
        });
        if let Err(fault) = self.cut_image(element, &tileset, atlas) {
            atlas.broken.tilesets.insert(first_gid, Some(element.tolerate(fault)?));
        }
        let stated_height = element.get("tileheight").and_then(parse_number).unwrap_or(0.0);
        let tiles = element.children("tile").filter_map(|tile| Some((tileset.gid(tile_id(tile)?)?, tile)));
        for (gid, tile) in tiles.collect::<BTreeMap<_, _>>() {
            if let Err(fault) = self.add_own_image(tile, gid, &tileset, atlas) {
                atlas.broken.single_tiles.insert(gid, tile.tolerate(fault)?);
            }
            if let Some(unpacked) = atlas.tiles.get_mut(&gid) {
                unpacked.details = read_details(tile, &tileset, unpacked.region.size.y as f32);
            } else if atlas.broken.cause(Tile::new(gid)).is_some() {
                atlas.add_broken_details(gid, read_details(tile, &tileset, stated_height))?;
            }
        }
        Ok(())
    }

    /// Adds the tiles of the tileset's one image, if it has one.
    fn cut_image(&mut self, element: XmlElement<'_>, tileset: &Rc<Tileset>, atlas: &mut TileAtlasBuilder) -> Result {
        let Some(image) = self.image(element)?.and_then(|texture| texture.image()) else { return Ok(()) };
        let tile_size = element.pair("tilewidth", "tileheight").into();
        let margin = element.integer("margin").unwrap_or(0);
        let spacing = element.integer("spacing").unwrap_or(0);
        atlas.cut(tileset, &image, tile_size, margin, spacing).map_err(|error| error.on_line(element.line()))
    }

    /// Adds a `<tile>` that has an image of its own.
    fn add_own_image(
        &mut self,
        tile: XmlElement<'_>,
        gid: u32,
        tileset: &Rc<Tileset>,
        atlas: &mut TileAtlasBuilder,
    ) -> Result {
        let Some(image) = self.image(tile)?.and_then(|texture| texture.image()) else { return Ok(()) };
        let id = gid - tileset.first_gid;
        let outside = || tile.error(format!("{id} of `{}` lies outside its image", excerpt(&tileset.name)));
        let region = read_region(tile, image.size()).ok_or_else(outside)?;
        atlas.add_tile(tileset, gid, image, region)
    }
}

fn check_first_gid(tileset: XmlElement<'_>, gid: u32) -> Result<u32> {
    if (1..=GID_MASK).contains(&gid) { Ok(gid) } else { Err(tileset.bad_value("firstgid", "a tile's id")) }
}

fn tile_id(tile: XmlElement<'_>) -> Option<u32> {
    tile.required("id").map_err(|fault| tile.warn(fault)).ok()
}

/// The part of its own image that a `<tile>` shows, or `None` if that is empty. A side of 0 extends to the edge.
fn read_region(tile: XmlElement<'_>, image_size: UVec2) -> Option<PixelRect> {
    let origin = UVec2::from(tile.pair("x", "y"));
    let size = UVec2::from(tile.pair("width", "height"));
    let room = image_size.saturating_sub(origin);
    let size = UVec2::select(size.cmpeq(UVec2::ZERO), room, size.min(room));
    (size.min_element() > 0).then_some(PixelRect { origin, size })
}

fn read_details(tile: XmlElement<'_>, tileset: &Tileset, height: f32) -> TileDetails {
    let class = tile.class().filter(|class| !class.is_empty()).map(Into::into);
    let mut details = TileDetails { class, properties: read_properties(tile), ..TileDetails::default() };
    for shape in tile.child("objectgroup").iter().flat_map(|group| group.children("object")) {
        details.shapes.push(read_object(shape, None).place_shape(|point| point.with_y(height - point.y)));
    }
    let mut end = 0;
    for frame in tile.child("animation").iter().flat_map(|animation| animation.children("frame")) {
        let [id, duration]: [u32; 2] = frame.pair("tileid", "duration");
        end += u64::from(duration);
        details.animation.push(TileAnimationFrame { gid: tileset.gid(id).unwrap_or(0), end });
    }
    details
}

/// Removes `.` and `..`, so that a map and a template in different folders spell a tileset's path alike.
fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir if normal.file_name().is_some() => drop(normal.pop()),
            Component::CurDir => {}
            _ => normal.push(part),
        }
    }
    normal
}
