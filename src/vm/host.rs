//! What a run needs from whoever started it.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::ir::MoveId;
use crate::source::{Diagnostic, Result, Source};
use crate::world::{Scene, Value};

/// The outside world: a terminal, a test, an editor.
pub(crate) trait Host {
    /// Takes what the program prints. An error ends the run.
    fn write(&mut self, text: &str) -> Result<()>;

    /// Called often, at least every few milliseconds, so it must be cheap. An error ends the run:
    /// this is how Ctrl-C and the memory limit arrive.
    fn poll(&mut self, _progress: Progress) -> Result<()> {
        Ok(())
    }

    /// Takes a warning about the program that only a run can give. It may come again and again.
    fn warn(&mut self, _warning: Diagnostic) {}

    /// While this gives `Some(n)`, [`Host::step`] gets the starting position and every nth step.
    /// It is asked again after each, and the run goes on at full speed once it gives `None`.
    fn step_interval(&self) -> Option<u64> {
        None
    }

    /// The position after so many steps; 0 is the starting position.
    fn step(&mut self, _number: u64, _scene: &Scene) -> Result<()> {
        Ok(())
    }
}

/// How far the work in hand has got.
#[derive(Clone, Debug)]
pub(crate) enum Progress {
    Running,
    Rounds {
        done: u64,
        total: Option<u64>,
    },
    /// Of a `repeat` that has to run every round.
    Unskipped {
        done: u64,
        total: u64,
        why: Arc<str>,
    },
    /// Of a search for all that can be reached.
    Reaching {
        states: u64,
    },
    /// No solution costs less than `cost`.
    Searching {
        states: u64,
        cost: i64,
    },
    /// Of turning `win when` into clauses.
    Encoding {
        rules: u64,
    },
    /// Of a search for ways to fill the board.
    Filling {
        solutions: u64,
        conflicts: u64,
    },
}

/// Keeps what is printed.
impl Host for String {
    fn write(&mut self, text: &str) -> Result<()> {
        crate::source::limits::TEXT_LENGTH.check(self.len() + text.len(), "the output")?;
        self.push_str(text);
        Ok(())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    /// Off under `--engine interp`.
    pub fast_paths: bool,
    pub seed: u64,
    pub threads: Option<usize>,
    pub max_states: Option<u64>,
    /// For tests: every routine is hot from its first call.
    #[cfg_attr(not(feature = "jit"), allow(dead_code))]
    pub compiles_at_once: bool,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            fast_paths: true,
            seed: 0,
            threads: None,
            max_states: None,
            compiles_at_once: false,
        }
    }
}

/// What the user gave a run.
#[derive(Clone, Debug, Default)]
pub(crate) struct Given {
    pub input: Option<Source>,
    /// Each `--set NAME=VALUE`. Of two with one name, the later counts.
    pub settings: Vec<(String, String)>,
}

impl Given {
    /// In the place of any earlier setting of that name.
    pub fn set(&mut self, name: &str, value: String) {
        self.settings.retain(|(other, _)| other != name);
        self.settings.push((name.to_owned(), value));
    }
}

/// A move with its arguments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct MoveCall {
    pub id: MoveId,
    pub args: SmallVec<[Value; 2]>,
}
