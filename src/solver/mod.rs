//! `solve()` and the other `quests`: packs positions into *states*, a few words each (`keys`), and
//! hands them to `search`.
//!
//! The plain way to find where a state leads is to unpack it and have the VM make each move
//! (`interpreted`). The rest of this module is there to need the VM less, by *grounding* the rules:
//! working out what they do to the bits of a state (`grounded`). In Sokoban, for example:
//!
//! 1. A *layout* gives the player's place a bit field, and each cell that a crate can reach a bit.
//! 2. The tracer (`trace`) runs `step(east)` on a state, and notes its `questions`: where is the
//!    player? Is the bit east of it set? And the next? It also notes what the move adds to the words.
//! 3. A decision `tree` keeps these notes, so a state that gives the same answers needs no code at all.
//! 4. Following every answer, and not only one state's, lists all that moves can do. From that come
//!    the `dead` states, such as those with a crate in a corner.
//!
//! A position that does not fit the layout is a *misfit*: the search begins again with a wider
//! layout, or else with *loose* states, which can hold anything. `driver` decides between these.
//!
//! Grounding has to pay for itself (`credit`), and serves the next search too if it can (`kept`).

mod credit;
mod dead;
mod driver;
mod explorer;
mod grounded;
mod interpreted;
mod kept;
mod keys;
mod lookups;
mod outline;
mod projection;
mod questions;
mod quests;
mod report;
#[cfg(test)]
mod tests;
mod trace;
mod tree;

pub(crate) use driver::{Searches, Tuning};
