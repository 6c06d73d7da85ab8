//! The root of a game's relative paths: a folder, or a set of files embedded in the executable.

use super::file_error;
use crate::base::{excerpt, suggest};
use crate::{Result, limits};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Where a game's files come from, for [`Config::with_assets`](crate::Config::with_assets).
///
/// Every loader resolves relative paths here, including the paths within other files. The default is the working
/// folder. An absolute path is always read from the disk.
#[derive(Clone, Default)]
#[doc(alias = "FileUtils", alias = "addSearchPath")]
pub struct Assets(Option<Arc<AssetSource>>);

enum AssetSource {
    Folder(PathBuf),
    /// Keyed by normalised path.
    Embedded(BTreeMap<String, &'static [u8]>),
}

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
        Self(Some(Arc::new(AssetSource::Folder(path.into()))))
    }

    /// These paths and contents, and nothing from the disk. [`embed!`](crate::embed) makes the list from a folder.
    pub fn embedded(files: impl IntoIterator<Item = (impl AsRef<Path>, &'static [u8])>) -> Self {
        let files = files.into_iter().map(|(path, bytes)| (normalize(path.as_ref()), bytes));
        Self(Some(Arc::new(AssetSource::Embedded(files.collect()))))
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

    /// Returns where `path` is on the disk, or `None` if it refers to an embedded file.
    pub(crate) fn on_disk<'p>(&self, path: &'p Path) -> Option<Cow<'p, Path>> {
        // A fuzzer makes paths up, and none of them may reach the disk.
        match self.0.as_deref().filter(|_| cfg!(fuzzing) || !path.is_absolute()) {
            None => Some(path.into()),
            Some(AssetSource::Folder(folder)) => Some(folder.join(path).into()),
            Some(AssetSource::Embedded(_)) => None,
        }
    }

    pub(crate) fn read(&self, path: &Path, limit: usize) -> Result<Vec<u8>> {
        if let Some(path) = self.on_disk(path) {
            return super::read(&path, limit);
        }
        let (_, bytes) = self.find_embedded(path)?;
        if bytes.len() > limit {
            return Err(limits::too_many_bytes("the file", limit).in_file(path));
        }
        Ok(bytes.into())
    }

    pub(crate) fn is_file(&self, path: &Path) -> bool {
        self.on_disk(path).map_or_else(|| self.find_embedded(path).is_ok(), |path| super::is_file(&path))
    }

    /// Returns the file's canonical path, which is the same however `path` spells it. Caches use it as their key.
    pub(crate) fn identity(&self, path: &Path) -> Result<PathBuf> {
        self.on_disk(path).map_or_else(|| Ok(self.find_embedded(path)?.0.into()), |path| super::canonical_path(&path))
    }

    /// Returns an embedded file's name and bytes. As on the disk, the wrong case is accepted if one file matches.
    fn find_embedded(&self, path: &Path) -> Result<(&str, &'static [u8])> {
        let Some(AssetSource::Embedded(files)) = self.0.as_deref() else {
            unreachable!("other sources are on the disk")
        };
        let wanted = normalize(path);
        if let Some((name, bytes)) = files.get_key_value(&wanted) {
            return Ok((name, bytes));
        }
        let lowercase = wanted.to_lowercase();
        let matches: Vec<_> = files.iter().filter(|(name, _)| name.to_lowercase() == lowercase).collect();
        let cause = match matches[..] {
            [(name, bytes)] => return Ok((name, bytes)),
            [(a, _), (b, _), ..] => format!("it could mean `{}` or `{}`; match the case", excerpt(a), excerpt(b)),
            [] => {
                format!("it is not among the embedded assets; {}", suggest(&wanted, files.keys().map(String::as_str)))
            }
        };
        Err(file_error("read", path, cause))
    }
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

impl fmt::Debug for Assets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.as_deref() {
            None => write!(f, "Assets(the working folder)"),
            Some(AssetSource::Folder(folder)) => write!(f, "Assets({})", folder.display()),
            Some(AssetSource::Embedded(files)) => write!(f, "Assets({} embedded files)", files.len()),
        }
    }
}
