//! The common cases of the ops on cells, lists and `var`s: within the edges, in a packed list, in
//! a collection that nothing shares. Every other case calls the VM's code for the op.

use std::rc::Rc;

use cranelift_codegen::ir::condcodes::IntCC::{self, Equal, NotEqual, UnsignedGreaterThanOrEqual};
use cranelift_codegen::ir::{Block, BlockArg, InstBuilder, Value as Ssa, types};

use super::layout::{VALUE, Variant, WORD};
use super::translate::Translator;
use crate::source::limits::LIST_LENGTH;
use crate::vm::code::{Container, Op, Operand, Pair, Target, Word};
use crate::world::{BYTE_HOLE, HOLE, List, Value};

/// An address, and an offset from it.
#[derive(Clone, Copy)]
pub(super) struct At(pub Ssa, pub i32);

/// A scalar or a point in words: the first, and how many.
#[derive(Clone, Copy)]
pub(super) struct Plain(pub Word, pub i32);

impl Plain {
    pub fn of(operand: Operand) -> Option<Plain> {
        match operand {
            Operand::Word(word) => Some(Plain(word, 1)),
            Operand::Pair(first) => Some(Plain(first, 2)),
            _ => None,
        }
    }
}

impl Translator<'_> {
    /// Gives whether `op` is one of these.
    pub fn on_collection(&mut self, op: &Op) -> bool {
        match *op {
            Op::Cell { to, at } => self.commonly(Some(Operand::Word(to)), |this, rare| {
                let board = this.board();
                let cell = this.cell(board, at, rare);
                this.set_word(to, cell);
            }),
            Op::OnBoard { to, at } => self.commonly(Some(Operand::Word(to)), |this, rare| {
                let board = this.board();
                this.cell(board, at, rare);
                let yes = this.int(1);
                this.set_word(to, yes);
            }),
            Op::GridCell { to, grid, at } => {
                self.commonly(Some(Operand::Word(to)), |this, rare| {
                    let grid = this.object(grid, this.layout.grid, rare);
                    let cell = this.cell(grid, at, rare);
                    this.set_word(to, cell);
                })
            }
            Op::Size { to, grid } => self.commonly(Some(Operand::Pair(to)), |this, rare| {
                let (grid, cells) = (this.object(grid, this.layout.grid, rare), &this.layout.cells);
                let size = [cells.width, cells.height].map(|it| this.load(grid.0, grid.1 + it));
                // So is a plane's, and that of a grid that stands for a fault.
                this.unless(Equal, size[0], 0, rare);
                this.set_words(to, &size);
            }),
            Op::StoreCell { grid, at, cell } => self.commonly(None, |this, rare| {
                let grid = this.unshared(grid, this.layout.grid, rare);
                this.store_cell(grid, at, cell, rare);
            }),

            Op::Length { to, items } if self.may_be_stored(items) => {
                self.commonly(Some(Operand::Word(to)), |this, rare| {
                    let (list, layout) = (this.object(items, this.layout.list, rare), this.layout);
                    let tag = this.load_byte(list.0, list.1);
                    this.unless(IntCC::UnsignedGreaterThan, tag, layout.boxes.tag.into(), rare);
                    let len = this.load(list.0, list.1 + layout.ints.field + layout.vec.len);
                    this.set_word(to, len);
                })
            }
            Op::ListItem { to, list, index }
                if let Some(plain) = Plain::of(to)
                    && self.may_be_stored(list) =>
            {
                self.commonly(Some(to), |this, rare| {
                    let list = this.object(list, this.layout.list, rare);
                    this.read_item(plain, list, index, rare);
                });
            }
            Op::CheckRow { rows, row } if self.may_be_stored(rows) => {
                self.commonly(None, |this, rare| {
                    let rows = this.object(rows, this.layout.list, rare);
                    this.row(rows, row, rare);
                })
            }
            Op::RowItem { to, rows, row, index }
                if let Some(plain) = Plain::of(to)
                    && self.may_be_stored(rows) =>
            {
                self.commonly(Some(to), |this, rare| {
                    let rows = this.object(rows, this.layout.list, rare);
                    let row = this.row(rows, row, rare);
                    let list = this.contents(row, this.layout.list, rare);
                    this.read_item(plain, list, index, rare);
                });
            }
            Op::StoreItem { list, index, item } if let Some(plain) = Plain::of(item) => {
                self.commonly(None, |this, rare| {
                    let list = this.unshared(list, this.layout.list, rare);
                    let (vec, index) = (this.packed(list, plain, rare), this.word(index));
                    let item = this.item(vec, index, plain.1 * WORD, rare);
                    this.write(plain, item);
                });
            }
            Op::Push { list, item } if let Some(plain) = Plain::of(item) => {
                self.commonly(None, |this, rare| this.push(list, plain, rare));
            }
            Op::Pop { to, list } if let Some(plain) = Plain::of(to) => {
                self.commonly(Some(to), |this, rare| this.pop(list, plain, rare));
            }
            Op::End { is_first, to, items, target }
                if let Some(plain) = Plain::of(to)
                    && self.may_be_stored(items) =>
            {
                self.branching(|this, rare, empty| {
                    let list = this.object(items, this.layout.list, rare);
                    let vec = this.packed(list, plain, rare);
                    let item = this.end_item(vec, is_first, plain.1 * WORD, empty);
                    this.read(plain, item);
                    this.jump(target);
                });
            }
            Op::NextItem { to, items, cursor, target }
                if let Some(plain) = Plain::of(to)
                    && self.may_be_stored(items) =>
            {
                self.next_item(plain, items, cursor, target);
            }

            Op::Clone { to, from: from @ (Operand::Var(_) | Operand::Boxed(_)) }
                if let Some(plain) = Plain::of(to) =>
            {
                self.commonly(Some(to), |this, rare| {
                    let (value, variant) = (this.value(from), this.variant_of(plain));
                    let field = this.field(value, variant, rare);
                    this.read(plain, field);
                });
            }
            Op::SetVar { var, from } if let Some(plain) = Plain::of(from) => {
                self.commonly(None, |this, rare| {
                    this.unless_recording(rare);
                    let (value, variant) =
                        (this.value(Operand::Var(var.0 as u32)), this.variant_of(plain));
                    let field = this.field(value, variant, rare);
                    this.write(plain, field);
                })
            }
            _ => return false,
        }
        true
    }

    /// Goes to `rare` if `value` compares so with `constant`.
    pub fn unless(&mut self, comparison: IntCC, value: Ssa, constant: i64, rare: Block) {
        let is_rare = self.b.ins().icmp_imm_s(comparison, value, constant);
        self.branch(is_rare, rare);
    }

    /// Goes to `rare` if the journal has to see a change.
    pub fn unless_recording(&mut self, rare: Block) {
        let marks = self.load(self.machine, self.layout.open_marks);
        self.branch(marks, rare);
    }

    pub fn below(&mut self, index: Ssa, len: Ssa, rare: Block) {
        let is_beyond = self.b.ins().icmp(UnsignedGreaterThanOrEqual, index, len);
        self.branch(is_beyond, rare);
    }

    /// Not if it is a constant that is known to be something other than a stored list.
    pub fn may_be_stored(&self, items: Operand) -> bool {
        let Operand::Constant(index) = items else { return true };
        matches!(&self.constants[index as usize], Value::List(list) if matches!(**list, List::Ints(_) | List::Points(_) | List::Values(_)))
    }

    /// The `Value` in a register or a `var`.
    pub fn value(&mut self, operand: Operand) -> At {
        match operand {
            Operand::Boxed(boxed) => At(self.values(), boxed as i32 * VALUE),
            Operand::Var(var) => {
                At(self.load(self.machine, self.layout.globals), var as i32 * VALUE)
            }
            _ => unreachable!("no other operand is held as a `Value` that can change"),
        }
    }

    pub fn variant_of(&self, plain: Plain) -> Variant {
        if plain.1 == 1 { self.layout.int } else { self.layout.point }
    }

    /// The field of an enum, if it is this variant.
    pub fn field(&mut self, At(address, offset): At, variant: Variant, rare: Block) -> At {
        let tag = self.load_byte(address, offset);
        self.unless(NotEqual, tag, variant.tag.into(), rare);
        At(address, offset + variant.field)
    }

    /// The list or grid that a `Value` holds.
    fn contents(&mut self, value: At, variant: Variant, rare: Block) -> At {
        let At(address, offset) = self.field(value, variant, rare);
        At(self.load(address, offset), self.layout.contents)
    }

    /// The collection that an operand is. A constant lives as long as the code, and never moves.
    pub fn object(&mut self, operand: Operand, variant: Variant, rare: Block) -> At {
        let Operand::Constant(index) = operand else {
            let value = self.value(operand);
            return self.contents(value, variant, rare);
        };
        let address = match &self.constants[index as usize] {
            Value::List(list) => Rc::as_ptr(list).expose_provenance(),
            Value::Map(map) => Rc::as_ptr(map).expose_provenance(),
            grid => std::ptr::from_ref(grid.grid()).expose_provenance(),
        };
        At(self.int(address as i64), 0)
    }

    /// The same, to be changed in place.
    pub fn unshared(&mut self, container: Container, variant: Variant, rare: Block) -> At {
        let only = |this: &mut Self, value, variant| {
            let contents = this.contents(value, variant, rare);
            let holders = this.load(contents.0, 0);
            this.unless(NotEqual, holders, 1, rare);
            contents
        };
        let mut value = self.any_value(container.root);
        if let Some(row) = container.row() {
            let rows = only(self, value, self.layout.list);
            value = self.row(rows, row, rare);
        }
        only(self, value, variant)
    }

    /// The `Vec` of a list that packs items like `plain`.
    fn packed(&mut self, list: At, plain: Plain, rare: Block) -> At {
        self.field(list, if plain.1 == 1 { self.layout.ints } else { self.layout.points }, rare)
    }

    pub fn item(&mut self, vec: At, index: Ssa, size: i32, rare: Block) -> At {
        let len = self.load(vec.0, vec.1 + self.layout.vec.len);
        self.below(index, len, rare);
        self.slot(vec, index, size)
    }

    pub fn end_item(&mut self, vec: At, is_first: bool, size: i32, empty: Block) -> At {
        let len = self.load(vec.0, vec.1 + self.layout.vec.len);
        self.unless(Equal, len, 0, empty);
        let index = if is_first { self.int(0) } else { self.b.ins().iadd_imm_s(len, -1) };
        self.slot(vec, index, size)
    }

    /// As [`Self::item`], with no check.
    pub fn slot(&mut self, vec: At, index: Ssa, size: i32) -> At {
        let first = self.load(vec.0, vec.1 + self.layout.vec.items);
        At(self.element(first, index, size), 0)
    }

    pub fn row(&mut self, rows: At, row: Word, rare: Block) -> At {
        let (vec, row) = (self.field(rows, self.layout.boxes, rare), self.word(row));
        self.item(vec, row, VALUE, rare)
    }

    pub fn read(&mut self, Plain(first, count): Plain, At(address, offset): At) {
        let words: Vec<_> =
            (0..count).map(|word| self.load(address, offset + word * WORD)).collect();
        self.set_words(first, &words);
    }

    pub fn write(&mut self, Plain(first, count): Plain, At(address, offset): At) {
        for word in 0..count {
            let value = self.word(first + word as Word);
            self.store(value, address, offset + word * WORD);
        }
    }

    fn read_item(&mut self, to: Plain, list: At, index: Word, rare: Block) {
        let (vec, index) = (self.packed(list, to, rare), self.word(index));
        let item = self.item(vec, index, to.1 * WORD, rare);
        self.read(to, item);
    }

    fn push(&mut self, list: Container, item: Plain, rare: Block) {
        let list = self.unshared(list, self.layout.list, rare);
        let (vec, layout) = (self.packed(list, item, rare), self.layout.vec);
        let [len, capacity] = [layout.len, layout.capacity].map(|it| self.load(vec.0, vec.1 + it));
        self.below(len, capacity, rare);
        self.unless(UnsignedGreaterThanOrEqual, len, LIST_LENGTH.most as i64, rare);
        let slot = self.slot(vec, len, item.1 * WORD);
        self.write(item, slot);
        let len = self.b.ins().iadd_imm_s(len, 1);
        self.store(len, vec.0, vec.1 + layout.len);
    }

    fn pop(&mut self, list: Container, to: Plain, rare: Block) {
        let list = self.unshared(list, self.layout.list, rare);
        let vec = self.packed(list, to, rare);
        let len = self.load(vec.0, vec.1 + self.layout.vec.len);
        self.unless(Equal, len, 0, rare);
        let len = self.b.ins().iadd_imm_s(len, -1);
        self.store(len, vec.0, vec.1 + self.layout.vec.len);
        let slot = self.slot(vec, len, to.1 * WORD);
        self.read(to, slot);
    }

    fn next_item(&mut self, to: Plain, items: Operand, cursor: Word, target: Target) {
        self.branching(|this, rare, over| {
            let list = this.object(items, this.layout.list, rare);
            let (vec, index) = (this.packed(list, to, rare), this.word(cursor));
            let item = this.item(vec, index, to.1 * WORD, over);
            this.read(to, item);
            let next = this.b.ins().iadd_imm_s(index, 1);
            this.set_word(cursor, next);
            this.go_round(target);
        });
    }

    fn board(&mut self) -> At {
        At(self.load(self.machine, self.layout.board), self.layout.contents)
    }

    /// The index of a point that lies within a grid's edges, which none does on a plane.
    fn cell_index(&mut self, grid: At, at: Pair, rare: Block) -> Ssa {
        let ([x, y], cells) = (self.pair(at), &self.layout.cells);
        let [width, height] = [cells.width, cells.height].map(|it| self.load(grid.0, grid.1 + it));
        self.below(x, width, rare);
        self.below(y, height, rare);
        let row = self.b.ins().imul(y, width);
        self.b.ins().iadd(row, x)
    }

    /// Translates `access` for each of the two plain stores. It is given the cell's address, its
    /// value, which is no hole, and whether it is a byte.
    fn in_store(
        &mut self,
        grid: At,
        at: Pair,
        rare: Block,
        access: impl Fn(&mut Self, Ssa, Ssa, bool) -> Ssa,
    ) -> Ssa {
        let (index, cells) = (self.cell_index(grid, at, rare), &self.layout.cells);
        let (words, end) = (self.b.create_block(), self.b.create_block());
        let tag = self.load_byte(grid.0, grid.1 + cells.store);
        for (is_byte, wanted, otherwise) in
            [(true, cells.bytes_tag, words), (false, cells.words_tag, rare)]
        {
            self.unless(NotEqual, tag, wanted.into(), otherwise);
            let At(address, _) =
                self.slot(At(grid.0, grid.1 + cells.cells), index, if is_byte { 1 } else { WORD });
            let cell = if is_byte { self.load_byte(address, 0) } else { self.load(address, 0) };
            self.unless(Equal, cell, if is_byte { BYTE_HOLE.into() } else { HOLE }, rare);
            let result = access(self, address, cell, is_byte);
            self.b.ins().jump(end, &[BlockArg::from(result)]);
            if is_byte {
                self.b.switch_to_block(words);
            }
        }
        let result = self.b.append_block_param(end, types::I64);
        self.b.switch_to_block(end);
        result
    }

    pub fn cell(&mut self, grid: At, at: Pair, rare: Block) -> Ssa {
        self.in_store(grid, at, rare, |_, _, cell, _| cell)
    }

    /// A negative value may be `void` or a hole's, so the VM has to see it.
    fn store_cell(&mut self, grid: At, at: Pair, cell: Word, rare: Block) {
        let cell = self.word(cell);
        self.in_store(grid, at, rare, |this, address, _, is_byte| {
            let too_large = if is_byte { BYTE_HOLE.into() } else { i64::MAX };
            this.unless(UnsignedGreaterThanOrEqual, cell, too_large, rare);
            if is_byte {
                this.store_byte(cell, address, 0)
            } else {
                this.store(cell, address, 0)
            }
            cell
        });
    }
}
