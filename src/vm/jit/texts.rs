//! Comparing a text with a constant, as a `match` on words does.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC::{Equal, NotEqual};
use cranelift_codegen::ir::types::I64;

use super::collections::At;
use super::translate::Translator;
use crate::ir::Comparison;
use crate::vm::code::{Op, Operand};
use crate::world::{Text, Value};

impl Translator<'_> {
    /// Gives whether `op` is such a comparison.
    pub fn on_text(&mut self, op: &Op) -> bool {
        let Op::Compare { to, comparison, a, b: Operand::Constant(b) } = *op else { return false };
        let (Operand::Boxed(_) | Operand::Var(_), Value::Text(b)) =
            (a, &self.constants[b as usize])
        else {
            return false;
        };
        let condition = match comparison {
            Comparison::Equal => Equal,
            Comparison::NotEqual => NotEqual,
            _ => return false,
        };
        self.commonly(Some(Operand::Word(to)), |this, rare| {
            let At(text, offset) = this.object(a, this.layout.text, rare);
            let brief = this.load(text, offset + Text::BRIEF as i32);
            this.unless(Equal, brief, Text::NO_BRIEF as i64, rare);
            if !b.is_told_by_brief() {
                this.unless(Equal, brief, b.brief() as i64, rare);
            }
            let holds = this.b.ins().icmp_imm_s(condition, brief, b.brief() as i64);
            let holds = this.b.ins().uextend(I64, holds);
            this.set_word(to, holds);
        });
        true
    }
}
