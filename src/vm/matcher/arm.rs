//! An arm as the compiler describes it to the matcher.

use std::cell::RefCell;
use std::rc::Rc;

use super::Shape;
use super::candidates::Candidates;
use super::scanner::Match;
use crate::ir::KindId;
use crate::source::Span;
use crate::vm::vm::{Operand, Word};
use crate::world::{Point, World};

pub(in crate::vm) struct ArmCode {
    /// Among the arms of its rule.
    pub index: usize,
    pub span: Span,
    pub shape: ShapeSource,
    pub at: Option<Word>,
    pub ways: Ways,
    /// Those that some code uses.
    pub names: Vec<(Name, Operand)>,
    pub purpose: Purpose,
    /// If the guard depends only on cells near `here`, the offsets of those outside the pattern. A
    /// match that it refuses is then not tried again until one of them changes.
    pub guard_reach: Option<Vec<Point>>,
    pub memory: RefCell<Memory>,
}

/// What an arm keeps between calls.
#[derive(Default)]
pub(in crate::vm) struct Memory {
    pub(super) shapes: Vec<Rc<Shape>>,
    /// The last shape whose direction came from the match, and its first element.
    pub(super) head: Option<(Rc<Shape>, Rc<Shape>)>,
    /// Where the first element fits, which serves every way for as long as that is rare.
    pub(super) firsts: Option<Candidates>,
    pub(super) is_crowded: bool,
    pub(super) candidates: Vec<Candidates>,
}

pub(in crate::vm) enum ShapeSource {
    Known(Rc<Shape>),
    /// Still lacks these values, each for the element of that index.
    Computed(Shape, Vec<(usize, Operand)>),
    Text(Operand),
}

pub(in crate::vm) enum Ways {
    Known(Vec<Point>),
    /// A direction, or a list of them.
    Computed(Operand),
    FromMatch,
}

#[derive(Clone, Copy)]
pub(in crate::vm) enum Name {
    Here,
    Way,
    /// Of the element of this index.
    Piece(usize),
    Value(usize),
}

pub(in crate::vm) enum Purpose {
    Find,
    /// `contested` if another arm may match at the same place.
    Score {
        contested: bool,
    },
    Rule {
        outputs: Vec<Output>,
        /// The replacement's span, and its cells less those of runs and of a named text.
        replacement: Option<(Span, usize)>,
        /// If there is a block, the names that it uses.
        kept: Option<Vec<Operand>>,
        /// Whether some block may remove a piece.
        removes: bool,
    },
}

/// An item of a replacement that is not `_`.
pub(in crate::vm) struct Output {
    /// As if every run were empty.
    pub step: Point,
    pub put: Put,
}

#[derive(Clone, Copy)]
pub(in crate::vm) enum Put {
    Cell(i64),
    ComputedCell(Word),
    ComputedPiece(KindId, Word),
    /// The value or values that the element of this index matched.
    CellsOf(usize),
    PiecesOf(usize, KindId),
    Text(Operand),
}

impl ArmCode {
    #[inline]
    pub(super) fn outputs(&self) -> &[Output] {
        if let Purpose::Rule { outputs, .. } = &self.purpose { outputs } else { &[] }
    }

    pub(super) fn forget(&self, shape: &Rc<Shape>, refused: &Match, world: &World) {
        let candidates = &mut self.memory.borrow_mut().candidates;
        if let Some(them) = candidates.iter_mut().find(|them| them.are_for(shape, refused.way)) {
            them.forget(refused.here, world);
        }
    }
}
