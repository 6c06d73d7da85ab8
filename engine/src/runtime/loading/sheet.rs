//! The public sprite sheet: loading one, and looking up its frames and animations. `assets/sheet.rs` has the parsers.

use crate::assets::sheet::{SheetLayout, natural_order};
use crate::base::limits::PROPERTY_LIST_BYTES;
use crate::base::{excerpt, suggest, warn};
use crate::io::files::candidate_paths;
use crate::{Animation, Ctx, Error, Result, SheetGrid, SpriteFrame, Texture};
use glam::Vec2;
use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// The extensions of the compressed GPU textures that packers write.
const GPU_FORMATS: [&str; 8] = ["pvr", "ccz", "gz", "pkm", "ktx", "ktx2", "astc", "dds"];

/// The frames that a packer put in one texture, by name.
///
/// Clones share the frames. Names are local to a sheet, and sprites from one sheet can share a draw call.
///
/// ```no_run
/// # use husk2d::{Ctx, Result, Sprite, SpriteSheet};
/// # fn scene(cx: &mut Ctx) -> Result {
/// let sheet = SpriteSheet::load(cx, "sprites.plist")?;
/// let fox = Sprite::new(cx, sheet.frame("fox_idle_1.png")?);
/// let run = sheet.animation("fox_run_", 0.08)?;
/// # Ok(()) }
/// ```
#[derive(Clone)]
#[doc(alias = "SpriteFrameCache", alias = "SpriteAtlas")]
pub struct SpriteSheet(Rc<SheetData>);

struct SheetData {
    file: Option<PathBuf>,
    layout: SheetLayout,
    /// One for each of the layout's entries. The maps hold indices into both lists.
    frames: Vec<SpriteFrame>,
    by_name: BTreeMap<String, usize>,
    by_alias: BTreeMap<String, usize>,
}

impl SpriteSheet {
    /// Loads a Cocos `.plist`, or TexturePacker's or Aseprite's JSON. The content decides the format.
    ///
    /// The texture is the one that the file names, or else the file's own name with `.png`. Each call reads the file
    /// again, so keep the sheet.
    ///
    /// # Errors
    /// If the file or its texture is missing or damaged, the texture is in a GPU format such as `.pvr.ccz`, or a frame
    /// reaches outside it.
    #[doc(alias = "addSpriteFramesWithFile")]
    pub fn load(cx: &Ctx, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::read(cx, path, |layout| {
            let texture =
                Texture::load(cx, texture_path(cx, path, layout)?).map_err(|cause| cause.in_part("its texture"))?;
            match texture.image().filter(|_| layout.is_premultiplied) {
                Some(image) => Texture::from_image(cx, Rc::unwrap_or_clone(image).unpremultiplied()),
                None => Ok(texture),
            }
        })
    }

    /// As [`load`](Self::load), but cuts the frames from `texture`, and ignores the texture that the file names.
    ///
    /// # Errors
    /// As for `load`, or if `texture` is a render texture.
    pub fn load_with_texture(cx: &Ctx, path: impl AsRef<Path>, texture: &Texture) -> Result<Self> {
        Self::read(cx, path.as_ref(), |_| Ok(texture.clone()))
    }

    /// Cuts `texture` into whole cells, row by row from the top left. They are named `0`, `1`, `2` and so on.
    ///
    /// # Errors
    /// If no cell fits, there are too many, or `texture` is a render texture.
    pub fn from_grid(cx: &Ctx, texture: &Texture, grid: SheetGrid) -> Result<Self> {
        Self::new(cx, None, grid.layout(texture.size(cx))?, texture)
    }

    fn read(cx: &Ctx, path: &Path, texture: impl FnOnce(&SheetLayout) -> Result<Texture>) -> Result<Self> {
        let sheet = SheetLayout::parse(&cx.read_within(path, PROPERTY_LIST_BYTES)?).and_then(|layout| {
            let texture = texture(&layout)?;
            Self::new(cx, Some(path.to_owned()), layout, &texture)
        });
        sheet.map_err(|error| error.in_file(path))
    }

    fn new(cx: &Ctx, file: Option<PathBuf>, layout: SheetLayout, texture: &Texture) -> Result<Self> {
        let frames = layout.frames(texture, cx.longest_texture_side())?;
        // Reversed, so that the first of two entries with the same name wins.
        let entries = || layout.entries.iter().zip(0..frames.len()).rev();
        let by_name = entries().map(|(entry, index)| (entry.name.clone(), index)).collect();
        let aliases = entries().flat_map(|(entry, index)| entry.aliases.iter().map(move |name| (name.clone(), index)));
        let by_alias = aliases.collect();
        Ok(Self(Rc::new(SheetData { file, layout, frames, by_name, by_alias })))
    }

    /// The frame with this name or alias.
    ///
    /// # Errors
    /// If there is none. The error suggests the likely name.
    #[doc(alias = "getSpriteFrameByName", alias = "getSpriteFrame")]
    pub fn frame(&self, name: &str) -> Result<SpriteFrame> {
        let Some(index) = self.index_of(name) else {
            let known = || self.names().chain(self.0.by_alias.keys().map(String::as_str));
            let advice = match known().find(|known| without_extension(known) == without_extension(name)) {
                Some(known) => format!("did you mean `{}`?", excerpt(known)),
                None => suggest(name, known()),
            };
            return Err(self.error(format!("there is no frame `{}`; {advice}", excerpt(name))));
        };
        Ok(self.0.frames[index].clone())
    }

    /// Whether a frame has this name or alias.
    pub fn has_frame(&self, name: &str) -> bool {
        self.index_of(name).is_some()
    }

    /// Every frame, in the file's order or the grid's.
    pub fn frames(&self) -> &[SpriteFrame] {
        &self.0.frames
    }

    /// The name of each of the [`frames`](Self::frames), without aliases.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> + DoubleEndedIterator {
        self.0.layout.entries.iter().map(|entry| entry.name.as_str())
    }

    /// Animates the frames whose names start with `prefix`, in numeric order: `run_2` comes before `run_10`. If no name
    /// matches, aliases are tried.
    ///
    /// # Errors
    /// If no name or alias matches.
    pub fn animation(&self, prefix: &str, seconds_each: f32) -> Result<Animation> {
        let mut found = [&self.0.by_name, &self.0.by_alias]
            .into_iter()
            .map(|names| names.iter().filter(|(name, _)| name.starts_with(prefix)).collect::<Vec<_>>())
            .find(|found| !found.is_empty())
            .ok_or_else(|| self.no_such_prefix(prefix))?;
        found.sort_by(|(a, _), (b, _)| natural_order(a, b));
        Ok(Animation::new(found.iter().map(|(_, index)| &self.0.frames[**index]), seconds_each))
    }

    /// Animates one cycle of an Aseprite tag, in the tag's direction and with each frame's own duration.
    ///
    /// # Errors
    /// If there is no such tag.
    pub fn tagged_animation(&self, tag: &str) -> Result<Animation> {
        let Some(found) = self.0.layout.tags.iter().find(|known| known.name == tag) else {
            return Err(self.error(format!("there is no tag `{}`; {}", excerpt(tag), suggest(tag, self.tags()))));
        };
        Ok(self.animate(found.indices()))
    }

    /// Animates every frame in order, with Aseprite's durations. In other formats each frame lasts 0.1 s.
    pub fn whole_animation(&self) -> Animation {
        self.animate(0..self.0.frames.len())
    }

    /// The names of the sheet's Aseprite tags.
    pub fn tags(&self) -> impl ExactSizeIterator<Item = &str> + DoubleEndedIterator {
        self.0.layout.tags.iter().map(|tag| tag.name.as_str())
    }

    fn animate(&self, indices: impl IntoIterator<Item = usize>) -> Animation {
        let SheetData { frames, layout, .. } = &*self.0;
        Animation::with_delays(indices.into_iter().map(|index| (&frames[index], layout.entries[index].seconds)))
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        self.0.by_name.get(name).or_else(|| self.0.by_alias.get(name)).copied()
    }

    fn no_such_prefix(&self, prefix: &str) -> Error {
        let names = self.0.by_name.keys().map(|name| without_extension(name).trim_end_matches(char::is_numeric));
        let mut prefixes: Vec<&str> = names.collect();
        prefixes.dedup();
        self.error(format!("no frame's name starts with `{}`; {}", excerpt(prefix), suggest(prefix, prefixes)))
    }

    fn error(&self, message: String) -> Error {
        match &self.0.file {
            Some(file) => Error::invalid(message).in_file(file),
            None => Error::invalid(message),
        }
    }
}

impl SpriteFrame {
    /// The picture's width and height before trimming. A new sprite has this size.
    #[doc(alias = "getOriginalSize")]
    pub fn size(&self, cx: &Ctx) -> Vec2 {
        self.natural_size().unwrap_or(cx.screen_size())
    }
}

impl fmt::Debug for SpriteSheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SpriteSheet").field("file", &self.0.file).field("frames", &self.0.frames.len()).finish()
    }
}

fn without_extension(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

fn texture_path(cx: &Ctx, sheet: &Path, layout: &SheetLayout) -> Result<PathBuf> {
    let default_path = sheet.with_extension("png");
    let Some(name) = &layout.texture else { return Ok(default_path) };
    let extension = Path::new(name).extension().unwrap_or_default();
    if GPU_FORMATS.iter().any(|format| extension.eq_ignore_ascii_case(format)) {
        return Err(Error::malformed(format!(
            "its texture `{}` is in a GPU format that is not supported; publish the sheet with a PNG",
            excerpt(name)
        )));
    }
    // `hero-hd.plist` may name `hero.png`, and leave the suffix for cocos2d-iphone to add.
    let real = layout.real_texture.as_ref().filter(|real| Path::new(real).file_stem() == sheet.file_stem());
    let mut candidates = real.into_iter().chain([name]).flat_map(|name| candidate_paths(name, sheet));
    Ok(match candidates.find(|path| cx.has_file(path)) {
        Some(path) => path,
        // The sheet and its texture were probably renamed after packing.
        None if cx.has_file(&default_path) => {
            warn(format!("{}: `{}` is missing, so {} is used", sheet.display(), excerpt(name), default_path.display()));
            default_path
        }
        None => cx.find_referenced_file(name, sheet),
    })
}
