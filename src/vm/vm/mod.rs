//! The register machine: its code, its stack, and the loop that runs the one on the other.

mod code;
mod collections;
mod execute;
mod places;
mod scopes;
mod stack;
mod task;
mod words;

pub(crate) use code::Routine;
pub(super) use code::{Boxed, Class, Code, Extent, Op, Operand, Spot, Target, Word};
pub(super) use places::{Alteration, PlaceEdit, PlaceRoot};
pub(super) use scopes::{Scope, ScopeTask};
pub(super) use stack::Stack;
pub(super) use task::{Cells, Flow, Task};
