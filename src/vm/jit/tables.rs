//! The common case of the ops on sets and maps: a scalar, a point or a packed tuple as the key, in a table
//! that is an array. `in` also reads a grid with edges here.

use cranelift_codegen::ir::condcodes::IntCC::{
    Equal, NotEqual, UnsignedGreaterThan, UnsignedGreaterThanOrEqual,
};
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, BlockArg, InstBuilder, Value as Ssa};

use super::collections::{At, Plain};
use super::layout::{VALUE, Variant, WORD};
use super::translate::Translator;
use crate::source::limits::LIST_LENGTH;
use crate::vm::code::{Boxed, Container, Op, Operand, Word};
use crate::world::{Nesting, Value};

#[derive(Clone, Copy)]
enum Key {
    Plain(Plain),
    /// With the nesting that it is likely to have.
    Packed(Boxed, Nesting),
}

/// The place of a key in an array.
#[derive(Clone, Copy)]
struct Spot {
    array: Ssa,
    index: Ssa,
    /// The word that has its bit, what that holds, and the bit.
    word: At,
    bits: Ssa,
    is_taken: Ssa,
}

impl Translator<'_> {
    /// Gives whether `op` is one of these.
    pub fn on_table(&mut self, op: &Op) -> bool {
        match *op {
            Op::Contains { to, items, item }
                if let Some(key) = self.key(item)
                    && self.may_be_array(items) =>
            {
                self.commonly(Some(Operand::Word(to)), |this, rare| {
                    this.contains(to, items, key, rare);
                });
            }
            Op::Lookup { to, map, key, target }
                if let Some(key) = self.key(key)
                    && self.may_be_array(map) =>
            {
                self.branching(|this, rare, missing| {
                    let map = this.object(map, this.layout.map, rare);
                    let spot = this.spot(map, key, rare, missing);
                    this.unless(Equal, spot.is_taken, 0, missing);
                    let item = this.item_at(spot);
                    match (to, Plain::of(to)) {
                        (Operand::Boxed(to), _) => this.share(to, item, rare),
                        (_, plain) => plain.into_iter().for_each(|plain| {
                            let field = this.field(item, this.variant_of(plain), rare);
                            this.read(plain, field);
                        }),
                    }
                    this.jump(target);
                });
            }
            Op::StoreKey { map, key, item }
                if let (Some(key), Some(item)) = (self.key(key), Plain::of(item)) =>
            {
                self.commonly(None, |this, rare| {
                    let spot = this.occupy(map, this.layout.map, key, rare);
                    let place = this.item_at(spot);
                    this.hold_plain(place, item);
                });
            }
            Op::Insert { to, set, item } if let Some(key) = self.key(item) => {
                self.commonly(Some(Operand::Word(to)), |this, rare| {
                    let spot = this.occupy(set, this.layout.set, key, rare);
                    let is_new = this.b.ins().bxor_imm_u(spot.is_taken, 1);
                    this.set_word(to, is_new);
                });
            }
            Op::Remove { to, table, key } if let Some(key) = self.key(key) => {
                self.commonly(Some(Operand::Word(to)), |this, rare| {
                    let (_, spot) = this.spot_to_change(table, this.layout.set, key, rare);
                    this.flip(spot, spot.is_taken);
                    let change = this.b.ins().ineg(spot.is_taken);
                    this.add_to(At(spot.array, this.layout.tables.len), change);
                    this.set_word(to, spot.is_taken);
                });
            }
            _ => return false,
        }
        true
    }

    /// An op does not say what type its key has. The last op that packed or unpacked its register is a
    /// good guess, which is checked as the code runs.
    fn key(&self, key: Operand) -> Option<Key> {
        let Operand::Boxed(boxed) = key else { return Plain::of(key).map(Key::Plain) };
        self.ops[..self.index].iter().rev().take(100).find_map(|op| match *op {
            Op::Pack { to, nesting, .. } if to == boxed => Some(Key::Packed(boxed, nesting)),
            Op::Unpack { tuple, nesting, .. } if tuple == key => Some(Key::Packed(boxed, nesting)),
            _ => None,
        })
    }

    fn coordinates(&mut self, key: Key, rare: Block) -> Vec<Ssa> {
        match key {
            Key::Plain(Plain(first, count)) => {
                (first..).take(count as usize).map(|word| self.word(word)).collect()
            }
            Key::Packed(boxed, nesting) => {
                let tuple = self.value(Operand::Boxed(boxed));
                let leaves = self.leaves(tuple, nesting.lanes(), rare);
                let found = self.nesting(tuple);
                self.unless(NotEqual, found, nesting.bits().into(), rare);
                leaves
            }
        }
    }

    /// Not if it is a constant that is known to be stored otherwise.
    fn may_be_array(&self, items: Operand) -> bool {
        let Operand::Constant(index) = items else { return true };
        match &self.constants[index as usize] {
            Value::Set(set) => set.is_array(),
            // That of a `memo fn` may yet become one.
            other => matches!(other, Value::Map(_) | Value::Grid(_)),
        }
    }

    fn contains(&mut self, to: Word, items: Operand, key: Key, rare: Block) {
        let [other, outside, end] = [(); 3].map(|()| self.b.create_block());
        let At(address, offset) = self.any_value(items);
        let point = if let Key::Plain(Plain(first, 2)) = key { Some(first) } else { None };
        // The blocks below do not follow from one another, so a point is loaded before them.
        point.into_iter().for_each(|first| _ = self.pair(first));
        let (tag, object) = (self.load_byte(address, offset), self.load(address, offset + WORD));
        let object = At(object, self.layout.contents);
        // A map's tag follows a set's, and the two are laid out alike.
        let rank = self.b.ins().iadd_imm_s(tag, -i64::from(self.layout.set.tag));
        self.unless(UnsignedGreaterThan, rank, 1, if point.is_some() { other } else { rare });
        let spot = self.spot(object, key, rare, outside);
        self.b.ins().jump(end, &[BlockArg::from(spot.is_taken)]);

        if let Some(point) = point {
            self.b.switch_to_block(other);
            self.unless(NotEqual, tag, self.layout.grid.tag.into(), rare);
            self.cell(object, point, rare);
            let yes = self.int(1);
            self.b.ins().jump(end, &[BlockArg::from(yes)]);
        }
        self.b.switch_to_block(outside);
        let no = self.int(0);
        self.b.ins().jump(end, &[BlockArg::from(no)]);

        let is_there = self.b.append_block_param(end, I64);
        self.b.switch_to_block(end);
        self.set_word(to, is_there);
    }

    /// Goes to `outside` if the table is an array with no place for the key.
    fn spot(&mut self, At(address, offset): At, key: Key, rare: Block, outside: Block) -> Spot {
        let layout = self.layout.tables;
        let [keys, store] = [0, layout.store].map(|tag| self.load_byte(address, offset + tag));
        self.branch(keys, rare);
        self.branch(store, rare);
        let array = self.load(address, offset + layout.array);
        // The second axis of ints has one place.
        let mut index = None;
        for (axis, at) in (0..).zip(self.coordinates(key, rare)) {
            let [first, length] =
                [0, 1].map(|it| self.load(array, layout.axes + (2 * axis + it) * WORD));
            let along = self.b.ins().isub(at, first);
            self.below(along, length, outside);
            let before = index.map(|index| self.b.ins().imul(index, length));
            index = Some(before.map_or(along, |before| self.b.ins().iadd(before, along)));
        }
        let index = index.expect("a key has a word");
        let word = self.b.ins().ushr_imm_u(index, 6);
        let word = self.slot(At(array, layout.bits), word, WORD);
        let bits = self.load(word.0, word.1);
        // A shift takes its count modulo 64.
        let shifted = self.b.ins().ushr(bits, index);
        Spot { array, index, word, bits, is_taken: self.b.ins().band_imm_u(shifted, 1) }
    }

    /// In a table that nothing shares, and that has no heaps to be told of the change.
    fn spot_to_change(
        &mut self,
        table: Container,
        sort: Variant,
        key: Key,
        rare: Block,
    ) -> (At, Spot) {
        let table = self.unshared(table, sort, rare);
        let spot = self.spot(table, key, rare, rare);
        let heaps = self.load(table.0, table.1 + self.layout.tables.heaps);
        self.branch(heaps, rare);
        (table, spot)
    }

    /// Adds a key, if it is new.
    fn occupy(&mut self, table: Container, sort: Variant, key: Key, rare: Block) -> Spot {
        let ((table, spot), layout) =
            (self.spot_to_change(table, sort, key, rare), self.layout.tables);
        let len = self.load(spot.array, layout.len);
        self.unless(UnsignedGreaterThanOrEqual, len, LIST_LENGTH.most as i64, rare);
        let is_new = self.b.ins().bxor_imm_u(spot.is_taken, 1);
        self.flip(spot, is_new);
        self.add_to(At(spot.array, layout.len), is_new);
        self.add_to(At(table.0, table.1 + layout.arrivals), is_new);
        spot
    }

    /// Changes a key's bit, if `whether` is 1.
    fn flip(&mut self, spot: Spot, whether: Ssa) {
        let bit = self.b.ins().ishl(whether, spot.index);
        let bits = self.b.ins().bxor(spot.bits, bit);
        self.store(bits, spot.word.0, spot.word.1);
    }

    fn item_at(&mut self, spot: Spot) -> At {
        self.slot(At(spot.array, self.layout.tables.items), spot.index, VALUE)
    }
}
