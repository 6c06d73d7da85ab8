//! Parses declarations, functions and the statements in them.

use super::types::{ArrayLength, BaseType, GlslType};
use super::{
    Declaration, Declarator, Direction, ExpressionId, Function, FunctionBody, FunctionId, Operands, Operation, Parsed,
};
use super::{Parser, Place, StructId, Symbol, Unparsed, VariableId, VariableKind};
use crate::analyze::syntax::{self, StorageClass};
use smallvec::smallvec;
use std::rc::Rc;

/// A type as it is written, with any square brackets after it or after the name.
#[derive(Clone, Copy)]
pub(super) struct TypeSpecifier {
    pub ty: GlslType,
    empty_brackets: Option<usize>,
}

/// Whether any path through a statement goes on to the next statement.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Flow {
    Returns,
    Continues,
}

impl Parser<'_> {
    pub(super) fn top_level(&mut self) -> Parsed {
        if syntax::function_name(&self.tokens[self.next..]).is_some() {
            self.function()
        } else {
            self.declaration(Place::TopLevel)
        }
    }

    fn function(&mut self) -> Parsed {
        self.accept("const");
        let start = self.next;
        let result = self.type_specifier()?.ty;
        let result_type = start..self.next;
        let name = self.name()?;
        self.in_scope(|parser| {
            let parameters: Vec<_> = parser.list_in_brackets(Self::parameter)?;
            let function = parser.declare_function(name, &parameters, result);
            if parser.accept(";") {
                return Ok(());
            }
            // The definition's names for the parameters replace a prototype's.
            parser.ast.functions[function.0].parameters = parameters;
            parser.function = Some(function);
            let start = parser.next;
            let flow = parser.statement(Place::Block)?;
            let has_return = parser.tokens[start..].iter().any(|token| token.is("return"));
            let may_miss_return = has_return && flow == Flow::Continues;
            parser.ast.bodies.push(FunctionBody { function, result_type, tokens: start..parser.next, may_miss_return });
            Ok(())
        })
    }

    fn parameter(&mut self) -> Parsed<VariableId> {
        let mut direction = Direction::In;
        while let qualifier @ ("const" | "in" | "out" | "inout") = self.peek() {
            direction = match qualifier {
                "out" => Direction::Out,
                "inout" => Direction::InOut,
                _ => direction,
            };
            self.next += 1;
        }
        let element = self.type_specifier()?;
        let name = if self.is_at_word() { self.name()? } else { "".into() };
        let ty = self.array_brackets(element)?.ty;
        let parameter = self.add_variable(name.clone(), ty, VariableKind::Parameter(direction));
        self.declare(name, Symbol::Variable(parameter));
        Ok(parameter)
    }

    /// Returns the function that has this signature, which is new unless a prototype declared it.
    fn declare_function(&mut self, name: Rc<str>, parameters: &[VariableId], result: GlslType) -> FunctionId {
        let signature = (name.clone(), parameters.iter().map(|&parameter| self.ast[parameter].ty).collect());
        let new = FunctionId(self.ast.functions.len());
        let function = *self.signatures.entry(signature).or_insert(new);
        if function == new {
            let result = self.add_variable("".into(), result, VariableKind::Result);
            self.overloads.entry(name.clone()).or_default().push(new);
            self.ast.functions.push(Function { name, parameters: parameters.to_vec(), result });
        }
        function
    }

    /// The type that the next token names. In old GLSL, `uint` and others may be variables instead.
    pub(super) fn type_at_next(&self) -> Option<BaseType> {
        match self.symbol(self.peek()) {
            Some(Symbol::Struct(id)) => Some(BaseType::Struct(id)),
            Some(Symbol::Variable(_)) => None,
            None => BaseType::named(self.peek()),
        }
    }

    pub(super) fn type_specifier(&mut self) -> Parsed<TypeSpecifier> {
        let base = if self.accept("struct") {
            BaseType::Struct(self.deeper(Self::struct_definition)?)
        } else {
            let base = self.type_at_next().ok_or(Unparsed)?;
            self.ast.builtin_names.extend((!matches!(base, BaseType::Struct(_))).then_some(self.next));
            self.next += 1;
            base
        };
        self.array_brackets(TypeSpecifier { ty: base.into(), empty_brackets: None })
    }

    fn array_brackets(&mut self, element: TypeSpecifier) -> Parsed<TypeSpecifier> {
        if !self.accept("[") {
            return Ok(element);
        }
        let empty_brackets = self.accept("]").then_some(self.next - 1);
        let length = if empty_brackets.is_some() { None } else { Some(self.closed_by("]")?) };
        let length = length.and_then(|length| self.value_of(length)?.try_into().ok());
        let array = Some(length.map_or(ArrayLength::Unknown, ArrayLength::Known));
        Ok(TypeSpecifier { ty: GlslType { array, ..element.ty }, empty_brackets })
    }

    fn struct_definition(&mut self) -> Parsed<StructId> {
        let name = if self.is_at_word() { Some(self.name()?) } else { None };
        self.expect("{")?;
        let mut members = Vec::new();
        while !self.accept("}") {
            let element = self.type_specifier()?;
            while !self.accept(";") {
                self.accept(",");
                let name = self.name()?;
                let ty = self.array_brackets(element)?.ty;
                members.push(self.add_variable(name, ty, VariableKind::Member));
            }
        }
        let id = StructId(self.ast.structs.len());
        self.members.extend(members.iter().map(|&member| ((id, self.ast[member].name.clone()), member)));
        self.ast.structs.push(members);
        self.ast.struct_names.extend(name.clone());
        name.into_iter().for_each(|name| self.declare(name, Symbol::Struct(id)));
        Ok(id)
    }

    fn is_at_declaration(&self) -> bool {
        let after_type = self.tokens.get(self.next + 1..).unwrap_or_default();
        let from_name = || syntax::bracketed(after_type, "[").map_or(after_type, |(_, after)| after);
        matches!(self.peek(), "const" | "struct")
            || self.type_at_next().is_some() && from_name().first().is_some_and(|name| name.is_word())
    }

    /// Stops before the `;`, because a declaration in a condition has none.
    fn declaration(&mut self, place: Place) -> Parsed {
        let start = self.next;
        let (storage, from_type) = syntax::split_qualifiers(&self.tokens[start..], self.stage);
        self.next = self.tokens.len() - from_type.len();
        let qualifiers = start..self.next;
        let specifier = self.type_specifier()?;
        let ty = qualifiers.end..self.next;
        let kind = if place == Place::TopLevel { VariableKind::Global(storage) } else { VariableKind::Local(storage) };

        let mut declarators = Vec::new();
        while if declarators.is_empty() { self.is_at_word() } else { self.accept(",") } {
            let start = self.next;
            let name = self.name()?;
            let TypeSpecifier { mut ty, empty_brackets } = self.array_brackets(specifier)?;
            let tokens = start..self.next;
            let value = if self.accept("=") { Some(self.assignment()?) } else { None };
            if let Some(value) = value.filter(|_| empty_brackets.is_some()) {
                ty.array = self.ast[value].ty.array.or(ty.array);
            }
            let variable = self.add_variable(name.clone(), ty, kind);
            if storage == StorageClass::Constant && !ty.is_float() {
                self.ast.variables[variable.0].value = value.and_then(|value| self.value_of(value));
            }
            let initialiser = value.map(|value| self.store(variable, value));
            self.declare(name, Symbol::Variable(variable));
            declarators.push(Declarator { variable, tokens, empty_brackets, initialiser });
        }
        if !matches!(self.peek(), ";" | ")") {
            return Err(Unparsed);
        }
        let defines = match (specifier.ty.base, &self.tokens[ty.clone()]) {
            (BaseType::Struct(id), [keyword, name, ..]) if keyword.is("struct") && name.is_word() => Some(id),
            _ => None,
        };
        let end = self.next;
        self.ast.declarations.push(Declaration { place, storage, qualifiers, ty, defines, declarators, end });
        Ok(())
    }

    /// `place` is where a declaration would stand.
    fn statement(&mut self, place: Place) -> Parsed<Flow> {
        let was_in_loop = self.is_in_loop;
        self.is_in_loop |= matches!(self.peek(), "for" | "while" | "do");
        let flow = self.deeper(|parser| {
            let start = parser.next;
            match parser.peek() {
                "{" => return parser.in_scope(Self::block),
                "if" => return parser.in_scope(Self::branches),
                "for" => return parser.in_scope(Self::for_loop).map(|()| Flow::Continues),
                "while" | "switch" => {
                    return parser.in_scope(|parser| {
                        parser.keyword_and_condition()?;
                        parser.statement(Place::Alone).map(|_| Flow::Continues)
                    });
                }
                "case" | "default" if parser.symbol(parser.peek()).is_none() => {
                    parser.next += 1;
                    if !parser.accept(":") {
                        parser.closed_by(":")?;
                    }
                    return Ok(Flow::Continues);
                }
                "do" => {
                    parser.next += 1;
                    parser.in_scope(|parser| parser.statement(Place::Alone))?;
                    parser.expect("while")?;
                    let condition = parser.expression()?;
                    parser.add(start, Operation::Jump, smallvec![condition], GlslType::UNKNOWN);
                }
                "return" => {
                    parser.next += 1;
                    if parser.peek() != ";" {
                        let value = parser.expression()?;
                        parser.store(parser.ast[parser.function.ok_or(Unparsed)?].result, value);
                    }
                    parser.add(start, Operation::Jump, Operands::new(), GlslType::UNKNOWN);
                    return parser.expect(";").map(|()| Flow::Returns);
                }
                keyword @ ("discard" | "break" | "continue") => {
                    parser.next += 1;
                    let operation = if keyword == "discard" { Operation::Discard } else { Operation::Jump };
                    parser.add(start, operation, Operands::new(), GlslType::UNKNOWN);
                }
                ";" => {}
                _ if parser.is_at_declaration() => parser.declaration(place)?,
                _ => drop(parser.expression()?),
            }
            parser.expect(";").map(|()| Flow::Continues)
        });
        self.is_in_loop = was_in_loop;
        flow
    }

    fn block(&mut self) -> Parsed<Flow> {
        self.expect("{")?;
        let mut flow = Flow::Continues;
        while !self.accept("}") {
            flow = flow.min(self.statement(Place::Block)?);
        }
        Ok(flow)
    }

    /// An `if` with all its `else if`s, in a loop, because such a chain can be long.
    fn branches(&mut self) -> Parsed<Flow> {
        let mut flow = Flow::Returns;
        while self.peek() == "if" {
            self.keyword_and_condition()?;
            let value = self.guard.and_then(|condition| self.value_of(condition));
            flow = flow.max(self.in_scope(|parser| {
                parser.is_dead |= value == Some(0);
                parser.statement(Place::Alone)
            })?);
            if !self.accept("else") {
                return Ok(Flow::Continues);
            }
            self.is_dead |= value.is_some_and(|value| value != 0);
        }
        Ok(flow.max(self.statement(Place::Alone)?))
    }

    fn for_loop(&mut self) -> Parsed {
        self.next += 1;
        self.expect("(")?;
        let declaration = self.is_at_declaration().then_some(self.ast.declarations.len());
        self.statement(Place::Alone)?;
        if self.peek() != ";" {
            self.condition()?;
        }
        self.expect(";")?;
        if !self.accept(")") {
            self.closed_by(")")?;
        }
        self.statement(Place::Alone)?;
        if let Some(index) = declaration {
            self.ast.declarations[index].place = Place::Loop { last: self.next - 1 };
        }
        Ok(())
    }

    fn keyword_and_condition(&mut self) -> Parsed {
        self.advance()?;
        self.expect("(")?;
        self.condition()?;
        self.expect(")")
    }

    /// The condition guards the rest of the scope.
    fn condition(&mut self) -> Parsed {
        if self.is_at_declaration() {
            self.declaration(Place::Alone)?;
            self.guard = self.ast.expressions.len().checked_sub(1).map(ExpressionId);
            return Ok(());
        }
        self.guard = Some(self.expression()?);
        Ok(())
    }
}
