//! The common cases of the ops that copy, move and let go of `Value`s, and of those on packed tuples.
//! Freeing memory is left to the VM's code.

use cranelift_codegen::ir::condcodes::IntCC::{
    Equal, NotEqual, UnsignedGreaterThan, UnsignedGreaterThanOrEqual,
};
use cranelift_codegen::ir::{Block, InstBuilder, MemFlagsData, Value as Ssa};

use super::collections::{At, Plain};
use super::layout::{VALUE, WORD};
use super::translate::Translator;
use crate::source::limits::LIST_LENGTH;
use crate::vm::code::{Boxed, Op, Operand};
use crate::world::{Lane, Nesting};

/// The words of a `Value`. The first has its tag in the lowest byte, and any nesting in its high half.
/// If the value owns memory, the second is the address of its count of holders.
#[derive(Clone, Copy)]
struct Held([Ssa; 3]);

/// More registers are cleared by a call.
const MOST_CLEARED: u32 = 4;

impl Translator<'_> {
    /// Gives whether `op` is one of these.
    pub fn on_value(&mut self, op: &Op) -> bool {
        use Operand::{Boxed, Constant, Var};
        match *op {
            Op::Clear { first, count: count @ ..=MOST_CLEARED } => {
                self.commonly(None, |this, rare| {
                    (first..first + count).for_each(|boxed| this.release(boxed, rare));
                })
            }
            Op::Clone { to: Boxed(to), from: from @ (Boxed(_) | Var(_) | Constant(_)) } => {
                self.commonly(None, |this, rare| {
                    let from = this.any_value(from);
                    this.share(to, from, rare);
                });
            }
            Op::Move { to, from } => self.commonly(None, |this, rare| {
                this.release(to, rare);
                let (to, from) = (this.value(Boxed(to)), this.value(Boxed(from)));
                let held = this.held(from);
                this.hold(to, held);
                this.empty(from);
            }),
            Op::ListItem { to: Boxed(to), list, index } if self.may_be_stored(list) => {
                self.commonly(None, |this, rare| {
                    let list = this.object(list, this.layout.list, rare);
                    let item = this.row(list, index, rare);
                    this.share(to, item, rare);
                });
            }
            Op::NextItem { to: Boxed(to), items, cursor, target } if self.may_be_stored(items) => {
                self.branching(|this, rare, over| {
                    let list = this.object(items, this.layout.list, rare);
                    let (vec, index) =
                        (this.field(list, this.layout.boxes, rare), this.word(cursor));
                    let item = this.item(vec, index, VALUE, over);
                    this.share(to, item, rare);
                    let next = this.b.ins().iadd_imm_s(index, 1);
                    this.set_word(cursor, next);
                    this.go_round(target);
                });
            }
            Op::End { is_first, to: Boxed(to), items, target } if self.may_be_stored(items) => {
                self.branching(|this, rare, empty| {
                    let list = this.object(items, this.layout.list, rare);
                    let vec = this.field(list, this.layout.boxes, rare);
                    let item = this.end_item(vec, is_first, VALUE, empty);
                    this.share(to, item, rare);
                    this.jump(target);
                });
            }
            Op::Push { list, item: item @ Boxed(_) } => self.commonly(None, |this, rare| {
                let list = this.unshared(list, this.layout.list, rare);
                let (vec, layout) = (this.field(list, this.layout.boxes, rare), this.layout.vec);
                let [len, room] =
                    [layout.len, layout.capacity].map(|it| this.load(vec.0, vec.1 + it));
                this.below(len, room, rare);
                this.unless(UnsignedGreaterThanOrEqual, len, LIST_LENGTH.most as i64, rare);
                let (slot, item) = (this.slot(vec, len, VALUE), this.value(item));
                let held = this.held(item);
                this.retain(held);
                this.hold(slot, held);
                let len = this.b.ins().iadd_imm_s(len, 1);
                this.store(len, vec.0, vec.1 + layout.len);
            }),
            Op::StoreItem { list, index, item: item @ Boxed(_) } => {
                self.commonly(None, |this, rare| {
                    let list = this.unshared(list, this.layout.list, rare);
                    let (slot, item) = (this.row(list, index, rare), this.value(item));
                    let held = this.held(item);
                    this.release_at(slot, rare);
                    this.retain(held);
                    this.hold(slot, held);
                })
            }
            Op::Pop { to: Boxed(to), list } if list.root != Boxed(to) => {
                self.commonly(None, |this, rare| {
                    let list = this.unshared(list, this.layout.list, rare);
                    let vec = this.field(list, this.layout.boxes, rare);
                    let len = this.load(vec.0, vec.1 + this.layout.vec.len);
                    this.unless(Equal, len, 0, rare);
                    this.release(to, rare);
                    let len = this.b.ins().iadd_imm_s(len, -1);
                    this.store(len, vec.0, vec.1 + this.layout.vec.len);
                    let (slot, to) = (this.slot(vec, len, VALUE), this.value(Boxed(to)));
                    let held = this.held(slot);
                    this.hold(to, held);
                });
            }
            Op::Pack { to, nesting, ref leaves } => {
                self.commonly(None, |this, rare| this.pack(to, nesting, leaves, rare));
            }
            Op::Unpack {
                first,
                tuple: tuple @ (Boxed(_) | Var(_) | Constant(_)),
                nesting,
                ref to,
            } => {
                self.commonly(None, |this, rare| {
                    let tuple = this.any_value(tuple);
                    let leaves =
                        this.leaves(tuple, &nesting.lanes()[first.into()..][..to.len()], rare);
                    let words = to.iter().filter_map(|&it| Plain::of(it));
                    words.zip(leaves).for_each(|(word, leaf)| this.set_word(word.0, leaf));
                });
                self.forget_all();
            }
            _ => return false,
        }
        true
    }

    /// As [`Self::value`], but also of a constant.
    pub(super) fn any_value(&mut self, operand: Operand) -> At {
        let Operand::Constant(index) = operand else { return self.value(operand) };
        At(self.load(self.machine, self.layout.constants), index as i32 * VALUE)
    }

    /// Rust stores the tag and the nesting apart, and one load of both would have to wait for them.
    fn held(&mut self, At(address, offset): At) -> Held {
        let tag = self.load_byte(address, offset);
        let nesting = self.nesting(At(address, offset));
        let nesting = self.b.ins().ishl_imm_u(nesting, 32);
        let head = self.b.ins().bor(tag, nesting);
        Held([head, self.load(address, offset + WORD), self.load(address, offset + 2 * WORD)])
    }

    /// Of a packed tuple.
    pub(super) fn nesting(&mut self, At(address, offset): At) -> Ssa {
        self.b.ins().uload32(MemFlagsData::trusted(), address, offset + WORD / 2)
    }

    /// Overwrites a value that owns no memory.
    fn hold(&mut self, At(address, offset): At, Held(words): Held) {
        (0..).zip(words).for_each(|(index, word)| self.store(word, address, offset + index * WORD));
    }

    /// Overwrites a value that owns no memory by a scalar or a point.
    pub(super) fn hold_plain(&mut self, At(address, offset): At, plain: Plain) {
        let variant = self.variant_of(plain);
        let tag = self.int(variant.tag.into());
        self.store(tag, address, offset);
        self.write(plain, At(address, offset + variant.field));
    }

    /// Makes a value an int, and forgets what it owned.
    fn empty(&mut self, At(address, offset): At) {
        let tag = self.int(self.layout.int.tag.into());
        self.store(tag, address, offset);
    }

    fn if_owner(&mut self, tag: Ssa, then: impl FnOnce(&mut Self)) {
        let (owns, end) = (self.b.create_block(), self.b.create_block());
        let last_plain = i64::from(self.layout.packed.tag);
        let is_owner = self.b.ins().icmp_imm_u(UnsignedGreaterThan, tag, last_plain);
        self.b.ins().brif(is_owner, owns, &[], end, &[]);
        self.b.switch_to_block(owns);
        then(self);
        self.b.ins().jump(end, &[]);
        self.b.switch_to_block(end);
    }

    /// Counts one more holder.
    fn retain(&mut self, Held([head, count, _]): Held) {
        let tag = self.b.ins().band_imm_u(head, 0xff);
        self.if_owner(tag, |this| {
            let one = this.int(1);
            this.add_to(At(count, 0), one);
        });
    }

    /// Leaves a register owning nothing, unless it is the last holder. That may be done again, so the
    /// op can still be left to the VM afterwards, if it does not read the register.
    pub(super) fn release(&mut self, boxed: Boxed, rare: Block) {
        let value = self.value(Operand::Boxed(boxed));
        self.release_at(value, rare);
    }

    fn release_at(&mut self, value: At, rare: Block) {
        let tag = self.load_byte(value.0, value.1);
        self.if_owner(tag, |this| {
            let count = this.load(value.0, value.1 + WORD);
            let holders = this.load(count, 0);
            this.unless(Equal, holders, 1, rare);
            let holders = this.b.ins().iadd_imm_s(holders, -1);
            this.store(holders, count, 0);
            this.empty(value);
        });
    }

    /// Copies a value to a register, which may be what holds it. Nothing may go to `rare` after this.
    pub(super) fn share(&mut self, to: Boxed, from: At, rare: Block) {
        let held = self.held(from);
        self.release(to, rare);
        self.retain(held);
        let to = self.value(Operand::Boxed(to));
        self.hold(to, held);
    }

    pub(super) fn add_to(&mut self, At(address, offset): At, change: Ssa) {
        let count = self.load(address, offset);
        let count = self.b.ins().iadd(count, change);
        self.store(count, address, offset);
    }

    /// As [`Nesting::pack`].
    fn pack(&mut self, to: Boxed, nesting: Nesting, leaves: &[Operand], rare: Block) {
        let (mut words, mut lost) = ([self.int(i64::MIN); 2], self.int(0));
        for (lane, leaf) in
            nesting.lanes().iter().zip(leaves.iter().filter_map(|&it| Plain::of(it)))
        {
            let (int, spare) = (self.word(leaf.0), i64::from(lane.spare));
            // With half its range added, a leaf that fits has no bit beyond its lane.
            let half = self.int((1_u64 << (63 - spare)) as i64);
            let raised = self.b.ins().iadd(int, half);
            if spare > 0 {
                let beyond = self.b.ins().ushr_imm_u(raised, 64 - spare);
                lost = self.b.ins().bor(lost, beyond);
            }
            let bits = self.b.ins().ishl_imm_u(raised, spare - i64::from(lane.before));
            let word = &mut words[usize::from(lane.word)];
            *word = self.b.ins().bxor(*word, bits);
        }
        self.unless(NotEqual, lost, 0, rare);
        self.release(to, rare);
        let head = self.int(i64::from(nesting.bits()) << 32 | i64::from(self.layout.packed.tag));
        let to = self.value(Operand::Boxed(to));
        self.hold(to, Held([head, words[0], words[1]]));
    }

    /// As [`Lane::read`], for each of these lanes of a packed tuple.
    pub(super) fn leaves(&mut self, tuple: At, lanes: &[Lane], rare: Block) -> Vec<Ssa> {
        let At(address, offset) = self.field(tuple, self.layout.packed, rare);
        let read = |lane: &Lane| {
            let mut bits = self.load(address, offset + i32::from(lane.word) * WORD);
            if lane.before > 0 {
                bits = self.b.ins().ishl_imm_u(bits, i64::from(lane.before));
                bits = self.b.ins().bxor_imm_s(bits, i64::MIN);
            }
            self.b.ins().sshr_imm_u(bits, i64::from(lane.spare))
        };
        lanes.iter().map(read).collect()
    }
}
