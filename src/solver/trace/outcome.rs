//! Compares a trace's draft with earlier ones, and turns it into changes to the state's fields.

use std::collections::BTreeMap;

use super::position::{Draft, Location, Origin};
use super::{Locus, Stop, Traced, Tracer};
use crate::ir::KindId;
use crate::solver::keys::{BitField, Crowd, Variable};
use crate::solver::questions::Question;
use crate::world::{PieceState, Value};

impl Tracer<'_> {
    fn is_of_crowd(&self, location: Location) -> bool {
        matches!(location, Location::Attribute(piece, _) | Location::IsPresent(piece)
            if !matches!(self.met[piece].origin, Origin::Listed(_)))
    }

    /// The pieces of crowds that have been met, as a draft has them, sorted.
    fn crowds_in(&self, draft: &Draft) -> Vec<(KindId, PieceState)> {
        let is_present = |&piece: &usize| match self.met[piece].origin {
            Origin::Listed(_) => false,
            origin => {
                draft.get(&Location::IsPresent(piece)).map_or(origin == Origin::Found, Value::bool)
            }
        };
        let state = |piece: usize| (self.met[piece].kind, self.drafted(piece, draft));
        let mut pieces: Vec<_> = (0..self.met.len()).filter(is_present).map(state).collect();
        pieces.sort();
        pieces
    }

    /// True if the position differs from an earlier draft's. Swapping like pieces is no change.
    pub(super) fn differs_from(&self, before: &Draft) -> bool {
        let is_plain = |&(&location, _): &(&Location, &Value)| {
            !location.is_payment() && !self.is_of_crowd(location)
        };
        self.draft != *before
            && (self.draft.iter().filter(is_plain).ne(before.iter().filter(is_plain))
                || self.crowds_in(&self.draft) != self.crowds_in(before))
    }

    /// What to add to each field of the state, to get the draft's.
    pub(super) fn changes(&mut self) -> Traced<Vec<(BitField, i64)>> {
        let mut codes = self.crowd_codes()?;
        let mut changes = vec![];
        for (location, value) in self.draft.clone() {
            let variable = match location {
                _ if self.is_of_crowd(location) => continue,
                _ if self.is_offset(location) => {
                    changes.push(self.roamer_step(Locus { p: value.point(), is_offset: true })?);
                    continue;
                }
                Location::Cell(p) => {
                    codes.extend([self.grounds.layout.encode_cell(p, value.int())?]);
                    continue;
                }
                Location::IsPresent(_) | Location::Paid | Location::Toll(_) => continue,
                Location::Var(var) => Variable::Var(var),
                Location::Attribute(piece, which) => Variable::Of(self.met[piece].kind, which),
            };
            let layout = &mut self.grounds.layout;
            if let Some(dictionary) = layout.dictionary(variable) {
                codes.insert(dictionary.field, dictionary.encode(value)?);
            } else if let Some(roamer) = &layout.roamer {
                codes.insert(roamer.field, roamer.encode(value.point())?);
            }
        }
        for (field, code) in codes {
            changes.push((field, code as i64 - self.ask(Question::Code(field))? as i64));
        }
        changes.retain(|&(_, change)| change != 0);
        Ok(changes)
    }

    fn roamer_step(&mut self, to: Locus) -> Traced<(BitField, i64)> {
        // A place too far off the board is particular.
        self.is_on_board(to)?;
        Ok((self.roamer().ok_or(Stop::Particular)?.field, self.stride(to.p)?.into()))
    }

    /// The code of each place that a piece of a crowd was or is at.
    fn crowd_codes(&mut self) -> Traced<BTreeMap<BitField, usize>> {
        let crowd = |kind| self.grounds.layout.crowd(kind).expect("the piece is of a crowd");
        let encode = |draft: &Draft| -> Result<Vec<_>, _> {
            self.crowds_in(draft).into_iter().map(|(kind, it)| crowd(kind).encode(it)).collect()
        };
        let (before, after) = (encode(&Draft::new())?, encode(&self.draft)?);
        let mut codes: BTreeMap<_, _> = before.iter().map(|&(field, _)| (field, 0)).collect();
        for (field, code) in after {
            let written = codes.insert(field, code);
            let there = written.map_or_else(|| self.ask(Question::Code(field)), Ok)?;
            if there != 0 {
                return Err(Crowd::SHARED.into());
            }
        }
        Ok(codes)
    }
}
