//! Decides from the IR which fast path serves a rule or a call, or why none does.
//! It sees what code reads and writes, and never what anything is called.

pub(crate) mod automaton;

pub(crate) mod solver;
mod sweep;
mod walker;

pub(crate) use walker::Walk;

use crate::ir::{Effects, Expr, ExprKind, FunctionId, KindId, Parts, Program, Role};
use crate::source::Span;
use automaton::Automaton;

/// What rules a fast path out.
#[derive(Clone, Debug)]
pub(crate) struct Obstacle {
    /// Reads on from "interpreter (": `it prints`.
    pub reason: String,
    pub span: Span,
}

impl Obstacle {
    pub fn new(reason: impl Into<String>, span: Span) -> Obstacle {
        Obstacle { reason: reason.into(), span }
    }
}

pub(crate) struct Plan {
    /// By function; nothing for one that is no rule.
    rules: Vec<Option<RulePlan>>,
    /// Of `play`, if the program has a move.
    pub playing: Option<Result<Walk, Obstacle>>,
    /// What `win` and `lose` read.
    pub endings: Parts,
    /// The kind whose pieces each score for themselves, if that is all that `score` counts.
    pub scored_kind: Option<KindId>,
}

struct RulePlan {
    automaton: Result<Automaton, Obstacle>,
    walk: Result<Walk, Obstacle>,
    is_sweep: bool,
}

impl Plan {
    pub fn new(program: &Program) -> Plan {
        let spawned = walker::spawned_kinds(program);
        let plan_rule = |id: FunctionId| {
            matches!(program[id].role, Role::Rule).then(|| RulePlan {
                automaton: automaton::analyse(program, id),
                walk: walker::of_rule(program, id, &spawned),
                is_sweep: sweep::is_sweep(program, id),
            })
        };
        let mut endings = Parts::default();
        for &condition in program.win.iter().chain(&program.lose) {
            endings.include(&program[condition].effects.reads);
        }
        let first_move = program.moves.first().map(|first| program[first.function].span);
        Plan {
            rules: (0..program.functions.len()).map(FunctionId).map(plan_rule).collect(),
            playing: first_move.map(|span| walker::of_playing(program, span)),
            endings,
            scored_kind: walker::scored_kind(program),
        }
    }

    fn rule(&self, rule: FunctionId) -> &RulePlan {
        self.rules[rule.0].as_ref().expect("only a rule has a plan")
    }

    pub fn automaton(&self, rule: FunctionId) -> Result<&Automaton, &Obstacle> {
        self.rule(rule).automaton.as_ref()
    }

    pub fn walk(&self, rule: FunctionId) -> Result<&Walk, &Obstacle> {
        self.rule(rule).walk.as_ref()
    }

    pub fn is_sweep(&self, rule: FunctionId) -> bool {
        self.rule(rule).is_sweep
    }

    /// The rule and its arguments, if the body of some rounds is one call that a kernel may serve,
    /// and the same call in every round.
    pub fn kernel_call<'e>(
        &self,
        program: &Program,
        body: &'e Expr,
    ) -> Option<(FunctionId, &'e [Expr])> {
        let ExprKind::Call(rule, args) = &body.unbraced().kind else { return None };
        let plan = self.rules[rule.0].as_ref()?;
        let has_kernel = plan.automaton.is_ok() || plan.walk.is_ok() || plan.is_sweep;
        (has_kernel && args.iter().all(|arg| is_steady(program, arg))).then_some((*rule, args))
    }

    /// The kernel that would serve a rule, or the obstacle to the one that comes nearest.
    pub fn path_of_rule(
        &self,
        program: &Program,
        rule: FunctionId,
    ) -> Result<&'static str, Obstacle> {
        let RulePlan { automaton, walk, .. } = self.rule(rule);
        let patterns = program[rule].body.patterns();
        let has_pieces = patterns.iter().flat_map(|it| it.elements()).any(|it| it.kind().is_some());
        match (automaton, walk) {
            (Ok(_), _) => Ok("automaton"),
            (_, Ok(walk)) if walk.is_spawned && walk.apart.is_ok() => Ok("router"),
            (_, Ok(_)) => Ok("walker"),
            (_, Err(obstacle)) if has_pieces => Err(obstacle.clone()),
            (Err(obstacle), _) => Err(obstacle.clone()),
        }
    }
}

/// Whether `expr` does nothing, and has one value for as long as the locals stay as they are.
fn is_steady(program: &Program, expr: &Expr) -> bool {
    let effects = Effects::of(expr, program);
    let acts = |part: &Expr| {
        matches!(part.kind, ExprKind::Break | ExprKind::Continue | ExprKind::Return(_))
            || !part.places().is_empty()
    };
    effects == Effects { constants: effects.constants.clone(), ..Effects::default() }
        && expr.search(acts).is_none()
}
