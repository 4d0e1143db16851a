//! One level being played: answers the player's keys and clicks.

use super::hand::{Grip, Hand, beyond, stepped};
use super::hints::Hints;
use super::input::{Button, Command, Input, Key, Next};
use super::keys::Keys;
use super::page::{Billing, Message, moved_in_list};
use super::pencil::Pencil;
use super::timeline::{Choices, Snapshot, Standing, Timeline};
use crate::source::{Code, Result, plural};
use crate::vm::{Machine, MoveCall};
use crate::world::{Point, Scene};

pub(crate) struct Game<'a> {
    pub(super) timeline: Timeline<'a>,
    pub(super) keys: Keys,
    pub(super) hand: Hand,
    pub(super) hints: Hints,
    /// Takes the place of the hand and the hints in a logic puzzle.
    pub(super) pencil: Option<Pencil>,
    /// The answer to the last input.
    pub message: Option<Message>,
    /// What is said once this level is won, if that ends the game.
    pub ending: Option<String>,
    /// Where a mouse button went down.
    pressed: Option<Point>,
}

/// Why the front end's host stopped the work in hand. It does so with an `interrupted` error.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stop {
    Cancelled,
    OutOfTime,
}

impl<'a> Game<'a> {
    /// Starts from the machine's position.
    pub fn new(machine: Machine<'a>, billing: Billing) -> Result<Game<'a>> {
        let is_all_keys = machine.program.moves.iter().all(|each| each.keys.is_some());
        let has_hex_ways = machine.position().board.is_hex() && !is_all_keys;
        let (moves, is_logic) = (machine.keys().collect(), !machine.fills().is_empty());
        let mut timeline = Timeline::new(machine)?;
        let pencil = is_logic.then(|| Pencil::new(&mut timeline)).transpose()?;
        let values = pencil.as_ref().map(Pencil::keys).unwrap_or_default();
        let keys = Keys { moves, values, has_hex_ways, billing };
        let (hand, hints) = (Hand::new(&timeline), Hints::new(&mut timeline.machine)?);
        let (message, ending, pressed) = Default::default();
        let mut game = Game { timeline, keys, hand, hints, pencil, message, ending, pressed };
        game.get_ready().map(|()| game)
    }

    /// The moves made, as `play` reads them.
    pub fn moves(&self) -> &str {
        self.timeline.moves()
    }

    /// The same, one by one.
    pub fn each_move(&self) -> Vec<String> {
        self.timeline.each_move().map(String::from).collect()
    }

    /// Makes the `moves` of a game under other rules, up to the first that these refuse, and says so.
    pub fn replay(&mut self, moves: &[String]) -> Result<()> {
        if moves.is_empty() {
            return Ok(());
        }
        for written in moves {
            match self.timeline.machine.read_move(written) {
                Some(call) if self.timeline.make(&call)? => {}
                _ => break,
            }
        }
        let (made, all) = (self.timeline.made, plural(moves.len(), "move"));
        self.message = match moves.get(made) {
            Some(_) if !self.timeline.is_open() => {
                Some(Message::Note(format!("the game now ends after {made} of {all}")))
            }
            Some(next) => {
                Some(Message::Bad(format!("replayed {made} of {all}: `{next}` is not legal now")))
            }
            None => self.timeline.is_open().then(|| Message::Note(format!("replayed {all}"))),
        };
        self.take_passage();
        self.get_ready()
    }

    /// In how many moves the level is won, if it is.
    pub fn won_in(&self) -> Option<usize> {
        (self.timeline.standing == Standing::Won).then_some(self.made())
    }

    /// How many moves have been made, as the player counts them.
    pub(super) fn made(&self) -> usize {
        self.pencil.as_ref().map_or(self.timeline.made, |pencil| pencil.made)
    }

    pub fn scene(&self) -> &Scene {
        &self.timeline.scene
    }

    /// What was to be seen on the way, within the move that has just been made.
    pub fn take_passage(&mut self) -> Vec<Scene> {
        std::mem::take(&mut self.timeline.passage)
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot::of(&self.timeline.machine)
    }

    /// An error ends the game, unless the host caused it and [`Game::resume`] follows.
    pub fn answer(&mut self, input: Input) -> Result<Next> {
        let input = self.keys.translate(input);
        if !matches!(input, Input::Drag(_) | Input::Release(_)) {
            self.message = None;
        }
        if let Some(pencil) = &mut self.pencil
            && pencil.answer(&input, &mut self.timeline)?
        {
            self.message = pencil.note();
            return Ok(Next::Wait);
        }
        match input {
            Input::Key(key) => return self.press(key),
            Input::HexWay(way) => return self.head(way, false),
            Input::Command(command) => return self.obey(command),
            Input::Move(call) => self.make(&call)?,
            Input::Pick(index) => self.pick(index)?,
            Input::Press(p, button) => {
                (self.hand.cursor, self.pressed) = (p, Some(p));
                self.click(button)?;
            }
            Input::Drag(_) => {}
            Input::Release(p) => {
                if self.pressed.take().is_some_and(|pressed| pressed != p) {
                    let choices = self.hand.drop_at(p, &self.timeline);
                    self.offer(choices)?;
                }
            }
        }
        Ok(Next::Wait)
    }

    /// Seeks the hint that [`Next::Search`] asked time for.
    pub fn search(&mut self) -> Result<()> {
        if let Some(pencil) = &mut self.pencil {
            return pencil.search(&mut self.timeline).map(|()| self.message = pencil.note());
        }
        let refusal = match self.hints.search(&mut self.timeline.machine) {
            Ok(()) if self.hints.show() => return Ok(()),
            Ok(()) => "there is no way to win from here".to_owned(),
            Err(error) if error.kind() == Code::Interrupted => return Err(error),
            Err(error) => {
                self.timeline.go_to(self.timeline.made)?;
                format!("no hint: {}", error.message())
            }
        };
        self.message = Some(Message::Bad(refusal));
        Ok(())
    }

    /// Goes on from the last whole move, after the host has stopped an answer or a search.
    pub fn resume(&mut self, stop: Stop) -> Result<()> {
        self.timeline.go_to(self.timeline.made)?;
        match &mut self.pencil {
            Some(pencil) => pencil.resume(&mut self.timeline),
            None => self.get_ready()?,
        }
        let spent = self.hints.patience().as_secs();
        match stop {
            Stop::Cancelled => {
                self.hints.pass(None);
                self.note("cancelled");
            }
            Stop::OutOfTime => {
                self.hints.timeouts += 1;
                let (key, next) =
                    (self.keys.name_of(Command::Hint), self.hints.patience().as_secs());
                self.note(&format!("no hint in {spent} seconds; {key} searches for {next}"));
            }
        }
        Ok(())
    }

    /// Whether the list is the only way to move, and so is always open.
    pub(super) fn only_lists(&self) -> bool {
        let handles = &self.hand.handles;
        self.pencil.is_none()
            && self.keys.moves.is_empty()
            && handles.pointed().is_empty()
            && handles.steered().is_none()
    }

    /// Answers a key that is neither a move nor a command.
    fn press(&mut self, key: Key) -> Result<Next> {
        let (is_always_open, is_won) = (self.only_lists(), self.timeline.standing == Standing::Won);
        match (key, &mut self.hand.grip) {
            (Key::Escape, Grip::Empty) => return Ok(Next::Quit),
            (Key::Escape, _) if is_always_open => return Ok(Next::Quit),
            (Key::Escape, grip) => *grip = Grip::Empty,
            (Key::Arrow(way), Grip::Listing { calls, picked, .. }) => {
                *picked = moved_in_list(*picked, way, calls.len());
            }
            (Key::Enter | Key::Char(' '), &mut Grip::Listing { picked, .. }) => {
                self.pick(picked)?
            }
            (Key::Arrow(way), _) => return self.head(way, true),
            (Key::ShiftedArrow(way), _) => return Ok(self.look(way, true)),
            (Key::Enter, _) if is_won && self.ending.is_some() => return Ok(Next::Menu),
            (Key::Enter, _) if is_won => return Ok(Next::Level(1)),
            (Key::Enter, _) => self.click(Button::Main)?,
            (Key::Char(' '), _) => self.click(Button::Other)?,
            _ => {}
        }
        Ok(Next::Wait)
    }

    /// Answers an arrow key, or a key for a hex direction.
    fn head(&mut self, way: Point, is_arrow: bool) -> Result<Next> {
        match self.hand.grip {
            Grip::Listing { .. } => {}
            Grip::Holding { origin, .. } => self.carry(origin, way)?,
            Grip::Empty if self.hand.handles.steered().is_some() => {
                let choices = self.hand.steer(way, &mut self.timeline)?;
                self.offer(choices)?;
            }
            Grip::Empty => return Ok(self.look(way, is_arrow)),
        }
        Ok(Next::Wait)
    }

    /// Moves the cursor, or the view where there is none.
    fn look(&mut self, way: Point, is_arrow: bool) -> Next {
        if self.hand.handles.pointed().is_empty() {
            return Next::Pan(way);
        }
        self.hand.cursor = stepped(self.hand.cursor, way, is_arrow, &self.timeline.scene.board);
        Next::Wait
    }

    fn obey(&mut self, command: Command) -> Result<Next> {
        let made = self.timeline.made;
        match command {
            Command::Hint => return self.hint(),
            Command::List => match self.hand.grip {
                Grip::Listing { .. } if !self.only_lists() => self.hand.grip = Grip::Empty,
                _ => self.list_all()?,
            },
            Command::Undo if made == 0 => self.note("there is nothing to undo"),
            Command::Undo => self.go_to(made - 1)?,
            Command::Redo => self.go_to(made + 1)?,
            Command::Restart => self.go_to(0)?,
            _ => return Ok(self.keys.leaving(command)),
        }
        Ok(Next::Wait)
    }

    fn go_to(&mut self, made: usize) -> Result<()> {
        if !self.timeline.go_to(made)? {
            self.note("there is nothing to redo");
            return Ok(());
        }
        self.hints.pass(None);
        self.get_ready()
    }

    /// Shows the next move of a cheapest way to win. If one is shown already, it is made first.
    fn hint(&mut self) -> Result<Next> {
        if let Some((call, _)) = self.hints.shown() {
            self.make(&call.clone())?;
        }
        if !self.timeline.is_open() || self.hints.show() {
            return Ok(Next::Wait);
        }
        let Some(refusal) = self.hints.refusal else {
            return Ok(Next::Search(self.hints.patience()));
        };
        self.note(refusal);
        Ok(Next::Wait)
    }

    fn click(&mut self, button: Button) -> Result<()> {
        let Some(choices) = self.hand.click(button, &mut self.timeline)? else { return Ok(()) };
        if choices.is_empty() {
            self.note("no move can be made there");
        }
        self.offer(choices)
    }

    fn carry(&mut self, origin: Point, way: Point) -> Result<()> {
        let choices = self.hand.carry(way, self.timeline.machine.position());
        let [call] = &choices[..] else { return self.offer(choices) };
        let landing = beyond(&self.timeline.scene, origin, way);
        self.make(call)?;
        self.hand.follow(call.id, landing, &mut self.timeline)
    }

    fn pick(&mut self, index: usize) -> Result<()> {
        match &self.hand.grip {
            Grip::Listing { calls, .. } if index < calls.len() => self.make(&calls[index].clone()),
            _ => Ok(()),
        }
    }

    /// Makes the move if there is one, and lists them if there are more.
    fn offer(&mut self, choices: Choices) -> Result<()> {
        if let [call] = &choices[..] {
            return self.make(call);
        }
        self.list(choices);
        Ok(())
    }

    fn list_all(&mut self) -> Result<()> {
        if !self.timeline.is_open() {
            return Ok(());
        }
        self.timeline.machine.legal_moves().map(|calls| self.list(calls))
    }

    fn list(&mut self, calls: Choices) {
        if !calls.is_empty() {
            let names = calls.iter().map(|call| self.timeline.describe(call)).collect();
            self.hand.grip = Grip::Listing { calls, names, picked: 0 };
        }
    }

    /// An illegal move changes nothing.
    fn make(&mut self, call: &MoveCall) -> Result<()> {
        if !self.timeline.make(call)? {
            return Ok(());
        }
        self.hints.pass(Some(call));
        self.get_ready()
    }

    /// Resets the hand, or the pencil, for a new position.
    fn get_ready(&mut self) -> Result<()> {
        if let Some(pencil) = &mut self.pencil {
            return pencil.take_over(&mut self.timeline);
        }
        self.hand.grip = Grip::Empty;
        self.hand.handles.learn(&mut self.timeline.machine, &self.timeline.scene.board)?;
        if self.only_lists() { self.list_all() } else { Ok(()) }
    }

    fn note(&mut self, text: &str) {
        self.message = Some(Message::Note(text.to_owned()));
    }
}
