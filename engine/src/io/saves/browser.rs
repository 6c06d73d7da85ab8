//! Keeps saves in localStorage, under keys that look like paths. Where a browser refuses that, they last for the visit.

use super::save_error;
use crate::Result;
use crate::base::warn;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use web_sys::Storage;

const KEY_PREFIX: &str = "husk2d";

pub(super) struct WebStorage {
    /// `None` for temporary saves.
    folder: Option<PathBuf>,
    /// Once it is set, stored saves are still read, but never changed.
    is_refused: Cell<bool>,
    /// The changes that localStorage does not have. `None` is a deletion.
    in_memory: RefCell<HashMap<String, Option<String>>>,
}

impl WebStorage {
    pub fn at(folder: &Path) -> Self {
        Self::of_player(folder.to_string_lossy().trim_start_matches('/'))
    }

    pub fn of_player(name: &str) -> Self {
        Self { folder: Some(Path::new(KEY_PREFIX).join(name)), ..Self::temporary() }
    }

    pub fn temporary() -> Self {
        Self { folder: None, is_refused: Cell::new(false), in_memory: RefCell::default() }
    }

    pub fn file(&self, name: &str) -> Result<StoredSave<'_>> {
        Ok(StoredSave { storage: self, path: self.folder.as_deref().unwrap_or(Path::new("")).join(name) })
    }

    pub fn existing(&self, name: &str) -> Option<StoredSave<'_>> {
        self.file(name).ok().filter(|file| self.get(&file.path).is_some())
    }

    /// In a frame from another site, even asking for localStorage may throw.
    fn local(&self) -> Option<Storage> {
        self.folder.as_ref()?;
        let local = web_sys::window()?.local_storage().ok().flatten();
        if local.is_none() {
            self.refuse();
        }
        local
    }

    fn refuse(&self) {
        if !self.is_refused.replace(true) {
            warn("the browser refuses storage, so saves last only until the page closes");
        }
    }

    fn get(&self, path: &Path) -> Option<String> {
        let key = path.to_string_lossy();
        let changed = self.in_memory.borrow().get(&*key).cloned();
        changed.unwrap_or_else(|| self.local()?.get_item(&key).ok()?)
    }

    fn set(&self, path: &Path, text: Option<&str>) -> io::Result<()> {
        let key = path.to_string_lossy();
        if let Some(local) = self.local().filter(|_| !self.is_refused.get()) {
            if text.map_or_else(|| local.remove_item(&key), |text| local.set_item(&key, text)).is_ok() {
                return Ok(());
            }
            // Storage that takes a tiny value works, and is only too small for this one.
            if local.set_item(KEY_PREFIX, "").and_then(|()| local.remove_item(KEY_PREFIX)).is_ok() {
                return Err(io::Error::other("the browser's storage has no room for it"));
            }
            self.refuse();
        }
        self.in_memory.borrow_mut().insert(key.into_owned(), text.map(str::to_owned));
        Ok(())
    }
}

/// One save, which may not exist.
pub(crate) struct StoredSave<'a> {
    storage: &'a WebStorage,
    pub path: PathBuf,
}

impl StoredSave<'_> {
    /// There is nothing to lock, because each change to localStorage is atomic.
    pub fn lock(&self) -> Result<impl Sized> {
        Ok(())
    }

    pub fn read(&self) -> Result<Option<Vec<u8>>> {
        Ok(self.storage.get(&self.path).map(String::into_bytes))
    }

    pub fn write(&self, text: &str) -> Result {
        self.storage.set(&self.path, Some(text)).map_err(|cause| save_error("write", &self.path, cause))
    }

    /// Fails if `to` exists.
    pub fn rename(&self, to: &Path) -> io::Result<()> {
        if self.storage.get(to).is_some() {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        self.storage.set(to, self.storage.get(&self.path).as_deref())?;
        self.storage.set(&self.path, None)
    }

    pub fn delete(&self) -> Result {
        self.storage.set(&self.path, None).map_err(|cause| save_error("delete", &self.path, cause))
    }
}
