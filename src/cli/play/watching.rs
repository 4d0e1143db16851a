//! Runs a program that has no moves on the screen, and holds each step for as long as its show says.

use std::time::{Duration, Instant};

use super::stage::Stage;
use crate::cli::outbox;
use crate::game::{Next, Show};
use crate::source::{Diagnostic, Result};
use crate::vm::{Host, Progress};
use crate::world::Scene;

/// Steps that come faster than this are not all drawn.
const FRAME: Duration = Duration::from_millis(16);

/// The host of the run.
struct Viewer<'v, 's, 'p> {
    stage: &'v mut Stage<'s, 'p>,
    show: &'v mut Show,
    /// When the step in hand was due, and when the screen was last drawn.
    due: Instant,
    drawn: Instant,
    /// Whether it is the user who has ended the run.
    has_left: bool,
}

/// Runs `main` from the start of the level until the user leaves.
pub(super) fn watch(stage: &mut Stage, show: &mut Show) -> Result<()> {
    show.begin(stage.levels.billing());
    let (level, now) = (stage.levels.clone(), Instant::now());
    let mut viewer = Viewer { stage, show, due: now, drawn: now, has_left: false };
    let mut machine = level.machine(&mut viewer)?;
    let (outcome, last) = (machine.run_main(), machine.scene());
    drop(machine);
    let outcome = outcome.and_then(|()| {
        outbox::with(|printed| viewer.show.finish(printed));
        viewer.hold(&last)
    });
    if viewer.has_left { Ok(()) } else { outcome }
}

impl Viewer<'_, '_, '_> {
    /// Shows a position until it is time for the next. Fails if the user leaves.
    fn hold(&mut self, scene: &Scene) -> Result<()> {
        // A run that falls behind does not hurry to catch up.
        self.due = self.due.max(Instant::now().checked_sub(FRAME).unwrap_or(self.due));
        if let Some(period) = self.show.period().filter(|&it| it.max(self.drawn.elapsed()) < FRAME)
        {
            self.due += period;
            std::thread::sleep(self.due.saturating_duration_since(Instant::now()));
            return Ok(());
        }
        let screen = self.stage.screen;
        loop {
            screen.borrow_mut().draw(|sight| self.show.page(scene, sight))?;
            self.drawn = Instant::now();
            let deadline = self.show.period().map(|period| self.due + period);
            let input = screen.borrow_mut().next_input(deadline)?;
            if deadline.is_none() {
                self.due = Instant::now();
            }
            match (input.map(|input| self.show.answer(input)), deadline) {
                (Some(Next::Step), _) => return Ok(()),
                (Some(next), _) => {
                    self.has_left = self.stage.follow(next, scene, &mut self.show.message)?
                }
                (None, Some(deadline)) if deadline <= Instant::now() => {
                    self.due = deadline;
                    return Ok(());
                }
                (None, _) => {}
            }
            if self.has_left {
                return Err(Diagnostic::interrupted());
            }
        }
    }
}

impl Host for Viewer<'_, '_, '_> {
    fn write(&mut self, text: &str) -> Result<()> {
        outbox::push(text).map(drop)
    }

    fn poll(&mut self, progress: Progress) -> Result<()> {
        self.stage.screen.poll(progress)
    }

    fn step_interval(&self) -> Option<u64> {
        Some(1)
    }

    fn step(&mut self, number: u64, scene: &Scene) -> Result<()> {
        self.show.step = number;
        self.hold(scene)
    }
}
