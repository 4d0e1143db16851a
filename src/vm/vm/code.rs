//! Register code. A frame has two banks of registers: plain words for scalars and pairs of them,
//! and values for all else.

use super::Task;
use crate::ir::{Comparison, FunctionId, GlobalId, KindId, Type};
use crate::source::Span;
use crate::vm::matcher::LoneRule;
use crate::world::Point;

/// A word register; for a pair, the first of two.
pub(in crate::vm) type Word = u32;
/// A value register.
pub(in crate::vm) type Boxed = u32;
/// The index of an op; until the code is finished, that of a label.
pub(in crate::vm) type Target = u32;

/// Compiled code that can be called: a function or a fragment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Routine(pub(in crate::vm) usize);

impl From<FunctionId> for Routine {
    fn from(id: FunctionId) -> Routine {
        Routine(id.0)
    }
}

pub(in crate::vm) struct Code {
    /// The function that this is, or is a fragment of.
    pub owner: FunctionId,
    /// The last never falls through.
    pub ops: Vec<Op>,
    pub spans: Vec<Span>,
    pub size: Extent,
    /// Comes first in its bank, so that the caller finds it where the callee's registers began.
    pub result: Operand,
    pub parameters: Vec<Operand>,
    /// Where a move starts if its arguments are known to be among its choices.
    pub unchecked_entry: Target,
    /// Of a rule that may be called with no frame.
    pub lone: Option<LoneRule>,
}

/// A number of registers in each bank.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::vm) struct Extent {
    pub words: u32,
    pub values: u32,
}

/// How the values of a type are held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::vm) enum Class {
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

/// Where a value is. The last two are only read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::vm) enum Operand {
    Word(Word),
    Pair(Word),
    Boxed(Boxed),
    Var(u32),
    Constant(u32),
}

/// A collection that an op changes: a local or a `var`, or one row of it.
#[derive(Clone, Copy)]
pub(in crate::vm) struct Spot {
    pub root: Operand,
    /// `Word::MAX` for none, which keeps an op within 32 bytes.
    row: Word,
}

impl Spot {
    pub fn new(root: Operand, row: Option<Word>) -> Spot {
        Spot { root, row: row.unwrap_or(Word::MAX) }
    }

    #[inline(always)]
    pub fn row(self) -> Option<Word> {
        (self.row != Word::MAX).then_some(self.row)
    }
}

/// The ops that inner loops are made of. Each writes `to` only after it has read the rest.
#[rustfmt::skip]
#[repr(u8)]
pub(in crate::vm) enum Op {
    Load { to: Word, value: i64 },
    LoadPair { to: Word, value: Point },
    Copy { to: Word, from: Word },
    MakePair { to: Word, x: Word, y: Word },

    Add { to: Word, a: Word, b: Word },
    Subtract { to: Word, a: Word, b: Word },
    Multiply { to: Word, a: Word, b: Word },
    Divide { to: Word, a: Word, b: Word },
    Remainder { to: Word, a: Word, b: Word },
    AddConstant { to: Word, a: Word, b: i64 },
    MultiplyConstant { to: Word, a: Word, b: i64 },
    /// These two take a positive constant.
    DivideConstant { to: Word, a: Word, b: i64 },
    RemainderConstant { to: Word, a: Word, b: i64 },
    Min { to: Word, a: Word, b: Word },
    Max { to: Word, a: Word, b: Word },
    Abs { to: Word, a: Word },
    Sign { to: Word, a: Word },
    AddPairs { to: Word, a: Word, b: Word },
    SubtractPairs { to: Word, a: Word, b: Word },
    AddConstantPair { to: Word, a: Word, b: Point },
    ScalePair { to: Word, a: Word, b: Word },
    TurnPair { to: Word, a: Word, b: Word },

    Jump { target: Target },
    IfEqual { a: Word, b: Word, target: Target },
    IfNotEqual { a: Word, b: Word, target: Target },
    IfLess { a: Word, b: Word, target: Target },
    IfLessOrEqual { a: Word, b: Word, target: Target },
    /// Every comparison with a constant: the range from `low` wraps round past the largest int.
    IfWithin { a: Word, target: Target, low: i64, span: u64 },
    IfPairsEqual { a: Word, b: Word, when: bool, target: Target },
    /// The ops that close a loop spend fuel, so that the run can be stopped.
    Loop { target: Target },
    NextInRange { counter: Word, last: Word, target: Target },
    /// Of a list or a text.
    NextItem { to: Operand, items: Operand, cursor: Word, target: Target },
    /// In no order.
    NextPiece { to: Word, cursor: Word, target: Target, kind: KindId },
    Call { wanted: bool, window: Extent, routine: Routine },
    Return,

    Cell { to: Word, at: Word },
    OnBoard { to: Word, at: Word },
    WriteCell { at: Word, cell: Word },
    OnlyPiece { to: Word, kind: KindId },
    Pos { to: Word, piece: Word, kind: KindId },
    Dir { to: Word, piece: Word, kind: KindId },
    PieceField { to: Operand, piece: Word, field: u32, kind: KindId },
    SetPos { piece: Word, pos: Word, kind: KindId },
    SetDir { piece: Word, dir: Word, kind: KindId },
    Spawn { to: Word, at: Word, facing: Option<Word>, fields: Boxed, kind: KindId },
    SetVar { from: Operand, var: GlobalId },

    Clone { to: Operand, from: Operand },
    Move { to: Boxed, from: Boxed },
    /// Lets go of values, so that a later change to them need not copy.
    Clear { first: Boxed, count: u32 },
    MakeTuple { to: Operand, fields: Box<[Operand]> },
    MakeList { to: Operand, items: Box<[Operand]> },
    Compare { comparison: Comparison, to: Word, a: Operand, b: Operand },
    Contains { to: Word, items: Operand, item: Operand },
    Length { to: Word, items: Operand },
    Field { to: Operand, tuple: Operand, index: u32 },
    ListItem { to: Operand, list: Operand, index: Word },
    /// `rows[row][index]`, without taking hold of the row.
    RowItem { to: Operand, rows: Operand, row: Word, index: Word },
    GridCell { to: Word, grid: Operand, at: Word },
    /// Jumps if the map has the key.
    Lookup { to: Operand, map: Operand, key: Operand, target: Target },
    /// Jumps if changes to a `var` have to go through the journal.
    IfRecording { target: Target },
    StoreItem { list: Spot, index: Word, item: Operand },
    StoreCell { grid: Spot, at: Word, cell: Word },
    StoreKey { map: Spot, key: Operand, item: Operand },
    Push { list: Spot, item: Operand },
    Pop { to: Operand, list: Spot },
    Insert { to: Word, set: Spot, item: Operand },

    /// All that is too large or too rare to be worth a place in the loop.
    Task { target: Target, task: Box<Task> },
}

const _: () = assert!(size_of::<Op>() <= 32);

impl Op {
    pub fn target_mut(&mut self) -> Option<&mut Target> {
        match self {
            Op::Jump { target }
            | Op::IfEqual { target, .. }
            | Op::IfNotEqual { target, .. }
            | Op::IfLess { target, .. }
            | Op::IfLessOrEqual { target, .. }
            | Op::IfWithin { target, .. }
            | Op::IfPairsEqual { target, .. }
            | Op::Loop { target }
            | Op::NextInRange { target, .. }
            | Op::NextItem { target, .. }
            | Op::NextPiece { target, .. }
            | Op::Lookup { target, .. }
            | Op::IfRecording { target }
            | Op::Task { target, .. } => Some(target),
            _ => None,
        }
    }
}
