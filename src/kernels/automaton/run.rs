//! Takes a field through its generations: one, a given number, or until it settles or cycles.

use super::board::Board;
use super::field::{Field, Form};
use super::rule::Rule;
use super::slabs::Slabs;
use super::threads::Means;

/// The work between two polls.
pub(super) const POLL_WORK: u64 = 1 << 23;

/// Why a run ended early. The field then holds generation [`Runner::done`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// In the next generation a cell meets an entry that fails.
    Failed,
    /// The next generation might need cells beyond the end of the coordinates.
    OutOfRange,
    /// The pattern does not fit in the memory given.
    TooLarge,
    Cancelled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RunEnd {
    /// After this many generations that changed something, one changed nothing.
    Settled { rounds: u64 },
    /// The field is in a cycle of this length.
    Cycles { period: u64 },
}

/// One run of a rule. Every state in its field must be in the rule's table, and on a plane the
/// table must keep the background.
pub(crate) struct Runner<'a> {
    pub(super) rule: &'a Rule,
    pub(super) means: Means,
    pub(super) keep_going: &'a mut dyn FnMut(u64) -> bool,
    /// The generations made or skipped so far.
    pub done: u64,
    /// The work so far, in about nanoseconds.
    pub work: u64,
    poll_at: u64,
}

impl<'a> Runner<'a> {
    /// `keep_going` is told the generations done every few milliseconds, and may cancel the run.
    pub fn new(rule: &'a Rule, means: Means, keep_going: &'a mut dyn FnMut(u64) -> bool) -> Self {
        Runner { rule, means, keep_going, done: 0, work: 0, poll_at: POLL_WORK }
    }

    /// Makes one generation, and tells whether it changed a cell.
    pub fn once(&mut self, field: &mut Field) -> Result<bool, Halt> {
        match &mut field.form {
            Form::Board(board) => self.step_board(board, 1).map(|()| board.changed()),
            _ => self.step_plane(field),
        }
    }

    pub fn repeat(&mut self, field: &mut Field, generations: u64) -> Result<(), Halt> {
        let end = self.done + generations;
        let Form::Board(board) = &mut field.form else { return self.run_plane(field, end) };
        // Once the board equals a checkpoint, whole cycles are skipped. Any multiple of the period
        // will do for that, so a large board is compared only every `stride` generations.
        let work = self.rule.work_on(board.width, board.height);
        let stride = if work < 256 { 1 } else { (POLL_WORK / work).clamp(1, 12) };
        let slabs = Slabs::of(board, self.rule, &self.means);
        let mut is_busy = board.is_busy(self.rule);
        let stride = slabs.map_or(stride, |slabs| slabs.generations);
        let (start, mut checkpoint) = (self.done, None);
        // A checkpoint is a third copy of the cells, which a large board is unlikely to need soon.
        let mut patience = board.height.max(256) as u64;
        while self.done < end {
            // Even batches, so that the last is not too short for slabs.
            let batch = (end - self.done).div_ceil((end - self.done).div_ceil(stride));
            let suits_slabs = is_busy && batch >= self.means.least_slab as u64;
            if let Some(Slabs { strips, .. }) = slabs.filter(|_| suits_slabs) {
                let slabs = Slabs { strips, generations: batch };
                is_busy = board.step_in_slabs(self.rule, &self.means, slabs);
                self.done += batch;
                self.spend(work * batch)?;
            } else {
                self.step_board(board, batch)?;
                is_busy = slabs.is_some() && board.is_busy(self.rule);
            }
            let (made, left) = (self.done - start, end - self.done);
            match &checkpoint {
                Some((at, cells)) if board.same_cells(cells) => {
                    self.done = end - left % (made - at);
                    (checkpoint, patience) = (None, u64::MAX);
                }
                _ if made >= patience && left / 4 >= made => {
                    drop(checkpoint.take());
                    (checkpoint, patience) = (Some((made, board.clone())), 2 * made);
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Runs until a generation changes nothing or, by Brent's method, an earlier one is seen again.
    pub fn settle(&mut self, field: &mut Field) -> Result<RunEnd, Halt> {
        let (start, mut checkpoint) = (self.done, None);
        while self.once(field)? {
            let made = self.done - start;
            match &checkpoint {
                Some((at, cells)) if field.same_cells(cells) => {
                    return Ok(RunEnd::Cycles { period: made - at });
                }
                _ if made >= 16 && made.is_power_of_two() => {
                    checkpoint = Some((made, field.clone()))
                }
                _ => {}
            }
        }
        Ok(RunEnd::Settled { rounds: self.done - start - 1 })
    }

    /// As [`Runner::settle`], but a field that cycles is left at the first generation that comes twice.
    pub fn loops(&mut self, field: &mut Field) -> Result<RunEnd, Halt> {
        let start = field.clone();
        let ending = self.settle(field)?;
        if let RunEnd::Cycles { period } = ending {
            *field = start;
            let mut ahead = field.clone();
            self.repeat(&mut ahead, period)?;
            while !field.same_cells(&ahead) {
                self.repeat(field, 1)?;
                self.repeat(&mut ahead, 1)?;
            }
        }
        Ok(ending)
    }

    fn step_board(&mut self, board: &mut Board, generations: u64) -> Result<(), Halt> {
        let work = self.rule.work_on(board.width, board.height);
        let made = self.means.with_crew(self.rule, work, |crew| {
            (0..generations).take_while(|_| board.step(crew)).count() as u64
        });
        self.done += made;
        if made < generations { Err(Halt::Failed) } else { self.spend(work * made) }
    }

    /// Counts work done, and polls if that is due.
    pub(super) fn spend(&mut self, work: u64) -> Result<(), Halt> {
        // The smallest generation still costs its bookkeeping.
        self.work += work + 128;
        if self.work >= self.poll_at {
            self.poll_at = self.work + POLL_WORK;
            if !(self.keep_going)(self.done) {
                return Err(Halt::Cancelled);
            }
        }
        Ok(())
    }
}
