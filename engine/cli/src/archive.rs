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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::File;
    use crate::scratch::{build_with, error_of};
    use flate2::read::DeflateDecoder;
    use std::io::read_to_string;

    /// `PATH MODE TEXT` for each file, after checking its checksum.
    fn unzip(bytes: &[u8]) -> Vec<String> {
        let archive = rawzip::ZipArchive::from_slice(bytes).unwrap();
        let mut lines = Vec::new();
        for header in archive.entries().map(Result::unwrap) {
            let entry = archive.get_entry(header.wayfinder()).unwrap();
            let text = read_to_string(entry.verifying_reader(DeflateDecoder::new(entry.data()))).unwrap();
            let path = String::from_utf8(header.file_path().as_ref().to_vec()).unwrap();
            lines.push(format!("{path} {:o} {text}", header.mode().permissions()));
        }
        lines
    }

    #[test]
    fn a_site_has_its_page_at_the_top() {
        let site = build_with(&[("index.html", "page"), ("Art/狐.css", "")]);
        assert_eq!(unzip(&for_itch(&site).unwrap()), ["Art/狐.css 644 ", "index.html 644 page"]);
    }

    #[test]
    fn a_desktop_game_unpacks_as_one_folder_and_can_be_started() {
        let mut files = build_with(&[("assets/a.png", "art")]);
        files.insert(File { path: "owl".into(), bytes: "code".into(), is_executable: true }).unwrap();
        assert_eq!(unzip(&in_folder(&files, "owl").unwrap()), ["owl/assets/a.png 644 art", "owl/owl 755 code"]);
    }

    #[test]
    fn itch_takes_a_thousand_files_and_paths_of_240_characters() {
        let mut site = build_with(&[(&"é".repeat(240), "")]);
        (1..1000).for_each(|index| site.add(&index.to_string(), "").unwrap());
        check(&site, &ITCH).unwrap();
        site.add("one more", "").unwrap();
        assert_eq!(error_of(for_itch(&site)), "the site has 1001 files, and itch.io takes at most 1000");
        assert!(error_of(for_itch(&build_with(&[(&"é".repeat(241), "")]))).contains("at most 240 characters"));
    }

    #[test]
    fn itch_takes_200_mb_in_a_file_and_500_in_all() {
        let checked = |sizes: &[usize]| {
            let mut site = Files::default();
            // Zeros that are never read take no memory.
            sizes.iter().enumerate().for_each(|(index, &size)| site.add(&index.to_string(), vec![0; size]).unwrap());
            check(&site, &ITCH)
        };
        checked(&[200_000_000, 200_000_000, 100_000_000]).unwrap();
        assert!(
            error_of(checked(&[200_100_000]))
                .starts_with("`0` is 200.1 MB, and itch.io takes files of at most 200.0 MB")
        );
        assert_eq!(error_of(checked(&[167_000_000; 3])), "the site is 501.0 MB, and itch.io takes at most 500.0 MB");
    }
}
