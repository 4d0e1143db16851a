//! Watches a program that has no moves, step by step or at a speed that the user sets.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode};

use super::keys::{Command, Keys, Press, scrolled};
use super::screen::{Message, Page, Screen};
use super::stage::{Exit, Level, Stage, Start};
use crate::render::{Camera, Marks};
use crate::source::limits::with_commas;
use crate::source::{Diagnostic, Result};
use crate::vm::{Host, Progress};
use crate::world::Scene;

/// Steps a second.
const SPEEDS: [u32; 12] = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 10_000, 1_000_000];
const FIRST_SPEED: usize = 3;

/// Steps that come faster than this are not all drawn.
const FRAME: Duration = Duration::from_millis(16);

/// Lasts over restarts and levels.
pub(super) struct Pace {
    /// An index into [`SPEEDS`].
    speed: usize,
    is_running: bool,
}

impl Default for Pace {
    fn default() -> Pace {
        Pace { speed: FIRST_SPEED, is_running: false }
    }
}

/// The host of the run, which it holds up at each step for as long as the user looks.
struct Show<'a> {
    screen: &'a RefCell<Screen>,
    level: Option<Level<'a>>,
    pace: &'a mut Pace,
    output: &'a mut String,
    start: &'a Start<'a>,
    camera: Option<Camera>,
    message: Message,
    number: u64,
    is_finished: bool,
    /// When the step in hand was due, and when the screen was last drawn.
    due: Instant,
    drawn: Instant,
    /// Why the user ended the run.
    exit: Option<Exit>,
}

/// Runs `main` from `start` until the user leaves. It keeps what is printed.
pub(super) fn watch(stage: &mut Stage, start: &Start, level: Option<Level>) -> Result<Exit> {
    let (screen, pace, output) = (stage.screen, &mut stage.pace, &mut stage.printed);
    let mut show = Show {
        screen,
        level,
        pace,
        output,
        start,
        camera: None,
        message: Message::None,
        number: 0,
        is_finished: false,
        due: Instant::now(),
        drawn: Instant::now(),
        exit: None,
    };
    let mut machine = start.machine(&mut show)?;
    let (outcome, last) = (machine.run_main(), machine.scene());
    drop(machine);
    show.is_finished = true;
    match (outcome.and_then(|()| show.hold(&last)), show.exit) {
        (_, Some(exit)) => Ok(exit),
        _ if screen.borrow().was_stopped => Ok(Exit::Quit),
        (outcome, None) => outcome.map(|()| Exit::Quit),
    }
}

impl Show<'_> {
    /// Shows a position until it is time for the next. Fails if the user leaves.
    fn hold(&mut self, scene: &Scene) -> Result<()> {
        let period = |pace: &Pace| Duration::from_secs(1) / SPEEDS[pace.speed];
        // A run that falls behind does not hurry to catch up.
        self.due = self.due.max(Instant::now().checked_sub(FRAME).unwrap_or(self.due));
        let is_skipped = period(self.pace) < FRAME && self.drawn.elapsed() < FRAME;
        if self.pace.is_running && !self.is_finished && is_skipped {
            self.due += period(self.pace);
            std::thread::sleep(self.due.saturating_duration_since(Instant::now()));
            return Ok(());
        }
        loop {
            self.draw(scene)?;
            let deadline =
                (self.pace.is_running && !self.is_finished).then(|| self.due + period(self.pace));
            let event = self.screen.borrow_mut().next_event(deadline)?;
            if event.is_none_or(|event| self.answer(event)) {
                self.due = deadline.unwrap_or_else(Instant::now);
                return if self.exit.is_some() { Err(Diagnostic::interrupted()) } else { Ok(()) };
            }
        }
    }

    /// Gives whether to leave this position.
    fn answer(&mut self, event: Event) -> bool {
        let press = match event {
            Event::Mouse(mouse) => scrolled(mouse.kind).map(Press::Arrow),
            Event::Key(key) => {
                self.message = Message::None;
                match key.code {
                    KeyCode::Char('+' | '=' | 'f') => {
                        self.pace.speed = (self.pace.speed + 1).min(SPEEDS.len() - 1)
                    }
                    KeyCode::Char('-' | '_') => self.pace.speed = self.pace.speed.saturating_sub(1),
                    _ => {}
                }
                let is_step = matches!(key.code, KeyCode::Char('.' | 's'));
                if is_step { Some(Press::Enter) } else { Keys::default().press(key) }
            }
            _ => None,
        };
        match press {
            Some(Press::Space) => {
                self.pace.is_running = self.is_finished || !self.pace.is_running;
                self.exit = self.is_finished.then_some(Exit::Restart);
                self.due = Instant::now();
            }
            Some(Press::Enter) => {
                self.pace.is_running = false;
                return !self.is_finished;
            }
            Some(Press::Arrow(way) | Press::ShiftedArrow(way)) => {
                self.camera.iter_mut().for_each(|camera| camera.pan(way));
            }
            Some(Press::Escape | Press::Command(Command::Quit)) => self.exit = Some(Exit::Quit),
            Some(Press::Command(Command::Restart)) => {
                (self.exit, self.pace.is_running) = (Some(Exit::Restart), false);
            }
            Some(Press::Command(command @ (Command::NextLevel | Command::PreviousLevel))) => {
                self.exit = self.level.and_then(|level| level.leave(command, &mut self.message));
            }
            _ => {}
        }
        self.exit.is_some()
    }

    fn draw(&mut self, scene: &Scene) -> Result<()> {
        let camera = self.camera.get_or_insert_with(|| Camera::new(self.start.program, scene));
        let mut facts = Vec::from_iter(self.level.map(|level| format!("level {}", level.number)));
        facts.push(format!("step {}", with_commas(self.number)));
        facts.push(format!("{} a second", with_commas(SPEEDS[self.pace.speed].into())));
        let (message, space) = match (self.is_finished, self.output.lines().next_back()) {
            (true, Some(line)) => (Message::Good(format!("finished: {line}")), "run again"),
            (true, None) => (Message::Good("finished".into()), "run again"),
            _ if self.pace.is_running => (Message::None, "pause"),
            _ => (Message::Note("paused".into()), "run"),
        };
        let own = [("space", space), ("enter", "step"), ("+", "faster"), ("-", "slower")];
        let own = own.into_iter().chain(camera.left_out().map(|_| ("←↑↓→", "scroll")));
        let levels = self.level.map(|_| Command::NextLevel);
        let commands = [Command::Restart].into_iter().chain(levels).chain([Command::Quit]);
        let keys = own.map(|(key, meaning)| (key.to_owned(), meaning.to_owned()));
        let page = Page {
            facts,
            scene,
            marks: Marks::default(),
            is_pointed_at: false,
            may_shrink: true,
            message: if matches!(self.message, Message::None) {
                message
            } else {
                self.message.clone()
            },
            list: None,
            keys: keys.chain(commands.map(|command| Keys::default().help(command))).collect(),
        };
        self.screen.borrow_mut().draw(camera, &page)?;
        self.drawn = Instant::now();
        Ok(())
    }
}

impl Host for Show<'_> {
    fn write(&mut self, text: &str) -> Result<()> {
        self.output.write(text)
    }

    fn poll(&mut self, progress: Progress) -> Result<()> {
        self.screen.borrow_mut().attend(progress)
    }

    fn step_interval(&self) -> Option<u64> {
        Some(1)
    }

    fn step(&mut self, number: u64, scene: &Scene) -> Result<()> {
        self.number = number;
        self.hold(scene)
    }
}
