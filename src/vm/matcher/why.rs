//! Explains a rule call: what becomes of each match.

use hashbrown::HashMap;

use super::{ArmCode, Claim};
use crate::ir::FunctionId;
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
    /// `by` is the index of the verdict that claimed first.
    Dropped {
        by: usize,
        claim: Claim,
    },
}

#[derive(Default)]
pub(super) struct Inquiry {
    /// Of the call that is asked about; those that its guards make are not.
    pub depth: usize,
    verdicts: Vec<TriedMatch>,
    claimed_by: HashMap<Claim, usize>,
}

impl Machine<'_> {
    /// Every match of a call of `rule` now, in order. Changes nothing.
    pub fn why(&mut self, rule: FunctionId, args: &[Value]) -> Result<Vec<TriedMatch>> {
        let inquiry = Inquiry { depth: self.matchings.depth + 1, ..Inquiry::default() };
        self.matchings.inquiry = Some(inquiry);
        let fast_paths = std::mem::replace(&mut self.settings.fast_paths, false);
        let outcome = self.trying(|machine| machine.call(rule, args));
        self.settings.fast_paths = fast_paths;
        let inquiry = self.matchings.inquiry.take().unwrap_or_default();
        outcome.map(|_| inquiry.verdicts)
    }

    /// Notes the match in hand as refused, until it is taken, or as dropped. Gives whether it is.
    #[cold]
    pub(super) fn record_verdict(&mut self, arm: &ArmCode) -> bool {
        let matching = &self.matchings.stack[self.matchings.depth - 1];
        let (Some(inquiry), None) = (&mut self.matchings.inquiry, &matching.trial) else {
            return false;
        };
        let (hand, mut dropped) = (matching.in_hand(&self.world), None);
        hand.needs(arm, |claim| {
            let by = inquiry.claimed_by.get(&claim);
            dropped = dropped.take().or(by.map(|&by| Fate::Dropped { by, claim }));
        });
        let is_dropped = dropped.is_some();
        inquiry.verdicts.push(TriedMatch {
            arm: arm.index,
            here: hand.found.here,
            way: hand.found.way,
            cells: (0..hand.shape.elements.len()).flat_map(|index| hand.places(index)).collect(),
            fate: dropped.unwrap_or(Fate::Refused),
        });
        is_dropped
    }

    #[cold]
    pub(super) fn record_taken(&mut self, arm: &ArmCode) {
        let hand = self.matchings.stack[self.matchings.depth - 1].in_hand(&self.world);
        let Some(Inquiry { verdicts, claimed_by, .. }) = &mut self.matchings.inquiry else {
            return;
        };
        let index = verdicts.len() - 1;
        verdicts[index].fate = Fate::Taken;
        hand.needs(arm, |claim| _ = claimed_by.insert(claim, index));
    }
}
