//! What an editor asks of a program's text. Nothing here does I/O or knows of a protocol: texts come
//! in, and answers go out with byte offsets.
//!
//! An `Analysis` is made anew for each version of a text, and the other files ask it their questions.
//! What a name means is known only to the checker: see `check/survey`.

mod analysis;
mod colors;
mod completion;
pub(crate) mod format;
mod highlight;
mod hover;
pub(crate) mod keywords;
mod lines;
mod outline;
mod problems;
mod references;
mod rename;
mod signatures;
#[cfg(test)]
mod tests;

pub(crate) use analysis::{Analysis, Place};
pub(crate) use colors::color_name;
pub(crate) use completion::complete;
pub(crate) use highlight::Style;
pub(crate) use lines::{Encoding, Lines, with_plain_line_ends};
pub(crate) use outline::Heading;
pub(crate) use problems::Problem;
pub(crate) use references::references;
pub(crate) use rename::rename;
pub(crate) use signatures::signatures;
