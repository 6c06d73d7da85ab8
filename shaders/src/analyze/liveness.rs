//! Finds which of a stage's inputs can affect its outputs, by following assignments backwards from those outputs.
//!
//! The order of statements is ignored, and a struct's member counts as one variable in all values of that struct. A
//! search that enters a function remembers the call, so that the arguments of other calls stay out of it.

use super::syntax::StorageClass;
use super::{MAIN, ParsedStage};
use crate::parse::{Ast, Direction, ExpressionId, Operation, VariableId, VariableKind};
use std::collections::{HashMap, HashSet};

/// Past this many steps, every input counts as live.
const STEP_LIMIT: usize = 4_000_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Value {
    Expression(ExpressionId),
    Variable(VariableId),
}

/// A value that matters, and the call through which the search entered the function that it is in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Need {
    value: Value,
    call: Option<ExpressionId>,
}

/// One way in which a variable gets a value.
#[derive(Clone, Copy)]
enum Origin {
    Assignment(ExpressionId),
    /// The variable is a parameter.
    Argument {
        call: ExpressionId,
        argument: ExpressionId,
    },
    /// The variable is passed to an `out` parameter.
    Output {
        call: ExpressionId,
        parameter: VariableId,
    },
}

/// The attributes or varyings that can affect a `discard`, a built-in output, or an output that `is_needed`.
pub(super) fn live_inputs(stage: &ParsedStage, is_needed: impl Fn(&str) -> bool) -> HashSet<&str> {
    let ast = &stage.ast;
    let entry = stage.entry.as_ref().map_or(MAIN, |entry| &entry.text);
    let results = ast.functions.iter().filter(|function| &*function.name == entry).map(|function| function.result);
    let outputs = stage.globals(StorageClass::Output);
    let outputs = outputs.filter(|&output| ast[output].name.starts_with("gl_") || is_needed(&ast[output].name));
    let discards = (0..ast.expressions.len()).map(ExpressionId).filter(|&id| ast[id].operation == Operation::Discard);

    let live = search(ast, results.chain(outputs).map(Value::Variable).chain(discards.map(Value::Expression)));
    let is_live = |input: &VariableId| {
        live.as_ref().is_none_or(|live| live.contains(&Need { value: Value::Variable(*input), call: None }))
    };
    stage.globals(StorageClass::Input).filter(is_live).map(|input| &*ast[input].name).collect()
}

/// Everything that `roots` depend on, or `None` past the limit.
fn search(ast: &Ast, roots: impl Iterator<Item = Value>) -> Option<HashSet<Need>> {
    let origins = origins(ast);
    let mut pending = Vec::from_iter(roots.map(|value| Need { value, call: None }));
    let mut needs = HashSet::new();
    let mut steps = 0;
    while let Some(mut need) = pending.pop() {
        if let Value::Variable(variable) = need.value
            && matches!(ast[variable].kind, VariableKind::Global(_) | VariableKind::Member)
        {
            need.call = None;
        }
        if !needs.insert(need) {
            continue;
        }
        let mut add = |value, call| pending.push(Need { value, call });
        match need.value {
            Value::Variable(variable) => {
                for origin in origins.get(&variable).into_iter().flatten() {
                    steps += 1;
                    match *origin {
                        Origin::Assignment(assignment) => add(Value::Expression(assignment), need.call),
                        Origin::Output { call, parameter } => add(Value::Variable(parameter), Some(call)),
                        Origin::Argument { call, .. } if need.call.is_some_and(|entered| entered != call) => {}
                        Origin::Argument { argument, .. } => add(Value::Expression(argument), None),
                    }
                }
            }
            Value::Expression(id) if ast[id].is_dead => {}
            Value::Expression(id) => {
                let expression = &ast[id];
                steps += 1 + expression.operands.len();
                match expression.operation {
                    Operation::Read(variable) | Operation::Member(variable) => {
                        add(Value::Variable(variable), need.call)
                    }
                    Operation::Call(function) => add(Value::Variable(ast[function].result), Some(id)),
                    _ => {}
                }
                // A call's arguments are reached through its parameters, and a struct's through its members.
                let is_indirect = matches!(expression.operation, Operation::Call(_) | Operation::Construct(_));
                for &operand in expression.operands.iter().filter(|_| !is_indirect).chain(&expression.guard) {
                    add(Value::Expression(operand), need.call);
                }
            }
        }
        if steps > STEP_LIMIT {
            return None;
        }
    }
    Some(needs)
}

fn origins(ast: &Ast) -> HashMap<VariableId, Vec<Origin>> {
    let mut origins: HashMap<_, Vec<_>> = HashMap::new();
    let mut add = |variable: Option<VariableId>, origin| {
        if let Some(variable) = variable {
            origins.entry(variable).or_default().push(origin);
        }
    };
    for (id, expression) in (0..).map(ExpressionId).zip(&ast.expressions) {
        let operands = expression.operands.iter().copied();
        match expression.operation {
            _ if expression.is_dead => {}
            Operation::Assign => add(written_variable(ast, expression.operands[0]), Origin::Assignment(id)),
            Operation::Store(variable) => add(Some(variable), Origin::Assignment(id)),
            Operation::Construct(ty) => {
                ast[ty].iter().zip(operands).for_each(|(&member, value)| add(Some(member), Origin::Assignment(value)));
            }
            Operation::Call(function) => {
                for (&parameter, argument) in ast[function].parameters.iter().zip(operands) {
                    if ast[parameter].kind != VariableKind::Parameter(Direction::Out) {
                        add(Some(parameter), Origin::Argument { call: id, argument });
                    }
                    if ast[parameter].kind != VariableKind::Parameter(Direction::In) {
                        add(written_variable(ast, argument), Origin::Output { call: id, parameter });
                    }
                }
            }
            _ => {}
        }
    }
    origins
}

/// The variable, or the member, that an assignment to `target` changes.
fn written_variable(ast: &Ast, mut target: ExpressionId) -> Option<VariableId> {
    loop {
        match ast[target].operation {
            Operation::Part => target = ast[target].operands[0],
            Operation::Read(variable) | Operation::Member(variable) => return Some(variable),
            _ => return None,
        }
    }
}
