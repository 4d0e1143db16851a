//! The transition table that the walker and the router share: from a piece's state and a key to its
//! next state. A table for the rounds of a rule has only one key. Entries are filled on first use.

use super::router::Routing;
use super::walker::{Strides, Visits};
use crate::source::Result;

pub(crate) type State = u32;

/// Names one entry, so that it can be forgotten.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EntryId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    To(State),
    /// The game is won or lost there.
    Ends(State),
    Refused,
}

/// Works out what the table does not hold yet.
pub(crate) trait Filler {
    /// `None` if the step cannot go in a table. The driver then stops before it.
    fn probe(&mut self, state: State, key: usize, entry: EntryId) -> Result<Option<Step>>;
}

/// An entry below this is the next state, so the commonest case takes one comparison.
pub(super) const ENDS: u32 = 1 << 30;
const REFUSED: u32 = u32::MAX - 1;
const UNKNOWN: u32 = u32::MAX;

pub(crate) struct Transitions {
    pub(super) keys: usize,
    pub(super) entries: Vec<u32>,
    /// How many steps the drivers have taken or been spared.
    pub steps_taken: u64,
    /// These two are caches of the entries, and are cleared whenever an entry is forgotten.
    pub(super) strides: Strides,
    pub(super) routes: Vec<Routing>,
    pub(super) visits: Visits,
}

impl Transitions {
    pub fn new(keys: usize) -> Transitions {
        let (strides, routes, visits) = Default::default();
        Transitions { keys, entries: vec![], steps_taken: 0, strides, routes, visits }
    }

    pub fn clear(&mut self) {
        *self = Transitions { steps_taken: self.steps_taken, ..Transitions::new(self.keys) };
    }

    pub fn forget(&mut self, entry: EntryId) {
        if let Some(entry) = self.entries.get_mut(entry.0 as usize) {
            *entry = UNKNOWN;
        }
        self.strides.clear();
        self.routes.clear();
    }

    /// Looks a step up, and asks `probe` for it the first time.
    #[inline]
    pub fn step(&mut self, probe: &mut impl Filler, at: State, key: usize) -> Result<Option<Step>> {
        match self.entries.get(at as usize * self.keys + key) {
            Some(&next @ ..ENDS) => Ok(Some(Step::To(next))),
            None | Some(&UNKNOWN) => self.fill(probe, at, key),
            Some(&REFUSED) => Ok(Some(Step::Refused)),
            Some(next) => Ok(Some(Step::Ends(next - ENDS))),
        }
    }

    #[cold]
    fn fill(&mut self, probe: &mut impl Filler, state: State, key: usize) -> Result<Option<Step>> {
        let index = state as usize * self.keys + key;
        if index >= ENDS as usize {
            return Ok(None);
        }
        let step = probe.probe(state, key, EntryId(index as u32))?;
        self.entries.resize(self.entries.len().max(index + 1), UNKNOWN);
        self.entries[index] = match step {
            Some(Step::To(next)) => next,
            Some(Step::Ends(next)) => ENDS + next,
            Some(Step::Refused) => REFUSED,
            None => UNKNOWN,
        };
        Ok(step)
    }

    /// The state after so many steps of the only key, all of which have been taken before.
    pub fn after(&self, start: State, steps: u64) -> State {
        (0..steps).fold(start, |state, _| self.entries[state as usize])
    }
}
