//! Finds where pieces come to rest. Every state on a path learns its end, so paths that meet are
//! followed once.

use super::table::{Filler, State, Step, Table};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Route {
    pub end: State,
    pub rounds: u32,
    /// If not, the step from `end` is in no table.
    pub rests: bool,
}

#[derive(Clone, Copy, Default)]
enum Progress {
    #[default]
    Unseen,
    OnThePath,
    Known(Route),
}

#[derive(Default)]
pub(super) struct Routes(Vec<Progress>);

impl Routes {
    pub fn clear(&mut self) {
        self.0.clear();
    }
}

impl Table {
    /// Follows the only key from `start`. `None` if that goes round in a cycle.
    pub fn route<P: Filler>(
        &mut self,
        probe: &mut P,
        start: State,
    ) -> Result<Option<Route>, P::Error> {
        let mut path = vec![];
        let end = self.follow(probe, start, &mut path);
        let mut route = end.as_ref().ok().copied().flatten();
        for state in path.into_iter().rev() {
            route = route.map(|it| Route { rounds: it.rounds + u32::from(state != it.end), ..it });
            self.routes.0[state as usize] = route.map_or(Progress::Unseen, Progress::Known);
        }
        self.steps_taken += route.map_or(0, |route| u64::from(route.rounds));
        end.map(|_| route)
    }

    /// Adds the new states to `path`, and gives the route from the state at which it stops.
    fn follow<P: Filler>(
        &mut self,
        probe: &mut P,
        mut state: State,
        path: &mut Vec<State>,
    ) -> Result<Option<Route>, P::Error> {
        loop {
            let routes = &mut self.routes.0;
            routes.resize(routes.len().max(state as usize + 1), Progress::Unseen);
            match routes[state as usize] {
                Progress::Known(route) => return Ok(Some(route)),
                Progress::OnThePath => return Ok(None),
                Progress::Unseen => routes[state as usize] = Progress::OnThePath,
            }
            path.push(state);
            match self.step(probe, state, 0)? {
                Some(Step::To(next)) if next != state => state = next,
                step => return Ok(Some(Route { end: state, rounds: 0, rests: step.is_some() })),
            }
        }
    }
}
