//! The marks that stand outside the board, as lines of text.

use unicode_width::UnicodeWidthStr;

use super::printable;
use crate::world::{Marks, Side};

/// The most columns that one item takes.
const LONGEST_ITEM: usize = 24;
/// The most columns beside a row, and the most lines above or below a column.
const DEEPEST: usize = 200;
/// A wider item above or below a column is written downwards, a char a line.
const WIDEST_ACROSS: usize = 4;

/// The lines that these items make: one beside a row, and one an item above or below a column.
pub(super) fn margin_lines(side: Side, items: &[String]) -> Vec<String> {
    let items = items.iter().take(DEEPEST + 1).map(|item| printable(item, LONGEST_ITEM));
    let items: Vec<String> = items.filter(|item| !item.is_empty()).collect();
    let mut lines = match &items[..] {
        [_, ..] if side.is_by_row() => vec![printable(&items.join(" "), DEEPEST)],
        _ if items.iter().all(|item| item.width() <= WIDEST_ACROSS) => items,
        _ => items.join(" ").chars().map(String::from).collect(),
    };
    cut_lines(&mut lines, DEEPEST);
    lines
}

/// Leaves at most so many lines, of which the last then says that there were more.
pub(super) fn cut_lines(lines: &mut Vec<String>, most: usize) {
    if lines.len() > most {
        lines.truncate(most.saturating_sub(1));
        lines.extend((most > 0).then(|| "…".to_owned()));
    }
}

/// How much room the margins need.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Margins {
    /// By [`Side`]: the columns of text beside the rows, and the lines above and below the columns.
    pub depths: [usize; 4],
    /// The most columns of a line above or below a column.
    pub widest: usize,
}

impl Margins {
    pub fn of(marks: &Marks) -> Margins {
        let mut margins = Margins::default();
        for side in Side::ALL {
            for lines in marks.margins[side as usize].iter().map(|items| margin_lines(side, items))
            {
                let width = lines.iter().map(|line| line.width()).max().unwrap_or(0);
                let (depth, across) =
                    if side.is_by_row() { (width, 0) } else { (lines.len(), width) };
                margins.depths[side as usize] = margins.depths[side as usize].max(depth);
                margins.widest = margins.widest.max(across);
            }
        }
        margins
    }
}
