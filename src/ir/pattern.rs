//! Patterns, and the arms of rules and of `score`.

use super::{Expr, ExprKind, KindId, LocalId};
use crate::source::Span;

#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    pub span: Span,
    pub form: PatternForm,
    /// Evaluated before any match, as is each `Values` of the shape. A rule's own `at` and `along`
    /// are copied into the arms that have none.
    pub at: Option<Expr>,
    pub along: Along,
    pub guard: Option<Expr>,
    /// The locals that take a match's place and its direction.
    pub here: LocalId,
    pub way: LocalId,
}

#[derive(Clone, Debug)]
pub(crate) enum PatternForm {
    /// Row by row, `width` elements to a row. A text literal is spelled out here.
    Elements { elements: Vec<Element>, width: usize },
    /// A named text, whose chars are known only when the rule is called.
    Text(Expr),
}

#[derive(Clone, Debug)]
pub(crate) enum Along {
    East,
    /// A point, or a list of them.
    Given(Expr),
    /// The same, but it uses `here` or the names of the first element, which is not a run.
    FromMatch(Expr),
}

#[derive(Clone, Debug)]
pub(crate) struct Element {
    pub span: Span,
    pub occupant: Occupant,
    /// The kinds after `not`, of which no piece may stand there.
    pub absent: Vec<KindId>,
    pub cell: CellTest,
    /// Takes the piece, by the kind's name or one given with `:`; for a run, the list of them.
    /// Every element with a piece has one, named or not.
    pub piece: Option<LocalId>,
    /// Takes the cell's value; for a run, the list of them.
    pub value: Option<LocalId>,
    /// For a run, its least length: 0 or 1.
    pub run: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Occupant {
    /// Whatever stands there.
    Any,
    /// `empty`.
    None,
    Piece(KindId),
}

#[derive(Clone, Debug)]
pub(crate) enum CellTest {
    /// On the board or off it: a piece with no `on`.
    Anywhere,
    /// A cell that holds one of `values` or, if `negated`, none of them (so `_` is negated with no
    /// values); or, if `void`, a place off the board. Each of `values` is a cell value, or a list,
    /// set or range of them, and uses none of the pattern's own names.
    Values { values: Vec<Expr>, negated: bool, void: bool },
}

#[derive(Clone, Debug)]
pub(crate) struct Arm {
    pub span: Span,
    pub pattern: Pattern,
    pub replacement: Option<Replacement>,
    pub block: Option<Expr>,
}

#[derive(Clone, Debug)]
pub(crate) struct Replacement {
    pub span: Span,
    /// Row by row. Each but `Run`, `Fill` and `Text` takes one cell, from the match's start on.
    pub items: Vec<Item>,
}

#[derive(Clone, Debug)]
pub(crate) enum Item {
    Keep,
    Write(Expr),
    /// Moves the piece that this gives to the cell.
    Move(Expr),
    /// The run that is the element of this index: its pieces move here if it has pieces, else its
    /// values are written here.
    Run(usize),
    /// As many cells as the run of this index has. They all get the value, or stay if there is none.
    Fill(usize, Option<Expr>),
    /// Adds a piece. The expressions give its `dir`, and then each of its fields.
    Spawn(KindId, Vec<Expr>),
    /// A named text, as the only item. The interpreter checks its length.
    Text(Expr),
}

#[derive(Clone, Debug)]
pub(crate) struct ScoreArm {
    pub pattern: Pattern,
    pub value: Expr,
}

impl Pattern {
    /// Empty for a named text.
    pub fn elements(&self) -> &[Element] {
        match &self.form {
            PatternForm::Elements { elements, .. } => elements,
            PatternForm::Text(_) => &[],
        }
    }

    pub fn has_several_rows(&self) -> bool {
        matches!(&self.form, PatternForm::Elements { elements, width } if *width < elements.len())
    }

    /// The index of the element whose value `expr` is, if it is just such a name.
    pub fn element_valued_as(&self, expr: &Expr) -> Option<usize> {
        let ExprKind::Local(name) = expr.kind else { return None };
        self.elements().iter().position(|element| element.value == Some(name))
    }

    /// The locals that a match fills.
    pub fn locals(&self) -> impl Iterator<Item = LocalId> {
        let names = self.elements().iter().flat_map(|element| [element.piece, element.value]);
        [self.here, self.way].into_iter().chain(names.flatten())
    }
}

impl Element {
    pub fn kind(&self) -> Option<KindId> {
        if let Occupant::Piece(kind) = self.occupant { Some(kind) } else { None }
    }

    /// True if no piece has a say in whether it matches.
    pub fn ignores_pieces(&self) -> bool {
        self.occupant == Occupant::Any && self.absent.is_empty()
    }

    pub fn values(&self) -> &[Expr] {
        if let CellTest::Values { values, .. } = &self.cell { values } else { &[] }
    }
}
