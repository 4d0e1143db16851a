//! A language for grid puzzles, as a library: compile a program, then run it on any input.
//!
//! ```
//! use gridlang::{Options, Program};
//!
//! let program = Program::compile(
//!     "fall.grid",
//!     r#"
//!     input shaft: grid of "o#."
//!     board = shaft
//!
//!     rule fall along south { "o." -> ".o" }
//!
//!     main { settle fall(); print(board) }
//!     "#,
//! )?;
//! assert_eq!(program.run("oo\n.#\n..", &Options::new())?, ".o\n.#\no.\n");
//!
//! let error = program.run("o?", &Options::new()).unwrap_err();
//! assert_eq!(error.code(), "input");
//! eprint!("{}", error.report(false));
//! # Ok::<(), gridlang::Diagnostic>(())
//! ```
//!
//! The programs that come with the `grid` command are here too:
//!
//! ```
//! # use gridlang::{Options, Program};
//! let life = Program::bundled("life")?;
//! let r_pentomino = "b2o$2o$bo!";
//! assert_eq!(life.run(r_pentomino, &Options::new().set("generations", 1103))?, "116\n");
//! # Ok::<(), gridlang::Diagnostic>(())
//! ```
//!
//! The library touches no file, terminal or environment variable. The default feature `cli` builds
//! the `grid` command; turn it off to leave out all that only the command needs.

// Without the command line, the parts that only a front end calls have no caller.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod analysis;
mod api;
#[warn(clippy::cast_possible_truncation)]
mod builtins;
mod check;
#[cfg(feature = "cli")]
mod cli;
mod editor;
mod fast;
mod formats;
mod game;
mod ir;
mod kernels;
mod logic;
mod pattern;
/// For the playground in `web/` alone. It is no part of the promise, and may change in any release.
#[cfg(feature = "web")]
#[doc(hidden)]
#[warn(clippy::cast_possible_truncation)]
pub mod playground;
#[cfg(test)]
mod reference;
mod render;
mod search;
mod session;
mod solver;
mod source;
mod syntax;
mod vm;
mod world;

pub use api::{Engine, Options, Program, check};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::{main as command_line, out_of_memory};
pub use session::Session;
pub use source::Diagnostic;
