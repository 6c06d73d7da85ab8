//! Finds, reads and writes files on the disk. [`Assets`] adds a root folder, or files embedded in the executable.

mod assets;
mod missing;
mod watch;

pub use assets::Assets;

pub(crate) use watch::{FileWatch, WatchId, WatchedFiles};

use crate::{Error, ErrorKind, Result, limits};
use std::fs::{self, File, Permissions};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Reads a whole file of at most `limit` bytes.
pub(crate) fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let found = locate(path)?;
    let metadata = fs::metadata(&found).map_err(|cause| lookup_error(path, cause))?;
    // A pipe or a device may never end.
    if !metadata.is_file() {
        return Err(file_error(
            "read",
            path,
            if metadata.is_dir() { "it is a folder" } else { "it is not a plain file" },
        ));
    }
    if metadata.len() > limit as u64 {
        return Err(limits::too_many_bytes("the file", limit).in_file(path));
    }
    fs::read(&found).map_err(|cause| file_error("read", path, cause))
}

/// Returns the folder that contains `file`. Backslashes count as separators on every system.
pub(crate) fn folder_of(file: &Path) -> PathBuf {
    let slashed = file.to_str().map_or(file.to_owned(), |text| text.replace('\\', "/").into());
    slashed.parent().unwrap_or(Path::new("")).to_owned()
}

/// Finds a file that the file `owner` refers to as `name`. Returns the path as written if the file is nowhere.
pub(crate) fn find_referenced_file(name: &str, owner: &Path, exists: impl Fn(&Path) -> bool) -> PathBuf {
    let [as_written, beside] = candidate_paths(name, owner);
    if as_written != beside && !exists(&as_written) && exists(&beside) { beside } else { as_written }
}

/// Returns `name` relative to `owner`, then its bare file name beside `owner`. Tools often write a folder that exists
/// only on the artist's machine.
pub(crate) fn candidate_paths(name: &str, owner: &Path) -> [PathBuf; 2] {
    [name, name.rsplit(['/', '\\']).next().unwrap_or(name)].map(|name| folder_of(owner).join(name))
}

fn is_file(path: &Path) -> bool {
    locate(path).is_ok_and(|found| found.is_file())
}

fn canonical_path(path: &Path) -> Result<PathBuf> {
    fs::canonicalize(locate(path)?).map_err(|cause| lookup_error(path, cause))
}

/// Resolves backslashes and the wrong letter case, which go unnoticed in projects made on Windows or macOS.
/// A path that matches no file is returned unchanged.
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
        let matches: Vec<_> = names.filter(|name| name.to_string_lossy().to_lowercase() == wanted).collect();
        match matches.as_slice() {
            [] => return Ok(path.to_owned()),
            [only] => found.push(only),
            [a, b, ..] => {
                return Err(file_error("read", path, format!("it could mean {a:?} or {b:?}; match the case")));
            }
        }
    }
    Ok(found)
}

/// Replaces the file atomically, so that a failure leaves the old file as it was. Creates any missing folders.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result {
    replace(path, bytes).map_err(|cause| file_error("write", path, cause.kind()))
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
    let draft = folder.join(unique_name());
    replace_via_draft(&path, &draft, bytes, existing.map(|metadata| metadata.permissions()))
}

/// Writes `draft`, syncs it to the disk, and renames it over `target`. If any step fails, the draft is deleted.
pub(super) fn replace_via_draft(
    target: &Path,
    draft: &Path,
    bytes: &[u8],
    mode: Option<Permissions>,
) -> io::Result<()> {
    let written = File::create(draft).and_then(|mut file| {
        file.write_all(bytes)?;
        mode.map_or(Ok(()), |mode| file.set_permissions(mode))?;
        file.sync_all()
    });
    written.and_then(|()| fs::rename(draft, target)).inspect_err(|_| _ = fs::remove_file(draft))
}

/// Returns a random name for a temporary file or folder. The system seeds `RandomState`.
pub(super) fn unique_name() -> String {
    format!(".husk2d-{:016x}", RandomState::new().hash_one(()))
}

fn lookup_error(path: &Path, cause: io::Error) -> Error {
    let is_missing = cause.kind() == io::ErrorKind::NotFound;
    file_error("read", path, if is_missing { missing::explain(path) } else { cause.to_string() })
}

fn file_error(verb: &str, path: &Path, cause: impl std::fmt::Display) -> Error {
    // The name came from a file in a legacy encoding.
    let is_misread = path.to_str().is_some_and(|name| name.contains(char::REPLACEMENT_CHARACTER));
    let hint = if is_misread { "; its name is not UTF-8, so save the file that names it as UTF-8" } else { "" };
    Error::new(ErrorKind::File, format!("cannot {verb} the file: {cause}{hint}")).in_file(path)
}
