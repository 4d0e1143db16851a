//! Values that are known while compiling.

use super::Compiler;
use super::expression::types_of;
use crate::builtins::{self, Body, Builtin, Call};
use crate::ir::{BuiltinId, Expr, ExprKind, GlobalRole, Operator, Special, Type};
use crate::vm::code::{Class, Op, Operand};
use crate::world::{IntRange, List, Value, arithmetic};

/// Looking no deeper keeps compiling a long chain linear.
const FOLDING_DEPTH: u32 = 6;

impl Compiler<'_> {
    /// The value of `expr`, if it is made of literals and constants. What would be an error is left for
    /// the run, which may never get there.
    pub(super) fn constant(&self, expr: &Expr) -> Option<Value> {
        self.folded(expr, FOLDING_DEPTH)
    }

    pub(super) fn constant_int(&self, expr: &Expr) -> Option<i64> {
        if let Value::Int(int) = self.constant(expr)? { Some(int) } else { None }
    }

    pub(super) fn hole(&self, expr: &Expr) -> Option<Operand> {
        self.holes.iter().find(|(hole, _)| *hole == expr.id).map(|&(_, given)| given)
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

    fn folded(&self, expr: &Expr, depth: u32) -> Option<Value> {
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
            ExprKind::Compare(comparison, a, b) if a.ty == Type::Text => {
                comparison.holds(part(a)?.cmp(&part(b)?)).into()
            }
            ExprKind::Builtin(BuiltinId { special: Some(special), .. }, args)
                if matches!(special, Special::Width | Special::Height | Special::Len) =>
            {
                match (special, part(&args[0])?) {
                    (Special::Width, Value::Grid(grid)) => grid.sound().ok()?.width().into(),
                    (Special::Height, Value::Grid(grid)) => grid.sound().ok()?.height().into(),
                    (_, Value::List(list)) if !list.is_lazy() => list.len().into(),
                    _ => return None,
                }
            }
            ExprKind::Builtin(id @ BuiltinId { special: Some(Special::Bounds), .. }, args) => {
                let grid = part(&args[0])
                    .filter(|it| matches!(it, Value::Grid(it) if it.background().is_none()))?;
                value_of(builtins::get(*id), &[grid], &types_of(args))?
            }
            ExprKind::Builtin(id, args)
                if args.iter().chain([expr]).all(|it| Class::of(&it.ty) != Class::Boxed) =>
            {
                let values = args.iter().map(number).collect::<Option<Vec<_>>>()?;
                value_of(builtins::get(*id), &values, &types_of(args))?
            }
            ExprKind::Negate(a) => {
                arithmetic::apply(Operator::Multiply, number(a)?, Value::Int(-1)).ok()?
            }
            ExprKind::Arithmetic(Operator::Add, a, b) if matches!(expr.ty, Type::List(_)) => {
                let short =
                    |it| part(it).filter(|it| matches!(it, Value::List(it) if it.len() <= 32));
                let b = short(b)?;
                arithmetic::apply(Operator::Add, short(a)?, b).ok()?
            }
            ExprKind::Arithmetic(operator, a, b) => {
                let b = number(b)?;
                arithmetic::apply(*operator, number(a)?, b).ok()?
            }
            _ => return None,
        })
    }
}

/// What a built-in gives for scalars or points, unless it fails.
pub(super) fn value_of(builtin: &Builtin, args: &[Value], types: &[Type]) -> Option<Value> {
    let Body::Native(body) = builtin.body else { return None };
    body(Call { args, types, threads: Some(1) }).ok()
}
