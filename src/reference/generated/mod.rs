//! Programs written from a seed, and run on the reference and on both engines.

pub(super) mod generator;
mod tests;
mod verdict;

use std::env;
use std::ops::Range;

/// Those that `GRID_SEEDS` names, or else the first `usual`.
pub(super) fn seeds(usual: u64) -> Range<u64> {
    let Ok(seeds) = env::var("GRID_SEEDS") else { return 0..usual };
    let (first, end) = seeds.split_once("..").unwrap_or(("0", &seeds));
    let number = |text: &str| text.parse().expect("`GRID_SEEDS` is a count or a range");
    number(first)..number(end)
}
