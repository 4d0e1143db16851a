//! What each op does. The VM's loop and native code both run these, but each has its own way to jump,
//! call and return.

use super::code::{Extent, Op, Operand, Target, Task};
use super::state::{State, Words};
use crate::ir::FunctionId;
use crate::ir::Operator::{Add, Divide, Multiply, Remainder, Subtract};
use crate::source::Result;
use crate::world::arithmetic::{ints, overflow, points, turned};
use crate::world::{Bounds, Point, checked_index};

/// What is left for the VM's loop to do after an op.
pub(super) enum Then<'o> {
    Next,
    Jump(Target),
    Call(FunctionId, Extent, bool),
    Return,
    Perform(&'o Task, Target),
}

/// Defines `State::operate`, which runs any of the ops, and `helper_for`, which gives a function that
/// runs just one. A branch's body gives whether it jumps to its `target`.
macro_rules! operations {
    (
        |$state:ident, $w:ident|
        effects { $($effect:ident { $($field:tt)* } => $does:expr,)* }
        branches { $($branch:ident { $($test:tt)* } => $jumps:expr,)* }
    ) => {
        impl State<'_> {
            /// One `match` has every op, so that the VM's loop makes one jump for each.
            #[inline(always)]
            pub fn operate<'o>(&mut self, $w: Words, op: &'o Op) -> Result<Then<'o>> {
                let $state = self;
                match *op {
                    $(Op::$effect { $($field)* } => $does,)*
                    $(Op::$branch { target, $($test)* } => if $jumps { return Ok(Then::Jump(target)) },)*
                    Op::Jump { target } => return Ok(Then::Jump(target)),
                    Op::Loop { target } => return $state.spend(1).map(|()| Then::Jump(target)),
                    Op::Call { function, window, wanted } => return Ok(Then::Call(function, window, wanted)),
                    Op::Return => return Ok(Then::Return),
                    Op::Task { ref task, target } => return Ok(Then::Perform(task, target)),
                }
                Ok(Then::Next)
            }
        }

        #[cfg(feature = "jit")]
        pub(super) fn helper_for(op: &Op) -> super::jit::OpHelper {
            match op {
                $(Op::$effect { .. } => helper!(|$state, $w| Op::$effect { $($field)* } => { let () = $does; false }),)*
                $(Op::$branch { .. } => helper!(|$state, $w| Op::$branch { target: _, $($test)* } => $jumps),)*
                _ => unreachable!("each tier has its own way for the others"),
            }
        }
    };
}

#[cfg(feature = "jit")]
macro_rules! helper {
    (|$state:ident, $w:ident| $op:pat => $jumps:expr) => {{
        #[inline(always)]
        #[allow(unused_variables, reason = "not every op needs both")]
        fn run($state: &mut State, $w: Words, op: &Op) -> Result<bool> {
            let $op = *op else { unreachable!("each op has its own helper") };
            Ok($jumps)
        }
        unsafe extern "C" fn helper(machine: &mut super::Machine, op: &Op) -> super::jit::Exit {
            // SAFETY: native code gives an op of the top frame.
            let w = unsafe { Words::of(&mut machine.state.stack) };
            let jumps = run(&mut machine.state, w, op);
            super::jit::Exit::of(machine, op, jumps)
        }
        helper
    }};
}

operations! {
    |state, w|
    effects {
        Load { to, value } => w.set(to, value),
        LoadPair { to, value } => w.set_pair(to, value),
        Copy { to, from } => w.set(to, w.get(from)),
        MakePair { to, x, y } => w.set_pair(to, Point::new(w.get(x), w.get(y))),

        Add { to, a, b } => w.set(to, ints(Add, w.get(a), w.get(b))?),
        Subtract { to, a, b } => w.set(to, ints(Subtract, w.get(a), w.get(b))?),
        Multiply { to, a, b } => w.set(to, ints(Multiply, w.get(a), w.get(b))?),
        Divide { to, a, b } => w.set(to, ints(Divide, w.get(a), w.get(b))?),
        Remainder { to, a, b } => w.set(to, ints(Remainder, w.get(a), w.get(b))?),
        AddConstant { to, a, b } => w.set(to, ints(Add, w.get(a), b)?),
        MultiplyConstant { to, a, b } => w.set(to, ints(Multiply, w.get(a), b)?),
        DivideConstant { to, a, b } => w.set(to, w.get(a).div_euclid(b)),
        RemainderConstant { to, a, b } => w.set(to, w.get(a).rem_euclid(b)),
        Accumulate { sum, term } => {
            let (total, wraps) = w.get(sum).overflowing_add(w.get(term));
            w.set(sum, total);
            if wraps {
                w.set(sum + 1, w.get(sum + 1) + w.get(term).signum());
            }
        },
        Min { to, a, b } => w.set(to, w.get(a).min(w.get(b))),
        Max { to, a, b } => w.set(to, w.get(a).max(w.get(b))),
        Abs { to, a } => {
            w.set(to, w.get(a).checked_abs().ok_or_else(overflow)?);
        },
        Sign { to, a } => w.set(to, w.get(a).signum()),
        And { to, a, b } => w.set(to, w.get(a) & w.get(b)),
        Or { to, a, b } => w.set(to, w.get(a) | w.get(b)),
        Xor { to, a, b } => w.set(to, w.get(a) ^ w.get(b)),
        AddPairs { to, a, b } => w.set_pair(to, points(Add, w.pair(a), w.pair(b))?),
        SubtractPairs { to, a, b } => w.set_pair(to, points(Subtract, w.pair(a), w.pair(b))?),
        AddConstantPair { to, a, b } => w.set_pair(to, points(Add, w.pair(a), b)?),
        ScalePair { to, a, b } => {
            w.set_pair(to, points(Multiply, w.pair(a), Point::new(w.get(b), w.get(b)))?);
        },
        TurnPair { to, a, b } => {
            w.set_pair(to, turned(w.pair(a), w.get(b))?);
        },
        TurnDir { dir, turn } => {
            state.world.board().check_turn()?;
            w.set_pair(dir, turned(w.pair(dir), w.get(turn))?);
        },
        Corners { min, max, a, b } => {
            let bounds = Bounds::spanning(w.pair(a), w.pair(b))?;
            w.set_pair(min, bounds.min);
            w.set_pair(max, bounds.max);
        },

        Cell { to, at } => w.set(to, state.read_cell(w.pair(at))?),
        OnBoard { to, at } => {
            state.reads.note(w.pair(at));
            w.set(to, state.world.board().contains(w.pair(at)).into());
        },
        WriteCell { at, cell } => {
            state.write_cell(w, at, w.get(cell))?;
        },
        OnlyPiece { to, kind } => w.set(to, state.only_piece(kind)?),
        CountPieces { to, kind, at } => {
            let at = at.map(|at| state.stack.pair(at)).inspect(|&at| state.reads.note(at));
            w.set(to, state.world.count(kind, at) as i64);
        },
        Pos { to, piece, kind } => {
            let slot = state.slot_of(kind, w.get(piece))?;
            w.set_pair(to, state.world.pieces(kind).pos(slot));
        },
        Dir { to, piece, kind } => {
            let slot = state.slot_of(kind, w.get(piece))?;
            w.set_pair(to, state.world.pieces(kind).dir(slot));
        },
        PieceField { to, piece, field, kind } => {
            let slot = state.slot_of(kind, w.get(piece))?;
            state.fetch(w, to, |it| {
                it.world.pieces(kind).fields(slot).get(field as usize)
            });
        },
        SetPos { piece, pos, kind } => {
            state.set_pos(w, kind, piece, pos)?
        },
        SetDir { piece, dir, kind } => {
            state.set_dir(w, kind, piece, dir)?
        },
        SetField { piece, field, from, kind } => {
            state.set_field(w, kind, piece, field as usize, from)?
        },
        Spawn { to, at, facing, fields, kind } => {
            w.set(to, state.spawn(w, kind, [at, facing], fields)?);
        },
        SetVar { var, from } => state.set_var(w, var, from),

        Clone { to, from } => match from {
            Operand::Word(_) | Operand::Pair(_) => state.stack.put(to, state.get(from)),
            _ => _ = state.fetch(w, to, |it| Some(it.peek(from))),
        },
        MakeTuple { to, ref fields } => state.make_tuple(to, fields),
        Pack { to, nesting, ref leaves } => state.pack(w, to, nesting, leaves),
        Unpack { first, tuple, ref to, nesting: _ } => state.unpack(w, to, tuple, first.into()),
        MakeList { to, ref items } => state.make_list(w, to, items),
        Move { to, from } => state.stack.hand_over(to, from),
        Clear { first, count } => state.stack.clear(first..first + count),
        Compare { to, comparison, a, b } => {
            w.set(to, state.compare(comparison, a, b)?.into());
        },
        Contains { to, items, item } => {
            w.set(to, state.contains(w, items, item).into());
        },
        Length { to, items } => w.set(to, state.length(items)?),
        Overlap { shared, to, set, other } => w.set(to, state.overlap(set, other, shared)?),
        Size { to, grid } => w.set_pair(to, state.size(grid)?),
        Field { to, tuple, index } => {
            state.field(w, to, tuple, index as usize);
        },
        ListItem { to, list, index } => {
            state.list_item(w, to, list, w.get(index))?;
        },
        CheckRow { rows, row } => {
            checked_index(w.get(row), state.peek(rows).list().len(), "list")?;
        },
        RowItem { to, rows, row, index } => {
            state.row_item(w, to, rows, [w.get(row), w.get(index)])?;
        },
        GridCell { to, grid, at } => {
            if state.reads.is_on {
                state.note_grid(grid, w.pair(at), 0);
            }
            w.set(to, state.peek(grid).grid().read(w.pair(at))?);
        },
        StoreItem { list, index, item } => {
            state.store_item(w, list, w.get(index), item)?;
        },
        StoreCell { grid, at, cell } => {
            state.store_cell(w, grid, at, w.get(cell))?;
        },
        StoreKey { map, key, item } => {
            state.store_key(w, map, key, item)?
        },
        Intern { to, table, item } => w.set(to, state.intern(table as usize, item)?),
        Push { list, item } => state.push(w, list, item)?,
        Pop { to, list } => state.pop(w, to, list)?,
        PopMin { to, set } => state.pop_min(w, to, set)?,
        Remove { to, table, key } => w.set(to, state.remove(w, table, key)?.into()),
        Insert { to, set, item } => {
            w.set(to, state.insert(w, set, item)?.into());
        },
    }
    branches {
        IfEqual { a, b } => w.get(a) == w.get(b),
        IfNotEqual { a, b } => w.get(a) != w.get(b),
        IfLess { a, b } => w.get(a) < w.get(b),
        IfLessOrEqual { a, b } => w.get(a) <= w.get(b),
        IfWithin { a, low, span } => w.get(a).wrapping_sub(low) as u64 <= span,
        IfPairsEqual { a, b, when } => (w.pair(a) == w.pair(b)) == when,
        IfRecording {} => state.world.open_marks() > 0,
        End { is_first, to, items } => state.end(to, items, is_first),
        Neighbours { to, grid, at, dirs } => state.neighbours(to, grid, w.pair(at), dirs),
        Lookup { to, map, key } => state.lookup(w, to, map, key),

        NextInRange { counter, last } => {
            let done = w.get(counter);
            w.set(counter, done.wrapping_add(1));
            state.goes_round(done < w.get(last))?
        },
        NextItem { to, items, cursor } => {
            let after = state.next_item(w, to, items, w.get(cursor));
            w.set(cursor, after.unwrap_or(0));
            state.goes_round(after.is_some())?
        },
        NextPiece { to, kind, cursor } => {
            let piece = state.world.pieces(kind).first_from(w.get(cursor) as u32);
            if let Some(piece) = piece {
                w.set(to, piece.to_int());
                w.set(cursor, i64::from(piece.slot) + 1);
            }
            state.goes_round(piece.is_some())?
        },
    }
}

impl State<'_> {
    /// Spends fuel on another round of a loop, so that the run can be stopped.
    #[inline(always)]
    fn goes_round(&mut self, is_another: bool) -> Result<bool> {
        if is_another { self.spend(1).map(|()| true) } else { Ok(false) }
    }
}
