//! Breadth-first search. The store is its own queue, since it numbers states as they come.

use super::store::{BATCH, Marks};
use super::{Ending, Limit, Search, Space, StateId, Successors, Verdict};

impl<S: Space> Search<'_, S> {
    pub(super) fn breadth_first(&mut self) -> Result<Ending, S::Error> {
        let (mut next, mut parents, mut hashes) = (Successors::default(), vec![], vec![]);
        let mut lost = Marks::default();
        let mut layer = 0..0;
        loop {
            if layer.is_empty() {
                layer = layer.end..self.store.len() as StateId;
                if layer.is_empty() {
                    return Ok(Ending::Unsolvable);
                }
                self.effort.bound += 1;
            }
            next.truncate(0);
            parents.clear();
            // An error counts only if no state before the one that raised it wins.
            let mut expanded = Ok(());
            while next.len() < BATCH
                && expanded.is_ok()
                && let Some(id) = layer.next()
            {
                if !lost.contains(id) {
                    expanded = self.space.expand(self.store.get(id), &mut next);
                }
                if expanded.is_ok() {
                    parents.resize(next.len(), id);
                }
            }
            self.store.prepare(&next, &mut hashes);
            for (((state, _), &hash), &parent) in next.iter().zip(&hashes).zip(&parents) {
                let (id, true) = self.store.insert(state, hash, parent) else { continue };
                if u64::from(id) >= self.options.most_states {
                    self.take_stock(0);
                    return Ok(Ending::GaveUp(Limit::States));
                }
                match self.space.judge(state)? {
                    Verdict::Open { .. } => {}
                    Verdict::Lost => lost.insert(id),
                    Verdict::Won => {
                        self.take_stock(0);
                        return Ok(self.found(self.effort.bound, id));
                    }
                }
            }
            expanded?;
            self.take_stock(0);
            if self.is_out_of_memory(0) {
                return Ok(Ending::GaveUp(Limit::Memory));
            }
            self.poll()?;
        }
    }
}
