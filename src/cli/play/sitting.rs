//! One `grid play`, from level to level. Under `--watch` it loads a new version of the program at every
//! change, and goes back to where the player was.

use std::cell::RefCell;

use super::screen::Screen;
use super::stage::{Stage, Trail};
use super::terminal::{Event, Terminal};
use super::watching;
use crate::api;
use crate::cli::args::PlayArguments;
use crate::cli::console::terminal_size;
use crate::cli::status::{Errors, Status};
use crate::cli::{changes, load, outbox};
use crate::game::{Bookmark, Key, Levels, Show, Snapshot};
use crate::ir::Program;
use crate::render::Colors;
use crate::source::Result;
use crate::vm::Settings;

/// What lasts from one version of the program to the next.
pub(super) struct Sitting<'a> {
    arguments: &'a PlayArguments,
    colors: Colors,
    /// It is kept between versions, so that the screen does not flicker and no key is lost.
    terminal: Option<Terminal>,
    bookmark: Option<Bookmark>,
    trail: Trail,
    show: Show,
    pub seed: u64,
}

impl<'a> Sitting<'a> {
    pub fn new(arguments: &'a PlayArguments, colors: Colors) -> Sitting<'a> {
        let (terminal, bookmark, trail) = Default::default();
        let seed = arguments.input.seed;
        Sitting { arguments, colors, terminal, bookmark, trail, show: Show::new(), seed }
    }

    /// Plays one version after another, until the user quits.
    pub fn play_every_version(&mut self) -> Result<(), Errors> {
        loop {
            let played = load::program(&self.arguments.program).and_then(|it| Ok(self.play(&it)?));
            let stopped = match played {
                Ok(()) => return Ok(()),
                Err(errors) if errors.status() == Status::Interrupted => errors,
                Err(errors) => match self.show_mistakes(&errors) {
                    Ok(()) => return Err(errors),
                    Err(error) => error.into(),
                },
            };
            if !changes::has_come() {
                return Err(stopped);
            }
            changes::wait();
        }
    }

    /// Plays one version, until the user quits. A change interrupts it.
    pub fn play(&mut self, program: &Program) -> Result<()> {
        let (input, file) = (&self.arguments.input, self.arguments.file.as_deref());
        self.terminal.take_if(|_| input.may_ask(program, file));
        let given = input.given_or_own(program, &Levels::needs(program), file)?;
        let screen = RefCell::new(Screen::on(self.take_terminal()?, program, self.colors));
        let settings = Settings { seed: self.seed, ..input.settings() };
        let levels = Levels::open(program, settings, given, api::machine, &mut &screen);
        let outcome = levels.and_then(|levels| self.play_levels(levels, &screen));
        self.terminal = Some(screen.into_inner().into_terminal());
        outcome
    }

    fn play_levels<'p>(
        &mut self,
        mut levels: Levels<'p>,
        mut screen: &RefCell<Screen<'p>>,
    ) -> Result<()> {
        if let Some(bookmark) = &self.bookmark
            && !levels.return_to(bookmark, &mut screen)?
        {
            self.trail.clear();
        }
        let mut stage = Stage { screen, levels, has_quit: false, trail: &mut self.trail };
        let outcome = perform(&mut stage, &mut self.show);
        (self.bookmark, self.seed) = (stage.levels.bookmark(), stage.levels.seed());
        outcome.map(drop)
    }

    fn take_terminal(&mut self) -> Result<Terminal> {
        self.terminal.take().map_or_else(Terminal::take, Ok)
    }

    /// Shows errors in place of the game, until the user quits. A change interrupts it.
    fn show_mistakes(&mut self, Errors(errors): &Errors) -> Result<()> {
        let terminal = self.take_terminal()?;
        let terminal = self.terminal.insert(terminal);
        let report: String =
            errors.iter().map(|it| it.report(self.colors != Colors::Plain)).collect();
        loop {
            let mut lines: Vec<_> = report.lines().map(String::from).collect();
            lines.resize(terminal_size().1 - 1, String::new());
            lines.push(" waiting for a change; q quits".to_owned());
            terminal.draw(lines)?;
            if let Some(Event::Key(Key::Escape | Key::Char('q'))) = terminal.next_event(None)? {
                return Ok(());
            }
        }
    }
}

/// One level after another, until the user quits. Gives where a game, but not a show, was left.
pub(super) fn perform(stage: &mut Stage, show: &mut Show) -> Result<Option<Snapshot>> {
    let screen = stage.screen;
    loop {
        outbox::with(String::clear);
        screen.borrow_mut().forget_board();
        let reached = match stage.levels.program.moves[..] {
            [] => watching::watch(stage, show).map(|()| None),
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
