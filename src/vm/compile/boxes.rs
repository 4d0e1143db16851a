//! `for p in box(a, b)` and `p in box(a, b)`, which need only the corners and make no list.

use super::iteration::Body;
use super::{Compiler, Label};
use crate::ir::{Binding, BuiltinId, Expr, ExprKind, Special, Type};
use crate::vm::code::{Op, Operand, Pair};

/// A call of `box`.
#[derive(Clone, Copy)]
pub(super) struct BoxCall<'e> {
    call: &'e Expr,
    corners: &'e [Expr],
}

impl BoxCall<'_> {
    pub fn of(call: &Expr) -> Option<BoxCall<'_>> {
        match &call.kind {
            ExprKind::Builtin(BuiltinId { special: Some(Special::Box), .. }, corners) => {
                Some(BoxCall { call, corners })
            }
            _ => None,
        }
    }
}

impl<'c> Compiler<'c> {
    pub(super) fn for_each_in_box(
        &mut self,
        binding: &Binding,
        points: BoxCall,
        body: Body<'_, 'c>,
    ) {
        let corners = self.corners(points);
        self.scan_box(binding, corners, &mut |_, _, _| {}, body);
    }

    /// Declares the locals of a loop's binding, for a point that will be in `p`.
    pub(super) fn bind_point(&mut self, binding: &Binding, p: Pair) {
        match binding {
            Binding::Local(local) => self.locals[local.0] = Some(Operand::Pair(p)),
            _ => binding.locals().into_iter().for_each(|local| _ = self.declare(local)),
        }
    }

    /// Loops over a box that is not empty. `filter` jumps to its label for a point that is left out.
    pub(super) fn scan_box(
        &mut self,
        binding: &Binding,
        (min, max): (Pair, Pair),
        filter: &mut dyn FnMut(&mut Self, Pair, Label),
        body: Body<'_, 'c>,
    ) {
        let p = self.words(2);
        self.bind_point(binding, p);
        let [next, exit] = [self.label(), self.label()];
        self.emit(Op::Copy { to: p + 1, from: min + 1 });
        let row = self.label_here().0;
        self.emit(Op::Copy { to: p, from: min });
        let cell = self.label_here().0;
        filter(self, p, next);
        self.scoped(|c| c.unpack(binding, Operand::Pair(p), &Type::point()));
        body(self, next, exit);
        self.place(next);
        self.emit(Op::NextInRange { counter: p, last: max, target: cell });
        self.emit(Op::NextInRange { counter: p + 1, last: max + 1, target: row });
        self.place(exit);
    }

    /// Jumps if `p in points` is `when`.
    pub(super) fn branch_in_box(&mut self, p: &Expr, points: BoxCall, when: bool, label: Label) {
        let p = self.operand_before(p, &[points.call]);
        let (p, (min, max), other) = (self.as_pair(p), self.corners(points), self.label());
        let target = if when { other.0 } else { label.0 };
        for axis in 0..2 {
            self.emit(Op::IfLess { a: p + axis, b: min + axis, target });
            self.emit(Op::IfLess { a: max + axis, b: p + axis, target });
        }
        if when {
            self.jump(label);
        }
        self.place(other);
    }

    fn corners(&mut self, BoxCall { call, corners }: BoxCall) -> (Pair, Pair) {
        let (min, max) = (self.words(2), self.words(2));
        self.scoped_at(call.span, |c| {
            let (a, b) = c.two_pairs(&corners[0], &corners[1]);
            c.emit(Op::Corners { min, max, a, b });
        });
        (min, max)
    }
}
