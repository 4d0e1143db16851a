//! The three founding puzzles: against plain solutions, on their kernels, and on bad input.

mod kernels;
mod mistakes;
mod pushing;
mod rules;
mod solutions;
