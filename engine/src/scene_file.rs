//! Builds a scene from a JSON file. `docs/scene-files.md` describes the format.
//!
//! This file reads the top level, and each submodule reads one kind of object, with the tools in `scene_reader`. A new
//! type of node is a row of the table in `nodes.rs`, and a new action is a row of the table in `actions.rs`.

mod actions;
mod cameras;
mod nodes;
mod outline;
mod sprite;

use crate::base::{Budget, warn};
use crate::io::{files, text};
use crate::scene_reader::{JsonDocument, JsonField, SceneResources};
use crate::{Color, Config, Ctx, Error, Node, Result, Task, limits};
use glam::UVec2;
use std::path::{Path, PathBuf};
use std::{fmt, mem};

/// The newest format that this engine reads.
const VERSION: i32 = 1;
const KEYS: &[&str] = &["version", "size", "clear", "layers", "render_textures", "cameras", "nodes"];

/// A scene described in JSON. The manual's page on scene files has the format.
///
/// ```no_run
/// let file = husk2d::SceneFile::open("level.json")?;
/// husk2d::run(file.config(), |cx| file.build(cx))?;
/// # Ok::<(), husk2d::Error>(())
/// ```
pub struct SceneFile {
    document: JsonDocument,
    size: UVec2,
}

impl SceneFile {
    /// Reads the file, and checks its syntax, version and size. [`build`](Self::build) checks the rest.
    ///
    /// # Errors
    /// If it is missing, not JSON, of a newer version, or past a [limit](limits). The error names the line.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::decode(path.as_ref(), &files::read(path.as_ref(), limits::SCENE_FILE_BYTES)?)
    }

    /// As [`open`](Self::open), for a file among the game's [assets](crate::Assets).
    ///
    /// # Errors
    /// As for `open`.
    pub fn load(cx: &Ctx, path: impl AsRef<Path>) -> Result<Self> {
        Self::decode(path.as_ref(), &cx.read_within(path.as_ref(), limits::SCENE_FILE_BYTES)?)
    }

    fn decode(path: &Path, bytes: &[u8]) -> Result<Self> {
        let text = text::decode_exactly(bytes).map_err(|error| error.in_file(path))?;
        Self::parse(path.to_owned(), text.into_owned())
    }

    /// Reads a scene from memory. `path` names the scene in errors, and the paths within it start from that folder.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn from_text(path: impl AsRef<Path>, text: &str) -> Result<Self> {
        if text.len() > limits::SCENE_FILE_BYTES {
            return Err(limits::too_many_bytes("the scene", limits::SCENE_FILE_BYTES).in_file(path.as_ref()));
        }
        Self::parse(path.as_ref().to_owned(), text.trim_start_matches('\u{feff}').to_owned())
    }

    fn parse(path: PathBuf, text: String) -> Result<Self> {
        let document = JsonDocument::parse(path, text)?;
        let top = JsonField::top(&document);
        // Check the version before the keys, because a newer file is likely to have unknown keys.
        if let Some(field) = top.get("version") {
            match field.integer()? {
                1..=VERSION => {}
                newer if newer > VERSION => {
                    return Err(field.error(format!("{newer} is newer than this program, which reads up to {VERSION}")));
                }
                older => return Err(field.error(format!("there is no version {older}; the first is 1"))),
            }
        }
        top.allow_keys(&[KEYS])?;
        let size = top.require("size")?.pixel_size("screen")?;
        Ok(Self { document, size })
    }

    /// The scene's width and height, in units.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// A window of the scene's size, titled with the file's name.
    pub fn config(&self) -> Config {
        let title = self.document.path.file_name().unwrap_or_default().to_string_lossy();
        Config::new(title, self.size.x, self.size.y)
    }

    /// Adds the file's nodes under the root, and sets up its cameras. The first of them is [`Ctx::camera`], which
    /// is [reset](crate::Camera::reset), so that the file looks the same whatever was shown before.
    ///
    /// # Errors
    /// If a key or a value is wrong, or an image or a shader fails to load. The nodes and cameras then stay as they
    /// were.
    pub fn build(&self, cx: &mut Ctx) -> Result {
        self.build_nodes(cx).map(drop)
    }

    /// Opens and [builds](Self::build) a file, and again each time it changes while
    /// [hot reload](Ctx::set_hot_reload) is on.
    ///
    /// Each build removes the previous build's nodes, so [find](crate::Node::find) them by name rather than keeping
    /// their handles. If a changed file fails to build, the old nodes stay.
    ///
    /// # Errors
    /// If the first build fails.
    pub fn build_live(cx: &mut Ctx, path: impl AsRef<Path>) -> Result<Task> {
        let file = path.as_ref().to_owned();
        let mut built = Vec::new();
        let mut size = None;
        cx.load_live(path.as_ref(), move |cx| {
            let scene = Self::load(cx, &file)?;
            for old in mem::replace(&mut built, scene.build_nodes(cx)?) {
                old.remove(cx);
            }
            if size.replace(scene.size).is_some_and(|earlier| earlier != scene.size) {
                warn(Error::invalid("its `size` has changed, but an open window keeps its own").in_file(&file));
            }
            Ok(())
        })
    }

    /// Returns the children that were added to the root. If the build fails, they are removed again.
    fn build_nodes(&self, cx: &mut Ctx) -> Result<Vec<Node>> {
        let earlier_children = cx.root().children(cx).len();
        let budget = Budget::new("the scene's images", limits::SCENE_IMAGE_PIXELS, "pixels");
        let result = cx.with_pixel_budget(budget, |cx| self.add_to(cx));
        let added = cx.root().children(cx).split_off(earlier_children);
        result.inspect_err(|_| added.iter().for_each(|node| node.remove(cx))).map(|()| added)
    }

    fn add_to(&self, cx: &mut Ctx) -> Result {
        let top = JsonField::top(&self.document);
        let mut resources = SceneResources::declare(cx, &top)?;
        let cameras = top.read("cameras", |list| cameras::read(cx, &mut resources, list))?;
        let clear = if cameras.is_none() { top.read("clear", JsonField::color)? } else { None };
        if let Some(list) = top.get("nodes") {
            nodes::add_all(cx, &mut resources, &list, cx.root(), 1)?;
        }
        cx.camera().reset(cx);
        match cameras {
            Some(cameras) => cameras::set_up(cx, cameras),
            None => cx.camera().set_clear_color(cx, clear.unwrap_or(Color::BLACK)),
        }
        Ok(())
    }
}

impl fmt::Debug for SceneFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SceneFile").field(&self.document.path).finish()
    }
}
