//! Directives. We run them ourselves because declarations can only be read once the branches are chosen.

use super::condition;
use super::lexer::{Kind, Token};
use super::macros::Macros;
use crate::error::{Result, excerpt};

/// An open `#if`.
struct Conditional {
    opener: Token,
    live: bool,
    /// No later branch may be live: one already was, or the whole `#if` is in a dead branch.
    settled: bool,
    past_else: bool,
}

#[derive(Default)]
struct Preprocessor {
    macros: Macros,
    conditionals: Vec<Conditional>,
    /// Code since the last directive, kept together because a macro's arguments may span lines.
    unexpanded: Vec<Token>,
    output: Vec<Token>,
}

pub(super) fn preprocess(lines: Vec<Vec<Token>>) -> Result<Vec<Token>> {
    let mut preprocessor = Preprocessor::default();
    for line in lines {
        match line.as_slice() {
            [hash] if hash.is("#") => {}
            [hash, name, arguments @ ..] if hash.is("#") => {
                preprocessor.flush()?;
                preprocessor.directive(name, arguments)?;
            }
            _ if preprocessor.is_live() => preprocessor.unexpanded.extend(line),
            _ => {}
        }
    }
    preprocessor.flush()?;
    if let Some(Conditional { opener, .. }) = preprocessor.conditionals.pop() {
        return Err(opener.error(format!("this #{opener} has no #endif")));
    }
    refuse_strays(&preprocessor.output)?;
    Ok(preprocessor.output)
}

impl Preprocessor {
    fn is_live(&self) -> bool {
        self.conditionals.last().is_none_or(|conditional| conditional.live)
    }

    fn flush(&mut self) -> Result {
        self.output.extend(self.macros.expand(std::mem::take(&mut self.unexpanded))?);
        Ok(())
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
            // We write our own version line, and what 2D shaders ask of extensions is in core 3.3.
            "version" | "extension" | "pragma" | "line" => {}
            "error" => {
                let words: Vec<&str> = arguments.iter().map(|token| &*token.text).collect();
                return Err(name.error(format!("#error {}", excerpt(&words.join(" ")))));
            }
            "include" => return Err(name.error("a cocos2d-x shader cannot use #include")),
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
        let value = condition::evaluate(&self.macros.expand(resolved)?, &|_undefined| Some(0));
        Ok(value.map_err(|fault| directive.error(fault))? != 0)
    }
}

fn macro_name<'a>(directive: &Token, arguments: &'a [Token]) -> Result<&'a Token> {
    let name = arguments.first().filter(|name| name.is_word());
    name.ok_or_else(|| directive.error(format!("#{directive} needs a macro's name")))
}

fn refuse_strays(tokens: &[Token]) -> Result {
    if let Some(block) = tokens.iter().find(|token| token.is("CCEffect")) {
        return Err(block.error("this is a Creator effect; only cocos2d-x shaders are supported"));
    }
    let Some(stray) = tokens.iter().find(|token| token.kind == Kind::Stray || token.text.starts_with('#')) else {
        return Ok(());
    };
    Err(stray.error(match &*stray.text {
        "\"" | "`" | "'" => "GLSL has no strings; if the shader is wrapped in C or JavaScript, unwrap it".to_owned(),
        "\u{fffd}" => "this line has bytes that are not UTF-8 outside a comment".to_owned(),
        other => format!("the character {other:?} cannot stand here in GLSL"),
    }))
}
