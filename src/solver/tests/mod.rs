//! The solver with each optimisation on and off, against searches written here.

mod crates;
mod exploring;
mod others;
mod repeated;
mod tracing;

use std::collections::BTreeSet;
use std::rc::Rc;

use super::*;
use crate::analysis::Needs;
use crate::api::compiled;
use crate::fast;
use crate::ir::Program;
use crate::source::{Code, Diagnostic, Result, Source};
use crate::vm::{Given, Host, Machine, Probe, Progress, SearchStats, Settings, Solution};

fn set_up<'a>(
    program: &'a Program,
    input: &str,
    tuning: Tuning,
    host: &'a mut dyn Host,
) -> Machine<'a> {
    let (paths, solver) = (fast::all(program, None), Rc::new(Searches::new(tuning)));
    let mut machine = Machine::new(
        program,
        Settings::default(),
        host,
        paths,
        solver,
        Rc::new(crate::logic::Logic),
    );
    let input = (!input.is_empty()).then(|| Source::new("input", input));
    machine.set_up(&Needs::of_play(program), &Given { input, settings: vec![] }).unwrap();
    machine
}

fn solved(program: &Program, input: &str, tuning: Tuning) -> (Solution, SearchStats) {
    let mut output = String::new();
    let mut machine = set_up(program, input, tuning, &mut output);
    (machine.solve().unwrap(), machine.searches().remove(0))
}

/// All optimisations, then each turned off or made to set in at once, then none.
fn tunings() -> [Tuning; 6] {
    let all = Tuning::new(true);
    [
        all,
        Tuning { prunes: false, ..all },
        Tuning { tables: false, ..all },
        Tuning { roaming_from: 0, ..all },
        Tuning { deepen_after: 1, eager: true, ..all },
        Tuning::new(false),
    ]
}

/// Solves under every tuning, and plays each solution. Gives what `--explain` says of the first.
#[track_caller]
fn assert_costs(program: &Program, input: &str, least: Option<i64>) -> String {
    let explanations = tunings().map(|tuning| {
        let mut output = String::new();
        let mut machine = set_up(program, input, tuning, &mut output);
        let before = machine.position().clone();
        let Solution { found, cost, moves, calls } = machine.solve().unwrap();
        assert_eq!(found.then_some(cost), least, "{tuning:?}\n{input}");
        assert!(*machine.position() == before);

        let mark = machine.world().mark();
        let played = machine.play(&moves.into()).unwrap();
        assert_eq!((played.made, played.refused), (calls.len() as u64, 0));
        assert_eq!(machine.won().unwrap(), found);
        machine.world().rollback(mark);
        let mut pay = |call| machine.make_and_cost(call).unwrap().unwrap();
        assert_eq!(calls.iter().map(&mut pay).sum::<i64>(), cost);
        machine.searches()[0].remarks.join("\n")
    });
    explanations[0].clone()
}

/// Dijkstra, as plain as it can be.
fn least_cost<S: Ord + Clone>(
    start: S,
    is_won: impl Fn(&S) -> bool,
    moves: impl Fn(&S) -> Vec<(i64, S)>,
) -> Option<i64> {
    let (mut waiting, mut done) = (BTreeSet::from([(0, start)]), BTreeSet::new());
    while let Some((paid, state)) = waiting.pop_first() {
        if is_won(&state) {
            return Some(paid);
        }
        if done.insert(state.clone()) {
            waiting.extend(moves(&state).into_iter().map(|(cost, next)| (paid + cost, next)));
        }
    }
    None
}

fn picture(cells: &[u8], width: usize) -> String {
    cells.chunks(width).map(|row| format!("{}\n", str::from_utf8(row).unwrap())).collect()
}

const COUNTING: &str = "var n = 0\nmove up key 'u' { n += 1 }\n";

#[test]
fn the_start_may_be_won_or_lost_and_lost_beats_won() {
    let costs =
        |ending: &str, least| assert_costs(&compiled(&format!("{COUNTING}{ending}")), "", least);
    costs("win when n == 0", Some(0));
    costs("win when n == 0\nlose when n == 0", None);
    costs("win when n == 3\nlose when n == 3", None);
    costs("win when n == 3\nlose when n == 2", None);
    costs("win when n == 3\nlose when n == 4", Some(3));
    costs("", None);
    assert_costs(&compiled("win when false"), "", None);
}

#[test]
fn a_var_may_outgrow_every_field() {
    let program = compiled(&format!("{COUNTING}win when n == 300"));
    assert!(assert_costs(&program, "", Some(300)).contains("keys of 8 bytes"));
    let program = compiled("var xs = [0]\nmove up { xs[0] += 1 }\nwin when xs[0] == 40_000");
    let (solution, search) = solved(&program, "", Tuning::new(true));
    assert_eq!(solution.cost, 40_000);
    assert!(search.remarks[0].contains("no fixed width"));
}

#[test]
fn moves_that_cost_nothing_may_go_round_in_circles() {
    let program = "var n = 0
        var spin = 0
        move turn cost 0 { spin = (spin + 1) % 5 }
        move step cost 1 + abs(spin - 3 * n % 5) { n += 1 }
        win when n == 4\n";
    assert_costs(&compiled(program), "", Some(4));
    assert_costs(&compiled(&format!("{program}estimate 4 - n")), "", Some(4));
}

fn refusal(program: &str, tuning: Tuning, max_states: Option<u64>) -> Diagnostic {
    let (program, mut output) = (compiled(program), String::new());
    let mut machine = set_up(&program, "", tuning, &mut output);
    machine.settings.max_states = max_states;
    let before = machine.position().clone();
    let error = machine.solve().unwrap_err();
    assert!(*machine.position() == before);
    error
}

#[test]
fn running_out_of_room_is_an_error_that_says_how_far_the_search_got() {
    let endless = format!("{COUNTING}win when n < 0");
    for tuning in tunings() {
        assert_eq!(
            refusal(&endless, tuning, Some(100)).message(),
            "the search reached its limit of 100 states; any solution costs at least 100"
        );
        let error = refusal(&endless, Tuning { most_bytes: 20_000, ..tuning }, None);
        assert_eq!(error.kind(), Code::Limit);
        assert!(error.message().starts_with("the search reached the search memory limit"));
    }
}

#[test]
fn with_an_estimate_the_search_goes_on_when_memory_is_full() {
    let program = compiled(&format!(
        "{COUNTING}move down {{ n -= 1 }}\nwin when n == 9\nestimate (9 - n) / 2"
    ));
    let (solution, search) = solved(&program, "", Tuning { most_bytes: 0, ..Tuning::new(true) });
    assert_eq!(solution.cost, 9);
    assert!(search.remarks[0].contains("IDA*"));
}

#[test]
fn errors_in_moves_and_conditions_come_from_the_interpreter() {
    let failures = [
        ("move up { n += 1; if n == 3 { fail \"too far\" } }", "too far"),
        ("move up { n += 1 }\nlose when 6 / (3 - n) == 0", "division by zero"),
        ("move up cost 2 - n { n += 1 }", "cost"),
        ("move up cost 1 + 4_000_000_000_000_000_000 { n += 1 }", "overflow"),
        ("move up { n += random(1..=2) }", "calls `random`"),
    ];
    for (moves, part) in failures {
        for tuning in tunings() {
            let error = refusal(&format!("var n = 0\nwin when n == 9\n{moves}"), tuning, None);
            assert!(error.message().contains(part), "{}", error.message());
        }
    }
}

/// Stops a search once it has been told of enough states.
struct Impatient(Vec<(u64, i64)>);

impl Host for Impatient {
    fn write(&mut self, _: &str) -> Result<()> {
        Ok(())
    }

    fn poll(&mut self, progress: Progress) -> Result<()> {
        let Progress::Searching { states, cost } = progress else { return Ok(()) };
        self.0.push((states, cost));
        if states > 500 { Err(Diagnostic::interrupted()) } else { Ok(()) }
    }
}

#[test]
fn the_host_sees_progress_and_can_interrupt() {
    let program = compiled(&format!("{COUNTING}win when n < 0"));
    for tuning in tunings() {
        let mut host = Impatient(vec![]);
        let mut machine = set_up(&program, "", tuning, &mut host);
        let before = machine.position().clone();
        assert_eq!(machine.solve().unwrap_err().kind(), Code::Interrupted);
        assert!(*machine.position() == before);
        drop(machine);
        assert!(host.0.len() > 5 && host.0.iter().all(|&(states, cost)| states == cost as u64 + 1));
    }
}
