//! All that an op acts on: the position, the registers, and the host. Nothing here runs code.

#[warn(clippy::cast_possible_truncation)]
mod collections;
mod errors;
mod meter;
mod places;
mod reads;
mod stack;
mod tables;
mod words;

pub(super) use meter::Meter;
pub(super) use reads::{Reads, Trial};
#[cfg(feature = "jit")]
pub(super) use stack::Frame;
pub(super) use stack::{Base, Scope, Stack};
pub(super) use words::Words;

use smallvec::SmallVec;

use super::code::Operand;
use crate::ir::Program;
use crate::source::Result;
use crate::world::{Legend, Scene, Value, World};

pub(super) struct State<'a> {
    pub program: &'a Program,
    /// Compiled code holds the constants' values, so only the setup may define those.
    pub world: World,
    pub legend: Legend,
    pub stack: Stack,
    pub reads: Reads,
    pub meter: Meter<'a>,
    /// Room in which to put a text together.
    pub written: String,
}

impl State<'_> {
    /// An operand that is not in words, where it lies.
    #[inline(always)]
    pub fn peek(&self, operand: Operand) -> &Value {
        match operand {
            Operand::Boxed(boxed) => &self.stack.values[self.stack.address_of(boxed)],
            Operand::Constant(index) => &self.stack.constants[index as usize],
            Operand::Var(var) => &self.world.position().globals[var as usize],
            Operand::Word(_) | Operand::Pair(_) => unreachable!("words hold no collection"),
        }
    }

    #[inline(always)]
    pub fn get(&self, operand: Operand) -> Value {
        match operand {
            Operand::Word(word) => Value::Int(self.stack.word(word)),
            Operand::Pair(first) => Value::Point(self.stack.pair(first)),
            _ => self.peek(operand).clone(),
        }
    }

    pub fn get_all(&self, operands: &[Operand]) -> SmallVec<[Value; 4]> {
        let mut values = SmallVec::new();
        operands.iter().for_each(|&operand| values.push(self.get(operand)));
        values
    }

    pub fn scene(&self) -> Scene {
        Scene::new(self.program, &self.legend, self.world.position())
    }

    /// Counts work, and now and then lets the host stop the run.
    #[inline(always)]
    pub fn spend(&mut self, work: usize) -> Result<()> {
        self.meter.spend(work, || self.stack.progress())
    }

    /// Due before a collection is changed: if that copies it, the copy counts as work.
    #[inline(always)]
    pub fn spend_on_copy(&mut self, collection: Operand) -> Result<()> {
        if !self.peek(collection).is_shared() {
            return Ok(());
        }
        std::hint::cold_path();
        self.spend(self.peek(collection).weight())
    }

    /// After a move or a rule call. If it is a step, the host may want to see it.
    #[inline]
    pub fn count_step(&mut self, changed: bool) -> Result<()> {
        if changed && self.meter.is_step_due() { self.meter.show(&self.scene()) } else { Ok(()) }
    }
}
