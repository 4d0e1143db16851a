//! Templates: texts with typed holes, which take another text apart.

use super::Name;
use crate::source::Span;

/// `"rect {w: int}x{h: int}"`.
#[derive(Clone, Debug)]
pub(crate) struct Template {
    pub parts: Vec<TemplatePart>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum TemplatePart {
    Letters(String),
    /// With no name for `_`.
    Hole(Option<Name>, Hole),
}

/// What a hole takes. The IR uses the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hole {
    Int,
    Point,
    Char,
    Word,
    Ints,
    Text,
}

impl Template {
    /// The holes that have names.
    pub fn holes(&self) -> impl Iterator<Item = (&Name, Hole)> {
        self.parts.iter().filter_map(|part| match part {
            TemplatePart::Hole(Some(name), hole) => Some((name, *hole)),
            _ => None,
        })
    }
}
