//! A replacement, as the cells that it fills and what goes into each.

use smallvec::SmallVec;

use super::shape::{Shape, offset, step_of};
use crate::ir::{Arm, Expr, ExprKind, Item, KindId, PatternForm};
use crate::source::{Diagnostic, Result, Span, plural};
use crate::world::{Point, Value};

/// Empty for an arm with no replacement.
#[derive(Default)]
pub(crate) struct Writes {
    /// The items that are not a lone `_`.
    pub(super) outputs: Vec<Output>,
    /// How many cells the replacement has, less those of runs.
    cells: Option<usize>,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub(super) struct Output {
    /// Where it begins, as if every run were empty.
    pub step: Point,
    pub put: Put,
    /// The element of the run whose length it has.
    pub run: Option<usize>,
}

/// `Computed…`, `NewPiece` and `Text` index the expressions that [`Writes::lower`] leaves to its
/// caller.
#[derive(Clone, Copy)]
pub(super) enum Put {
    /// A run that is kept, which only moves the later items along.
    Nothing,
    Cell(i64),
    /// The value or values that the element of this index matched.
    CellsOf(usize),
    PiecesOf(usize, KindId),
    ComputedCell(usize),
    ComputedPiece(usize, KindId),
    NewPiece(usize, KindId),
    Text(usize),
}

/// What a cell becomes.
#[derive(Clone, Copy)]
pub(crate) enum Filling {
    Value(i64),
    /// What the cell at this offset from `here` held.
    Cell(Point),
}

impl Writes {
    /// Also gives the expressions that have to be evaluated for each match, in order: all but the
    /// pattern's own names, and the cells that `constant` knows.
    pub fn lower(
        arm: &Arm,
        mut constant: impl FnMut(&Expr) -> Option<i64>,
    ) -> (Writes, Vec<&Expr>) {
        let Some(replacement) = &arm.replacement else { return Default::default() };
        let (pattern, elements) = (&arm.pattern, arm.pattern.elements());
        let width = match pattern.form {
            PatternForm::Elements { width, .. } if pattern.has_several_rows() => width,
            _ => usize::MAX,
        };
        let piece_named = |expr: &Expr| match expr.kind {
            ExprKind::Local(name) => elements.iter().position(|it| it.piece == Some(name)),
            _ => None,
        };
        let (mut outputs, mut computed, mut cells) = (vec![], vec![], 0);
        for item in &replacement.items {
            let step = step_of(cells, width);
            let run =
                if let Item::Run(run) | Item::Fill(run, _) = *item { Some(run) } else { None };
            cells += usize::from(run.is_none());
            let mut compute = |expr| {
                computed.push(expr);
                computed.len() - 1
            };
            let put = match item {
                Item::Keep => continue,
                Item::Fill(_, None) => Put::Nothing,
                &Item::Run(run) => {
                    elements[run].kind().map_or(Put::CellsOf(run), |kind| Put::PiecesOf(run, kind))
                }
                Item::Write(cell) | Item::Fill(_, Some(cell)) => {
                    match pattern.element_valued_as(cell) {
                        Some(element) => Put::CellsOf(element),
                        None => constant(cell)
                            .map_or_else(|| Put::ComputedCell(compute(cell)), Put::Cell),
                    }
                }
                Item::Move(piece) => match (piece_named(piece), piece.piece_kind()) {
                    (Some(element), Some(kind)) => Put::PiecesOf(element, kind),
                    (None, Some(kind)) => Put::ComputedPiece(compute(piece), kind),
                    (_, None) => continue,
                },
                Item::Text(text) => Put::Text(compute(text)),
                Item::Spawn(kind, parts) => {
                    computed.extend(parts);
                    Put::NewPiece(computed.len() - parts.len(), *kind)
                }
            };
            outputs.push(Output { step, put, run });
        }
        (Writes { outputs, cells: Some(cells), span: replacement.span }, computed)
    }

    #[inline]
    pub fn is_any(&self) -> bool {
        self.cells.is_some()
    }

    /// The checker cannot know the length of a named text, on either side of the arrow.
    #[inline]
    pub fn check_length(&self, shape: &Shape, computed: impl Fn(usize) -> Value) -> Result<()> {
        let cells = match (&self.outputs[..], self.cells) {
            (&[Output { put: Put::Text(text), .. }], _) => computed(text).len(),
            (_, cells) => cells.unwrap_or(shape.cells),
        };
        if cells == shape.cells {
            return Ok(());
        }
        let [replaced, matched] = [cells, shape.cells].map(|count| plural(count, "cell"));
        let message = format!("the replacement has {replaced}, but the pattern has {matched}");
        Err(Diagnostic::run(message).at(self.span))
    }

    /// True if it [`Writes::is_known`], and each cell that it writes is sure to be on the board and
    /// to get a value that a cell can hold.
    pub fn cannot_fail(&self, shape: &Shape) -> bool {
        let is_on_board = |element: usize| !shape.elements[element].test.void;
        let is_target = |step| {
            // Where there are runs, a step may land on any element.
            let may_be_at =
                |&element: &usize| shape.has_runs || shape.elements[element].step == step;
            (0..shape.elements.len()).filter(may_be_at).all(is_on_board)
        };
        self.is_known(shape)
            && self.outputs.iter().all(|&Output { step, put, .. }| match put {
                Put::CellsOf(from) => is_on_board(from) && is_target(step),
                Put::Cell(_) => is_target(step),
                _ => true,
            })
    }

    /// True if it fits the shape, and puts down only what is matched, new pieces, and values that a
    /// cell can hold.
    pub fn is_known(&self, shape: &Shape) -> bool {
        let is_known = |output: &Output| match output.put {
            Put::Nothing | Put::CellsOf(_) | Put::PiecesOf(..) | Put::NewPiece(..) => true,
            Put::Cell(cell) => cell >= 0,
            Put::ComputedCell(_) | Put::ComputedPiece(..) | Put::Text(_) => false,
        };
        self.cells == Some(shape.cells) && self.outputs.iter().all(is_known)
    }

    /// Whether all that is left to its caller is the values of cells.
    pub fn computes_only_cells(&self) -> bool {
        let is_other =
            |put| matches!(put, Put::ComputedPiece(..) | Put::NewPiece(..) | Put::Text(_));
        !self.outputs.iter().any(|output| is_other(output.put))
    }

    /// The same, with those values known.
    pub fn given(&self, computed: impl Fn(usize) -> i64) -> Writes {
        let known = |&output: &Output| match output.put {
            Put::ComputedCell(index) => Output { put: Put::Cell(computed(index)), ..output },
            _ => output,
        };
        Writes { outputs: self.outputs.iter().map(known).collect(), ..*self }
    }

    /// Whether every match needs its first cell, which is written.
    pub fn fills_first_cell(&self) -> bool {
        matches!(
            self.outputs.first(),
            Some(Output { step: Point::ZERO, put: Put::Cell(_), run: None })
        )
    }

    /// For a plain shape that [`Writes::cannot_fail`] on, with no `spawn`: the cells that a match
    /// needs, as offsets from `here`, with what each becomes. If nothing is written, `here` stays.
    pub fn laid(&self, shape: &Shape, way: Point) -> SmallVec<[(Point, Filling); 4]> {
        let lay = |&Output { step, put, .. }: &Output| match put {
            Put::Cell(cell) => (offset(step, way), Filling::Value(cell)),
            Put::CellsOf(from) => {
                (offset(step, way), Filling::Cell(offset(shape.elements[from].step, way)))
            }
            _ => unreachable!("a plain shape has no pieces, and nothing is computed"),
        };
        let stays = self.outputs.is_empty().then_some((Point::ZERO, Filling::Cell(Point::ZERO)));
        self.outputs.iter().map(lay).chain(stays).collect()
    }
}
