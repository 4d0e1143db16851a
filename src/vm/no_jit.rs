//! Stands in for `jit` where that feature is off: no routine is ever hot.

use super::Machine;
use super::execute::Flow;
use crate::ir::FunctionId;
use crate::source::Result;

#[derive(Default)]
pub(super) struct Tier {}

impl Tier {
    #[inline(always)]
    pub fn is_native(&self) -> bool {
        false
    }

    #[inline(always)]
    pub fn is_due(&self) -> bool {
        false
    }
}

#[derive(Default)]
pub(super) struct Jit {
    pub compiled: Vec<FunctionId>,
}

impl Machine<'_> {
    pub(super) fn run_natively(&mut self) -> Result<Flow> {
        Ok(Flow::Next)
    }
}
