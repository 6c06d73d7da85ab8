//! Where a game's relative paths lead.

use super::failure;
use crate::base::error::{Result, excerpt, suggest};
use crate::base::limits;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Where relative paths lead, for [`Config::with_assets`](crate::Config::with_assets): by default, to the working folder.
///
/// It serves every loader, and the files that those files name. An absolute path always leads to the disk.
#[derive(Clone, Default)]
#[doc(alias = "FileUtils", alias = "addSearchPath")]
pub struct Assets(Option<Arc<Source>>);

enum Source {
    Folder(PathBuf),
    /// By tidy path.
    Embedded(BTreeMap<String, &'static [u8]>),
}

/// [`Assets`] that are built into the executable, from a folder.
///
/// The path may use `$CARGO_MANIFEST_DIR`, as in `embed!("$CARGO_MANIFEST_DIR/assets")`. Cargo builds again when one of
/// the files changes. For it to see a new file too, print `cargo::rerun-if-changed=assets` from a `build.rs`.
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
        Self(Some(Arc::new(Source::Folder(path.into()))))
    }

    /// These paths and contents, and nothing from the disk. [`embed!`](crate::embed) makes the list from a folder.
    pub fn embedded(files: impl IntoIterator<Item = (impl AsRef<Path>, &'static [u8])>) -> Self {
        let files = files.into_iter().map(|(path, bytes)| (tidy(path.as_ref()), bytes));
        Self(Some(Arc::new(Source::Embedded(files.collect()))))
    }

    #[doc(hidden)]
    pub fn __from_dir(top: &'static include_dir::Dir<'static>) -> Self {
        let (mut folders, mut files) = (vec![top], Vec::new());
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            files.extend(folder.files().map(|file| (file.path(), file.contents())));
        }
        Self::embedded(files)
    }

    /// `None` if it leads among the embedded files.
    pub(crate) fn on_disk<'p>(&self, path: &'p Path) -> Option<Cow<'p, Path>> {
        // A fuzzer makes paths up, and none of them may reach the disk.
        match self.0.as_deref().filter(|_| cfg!(fuzzing) || !path.is_absolute()) {
            None => Some(path.into()),
            Some(Source::Folder(folder)) => Some(folder.join(path).into()),
            Some(Source::Embedded(_)) => None,
        }
    }

    pub(crate) fn read(&self, path: &Path, limit: usize) -> Result<Vec<u8>> {
        if let Some(path) = self.on_disk(path) {
            return super::read(&path, limit);
        }
        let bytes = self.find_embedded(path)?.1;
        if bytes.len() > limit {
            Err(limits::too_many_bytes("the file", limit).in_file(path))
        } else {
            Ok(bytes.into())
        }
    }

    pub(crate) fn is_file(&self, path: &Path) -> bool {
        self.on_disk(path).map_or_else(|| self.find_embedded(path).is_ok(), |path| super::is_file(&path))
    }

    /// One name for a file, however the path to it is written.
    pub(crate) fn identity(&self, path: &Path) -> Result<PathBuf> {
        self.on_disk(path).map_or_else(|| Ok(self.find_embedded(path)?.0.into()), |path| super::identity(&path))
    }

    /// As on the disk, the letter case matters only where two names differ in nothing else.
    fn find_embedded(&self, path: &Path) -> Result<(&str, &'static [u8])> {
        let files = if let Some(Source::Embedded(files)) = self.0.as_deref() { Some(files) } else { None };
        let wanted = tidy(path);
        if let Some((name, bytes)) = files.and_then(|files| files.get_key_value(&wanted)) {
            return Ok((name, bytes));
        }
        let (all, lowered) = (files.into_iter().flatten(), wanted.to_lowercase());
        let mut alike = all.clone().filter(|(name, _)| name.to_lowercase() == lowered);
        let cause = match (alike.next(), alike.next()) {
            (Some((name, bytes)), None) => return Ok((name, bytes)),
            (Some((a, _)), Some((b, _))) => {
                format!("it could mean `{}` or `{}`; match the case", excerpt(a), excerpt(b))
            }
            (None, _) => format!("it is not among the embedded assets; {}", suggest(&wanted, all.map(|it| &**it.0))),
        };
        Err(failure("read", path, cause))
    }
}

/// With forward slashes, and no `.` or needless `..`.
fn tidy(path: &Path) -> String {
    let (text, mut parts) = (path.to_string_lossy(), Vec::new());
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
            Some(Source::Folder(folder)) => write!(f, "Assets({})", folder.display()),
            Some(Source::Embedded(files)) => write!(f, "Assets({} embedded files)", files.len()),
        }
    }
}
