//! The loop that runs register code.

use smallvec::SmallVec;

use super::Machine;
use super::code::{Extent, Op, Operand, Routine, Target};
use super::perform::perform;
use super::state::Words;
use crate::ir::Operator::{Add, Divide, Multiply, Remainder, Subtract};
use crate::source::Result;
use crate::world::arithmetic::{ints, overflow, points, turned};
use crate::world::{Bounds, Point, Value, checked_index};

/// Where the loop goes on after a task.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    Next,
    Jump,
    /// Wherever the frame that is now on top says.
    Unwound,
    /// Back to the native code that started the loop.
    Halt,
}

impl Flow {
    #[inline]
    pub fn jump_if(condition: bool) -> Flow {
        if condition { Flow::Jump } else { Flow::Next }
    }
}

impl Machine<'_> {
    /// On an error the frames stay, each with its place, for the chain of calls.
    pub(super) fn execute(&mut self, floor: usize) -> Result<()> {
        'frames: while self.state.stack.frames.len() > floor {
            let frame = self.state.stack.top();
            let first = frame.first;
            let mut next = first.wrapping_add(frame.next as usize);
            // SAFETY: `w` is asked only for what ops name, and is taken anew after each call or task.
            let mut w = unsafe { Words::of(&mut self.state.stack) };

            macro_rules! save_place {
                () => {
                    self.state.stack.top().next =
                        ((next.addr() - first.addr()) / size_of::<Op>()) as Target
                };
            }
            macro_rules! attempt {
                ($outcome:expr) => {
                    match $outcome {
                        Ok(value) => value,
                        Err(error) => {
                            std::hint::cold_path();
                            break error;
                        }
                    }
                };
            }
            macro_rules! jump_if {
                ($condition:expr, $target:expr) => {
                    if $condition {
                        next = first.wrapping_add($target as usize);
                        // Keeps this a branch: a conditional move would make the next op wait.
                        std::hint::black_box(());
                    }
                };
            }
            macro_rules! loop_if {
                ($condition:expr, $target:expr) => {
                    if $condition {
                        attempt!(self.state.spend(1));
                        next = first.wrapping_add($target as usize);
                    }
                };
            }
            macro_rules! compute {
                ($to:expr, $operator:expr, $a:expr, $b:expr) => {
                    w.set($to, attempt!(ints($operator, w.get($a), $b)))
                };
            }
            macro_rules! compute_pair {
                ($to:expr, $operator:expr, $a:expr, $b:expr) => {
                    w.set_pair($to, attempt!(points($operator, w.pair($a), $b)))
                };
            }

            let error = loop {
                // SAFETY: the frame keeps its routine, and that is verified: every target is the
                // index of an op, and the last op never falls through.
                let op = unsafe { &*next };
                next = next.wrapping_add(1);
                match *op {
                    Op::Load { to, value } => w.set(to, value),
                    Op::LoadPair { to, value } => w.set_pair(to, value),
                    Op::Copy { to, from } => w.set(to, w.get(from)),
                    Op::MakePair { to, x, y } => w.set_pair(to, Point::new(w.get(x), w.get(y))),

                    Op::Add { to, a, b } => compute!(to, Add, a, w.get(b)),
                    Op::Subtract { to, a, b } => compute!(to, Subtract, a, w.get(b)),
                    Op::Multiply { to, a, b } => compute!(to, Multiply, a, w.get(b)),
                    Op::Divide { to, a, b } => compute!(to, Divide, a, w.get(b)),
                    Op::Remainder { to, a, b } => compute!(to, Remainder, a, w.get(b)),
                    Op::AddConstant { to, a, b } => compute!(to, Add, a, b),
                    Op::MultiplyConstant { to, a, b } => compute!(to, Multiply, a, b),
                    Op::DivideConstant { to, a, b } => w.set(to, w.get(a).div_euclid(b)),
                    Op::RemainderConstant { to, a, b } => w.set(to, w.get(a).rem_euclid(b)),
                    Op::Accumulate { sum, term } => {
                        let (total, wraps) = w.get(sum).overflowing_add(w.get(term));
                        w.set(sum, total);
                        if wraps {
                            w.set(sum + 1, w.get(sum + 1) + w.get(term).signum());
                        }
                    }
                    Op::Min { to, a, b } => w.set(to, w.get(a).min(w.get(b))),
                    Op::Max { to, a, b } => w.set(to, w.get(a).max(w.get(b))),
                    Op::Abs { to, a } => {
                        w.set(to, attempt!(w.get(a).checked_abs().ok_or_else(overflow)));
                    }
                    Op::Sign { to, a } => w.set(to, w.get(a).signum()),
                    Op::AddPairs { to, a, b } => compute_pair!(to, Add, a, w.pair(b)),
                    Op::SubtractPairs { to, a, b } => compute_pair!(to, Subtract, a, w.pair(b)),
                    Op::AddConstantPair { to, a, b } => compute_pair!(to, Add, a, b),
                    Op::ScalePair { to, a, b } => {
                        compute_pair!(to, Multiply, a, Point::new(w.get(b), w.get(b)));
                    }
                    Op::TurnPair { to, a, b } => {
                        w.set_pair(to, attempt!(turned(w.pair(a), w.get(b))));
                    }
                    Op::TurnDir { dir, turn } => {
                        attempt!(self.state.world.board().check_turn());
                        w.set_pair(dir, attempt!(turned(w.pair(dir), w.get(turn))));
                    }
                    Op::Corners { min, max, a, b } => {
                        let bounds = attempt!(Bounds::spanning(w.pair(a), w.pair(b)));
                        w.set_pair(min, bounds.min);
                        w.set_pair(max, bounds.max);
                    }

                    Op::Jump { target } => next = first.wrapping_add(target as usize),
                    Op::IfEqual { a, b, target } => jump_if!(w.get(a) == w.get(b), target),
                    Op::IfNotEqual { a, b, target } => jump_if!(w.get(a) != w.get(b), target),
                    Op::IfLess { a, b, target } => jump_if!(w.get(a) < w.get(b), target),
                    Op::IfLessOrEqual { a, b, target } => jump_if!(w.get(a) <= w.get(b), target),
                    Op::IfWithin { a, low, span, target } => {
                        jump_if!(w.get(a).wrapping_sub(low) as u64 <= span, target);
                    }
                    Op::IfPairsEqual { a, b, when, target } => {
                        jump_if!((w.pair(a) == w.pair(b)) == when, target);
                    }
                    Op::Loop { target } => loop_if!(true, target),
                    Op::NextInRange { counter, last, target } => {
                        let done = w.get(counter);
                        w.set(counter, done.wrapping_add(1));
                        loop_if!(done < w.get(last), target);
                    }
                    Op::NextItem { to, items, cursor, target } => {
                        let after = self.state.next_item(w, to, items, w.get(cursor) as usize);
                        w.set(cursor, after.unwrap_or(0) as i64);
                        loop_if!(after.is_some(), target);
                    }
                    Op::NextPiece { to, kind, cursor, target } => {
                        let piece = self.state.world.pieces(kind).first_from(w.get(cursor) as u32);
                        if let Some(piece) = piece {
                            w.set(to, piece.to_int());
                            w.set(cursor, i64::from(piece.slot) + 1);
                        }
                        loop_if!(piece.is_some(), target);
                    }
                    Op::Call { function, window, wanted } => {
                        save_place!();
                        self.state.spend(2)?;
                        let routine = self.routine(function);
                        if !(routine.is_offered && self.call_without_frame(&routine, window)?) {
                            self.state.stack.push(routine, window, wanted)?;
                        }
                        continue 'frames;
                    }
                    Op::Return => {
                        self.state.stack.pop();
                        continue 'frames;
                    }

                    Op::Cell { to, at } => w.set(to, attempt!(self.state.read_cell(w.pair(at)))),
                    Op::OnBoard { to, at } => {
                        self.state.reads.note(w.pair(at));
                        w.set(to, self.state.world.board().contains(w.pair(at)).into());
                    }
                    Op::WriteCell { at, cell } => {
                        attempt!(self.state.write_cell(w, at, w.get(cell)));
                    }
                    Op::OnlyPiece { to, kind } => w.set(to, attempt!(self.state.only_piece(kind))),
                    Op::Pos { to, piece, kind } => {
                        let slot = attempt!(self.state.slot_of(kind, w.get(piece)));
                        w.set_pair(to, self.state.world.pieces(kind).pos(slot));
                    }
                    Op::Dir { to, piece, kind } => {
                        let slot = attempt!(self.state.slot_of(kind, w.get(piece)));
                        w.set_pair(to, self.state.world.pieces(kind).dir(slot));
                    }
                    Op::PieceField { to, piece, field, kind } => {
                        let slot = attempt!(self.state.slot_of(kind, w.get(piece)));
                        self.state.fetch(w, to, |it| {
                            it.world.pieces(kind).fields(slot).get(field as usize)
                        });
                    }
                    Op::SetPos { piece, pos, kind } => {
                        attempt!(self.state.set_pos(w, kind, piece, pos))
                    }
                    Op::SetDir { piece, dir, kind } => {
                        attempt!(self.state.set_dir(w, kind, piece, dir))
                    }
                    Op::Spawn { to, at, facing, fields, kind } => {
                        w.set(to, attempt!(self.state.spawn(w, kind, [at, facing], fields)));
                    }
                    Op::SetVar { var, from } => self.state.set_var(w, var, from),

                    Op::Clone { to, from: from @ (Operand::Word(_) | Operand::Pair(_)) } => {
                        self.state.stack.put(to, self.state.get(from));
                    }
                    Op::Clone { to, from } => _ = self.state.fetch(w, to, |it| Some(it.peek(from))),
                    Op::MakeTuple { to, ref fields } => self.state.make_tuple(to, fields),
                    Op::MakeList { to, ref items } => self.state.make_list(w, to, items),
                    Op::Move { to, from } => self.state.stack.hand_over(to, from),
                    Op::Clear { first, count } => self.state.stack.clear(first..first + count),
                    Op::Compare { to, comparison, a, b } => {
                        w.set(to, attempt!(self.state.compare(comparison, a, b)).into());
                    }
                    Op::Contains { to, items, item } => {
                        w.set(to, self.state.contains(w, items, item).into());
                    }
                    Op::Length { to, items } => w.set(to, attempt!(self.state.length(items))),
                    Op::Field { to, tuple, index } => {
                        self.state.field(w, to, tuple, index as usize);
                    }
                    Op::ListItem { to, list, index } => {
                        attempt!(self.state.list_item(w, to, list, w.get(index)));
                    }
                    Op::CheckRow { rows, row } => {
                        attempt!(checked_index(
                            w.get(row),
                            self.state.peek(rows).list().len(),
                            "list"
                        ));
                    }
                    Op::RowItem { to, rows, row, index } => {
                        attempt!(self.state.row_item(w, to, rows, [w.get(row), w.get(index)]));
                    }
                    Op::GridCell { to, grid, at } => {
                        if self.state.reads.is_on {
                            self.state.note_grid(grid, w.pair(at), 0);
                        }
                        w.set(to, attempt!(self.state.peek(grid).grid().read(w.pair(at))));
                    }
                    Op::Lookup { to, map, key, target } => {
                        jump_if!(self.state.lookup(w, to, map, key), target);
                    }
                    Op::IfRecording { target } => {
                        jump_if!(self.state.world.open_marks() > 0, target)
                    }
                    Op::StoreItem { list, index, item } => {
                        attempt!(self.state.store_item(w, list, w.get(index), item));
                    }
                    Op::StoreCell { grid, at, cell } => {
                        attempt!(self.state.store_cell(w, grid, at, w.get(cell)));
                    }
                    Op::StoreKey { map, key, item } => {
                        attempt!(self.state.store_key(w, map, key, item))
                    }
                    Op::Push { list, item } => attempt!(self.state.push(w, list, item)),
                    Op::Pop { to, list } => attempt!(self.state.pop(w, to, list)),
                    Op::Insert { to, set, item } => {
                        w.set(to, attempt!(self.state.insert(w, set, item)).into());
                    }

                    Op::Task { ref task, target } => {
                        save_place!();
                        match perform(self, task)? {
                            Flow::Next => {}
                            Flow::Jump => next = first.wrapping_add(target as usize),
                            Flow::Unwound => continue 'frames,
                            Flow::Halt => return Ok(()),
                        }
                        w = unsafe { Words::of(&mut self.state.stack) };
                    }
                }
            };
            save_place!();
            return Err(error);
        }
        Ok(())
    }

    /// Offers a call whose arguments lie in the registers from `window` on. If a fast path makes it,
    /// the result is left where a frame would have left it.
    #[inline(never)]
    fn call_without_frame(&mut self, routine: &Routine, window: Extent) -> Result<bool> {
        let in_window = |parameter| match parameter {
            Operand::Word(word) => Operand::Word(window.words + word),
            Operand::Pair(first) => Operand::Pair(window.words + first),
            Operand::Boxed(boxed) => Operand::Boxed(window.values + boxed),
            other => other,
        };
        let arg = |&parameter| self.state.get(in_window(parameter));
        let result = match &routine.parameters[..] {
            [] => self.offer_call(routine.owner, &[]),
            [only] => self.offer_call(routine.owner, &[arg(only)]),
            all => self
                .offer_call(routine.owner, &all.iter().map(arg).collect::<SmallVec<[Value; 4]>>()),
        };
        let Some(result) = result? else { return Ok(false) };
        for &parameter in &routine.parameters {
            if let boxed @ Operand::Boxed(_) = in_window(parameter) {
                self.state.stack.put(boxed, Value::NOTHING);
            }
        }
        self.state.stack.set_word(window.words, result);
        Ok(true)
    }
}
