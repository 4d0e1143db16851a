//! Branches, loops and jumps: where the boards part, and where they come together again.

use smallvec::SmallVec;

use super::Walker;
use crate::logic::algebra::{Flow, Stop, Sym};
use crate::logic::circuit::{Bit, Bits};
use crate::world::Value;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Jump {
    Break,
    Continue,
    Return,
}

pub(super) struct Exit {
    jump: Jump,
    arrival: Arrival,
}

/// Some boards, as they come to a place where ways meet.
struct Arrival {
    /// Tells them from the others that come there.
    when: Bit,
    /// What their path has gained since the ways parted.
    path: Bits,
    vars: Vec<Sym>,
    value: Sym,
}

impl Walker<'_, '_> {
    fn vars(&self) -> Vec<Sym> {
        self.frame.vars.iter().map(|var| self.frame.locals[var.0].clone()).collect()
    }

    /// Takes each case that some board on the path may take. Exactly one's bit is true.
    pub(super) fn branch<T>(
        &mut self,
        cases: impl IntoIterator<Item = (Bit, T)>,
        mut take: impl FnMut(&mut Self, T) -> Flow,
    ) -> Flow {
        self.note_failures();
        let (start, exits, before) = (self.path.len(), self.frame.exits.len(), self.vars());
        let (mut arrivals, mut are_all) = (SmallVec::new(), true);
        for (when, case) in cases.into_iter().filter(|case| case.0 != Bit::FALSE) {
            if when == Bit::TRUE && arrivals.is_empty() && are_all {
                return take(self, case);
            }
            self.path.truncate(start);
            self.path.push(when);
            if start > 0 && self.algebra.circuit.clash(self.path.iter().rev().copied()) {
                are_all = false;
                continue;
            }
            for (var, value) in self.frame.vars.iter().zip(&before) {
                self.frame.locals[var.0] = value.clone();
            }
            let outcome = take(self, case);
            self.note_failures();
            match outcome {
                Ok(value) => {
                    let path = self.path[start..].into();
                    arrivals.push(Arrival { when, path, vars: self.vars(), value });
                }
                Err(Stop::Ended) => are_all = false,
                Err(stop) => return Err(stop),
            }
        }
        // The boards on which a branch has failed, or broken a rule, may as well go on.
        let path = (self.frame.exits.len() == exits).then_some(Bit::TRUE);
        self.meet(arrivals, are_all, start, path)
    }

    /// Goes on with all that arrive. The path from `start` on becomes `path`, or else theirs.
    fn meet(
        &mut self,
        arrivals: SmallVec<[Arrival; 2]>,
        are_all: bool,
        start: usize,
        path: Option<Bit>,
    ) -> Flow {
        self.path.truncate(start);
        if arrivals.is_empty() {
            return Err(Stop::Ended);
        }
        let circuit = &mut self.algebra.circuit;
        let path = path.unwrap_or_else(|| {
            let paths: Bits = arrivals.iter().map(|it| circuit.all(it.path.clone())).collect();
            circuit.any(paths)
        });
        self.path.extend((path != Bit::TRUE).then_some(path));
        let mut merge = |part: &dyn Fn(&Arrival) -> &Sym| {
            if arrivals[1..].iter().all(|it| part(it).is(part(&arrivals[0]))) {
                return Ok(part(&arrivals[0]).clone());
            }
            let branches = arrivals.iter().map(|it| (it.when, part(it).clone())).collect();
            if are_all { self.algebra.choose(branches) } else { self.algebra.choose_any(branches) }
        };
        for (index, var) in self.frame.vars.iter().enumerate() {
            self.frame.locals[var.0] = merge(&|arrival| &arrival.vars[index])?;
        }
        merge(&|arrival| &arrival.value)
    }

    pub(super) fn fork(
        &mut self,
        condition: Bit,
        mut take: impl FnMut(&mut Self, bool) -> Flow,
    ) -> Flow {
        match condition {
            Bit::TRUE | Bit::FALSE => take(self, condition == Bit::TRUE),
            _ => self.branch([(condition, true), (!condition, false)], take),
        }
    }

    pub(super) fn only_if(
        &mut self,
        condition: Bit,
        mut work: impl FnMut(&mut Self) -> Flow<()>,
    ) -> Flow<()> {
        let take =
            |this: &mut Self, holds| if holds { work(this) } else { Ok(()) }.map(|()| Sym::NOTHING);
        self.fork(condition, take).map(drop)
    }

    /// Takes each value that `sym` may have.
    pub(super) fn split(
        &mut self,
        sym: &Sym,
        mut take: impl FnMut(&mut Self, Value) -> Flow,
    ) -> Flow {
        if let Sym::Known(value) = sym {
            return take(self, value.clone());
        }
        let cases = self.algebra.cases(sym)?;
        self.branch(cases.into_iter().map(|(value, is_it)| (is_it, value)), take)
    }

    fn arrival(&mut self, start: usize, value: Sym) -> Arrival {
        let when = self.algebra.circuit.all(self.path[start..].iter().copied());
        Arrival { when, path: [when][..].into(), vars: self.vars(), value }
    }

    pub(super) fn jump<T>(&mut self, jump: Jump, value: Sym) -> Flow<T> {
        let start = if jump == Jump::Return { 0 } else { self.frame.loop_start };
        let arrival = self.arrival(start, value);
        self.frame.exits.push(Exit { jump, arrival });
        Err(Stop::Ended)
    }

    /// Runs `work`, at whose end the `jump`s in it arrive. Their paths are told from `start` on.
    pub(super) fn target_of(
        &mut self,
        jump: Jump,
        start: usize,
        work: impl FnOnce(&mut Self) -> Flow,
    ) -> Flow {
        let entry = self.algebra.circuit.all(self.path[start..].iter().copied());
        let earlier = self.frame.exits.len();
        let outcome = work(self);
        self.note_failures();
        if self.frame.exits.len() == earlier {
            return outcome;
        }
        let jumped = self.frame.exits.extract_if(earlier.., |exit| exit.jump == jump);
        let mut arrivals: SmallVec<_> = jumped.map(|exit| exit.arrival).collect();
        match outcome {
            Ok(value) => arrivals.push(self.arrival(start, value)),
            Err(Stop::Ended) => {}
            Err(stop) => return Err(stop),
        }
        let path = (self.frame.exits.len() == earlier).then_some(entry);
        self.meet(arrivals, false, start, path)
    }

    /// Runs a round for each of `items`, as long as some board is still in the loop.
    pub(super) fn rounds<T>(
        &mut self,
        items: impl Iterator<Item = T>,
        mut round: impl FnMut(&mut Self, T) -> Flow<()>,
    ) -> Flow {
        let start = self.path.len();
        let outer = std::mem::replace(&mut self.frame.loop_start, start);
        let outcome = self.target_of(Jump::Break, start, |this| {
            for item in items {
                this.algebra.spend(1)?;
                let round = |this: &mut Self| this.round(|this| round(this, item));
                this.target_of(Jump::Continue, start, |this| round(this).map(|()| Sym::NOTHING))?;
            }
            Ok(Sym::NOTHING)
        });
        self.frame.loop_start = outer;
        outcome
    }
}
