//! "A position is a board, the pieces that stand on it, and the program's `var`s."

use std::rc::Rc;

use crate::ir::{CellType, GlobalRole, KindId, Program};
use crate::world::{Bounds, Grid, Point, Value};

#[derive(Clone)]
pub(super) struct Position {
    /// 0 x 0 if the program has none.
    pub board: Rc<Grid>,
    /// Oldest first.
    pub pieces: Vec<(PieceId, Piece)>,
    /// The `var`s, with the constants among them.
    pub globals: Vec<Value>,
    /// What the outermost move has paid. It is here since "`suppose` and `require` take it back".
    pub paid: i128,
}

/// What a piece value is. No two pieces of a run ever have the same one.
pub(super) type PieceId = i64;

/// All that a piece holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Piece {
    pub kind: KindId,
    pub pos: Point,
    pub dir: Point,
    pub fields: Vec<Value>,
}

/// A position, less which piece is which: "swapping two crates gives the same position".
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Contents {
    pub board: Rc<Grid>,
    /// Kind by kind, in the order of `every`.
    pub pieces: Vec<Piece>,
    pub vars: Vec<Value>,
}

impl Position {
    pub fn blank(program: &Program) -> Position {
        let board = Grid::from_bytes(program.board.unwrap_or(CellType::Char), 0, 0, vec![]);
        let globals = vec![Value::NOTHING; program.globals.len()];
        Position { board: Rc::new(board), pieces: vec![], globals, paid: 0 }
    }

    pub fn contents(&self, program: &Program) -> Contents {
        let pieces = self.sorted(|_| true).into_iter().map(|(_, piece)| piece.clone()).collect();
        Contents { board: self.board.clone(), pieces, vars: vars(program, &self.globals) }
    }

    /// The pieces of a kind, or those of them at a point.
    pub fn every(&self, kind: KindId, at: Option<Point>) -> Vec<PieceId> {
        let at = at.map(|at| self.board.wrap(at));
        let wanted = |piece: &Piece| piece.kind == kind && at.is_none_or(|at| piece.pos == at);
        self.sorted(wanted).into_iter().map(|&(id, _)| id).collect()
    }

    /// "In reading order, then by `dir` and fields, then the oldest first."
    pub fn sorted(&self, wanted: impl Fn(&Piece) -> bool) -> Vec<&(PieceId, Piece)> {
        let mut pieces: Vec<_> = self.pieces.iter().filter(|(_, piece)| wanted(piece)).collect();
        pieces.sort_by_key(|(id, it)| (it.kind, it.pos.y, it.pos.x, it.dir, &it.fields, *id));
        pieces
    }

    /// `None` if it "was removed or undone".
    pub fn piece(&self, id: PieceId) -> Option<&Piece> {
        self.pieces.iter().find(|(each, _)| *each == id).map(|(_, piece)| piece)
    }

    pub fn bounds_with_pieces(&self) -> Bounds {
        self.pieces.iter().fold(self.board.bounds(), |bounds, (_, it)| bounds.including(it.pos))
    }

    /// "On a torus `pos` wraps", also when the board has only just become one.
    pub fn wrap_pieces(&mut self) {
        for (_, piece) in &mut self.pieces {
            piece.pos = self.board.wrap(piece.pos);
        }
    }
}

pub(super) fn vars(program: &Program, globals: &[Value]) -> Vec<Value> {
    let vars = program.globals.iter().zip(globals).filter(|(it, _)| it.role == GlobalRole::Var);
    vars.map(|(_, value)| value.clone()).collect()
}
