//! Fills a table's entries by trying things out, and drops those that no longer hold.

use hashbrown::HashMap;
use smallvec::SmallVec;

use crate::ir::{FunctionId, KindId};
use crate::kernels::table::{Entry, Probe, State, Step, Table};
use crate::plan::Walk;
use crate::source::{Diagnostic, Result};
use crate::vm::{Machine, is_the_programs};
use crate::world::{LogCursor, PieceState, Pieces, Point, Value, World};

/// The state of a piece that has been removed.
const GONE: State = 0;
/// A piece with more states than this, and than a few for each cell, is left to the interpreter.
const FEW_STATES: usize = 1 << 14;
const STATES_A_CELL: usize = 8;
const MOST_STATES: usize = 1 << 22;
/// A table that has been emptied so often, and has hardly been used, is given up.
const MOST_WASTED_STARTS: u64 = 32;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Action {
    Rule(FunctionId),
    /// One for each key.
    Moves,
}

/// A table, with all that it was worked out from.
pub(super) struct Course {
    pub table: Table,
    pub states: States,
    /// The arguments, then the `var`s that are read.
    values: Vec<Value>,
    other_pieces: Vec<Pieces>,
    board: LogCursor,
    fresh_starts: u64,
}

/// The piece's states by their numbers, and the cells that each entry depends on.
#[derive(Default)]
pub(super) struct States {
    /// From state 1 on.
    all: Vec<PieceState>,
    numbers: HashMap<PieceState, State>,
    /// Put into `readers` only when a cell is written, which in most runs none is.
    reads: Vec<(Point, Entry)>,
    readers: HashMap<Point, SmallVec<[Entry; 4]>>,
    reads_everything: bool,
    probes: u64,
}

impl Course {
    pub fn new(keys: usize) -> Course {
        let (table, states, board) = (Table::new(keys), States::default(), LogCursor::default());
        Course { table, states, values: vec![], other_pieces: vec![], board, fresh_starts: 0 }
    }

    /// Drops the entries that may be out of date. Gives whether the table is still worth having.
    pub fn catch_up(&mut self, world: &World, walk: &Walk, args: &[Value]) -> bool {
        if self.fresh_starts > MOST_WASTED_STARTS && self.states.probes * 2 > self.table.steps_taken
        {
            (self.values, self.other_pieces) = Default::default();
            return false;
        }
        let values = args.iter().chain(walk.vars.iter().map(|&var| world.global(var)));
        let others = walk.other_kinds.iter().map(|&kind| world.pieces(kind));
        // Which piece is in which slot matters if an argument is one.
        let is_same = values.clone().eq(&self.values)
            && others.clone().eq(&self.other_pieces)
            && !walk.takes_pieces;
        match world.written_since(self.board) {
            Some([]) if is_same => {}
            Some(written) if is_same && !self.states.reads_everything => {
                let States { reads, readers, .. } = &mut self.states;
                reads
                    .drain(..)
                    .for_each(|(cell, entry)| readers.entry(cell).or_default().push(entry));
                let stale = written.iter().filter_map(|cell| readers.remove(cell)).flatten();
                stale.for_each(|entry| self.table.forget(entry));
            }
            _ => {
                (self.values, self.other_pieces) =
                    (values.cloned().collect(), others.cloned().collect());
                self.states = States { probes: self.states.probes, ..States::default() };
                self.table.clear();
                self.fresh_starts += 1;
            }
        }
        true
    }

    /// After a drive, in which the board was written only inside `suppose`.
    pub fn note_board(&mut self, world: &World) {
        self.board = world.log_cursor();
    }
}

pub(super) struct Prober<'p, 'm> {
    pub machine: &'p mut Machine<'m>,
    states: &'p mut States,
    action: Action,
    args: &'p [Value],
    pub kind: KindId,
    /// Of the piece that things are tried on.
    pub slot: u32,
    most_states: usize,
}

impl<'p, 'm> Prober<'p, 'm> {
    pub fn new(
        machine: &'p mut Machine<'m>,
        states: &'p mut States,
        action: Action,
        kind: KindId,
        args: &'p [Value],
    ) -> Self {
        let (board, pieces) = (machine.world.board(), machine.world.pieces(kind));
        let slot = pieces.first_from(0).map_or(0, |piece| piece.slot);
        let cells = usize::try_from(board.live_count()).unwrap_or(MOST_STATES).min(MOST_STATES);
        let most_states = (FEW_STATES + cells * STATES_A_CELL).min(MOST_STATES);
        Prober { machine, states, action, args, kind, slot, most_states }
    }

    pub fn is_full(&self) -> bool {
        self.states.all.len() >= self.most_states
    }

    pub fn state_of(&mut self, slot: u32) -> State {
        let pieces = self.machine.world.pieces(self.kind);
        if pieces.first_from(slot).is_none_or(|piece| piece.slot != slot) {
            return GONE;
        }
        let States { all, numbers, .. } = self.states;
        *numbers.entry(pieces.state(slot)).or_insert_with_key(|state| {
            all.push(state.clone());
            all.len() as State
        })
    }

    #[inline]
    pub fn put(&mut self, slot: u32, state: State) {
        let world = &mut self.machine.world;
        match state {
            GONE => world.remove(self.kind, slot),
            _ => world.set_state(self.kind, slot, &self.states.all[state as usize - 1]),
        }
    }

    /// Gives each piece, in the order of their slots, the state of its group.
    pub fn put_all(&mut self, groups: &[u32], states: &[State]) {
        let just_a_place = |&state: &State| {
            let state = self.states.all.get((state as usize).checked_sub(1)?)?;
            (state.dir == Point::NORTH).then_some(state.pos)
        };
        if let Some(ends) = states.iter().map(just_a_place).collect::<Option<Vec<_>>>()
            && let Some(places) = self.machine.world.unjournaled_places(self.kind)
        {
            return places.iter_mut().zip(groups).for_each(|(pos, &it)| *pos = ends[it as usize]);
        }
        let slots: Vec<_> = self.machine.world.pieces(self.kind).slots().collect();
        slots.into_iter().zip(groups).for_each(|(slot, &it)| self.put(slot, states[it as usize]));
    }

    fn try_out(&mut self, key: usize) -> Result<Step> {
        let machine = &mut *self.machine;
        let is_over = match self.action {
            Action::Rule(rule) => machine.call(rule, self.args).map(|_| false)?,
            Action::Moves => {
                let keyboard = machine.keyboard.clone();
                if !machine.make_move(&keyboard.keys[key].1)? {
                    return Ok(Step::Refused);
                }
                machine.is_over()?
            }
        };
        let next = self.state_of(self.slot);
        Ok(if is_over { Step::Ends(next) } else { Step::To(next) })
    }
}

impl Probe for Prober<'_, '_> {
    type Error = Diagnostic;

    fn probe(&mut self, state: State, key: usize, entry: Entry) -> Result<Option<Step>> {
        if state == GONE {
            return Ok(Some(Step::To(GONE)));
        }
        if self.is_full() {
            return Ok(None);
        }
        let is_alone = self.machine.world.pieces(self.kind).len() == 1;
        self.machine.matchings.only = (!is_alone).then_some((self.kind, self.slot));
        self.machine.steps.hidden += 1;
        let (mark, first_read) = (self.machine.world.mark(), self.machine.reads.begin());
        self.put(self.slot, state);
        let step = self.try_out(key);
        let Machine { world, reads, matchings, steps, .. } = self.machine;
        world.rollback(mark);
        (matchings.only, steps.hidden) = (None, steps.hidden - 1);
        let noted = &mut self.states.reads;
        let first_noted = noted.len();
        for cell in reads.end(first_read).iter().map(|&cell| world.board().wrap(cell)) {
            if !noted[first_noted..].iter().rev().take(4).any(|&(noted, _)| noted == cell) {
                noted.push((cell, entry));
            }
        }
        self.states.reads_everything |= reads.everything;
        self.states.probes += 1;
        match step {
            Err(error) if is_the_programs(&error) => Ok(None),
            step => self.machine.spend(8).and(step).map(Some),
        }
    }
}
