//! A move's *handle* is how a player takes hold of it: where on the board it is made, and where it
//! goes from there. It is worked out from the move's parameters.

use hashbrown::HashSet;

use crate::ir::{Function, KindId, MoveId, Program, Type};
use crate::source::Result;
use crate::vm::{Machine, MoveCall};
use crate::world::{Grid, Piece, Point, Position, Value};

/// A board with more cells is not searched for the values that a move takes.
const SEARCHED_CELLS: u128 = 1 << 20;

/// What a parameter stands for on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Meaning {
    Place,
    Piece(KindId),
    /// Any cell that holds the value, such as a car's letter.
    CellValue,
    /// A column or a row, with the number that the program gives the first: 0 or 1.
    Column(i64),
    Row(i64),
    Direction,
}

/// A parameter's index, and its meaning.
type Parameter = (usize, Meaning);

#[derive(Clone, Debug, Default)]
struct Handle {
    /// Together they say where the move is made.
    origin: Vec<Parameter>,
    /// A direction, or a second place.
    target: Option<Parameter>,
}

/// Where a move goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    Way(Point),
    Place(Point),
}

/// The handle of each move. It is `None` until a position first offers that move.
pub(super) struct Handles(Vec<Option<Handle>>);

impl Handles {
    pub fn new(program: &Program) -> Handles {
        Handles(vec![None; program.moves.len()])
    }

    /// Works out the handles of the moves that this position offers for the first time.
    pub fn learn(&mut self, machine: &mut Machine, board: &Grid) -> Result<()> {
        if self.0.iter().all(Option::is_some) {
            return Ok(());
        }
        let program = machine.program;
        for calls in machine.candidate_moves()?.chunk_by(|one, next| one.id == next.id) {
            let function = &program[program[calls[0].id].function];
            let meaning = |index| Some((index, meaning(program, function, index, board, calls)?));
            let meanings = (0..function.parameters).filter_map(meaning);
            self.0[calls[0].id.0].get_or_insert_with(|| Handle::new(meanings.collect()));
        }
        Ok(())
    }

    /// The moves that are made at a place on the board, in the order declared.
    pub fn pointed(&self) -> Vec<MoveId> {
        self.moves(|handle| !handle.origin.is_empty()).collect()
    }

    /// The move that the arrow keys make.
    pub fn steered(&self) -> Option<MoveId> {
        let is_steered = |handle: &Handle| matches!(handle.target, Some((_, Meaning::Direction)));
        self.moves(|handle| handle.origin.is_empty() && is_steered(handle)).next()
    }

    /// Whether the move picks something up, to take it somewhere.
    pub fn has_target(&self, id: MoveId) -> bool {
        self.0[id.0].as_ref().is_some_and(|handle| handle.target.is_some())
    }

    /// Whether what the move picks up is still the same thing afterwards, as a place is not.
    pub fn stays_held(&self, id: MoveId) -> bool {
        let mut origin = self.0[id.0].iter().flat_map(|handle| &handle.origin);
        origin.any(|(_, it)| matches!(it, Meaning::Piece(_) | Meaning::CellValue))
    }

    pub fn is_at(&self, call: &MoveCall, p: Point, position: &Position) -> bool {
        let Some(Handle { origin, .. }) = &self.0[call.id.0] else { return false };
        let agrees = |&(index, meaning): &Parameter| match (meaning, &call.args[index]) {
            (Meaning::CellValue, arg) => arg.int() == position.board.get(p),
            (Meaning::Column(first), arg) => arg.int().checked_sub(first) == Some(p.x),
            (Meaning::Row(first), arg) => arg.int().checked_sub(first) == Some(p.y),
            (_, arg) => place(meaning, arg, position) == p,
        };
        !origin.is_empty() && origin.iter().all(agrees)
    }

    pub fn aim(&self, call: &MoveCall, position: &Position) -> Option<Aim> {
        let (index, meaning) = self.0[call.id.0].as_ref()?.target?;
        let p = place(meaning, &call.args[index], position);
        Some(if meaning == Meaning::Direction { Aim::Way(p) } else { Aim::Place(p) })
    }

    fn moves(&self, is_wanted: impl Fn(&Handle) -> bool) -> impl Iterator<Item = MoveId> {
        (0..self.0.len()).filter(move |&id| self.0[id].as_ref().is_some_and(&is_wanted)).map(MoveId)
    }
}

impl Handle {
    fn new(parameters: Vec<Parameter>) -> Handle {
        let is_place = |(_, it): &Parameter| matches!(it, Meaning::Place | Meaning::Piece(_));
        let is_line = |(_, it): &Parameter| matches!(it, Meaning::Column(_) | Meaning::Row(_));
        let parameters = || parameters.iter().copied();
        let mut origin: Vec<_> = parameters().filter(is_line).collect();
        if origin.is_empty() {
            origin.extend(parameters().find(|(_, meaning)| *meaning != Meaning::Direction));
        }
        let is_target = |it: &Parameter| is_place(it) || it.1 == Meaning::Direction;
        Handle { target: parameters().find(|it| is_target(it) && !origin.contains(it)), origin }
    }
}

fn place(meaning: Meaning, arg: &Value, position: &Position) -> Point {
    match meaning {
        Meaning::Piece(kind) => position.pieces[kind.0].pos(Piece::from_int(arg.int()).slot),
        _ => arg.point(),
    }
}

/// Guesses from a parameter's type and values, or from its name, as between a row and a column.
fn meaning(
    program: &Program,
    function: &Function,
    index: usize,
    board: &Grid,
    calls: &[MoveCall],
) -> Option<Meaning> {
    let (name, ty) = (&*function.locals[index].name, &function.locals[index].ty);
    let args = || calls.iter().map(|call| &call.args[index]);
    let first_line = |lines: usize| {
        let counts_from_one =
            args().all(|arg| arg.int() > 0) && args().any(|arg| arg.int() == lines as i64);
        i64::from(counts_from_one)
    };
    match (ty, name) {
        (Type::Piece(kind), _) => Some(Meaning::Piece(*kind)),
        _ if ty.is_point() => {
            let could_be_direction = args().all(|arg| arg.point().direction_name().is_some());
            let is_no_place = args().any(|arg| !board.contains(arg.point()))
                || !program[function.choices()[index]].effects.reads.board
                || ["d", "dir", "direction", "way"].contains(&name);
            let is_direction = could_be_direction && is_no_place;
            Some(if is_direction { Meaning::Direction } else { Meaning::Place })
        }
        (Type::Int, "x" | "col" | "column") => Some(Meaning::Column(first_line(board.width()))),
        (Type::Int, "y" | "row") => Some(Meaning::Row(first_line(board.height()))),
        _ if *ty == board.cell_type().ty() && board.live_count() <= SEARCHED_CELLS => {
            let mut values = HashSet::new();
            board.for_each_live(|_, cell| _ = values.insert(cell));
            args().all(|arg| values.contains(&arg.int())).then_some(Meaning::CellValue)
        }
        _ => None,
    }
}
