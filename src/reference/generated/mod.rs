//! Programs written from a seed, and run on the reference and on both engines.

pub(super) mod generator;
mod tests;
mod verdict;
