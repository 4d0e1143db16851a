//! What one search leaves for the next. A program often solves many times, with only the start
//! changed, and then the layout and all that was grounded still hold.

use super::dead::DeadStates;
use super::keys::{Capacity, Layout, Variable, attribute_of};
use super::outline::Outline;
use super::questions::Grounds;
use super::trace::Subject;
use super::tree::Tree;
use crate::ir::{Attribute, GlobalId, KindId};
use crate::world::Position;

/// The tables of earlier conditions pile up, so after so many a search starts afresh.
const MOST_TOTALS: usize = 64;

pub(super) struct Grounding {
    pub capacity: Capacity,
    pub grounds: Grounds,
    pub moves: Tree<'static>,
    pub verdicts: Tree<'static>,
    /// The dead states, or why none are known.
    pub dead: Result<DeadStates, String>,
}

impl Grounding {
    /// Makes it serve a search from `start`, if it can. Where only what the conditions read has
    /// changed, such as a goal, the moves stay grounded.
    pub fn adapt_to(mut self: Box<Self>, start: &Position, outline: &Outline) -> Option<Box<Self>> {
        let layout = &self.grounds.layout;
        // The dead states are known only for what can be reached from the first start.
        let may_differ = |variable| self.dead.is_err() && layout.holds(variable);
        let has_changed = |id: &GlobalId| {
            !may_differ(Variable::Var(*id)) && layout.start.globals[id.0] != start.globals[id.0]
        };
        let changed = Vec::from_iter((0..start.globals.len()).map(GlobalId).filter(has_changed));
        let may_change = self.dead.is_err() && self.grounds.totals.len() < MOST_TOTALS;
        if !changed.iter().all(|var| may_change && outline.unseen_by_moves.contains(var))
            || layout.start.board != start.board
            || !(0..start.pieces.len())
                .all(|kind| are_alike(layout, start, KindId(kind), may_differ))
        {
            return None;
        }
        if !changed.is_empty() {
            self.grounds.layout.start.globals.clone_from(&start.globals);
            self.grounds.tabled.clear();
            self.verdicts = Tree::new(Subject::Verdict);
        }
        Some(self)
    }
}

/// Whether a kind's pieces are those of the layout's start, but for what `may_differ` in a lone one.
fn are_alike(
    layout: &Layout,
    start: &Position,
    kind: KindId,
    may_differ: impl Fn(Variable) -> bool,
) -> bool {
    let (old, new) = (&layout.start.pieces[kind.0], &start.pieces[kind.0]);
    let (Some(a), Some(b), 1, 1) = (old.slots().next(), new.slots().next(), old.len(), new.len())
    else {
        return old == new;
    };
    let (a, b) = (old.state(a), new.state(b));
    let fields = (0..old.field_count()).map(Attribute::Field);
    [Attribute::Pos, Attribute::Dir].into_iter().chain(fields).all(|attribute| {
        may_differ(Variable::Of(kind, attribute))
            || attribute_of(&a, attribute) == attribute_of(&b, attribute)
    })
}
