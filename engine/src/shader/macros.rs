//! `#define` and expansion, under a budget.

use super::lexer::{self, Kind, Token};
use super::source::Location;
use crate::base::error::Result;
use crate::base::limits;
use std::cell::Cell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

/// What `__VERSION__` expands to: the newest that Cocos itself gives a GL shader.
const VERSION: i64 = 300;
/// Macros that multiply and then vanish produce no output, so the work has a limit of its own.
const WORK_LIMIT: usize = 3 * limits::EXPANDED_SHADER_BYTES;
const ARGUMENT_DEPTH_LIMIT: usize = 64;

struct Macro {
    /// Each parameter's place in the list. `None` for a macro that takes no list.
    parameters: Option<HashMap<Rc<str>, usize>>,
    body: Vec<Token>,
}

enum Pending {
    Token(Token),
    EndOf(Rc<str>),
}

/// What expanding has cost so far. All the stages of all a program's passes share one.
#[derive(Default)]
pub(super) struct Budget {
    output_bytes: Cell<usize>,
    work: Cell<usize>,
}

impl Budget {
    pub fn spend(&self, at: &Token, work: usize) -> Result {
        self.spend_at(&at.location, work)
    }

    pub fn spend_at(&self, at: &Location, work: usize) -> Result {
        self.work.update(|spent| spent + work);
        if self.work.get() > WORK_LIMIT || self.output_bytes.get() > limits::EXPANDED_SHADER_BYTES {
            return Err(at.past_expanded_limit());
        }
        Ok(())
    }
}

pub(super) struct Macros<'a> {
    defined: HashMap<Rc<str>, Rc<Macro>>,
    expanding: HashSet<Rc<str>>,
    pub budget: &'a Budget,
}

impl<'a> Macros<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { defined: HashMap::new(), expanding: HashSet::new(), budget }
    }

    pub fn define(&mut self, name: &Token, rest: &[Token]) -> Result {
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

    pub fn expand(&mut self, tokens: Vec<Token>) -> Result<Vec<Token>> {
        self.expand_at_depth(tokens, 0)
    }

    fn expand_at_depth(&mut self, tokens: Vec<Token>, depth: usize) -> Result<Vec<Token>> {
        let mut output = Vec::with_capacity(tokens.len());
        let mut pending: Vec<Pending> = tokens.into_iter().rev().map(Pending::Token).collect();
        while let Some(mut token) = self.next(&mut pending) {
            let definition = self.defined.get(&token.text).cloned();
            token.spent |= definition.is_some() && self.expanding.contains(&token.text);
            match definition.filter(|_| !token.spent) {
                Some(definition) if definition.parameters.is_none() || self.take_open_bracket(&mut pending) => {
                    let arguments = self.take_arguments(&token, &definition, &mut pending)?;
                    let replacement = self.substitute(&token, &definition, &arguments, depth)?;
                    self.expanding.insert(token.text.clone());
                    pending.push(Pending::EndOf(token.text));
                    pending.extend(replacement.into_iter().rev().map(Pending::Token));
                }
                _ => {
                    self.budget.output_bytes.update(|bytes| bytes + if depth == 0 { token.text.len() } else { 0 });
                    self.budget.spend(&token, 0)?;
                    output.push(match predefined(&token) {
                        Some(value) => token.replaced_by_number(value),
                        None => token,
                    });
                }
            }
        }
        Ok(output)
    }

    fn next(&mut self, pending: &mut Vec<Pending>) -> Option<Token> {
        loop {
            match pending.pop()? {
                Pending::Token(token) => return Some(token),
                Pending::EndOf(name) => self.expanding.remove(&name),
            };
        }
    }

    fn take_open_bracket(&mut self, pending: &mut Vec<Pending>) -> bool {
        let Some(token) = self.next(pending) else { return false };
        let opens = token.is("(");
        if !opens {
            pending.push(Pending::Token(token));
        }
        opens
    }

    fn take_arguments(&mut self, call: &Token, called: &Macro, pending: &mut Vec<Pending>) -> Result<Vec<Vec<Token>>> {
        let Some(parameters) = &called.parameters else { return Ok(Vec::new()) };
        let (mut arguments, mut argument, mut open) = (Vec::new(), Vec::new(), 0_usize);
        loop {
            let token = self.next(pending).ok_or_else(|| call.error(format!("the call of `{call}` has no `)`")))?;
            self.budget.spend(call, 1)?;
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

    /// The macro's body with its arguments in place. The body's own tokens take the call's line.
    fn substitute(
        &mut self,
        call: &Token,
        called: &Macro,
        arguments: &[Vec<Token>],
        depth: usize,
    ) -> Result<Vec<Token>> {
        if depth > ARGUMENT_DEPTH_LIMIT {
            return Err(call.error(format!("macro calls are nested deeper than the limit of {ARGUMENT_DEPTH_LIMIT}")));
        }
        let is_paste =
            |index: Option<usize>| index.and_then(|i| called.body.get(i)).is_some_and(|token| token.is("##"));
        let mut result: Vec<Token> = Vec::new();
        let mut operand_start = 0;
        for (index, token) in called.body.iter().enumerate().filter(|(_, token)| !token.is("##")) {
            let pasted_to_left = is_paste(index.checked_sub(1));
            if !pasted_to_left {
                operand_start = result.len();
            }
            let seam = result.len();
            match called.parameters.as_ref().and_then(|parameters| parameters.get(&token.text)) {
                Some(&place) if pasted_to_left || is_paste(Some(index + 1)) => {
                    result.extend_from_slice(&arguments[place])
                }
                Some(&place) => {
                    self.budget.spend(call, written_length(&arguments[place]))?;
                    result.extend(self.expand_at_depth(arguments[place].clone(), depth + 1)?);
                }
                None => result.push(Token { location: call.location.clone(), ..token.clone() }),
            }
            if pasted_to_left && operand_start < seam && seam < result.len() {
                let right = result.remove(seam);
                result[seam - 1] = paste(&result[seam - 1], &right)?;
                self.budget.spend(call, result[seam - 1].text.len())?;
            }
            self.budget.spend(call, 1 + written_length(&result[seam..]))?;
            if let Some(first) = result.get_mut(seam) {
                let stands_for = if index == 0 { call } else { token };
                (first.follows_space, first.starts_line) = (stands_for.follows_space, stands_for.starts_line);
            }
        }
        Ok(result)
    }
}

/// Creator lets a macro's body hold directives, each on a continued line of its own.
fn fence_directives(body: &[Token]) -> Vec<Token> {
    let mut fenced = Vec::with_capacity(body.len());
    for line in body.chunk_by(|_, token| !token.starts_line) {
        let fence = line[0].is("#").then(|| Token { kind: Kind::LineBreak, text: "".into(), ..line[0].clone() });
        fenced.extend(fence.iter().chain(line).chain(&fence).cloned());
    }
    fenced
}

pub(super) fn written_length(tokens: &[Token]) -> usize {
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

fn paste(left: &Token, right: &Token) -> Result<Token> {
    let text = format!("{}{}", left.text, right.text);
    match lexer::first_token(&text) {
        (kind, whole) if whole == text => Ok(Token { kind, text: whole.into(), spent: false, ..left.clone() }),
        _ => Err(left.error(format!("`{left}` ## `{right}` does not make one token"))),
    }
}
