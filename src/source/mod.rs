//! Files, spans, limits and the one diagnostic type. Knows nothing of the language.

mod diagnostic;
mod escape;
mod excerpt;
mod files;
pub(crate) mod limits;
mod report;
mod suggest;
#[cfg(test)]
mod tests;

pub use diagnostic::Diagnostic;
pub(crate) use diagnostic::{Code, Result};
pub(crate) use escape::{escape, escape_lines};
pub(crate) use files::{FileId, Place, Source, Sources, Span};
pub(crate) use suggest::{closest, plural};
