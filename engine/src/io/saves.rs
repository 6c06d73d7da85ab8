//! Values that outlive the game's process.

mod envelope;
mod finite;
mod folder;
mod names;

pub use envelope::OldSave;

pub(crate) use envelope::Schema;

use crate::base::error::{Error, ErrorKind, Result, warn};
use crate::runtime::config::Config;
use envelope::Unusable;
use folder::SaveFile;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::cell::{OnceCell, RefCell};
use std::collections::HashSet;
use std::path::{self, PathBuf};
use tempfile::TempDir;

enum Place {
    Folder(PathBuf),
    Temporary(OnceCell<TempDir>),
    Nowhere,
}

pub(crate) struct Saves {
    place: Place,
    /// Saves that could not be opened when the game asked. What it stores next was not made from them.
    unseen: RefCell<HashSet<PathBuf>>,
}

impl Saves {
    pub fn of_player(config: &Config) -> Self {
        let name = names::folder_name(config.id.as_ref().unwrap_or(&config.title));
        Self::new(config, dirs::data_dir().map_or(Place::Nowhere, |data| Place::Folder(data.join(name))))
    }

    /// For `Headless`.
    pub fn of_test(config: &Config) -> Self {
        Self::new(config, Place::Temporary(OnceCell::new()))
    }

    fn new(config: &Config, default: Place) -> Self {
        // The game may change its working folder later.
        let named = config.save_folder.as_ref().map(|folder| path::absolute(folder).unwrap_or(folder.clone()));
        Self { place: named.map_or(default, Place::Folder), unseen: RefCell::default() }
    }

    pub fn file(&self, name: &str) -> Result<SaveFile> {
        let no_folder = |cause: &str| Error::new(ErrorKind::File, format!("there is no folder for saves: {cause}"));
        let folder = match &self.place {
            Place::Folder(folder) => folder,
            Place::Temporary(made) => match made.get() {
                Some(folder) => folder.path(),
                None => {
                    let folder = TempDir::new().map_err(|cause| no_folder(&cause.to_string()))?;
                    made.get_or_init(|| folder).path()
                }
            },
            Place::Nowhere => return Err(no_folder("the user has no home folder")),
        };
        Ok(SaveFile::new(folder, name))
    }

    /// `None` if there is no such save. It makes no folder.
    pub fn existing(&self, name: &str) -> Option<SaveFile> {
        if matches!(&self.place, Place::Temporary(made) if made.get().is_none()) {
            return None;
        }
        self.file(name).ok().filter(SaveFile::may_exist)
    }

    pub fn load<T: DeserializeOwned>(&self, name: &str, schema: &Schema<T>) -> Result<Option<T>> {
        let Some(file) = self.existing(name) else { return Ok(None) };
        // A save can be read from a folder that cannot be written to.
        let _lock = file.lock();
        let read = file.read().inspect_err(|_| {
            self.unseen.borrow_mut().insert(file.path().to_owned());
        })?;
        self.unseen.borrow_mut().remove(file.path());
        match read.map(|bytes| schema.open(&bytes)).transpose() {
            Ok(value) => Ok(value),
            Err(Unusable::Newer(error)) => Err(error.in_file(file.path())),
            Err(Unusable::Damaged(cause)) => Err(file.keep_aside(&cause)?),
        }
    }

    pub fn store<T: Serialize + DeserializeOwned>(&self, name: &str, schema: &Schema<T>, value: &T) -> Result {
        let file = self.file(name)?;
        let bytes = schema.seal(value).map_err(|error| error.in_file(file.path()))?;
        let _lock = file.lock()?;
        match file.read()?.map(|old| schema.open(&old)) {
            Some(Err(Unusable::Newer(error))) => return Err(error.in_file(file.path())),
            Some(Err(Unusable::Damaged(cause))) => warn(file.keep_aside(&cause)?),
            Some(Ok(_)) if self.unseen.borrow().contains(file.path()) => {
                warn(file.keep_aside("the save could not be opened when the game loaded it")?);
            }
            Some(Ok(_)) | None => {}
        }
        self.unseen.borrow_mut().remove(file.path());
        file.write(&bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_players_saves_are_in_the_data_folder_under_the_id_or_else_the_title() {
        let path = |config| Saves::of_player(&config).file("best").ok().map(|file| file.path().to_owned());
        let within = |folder: &str| dirs::data_dir().map(|data| data.join(folder).join("best.json"));
        let config = Config::new("Fox & Coins!", 1, 1);
        assert_eq!(path(config.clone()), within("fox-coins"));
        assert_eq!(path(config.with_id("com.example.fox")), within("com.example.fox"));
    }
}
