//! `#include`. As in Creator, it comes before any `#if`, and each chunk is put in once.

use super::lexer::{self, Line, Token};
use super::macros::Budget;
use super::source::{Location, Snippet, Source};
use super::{Dialect, chunks};
use crate::base::error::{Error, Result, excerpt};
use crate::io::files::{Assets, Inputs};
use husk2d_shaders::Builtin;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

const DEPTH_LIMIT: usize = 32;
/// Each one that is not found costs a search of the disk.
const COUNT_LIMIT: usize = 512;

/// An effect's `CCProgram` blocks, by name.
pub(super) type Programs = HashMap<String, Snippet>;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Chunk {
    Program(String),
    Stock(&'static Builtin),
    File(PathBuf),
}

impl Chunk {
    /// The same, however a file's path is written.
    fn identity(&self, assets: &Assets) -> Result<Self> {
        if let Self::File(path) = self { assets.identity(path).map(Self::File) } else { Ok(self.clone()) }
    }
}

/// Gathers the lines of one stage.
pub(super) struct Includer<'a> {
    main: &'a Source,
    programs: &'a Programs,
    dialect: Dialect,
    inputs: &'a mut Inputs,
    budget: &'a Budget,
    open: Vec<Chunk>,
    done: HashSet<Chunk>,
    count: usize,
    pub lines: Vec<Line>,
}

impl<'a> Includer<'a> {
    pub fn new(
        main: &'a Source,
        programs: &'a Programs,
        dialect: Dialect,
        inputs: &'a mut Inputs,
        budget: &'a Budget,
    ) -> Self {
        let (open, done, lines) = Default::default();
        Self { main, programs, dialect, inputs, budget, open, done, count: 0, lines }
    }

    pub fn add(&mut self, snippet: &Snippet) -> Result {
        for line in lexer::lex(snippet)? {
            self.budget.spend(&line[0], super::macros::written_length(&line))?;
            let included = match lexer::directive(&line) {
                Some((word, arguments)) if word.is("include") => {
                    self.include(&chunk_name(arguments), &word.location)?
                }
                _ => false,
            };
            // One that is not found stays, since it is no fault in a branch that the preprocessor drops.
            if !included {
                self.lines.push(line);
            }
        }
        Ok(())
    }

    /// Gives whether there is such a chunk.
    pub fn include(&mut self, name: &str, at: &Location) -> Result<bool> {
        self.count += 1;
        if self.count > COUNT_LIMIT || self.open.len() > DEPTH_LIMIT {
            return Err(at.error(format!("this is past the limit of {COUNT_LIMIT} includes, {DEPTH_LIMIT} deep")));
        }
        let Some(chunk) = self.find(name, at) else { return Ok(false) };
        let identity = chunk.identity(&self.inputs.assets)?;
        if self.open.contains(&identity) {
            return Err(at.error(format!("the includes form a cycle: `{}` includes itself", excerpt(name))));
        }
        if self.done.insert(identity.clone()) {
            let snippet = match chunk {
                Chunk::Program(name) => self.programs[&name].clone(),
                Chunk::Stock(Builtin { name, source }) => Snippet::whole(&Source::stock(name, source, Some(at))),
                Chunk::File(path) => Snippet::whole(&Source::include(&path, at, self.inputs)?),
            };
            // Comments and blank lines take time too, though they give no tokens.
            self.budget.spend_at(at, snippet.text.len())?;
            self.open.push(identity);
            self.add(&snippet)?;
            self.open.pop();
        }
        Ok(true)
    }

    fn find(&mut self, name: &str, at: &Location) -> Option<Chunk> {
        let stock = |name| chunks::find(name, self.dialect).map(Chunk::Stock);
        let bare = name.strip_suffix(".chunk").or(name.strip_suffix(".inc")).unwrap_or(name);
        if self.programs.contains_key(bare) && !at.source.is_stock() {
            return Some(Chunk::Program(bare.to_owned()));
        }
        // An axmol project's own file comes first, and in Creator the engine's does.
        if let Some(chunk) = stock(bare).filter(|_| self.dialect != Dialect::Cocos2dx || at.source.is_stock()) {
            return Some(chunk);
        }
        let nearby = [at.source.path(), self.main.path()].map(folder_of);
        let on_disk = self.inputs.assets.on_disk(&nearby[1]);
        let project = on_disk.map_or(nearby[1].clone(), |folder| std::path::absolute(folder).unwrap_or_default());
        let folders = nearby.iter().cloned().chain(project.ancestors().map(|root| root.join("chunks")));
        let spellings = [format!("{bare}.chunk"), format!("{bare}.inc"), name.to_owned()];
        let mut paths = folders.clone().flat_map(|folder| spellings.each_ref().map(|name| folder.join(name)));
        if let Some(path) = paths.find(|path| self.inputs.assets.is_file(path)) {
            return Some(Chunk::File(path));
        }
        let copied_from_creator = stock(bare.trim_start_matches("./").trim_start_matches("chunks/"));
        if copied_from_creator.is_none() {
            let beside = spellings.iter().map(|name| nearby[0].join(name));
            beside.chain(folders.map(|folder| folder.join(&spellings[0]))).for_each(|path| self.inputs.add(&path));
        }
        copied_from_creator
    }
}

fn folder_of(file: &Path) -> PathBuf {
    Some(crate::io::files::folder_of(file)).filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(".".into())
}

fn chunk_name(arguments: &[Token]) -> String {
    let written = lexer::spell(arguments);
    written.trim_start_matches(['<', '"']).split(['>', '"']).next().unwrap_or_default().trim().to_owned()
}

pub(super) fn unresolved(directive: &Token, arguments: &[Token]) -> Error {
    directive.error(chunks::why_missing(&chunk_name(arguments)))
}
