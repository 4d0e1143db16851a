//! What a `fill` declares, once it has been evaluated.

use std::rc::Rc;

use hashbrown::HashSet;

use super::{Grid, Point, Value};
use crate::ir::CellType;
use crate::source::limits::FILL_VALUES;
use crate::source::{Code, Diagnostic, Result};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fill {
    pub blank: i64,
    /// Each once, in the order that `for` walks them.
    pub values: Vec<i64>,
}

impl Fill {
    /// From the pair of a blank and its values, which [`Fill::check`] has passed.
    pub fn of(pair: &Value) -> Fill {
        let mut seen = HashSet::new();
        let values = pair.field(1).items().map(|it| it.int()).filter(|&it| seen.insert(it));
        Fill { blank: pair.field(0).int(), values: values.collect() }
    }

    pub fn check(pair: &Value, cell_type: CellType) -> Result<()> {
        if FILL_VALUES.check(pair.field(1).len(), "this `fill`")? == 0 {
            return Err(Fill::refusal_of_no_values());
        }
        let mut cells = pair.field(1).items().chain([pair.field(0)]);
        cells.try_for_each(|cell| Grid::check_cell(cell_type, cell.int()).map(drop))
    }

    /// Whether a won board may still hold the blank.
    pub fn may_stay_blank(&self) -> bool {
        self.values.contains(&self.blank)
    }

    pub fn refusal_of_no_values() -> Diagnostic {
        Diagnostic::new(Code::Declaration, "`fill` needs at least one value, but there are none")
            .with_help(
                "list what an open cell may take; `1..=9` includes its end, and `1..9` does not",
            )
    }

    pub fn refusal_of_a_plane() -> Diagnostic {
        Diagnostic::new(Code::Declaration, "`fill` cannot fill a plane, which has no end")
            .with_help("give the board edges, as in `filled(9, 9, '.')`")
    }
}

/// Which cells of a logic puzzle were given, and which are open.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Givens {
    /// As it was after `start`.
    pub board: Rc<Grid>,
    pub fills: Rc<[Fill]>,
}

impl Givens {
    pub fn is_blank(&self, cell: i64) -> bool {
        self.fills.iter().any(|fill| fill.blank == cell)
    }

    pub fn is_value(&self, cell: i64) -> bool {
        self.fills.iter().any(|fill| fill.values.contains(&cell))
    }

    pub fn is_open(&self, p: Point) -> bool {
        self.is_blank(self.board.get(p))
    }

    /// Whether `p` was given a value that could be taken for an entry.
    pub fn is_given_value(&self, p: Point) -> bool {
        !self.is_open(p) && self.is_value(self.board.get(p))
    }
}
