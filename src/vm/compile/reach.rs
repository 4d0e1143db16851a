//! How far from `here` a guard reads.

use super::Compiler;
use crate::ir::{
    Along, Binding, Clause, Expr, ExprKind, GlobalRole, Intrinsic, LocalId, Occupant, Operator,
    Pattern,
};
use crate::world::{Point, Value};

struct Survey<'s> {
    compiler: &'s Compiler<'s>,
    pattern: &'s Pattern,
    /// The names that comprehensions give to the points of constant lists.
    directions: Vec<(LocalId, Vec<Point>)>,
    offsets: Vec<Point>,
}

impl Compiler<'_> {
    /// The offsets from `here` of the cells that a plain pattern's guard reads, if nothing else that
    /// can change has a say in it. To be asked before the pattern's names are declared.
    pub(super) fn guard_reach(&self, pattern: &Pattern) -> Option<Vec<Point>> {
        let is_plain =
            pattern.elements().iter().all(|it| it.occupant == Occupant::Any && it.run.is_none());
        if !self.fast_paths || !is_plain || matches!(pattern.along, Along::FromMatch(_)) {
            return None;
        }
        let mut survey = Survey { compiler: self, pattern, directions: vec![], offsets: vec![] };
        survey.is_local(pattern.guard.as_ref()?).then_some(survey.offsets)
    }
}

impl Survey<'_> {
    fn is_local(&mut self, expr: &Expr) -> bool {
        let (compiler, is_board) = (self.compiler, |it: &Expr| matches!(it.kind, ExprKind::Board));
        let is_allowed = match &expr.kind {
            ExprKind::Index(board, p) | ExprKind::In(p, board) if is_board(board) => {
                return self.offsets_of(p).map(|offsets| self.offsets.extend(offsets)).is_some();
            }
            ExprKind::Intrinsic(Intrinsic::Around, args) => {
                let offsets = self.constant_points(&args[2]);
                offsets.map(|offsets| self.offsets.extend(offsets)).is_some()
                    && self.is_here(&args[0])
            }
            ExprKind::Comprehension { clauses, .. } => {
                for clause in clauses {
                    if let Clause::For(Binding::Local(name), items) = clause {
                        self.directions.extend(self.constant_points(items).map(|all| (*name, all)));
                    }
                }
                true
            }
            // Only what is outside the pattern has a register yet.
            ExprKind::Local(local) => compiler.locals[local.0].is_none(),
            ExprKind::Global(id) => compiler.program[*id].role != GlobalRole::Var,
            ExprKind::Call(callee, _) => {
                let effects = &compiler.program[*callee].effects;
                effects.reads.is_empty() && effects.writes.is_empty() && !effects.random
            }
            ExprKind::Board
            | ExprKind::OnlyPiece(_)
            | ExprKind::Every { .. }
            | ExprKind::Attribute(..)
            | ExprKind::Find { .. }
            | ExprKind::Intrinsic(..)
            | ExprKind::Suppose(_) => false,
            _ => expr.places().is_empty(),
        };
        let mut is_local = is_allowed;
        expr.children(&mut |part| is_local = is_local && self.is_local(part));
        is_local
    }

    fn is_here(&self, expr: &Expr) -> bool {
        matches!(expr.kind, ExprKind::Local(local) if local == self.pattern.here)
    }

    /// What `place` may be, less `here`.
    fn offsets_of(&self, place: &Expr) -> Option<Vec<Point>> {
        let (operator, step) = match &place.kind {
            _ if self.is_here(place) => return Some(vec![Point::ZERO]),
            ExprKind::Arithmetic(operator @ (Operator::Add | Operator::Subtract), here, step)
                if self.is_here(here) =>
            {
                (*operator, step)
            }
            _ => return None,
        };
        let steps = match step.kind {
            ExprKind::Local(name) => self.directions.iter().find(|it| it.0 == name)?.1.clone(),
            _ => vec![self.compiler.constant_pair(step)?],
        };
        Some(steps.into_iter().map(|d| if operator == Operator::Add { d } else { -d }).collect())
    }

    fn constant_points(&self, list: &Expr) -> Option<Vec<Point>> {
        match self.compiler.constant(list)? {
            Value::List(list) if list.points().len() == list.len() => Some(list.points().to_vec()),
            _ => None,
        }
    }
}
