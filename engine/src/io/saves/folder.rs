//! Keeps saves as files in a folder, safe from crashes and from other copies of the game.

use super::save_error;
use crate::base::limits::SAVE_BYTES;
use crate::io::files::{self, disk};
use crate::io::retry::while_busy;
use crate::{Error, ErrorKind, Result};
use std::fs::{self, File, TryLockError};
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::{self, Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, io, thread};

const LOCK_TIMEOUT: Duration = Duration::from_secs(5);

pub(super) struct SaveFolder {
    /// `None` if the user has no home folder.
    path: Option<PathBuf>,
    /// Whether the folder is deleted when this is dropped.
    is_temporary: bool,
}

impl SaveFolder {
    pub fn at(folder: &Path) -> Self {
        // The game may change its working folder later.
        Self { path: Some(path::absolute(folder).unwrap_or(folder.to_owned())), is_temporary: false }
    }

    pub fn of_player(name: &str) -> Self {
        Self { path: dirs::data_dir().map(|data| data.join(name)), is_temporary: false }
    }

    pub fn temporary() -> Self {
        Self { path: path::absolute(env::temp_dir().join(disk::unique_name())).ok(), is_temporary: true }
    }

    /// A temporary folder is created here, when it is first needed.
    pub fn file(&self, name: &str) -> Result<SaveFile<'_>> {
        let no_folder = |cause: &str| Error::new(ErrorKind::File, format!("there is no folder for saves: {cause}"));
        let folder = self.path.as_ref().ok_or_else(|| no_folder("the user has no home folder"))?;
        if self.is_temporary {
            fs::create_dir_all(folder).map_err(|cause| no_folder(&cause.to_string()))?;
        }
        Ok(SaveFile { folder, path: folder.join(name) })
    }

    pub fn existing(&self, name: &str) -> Option<SaveFile<'_>> {
        let folder = self.path.as_ref()?;
        Some(SaveFile { folder, path: folder.join(name) }).filter(SaveFile::may_exist)
    }
}

impl Drop for SaveFolder {
    fn drop(&mut self) {
        if let Some(folder) = self.path.as_ref().filter(|_| self.is_temporary) {
            let _ = fs::remove_dir_all(folder);
        }
    }
}

/// One save's file, which may not exist.
pub(crate) struct SaveFile<'a> {
    folder: &'a Path,
    pub path: PathBuf,
}

impl SaveFile<'_> {
    /// False only if the file is known to be missing. A folder that cannot be read may still contain it.
    fn may_exist(&self) -> bool {
        !fs::metadata(&self.path).is_err_and(|cause| matches!(cause.kind(), NotFound | NotADirectory))
    }

    /// Locks the folder against other copies of the game, until the returned file is dropped or the process dies.
    pub fn lock(&self) -> Result<File> {
        let open = || File::options().create(true).write(true).truncate(false).open(self.folder.join("saves.lock"));
        let opened = fs::create_dir_all(self.folder).and_then(|()| while_busy(open));
        let lock = opened.map_err(|cause| save_error("write", &self.path, cause))?;
        let start = Instant::now();
        // Any other error means that the file system has no locks, so the game goes on without one.
        while let Err(TryLockError::WouldBlock) = lock.try_lock() {
            if start.elapsed() > LOCK_TIMEOUT {
                return Err(save_error("write", &self.path, "another copy of the game is holding the folder"));
            }
            thread::sleep(Duration::from_millis(1));
        }
        Ok(lock)
    }

    /// `None` if the file is missing.
    pub fn read(&self) -> Result<Option<Vec<u8>>> {
        self.may_exist().then(|| files::read(&self.path, SAVE_BYTES)).transpose()
    }

    /// The caller must hold the lock. The draft's name is fixed, so killed writes leave at most one draft behind.
    pub fn write(&self, text: &str) -> Result {
        // A save may be a symbolic link into a synchronised folder. Replace its target, and not the link.
        let target = fs::canonicalize(&self.path).unwrap_or(self.path.clone());
        let draft = target.with_extension("draft");
        disk::replace_via_draft(&target, &draft, text.as_bytes(), None)
            .map_err(|cause| save_error("write", &self.path, cause))?;
        // Syncing the folder makes the rename survive a power cut, on systems that can open a folder.
        let _ = File::open(target.parent().unwrap_or(self.folder)).and_then(|folder| folder.sync_all());
        Ok(())
    }

    /// Fails if `to` exists.
    pub fn rename(&self, to: &Path) -> io::Result<()> {
        // Creating the file claims the name, so that the rename overwrites nothing.
        drop(File::create_new(to)?);
        while_busy(|| fs::rename(&self.path, to)).inspect_err(|_| _ = fs::remove_file(to))
    }

    pub fn delete(&self) -> Result {
        let _lock = self.lock()?;
        let _ = fs::remove_file(self.path.with_extension("draft"));
        match while_busy(|| fs::remove_file(&self.path)) {
            Err(cause) if cause.kind() != NotFound => Err(save_error("delete", &self.path, cause)),
            _ => Ok(()),
        }
    }
}
