//! Compares a text with constants once, before a loop in which it stays the same.

use super::Compiler;
use crate::analysis::Locals;
use crate::ir::{Case, Comparison, Expr, ExprKind, LocalId};
use crate::vm::code::{Op, Word};

/// The loop may never come to them.
const MOST_FOR_A_LOOP: usize = 16;

impl Compiler<'_> {
    /// Compiles a loop by `compile`, after the tests that can be taken out of it.
    pub(super) fn hoisting(&mut self, whole: &Expr, compile: impl FnOnce(&mut Self)) {
        let (outer, mut tests) = (self.hoisted.len(), vec![]);
        whole.traverse(&mut |expr| match &expr.kind {
            ExprKind::Compare(Comparison::Equal | Comparison::NotEqual, a, b) => {
                tests.extend(test(a, b));
            }
            ExprKind::Match { subject, cases } => {
                cases.iter().for_each(|(case, _)| case_tests(subject, case, &mut tests));
            }
            _ => {}
        });
        if !tests.is_empty() {
            let Locals { read, written } = Locals::of(self.program, [whole]);
            tests.retain(|(local, text)| {
                read.contains(local) && !written.contains(local) && self.outcome(text).is_none()
            });
        }
        for (local, text) in tests.into_iter().take(MOST_FOR_A_LOOP) {
            let (to, a, b) = (self.words(1), self.local(local), self.operand(text));
            self.emit(Op::Compare { comparison: Comparison::Equal, to, a, b });
            self.hoisted.push((text.id, to));
        }
        compile(self);
        self.hoisted.truncate(outer);
    }

    /// The word that tells whether this literal equals what it is compared with, if there is one.
    pub(super) fn outcome(&self, text: &Expr) -> Option<Word> {
        self.hoisted.iter().find(|(id, _)| *id == text.id).map(|&(_, word)| word)
    }
}

fn test<'e>(subject: &Expr, text: &'e Expr) -> Option<(LocalId, &'e Expr)> {
    match (&subject.kind, &text.kind) {
        (ExprKind::Local(local), ExprKind::Text(_)) => Some((*local, text)),
        _ => None,
    }
}

fn case_tests<'e>(subject: &Expr, case: &'e Case, tests: &mut Vec<(LocalId, &'e Expr)>) {
    match case {
        Case::Equal(text) => tests.extend(test(subject, text)),
        Case::Either(cases) => cases.iter().for_each(|case| case_tests(subject, case, tests)),
        _ => {}
    }
}
