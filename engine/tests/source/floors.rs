//! Holds each module's imports to the table in `docs/architecture.md`.

use crate::{files_in, in_repository, read};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::{BTreeSet, HashMap};
use std::path::Path;

/// Each word, and the only paths within `engine/src` whose files may use it.
const CONFINED: [(&str, &[&str]); 7] = [
    ("glow", &["render/gl"]),
    ("winit", &["platform"]),
    ("glutin", &["platform"]),
    ("glutin_winit", &["platform"]),
    ("unsafe", &["render/gl", "platform"]),
    ("encoding_rs", &["io/text"]),
    ("from_utf8_lossy", &[]),
];

struct Floors {
    /// The lowest first.
    modules: Vec<String>,
    /// The module of each name that can follow `crate::`, including those that `lib.rs` re-exports.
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

    /// `path` is the file's path within `engine/src`, with no extension.
    fn faults(&self, path: &Path, source: &str) -> BTreeSet<String> {
        let (module, depth) = module_and_depth(path);
        let height = |name: &str| self.modules.iter().position(|it| it == name);
        let own_height = height(module).unwrap_or_else(|| panic!("`{module}` has no floor in docs/architecture.md"));
        // Unit tests may use the whole API.
        let code: TokenStream = source.split("#[cfg(test)]\nmod tests {").next().unwrap().parse().unwrap();

        let used = names_from_root(code.clone(), depth).into_iter().filter_map(|name| self.module_of.get(&name));
        let upward = used.filter(|used| height(used) > Some(own_height)).cloned();
        let is_barred = |word: &String| {
            CONFINED.iter().any(|(it, homes)| it == word && !homes.iter().any(|home| path.starts_with(home)))
        };
        upward.chain(words(code).into_iter().filter(is_barred)).collect()
    }
}

/// A feature counts as a module of its own. The depth is how many `super`s lead from the file out of its module.
fn module_and_depth(path: &Path) -> (&str, usize) {
    let path = path.strip_prefix("features").ok().filter(|rest| rest.iter().count() > 0).unwrap_or(path);
    (path.iter().next().unwrap().to_str().unwrap(), path.iter().count())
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
            TokenTree::Ident(word) if word == "features" && is_from_root => {
                names.push(word.to_string());
                after_colons = false;
            }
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
        let (module, _) = module_and_depth(&path);
        if module != "lib" && !path.ends_with("tests") {
            seen.insert(module.to_owned());
            let found = floors.faults(&path, &read(&file));
            faults.extend(found.iter().map(|name| format!("{} uses `{name}`", file.display())));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert_eq!(seen, floors.modules.into_iter().collect());
}

#[test]
fn an_upward_import_is_found_however_it_is_written() {
    let floors = Floors::read();
    for (path, source, fault) in [
        ("tree/node", "use crate::render::Renderer;", Some("render")),
        ("tree/node", "use crate::{base::Result, runtime::{Phase, Task}};", Some("runtime")),
        ("render/gpu", "fn f(cx: &crate::Ctx) {}", Some("runtime")),
        ("runtime/frame", "fn f() { let _ = crate::Label::new; }", Some("label")),
        ("tree/node", "use super::super::app::run;", Some("app")),
        ("features/label/handle", "use crate::features::ui::Button;", Some("ui")),
        ("features/label/handle", "use super::super::shape::Shape;", Some("shape")),
        ("render/atlas", "use glow::HasContext;", Some("glow")),
        ("tree/node", "use super::app; use crate::{Color, assets::Image}; /// [`crate::Ctx`]\n fn f() {}", None),
    ] {
        assert_eq!(Vec::from_iter(floors.faults(Path::new(path), source)), Vec::from_iter(fault), "{source}");
    }
}

#[test]
fn no_type_name_is_defined_twice() {
    let mut files_of: HashMap<String, Vec<_>> = HashMap::new();
    for file in [files_in("engine/src", "rs"), files_in("shaders/src", "rs")].concat() {
        let words = words(read(&file).parse().unwrap());
        for [keyword, name] in words.array_windows() {
            if ["struct", "enum", "trait"].contains(&keyword.as_str()) && name.starts_with(char::is_uppercase) {
                files_of.entry(name.clone()).or_default().push(file.clone());
            }
        }
    }
    assert!(files_of.len() > 300);
    files_of.retain(|_, files| files.len() > 1);
    assert!(files_of.is_empty(), "{files_of:#?}");
}
