//! Writes a build to the disk, in place of the last one.

use crate::files::{self, File, Files};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use std::path::Path;
use std::{fs, io};
use walkdir::WalkDir;

/// Lists the files that this tool wrote in a folder. It replaces and removes no others.
pub const RECORD: &str = ".husk2d-files";

pub fn replace(folder: &Path, files: &Files) -> Result<()> {
    replace_contents(folder, files).with_context(|| format!("cannot write {}", folder.display()))
}

fn replace_contents(folder: &Path, files: &Files) -> Result<()> {
    let old = read_record(folder)?;
    // The disk may ignore letter case.
    let ours: BTreeSet<_> = old.iter().map(|path| path.to_lowercase()).collect();
    let is_foreign = |path: &str| !ours.contains(&path.to_lowercase());
    for File { path, .. } in files.iter() {
        let is_taken = match folder.join(path).symlink_metadata() {
            Ok(found) if found.is_dir() => !holds_only(folder, path, &old),
            Ok(_) => is_foreign(path),
            Err(_) => false,
        };
        let mut parents = path.match_indices('/').map(|(end, _)| &path[..end]);
        let blocked = parents.find(|parent| folder.join(parent).is_file() && is_foreign(parent));
        let in_the_way = blocked.unwrap_or(path);
        ensure!(
            !is_taken && blocked.is_none(),
            "it has a `{in_the_way}` that this tool did not write; move that, or choose another folder"
        );
    }

    // Everything is written before anything is replaced, so that a full disk leaves the old files as they were.
    fs::create_dir_all(folder)?;
    let staging = tempfile::tempdir_in(folder)?;
    let staged = |index: usize| staging.path().join(index.to_string());
    for (index, file) in files.iter().enumerate() {
        fs::write(staged(index), &file.bytes)?;
        #[cfg(unix)]
        if file.is_executable {
            fs::set_permissions(staged(index), std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        }
    }

    // If what follows is interrupted, the next build must know both sets of files for its own.
    let new: BTreeSet<_> = files.iter().map(|file| file.path.clone()).collect();
    write_record(folder, &(&old | &new))?;
    for stale in old.difference(&new) {
        remove(folder, stale).with_context(|| format!("cannot remove `{stale}`"))?;
    }
    for (index, file) in files.iter().enumerate() {
        let path = folder.join(&file.path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::rename(staged(index), path).with_context(|| format!("`{}`", file.path))?;
    }
    write_record(folder, &new)
}

/// Whether removing the files `ours` removes the folder `inner` too.
fn holds_only(folder: &Path, inner: &str, ours: &BTreeSet<String>) -> bool {
    let leads_to_ours = |path: &Path| ours.iter().any(|file| folder.join(file).starts_with(path));
    WalkDir::new(folder.join(inner)).into_iter().all(|entry| entry.is_ok_and(|entry| leads_to_ours(entry.path())))
}

/// Removes a file, and the folders that this leaves empty.
fn remove(folder: &Path, path: &str) -> io::Result<()> {
    if folder.join(path).is_file() {
        fs::remove_file(folder.join(path))?;
    }
    for (end, _) in path.rmatch_indices('/') {
        if fs::remove_dir(folder.join(&path[..end])).is_err() {
            break;
        }
    }
    Ok(())
}

fn read_record(folder: &Path) -> Result<BTreeSet<String>> {
    let path = folder.join(RECORD);
    if !path.exists() {
        return Ok(BTreeSet::new());
    }
    let record = serde_json::from_slice::<BTreeSet<String>>(&files::read(&path)?).ok();
    let sound = record.filter(|paths| paths.iter().all(|path| files::stays_inside(path)));
    sound.with_context(|| format!("its `{RECORD}` is damaged; empty the folder, or choose another"))
}

fn write_record(folder: &Path, paths: &BTreeSet<String>) -> Result<()> {
    replace_file(&folder.join(RECORD), &serde_json::to_vec_pretty(paths)?)
}

/// Replaces a file in one step, so that a failure leaves the old one.
pub fn replace_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let path = std::path::absolute(path)?;
        let folder = path.parent().unwrap_or(&path);
        fs::create_dir_all(folder)?;
        // A temporary file would be readable only by its owner. One in a temporary folder is made as usual.
        let staging = tempfile::tempdir_in(folder)?;
        let staged = staging.path().join("new");
        fs::write(&staged, bytes)?;
        fs::rename(staged, &path)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scratch::{build_with, error_of, folder_with};

    /// `PATH=TEXT` for each file but the record, and `PATH/` for each folder.
    fn contents(folder: &Path) -> Vec<String> {
        let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter().map(Result::unwrap);
        let describe = |entry: walkdir::DirEntry| {
            let path = entry.path().strip_prefix(folder).unwrap().display().to_string().replace('\\', "/");
            fs::read_to_string(entry.path()).map_or(format!("{path}/"), |text| format!("{path}={text}"))
        };
        entries.filter(|entry| entry.file_name() != RECORD).map(describe).collect()
    }

    #[test]
    fn a_build_replaces_the_last_one_and_leaves_the_users_files() {
        let folder = folder_with(&[("CNAME", "mine"), ("art/notes", "mine")]);
        let out = folder.path();
        replace(out, &build_with(&[("index.html", "1"), ("art/a", "1"), ("deep/er/b", "1"), ("c", "1"), ("d/e", "1")]))
            .unwrap();
        // A file becomes a folder, and a folder a file.
        replace(out, &build_with(&[("index.html", "2"), ("c/f", "2"), ("d", "2")])).unwrap();
        assert_eq!(contents(out), ["CNAME=mine", "art/", "art/notes=mine", "c/", "c/f=2", "d=2", "index.html=2"]);
    }

    #[test]
    fn nothing_changes_if_a_users_file_is_in_the_way() {
        for (theirs, ours, named) in
            [("index.html", "index.html", "index.html"), ("art", "art/a", "art"), ("a/b", "a", "a")]
        {
            let folder = folder_with(&[(theirs, "mine")]);
            replace(folder.path(), &build_with(&[("old", "1")])).unwrap();
            let before = contents(folder.path());
            let error = error_of(replace(folder.path(), &build_with(&[("0", "2"), (ours, "2")])));
            assert!(error.contains(&format!("it has a `{named}` that this tool did not write")), "{error}");
            assert_eq!(contents(folder.path()), before);
        }
    }

    #[test]
    fn a_damaged_record_removes_nothing() {
        for record in [r#"["../keep"]"#, r#"["cut"#] {
            let folder = folder_with(&[("keep", "mine"), (&format!("site/{RECORD}"), record)]);
            assert!(error_of(replace(&folder.path().join("site"), &build_with(&[("a", "")]))).contains("is damaged"));
            assert_eq!(contents(folder.path()), ["keep=mine", "site/"]);
        }
    }

    #[test]
    fn a_file_that_cannot_be_replaced_leaves_no_litter() {
        let folder = folder_with(&[("game.zip/mine", "")]);
        assert!(error_of(replace_file(&folder.path().join("game.zip"), b"1")).contains("game.zip: "));
        assert_eq!(contents(folder.path()), ["game.zip/", "game.zip/mine="]);
    }
}
