//! Programs written from a seed, and run on the reference and on both engines.

mod generator;
mod tests;
mod verdict;
