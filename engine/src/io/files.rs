//! Finds, reads and writes files: on the disk, or among a game's [`Assets`], which may be embedded in the executable.

mod watch;

pub(crate) use watch::{FileWatch, WatchId, WatchedFiles};

use super::retry::while_busy;
use crate::base::{closest_name, excerpt, suggest};
use crate::{Error, ErrorKind, Result, limits};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::fs::{self, File, Permissions};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

/// Where games keep their files, in Rust, cocos2d-x and cocos2d-js.
const USUAL_FOLDERS: [&str; 3] = ["assets", "Resources", "res"];

/// Where a game's files come from, for [`Config::with_assets`](crate::Config::with_assets).
///
/// Every loader resolves relative paths here, including the paths within other files. The default is the working
/// folder. An absolute path is always read from the disk.
#[derive(Clone, Default)]
#[doc(alias = "FileUtils", alias = "addSearchPath")]
pub struct Assets {
    folder: PathBuf,
    /// If present, relative paths are looked up here, and `folder` is not searched.
    embedded: Option<Arc<EmbeddedFiles>>,
}

/// Keyed by normalised path.
type EmbeddedFiles = BTreeMap<String, &'static [u8]>;

/// [`Assets`] that are built into the executable, from a folder.
///
/// The path may use `$CARGO_MANIFEST_DIR`, as in `embed!("$CARGO_MANIFEST_DIR/assets")`. Cargo rebuilds when one of the
/// files changes. To rebuild when a file is added too, print `cargo::rerun-if-changed=assets` from a `build.rs`.
#[macro_export]
macro_rules! embed {
    ($folder:tt) => {{
        use $crate::__include_dir as include_dir;
        static FOLDER: include_dir::Dir<'static> = include_dir::include_dir!($folder);
        $crate::Assets::__from_dir(&FOLDER)
    }};
}

impl Assets {
    /// The files in a folder.
    pub fn folder(path: impl Into<PathBuf>) -> Self {
        Self { folder: path.into(), embedded: None }
    }

    /// These paths and contents, and nothing from the disk. [`embed!`](crate::embed) makes the list from a folder.
    pub fn embedded(files: impl IntoIterator<Item = (impl AsRef<Path>, &'static [u8])>) -> Self {
        let files = files.into_iter().map(|(path, bytes)| (normalize(path.as_ref()), bytes));
        Self { folder: PathBuf::new(), embedded: Some(Arc::new(files.collect())) }
    }

    #[doc(hidden)]
    pub fn __from_dir(top: &'static include_dir::Dir<'static>) -> Self {
        let mut folders = vec![top];
        let mut files = Vec::new();
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            files.extend(folder.files().map(|file| (file.path(), file.contents())));
        }
        Self::embedded(files)
    }

    /// Returns the embedded files, unless `path` is to be read from the disk.
    fn embedded_for(&self, path: &Path) -> Option<&EmbeddedFiles> {
        // A fuzzer makes paths up, and none of them may reach the disk.
        self.embedded.as_deref().filter(|_| cfg!(fuzzing) || !path.is_absolute())
    }

    /// Returns where `path` is on the disk, or `None` if it refers to an embedded file.
    pub(crate) fn on_disk(&self, path: &Path) -> Option<Cow<'_, Path>> {
        self.embedded_for(path).is_none().then(|| self.folder.join(path).into())
    }

    pub(crate) fn read(&self, path: &Path, limit: usize) -> Result<Vec<u8>> {
        let Some(files) = self.embedded_for(path) else { return read(&self.folder.join(path), limit) };
        let bytes = files[find_embedded(files, path)?];
        check_length(path, bytes.len() as u64, limit).map(|()| bytes.into())
    }

    pub(crate) fn is_file(&self, path: &Path) -> bool {
        let Some(files) = self.embedded_for(path) else { return is_file(&self.folder.join(path)) };
        find_embedded(files, path).is_ok()
    }

    /// Returns the file's canonical path, which is the same however `path` spells it. Caches use it as their key.
    pub(crate) fn identity(&self, path: &Path) -> Result<PathBuf> {
        if let Some(files) = self.embedded_for(path) {
            return find_embedded(files, path).map(PathBuf::from);
        }
        let path = self.folder.join(path);
        fs::canonicalize(locate(&path)?).map_err(|cause| read_error(&path, cause))
    }
}

impl fmt::Debug for Assets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.embedded {
            Some(files) => write!(f, "Assets({} embedded files)", files.len()),
            None if self.folder.as_os_str().is_empty() => write!(f, "Assets(the working folder)"),
            None => write!(f, "Assets({})", self.folder.display()),
        }
    }
}

/// Returns an embedded file's key. As on the disk, the wrong letter case is accepted if only one file matches.
fn find_embedded<'a>(files: &'a EmbeddedFiles, path: &Path) -> Result<&'a str> {
    let wanted = normalize(path);
    if let Some((name, _)) = files.get_key_value(&wanted) {
        return Ok(name);
    }
    let names = || files.keys().map(String::as_str);
    match_ignoring_case(names(), &wanted, path)?.ok_or_else(|| {
        file_error("read", path, format!("it is not among the embedded assets; {}", suggest(&wanted, names())))
    })
}

/// Returns the path with forward slashes, and with `.` and `..` resolved as far as they can be.
fn normalize(path: &Path) -> String {
    let text = path.to_string_lossy();
    let mut parts = Vec::new();
    for part in text.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")) {
        if part != ".." || parts.pop_if(|last| *last != "..").is_none() {
            parts.push(part);
        }
    }
    parts.join("/")
}

/// Reads a whole file of at most `limit` bytes from the disk.
pub(crate) fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let found = locate(path)?;
    let metadata = while_busy(|| fs::metadata(&found)).map_err(|cause| read_error(path, cause))?;
    // A pipe or a device may never end.
    if !metadata.is_file() {
        let cause = if metadata.is_dir() { "it is a folder" } else { "it is not a plain file" };
        return Err(file_error("read", path, cause));
    }
    check_length(path, metadata.len(), limit)?;
    while_busy(|| fs::read(&found)).map_err(|cause| read_error(path, cause))
}

fn check_length(path: &Path, length: u64, limit: usize) -> Result {
    if length > limit as u64 { Err(limits::too_many_bytes("the file", limit).in_file(path)) } else { Ok(()) }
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

/// Returns two places to look, both from `owner`'s folder: `name` as written, then its bare file name. Tools often
/// write a folder that exists only on the artist's machine.
pub(crate) fn candidate_paths(name: &str, owner: &Path) -> [PathBuf; 2] {
    [name, name.rsplit(['/', '\\']).next().unwrap_or(name)].map(|name| folder_of(owner).join(name))
}

fn is_file(path: &Path) -> bool {
    locate(path).is_ok_and(|found| found.is_file())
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
        let names = names_in(&Path::new(".").join(&found));
        let Some(name) = match_ignoring_case(names.iter().map(String::as_str), &part.to_string_lossy(), path)? else {
            return Ok(path.to_owned());
        };
        found.push(name);
    }
    Ok(found)
}

/// Returns the name that is `wanted` in any letter case. If there are several, the error is about `path`.
fn match_ignoring_case<'a>(names: impl Iterator<Item = &'a str>, wanted: &str, path: &Path) -> Result<Option<&'a str>> {
    let wanted = wanted.to_lowercase();
    let matches: Vec<_> = names.filter(|name| name.to_lowercase() == wanted).collect();
    if let [a, b, ..] = matches[..] {
        let cause = format!("it could mean `{}` or `{}`; match the case", excerpt(a), excerpt(b));
        return Err(file_error("read", path, cause));
    }
    Ok(matches.first().copied())
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
}

/// Replaces the file atomically, so that a failure leaves the old file as it was. Creates any missing folders.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result {
    replace(path, bytes).map_err(|cause| file_error("write", path, cause.kind()))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Renaming over a device such as /dev/null would destroy it.
    if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
        return fs::write(path, bytes);
    }
    let path = fs::canonicalize(path).or_else(|_| path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    if folder.is_file() {
        return Err(io::ErrorKind::NotADirectory.into());
    }
    fs::create_dir_all(folder)?;
    let permissions = fs::metadata(&path).ok().map(|existing| existing.permissions());
    replace_via_draft(&path, &folder.join(unique_name()), bytes, permissions)
}

/// Writes `draft`, syncs it to the disk, and renames it over `file`. If any step fails, the draft is deleted.
pub(super) fn replace_via_draft(file: &Path, draft: &Path, bytes: &[u8], mode: Option<Permissions>) -> io::Result<()> {
    let written = while_busy(|| File::create(draft)).and_then(|mut draft| {
        draft.write_all(bytes)?;
        mode.map_or(Ok(()), |mode| draft.set_permissions(mode))?;
        draft.sync_all()
    });
    let renamed = written.and_then(|()| while_busy(|| fs::rename(draft, file)));
    renamed.inspect_err(|_| _ = while_busy(|| fs::remove_file(draft)))
}

/// Returns a random name for a temporary file or folder. The system seeds `RandomState`.
pub(super) fn unique_name() -> String {
    format!(".husk2d-{:016x}", RandomState::new().hash_one(()))
}

fn read_error(path: &Path, cause: io::Error) -> Error {
    let is_missing = cause.kind() == io::ErrorKind::NotFound;
    file_error("read", path, if is_missing { explain_missing(path) } else { cause.to_string() })
}

/// Says where the engine looked for a file, and what the user probably meant.
fn explain_missing(path: &Path) -> String {
    if path.is_symlink() {
        return "it is a link to a file that is not there".to_owned();
    }
    let mut elsewhere = USUAL_FOLDERS.iter().map(|usual| Path::new(usual).join(path));
    if let Some(found) = elsewhere.find(|place| path.is_relative() && is_file(place)) {
        let advice = "A game says where its paths start with `Config::with_assets`";
        return format!("it is not there, but {} is. {advice}", found.display());
    }
    let folder = path::absolute(folder_of(path).join(".")).unwrap_or_default();
    let folder = locate(&folder).unwrap_or(folder);
    let wanted = path.file_name().unwrap_or_default().to_string_lossy();
    match closest_name(&wanted, names_in(&folder).iter().map(String::as_str)) {
        Some(name) => format!("it is not in {}; did you mean `{}`?", folder.display(), excerpt(name)),
        None if folder.is_dir() => format!("it is not in {}", folder.display()),
        None => format!("there is no folder {}", folder.display()),
    }
}

fn file_error(verb: &str, path: &Path, cause: impl fmt::Display) -> Error {
    // A name with U+FFFD in it was read from a file in a legacy encoding.
    let is_misread = path.to_str().is_some_and(|name| name.contains(char::REPLACEMENT_CHARACTER));
    let hint = if is_misread { "; its name is not UTF-8, so save the file that names it as UTF-8" } else { "" };
    Error::new(ErrorKind::File, format!("cannot {verb} the file: {cause}{hint}")).in_file(path)
}
