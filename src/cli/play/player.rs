//! Answers a player's keys and clicks.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use crossterm::event::{Event, MouseButton, MouseEvent, MouseEventKind};

use super::game::{Game, Verdict};
use super::hand::Hand;
use super::handles::Handles;
use super::keys::{Command, Keys, Press, scrolled};
use super::screen::{Message, Screen, Target};
use super::stage::{Exit, Level};
use crate::render::Camera;
use crate::source::{Code, Result};
use crate::vm::MoveCall;
use crate::world::Point;

/// How long a hint is sought at first, and how many times longer at each further asking.
const HINT_TIME: Duration = Duration::from_secs(5);
const HINT_TIME_GROWTH: u32 = 4;

pub(super) struct Player<'a> {
    pub game: Game<'a>,
    pub(super) screen: &'a RefCell<Screen>,
    pub(super) camera: Camera,
    pub(super) level: Option<Level<'a>>,
    pub(super) keys: Keys,
    pub(super) handles: Handles,
    pub(super) hand: Hand,
    pub(super) cursor: Point,
    /// The answer to the last key.
    pub(super) message: Message,
    /// What is left of the solver's way to win, for as long as the player keeps to it.
    pub(super) solution: Vec<MoveCall>,
    pub(super) shows_hint: bool,
    hint_time: Duration,
    /// Where a mouse button went down.
    pressed: Option<Point>,
}

impl<'a> Player<'a> {
    pub fn new(
        game: Game<'a>,
        screen: &'a RefCell<Screen>,
        level: Option<Level<'a>>,
    ) -> Player<'a> {
        let (program, bounds) = (game.machine.program, game.scene.bounds());
        let (min, max) = (bounds.min, bounds.max);
        Player {
            screen,
            camera: Camera::new(program, &game.scene),
            level,
            keys: Keys(game.machine.keys().to_vec()),
            handles: Handles::new(program),
            hand: Hand::Empty,
            cursor: Point::new(min.x.midpoint(max.x), min.y.midpoint(max.y)),
            message: Message::None,
            solution: vec![],
            shows_hint: false,
            hint_time: HINT_TIME,
            pressed: None,
            game,
        }
    }

    /// Plays until the player leaves this level.
    pub fn run(&mut self) -> Result<Exit> {
        let mut outcome = self.get_ready().map(|()| None);
        loop {
            match outcome {
                Ok(Some(exit)) => return Ok(exit),
                Ok(None) => {}
                Err(_) if self.screen.borrow().was_stopped => {
                    self.game.go_to(self.game.made)?;
                    self.get_ready()?;
                    self.message = Message::Note("cancelled".into());
                }
                Err(error) => return Err(error),
            }
            self.draw()?;
            let event = self.screen.borrow_mut().next_event(None)?;
            outcome = self.answer(event);
        }
    }

    pub(super) fn has_hints(&self) -> bool {
        let program = self.game.machine.program;
        program.win.is_some() && !crate::analysis::effects_of_playing(program).random
    }

    /// Whether the list is the only way to move, and so is always open.
    pub(super) fn only_lists(&self) -> bool {
        self.keys.0.is_empty()
            && self.handles.pointed().is_empty()
            && self.handles.steered().is_none()
    }

    fn answer(&mut self, event: Option<Event>) -> Result<Option<Exit>> {
        match event {
            Some(Event::Key(key)) => match self.keys.press(key) {
                Some(press) => self.press(press),
                None => Ok(None),
            },
            Some(Event::Mouse(mouse)) => self.use_mouse(mouse).map(|()| None),
            _ => Ok(None),
        }
    }

    fn press(&mut self, press: Press) -> Result<Option<Exit>> {
        self.message = Message::None;
        let is_always_open = self.only_lists();
        match (press, &mut self.hand) {
            (Press::Command(command), _) => return self.obey(command),
            (Press::Escape, Hand::Empty) => return Ok(Some(Exit::Quit)),
            (Press::Escape, _) if is_always_open => return Ok(Some(Exit::Quit)),
            (Press::Escape, _) => self.hand = Hand::Empty,
            (Press::Move(call), _) => _ = self.make(&call)?,
            (Press::Arrow(way), Hand::Listing { calls, picked, .. }) => {
                let leap = (way.y + 10 * way.x) as isize;
                *picked = picked.saturating_add_signed(leap).min(calls.len() - 1);
            }
            (Press::Enter | Press::Space, Hand::Listing { calls, picked, .. }) => {
                let call = calls[*picked].clone();
                self.make(&call)?;
            }
            (Press::Arrow(way), Hand::Holding { .. }) => self.carry(way)?,
            (Press::Arrow(way), _) if self.handles.steered().is_some() => self.steer(way)?,
            (Press::Arrow(way) | Press::ShiftedArrow(way), _) => self.look(way),
            (Press::Enter, _) if self.game.verdict == Verdict::Won => {
                return self.obey(Command::NextLevel);
            }
            (Press::Enter, _) => self.choose(0)?,
            (Press::Space, _) => self.choose(1)?,
        }
        Ok(None)
    }

    fn obey(&mut self, command: Command) -> Result<Option<Exit>> {
        let (turn, refusal) = match command {
            Command::Quit => return Ok(Some(Exit::Quit)),
            Command::NextLevel | Command::PreviousLevel => {
                return Ok(self.level.and_then(|level| level.leave(command, &mut self.message)));
            }
            Command::Hint => return self.hint().map(|()| None),
            Command::List => return self.toggle_list().map(|()| None),
            Command::Undo => (self.game.made.checked_sub(1), "there is nothing to undo"),
            Command::Redo => (Some(self.game.made + 1), "there is nothing to redo"),
            Command::Restart => (Some(0), ""),
        };
        if turn.map_or(Ok(false), |turn| self.game.go_to(turn))? {
            self.solution.clear();
            self.get_ready()?;
        } else {
            self.message = Message::Note(refusal.into());
        }
        Ok(None)
    }

    fn use_mouse(&mut self, MouseEvent { kind, column, row, .. }: MouseEvent) -> Result<()> {
        let target = self.screen.borrow().target_at(&self.camera, column.into(), row.into());
        match (kind, target, &self.hand) {
            (MouseEventKind::Down(button), Some(Target::Cell(p)), _) => {
                (self.cursor, self.pressed, self.message) = (p, Some(p), Message::None);
                self.choose(usize::from(button != MouseButton::Left))?;
            }
            // The end of a drag.
            (MouseEventKind::Up(_), Some(Target::Cell(p)), Hand::Holding { .. }) => {
                if self.pressed.take().is_some_and(|pressed| pressed != p) {
                    self.drop_at(p)?;
                }
            }
            (MouseEventKind::Down(_), Some(Target::Item(index)), Hand::Listing { calls, .. }) => {
                self.make(&calls[index].clone())?;
            }
            _ => scrolled(kind).into_iter().for_each(|way| self.camera.pan(way)),
        }
        Ok(())
    }

    /// Gives whether the move was made.
    pub(super) fn make(&mut self, call: &MoveCall) -> Result<bool> {
        if self.game.verdict != Verdict::Open || !self.game.make(call)? {
            return Ok(false);
        }
        if self.solution.pop().as_ref() != Some(call) {
            self.solution.clear();
        }
        self.get_ready().map(|()| true)
    }

    /// After any change of position.
    fn get_ready(&mut self) -> Result<()> {
        (self.hand, self.shows_hint, self.hint_time) = (Hand::Empty, false, HINT_TIME);
        if !self.handles.is_complete() {
            let candidates = self.game.machine.candidate_moves()?;
            self.handles.learn(self.game.machine.program, &self.game.scene.board, &candidates);
        }
        if self.only_lists() { self.toggle_list() } else { Ok(()) }
    }

    /// Shows the next move of a cheapest way to win, or makes it if it is already shown.
    fn hint(&mut self) -> Result<()> {
        if self.game.verdict != Verdict::Open {
            return Ok(());
        }
        if !self.has_hints() {
            self.message =
                Message::Note("hints need a `win when`, and moves without `random`".into());
            return Ok(());
        }
        if let Some(call) = self.solution.last().filter(|_| self.shows_hint) {
            self.make(&call.clone())?;
        }
        if self.solution.is_empty() && self.game.verdict == Verdict::Open {
            let end = Instant::now() + self.hint_time;
            self.screen.borrow_mut().search_ends = Some(end);
            let solution = self.game.machine.solve();
            self.screen.borrow_mut().search_ends = None;
            match solution {
                Ok(solution) if solution.found => {
                    // A later move may name a piece that has yet to be spawned.
                    let program = self.game.machine.program;
                    let is_on_piece = |call: &MoveCall| {
                        program[program[call.id].function]
                            .parameter_types()
                            .any(|ty| ty.holds_piece())
                    };
                    let later = solution.calls.iter().skip(1).take_while(|call| !is_on_piece(call));
                    self.solution =
                        solution.calls.first().into_iter().chain(later).cloned().collect();
                    self.solution.reverse();
                }
                Ok(_) => self.message = Message::Bad("there is no way to win from here".into()),
                Err(error) if error.kind() == Code::Interrupted => return Err(error),
                Err(error) => {
                    self.game.go_to(self.game.made)?;
                    self.message = if error.kind() == Code::Limit && Instant::now() >= end {
                        self.offer_longer_search()
                    } else {
                        Message::Bad(format!("no hint: {}", error.message()))
                    };
                }
            }
        }
        self.shows_hint = !self.solution.is_empty();
        Ok(())
    }

    fn offer_longer_search(&mut self) -> Message {
        let spent = self.hint_time.as_secs();
        self.hint_time *= HINT_TIME_GROWTH;
        let (key, next) = (self.keys.name_of(Command::Hint), self.hint_time.as_secs());
        Message::Note(format!("no hint in {spent} seconds; {key} searches for {next}"))
    }
}
