//! The controls for watching a program that has no moves. The front end runs `main`, and holds each
//! step for as long as the show says.

use std::time::Duration;

use super::input::{Command, Input, Key, Next};
use super::keys::Keys;
use super::page::{ARROWS, Billing, Message, Page, Sight, key_help};
use crate::source::limits::with_commas;
use crate::world::Scene;

/// Steps a second.
const SPEEDS: [u32; 12] = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 10_000, 1_000_000];
const FIRST_SPEED: usize = 3;

/// The state of the controls. It lasts over reruns and levels, so that the speed stays as set.
#[derive(Default)]
pub(crate) struct Show {
    /// An index into [`SPEEDS`].
    speed: usize,
    is_running: bool,
    keys: Keys,
    /// The number of the step that shows.
    pub step: u64,
    /// Once `main` has ended: what the page says of that.
    ending: Option<String>,
    /// The answer to the last input.
    pub message: Option<Message>,
}

impl Show {
    /// It starts paused.
    pub fn new() -> Show {
        Show { speed: FIRST_SPEED, ..Show::default() }
    }

    /// `main` begins.
    pub fn begin(&mut self, billing: Billing) {
        (self.keys.billing, self.step, self.ending) = (billing, 0, None);
    }

    /// `main` has ended, and printed this.
    pub fn finish(&mut self, printed: &str) {
        let result = printed.lines().next_back().map(|line| format!(": {line}"));
        self.ending = Some(format!("finished{}", result.unwrap_or_default()));
    }

    /// How long a step is held. `None` if that is until an input says otherwise.
    pub fn period(&self) -> Option<Duration> {
        let goes_on = self.is_running && self.ending.is_none();
        goes_on.then(|| Duration::from_secs(1) / SPEEDS[self.speed])
    }

    pub fn answer(&mut self, input: Input) -> Next {
        self.message = None;
        match self.keys.translate(input) {
            Input::Key(Key::Char('+' | '=' | 'f')) => {
                self.speed = (self.speed + 1).min(SPEEDS.len() - 1);
            }
            Input::Key(Key::Char('-' | '_')) => self.speed = self.speed.saturating_sub(1),
            Input::Key(Key::Char(' ')) if self.ending.is_some() => {
                self.is_running = true;
                return Next::Rerun;
            }
            Input::Key(Key::Char(' ')) => self.is_running = !self.is_running,
            Input::Key(Key::Enter | Key::Char('.' | 's')) if self.ending.is_none() => {
                self.is_running = false;
                return Next::Step;
            }
            Input::Key(Key::Arrow(way) | Key::ShiftedArrow(way)) => return Next::Pan(way),
            Input::Key(Key::Escape) => return Next::Quit,
            Input::Command(Command::Restart) => {
                self.is_running = false;
                return Next::Rerun;
            }
            Input::Command(command) => return self.keys.leaving(command),
            _ => {}
        }
        Next::Wait
    }

    pub fn page<'a>(&self, scene: &'a Scene, sight: Sight) -> Page<'a> {
        let mut facts = self.keys.billing.facts.clone();
        facts.push(format!("step {}", with_commas(self.step)));
        facts.push(format!("{} a second", with_commas(SPEEDS[self.speed].into())));
        let (state, space) = match &self.ending {
            Some(ending) => (Some(Message::Good(ending.clone())), "run again"),
            None if self.is_running => (None, "pause"),
            None => (Some(Message::Note("paused".into())), "run"),
        };
        let own = [("space", space), ("enter", "step"), ("+", "faster"), ("-", "slower")];
        let own = own.into_iter().chain(sight.is_partial.then_some((ARROWS, "scroll")));
        let commands =
            [Command::Restart].into_iter().chain(self.keys.onward()).chain([Command::Quit]);
        let commands = commands.map(|it| self.keys.help(it));
        Page {
            message: self.message.clone().or(state),

            keys: own.map(|(key, meaning)| key_help(key, meaning)).chain(commands).collect(),
            ..Page::showing(scene, facts)
        }
    }
}
