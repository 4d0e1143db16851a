//! An arm as the compiler describes it to the matcher: lowered, with the registers that it uses.

use std::cell::{OnceCell, RefCell};
use std::fmt;
use std::rc::Rc;

use crate::ir::{ExprId, LocalId};
use crate::pattern::{Candidates, Match, Shape, Writes, check_ways, ways_in};
use crate::source::{Result, Span};
use crate::vm::code::{Operand, Pair};
use crate::vm::plane::TrialCode;
use crate::vm::state::State;
use crate::world::{Point, Value, World};

/// The most shapes, and the most sets of candidates, that an arm remembers.
const REMEMBERED: usize = 32;

/// What register code asks the matcher to do with an arm.
#[derive(Clone, Copy, Debug)]
pub(in crate::vm) enum MatchStep {
    /// Lists its matches; if its direction comes from the match, those of its first element.
    Scan,
    /// Gives the names of the next first element. Jumps if there is none.
    NextHead,
    /// Tries the rest of the pattern from the first element in hand, along this direction or list.
    Extend(Operand),
    /// From the first elements to the whole matches that they gave.
    Extended,
    /// Gives the names of the next match that nothing has claimed. Jumps if there is none.
    Next,
    /// Takes the match in hand, and jumps.
    Take,
    /// Scans and takes, for an arm that runs no code before its replacement.
    TakeAll,
    /// The same with no block. If it only replaces cells by cells and cannot fail, no match is listed.
    TakePlainly,
    /// Gives the names of the next of its matches that was taken. Jumps if there is none.
    NextBlock,
}

pub(in crate::vm) struct ArmCode {
    /// Among the arms of its rule.
    pub index: usize,
    pub span: Span,
    pub purpose: Purpose,
    pub shape: ShapeSource,
    pub at: Option<Pair>,
    pub ways: Ways,
    /// Those that some code uses.
    pub names: Vec<(Name, Operand)>,
    pub guard: Option<Guard>,
    /// If the guard depends only on cells near `here`, their offsets. A match that it refuses is
    /// then not tried again until one of them changes.
    pub guard_reach: Option<Vec<Point>>,
    /// If a try depends only on cells, but which ones is not known, the scalars that it also reads.
    pub reviewed: Option<Vec<Operand>>,
    pub writes: Writes,
    /// Where the code leaves the values that `writes` needs.
    pub computed: Vec<Operand>,
    /// If there is a block, the names that it uses.
    pub kept: Option<Vec<Operand>>,
    pub memory: RefCell<Memory>,
}

#[derive(Clone, Copy)]
pub(in crate::vm) enum Purpose {
    Find,
    /// `contested` if another arm may match at the same place.
    Score {
        contested: bool,
    },
    /// `removes` if some block may remove a piece.
    Rule {
        removes: bool,
    },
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

/// What it takes to run the guard on its own, as a plane needs.
pub(in crate::vm) struct Guard {
    pub expr: ExprId,
    pub here: LocalId,
    /// Of the locals that it uses, in their order.
    pub registers: Vec<Operand>,
    pub on_trial: OnceCell<TrialCode>,
}

/// What an arm keeps between calls.
#[derive(Default)]
pub(in crate::vm) struct Memory {
    shapes: Vec<Rc<Shape>>,
    /// The last shape whose direction came from the match, and its first element.
    head: Option<(Rc<Shape>, Rc<Shape>)>,
    /// Where the first element fits, which serves every way for as long as that is rare.
    pub(super) firsts: Option<Candidates>,
    pub(super) is_crowded: bool,
    pub(super) candidates: Vec<Candidates>,
    /// The values of [`ArmCode::reviewed`], for which places are asleep.
    pub(super) given: Vec<Value>,
}

impl ArmCode {
    /// Equal shapes are the same `Rc`, since that is what candidates are known by.
    #[inline]
    pub fn shape(&self, state: &State) -> Rc<Shape> {
        let shape = match &self.shape {
            ShapeSource::Known(shape) => return shape.clone(),
            ShapeSource::Text(text) => Shape::of_text(state.peek(*text).str()),
            ShapeSource::Computed(shape, values) => {
                let mut shape = shape.clone();
                values.iter().for_each(|&(at, cells)| shape.include(at, &state.get(cells)));
                shape
            }
        };
        let shapes = &mut self.memory.borrow_mut().shapes;
        let known = shapes.iter().find(|known| ***known == shape).cloned();
        known.unwrap_or_else(|| remember(shapes, Rc::new(shape)).clone())
    }

    pub(super) fn head_of(&self, shape: &Rc<Shape>) -> Rc<Shape> {
        match &mut self.memory.borrow_mut().head {
            Some((whole, head)) if Rc::ptr_eq(whole, shape) => head.clone(),
            kept => kept.insert((shape.clone(), Rc::new(shape.head()))).1.clone(),
        }
    }

    /// The value of its `along`, if that is computed before any match.
    #[inline]
    pub fn along(&self, state: &State) -> Result<Value> {
        let Ways::Computed(along) = self.ways else { return Ok(Value::NOTHING) };
        let along = state.get(along);
        check_ways(&along).map(|()| along)
    }

    /// Given [`ArmCode::along`]. A first element alone is matched along `east`.
    #[inline]
    pub fn ways<'w>(&'w self, along: &'w Value) -> &'w [Point] {
        match &self.ways {
            Ways::Known(ways) => ways,
            Ways::Computed(_) => ways_in(along),
            Ways::FromMatch => &[Point::EAST],
        }
    }

    pub(super) fn forget(&self, shape: &Rc<Shape>, refused: Match, world: &World) {
        let candidates = &mut self.memory.borrow_mut().candidates;
        if let Some(them) = candidates.iter_mut().find(|them| them.are_for(shape, refused.way)) {
            them.forget(refused.here, world);
        }
    }
}

/// The oldest item makes room for the new one.
pub(super) fn remember<T>(all: &mut Vec<T>, item: T) -> &mut T {
    if all.len() == REMEMBERED {
        all.remove(0);
    }
    all.push_mut(item)
}

impl fmt::Debug for ArmCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "arm {}", self.index)?;
        let mut reach = self.guard_reach.iter().filter(|reach| !reach.is_empty());
        reach.try_for_each(|reach| write!(f, " (its guard reads {} cells)", reach.len()))
    }
}
