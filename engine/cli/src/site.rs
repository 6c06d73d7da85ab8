//! Puts a site together: the page, the engine's scripts, each program with its packs, and `husk2d.json`, which lists
//! those for the engine's loader.

use crate::assets::{self, Bundle};
use crate::binder::{Binder, Bound};
use crate::files::{self, Files};
use crate::project::Project;
use crate::{Mode, size, status, wasm};
use anyhow::{Context, Result, ensure};
use flate2::write::GzEncoder;
use flate2::{Compression, Crc};
use serde::Serialize;
use std::io::Write;
use std::path::Path;

pub const INDEX: &str = "index.html";

#[derive(Serialize)]
struct Manifest {
    format: u32,
    programs: Vec<ProgramEntry>,
}

#[derive(Serialize)]
struct ProgramEntry {
    name: String,
    script: String,
    code: String,
    /// The length of `code`, for the progress bar. A server that compresses gives another.
    bytes: usize,
    bundles: Vec<BundleEntry>,
}

#[derive(Serialize)]
struct BundleEntry {
    name: String,
    /// The bytes of `files`, end to end.
    pack: Option<String>,
    files: Vec<FileEntry>,
}

#[derive(Serialize)]
struct FileEntry {
    path: String,
    bytes: usize,
}

pub fn build(project: &Project, mode: Mode, binder: &mut Binder) -> Result<Files> {
    // Mistakes in the settings are found before the long wait.
    let bundles = project.bundles()?;
    let own_page =
        project.page.as_deref().map(|path| read_page(path, &project.title)).transpose().context("the `page`")?;

    let artifacts = wasm::compile(project, mode, &bundles)?;
    let engine = artifacts.engine_folder()?;
    let mut site = Files::default();
    let mut programs = Vec::new();
    for (program, bundles) in project.programs.iter().zip(bundles) {
        let bound = binder.bind(artifacts.executable(&program.name)?, artifacts.version_of("wasm_bindgen")?, mode)?;
        let entry = add_program(&mut site, &program.name, bound, &bundles)?;
        status("Packed", describe(&entry, bound, mode)?);
        programs.push(entry);
    }
    site.add("husk2d.json", serde_json::to_vec(&Manifest { format: 1, programs })?)?;
    add_engine_files(&mut site, engine)?;
    let page = own_page.map_or_else(|| read_page(&engine.join("web").join(INDEX), &project.title), Ok)?;
    for file in page.iter() {
        site.add(&file.path, file.bytes.clone()).context("the `page`")?;
    }
    Ok(site)
}

fn add_program(site: &mut Files, name: &str, bound: &Bound, bundles: &[Bundle]) -> Result<ProgramEntry> {
    for (path, bytes) in &bound.snippets {
        site.add(path, bytes.clone())?;
    }
    Ok(ProgramEntry {
        name: name.to_owned(),
        script: add_hashed(site, name, "js", bound.script.clone())?,
        code: add_hashed(site, name, "wasm", bound.code.clone())?,
        bytes: bound.code.len(),
        bundles: bundles.iter().map(|bundle| add_bundle(site, bundle)).collect::<Result<_>>()?,
    })
}

fn add_bundle(site: &mut Files, bundle: &Bundle) -> Result<BundleEntry> {
    let mut pack = Vec::new();
    let mut files = Vec::new();
    for (path, on_disk) in &bundle.files {
        let mut bytes = files::read(on_disk)?;
        files.push(FileEntry { path: path.clone(), bytes: bytes.len() });
        pack.append(&mut bytes);
    }
    let pack = if files.is_empty() { None } else { Some(add_hashed(site, &bundle.name, "bin", pack)?) };
    Ok(BundleEntry { name: bundle.name.clone(), pack, files })
}

/// Names a file after its contents, so that no cache can mix two builds. The name needs no escaping in a URL.
fn add_hashed(site: &mut Files, name: &str, extension: &str, bytes: Vec<u8>) -> Result<String> {
    let mut hash = Crc::new();
    hash.update(&bytes);
    let plain = name.to_ascii_lowercase().replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "-");
    let path = format!("{plain}-{:08x}.{extension}", hash.sum());
    site.add(&path, bytes)?;
    Ok(path)
}

/// The scripts come from the engine that the game was built with, so the two always match.
fn add_engine_files(site: &mut Files, engine: &Path) -> Result<()> {
    let scripts = engine.join("web");
    ensure!(scripts.is_dir(), "the husk2d in {} is too old for the browser; update it", engine.display());
    for (name, path) in assets::files_under(&scripts, &scripts)? {
        if name.ends_with(".js") && !name.contains('/') {
            site.add(&name, files::read(&path)?)?;
        }
    }
    site.add_font_licence(engine)
}

/// Reads an HTML file, or a folder with an `index.html`, and gives it its title.
fn read_page(path: &Path, title: &str) -> Result<Files> {
    let paths = if path.is_dir() { assets::files_under(path, path)? } else { [(INDEX.into(), path.into())].into() };
    let mut page = Files::default();
    for (name, path) in paths {
        let bytes = files::read(&path)?;
        if name.eq_ignore_ascii_case(INDEX) {
            let html = String::from_utf8(bytes).ok().filter(|html| !html.contains('\0'));
            let html = html.with_context(|| format!("{} is not UTF-8; save it as that", path.display()))?;
            page.add(INDEX, html.replace("{{title}}", &escape(title)))?;
        } else {
            page.add(&name, bytes)?;
        }
    }
    ensure!(page.get(INDEX).is_some(), "the folder {} has no `{INDEX}`", path.display());
    Ok(page)
}

/// Makes text safe in an element, and in a quoted attribute.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;").replace('\'', "&#39;")
}

fn describe(program: &ProgramEntry, bound: &Bound, mode: Mode) -> Result<String> {
    let mut text = format!("{}: {} of code", program.name, size(bound.code.len() + bound.script.len()));
    if mode == Mode::Release {
        text += &format!(" ({} gzipped)", size(gzipped_length(&bound.code)? + gzipped_length(&bound.script)?));
    }
    for (index, bundle) in program.bundles.iter().enumerate() {
        let bytes = size(bundle.files.iter().map(|file| file.bytes).sum());
        let count = bundle.files.len();
        let noun = if count == 1 { "asset" } else { "assets" };
        text += &match index {
            0 if count == 0 => ", no assets".to_owned(),
            0 => format!(", {count} {noun} of {bytes}"),
            _ => format!(", {count} of {bytes} in `{}`", bundle.name),
        };
    }
    Ok(text)
}

fn gzipped_length(bytes: &[u8]) -> Result<usize> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?.len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scratch::{error_of, folder_with, paths_of};
    use crate::settings::Settings;
    use serde_json::json;
    use std::fs;

    fn html_of(page: &Files) -> &str {
        str::from_utf8(&page.get(INDEX).unwrap().bytes).unwrap()
    }

    #[test]
    fn the_title_stays_text() {
        let folder = folder_with(&[("page.html", r#"<title>{{title}}</title><a title="{{title}}">"#)]);
        let page = read_page(&folder.path().join("page.html"), r#"</title>"'&lt; {{title}} 狐"#).unwrap();
        let text = "&lt;/title&gt;&quot;&#39;&amp;lt; {{title}} 狐";
        assert_eq!(html_of(&page), format!(r#"<title>{text}</title><a title="{text}">"#));
    }

    #[test]
    fn a_page_may_be_a_folder_saved_on_windows() {
        let folder =
            folder_with(&[("Index.HTML", "\u{feff}{{title}}\r\n"), ("css/a.css", "{{title}}"), (".git/x", "")]);
        let page = read_page(folder.path(), "Owl").unwrap();
        assert_eq!(paths_of(&page), ["css/a.css", INDEX]);
        assert_eq!(html_of(&page), "\u{feff}Owl\r\n");
        assert_eq!(page.get("css/a.css").unwrap().bytes, b"{{title}}");
    }

    #[test]
    fn a_page_that_cannot_be_used_is_named() {
        let folder = folder_with(&[("web/other.html", "")]);
        let error = |name| error_of(read_page(&folder.path().join(name), ""));
        assert!(error("web").ends_with("web has no `index.html`"));
        assert!(error("missing.html").contains("missing.html: "));
        for bytes in [&b"\xff\xfe<\0p\0"[..], b"<\0p\0", b"caf\xe9"] {
            fs::write(folder.path().join("page.html"), bytes).unwrap();
            assert!(error("page.html").contains("page.html is not UTF-8"));
        }
    }

    #[test]
    fn the_manifest_tells_where_each_asset_is_in_its_pack() {
        let folder = folder_with(&[("b.ogg", "BB"), ("a #1.ogg", "A"), ("empty.ogg", "")]);
        let bundles = Some([("Level 2?".to_owned(), vec!["*.ogg".to_owned()])].into());
        let bundles = assets::select(folder.path(), &Settings { bundles, ..Settings::default() }).unwrap();
        let bound =
            Bound { script: b"js".into(), code: b"wasm".into(), snippets: [("snippets/a.js".into(), vec![])].into() };
        let mut site = Files::default();
        let entry = serde_json::to_value(add_program(&mut site, "Owl", &bound, &bundles).unwrap()).unwrap();

        // Each hash is the CRC-32 of the contents.
        let (script, code, pack) = ("owl-17c7b154.js", "owl-a9a8d1fe.wasm", "level-2--d48433de.bin");
        let files =
            [("a #1.ogg", 1), ("b.ogg", 2), ("empty.ogg", 0)].map(|(path, n)| json!({"path": path, "bytes": n}));
        let bundles =
            json!([{"name": "main", "pack": null, "files": []}, {"name": "Level 2?", "pack": pack, "files": files}]);
        assert_eq!(entry, json!({"name": "Owl", "script": script, "code": code, "bytes": 4, "bundles": bundles}));
        assert_eq!(site.iter().len(), 4);
        for (path, contents) in [(script, "js"), (code, "wasm"), (pack, "ABB"), ("snippets/a.js", "")] {
            assert_eq!(site.get(path).unwrap().bytes, contents.as_bytes());
        }
    }

    #[test]
    fn only_the_engines_scripts_and_licence_are_taken() {
        let engine =
            folder_with(&[("web/a.js", ""), ("web/index.html", ""), ("fonts/OFL.txt", ""), ("fonts/a.ttf", "")]);
        let mut site = Files::default();
        add_engine_files(&mut site, engine.path()).unwrap();
        assert_eq!(paths_of(&site), ["a.js", "husk2d-fonts-licence.txt"]);
        assert!(error_of(add_engine_files(&mut site, &engine.path().join("fonts"))).contains("too old"));
    }
}
