//! Hot reload: loading files again when they change while the game runs.

use super::asset_cache::AskedFor;
use super::callbacks::{CallbackArg, Phase};
use crate::base::warn;
use crate::io::files::{FileWatch, WatchId, WatchedFiles};
use crate::tree::Content;
use crate::{Ctx, Error, Outcome, Result, Task, Texture};
use glam::Vec2;
use std::any::Any;
use std::path::{Path, PathBuf};

/// The error from the latest reload of one texture, program or callback.
pub(super) struct ReloadFailure {
    watch: WatchId,
    error: Error,
}

/// # Hot reload
impl Ctx {
    /// Reloads each texture and program when its files change, including shader includes. It is off by default.
    ///
    /// They change in place, so sprites and materials stay valid, and uniforms keep their values. A sprite that had its
    /// image's size takes the new size. If a file fails to load, the last good version stays, a warning is logged, and
    /// the error is listed in [`reload_errors`](Self::reload_errors) until the file is fixed.
    ///
    /// A window polls the files ten times a second, and [`Headless`](crate::Headless) at each step. A changed file is
    /// reloaded once two polls in a row agree, so that it is not read while it is being written.
    pub fn set_hot_reload(&mut self, on: bool) {
        self.asset_cache.hot_reload = on;
    }

    /// Whether [hot reload](Self::set_hot_reload) is on.
    pub fn has_hot_reload(&self) -> bool {
        self.asset_cache.hot_reload
    }

    /// The errors of files that failed to reload, oldest first, for showing on screen.
    pub fn reload_errors(&self) -> impl Iterator<Item = &Error> {
        self.reload_failures.iter().filter(|failure| failure.watch.is_alive()).map(|failure| &failure.error)
    }

    /// While [hot reload](Self::set_hot_reload) is on, calls `callback` each time one of `paths` changes.
    ///
    /// An error from the callback goes to [`reload_errors`](Self::reload_errors), and does not end the game.
    ///
    /// After each call, the files of any sheet, font, map, emitter or sound that the callback loaded are watched too.
    /// After a call that failed, so are the files of the textures and programs that it asked for.
    #[track_caller]
    pub fn on_file_change<State: 'static, R: Outcome>(
        &mut self,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        mut callback: impl FnMut(&mut State, &mut Ctx) -> R + 'static,
    ) -> Task {
        let paths: Vec<PathBuf> = paths.into_iter().map(|path| path.as_ref().to_owned()).collect();
        let watch = FileWatch::new(WatchedFiles::of(&self.asset_cache.assets, &paths));
        self.reload_on_change(paths, watch, move |state, cx| callback(state, cx).into_result())
    }

    /// Calls `load` now, and again whenever [`on_file_change`](Self::on_file_change) would.
    pub(crate) fn load_live(
        &mut self,
        path: &Path,
        mut load: impl FnMut(&mut Ctx) -> Result + 'static,
    ) -> Result<Task> {
        let paths = vec![path.to_owned()];
        let watch = FileWatch::default();
        self.load_and_watch(&paths, &watch, &mut load)?;
        Ok(self.reload_on_change(paths, watch, move |_: &mut (), cx| load(cx)))
    }

    #[track_caller]
    fn reload_on_change<State: 'static>(
        &mut self,
        paths: Vec<PathBuf>,
        watch: FileWatch,
        mut load: impl FnMut(&mut State, &mut Ctx) -> Result + 'static,
    ) -> Task {
        self.register_plain(self.tree.root(), Phase::FileCheck, move |state, cx| {
            if watch.poll() {
                let result = cx.load_and_watch(&paths, &watch, |cx| load(state, cx));
                cx.record_reload(&watch, result);
            }
        })
    }

    /// Calls `load`, then makes `watch` cover `paths` and the files that `load` read.
    fn load_and_watch(
        &mut self,
        paths: &[PathBuf],
        watch: &FileWatch,
        load: impl FnOnce(&mut Ctx) -> Result,
    ) -> Result {
        let assets = &self.asset_cache.assets;
        let asked_for = AskedFor { reloading: WatchedFiles::none(assets), read_once: WatchedFiles::of(assets, paths) };
        let outer = self.asset_cache.asked_for.replace(Some(asked_for));
        let result = load(self);
        if let Some(AskedFor { reloading, mut read_once }) = self.asset_cache.asked_for.replace(outer) {
            // Textures and programs reload themselves. But if the load failed, a change to one of them may be the fix.
            if result.is_err() {
                read_once.extend(reloading);
            }
            watch.replace(read_once);
        }
        result
    }

    /// Polls every watched file. Textures and programs reload first, so that a rebuilt scene uses the new ones.
    pub(crate) fn reload_changed(&mut self, state: &mut dyn Any) -> Result {
        for texture in self.asset_cache.textures().into_iter().filter(|texture| texture.0.watch.poll()) {
            let old_size = texture.size(self).as_vec2();
            let result = self.asset_cache.reload_texture(&texture);
            self.record_reload(&texture.0.watch, result);
            self.resize_sprites(&texture, old_size);
        }
        for program in self.asset_cache.programs().into_iter().filter(|program| program.0.watch.poll()) {
            let result = self.asset_cache.reload_program(&program);
            self.record_reload(&program.0.watch, result);
        }
        self.callbacks.admit_new();
        self.call(state, Phase::FileCheck, CallbackArg::Nothing)
    }

    fn record_reload(&mut self, watch: &FileWatch, result: Result) {
        self.reload_failures.retain(|failure| failure.watch.is_alive() && !failure.watch.is(watch));
        if let Err(error) = result {
            warn(format!("the last good version stays: {error}"));
            self.reload_failures.push(ReloadFailure { watch: watch.id(), error });
        }
    }

    /// Resizes the sprites that showed all of `texture` at its old size.
    fn resize_sprites(&mut self, texture: &Texture, old_size: Vec2) {
        let tree = &self.tree;
        let shows_whole = |id: &_| {
            matches!(&tree.get(*id).content, Content::Sprite(sprite) if sprite.frame == texture.into())
                && tree.get(*id).placement.size == Some(old_size)
        };
        let size = texture.size(self).as_vec2();
        for id in tree.all().filter(shows_whole).collect::<Vec<_>>() {
            self.tree.edit(id).placement.size = Some(size);
        }
    }
}
