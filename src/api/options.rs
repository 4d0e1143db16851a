//! How a program is to be run.

use std::fmt::Display;

use crate::vm::Settings;

/// The options of `grid run`.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    pub(crate) settings: Settings,
    pub(crate) values: Vec<(String, String)>,
}

/// What runs the rules. Both give the same output and errors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// A fast path wherever the program's structure allows one.
    #[default]
    Auto,
    /// The interpreter alone.
    Interp,
}

impl Options {
    /// As `grid run` with no options.
    pub fn new() -> Options {
        Options::default()
    }

    /// Sets a `param` or an `input`, as `--set NAME=VALUE` does.
    pub fn set(mut self, name: &str, value: impl Display) -> Options {
        self.values.push((name.to_owned(), value.to_string()));
        self
    }

    /// Seeds `random`; 0 unless given.
    pub fn seed(mut self, seed: u64) -> Options {
        self.settings.seed = seed;
        self
    }

    /// Chooses the engine.
    pub fn engine(mut self, engine: Engine) -> Options {
        self.settings.fast_paths = engine == Engine::Auto;
        self
    }

    /// The most threads to use; one for each core unless given.
    pub fn threads(mut self, most: usize) -> Options {
        self.settings.threads = Some(most.max(1));
        self
    }

    /// The most states that `solve()` may keep.
    pub fn max_states(mut self, most: u64) -> Options {
        self.settings.max_states = Some(most);
        self
    }
}
