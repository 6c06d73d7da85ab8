//! Holds each module's imports to the table in `docs/architecture.md`.

use crate::{files_in, in_repository, read};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::{BTreeSet, HashMap};

/// Each word, and the only modules that may write it.
const CONFINED: [(&str, &[&str]); 5] = [
    ("glow", &["render"]),
    ("winit", &["platform"]),
    ("glutin", &["platform"]),
    ("glutin_winit", &["platform"]),
    ("unsafe", &["render", "platform"]),
];

struct Floors {
    /// The lowest first.
    modules: Vec<String>,
    /// By the name that `lib.rs` gives it.
    module_of: HashMap<String, String>,
}

impl Floors {
    fn read() -> Self {
        let page = read("docs/architecture.md");
        let rows = page.lines().map(|line| line.split('|').map(str::trim).collect::<Vec<_>>());
        let floors = rows.filter(|cells| cells.get(1).is_some_and(|floor| floor.parse::<u32>().is_ok())).rev();
        let names = floors.flat_map(|cells| cells[2].split(", ").map(|name| name.trim_matches('`').to_owned()));
        let modules: Vec<String> = names.collect();

        let mut module_of: HashMap<_, _> = modules.iter().map(|name| (name.clone(), name.clone())).collect();
        let root = read("engine/src/lib.rs");
        for export in root.split("\npub use ").skip(1).map(|rest| rest.split(';').next().unwrap()) {
            let mut module = None;
            for word in words(export.parse().unwrap()) {
                if modules.contains(&word) {
                    module = Some(word);
                } else if let Some(module) = &module {
                    module_of.insert(word, module.clone());
                }
            }
        }
        Self { modules, module_of }
    }

    /// `depth` is how many `super`s lead from the file to the crate's root.
    fn faults(&self, module: &str, depth: usize, source: &str) -> BTreeSet<String> {
        let height = |name: &str| self.modules.iter().position(|it| it == name);
        let own_height = height(module).unwrap_or_else(|| panic!("`{module}` has no floor in docs/architecture.md"));
        // Unit tests may use the whole API.
        let code: TokenStream = source.split("#[cfg(test)]\nmod tests {").next().unwrap().parse().unwrap();

        let used = names_from_root(code.clone(), depth).into_iter().filter_map(|name| self.module_of.get(&name));
        let upward = used.filter(|used| height(used) > Some(own_height)).cloned();
        let is_barred = |word: &String| CONFINED.iter().any(|(it, homes)| it == word && !homes.contains(&module));
        upward.chain(words(code).into_iter().filter(is_barred)).collect()
    }
}

fn words(code: TokenStream) -> Vec<String> {
    let words_of = |token| match token {
        TokenTree::Ident(word) => vec![word.to_string()],
        TokenTree::Group(group) => words(group.stream()),
        _ => Vec::new(),
    };
    code.into_iter().flat_map(words_of).collect()
}

/// The first name of each path that starts at the crate's root.
fn names_from_root(code: TokenStream, depth: usize) -> Vec<String> {
    let mut names = Vec::new();
    let (mut steps_up, mut after_colons) = (0, false);
    for token in code {
        let is_from_root = after_colons && steps_up >= depth;
        match &token {
            TokenTree::Punct(mark) if mark.as_char() == ':' => after_colons = true,
            TokenTree::Ident(word) if word == "crate" => (steps_up, after_colons) = (depth, false),
            TokenTree::Ident(word) if word == "super" => (steps_up, after_colons) = (steps_up + 1, false),
            other => {
                match other {
                    TokenTree::Ident(word) if is_from_root => names.push(word.to_string()),
                    TokenTree::Group(list) if is_from_root && list.delimiter() == Delimiter::Brace => {
                        let tokens: Vec<_> = list.stream().into_iter().collect();
                        let paths = tokens.split(|it| matches!(it, TokenTree::Punct(mark) if mark.as_char() == ','));
                        names.extend(paths.filter_map(|path| path.first().map(TokenTree::to_string)));
                    }
                    TokenTree::Group(group) => names.extend(names_from_root(group.stream(), depth)),
                    _ => {}
                }
                (steps_up, after_colons) = (0, false);
            }
        }
    }
    names
}

#[test]
fn no_module_uses_one_above_it() {
    let floors = Floors::read();
    let (mut seen, mut faults) = (BTreeSet::new(), Vec::new());
    for file in files_in("engine/src", "rs") {
        let path = file.strip_prefix(in_repository("engine/src")).unwrap().with_extension("");
        let module = path.iter().next().unwrap().to_str().unwrap();
        if module != "lib" && !path.ends_with("tests") {
            seen.insert(module.to_owned());
            let found = floors.faults(module, path.iter().count(), &read(&file));
            faults.extend(found.iter().map(|name| format!("{} uses `{name}`", file.display())));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert_eq!(seen, floors.modules.into_iter().collect());
}

#[test]
fn an_upward_import_is_found_however_it_is_written() {
    let floors = Floors::read();
    for (source, fault) in [
        ("use crate::render::Renderer;", Some("render")),
        ("use crate::{error::Result, ctx::{Phase, Task}};", Some("ctx")),
        ("fn f(sprite: crate::Sprite) {}", Some("nodes")),
        ("fn f() { let _ = crate::Label::new; }", Some("nodes")),
        ("use super::super::app::run;", Some("app")),
        ("use crate::input::Key;", Some("input")),
        ("use glow::HasContext;", Some("glow")),
        ("use super::app; use crate::{Color, asset::Image}; /// [`crate::Ctx`]\n pub(crate) fn f() {}", None),
    ] {
        assert_eq!(Vec::from_iter(floors.faults("scene", 2, source)), Vec::from_iter(fault), "{source}");
    }
}
