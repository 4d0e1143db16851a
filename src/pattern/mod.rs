//! What an arm means, said once. The VM's matcher, the fast paths and the solver all read this;
//! they differ in which places they try, and in how they run the guard. It knows no register code.
//!
//! ```text
//! [player, row: crate+, empty '.'] -> [_, player, row]      along south, from (4, 1)
//! ```
//!
//! 1. The pattern is lowered to a [`Shape`]: three elements, each with a test and a *step*, which is
//!    its place in the pattern as if that ran east and every run were empty. The replacement is
//!    lowered to [`Writes`]: at step 1 the piece of element 0, at step 2 those of element 1.
//! 2. A [`Scanner`] tries the shape at (4, 1), looking at the position through a [`View`], and adds
//!    the match to a [`Found`], which can put its matches in the manual's order.
//! 3. The [`Match`] says what it needs (the player, the crates, and the cells from (4, 2) on), what
//!    its names stand for, and what goes where.

mod bytewise;
mod candidates;
mod found;
mod scanner;
mod shape;
mod sleepers;
mod writes;

pub(crate) use candidates::Candidates;
pub(crate) use found::{Claim, Found, Match, ScoreKey, Write};
pub(crate) use scanner::{Scanner, View};
pub(crate) use shape::{CellTest, Shape, check_ways, offset, ways_in};
pub(crate) use writes::{Filling, Writes};
