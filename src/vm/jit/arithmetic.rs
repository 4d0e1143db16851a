//! The ops on words and pairs. One that would fail is handed back to the VM, which words the error.

use cranelift_codegen::ir::condcodes::IntCC::{
    self, Equal, NotEqual, SignedLessThan, SignedLessThanOrEqual, UnsignedLessThanOrEqual,
};
use cranelift_codegen::ir::{InstBuilder, Value as Ssa};

use super::translate::Translator;
use crate::ir::Operator::{self, Add, Divide, Multiply, Remainder, Subtract};
use crate::vm::code::{Op, Operand, Target, Word};

impl Translator<'_> {
    /// Gives whether `op` is one of these.
    pub fn arithmetic(&mut self, op: &Op) -> bool {
        match *op {
            Op::Load { to, value } => {
                let value = self.int(value);
                self.set_word(to, value);
            }
            Op::LoadPair { to, value } => {
                let pair = [self.int(value.x), self.int(value.y)];
                self.set_words(to, &pair);
            }
            Op::Copy { to, from } => {
                let value = self.word(from);
                self.set_word(to, value);
            }
            Op::MakePair { to, x, y } => {
                let pair = [self.word(x), self.word(y)];
                self.set_words(to, &pair);
            }

            Op::Add { to, a, b } => self.on_words(Add, to, a, b),
            Op::Subtract { to, a, b } => self.on_words(Subtract, to, a, b),
            Op::Multiply { to, a, b } => self.on_words(Multiply, to, a, b),
            Op::Divide { to, a, b } => self.on_words(Divide, to, a, b),
            Op::Remainder { to, a, b } => self.on_words(Remainder, to, a, b),
            Op::AddConstant { to, a, b } => self.with_constant(Add, to, a, b),
            Op::MultiplyConstant { to, a, b } => self.with_constant(Multiply, to, a, b),
            Op::DivideConstant { to, a, b } => self.with_constant(Divide, to, a, b),
            Op::RemainderConstant { to, a, b } => self.with_constant(Remainder, to, a, b),
            Op::Accumulate { sum, term } => {
                self.commonly(Some(Operand::Pair(sum)), |this, rare| {
                    let (total, term) = (this.word(sum), this.word(term));
                    let (total, wraps) = this.b.ins().sadd_overflow(total, term);
                    this.branch(wraps, rare);
                    this.set_word(sum, total);
                })
            }
            Op::Min { to, a, b } | Op::Max { to, a, b } => {
                let (a, b, ins) = (self.word(a), self.word(b), self.b.ins());
                let value = if let Op::Min { .. } = op { ins.smin(a, b) } else { ins.smax(a, b) };
                self.set_word(to, value);
            }
            Op::And { to, a, b } | Op::Or { to, a, b } | Op::Xor { to, a, b } => {
                let (a, b, ins) = (self.word(a), self.word(b), self.b.ins());
                let value = match op {
                    Op::And { .. } => ins.band(a, b),
                    Op::Or { .. } => ins.bor(a, b),
                    _ => ins.bxor(a, b),
                };
                self.set_word(to, value);
            }
            Op::Abs { to, a } => {
                let a = self.word(a);
                let size = self.b.ins().iabs(a);
                let overflows = self.b.ins().icmp_imm_s(SignedLessThan, size, 0);
                self.hand_over_if(overflows);
                self.set_word(to, size);
            }
            Op::Sign { to, a } => {
                let (a, [low, high]) = (self.word(a), [self.int(-1), self.int(1)]);
                let capped = self.b.ins().smin(a, high);
                let sign = self.b.ins().smax(capped, low);
                self.set_word(to, sign);
            }
            Op::AddPairs { to, a, b } | Op::SubtractPairs { to, a, b } => {
                let b = self.pair(b);
                self.on_pair(if let Op::AddPairs { .. } = op { Add } else { Subtract }, to, a, b);
            }
            Op::AddConstantPair { to, a, b } => {
                let b = [self.int(b.x), self.int(b.y)];
                self.on_pair(Add, to, a, b);
            }
            Op::ScalePair { to, a, b } => {
                let b = self.word(b);
                self.on_pair(Multiply, to, a, [b, b]);
            }

            Op::TurnPair { to, a, b } => self.commonly(Some(Operand::Pair(to)), |this, rare| {
                let ([x, y], quarters) = (this.pair(a), this.word(b));
                let least = this.b.ins().smin(x, y);
                this.unless(Equal, least, i64::MIN, rare);
                let [quarter, half] = [1, 2].map(|bit| this.b.ins().band_imm_u(quarters, bit));
                let minus_y = this.b.ins().ineg(y);
                let turned = [(minus_y, x), (x, y)].map(|(turned, unturned)| {
                    let part = this.b.ins().select(quarter, turned, unturned);
                    let opposite = this.b.ins().ineg(part);
                    this.b.ins().select(half, opposite, part)
                });
                this.set_words(to, &turned);
            }),

            Op::IfEqual { a, b, target } => self.compare(Equal, a, b, target),
            Op::IfNotEqual { a, b, target } => self.compare(NotEqual, a, b, target),
            Op::IfLess { a, b, target } => self.compare(SignedLessThan, a, b, target),
            Op::IfLessOrEqual { a, b, target } => self.compare(SignedLessThanOrEqual, a, b, target),
            Op::IfWithin { a, low, span, target } => {
                let a = self.word(a);
                let is_within = match span {
                    0 => self.b.ins().icmp_imm_s(Equal, a, low),
                    _ if span == u64::MAX - 1 => {
                        self.b.ins().icmp_imm_s(NotEqual, a, low.wrapping_sub(1))
                    }
                    _ => {
                        let above = self.b.ins().iadd_imm_s(a, low.wrapping_neg());
                        self.b.ins().icmp_imm_s(UnsignedLessThanOrEqual, above, span as i64)
                    }
                };
                self.jump_if(is_within, target);
            }
            Op::IfPairsEqual { a, b, when, target } => {
                let (a, b) = (self.pair(a), self.pair(b));
                let [x, y] = [0, 1].map(|axis| self.b.ins().bxor(a[axis], b[axis]));
                let difference = self.b.ins().bor(x, y);
                let jumps =
                    self.b.ins().icmp_imm_s(if when { Equal } else { NotEqual }, difference, 0);
                self.jump_if(jumps, target);
            }
            _ => return false,
        }
        true
    }

    fn compare(&mut self, condition: IntCC, a: Word, b: Word, target: Target) {
        let (a, b) = (self.word(a), self.word(b));
        let holds = self.b.ins().icmp(condition, a, b);
        self.jump_if(holds, target);
    }

    fn on_words(&mut self, operator: Operator, to: Word, a: Word, b: Word) {
        if let Divide | Remainder = operator {
            return self.commonly(Some(Operand::Word(to)), |this, rare| {
                let (a, b) = (this.word(a), this.word(b));
                let is_unusual = this.b.ins().icmp_imm_s(SignedLessThanOrEqual, b, 0);
                this.branch(is_unusual, rare);
                let value = this.floored(operator, a, b, |this, a| this.b.ins().udiv(a, b));
                this.set_word(to, value);
            });
        }
        let (a, b) = (self.word(a), self.word(b));
        let value = self.checked(operator, a, b);
        self.set_word(to, value);
    }

    /// A divisor is positive.
    fn with_constant(&mut self, operator: Operator, to: Word, a: Word, b: i64) {
        let (a, constant) = (self.word(a), self.int(b));
        let value = match operator {
            Divide if b.count_ones() == 1 => self.b.ins().sshr_imm_u(a, i64::from(b.ilog2())),
            Remainder if b.count_ones() == 1 => self.b.ins().band_imm_s(a, b - 1),
            Divide | Remainder => self.floored(operator, a, constant, |this, positive| {
                // Below 2^63, a product with the rounded-up inverse gives the exact quotient.
                let bits = b.ilog2();
                let inverse = this.int(((1_u128 << (64 + bits)) / b as u128 + 1) as i64);
                let high = this.b.ins().umulhi(positive, inverse);
                this.b.ins().ushr_imm_u(high, i64::from(bits))
            }),
            Add | Subtract | Multiply => self.checked(operator, a, constant),
        };
        self.set_word(to, value);
    }

    fn on_pair(&mut self, operator: Operator, to: Word, a: Word, b: [Ssa; 2]) {
        let a = self.pair(a);
        let pair = [0, 1].map(|axis| self.checked(operator, a[axis], b[axis]));
        self.set_words(to, &pair);
    }

    fn checked(&mut self, operator: Operator, a: Ssa, b: Ssa) -> Ssa {
        let (value, overflows) = match operator {
            Add => self.b.ins().sadd_overflow(a, b),
            Subtract => self.b.ins().ssub_overflow(a, b),
            _ => self.b.ins().smul_overflow(a, b),
        };
        self.hand_over_if(overflows);
        value
    }

    /// Division by a positive `b`. For a negative `a`, the floor of `a / b` is `!(!a / b)`.
    fn floored(
        &mut self,
        operator: Operator,
        a: Ssa,
        b: Ssa,
        divide: impl FnOnce(&mut Self, Ssa) -> Ssa,
    ) -> Ssa {
        let sign = self.b.ins().sshr_imm_u(a, 63);
        let positive = self.b.ins().bxor(a, sign);
        let quotient = divide(self, positive);
        let quotient = self.b.ins().bxor(quotient, sign);
        if operator == Divide {
            return quotient;
        }
        let whole = self.b.ins().imul(quotient, b);
        self.b.ins().isub(a, whole)
    }
}
