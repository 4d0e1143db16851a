//! Explains a rule call: what becomes of each match.

use hashbrown::HashMap;

use super::ArmCode;
use crate::ir::FunctionId;
use crate::pattern::{Claim, Match};
use crate::source::Result;
use crate::vm::Machine;
use crate::world::{Point, Value};

/// What became of one match of a rule call.
#[derive(Clone, Debug)]
pub(crate) struct TriedMatch {
    pub arm: usize,
    pub here: Point,
    pub way: Point,
    pub cells: Vec<Point>,
    pub fate: Fate,
}

#[derive(Clone, Debug)]
pub(crate) enum Fate {
    Taken,
    Refused,
    /// `by` is the index of the match that claimed first.
    Dropped {
        by: usize,
        claim: Claim,
    },
}

/// Of the call that is asked about; those that its guards make have none.
#[derive(Default)]
pub(super) struct Inquiry {
    tried: Vec<TriedMatch>,
    claimed_by: HashMap<Claim, usize>,
}

impl Machine<'_> {
    /// Every match of a call of `rule` now, in order. Changes nothing.
    pub fn why(&mut self, rule: FunctionId, args: &[Value]) -> Result<Vec<TriedMatch>> {
        self.matcher.upcoming().inquiry = Some(Box::default());
        let routine = self.routine(rule);
        let outcome = self.trying(|machine| machine.invoke(routine, args));
        let inquiry = self.matcher.upcoming().inquiry.take().unwrap_or_default();
        outcome.map(|_| inquiry.tried)
    }
}

impl Inquiry {
    /// Notes a match as refused, until it is taken, or as dropped. Gives whether it is dropped.
    #[cold]
    pub fn record(&mut self, arm: &ArmCode, hand: Match) -> bool {
        let mut fate = Fate::Refused;
        hand.needs(&arm.writes, |claim| {
            if let (Fate::Refused, Some(&by)) = (&fate, self.claimed_by.get(&claim)) {
                fate = Fate::Dropped { by, claim };
            }
        });
        let is_dropped = matches!(fate, Fate::Dropped { .. });
        let cells = (0..hand.shape.elements.len()).flat_map(|index| hand.places(index)).collect();
        self.tried.push(TriedMatch { arm: arm.index, here: hand.here, way: hand.way, cells, fate });
        is_dropped
    }

    #[cold]
    pub fn record_taken(&mut self, arm: &ArmCode, hand: Match) {
        let index = self.tried.len() - 1;
        self.tried[index].fate = Fate::Taken;
        hand.needs(&arm.writes, |claim| _ = self.claimed_by.insert(claim, index));
    }
}
