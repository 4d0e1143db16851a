//! Where a grid came from.

use super::Grid;
use crate::ir::CellType;
use crate::source::{Diagnostic, FileId, Result, Sources, Span};
use crate::world::Point;

/// Where a grid's rows stand in the input, so that an error can point at a cell.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub file: FileId,
    pub rows: Rows,
    /// Whether cells are numbers with separators between them, and not one char each.
    pub separated: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Rows {
    /// The byte at which each starts.
    At(Vec<u32>),
    /// What is wrong with a level of a collection, kept until that level is asked for.
    Faulty(Diagnostic),
}

impl FromIterator<u32> for Rows {
    fn from_iter<I: IntoIterator<Item = u32>>(starts: I) -> Rows {
        Rows::At(starts.into_iter().collect())
    }
}

impl Grid {
    /// Stands in a list of levels for one that could not be read. It has no cells, and any use of it
    /// gives the fault.
    pub fn faulty(fault: Diagnostic) -> Grid {
        let origin =
            Origin { file: FileId::default(), rows: Rows::Faulty(fault), separated: false };
        Grid { origin: Some(origin.into()), ..Grid::from_bytes(CellType::Char, 0, 0, vec![]) }
    }

    /// This, unless it is [`Grid::faulty`].
    #[inline]
    pub fn sound(&self) -> Result<&Grid> {
        match self.origin.as_deref() {
            Some(Origin { rows: Rows::Faulty(fault), .. }) => Err(fault.clone()),
            _ => Ok(self),
        }
    }

    /// Where the cell at `p` was written, if this grid was read from an input.
    pub fn span_of(&self, p: Point, sources: &Sources) -> Option<Span> {
        let origin = self.origin.as_ref()?;
        let Rows::At(rows) = &origin.rows else { return None };
        let (x, y) = (usize::try_from(p.x).ok()?, usize::try_from(p.y).ok()?);
        let start = *rows.get(y)? as usize;
        let row = sources.get(origin.file)?.text.get(start..)?.lines().next().unwrap_or("");
        let cell = match origin.separated {
            true => row
                .split(|c: char| !c.is_ascii_digit() && c != '-')
                .filter(|n| !n.is_empty())
                .nth(x),
            false => row.split_inclusive(|_| true).nth(x),
        };
        // A cell that padding added is shown at the end of its row.
        let cell = cell.or((x < self.width).then(|| &row[row.len()..]))?;
        let start = start + (cell.as_ptr().addr() - row.as_ptr().addr());
        Some(Span::new(origin.file, start..start + cell.len()))
    }
}
