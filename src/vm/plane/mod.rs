//! Patterns that fit a plane's background, and so cannot be tried everywhere.
//!
//! Take `'.' if around('#') == 3`. It is first tried far from everything, in a *trial*: there it
//! must not fire, and the offsets that it reads are noted. Wherever all of those are background it
//! would do just the same. So it is then tried only where one of them is a live cell or a piece.
//!
//! A condition such as `here.x < 1` breaks that argument. `analysis` finds those, and the trial
//! guesses them, in every combination of answers. If that does not show the guard to be false,
//! `square` tries it cell by cell.

mod square;

use std::mem;
use std::rc::Rc;

use crate::analysis::conditions_on_place;
use crate::builtins::Builtin;
use crate::ir::{Expr, FunctionId, Occupant, Role, Special};
use crate::pattern::{Shape, offset};
use crate::source::{Diagnostic, Result, limits};
use crate::vm::Machine;
use crate::vm::code::{Operand, Routine};
use crate::vm::compile::Compiler;
use crate::vm::matcher::{ArmCode, Guard, Ways};
use crate::vm::state::{State, Trial};
use crate::world::{Grid, Point, Topology, Value, World};

/// The most combinations of guesses that are tried.
const MOST_GUESSES: usize = 1 << 12;

/// Lists the matches of the arm in hand.
pub(super) fn scan(machine: &mut Machine, arm: &ArmCode) -> Result<()> {
    let along = arm.along(&machine.state)?;
    let (shape, ways) = (machine.matcher.top().listed.shape.clone(), arm.ways(&along));
    let trial = match arm.ways {
        Ways::FromMatch => Some(reach_of_heads(&machine.state, arm)?),
        _ => hold_trial(machine, arm, ways)?,
    };
    let is_torus = |(grid, ..): &(Rc<Grid>, _, _)| grid.topology() == Topology::Torus;
    let places = match trial.filter(|trial| !trial.grids.iter().any(is_torus)) {
        Some(trial) => places_near_life(&machine.state.world, &trial)?,
        None => machine.trying(|machine| square::places(machine, arm, ways))?,
    };
    let listed = &mut machine.matcher.top().listed;
    listed.start_on(&shape);
    listed.scan_places(&mut machine.state, ways, &places)
}

/// `None` if the guard could not be shown to be false.
fn hold_trial(machine: &mut Machine, arm: &ArmCode, ways: &[Point]) -> Result<Option<Trial>> {
    let at = machine.position().extent().max + Trial::FAR;
    let reads = &mut machine.state.reads;
    let outer = (
        mem::replace(&mut reads.is_on, true),
        reads.trial.replace(Trial { at, ..Trial::default() }),
    );
    let mut try_all = || {
        machine.matcher.top().listed.scan_places(&mut machine.state, ways, &[at])?;
        while machine.matcher.top().listed.advance() {
            machine.matcher.top().listed.give_names(&mut machine.state, arm);
            if !refute(machine, arm, arm.guard.as_ref().ok_or_else(|| fires_on_background(arm))?)? {
                return Ok(false);
            }
        }
        Ok(true)
    };
    let is_refuted: Result<bool> = try_all();
    machine.state.reads.is_on = outer.0;
    let trial = mem::replace(&mut machine.state.reads.trial, outer.1);
    is_refuted.map(|is_refuted| trial.filter(|_| is_refuted))
}

/// A guard, compiled to guess its conditions on the place.
pub(super) struct TrialCode {
    guard: Rc<Routine>,
    /// The functions that have such conditions, by their index.
    callees: Vec<(usize, Option<Rc<Routine>>)>,
}

fn compile_for_trial(machine: &mut Machine, guard: &Guard) -> TrialCode {
    let (owner, expr) = source_of(machine, guard);
    let Machine { program, state, engines, settings, .. } = machine;
    let (guessed, mut callees) = (conditions_on_place(program, owner, guard.here, expr), vec![]);
    for (index, function) in program.functions.iter().enumerate() {
        if matches!(function.role, Role::Fn)
            && function.body.search(|it| guessed.contains(&it.id)).is_some()
        {
            let compiler = Compiler::new(state, engines, settings, FunctionId(index));
            callees.push((index, Some(Rc::new(compiler.guessing(&guessed).function()))));
        }
    }
    let compiler = Compiler::new(state, engines, settings, owner).guessing(&guessed);
    TrialCode { guard: Rc::new(compiler.fragment(expr, &[]).0), callees }
}

/// Of a guard in the function that is running.
pub(super) fn source_of<'p>(machine: &mut Machine<'p>, guard: &Guard) -> (FunctionId, &'p Expr) {
    let owner = machine.state.stack.top().routine.owner;
    (
        owner,
        machine.program[owner].body.search(|it| it.id == guard.expr).expect("a guard has an owner"),
    )
}

/// Whether a guard is false for the match in hand, whatever is guessed.
fn refute(machine: &mut Machine, arm: &ArmCode, guard: &Guard) -> Result<bool> {
    let code = guard.on_trial.get_or_init(|| compile_for_trial(machine, guard));
    let (args, mut callees) = (machine.state.get_all(&guard.registers), code.callees.clone());
    let mut swap_callees = |machine: &mut Machine| {
        callees.iter_mut().for_each(|(at, it)| mem::swap(it, &mut machine.compiled.functions[*at]));
    };
    for _ in 0..MOST_GUESSES {
        swap_callees(machine);
        let holds = machine.invoke(code.guard.clone(), &args).map(|holds| holds.bool());
        swap_callees(machine);
        let Trial { guesses, guessed, .. } = machine.state.reads.trial.get_or_insert_default();
        match (holds, mem::take(guessed)) {
            (Ok(false), _) => {}
            (Ok(true), 0) => return Err(fires_on_background(arm)),
            (Err(error), guessed) if guessed == 0 || !error.is_the_programs() => return Err(error),
            _ => break,
        }
        // On to the next combination: the last guess that was false becomes true.
        guesses.truncate(guesses.iter().rposition(|&guess| !guess).map_or(0, |last| last + 1));
        match guesses.last_mut() {
            Some(last) => *last = true,
            None => return Ok(true),
        }
    }
    Ok(false)
}

/// Tells a trial of a built-in that looks around a point of a grid, such as `fits` or `ray`.
#[cold]
pub(super) fn note_search(state: &mut State, builtin: &Builtin, args: &[Operand]) {
    let values = state.get_all(args);
    let Some(at) = values.iter().position(|value| matches!(value, Value::Point(_))) else { return };
    let reach_of = |(index, value): (usize, &Value)| match value {
        _ if index == at => 1,
        Value::Point(step) => step.reach(),
        Value::Grid(shape) => shape.width().max(shape.height()) as u64,
        Value::Int(size) if builtin.special == Some(Special::Crop) => size.unsigned_abs(),
        Value::List(_) | Value::Set(_) if builtin.special != Some(Special::Fits) => {
            value.as_list().points().iter().map(|step| step.reach()).max().unwrap_or(0)
        }
        _ => 0,
    };
    if let Value::Grid(_) = values[0] {
        let margin = values.iter().enumerate().skip(1).map(reach_of).max().unwrap_or(1);
        state.note_grid(args[0], values[at].point(), margin.min(1 << 32) as i64);
    }
}

/// Where the way comes from the match, a later element has to fix the place, for any direction of
/// the compass.
fn reach_of_heads(state: &State, arm: &ArmCode) -> Result<Trial> {
    let (shape, background) = (arm.shape(state), state.world.board().background());
    let anchor = shape.elements[..shape.fixed].iter().find(|element| {
        matches!(element.occupant, Occupant::Piece(_))
            || background.is_some_and(|cell| !element.test.passes(cell))
    });
    let step = anchor.ok_or_else(|| fires_on_background(arm))?.step;
    Ok(Trial {
        offsets: Point::COMPASS.iter().map(|&(way, _)| offset(step, way)).collect(),
        ..Trial::default()
    })
}

/// Refuses a way along which [`reach_of_heads`] would have missed matches.
pub(super) fn check_way_from(head: Point, shape: &Shape, way: Point, board: &Grid) -> Result<()> {
    let is_anchored = shape.pieces.first().is_some_and(|piece| piece.0 == 0);
    if board.background().is_none_or(|it| it != board.get(head))
        || is_anchored
        || way.direction_name().is_some()
    {
        return Ok(());
    }
    let message = format!(
        "from a plane's background, `along` must give a direction of the compass, not {way}"
    );
    Err(Diagnostic::run(message))
}

/// In reading order, each place from which the trial would have read something else than it did.
fn places_near_life(world: &World, trial: &Trial) -> Result<Vec<Point>> {
    let mut places = vec![];
    let add = |places: &mut Vec<Point>, grid: &Grid, offset: Point, margin: i64| -> Result<()> {
        let bounds =
            (margin > 0 || grid.background().is_none()).then(|| grid.bounds().grown(margin));
        let count = bounds.map_or(grid.live_count(), |bounds| bounds.area());
        limits::LIST_LENGTH.check(count + places.len() as u128, "matching this plane")?;
        match bounds {
            Some(bounds) => places.extend(bounds.points().map(|p| p - offset)),
            None => grid.for_each_live(|p, _| places.push(p - offset)),
        }
        Ok(())
    };
    for &offset in trial.offsets.iter().filter(|&&it| it != Point::ZERO).chain([&Point::ZERO]) {
        add(&mut places, world.board(), offset, 0)?;
        places.extend(world.position().piece_places().map(|p| p - offset));
    }
    trial
        .grids
        .iter()
        .try_for_each(|(grid, offset, margin)| add(&mut places, grid, *offset, *margin))?;
    places.sort_unstable_by_key(|p| p.reading_order());
    places.dedup();
    Ok(places)
}

const HELP: &str = "ask for a cell that is not background, or fix the place with `at` or a piece";

fn fires_on_background(arm: &ArmCode) -> Diagnostic {
    Diagnostic::run("this matches the plane's background, and so in endlessly many places")
        .at(arm.span)
        .with_help(HELP)
}
