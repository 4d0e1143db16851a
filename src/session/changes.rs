//! What new declarations leave standing: which constants keep their values, and whether the position
//! does.

use crate::ir::{Effects, FunctionId, GlobalId, GlobalRole, Program, Setup};
use crate::source::Span;

/// Tells one piece of code from all others, in whichever program it is checked. Ids and file numbers
/// shift with each entry; the name of an entry or a file does not.
pub(super) type Identity<'a> = (&'a str, u32);

pub(super) fn identity(program: &Program, span: Span) -> Identity<'_> {
    (&program.sources[span.file].name, span.start)
}

/// Whether code gives what it gives only at the moment when it is run.
pub(super) fn depends_on_moment(effects: &Effects) -> bool {
    !effects.reads.is_empty() || !effects.writes.is_empty() || effects.random
}

pub(super) struct Changes<'a> {
    old: &'a Program,
    new: &'a Program,
    /// By function of the new program: whether it is new, or uses something that is.
    is_affected: Vec<bool>,
}

impl<'a> Changes<'a> {
    /// `declared` spans the new declarations.
    pub fn new(old: &'a Program, new: &'a Program, declared: Span) -> Self {
        let functions = || (0..new.functions.len()).map(FunctionId);
        let mut users = vec![vec![]; new.functions.len()];
        for user in functions() {
            uses(new, user).for_each(|used| users[used.0].push(user));
        }
        let is_new = |id: &FunctionId| declared.meets(new[*id].span);
        let mut waiting: Vec<FunctionId> = functions().filter(is_new).collect();
        let mut is_affected = vec![false; new.functions.len()];
        while let Some(function) = waiting.pop() {
            if !std::mem::replace(&mut is_affected[function.0], true) {
                waiting.extend(&users[function.0]);
            }
        }
        Self { old, new, is_affected }
    }

    /// The globals of the new program that must be evaluated afresh.
    pub fn affected_globals(&self) -> impl Iterator<Item = GlobalId> {
        let globals = (0..self.new.globals.len()).map(GlobalId);
        globals.filter(|&id| self.new[id].value.is_some_and(|value| self.is_affected[value.0]))
    }

    /// Whether the start depends on anything that has changed. A `var` or a kind that is only added
    /// joins the position as it is.
    pub fn affect_start(&self) -> bool {
        let Self { old, new, .. } = *self;
        let placing = new.setup.iter().filter_map(|step| match *step {
            Setup::Board(function) | Setup::Place(_, function) => Some(function),
            Setup::Global(_) => None,
        });
        let legend = new.legend_code();
        let was_var =
            |name| old.global_named(name).is_some_and(|id| old[id].role == GlobalRole::Var);
        let is_part_of_start = |id: GlobalId| {
            was_var(&new[id].name)
                || new[id].value.is_some_and(|value| depends_on_moment(&new[value].effects))
        };
        placing
            .chain(legend)
            .chain(new.start)
            .chain(new.marks.iter().map(|mark| mark.value))
            .chain(new.fills.iter().filter_map(|&fill| new[fill].value))
            .any(|function| self.is_affected[function.0])
            || self.affected_globals().any(is_part_of_start)
            || !kinds(old).iter().all(|kind| kinds(new).contains(kind))
            || reading(old) != reading(new)
            || old.marks.len() != new.marks.len()
    }
}

/// The functions that `function` calls, and those that give the globals in it their values.
fn uses(program: &Program, function: FunctionId) -> impl Iterator<Item = FunctionId> {
    let Effects { constants, reads, writes, .. } = &program[function].effects;
    let globals = constants.iter().chain(&reads.vars).chain(&writes.vars);
    let values = globals.filter_map(|&id| program[id].value);
    let ranges = constants.iter().filter_map(|&id| program[id].range);
    crate::analysis::callees(program, function).into_iter().chain(values).chain(ranges)
}

fn kinds(program: &Program) -> Vec<Identity<'_>> {
    program.kinds.iter().map(|kind| identity(program, kind.span)).collect()
}

/// What decides how the input and the board's picture are read.
fn reading(program: &Program) -> Vec<Identity<'_>> {
    let inputs = program.inputs.iter().map(|input| program[input.global].span);
    let spans = inputs.chain(program.legend.iter().map(|entry| entry.span));
    spans.map(|span| identity(program, span)).collect()
}
