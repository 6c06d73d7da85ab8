//! Loads a map, and finds and reads the tilesets, templates and images that it links to.

use super::data::{MAP_PIXELS, MapData};
use super::tmx::{self, XmlElement};
use crate::base::Budget;
use crate::base::limits::MAP_BYTES;
use crate::{Color, Ctx, Error, Image, Result};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// cocos2d-iphone's suffixes for the versions of a file that are made for other screens.
const SCREEN_SUFFIXES: [&str; 3] = ["-hd", "-ipad", "-ipadhd"];
/// Each linked file costs a search of the disk, so a map that fits in `MAP_BYTES` could otherwise load for minutes.
const MAX_LINKED_FILES: usize = 16_384;

impl MapData {
    pub fn load(cx: &Ctx, path: &Path) -> Result<Self> {
        Self::parse(cx, &cx.read_within(path, MAP_BYTES)?, path)
    }

    /// Reads `bytes` as if they were the file at `path`.
    pub fn parse(cx: &Ctx, bytes: &[u8], path: &Path) -> Result<Self> {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let mut loader = MapLoader {
            cx,
            path,
            screen_suffix: SCREEN_SUFFIXES.into_iter().find(|suffix| name.ends_with(suffix)),
            byte_budget: Budget::new("the map, its tilesets and each use of a template", MAP_BYTES, "bytes"),
            file_budget: Budget::new("the map's tilesets, templates and images", MAX_LINKED_FILES, "files"),
            pixel_budget: Budget::new("the map's images", MAP_PIXELS, "pixels"),
            images: HashMap::new(),
        };
        loader.byte_budget.spend(bytes.len()).map_err(blame(path))?;
        tmx::parse_xml(bytes, path, "map", |root| tmx::read_map(&mut loader, root)).map_err(blame(path))
    }
}

/// The state of one map's loading.
pub(super) struct MapLoader<'a> {
    pub cx: &'a Ctx,
    /// The map's own file.
    pub path: &'a Path,
    /// The suffix that the map's own name ends with.
    screen_suffix: Option<&'static str>,
    pub byte_budget: Budget,
    file_budget: Budget,
    pixel_budget: Budget,
    /// By the path as written, and the colour key.
    images: HashMap<(PathBuf, Option<[u8; 4]>), Rc<Image>>,
}

impl MapLoader<'_> {
    /// Finds the file that `link` names. If there is none at that path, it looks beside the file that holds `link`.
    pub fn locate(&self, link: XmlElement<'_>, name: &str) -> PathBuf {
        self.cx.find_referenced_file(&name.replace('\\', "/"), link.file)
    }

    /// Parses a TSX or TX file, and passes its root element to `read`. Errors name the file.
    pub fn read_xml<T>(
        &mut self,
        path: &Path,
        root_name: &str,
        read: impl FnOnce(&mut Self, XmlElement<'_>) -> Result<T>,
    ) -> Result<T> {
        self.file_budget.spend(1)?;
        let bytes = self.cx.read_within(path, MAP_BYTES)?;
        self.byte_budget.spend(bytes.len())?;
        tmx::parse_xml(&bytes, path, root_name, |root| read(self, root)).map_err(blame(path))
    }

    /// Loads the image of `parent`'s `<image>` child, if it has one. Pixels of the colour key become transparent.
    pub fn image(&mut self, parent: XmlElement<'_>) -> Result<Option<Rc<Image>>> {
        // Tiled writes an empty `source` when no image has been chosen.
        let Some(link) = parent.children("image").rfind(|image| image.get("source") != Some("")) else {
            return Ok(None);
        };
        let Some(source) = link.get("source") else {
            return Err(link.error("has no `source`; an image stored inside the file is not supported"));
        };
        let color_key = link.color("trans")?.map(Color::to_bytes);
        let cache_key = (link.resolve(source), color_key);
        if let Some(known) = self.images.get(&cache_key) {
            return Ok(Some(known.clone()));
        }
        self.file_budget.spend(1)?;
        let path = self.locate(link, source);
        let mut image = Image::load(self.cx, self.screen_variant(&path).unwrap_or(path))?;
        self.pixel_budget.spend(image.size().element_product() as usize)?;
        if let Some(key) = color_key {
            image.pixels_mut().iter_mut().filter(|pixel| pixel[..3] == key[..3]).for_each(|pixel| *pixel = [0; 4]);
        }
        Ok(Some(self.images.entry(cache_key).or_insert(Rc::new(image)).clone()))
    }

    /// In cocos2d-iphone, `level-hd.tmx` names `tiles.png` but means `tiles-hd.png`, if that file exists.
    fn screen_variant(&self, image: &Path) -> Option<PathBuf> {
        let name = format!("{}{}.{}", image.file_stem()?.display(), self.screen_suffix?, image.extension()?.display());
        Some(image.with_file_name(name)).filter(|variant| self.cx.has_file(variant))
    }
}

/// Attributes an error to `path`. An error from a linked file keeps that file's name and line in its message.
fn blame(path: &Path) -> impl Fn(Error) -> Error {
    move |error| match error.file() {
        Some(linked) if linked != path => Error::new(error.kind(), error).in_file(path),
        _ => error.in_file(path),
    }
}
