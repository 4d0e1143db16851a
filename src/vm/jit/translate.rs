//! A routine as a Cranelift function: its blocks, registers and loops.

use std::rc::Rc;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{
    AbiParam, Block, BlockArg, Function, InstBuilder, JumpTableData, MemFlagsData, SigRef,
    Signature, Value as Ssa,
};
use cranelift_codegen::isa::TargetFrontendConfig;
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext, Variable};
use hashbrown::HashMap;

use super::helpers::{self, Exit, OpHelper};
use super::layout::{Layout, VALUE, WORD};
use crate::vm::code::{Argument, Op, Operand, Routine, Target, Word};
use crate::vm::operations::helper_for;
use crate::world::Value;

pub(super) struct Translator<'t> {
    pub b: FunctionBuilder<'t>,
    pub layout: &'t Layout,
    pub constants: &'t [Value],
    /// Those functions that have register code.
    functions: &'t [Option<Rc<Routine>>],
    pub machine: Ssa,
    pub ops: &'t [Op],
    /// Of the op in hand.
    pub index: usize,
    /// For each op that can be reached other than from the one before it.
    blocks: Vec<Option<Block>>,
    /// The addresses of the frame's two banks of registers.
    words: Variable,
    values: Variable,
    /// The words whose values are at hand. Their registers are up to date all the same.
    known: HashMap<Word, Ssa>,
    /// Blocks that are still to be filled, each of which hands an op back to the VM.
    handovers: Vec<(Block, usize)>,
    /// Ends the routine with the exit that it is given.
    leave: Block,
    helper: SigRef,
    /// The signature of a routine's native code.
    pub routine: SigRef,
}

pub(super) fn routine(
    routine: &Routine,
    functions: &[Option<Rc<Routine>>],
    constants: &[Value],
    layout: &Layout,
    function: &mut Function,
    scratch: &mut FunctionBuilderContext,
    target: TargetFrontendConfig,
) {
    let signature = |second| Signature {
        params: vec![AbiParam::new(I64), AbiParam::new(second)],
        returns: vec![AbiParam::new(I32)],
        call_conv: target.default_call_conv,
    };
    function.signature = signature(I32);
    let mut b = FunctionBuilder::new(function, scratch);
    let (start, leave) = (b.create_block(), b.create_block());
    b.append_block_params_for_function_params(start);
    b.append_block_param(leave, I32);
    b.switch_to_block(start);
    let (machine, entry) = (b.block_params(start)[0], b.block_params(start)[1]);
    let mut translator = Translator {
        blocks: leaders(routine)
            .into_iter()
            .map(|is_one| is_one.then(|| b.create_block()))
            .collect(),
        words: b.declare_var(I64),
        values: b.declare_var(I64),
        helper: b.import_signature(signature(I64)),
        routine: b.import_signature(signature(I32)),
        functions,
        b,
        layout,
        constants,
        machine,
        ops: &routine.ops,
        index: 0,
        known: HashMap::new(),
        handovers: vec![],
        leave,
    };
    translator.enter(entry);
    translator.body();
    translator.b.seal_all_blocks();
    translator.b.finalize(target);
}

/// Whether each op can be reached other than from the one before it. Those are also the ops at which
/// the VM may enter.
fn leaders(routine: &Routine) -> Vec<bool> {
    let mut leaders = vec![false; routine.ops.len() + 1];
    (leaders[0], leaders[routine.unchecked_entry as usize]) = (true, true);
    for (index, op) in routine.ops.iter().enumerate() {
        target_of(op).into_iter().for_each(|target| leaders[target as usize] = true);
        leaders[index + 1] |= matches!(
            op,
            Op::Jump { .. }
                | Op::Loop { .. }
                | Op::NextItem { .. }
                | Op::Call { .. }
                | Op::Return
                | Op::Task { .. }
        );
    }
    leaders.truncate(routine.ops.len());
    leaders
}

fn target_of(op: &Op) -> Option<Target> {
    let mut found = None;
    op.describe(&mut |argument| {
        if let Argument::Target(target) = argument {
            found = Some(target);
        }
    });
    found
}

impl Translator<'_> {
    fn enter(&mut self, entry: Ssa) {
        self.find_registers();
        let (table, elsewhere) = (self.cold_block(), self.cold_block());
        self.b.ins().brif(entry, table, &[], self.blocks[0].expect("the first op leads"), &[]);

        self.b.switch_to_block(table);
        let pool = &mut self.b.func.dfg;
        let entries: Vec<_> =
            self.blocks.iter().map(|it| pool.block_call(it.unwrap_or(elsewhere), &[])).collect();
        let entries = JumpTableData::new(pool.block_call(elsewhere, &[]), &entries);
        let entries = self.b.create_jump_table(entries);
        self.b.ins().br_table(entry, entries);

        self.b.switch_to_block(elsewhere);
        self.end_with(Exit::Interpret);
    }

    fn body(&mut self) {
        let mut goes_on = false;
        for (index, op) in self.ops.iter().enumerate() {
            if let Some(block) = self.blocks[index] {
                if goes_on {
                    self.b.ins().jump(block, &[]);
                }
                self.b.switch_to_block(block);
                self.known.clear();
            }
            self.index = index;
            self.op(op);
            goes_on = !matches!(op, Op::Jump { .. } | Op::Loop { .. } | Op::Return);
        }
        for (block, index) in std::mem::take(&mut self.handovers) {
            self.b.switch_to_block(block);
            self.index = index;
            let exit = self.call(helpers::interpret);
            self.b.ins().return_(&[exit]);
        }
        self.b.switch_to_block(self.leave);
        let exit = self.b.block_params(self.leave)[0];
        self.b.ins().return_(&[exit]);
    }

    fn op(&mut self, op: &Op) {
        match *op {
            Op::Jump { target } => self.jump(target),
            Op::Loop { target } => self.go_round(target),
            Op::NextInRange { counter, last, target } => {
                let (done, last) = (self.word(counter), self.word(last));
                let next = self.b.ins().iadd_imm_s(done, 1);
                self.set_word(counter, next);
                let (again, over) = (self.b.create_block(), self.b.create_block());
                let is_before = self.b.ins().icmp(IntCC::SignedLessThan, done, last);
                self.b.ins().brif(is_before, again, &[], over, &[]);
                self.b.switch_to_block(again);
                self.go_round(target);
                self.b.switch_to_block(over);
            }
            Op::IfRecording { target } => {
                let marks = self.load(self.machine, self.layout.open_marks);
                self.jump_if(marks, target);
            }
            Op::Return => self.end_with(Exit::Next),
            Op::Call { function, window, wanted } => match &self.functions[function.0] {
                Some(callee) if !callee.is_offered => self.call_directly(callee, window, wanted),
                _ => self.run_code(helpers::call, None),
            },
            Op::Task { target, ref task } => self.run_code(helpers::for_task(task), Some(target)),
            _ if self.arithmetic(op) || self.on_collection(op) => {}
            _ if self.on_table(op)
                || self.on_value(op)
                || self.on_piece(op)
                || self.on_text(op) => {}
            _ => self.leave_to_the_vm(),
        }
    }

    /// Calls the VM's code for the op in hand.
    pub fn leave_to_the_vm(&mut self) {
        let op = &self.ops[self.index];
        let exit = self.call(helper_for(op));
        op.describe(&mut |argument| match argument {
            Argument::Register(Operand::Word(word)) => self.forget(word),
            Argument::Register(Operand::Pair(first)) => {
                (first..first + 2).for_each(|it| self.forget(it))
            }
            _ => {}
        });
        self.go_by(exit, target_of(op));
    }

    /// The same for a call or a task, which may run other code and so move the registers.
    fn run_code(&mut self, helper: OpHelper, target: Option<Target>) {
        let exit = self.call(helper);
        self.find_registers();
        self.go_by(exit, target);
    }

    /// Goes on if a helper's `exit` is `Next`, and to `target` if it is `Jump`.
    pub fn go_by(&mut self, exit: Ssa, target: Option<Target>) {
        if let Some(target) = target {
            let jumps = self.b.ins().icmp_imm_u(IntCC::Equal, exit, Exit::Jump as i64);
            self.jump_if(jumps, target);
        }
        let next = self.b.create_block();
        self.b.ins().brif(exit, self.leave, &[BlockArg::from(exit)], next, &[]);
        self.b.switch_to_block(next);
    }

    pub fn call(&mut self, helper: OpHelper) -> Ssa {
        let helper = self.int(helper as usize as i64);
        let op = self.address(&self.ops[self.index]);
        let call = self.b.ins().call_indirect(self.helper, helper, &[self.machine, op]);
        self.b.inst_results(call)[0]
    }

    fn end_with(&mut self, exit: Exit) {
        let exit = self.b.ins().iconst(I32, exit as i64);
        self.b.ins().return_(&[exit]);
    }

    /// Closes a loop, which spends fuel.
    pub fn go_round(&mut self, target: Target) {
        let fuel = self.load(self.machine, self.layout.fuel);
        let fuel = self.b.ins().iadd_imm_s(fuel, -1);
        self.store(fuel, self.machine, self.layout.fuel);
        let (empty, top) = (self.cold_block(), self.block_of(target));
        let is_empty = self.b.ins().icmp_imm_s(IntCC::SignedLessThan, fuel, 0);
        self.b.ins().brif(is_empty, empty, &[], top, &[]);
        self.b.switch_to_block(empty);
        let exit = self.call(helpers::refuel);
        self.b.ins().brif(exit, self.leave, &[BlockArg::from(exit)], top, &[]);
    }

    fn block_of(&self, target: Target) -> Block {
        self.blocks[target as usize].expect("every target leads")
    }

    pub fn jump(&mut self, target: Target) {
        let block = self.block_of(target);
        self.b.ins().jump(block, &[]);
    }

    pub fn jump_if(&mut self, condition: Ssa, target: Target) {
        self.branch(condition, self.block_of(target));
    }

    /// Goes to `block` if `condition` is not 0, and else on.
    pub fn branch(&mut self, condition: Ssa, block: Block) {
        let next = self.b.create_block();
        self.b.ins().brif(condition, block, &[], next, &[]);
        self.b.switch_to_block(next);
    }

    /// For an op that is about to fail, and has changed nothing yet.
    pub fn hand_over_if(&mut self, condition: Ssa) {
        if self.handovers.last().is_none_or(|&(_, index)| index != self.index) {
            let block = self.cold_block();
            self.handovers.push((block, self.index));
        }
        self.branch(condition, self.handovers[self.handovers.len() - 1].0);
    }

    /// Translates the common case of an op with `inline`, which goes to the block that it is given
    /// in any other, before it has changed anything. The op writes no word outside `to`.
    pub fn commonly(&mut self, to: Option<Operand>, inline: impl FnOnce(&mut Self, Block)) {
        let (rare, end, before) = (self.cold_block(), self.b.create_block(), self.known.clone());
        let written = match to {
            Some(Operand::Word(word)) => word..word + 1,
            Some(Operand::Pair(first)) => first..first + 2,
            _ => 0..0,
        };
        let finish = |this: &mut Self| {
            let results: Vec<_> =
                written.clone().map(|word| BlockArg::from(this.word(word))).collect();
            this.b.ins().jump(end, &results);
            this.known = before.clone();
        };
        inline(self, rare);
        finish(self);
        self.b.switch_to_block(rare);
        self.leave_to_the_vm();
        finish(self);
        let results: Vec<_> =
            written.map(|word| (word, self.b.append_block_param(end, I64))).collect();
        self.b.switch_to_block(end);
        self.known.extend(results);
    }

    /// The same for an op that may jump. `inline` ends with that jump, and is also given the block in
    /// which the next op follows.
    pub fn branching(&mut self, inline: impl FnOnce(&mut Self, Block, Block)) {
        let (rare, next) = (self.cold_block(), self.b.create_block());
        inline(self, rare, next);
        self.b.switch_to_block(rare);
        self.forget_all();
        self.leave_to_the_vm();
        self.b.ins().jump(next, &[]);
        self.b.switch_to_block(next);
    }

    pub fn cold_block(&mut self) -> Block {
        let block = self.b.create_block();
        self.b.set_cold_block(block);
        block
    }

    pub fn find_registers(&mut self) {
        let Layout { words, values, base_of_words, base_of_values, .. } = *self.layout;
        for (bank, all, base, size) in
            [(self.words, words, base_of_words, WORD), (self.values, values, base_of_values, VALUE)]
        {
            let (all, base) = (self.load(self.machine, all), self.load(self.machine, base));
            let first = self.element(all, base, size);
            self.b.def_var(bank, first);
        }
    }

    /// The address of an array's element.
    pub fn element(&mut self, first: Ssa, index: Ssa, size: i32) -> Ssa {
        let offset = match size.count_ones() {
            1 => self.b.ins().ishl_imm_u(index, i64::from(size.ilog2())),
            _ => self.b.ins().imul_imm_s(index, i64::from(size)),
        };
        self.b.ins().iadd(first, offset)
    }

    /// The address of the frame's first value register.
    pub fn values(&mut self) -> Ssa {
        self.b.use_var(self.values)
    }

    pub fn word(&mut self, word: Word) -> Ssa {
        if let Some(&known) = self.known.get(&word) {
            return known;
        }
        let words = self.b.use_var(self.words);
        let loaded = self.load(words, word as i32 * WORD);
        self.known.insert(word, loaded);
        loaded
    }

    pub fn pair(&mut self, first: Word) -> [Ssa; 2] {
        [self.word(first), self.word(first + 1)]
    }

    pub fn set_word(&mut self, word: Word, value: Ssa) {
        let words = self.b.use_var(self.words);
        self.store(value, words, word as i32 * WORD);
        self.known.insert(word, value);
    }

    pub fn set_words(&mut self, first: Word, values: &[Ssa]) {
        (first..).zip(values).for_each(|(word, &value)| self.set_word(word, value));
    }

    fn forget(&mut self, word: Word) {
        self.known.remove(&word);
    }

    pub fn forget_all(&mut self) {
        self.known.clear();
    }

    pub fn int(&mut self, int: i64) -> Ssa {
        self.b.ins().iconst(I64, int)
    }

    /// Of something that lives as long as the code, and never moves.
    pub fn address<T>(&mut self, pointer: *const T) -> Ssa {
        self.int(pointer.expose_provenance() as i64)
    }

    pub fn load(&mut self, address: Ssa, offset: i32) -> Ssa {
        self.b.ins().load(I64, MemFlagsData::trusted(), address, offset)
    }

    pub fn load_byte(&mut self, address: Ssa, offset: i32) -> Ssa {
        self.b.ins().uload8(I64, MemFlagsData::trusted(), address, offset)
    }

    pub fn store(&mut self, value: Ssa, address: Ssa, offset: i32) {
        self.b.ins().store(MemFlagsData::trusted(), value, address, offset);
    }

    pub fn store_byte(&mut self, value: Ssa, address: Ssa, offset: i32) {
        self.b.ins().istore8(MemFlagsData::trusted(), value, address, offset);
    }
}
