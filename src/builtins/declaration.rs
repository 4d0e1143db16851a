//! What a built-in's one declaration holds.

use crate::ir::{Intrinsic, Mutation, Special, Type};
use crate::source::Result;
use crate::world::Value;

pub(crate) const MOST_PARAMETERS: usize = 5;

pub(crate) struct Builtin {
    pub name: &'static str,
    pub parameters: &'static [Parameter],
    pub result: Scheme,
    pub doc: &'static str,
    /// Code, and what printing its value writes.
    pub example: (&'static str, &'static str),
    pub special: Option<Special>,
    pub body: Body,
}

pub(crate) struct Parameter {
    pub name: &'static str,
    pub scheme: Scheme,
    pub default: Option<DefaultValue>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum DefaultValue {
    Int(i64),
    Text(&'static str),
    /// For these two, the grid decides while running: see `world::Directions`.
    Orthogonal,
    Compass,
}

/// A type in a signature.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Scheme {
    Unit,
    Int,
    Bool,
    Char,
    Text,
    Point,
    /// A piece of any kind.
    Piece,
    /// Any type, the same throughout the signature.
    T,
    U,
    /// As `T`, but it needs an order, so it holds no piece.
    K,
    /// A grid's cell type: `char` or `int`.
    C,
    /// A tuple of ints, of one length throughout the signature.
    V,
    /// One `C`, or a list, set, range or text of them; or `not` and one of those.
    Cells,
    /// What is only read: a list, range, set, map (its keys) or text (its chars) of these.
    Items(&'static Scheme),
    /// The same, or a grid for its points: whatever `for` walks.
    Walked(&'static Scheme),
    List(&'static Scheme),
    Set(&'static Scheme),
    Map(&'static Scheme, &'static Scheme),
    Grid(&'static Scheme),
    /// Fields with an empty name have none.
    Tuple(&'static [(&'static str, Scheme)]),
    /// Any number of arguments, each of any type that can be printed.
    Rest,
}

#[derive(Clone, Copy)]
pub(crate) enum Body {
    /// Computes a value from its arguments alone. The caller gives an error its span.
    Native(fn(Call<'_>) -> Result<Value>),
    /// Changes its first argument.
    Mutation(Mutation),
    /// Needs the position or the host, so the interpreter runs it.
    Intrinsic(Intrinsic),
}

/// Arguments that the checker has fitted to the signature, with the defaults filled in.
#[derive(Clone, Copy)]
pub(crate) struct Call<'a> {
    pub args: &'a [Value],
    /// A value does not know whether it is an int, a bool or a char; printing needs these.
    pub types: &'a [Type],
    /// The most threads that a body may use; `None` for one a core.
    pub threads: Option<usize>,
}
