//! Every form of the kernel against the interpreter, on generated programs.

mod programs;

use std::rc::Rc;

use self::programs::{Author, Family};
use super::Automata;
use crate::api::{self, compiled};
use crate::ir::Program;
use crate::kernels::automaton::Means;
use crate::solver::{Searches, Tuning};
use crate::source::{Code, Diagnostic, Result, Span};
use crate::vm::{FastPath, Given, Host, Machine, Progress, Settings};
use crate::world::Grid;

#[derive(Debug, PartialEq)]
struct Outcome {
    output: String,
    error: Option<(String, Option<Span>)>,
    /// None after a cycle under `settle`, which may be found anywhere in it.
    board: Option<Rc<Grid>>,
}

/// These runs are too short to pay for their tables.
fn eager(program: &Program, means: Means) -> Automata {
    let mut automata = Automata::new(program, means);
    automata.rules.values_mut().flatten().for_each(|tables| tables.credit = 1 << 17);
    automata
}

/// On the kernel with these means, or else on the interpreter alone. Also tells if the kernel ran.
fn run(program: &Program, seed: u64, means: Option<Means>) -> (Outcome, bool) {
    let settings = Settings { fast_paths: means.is_some(), seed, ..Settings::default() };
    let mut output = String::new();
    let paths = means.map(|means| Box::new(eager(program, means)) as Box<dyn FastPath>);
    let solver = Rc::new(Searches::new(Tuning::new(false)));
    let mut machine = Machine::new(
        program,
        settings,
        &mut output,
        Vec::from_iter(paths),
        solver,
        Rc::new(crate::logic::Logic),
    );
    let error = api::run(&mut machine, &Given::default())
        .err()
        .map(|error| (error.message().to_owned(), error.span()));
    let cycles = error.as_ref().is_some_and(|(message, _)| message.contains("settle"));
    let board = (!cycles).then(|| machine.position().board.clone());
    let ran = api::explain(&machine).iter().any(|line| line == "step: automaton");
    (Outcome { output, error, board }, ran)
}

/// Runs each program in every way, and gives how many ended in an error.
fn compare(shape: Family, seeds: std::ops::Range<u64>, write: fn(&mut Author) -> String) -> usize {
    let ends_in_error = |&seed: &u64| {
        let text = write(&mut Author::new(seed, shape));
        let program = compiled(&text);
        let (expected, _) = run(&program, seed, None);
        let is_refused = shape == Family::Plane && expected.error.is_some();
        for means in Means::every_way() {
            let (outcome, ran) = run(&program, seed, Some(means));
            assert_eq!(outcome, expected, "seed {seed}, {means:?}\n{text}");
            assert!(ran || is_refused, "no kernel ran with seed {seed}\n{text}");
        }
        expected.error.is_some()
    };
    seeds.filter(ends_in_error).count()
}

#[test]
fn boards_with_edges_and_holes_agree_with_the_interpreter() {
    assert!((1..20).contains(&compare(Family::Edges, 50..90, Author::program)));
}

#[test]
fn tori_agree_with_the_interpreter() {
    assert!((1..20).contains(&compare(Family::Torus, 100..130, Author::program)));
}

#[test]
fn planes_agree_with_the_interpreter() {
    assert!((1..20).contains(&compare(Family::Plane, 256..286, Author::program)));
}

#[test]
fn settling_and_cycles_agree_with_the_interpreter() {
    let write = Author::program_that_settles_or_cycles;
    let errors = compare(Family::Edges, 300..320, write) + compare(Family::Torus, 400..415, write);
    assert!((1..25).contains(&errors));
}

#[test]
fn hex_boards_agree_with_the_interpreter() {
    let write = |author: &mut Author| author.on_hexes(Author::program);
    for (shape, seeds) in
        [(Family::Edges, 500..520), (Family::Torus, 600..615), (Family::Plane, 700..715)]
    {
        assert!(compare(shape, seeds, write) < 10);
    }
    let write = |author: &mut Author| author.on_hexes(Author::program_that_settles_or_cycles);
    assert!(compare(Family::Torus, 800..815, write) < 12);
}

#[test]
fn a_table_for_a_square_board_is_not_used_for_a_hex_one() {
    let program = compiled(&format!(
        "board = torus(grid([[random(0..2) for _ in 0..9] for _ in 0..9]))
        {LIFE}
        main {{ repeat 2 {{ step() }}; board = hex(board); repeat 2 {{ step() }} }}"
    ));
    let (outcome, ran) = run(&program, 0, Means::every_way().next());
    assert!(ran);
    assert_eq!(outcome, run(&program, 0, None).0);
}

/// The parity of six neighbours is linear. So after `2^k` rounds, one cell has become just six, each
/// `2^k` steps away.
#[test]
fn hashlife_takes_a_hex_plane_far() {
    let program = compiled(
        "board = hex(plane(grid([[1]]), 0))
        rule step { 0 if around(1) % 2 == 1 -> 1; 1 if around(1) % 2 == 0 -> 0 }
        main {
            repeat pow(2, 40) { step() }
            print([sign(p) for p in board.points(1) if hex_distance((0, 0), p) == pow(2, 40)], board.count(1))
        }",
    );
    let (Outcome { output, .. }, ran) = run(&program, 0, Means::every_way().next());
    assert_eq!(output, "[(0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1)] 6\n");
    assert!(ran);
}

const LIFE: &str = "rule step { 0 if around(1) == 3 -> 1; 1 if around(1) not in 2..=3 -> 0 }";

#[test]
fn reading_the_board_leaves_it_in_the_kernels_store() {
    let program = compiled(&format!(
        "board = plane(grid([[0, 1, 0], [0, 0, 1], [1, 1, 1]]), 0)
        {LIFE}
        score {{ 1 -> 10 }}
        main {{
            repeat 4_000_000_000 {{ step() }}
            print(score, board.count(1), board.bounds().min, board[(1_000_000_001, 1_000_000_000)])
        }}"
    ));
    let (Outcome { output, board, .. }, _) = run(&program, 0, Means::every_way().next());
    assert_eq!(output, "50 5 (1000000000, 1000000000) 1\n");
    assert!(board.unwrap().as_field().is_some());
}

/// Interrupts a run once the kernel reports that it has made some rounds.
struct Impatient;

impl Host for Impatient {
    fn write(&mut self, _: &str) -> Result<()> {
        Ok(())
    }

    fn poll(&mut self, progress: Progress) -> Result<()> {
        match progress {
            Progress::Rounds { done: 1.., .. } => Err(Diagnostic::interrupted()),
            _ => Ok(()),
        }
    }
}

#[test]
fn the_host_can_interrupt_a_run_without_end() {
    let program = compiled(&format!(
        "board = plane(grid([[0, 1, 0], [0, 0, 1], [1, 1, 1]]), 0)\n{LIFE}\nmain {{ settle step() }}"
    ));
    let mut host = Impatient;
    let mut machine = api::machine(&program, Settings::default(), &mut host);
    assert_eq!(api::run(&mut machine, &Given::default()).unwrap_err().kind(), Code::Interrupted);
    assert!(machine.position().board.as_field().is_some());
}
