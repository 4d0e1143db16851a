//! Plays one level on the screen, until the user leaves it.

use std::cell::RefCell;

use super::screen::Screen;
use crate::cli::outbox;
use crate::game::{Game, Levels, Message, Next, Snapshot, Turned};
use crate::source::Result;

pub(super) struct Stage<'s, 'p> {
    pub screen: &'s RefCell<Screen<'p>>,
    pub levels: Levels<'p>,
    /// Where the player quit.
    pub reached: Option<Snapshot>,
}

#[derive(Clone, Copy)]
pub(super) enum Exit {
    Quit,
    /// To begin the level that is in hand now.
    Begin,
}

impl<'s, 'p> Stage<'s, 'p> {
    pub fn new(screen: &'s RefCell<Screen<'p>>, levels: Levels<'p>) -> Self {
        Stage { screen, levels, reached: None }
    }

    pub fn play(&mut self) -> Result<Exit> {
        let (screen, mut host) = (self.screen, self.screen);
        let mut game = Game::new(self.levels.start.machine(&mut host)?, self.levels.number())?;
        loop {
            screen.borrow_mut().draw(|sight| game.page(sight))?;
            let Some(input) = screen.borrow_mut().next_input(None)? else { continue };
            let outcome = game.answer(input).and_then(|next| match next {
                Next::Search(patience) => {
                    screen.borrow_mut().begin_search(patience);
                    game.search().map(|()| None)
                }
                next => self.follow(next, &mut game.message),
            });
            let moves = game.moves();
            let line = if moves.is_empty() { String::new() } else { format!("{moves}\n") };
            outbox::with(|held| *held = line);
            let stop = screen.borrow_mut().stop.take();
            match (outcome, stop) {
                (Ok(None), _) => {}
                (Ok(Some(exit)), _) => {
                    self.reached = Some(game.snapshot());
                    return Ok(exit);
                }
                (Err(_), Some(stop)) => game.resume(stop)?,
                (Err(error), None) => return Err(error),
            }
        }
    }

    /// Does what a game and a show both may ask. Gives how the level is left, if it is.
    pub fn follow(&mut self, next: Next, message: &mut Option<Message>) -> Result<Option<Exit>> {
        match next {
            Next::Quit => return Ok(Some(Exit::Quit)),
            Next::Rerun => return Ok(Some(Exit::Begin)),
            Next::Level(way) => match self.levels.turn(way, &mut { self.screen })? {
                Turned::Over => return Ok(Some(Exit::Begin)),
                Turned::Not(reason) => *message = reason,
            },
            Next::Pan(way) => self.screen.borrow_mut().pan(way),
            Next::Wait | Next::Step | Next::Search(_) => {}
        }
        Ok(None)
    }
}
