//! Writes a build to the disk, in place of the last one.

use crate::files::{self, File, Files};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use std::path::Path;
use std::{fs, io};

/// Lists the files that this tool wrote in a folder. It replaces and removes no others.
pub const RECORD: &str = ".husk2d-files";

pub fn replace(folder: &Path, files: &Files) -> Result<()> {
    replace_contents(folder, files).with_context(|| format!("cannot write {}", folder.display()))
}

fn replace_contents(folder: &Path, files: &Files) -> Result<()> {
    let old = read_record(folder)?;
    for File { path, .. } in files.iter() {
        let is_foreign = |path: &str| !old.iter().any(|ours| ours.eq_ignore_ascii_case(path));
        let is_taken = folder.join(path).symlink_metadata().is_ok_and(|found| found.is_dir() || is_foreign(path));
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
