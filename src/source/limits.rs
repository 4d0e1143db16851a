//! Every limit, each far above real use. `docs/limits.md` lists them for users.

use super::{Code, Diagnostic, Result};

/// A maximum, with the words that name it in the error for exceeding it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit<N = usize> {
    pub name: &'static str,
    pub most: N,
    pub unit: &'static str,
}

const fn limit<N>(name: &'static str, most: N, unit: &'static str) -> Limit<N> {
    Limit { name, most, unit }
}

/// A browser gives WebAssembly less memory than a process has, and a small stack.
const fn or_in_wasm(native: usize, wasm: usize) -> usize {
    if cfg!(target_family = "wasm") { wasm } else { native }
}

pub(crate) const PROGRAM_SIZE: Limit = limit("program size", 1 << 23, "bytes");
pub(crate) const INPUT_SIZE: Limit = limit("input size", or_in_wasm(1 << 30, 1 << 26), "bytes");
pub(crate) const NESTING: Limit = limit("nesting", or_in_wasm(200, 64), "levels");
/// Operators, calls or `else if`s in a row.
pub(crate) const CHAIN_LENGTH: Limit = limit("chain length", or_in_wasm(1000, 200), "links");
pub(crate) const TYPE_SIZE: Limit = limit("type size", or_in_wasm(1000, 200), "parts");
pub(crate) const EXTENDS_DEPTH: Limit = limit("`extends` depth", 64, "programs");
pub(crate) const REPORT_LENGTH: Limit = limit("report length", 200, "errors and warnings");
pub(crate) const CALL_DEPTH: Limit = limit("call depth", 1_000_000, "calls");
/// `play`, `solve` or `stuck` inside a move that one of them is making.
pub(crate) const PLAY_DEPTH: Limit = limit("nested play", or_in_wasm(64, 16), "levels");
pub(crate) const GRID_CELLS: Limit = limit("grid size", or_in_wasm(1 << 28, 1 << 26), "cells");
pub(crate) const LIST_LENGTH: Limit =
    limit("collection size", or_in_wasm(1 << 26, 1 << 24), "items");
/// Of a box, or of a range that is cut up. Only WebAssembly can meet it before an int overflows.
pub(crate) const UNSTORED_LENGTH: Limit = Limit { most: isize::MAX.cast_unsigned(), ..LIST_LENGTH };
pub(crate) const TEXT_LENGTH: Limit = limit("text length", or_in_wasm(1 << 30, 1 << 28), "bytes");
pub(crate) const PIECES: Limit =
    limit("piece count", or_in_wasm(1 << 25, 1 << 22), "pieces of a kind");
/// The cells of a Life file as they are stored: about a bit each, near those that are alive.
pub(crate) const PATTERN_MEMORY: Limit =
    limit("pattern size", or_in_wasm(1 << 29, 1 << 27), "bytes");
pub(crate) const PATTERN_REACH: Limit<u64> =
    limit("pattern reach", 1 << 62, "cells from the origin");
pub(crate) const LEVELS: Limit = limit("level count", 1 << 21, "levels");
pub(crate) const FILL_VALUES: Limit = limit("value count", 1 << 16, "values");
/// What `win when` comes to with `fill`, and the work of getting there.
pub(crate) const RULE_SIZE: Limit = limit("rule size", or_in_wasm(1 << 28, 1 << 27), "bytes");
pub(crate) const CLAUSES: Limit = limit("clause count", or_in_wasm(1 << 23, 1 << 22), "clauses");
pub(crate) const MEMORY: Limit = limit("memory", or_in_wasm(3 << 30, 1 << 30), "bytes");
pub(crate) const SEARCH_MEMORY: Limit =
    limit("search memory", or_in_wasm(1800 << 20, 600 << 20), "bytes");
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
}

impl<N: Copy + TryInto<u64>> Limit<N> {
    #[cold]
    pub fn refusal(&self, what: &str) -> Diagnostic {
        let Limit { name, most, unit } = self;
        let most = with_commas((*most).try_into().unwrap_or(u64::MAX));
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
