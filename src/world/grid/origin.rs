//! Where a grid came from.

use super::Grid;
use crate::source::{FileId, Sources, Span};
use crate::world::Point;

/// Where a grid's rows stand in the input, so that an error can point at a cell.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub file: FileId,
    /// The byte at which each row starts.
    pub rows: Vec<u32>,
    /// Whether cells are numbers with separators between them, and not one char each.
    pub separated: bool,
}

impl Grid {
    /// Where the cell at `p` was written, if this grid was read from an input.
    pub fn span_of(&self, p: Point, sources: &Sources) -> Option<Span> {
        let origin = self.origin.as_ref()?;
        let (x, y) = (usize::try_from(p.x).ok()?, usize::try_from(p.y).ok()?);
        let start = *origin.rows.get(y)? as usize;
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
