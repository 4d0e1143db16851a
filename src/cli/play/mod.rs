//! The play screen, for `grid play` and the REPL's `:play`: the terminal's front end to
//! [`crate::game`]. What is to be printed afterwards waits in the outbox, so that no game is lost.

mod screen;
mod stage;
mod terminal;
mod watching;

use std::cell::RefCell;

use self::screen::Screen;
use self::stage::Stage;
use super::args::PlayArguments;
use super::console::{self, Console};
use super::status::Errors;
use super::{load, outbox};
use crate::api;
use crate::game::{Levels, Show, Snapshot};
use crate::render::Colors;
use crate::source::Result;
use crate::vm::Machine;

/// `grid play`.
pub(super) fn play(arguments: &PlayArguments, console: Console) -> Result<(), Errors> {
    let program = &load::program(&arguments.program)?;
    terminal::require_terminal()?;
    let (needs, file) = (Levels::needs(program), arguments.file.as_deref());
    let given = arguments.input.given_or_own(program, &needs, file)?;
    let settings = arguments.input.settings();
    let colors = console.stderr_colors().max(console.stdout_colors());
    let screen = RefCell::new(Screen::open(program, colors)?);
    let levels = Levels::open(program, settings, given, api::machine, &mut &screen);
    let mut stage = Stage { screen: &screen, levels: levels?, has_quit: false };
    let (outcome, seed) = (perform(&mut stage), stage.levels.seed());
    drop(stage);
    drop(screen);
    let outcome = outcome.and(outbox::release());
    if seed != arguments.input.seed {
        console::note(&format!("that was the game of `--seed {seed}`\n"));
    }
    Ok(outcome?)
}

/// Plays from a machine's position, and leaves it where the player stopped. Gives the moves made.
pub(super) fn play_on(machine: &mut Machine, colors: Colors) -> Result<String> {
    outbox::release()?;
    let screen = RefCell::new(Screen::open(machine.program, colors)?);
    let levels = Levels::only(machine.program, machine, api::machine);
    let reached = perform(&mut Stage { screen: &screen, levels, has_quit: false })?;
    reached.inspect(|snapshot| snapshot.restore(machine));
    Ok(outbox::with(std::mem::take).trim_end().to_owned())
}

/// One level after another, until the user quits. Gives where a game, but not a show, was left.
fn perform(stage: &mut Stage) -> Result<Option<Snapshot>> {
    let (screen, mut show) = (stage.screen, Show::new());
    loop {
        outbox::with(String::clear);
        screen.borrow_mut().forget_board();
        let reached = match stage.levels.program.moves[..] {
            [] => watching::watch(stage, &mut show).map(|()| None),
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
