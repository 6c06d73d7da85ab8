//! Defines and expands macros, by the rules of the C preprocessor.

use super::guard::ExpansionGuard;
use crate::ShaderResult;
use crate::lexer::{self, Token, TokenKind};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

/// The value of `__VERSION__`: the newest version that Cocos compiles a GL shader with.
const VERSION: i64 = 300;
const ARGUMENT_DEPTH_LIMIT: usize = 64;

struct Macro {
    /// Each parameter's index. `None` for a macro that has no parameter list.
    parameters: Option<HashMap<Rc<str>, usize>>,
    body: Vec<Token>,
}

/// An item on the stack of input that is still to be expanded.
enum PendingInput {
    Token(Token),
    /// The end of this macro's replacement. After it, the macro may be expanded again.
    EndOf(Rc<str>),
}

pub(crate) struct MacroTable<'a> {
    defined: HashMap<Rc<str>, Rc<Macro>>,
    expanding: HashSet<Rc<str>>,
    pub guard: &'a ExpansionGuard,
}

impl<'a> MacroTable<'a> {
    pub fn new(guard: &'a ExpansionGuard) -> Self {
        Self { defined: HashMap::new(), expanding: HashSet::new(), guard }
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

    pub fn expand(&mut self, tokens: Vec<Token>) -> ShaderResult<Vec<Token>> {
        self.expand_at_depth(tokens, 0)
    }

    fn expand_at_depth(&mut self, tokens: Vec<Token>, depth: usize) -> ShaderResult<Vec<Token>> {
        let mut output = Vec::with_capacity(tokens.len());
        let mut pending: Vec<PendingInput> = tokens.into_iter().rev().map(PendingInput::Token).collect();
        while let Some(mut token) = self.next(&mut pending) {
            let definition = self.defined.get(&token.text).cloned();
            token.no_expand |= definition.is_some() && self.expanding.contains(&token.text);
            match definition.filter(|_| !token.no_expand) {
                Some(definition) if definition.parameters.is_none() || self.take_open_bracket(&mut pending) => {
                    let arguments = self.take_arguments(&token, &definition, &mut pending)?;
                    let replacement = self.substitute(&token, &definition, &arguments, depth)?;
                    self.expanding.insert(token.text.clone());
                    pending.push(PendingInput::EndOf(token.text));
                    pending.extend(replacement.into_iter().rev().map(PendingInput::Token));
                }
                _ => {
                    if depth == 0 {
                        self.guard.charge_output(&token)?;
                    }
                    output.push(predefined(&token).map(|value| token.replaced_by_number(value)).unwrap_or(token));
                }
            }
        }
        Ok(output)
    }

    fn next(&mut self, pending: &mut Vec<PendingInput>) -> Option<Token> {
        loop {
            match pending.pop()? {
                PendingInput::Token(token) => return Some(token),
                PendingInput::EndOf(name) => self.expanding.remove(&name),
            };
        }
    }

    fn take_open_bracket(&mut self, pending: &mut Vec<PendingInput>) -> bool {
        let Some(token) = self.next(pending) else { return false };
        let opens = token.is("(");
        if !opens {
            pending.push(PendingInput::Token(token));
        }
        opens
    }

    fn take_arguments(
        &mut self,
        call: &Token,
        called: &Macro,
        pending: &mut Vec<PendingInput>,
    ) -> ShaderResult<Vec<Vec<Token>>> {
        let Some(parameters) = &called.parameters else { return Ok(Vec::new()) };
        let (mut arguments, mut argument) = (Vec::new(), Vec::new());
        let mut open = 0_usize;
        loop {
            let token = self.next(pending).ok_or_else(|| call.error(format!("the call of `{call}` has no `)`")))?;
            self.guard.charge(&call.location, 1)?;
            match &*token.text {
                ")" if open == 0 => break,
                "," if open == 0 => {
                    arguments.push(std::mem::take(&mut argument));
                    continue;
                }
                "(" => open += 1,
                ")" => open -= 1,
                _ => {}
            }
            argument.push(token);
        }
        if !(parameters.is_empty() && arguments.is_empty() && argument.is_empty()) {
            arguments.push(argument);
        }
        if arguments.len() != parameters.len() {
            let (wanted, given) = (parameters.len(), arguments.len());
            return Err(call.error(format!("macro `{call}` takes {wanted} argument(s), not {given}")));
        }
        Ok(arguments)
    }

    /// Returns the macro's body with the arguments substituted and `##` applied. Body tokens take the call's line.
    fn substitute(
        &mut self,
        call: &Token,
        called: &Macro,
        args: &[Vec<Token>],
        depth: usize,
    ) -> ShaderResult<Vec<Token>> {
        if depth > ARGUMENT_DEPTH_LIMIT {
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
                    result.extend(self.expand_at_depth(args[argument].clone(), depth + 1)?);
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
        let fence =
            line[0].is("#").then(|| Token { kind: TokenKind::DirectiveFence, text: "".into(), ..line[0].clone() });
        fenced.extend(fence.iter().chain(line).chain(&fence).cloned());
    }
    fenced
}

pub(super) fn text_length(tokens: &[Token]) -> usize {
    tokens.iter().map(|token| token.text.len() + 1).sum()
}

fn predefined(name: &Token) -> Option<i64> {
    match &*name.text {
        "__VERSION__" => Some(VERSION),
        "__LINE__" => Some(name.location.line.into()),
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
