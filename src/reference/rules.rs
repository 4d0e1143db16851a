//! What is done with matches: a rule's call, `find` and `score`.

use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

use super::patterns::Match;
use super::pieces::Reference;
use super::position::{Piece, PieceId};
use super::{Evaluator, Flow, error, list};
use crate::ir::{Arm, Attribute, Item, KindId, LocalId, Pattern, Replacement, ScoreArm};
use crate::source::plural;
use crate::world::{Point, Value, arithmetic};

#[derive(PartialEq, Eq, Hash)]
enum Need {
    Cell(Point),
    Piece(PieceId),
}

/// What a replacement does to one cell.
#[derive(Clone)]
enum Change {
    Keep,
    Write(i64),
    Move(Reference),
    /// With its `dir` and its fields.
    Spawn(KindId, Point, Vec<Value>),
}

impl Evaluator<'_> {
    /// The three steps of "What a call does". Gives whether the position is now different.
    pub(super) fn apply(&mut self, arms: &[Arm]) -> Flow<bool> {
        let before = self.position.contents(self.program);
        let (mut claimed, mut fired) = (HashSet::new(), vec![]);
        for arm in arms {
            for found in self.matches(&arm.pattern).map_err(|it| it.or_at(arm.pattern.span))? {
                let needs = needs(arm, &found);
                if claimed.is_disjoint(&needs) && self.fires(&arm.pattern, &found)? {
                    let changes = arm.replacement.as_ref().map(|it| self.changes(arm, it, &found));
                    fired.push((arm, changes.transpose()?.unwrap_or_default(), found));
                    claimed.extend(needs);
                }
            }
        }
        for (arm, changes, found) in &fired {
            if let Some(Replacement { span, .. }) = arm.replacement {
                self.indivisibly(|this| this.replace(found, changes))
                    .map_err(|it| it.or_at(span))?;
            }
        }
        for (arm, _, found) in &fired {
            if let Some(block) = &arm.block
                && found.pieces().all(|piece| self.position.piece(piece).is_some())
            {
                self.bind_names(&arm.pattern, found);
                self.eval(block)?;
            }
        }
        Ok(self.position.contents(self.program) != before)
    }

    /// "Every match, in the same order and with no claims."
    pub(super) fn find(&mut self, pattern: &Pattern, fields: &[LocalId]) -> Flow {
        let mut tuples = vec![];
        for found in self.matches(pattern).map_err(|it| it.or_at(pattern.span))? {
            if self.fires(pattern, &found)? {
                let fields: Vec<_> = fields.iter().map(|it| self.locals[it.0].clone()).collect();
                tuples.push(Value::tuple(fields));
            }
        }
        Ok(list(tuples))
    }

    /// "Where several arms match at the same `here`, direction and pieces, the first whose guard
    /// holds counts." Only the total has to fit in an int.
    pub(super) fn score(&mut self, arms: &[ScoreArm]) -> Flow<i64> {
        let (mut total, mut scored) = (0, HashSet::new());
        for ScoreArm { pattern, value } in arms {
            let by_earlier_arms = scored.clone();
            for found in self.matches(pattern).map_err(|it| it.or_at(pattern.span))? {
                let place = (found.here, found.way, BTreeSet::from_iter(found.pieces()));
                if !by_earlier_arms.contains(&place) && self.fires(pattern, &found)? {
                    total += i128::from(self.eval(value)?.int());
                    scored.insert(place);
                }
            }
        }
        Ok(total.try_into().map_err(|_| arithmetic::overflow())?)
    }

    /// Whether the guard holds. It leaves the match's names bound.
    fn fires(&mut self, pattern: &Pattern, found: &Match) -> Flow<bool> {
        self.bind_names(pattern, found);
        let fires = pattern.guard.as_ref().map_or(Ok(true), |guard| self.holds(guard))?;
        if fires && found.is_endless {
            let message = "this matches the plane's background, and so in endlessly many places";
            return Err(error(message).or_at(pattern.span));
        }
        Ok(fires)
    }

    /// Evaluates a replacement: one change for each cell of the match.
    fn changes(&mut self, arm: &Arm, new: &Replacement, found: &Match) -> Flow<Vec<Change>> {
        let mut changes = vec![];
        for item in &new.items {
            match item {
                Item::Keep => changes.push(Change::Keep),
                Item::Write(value) => changes.push(Change::Write(self.eval(value)?.int())),
                Item::Move(piece) => changes.push(Change::Move(self.reference(piece)?)),
                Item::Spawn(kind, parts) => {
                    let mut parts = self.eval_all(parts)?;
                    changes.push(Change::Spawn(*kind, parts.remove(0).point(), parts));
                }
                Item::Fill(run, value) => {
                    let value = value.as_ref().map(|value| self.eval(value)).transpose()?;
                    let change = value.map_or(Change::Keep, |value| Change::Write(value.int()));
                    changes.extend(vec![change; found.taken[*run].len()]);
                }
                Item::Text(text) => {
                    changes.extend(self.eval(text)?.items().map(|it| Change::Write(it.int())));
                }
                Item::Run(element) => {
                    let kind = arm.pattern.elements()[*element].kind();
                    let run = &found.cells[found.taken[*element].clone()];
                    changes.extend(run.iter().map(|cell| match cell.piece.zip(kind) {
                        Some((id, kind)) => Change::Move(Reference { id, kind }),
                        None => Change::Write(cell.value),
                    }));
                }
            }
        }
        if changes.len() != found.cells.len() {
            let [ours, theirs] = [changes.len(), found.cells.len()].map(|it| plural(it, "cell"));
            let message = format!("the replacement has {ours}, but the pattern has {theirs}");
            return Err(error(message).or_at(new.span));
        }
        Ok(changes)
    }

    fn replace(&mut self, found: &Match, changes: &[Change]) -> Flow<()> {
        for (cell, change) in found.cells.iter().zip(changes) {
            match *change {
                Change::Keep => {}
                Change::Write(new) => Rc::make_mut(&mut self.position.board).write(cell.at, new)?,
                Change::Spawn(kind, dir, ref fields) => {
                    self.add_piece(Piece { kind, pos: cell.at, dir, fields: fields.clone() });
                }
                Change::Move(piece) => self.set_attribute(piece, Attribute::Pos, cell.at.into())?,
            }
        }
        Ok(())
    }
}

/// "A match needs the pieces that it matched and the cells where its replacement is not `_`. If that
/// is nothing, it needs `here`."
fn needs(arm: &Arm, found: &Match) -> HashSet<Need> {
    let replaced = arm.items().iter().flat_map(|item| match item {
        Item::Keep => vec![false],
        Item::Write(_) | Item::Move(_) | Item::Spawn(..) => vec![true],
        Item::Fill(run, value) => vec![value.is_some(); found.taken[*run].len()],
        Item::Run(element) => vec![true; found.taken[*element].len()],
        Item::Text(_) => vec![true; found.cells.len()],
    });
    let cells = found.cells.iter().zip(replaced).filter(|(_, is_replaced)| *is_replaced);
    let cells = cells.map(|(cell, _)| Need::Cell(cell.at));
    let needs: HashSet<_> = found.pieces().map(Need::Piece).chain(cells).collect();
    if needs.is_empty() { HashSet::from([Need::Cell(found.here)]) } else { needs }
}
