//! Every limit, each far above real use. `docs/limits.md` lists them for users.

use super::{Code, Diagnostic, Result};

/// A maximum, with the words that name it in the error for exceeding it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    pub name: &'static str,
    pub most: usize,
    pub unit: &'static str,
}

const fn limit(name: &'static str, most: usize, unit: &'static str) -> Limit {
    Limit { name, most, unit }
}

pub(crate) const PROGRAM_SIZE: Limit = limit("program size", 1 << 23, "bytes");
pub(crate) const INPUT_SIZE: Limit = limit("input size", 1 << 30, "bytes");
pub(crate) const NESTING: Limit = limit("nesting", 200, "levels");
/// Operators, calls or `else if`s in a row.
pub(crate) const CHAIN_LENGTH: Limit = limit("chain length", 1000, "links");
pub(crate) const TYPE_SIZE: Limit = limit("type size", 1000, "parts");
pub(crate) const EXTENDS_DEPTH: Limit = limit("`extends` depth", 64, "programs");
pub(crate) const REPORT_LENGTH: Limit = limit("report length", 200, "errors and warnings");
pub(crate) const CALL_DEPTH: Limit = limit("call depth", 1_000_000, "calls");
/// `play`, `solve` or `stuck` inside a move that one of them is making.
pub(crate) const PLAY_DEPTH: Limit = limit("nested play", 64, "levels");
pub(crate) const GRID_CELLS: Limit = limit("grid size", 1 << 28, "cells");
pub(crate) const LIST_LENGTH: Limit = limit("collection size", 1 << 26, "items");
pub(crate) const TEXT_LENGTH: Limit = limit("text length", 1 << 30, "bytes");
pub(crate) const PIECES: Limit = limit("piece count", 1 << 25, "pieces of a kind");
/// The cells of a Life file as they are stored: about a bit each, near those that are alive.
pub(crate) const PATTERN_MEMORY: Limit = limit("pattern size", 1 << 29, "bytes");
pub(crate) const PATTERN_REACH: Limit = limit("pattern reach", 1 << 62, "cells from the origin");
pub(crate) const LEVELS: Limit = limit("level count", 1 << 21, "levels");
pub(crate) const MEMORY: Limit = limit("memory", 3 << 30, "bytes");
pub(crate) const SEARCH_MEMORY: Limit = limit("search memory", 1800 << 20, "bytes");
pub(crate) const ANIMATION_FRAMES: Limit = limit("animation length", 1000, "frames");
/// From an editor to `grid lsp`. It has room for the largest program, with every char escaped.
pub(crate) const MESSAGE_SIZE: Limit = limit("message size", 1 << 26, "bytes");
/// Beyond these the REPL forgets its oldest entries; it refuses nothing.
pub(crate) const UNDO_ENTRIES: Limit = limit("undo depth", 1000, "entries");
pub(crate) const UNDO_MEMORY: Limit = limit("undo memory", 1 << 28, "bytes");

impl Limit {
    /// Refuses an `amount` of `what` ("this grid") that is over the limit.
    #[inline]
    pub fn check(&self, amount: impl TryInto<usize>, what: &str) -> Result<usize> {
        match amount.try_into() {
            Ok(amount) if amount <= self.most => Ok(amount),
            _ => Err(self.refusal(what)),
        }
    }

    #[cold]
    pub fn refusal(&self, what: &str) -> Diagnostic {
        let Limit { name, most, unit } = self;
        let most = with_commas(*most as u64);
        Diagnostic::new(Code::Limit, format!("{what} is over the {name} limit of {most} {unit}"))
    }
}

/// `1,000,000`.
pub(crate) fn with_commas(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}
