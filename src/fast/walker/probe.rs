//! Fills the walker's table by running the code on one piece, and drops entries that go stale.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::fit::{Body, Walk};
use crate::ir::{FunctionId, KindId, LocalId};
use crate::kernels::table::{EntryId, Filler, State, Step, Transitions};
use crate::source::{self, Result};
use crate::vm::{Action, Fragment, Outcome, Probe};
use crate::world::{LogCursor, PieceState, Pieces, Point, Value, World};

/// The state of a piece that has been removed.
const GONE: State = 0;
/// A piece with more states than this, and than a few for each cell, is left to the VM.
const FEW_STATES: usize = 1 << 14;
const STATES_A_CELL: usize = 8;
const MOST_STATES: usize = 1 << 22;
/// A table that has been emptied so often, and has hardly been used, is given up.
const MOST_WASTED_STARTS: u64 = 32;

/// A probe costs several rounds of the VM. So many are made for a trail before any has been of use.
const FREE_PROBES: u64 = 1 << 10;
/// So much of the VM's work pays for one more.
const WORK_A_PROBE: u64 = 128;

/// What a table says the outcome of.
#[derive(Clone, Copy)]
pub(super) enum Code<'c> {
    Keys,
    Rule(FunctionId),
    Body(&'c Body),
}

/// A table, with all that it was worked out from.
pub(super) struct Course {
    pub table: Transitions,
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
    /// The cells that each entry read. They are indexed in `readers` only once a cell is written,
    /// which most runs never do.
    reads: Vec<(Point, EntryId)>,
    readers: HashMap<Point, SmallVec<[EntryId; 4]>>,
    reads_everything: bool,
    probes: u64,
}

impl Course {
    pub fn new(keys: usize) -> Course {
        let (table, (states, board)) = (Transitions::new(keys), Default::default());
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
                for (cell, entry) in reads.drain(..) {
                    readers.entry(cell).or_default().push(entry);
                }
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

    /// Skips the board's writes since `catch_up`: a kernel's run writes it only inside `suppose`.
    pub fn note_board(&mut self, world: &World) {
        self.board = world.log_cursor();
    }
}

pub(super) struct Prober<'p, 'm> {
    pub vm: &'p mut dyn Probe<'m>,
    states: &'p mut States,
    code: Code<'p>,
    args: &'p [Value],
    pub kind: KindId,
    /// The slot of the piece that probes are run on.
    pub slot: u32,
    most_states: usize,
    /// Counting those that were made for the table before.
    most_probes: u64,
}

impl<'p, 'm> Prober<'p, 'm> {
    pub fn new(
        vm: &'p mut dyn Probe<'m>,
        states: &'p mut States,
        code: Code<'p>,
        kind: KindId,
        args: &'p [Value],
    ) -> Self {
        let world = &*vm.world();
        let (board, pieces) = (world.board(), world.pieces(kind));
        let slot = pieces.first_from(0).map_or(0, |piece| piece.slot);
        let cells = usize::try_from(board.live_count()).unwrap_or(MOST_STATES).min(MOST_STATES);
        let most_states = (FEW_STATES + cells * STATES_A_CELL).min(MOST_STATES);
        Prober { vm, states, code, args, kind, slot, most_states, most_probes: u64::MAX }
    }

    /// Allows only the probes that have been earned, by the table's `steps` or by the VM's work.
    pub fn ration(&mut self, steps: u64) {
        let spared = steps.saturating_sub(self.states.probes);
        self.most_probes = FREE_PROBES + spared + self.vm.work() / WORK_A_PROBE;
    }

    pub fn is_full(&self) -> bool {
        self.states.all.len() >= self.most_states
    }

    pub fn state_of(&mut self, slot: u32) -> State {
        let pieces = self.vm.world().pieces(self.kind);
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
        let world = self.vm.world();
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
            && let Some(places) = self.vm.world().unjournaled_places(self.kind)
        {
            return places.iter_mut().zip(groups).for_each(|(pos, &it)| *pos = ends[it as usize]);
        }
        let slots: Vec<_> = self.vm.world().pieces(self.kind).slots().collect();
        slots.into_iter().zip(groups).for_each(|(slot, &it)| self.put(slot, states[it as usize]));
    }
}

impl Filler for Prober<'_, '_> {
    fn probe(&mut self, state: State, key: usize, entry: EntryId) -> Result<Option<Step>> {
        if state == GONE {
            return Ok(Some(Step::To(GONE)));
        }
        if self.is_full() || self.states.probes >= self.most_probes {
            return Ok(None);
        }
        let world = self.vm.world();
        let (mark, solo) =
            (world.mark(), (world.pieces(self.kind).len() != 1).then_some((self.kind, self.slot)));
        self.put(self.slot, state);
        let (outcome, cells) = match self.code {
            Code::Keys => self.vm.observe(Action::Press(key), solo),
            Code::Rule(rule) => self.vm.observe(Action::Call(rule, self.args), solo),
            Code::Body(Body { owner, expr, locals, .. }) => {
                let value = |it: LocalId| self.args[locals.partition_point(|&l| l < it)].clone();
                let fragment = Fragment { owner: *owner, expr, holes: &[] };
                self.vm.observe(Action::Evaluate(fragment, &value), solo)
            }
        };

        let (first_noted, noted) = (self.states.reads.len(), &mut self.states.reads);
        for &cell in cells.unwrap_or_default() {
            if !noted[first_noted..].iter().rev().take(4).any(|&(noted, _)| noted == cell) {
                noted.push((cell, entry));
            }
        }
        self.states.reads_everything |= cells.is_none();
        self.states.probes += 1;
        let step = outcome.map(|outcome| match outcome {
            Outcome::Illegal => Step::Refused,
            Outcome::Over => Step::Ends(self.state_of(self.slot)),
            Outcome::Gave(_) => Step::To(self.state_of(self.slot)),
        });
        self.vm.world().rollback(mark);
        match step {
            Err(error) if error.is_the_programs() => Ok(None),
            Err(error)
                if error.kind() == source::Code::Limit && matches!(self.code, Code::Body(_)) =>
            {
                Ok(None)
            }
            step => self.vm.spend(8).and(step).map(Some),
        }
    }
}
