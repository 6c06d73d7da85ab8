//! Defines and expands macros, by the rules of the C preprocessor, and limits how much they may expand.

use crate::lexer::{self, Token, TokenKind};
use crate::source::{ShaderError, ShaderErrorKind, ShaderResult, SourceLine};
use std::cell::Cell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

/// The largest shader once its includes and macros are expanded, in bytes, summed over all its stages.
pub const EXPANDED_SHADER_BYTES: usize = 4 << 20;
/// Macros can multiply and then expand to nothing, so work is limited as well as output.
const WORK_LIMIT: usize = 3 * EXPANDED_SHADER_BYTES;
const ARGUMENT_DEPTH_LIMIT: usize = 64;

/// Stops includes, macros and loops from expanding a small file without bound. All of a shader's stages share one.
#[derive(Default)]
pub(crate) struct ExpansionGuard {
    output_bytes: Cell<usize>,
    work: Cell<usize>,
}

impl ExpansionGuard {
    /// Adds `work`, measured roughly in bytes handled. Past either limit, returns an error that points to `at`.
    pub fn charge(&self, at: &SourceLine, work: usize) -> ShaderResult {
        self.work.update(|total| total + work);
        if self.work.get() > WORK_LIMIT || self.output_bytes.get() > EXPANDED_SHADER_BYTES {
            let limit = EXPANDED_SHADER_BYTES >> 20;
            let error = at.error(format!("once expanded, the shader is larger than the limit of {limit} MiB"));
            return Err(ShaderError { kind: ShaderErrorKind::Limit, ..error });
        }
        Ok(())
    }
}

type Argument = Vec<Token>;

struct Macro {
    /// Each parameter's index. `None` for a macro that has no parameter list.
    parameters: Option<HashMap<Rc<str>, usize>>,
    body: Vec<Token>,
}

pub(crate) struct MacroTable<'a> {
    defined: HashMap<Rc<str>, Rc<Macro>>,
    expanding: HashSet<Rc<str>>,
    /// How many macro arguments are being expanded, one inside another.
    depth: usize,
    pub guard: &'a ExpansionGuard,
}

impl<'a> MacroTable<'a> {
    pub fn new(guard: &'a ExpansionGuard) -> Self {
        Self { defined: HashMap::new(), expanding: HashSet::new(), depth: 0, guard }
    }

    pub fn define(&mut self, name: &Token, rest: &[Token]) -> ShaderResult {
        let (parameters, body) = match rest {
            [open, rest @ ..] if open.is("(") && !open.follows_space => {
                let malformed = || name.error(format!("the parameters of macro `{name}` are malformed"));
                let close = rest.iter().position(|token| token.is(")")).ok_or_else(malformed)?;
                let mut parameters = HashMap::new();
                for (index, parameter) in rest[..close].split(|token| token.is(",")).enumerate() {
                    match parameter {
                        [] if close == 0 => {}
                        [word] if word.is_word() && parameters.insert(word.text.clone(), index).is_none() => {}
                        _ => return Err(malformed()),
                    }
                }
                (Some(parameters), &rest[close + 1..])
            }
            _ => (None, rest),
        };
        self.defined.insert(name.text.clone(), Rc::new(Macro { parameters, body: fence_directives(body) }));
        Ok(())
    }

    pub fn undefine(&mut self, name: &Token) {
        self.defined.remove(&name.text);
    }

    pub fn is_defined(&self, name: &Token) -> bool {
        self.defined.contains_key(&name.text) || predefined(name).is_some()
    }

    pub fn expand(&mut self, mut pending: Vec<Token>) -> ShaderResult<Vec<Token>> {
        let mut output = Vec::with_capacity(pending.len());
        // `pending` is a stack, so that a replacement can be put back to be scanned again.
        pending.reverse();
        while let Some(mut token) = self.next(&mut pending) {
            let definition = self.defined.get(&token.text).cloned();
            token.no_expand |= definition.is_some() && self.expanding.contains(&token.text);
            match definition.filter(|_| !token.no_expand) {
                Some(definition) if definition.parameters.is_none() || self.take_open_bracket(&mut pending) => {
                    let arguments = match &definition.parameters {
                        Some(parameters) => self.take_arguments(&token, parameters.len(), &mut pending)?,
                        None => Vec::new(),
                    };
                    let replacement = self.substitute(&token, &definition, &arguments)?;
                    self.expanding.insert(token.text.clone());
                    pending.push(Token { kind: TokenKind::EndOfMacro, ..token });
                    pending.extend(replacement.into_iter().rev());
                }
                _ => {
                    if self.depth == 0 {
                        self.guard.output_bytes.update(|total| total + token.text.len());
                        self.guard.charge(&token.location, 0)?;
                    }
                    output.push(predefined(&token).map(|value| token.replaced_by(&value.to_string())).unwrap_or(token));
                }
            }
        }
        Ok(output)
    }

    /// Pops the next token. Once a macro's replacement has ended, that macro may be expanded again.
    fn next(&mut self, pending: &mut Vec<Token>) -> Option<Token> {
        while let Some(end) = pending.pop_if(|token| token.kind == TokenKind::EndOfMacro) {
            self.expanding.remove(&end.text);
        }
        pending.pop()
    }

    fn take_open_bracket(&mut self, pending: &mut Vec<Token>) -> bool {
        let next = self.next(pending);
        let opens = next.as_ref().is_some_and(|token| token.is("("));
        pending.extend(next.filter(|_| !opens));
        opens
    }

    fn take_arguments(&mut self, call: &Token, wanted: usize, pending: &mut Vec<Token>) -> ShaderResult<Vec<Argument>> {
        let mut arguments = Vec::new();
        let mut argument = Vec::new();
        let mut open = 0;
        loop {
            let token = self.next(pending).ok_or_else(|| call.error(format!("the call of `{call}` has no `)`")))?;
            self.guard.charge(&call.location, 1)?;
            open += i32::from(token.is("(")) - i32::from(token.is(")"));
            match open {
                ..0 => break,
                0 if token.is(",") => arguments.push(std::mem::take(&mut argument)),
                _ => argument.push(token),
            }
        }
        if !(wanted == 0 && arguments.is_empty() && argument.is_empty()) {
            arguments.push(argument);
        }
        if arguments.len() != wanted {
            return Err(call.error(format!("macro `{call}` takes {wanted} argument(s), not {}", arguments.len())));
        }
        Ok(arguments)
    }

    /// Returns the macro's body with the arguments substituted and `##` applied. Body tokens take the call's line.
    fn substitute(&mut self, call: &Token, called: &Macro, args: &[Argument]) -> ShaderResult<Vec<Token>> {
        if self.depth > ARGUMENT_DEPTH_LIMIT {
            return Err(call.error(format!("macro calls are nested deeper than the limit of {ARGUMENT_DEPTH_LIMIT}")));
        }
        let is_paste = |index: usize| called.body.get(index).is_some_and(|token| token.is("##"));
        let mut result: Vec<Token> = Vec::new();
        let mut operand_start = 0;
        for (index, token) in called.body.iter().enumerate().filter(|(_, token)| !token.is("##")) {
            let pasted_to_left = index > 0 && is_paste(index - 1);
            if !pasted_to_left {
                operand_start = result.len();
            }
            let start = result.len();
            match called.parameters.as_ref().and_then(|parameters| parameters.get(&token.text)) {
                Some(&argument) if pasted_to_left || is_paste(index + 1) => result.extend_from_slice(&args[argument]),
                Some(&argument) => {
                    self.guard.charge(&call.location, text_length(&args[argument]))?;
                    self.depth += 1;
                    result.extend(self.expand(args[argument].clone())?);
                    self.depth -= 1;
                }
                None => result.push(Token { location: call.location.clone(), ..token.clone() }),
            }
            if pasted_to_left && operand_start < start && start < result.len() {
                let right = result.remove(start);
                result[start - 1] = paste(&result[start - 1], &right)?;
                self.guard.charge(&call.location, result[start - 1].text.len())?;
            }
            self.guard.charge(&call.location, 1 + text_length(&result[start..]))?;
            if let Some(first) = result.get_mut(start) {
                let replaced = if index == 0 { call } else { token };
                (first.follows_space, first.starts_line) = (replaced.follows_space, replaced.starts_line);
            }
        }
        Ok(result)
    }
}

/// Creator allows directives in a macro's body, each on its own continued line. This puts a `DirectiveFence` on both
/// sides of each one, so that the preprocessor can run it after expansion.
fn fence_directives(body: &[Token]) -> Vec<Token> {
    let mut fenced = Vec::with_capacity(body.len());
    for line in body.chunk_by(|_, token| !token.starts_line) {
        let fence = line[0].is("#").then(|| Token { kind: TokenKind::DirectiveFence, ..line[0].replaced_by("") });
        fenced.extend(fence.iter().chain(line).chain(&fence).cloned());
    }
    fenced
}

pub(super) fn text_length(tokens: &[Token]) -> usize {
    tokens.iter().map(|token| token.text.len() + 1).sum()
}

fn predefined(name: &Token) -> Option<u32> {
    match &*name.text {
        // The newest version that Cocos compiles a GL shader with.
        "__VERSION__" => Some(300),
        "__LINE__" => Some(name.location.line),
        "__FILE__" => Some(0),
        _ => None,
    }
}

fn paste(left: &Token, right: &Token) -> ShaderResult<Token> {
    let text = format!("{}{}", left.text, right.text);
    match lexer::first_token(&text) {
        (kind, whole) if whole == text => Ok(Token { kind, text: whole.into(), no_expand: false, ..left.clone() }),
        _ => Err(left.error(format!("`{left}` ## `{right}` does not make one token"))),
    }
}
