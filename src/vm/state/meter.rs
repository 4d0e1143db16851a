//! The machine's line to its host. It counts work, so as to poll the host now and then, and it
//! counts *steps*: the moves and rule calls that an animation shows.

use crate::source::{Code, Diagnostic, Result};
use crate::vm::{Host, Progress};
use crate::world::Scene;

/// The work between two polls of the host. A unit is about one round of a small loop.
const FUEL: i64 = 2048;

pub(in crate::vm) struct Meter<'a> {
    pub host: &'a mut dyn Host,
    pub fuel: i64,
    /// Before the fuel was last filled up.
    spent: u64,
    /// The work at which a probe is given up.
    pub deadline: u64,
    /// Every how many steps the host wants to see one.
    interval: Option<u64>,
    steps: u64,
    /// How many moves, rule calls, `suppose`s and searches are open: nothing inside them is a step.
    pub hidden: u32,
    /// While a move is filmed, the steps directly inside it come here, and not to the host: the
    /// scenes so far, and the most to keep.
    film: Option<(Vec<Scene>, usize)>,
}

impl<'a> Meter<'a> {
    pub fn new(host: &'a mut dyn Host) -> Meter<'a> {
        Meter {
            host,
            fuel: FUEL,
            spent: 0,
            deadline: u64::MAX,
            interval: None,
            steps: 0,
            hidden: 0,
            film: None,
        }
    }

    pub fn work(&self) -> u64 {
        self.spent.saturating_add((FUEL - self.fuel) as u64)
    }

    #[inline(always)]
    pub fn spend(&mut self, work: usize, progress: impl FnOnce() -> Progress) -> Result<()> {
        self.fuel -= (work as u64).min(1 << 32) as i64;
        if self.fuel < 0 { self.refuel(progress) } else { Ok(()) }
    }

    #[cold]
    #[inline(never)]
    fn refuel(&mut self, progress: impl FnOnce() -> Progress) -> Result<()> {
        (self.spent, self.fuel) = (self.work(), FUEL);
        if self.spent > self.deadline {
            return Err(Diagnostic::new(Code::Limit, "a probe took too long"));
        }
        self.host.poll(progress())
    }

    /// Whether a rule call or a move that changes the position now has to be counted.
    #[inline]
    pub fn is_watched(&self) -> bool {
        self.interval.is_some() && self.hidden == u32::from(self.film.is_some())
    }

    /// Counts a step, if it is watched, and gives whether it is one to show.
    #[inline]
    pub(super) fn is_step_due(&mut self) -> bool {
        self.steps += u64::from(self.is_watched());
        self.is_watched() && self.interval.is_some_and(|every| self.steps.is_multiple_of(every))
    }

    pub fn start_film(&mut self, most: usize) {
        (self.film, self.interval) = (Some((vec![], most)), (most > 0).then_some(1));
    }

    pub fn end_film(&mut self) -> Vec<Scene> {
        self.interval = None;
        self.film.take().unwrap_or_default().0
    }

    pub fn show(&mut self, scene: &Scene) -> Result<()> {
        if let Some((scenes, most)) = &mut self.film {
            scenes.push(scene.clone());
            self.interval = self.interval.filter(|_| scenes.len() < *most);
            return Ok(());
        }
        self.host.step(self.steps, scene)?;
        self.interval = self.host.step_interval();
        Ok(())
    }
}
