//! Drives the walker and the router, whose table says what one piece does next. The interpreter
//! fills each entry when it is first needed, by trying the rule or the move on that piece.

mod census;
mod probe;
#[cfg(test)]
mod tests;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::play::Playing;
use super::rounds::{Served, never_settles};
use super::{Calls, Machine, is_the_programs};
use crate::ir::{FunctionId, KindId};
use crate::kernels::router::Route;
use crate::kernels::table::Table;
use crate::kernels::walker::{self, Ending, Spelling};
use crate::plan::{Obstacle, Walk};
use crate::source::{Result, Span};
use crate::world::Value;
use census::Census;
use probe::{Action, Course, Prober};

/// So many bytes of moves are walked between two polls.
const KEYS_AT_A_TIME: usize = 1 << 20;

/// Beyond so many tables, a rule's further arguments share one.
const MOST_TABLES: usize = 64;

/// The tables: one for the moves, and one for each rule and its arguments.
#[derive(Default)]
pub(super) struct Walks(HashMap<(Action, SmallVec<[Value; 1]>), Box<Course>>);

impl Machine<'_> {
    /// Lends `drive` an action's table, brought up to date with the position.
    fn with_course<T>(
        &mut self,
        action: Action,
        walk: &Walk,
        args: &[Value],
        drive: impl FnOnce(&mut Table, &mut Prober<'_, '_>) -> Result<T>,
    ) -> Result<Option<T>> {
        let keys = if action == Action::Moves { self.keys().len() } else { 1 };
        let mut name = (action, args.iter().cloned().collect::<SmallVec<_>>());
        if self.walks.0.len() >= MOST_TABLES && !self.walks.0.contains_key(&name) {
            name.1.clear();
        }
        let mut course = self.walks.0.remove(&name).unwrap_or_else(|| Box::new(Course::new(keys)));
        let outcome = course.catch_up(&self.world, walk, args).then(|| {
            let Course { table, states, .. } = &mut *course;
            drive(table, &mut Prober::new(self, states, action, walk.kind, args))
        });
        course.note_board(&self.world);
        self.walks.0.insert(name, course);
        outcome.transpose()
    }

    fn not_one_piece(&self, kind: KindId) -> Obstacle {
        let (count, kind) = (self.world.pieces(kind).len(), &self.program[kind]);
        Obstacle::new(format!("there are {count} of `{}`, not one", kind.name), kind.span)
    }

    /// Plays as much of `text` as the walker can.
    pub(super) fn walk_keys(
        &mut self,
        text: &str,
        playing: &mut Playing,
        site: Span,
    ) -> Result<()> {
        let plan = self.plan.clone();
        let (Some(Ok(walk)), true) = (&plan.playing, self.may_use_kernels()) else { return Ok(()) };
        if self.world.pieces(walk.kind).len() != 1 {
            self.service.note(site, Err(self.not_one_piece(walk.kind)));
            return Ok(());
        }
        let spelling = Spelling::new(self.keys().len(), |byte| self.keyboard.find(byte.into()));
        let served = self.with_course(Action::Moves, walk, &[], |table, prober| {
            let mut state = prober.state_of(prober.slot);
            for keys in text.as_bytes()[playing.read..].chunks(KEYS_AT_A_TIME) {
                let walked = walker::play(table, prober, &spelling, keys, state)?;
                state = walked.state;
                playing.read += walked.read;
                playing.made += walked.made;
                playing.refused += walked.refused;
                playing.is_over = walked.is_over;
                prober.machine.spend(walked.read / 8)?;
                if walked.is_over || walked.read < keys.len() {
                    break;
                }
            }
            prober.put(prober.slot, state);
            Ok(())
        })?;
        self.service.note(site, served.map(|()| "walker").ok_or_else(|| unsteady(site)));
        Ok(())
    }

    /// Runs rounds of a rule that writes only pieces of one kind.
    pub(super) fn walk_rounds(
        &mut self,
        rule: FunctionId,
        args: &[Value],
        calls: Calls,
    ) -> Result<Served> {
        let (plan, site) = (self.plan.clone(), self.program[rule].span);
        let Ok(walk) = plan.walk(rule) else { return Ok(Served::Partly(0)) };
        let (action, count) = (Action::Rule(rule), self.world.pieces(walk.kind).len());
        let is_routed = walk.apart.is_ok() && !matches!(calls, Calls::Repeat(_));
        let (kernel, served) = match &walk.apart {
            _ if is_routed && count == 0 => ("router", Some(Served::Wholly(0))),
            _ if is_routed && (count > 1 || walk.is_spawned && calls == Calls::Settle) => (
                "router",
                self.with_course(action, walk, args, |table, it| route(table, it, calls))?,
            ),
            _ if count == 1 => (
                "walker",
                self.with_course(action, walk, args, |table, it| trail(table, it, calls))?,
            ),
            apart => {
                let why = apart.clone().err().unwrap_or_else(|| self.not_one_piece(walk.kind));
                self.service.note(site, Err(why));
                return Ok(Served::Partly(0));
            }
        };
        self.service.note(site, served.as_ref().map(|_| kernel).ok_or_else(|| unsteady(site)));
        Ok(served.unwrap_or(Served::Partly(0)))
    }

    /// Where each piece scores for itself, scores one of those that are alike for all.
    pub(super) fn score_by_census(&mut self, kind: KindId) -> Result<Option<i64>> {
        const MANY_PIECES: usize = 64;
        let Some(score) =
            self.program.score.filter(|_| self.world.pieces(kind).len() >= MANY_PIECES)
        else {
            return Ok(None);
        };
        let census = Census::take(self.world.pieces(kind), |_| {});
        if census.groups.len() * 2 > self.world.pieces(kind).len() {
            return Ok(None);
        }
        // Terms of both signs may overflow on the way in one order and not in another.
        let (mut total, mut magnitude) = (0_i128, 0_i128);
        for group in census.groups {
            self.matchings.only = Some((kind, group.slot));
            let each = self.call(score, &[]);
            self.matchings.only = None;
            let term = match each {
                Ok(each) => i128::from(each.int()) * group.count as i128,
                Err(error) if is_the_programs(&error) => return Ok(None),
                Err(error) => return Err(error),
            };
            (total, magnitude) = (total + term, magnitude + term.abs());
        }
        Ok(i64::try_from(magnitude).ok().map(|_| total as i64))
    }
}

fn unsteady(site: Span) -> Obstacle {
    Obstacle::new("what it reads keeps changing", site)
}

/// The rounds of the only piece.
fn trail(table: &mut Table, prober: &mut Prober<'_, '_>, calls: Calls) -> Result<Served> {
    let most = if let Calls::Repeat(count) = calls { count } else { u64::MAX };
    let start = prober.state_of(prober.slot);
    let (mut end, rounds, ending) = walker::trail(table, prober, start, most)?;
    prober.machine.spend(rounds as usize / 2)?;
    let served = match (ending, calls) {
        (Ending::Cycle { period }, Calls::Settle) => return Err(never_settles(period)),
        (Ending::Cycle { .. }, Calls::Loops) => Served::Wholly(1),
        (Ending::Cycle { period }, _) => {
            end = table.after(end, (most - rounds) % period);
            Served::Wholly(0)
        }
        // A later cycle may close on any state so far, so the interpreter has to see them all.
        (Ending::Unknown, Calls::Loops) => return Ok(Served::Partly(0)),
        (Ending::Unknown, _) => Served::Partly(rounds),
        (Ending::Rest, Calls::Settle) => Served::Wholly(rounds as i64),
        (Ending::Rest | Ending::Pause, _) => Served::Wholly(0),
    };
    prober.put(prober.slot, end);
    Ok(served)
}

/// The rounds of pieces that take no notice of one another. If one of them fails, all are brought
/// to the round in which the first does, and the interpreter finds the error.
fn route(table: &mut Table, prober: &mut Prober<'_, '_>, calls: Calls) -> Result<Served> {
    let pieces = prober.machine.world.pieces(prober.kind);
    let mut group_of = Vec::with_capacity(pieces.len());
    let census = Census::take(pieces, |group| group_of.push(group));
    let starts: Vec<_> = census.groups.iter().map(|group| prober.state_of(group.slot)).collect();
    let routes = starts.iter().map(|&start| table.route(prober, start));
    let Some(routes) = routes.collect::<Result<Option<Vec<Route>>>>()? else {
        return Ok(Served::Partly(0));
    };
    let stop = routes.iter().filter(|route| !route.rests).map(|route| route.rounds).min();
    let (ends, served): (Vec<_>, _) = match (stop, calls) {
        (Some(_), Calls::Loops) if prober.is_full() => return Ok(Served::Partly(0)),
        (Some(stop), _) => {
            let ends = starts.iter().map(|&start| table.after(start, stop.into()));
            (ends.collect(), Served::Partly(stop.into()))
        }
        (None, _) => {
            let longest = routes.iter().map(|route| route.rounds).max().unwrap_or(0);
            let outcome = if calls == Calls::Settle { longest.into() } else { 0 };
            (routes.iter().map(|route| route.end).collect(), Served::Wholly(outcome))
        }
    };
    prober.put_all(&group_of, &ends);
    Ok(served)
}
