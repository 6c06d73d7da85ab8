//! A save's JSON: `{"format": 1, "version": 1, "value": …}`. The engine sets `format`, and the game sets `version`.

use super::finite;
use crate::base::excerpt;
use crate::base::limits::SAVE_BYTES;
use crate::io::text;
use crate::{Error, Result, limits};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};

const FORMAT: u64 = 1;

#[derive(Serialize)]
struct Envelope<'a, T> {
    format: u64,
    version: u32,
    value: &'a T,
}

/// A save is parsed once per key, as a later format may change the other keys, and the version decides the value's type.
#[derive(Deserialize)]
#[serde(expecting = "a save")]
struct FormatKey {
    format: u64,
}

#[derive(Deserialize)]
struct VersionKey {
    version: u32,
}

#[derive(Deserialize)]
struct ValueKey<T> {
    // Without this, a missing value would be read as `None`.
    #[serde(deserialize_with = "T::deserialize", bound = "T: Deserialize<'de>")]
    value: T,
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

pub(super) enum UnusableSave {
    /// From a newer game, and so to be left as it is.
    Newer(Error),
    /// To be moved aside, for this reason.
    Damaged(String),
}

impl<T: DeserializeOwned> SaveSchema<T> {
    pub(super) fn decode(&self, bytes: &[u8]) -> Result<T, UnusableSave> {
        let damaged = |cause: &dyn Display| UnusableSave::Damaged(format!("the save is damaged ({cause})"));
        let newer = |what: &str, found: u64, known: u64| {
            let message = format!("the save is from a newer game ({what} {found}, and this one knows {known})");
            UnusableSave::Newer(Error::malformed(message + "; it is left as it is"))
        };
        if bytes.len() > SAVE_BYTES {
            return Err(UnusableSave::Damaged(limits::too_many_bytes("the save", SAVE_BYTES).to_string()));
        }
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
        .map_err(UnusableSave::Damaged)
    }

    /// Refuses a value that `decode` could not read back.
    pub(super) fn encode(&self, value: &T) -> Result<Vec<u8>>
    where
        T: Serialize,
    {
        let refusal = |cause: &dyn Display| Error::invalid(format!("cannot store the value: {cause}"));
        finite::check(value).map_err(|cause| refusal(&cause))?;
        let envelope = Envelope { format: FORMAT, version: self.version, value };
        let text = serde_json::to_string_pretty(&envelope).map_err(|cause| refusal(&cause))? + "\n";
        if text.len() > SAVE_BYTES {
            return Err(limits::too_many_bytes("the save", SAVE_BYTES));
        }
        parse_value::<T>(&text).map_err(|cause| refusal(&format_args!("it could not be read back ({cause})")))?;
        Ok(text.into_bytes())
    }
}

fn parse_value<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    parse(text).map(|ValueKey { value }| value)
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    serde_json::from_str(text).map_err(|cause| excerpt(&cause.to_string()))
}
