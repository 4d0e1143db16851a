//! Logic puzzles: turns the `win when` of a program with `fill` into clauses for a SAT solver. It
//! knows no genre.
//!
//! Take `all(distinct(line) for line in board.rows())`, on a board whose first row is `1..`, with
//! `fill '.' with "123"`:
//!
//! 1. `walk` evaluates the condition once for all boards, and splits it into *rules*: one a row.
//! 2. It computes with the values of `algebra`. The row is a list of the char `1` and two choices,
//!    and `distinct` of that is a *bit*: a condition on the open cells.
//! 3. Bits are the nodes of a `circuit`. This one says that neither cell holds 1, that just one
//!    holds 2, and just one 3.
//! 4. `encode` takes the first of these as a fact, and writes clauses for the rest to `sat`.
//! 5. `search` solves, and has the interpreter check the board that it gets.
//!
//! `solutions`, `generate` and `coach` put their questions to a search.

mod algebra;
mod circuit;
mod coach;
mod encode;
mod generate;
mod hints;
mod rules;
mod sat;
mod search;
mod solutions;
mod walk;

pub(crate) use coach::Coach;
pub(crate) use generate::generate;
pub(crate) use hints::Hint;
pub(crate) use rules::Rule;
pub(crate) use solutions::{Logic, Solutions};

use crate::source::limits::Limit;
use crate::source::{Diagnostic, Span};

fn too_large(limit: Limit, rule: Span) -> Diagnostic {
    limit.refusal("the puzzle, with this rule,").at(rule).with_help(
        "a rule is written out for each round of its loops, and a number for each value that it may \
         have; try a smaller board, or say it with `all`, `count`, `distinct`, `connected` or `region`",
    )
}
