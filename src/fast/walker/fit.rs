//! Whether a rule, or playing, comes down to what one piece does next.

use crate::analysis::{self, Locals, effects, effects_of_playing, jumps, reachable};
use crate::ir::*;
use crate::source::Span;
use crate::vm::Obstacle;

/// Code that writes nothing but pieces of one kind.
pub(super) struct Walk {
    pub kind: KindId,
    /// The `var`s and the other kinds that it reads.
    pub vars: Vec<GlobalId>,
    pub other_kinds: Vec<KindId>,
    pub takes_pieces: bool,
    /// `Ok` if the pieces ignore one another, so that the router can take any number.
    pub apart: Result<(), Obstacle>,
    /// True if code spawns pieces of the kind, so that there are usually many.
    pub is_spawned: bool,
}

/// An effect that rules a walk out: the reason to give, and the test for it.
type Fault = (&'static str, fn(&Effects) -> bool);

const FAULTS: [Fault; 5] = [
    ("it prints", |effects| effects.prints),
    ("it calls `random`", |effects| effects.random),
    ("it writes the board", |effects| effects.writes.board),
    ("it writes a `var`", |effects| !effects.writes.vars.is_empty()),
    ("it changes more than one kind of piece", |effects| effects.writes.kinds().len() > 1),
];

pub(super) fn of_rule(
    program: &Program,
    rule: FunctionId,
    spawned: &[bool],
) -> Result<Walk, Obstacle> {
    let function = &program[rule];
    let mut walk = of_effects(program, &function.effects, &[rule], function.span)?;
    walk.takes_pieces = function.parameter_types().any(Type::holds_piece);
    walk.is_spawned = spawned[walk.kind.0];
    walk.apart = match &function.body.kind {
        _ if walk.takes_pieces => Err(Obstacle::new("it takes a piece", function.span)),
        ExprKind::Rule(arms) => arms.iter().try_for_each(|arm| {
            if let Some(replacement) = &arm.replacement {
                return Err(Obstacle::new("pieces compete for a cell", replacement.span));
            }
            concerns_one_piece(program, walk.kind, &arm.pattern, arm.block.as_ref())
        }),
        _ => Err(Obstacle::new("it has no arms", function.span)),
    };
    // A removed piece has a state of its own, which is sound only if no code asks for it later.
    if !function.effects.writes.rosters.is_empty() {
        walk.apart.clone()?;
        if let Some(spawn) = find_spawn(program, rule) {
            return Err(Obstacle::new("it spawns pieces", spawn));
        }
    }
    Ok(walk)
}

/// The body of rounds that is a walk, but not one call of a rule.
pub(super) struct Body {
    pub owner: FunctionId,
    pub expr: Expr,
    /// The outer locals that it reads, in order.
    pub locals: Vec<LocalId>,
    pub walk: Walk,
}

/// Each such body, by its id. The state of its rounds is then just that of the piece.
pub(super) fn bodies(program: &Program) -> Vec<(ExprId, Body)> {
    let mut bodies = vec![];
    for (owner, function) in (0..).map(FunctionId).zip(&program.functions) {
        function.body.traverse(&mut |expr| {
            let ExprKind::Rounds(rounds) = &expr.kind else { return };
            let expr = &rounds.body;
            let (effects, locals) = (effects(program, expr), Locals::of(program, [expr]));
            let is_one_rule = matches!(expr.unbraced().kind,
                ExprKind::Call(callee, _) if matches!(program[callee].role, Role::Rule));
            if !(is_one_rule || effects.requires || effects.pays || jumps(program, expr))
                && effects.writes.rosters.is_empty()
                && locals.written.is_empty()
                && !locals.all().any(|local| function[local].ty.holds_piece())
                && let Ok(walk) = of_effects(program, &effects, &[], expr.span)
            {
                let locals = locals.all().collect();
                bodies.push((expr.id, Body { owner, expr: expr.clone(), locals, walk }));
            }
        });
    }
    bodies
}

pub(super) fn of_playing(program: &Program, site: Span) -> Result<Walk, Obstacle> {
    if let Some(keyless) = program.moves.iter().find(|each| !each.is_keyed()) {
        return Err(Obstacle::new("a move has no keys", program[keyless.function].span));
    }
    let moves: Vec<_> = program.moves.iter().map(|each| each.function).collect();
    let effects = effects_of_playing(program);
    let walk = of_effects(program, &effects, &moves, site)?;
    match culprit(program, &moves, |effects| !effects.writes.rosters.is_empty()) {
        Some(span) => Err(Obstacle::new("it spawns or removes pieces", span)),
        None => Ok(walk),
    }
}

/// The kind whose pieces each score for themselves, if that is all that `score` counts.
pub(super) fn scored_kind(program: &Program) -> Option<KindId> {
    let ExprKind::Score(arms) = &program[program.score?].body.kind else { return None };
    let kind = arms.first()?.pattern.elements().iter().find_map(|element| element.kind())?;
    let mut checks =
        arms.iter().map(|it| concerns_one_piece(program, kind, &it.pattern, Some(&it.value)));
    checks.all(|check| check.is_ok()).then_some(kind)
}

/// For each kind, whether code other than its declaration spawns it.
pub(super) fn spawned_kinds(program: &Program) -> Vec<bool> {
    let mut spawns = vec![0; program.kinds.len()];
    for function in &program.functions {
        function.body.traverse(&mut |expr| {
            spawned_by(expr).into_iter().for_each(|kind| spawns[kind.0] += 1);
        });
    }
    for step in &program.setup {
        if let Setup::Place(kind, _) = step {
            spawns[kind.0] -= 1;
        }
    }
    spawns.into_iter().map(|count| count > 0).collect()
}

/// The kind of each `spawn` that an expression is, or has in its replacements.
fn spawned_by(expr: &Expr) -> Vec<KindId> {
    let kind_of = |item: &Item| if let Item::Spawn(kind, _) = item { Some(*kind) } else { None };
    match &expr.kind {
        ExprKind::Spawn { kind, .. } => vec![*kind],
        ExprKind::Rule(arms) => arms.iter().flat_map(Arm::items).filter_map(kind_of).collect(),
        _ => vec![],
    }
}

fn of_effects(
    program: &Program,
    effects: &Effects,
    code: &[FunctionId],
    whole: Span,
) -> Result<Walk, Obstacle> {
    if let Some(&(reason, test)) = FAULTS.iter().find(|(_, test)| test(effects)) {
        return Err(Obstacle::new(reason, culprit(program, code, test).unwrap_or(whole)));
    }
    let kind = effects.writes.kinds().pop_first();
    let kind = kind.ok_or_else(|| Obstacle::new("it changes no piece", whole))?;
    Ok(Walk {
        kind,
        vars: effects.reads.vars.iter().copied().collect(),
        other_kinds: effects.reads.kinds().into_iter().filter(|&other| other != kind).collect(),
        takes_pieces: false,
        apart: Ok(()),
        is_spawned: false,
    })
}

/// Whether an arm matches one piece of `kind`, and neither it nor its `effect` can see another.
fn concerns_one_piece(
    program: &Program,
    kind: KindId,
    pattern: &Pattern,
    effect: Option<&Expr>,
) -> Result<(), Obstacle> {
    let elements = pattern.elements();
    if let Some(empty) = elements.iter().find(|element| element.occupant == Occupant::None) {
        return Err(Obstacle::new("`empty` looks at other pieces", empty.span));
    }
    if let Some(not) = elements.iter().find(|element| element.absent.contains(&kind)) {
        return Err(Obstacle::new("`not` looks at other pieces", not.span));
    }
    if let Some(run) = elements.iter().find(|element| element.run.is_some()) {
        return Err(Obstacle::new("it has a run", run.span));
    }
    if !elements.iter().filter_map(|element| element.kind()).eq([kind]) {
        return Err(Obstacle::new("an arm does not name exactly one piece", pattern.span));
    }
    let mut parts = vec![];
    pattern.children(&mut |part| parts.push(part));
    let sees_others = |effects: &Effects| effects.reads.rosters.contains(&kind);
    parts.extend(effect);
    let found = parts.iter().find_map(|part| analysis::culprit(program, part, sees_others));
    found.map_or(Ok(()), |span| Err(Obstacle::new("it looks at other pieces", span)))
}

/// The smallest part of these functions whose effects `test` holds for.
fn culprit(
    program: &Program,
    code: &[FunctionId],
    test: impl Fn(&Effects) -> bool,
) -> Option<Span> {
    let guilty = code.iter().map(|&id| &program[id]).find(|function| test(&function.effects))?;
    let is_rule = matches!(guilty.role, Role::Rule);
    let found = analysis::culprit(program, &guilty.body, &test);
    found.filter(|&span| !is_rule || span != guilty.body.span).or(Some(guilty.span))
}

/// A `spawn` in a function, or in any that it may call.
fn find_spawn(program: &Program, function: FunctionId) -> Option<Span> {
    let is_spawn = |expr: &Expr| !spawned_by(expr).is_empty();
    let reached = reachable(program, [function]);
    reached.into_iter().find_map(|it| Some(program[it].body.search(is_spawn)?.span))
}
