//! Puts the steps that make the starting position in order: as written, but dependencies first.

use foldhash::HashMap;

use super::wording::{invalid, listed};
use crate::ir::{Effects, FunctionId, KindSet, Program, Setup};
use crate::source::{Diagnostic, Span};

/// For each step, by its index as written, the steps that must come before it.
type Dependencies = Vec<Vec<usize>>;

/// Gives an error for each cycle.
pub(super) fn put_in_order(program: &mut Program) -> Vec<Diagnostic> {
    let mut dependencies = dependencies(program);
    let steps = 0..program.setup.len();
    // Pieces are placed and positions tried out on the board, unless it is made from them.
    if let Some(board) = program.setup.iter().position(|step| matches!(step, Setup::Board(_))) {
        let mut is_needed = vec![false; steps.len()];
        sort(&dependencies, [board]).0.into_iter().for_each(|step| is_needed[step] = true);
        let supposes = |step: Setup| {
            step.function(program).is_some_and(|function| program[function].effects.supposes)
        };
        let is_on_board = |step: Setup| matches!(step, Setup::Place(..)) || supposes(step);
        for step in
            steps.clone().filter(|&step| is_on_board(program.setup[step]) && !is_needed[step])
        {
            dependencies[step].insert(0, board);
        }
    }
    let (order, cycles) = sort(&dependencies, steps);
    let errors = cycles.iter().map(|cycle| {
        let named: Vec<_> =
            cycle.iter().map(|&step| name_and_span(program.setup[step], program)).collect();
        let error = circle(named.iter().map(|(name, _)| *name));
        let needs = named.iter().cycle().skip(1);
        named.iter().zip(needs).take(MOST_LABELS).fold(error, |error, ((_, span), (next, _))| {
            error.label(*span, format!("needs `{next}`"))
        })
    });
    let errors = errors.collect();
    program.setup = order.into_iter().map(|step| program.setup[step]).collect();
    errors
}

/// How many steps of a cycle are pointed at.
const MOST_LABELS: usize = 4;

/// The error for declarations that each need the next, and the last the first.
pub(super) fn circle<'a>(names: impl Iterator<Item = &'a str>) -> Diagnostic {
    let names: Vec<_> = names.collect();
    let message = match &names[1..] {
        [] => format!("`{}` depends on itself", names[0]),
        others => {
            format!("`{}` depends on itself, through {}", names[0], listed(others, "and"))
        }
    };
    invalid(message).with_help("break the circle with a value that needs none of these")
}

fn name_and_span(step: Setup, program: &Program) -> (&str, Span) {
    match step {
        Setup::Global(id) => (&program[id].name, program[id].span),
        Setup::Board(function) | Setup::Place(_, function) => {
            (&program[function].name, program[function].span)
        }
    }
}

fn dependencies(program: &Program) -> Dependencies {
    // Which step makes each constant, and each part of the position.
    let (mut globals, mut placed, mut board) = (HashMap::default(), HashMap::default(), None);
    for (index, step) in program.setup.iter().enumerate() {
        match *step {
            Setup::Global(id) => globals.insert(id, index),
            Setup::Board(_) => board.replace(index),
            Setup::Place(kind, _) => placed.insert(kind, index),
        };
    }
    let lifted: KindSet = program.legend.iter().map(|entry| entry.kind).collect();
    let needs = |function: FunctionId| -> Vec<usize> {
        let Effects { reads, constants, .. } = &program[function].effects;
        let kinds = reads.kinds();
        let globals = constants.iter().chain(&reads.vars).filter_map(|id| globals.get(id));
        let placed = kinds.iter().filter_map(|kind| placed.get(kind));
        let board = board.filter(|_| reads.board || !kinds.is_disjoint(&lifted));
        globals.chain(placed).copied().chain(board).collect()
    };
    let steps = program.setup.iter().enumerate().map(|(index, step)| {
        // A new piece's fields may look at the board and the pieces that are there so far.
        let others = |function| needs(function).into_iter().filter(move |&step| step != index);
        match *step {
            Setup::Global(id) => {
                program[id].value.into_iter().chain(program[id].range).flat_map(needs).collect()
            }
            Setup::Place(_, function) => others(function).collect(),
            Setup::Board(function) => {
                let legend = program.legend_code();
                let fields = lifted.iter().flat_map(|&kind| &program[kind].fields);
                let fields = fields.map(|field| field.value);
                legend.chain([function]).flat_map(needs).chain(fields.flat_map(others)).collect()
            }
        }
    });
    let mut all: Dependencies = steps.collect();
    let mut previous = None;
    for input in &program.inputs {
        let step = globals[&input.global];
        all[step].extend(previous.replace(step));
    }
    all.iter_mut().for_each(|steps| steps.sort());
    all
}

/// All that `roots` need, dependencies first; and cycles, no two of which share a step.
fn sort(
    dependencies: &Dependencies,
    roots: impl IntoIterator<Item = usize>,
) -> (Vec<usize>, Vec<Vec<usize>>) {
    #[derive(Clone, Copy)]
    enum State {
        New,
        /// At this depth of the path.
        Open(usize),
        Done,
    }
    let mut states = vec![State::New; dependencies.len()];
    let (mut order, mut cycles) = (vec![], vec![]);
    let mut roots = roots.into_iter();
    let mut path: Vec<(usize, std::slice::Iter<'_, usize>)> = vec![];
    // The path is in reported cycles up to this depth.
    let mut reported = 0;
    loop {
        let next = match path.last_mut() {
            Some((_, rest)) => rest.next().copied(),
            None => roots.next(),
        };
        match next.map(|step| (step, states[step])) {
            Some((step, State::New)) => {
                states[step] = State::Open(path.len());
                path.push((step, dependencies[step].iter()));
            }
            Some((_, State::Open(depth))) if depth >= reported => {
                cycles.push(path[depth..].iter().map(|(step, _)| *step).collect());
                reported = path.len();
            }
            Some(_) => {}
            None => {
                let Some((step, _)) = path.pop() else { return (order, cycles) };
                states[step] = State::Done;
                reported = reported.min(path.len());
                order.push(step);
            }
        }
    }
}
