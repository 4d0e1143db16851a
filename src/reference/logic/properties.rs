//! What must be true of each answer of `logic`, given the table of all fillings.

use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

use fastrand::Rng;

use super::fillings::{Entry, Filling, Fillings, Opening, parts};
use crate::analysis::Needs;
use crate::api;
use crate::ir::Program;
use crate::logic::{self, Coach, Hint, Logic, Rule, Solutions};
use crate::source::{Code, Diagnostic, Result};
use crate::vm::{Filler, Given, Host, Machine, Settings};
use crate::world::Grid;

/// How many sets of entries the coach of each puzzle is asked about.
const ROUNDS: usize = 6;
/// Of a puzzle with more clauses, only the solutions are checked, to keep the tests quick.
const MOST_CLAUSES: u64 = 5000;

/// What came up in the check of a puzzle. The tests count these, to show that they ran.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Seen {
    /// The reference has tried every filling.
    Tabulated,
    /// Some fillings are solutions, and some are not.
    Telling,
    /// All solutions were found, and no rule was left to the interpreter.
    AllAsClauses,
    LeftToTheInterpreter,
    /// The search stopped with an error that the reference meets too.
    Failed,
    Guessed,
    Generated,
    BrokenRule,
    ForcedCell,
    WrongEntry,
    NothingForced,
    Unsolvable,
}

enum Stop {
    Error(Diagnostic),
    Fault(String),
}

impl From<Diagnostic> for Stop {
    fn from(error: Diagnostic) -> Stop {
        Stop::Error(error)
    }
}

macro_rules! require {
    ($holds:expr, $($fault:tt)*) => {
        if !$holds {
            return Err(Stop::Fault(format!($($fault)*)));
        }
    };
}

type Property<'a> = fn(&mut Trial<'a>, &mut Machine, &Fillings) -> Result<(), Stop>;

pub(super) struct Trial<'a> {
    program: &'a Program,
    seed: u64,
    rng: Rng,
    clauses: u64,
    seen: BTreeSet<Seen>,
}

/// An error says what is wrong.
pub(super) fn check(program: &Program, seed: u64) -> Result<BTreeSet<Seen>, String> {
    let mut trial =
        Trial { program, seed, rng: Rng::with_seed(seed), clauses: 0, seen: BTreeSet::new() };
    let Some(fillings) = Fillings::of(program, seed, Opening::Blanks) else {
        return Ok(trial.seen);
    };
    trial.seen.insert(Seen::Tabulated);
    if (1..fillings.all.len()).contains(&fillings.solutions().count()) {
        trial.seen.insert(Seen::Telling);
    }
    trial.run("solutions", Trial::solutions, &fillings)?;
    if trial.clauses > MOST_CLAUSES {
        return Ok(trial.seen);
    }
    if !trial.seen.contains(&Seen::Failed) && !trial.seen.contains(&Seen::LeftToTheInterpreter) {
        trial.seen.insert(Seen::AllAsClauses);
    }
    trial.run("guess", Trial::guess, &fillings)?;
    trial.run("coach", Trial::coach, &fillings)?;
    if program.fills.len() == 1
        && can_be_generated(&fillings)
        && let Some(fillings) = Fillings::of(program, seed, Opening::BlanksAndValues)
    {
        trial.run("generate", Trial::generate, &fillings)?;
    }
    Ok(trial.seen)
}

/// The blank of the only `fill` is no value, and the board has a given.
fn can_be_generated(Fillings { open, all, .. }: &Fillings) -> bool {
    let (fill, board) = (&open[0].1, &all[0].board);
    let mut givens = board.bounds().points().filter(|&p| open.iter().all(|(cell, _)| *cell != p));
    !fill.values.contains(&fill.blank) && givens.any(|p| fill.values.contains(&board.get(p)))
}

fn picture(board: &Rc<Grid>) -> String {
    api::board_text(board).unwrap().replace('\n', "/")
}

#[derive(Default)]
struct Warnings(usize);

impl Host for Warnings {
    fn write(&mut self, _: &str) -> Result<()> {
        Ok(())
    }

    fn warn(&mut self, _: Diagnostic) {
        self.0 += 1;
    }
}

impl<'a> Trial<'a> {
    /// A search may stop with an error, if the condition ends in that error on some filling.
    fn run(&mut self, name: &str, holds: Property<'a>, fillings: &Fillings) -> Result<(), String> {
        let fast_paths = self.seed.is_multiple_of(2);
        let settings = Settings { seed: self.seed, fast_paths, ..Settings::default() };
        let mut warnings = Warnings::default();
        let mut machine = api::machine(self.program, settings, &mut warnings);
        let set_up = machine.set_up(&Needs::everything(self.program), &Given::default());
        set_up.map_err(|error| error.report(false))?;

        let start = machine.position().board.clone();
        let is_due = |error: &Diagnostic| {
            fillings.all.iter().filter_map(Filling::error).any(|it| it == error.message())
        };
        match holds(self, &mut machine, fillings) {
            Ok(()) if machine.position().board == start => {}
            Ok(()) => return Err(format!("{name}: the board has changed")),
            Err(Stop::Error(error)) if error.kind() == Code::Limit => self.clauses = u64::MAX,
            Err(Stop::Error(error)) if is_due(&error) => drop(self.seen.insert(Seen::Failed)),
            Err(Stop::Error(error)) => return Err(format!("{name}: {}", error.report(false))),
            Err(Stop::Fault(fault)) => return Err(format!("{name}: {fault}")),
        }
        drop(machine);
        self.seen.extend((warnings.0 > 0).then_some(Seen::LeftToTheInterpreter));
        Ok(())
    }

    /// Each solution is given once, and nothing else.
    fn solutions(&mut self, machine: &mut Machine, fillings: &Fillings) -> Result<(), Stop> {
        let mut left: HashSet<_> = fillings.solutions().map(|it| picture(&it.board)).collect();
        let (all, mut solutions) = (left.len(), Solutions::new(machine)?);
        self.clauses = machine.filling_work().clauses;
        while let Some(board) = solutions.next(machine)? {
            let board = picture(&board);
            require!(left.remove(&board), "{board} is no solution, or is given twice");
        }
        let lost = left.iter().min();
        require!(lost.is_none(), "{} of {all} are lost, such as {lost:?}", left.len());
        Ok(())
    }

    /// A guess is the first solution in its order.
    fn guess(&mut self, machine: &mut Machine, fillings: &Fillings) -> Result<(), Stop> {
        let rank = |filling: &&Filling| -> Vec<_> {
            let order = fillings.guessing_order.iter();
            order
                .map(|(p, it)| it.values.iter().position(|&v| v == filling.board.get(*p)))
                .collect()
        };
        let due = fillings.solutions().min_by_key(rank).map(|it| picture(&it.board));
        let given = Logic.guess(machine)?.map(|board| picture(&board));
        require!(given == due, "{given:?} is given, and {due:?} is due");
        self.seen.extend(given.map(|_| Seen::Guessed));
        Ok(())
    }

    /// A new puzzle has one solution, and would have more without any one of its givens.
    fn generate(&mut self, machine: &mut Machine, fillings: &Fillings) -> Result<(), Stop> {
        let Some(board) = logic::generate(machine)? else {
            require!(fillings.solutions().count() == 0, "nothing is made, but there are solutions");
            return Ok(());
        };
        let given = fillings.open.iter().filter(|(cell, fill)| board.get(*cell) != fill.blank);
        let givens: Vec<Entry> = given.map(|&(cell, _)| (cell, board.get(cell))).collect();
        let (puzzle, count) = (picture(&board), fillings.solutions_with(&givens).len());
        require!(count == 1, "{puzzle} has {count} solutions");
        for spared in &givens {
            let others = Vec::from_iter(givens.iter().copied().filter(|given| given != spared));
            let count = fillings.solutions_with(&others).len();
            require!(count > 1, "{puzzle} does not need the given at {}", spared.0);
        }
        self.seen.insert(Seen::Generated);
        Ok(())
    }

    /// One coach is asked again and again, as in a game: first with no entries, last with all.
    fn coach(&mut self, machine: &mut Machine, fillings: &Fillings) -> Result<(), Stop> {
        let mut coach = Coach::new(machine)?;
        for round in 0..ROUNDS {
            let solutions = fillings.solutions_with(&[]);
            let solution = self.rng.choice(solutions).filter(|_| self.rng.bool());
            let model = solution.or_else(|| self.rng.choice(&fillings.all)).unwrap();
            let cells = fillings.open.iter().filter(|_| self.rng.usize(..ROUNDS - 1) < round);
            let entries = Vec::from_iter(cells.map(|&(cell, _)| (cell, model.board.get(cell))));
            self.broken(&coach.broken(machine, &entries)?, &entries, fillings)?;
            self.hint(&coach.hint(machine, &entries)?, &entries, fillings)?;
        }
        Ok(())
    }

    /// "A rule is broken if no way to fill the undecided cells satisfies it."
    fn broken(
        &mut self,
        rules: &[Rule],
        entries: &[Entry],
        fillings: &Fillings,
    ) -> Result<(), Stop> {
        let completions = || fillings.all.iter().filter(|filling| filling.has(entries));
        let text = |span| self.program.sources.text(span);
        // An `and` ends at a part that never holds, and an interpreted rule is not looked ahead for.
        let mut must_be_named = !self.seen.contains(&Seen::LeftToTheInterpreter);
        for (index, part) in parts(self.program).into_iter().enumerate() {
            let (body, call) = (self.program[part].body.span, format!("part_{}()", index + 1));
            let is_named = rules.iter().any(|rule| {
                (body.start..body.end).contains(&rule.span.start) || text(rule.span) == call
            });
            let holds = |filling: &Filling| filling.parts[index] == Ok(true);
            if is_named {
                require!(!completions().any(holds), "with {entries:?}, `{call}` is not broken");
            } else if must_be_named && text(body).starts_with("{ int(") {
                let is_broken = completions().all(|it| it.parts[index] == Ok(false));
                require!(!is_broken, "with {entries:?}, `{call}` is broken");
            }
            must_be_named &= fillings.all.iter().any(holds);
        }
        let is_solvable = completions().any(Filling::is_solution);
        require!(rules.is_empty() || !is_solvable, "{entries:?} are said to break a rule");
        if entries.len() == fillings.open.len() && completions().all(|it| it.error().is_none()) {
            require!(is_solvable || !rules.is_empty(), "the full board {entries:?} breaks no rule");
        }
        self.seen.extend(rules.first().map(|_| Seen::BrokenRule));
        Ok(())
    }

    fn hint(&mut self, hint: &Hint, entries: &[Entry], fillings: &Fillings) -> Result<(), Stop> {
        let left = fillings.solutions_with(entries);
        let is_undecided = |cell| entries.iter().all(|entry| entry.0 != cell);
        let is_forced = |cell, value| {
            is_undecided(cell) && !left.is_empty() && left.iter().all(|it| it.has(&[(cell, value)]))
        };
        let (seen, is_right) = match *hint {
            Hint::Forced { cell, value, .. } => {
                let is_open = fillings.open.iter().any(|it| it.0 == cell);
                (Seen::ForcedCell, is_open && is_forced(cell, value))
            }
            // With several solutions, entries may be wrong only together.
            Hint::Wrong(cell) => {
                let entry = Vec::from_iter(entries.iter().copied().filter(|it| it.0 == cell));
                let differs = fillings.solutions().any(|it| !it.has(&entry));
                (Seen::WrongEntry, left.is_empty() && differs)
            }
            Hint::NothingForced => {
                let mut cells = fillings.open.iter().map(|it| it.0);
                let is_free = |one: &&Filling| !cells.any(|it| is_forced(it, one.board.get(it)));
                (Seen::NothingForced, left.first().is_some_and(is_free))
            }
            Hint::Unsolvable => (Seen::Unsolvable, fillings.solutions().count() == 0),
        };
        require!(
            is_right,
            "with {entries:?}, which {} solutions have, it says {hint:?}",
            left.len()
        );
        self.seen.insert(seen);
        Ok(())
    }
}
