//! Loads and stores the player's saves, without ever losing a file that could not be read.
//!
//! A save is the JSON `{"format": 1, "version": 1, "value": …}`. The engine sets `format`, and the game sets `version`.
//! `runtime/saving.rs` has the public API.

mod finite;
mod names;

use super::retry::while_busy;
use super::{files, text};
use crate::base::limits::{SAVE_BYTES, too_many_bytes};
use crate::base::{excerpt, warn};
use crate::{Error, ErrorKind, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::collections::HashSet;
use std::fmt::{self, Display};
use std::fs::{self, File, TryLockError};
use std::io::ErrorKind::{AlreadyExists, NotADirectory, NotFound};
use std::path::{self, Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, thread};

const FORMAT: u64 = 1;
const LOCK_TIMEOUT: Duration = Duration::from_secs(5);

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
        let contents = file.read(schema).inspect_err(|_| _ = self.unread.borrow_mut().insert(name.to_owned()))?;
        self.unread.borrow_mut().remove(name);
        match contents {
            Ok(value) => Ok(Some(value)),
            Err(NoValue::Missing) => Ok(None),
            Err(NoValue::Newer(error)) => Err(error.in_file(&file.path)),
            Err(NoValue::Damaged(cause)) => Err(file.move_aside(&cause)?),
        }
    }

    pub fn store<T: Serialize + DeserializeOwned>(&self, name: &str, schema: &SaveSchema<T>, value: &T) -> Result {
        let file = self.file(name)?;
        let bytes = schema.encode(value).map_err(|error| error.in_file(&file.path))?;
        let _lock = file.lock()?;
        match file.read(schema)? {
            Ok(_) if self.unread.borrow().contains(name) => {
                warn(file.move_aside("the save could not be opened when the game loaded it")?);
            }
            Ok(_) | Err(NoValue::Missing) => {}
            Err(NoValue::Newer(error)) => return Err(error.in_file(&file.path)),
            Err(NoValue::Damaged(cause)) => warn(file.move_aside(&cause)?),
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

/// One save's file, which may not exist.
pub(crate) struct SaveFile {
    folder: PathBuf,
    pub path: PathBuf,
}

impl SaveFile {
    fn new(folder: &Path, name: &str) -> Self {
        Self { folder: folder.to_owned(), path: folder.join(names::file_stem(name) + ".json") }
    }

    /// False only if the file is known to be missing. A folder that cannot be read may still contain it.
    fn may_exist(&self) -> bool {
        !fs::metadata(&self.path).is_err_and(|cause| matches!(cause.kind(), NotFound | NotADirectory))
    }

    /// Locks the folder against other copies of the game, until the returned file is dropped or the process dies.
    fn lock(&self) -> Result<File> {
        let open = || File::options().create(true).write(true).truncate(false).open(self.folder.join("saves.lock"));
        let opened = fs::create_dir_all(&self.folder).and_then(|()| while_busy(open));
        let lock = opened.map_err(|cause| self.error("write", cause))?;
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

    /// The outer error means that the file could not be read.
    fn read<T: DeserializeOwned>(&self, schema: &SaveSchema<T>) -> Result<Result<T, NoValue>> {
        if !self.may_exist() {
            return Ok(Err(NoValue::Missing));
        }
        match files::read(&self.path, SAVE_BYTES) {
            Ok(bytes) => Ok(schema.decode(&bytes)),
            Err(error) if error.kind() != ErrorKind::Limit => Err(error),
            Err(_) => Ok(Err(NoValue::Damaged(too_many_bytes("the save", SAVE_BYTES).to_string()))),
        }
    }

    /// The caller must hold the lock. The draft's name is fixed, so killed writes leave at most one draft behind.
    fn write(&self, bytes: &[u8]) -> Result {
        // A save may be a symbolic link into a synchronised folder. Replace its target, and not the link.
        let target = fs::canonicalize(&self.path).unwrap_or(self.path.clone());
        let draft = target.with_extension("draft");
        files::replace_via_draft(&target, &draft, bytes, None).map_err(|cause| self.error("write", cause))?;
        // Syncing the folder makes the rename survive a power cut, on systems that can open a folder.
        let _ = File::open(target.parent().unwrap_or(&self.folder)).and_then(|folder| folder.sync_all());
        Ok(())
    }

    /// Renames the file to the first free `NAME.kept-N.json`. On success, returns the report to show to the user.
    fn move_aside(&self, cause: &str) -> Result<Error> {
        let mut number = 1_u64;
        let moved = loop {
            let aside = self.path.with_extension(format!("kept-{number}.json"));
            // Creating the file claims the name, so that the rename overwrites nothing.
            match File::create_new(&aside).map(drop) {
                Err(taken) if taken.kind() == AlreadyExists => number += 1,
                Err(failure) => break Err(failure),
                Ok(()) => {
                    let renamed = while_busy(|| fs::rename(&self.path, &aside));
                    break renamed.inspect_err(|_| _ = fs::remove_file(&aside)).map(|()| aside);
                }
            }
        };
        let aside = moved.map_err(|failure| self.error("move", format!("{failure}; {cause}")))?;
        Ok(Error::malformed(format!("{cause}; it is kept as {}", aside.display())).in_file(&self.path))
    }

    pub fn delete(&self) -> Result {
        let _lock = self.lock()?;
        let _ = fs::remove_file(self.path.with_extension("draft"));
        match while_busy(|| fs::remove_file(&self.path)) {
            Err(cause) if cause.kind() != NotFound => Err(self.error("delete", cause)),
            _ => Ok(()),
        }
    }

    fn error(&self, verb: &str, cause: impl Display) -> Error {
        Error::new(ErrorKind::File, format!("cannot {verb} the save: {cause}")).in_file(&self.path)
    }
}

#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    format: u64,
    version: u32,
    // Without this, a missing value would be read as `None`.
    #[serde(deserialize_with = "T::deserialize", bound(deserialize = "T: Deserialize<'de>"))]
    value: T,
}

// These two keys are parsed first: the format decides the other keys, and the version decides the value's type.
#[derive(Deserialize)]
#[serde(expecting = "a save")]
struct FormatKey {
    format: u64,
}

#[derive(Deserialize)]
struct VersionKey {
    version: u32,
}

/// A save from an earlier version of the game, which is passed to a [migration](crate::Save::with_version).
pub struct OldSave<'a> {
    version: u32,
    text: &'a str,
}

impl OldSave<'_> {
    /// The version that the save was stored with.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// Reads the value as `T`, the type that the game used at that version.
    ///
    /// # Errors
    /// If the value does not fit `T`.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        parse_value(self.text).map_err(Error::malformed)
    }
}

impl fmt::Debug for OldSave<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OldSave").field("version", &self.version).finish_non_exhaustive()
    }
}

pub(crate) type Migration<T> = fn(&OldSave<'_>) -> Result<T>;

/// The current version of a save's type, and how to read older versions.
pub(crate) struct SaveSchema<T> {
    pub version: u32,
    pub migration: Option<Migration<T>>,
}

/// Why a save's file yields no value.
enum NoValue {
    Missing,
    /// The file is from a newer game, and must be left as it is.
    Newer(Error),
    /// The file must be moved aside, for this reason.
    Damaged(String),
}

impl<T: DeserializeOwned> SaveSchema<T> {
    fn decode(&self, bytes: &[u8]) -> Result<T, NoValue> {
        let damaged = |cause: &dyn Display| NoValue::Damaged(format!("the save is damaged ({cause})"));
        let newer = |what: &str, found: u64, known: u64| {
            let message = format!("the save is from a newer game ({what} {found}, and this one knows {known})");
            NoValue::Newer(Error::malformed(message + "; it is left as it is"))
        };
        let text = text::decode_exactly(bytes).map_err(|_| damaged(&"it is not UTF-8 text"))?;
        let FormatKey { format } = parse(&text).map_err(|cause| damaged(&cause))?;
        if format > FORMAT {
            return Err(newer("format", format, FORMAT));
        }
        let VersionKey { version } = parse(&text).map_err(|cause| damaged(&cause))?;
        if version > self.version {
            return Err(newer("version", version.into(), self.version.into()));
        }
        match self.migration.filter(|_| version < self.version) {
            Some(migrate) => migrate(&OldSave { version, text: &text })
                .map_err(|cause| format!("the save cannot be migrated from version {version} ({cause})")),
            None => parse_value(&text).map_err(|cause| format!("the save does not fit the game's type ({cause})")),
        }
        .map_err(NoValue::Damaged)
    }

    /// Refuses a value that `decode` could not read back.
    fn encode(&self, value: &T) -> Result<Vec<u8>>
    where
        T: Serialize,
    {
        let refusal = |cause: &dyn Display| Error::invalid(format!("cannot store the value: {cause}"));
        finite::check(value).map_err(|cause| refusal(&cause))?;
        let envelope = Envelope { format: FORMAT, version: self.version, value };
        let text = serde_json::to_string_pretty(&envelope).map_err(|cause| refusal(&cause))? + "\n";
        if text.len() > SAVE_BYTES {
            return Err(too_many_bytes("the save", SAVE_BYTES));
        }
        parse_value::<T>(&text).map_err(|cause| refusal(&format_args!("it could not be read back ({cause})")))?;
        Ok(text.into_bytes())
    }
}

fn parse_value<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    parse(text).map(|Envelope { value, .. }| value)
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    serde_json::from_str(text).map_err(|cause| excerpt(&cause.to_string()))
}
