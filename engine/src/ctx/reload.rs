//! Taking in saved files while the game runs.

use super::callbacks::Moment;
use super::{Ctx, Outcome, Task};
use crate::asset::Texture;
use crate::error::{Error, Result, warn};
use crate::files::{Inputs, Watch, WatchId};
use crate::scene::Content;
use glam::Vec2;
use std::any::Any;
use std::path::{Path, PathBuf};

/// The newest failure of whatever owns a watch.
pub(super) struct Failure {
    of: WatchId,
    error: Error,
}

/// # Hot reload
impl Ctx {
    /// Makes every texture and program follow its files, includes too, when they are saved. It is off at first.
    ///
    /// They change in place, so sprites and materials need no care, and uniforms keep their values. A sprite that had
    /// its image's size takes the new one. A save that does not load leaves the last good version, gives a warning, and
    /// stands in [`reload_errors`](Self::reload_errors) until it is mended.
    ///
    /// A window looks at the files ten times a second, and [`Headless`](crate::Headless) at each step. A change is
    /// taken in at the second look that finds it, so that a file is not read while it is being written.
    pub fn set_hot_reload(&mut self, on: bool) {
        self.library.hot_reload = on;
    }

    /// Whether [hot reload](Self::set_hot_reload) is on.
    pub fn is_hot_reloading(&self) -> bool {
        self.library.hot_reload
    }

    /// The saves that failed to load, oldest first, for showing on screen.
    pub fn reload_errors(&self) -> impl Iterator<Item = &Error> {
        self.reload_failures.iter().filter(|failure| failure.of.is_alive()).map(|failure| &failure.error)
    }

    /// While [hot reload](Self::set_hot_reload) is on, calls `callback` each time one of `paths` is saved.
    ///
    /// Its error does not end the game, but goes to [`reload_errors`](Self::reload_errors). After an error, it is
    /// also called when the file of a texture or a program that it asked for is saved.
    #[track_caller]
    pub fn on_file_change<State: 'static, R: Outcome>(
        &mut self,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        mut callback: impl FnMut(&mut State, &mut Ctx) -> R + 'static,
    ) -> Task {
        let paths: Vec<PathBuf> = paths.into_iter().map(|path| path.as_ref().to_owned()).collect();
        let watch = Watch::new(Inputs::of(&paths));
        self.register(move |state, cx, moment| {
            if matches!(moment, Moment::FileCheck) && watch.poll() {
                let mut inputs = Inputs::of(&paths);
                cx.library.asked_for.replace(Some(Inputs::default()));
                let result = callback(state, cx).into_result();
                inputs.extend(cx.library.asked_for.take().filter(|_| result.is_err()).unwrap_or_default());
                watch.replace(inputs);
                cx.record_reload(&watch, result);
            }
            Ok(())
        })
    }

    /// Textures and programs go first, so that a scene that is built again finds them fresh.
    pub(crate) fn reload_changed(&mut self, state: &mut dyn Any) -> Result {
        for texture in self.library.textures().into_iter().filter(|texture| texture.0.watch.poll()) {
            let old_size = texture.size(self).as_vec2();
            let result = self.library.reload_texture(&texture);
            self.record_reload(&texture.0.watch, result);
            self.resize_sprites(&texture, old_size);
        }
        for program in self.library.programs().into_iter().filter(|program| program.0.watch.poll()) {
            let result = self.library.reload_program(&program);
            self.record_reload(&program.0.watch, result);
        }
        self.callbacks.admit_new();
        self.call(state, Moment::FileCheck)
    }

    fn record_reload(&mut self, watch: &Watch, result: Result) {
        self.reload_failures.retain(|failure| failure.of.is_alive() && !failure.of.is(watch));
        if let Err(error) = result {
            warn(format!("the last good version stays: {error}"));
            self.reload_failures.push(Failure { of: watch.id(), error });
        }
    }

    fn resize_sprites(&mut self, texture: &Texture, old_size: Vec2) {
        let tree = &self.tree;
        let shows_whole = |id: &_| {
            matches!(&tree.get(*id).content, Content::Sprite(sprite) if sprite.frame == texture.into())
                && tree.get(*id).placement.size == Some(old_size)
        };
        let size = texture.size(self).as_vec2();
        for id in tree.subtree(tree.root()).filter(shows_whole).collect::<Vec<_>>() {
            self.tree.edit(id).placement.size = Some(size);
        }
    }
}
