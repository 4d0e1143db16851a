//! Whether a rule is a cellular automaton: one-cell arms that read only the cell's value, `around`
//! counts and what stays fixed while the rule runs. Also whether `score` needs only the values.

use super::Obstacle;
use crate::ir::*;

pub(crate) struct Automaton {
    /// The constants and `var`s on which, with its arguments, the rule's table depends.
    pub fixed: Vec<GlobalId>,
    /// Whether the program also has patterns of other forms. Their matches are kept up to date
    /// write by write, and must be sought anew after each call that the kernel makes.
    pub shares_board: bool,
}

/// An arm of a rule or of `score` that matches one cell, wherever it is.
pub(crate) struct CellArm<'p> {
    /// It matches a cell that holds one of these or, if `negated`, none.
    pub values: &'p [Expr],
    pub negated: bool,
    /// The outer locals of its formulas: the parameters, `here`, `way`, and the cell's name if it
    /// has one.
    pub locals: Vec<LocalId>,
    pub guard: Option<Formula<'p>>,
    /// What it writes or scores; `None` if it keeps the cell.
    pub result: Option<Formula<'p>>,
}

/// An expression whose value follows from the cell's value and some counts.
pub(crate) struct Formula<'p> {
    pub expr: &'p Expr,
    pub counts: Vec<Count<'p>>,
}

/// A call of `around`, whose arguments follow from the cell's value alone.
pub(crate) struct Count<'p> {
    pub call: &'p Expr,
    pub cells: &'p Expr,
    pub directions: &'p Expr,
}

pub(crate) fn analyse(program: &Program, rule: FunctionId) -> Result<Automaton, Obstacle> {
    cell_arms(program, rule)?;
    let Effects { constants, reads, .. } = &program[rule].effects;
    let fixed = constants.iter().chain(&reads.vars).copied().collect();
    let has_other_pattern = |expr: &Expr| expr.patterns().iter().any(|it| only_cell(it).is_err());
    let mut bodies = program.functions.iter().map(|function| &function.body);
    Ok(Automaton { fixed, shares_board: bodies.any(|it| it.search(has_other_pattern).is_some()) })
}

/// The arms of a rule that is an automaton, or of a `score` that counts no neighbours.
pub(crate) fn cell_arms(
    program: &Program,
    owner: FunctionId,
) -> Result<Vec<CellArm<'_>>, Obstacle> {
    let function = &program[owner];
    let read = |pattern, result, is_rule| {
        let parameters = (0..function.parameters).map(LocalId);
        Reader::new(program, pattern, parameters, is_rule).arm(result)
    };
    match &function.body.kind {
        _ if program.board.is_none() => Err(Obstacle::new("there is no board", function.span)),
        ExprKind::Rule(arms) => {
            arms.iter().map(|arm| read(&arm.pattern, written_by(arm, program)?, true)).collect()
        }
        ExprKind::Score(arms) => {
            arms.iter().map(|arm| read(&arm.pattern, Some(&arm.value), false)).collect()
        }
        _ => Err(Obstacle::new("it has no arms", function.span)),
    }
}

/// The value that a rule's arm gives its cell, unless it keeps it.
fn written_by<'p>(arm: &'p Arm, program: &Program) -> Result<Option<&'p Expr>, Obstacle> {
    only_cell(&arm.pattern)?;
    match (arm.items(), &arm.block) {
        (_, Some(block)) if Effects::of(block, program).prints => {
            Err(Obstacle::new("an arm prints", block.span))
        }
        (_, Some(block)) => Err(Obstacle::new("an arm has a block", block.span)),
        ([Item::Keep], _) => Ok(None),
        ([Item::Write(value)], _) => Ok(Some(value)),
        _ => Err(Obstacle::new("an arm's replacement is not one value", arm.span)),
    }
}

/// The values that the one cell of a pattern is tested for, and whether it must hold none of them.
fn only_cell(pattern: &Pattern) -> Result<(&[Expr], bool), Obstacle> {
    let [element @ Element { run: None, .. }] = pattern.elements() else {
        return Err(Obstacle::new("an arm matches more than one cell", pattern.span));
    };
    let (Occupant::Any, CellTest::Values { values, negated, .. }) =
        (element.occupant, &element.cell)
    else {
        return Err(Obstacle::new("an arm looks at pieces", element.span));
    };
    match (&pattern.at, pattern.along.expr()) {
        (Some(at), _) => Err(Obstacle::new("an arm is tried at one place", at.span)),
        (_, Some(along)) => Err(Obstacle::new("an arm has directions", along.span)),
        _ => Ok((values, *negated)),
    }
}

/// Looks through the expressions of one arm.
struct Reader<'p> {
    program: &'p Program,
    pattern: &'p Pattern,
    locals: Vec<LocalId>,
    /// A rule's table lasts while the board changes, but `score` is worked out afresh each time.
    is_rule: bool,
}

impl<'p> Reader<'p> {
    fn new(
        program: &'p Program,
        pattern: &'p Pattern,
        parameters: impl Iterator<Item = LocalId>,
        is_rule: bool,
    ) -> Self {
        Reader { program, pattern, locals: parameters.chain(pattern.locals()).collect(), is_rule }
    }

    fn arm(self, result: Option<&'p Expr>) -> Result<CellArm<'p>, Obstacle> {
        let (values, negated) = only_cell(self.pattern)?;
        values.iter().try_for_each(|value| self.look(value, &mut vec![]))?;
        let formula = |expr| {
            let mut counts = vec![];
            self.look(expr, &mut counts).map(|()| Formula { expr, counts })
        };
        let guard = self.pattern.guard.as_ref().map(formula).transpose()?;
        let result = result.map(formula).transpose()?;
        Ok(CellArm { values, negated, locals: self.locals, guard, result })
    }

    /// Gathers the counts in `expr`, or finds the first part that reads what no table can hold.
    fn look(&self, expr: &'p Expr, counts: &mut Vec<Count<'p>>) -> Result<(), Obstacle> {
        let refuse = |reason| Err(Obstacle::new(reason, expr.span));
        let effects = match &expr.kind {
            ExprKind::Intrinsic(Intrinsic::Around, args) if self.is_rule => {
                let (cells, directions) = (self.argument(&args[1])?, self.argument(&args[2])?);
                counts.push(Count { call: expr, cells, directions });
                return Ok(());
            }
            // It fails whatever it reads, and the interpreter words the error.
            ExprKind::Fail { .. } if !Effects::of(expr, self.program).random && !jumps(expr) => {
                return Ok(());
            }
            ExprKind::Local(local) if *local == self.pattern.here => {
                return refuse("an arm depends on where its cell is");
            }
            ExprKind::Call(callee, _) => self.program[*callee].effects.clone(),
            ExprKind::Board
            | ExprKind::OnlyPiece(_)
            | ExprKind::Every { .. }
            | ExprKind::Attribute(..)
            | ExprKind::Suppose(_)
            | ExprKind::Intrinsic(..)
            | ExprKind::Find { .. } => Effects::of(expr, self.program),
            _ => Effects::default(),
        };
        if effects.random {
            return refuse("an arm calls `random`");
        } else if effects.supposes {
            return refuse("an arm tries out other positions");
        } else if self.is_rule && effects.reads.board {
            return refuse("an arm reads the board other than by `around`");
        } else if self.is_rule && !effects.reads.kinds().is_empty() {
            return refuse("an arm looks at pieces");
        }
        let mut found = Ok(());
        expr.children(&mut |child| found = found.clone().and_then(|()| self.look(child, counts)));
        found
    }

    /// An argument of `around`, which must be known before the formula around it runs.
    fn argument(&self, expr: &'p Expr) -> Result<&'p Expr, Obstacle> {
        let (mut counts, mut known) = (vec![], self.locals.clone());
        self.look(expr, &mut counts)?;
        expr.traverse(&mut |part| known.extend(declared_by(part)));
        let is_unknown = |local: &LocalId| !known.contains(local);
        let uses_unknown = |part: &Expr| match &part.kind {
            ExprKind::Local(local) => is_unknown(local),
            _ => (part.places().iter())
                .any(|place| matches!(&place.root, Root::Local(local) if is_unknown(local))),
        };
        if counts.is_empty() && expr.search(uses_unknown).is_none() && !jumps(expr) {
            return Ok(expr);
        }
        Err(Obstacle::new("what `around` counts depends on more than the cell", expr.span))
    }
}

fn jumps(expr: &Expr) -> bool {
    expr.search(|part| matches!(part.kind, ExprKind::Break | ExprKind::Continue)).is_some()
}

/// The locals that `expr` declares itself, not through its parts.
fn declared_by(expr: &Expr) -> Vec<LocalId> {
    match &expr.kind {
        ExprKind::Let(binding, _) | ExprKind::For { binding, .. } => binding.locals(),
        ExprKind::Comprehension { clauses, .. } => {
            let declared = |clause: &Clause| match clause {
                Clause::For(binding, _) => binding.locals(),
                Clause::If(_) => vec![],
            };
            clauses.iter().flat_map(declared).collect()
        }
        _ => vec![],
    }
}
