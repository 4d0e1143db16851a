//! What is done with matches: a rule's call, `score` and `find`.

use super::pattern::Match;
use super::position::Part;
use super::{FAILS, Spot, Stop, Traced, Tracer};
use crate::ir::{Arm, Attribute, Expr, Item, LocalId, Pattern, ScoreArm};
use crate::world::{List, Point, Value};

#[derive(PartialEq)]
enum Claim {
    Cell(Spot),
    Piece(usize),
}

enum Replacing {
    Write(Spot, i64),
    Move(usize, Spot),
}

/// Each item of an arm's replacement, with the cells that it fills.
fn spread<'m>(arm: &'m Arm, found: &'m Match) -> Traced<Vec<(&'m Item, &'m [Spot])>> {
    let (mut items, mut rest) = (vec![], &found.cells[..]);
    for item in arm.items() {
        let length = if let Item::Run(run) = item { found.taken[*run].cells.len() } else { 1 };
        items.push((item, rest.split_off(..length).ok_or(FAILS)?));
    }
    Ok(items)
}

impl Tracer<'_> {
    pub(super) fn apply(&mut self, arms: &[Arm]) -> Traced<bool> {
        let (mut claims, mut replacings, mut blocks) = (vec![], vec![], vec![]);
        for arm in arms {
            for found in self.matches(&arm.pattern, None)? {
                let items = spread(arm, &found)?;
                let replaced = items.iter().filter(|(item, _)| !matches!(item, Item::Keep));
                let cells = replaced.flat_map(|(_, cells)| cells.iter().copied().map(Claim::Cell));
                let mut needs: Vec<_> = found.pieces().map(Claim::Piece).chain(cells).collect();
                if needs.is_empty() {
                    needs.push(Claim::Cell(found.cells[0]));
                }
                self.spend(claims.len() / 8)?;
                if needs.iter().any(|need| claims.contains(need))
                    || !self.admits(&arm.pattern, &found)?
                {
                    continue;
                }
                claims.extend(needs);
                for (item, cells) in items {
                    self.plan_item(item, cells, arm, &found, &mut replacings)?;
                }
                if let Some(block) = &arm.block {
                    blocks.push((block, self.names(&arm.pattern, &found)?, found));
                }
            }
        }
        let before = self.draft.clone();
        for replacing in replacings {
            match replacing {
                Replacing::Write(spot, cell) => self.write_cell(spot, cell)?,
                Replacing::Move(piece, to) => {
                    self.set_attribute(piece, Attribute::Pos, to.into())?
                }
            }
        }
        for (block, names, found) in blocks {
            let is_gone =
                |piece| self.draft.get(&Part::IsPresent(piece)).is_some_and(|is| !is.bool());
            if found.pieces().any(is_gone) {
                continue;
            }
            // A piece that was spawned and removed leaves nothing in the draft.
            found.pieces().try_for_each(|piece| self.check_present(piece))?;
            names.into_iter().for_each(|(local, held)| self.set_local(local, held));
            self.held(block)?;
        }
        Ok(self.differs_from(&before))
    }

    fn plan_item(
        &mut self,
        item: &Item,
        cells: &[Spot],
        arm: &Arm,
        found: &Match,
        replacings: &mut Vec<Replacing>,
    ) -> Traced<()> {
        match item {
            Item::Keep => {}
            Item::Write(value) => {
                replacings.push(Replacing::Write(cells[0], self.value(value)?.int()))
            }
            Item::Move(piece) => replacings.push(Replacing::Move(self.piece(piece)?, cells[0])),
            Item::Run(run) if arm.pattern.elements()[*run].kind().is_some() => {
                let pieces = found.taken[*run].pieces.iter().zip(cells);
                replacings.extend(pieces.map(|(&piece, &to)| Replacing::Move(piece, to)));
            }
            Item::Run(run) => {
                for (&from, &to) in found.cells[found.taken[*run].cells.clone()].iter().zip(cells) {
                    replacings.push(Replacing::Write(to, self.board_at(from)?));
                }
            }
            Item::Text(_) => return Err(Stop::Beyond("writes a named text")),
        }
        Ok(())
    }

    pub(super) fn score(&mut self, expr: &Expr, arms: &[ScoreArm]) -> Traced<i64> {
        // Only then does every match begin on the board.
        let is_by_place = |ScoreArm { pattern, .. }: &ScoreArm| {
            let first_kind = pattern.elements().first().and_then(|element| element.kind());
            pattern.at.is_none()
                && first_kind.is_none_or(|kind| self.grounds.layout.crowd(kind).is_some())
        };
        if arms.iter().all(is_by_place) {
            // A term that reads the roamer's place gets no table either way.
            let was_roaming = std::mem::replace(&mut self.is_roaming, false);
            let total =
                self.sum_over_board(expr, vec![], |tracer, p| tracer.score_of(arms, Some(p)));
            self.is_roaming = was_roaming;
            if let Some(total) = total? {
                return Ok(total);
            }
        }
        self.score_of(arms, None)
    }

    fn score_of(&mut self, arms: &[ScoreArm], only: Option<Point>) -> Traced<i64> {
        let (mut sum, mut counted) = (0_i64, vec![]);
        for arm in arms {
            let earlier = counted.len();
            for found in self.matches(&arm.pattern, only)? {
                let mut pieces: Vec<_> = found.pieces().collect();
                pieces.sort_unstable();
                let what = (found.cells[0], found.way, pieces);
                self.spend(counted.len() / 8)?;
                if counted[earlier..].contains(&what) {
                    return Err(Stop::Beyond("lists a direction twice"));
                }
                if !counted.contains(&what) && self.admits(&arm.pattern, &found)? {
                    counted.push(what);
                    sum = sum.checked_add(self.value(&arm.value)?.int()).ok_or(FAILS)?;
                }
            }
        }
        Ok(sum)
    }

    pub(super) fn find(&mut self, pattern: &Pattern, fields: &[LocalId]) -> Traced<Value> {
        let mut tuples = vec![];
        for found in self.matches(pattern, None)? {
            if self.admits(pattern, &found)? {
                let fields = fields.iter().map(|local| self.locals[local.0].clone().exact());
                tuples.push(Value::tuple(fields.collect::<Traced<Vec<_>>>()?));
            }
        }
        Ok(tuples.into_iter().collect::<List>().into())
    }
}
