//! Drives two kernels from one table, which says what one piece does next. The *walker* takes the
//! only piece of a kind through keys or rounds; the *router* brings many that ignore one another
//! to rest. The VM fills each entry when it is first needed, by trying the rule or move on a piece.

mod census;
mod fit;
mod probe;
#[cfg(test)]
mod tests;

use hashbrown::HashMap;
use smallvec::SmallVec;

use self::fit::{Body, Walk};
use self::probe::{Code, Course, Prober};
use crate::ir::{ExprId, FunctionId, KindId, Program};
use crate::kernels::router::Route;
use crate::kernels::table::Transitions;
use crate::kernels::walker::{self, Spelling, TrailEnd};
use crate::source::{Result, Span};
use crate::vm::{
    Account, Calls, FastPath, Fit, Obstacle, Playing, Probe, Served, Site, never_settles,
};
use crate::world::Value;

/// So many bytes of moves are walked between two polls.
const KEYS_AT_A_TIME: usize = 1 << 20;
/// Beyond so many tables, a rule's further arguments share one.
const MOST_TABLES: usize = 64;

/// Runs the rounds of a rule on one of the two kernels.
type Driver = fn(&mut Transitions, &mut Prober, Calls) -> Result<Served>;

pub(super) struct Walks {
    rules: HashMap<FunctionId, Walk>,
    bodies: HashMap<ExprId, Body>,
    /// Whether `play` fits, if the program has a move.
    playing: Option<Result<Walk, Obstacle>>,
    /// The function of `score` and a kind, if it counts only what each such piece scores for itself.
    score: Option<(FunctionId, KindId)>,
    courses: Courses,
    accounts: HashMap<Site, Account>,
}

/// One table for each rule or body and its arguments, and one for the moves, which has no site.
#[derive(Default)]
struct Courses(HashMap<(Option<Site>, SmallVec<[Value; 1]>), Course>);

impl Walks {
    pub fn new(program: &Program) -> Walks {
        let spawned = fit::spawned_kinds(program);
        let (mut rules, mut accounts) = (HashMap::new(), HashMap::new());
        for (rule, arms) in program.rules() {
            let mut elements = arms.iter().flat_map(|arm| arm.pattern.elements());
            let names_a_piece = elements.any(|it| it.kind().is_some());
            let account = match fit::of_rule(program, rule, &spawned) {
                Ok(walk) => {
                    let is_routed = walk.is_spawned && walk.apart.is_ok();
                    rules.insert(rule, walk);
                    Account::Fits(if is_routed { "router" } else { "walker" })
                }
                // Nobody would expect a rule without pieces to walk.
                Err(_) if !names_a_piece => continue,
                Err(obstacle) => Account::Unfit(obstacle),
            };
            accounts.insert(Site::Rule(rule), account);
        }
        let first_move = program.moves.first().map(|first| program[first.function].span);
        let playing = first_move.map(|span| fit::of_playing(program, span));
        let score = program.score.zip(fit::scored_kind(program));
        let bodies = if program.kinds.is_empty() { vec![] } else { fit::bodies(program) };
        let bodies = bodies.into_iter().collect();
        Walks { rules, bodies, playing, score, courses: Courses::default(), accounts }
    }

    fn note(&mut self, site: Site, outcome: Result<&'static str, Obstacle>) {
        let account = outcome.map_or_else(Account::Declined, Account::Served);
        self.accounts.entry(site).or_insert(Account::Fits("walker")).update(account);
    }
}

impl FastPath for Walks {
    fn fit(&self, function: FunctionId) -> Fit {
        let single_calls = self.score.is_some_and(|(score, _)| score == function);
        Fit { single_calls, rounds: self.rules.contains_key(&function) }
    }

    fn call(
        &mut self,
        vm: &mut dyn Probe,
        rule: FunctionId,
        args: &[Value],
        calls: Calls,
    ) -> Result<Served> {
        if let (Some((score, kind)), Calls::Once) = (self.score, calls) {
            return census::score(vm, score, kind);
        }
        let walk = &self.rules[&rule];
        let (count, span) = (vm.world().pieces(walk.kind).len(), vm.program()[rule].span);
        let is_routed = walk.apart.is_ok() && !matches!(calls, Calls::Repeat(_));
        let mut drive = |kernel, driver: Driver| -> Result<_> {
            let drive = |table: &mut _, prober: &mut Prober| driver(table, prober, calls);
            let served = self.courses.lend(vm, Code::Rule(rule), walk, args, drive)?;
            Ok(served.map(|served| (kernel, served)).ok_or_else(|| unsteady(span)))
        };
        let outcome = match &walk.apart {
            _ if is_routed && count == 0 => Ok(("router", Served::Wholly(0))),
            _ if is_routed && (count > 1 || walk.is_spawned && calls == Calls::Settle) => {
                drive("router", route)?
            }
            _ if count == 1 => drive("walker", trail)?,
            apart => Err(apart.clone().err().unwrap_or_else(|| not_one_piece(vm, walk.kind))),
        };
        let served = outcome.as_ref().map_or(Served::NOT, |&(_, served)| served);
        self.note(Site::Rule(rule), outcome.map(|(kernel, _)| kernel));
        Ok(served)
    }

    fn wants_body(&self, body: ExprId) -> bool {
        self.bodies.contains_key(&body)
    }

    fn rounds(
        &mut self,
        vm: &mut dyn Probe,
        id: ExprId,
        locals: &[Value],
        calls: Calls,
    ) -> Result<Served> {
        let body @ Body { walk, expr, .. } = &self.bodies[&id];
        let outcome = match vm.world().pieces(walk.kind).len() {
            1 => {
                let drive = |table: &mut _, prober: &mut Prober| trail(table, prober, calls);
                let served = self.courses.lend(vm, Code::Body(body), walk, locals, drive)?;
                served.ok_or_else(|| unsteady(expr.span))
            }
            _ => Err(not_one_piece(vm, walk.kind)),
        };
        let served = outcome.as_ref().map_or(Served::NOT, |&served| served);
        self.note(Site::Body(id), outcome.map(|_| "walker"));
        Ok(served)
    }

    fn play(&mut self, vm: &mut dyn Probe, keys: &str, playing: &mut Playing) -> Result<bool> {
        let Some(Ok(walk)) = &self.playing else { return Ok(false) };
        let span = playing.span;
        let outcome = match vm.world().pieces(walk.kind).len() {
            1 => {
                let drive = |table: &mut _, it: &mut Prober| walk_keys(table, it, keys, playing);
                let served = self.courses.lend(vm, Code::Keys, walk, &[], drive)?;
                served.map(|()| "walker").ok_or_else(|| unsteady(span))
            }
            _ => Err(not_one_piece(vm, walk.kind)),
        };
        self.note(Site::Play(span), outcome);
        Ok(false)
    }

    fn account(&self, site: Site) -> Option<Account> {
        self.accounts.get(&site).cloned().or_else(|| match (site, &self.playing) {
            (Site::Rule(_) | Site::Body(_), _) => None,
            (Site::Play(span), None) => {
                Some(Account::Unfit(Obstacle::new("there is no move", span)))
            }
            (_, Some(Ok(_))) => Some(Account::Fits("walker")),
            (_, Some(Err(obstacle))) => Some(Account::Unfit(obstacle.clone())),
        })
    }
}

impl Courses {
    /// Lends `drive` a table, brought up to date with the position, unless that is not worth it.
    fn lend<T>(
        &mut self,
        vm: &mut dyn Probe,
        code: Code,
        walk: &Walk,
        args: &[Value],
        drive: impl FnOnce(&mut Transitions, &mut Prober) -> Result<T>,
    ) -> Result<Option<T>> {
        let (site, keys) = match code {
            Code::Keys => (None, vm.keyboard().keys.len()),
            Code::Rule(rule) => (Some(Site::Rule(rule)), 1),
            Code::Body(body) => (Some(Site::Body(body.expr.id)), 1),
        };
        let mut name = (site, args.iter().cloned().collect::<SmallVec<_>>());
        if self.0.len() >= MOST_TABLES && !self.0.contains_key(&name) {
            name.1.clear();
        }
        let course = self.0.entry(name).or_insert_with(|| Course::new(keys));
        let outcome = course.catch_up(vm.world(), walk, args).then(|| {
            let mut prober = Prober::new(vm, &mut course.states, code, walk.kind, args);
            drive(&mut course.table, &mut prober)
        });
        course.note_board(vm.world());
        outcome.transpose()
    }
}

fn not_one_piece(vm: &mut dyn Probe, kind: KindId) -> Obstacle {
    let (count, kind) = (vm.world().pieces(kind).len(), &vm.program()[kind]);
    Obstacle::new(format!("there are {count} of `{}`, not one", kind.name), kind.span)
}

fn unsteady(span: Span) -> Obstacle {
    Obstacle::new("what it reads keeps changing", span)
}

/// Plays as much of `text` as is in the table, or can be put there.
fn walk_keys(
    table: &mut Transitions,
    prober: &mut Prober,
    text: &str,
    playing: &mut Playing,
) -> Result<()> {
    let keyboard = prober.vm.keyboard();
    let spelling = Spelling::new(keyboard.keys.len(), |byte| keyboard.find(byte.into()));
    let mut state = prober.state_of(prober.slot);
    for keys in text.as_bytes()[playing.read..].chunks(KEYS_AT_A_TIME) {
        let walked = walker::play(table, prober, &spelling, keys, state)?;
        (state, playing.is_over) = (walked.state, walked.is_over);
        playing.read += walked.read;
        playing.made += walked.made;
        playing.refused += walked.refused;
        prober.vm.spend(walked.read / 8)?;
        if walked.is_over || walked.read < keys.len() {
            break;
        }
    }
    prober.put(prober.slot, state);
    Ok(())
}

/// Runs rounds of a rule on the only piece of its kind.
fn trail(table: &mut Transitions, prober: &mut Prober, calls: Calls) -> Result<Served> {
    let most = if let Calls::Repeat(count) = calls { count } else { u64::MAX };
    let start = prober.state_of(prober.slot);
    prober.ration(table.steps_taken);
    let (mut end, rounds, ending) = walker::trail(table, prober, start, most)?;
    prober.vm.spend(rounds as usize / 2)?;
    let served = match (ending, calls) {
        (TrailEnd::Cycle { period }, Calls::Settle) => return Err(never_settles(period)),
        (TrailEnd::Cycle { .. }, Calls::Loops) => Served::Wholly(1),
        (TrailEnd::Cycle { period }, _) => {
            end = table.after(end, (most - rounds) % period);
            Served::Wholly(0)
        }
        // A later cycle may close on any state so far, so the VM has to see them all.
        (TrailEnd::Unknown, Calls::Loops) => return Ok(Served::NOT),
        (TrailEnd::Unknown, _) => Served::Partly(rounds),
        (TrailEnd::Rest, Calls::Settle) => Served::Wholly(rounds as i64),
        (TrailEnd::Rest | TrailEnd::Pause, _) => Served::Wholly(0),
    };
    prober.put(prober.slot, end);
    Ok(served)
}

/// Runs rounds on pieces that ignore one another. If any fails, all are brought to the round of the
/// first failure, and the VM reports the error.
fn route(table: &mut Transitions, prober: &mut Prober, calls: Calls) -> Result<Served> {
    let pieces = prober.vm.world().pieces(prober.kind);
    let mut group_of = Vec::with_capacity(pieces.len());
    let groups = census::groups(pieces, |group| group_of.push(group));
    let starts: Vec<_> = groups.iter().map(|group| prober.state_of(group.slot)).collect();
    let routes = starts.iter().map(|&start| table.route(prober, start));
    let Some(routes) = routes.collect::<Result<Option<Vec<Route>>>>()? else {
        return Ok(Served::NOT);
    };
    prober.vm.spend(
        group_of.len() / 8 + routes.iter().map(|it| it.rounds as usize / 2).max().unwrap_or(0),
    )?;
    let stop = routes.iter().filter(|route| !route.rests).map(|route| route.rounds).min();
    let (ends, served): (Vec<_>, _) = match (stop, calls) {
        (Some(_), Calls::Loops) if prober.is_full() => return Ok(Served::NOT),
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
