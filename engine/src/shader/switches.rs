//! The macros that a shader leaves for its user to define.

use super::Dialect;
use super::lexer::{self, Line, Token};
use super::macros::Macros;
use super::pragmas::{self, Definition};
use super::source::{Snippet, Source};
use super::syntax::bracketed;
use crate::base::error::Result;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt;
use std::ops::RangeInclusive;

pub(crate) type Defines = BTreeMap<String, Define>;

/// What Creator offers for a switch that is compared with a number.
const USUAL_RANGE: RangeInclusive<i32> = 0..=3;

/// A macro's value. `bool`, `i32`, `f32` and strings convert into it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Define {
    /// On is 1. Off is 0 to `#if`, and undefined to an `#ifdef` that no effect's `#if` shares it with.
    Flag(bool),
    /// A whole number.
    Number(i32),
    /// Any GLSL, such as `0.5` or `rgb`.
    Text(String),
}

/// A macro that a shader tests and does not define. [`Material::define`](crate::Material::define) sets it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Switch {
    name: String,
    kind: SwitchKind,
    value: Define,
    /// Creator defines it even when it is off.
    always_defined: bool,
}

/// The values that a [`Switch`] is meant to take.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SwitchKind {
    /// On or off.
    Flag,
    /// A whole number.
    Range(RangeInclusive<i32>),
    /// One of these words.
    Options(Vec<String>),
}

impl Switch {
    pub(super) fn flag(name: &str, on: bool) -> Self {
        Self { name: name.to_owned(), kind: SwitchKind::Flag, value: on.into(), always_defined: false }
    }

    /// The macro's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The values that it is meant to take.
    pub fn kind(&self) -> &SwitchKind {
        &self.kind
    }

    /// The value that the program was compiled with.
    pub fn value(&self) -> &Define {
        &self.value
    }

    /// Of two stages' accounts of one switch, keeps the one that says more.
    pub(super) fn merge(&mut self, other: &Self) {
        if [SwitchKind::Flag, SwitchKind::Range(USUAL_RANGE)].contains(&self.kind) && other.kind != SwitchKind::Flag {
            self.kind = other.kind.clone();
        }
    }

    fn describe(&mut self, labels: &[Token]) {
        let items = |label: &str| {
            let after = &labels[labels.iter().position(|token| token.is(label))? + 1..];
            let list = lexer::spell(bracketed(after, "(")?.0);
            Some(
                list.split(',')
                    .map(|item| item.trim_matches(['[', ']', ' ', '"', '\'']).to_owned())
                    .collect::<Vec<_>>(),
            )
        };
        if let Some([low, high]) = items("range").as_deref()
            && let (Ok(low), Ok(high)) = (low.parse(), high.parse())
        {
            (self.kind, self.value) = (SwitchKind::Range(low..=high), Define::Number(low));
        }
        if let Some(options) = items("options") {
            (self.value, self.kind) = (options[0].as_str().into(), SwitchKind::Options(options));
        }
        if let Some(parts) = items("default") {
            self.value = parts.join(", ").as_str().into();
        }
    }
}

/// The switches of one stage, in the order of their first mention, with the values that `defines` gives them.
pub(super) fn find(lines: &[Line], dialect: Dialect, defines: &Defines) -> Vec<Switch> {
    let mut found = Found::default();
    let mut own: HashSet<&str> = HashSet::from(["defined", "true", "false"]);
    for line in lines {
        match (pragmas::definition(line), lexer::directive(line)) {
            (Some(Definition::Switch(name, labels)), _) if name.is_word() => found.entry(name, true).describe(labels),
            (Some(Definition::Macro(name, _)), _) => drop(own.insert(&name.text)),
            (_, Some((word, [name, ..]))) if word.is("define") => drop(own.insert(&name.text)),
            // Our chunks ask this only to give way to the effect's own macros.
            (_, Some((word, _))) if word.is("ifndef") && word.location.source.is_stock() => {}
            (_, Some((word, [name, ..]))) if word.is("ifdef") || word.is("ifndef") => drop(found.entry(name, false)),
            (_, Some((word, condition))) if word.is("if") || word.is("elif") => found.add_tested(condition),
            _ => {}
        }
    }
    let mut switches = found.switches;
    switches.retain(|it| !(own.contains(&*it.name) || it.name.starts_with("__") || it.name.starts_with("GL_")));
    for switch in &mut switches {
        switch.always_defined &= dialect != Dialect::Cocos2dx;
        switch.value = defines.get(&switch.name).unwrap_or(&switch.value).clone();
    }
    switches
}

/// A default that one stage declares holds for the other too.
pub(super) fn share_defaults(lines: &[Line], dialect: Dialect, defines: &mut Defines) {
    let declared = find(lines, dialect, defines).into_iter().filter(|switch| switch.value != Define::Flag(false));
    defines.extend(declared.map(|switch| (switch.name, switch.value)));
}

#[derive(Default)]
struct Found<'a> {
    switches: Vec<Switch>,
    places: HashMap<&'a str, usize>,
}

impl<'a> Found<'a> {
    fn entry(&mut self, name: &'a Token, always_defined: bool) -> &mut Switch {
        let place = *self.places.entry(&name.text).or_insert_with(|| {
            self.switches.push(Switch::flag(&name.text, false));
            self.switches.len() - 1
        });
        self.switches[place].always_defined |= always_defined;
        &mut self.switches[place]
    }

    fn add_tested(&mut self, condition: &'a [Token]) {
        for (index, name) in condition.iter().enumerate().filter(|(_, token)| token.is_word()) {
            let before = condition[..index].iter().rev().take(2).find(|token| !token.is("("));
            let switch = self.entry(name, before.is_none_or(|word| !word.is("defined")));
            let is_comparison = |sign: &Token| matches!(&*sign.text, "==" | "!=" | "<" | ">" | "<=" | ">=");
            if switch.kind == SwitchKind::Flag && condition.get(index + 1).is_some_and(is_comparison) {
                switch.kind = SwitchKind::Range(USUAL_RANGE);
            }
        }
    }
}

pub(super) fn define_all(switches: &[Switch], defines: &Defines, macros: &mut Macros<'_>) -> Result {
    let off = Define::Flag(false);
    let own = switches.iter().filter(|it| it.always_defined || it.value != off).map(|it| (&it.name, &it.value));
    for (name, value) in own.chain(defines.iter().filter(|(_, value)| **value != off)) {
        let source =
            Source::new(format!("the define {}", crate::base::error::excerpt(name)), &format!("{name} {value}"))?;
        match lexer::lex(&Snippet::whole(&source))?.concat().split_first() {
            Some((word, body)) if word.is_word() && word.is(name) => macros.define(word, body)?,
            _ => return Err(source.error("its name must be one word of letters, digits and `_`")),
        }
    }
    Ok(())
}

/// As GLSL.
impl fmt::Display for Define {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(on) => u8::from(*on).fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

impl From<bool> for Define {
    fn from(on: bool) -> Self {
        Self::Flag(on)
    }
}

impl From<i32> for Define {
    fn from(number: i32) -> Self {
        Self::Number(number)
    }
}

impl From<f32> for Define {
    fn from(number: f32) -> Self {
        Self::Text(format!("{number:?}"))
    }
}

/// `"true"`, `"false"` and whole numbers become what they spell.
impl From<&str> for Define {
    fn from(text: &str) -> Self {
        text.parse().map(Self::Flag).or(text.parse().map(Self::Number)).unwrap_or_else(|_| Self::Text(text.to_owned()))
    }
}
