//! A language for grid puzzles.

#![allow(dead_code, unused_imports)]

mod api;
mod builtins;
mod check;
mod cli;
mod formats;
mod interp;
mod ir;
mod kernels;
mod plan;
mod render;
mod search;
mod session;
mod source;
mod syntax;
mod world;

pub use source::Diagnostic;
