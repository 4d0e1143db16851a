//! The ops that inner loops are made of.

use super::listing::Argument;
use super::{Boxed, Container, Extent, Operand, Pair, Target, Task, Word};
use crate::ir::{Comparison, FunctionId, GlobalId, KindId};
use crate::world::{Nesting, Point};

type Operands = Box<[Operand]>;

instructions! {
    /// Each writes `to` only after it has read the rest.
    #[repr(u8)]
    enum Op {
        Load { to: Word, value: i64 },
        LoadPair { to: Pair, value: Point },
        Copy { to: Word, from: Word },
        MakePair { to: Pair, x: Word, y: Word },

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
        /// Adds to a sum that wraps. The pair's second word counts the wraps, up less down.
        Accumulate { sum: Pair, term: Word },
        Min { to: Word, a: Word, b: Word },
        Max { to: Word, a: Word, b: Word },
        Abs { to: Word, a: Word },
        Sign { to: Word, a: Word },
        And { to: Word, a: Word, b: Word },
        Or { to: Word, a: Word, b: Word },
        Xor { to: Word, a: Word, b: Word },
        AddPairs { to: Pair, a: Pair, b: Pair },
        SubtractPairs { to: Pair, a: Pair, b: Pair },
        AddConstantPair { to: Pair, a: Pair, b: Point },
        ScalePair { to: Pair, a: Pair, b: Word },
        TurnPair { to: Pair, a: Pair, b: Word },
        /// The same for a piece's `dir`, which is an error on a hex board.
        TurnDir { dir: Pair, turn: Word },
        /// The top left and bottom right corners of `box(a, b)`.
        Corners { min: Pair, max: Pair, a: Pair, b: Pair },

        Jump { target: Target },
        IfEqual { a: Word, b: Word, target: Target },
        IfNotEqual { a: Word, b: Word, target: Target },
        IfLess { a: Word, b: Word, target: Target },
        IfLessOrEqual { a: Word, b: Word, target: Target },
        /// Every comparison with a constant: the range from `low` wraps round past the largest int.
        IfWithin { a: Word, target: Target, low: i64, span: u64 },
        IfPairsEqual { a: Pair, b: Pair, when: bool, target: Target },
        /// The ops that close a loop spend fuel, so that the run can be stopped.
        Loop { target: Target },
        NextInRange { counter: Word, last: Word, target: Target },
        /// Of a list or a text.
        NextItem { to: Operand, items: Operand, cursor: Word, target: Target },
        /// In no order.
        NextPiece { to: Word, cursor: Word, target: Target, kind: KindId },
        /// The callee's registers begin at `window`. `wanted`: the result is used.
        Call { wanted: bool, window: Extent, function: FunctionId },
        Return,

        Cell { to: Word, at: Pair },
        OnBoard { to: Word, at: Pair },
        WriteCell { at: Pair, cell: Word },
        OnlyPiece { to: Word, kind: KindId },
        CountPieces { to: Word, kind: KindId, at: Option<Pair> },
        Pos { to: Pair, piece: Word, kind: KindId },
        Dir { to: Pair, piece: Word, kind: KindId },
        PieceField { to: Operand, piece: Word, field: u32, kind: KindId },
        SetPos { piece: Word, pos: Pair, kind: KindId },
        SetDir { piece: Word, dir: Pair, kind: KindId },
        SetField { piece: Word, field: u32, from: Operand, kind: KindId },
        /// The piece's fields are in the value registers from `fields` on.
        Spawn { to: Word, at: Pair, facing: Pair, fields: u32, kind: KindId },
        SetVar { from: Operand, var: GlobalId },

        Clone { to: Operand, from: Operand },
        Move { to: Boxed, from: Boxed },
        /// Lets go of values, so that a later change to them need not copy.
        Clear { first: Boxed, count: u32 },
        MakeTuple { to: Operand, fields: Operands },
        /// Makes a tuple of scalars from a word for each of its leaves: see `world::packed`.
        Pack { to: Boxed, nesting: Nesting, leaves: Operands },
        /// Puts the leaves of such a tuple, from the `first` on, in words.
        Unpack { first: u8, tuple: Operand, nesting: Nesting, to: Operands },
        MakeList { to: Operand, items: Operands },
        Compare { comparison: Comparison, to: Word, a: Operand, b: Operand },
        Contains { to: Word, items: Operand, item: Operand },
        Length { to: Word, items: Operand },
        /// How many items of a set are `shared` with another, or else how many are not.
        Overlap { shared: bool, to: Word, set: Operand, other: Operand },
        /// A grid's width and height.
        Size { to: Pair, grid: Operand },
        /// The first or last item of a stored list, a set or a map's keys. Jumps if there is one.
        End { is_first: bool, to: Operand, items: Operand, target: Target },
        Field { to: Operand, tuple: Operand, index: u32 },
        ListItem { to: Operand, list: Operand, index: Word },
        /// Fails as `rows[row]` would, ahead of a `RowItem`.
        CheckRow { rows: Operand, row: Word },
        /// `rows[row][index]`, without taking hold of the row.
        RowItem { to: Operand, rows: Operand, row: Word, index: Word },
        GridCell { to: Word, grid: Operand, at: Pair },
        /// Jumps if it has listed them, as it does in all common cases.
        Neighbours { to: Boxed, grid: Operand, at: Pair, dirs: Operand, target: Target },
        /// Jumps if the map has the key.
        Lookup { to: Operand, map: Operand, key: Operand, target: Target },
        /// The number that stands for an argument in the keys of a `memo fn`. The constants from `table` on
        /// are a map of all so far, the last argument, and its number.
        Intern { to: Word, table: u32, item: Operand },
        /// Jumps if changes to a `var` have to go through the journal.
        IfRecording { target: Target },
        StoreItem { list: Container, index: Word, item: Operand },
        StoreCell { grid: Container, at: Pair, cell: Word },
        StoreKey { map: Container, key: Operand, item: Operand },
        Push { list: Container, item: Operand },
        Pop { to: Operand, list: Container },
        Insert { to: Word, set: Container, item: Operand },
        /// From a set or a map.
        Remove { to: Word, table: Container, key: Operand },
        PopMin { to: Operand, set: Container },

        /// All that is too large or too rare to be worth a place in the loop.
        Task { target: Target, task: Box<Task> },
    }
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
            | Op::End { target, .. }
            | Op::Neighbours { target, .. }
            | Op::Lookup { target, .. }
            | Op::IfRecording { target }
            | Op::Task { target, .. } => Some(target),
            _ => None,
        }
    }
}
