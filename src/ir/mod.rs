//! The typed program: plain data, every name an index, every node with its span.
//! Knows nothing of how it is run.

mod builtin;
mod effects;
mod expr;
mod pattern;
mod place;
mod program;
mod template;
mod traverse;
mod types;

pub(crate) use builtin::*;
pub(crate) use effects::{Effects, KindSet, Parts};
pub(crate) use expr::*;
pub(crate) use pattern::*;
pub(crate) use program::*;
pub(crate) use template::*;
pub(crate) use types::*;

pub(crate) use crate::syntax::tree::{Comparison, Hole, InputField, Operator};

/// An index into [`Program::functions`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct FunctionId(pub usize);

/// An index into [`Program::globals`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct GlobalId(pub usize);

/// An index into [`Program::kinds`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct KindId(pub usize);

/// An index into [`Program::moves`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct MoveId(pub usize);

/// A rule, and an index into its arms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct ArmId(pub FunctionId, pub usize);

/// An index into [`Function::locals`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct LocalId(pub usize);
