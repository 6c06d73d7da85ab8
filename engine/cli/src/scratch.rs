//! Folders and builds for the unit tests.

use crate::files::Files;
use std::fs;
use tempfile::TempDir;

/// Takes each file's path and text.
pub fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

pub fn build_with(files: &[(&str, &str)]) -> Files {
    let mut build = Files::default();
    for (path, text) in files {
        build.add(path, *text).unwrap();
    }
    build
}

pub fn paths_of(files: &Files) -> Vec<&str> {
    files.iter().map(|file| file.path.as_str()).collect()
}

/// The error as the user reads it.
#[track_caller]
pub fn error_of<T>(result: anyhow::Result<T>) -> String {
    format!("{:#}", result.err().expect("it should fail"))
}
