//! Bytes by path.

mod assets;
mod missing;
mod watch;

pub use assets::Assets;

pub(crate) use watch::{Inputs, Watch, WatchId};

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub(crate) fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let found = locate(path)?;
    let metadata = fs::metadata(&found).map_err(|cause| unreachable_file(path, cause))?;
    // A pipe or a device may never end.
    if !metadata.is_file() {
        return Err(failure("read", path, if metadata.is_dir() { "it is a folder" } else { "it is not a plain file" }));
    }
    if metadata.len() > limit as u64 {
        return Err(limits::too_many_bytes("the file", limit).in_file(path));
    }
    fs::read(&found).map_err(|cause| failure("read", path, cause))
}

/// The folder that paths within `file` start from, though the way to it is written with backslashes.
pub(crate) fn folder_of(file: &Path) -> PathBuf {
    let slashed = file.to_str().map_or(file.to_owned(), |text| text.replace('\\', "/").into());
    slashed.parent().unwrap_or(Path::new("")).to_owned()
}

/// Where to look for a file that `owner` names. Tools often leave in a folder of the artist's machine.
pub(crate) fn places_of(name: &str, owner: &Path) -> [PathBuf; 2] {
    [name, name.rsplit(['/', '\\']).next().unwrap_or(name)].map(|name| folder_of(owner).join(name))
}

/// The first of those places that has it, or else the one that was named.
pub(crate) fn place_of(name: &str, owner: &Path, has: impl Fn(&Path) -> bool) -> PathBuf {
    let [named, beside] = places_of(name, owner);
    if named != beside && !has(&named) && has(&beside) { beside } else { named }
}

/// What to add to an error about a file that is not found, if its name was read from text in a legacy encoding.
pub(crate) fn encoding_hint(name: &str) -> &'static str {
    let is_misread = name.contains(char::REPLACEMENT_CHARACTER);
    if is_misread { "; its name is not UTF-8, so save the file that names it as UTF-8" } else { "" }
}

fn is_file(path: &Path) -> bool {
    locate(path).is_ok_and(|found| found.is_file())
}

/// One name for a file, however the path to it is written.
fn identity(path: &Path) -> Result<PathBuf> {
    fs::canonicalize(locate(path)?).map_err(|cause| unreachable_file(path, cause))
}

/// Projects made on Windows or macOS get away with backslashes and the wrong letter case, so they do here too.
fn locate(path: &Path) -> Result<PathBuf> {
    if path.exists() {
        return Ok(path.to_owned());
    }
    let mut found = PathBuf::new();
    for part in Path::new(&path.to_string_lossy().replace('\\', "/")) {
        if found.join(part).exists() {
            found.push(part);
            continue;
        }
        let names = fs::read_dir(Path::new(".").join(&found)).into_iter().flatten().flatten().map(|e| e.file_name());
        let wanted = part.to_string_lossy().to_lowercase();
        let alike: Vec<_> = names.filter(|name| name.to_string_lossy().to_lowercase() == wanted).collect();
        match alike.as_slice() {
            [] => return Ok(path.to_owned()),
            [only] => found.push(only),
            [a, b, ..] => return Err(failure("read", path, format!("it could mean {a:?} or {b:?}; match the case"))),
        }
    }
    Ok(found)
}

/// Replaces the file in one step, so that a failure leaves the old one as it was.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result {
    replace(path, bytes).map_err(|cause| failure("write", path, cause.kind()))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    // Renaming over a device such as /dev/null would destroy it.
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return fs::write(path, bytes);
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    if folder.is_file() {
        return Err(io::ErrorKind::NotADirectory.into());
    }
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::Builder::new().make_in(folder, |draft| fs::File::create_new(draft))?;
    draft.write_all(bytes)?;
    if let Some(metadata) = existing {
        draft.as_file().set_permissions(metadata.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}

fn unreachable_file(path: &Path, cause: io::Error) -> Error {
    if cause.kind() == io::ErrorKind::NotFound {
        failure("read", path, missing::why(path))
    } else {
        failure("read", path, cause)
    }
}

fn failure(verb: &str, path: &Path, cause: impl std::fmt::Display) -> Error {
    let hint = path.to_str().map_or("", encoding_hint);
    Error::new(ErrorKind::File, format!("cannot {verb} the file: {cause}{hint}")).in_file(path)
}
