//! The files of one map, read within its limits.

use super::xml::Element;
use super::{Allowance, tidy};
use crate::assets::Image;
use crate::base::error::{Error, Result, excerpt};
use crate::base::limits::{MAP_BYTES, MAP_ELEMENTS, MAP_FILES, MAP_IMAGE_PIXELS};
use crate::io::files::{folder_of, place_of};
use std::collections::hash_map::{Entry, HashMap};
use std::io::{self, Cursor};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;
use tiled::{DefaultResourceCache, Loader, ResourceReader};

/// cocos2d-iphone's names for the versions of a file for other screens.
const SCREEN_SUFFIXES: [&str; 3] = ["-hd", "-ipad", "-ipadhd"];

/// Where files come from.
pub(crate) trait Files {
    fn bytes(&self, path: &Path, limit: usize) -> Result<Vec<u8>>;
    fn image(&self, path: &Path) -> Result<Image>;
    fn has(&self, path: &Path) -> bool;
    fn longest_side(&self) -> u32;
}

/// Every `source` is relative to the map's folder.
pub(super) struct Documents<'a> {
    pub files: &'a dyn Files,
    pub folder: &'a Path,
    /// The one that the map's name ends with.
    screen_suffix: Option<&'static str>,
    pub bytes: Allowance,
    pub elements: Allowance,
    pub file_count: Allowance,
    pixels: Allowance,
    /// Each costs a search of the disk, whether it is read or not.
    names: Allowance,
    /// Where each file is, by where it was said to be.
    places: HashMap<PathBuf, PathBuf>,
    images: HashMap<(PathBuf, Option<[u8; 3]>), Rc<Image>>,
}

impl<'a> Documents<'a> {
    pub fn new(files: &'a dyn Files, map: &Path, folder: &'a Path) -> Self {
        let name = map.file_stem().unwrap_or_default().to_string_lossy();
        Self {
            files,
            folder,
            screen_suffix: SCREEN_SUFFIXES.into_iter().find(|suffix| name.ends_with(suffix)),
            bytes: Allowance::new(MAP_BYTES, "bytes, with its tilesets and each use of a template"),
            elements: Allowance::new(MAP_ELEMENTS, "XML elements"),
            file_count: Allowance::new(MAP_FILES, "tilesets, templates and images"),
            pixels: Allowance::new(MAP_IMAGE_PIXELS, "pixels in its images"),
            names: Allowance::new(MAP_FILES, "names of files"),
            places: HashMap::new(),
            images: HashMap::new(),
        }
    }

    pub fn open(&mut self, source: &Path, root: &str) -> Result<Element> {
        let path = self.folder.join(source);
        let bytes = self.files.bytes(&path, MAP_BYTES)?;
        self.parse(&bytes, source, root).map_err(within(&path))
    }

    /// `source` leads from the map's folder to the document.
    pub fn parse(&mut self, bytes: &[u8], source: &Path, root: &str) -> Result<Element> {
        self.bytes.spend(bytes.len())?;
        let (text, _, is_misread) = encoding_rs::UTF_8.decode(bytes);
        let mut element = Element::parse(&text, &mut self.elements)?;
        if element.name != root {
            return Err(element.error(format!("starts the file, where a Tiled {root} has <{root}>")));
        }
        if is_misread {
            element.visit(&mut |element| element.refuse_misread_text())?;
        }
        let folder = folder_of(source);
        element.visit(&mut |element| {
            tidy::tidy(element, &folder)?;
            self.find_links(element, source)
        })?;
        Ok(element)
    }

    /// Makes each link one from the map's folder to where the file is.
    fn find_links(&mut self, element: &mut Element, owner: &Path) -> Result {
        for key in ["source", "template"] {
            let Some(name) = element.take(key).map(|name| name.replace('\\', "/")) else { continue };
            let place = match self.places.entry(folder_of(owner).join(&name)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(unknown) => {
                    self.names.spend(1)?;
                    unknown.insert(place_of(&name, owner, |place| self.files.has(&self.folder.join(place))))
                }
            };
            element.set(key, place.display());
        }
        Ok(())
    }

    /// With its colour key cleared.
    pub fn image(&mut self, image: &tiled::Image) -> Result<Rc<Image>> {
        let color_key = image.transparent_colour.map(|key| [key.red, key.green, key.blue]);
        let key = (image.source.clone(), color_key);
        if let Some(known) = self.images.get(&key) {
            return Ok(known.clone());
        }
        self.file_count.spend(1)?;
        let mut pixels = self.files.image(&self.image_path(&image.source))?;
        self.pixels.spend(pixels.size().element_product() as usize)?;
        if let Some(color_key) = color_key {
            pixels.pixels_mut().iter_mut().filter(|pixel| pixel[..3] == color_key).for_each(|pixel| *pixel = [0; 4]);
        }
        Ok(self.images.entry(key).or_insert(Rc::new(pixels)).clone())
    }

    /// cocos2d-iphone's `level-hd.tmx` names `tiles.png`, and means `tiles-hd.png`.
    fn image_path(&self, source: &Path) -> PathBuf {
        let path = self.folder.join(source);
        let with_suffix = |suffix| {
            Some(path.with_file_name(format!(
                "{}{suffix}.{}",
                path.file_stem()?.display(),
                path.extension()?.display()
            )))
        };
        self.screen_suffix.and_then(with_suffix).filter(|other| self.files.has(other)).unwrap_or(path)
    }
}

/// Blames `path`. An error that is another file's keeps that name too.
pub(super) fn within(path: &Path) -> impl Fn(Error) -> Error {
    move |error| match error.file() {
        Some(other) if other != path => Error::new(error.kind(), error).in_file(path),
        _ => error.in_file(path),
    }
}

/// One spelling for the paths that reach a file through different folders.
pub(super) fn plain(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut plain, part| {
        match part {
            Component::ParentDir if plain.file_name().is_some() => drop(plain.pop()),
            Component::CurDir => {}
            _ => plain.push(part),
        }
        plain
    })
}

/// Serves one document once, so that `tiled` can follow no link: it would follow a circle of them for ever.
pub(super) struct OneDocument(Option<String>);

impl ResourceReader for OneDocument {
    type Resource = Cursor<String>;
    type Error = io::Error;

    fn read_from(&mut self, _: &Path) -> io::Result<Self::Resource> {
        self.0.take().map(Cursor::new).ok_or_else(|| io::Error::other("a link is not allowed here"))
    }
}

pub(super) fn interpret<T>(
    element: &Element,
    load: impl FnOnce(&mut Loader<DefaultResourceCache, OneDocument>, &'static str) -> tiled::Result<T>,
) -> Result<T> {
    let mut text = String::new();
    element.write(&mut text);
    // A name with no folder leaves the paths as they are.
    let loaded = load(&mut Loader::with_reader(OneDocument(Some(text))), "document");
    loaded.map_err(|cause| element.error(format!("or something in it is wrong: {}", excerpt(&cause.to_string()))))
}
