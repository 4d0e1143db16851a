//! What is done with matches: a rule's call, `score` and `find`.

use super::position::Location;
use super::{FAILS, Traced, Tracer};
use crate::ir::{Arm, Attribute, Expr, LocalId, Pattern, ScoreArm};
use crate::pattern::{Write, Writes};
use crate::world::{List, PieceState, Point, Value};

impl Tracer<'_> {
    pub(super) fn apply(&mut self, arms: &[Arm]) -> Traced<bool> {
        let (mut claims, mut filled, mut spawns, mut blocks) = (vec![], vec![], vec![], vec![]);
        for arm in arms {
            let (writes, computed) = Writes::lower(arm, |_| None);
            for hand in self.matches(&arm.pattern, None)?.iter() {
                let mut needs = vec![];
                hand.needs(&writes, |need| needs.push(need));
                self.spend(claims.len() / 8)?;
                if needs.iter().any(|need| claims.contains(need))
                    || !self.admits(&arm.pattern, hand)?
                {
                    continue;
                }
                claims.extend(needs);
                let values = computed.iter().map(|it| self.value(it));
                let values = values.collect::<Traced<Vec<_>>>()?;
                let value = |index: usize| values[index].clone();
                writes.check_length(hand.shape, value)?;
                hand.replace(&writes, value, |pos, write| match write {
                    Write::New(kind, dir) => {
                        let fields = values[dir + 1..][..self.program[kind].fields.len()].to_vec();
                        spawns.push((kind, PieceState { pos, dir: values[dir].point(), fields }));
                    }
                    _ => filled.push((pos, write)),
                });
                if let Some(block) = &arm.block {
                    let mut pieces = vec![];
                    hand.for_each_piece(|_, piece| pieces.push(piece as usize));
                    blocks.push((block, self.names(&arm.pattern, hand)?, pieces));
                }
            }
        }
        let before = self.draft.clone();
        self.fill(filled)?;
        spawns.into_iter().try_for_each(|(kind, first)| self.add_piece(kind, first).map(drop))?;
        for (block, names, pieces) in blocks {
            let is_gone = |&piece: &usize| {
                self.draft.get(&Location::IsPresent(piece)).is_some_and(|is| !is.bool())
            };
            if pieces.iter().any(is_gone) {
                continue;
            }
            // A piece that was spawned and removed leaves nothing in the draft.
            pieces.into_iter().try_for_each(|piece| self.check_present(piece))?;
            names.into_iter().for_each(|(local, held)| self.set_local(local, held));
            self.held(block)?;
        }
        Ok(self.differs_from(&before))
    }

    /// Moves the pieces and writes the cells of all the replacements of a call at once.
    fn fill(&mut self, filled: Vec<(Point, Write)>) -> Traced<()> {
        let mut cells = vec![];
        for (p, write) in filled {
            let to = self.matched(p);
            let mut bring = |piece| self.set_attribute(piece, Attribute::Pos, to.into());
            match write {
                Write::Matched(_, piece) => bring(piece as usize)?,
                Write::Computed(_, piece) => bring(piece as usize)?,
                Write::New(..) => {}
                Write::Cell(cell) => cells.push((to, cell)),
                Write::CopyOf(from) => cells.push((to, self.board_at(self.matched(from))?)),
            }
        }
        cells.into_iter().try_for_each(|(to, cell)| self.write_cell(to, cell))
    }

    pub(super) fn score(&mut self, expr: &Expr, arms: &[ScoreArm]) -> Traced<i64> {
        // A table sums over the cells, so it needs every match to begin on the board.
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
            for hand in self.matches(&arm.pattern, only)?.iter() {
                let what = hand.score_key();
                self.spend(counted.len() / 8)?;
                if !counted[..earlier].contains(&what) && self.admits(&arm.pattern, hand)? {
                    counted.push(what);
                    sum = sum.checked_add(self.value(&arm.value)?.int()).ok_or(FAILS)?;
                }
            }
        }
        Ok(sum)
    }

    pub(super) fn find(&mut self, pattern: &Pattern, fields: &[LocalId]) -> Traced<Value> {
        let mut tuples = vec![];
        for hand in self.matches(pattern, None)?.iter() {
            if self.admits(pattern, hand)? {
                let fields = fields.iter().map(|local| self.locals[local.0].clone().exact());
                tuples.push(Value::tuple(fields.collect::<Traced<Vec<_>>>()?));
            }
        }
        Ok(tuples.into_iter().collect::<List>().into())
    }
}
