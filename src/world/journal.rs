//! The undo log. While a [`Mark`] is open, each change to the position is recorded, so that it can
//! be rolled back, or the position compared with what it was at the mark.

use std::rc::Rc;

use hashbrown::HashMap;

use super::{
    Edit, Fingerprint, Grid, Holder, Past, Piece, PieceState, Pieces, Point, Value, World,
    has_changed,
};
use crate::ir::{ArmId, GlobalId, KindId};

/// One change, with what it takes to undo it.
#[derive(Clone, Debug)]
pub(crate) enum Change {
    /// A cell of the board was written.
    Cell { at: Point, old: i64 },
    /// The board was replaced whole. This is the old one.
    Board(Rc<Grid>),
    /// A piece moved.
    Pos { kind: KindId, slot: u32, old: Point },
    /// A piece turned.
    Dir { kind: KindId, slot: u32, old: Point },
    /// A piece was added: in a vacant slot if `reused`, else in a new last one.
    Spawned { kind: KindId, slot: u32, reused: bool },
    /// A piece was removed.
    Removed { kind: KindId, piece: Piece, state: Box<PieceState> },
    /// All pieces of a kind were replaced by equal ones: see [`World::adopt_pieces`].
    Pieces { kind: KindId, old: Box<Pieces> },
    /// A `var` was replaced whole.
    Var { var: GlobalId, old: Value },
    /// A `var` or a piece's field was edited: which one, the path into it, and the inverse edit.
    Edit(Box<(Holder, Vec<Value>, Edit)>),
    /// An arm took a match, while [`World::notes_arms`]. It is here to be taken back with the rest.
    Arm(ArmId),
}

#[derive(Debug, Default)]
pub(super) struct Journal {
    changes: Vec<Change>,
    open_marks: usize,
    /// A whole board has been recorded since the last mark or rollback, so no later one is needed.
    pub has_board: bool,
}

/// A savepoint. Marks close in the reverse of the order in which they opened.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub(crate) struct Mark {
    changes: usize,
    depth: usize,
    fingerprint: Fingerprint,
    paid: u64,
}

impl Journal {
    #[inline]
    pub fn is_recording(&self) -> bool {
        self.open_marks > 0
    }

    #[inline(always)]
    pub fn record(&mut self, change: impl FnOnce() -> Change) {
        if self.is_recording() {
            super::push_in_place(&mut self.changes, change);
        }
    }
}

impl World {
    #[inline]
    pub fn mark(&mut self) -> Mark {
        let Journal { changes, open_marks, has_board } = &mut self.journal;
        (*open_marks, *has_board) = (*open_marks + 1, false);
        Mark {
            changes: changes.len(),
            depth: *open_marks - 1,
            fingerprint: self.fingerprint,
            paid: self.paid,
        }
    }

    /// Closes a mark, and any opened after it, and keeps the changes.
    #[inline]
    pub fn commit(&mut self, mark: Mark) {
        self.close_marks_to(mark.depth);
    }

    #[inline]
    pub fn open_marks(&self) -> usize {
        self.journal.open_marks
    }

    /// For native code to read.
    #[cfg(feature = "jit")]
    pub fn open_marks_in_place(&self) -> &usize {
        &self.journal.open_marks
    }

    /// Leaves only so many marks open, and keeps the changes.
    #[inline]
    pub fn close_marks_to(&mut self, open: usize) {
        self.journal.open_marks = open;
        if open == 0 && !self.journal.changes.is_empty() {
            self.journal.changes.clear();
        }
    }

    /// Closes a mark, and any opened after it, and puts the position back.
    #[inline]
    pub fn rollback(&mut self, mark: Mark) {
        while self.journal.changes.len() > mark.changes
            && let Some(change) = self.journal.changes.pop()
        {
            self.undo(change);
        }
        (self.journal.open_marks, self.journal.has_board) = (mark.depth, false);
        self.paid = mark.paid;
    }

    pub fn note_arm(&mut self, arm: ArmId) {
        self.journal.record(|| Change::Arm(arm));
    }

    /// Oldest first.
    #[inline]
    pub fn changes_since(&self, mark: Mark) -> &[Change] {
        &self.journal.changes[mark.changes..]
    }

    #[inline]
    fn undo(&mut self, change: Change) {
        match change {
            Change::Cell { at, old } => self.store_cell(at, self.board().get(at), old),
            Change::Board(old) => {
                self.position.board = old;
                self.board_was_replaced();
            }
            Change::Pos { kind, slot, old } => self.store_pos(kind, slot, old),
            Change::Dir { kind, slot, old } => self.store_dir(kind, slot, old),
            Change::Spawned { kind, slot, reused } => {
                self.note_piece(kind, slot, -1);
                let pieces = &mut self.position.pieces[kind.0];
                if reused { pieces.vacate(slot) } else { pieces.drop_last_slot() }
            }
            Change::Removed { kind, piece, state } => {
                let PieceState { pos, dir, fields } = *state;
                self.position.pieces[kind.0].insert(piece.stamp, pos, dir, &fields);
                self.note_piece(kind, piece.slot, 1);
            }
            Change::Pieces { kind, old } => drop(self.swap_pieces(kind, *old)),
            Change::Var { var, old } => self.position.globals[var.0] = old,
            Change::Arm(_) => {}
            Change::Edit(edit) => {
                let (holder, path, inverse) = *edit;
                inverse.undo(self.position.held_mut(holder), &path);
            }
        }
    }

    /// Whether the position is different from what it was at an open mark.
    #[inline]
    pub fn differs_from(&self, mark: Mark) -> bool {
        self.journal.changes.len() > mark.changes
            && (self.fingerprint.surely_differs(mark.fingerprint) || self.compare_with(mark))
    }

    /// The exact comparison, for when the fingerprint cannot tell. Looks only at what was changed.
    #[inline(never)]
    fn compare_with(&self, mark: Mark) -> bool {
        let changes = self.changes_since(mark);
        self.vars_differ(changes) || self.board_differs(changes) || self.pieces_differ(changes)
    }

    fn board_differs(&self, changes: &[Change]) -> bool {
        let mut first_values = HashMap::new();
        for change in changes {
            match change {
                Change::Cell { at, old } => drop(first_values.entry(*at).or_insert(*old)),
                Change::Board(old) if first_values.is_empty() => {
                    return *old != self.position.board;
                }
                Change::Board(old) => {
                    let mut old = Grid::clone(old);
                    first_values.into_iter().for_each(|(at, cell)| old.set(at, cell));
                    return old != *self.board();
                }
                _ => {}
            }
        }
        first_values.into_iter().any(|(at, old)| self.board().get(at) != old)
    }

    fn vars_differ(&self, changes: &[Change]) -> bool {
        let pasts = || changes.iter().filter_map(Change::of_var);
        let mut seen = smallvec::SmallVec::<[GlobalId; 8]>::new();
        pasts().any(|(var, _)| {
            if seen.contains(&var) {
                return false;
            }
            seen.push(var);
            let history = pasts().filter_map(|(other, past)| (other == var).then_some(past));
            has_changed(self.global(var), &history.collect::<Vec<_>>())
        })
    }

    /// Takes each touched piece back to what it held, then compares them as a collection, since
    /// two that are alike may have changed places.
    fn pieces_differ(&self, changes: &[Change]) -> bool {
        let state_now = |(kind, slot): (KindId, u32)| {
            self.pieces(kind).is_occupied(slot).then(|| self.pieces(kind).state(slot))
        };
        let mut before: HashMap<(KindId, u32), Option<PieceState>> = HashMap::new();
        for change in changes.iter().rev() {
            if let Change::Pieces { kind, old } = change {
                let slots = old.stamps.len().max(self.pieces(*kind).stamps.len()) as u32;
                let state = |slot| ((*kind, slot), old.is_occupied(slot).then(|| old.state(slot)));
                before.extend((0..slots).map(state));
            }
            let Some(piece) = change.piece() else { continue };
            match (change, before.entry(piece).or_insert_with(|| state_now(piece))) {
                (Change::Spawned { .. }, state) => *state = None,
                (Change::Removed { state: old, .. }, state) => *state = Some(*old.clone()),
                (Change::Pos { old, .. }, Some(state)) => state.pos = *old,
                (Change::Dir { old, .. }, Some(state)) => state.dir = *old,
                (Change::Edit(edit), Some(state)) if let Holder::Field { field, .. } = edit.0 => {
                    let (_, path, inverse) = &**edit;
                    inverse.clone().undo(&mut state.fields[field], path);
                }
                _ => {}
            }
        }
        let mut now: Vec<_> = before.keys().filter_map(|&p| Some((p.0, state_now(p)?))).collect();
        let mut before: Vec<_> = before.into_iter().filter_map(|(p, s)| Some((p.0, s?))).collect();
        now.sort_unstable();
        before.sort_unstable();
        now != before
    }
}

impl Change {
    /// The `var` that was changed, and how.
    #[inline]
    fn of_var(&self) -> Option<(GlobalId, Past<'_>)> {
        match self {
            Change::Var { var, old } => Some((*var, Past::Replaced(old))),
            Change::Edit(edit) if let (Holder::Var(var), path, inverse) = &**edit => {
                Some((*var, Past::Edited(path, inverse)))
            }
            _ => None,
        }
    }

    #[inline]
    pub fn var(&self) -> Option<GlobalId> {
        self.of_var().map(|(var, _)| var)
    }

    /// The kind and slot of the piece that was changed.
    #[inline]
    pub fn piece(&self) -> Option<(KindId, u32)> {
        match *self {
            Change::Pos { kind, slot, .. }
            | Change::Dir { kind, slot, .. }
            | Change::Spawned { kind, slot, .. }
            | Change::Removed { kind, piece: Piece { slot, .. }, .. } => Some((kind, slot)),
            Change::Edit(ref edit) if let Holder::Field { kind, slot, .. } = edit.0 => {
                Some((kind, slot))
            }
            _ => None,
        }
    }
}
