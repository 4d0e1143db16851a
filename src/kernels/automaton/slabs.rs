//! Many generations of a large, busy board at a time, in upright slabs that fit a core's cache.
//!
//! Each slab is copied out with one more strip on each side, and run as a board of its own. What is
//! wrong at its sides creeps in by the rule's reach in a generation, so it stays within those strips.
//! Threads thus meet once in many generations, and memory is crossed once.

use rayon::prelude::*;

use super::board::Board;
use super::rule::Rule;
use super::strips::{WORD, low_bits};
use super::threads::{Crew, Means};
use crate::source::threads::on_threads;

/// The most words in one generation of a slab.
const SLAB_WORDS: usize = 1 << 17;
/// The most work in a batch, since nothing can cancel one.
const MOST_WORK: u64 = 1 << 28;

/// How a board is cut, in space and in time.
#[derive(Clone, Copy)]
pub(super) struct Slabs {
    pub strips: usize,
    pub generations: u64,
}

impl Slabs {
    /// `None` where whole generations are quicker, and for a rule that can fail: the wrong cells at
    /// a slab's sides might make it do so.
    pub fn of(board: &Board, rule: &Rule, means: &Means) -> Option<Slabs> {
        let work = rule.work_on(board.width, board.height);
        let (strips, least) = (board.cells.len(), means.least_slab);
        let generations = (MOST_WORK / work.max(1)).min((WORD / rule.reach) as u64);
        let is_large = strips >= 2 * least && work * generations >= 32 * means.shared_work;
        if !is_large || generations < least as u64 || rule.can_fail() {
            return None;
        }
        let threads = on_threads(means.threads, rayon::current_num_threads).unwrap_or(1);
        let for_cache = (board.height * rule.depth * strips).div_ceil(SLAB_WORDS).max(1);
        let slabs = for_cache.next_multiple_of(threads).min(strips / least);
        // A board that is only a little larger than the cache loses less than its copies cost.
        (threads > 1 || for_cache > 2)
            .then(|| Slabs { strips: strips.div_ceil(slabs), generations })
    }
}

impl Board {
    /// Makes `slabs.generations`, and tells whether the board is still busy.
    pub fn step_in_slabs(&mut self, rule: &Rule, means: &Means, slabs: Slabs) -> bool {
        self.forget(rule);
        self.past.rule = 0;
        let mut next = std::mem::take(&mut self.past.cells);
        let size = slabs.strips * next.size();
        let step = |(slab, out): (usize, &mut [u64])| {
            let crew = &mut Crew::alone(rule, means);
            usize::from(self.step_slab(crew, slab * slabs.strips, slabs.generations, out))
        };
        let shared = || next.words.par_chunks_mut(size).enumerate().map(step).sum();
        let busy: usize = on_threads(means.threads, shared)
            .unwrap_or_else(|| next.words.chunks_mut(size).enumerate().map(step).sum());
        self.past.cells = std::mem::replace(&mut self.cells, next);
        2 * busy >= self.cells.len().div_ceil(slabs.strips)
    }

    /// Writes the strips from `first` on as they will be, and tells whether they are still busy.
    fn step_slab(&self, crew: &mut Crew, first: usize, generations: u64, out: &mut [u64]) -> bool {
        let size = self.cells.size();
        let (mut west, mut east) = ((first * WORD) as isize, (first + out.len() / size) * WORD);
        let columns = low_bits(WORD - east.saturating_sub(self.width));
        let margin = usize::from(self.wraps || first > 0);
        west -= (margin * WORD) as isize;
        east = if self.wraps { east + WORD } else { self.width.min(east + WORD) };

        let width = east.wrapping_sub(west as usize);
        let mut slab = Board::new(width, self.height, self.wraps, self.cells.depth);
        self.copy_columns(west, 0..width, &mut slab.cells);
        for _ in 0..generations {
            slab.step(crew);
        }
        out.copy_from_slice(&slab.cells.words[margin * size..][..out.len()]);
        out.iter_mut().rev().take(size).for_each(|word| *word &= columns);
        slab.is_busy(crew.stepper.rule)
    }
}
