//! Proves that a vertex stage only applies the built-in matrices to the position, so that it draws on the node's quad.
//!
//! It runs the stage once on symbols. Whatever it cannot follow, and whatever is written under a condition or in a loop,
//! becomes [`Term::Unknown`].

use super::syntax::StorageClass;
use super::{MAIN, ParsedStage};
use crate::lexer::TokenKind;
use crate::parse::types::{BaseType, GlslType};
use crate::parse::{Direction, Expression, ExpressionId, FunctionId, Operation, VariableId, VariableKind, builtins};
use crate::{BuiltinMatrix, BuiltinValue, Scalar, UniformSlot};
use std::collections::HashMap;

/// Past any of these, the stage is left unproved.
const STEP_LIMIT: usize = 50_000;
const CALL_DEPTH_LIMIT: usize = 16;
const STRUCT_TERM_LIMIT: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PositionSpace {
    Node,
    World,
    View,
    Clip,
}

/// A built-in matrix, or a product of them.
#[derive(Clone, Copy, PartialEq)]
struct SpaceChange {
    from: PositionSpace,
    to: PositionSpace,
}

impl SpaceChange {
    fn of(matrix: BuiltinMatrix) -> Self {
        let (from, to) = match matrix {
            BuiltinMatrix::NodeToWorld => (PositionSpace::Node, PositionSpace::World),
            BuiltinMatrix::NodeToClip => (PositionSpace::Node, PositionSpace::Clip),
            BuiltinMatrix::WorldToClip => (PositionSpace::World, PositionSpace::Clip),
            BuiltinMatrix::WorldToView => (PositionSpace::World, PositionSpace::View),
            BuiltinMatrix::ViewToClip => (PositionSpace::View, PositionSpace::Clip),
        };
        Self { from, to }
    }

    fn then(self, next: Self) -> Option<Self> {
        (self.to == next.from).then_some(Self { from: self.from, to: next.to })
    }
}

/// What is known of one scalar, or of a whole matrix or array. A vector or a struct is a list of these.
#[derive(Clone, Copy, PartialEq)]
enum Term {
    Unknown,
    Number(f32),
    /// A coordinate of `a_position`, after the matrices that were applied to it, if any.
    Position {
        axis: usize,
        change: Option<SpaceChange>,
    },
    Matrix(SpaceChange),
}

fn point(change: Option<SpaceChange>) -> Vec<Term> {
    (0..3).map(|axis| Term::Position { axis, change }).chain([Term::Number(1.0)]).collect()
}

/// The matrices that were applied to `terms`, if it is the position. Its z may be any constant, since it moves nothing.
fn change_of_point(terms: &[Term]) -> Option<Option<SpaceChange>> {
    let &[Term::Position { axis: 0, change }, y, z, Term::Number(1.0)] = terms else { return None };
    let is_flat = matches!(z, Term::Number(_) | Term::Position { axis: 2, .. });
    (is_flat && y == Term::Position { axis: 1, change }).then_some(change)
}

/// An expression's value, and what an assignment to it would write.
#[derive(Clone)]
struct Evaluated {
    terms: Vec<Term>,
    target: Option<WriteTarget>,
}

#[derive(Clone)]
struct WriteTarget {
    variable: VariableId,
    /// Which of the variable's terms. `None` if that is not known.
    indices: Option<Vec<usize>>,
}

struct Prover<'a> {
    stage: &'a ParsedStage,
    /// Each function's expressions that may run, operands first. The key `None` has the globals' initialisers.
    bodies: &'a HashMap<Option<FunctionId>, Vec<ExpressionId>>,
    /// How many terms each struct has.
    struct_sizes: Vec<usize>,
    globals: HashMap<VariableId, Vec<Term>>,
    /// The locals of each call in progress.
    calls: Vec<HashMap<VariableId, Vec<Term>>>,
    steps_left: usize,
}

/// The space that the stage takes `a_position` to be in, if it is certain to output that point in clip space.
pub(super) fn standard_input_space(stage: &ParsedStage, uniforms: &[UniformSlot]) -> Option<PositionSpace> {
    let ast = Some(&stage.ast).filter(|ast| !ast.has_gaps)?;
    let mut bodies: HashMap<_, Vec<_>> = HashMap::new();
    for id in (0..ast.expressions.len()).map(ExpressionId).filter(|&id| !ast[id].is_dead) {
        bodies.entry(ast[id].function).or_default().push(id);
    }
    let globals = given_globals(stage, uniforms);
    let mut prover =
        Prover { stage, bodies: &bodies, struct_sizes: Vec::new(), globals, calls: Vec::new(), steps_left: STEP_LIMIT };
    for members in &ast.structs {
        let size = members.iter().map(|&member| prover.size(ast[member].ty)).sum();
        prover.struct_sizes.push(Some(size).filter(|size| *size <= STRUCT_TERM_LIMIT)?);
    }
    prover.run(None, true)?;

    let name = stage.entry.as_ref().map_or(MAIN, |entry| &entry.text);
    let entry = FunctionId(ast.functions.iter().position(|it| &*it.name == name && it.parameters.is_empty())?);
    let returned = prover.call(entry, &[], true)?;
    let output = stage.globals(StorageClass::Output).find(|&output| &*ast[output].name == "gl_Position")?;
    let position = if stage.returns_output() { returned } else { prover.read(output) };
    change_of_point(&position)?.filter(|change| change.to == PositionSpace::Clip).map(|change| change.from)
}

/// `a_position` and the built-in matrices.
fn given_globals(stage: &ParsedStage, uniforms: &[UniformSlot]) -> HashMap<VariableId, Vec<Term>> {
    let ast = &stage.ast;
    let positions = stage.globals(StorageClass::Input).filter(|&input| &*ast[input].name == "a_position");
    let positions = positions.filter_map(|input| Some((input, point(None)[..ast[input].ty.length()?].to_vec())));
    let matrices = stage.globals(StorageClass::Uniform).filter_map(|uniform| {
        let slot = uniforms.iter().find(|slot| slot.name == *ast[uniform].name)?;
        let Some(BuiltinValue::Matrix(matrix)) = slot.builtin else { return None };
        Some((uniform, vec![Term::Matrix(SpaceChange::of(matrix))]))
    });
    positions.chain(matrices).collect()
}

impl Prover<'_> {
    fn size(&self, ty: GlslType) -> usize {
        match (ty.base, ty.array) {
            (BaseType::Struct(id), None) => self.struct_sizes[id.0],
            _ => ty.length().unwrap_or(1),
        }
    }

    fn unknown(&self, ty: GlslType) -> Vec<Term> {
        vec![Term::Unknown; self.size(ty)]
    }

    fn variable(&mut self, variable: VariableId) -> &mut Vec<Term> {
        let unknown = self.unknown(self.stage.ast[variable].ty);
        let is_global = matches!(self.stage.ast[variable].kind, VariableKind::Global(_));
        let scope = self.calls.last_mut().filter(|_| !is_global).unwrap_or(&mut self.globals);
        scope.entry(variable).or_insert(unknown)
    }

    fn read(&mut self, variable: VariableId) -> Vec<Term> {
        self.variable(variable).clone()
    }

    /// `None` writes a value that is not known.
    fn write(&mut self, target: &WriteTarget, value: Option<&[Term]>) {
        let terms = self.variable(target.variable);
        let Some(indices) = &target.indices else { return terms.fill(Term::Unknown) };
        let value = value.filter(|value| value.len() == indices.len());
        for (part, &index) in indices.iter().enumerate() {
            terms[index] = value.map_or(Term::Unknown, |value| value[part]);
        }
    }

    fn whole(&self, variable: VariableId) -> WriteTarget {
        WriteTarget { variable, indices: Some((0..self.size(self.stage.ast[variable].ty)).collect()) }
    }

    /// `is_certain` says that the call is made exactly once.
    fn call(&mut self, id: FunctionId, arguments: &[Evaluated], is_certain: bool) -> Option<Vec<Term>> {
        let ast = &self.stage.ast;
        // A prototype that was matched with no definition may do anything.
        if self.calls.len() == CALL_DEPTH_LIMIT || !ast.bodies.iter().any(|body| body.function == id) {
            return None;
        }
        self.calls.push(HashMap::new());
        let parameters = || ast[id].parameters.iter().copied().zip(arguments);
        let is = |parameter: VariableId, direction| ast[parameter].kind == VariableKind::Parameter(direction);
        for (parameter, argument) in parameters().filter(|(parameter, _)| !is(*parameter, Direction::Out)) {
            self.write(&self.whole(parameter), Some(&argument.terms));
        }
        self.run(Some(id), is_certain)?;
        let outputs = parameters().filter(|(parameter, _)| !is(*parameter, Direction::In));
        let outputs = Vec::from_iter(outputs.map(|(parameter, argument)| (self.read(parameter), argument)));
        let result = self.read(ast[id].result);
        self.calls.pop();
        // GLSL does not say in which order they are copied out, so two that may overlap are both lost.
        let variable = |argument: &Evaluated| argument.target.as_ref().map(|target| target.variable);
        for (terms, argument) in &outputs {
            let is_alone = outputs.iter().filter(|(_, other)| variable(other) == variable(argument)).count() == 1;
            self.write(argument.target.as_ref()?, (is_certain && is_alone).then_some(terms));
        }
        Some(result)
    }

    fn run(&mut self, function: Option<FunctionId>, mut is_certain: bool) -> Option<()> {
        let (stage, bodies) = (self.stage, self.bodies);
        let mut values: HashMap<ExpressionId, Evaluated> = HashMap::new();
        for &id in bodies.get(&function).into_iter().flatten() {
            self.steps_left = self.steps_left.checked_sub(1)?;
            let expression = &stage.ast[id];
            let runs_once = is_certain && expression.guard.is_none() && !expression.is_in_loop;
            if expression.operation == Operation::Jump && stage.tokens[expression.tokens.start].is("return") {
                if runs_once {
                    break;
                }
                is_certain = false;
            }
            // The branch of a `?:` that never runs has no value.
            let dead = |id: &ExpressionId| Evaluated { terms: self.unknown(stage.ast[*id].ty), target: None };
            let operands = expression.operands.iter().map(|id| values.remove(id).unwrap_or_else(|| dead(id)));
            let operands = Vec::from_iter(operands);
            values.insert(id, self.evaluate(expression, &operands, runs_once)?);
        }
        Some(())
    }

    fn evaluate(&mut self, expression: &Expression, operands: &[Evaluated], runs_once: bool) -> Option<Evaluated> {
        let ParsedStage { ast, tokens, .. } = self.stage;
        let terms = match expression.operation {
            Operation::Read(variable) => {
                return Some(Evaluated { terms: self.read(variable), target: Some(self.whole(variable)) });
            }
            Operation::Member(_) | Operation::Part => return Some(self.select(expression, operands)),
            Operation::Assign => {
                let is_plain = operands.len() == 2 && tokens[ast[expression.operands[0]].tokens.end].is("=");
                let value = operands.get(1).filter(|_| is_plain && runs_once).map(|value| value.terms.clone());
                self.write(operands[0].target.as_ref()?, value.as_deref());
                value
            }
            Operation::Store(variable) => {
                self.write(&self.whole(variable), runs_once.then_some(&operands[0].terms));
                None
            }
            // With an argument of no known type, the parser may have chosen the wrong overload.
            Operation::Call(_) if expression.operands.iter().any(|&id| ast[id].ty == GlslType::UNKNOWN) => return None,
            Operation::Call(function) => Some(self.call(function, operands, runs_once)?),
            Operation::Construct(_) => Some(operands.iter().flat_map(|it| it.terms.clone()).collect()),
            Operation::Compute if self.may_write_arguments(expression) => return None,
            Operation::Compute => self.compute(expression, operands),
            Operation::Select | Operation::Sequence | Operation::Discard | Operation::Jump => None,
        };
        let terms = terms.filter(|terms| terms.len() == self.size(expression.ty));
        Some(Evaluated { terms: terms.unwrap_or_else(|| self.unknown(expression.ty)), target: None })
    }

    /// A member, a swizzle, an element, or an expression in brackets.
    fn select(&self, expression: &Expression, operands: &[Evaluated]) -> Evaluated {
        let whole = &operands[0];
        let parts = self.selected_parts(expression, operands);
        let parts = parts.filter(|parts| parts.iter().all(|part| *part < whole.terms.len()));
        let terms = parts.as_ref().map(|parts| parts.iter().map(|&part| whole.terms[part]).collect());
        let target = whole.target.as_ref().map(|WriteTarget { variable, indices }| {
            let both = indices.as_ref().zip(parts);
            let indices = both.map(|(indices, parts)| parts.iter().map(|&part| indices[part]).collect());
            WriteTarget { variable: *variable, indices }
        });
        Evaluated { terms: terms.unwrap_or_else(|| self.unknown(expression.ty)), target }
    }

    fn selected_parts(&self, expression: &Expression, operands: &[Evaluated]) -> Option<Vec<usize>> {
        let ParsedStage { ast, tokens, .. } = self.stage;
        let whole = &ast[expression.operands[0]];
        if let (Operation::Member(member), BaseType::Struct(id)) = (expression.operation, whole.ty.base) {
            let start: usize = ast[id].iter().take_while(|&&it| it != member).map(|&it| self.size(ast[it].ty)).sum();
            return Some((start..start + self.size(expression.ty)).collect());
        }
        if expression.tokens.start < whole.tokens.start {
            return Some((0..operands[0].terms.len()).collect());
        }
        whole.ty.length()?;
        match operands.get(1).map(|index| &index.terms[..]) {
            Some(&[Term::Number(index)]) => Some(vec![index as usize]),
            Some(_) => None,
            None => {
                tokens[expression.tokens.end - 1].text.chars().map(|it| Some("xyzwrgbastpq".find(it)? % 4)).collect()
            }
        }
    }

    /// The name of the function or the type that the expression calls.
    fn callee(&self, expression: &Expression) -> Option<&str> {
        let ParsedStage { ast, tokens, .. } = self.stage;
        let start = expression.tokens.start;
        let is_call = ast[*expression.operands.first()?].tokens.start == start + 2 && tokens[start + 1].is("(");
        is_call.then_some(&*tokens[start].text)
    }

    /// `modf` has an `out` parameter, and so may a function that the parser could not resolve.
    fn may_write_arguments(&self, expression: &Expression) -> bool {
        self.callee(expression).is_some_and(|name| {
            let is_builtin = BaseType::named(name).is_some() || builtins::function(name).is_some();
            name == "modf" || !is_builtin || self.stage.declarations.definitions.contains(name)
        })
    }

    /// Follows a number, a vector's constructor, and a product with a built-in matrix on the left.
    fn compute(&self, expression: &Expression, operands: &[Evaluated]) -> Option<Vec<Term>> {
        let ParsedStage { ast, tokens, .. } = self.stage;
        if let [number] = &tokens[expression.tokens.clone()] {
            let text = (number.kind == TokenKind::Number).then(|| number.text.trim_end_matches(['f', 'F']))?;
            return Some(vec![Term::Number(text.parse().ok()?)]);
        }
        if let Some(name) = self.callee(expression) {
            let BaseType::Vector(Scalar::Float, length) = BaseType::named(name)? else { return None };
            let are_vectors = expression.operands.iter().all(|&id| ast[id].ty.length().is_some());
            let given = operands.iter().flat_map(|it| it.terms.iter().copied());
            return are_vectors.then(|| given.cycle().take(length).collect());
        }
        let [left, right] = operands else { return None };
        let &[Term::Matrix(next)] = &left.terms[..] else { return None };
        if !tokens[ast[expression.operands[0]].tokens.end].is("*") {
            return None;
        }
        match &right.terms[..] {
            [Term::Matrix(first)] => Some(vec![Term::Matrix(first.then(next)?)]),
            terms => Some(point(Some(change_of_point(terms)?.map_or(Some(next), |first| first.then(next))?))),
        }
    }
}
