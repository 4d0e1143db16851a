//! The play screen, for `grid play` and the REPL's `:play`: the terminal's front end to
//! [`crate::game`]. What is to be printed afterwards waits in the outbox, so that no game is lost.

mod screen;
mod sitting;
mod stage;
mod terminal;
mod watching;

use std::cell::RefCell;

use self::screen::Screen;
use self::sitting::Sitting;
use self::stage::{Stage, Trail};
use self::terminal::Terminal;
use super::args::PlayArguments;
use super::console::{self, Console};
use super::status::Errors;
use super::{load, outbox};
use crate::api;
use crate::game::{Levels, Show};
use crate::render::Colors;
use crate::source::Result;
use crate::vm::Machine;

/// `grid play`.
pub(super) fn play(arguments: &PlayArguments, console: Console) -> Result<(), Errors> {
    let program = (!arguments.watch).then(|| load::program(&arguments.program)).transpose()?;
    terminal::require_terminal()?;
    let mut sitting = Sitting::new(arguments, console.stderr_colors().max(console.stdout_colors()));
    let outcome = match program {
        Some(program) => sitting.play(&program).map_err(Errors::from),
        None => sitting.play_every_version(),
    };
    let seed = sitting.seed;
    drop(sitting);
    let outcome = outcome.and(outbox::release().map_err(Errors::from));
    if seed != arguments.input.seed {
        console::note(&format!("that was the game of `--seed {seed}`\n"));
    }
    outcome
}

/// Plays from a machine's position, and leaves it where the player stopped. Gives the moves made.
pub(super) fn play_on(machine: &mut Machine, colors: Colors) -> Result<String> {
    outbox::release()?;
    let screen = RefCell::new(Screen::on(Terminal::take()?, machine.program, colors));
    let levels = Levels::only(machine.program, machine, api::machine);
    let mut stage = Stage { screen: &screen, levels, has_quit: false, trail: &mut Trail::new() };
    let reached = sitting::perform(&mut stage, &mut Show::new())?;
    reached.inspect(|snapshot| snapshot.restore(machine));
    Ok(outbox::with(std::mem::take).trim_end().to_owned())
}
