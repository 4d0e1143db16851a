//! The instructions that are run outside the machine's loop.

use std::rc::Rc;
use std::sync::Arc;

use super::listing::Argument;
use super::{Boxed, Operand, Pair, Word};
use crate::builtins::Builtin;
use crate::ir::{FunctionId, GlobalId, KindId, Operator, Special, Template, Type};
use crate::source::{Diagnostic, Span};
use crate::vm::matcher::{ArmCode, Demands, MatchStep};
use crate::vm::rounds::{Repeated, Schedule};
use crate::world::CellSet;

type Operands = Vec<Operand>;
type Terms = Vec<Term>;
type Declared = &'static Builtin;
type Words = &'static str;

instructions! {
    enum Task {
        /// Around a `find` or the `score`; a rule call opens its own.
        OpenMatching,
        CloseMatching,
        Match { step: MatchStep, arm: Rc<ArmCode> },
        /// Jumps over the code of patterns that are compiled inline, unless it may run.
        MatchInline { demands: Demands },
        /// Makes a rule's replacements. Jumps if the call is only being explained.
        Apply,
        /// Stands in for a condition while a guard is tried on a plane's background.
        Guess { to: Word },

        EnterSuppose,
        /// The op after it is where an illegal move goes on, and is otherwise jumped over.
        EnterMove,
        /// Makes the innermost move illegal.
        Refuse,
        /// Notes that the move is illegal whatever its arguments.
        Bar,
        EnterRule,
        LeaveRule { changed: Word },
        /// Closes any other scope.
        Leave,

        /// Jumps if there is to be no round.
        BeginRounds { schedule: Rc<Schedule> },
        /// Jumps if a fast path ran all the rounds that were left.
        OfferRounds { body: Repeated, args: Operands },
        /// `repeat` needs none.
        StartRound,
        /// Jumps if there is to be another.
        EndRound,
        EndRounds { to: Option<Operand> },

        Builtin { to: Operand, builtin: Declared, args: Operands, types: Vec<Type> },
        /// Lists what a built-in would change in its first argument, or jumps if that is much.
        FewChanges { to: Operand, args: Operands },
        /// `stamp` in place. Jumps if it has done so, as it does in all common cases.
        Stamp { grid: Boxed, shape: Operand, at: Pair },
        Range { to: Operand, start: Word, end: Word, inclusive: bool },
        Slice { to: Operand, items: Operand, indices: Operand },
        /// The same by a range.
        Part { to: Operand, items: Operand, start: Word, end: Word, inclusive: bool },
        /// Fails as `Part` would, ahead of a `Rebuild`.
        CheckPart { items: Operand, start: Word, end: Word, inclusive: bool },
        /// Gives a list a new value, which is made of parts of itself and of other lists.
        Rebuild { root: PlaceRoot, path: Operands, terms: Terms },
        /// Drops a part of a local that is not read again, if it is there.
        Release { root: Boxed, path: Operands },
        /// The same as `Part`, in place.
        Cut { items: Boxed, start: Word, end: Word, inclusive: bool },
        /// `+=` and its like on a text, a list or a tuple.
        Update { operator: Operator, to: Boxed, by: Operand },
        /// Fills `holes` from a text. Jumps if that does not fit, unless it `must`.
        TakeApart { text: Operand, template: Arc<Template>, holes: Operands, must: bool },
        Format { to: Operand, parts: Operands, types: Vec<Type> },
        /// A set's items or a map's keys, as a list.
        Items { to: Operand, of: Operand, sorted: bool },
        /// A map's values, in no order.
        Values { to: Operand, of: Operand },
        /// The pairs that a built-in would list, as a list for each field.
        Unzip { firsts: Boxed, seconds: Boxed, count: Word, of: Special, args: Operands, sorted: bool },
        /// The items that a built-in chooses among and the indices of its first choice, or jumps.
        FirstChoice { items: Boxed, indices: Boxed, of: Special, args: Operands },
        /// Jumps if there is another.
        NextChoice { items: Boxed, indices: Boxed, of: Special },
        /// Lists the chosen items.
        Choose { to: Boxed, items: Boxed, indices: Boxed },
        /// The corners of a grid's points, or jumps if it has none. If it may have holes, `holed` is true
        /// and `held` is the grid.
        Survey { min: Pair, max: Pair, holed: Word, held: Boxed, grid: Operand },
        Edit { place: PlaceEdit },

        Board { to: Operand },
        BoardSize { to: Pair },
        SetBoard { board: Operand },
        LoadPicture { picture: Operand },
        Around { to: Word, here: Pair, cells: Cells, directions: Operand },
        Every { to: Operand, kind: KindId, at: Option<Pair> },
        /// Makes room for so many spawns at once.
        ExpectPieces { kind: KindId, count: usize },
        Remove { kind: KindId, piece: Word },
        View { to: Operand },

        Print { parts: Operands, types: Vec<Type> },
        Random { to: Operand, items: Operand },
        Play { to: Operand, moves: Operand, span: Span },
        Solve { to: Operand },
        Reachable { to: Operand, function: FunctionId, args: Operands },
        OnCheapest { to: Operand, function: FunctionId, args: Operands },
        Ways { to: Operand },
        Solutions { to: Operand, limit: Word },
        GuessBoard { to: Operand },
        /// The open cells, or what the one `at` a point may hold.
        PutChoices { to: Operand, at: Option<Pair> },
        /// Whether a cell holds a blank that is not among its values.
        HasBlank { to: Word },
        Pay { amount: Word },
        Stuck { to: Word },
        Fail { message: Operand, at: Option<Pair> },
        /// A run-time error whose message is `before` and a value as its literal.
        Complain { before: Words, value: Operand, ty: Type, help: Words },
        /// The error for unpacking a list that has not so many items.
        WrongLength { list: Operand, wanted: usize },
        Error { error: Diagnostic },
    }
}

/// Cell values to test for.
#[derive(Debug)]
pub(in crate::vm) enum Cells {
    Known(CellSet),
    Computed(Operand),
}

#[derive(Clone, Copy, Debug)]
pub(in crate::vm) enum Term {
    /// A slice of the list itself, by its start and its end.
    Own {
        ends: Pair,
        inclusive: bool,
    },
    Other(Operand),
}

/// A change at the end of a path into a value.
#[derive(Debug)]
pub(in crate::vm) struct PlaceEdit {
    pub root: PlaceRoot,
    pub path: Vec<Operand>,
    pub alteration: Alteration,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::vm) enum PlaceRoot {
    Local(Boxed),
    /// One whose edits some `settle` or `loops` has to know of.
    LoggedLocal(Boxed),
    Var(GlobalId),
    Field {
        kind: KindId,
        piece: Word,
        field: usize,
    },
}

#[derive(Clone, Copy, Debug)]
pub(in crate::vm) enum Alteration {
    Set(Operand),
    /// `+=` and its like on a text, a list or a tuple.
    Update(Operator, Operand),
    Push(Operand),
    Pop {
        to: Operand,
    },
    PopMin {
        to: Operand,
    },
    Add {
        item: Operand,
        changed: Word,
    },
    Remove {
        item: Operand,
        changed: Word,
    },
    /// Takes the path's last key out of its map.
    Unset {
        changed: Word,
    },
}
