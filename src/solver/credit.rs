//! Grounding is an investment: a trace takes some tens of times as long as running the same code, and
//! pays only if it is used again. So it runs on *credit*. It earns what it saves the interpreter, and
//! a small share of the work that it leaves to it, and spends no more than that and a first grant.
//!
//! Nothing here is timed, so that every run takes the same course.

/// An amount of work.
pub(super) type Credit = i64;

/// One step of the tracer.
pub(super) const STEP: Credit = 32;
/// What a machine's searches may spend before they have been of any use: some milliseconds.
pub(super) const GRANT: Credit = STEP << 18;
/// A search whose attempts have lost this much on their moves tries no other layout.
pub(super) const MOST_LOSS: Credit = GRANT / 2;

/// Starting a trace, and adding it to a tree.
pub(super) const TRACE: Credit = 8 * STEP;
/// Making a layout, besides what it takes for each cell of the board.
pub(super) const LAYOUT: Credit = 64 * STEP;
pub(super) const LAYOUT_CELL: Credit = STEP / 8;

/// The least that the interpreter takes for one move or condition, and for all those of a state.
const CALL: Credit = 2 * STEP;
pub(super) const STATE: Credit = 4 * CALL;

/// The least that it takes for code that took the tracer so much.
pub(super) fn call_like(trace: Credit) -> Credit {
    CALL + trace / 24
}

/// What the interpreter's doing so much work earns.
pub(super) const fn share_of(work: Credit) -> Credit {
    work / 32
}

/// How many states the interpreter must search to pay off a debt.
pub(super) fn states_to_repay(debt: Credit) -> u64 {
    (debt / share_of(STATE)) as u64
}
