//! The values that every program may name without declaring them.

use super::ty::Ty;
use super::typed::{Typed, lower_all};
use crate::ir::{ExprKind, Intrinsic};
use crate::source::Span;

pub(crate) struct Constant {
    pub name: &'static str,
    pub ty: &'static str,
    pub doc: &'static str,
    pub(super) value: Value,
}

#[derive(Clone, Copy)]
pub(super) enum Value {
    /// Eighths of a turn, clockwise from north.
    Direction(usize),
    /// The first and the step between them, in the same eighths.
    Directions(usize, usize),
    Hexagonal,
    Turn(i64),
    Void,
    Board,
    Score,
    Condition(Intrinsic),
    /// A local of every match, and nothing outside one.
    OfMatch,
}

const COMPASS: [(i64, i64); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

const fn constant(
    name: &'static str,
    ty: &'static str,
    value: Value,
    doc: &'static str,
) -> Constant {
    Constant { name, ty, doc, value }
}

#[rustfmt::skip]
pub(crate) static CONSTANTS: &[Constant] = &[
    constant("north", "point", Value::Direction(0), "The direction up: `(0, -1)`."),
    constant("northeast", "point", Value::Direction(1), "The direction up and right: `(1, -1)`."),
    constant("east", "point", Value::Direction(2), "The direction to the right: `(1, 0)`."),
    constant("southeast", "point", Value::Direction(3), "The direction down and right: `(1, 1)`."),
    constant("south", "point", Value::Direction(4), "The direction down: `(0, 1)`."),
    constant("southwest", "point", Value::Direction(5), "The direction down and left: `(-1, 1)`."),
    constant("west", "point", Value::Direction(6), "The direction to the left: `(-1, 0)`."),
    constant("northwest", "point", Value::Direction(7), "The direction up and left: `(-1, -1)`."),
    constant("orthogonal", "[point]", Value::Directions(0, 2), "`[north, east, south, west]`."),
    constant("diagonal", "[point]", Value::Directions(1, 2), "The four diagonals, clockwise from `northeast`."),
    constant("compass", "[point]", Value::Directions(0, 1), "All eight directions, clockwise from `north`."),
    constant("hexagonal", "[point]", Value::Hexagonal, "The six directions of a hex grid, clockwise from `east`."),
    constant("left", "int", Value::Turn(-1), "A quarter turn anticlockwise: -1."),
    constant("ahead", "int", Value::Turn(0), "No turn: 0."),
    constant("right", "int", Value::Turn(1), "A quarter turn clockwise: 1."),
    constant("back", "int", Value::Turn(2), "A half turn: 2."),
    constant("void", "char", Value::Void, "What a place off the board reads as. It cannot be written."),
    constant("board", "grid", Value::Board, "The cells of the position. It can be assigned like a `var`."),
    constant("score", "int", Value::Score, "The sum of the `score` block's values over all its matches."),
    constant("won", "bool", Value::Condition(Intrinsic::Won), "Whether `win when` holds, and `lose when` does not."),
    constant("lost", "bool", Value::Condition(Intrinsic::Lost), "Whether `lose when` holds."),
    constant("stuck", "bool", Value::Condition(Intrinsic::Stuck), "Whether no move is legal."),
    constant("here", "point", Value::OfMatch, "In an arm or a `find`, the first cell of the match."),
    constant("way", "point", Value::OfMatch, "In an arm or a `find`, the direction in which the match runs."),
];

pub(super) fn named(name: &str) -> Option<Value> {
    CONSTANTS.iter().find(|constant| constant.name == name).map(|constant| constant.value)
}

pub(super) fn direction(eighths: usize, span: Span) -> Typed {
    let (x, y) = COMPASS[eighths];
    let coordinates = lower_all([x, y].map(|each| Typed::scalar(each, Ty::Int, span)));
    Typed::new(ExprKind::Tuple(coordinates), Ty::point(), span)
}

pub(super) fn directions(first: usize, step: usize, span: Span) -> Typed {
    let all = (first..COMPASS.len()).step_by(step).map(|eighths| direction(eighths, span));
    Typed::new(ExprKind::List(lower_all(all)), Ty::list(Ty::point()), span)
}

pub(super) fn hexagonal(span: Span) -> Typed {
    let all = [2, 4, 5, 6, 0, 1].map(|eighths| direction(eighths, span));
    Typed::new(ExprKind::List(lower_all(all)), Ty::list(Ty::point()), span)
}
