//! Runs a plane on tiles or by HashLife, whichever is proving quicker.
//!
//! What tiles will cost is known in advance, and what HashLife will is not. So HashLife gets a
//! share of the tiles' estimate to try with, earns what its leaps save, and hands back when it has
//! run out. All is counted in work and not in time, so every run goes the same way.

use super::field::{Field, Form};
use super::hashlife::Setback;
use super::run::{Halt, POLL_WORK, Runner};
use super::strips::WORD;
use super::tiles::Tiles;
use super::tree::Tree;

/// HashLife may lose this fraction of what the rest of the run would take on tiles.
const TRIAL_SHARE: u64 = 24;
/// No run this short is worth a trial, and tiles run this long first, to show their pace.
const SHORT_RUN: u64 = 256;
/// The work of taking a tile into a tree and back.
const CONVERSION_WORK: u64 = 2000;

impl Runner<'_> {
    /// Makes one generation, and tells whether it changed a cell.
    pub(super) fn step_plane(&mut self, field: &mut Field) -> Result<bool, Halt> {
        field.forget_bounds();
        let end = self.done + 1;
        match self.tiles_of(field) {
            Some(tiles) => self.run_tiles(tiles, end, u64::MAX).map(|()| tiles.changed()),
            None => {
                let before = field.clone();
                self.run_tree(field, end, u64::MAX, 0)?;
                Ok(!field.same_cells(&before))
            }
        }
    }

    /// Runs until generation `end`.
    pub(super) fn run_plane(&mut self, field: &mut Field, end: u64) -> Result<(), Halt> {
        field.forget_bounds();
        let mut warmed_up = self.done + SHORT_RUN;
        // The work that tiles are owed before HashLife is tried again.
        let mut owed = 0;
        while self.done < end {
            let (tiles, pace) = match &field.form {
                Form::Tree(tree) if owed == 0 => {
                    let tiles = u64::try_from(tree.count_leaves()).unwrap_or(u64::MAX);
                    (0, tiles.saturating_mul(WORD as u64 * self.rule.cost()))
                }
                _ => {
                    let Some(tiles) = self.tiles_of(field) else {
                        return self.run_tree(field, end, u64::MAX, 0);
                    };
                    match owed {
                        0 => self.run_tiles(tiles, end.min(warmed_up), u64::MAX)?,
                        _ => self.run_tiles(tiles, end, owed)?,
                    }
                    // Short leaps are slow, so none is left over.
                    self.run_tiles(tiles, self.done + (end - self.done) % SHORT_RUN, u64::MAX)?;
                    (tiles.places.len() as u64, tiles.work(self.rule))
                }
            };
            warmed_up = self.done + SHORT_RUN;
            let left = end - self.done;
            let allowance = left.saturating_mul(pace) / TRIAL_SHARE;
            let conversion = (tiles + 16) * CONVERSION_WORK;
            if left > SHORT_RUN && allowance > conversion {
                self.run_tree(field, end, allowance, pace)?;
            }
            owed = allowance.max(conversion).saturating_mul(TRIAL_SHARE / 2);
        }
        Ok(())
    }

    /// The plane as tiles, if they fit in memory.
    fn tiles_of<'f>(&self, field: &'f mut Field) -> Option<&'f mut Tiles> {
        if let Form::Tree(tree) = &field.form {
            let tile_bytes = (8 * WORD * tree.nodes.depth.max(self.rule.depth)) as u128;
            if tree.count_leaves() <= self.means.tile_memory as u128 / tile_bytes / 2 {
                field.form = Form::Tiles(tree.to_tiles());
            }
        }
        let fits = field.bytes() <= self.means.tile_memory;
        match &mut field.form {
            Form::Tiles(tiles) if fits => Some(tiles),
            _ => None,
        }
    }

    /// Makes at least one generation on tiles, and goes on until generation `end`, the end of the
    /// `budget`, or the end of the memory.
    fn run_tiles(&mut self, tiles: &mut Tiles, end: u64, mut budget: u64) -> Result<(), Halt> {
        let (rule, memory) = (self.rule, self.means.tile_memory);
        let fits = |tiles: &Tiles| size_of_val(&tiles.cells.words[..]) <= memory;
        while self.done < end && budget > 0 && fits(tiles) {
            if tiles.is_asleep(rule) {
                self.done = end - (end - self.done) % 2;
            }
            let (left, batch) = (end - self.done, budget.min(POLL_WORK));
            let (mut made, mut work) = (0, 0);
            let outcome = self.means.with_crew(rule, tiles.work(rule), |crew| {
                while made < left && work < batch && fits(tiles) {
                    work += tiles.work(rule) + 1;
                    tiles.step(crew)?;
                    made += 1;
                    if tiles.is_asleep(rule) {
                        break;
                    }
                }
                Ok(())
            });
            self.done += made;
            outcome?;
            budget = budget.saturating_sub(work);
            self.spend(work)?;
        }
        Ok(())
    }

    /// Runs HashLife towards generation `end`. Its work is paid from `credit`, and it stops when
    /// that runs out. Each generation earns back `pace`, which is what it would cost on tiles.
    pub(super) fn run_tree(
        &mut self,
        field: &mut Field,
        end: u64,
        mut credit: u64,
        pace: u64,
    ) -> Result<(), Halt> {
        if let Form::Tiles(tiles) = &field.form {
            field.form = Form::Tree(Tree::from_tiles(tiles));
        }
        let Form::Tree(tree) = &mut field.form else { unreachable!("a board is not a plane") };
        let (allowance, mut longest) = (credit, 6);
        // A generation that is known to come after a failure: no leap need try to get that far.
        let mut failed_by = u64::MAX;
        let mut just_collected = false;
        while self.done < end {
            // The odd generations come first, while the pattern is at its smallest.
            let room = (end - self.done)
                .trailing_zeros()
                .min(((failed_by - self.done) / 2).max(1).ilog2());
            let leap = longest.min(room as u8);
            match self.leap(tree, leap, credit) {
                Ok(work) => {
                    self.done += 1 << leap;
                    self.spend(work)?;
                    let earned = pace.saturating_mul(1 << leap);
                    if allowance != u64::MAX {
                        credit = credit.saturating_add(earned).saturating_sub(work).min(allowance);
                    }
                    // A longer leap is safe to try only while the memory has room for it.
                    let roomy = tree.nodes.bytes() < self.means.tree_memory / 4;
                    longest =
                        (leap + if roomy { 2 } else { u8::from(work < POLL_WORK) }).max(longest);
                    just_collected = false;
                }
                Err(Setback::OverBudget) => break,
                Err(Setback::Stopped(halt)) if leap == 0 || halt == Halt::Cancelled => {
                    return Err(halt);
                }
                Err(Setback::Stopped(_)) => failed_by = self.done + (1 << leap),
                Err(Setback::OutOfMemory) => {
                    *tree = tree.copy(self.rule.depth);
                    if just_collected && leap == 0 {
                        return Err(Halt::TooLarge);
                    }
                    longest = leap.saturating_sub(if just_collected { 2 } else { 0 });
                    just_collected = true;
                }
            }
        }
        Ok(())
    }
}
