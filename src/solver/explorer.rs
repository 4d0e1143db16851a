//! What a quest needs of a state space besides searching it: the interpreter, and the values of an
//! expression in its states.

use super::credit;
use super::grounded::{Grounded, fill};
use super::interpreted::Interpreted;
use super::keys::{Halt, Packing};
use super::projection::Projection;
use super::questions::Grounds;
use super::report;
use super::trace::Subject;
use super::tree::Tree;
use crate::search::Space;
use crate::source::Result;
use crate::vm::{Observed, Probe};
use crate::world::Value;

/// A space whose states are positions of a program.
pub(super) trait Explorer<'m, 'a>: Space<Error = Halt> {
    type Packing: Packing + 'm;

    /// The same space on the interpreter.
    fn general(&mut self) -> &mut Interpreted<'m, 'a, Self::Packing>;

    /// Shows `visit` the value of `x` in each state, with the state's cost.
    fn read<'s>(
        &mut self,
        x: &Observed,
        states: impl Iterator<Item = (&'s [u64], i64)>,
        visit: impl FnMut(Value, i64) -> Result<()>,
    ) -> Result<(), Halt>;
}

impl<'m, 'a, P: Packing> Explorer<'m, 'a> for Interpreted<'m, 'a, P> {
    type Packing = P;

    fn general(&mut self) -> &mut Interpreted<'m, 'a, P> {
        self
    }

    fn read<'s>(
        &mut self,
        x: &Observed,
        states: impl Iterator<Item = (&'s [u64], i64)>,
        mut visit: impl FnMut(Value, i64) -> Result<()>,
    ) -> Result<(), Halt> {
        for (state, cost) in states {
            let value = self.value_in(state, x)?;
            self.machine.spend(1 + value.weight())?;
            visit(value, cost)?;
        }
        Ok(())
    }
}

impl<'m, 'a> Explorer<'m, 'a> for Grounded<'m, 'a> {
    type Packing = Grounds;

    fn general(&mut self) -> &mut Interpreted<'m, 'a, Grounds> {
        &mut self.general
    }

    fn read<'s>(
        &mut self,
        x: &Observed,
        states: impl Iterator<Item = (&'s [u64], i64)>,
        mut visit: impl FnMut(Value, i64) -> Result<()>,
    ) -> Result<(), Halt> {
        let (general, mut tree) = (&mut self.general, Tree::new(Subject::Value(x)));
        // The values may spend what the moves have left.
        tree.begin(self.moves.credit.min(credit::GRANT));
        let body = &general.machine.program[x.function].body;
        let projection = Projection::of(body, &general.packing.layout);
        for (state, cost) in states {
            let value = match &projection {
                Some(projection) => projection.read(&general.packing.layout, state),
                None => match tree.value(general.packing, state) {
                    Ok(value) => {
                        tree.count_served(1);
                        value
                    }
                    Err(gap) => fill(&mut tree, gap, general, state, Tree::value)?
                        .map_or_else(|| general.value_in(state, x), Ok)?,
                },
            };
            general.machine.spend(1 + value.weight())?;
            visit(value, cost)?;
        }
        self.verdicts.earned += tree.earned;
        self.reading = Some(match projection {
            Some(_) => "read straight from the keys".into(),
            None => report::service(&tree, general.machine),
        });
        Ok(())
    }
}
