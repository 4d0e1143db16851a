//! Shows the host the steps that it asks for.

use super::Machine;
use crate::source::Result;

#[derive(Default)]
pub(super) struct Steps {
    interval: Option<u64>,
    count: u64,
    /// How many moves, rule calls, `suppose`s and searches are open: nothing inside them is a step.
    pub hidden: u32,
}

impl Steps {
    /// Whether a rule call or a move that changes the position now has to be counted.
    #[inline]
    pub fn are_watched(&self) -> bool {
        self.interval.is_some() && self.hidden == 0
    }
}

impl Machine<'_> {
    /// Shows the host step 0, and from now on the steps that it asks for. `run_main` calls it.
    pub fn start_watching(&mut self) -> Result<()> {
        self.steps.count = 0;
        match self.host.step_interval() {
            Some(_) => self.show_step(),
            None => Ok(()),
        }
    }

    #[inline]
    pub(super) fn count_step(&mut self, changed: bool) -> Result<()> {
        let Some(interval) = self.steps.interval.filter(|_| changed && self.steps.hidden == 0)
        else {
            return Ok(());
        };
        self.steps.count += 1;
        if self.steps.count.is_multiple_of(interval) { self.show_step() } else { Ok(()) }
    }

    fn show_step(&mut self) -> Result<()> {
        let scene = self.scene();
        self.host.step(self.steps.count, &scene)?;
        self.steps.interval = self.host.step_interval();
        Ok(())
    }

    /// Runs `work` with no step shown to the host: for searches and probes.
    pub fn unwatched<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.steps.hidden += 1;
        let outcome = work(self);
        self.steps.hidden -= 1;
        outcome
    }

    /// Runs `work` unwatched, then puts the position and the generator back.
    pub(super) fn trying<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let (mark, generator) = (self.world.mark(), self.generator);
        let outcome = self.unwatched(work);
        self.world.rollback(mark);
        self.generator = generator;
        outcome
    }
}
