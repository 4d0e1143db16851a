//! The table that the walker and the router share: from a state and a key to the next state.

use super::router::Routes;
use super::walker::{Strides, Visits};

pub(crate) type State = u32;

/// Names one entry, so that it can be forgotten.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    To(State),
    /// The game is won or lost there.
    Ends(State),
    Refused,
}

/// Works out what the table does not hold yet.
pub(crate) trait Filler {
    type Error;

    /// `None` if the step cannot go in a table. The driver then stops before it.
    fn probe(
        &mut self,
        state: State,
        key: usize,
        entry: Entry,
    ) -> Result<Option<Step>, Self::Error>;
}

/// An entry below this is the next state, so the commonest case takes one comparison.
pub(super) const ENDS: u32 = 1 << 30;
const REFUSED: u32 = u32::MAX - 1;
const UNKNOWN: u32 = u32::MAX;

pub(crate) struct Table {
    pub(super) keys: usize,
    pub(super) entries: Vec<u32>,
    /// How many steps the drivers have taken or been spared.
    pub steps_taken: u64,
    /// These two are derived from the entries, and go whenever one of those does.
    pub(super) strides: Strides,
    pub(super) routes: Routes,
    pub(super) visits: Visits,
}

impl Table {
    pub fn new(keys: usize) -> Table {
        let (strides, routes, visits) = Default::default();
        Table { keys, entries: vec![], steps_taken: 0, strides, routes, visits }
    }

    pub fn clear(&mut self) {
        *self = Table { steps_taken: self.steps_taken, ..Table::new(self.keys) };
    }

    pub fn forget(&mut self, entry: Entry) {
        if let Some(entry) = self.entries.get_mut(entry.0 as usize) {
            *entry = UNKNOWN;
        }
        self.strides.clear();
        self.routes.clear();
    }

    #[inline]
    pub(super) fn known(&self, state: State, key: usize) -> Option<Step> {
        match *self.entries.get(state as usize * self.keys + key)? {
            next @ ..ENDS => Some(Step::To(next)),
            UNKNOWN => None,
            REFUSED => Some(Step::Refused),
            next => Some(Step::Ends(next - ENDS)),
        }
    }

    #[inline]
    pub(super) fn step<P: Filler>(
        &mut self,
        probe: &mut P,
        state: State,
        key: usize,
    ) -> Result<Option<Step>, P::Error> {
        match self.known(state, key) {
            None => self.fill(probe, state, key),
            known => Ok(known),
        }
    }

    #[cold]
    fn fill<P: Filler>(
        &mut self,
        probe: &mut P,
        state: State,
        key: usize,
    ) -> Result<Option<Step>, P::Error> {
        let index = state as usize * self.keys + key;
        if index >= ENDS as usize {
            return Ok(None);
        }
        let step = probe.probe(state, key, Entry(index as u32))?;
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
