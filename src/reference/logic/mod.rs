//! Small logic puzzles written from a seed. Every filling of each is tried on the reference, and
//! what the solver, the generator and the coach say is held to that table. The interpreter's check
//! of each model cannot do this: it never sees a solution that the clauses have lost.

mod fillings;
mod properties;
mod tests;
