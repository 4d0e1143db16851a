//! The play screen, for `grid play` and the REPL's `:play`. A program with moves is played, and
//! any other is watched.

mod game;
mod hand;
mod handles;
mod keys;
mod page;
mod player;
mod screen;
mod show;
mod stage;
mod terminal;

use std::cell::RefCell;

use self::screen::Screen;
use self::stage::{Exit, Level, Stage, Start};
pub(super) use self::terminal::terminal_size;
use super::args::PlayArguments;
use super::console::{self, Console};
use super::input::Unasked;
use super::load;
use super::status::{Outcome, Status};
use crate::analysis::Needs;
use crate::ir::{GlobalId, GlobalRole, Program, Setup, Type};
use crate::render::Colors;
use crate::source::Result;
use crate::vm::{Given, Machine, Settings};

/// The param that the keys for the next and the previous level change.
const LEVEL: &str = "level";

/// `grid play`. The moves are printed after an error or Ctrl-C too, so that no game is lost.
pub(super) fn play(arguments: &PlayArguments, console: Console) -> Outcome {
    let program = &load::program(&arguments.program)?;
    terminal::require_terminal()?;
    let needs = match program.moves[..] {
        [] => Needs::everything(program),
        _ => Needs::of_play(program),
    };
    let given = given(arguments, program, &needs)?;
    let colors = console.stderr_colors().max(console.stdout_colors());
    let screen = RefCell::new(Screen::open(program, colors)?);
    let mut stage = Stage::new(&screen);
    let outcome = play_levels(&mut stage, program, &arguments.input.settings(), &needs, &given);
    let printed = stage.printed;
    drop(screen);
    let written = console::print_text(&printed);
    Status::after(outcome.and(written))
}

/// Plays from a machine's position, and leaves it where the player stopped. Gives the moves made.
pub(super) fn play_on(machine: &mut Machine, colors: Colors) -> Result<String> {
    let screen = RefCell::new(Screen::open(machine.program, colors)?);
    let (mut stage, mut start) = (Stage::new(&screen), Start::of(machine.program, machine));
    while let Exit::Restart = stage.perform(&mut start, None)? {}
    start.hand_to(machine);
    Ok(stage.printed.trim_end().to_owned())
}

/// With no input, the first test says what to play: its settings count even where no input is needed.
fn given(arguments: &PlayArguments, program: &Program, needs: &Needs) -> Result<Given> {
    let file = arguments.file.as_deref();
    let mut given = arguments.input.given(program, needs, file, Unasked::Example)?;
    if let Some(test) = program.tests.first()
        && needs.inputs(program, &[]).is_empty()
        && given.input.is_none()
    {
        given.settings.splice(..0, test.settings.iter().cloned());
    }
    Ok(given)
}

fn play_levels(
    stage: &mut Stage,
    program: &Program,
    settings: &Settings,
    needs: &Needs,
    given: &Given,
) -> Result<()> {
    let screen = stage.screen;
    let set_up = |level: Option<i64>| -> Result<Start> {
        let (mut given, mut host) = (given.clone(), screen);
        given.settings.extend(level.map(|level| (LEVEL.to_owned(), level.to_string())));
        let mut machine = crate::api::machine(program, settings.clone(), &mut host);
        machine.set_up(needs, &given)?;
        Ok(Start::of(program, &machine))
    };
    let is_used_number = |&id: &GlobalId| {
        let is_number = program[id].role == GlobalRole::Param && program[id].ty == Type::Int;
        is_number && needs.steps.contains(&Setup::Global(id))
    };
    let param = program.global_named(LEVEL).filter(is_used_number);
    let next = RefCell::new(None);
    let load = |number| set_up(Some(number)).map(|start| drop(next.replace(Some(start))));
    let mut start = set_up(None)?;
    loop {
        let level = param.map(|id| Level { number: start.constant(id).int(), load: &load });
        match stage.perform(&mut start, level)? {
            Exit::Quit => return Ok(()),
            Exit::Restart => start = next.take().unwrap_or(start),
        }
    }
}
