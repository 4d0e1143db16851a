//! Where a grid came from.

use super::Grid;
use crate::ir::CellType;
use crate::source::{Diagnostic, FileId, Result, Sources, Span};
use crate::world::Point;

/// Where a grid's rows stand in the input, so that an error can point at a cell.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub file: FileId,
    /// The byte at which each row starts; or, for a level that could not be read, what is wrong.
    pub rows: Result<Vec<u32>>,
    /// Whether cells are numbers with separators between them, and not one char each.
    pub separated: bool,
}

impl Grid {
    /// Stands in a list of levels for one that could not be read. It has no cells, and any use of it
    /// gives the fault.
    pub fn faulty(fault: Diagnostic) -> Grid {
        let origin = Origin { file: FileId::default(), rows: Err(fault), separated: false };
        Grid { origin: Some(origin.into()), ..Grid::from_bytes(CellType::Char, 0, 0, vec![]) }
    }

    /// The grid itself; or its fault, if it was made by [`Grid::faulty`].
    #[inline]
    pub fn sound(&self) -> Result<&Grid> {
        match self.origin.as_deref() {
            Some(Origin { rows: Err(fault), .. }) => Err(fault.clone()),
            _ => Ok(self),
        }
    }

    /// Where the cell at `p` was written, if this grid was read from an input.
    pub fn span_of(&self, p: Point, sources: &Sources) -> Option<Span> {
        let origin = self.origin.as_ref()?;
        let (x, y) = (usize::try_from(p.x).ok()?, usize::try_from(p.y).ok()?);
        let start = *origin.rows.as_ref().ok()?.get(y)? as usize;
        let row = sources.get(origin.file)?.text.get(start..)?.lines().next().unwrap_or("");
        let is_separator = |c: char| !c.is_ascii_digit() && c != '-';
        let cell = match origin.separated {
            true => row.split(is_separator).filter(|number| !number.is_empty()).nth(x),
            false => row.split_inclusive(|_| true).nth(x),
        };
        // A cell that padding added is shown at the end of its row.
        let cell = cell.or((x < self.width).then(|| &row[row.len()..]))?;
        let start = start + (cell.as_ptr().addr() - row.as_ptr().addr());
        Some(Span::new(origin.file, start..start + cell.len()))
    }
}
