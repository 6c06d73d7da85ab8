//! Loads and stores the player's saves, without ever losing a file that could not be read.
//!
//! A save is the JSON `{"format": 1, "version": 1, "value": …}`. The engine sets `format`, and the game sets `version`.
//! `folder` keeps the files on the disk, and `browser` in localStorage. `runtime/saving.rs` has the public API.

#[cfg(target_arch = "wasm32")]
mod browser;
mod finite;
#[cfg(not(target_arch = "wasm32"))]
mod folder;
mod names;

use super::text;
use crate::base::limits::{SAVE_BYTES, too_many_bytes};
use crate::base::{excerpt, warn};
use crate::{Error, ErrorKind, Result};
#[cfg(target_arch = "wasm32")]
use browser::{StoredSave as SaveFile, WebStorage as SaveFolder};
#[cfg(not(target_arch = "wasm32"))]
use folder::{SaveFile, SaveFolder};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::collections::HashSet;
use std::fmt::{self, Display};
use std::io;
use std::path::Path;

const FORMAT: u64 = 1;

/// A game's saves.
pub(crate) struct Saves {
    folder: SaveFolder,
    /// The names of saves whose last load could not open the file. The game then went on from a default, so the next
    /// store must not overwrite the file.
    unread: RefCell<HashSet<String>>,
}

impl Saves {
    pub fn in_folder(folder: &Path) -> Self {
        Self::new(SaveFolder::at(folder))
    }

    pub fn in_data_folder(game_id: &str) -> Self {
        Self::new(SaveFolder::of_player(&names::folder_name(game_id)))
    }

    pub fn temporary() -> Self {
        Self::new(SaveFolder::temporary())
    }

    fn new(folder: SaveFolder) -> Self {
        Self { folder, unread: RefCell::default() }
    }

    /// Returns the save's file, whether or not it exists.
    pub fn file(&self, name: &str) -> Result<SaveFile<'_>> {
        self.folder.file(&file_name(name))
    }

    /// Returns `None` if there is no such save. This never creates a folder.
    pub fn existing(&self, name: &str) -> Option<SaveFile<'_>> {
        self.folder.existing(&file_name(name))
    }

    pub fn load<T: DeserializeOwned>(&self, name: &str, schema: &SaveSchema<T>) -> Result<Option<T>> {
        let Some(file) = self.existing(name) else { return Ok(None) };
        // A failure to lock is ignored, so that a save can be read from a read-only folder.
        let _lock = file.lock();
        let contents = read(&file, schema).inspect_err(|_| _ = self.unread.borrow_mut().insert(name.to_owned()))?;
        self.unread.borrow_mut().remove(name);
        match contents {
            Ok(value) => Ok(Some(value)),
            Err(NoValue::Missing) => Ok(None),
            Err(NoValue::Newer(error)) => Err(error.in_file(&file.path)),
            Err(NoValue::Damaged(cause)) => Err(move_aside(&file, &cause)?),
        }
    }

    pub fn store<T: Serialize + DeserializeOwned>(&self, name: &str, schema: &SaveSchema<T>, value: &T) -> Result {
        let file = self.file(name)?;
        let text = schema.encode(value).map_err(|error| error.in_file(&file.path))?;
        let _lock = file.lock()?;
        match read(&file, schema)? {
            Ok(_) if self.unread.borrow().contains(name) => {
                warn(move_aside(&file, "the save could not be opened when the game loaded it")?);
            }
            Ok(_) | Err(NoValue::Missing) => {}
            Err(NoValue::Newer(error)) => return Err(error.in_file(&file.path)),
            Err(NoValue::Damaged(cause)) => warn(move_aside(&file, &cause)?),
        }
        self.unread.borrow_mut().remove(name);
        file.write(&text)
    }
}

fn file_name(save: &str) -> String {
    names::file_stem(save) + ".json"
}

/// The outer error means that the file could not be read.
fn read<T: DeserializeOwned>(file: &SaveFile<'_>, schema: &SaveSchema<T>) -> Result<Result<T, NoValue>> {
    match file.read() {
        Ok(bytes) => Ok(bytes.map_or(Err(NoValue::Missing), |bytes| schema.decode(&bytes))),
        Err(error) if error.kind() != ErrorKind::Limit => Err(error),
        Err(_) => Ok(Err(NoValue::Damaged(too_many_bytes("the save", SAVE_BYTES).to_string()))),
    }
}

/// Renames the file to the first free `NAME.kept-N.json`. On success, returns the report to show to the user.
fn move_aside(file: &SaveFile<'_>, cause: &str) -> Result<Error> {
    let mut number = 1_u64;
    loop {
        let aside = file.path.with_extension(format!("kept-{number}.json"));
        match file.rename(&aside) {
            Ok(()) => {
                return Ok(Error::malformed(format!("{cause}; it is kept as {}", aside.display())).in_file(&file.path));
            }
            Err(taken) if taken.kind() == io::ErrorKind::AlreadyExists => number += 1,
            Err(failure) => return Err(save_error("move", &file.path, format!("{failure}; {cause}"))),
        }
    }
}

fn save_error(verb: &str, path: &Path, cause: impl Display) -> Error {
    Error::new(ErrorKind::File, format!("cannot {verb} the save: {cause}")).in_file(path)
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
    fn encode(&self, value: &T) -> Result<String>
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
        Ok(text)
    }
}

fn parse_value<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    parse(text).map(|Envelope { value, .. }| value)
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    serde_json::from_str(text).map_err(|cause| excerpt(&cause.to_string()))
}
