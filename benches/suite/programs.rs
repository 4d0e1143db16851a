//! Programs that no kernel serves, beside ordinary CPython solutions.

use crate::harness::Suite;

pub fn run(_suite: &mut Suite) {}
