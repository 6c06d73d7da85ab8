//! One save's file: locking, reading, atomic writing, and moving a damaged file aside.

use super::names;
use crate::base::limits::SAVE_BYTES;
use crate::io::files;
use crate::{Error, ErrorKind, Result};
use std::fmt::Display;
use std::fs::{self, File, TryLockError};
use std::io::ErrorKind::{AlreadyExists, NotADirectory, NotFound};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

const LOCK_TIMEOUT: Duration = Duration::from_secs(5);

pub(crate) struct SaveFile {
    folder: PathBuf,
    pub path: PathBuf,
}

impl SaveFile {
    pub(super) fn new(folder: &Path, name: &str) -> Self {
        Self { folder: folder.to_owned(), path: folder.join(names::file_stem(name) + ".json") }
    }

    /// False only if the file is known to be missing. A folder that cannot be read may still contain it.
    pub(super) fn may_exist(&self) -> bool {
        !fs::metadata(&self.path).is_err_and(|cause| matches!(cause.kind(), NotFound | NotADirectory))
    }

    /// Locks the folder against other copies of the game, until the returned file is dropped or the process dies.
    pub(super) fn lock(&self) -> Result<File> {
        let open = || File::options().create(true).write(true).truncate(false).open(self.folder.join("saves.lock"));
        let lock =
            fs::create_dir_all(&self.folder).and_then(|()| open()).map_err(|cause| self.error("write", cause))?;
        let start = Instant::now();
        // Any other error means that the file system has no locks, so the game goes on without one.
        while let Err(TryLockError::WouldBlock) = lock.try_lock() {
            if start.elapsed() > LOCK_TIMEOUT {
                return Err(self.error("write", "another copy of the game is holding the folder"));
            }
            thread::sleep(Duration::from_millis(1));
        }
        Ok(lock)
    }

    /// Reads at most one byte more than the limit. Unlike an asset's name, a save's must match exactly.
    pub(super) fn read(&self) -> Result<Option<Vec<u8>>> {
        let read = || {
            // A pipe may never end.
            if !fs::metadata(&self.path)?.is_file() {
                return Err(io::Error::other("it is not a plain file"));
            }
            let mut bytes = Vec::new();
            File::open(&self.path)?.take(SAVE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
            Ok(bytes)
        };
        self.may_exist().then(read).transpose().map_err(|cause| self.error("read", cause))
    }

    /// The caller must hold the lock. The draft's name is fixed, so killed writes leave at most one draft behind.
    pub(super) fn write(&self, bytes: &[u8]) -> Result {
        // A save may be a symbolic link into a synchronised folder. Replace its target, and not the link.
        let target = fs::canonicalize(&self.path).unwrap_or(self.path.clone());
        let draft = target.with_extension("draft");
        files::replace_via_draft(&target, &draft, bytes, None).map_err(|cause| self.error("write", cause))?;
        // Syncing the folder makes the rename survive a power cut, on systems that can open a folder.
        let _ = File::open(target.parent().unwrap_or(&self.folder)).and_then(|folder| folder.sync_all());
        Ok(())
    }

    /// Renames the file to the first free `NAME.kept-N.json`. On success, returns the report to show to the user.
    pub(super) fn move_aside(&self, cause: &str) -> Result<Error> {
        let mut number = 1_u64;
        let moved = loop {
            let aside = self.path.with_extension(format!("kept-{number}.json"));
            // Creating the file claims the name, so that the rename overwrites nothing.
            match File::create_new(&aside).map(drop) {
                Err(taken) if taken.kind() == AlreadyExists => number += 1,
                claimed => break claimed.and_then(|()| fs::rename(&self.path, &aside)).map(|()| aside),
            }
        };
        let aside = moved.map_err(|failure| self.error("move", format!("{failure}; {cause}")))?;
        Ok(Error::malformed(format!("{cause}; it is kept as {}", aside.display())).in_file(&self.path))
    }

    pub fn delete(&self) -> Result {
        let _lock = self.lock()?;
        let _ = fs::remove_file(self.path.with_extension("draft"));
        match fs::remove_file(&self.path) {
            Err(cause) if cause.kind() != NotFound => Err(self.error("delete", cause)),
            _ => Ok(()),
        }
    }

    fn error(&self, verb: &str, cause: impl Display) -> Error {
        Error::new(ErrorKind::File, format!("cannot {verb} the save: {cause}")).in_file(&self.path)
    }
}
