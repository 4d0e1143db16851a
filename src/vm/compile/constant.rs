//! Values that are known while compiling.

use super::Compiler;
use crate::ir::{Expr, ExprKind, GlobalRole, Operator};
use crate::vm::vm::{Op, Operand};
use crate::world::{IntRange, List, Point, Value, arithmetic};

/// Looking no deeper keeps compiling a long chain linear.
const FOLDING_DEPTH: u32 = 6;

impl Compiler<'_> {
    pub(super) fn constant(&self, expr: &Expr) -> Option<Value> {
        self.folded(expr, FOLDING_DEPTH)
    }

    pub(super) fn constant_int(&self, expr: &Expr) -> Option<i64> {
        if let Value::Int(int) = self.constant(expr)? { Some(int) } else { None }
    }

    pub(super) fn constant_pair(&self, expr: &Expr) -> Option<Point> {
        if let Value::Point(pair) = self.constant(expr)? { Some(pair) } else { None }
    }

    /// What would be an error is left for the run, which may never get there.
    fn folded(&self, expr: &Expr, depth: u32) -> Option<Value> {
        if self.hole(expr).is_some() {
            return None;
        }
        let part = |part: &Expr| self.folded(part, depth.checked_sub(1)?);
        let number = |expr| part(expr).filter(|it| matches!(it, Value::Int(_) | Value::Point(_)));
        Some(match &expr.kind {
            ExprKind::Scalar(int) => Value::Int(*int),
            ExprKind::Text(text) => Value::from(&**text),
            ExprKind::Global(id) if self.program[*id].role != GlobalRole::Var => {
                self.world.global(*id).clone()
            }
            ExprKind::Tuple(fields) => {
                Value::tuple(fields.iter().map(part).collect::<Option<Vec<_>>>()?)
            }
            ExprKind::List(items) => items.iter().map(part).collect::<Option<List>>()?.into(),
            ExprKind::Range { start, end, inclusive } => {
                List::Range(IntRange::new(part(start)?.int(), part(end)?.int(), *inclusive)).into()
            }
            ExprKind::Item(tuple, index) => part(tuple)?.field(*index),
            ExprKind::Negate(operand) => {
                let mut value = number(operand)?;
                arithmetic::update(Operator::Multiply, &mut value, &Value::Int(-1)).ok()?;
                value
            }
            ExprKind::Arithmetic(operator, a, b) => {
                let (mut b, mut a) = (number(b)?, number(a)?);
                if let (Value::Int(_), Value::Point(_)) = (&a, &b) {
                    std::mem::swap(&mut a, &mut b);
                }
                arithmetic::update(*operator, &mut a, &b).ok()?;
                a
            }
            _ => return None,
        })
    }

    pub(super) fn hole(&self, expr: &Expr) -> Option<Operand> {
        self.holes.iter().find(|(hole, _)| std::ptr::eq(*hole, expr)).map(|&(_, given)| given)
    }

    pub(super) fn pooled(&mut self, value: impl Into<Value>) -> Operand {
        self.constants.push(value.into());
        Operand::Constant(self.constants.len() as u32 - 1)
    }

    pub(super) fn load(&mut self, to: Operand, value: impl Into<Value>) {
        match (to, value.into()) {
            (Operand::Word(to), Value::Int(value)) => self.emit(Op::Load { to, value }),
            (Operand::Pair(to), Value::Point(value)) => self.emit(Op::LoadPair { to, value }),
            (_, value) => {
                let from = self.pooled(value);
                self.emit(Op::Clone { to, from });
            }
        }
    }
}
