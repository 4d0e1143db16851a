//! A call from native code to native code, which pushes and pops the VM's frame as `Stack` does.

use std::mem::offset_of;
use std::rc::Rc;

use cranelift_codegen::ir::condcodes::IntCC::{Equal, SignedLessThan, UnsignedGreaterThan};
use cranelift_codegen::ir::types::I32;
use cranelift_codegen::ir::{Block, InstBuilder, MemFlagsData, Value as Ssa};

use super::collections::At;
use super::helpers;
use super::translate::Translator;
use crate::vm::code::{Extent, Operand, Routine};
use crate::vm::execute::FUEL_FOR_A_CALL;
use crate::vm::state::Frame;

/// A frame with more value registers is popped by the VM.
const MOST_RELEASED: u32 = 12;

const FRAME: i32 = size_of::<Frame>() as i32;

impl Translator<'_> {
    /// The VM makes the call if the callee has no native code yet, or anything has to grow.
    pub fn call_directly(&mut self, callee: &Rc<Routine>, window: Extent, wanted: bool) {
        let (rare, end) = (self.cold_block(), self.b.create_block());
        let cell = self.address(callee.tier.code.as_ptr());
        let code = self.load(cell, 0);
        self.unless(Equal, code, 0, rare);
        self.push_frame(callee, window, wanted, rare);
        let first_op = self.b.ins().iconst(I32, 0);
        let call = self.b.ins().call_indirect(self.routine, code, &[self.machine, first_op]);
        let exit = self.b.inst_results(call)[0];
        self.go_by(exit, None);
        self.pop_frame(callee, window, end);

        self.b.switch_to_block(rare);
        let exit = self.call(helpers::call);
        self.go_by(exit, None);
        self.b.ins().jump(end, &[]);
        self.b.switch_to_block(end);
        self.find_registers();
    }

    fn push_frame(&mut self, callee: &Rc<Routine>, window: Extent, wanted: bool, rare: Block) {
        let (machine, layout) = (self.machine, self.layout);
        let [depth, ceiling, fuel] = [layout.frames + layout.vec.len, layout.ceiling, layout.fuel]
            .map(|offset| self.load(machine, offset));
        self.below(depth, ceiling, rare);
        let fuel = self.b.ins().iadd_imm_s(fuel, -(FUEL_FOR_A_CALL as i64));
        self.unless(SignedLessThan, fuel, 0, rare);
        for (bank, base, needed) in [
            (layout.words, layout.base_of_words, window.words + callee.size.words),
            (layout.values, layout.base_of_values, window.values + callee.size.values),
        ] {
            if needed > 0 {
                let base = self.load(machine, base);
                let end = self.b.ins().iadd_imm_s(base, i64::from(needed));
                let len = self.load(machine, bank - layout.vec.items + layout.vec.len);
                let is_beyond = self.b.ins().icmp(UnsignedGreaterThan, end, len);
                self.branch(is_beyond, rare);
            }
        }

        self.store(fuel, machine, layout.fuel);
        let At(frame, _) = self.slot(At(machine, layout.frames), depth, FRAME);
        let place = self.index as u32 + 1;
        for (offset, half_word) in [
            (offset_of!(Frame, next) as i32 - FRAME, place),
            (offset_of!(Frame, next) as i32, 0),
            (offset_of!(Frame, window.words) as i32, window.words),
            (offset_of!(Frame, window.values) as i32, window.values),
        ] {
            let half_word = self.b.ins().iconst(I32, i64::from(half_word));
            self.b.ins().store(MemFlagsData::trusted(), half_word, frame, offset);
        }
        let (holders, first) = (self.holders_of(callee), self.address(callee.ops.as_ptr()));
        self.store(holders, frame, offset_of!(Frame, routine) as i32);
        self.store(first, frame, offset_of!(Frame, first) as i32);
        let wanted = self.int(wanted.into());
        self.store_byte(wanted, frame, offset_of!(Frame, wanted) as i32);
        self.count_frame(callee, window, 1);
    }

    /// Then goes to `end`.
    fn pop_frame(&mut self, callee: &Rc<Routine>, window: Extent, end: Block) {
        let kept = u32::from(matches!(callee.result, Operand::Boxed(_)));
        let held = kept..callee.size.values;
        let by_the_vm = self.cold_block();
        if held.end > MOST_RELEASED {
            self.b.ins().jump(by_the_vm, &[]);
        } else {
            if !held.is_empty() {
                self.find_registers();
            }
            held.for_each(|boxed| self.release(boxed, by_the_vm));
            self.count_frame(callee, window, -1);
            self.b.ins().jump(end, &[]);
        }
        self.b.switch_to_block(by_the_vm);
        self.call(helpers::pop);
        self.b.ins().jump(end, &[]);
    }

    /// Counts a frame in or out. The machine holds the routine too, so a frame is never the last to.
    fn count_frame(&mut self, callee: &Rc<Routine>, window: Extent, sign: i64) {
        let (machine, layout, holders) = (self.machine, self.layout, self.holders_of(callee));
        for (count, step) in [
            (At(holders, 0), 1),
            (At(machine, layout.frames + layout.vec.len), 1),
            (At(machine, layout.base_of_words), window.words),
            (At(machine, layout.base_of_values), window.values),
        ] {
            if step > 0 {
                let change = self.int(sign * i64::from(step));
                self.add_to(count, change);
            }
        }
    }

    /// The word that an `Rc` of the routine consists of.
    fn holders_of(&mut self, routine: &Rc<Routine>) -> Ssa {
        const { assert!(align_of::<Routine>() <= align_of::<usize>()) };
        self.address(Rc::as_ptr(routine).wrapping_byte_sub(self.layout.contents as usize))
    }
}
