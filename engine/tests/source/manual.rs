//! The README and `docs/`: their code is compiled, their scenes load, and their links lead somewhere.

use crate::{files_in, in_repository, read};
use husk2d::{Assets, Config, Headless, Program, SceneFile};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

fn pages() -> Vec<PathBuf> {
    [files_in("docs", "md"), vec![in_repository("README.md")]].concat()
}

fn blocks(page: &Path, language: &str) -> Vec<String> {
    let text = read(page);
    let block = |rest: &str| rest.split("```").next().unwrap().to_owned();
    text.split(&format!("```{language}\n")).skip(1).map(block).collect()
}

fn code_lines(code: &str) -> Vec<&str> {
    code.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//!")).collect()
}

#[test]
fn every_rust_snippet_is_a_part_of_compiled_code() {
    let sources = [files_in("engine/examples", "rs"), vec![in_repository("engine/tests/source/snippets.rs")]].concat();
    let sources: String = sources.iter().map(read).collect::<String>().replace("/examples/tutorial/assets", "/assets");
    let compiled = code_lines(&sources);
    let snippets: Vec<_> = pages().iter().flat_map(|page| blocks(page, "rust")).collect();
    assert!(snippets.len() > 30);
    for snippet in snippets {
        let lines = code_lines(&snippet);
        assert!(compiled.windows(lines.len()).any(|run| run == lines), "add this to snippets.rs:\n{snippet}");
    }
}

#[test]
fn the_readmes_program_is_the_first_example() {
    assert!(read("README.md").contains(&read("engine/examples/first.rs")));
}

#[test]
fn the_tutorials_snippets_add_up_to_its_example() {
    let shown = blocks(Path::new("docs/tutorial.md"), "rust").concat();
    let example = read("engine/examples/tutorial/main.rs").replace("/examples/tutorial/assets", "/assets");
    assert_eq!(code_lines(&shown), code_lines(&example));
}

#[test]
fn every_json_snippet_parses_and_those_of_scenes_load() {
    let sparks = husk2d_assets::game().find(|(path, _)| path.ends_with("splat.plist")).unwrap().1;
    let named = [(Path::new("hero.png"), husk2d_assets::HERO), (Path::new("explosion.plist"), sparks)];
    let assets = Assets::embedded(husk2d_assets::game().chain(named));
    let mut loaded = 0;
    for snippet in pages().iter().flat_map(|page| blocks(page, "json")) {
        let value: Value = serde_json::from_str(&snippet).unwrap_or_else(|error| panic!("{error} in:\n{snippet}"));
        let scene = match value["type"].as_str() {
            Some("repeat_forever") => json!({"size": [8, 8], "nodes": [{"actions": [value]}]}),
            Some(_) => json!({"size": [8, 8], "nodes": [value]}),
            None if value["size"].is_array() => value,
            None => continue,
        };
        let file = SceneFile::from_text("snippet.json", &scene.to_string()).unwrap();
        Headless::new(file.config().with_assets(assets.clone()), |cx| file.build(cx)).unwrap();
        loaded += 1;
    }
    assert!(loaded >= 4);
}

#[test]
fn every_glsl_snippet_compiles() {
    let game = Headless::new(Config::new("", 1, 1), |_| Ok(())).unwrap();
    let snippets: Vec<_> = pages().iter().flat_map(|page| blocks(page, "glsl")).collect();
    assert!(!snippets.is_empty());
    for snippet in snippets {
        Program::from_text(game.cx(), &snippet).unwrap();
    }
}

/// As GitHub makes them from the headings.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|c| c.is_alphanumeric() || matches!(c, '-' | '_')).collect()
    };
    read(page).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn every_link_leads_somewhere() {
    for page in pages() {
        let text = read(&page);
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if path.is_empty() { page.clone() } else { page.with_file_name(path) };
            let is_there = target.exists() && (anchor.is_empty() || anchors(&target).iter().any(|it| it == anchor));
            assert!(is_there, "{}: `{link}` leads nowhere", page.display());
        }
    }
}

#[test]
fn every_picture_is_shown_and_can_be_redrawn() {
    let (manual, script) = (pages().iter().map(read).collect::<String>(), read("docs/pictures/redraw.sh"));
    for picture in files_in("docs/pictures", "png") {
        let name = picture.file_name().unwrap().to_str().unwrap();
        assert!(manual.contains(&format!("pictures/{name})")), "no page shows {name}");
        assert!(script.split([' ', '/', '"', '\n']).any(|word| word == name), "redraw.sh does not draw {name}");
    }
}
