//! Parses declarations, functions and the statements in them.

use super::types::{BaseType, GlslType};
use super::{Declaration, Declarator, Direction, Function, FunctionBody, FunctionId, Operands, Operation, Parsed};
use super::{Parser, Place, StructId, Symbol, Unparsed, VariableId, VariableKind};
use crate::analyze::syntax;
use crate::preprocess::const_expr;
use std::rc::Rc;

/// A type as it is written, with any square brackets after it or after the name.
#[derive(Clone, Copy)]
pub(super) struct TypeSpecifier {
    pub ty: GlslType,
    is_unsized: bool,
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
        let result = self.type_specifier()?.ty;
        let name = self.name()?;
        self.in_scope(|parser| {
            let parameters = parser.parameters()?;
            let function = parser.declare_function(name, &parameters, result);
            if parser.accept(";") {
                return Ok(());
            }
            // The definition's names for the parameters replace a prototype's.
            parser.ast.functions[function.0].parameters = parameters;
            parser.result = Some(parser.ast[function].result);
            let start = parser.next;
            let flow = parser.statement(Place::Block)?;
            let has_return = parser.tokens[start..].iter().any(|token| token.is("return"));
            let may_miss_return = has_return && flow == Flow::Continues;
            parser.ast.bodies.push(FunctionBody { function, tokens: start..parser.next, may_miss_return });
            Ok(())
        })
    }

    fn parameters(&mut self) -> Parsed<Vec<VariableId>> {
        self.expect("(")?;
        self.accept("void");
        let mut parameters = Vec::new();
        while !self.accept(")") {
            if !parameters.is_empty() {
                self.expect(",")?;
            }
            let mut direction = Direction::In;
            while let qualifier @ ("const" | "in" | "out" | "inout") = self.peek() {
                direction = match qualifier {
                    "out" => Direction::Out,
                    "inout" => Direction::InOut,
                    _ => direction,
                };
                self.next += 1;
            }
            let ty = self.type_specifier()?;
            let name = if self.is_word_at(0) { self.name()? } else { "".into() };
            let parameter = self.variable(name.clone(), ty, VariableKind::Parameter(direction))?;
            self.declare(name, Symbol::Variable(parameter));
            parameters.push(parameter);
        }
        Ok(parameters)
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
        self.array_brackets(TypeSpecifier { ty: base.into(), is_unsized: false })
    }

    fn array_brackets(&mut self, element: TypeSpecifier) -> Parsed<TypeSpecifier> {
        if !self.accept("[") {
            return Ok(element);
        }
        let is_unsized = self.accept("]");
        if !is_unsized {
            self.closed_by("]")?;
        }
        Ok(TypeSpecifier { ty: GlslType { is_array: true, ..element.ty }, is_unsized })
    }

    fn struct_definition(&mut self) -> Parsed<StructId> {
        let name = if self.is_word_at(0) { Some(self.name()?) } else { None };
        self.expect("{")?;
        let mut members = Vec::new();
        while !self.accept("}") {
            let ty = self.type_specifier()?;
            while !self.accept(";") {
                self.accept(",");
                let name = self.name()?;
                members.push(self.variable(name, ty, VariableKind::Member)?);
            }
        }
        let id = StructId(self.ast.structs.len());
        self.members.extend(members.iter().map(|&member| ((id, self.ast[member].name.clone()), member)));
        self.ast.structs.push(members);
        name.into_iter().for_each(|name| self.declare(name, Symbol::Struct(id)));
        Ok(id)
    }

    /// Parses any brackets after a name, and adds the variable. It is not in scope yet.
    fn variable(&mut self, name: Rc<str>, ty: TypeSpecifier, kind: VariableKind) -> Parsed<VariableId> {
        let TypeSpecifier { ty, is_unsized } = self.array_brackets(ty)?;
        let variable = self.add_variable(name, ty, kind);
        self.ast.variables[variable.0].is_unsized = is_unsized;
        Ok(variable)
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
        while if declarators.is_empty() { self.is_word_at(0) } else { self.accept(",") } {
            let start = self.next;
            let name = self.name()?;
            let variable = self.variable(name.clone(), specifier, kind)?;
            let tokens = start..self.next;
            let value = if self.accept("=") { Some(self.assignment()?) } else { None };
            let initialiser = value.map(|value| self.store(variable, value));
            self.declare(name, Symbol::Variable(variable));
            declarators.push(Declarator { variable, tokens, initialiser });
        }
        if !matches!(self.peek(), ";" | ")") {
            return Err(Unparsed);
        }
        self.ast.declarations.push(Declaration { place, storage, qualifiers, ty, declarators, end: self.next });
        Ok(())
    }

    /// `place` is where a declaration would stand.
    fn statement(&mut self, place: Place) -> Parsed<Flow> {
        self.deeper(|parser| {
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
                    parser.in_scope(Self::keyword_and_condition)?;
                }
                "return" => {
                    parser.next += 1;
                    if parser.peek() != ";" {
                        let value = parser.expression()?;
                        parser.store(parser.result.ok_or(Unparsed)?, value);
                    }
                    return parser.expect(";").map(|()| Flow::Returns);
                }
                "discard" => {
                    parser.next += 1;
                    parser.add(start, Operation::Discard, Operands::new(), BaseType::Void.into());
                }
                "break" | "continue" => parser.next += 1,
                ";" => {}
                _ if parser.is_at_declaration() => parser.declaration(place)?,
                _ => drop(parser.expression()?),
            }
            parser.expect(";").map(|()| Flow::Continues)
        })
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
            let start = self.next + 1;
            self.keyword_and_condition()?;
            let truth = |name: &str| name.parse::<bool>().ok().map(i64::from);
            let value = const_expr::evaluate(&self.tokens[start..self.next], &truth).ok();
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
            return self.declaration(Place::Alone);
        }
        self.guard = Some(self.expression()?);
        Ok(())
    }
}
