//! How far from `here` a guard reads. `board[here + north] == '#' or around('o', diagonal) > 1`
//! reaches five cells, and its answer at a place stands until one of those is written.

use super::acts::{Act, own_acts};
use crate::ir::{
    Binding, Clause, Expr, ExprKind, Intrinsic, LocalId, Operator, Pattern, Program, Type,
};
use crate::world::{Point, Value};

/// The offsets from `here` of the cells that a pattern's guard reads, if nothing else that can
/// change has a say in it. `constant` gives the values that are known already.
pub(crate) fn guard_reach(
    program: &Program,
    pattern: &Pattern,
    constant: &dyn Fn(&Expr) -> Option<Value>,
) -> Option<Vec<Point>> {
    let (here, own) = (pattern.here, pattern.locals().collect());
    let mut reach = Reach { program, constant, here, own, directions: vec![], offsets: vec![] };
    reach.add(pattern.guard.as_ref()?).map(|()| reach.offsets)
}

struct Reach<'r> {
    program: &'r Program,
    constant: &'r dyn Fn(&Expr) -> Option<Value>,
    here: LocalId,
    /// The locals of the pattern and of the guard itself.
    own: Vec<LocalId>,
    /// The names that comprehensions give to the points of constant lists.
    directions: Vec<(LocalId, Vec<Point>)>,
    offsets: Vec<Point>,
}

impl Reach<'_> {
    fn add(&mut self, expr: &Expr) -> Option<()> {
        let mut is_near = true;
        match &expr.kind {
            ExprKind::Index(board, p) | ExprKind::In(p, board) if board.is_board() => {
                return self.offsets_of(p).map(|offsets| self.offsets.extend(offsets));
            }
            ExprKind::Intrinsic(Intrinsic::Around, args) if self.is_here(&args[0]) => {
                // The eight that `around` takes by default include the six of a hex board.
                let is_default = args[2].ty == Type::Unit;
                self.offsets.extend(if is_default {
                    Point::RING.to_vec()
                } else {
                    self.points(&args[2])?
                });
                return self.add(&args[1]);
            }
            ExprKind::Comprehension { clauses, .. } => {
                for clause in clauses {
                    if let Clause::For(Binding::Local(name), items) = clause {
                        self.directions.extend(self.points(items).map(|all| (*name, all)));
                    }
                }
            }
            _ => {}
        }
        own_acts(self.program, expr, |act| match act {
            Act::Declare(local) => self.own.push(local),
            Act::ReadLocal(local) | Act::WriteLocal(local) => is_near &= self.own.contains(&local),
            Act::Call(callee) => {
                let effects = &self.program[callee].effects;
                is_near &= effects.reads.is_empty() && effects.writes.is_empty() && !effects.random;
            }
            _ => is_near &= matches!(act, Act::Constant(_) | Act::Fail(_) | Act::Jump),
        });
        expr.children(&mut |part| is_near = is_near && self.add(part).is_some());
        is_near.then_some(())
    }

    fn is_here(&self, expr: &Expr) -> bool {
        matches!(expr.kind, ExprKind::Local(local) if local == self.here)
    }

    /// The offsets from `here` that `place` may have.
    fn offsets_of(&self, place: &Expr) -> Option<Vec<Point>> {
        let (operator, step) = match &place.kind {
            _ if self.is_here(place) => return Some(vec![Point::ZERO]),
            ExprKind::Arithmetic(operator, here, step) if self.is_here(here) => (*operator, step),
            _ => return None,
        };
        let steps = match step.kind {
            ExprKind::Local(name) => self.directions.iter().find(|it| it.0 == name)?.1.clone(),
            _ => self.points(step)?,
        };
        Some(steps.into_iter().map(|d| if operator == Operator::Add { d } else { -d }).collect())
    }

    /// A constant point, or list of them.
    fn points(&self, expr: &Expr) -> Option<Vec<Point>> {
        match (self.constant)(expr)? {
            Value::Point(point) => Some(vec![point]),
            Value::List(list) if list.points().len() == list.len() => Some(list.points().to_vec()),
            _ => None,
        }
    }
}
