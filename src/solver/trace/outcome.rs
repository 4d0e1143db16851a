//! What a draft comes to: whether it is a new position, and which fields it changes.

use std::collections::BTreeMap;

use super::position::{Draft, Origin, Part};
use super::{Locus, Stop, Traced, Tracer};
use crate::ir::{Attribute, KindId};
use crate::solver::layout::{Crowd, Field, Slot};
use crate::solver::questions::Question;
use crate::world::{PieceState, Value};

impl Tracer<'_> {
    fn is_of_crowd(&self, part: Part) -> bool {
        matches!(part, Part::Attribute(piece, _) | Part::IsPresent(piece)
            if !matches!(self.met[piece].origin, Origin::Listed(_)))
    }

    /// The pieces of crowds that have been met, as a draft has them, sorted.
    fn crowds_in(&self, draft: &Draft) -> Vec<(KindId, PieceState)> {
        let is_present = |&piece: &usize| match self.met[piece].origin {
            Origin::Listed(_) => false,
            origin => {
                draft.get(&Part::IsPresent(piece)).map_or(origin == Origin::Found, Value::bool)
            }
        };
        let state = |piece: usize| (self.met[piece].kind, self.drafted(piece, draft));
        let mut pieces: Vec<_> = (0..self.met.len()).filter(is_present).map(state).collect();
        pieces.sort();
        pieces
    }

    /// Whether the position is not what an earlier draft made it.
    pub(super) fn differs_from(&self, before: &Draft) -> bool {
        let is_plain = |(part, _): &(&Part, &Value)| !self.is_of_crowd(**part);
        self.draft != *before
            && (self.draft.iter().filter(is_plain).ne(before.iter().filter(is_plain))
                || self.crowds_in(&self.draft) != self.crowds_in(before))
    }

    /// What to add to each field of the state, to get the draft's.
    pub(super) fn changes(&mut self) -> Traced<Vec<(Field, i64)>> {
        let mut codes = self.crowd_codes()?;
        let mut changes = vec![];
        for (part, value) in self.draft.clone() {
            let slot = match part {
                _ if self.is_of_crowd(part) => continue,
                Part::Attribute(piece, Attribute::Pos) if self.roams(piece) => {
                    changes.push(self.roamer_step(Locus { p: value.point(), is_offset: true })?);
                    continue;
                }
                Part::Cell(p) => {
                    codes.extend([self.grounds.layout.encode_cell(p, value.int())?]);
                    continue;
                }
                Part::IsPresent(_) => continue,
                Part::Var(var) => Slot::Var(var),
                Part::Attribute(piece, attribute) => Slot::Of(self.met[piece].kind, attribute),
            };
            let layout = &mut self.grounds.layout;
            if let Some(dictionary) = layout.dictionary(slot) {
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

    fn roamer_step(&mut self, to: Locus) -> Traced<(Field, i64)> {
        // A place too far off the board is particular.
        self.cell(to)?;
        let roamer = self.grounds.layout.roamer.as_ref();
        let step = roamer.and_then(|roamer| Some((roamer.field, roamer.stride(to.p)?.into())));
        step.ok_or(Stop::Particular)
    }

    /// The code of each place that a piece of a crowd was or is at.
    fn crowd_codes(&mut self) -> Traced<BTreeMap<Field, usize>> {
        let encode = |pieces: Vec<(KindId, PieceState)>| {
            let crowd = |kind| self.grounds.layout.crowd(kind).expect("the piece is of a crowd");
            pieces
                .into_iter()
                .map(|(kind, piece)| crowd(kind).encode(piece))
                .collect::<Result<Vec<_>, _>>()
        };
        let (before, after) =
            (encode(self.crowds_in(&Draft::new()))?, encode(self.crowds_in(&self.draft))?);
        let mut codes: BTreeMap<_, _> = before.iter().map(|&(field, _)| (field, 0)).collect();
        for (field, code) in after {
            let there = match codes.insert(field, code) {
                Some(there) => there,
                None => self.ask(Question::Code(field))?,
            };
            if there != 0 {
                return Err(Crowd::SHARED.into());
            }
        }
        Ok(codes)
    }
}
