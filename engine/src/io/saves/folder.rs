//! A save's place on the disk.

use super::names;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::SAVE_BYTES;
use std::fmt::Display;
use std::fs::{self, File, TryLockError};
use std::io::ErrorKind::{AlreadyExists, NotADirectory, NotFound};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

const LONGEST_WAIT_FOR_LOCK: Duration = Duration::from_secs(5);

pub(crate) struct SaveFile {
    folder: PathBuf,
    path: PathBuf,
}

impl SaveFile {
    pub(super) fn new(folder: &Path, name: &str) -> Self {
        Self { folder: folder.to_owned(), path: folder.join(names::file_stem(name) + ".json") }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A folder that cannot be looked into may hold it.
    pub(super) fn may_exist(&self) -> bool {
        !fs::metadata(&self.path).is_err_and(|cause| matches!(cause.kind(), NotFound | NotADirectory))
    }

    /// Keeps other copies of the game out of the folder until it is dropped, or the process dies.
    pub(super) fn lock(&self) -> Result<File> {
        let open = || File::options().create(true).write(true).truncate(false).open(self.folder.join("saves.lock"));
        let lock =
            fs::create_dir_all(&self.folder).and_then(|()| open()).map_err(|cause| self.failure("write", cause))?;
        let start = Instant::now();
        // Any other failure is a file system that has no locks.
        while let Err(TryLockError::WouldBlock) = lock.try_lock() {
            if start.elapsed() > LONGEST_WAIT_FOR_LOCK {
                return Err(self.failure("write", "another copy of the game is holding the folder"));
            }
            thread::sleep(Duration::from_millis(1));
        }
        Ok(lock)
    }

    /// At most a byte more than the limit. Unlike an asset, a save is never found under a name that is merely alike.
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
        self.may_exist().then(read).transpose().map_err(|cause| self.failure("read", cause))
    }

    /// Needs the lock. Every write uses the same draft, so killed ones leave at most one between them.
    pub(super) fn write(&self, bytes: &[u8]) -> Result {
        // Players link their saves into synchronised folders.
        let target = fs::canonicalize(&self.path).unwrap_or(self.path.clone());
        let draft = target.with_extension("draft");
        let replace = || {
            let mut file = File::create(&draft)?;
            file.write_all(bytes)?;
            file.sync_all()?;
            fs::rename(&draft, &target)
        };
        replace().map_err(|cause| {
            let _ = fs::remove_file(&draft);
            self.failure("write", cause)
        })?;
        // Makes the renaming outlast a power cut, on systems that can open a folder.
        let _ = File::open(target.parent().unwrap_or(&self.folder)).and_then(|folder| folder.sync_all());
        Ok(())
    }

    /// Moves the file to a name that is free, and gives the report of that.
    pub(super) fn keep_aside(&self, cause: &str) -> Result<Error> {
        let set_aside = || {
            let mut number = 1_u64;
            loop {
                let aside = self.path.with_extension(format!("kept-{number}.json"));
                match File::create_new(&aside).map(drop) {
                    Err(taken) if taken.kind() == AlreadyExists => number += 1,
                    claimed => return claimed.and_then(|()| fs::rename(&self.path, &aside)).map(|()| aside),
                }
            }
        };
        let aside = set_aside().map_err(|failure| self.failure("move", format!("{failure}; {cause}")))?;
        Ok(Error::malformed(format!("{cause}; it is kept as {}", aside.display())).in_file(&self.path))
    }

    pub fn delete(&self) -> Result {
        let _lock = self.lock()?;
        let _ = fs::remove_file(self.path.with_extension("draft"));
        match fs::remove_file(&self.path) {
            Err(cause) if cause.kind() != NotFound => Err(self.failure("delete", cause)),
            _ => Ok(()),
        }
    }

    fn failure(&self, verb: &str, cause: impl Display) -> Error {
        Error::new(ErrorKind::File, format!("cannot {verb} the save: {cause}")).in_file(&self.path)
    }
}
