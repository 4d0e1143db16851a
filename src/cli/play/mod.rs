//! The play screen, for `grid play` and the REPL's `:play`: the terminal's front end to
//! [`crate::game`]. What is to be printed afterwards waits in the outbox, so that no game is lost.

mod screen;
mod stage;
mod terminal;
mod watching;

use std::cell::RefCell;
use std::io::{self, IsTerminal};

use self::screen::Screen;
use self::stage::Stage;
use super::args::PlayArguments;
use super::console::Console;
use super::status::Errors;
use super::{load, outbox};
use crate::api;
use crate::game::{Levels, Show, Snapshot};
use crate::ir::Program;
use crate::render::Colors;
use crate::source::Result;
use crate::vm::{Given, Machine};

/// `grid play`.
pub(super) fn play(arguments: &PlayArguments, console: Console) -> Result<(), Errors> {
    let program = &load::program(&arguments.program)?;
    terminal::require_terminal()?;
    let (given, settings) = (given(arguments, program)?, arguments.input.settings());
    let colors = console.stderr_colors().max(console.stdout_colors());
    let screen = RefCell::new(Screen::open(program, colors)?);
    let levels = Levels::open(program, settings, given, api::machine, &mut &screen);
    let outcome = levels.and_then(|levels| perform(&screen, levels));
    drop(screen);
    Ok(outcome.and(outbox::release())?)
}

/// Plays from a machine's position, and leaves it where the player stopped. Gives the moves made.
pub(super) fn play_on(machine: &mut Machine, colors: Colors) -> Result<String> {
    outbox::release()?;
    let screen = RefCell::new(Screen::open(machine.program, colors)?);
    let reached = perform(&screen, Levels::only(machine.program, machine, api::machine))?;
    reached.inspect(|snapshot| snapshot.restore(machine));
    Ok(outbox::with(std::mem::take).trim_end().to_owned())
}

/// One level after another, until the user quits. Gives where a game, but not a show, was left.
fn perform<'p>(screen: &RefCell<Screen<'p>>, levels: Levels<'p>) -> Result<Option<Snapshot>> {
    let (mut stage, mut show) = (Stage { screen, levels, has_quit: false }, Show::new());
    loop {
        outbox::with(String::clear);
        screen.borrow_mut().forget_board();
        let reached = match stage.levels.program.moves[..] {
            [] => watching::watch(&mut stage, &mut show).map(|()| None),
            _ => stage.play().map(Some),
        };
        match reached {
            Ok(_) if !stage.has_quit => {}
            // Esc, where there is nothing to go back to.
            Err(_) if screen.borrow().stop.is_some() => return Ok(None),
            reached => return reached,
        }
    }
}

/// With no input, the first test says what to play: its settings count even where no input is needed.
fn given(arguments: &PlayArguments, program: &Program) -> Result<Given> {
    let (needs, file) = (Levels::needs(program), arguments.file.as_deref());
    let mut options = arguments.input.clone();
    let is_unstated = options.input.is_none() && file.is_none() && io::stdin().is_terminal();
    let is_wanted = !needs.inputs(program, &options.set).is_empty();
    options.example |= is_unstated && is_wanted && !program.tests.is_empty();
    let mut given = options.given(program, &needs, file, None)?;
    if let Some(test) = program.tests.first()
        && needs.inputs(program, &[]).is_empty()
        && given.input.is_none()
    {
        given.settings.splice(..0, test.settings.iter().cloned());
    }
    Ok(given)
}
