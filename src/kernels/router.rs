//! Finds where pieces come to rest. Every state on a path learns its end, so paths that meet are
//! followed once.

use super::table::{Filler, State, Step, Transitions};
use crate::source::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Route {
    pub end: State,
    pub rounds: u32,
    /// True if the piece stays at `end`; false if the step from there cannot go in a table.
    pub rests: bool,
}

/// What is known of the route from one state.
#[derive(Clone, Copy)]
pub(super) enum Routing {
    Unseen,
    OnThePath,
    Known(Route),
}

impl Transitions {
    /// Follows the only key from `start`. `None` if that goes round in a cycle.
    pub fn route(&mut self, probe: &mut impl Filler, start: State) -> Result<Option<Route>> {
        let mut path = vec![];
        let end = self.follow(probe, start, &mut path);
        let mut route = end.as_ref().ok().copied().flatten();
        for state in path.into_iter().rev() {
            route = route.map(|it| Route { rounds: it.rounds + u32::from(state != it.end), ..it });
            self.routes[state as usize] = route.map_or(Routing::Unseen, Routing::Known);
        }
        self.steps_taken += route.map_or(0, |route| u64::from(route.rounds));
        end.map(|_| route)
    }

    /// Adds the new states to `path`, and gives the route from the state at which it stops.
    fn follow(
        &mut self,
        probe: &mut impl Filler,
        mut state: State,
        path: &mut Vec<State>,
    ) -> Result<Option<Route>> {
        loop {
            let routes = &mut self.routes;
            routes.resize(routes.len().max(state as usize + 1), Routing::Unseen);
            match routes[state as usize] {
                Routing::Known(route) => return Ok(Some(route)),
                Routing::OnThePath => return Ok(None),
                Routing::Unseen => routes[state as usize] = Routing::OnThePath,
            }
            path.push(state);
            match self.step(probe, state, 0)? {
                Some(Step::To(next)) if next != state => state = next,
                step => return Ok(Some(Route { end: state, rounds: 0, rests: step.is_some() })),
            }
        }
    }
}
