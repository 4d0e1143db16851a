//! What the solver can learn from the rules.
