//! Makes ZIPs.

use crate::files::Files;
use anyhow::{Result, ensure};
use flate2::Compression;
use flate2::write::DeflateEncoder;
use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, ZipArchiveWriter};
use std::io::Write;

/// What a host takes, once the ZIP is unpacked.
struct Limits {
    files: usize,
    path_characters: usize,
    file_bytes: usize,
    total_bytes: usize,
}

/// From <https://itch.io/docs/creators/html5>.
const ITCH: Limits = Limits { files: 1000, path_characters: 240, file_bytes: 200_000_000, total_bytes: 500_000_000 };

/// A site, with `index.html` at the top.
pub fn for_itch(files: &Files) -> Result<Vec<u8>> {
    check(files, &ITCH)?;
    zip(files, "")
}

/// A desktop game, which unpacks as one folder.
pub fn in_folder(files: &Files, name: &str) -> Result<Vec<u8>> {
    zip(files, &format!("{name}/"))
}

fn check(files: &Files, limits: &Limits) -> Result<()> {
    let count = files.iter().len();
    ensure!(count <= limits.files, "the site has {count} files, and itch.io takes at most {}", limits.files);
    for file in files.iter() {
        let path = &file.path;
        let most = limits.path_characters;
        ensure!(path.chars().count() <= most, "itch.io takes paths of at most {most} characters, unlike `{path}`");
        ensure!(
            file.bytes.len() <= limits.file_bytes,
            "`{path}` is {}, and itch.io takes files of at most {}; split the assets into `bundles`",
            crate::size(file.bytes.len()),
            crate::size(limits.file_bytes)
        );
    }
    ensure!(
        files.total_bytes() <= limits.total_bytes,
        "the site is {}, and itch.io takes at most {}",
        crate::size(files.total_bytes()),
        crate::size(limits.total_bytes)
    );
    Ok(())
}

fn zip(files: &Files, prefix: &str) -> Result<Vec<u8>> {
    // One date for every file, so that the same build gives the same ZIP.
    let date = UtcDateTime::from_components(2000, 1, 1, 12, 0, 0, 0).expect("it is a valid date");
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for file in files.iter() {
        let path = format!("{prefix}{}", file.path);
        let (mut entry, checksum) = archive
            .new_file(path.as_str())
            .compression_method(CompressionMethod::DEFLATE)
            .last_modified(date)
            .unix_permissions(if file.is_executable { 0o100_755 } else { 0o100_644 })
            .start()?;
        let mut writer = checksum.wrap(DeflateEncoder::new(&mut entry, Compression::default()));
        writer.write_all(&file.bytes)?;
        let (encoder, descriptor) = writer.finish()?;
        encoder.finish()?;
        entry.finish(descriptor)?;
    }
    Ok(archive.finish()?)
}
