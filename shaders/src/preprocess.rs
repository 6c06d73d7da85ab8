//! Step 2: the preprocessor. This file runs `#if`, `#define` and the other directives.
//!
//! The driver's own preprocessor will not do: which uniforms exist depends on which branches are taken.

pub(crate) mod chunks;
pub(crate) mod const_expr;
pub(crate) mod guard;
pub(crate) mod includes;
pub(crate) mod macros;
pub(crate) mod pragmas;
pub(crate) mod switches;

use crate::ShaderResult;
use crate::error::excerpt;
use crate::lexer::{self, Token, TokenKind, TokenLine};
use macros::MacroTable;

/// An `#if` whose `#endif` has not been reached.
struct OpenConditional {
    opening: Token,
    active: bool,
    /// No later branch can be active: an earlier one was, or the whole `#if` is inside an inactive branch.
    decided: bool,
    past_else: bool,
}

struct Preprocessor<'a> {
    macros: MacroTable<'a>,
    conditionals: Vec<OpenConditional>,
    /// The code since the last directive. It is expanded in one piece, because a macro's arguments may span lines.
    unexpanded: Vec<Token>,
    output: Vec<Token>,
}

/// Runs the directives in `lines`, whose includes are already expanded. `macros` holds the predefined macros.
pub(crate) fn preprocess(mut lines: Vec<TokenLine>, macros: MacroTable<'_>) -> ShaderResult<Vec<Token>> {
    let mut state = Preprocessor { macros, conditionals: Vec::new(), unexpanded: Vec::new(), output: Vec::new() };
    lines.reverse();
    while let Some(line) = lines.pop() {
        if line[0].is("#") {
            state.flush()?;
            state.run(&line)?;
            if state.is_active() {
                pragmas::unroll(&line, &mut lines, &mut state.macros)?;
            }
        } else if state.is_active() {
            state.unexpanded.extend(line);
        }
    }
    state.flush()?;
    match state.conditionals.pop() {
        Some(OpenConditional { opening, .. }) => Err(opening.error(format!("this #{opening} has no #endif"))),
        None => Ok(state.output),
    }
}

impl Preprocessor<'_> {
    fn is_active(&self) -> bool {
        self.conditionals.last().is_none_or(|conditional| conditional.active)
    }

    fn flush(&mut self) -> ShaderResult {
        let expanded = self.macros.expand(std::mem::take(&mut self.unexpanded))?;
        // The odd-numbered parts are directives that came from a macro's body.
        for (index, part) in expanded.split(|token| token.kind == TokenKind::DirectiveFence).enumerate() {
            if index % 2 == 1 {
                self.run(part)?;
            } else if self.is_active() {
                self.output.extend_from_slice(part);
            }
        }
        Ok(())
    }

    fn run(&mut self, line: &[Token]) -> ShaderResult {
        lexer::directive(line).map_or(Ok(()), |(name, arguments)| self.directive(name, arguments))
    }

    fn directive(&mut self, name: &Token, arguments: &[Token]) -> ShaderResult {
        match &*name.text {
            "if" | "ifdef" | "ifndef" => {
                let reachable = self.is_active();
                let active = reachable && self.evaluate_condition(name, arguments)?;
                let decided = active || !reachable;
                self.conditionals.push(OpenConditional { opening: name.clone(), active, decided, past_else: false });
            }
            "elif" | "else" => {
                let mut conditional = self.close(name)?;
                if conditional.past_else {
                    return Err(name.error(format!("#{name} comes after #else")));
                }
                conditional.past_else = name.is("else");
                conditional.active =
                    !conditional.decided && (conditional.past_else || self.evaluate_condition(name, arguments)?);
                conditional.decided |= conditional.active;
                self.conditionals.push(conditional);
            }
            "endif" => drop(self.close(name)?),
            _ if !self.is_active() => {}
            "define" => self.macros.define(macro_name(name, arguments)?, &arguments[1..])?,
            "undef" => self.macros.undefine(macro_name(name, arguments)?),
            "pragma" if arguments.first().is_some_and(|kind| kind.is("error")) => {
                return Err(name.error(format!("#pragma {}", excerpt(&lexer::to_text(arguments)))));
            }
            // The output gets its own `#version`, and the extensions that 2D shaders ask for are core in GLSL 330.
            "version" | "extension" | "pragma" | "line" => {}
            "error" => return Err(name.error(format!("#error {}", excerpt(&lexer::to_text(arguments))))),
            "include" => return Err(name.error(chunks::why_missing(&includes::chunk_name(arguments)))),
            _ => return Err(name.error(format!("#{name} is not a directive"))),
        }
        Ok(())
    }

    fn close(&mut self, name: &Token) -> ShaderResult<OpenConditional> {
        self.conditionals.pop().ok_or_else(|| name.error(format!("this #{name} has no #if")))
    }

    fn evaluate_condition(&mut self, directive: &Token, arguments: &[Token]) -> ShaderResult<bool> {
        if directive.is("ifdef") || directive.is("ifndef") {
            return Ok(self.macros.is_defined(macro_name(directive, arguments)?) == directive.is("ifdef"));
        }
        let mut resolved = Vec::new();
        let mut rest = arguments;
        while let [token, after @ ..] = rest {
            rest = after;
            if !token.is("defined") {
                resolved.push(token.clone());
                continue;
            }
            let name;
            (name, rest) = match after {
                [open, name, close, after @ ..] if open.is("(") && close.is(")") => (name, after),
                [name, after @ ..] if name.is_word() => (name, after),
                _ => return Err(token.error("`defined` needs a macro's name")),
            };
            resolved.push(token.replaced_by_number(self.macros.is_defined(name).into()));
        }
        let value = const_expr::evaluate(&self.macros.expand(resolved)?, &|name| Some((name == "true").into()));
        Ok(value.map_err(|message| directive.error(message))? != 0)
    }
}

pub(crate) fn macro_name<'a>(directive: &Token, arguments: &'a [Token]) -> ShaderResult<&'a Token> {
    let name = arguments.first().filter(|name| name.is_word());
    name.ok_or_else(|| directive.error(format!("#{directive} needs a macro's name")))
}
