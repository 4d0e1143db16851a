//! Whether a rule is a cellular automaton: one-cell arms that read only the cell's value, `around`
//! counts and what stays fixed while the rule runs. Also whether `score` needs only the values.

use crate::analysis::{Locals, effects, jumps, own_effects};
use crate::fast::one_cell::{only_cell, written_by};
use crate::ir::*;
use crate::vm::Obstacle;

/// An arm of a rule or of `score` that matches one cell, wherever it is.
pub(super) struct CellArm<'p> {
    /// The arm matches a cell that holds one of these or, if `negated`, none of them.
    pub values: &'p [Expr],
    pub negated: bool,
    pub pattern: &'p Pattern,
    pub guard: Option<Formula<'p>>,
    /// What it writes or scores; `None` if it keeps the cell.
    pub result: Option<Formula<'p>>,
}

/// An expression whose value follows from the cell's value and some counts.
pub(super) struct Formula<'p> {
    pub expr: &'p Expr,
    pub counts: Vec<Count<'p>>,
}

/// A call of `around`, whose arguments follow from the cell's value alone.
pub(super) struct Count<'p> {
    pub call: &'p Expr,
    pub cells: &'p Expr,
    pub directions: &'p Expr,
}

/// Whether the program also has patterns of other forms. Their matches are kept up to date write by
/// write, and must be sought anew after each call that the kernel makes.
pub(super) fn has_other_patterns(program: &Program) -> bool {
    let has_one = |expr: &Expr| expr.patterns().iter().any(|it| only_cell(it).is_err());
    program.functions.iter().any(|function| function.body.search(has_one).is_some())
}

/// The arms of a rule that is an automaton, or of a `score` that counts no neighbours.
pub(super) fn cell_arms(
    program: &Program,
    owner: FunctionId,
) -> Result<Vec<CellArm<'_>>, Obstacle> {
    let function = &program[owner];
    let read =
        |pattern, result, is_rule| Reader { program, function, pattern, is_rule }.arm(result);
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

/// Looks through the expressions of one arm.
struct Reader<'p> {
    program: &'p Program,
    pattern: &'p Pattern,
    function: &'p Function,
    /// A rule's table lasts while the board changes, but `score` is worked out afresh each time.
    is_rule: bool,
}

impl<'p> Reader<'p> {
    fn arm(self, result: Option<&'p Expr>) -> Result<CellArm<'p>, Obstacle> {
        let (values, negated) = only_cell(self.pattern)?;
        values.iter().try_for_each(|value| self.look(value, &mut vec![]))?;
        let formula = |expr| {
            let mut counts = vec![];
            self.look(expr, &mut counts).map(|()| Formula { expr, counts })
        };
        let guard = self.pattern.guard.as_ref().map(formula).transpose()?;
        let result = result.map(formula).transpose()?;
        Ok(CellArm { values, negated, pattern: self.pattern, guard, result })
    }

    /// Gathers the counts in `expr`, or finds the first part that reads what no table can hold.
    fn look(&self, expr: &'p Expr, counts: &mut Vec<Count<'p>>) -> Result<(), Obstacle> {
        let refuse = |reason| Err(Obstacle::new(reason, expr.span));
        match &expr.kind {
            ExprKind::Intrinsic(Intrinsic::Around, args) if self.is_rule => {
                let (cells, directions) = (self.argument(&args[1])?, self.argument(&args[2])?);
                counts.push(Count { call: expr, cells, directions });
                return Ok(());
            }
            // `fail` fails whatever it reads, and the VM reports the error.
            ExprKind::Fail { .. }
                if !effects(self.program, expr).random && !jumps(self.program, expr) =>
            {
                return Ok(());
            }
            ExprKind::Local(local) if *local == self.pattern.here => {
                return refuse("an arm depends on where its cell is");
            }
            _ => {}
        }
        let effects = own_effects(self.program, expr);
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
        let mut counts = vec![];
        self.look(expr, &mut counts)?;
        let is_known = |local: LocalId| {
            local.0 < self.function.parameters || self.pattern.locals().any(|it| it == local)
        };
        if counts.is_empty()
            && Locals::of(self.program, [expr]).all().all(is_known)
            && !jumps(self.program, expr)
        {
            return Ok(expr);
        }
        Err(Obstacle::new("what `around` counts depends on more than the cell", expr.span))
    }
}
