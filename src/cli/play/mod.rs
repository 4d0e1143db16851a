//! The play screen, for `grid play` and the REPL's `:play`: the terminal's front end to
//! [`crate::game`]. What is to be printed afterwards waits in the outbox, so that no game is lost.

mod screen;
mod stage;
mod terminal;
mod watching;

use std::cell::RefCell;

use self::screen::Screen;
use self::stage::{Exit, Stage};
use super::args::PlayArguments;
use super::console::Console;
use super::input::Unasked;
use super::status::{Outcome, Status};
use super::{load, outbox};
use crate::api;
use crate::game::{Levels, Show};
use crate::ir::Program;
use crate::render::Colors;
use crate::source::Result;
use crate::vm::{Given, Machine};

/// `grid play`.
pub(super) fn play(arguments: &PlayArguments, console: Console) -> Outcome {
    let program = &load::program(&arguments.program)?;
    terminal::require_terminal()?;
    let (given, settings) = (given(arguments, program)?, arguments.input.settings());
    let colors = console.stderr_colors().max(console.stdout_colors());
    let screen = RefCell::new(Screen::open(program, colors)?);
    let levels = Levels::open(program, settings, given, api::machine, &mut &screen);
    let outcome = levels.and_then(|levels| perform(&mut Stage::new(&screen, levels), program));
    drop(screen);
    Status::after(outcome.and(outbox::release()))
}

/// Plays from a machine's position, and leaves it where the player stopped. Gives the moves made.
pub(super) fn play_on(machine: &mut Machine, colors: Colors) -> Result<String> {
    outbox::release()?;
    let screen = RefCell::new(Screen::open(machine.program, colors)?);
    let mut stage = Stage::new(&screen, Levels::only(machine.program, machine, api::machine));
    perform(&mut stage, machine.program)?;
    stage.reached.inspect(|snapshot| snapshot.restore(machine));
    Ok(outbox::with(std::mem::take).trim_end().to_owned())
}

/// One level after another, until the user quits.
fn perform(stage: &mut Stage, program: &Program) -> Result<()> {
    let mut show = Show::new();
    loop {
        outbox::with(String::clear);
        stage.screen.borrow_mut().forget_board();
        match if program.moves.is_empty() {
            watching::watch(stage, &mut show)
        } else {
            stage.play()
        } {
            Ok(Exit::Begin) => {}
            Ok(Exit::Quit) => return Ok(()),
            // Esc, where there is nothing to go back to.
            Err(_) if stage.screen.borrow().stop.is_some() => return Ok(()),
            Err(error) => return Err(error),
        }
    }
}

/// With no input, the first test says what to play: its settings count even where no input is needed.
fn given(arguments: &PlayArguments, program: &Program) -> Result<Given> {
    let (needs, file) = (Levels::needs(program), arguments.file.as_deref());
    let mut given = arguments.input.given(program, &needs, file, Unasked::Example)?;
    if let Some(test) = program.tests.first()
        && needs.inputs(program, &[]).is_empty()
        && given.input.is_none()
    {
        given.settings.splice(..0, test.settings.iter().cloned());
    }
    Ok(given)
}
