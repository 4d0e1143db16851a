//! Taking a match: its replacement and its block wait until all arms have been matched.

use super::names::InHand;
use super::plane::fires_on_background;
use super::{ArmCode, Matching, Purpose, Put};
use crate::ir::KindId;
use crate::source::{Diagnostic, Result, Span, plural};
use crate::vm::Machine;
use crate::world::{Grid, Piece, Point, Value};

#[derive(Default)]
pub(super) struct Pending {
    pub cells: Vec<(Point, i64)>,
    moves: Vec<(KindId, u32, Point)>,
    /// For each block to run, its arm and how many of `pieces` it depends on.
    blocks: Vec<(u32, u32)>,
    pieces: Vec<(KindId, Piece)>,
    names: Vec<Value>,
    /// How far `blocks`, `pieces` and `names` have been used.
    used: [usize; 3],
}

impl Pending {
    #[inline]
    pub fn clear(&mut self) {
        self.cells.clear();
        self.moves.clear();
        self.blocks.clear();
        self.pieces.clear();
        self.names.clear();
        self.used = [0; 3];
    }
}

impl Machine<'_> {
    #[inline]
    pub(super) fn take(&mut self, arm: &ArmCode) -> Result<()> {
        let Matching { shape, found, next, is_undecided, trial, claims, .. } = self.matchings.top();
        if trial.is_some() {
            return Err(fires_on_background(arm));
        }
        *is_undecided = false;
        claims.add(arm, InHand::new(&self.world, shape, found, *next - 1));
        let Purpose::Rule { replacement, kept, removes, .. } = &arm.purpose else { return Ok(()) };
        if self.matchings.is_inquiring() {
            self.record_taken(arm);
        }
        if let Some((span, cells)) = *replacement {
            self.queue_replacement(arm, span, cells)?;
        }
        let Some(kept) = kept else { return Ok(()) };
        for &name in kept {
            let value = self.get(name);
            self.matchings.top().pending.names.push(value);
        }
        let Matching { shape, found, next, pending, .. } = self.matchings.top();
        let (world, before) = (&self.world, pending.pieces.len());
        if *removes {
            InHand::new(world, shape, found, *next - 1).for_each_piece(|kind, slot| {
                pending.pieces.push((kind, world.pieces(kind).piece(slot)));
            });
        }
        pending.blocks.push((arm.index as u32, (pending.pieces.len() - before) as u32));
        Ok(())
    }

    #[inline]
    fn queue_replacement(&mut self, arm: &ArmCode, span: Span, mut cells: usize) -> Result<()> {
        let text = match &arm.purpose {
            Purpose::Rule { outputs, .. }
                if let [only] = &outputs[..]
                    && let Put::Text(text) = only.put =>
            {
                let text = self.get(text);
                cells = text.len();
                Some(text)
            }
            _ => None,
        };
        let Matching { shape, found, next, pending, .. } = self.matchings.top();
        if cells != shape.cells {
            let [replaced, matched] = [cells, shape.cells].map(|count| plural(count, "cell"));
            let message = format!("the replacement has {replaced}, but the pattern has {matched}");
            return Err(Diagnostic::run(message).at(span));
        }
        let (world, stack) = (&self.world, &self.stack);
        let (hand, written) = (InHand::new(world, shape, found, *next - 1), pending.cells.len());
        let mut lost = None;
        hand.for_each_output(arm, |put, first, _| {
            let mut along = 0;
            let mut place = || {
                along += 1;
                hand.place(first + Point::EAST * (along - 1))
            };
            let mut write = |cell| pending.cells.push((place(), cell));
            match put {
                Put::Cell(cell) => write(cell),
                Put::ComputedCell(cell) => write(stack.word(cell)),
                Put::CellsOf(element) => hand.cells(element).for_each(write),
                Put::Text(_) => text.iter().flat_map(Value::items).for_each(|c| write(c.int())),
                Put::PiecesOf(element, kind) => {
                    hand.for_each_slot(element, kind, |slot| {
                        pending.moves.push((kind, slot, place()))
                    });
                }
                Put::ComputedPiece(kind, word) => {
                    let piece = Piece::from_int(stack.word(word));
                    match world.pieces(kind).holds(piece) {
                        true => pending.moves.push((kind, piece.slot, place())),
                        false => lost = Some((kind, piece)),
                    }
                }
            }
        });
        // Checked now, while it is known whose replacement this is.
        let board = world.board();
        let check = |&(p, cell): &(Point, i64)| {
            let checked = board.read_to_write(p).and(Grid::check_cell(board.cell_type(), cell));
            checked.err().map(|error| (error, p))
        };
        if let Some((error, p)) = pending.cells[written..].iter().find_map(check) {
            return Err(self.with_board(error.at(span), p));
        }
        match lost {
            Some((kind, piece)) => self.slot_of(kind, piece.to_int()).map(drop),
            None => Ok(()),
        }
    }

    #[inline]
    pub(super) fn apply(&mut self) -> Result<()> {
        let Pending { cells, moves, .. } = &self.matchings.top().pending;
        moves.iter().for_each(|&(kind, slot, to)| self.world.set_pos(kind, slot, to));
        // Whether a write changes anything depends on the cell.
        cells.iter().for_each(|&(p, _)| self.reads.note(p));
        cells.iter().try_for_each(|&(p, cell)| self.world.write_cell(p, cell))
    }

    /// Whether another of this arm's blocks is to run. If so, its names have been given.
    #[inline]
    pub(super) fn next_block(&mut self, arm: &ArmCode) -> Result<bool> {
        let Purpose::Rule { kept: Some(kept), .. } = &arm.purpose else { return Ok(false) };
        let pending = &mut self.matchings.top().pending;
        loop {
            let [block, piece, name] = pending.used;
            let is_ours = |&&(index, _): &&(u32, u32)| index as usize == arm.index;
            let Some(&(_, pieces)) = pending.blocks.get(block).filter(is_ours) else {
                return Ok(false);
            };
            pending.used = [block + 1, piece + pieces as usize, name + kept.len()];
            let pieces = &pending.pieces[piece..pending.used[1]];
            if pieces.iter().all(|&(kind, piece)| self.world.pieces(kind).holds(piece)) {
                for (&to, value) in kept.iter().zip(&mut pending.names[name..]) {
                    self.stack.put(to, std::mem::take(value));
                }
                return self.spend(1).map(|()| true);
            }
        }
    }
}
