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
    let own_page = project.page.as_deref().map(read_page).transpose()?;

    let artifacts = wasm::compile(project, mode)?;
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
    let page = own_page.map_or_else(|| read_page(&engine.join("web").join(INDEX)), Ok)?;
    add_page(&mut site, &page, &project.title)?;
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

/// Reads an HTML file, or a folder with an `index.html`.
fn read_page(path: &Path) -> Result<Files> {
    let mut page = Files::default();
    if !path.is_dir() {
        page.add(INDEX, files::read(path).context("the `page`")?)?;
        return Ok(page);
    }
    for (name, path) in assets::files_under(path, path)? {
        page.add(&name, files::read(&path)?)?;
    }
    ensure!(page.get(INDEX).is_some(), "the `page` folder {} has no `{INDEX}`", path.display());
    Ok(page)
}

fn add_page(site: &mut Files, page: &Files, title: &str) -> Result<()> {
    for file in page.iter() {
        let bytes = match str::from_utf8(&file.bytes) {
            Ok(html) if file.path == INDEX => html.replace("{{title}}", &escape(title)).into_bytes(),
            _ => file.bytes.clone(),
        };
        site.add(&file.path, bytes).context("the `page`")?;
    }
    Ok(())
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
