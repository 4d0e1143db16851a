//! Register code. A frame has two banks of registers: *words* for scalars and pairs of them, and
//! *values* for all else. The checker knows every type, so an op never asks which it has.

#[macro_use]
mod listing;
mod op;
mod task;

#[cfg(feature = "jit")]
pub(super) use listing::Argument;
pub(super) use op::Op;
pub(super) use task::{Alteration, Cells, PlaceEdit, PlaceRoot, Task, Term};

use super::jit::Tier;
use crate::ir::{FunctionId, Type};
use crate::source::Span;

/// A word register.
pub(super) type Word = u32;
/// The first of two word registers.
pub(super) type Pair = u32;
/// A value register.
pub(super) type Boxed = u32;
/// The index of an op; until the code is finished, that of a label.
pub(super) type Target = u32;

/// A compiled function, or a fragment of one.
pub(super) struct Routine {
    pub owner: FunctionId,
    pub ops: Vec<Op>,
    /// For each op, what its errors point at.
    pub spans: Vec<Span>,
    pub size: Extent,
    /// Comes first in its bank, so that the caller finds it where the callee's registers began.
    pub result: Operand,
    pub parameters: Vec<Operand>,
    /// Where a move starts if its arguments are known to be among its choices.
    pub unchecked_entry: Target,
    /// Whether some fast path wants to be offered each call.
    pub is_offered: bool,
    pub tier: Tier,
}

/// A number of registers in each bank.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Extent {
    pub words: u32,
    pub values: u32,
}

/// How the values of a type are held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Word,
    Pair,
    Boxed,
}

impl Class {
    pub fn of(ty: &Type) -> Class {
        let is_scalar = |ty: &Type| {
            matches!(
                ty,
                Type::Unit | Type::Never | Type::Int | Type::Bool | Type::Char | Type::Piece(_)
            )
        };
        match ty.fields() {
            [a, b] if is_scalar(&a.ty) && is_scalar(&b.ty) => Class::Pair,
            _ if is_scalar(ty) => Class::Word,
            _ => Class::Boxed,
        }
    }
}

/// Where a value is. The last two are no place to put one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operand {
    Word(Word),
    Pair(Pair),
    Boxed(Boxed),
    Var(u32),
    Constant(u32),
}

/// A collection that an op changes: a local or a `var`, or one row of it; or the table of a `memo fn`,
/// which lies among the constants.
#[derive(Clone, Copy)]
pub(super) struct Container {
    pub root: Operand,
    /// `Word::MAX` for none, which keeps an op within 32 bytes.
    row: Word,
}

impl Container {
    pub fn new(root: Operand, row: Option<Word>) -> Container {
        Container { root, row: row.unwrap_or(Word::MAX) }
    }

    fn registers(self) -> impl Iterator<Item = Operand> {
        std::iter::once(self.root).chain(self.row().map(Operand::Word))
    }

    #[inline(always)]
    pub fn row(self) -> Option<Word> {
        (self.row != Word::MAX).then_some(self.row)
    }
}
