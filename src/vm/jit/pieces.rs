//! Reading a piece that is still there, and writing its fields.

use cranelift_codegen::ir::condcodes::IntCC::{Equal, NotEqual};
use cranelift_codegen::ir::{Block, InstBuilder, MemFlagsData, Value as Ssa};

use super::collections::{At, Plain};
use super::layout::{VALUE, WORD};
use super::translate::Translator;
use crate::ir::KindId;
use crate::vm::code::{Op, Operand, Word};
use crate::world::Pieces;

impl Translator<'_> {
    /// Gives whether `op` is one of these.
    pub fn on_piece(&mut self, op: &Op) -> bool {
        match *op {
            Op::OnlyPiece { to, kind } => self.commonly(Some(Operand::Word(to)), |this, rare| {
                let stamps = this.column(kind, Pieces::STAMPS);
                let slots = this.load(stamps.0, stamps.1 + this.layout.vec.len);
                this.unless(NotEqual, slots, 1, rare);
                let first = this.int(0);
                let stamp = this.stamp(stamps, first, rare);
                this.unless(Equal, stamp, Pieces::VACANT.into(), rare);
                let piece = this.b.ins().ishl_imm_u(stamp, 32);
                this.set_word(to, piece);
            }),
            Op::Pos { to, piece, kind } => self.read_column(to, piece, kind, Pieces::PLACES),
            Op::Dir { to, piece, kind } => self.read_column(to, piece, kind, Pieces::DIRS),
            Op::PieceField { to, piece, field, kind } if let Some(plain) = Plain::of(to) => self
                .commonly(Some(to), |this, rare| {
                    let value = this.piece_field(piece, kind, field, plain, rare);
                    this.read(plain, value);
                }),
            Op::SetField { piece, field, from, kind } if let Some(plain) = Plain::of(from) => self
                .commonly(None, |this, rare| {
                    this.unless_recording(rare);
                    let value = this.piece_field(piece, kind, field, plain, rare);
                    this.write(plain, value);
                }),
            _ => return false,
        }
        true
    }

    fn piece_field(
        &mut self,
        piece: Word,
        kind: KindId,
        field: u32,
        plain: Plain,
        rare: Block,
    ) -> At {
        let (slot, count) =
            (self.slot_of(piece, kind, rare), self.column(kind, Pieces::FIELD_COUNT));
        let count = self.load(count.0, count.1);
        let (first, fields) = (self.b.ins().imul(slot, count), self.column(kind, Pieces::FIELDS));
        let At(address, _) = self.slot(fields, first, VALUE);
        self.field(At(address, field as i32 * VALUE), self.variant_of(plain), rare)
    }

    /// One of the `Vec`s that have an item for each slot.
    fn column(&mut self, kind: KindId, offset: usize) -> At {
        let kinds = self.load(self.machine, self.layout.pieces);
        At(kinds, (kind.0 * size_of::<Pieces>() + offset) as i32)
    }

    fn stamp(&mut self, stamps: At, slot: Ssa, rare: Block) -> Ssa {
        let At(address, offset) = self.item(stamps, slot, WORD / 2, rare);
        self.b.ins().uload32(MemFlagsData::trusted(), address, offset)
    }

    fn slot_of(&mut self, piece: Word, kind: KindId, rare: Block) -> Ssa {
        let (piece, stamps) = (self.word(piece), self.column(kind, Pieces::STAMPS));
        let slot = self.b.ins().band_imm_u(piece, i64::from(u32::MAX));
        let (stamp, held) = (self.b.ins().ushr_imm_u(piece, 32), self.stamp(stamps, slot, rare));
        let is_gone = self.b.ins().icmp(NotEqual, stamp, held);
        self.branch(is_gone, rare);
        slot
    }

    fn read_column(&mut self, to: Word, piece: Word, kind: KindId, offset: usize) {
        self.commonly(Some(Operand::Pair(to)), |this, rare| {
            let slot = this.slot_of(piece, kind, rare);
            let column = this.column(kind, offset);
            let point = this.item(column, slot, 2 * WORD, rare);
            this.read(Plain(to, 2), point);
        });
    }
}
