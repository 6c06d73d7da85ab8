//! Expands `#include`. As in Creator, this happens before any `#if` is evaluated, and each chunk is included once.

use super::{chunks, macros};
use crate::error::excerpt;
use crate::lexer::{self, Token, TokenLine};
use crate::read::TranslationJob;
use crate::source::{Snippet, SourceLine};
use crate::{Builtin, Dialect, ShaderError, ShaderResult, ShaderSource};
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

const DEPTH_LIMIT: usize = 32;
/// Every include that is not found costs a search of the disk.
const COUNT_LIMIT: usize = 512;

/// The translator's only access to files.
pub trait IncludeFiles {
    fn is_file(&self, path: &Path) -> bool;

    /// Returns a file's text. It must refuse a file of more than [`SHADER_BYTES`](crate::SHADER_BYTES).
    fn read(&mut self, path: &Path) -> ShaderResult<String>;

    /// The absolute form of a folder's path. Each folder above it is searched for a `chunks` folder.
    fn absolute(&self, folder: &Path) -> PathBuf {
        folder.to_owned()
    }

    /// A name that is equal for all paths to one file.
    fn canonical(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    /// Reports a path where a missing include could appear, so that the caller can watch for it.
    fn note_missing(&mut self, _path: &Path) {}
}

/// An effect's `CCProgram` blocks, by name.
pub(crate) type ProgramBlocks = BTreeMap<String, Snippet>;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Include {
    Program(String),
    Builtin(&'static Builtin),
    File(PathBuf),
}

/// Gathers the lines of one stage, with its includes expanded.
pub(crate) struct Includer<'a, 'job> {
    programs: &'a ProgramBlocks,
    job: &'a mut TranslationJob<'job>,
    /// The includes that are being expanded, outermost first.
    stack: Vec<Include>,
    included: HashSet<Include>,
    count: usize,
    pub lines: Vec<TokenLine>,
}

impl<'a, 'job> Includer<'a, 'job> {
    pub fn new(job: &'a mut TranslationJob<'job>, programs: &'a ProgramBlocks) -> Self {
        Self { programs, job, stack: Vec::new(), included: HashSet::new(), count: 0, lines: Vec::new() }
    }

    pub fn add(&mut self, snippet: &Snippet) -> ShaderResult {
        for line in lexer::lex(snippet)? {
            self.job.guard.charge(&line[0].location, macros::text_length(&line))?;
            match lexer::directive(&line) {
                Some((word, name)) if word.is("include") && self.include(&chunk_name(name), &word.location)? => {}
                // An include that is not found stays in place. It is an error only in an active branch.
                _ => self.lines.push(line),
            }
        }
        Ok(())
    }

    /// Adds the lines of the named chunk. Returns whether the chunk exists.
    pub fn include(&mut self, name: &str, at: &SourceLine) -> ShaderResult<bool> {
        self.count += 1;
        if self.count > COUNT_LIMIT || self.stack.len() > DEPTH_LIMIT {
            return Err(at.error(format!("this is past the limit of {COUNT_LIMIT} includes, {DEPTH_LIMIT} deep")));
        }
        let Some(chunk) = self.find(name, at) else { return Ok(false) };
        let identity = match &chunk {
            Include::File(path) => Include::File(self.job.files.canonical(path)),
            other => other.clone(),
        };
        if self.stack.contains(&identity) {
            return Err(at.error(format!("the includes form a cycle: `{}` includes itself", excerpt(name))));
        }
        if self.included.insert(identity.clone()) {
            let snippet = self.read(chunk, at)?;
            // Comments and blank lines yield no tokens, but they take time to scan.
            self.job.guard.charge(at, snippet.text.len())?;
            self.stack.push(identity);
            self.add(&snippet)?;
            self.stack.pop();
        }
        Ok(true)
    }

    fn read(&mut self, chunk: Include, at: &SourceLine) -> ShaderResult<Snippet> {
        let source = match chunk {
            Include::Program(name) => return Ok(self.programs[&name].clone()),
            Include::Builtin(chunk) => ShaderSource::unchecked(chunk.name.into(), chunk.source, Some(at.clone()), true),
            Include::File(path) => match self.job.files.read(&path) {
                Ok(text) => ShaderSource::unchecked(path, &text, Some(at.clone()), false),
                Err(cause) => return Err(ShaderError { kind: cause.kind, ..at.error(cause) }),
            },
        };
        Ok(Snippet::whole(&source))
    }

    fn find(&mut self, name: &str, at: &SourceLine) -> Option<Include> {
        let dialect = self.job.output.dialect;
        let builtin = |name| chunks::find(name, dialect).map(Include::Builtin);
        let bare = name.strip_suffix(".chunk").or(name.strip_suffix(".inc")).unwrap_or(name);
        if self.programs.contains_key(bare) && !at.source.is_builtin {
            return Some(Include::Program(bare.to_owned()));
        }
        // In Creator a built-in chunk wins over a file of the same name. In axmol the project's file wins.
        if let Some(chunk) = builtin(bare).filter(|_| dialect != Dialect::Cocos2dx || at.source.is_builtin) {
            return Some(chunk);
        }
        let main = std::iter::successors(Some(at), |line| line.source.included_at.as_ref()).last()?;
        let nearby = [at, main].map(|line| folder_of(line.source.path()));
        let project = self.job.files.absolute(&nearby[1]);
        let folders = nearby.iter().cloned().chain(project.ancestors().map(|root| root.join("chunks")));
        let spellings = [format!("{bare}.chunk"), format!("{bare}.inc"), name.to_owned()];
        let mut paths = folders.clone().flat_map(|folder| spellings.each_ref().map(|name| folder.join(name)));
        if let Some(path) = paths.find(|path| self.job.files.is_file(path)) {
            return Some(Include::File(path));
        }
        // An effect may name its project's copy of one of Creator's chunks. The built-in chunk stands in for the copy.
        let stand_in = builtin(bare.trim_start_matches("./").trim_start_matches("chunks/"));
        if stand_in.is_none() {
            let beside = spellings.iter().map(|name| nearby[0].join(name));
            let elsewhere = folders.map(|folder| folder.join(&spellings[0]));
            beside.chain(elsewhere).for_each(|path| self.job.files.note_missing(&path));
        }
        stand_in
    }
}

/// Paths from Windows projects may use backslashes.
fn folder_of(file: &Path) -> PathBuf {
    let slashed = file.to_str().map_or(file.to_owned(), |text| text.replace('\\', "/").into());
    slashed.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new(".")).to_owned()
}

pub(super) fn chunk_name(arguments: &[Token]) -> String {
    let written = lexer::to_text(arguments);
    written.trim_start_matches(['<', '"']).split(['>', '"']).next().unwrap_or_default().trim().to_owned()
}
