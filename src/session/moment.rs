//! A position between two entries. Each entry is a program of its own, so the position is carried
//! from one to the next.

use std::rc::Rc;

use foldhash::HashMap;

use super::changes::identity;
use crate::ir::{Global, GlobalId, GlobalRole, Program};
use crate::world::{Grid, Position, Value};

#[derive(Clone)]
pub(super) struct Moment {
    /// The program whose ids the position goes by.
    pub program: Rc<Program>,
    pub position: Position,
    /// By global: whether it has its value. Each is evaluated when first needed.
    pub is_known: Vec<bool>,
    /// False while the position waits for an input.
    pub has_started: bool,
    pub generator: u64,
}

impl Moment {
    pub fn before_start(program: Rc<Program>, seed: u64) -> Self {
        let (position, is_known) = (Position::blank(&program), vec![false; program.globals.len()]);
        Self { program, position, is_known, has_started: false, generator: seed }
    }

    /// The same moment in another program, with whatever the two declare alike.
    pub fn carried_to(&self, program: Rc<Program>) -> Self {
        let old = &*self.program;
        let mut carried = Self::before_start(program.clone(), self.generator);
        carried.has_started = self.has_started;
        if self.has_started {
            carried.position.board = self.position.board.clone();
            carried.position.marks = self.position.marks.clone();
            carried.position.givens = self.position.givens.clone();
        }
        for (kind, pieces) in program.kinds.iter().zip(&mut carried.position.pieces) {
            let wanted = identity(&program, kind.span);
            if let Some(index) = old.kinds.iter().position(|it| identity(old, it.span) == wanted) {
                pieces.clone_from(&self.position.pieces[index]);
            }
        }
        let values: HashMap<_, _> =
            self.known().map(|(global, value)| (identity(old, global.span), value)).collect();
        for (index, global) in program.globals.iter().enumerate() {
            if let Some(&value) = values.get(&identity(&program, global.span)) {
                carried.define(GlobalId(index), value.clone());
            }
        }
        carried
    }

    /// The globals that have their values.
    pub fn known(&self) -> impl Iterator<Item = (&Global, &Value)> {
        let globals = self.program.globals.iter().enumerate();
        globals.filter_map(|(index, global)| Some((global, self.value(GlobalId(index))?)))
    }

    pub fn define(&mut self, id: GlobalId, value: Value) {
        (self.position.globals[id.0], self.is_known[id.0]) = (value, true);
    }

    pub fn value(&self, id: GlobalId) -> Option<&Value> {
        self.is_known[id.0].then(|| &self.position.globals[id.0])
    }

    /// Keeps the position that a machine reached. Its grids stop pointing into the input, which is
    /// a file of that machine alone.
    pub fn keep(&mut self, position: Position) {
        self.position = position;
        let grids = self.position.globals.iter_mut().filter_map(|value| match value {
            Value::Grid(grid) => Some(grid),
            _ => None,
        });
        for grid in grids.chain([&mut self.position.board]).filter(|grid| grid.origin.is_some()) {
            Rc::make_mut(grid).origin = None;
        }
    }

    pub fn vars(&self) -> impl Iterator<Item = GlobalId> {
        let globals = (0..self.program.globals.len()).map(GlobalId);
        globals.filter(|&id| self.program[id].role == GlobalRole::Var && self.is_known[id.0])
    }

    /// Whether there is anything to draw.
    pub fn has_picture(&self) -> bool {
        self.program.board.is_some() || self.position.pieces.iter().any(|kind| kind.len() > 0)
    }

    /// Whether there is anything to show.
    pub fn has_anything(&self) -> bool {
        self.has_picture() || self.vars().next().is_some()
    }

    /// Whether the board, a piece or a `var` is not as it was earlier in the same program.
    pub fn differs_from(&self, earlier: &Moment) -> bool {
        self.vars().any(|id| self.value(id) != earlier.value(id))
            || self.position.pieces != earlier.position.pieces
            || self.position.board != earlier.position.board
    }

    /// Roughly the bytes that it keeps alive, if it shares nothing.
    pub fn weight(&self) -> usize {
        let of_grid = |grid: &Grid| match grid.background() {
            None => grid.width() * grid.height(),
            Some(_) => usize::try_from(grid.live_count().saturating_mul(16)).unwrap_or(usize::MAX),
        };
        let of_var = |id: GlobalId| match &self.position.globals[id.0] {
            Value::Int(_) | Value::Point(_) | Value::Packed(..) | Value::Tuple(_) => 0,
            Value::Grid(grid) => of_grid(grid),
            collection => collection.len().saturating_mul(16),
        };
        let code = 600 * self.program.functions.len();
        let pieces = self.position.pieces.iter().map(|kind| 32 * kind.len());
        pieces
            .chain([code])
            .chain(self.vars().map(of_var))
            .fold(of_grid(&self.position.board), usize::saturating_add)
    }
}
