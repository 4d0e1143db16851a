//! Arms, their patterns and their replacements.

use super::{Block, Expr, Name};
use crate::source::Span;

/// `SEARCH -> REPLACEMENT then { … }`: it has a replacement, a block or both.
#[derive(Clone, Debug)]
pub(crate) struct Arm {
    pub search: Search,
    pub replacement: Option<Replacement>,
    pub block: Option<Block>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) struct ScoreArm {
    pub search: Search,
    pub value: Expr,
}

/// `PATTERN at POINT along DIRS if GUARD`: an arm up to its `->`, or what follows `find`.
#[derive(Clone, Debug)]
pub(crate) struct Search {
    pub pattern: Pattern,
    pub at: Option<Expr>,
    pub along: Option<Expr>,
    pub guard: Option<Expr>,
}

/// Rows of elements; none is empty, but their lengths may differ. A literal text is already spelled
/// out as chars. A named text is one element that is not `bracketed`.
#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    pub rows: Vec<Vec<Element>>,
    /// Written in `[ ]` or as a literal text, rather than as one element alone.
    pub bracketed: bool,
    pub span: Span,
}

/// `name: KIND*`.
#[derive(Clone, Debug)]
pub(crate) struct Element {
    pub name: Option<Name>,
    pub kind: ElementKind,
    /// The `c` of `crate on c: _`.
    pub cell_name: Option<Name>,
    /// The fewest cells of a run: 0 for `*`, 1 for `+`.
    pub run: Option<usize>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum ElementKind {
    /// Cell values; or, where it is one name, perhaps a kind of piece.
    Cells(Cells),
    /// `empty floor`.
    Empty(Cells),
    /// `crate on '.'`, `crate on c: _`.
    On { kind: Name, cells: Cells },
}

/// `not 'a'..='z' | floor | void`.
#[derive(Clone, Debug)]
pub(crate) struct Cells {
    pub negated: bool,
    /// One or more of: an int, a char, `_`, a name (`void` is one) with any `.field`s, a range of those.
    pub choices: Vec<Expr>,
    pub span: Span,
}

/// Rows of items. A literal text is already spelled out as chars, so its `_` is the char. One item
/// alone (a named text too) is not `bracketed`.
#[derive(Clone, Debug)]
pub(crate) struct Replacement {
    pub rows: Vec<Vec<ReplacementItem>>,
    pub bracketed: bool,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum ReplacementItem {
    /// [`ExprKind::Blank`](super::ExprKind::Blank) keeps the cell.
    Value(Expr),
    /// `'~'+` or `'~'*`: the run that it fills decides its length.
    Fill { value: Expr, span: Span },
    /// `spawn crate facing east`.
    Spawn { kind: Name, facing: Option<Expr>, span: Span },
}
