//! The program's `legend`, evaluated: which piece a symbol stands for, and which symbol draws a piece.

use std::cmp::Reverse;

use super::{Point, Value};
use crate::ir::KindId;

#[derive(Clone, Debug, Default)]
pub(crate) struct Legend(pub Vec<LegendEntry>);

#[derive(Clone, Debug)]
pub(crate) struct LegendEntry {
    pub symbol: i64,
    pub kind: KindId,
    pub facing: Option<Point>,
    pub on: Option<i64>,
    /// The fields that it states, each with its index among the kind's.
    pub fields: Vec<(usize, Value)>,
}

impl Legend {
    /// The symbol of the entry that fits and states most; of the first, if several state as much.
    /// If none fits, the cell is left out of account, so that a piece keeps its letter on any ground.
    pub(super) fn symbol(
        &self,
        kind: KindId,
        dir: Point,
        fields: &[Value],
        cell: i64,
    ) -> Option<i64> {
        let fits_piece = |entry: &&LegendEntry| {
            entry.kind == kind
                && entry.facing.is_none_or(|facing| facing == dir)
                && entry.fields.iter().all(|(index, value)| fields[*index] == *value)
        };
        let rank = |entry: &&LegendEntry| {
            let stated = entry.facing.iter().len() + entry.on.iter().len() + entry.fields.len();
            (entry.on.is_some_and(|on| on != cell), Reverse(stated))
        };
        self.0.iter().filter(fits_piece).min_by_key(rank).map(|entry| entry.symbol)
    }
}
