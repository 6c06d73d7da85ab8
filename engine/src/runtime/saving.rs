//! The public API for saves. `io/saves.rs` does the reading and writing.

use crate::base::warn;
use crate::io::saves::{SaveSchema, Saves};
use crate::{Config, Ctx, OldSave, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::borrow::Cow;
use std::fmt;
use std::path::PathBuf;

/// Names a value of type `T` that is kept between runs, as a JSON file in the player's data folder.
///
/// ```
/// use husk2d::{Config, Headless, Save};
/// use serde::{Deserialize, Serialize};
///
/// #[derive(Default, Serialize, Deserialize)]
/// struct Records {
///     best: u32,
/// }
///
/// const RECORDS: Save<Records> = Save::new("records");
///
/// Headless::new(Config::new("Coins", 4, 4), |cx| {
///     let mut records = RECORDS.load(cx);
///     records.best = records.best.max(120);
///     RECORDS.store(cx, &records)
/// })?;
/// # Ok::<(), husk2d::Error>(())
/// ```
///
/// A file that is damaged, or does not fit `T`, is moved aside and reported. A file from a newer version of
/// the game is never moved or overwritten. [`Headless`](crate::Headless) uses a temporary folder, unless
/// [told otherwise](crate::Config::with_save_folder).
#[doc(alias = "UserDefault", alias = "localStorage")]
pub struct Save<T> {
    name: Cow<'static, str>,
    schema: SaveSchema<T>,
}

impl<T> Save<T> {
    /// A save at version 1. Any text will do as its name. Nothing is read or written yet.
    pub const fn new(name: &'static str) -> Self {
        Self { name: Cow::Borrowed(name), schema: SaveSchema { version: 1, migration: None } }
    }

    /// The same kind of save under another name, such as a slot's or a player's.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: Cow::Owned(name.into()), ..self }
    }

    /// Sets the version. Raise it when `T` changes. A file with an older version is loaded through `migrate`, and is
    /// unchanged until the next [`store`](Self::store). If `migrate` fails, the file counts as damaged.
    ///
    /// ```
    /// # use husk2d::Save;
    /// # #[derive(serde::Serialize, serde::Deserialize)]
    /// # struct Records { best: u32, runs: u32 }
    /// // Version 1 was a bare number.
    /// const RECORDS: Save<Records> =
    ///     Save::new("records").with_version(2, |old| Ok(Records { best: old.read()?, runs: 0 }));
    /// ```
    #[must_use]
    pub const fn with_version(mut self, version: u32, migrate: fn(&OldSave<'_>) -> Result<T>) -> Self {
        self.schema = SaveSchema { version, migration: Some(migrate) };
        self
    }

    /// Whether the save's file exists, even if it is damaged.
    pub fn exists(&self, cx: &Ctx) -> bool {
        cx.saves.existing(&self.name).is_some()
    }

    /// The path of the save's file, whether or not the file exists.
    ///
    /// # Errors
    /// If there is no folder for saves.
    #[doc(alias = "getXMLFilePath", alias = "getWritablePath")]
    pub fn path(&self, cx: &Ctx) -> Result<PathBuf> {
        Ok(cx.saves.file(&self.name)?.path)
    }

    /// Deletes the save's file if there is one, whatever it holds. Files that were moved aside stay.
    ///
    /// # Errors
    /// If the file cannot be deleted.
    #[doc(alias = "deleteValueForKey", alias = "removeItem")]
    pub fn delete(&self, cx: &Ctx) -> Result {
        cx.saves.existing(&self.name).map_or(Ok(()), |file| file.delete())
    }
}

impl<T: Serialize + DeserializeOwned> Save<T> {
    /// Returns the stored value, or else `T`'s default. Where [`try_load`](Self::try_load) would fail, this warns.
    #[doc(alias = "getItem")]
    pub fn load(&self, cx: &Ctx) -> T
    where
        T: Default,
    {
        self.load_or(cx, T::default())
    }

    /// As [`load`](Self::load), with a default of your own.
    #[doc(alias = "getIntegerForKey", alias = "getFloatForKey", alias = "getBoolForKey", alias = "getStringForKey")]
    pub fn load_or(&self, cx: &Ctx, default: T) -> T {
        self.try_load(cx).map_err(warn).ok().flatten().unwrap_or(default)
    }

    /// Returns the stored value, or `None` if there is none.
    ///
    /// # Errors
    /// - If the file cannot be read, or is from a newer game. The file stays where it is.
    /// - If the file is damaged, or does not fit `T`. The file is moved aside, and the error has its new path.
    pub fn try_load(&self, cx: &Ctx) -> Result<Option<T>> {
        cx.saves.load(&self.name, &self.schema)
    }

    /// Replaces the file atomically, and waits for the disk. A damaged file is first moved aside, with a warning.
    ///
    /// # Errors
    /// If the file is from a newer game or cannot be written, or if `value` could not be read back, as with NaN. The
    /// old save is then unchanged.
    #[doc(alias = "setIntegerForKey", alias = "setFloatForKey", alias = "setBoolForKey", alias = "setStringForKey")]
    #[doc(alias = "setItem", alias = "flush")]
    pub fn store(&self, cx: &Ctx, value: &T) -> Result {
        cx.saves.store(&self.name, &self.schema, value)
    }
}

impl<T> Clone for Save<T> {
    fn clone(&self) -> Self {
        Self { name: self.name.clone(), schema: SaveSchema { ..self.schema } }
    }
}

impl<T> fmt::Debug for Save<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Save").field("name", &self.name).field("version", &self.schema.version).finish_non_exhaustive()
    }
}

impl Saves {
    /// The saves of a game in a window.
    pub(crate) fn for_window(config: &Config) -> Self {
        let game_id = config.id.as_ref().unwrap_or(&config.title);
        // Other games may share a browser's storage, and many would name the same folder.
        let folder = config.save_folder.as_deref().filter(|_| !cfg!(target_arch = "wasm32"));
        folder.map_or_else(|| Self::in_data_folder(game_id), Self::in_folder)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_players_saves_are_in_the_data_folder_under_the_id_or_else_the_title() {
        let path = |config| Saves::for_window(&config).file("best").ok().map(|file| file.path);
        let within = |folder: &str| dirs::data_dir().map(|data| data.join(folder).join("best.json"));
        let config = Config::new("Fox & Coins!", 1, 1);
        assert_eq!(path(config.clone()), within("fox-coins"));
        assert_eq!(path(config.with_id("com.example.fox")), within("com.example.fox"));
    }
}
