//! Directives. We run them ourselves because declarations can only be read once the branches are chosen.

use super::lexer::{self, Kind, Line, Token};
use super::macros::Macros;
use super::{condition, includes, pragmas};
use crate::base::error::{Result, excerpt};

/// An open `#if`.
struct Conditional {
    opener: Token,
    live: bool,
    /// No later branch may be live: one already was, or the whole `#if` is in a dead branch.
    settled: bool,
    past_else: bool,
}

struct Preprocessor<'a> {
    macros: Macros<'a>,
    conditionals: Vec<Conditional>,
    /// Code since the last directive, kept together because a macro's arguments may span lines.
    unexpanded: Vec<Token>,
    output: Vec<Token>,
}

/// `lines` have had their includes unwound. `macros` holds what is defined before the first.
pub(super) fn preprocess(mut lines: Vec<Line>, macros: Macros<'_>) -> Result<Vec<Token>> {
    let mut preprocessor =
        Preprocessor { macros, conditionals: Vec::new(), unexpanded: Vec::new(), output: Vec::new() };
    lines.reverse();
    while let Some(line) = lines.pop() {
        if line[0].is("#") {
            preprocessor.flush()?;
            preprocessor.run(&line)?;
            if preprocessor.is_live() {
                pragmas::unroll(&line, &mut lines, &mut preprocessor.macros)?;
            }
        } else if preprocessor.is_live() {
            preprocessor.unexpanded.extend(line);
        }
    }
    preprocessor.flush()?;
    match preprocessor.conditionals.pop() {
        Some(Conditional { opener, .. }) => Err(opener.error(format!("this #{opener} has no #endif"))),
        None => Ok(preprocessor.output),
    }
}

impl Preprocessor<'_> {
    fn is_live(&self) -> bool {
        self.conditionals.last().is_none_or(|conditional| conditional.live)
    }

    fn flush(&mut self) -> Result {
        let expanded = self.macros.expand(std::mem::take(&mut self.unexpanded))?;
        // Every other part is a directive from a macro's body.
        for (index, part) in expanded.split(|token| token.kind == Kind::LineBreak).enumerate() {
            if index % 2 == 1 {
                self.run(part)?;
            } else if self.is_live() {
                self.output.extend_from_slice(part);
            }
        }
        Ok(())
    }

    fn run(&mut self, line: &[Token]) -> Result {
        lexer::directive(line).map_or(Ok(()), |(name, arguments)| self.directive(name, arguments))
    }

    fn directive(&mut self, name: &Token, arguments: &[Token]) -> Result {
        match &*name.text {
            "if" | "ifdef" | "ifndef" => {
                let reachable = self.is_live();
                let live = reachable && self.holds(name, arguments)?;
                let settled = live || !reachable;
                self.conditionals.push(Conditional { opener: name.clone(), live, settled, past_else: false });
            }
            "elif" | "else" => {
                let mut conditional = self.close(name)?;
                if conditional.past_else {
                    return Err(name.error(format!("#{name} comes after #else")));
                }
                conditional.past_else = name.is("else");
                conditional.live = !conditional.settled && (conditional.past_else || self.holds(name, arguments)?);
                conditional.settled |= conditional.live;
                self.conditionals.push(conditional);
            }
            "endif" => drop(self.close(name)?),
            _ if !self.is_live() => {}
            "define" => self.macros.define(macro_name(name, arguments)?, &arguments[1..])?,
            "undef" => self.macros.undefine(macro_name(name, arguments)?),
            "pragma" if arguments.first().is_some_and(|kind| kind.is("error")) => {
                return Err(name.error(format!("#pragma {}", excerpt(&lexer::spell(arguments)))));
            }
            // We write our own version line, and what 2D shaders ask of extensions is in core 3.3.
            "version" | "extension" | "pragma" | "line" => {}
            "error" => return Err(name.error(format!("#error {}", excerpt(&lexer::spell(arguments))))),
            "include" => return Err(includes::unresolved(name, arguments)),
            _ => return Err(name.error(format!("#{name} is not a directive"))),
        }
        Ok(())
    }

    fn close(&mut self, name: &Token) -> Result<Conditional> {
        self.conditionals.pop().ok_or_else(|| name.error(format!("this #{name} has no #if")))
    }

    fn holds(&mut self, directive: &Token, arguments: &[Token]) -> Result<bool> {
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
        let value =
            condition::evaluate(&self.macros.expand(resolved)?, &|undefined| Some((undefined == "true").into()));
        Ok(value.map_err(|fault| directive.error(fault))? != 0)
    }
}

pub(super) fn macro_name<'a>(directive: &Token, arguments: &'a [Token]) -> Result<&'a Token> {
    let name = arguments.first().filter(|name| name.is_word());
    name.ok_or_else(|| directive.error(format!("#{directive} needs a macro's name")))
}
