//! What a program can ask of the solver. Each *quest* runs a search over a space of states, however
//! those are packed, and turns its result into the language's terms.

use std::collections::BTreeSet;

use hashbrown::HashMap;

use super::explorer::Explorer;
use super::keys::Halt;
use super::outline::Aim;
use crate::ir::{ArmId, FunctionId};
use crate::search::{self, Chart, Effort, Ending, Extent, Limit, Options, Verdict, Ways};
use crate::source::{Result, limits};
use crate::vm::{CheapestWays, Observed, Solution};
use crate::world::{Map, Set};

/// An answer, or the limit that kept the search from one.
pub(super) type Pursuit<A> = Result<(Result<A, Limit>, Effort), Halt>;

pub(super) trait Quest {
    /// The default is the answer where nothing wins.
    type Answer: Default;
    const AIM: Aim;

    fn observed(&self) -> Option<FunctionId> {
        None
    }

    fn pursue<'m, 'a: 'm>(
        &self,
        space: &mut impl Explorer<'m, 'a>,
        start: &[u64],
        options: Options,
    ) -> Pursuit<Self::Answer>;
}

/// `solve()`.
pub(super) struct OneWay;

/// `reachable(x)`.
pub(super) struct Reachable<'x>(pub &'x Observed);

/// `on_cheapest(x)`.
pub(super) struct OnCheapest<'x>(pub &'x Observed);

/// `ways()`, and which of these arms none of the ways uses.
pub(super) struct AllWays<'x>(pub &'x BTreeSet<ArmId>);

impl Quest for OneWay {
    type Answer = Solution;
    const AIM: Aim = Aim::Win;

    fn pursue<'m, 'a: 'm>(
        &self,
        space: &mut impl Explorer<'m, 'a>,
        start: &[u64],
        options: Options,
    ) -> Pursuit<Solution> {
        let (ending, effort) = search::search(space, start, options)?;
        let answer = match ending {
            Ending::Found { cost, path } => {
                let solution = space.general().retrace(&path)?;
                debug_assert_eq!(
                    solution.cost, cost,
                    "the interpreter charges what the search paid"
                );
                Ok(solution)
            }
            Ending::Unsolvable => Ok(Solution::default()),
            Ending::GaveUp(limit) => Err(limit),
        };
        Ok((answer, effort))
    }
}

impl Quest for Reachable<'_> {
    type Answer = Map;
    const AIM: Aim = Aim::Everywhere;

    fn observed(&self) -> Option<FunctionId> {
        Some(self.0.function)
    }

    fn pursue<'m, 'a: 'm>(
        &self,
        space: &mut impl Explorer<'m, 'a>,
        start: &[u64],
        options: Options,
    ) -> Pursuit<Map> {
        answer_from(search::chart(space, start, options, Extent::Everywhere)?, |chart| {
            let mut least = Map::default();
            // The cheaper states mostly come later, so a second look-up is rare.
            space.read(self.0, chart.reached(), |value, cost| {
                let earlier = least.insert(value.clone(), cost.into());
                if let Some(cheaper) = earlier.filter(|earlier| earlier.int() < cost) {
                    least.insert(value, cheaper);
                }
                limits::LIST_LENGTH.check(least.len(), "this map").map(drop)
            })?;
            Ok(least)
        })
    }
}

impl Quest for OnCheapest<'_> {
    type Answer = Set;
    const AIM: Aim = Aim::Win;

    fn observed(&self) -> Option<FunctionId> {
        Some(self.0.function)
    }

    fn pursue<'m, 'a: 'm>(
        &self,
        space: &mut impl Explorer<'m, 'a>,
        start: &[u64],
        options: Options,
    ) -> Pursuit<Set> {
        answer_from(search::chart(space, start, options, Extent::CheapestWays)?, |chart| {
            let mut values = Set::default();
            space.read(self.0, chart.along(&chart.ways()), |value, _| {
                values.insert(value);
                limits::LIST_LENGTH.check(values.len(), "this set").map(drop)
            })?;
            Ok(values)
        })
    }
}

impl Quest for AllWays<'_> {
    type Answer = Option<CheapestWays>;
    const AIM: Aim = Aim::Count;

    fn pursue<'m, 'a: 'm>(
        &self,
        space: &mut impl Explorer<'m, 'a>,
        start: &[u64],
        options: Options,
    ) -> Pursuit<Self::Answer> {
        answer_from(search::chart(space, start, options, Extent::CheapestWays)?, |chart| {
            let Some(cost) = chart.least_win() else { return Ok(None) };
            let ways = chart.ways();
            let unused = unused_arms(space, chart, &ways, self.0.clone())?;
            Ok(Some(CheapestWays { cost, count: ways.count, unused }))
        })
    }
}

fn answer_from<A>(
    (chart, effort): (Result<Chart, Limit>, Effort),
    answer: impl FnOnce(&Chart) -> Result<A, Halt>,
) -> Pursuit<A> {
    match chart {
        Ok(chart) => Ok((Ok(answer(&chart)?), effort)),
        Err(limit) => Ok((Err(limit), effort)),
    }
}

/// Makes each move of the cheapest ways again on the interpreter, until all of `arms` are seen.
fn unused_arms<'m, 'a: 'm>(
    space: &mut impl Explorer<'m, 'a>,
    chart: &Chart,
    ways: &Ways,
    mut arms: BTreeSet<ArmId>,
) -> Result<BTreeSet<ArmId>, Halt> {
    if arms.is_empty() {
        return Ok(arms);
    }
    let on_a_way: HashMap<_, _> = chart.along(ways).collect();
    for (state, paid) in chart.along(ways) {
        if arms.is_empty() {
            break;
        }
        let is_cheapest =
            |cost, after: &[u64]| on_a_way.get(after).is_some_and(|due| due - paid == cost);
        if space.judge(state)? != Verdict::Won {
            for arm in space.general().arms_used(state, is_cheapest)? {
                arms.remove(&arm);
            }
        }
    }
    Ok(arms)
}
