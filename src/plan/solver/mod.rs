//! What the solver can learn from the rules.

mod outline;

pub(crate) use outline::Outline;
