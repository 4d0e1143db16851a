//! The steps within one move, for a screen that shows a piece sliding.

use super::Machine;
use crate::source::Result;
use crate::world::Scene;

/// A film keeps at most so many scenes, and so many cells and pieces in all.
const MOST_SCENES: u128 = 500;
const MOST_CELLS: u128 = 1 << 22;

impl Machine<'_> {
    /// Does `work`, which makes one move, and also gives the scene after each rule call or inner move
    /// that changed the position. Of a long move, or on a large board, it gives only the first few.
    pub fn filming<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(T, Vec<Scene>)> {
        let position = self.position();
        let pieces: usize = position.pieces.iter().map(|kind| kind.len()).sum();
        let size = position.board.live_count() + 8 * pieces as u128;
        self.state.meter.start_film((MOST_CELLS / size.max(1)).min(MOST_SCENES) as usize);
        let outcome = work(self);
        let scenes = self.state.meter.end_film();
        Ok((outcome?, scenes))
    }
}
