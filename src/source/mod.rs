//! Files, spans, limits and the one diagnostic type. Knows nothing of the language.

mod diagnostic;
mod files;
pub(crate) mod limits;
mod suggest;

pub use diagnostic::Diagnostic;
pub(crate) use diagnostic::{Code, Result};
pub(crate) use files::{FileId, Source, Sources, Span};
pub(crate) use suggest::{closest, plural};
