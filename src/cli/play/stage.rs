//! Plays one level on the screen, until the user leaves it.

use std::cell::RefCell;
use std::time::Duration;

use super::screen::Screen;
use crate::cli::outbox;
use crate::game::{Game, Levels, Message, Next, Page, Snapshot, Verdict};
use crate::source::Result;
use crate::world::Scene;

/// How long each step within a move shows, and the most that are shown of one move.
const GLIMPSE: Duration = Duration::from_millis(35);
const MOST_GLIMPSES: usize = 30;

/// The moves of a game that was broken off, each as `play` reads it.
pub(super) type Trail = Vec<String>;

pub(super) struct Stage<'s, 'p> {
    pub screen: &'s RefCell<Screen<'p>>,
    pub levels: Levels<'p>,
    pub has_quit: bool,
    /// The next game begins with these moves.
    pub trail: &'s mut Trail,
}

impl Stage<'_, '_> {
    /// Gives the position in which the player left.
    pub fn play(&mut self) -> Result<Snapshot> {
        let (mut host, level) = (self.screen, self.levels.clone());
        let mut game = Game::new(level.machine(&mut host)?, level.billing())?;
        let replay = game.replay(self.trail);
        let stop = self.screen.borrow_mut().stop.take();
        match (replay, stop) {
            (Err(_), Some(stop)) => game.resume(stop)?,
            (replay, _) => replay?,
        }
        game.ending = game.won_in().and_then(|moves| self.levels.win(moves));
        hold_moves(&game);
        let (replayed, outcome) = (game.each_move(), self.take_turns(&mut game));
        match game.each_move() {
            _ if outcome.is_ok() => self.trail.clear(),
            // Moves that one version of the rules refuses are still there for the next.
            moves if moves == replayed => {}
            moves => *self.trail = moves,
        }
        outcome.map(|()| game.snapshot())
    }

    fn take_turns(&mut self, game: &mut Game) -> Result<()> {
        let screen = self.screen;
        loop {
            screen.borrow_mut().draw(|sight| game.page(sight))?;
            let Some(input) = screen.borrow_mut().next_input(None)? else { continue };
            let has_left = game.answer(input).and_then(|next| match next {
                Next::Search(patience) => {
                    screen.borrow_mut().begin_search(patience);
                    game.search().map(|()| false)
                }
                next => self.follow(next, &game.scene().clone(), &mut game.message),
            });
            hold_moves(game);
            let stop = screen.borrow_mut().stop.take();
            match (has_left, stop) {
                (Ok(false), _) => {
                    game.ending = game.won_in().and_then(|moves| self.levels.win(moves));
                    self.show_passage(game)?;
                }
                (Err(_), Some(stop)) => game.resume(stop)?,
                (outcome, _) => return outcome.map(drop),
            }
        }
    }

    /// Shows the steps within the last move, unless the player is ahead of them.
    fn show_passage(&self, game: &mut Game) -> Result<()> {
        let (passage, mut screen) = (game.take_passage(), self.screen.borrow_mut());
        if passage.is_empty() || !screen.rest(Duration::ZERO)? {
            return Ok(());
        }
        for scene in passage.iter().step_by(passage.len().div_ceil(MOST_GLIMPSES)) {
            screen.draw(|sight| Page { scene, message: None, ..game.page(sight) })?;
            if !screen.rest(GLIMPSE)? {
                break;
            }
        }
        Ok(())
    }

    /// Lists the levels below `scene`. Gives whether the level in hand is left.
    fn pick_level(&mut self, scene: &Scene, message: &mut Option<Message>) -> Result<bool> {
        let Some(mut menu) = self.levels.menu() else { return Ok(false) };
        loop {
            self.screen.borrow_mut().draw(|_| menu.page(scene, self.levels.billing().facts))?;
            let input = self.screen.borrow_mut().next_input(None)?;
            match input.map_or(Verdict::Undecided, |input| menu.answer(input)) {
                Verdict::Undecided => {}
                Verdict::Closed => return Ok(false),
                Verdict::Quit => return self.follow(Next::Quit, scene, message),
                Verdict::Level(number) => {
                    return self.levels.jump(number, &mut { self.screen }, message);
                }
            }
        }
    }

    /// Does what a game and a show both may ask. Gives whether the level is left.
    pub fn follow(
        &mut self,
        next: Next,
        scene: &Scene,
        message: &mut Option<Message>,
    ) -> Result<bool> {
        match next {
            Next::Level(way) => return self.levels.turn(way, &mut { self.screen }, message),
            Next::Menu => return self.pick_level(scene, message),
            Next::NewGame => return self.levels.reseed(&mut { self.screen }, message),
            Next::Pan(way) => self.screen.borrow_mut().pan(way),
            Next::Quit => self.has_quit = true,
            Next::Wait | Next::Step | Next::Search(_) | Next::Rerun => {}
        }
        Ok(matches!(next, Next::Quit | Next::Rerun))
    }
}

/// Leaves the moves made in the outbox, to be printed at the end.
fn hold_moves(game: &Game) {
    let moves = game.moves();
    let line = if moves.is_empty() { String::new() } else { format!("{moves}\n") };
    outbox::with(|held| *held = line);
}
