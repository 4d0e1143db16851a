//! The position, and the [`World`] through which every change to it goes.

use std::mem;
use std::rc::Rc;

use super::change_log::ChangeLog;
use super::journal::{Change, Journal};
use super::occupancy::{END, Occupancy};
use super::{Bounds, Edit, Grid, List, LogCursor, Marks, Piece, PieceState, Pieces, Point, Value};
use crate::ir::{CellType, GlobalId, KindId, Program};
use crate::source::{Diagnostic, Result, limits};

/// A kind with no more slots than this is searched, not indexed.
const FEW_PIECES: usize = 4;

/// A board, the pieces on it and the `var`s. Cloning shares the board and the values.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Position {
    /// By id. Includes the constants, which are the same in every position of a run.
    pub globals: Vec<Value>,
    /// By kind.
    pub pieces: Vec<Pieces>,
    /// 0 x 0 if the program has none.
    pub board: Rc<Grid>,
    /// Like the constants, they are the same in every position of a run.
    pub marks: Rc<Marks>,
    /// With `fill`, the board as it was after `start`, whose blanks are the open cells.
    pub givens: Option<Rc<Grid>>,
}

/// A position that is being played on: every change keeps the journal and the indexes up to date.
#[derive(Debug)]
pub(crate) struct World {
    pub(super) position: Position,
    pub(super) journal: Journal,
    pub(super) fingerprint: Fingerprint,
    pub(super) log: ChangeLog,
    /// By kind. Each is built when a piece of that kind is first looked for by its place.
    pub(super) occupancy: Vec<Option<Occupancy>>,
    pub(super) last_stamp: u32,
    /// The sum of what `pay` was given, stopping at the most that it holds. It is no part of the
    /// position, but a rollback puts it back too.
    pub paid: u64,
    /// Whether rule calls tell the journal which arms they use.
    pub notes_arms: bool,
}

/// An incremental hash of the cells and of the pieces' places and directions. It can show at no
/// cost that two positions differ, but never that they are the same.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Fingerprint {
    /// Sums are comparable only within one era, which ends when the board is replaced whole.
    era: u64,
    sum: u64,
}

/// Where a value that can be edited lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Holder {
    Var(GlobalId),
    Field { kind: KindId, slot: u32, field: usize },
}

impl Fingerprint {
    #[inline]
    pub fn surely_differs(self, other: Fingerprint) -> bool {
        self.era == other.era && self.sum != other.sum
    }

    #[inline]
    fn add(&mut self, salt: usize, p: Point, times: i64) {
        let product = u128::from(p.folded() ^ 0x243f_6a88_85a3_08d3)
            * u128::from(0x9e37_79b9_7f4a_7c15 ^ (salt as u64) << 20);
        let mixed = (product >> 64) as u64 ^ product as u64;
        self.sum = self.sum.wrapping_add(mixed.wrapping_mul(times as u64));
    }

    #[inline]
    fn add_place(&mut self, kind: KindId, pos: Point, times: i64) {
        self.add(2 * kind.0 + 1, pos, times);
    }

    #[inline]
    fn add_dir(&mut self, kind: KindId, dir: Point, times: i64) {
        if dir != Point::NORTH {
            self.add(2 * kind.0 + 2, dir, times);
        }
    }
}

impl Position {
    /// Before anything is set up.
    pub fn blank(program: &Program) -> Position {
        let board = Grid::from_bytes(program.board.unwrap_or(CellType::Char), 0, 0, vec![]);
        Position {
            pieces: program.kinds.iter().map(|kind| Pieces::new(kind.fields.len())).collect(),
            globals: vec![Value::NOTHING; program.globals.len()],
            board: Rc::new(board),
            marks: Rc::default(),
            givens: None,
        }
    }

    pub fn piece_places(&self) -> impl Iterator<Item = Point> {
        self.pieces.iter().flat_map(|pieces| pieces.slots().map(|slot| pieces.pos(slot)))
    }

    /// The box around the board's bounds and all pieces.
    pub fn extent(&self) -> Bounds {
        self.piece_places().fold(self.board.bounds(), Bounds::including)
    }

    pub(super) fn held_mut(&mut self, holder: Holder) -> &mut Value {
        match holder {
            Holder::Var(var) => &mut self.globals[var.0],
            Holder::Field { kind, slot, field } => self.pieces[kind.0].field_mut(slot, field),
        }
    }
}

impl World {
    pub fn new(position: Position) -> World {
        let stamps = position.pieces.iter().flat_map(|pieces| &pieces.stamps);
        let mut world = World {
            last_stamp: stamps.copied().max().unwrap_or(0),
            occupancy: vec![None; position.pieces.len()],
            position,
            journal: Journal::default(),
            fingerprint: Fingerprint::default(),
            log: ChangeLog::new(),
            paid: 0,
            notes_arms: false,
        };
        world.board_was_replaced();
        world
    }

    /// Jumps to another position of the same program. No mark may be open.
    pub fn reset(&mut self, position: Position) {
        debug_assert!(!self.journal.is_recording());
        self.position = position;
        self.occupancy.fill(None);
        self.board_was_replaced();
    }

    pub fn define_givens(&mut self) {
        self.position.givens = Some(self.position.board.clone());
    }

    pub fn define_marks(&mut self, marks: Marks) {
        self.position.marks = Rc::new(marks);
    }

    #[inline]
    pub fn position(&self) -> &Position {
        &self.position
    }

    #[inline]
    pub fn board(&self) -> &Grid {
        &self.position.board
    }

    #[inline]
    pub fn pieces(&self, kind: KindId) -> &Pieces {
        &self.position.pieces[kind.0]
    }

    #[inline]
    pub fn global(&self, id: GlobalId) -> &Value {
        &self.position.globals[id.0]
    }

    #[inline]
    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }

    #[inline]
    pub fn log_cursor(&self) -> LogCursor {
        self.log.cursor()
    }

    /// The cells written since `cursor`, or `None` if any cell may have been.
    #[inline]
    pub fn written_since(&self, cursor: LogCursor) -> Option<&[Point]> {
        self.log.since(cursor)
    }

    /// The language's `board[p] = cell`.
    #[inline(always)]
    pub fn write_cell(&mut self, p: Point, cell: i64) -> Result<()> {
        let board = self.board();
        let old = board.read_to_write(p)?;
        if old != Grid::check_cell(board.cell_type(), cell)? {
            let at = board.wrap(p);
            self.journal.record(|| Change::Cell { at, old });
            self.store_cell(at, old, cell);
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn store_cell(&mut self, at: Point, old: i64, new: i64) {
        Rc::make_mut(&mut self.position.board).set(at, new);
        self.fingerprint.add(0, at, new.wrapping_sub(old));
        self.log.record(at);
    }

    pub fn set_board(&mut self, board: Rc<Grid>) {
        let old = mem::replace(&mut self.position.board, board);
        self.journal.record(|| Change::Board(old));
        self.board_was_replaced();
        if self.board().topology() == super::Topology::Torus {
            for kind in (0..self.occupancy.len()).map(KindId) {
                for slot in self.pieces(kind).slots().collect::<Vec<_>>() {
                    self.set_pos(kind, slot, self.pieces(kind).pos(slot));
                }
            }
        }
    }

    /// The board, for a kernel to change at will. Copied first if the journal or anyone else needs
    /// the old one.
    pub fn board_mut(&mut self) -> &mut Grid {
        if !mem::replace(&mut self.journal.has_board, true) {
            self.journal.record(|| Change::Board(self.position.board.clone()));
        }
        self.board_was_replaced();
        Rc::make_mut(&mut self.position.board)
    }

    /// The board, to be moved to another store: its cells must stay as they are.
    pub fn board_to_convert(&mut self) -> &mut Grid {
        Rc::make_mut(&mut self.position.board)
    }

    /// Takes a bounded board out of the automaton's store, which is slow cell by cell.
    #[inline]
    pub fn prepare_for_scans(&mut self) {
        if self.board().as_field().is_some() && self.board().background().is_none() {
            self.board_to_convert().leave_field();
        }
    }

    pub(super) fn board_was_replaced(&mut self) {
        self.fingerprint.era += 1;
        let board = self.board();
        let cells = board.background().map_or_else(|| board.width() * board.height(), |_| 1 << 20);
        self.log.restart(cells);
    }

    /// The language's `pay`.
    pub fn pay(&mut self, amount: i64) -> Result<()> {
        let negative =
            |_| Diagnostic::run(format!("`pay` takes no negative amount, but this is {amount}"));
        self.paid = self.paid.saturating_add(u64::try_from(amount).map_err(negative)?);
        Ok(())
    }

    /// Gives a constant or a `var` its first value, which cannot be undone.
    pub fn define(&mut self, id: GlobalId, value: Value) {
        self.position.globals[id.0] = value;
    }

    /// A global, to be changed in place. No mark may be open.
    #[inline]
    pub fn unjournaled_var(&mut self, index: usize) -> &mut Value {
        debug_assert!(!self.journal.is_recording());
        &mut self.position.globals[index]
    }

    /// The places of a kind's pieces, to be changed wholesale. `None` if a mark is open, or if
    /// [`Pieces::plain_places`] is.
    pub fn unjournaled_places(&mut self, kind: KindId) -> Option<&mut [Point]> {
        self.pieces(kind).plain_places().filter(|_| !self.journal.is_recording())?;
        self.occupancy[kind.0] = None;
        self.fingerprint.era += 1;
        Some(&mut self.position.pieces[kind.0].places)
    }

    #[inline(always)]
    pub fn set_var(&mut self, var: GlobalId, value: Value) {
        let held = &mut self.position.globals[var.0];
        self.journal.record(|| Change::Var { var, old: mem::take(held) });
        held.replace_by(value);
    }

    /// Gives the edit's inverse, if it changed anything.
    pub fn edit(&mut self, holder: Holder, path: &[Value], edit: Edit) -> Result<Option<Edit>> {
        let inverse = edit.apply(self.position.held_mut(holder), path)?;
        if let Some(inverse) = &inverse {
            self.journal
                .record(|| Change::Edit(Box::new((holder, path.to_vec(), inverse.clone()))));
        }
        Ok(inverse)
    }

    #[inline(always)]
    pub fn set_field(&mut self, kind: KindId, slot: u32, field: usize, value: Value) {
        let held = self.position.pieces[kind.0].field_mut(slot, field);
        if matches!((&*held, &value), (Value::Int(old), Value::Int(new)) if old == new)
            || matches!((&*held, &value), (Value::Point(old), Value::Point(new)) if old == new)
        {
            return;
        }
        let holder = Holder::Field { kind, slot, field };
        self.journal
            .record(|| Change::Edit(Box::new((holder, vec![], Edit::Set(mem::take(held))))));
        held.replace_by(value);
    }

    #[inline(always)]
    pub fn set_pos(&mut self, kind: KindId, slot: u32, pos: Point) {
        let (old, pos) = (self.pieces(kind).pos(slot), self.board().wrap(pos));
        if old != pos {
            self.journal.record(|| Change::Pos { kind, slot, old });
            self.store_pos(kind, slot, pos);
        }
    }

    #[inline]
    pub(super) fn store_pos(&mut self, kind: KindId, slot: u32, pos: Point) {
        let old = mem::replace(&mut self.position.pieces[kind.0].places[slot as usize], pos);
        self.fingerprint.add_place(kind, old, -1);
        self.fingerprint.add_place(kind, pos, 1);
        if let Some(index) = &mut self.occupancy[kind.0] {
            index.leave(slot, old);
            index.enter(slot, pos);
        }
    }

    #[inline]
    pub fn set_dir(&mut self, kind: KindId, slot: u32, dir: Point) {
        let old = self.pieces(kind).dir(slot);
        if old != dir {
            self.journal.record(|| Change::Dir { kind, slot, old });
            self.store_dir(kind, slot, dir);
        }
    }

    #[inline]
    pub(super) fn store_dir(&mut self, kind: KindId, slot: u32, dir: Point) {
        self.fingerprint.add_dir(kind, self.pieces(kind).dir(slot), -1);
        self.fingerprint.add_dir(kind, dir, 1);
        self.position.pieces[kind.0].set_dir(slot, dir);
    }

    #[inline]
    pub fn set_state(&mut self, kind: KindId, slot: u32, state: &PieceState) {
        self.set_pos(kind, slot, state.pos);
        self.set_dir(kind, slot, state.dir);
        for (field, value) in state.fields.iter().enumerate() {
            if self.pieces(kind).fields(slot)[field] != *value {
                self.set_field(kind, slot, field, value.clone());
            }
        }
    }

    #[inline(always)]
    pub fn spawn(
        &mut self,
        kind: KindId,
        pos: Point,
        dir: Point,
        fields: &[Value],
    ) -> Result<Piece> {
        limits::PIECES.check(self.pieces(kind).len() + 1, "this piece")?;
        let reused = self.pieces(kind).has_vacancy();
        self.last_stamp = self.last_stamp.checked_add(1).unwrap_or(1);
        let pos = self.board().wrap(pos);
        let piece = self.position.pieces[kind.0].insert(self.last_stamp, pos, dir, fields);
        self.journal.record(|| Change::Spawned { kind, slot: piece.slot, reused });
        self.note_piece_at(kind, piece.slot, (pos, dir), 1);
        Ok(piece)
    }

    /// Reserves room for `count` more pieces.
    pub fn expect_pieces(&mut self, kind: KindId, count: usize) {
        let Pieces { stamps, places, .. } = &mut self.position.pieces[kind.0];
        stamps.reserve(count.min(limits::PIECES.most));
        places.reserve(count.min(limits::PIECES.most));
    }

    pub fn remove(&mut self, kind: KindId, slot: u32) {
        let pieces = &self.position.pieces[kind.0];
        let (piece, state) = (pieces.piece(slot), || Box::new(pieces.state(slot)));
        self.journal.record(|| Change::Removed { kind, piece, state: state() });
        self.note_piece(kind, slot, -1);
        self.position.pieces[kind.0].vacate(slot);
    }

    /// Gives how many pieces there were. Their indexes go too, since those are laid out for one board.
    pub fn remove_all(&mut self) -> usize {
        self.occupancy.fill(None);
        let kinds = (0..self.occupancy.len()).map(KindId);
        let all: Vec<_> = kinds
            .flat_map(|kind| self.pieces(kind).slots().map(move |slot| (kind, slot)))
            .collect();
        // The slot vacated last is filled first, so the next pieces will fill them from the front.
        all.iter().rev().for_each(|&(kind, slot)| self.remove(kind, slot));
        all.len()
    }

    /// Enters a piece in the fingerprint and the index (1), or takes it out (-1).
    #[inline(always)]
    pub(super) fn note_piece(&mut self, kind: KindId, slot: u32, sign: i64) {
        let (pos, dir) = (self.pieces(kind).pos(slot), self.pieces(kind).dir(slot));
        self.note_piece_at(kind, slot, (pos, dir), sign);
    }

    #[inline(always)]
    fn note_piece_at(&mut self, kind: KindId, slot: u32, (pos, dir): (Point, Point), sign: i64) {
        self.fingerprint.add_place(kind, pos, sign);
        self.fingerprint.add_dir(kind, dir, sign);
        match &mut self.occupancy[kind.0] {
            Some(index) if sign > 0 => index.enter(slot, pos),
            Some(index) => index.leave(slot, pos),
            None => {}
        }
    }

    /// Makes [`World::slots_at`] quick for this kind from now on.
    #[inline]
    pub fn index(&mut self, kind: KindId) {
        if self.occupancy[kind.0].is_none() && self.pieces(kind).stamps.len() > FEW_PIECES {
            self.make_index(kind);
        }
    }

    #[cold]
    fn make_index(&mut self, kind: KindId) {
        self.occupancy[kind.0] = Some(Occupancy::new(self.pieces(kind), self.board()));
    }

    #[inline]
    pub fn index_all(&mut self) {
        (0..self.occupancy.len()).for_each(|kind| self.index(KindId(kind)));
    }

    /// One of the pieces at a wrapped point; with `after`, the next of them.
    #[inline(always)]
    pub fn slot_at(&self, kind: KindId, p: Point, after: Option<u32>) -> Option<u32> {
        if let Some(index) = &self.occupancy[kind.0] {
            let slot = after.map_or_else(|| index.first(p), |slot| index.next(slot));
            return (slot != END).then_some(slot);
        }
        let pieces = self.pieces(kind);
        let mut slots = after.map_or(0, |slot| slot + 1)..pieces.places.len() as u32;
        slots.find(|&slot| pieces.pos(slot) == p && pieces.is_occupied(slot))
    }

    /// The pieces at a wrapped point, in an order that no program may see.
    #[inline]
    pub fn slots_at(&self, kind: KindId, p: Point) -> impl Iterator<Item = u32> {
        let next = move |&slot: &u32| self.slot_at(kind, p, Some(slot));
        std::iter::successors(self.slot_at(kind, p, None), next)
    }

    /// The language's `every`.
    pub fn every(&mut self, kind: KindId, at: Option<Point>) -> List {
        let mut slots = Vec::with_capacity(if at.is_some() { 2 } else { self.pieces(kind).len() });
        match at.map(|at| self.board().wrap(at)) {
            None => slots.extend(self.pieces(kind).slots().map(i64::from)),
            Some(at) => {
                self.index(kind);
                slots.extend(self.slots_at(kind, at).map(i64::from));
            }
        }
        let pieces = self.pieces(kind);
        pieces.sort(&mut slots);
        slots.iter_mut().for_each(|slot| *slot = pieces.piece(*slot as u32).to_int());
        List::Ints(slots)
    }

    /// The length of [`World::every`].
    pub fn count(&mut self, kind: KindId, at: Option<Point>) -> usize {
        let Some(at) = at else { return self.pieces(kind).len() };
        self.index(kind);
        let (p, mut count) = (self.board().wrap(at), 0);
        // A plain loop, since `slots_at` is not inlined here.
        let mut slot = self.slot_at(kind, p, None);
        while slot.is_some() {
            (slot, count) = (self.slot_at(kind, p, slot), count + 1);
        }
        count
    }

    /// Whether no piece of any kind stands at a wrapped point.
    #[inline(always)]
    pub fn is_vacant(&self, p: Point) -> bool {
        // A plain loop, since `all` is not inlined here.
        for kind in (0..self.occupancy.len()).map(KindId) {
            if self.slot_at(kind, p, None).is_some() {
                return false;
            }
        }
        true
    }
}
