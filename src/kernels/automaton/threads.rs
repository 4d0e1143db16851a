//! Shares the strips of a generation among threads, when there is work enough to pay for that.

use rayon::prelude::*;

use super::rule::{Rule, Simd, Stepper};
use crate::source::threads::pool;

/// What a run may use of the machine.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Means {
    pub(super) simd: Simd,
    /// The most threads; `None` for one a core.
    pub(super) threads: Option<usize>,
    /// The least work in a generation that is worth sharing.
    pub(super) shared_work: u64,
    /// The fewest strips in a slab, and generations in its batch, that pay for copying it.
    pub(super) least_slab: usize,
    /// The most bytes for one generation of a plane's tiles.
    pub(super) tile_memory: usize,
    /// The most bytes for a plane's quadtree.
    pub(super) tree_memory: usize,
}

/// Whoever steps the strips: this thread alone, or the pool that it is in.
pub(super) struct Crew<'a> {
    pub stepper: Stepper<'a>,
    is_shared: bool,
}

impl Means {
    /// `threads` is the most to use, and `memory` about the most bytes for a plane.
    pub fn new(threads: Option<usize>, memory: usize) -> Means {
        // Tiles are held twice, a tree beside them, and each is copied when it is tidied.
        let (tile_memory, tree_memory) = (memory / 6, memory / 6);
        let simd = Simd::available().last().expect("every processor has the baseline");
        Means { simd, threads, shared_work: 1 << 16, least_slab: 8, tile_memory, tree_memory }
    }

    /// Each SIMD level alone, then threads for however little work, then slabs or HashLife wherever
    /// they can run.
    #[cfg(test)]
    pub fn every_way() -> impl Iterator<Item = Means> {
        let alone = Means::new(Some(1), 1 << 30);
        let shared = Means { threads: Some(3), shared_work: 0, ..alone };
        let levels = Simd::available().map(move |simd| Means { simd, ..alone });
        levels.chain([shared, Means { least_slab: 1, tile_memory: 0, ..shared }])
    }

    /// Runs `job` with a crew that suits generations of `work` each.
    pub(super) fn with_crew<T: Send>(
        &self,
        rule: &Rule,
        work: u64,
        job: impl FnOnce(&mut Crew) -> T + Send,
    ) -> T {
        let crew = |is_shared| Crew { is_shared, ..Crew::alone(rule, self) };
        let worth_sharing = work >= self.shared_work && self.threads != Some(1);
        match worth_sharing.then(|| pool(self.threads)).flatten() {
            Some(pool) => pool.install(|| job(&mut crew(true))),
            None => job(&mut crew(false)),
        }
    }
}

impl<'a> Crew<'a> {
    pub fn alone(rule: &'a Rule, means: &Means) -> Self {
        Crew { stepper: Stepper::new(rule, means.simd), is_shared: false }
    }

    /// Calls `step` on each chunk of `words`, with its index and the matching chunk of `notes`.
    /// Returns true if any call does, which means that a cell failed.
    pub fn each<N: Send>(
        &mut self,
        (words, chunk_words): (&mut [u64], usize),
        (notes, chunk_notes): (&mut [N], usize),
        step: impl Fn(&mut Stepper, usize, &mut [u64], &mut [N]) -> bool + Sync,
    ) -> bool {
        if !self.is_shared {
            let chunks = words.chunks_mut(chunk_words).zip(notes.chunks_mut(chunk_notes));
            let stepper = &mut self.stepper;
            return chunks.enumerate().any(|(at, (words, notes))| step(stepper, at, words, notes));
        }
        let new_stepper = || Stepper::new(self.stepper.rule, self.stepper.simd);
        let chunks = words.par_chunks_mut(chunk_words).zip(notes.par_chunks_mut(chunk_notes));
        (chunks.enumerate())
            .map_init(new_stepper, |stepper, (at, (words, notes))| step(stepper, at, words, notes))
            .any(|failed| failed)
    }
}
