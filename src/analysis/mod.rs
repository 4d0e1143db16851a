//! Static analysis: what code may do, worked out from the IR alone. The checker's rules of purity,
//! the compiler's shortcuts and every fast path rest on this.
//!
//! `acts` lists the *acts* of each form of expression, such as reading the board or calling a
//! function, and everything else here is a query over those. So a new form does not compile until
//! its acts are listed, and then every answer covers it.

mod acts;
mod counters;
mod effects;
mod last_uses;
mod loans;
mod motion;
mod needs;
mod questions;
mod reach;

pub(crate) use acts::Hazard;
pub(crate) use counters::counters;
pub(crate) use effects::{
    callees, effects, effects_of_playing, infer_effects, own_effects, reachable,
};
pub(crate) use last_uses::last_uses;
pub(crate) use loans::loans;
pub(crate) use motion::conditions_on_place;
pub(crate) use needs::Needs;
pub(crate) use questions::{Locals, culprit, disturbs, hazards, is_steady, jumps, split_gates};
pub(crate) use reach::guard_reach;
