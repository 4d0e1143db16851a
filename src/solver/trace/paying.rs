//! What a move costs: its `cost`, and what it gives to `pay`. A term that is the value of a cell near
//! the roamer is noted as a toll, so that one trace serves whatever that value is.

use super::position::Location;
use super::{FAILS, Stop, Traced, Tracer};
use crate::analysis::jumps;
use crate::ir::{Expr, ExprKind, Operator, Special};
use crate::solver::keys::Roamer;

impl Tracer<'_> {
    pub(super) fn pay(&mut self, amount: &Expr) -> Traced<()> {
        let is_cell =
            |part: &Expr| matches!(&part.kind, ExprKind::Index(grid, _) if self.names_board(grid));
        let may_toll = self.is_roaming
            && self.roamer().is_some_and(Roamer::takes_tolls)
            && amount.search(is_cell).is_some()
            && !jumps(self.program, amount);
        let amount = match may_toll {
            // Only the cells can tell whether the whole is negative.
            true => {
                Some(self.less_tolls(amount)?).filter(|&rest| rest >= 0).ok_or(Stop::Particular)?
            }
            false => self.value(amount)?.int(),
        };
        self.add_to(Location::Paid, amount)
    }

    /// The body of a `cost`.
    pub(super) fn pay_cost(&mut self, body: &Expr) -> Traced<()> {
        match self.pay(body) {
            Err(Stop::Return(amount)) => self.add_to(Location::Paid, amount.int()),
            paid => paid,
        }
    }

    pub(super) fn add_to(&mut self, location: Location, amount: i64) -> Traced<()> {
        let sum = self.read(location)?.int().checked_add(amount).filter(|_| amount >= 0);
        self.write(location, sum.ok_or(FAILS)?.into())
    }

    /// Pays the terms of a sum that are tolls, and gives the sum of the others.
    fn less_tolls(&mut self, amount: &Expr) -> Traced<i64> {
        match &amount.unbraced().kind {
            ExprKind::Arithmetic(Operator::Add, a, b) => {
                return self.deeper(|tracer| Ok(tracer.less_tolls(a)? + tracer.less_tolls(b)?));
            }
            ExprKind::Builtin(id, args)
                if id.special == Some(Special::Sum)
                    && let ExprKind::Comprehension { clauses, item } = &args[0].kind =>
            {
                let mut sum = 0;
                self.comprehend(clauses, &mut |tracer| {
                    sum += tracer.deeper(|tracer| tracer.less_tolls(item))?;
                    Ok(true)
                })?;
                return Ok(sum);
            }
            ExprKind::Index(grid, at) if self.names_board(grid) => {
                let locus = self.unchanging(|tracer| tracer.locus(at))?;
                if locus.is_offset && self.is_on_board(locus)? {
                    return self.add_to(Location::Toll(self.stride(locus.p)?), 1).map(|()| 0);
                }
                return small(self.board_at(locus)?);
            }
            _ => {}
        }
        small(self.value(amount)?.int())
    }

    /// What the move has paid for certain, and the stride of each toll.
    pub(super) fn bill(&mut self) -> Traced<(i64, Vec<i32>)> {
        let mut tolls = vec![];
        for (location, times) in &self.draft {
            if let Location::Toll(stride) = *location {
                tolls.extend(std::iter::repeat_n(stride, times.int() as usize));
            }
        }
        let cost = self.read(Location::Paid)?.int();
        cost.checked_add(tolls.len() as i64 * Roamer::MOST_TOLL).ok_or(Stop::Particular)?;
        Ok((cost, tolls))
    }
}

/// A trace has too few steps for a sum of such terms to overflow.
fn small(term: i64) -> Traced<i64> {
    (term.unsigned_abs() <= Roamer::MOST_TOLL as u64).then_some(term).ok_or(Stop::Particular)
}
