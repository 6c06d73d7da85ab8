//! Loads and stores the player's saves, without ever losing a file that could not be read.
//!
//! `runtime/saving.rs` has the public API.

mod envelope;
mod file;
mod finite;
mod names;

pub use envelope::OldSave;

pub(crate) use envelope::SaveSchema;

use super::files;
use crate::base::warn;
use crate::{Error, ErrorKind, Result};
use envelope::UnusableSave;
use file::SaveFile;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::cell::RefCell;
use std::collections::HashSet;
use std::path::{self, Path, PathBuf};
use std::{env, fs};

/// A game's folder of saves.
pub(crate) struct Saves {
    /// `None` if the user has no home folder.
    folder: Option<PathBuf>,
    /// Whether the folder is deleted when this is dropped.
    is_temporary: bool,
    /// The names of saves whose last load could not open the file. The game then went on from a default, so the next
    /// store must not overwrite the file.
    unread: RefCell<HashSet<String>>,
}

impl Saves {
    pub fn in_folder(folder: &Path) -> Self {
        // The game may change its working folder later.
        Self::new(Some(path::absolute(folder).unwrap_or(folder.to_owned())), false)
    }

    pub fn in_data_folder(game_id: &str) -> Self {
        Self::new(dirs::data_dir().map(|data| data.join(names::folder_name(game_id))), false)
    }

    pub fn temporary() -> Self {
        Self::new(path::absolute(env::temp_dir().join(files::unique_name())).ok(), true)
    }

    fn new(folder: Option<PathBuf>, is_temporary: bool) -> Self {
        Self { folder, is_temporary, unread: RefCell::default() }
    }

    /// Returns the save's file, whether or not it exists. A temporary folder is created here, when it is first needed.
    pub fn file(&self, name: &str) -> Result<SaveFile> {
        let no_folder = |cause: &str| Error::new(ErrorKind::File, format!("there is no folder for saves: {cause}"));
        let folder = self.folder.as_ref().ok_or_else(|| no_folder("the user has no home folder"))?;
        if self.is_temporary {
            fs::create_dir_all(folder).map_err(|cause| no_folder(&cause.to_string()))?;
        }
        Ok(SaveFile::new(folder, name))
    }

    /// Returns `None` if there is no such save. This never creates a folder.
    pub fn existing(&self, name: &str) -> Option<SaveFile> {
        Some(SaveFile::new(self.folder.as_ref()?, name)).filter(SaveFile::may_exist)
    }

    pub fn load<T: DeserializeOwned>(&self, name: &str, schema: &SaveSchema<T>) -> Result<Option<T>> {
        let Some(file) = self.existing(name) else { return Ok(None) };
        // A failure to lock is ignored, so that a save can be read from a read-only folder.
        let _lock = file.lock();
        let bytes = file.read().inspect_err(|_| _ = self.unread.borrow_mut().insert(name.to_owned()))?;
        self.unread.borrow_mut().remove(name);
        match bytes.map(|bytes| schema.decode(&bytes)).transpose() {
            Ok(value) => Ok(value),
            Err(UnusableSave::Newer(error)) => Err(error.in_file(&file.path)),
            Err(UnusableSave::Damaged(cause)) => Err(file.move_aside(&cause)?),
        }
    }

    pub fn store<T: Serialize + DeserializeOwned>(&self, name: &str, schema: &SaveSchema<T>, value: &T) -> Result {
        let file = self.file(name)?;
        let bytes = schema.encode(value).map_err(|error| error.in_file(&file.path))?;
        let _lock = file.lock()?;
        match file.read()?.map(|old| schema.decode(&old)) {
            Some(Err(UnusableSave::Newer(error))) => return Err(error.in_file(&file.path)),
            Some(Err(UnusableSave::Damaged(cause))) => warn(file.move_aside(&cause)?),
            Some(Ok(_)) if self.unread.borrow().contains(name) => {
                warn(file.move_aside("the save could not be opened when the game loaded it")?);
            }
            Some(Ok(_)) | None => {}
        }
        self.unread.borrow_mut().remove(name);
        file.write(&bytes)
    }
}

impl Drop for Saves {
    fn drop(&mut self) {
        if let Some(folder) = self.folder.as_ref().filter(|_| self.is_temporary) {
            let _ = fs::remove_dir_all(folder);
        }
    }
}
