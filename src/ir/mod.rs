//! The typed program: plain data, every name an index, every node with its span.
//! Knows nothing of how it is run.

mod builtin;
mod effects;
mod expr;
mod pattern;
mod program;
mod traverse;
mod types;

pub(crate) use builtin::*;
pub(crate) use effects::{Effects, KindSet, Parts};
pub(crate) use expr::*;
pub(crate) use pattern::*;
pub(crate) use program::*;
pub(crate) use types::*;

pub(crate) use crate::syntax::tree::{Comparison, Operator};

macro_rules! indices {
    ($($(#[$doc:meta])* $name:ident),* $(,)?) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub(crate) struct $name(pub usize);
    )*};
}

indices! {
    /// Into [`Program::functions`].
    FunctionId,
    /// Into [`Program::globals`].
    GlobalId,
    /// Into [`Program::kinds`].
    KindId,
    /// Into [`Program::moves`].
    MoveId,
    /// Into [`Function::locals`].
    LocalId,

}
