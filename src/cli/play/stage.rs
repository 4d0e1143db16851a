//! Plays one level on the screen, until the user leaves it.

use std::cell::RefCell;

use super::screen::Screen;
use crate::cli::outbox;
use crate::game::{Game, Levels, Message, Next, Snapshot};
use crate::source::Result;

pub(super) struct Stage<'s, 'p> {
    pub screen: &'s RefCell<Screen<'p>>,
    pub levels: Levels<'p>,
    pub has_quit: bool,
}

impl Stage<'_, '_> {
    /// Gives the position in which the player left.
    pub fn play(&mut self) -> Result<Snapshot> {
        let (screen, mut host, level) = (self.screen, self.screen, self.levels.clone());
        let mut game = Game::new(level.machine(&mut host)?, level.number())?;
        loop {
            screen.borrow_mut().draw(|sight| game.page(sight))?;
            let Some(input) = screen.borrow_mut().next_input(None)? else { continue };
            let has_left = game.answer(input).and_then(|next| match next {
                Next::Search(patience) => {
                    screen.borrow_mut().begin_search(patience);
                    game.search().map(|()| false)
                }
                next => self.follow(next, &mut game.message),
            });
            let moves = game.moves();
            let line = if moves.is_empty() { String::new() } else { format!("{moves}\n") };
            outbox::with(|held| *held = line);
            let stop = screen.borrow_mut().stop.take();
            match (has_left, stop) {
                (Ok(false), _) => {}
                (Err(_), Some(stop)) => game.resume(stop)?,
                (outcome, _) => return outcome.map(|_| game.snapshot()),
            }
        }
    }

    /// Does what a game and a show both may ask. Gives whether the level is left.
    pub fn follow(&mut self, next: Next, message: &mut Option<Message>) -> Result<bool> {
        match next {
            Next::Level(way) => return self.levels.turn(way, &mut { self.screen }, message),
            Next::Pan(way) => self.screen.borrow_mut().pan(way),
            Next::Quit => self.has_quit = true,
            Next::Wait | Next::Step | Next::Search(_) | Next::Rerun => {}
        }
        Ok(matches!(next, Next::Quit | Next::Rerun))
    }
}
