//! A grid as RLE.

use super::rle::CAPITALS;
use super::rule::LifeRule;
use crate::source::{Diagnostic, Result, limits};
use crate::world::{Grid, HOLE, Point};

const LINE: usize = 70;
/// How many cells of a row are read at once.
const PIECE: i64 = 64;

/// A bounded grid states its whole size, so that a rule of that size puts it back where it was.
pub(crate) fn write_rle(grid: &Grid, rule: &str) -> Result<String> {
    if rule.contains(char::is_control) {
        return Err(Diagnostic::run("a rule's name must be one line of plain text"));
    }
    if grid.background().is_some_and(|background| background != 0) {
        return Err(Diagnostic::run("RLE cannot hold a plane whose background is not 0"));
    }
    let (pieces, highest) = survey(grid)?;
    let states = rule.split(':').next().and_then(LifeRule::parse).map_or(2, |rule| rule.states);
    let mut text = format!("x = {}, y = {}", grid.width(), grid.height());
    if !rule.trim().is_empty() {
        text += &format!(", rule = {}", rule.trim());
    }
    text.push('\n');
    let corner = grid.bounds().min;
    let mut writer = Writer {
        line_start: text.len(),
        text,
        has_letters: highest > 1 || states > 2,
        left: corner.x,
        start: corner,
        run: (0, 0),
    };
    // Past its last column, a torus would give its first again.
    let width = grid.background().is_none().then(|| grid.width() as i64);
    let mut cells = [0; PIECE as usize];
    for (y, column) in pieces {
        let start = Point::new(column * PIECE, y);
        let length = width.map_or(PIECE, |width| PIECE.min(width - start.x));
        grid.read_row(start, &mut cells[..length as usize]);
        for (offset, &state) in (0..length).zip(&cells).filter(|&(_, &state)| state > 0) {
            writer.cell(Point::new(start.x + offset, y), state as u8);
        }
        limits::TEXT_LENGTH.check(writer.text.len(), "this RLE text")?;
    }
    writer.end_run();
    writer.put(1, b"!");
    Ok(writer.text)
}

/// The row and column of each piece that holds a live cell, in reading order, so that cells far
/// apart cost nothing; and the highest state.
fn survey(grid: &Grid) -> Result<(Vec<(i64, i64)>, i64)> {
    limits::GRID_CELLS.check(grid.live_count(), "this pattern")?;
    let (mut pieces, mut highest, mut odd) = (vec![], 0, None);
    grid.for_each_live(|p, cell| {
        let piece = (p.y, p.x.div_euclid(PIECE));
        if cell > 0 && pieces.last() != Some(&piece) && pieces.len() <= limits::LIST_LENGTH.most {
            pieces.push(piece);
        }
        highest = highest.max(cell);
        if cell != HOLE && u8::try_from(cell).is_err() {
            odd = odd.max(Some((p, cell)));
        }
    });
    if let Some((p, cell)) = odd {
        return Err(Diagnostic::run(format!("RLE holds states 0 to 255, but {p} holds {cell}")));
    }
    limits::LIST_LENGTH.check(pieces.len(), "this pattern")?;
    pieces.sort_unstable();
    pieces.dedup();
    Ok((pieces, highest))
}

struct Writer {
    text: String,
    line_start: usize,
    /// Whether states are `.`, `A`, `B` and so on, and not `b` and `o`.
    has_letters: bool,
    left: i64,
    /// The first cell that is not yet written, and the length and state of the run that starts there.
    start: Point,
    run: (i64, u8),
}

impl Writer {
    /// Takes the live cells in reading order.
    #[inline]
    fn cell(&mut self, p: Point, state: u8) {
        if p.y != self.start.y || (p.x.wrapping_sub(self.start.x), state) != self.run {
            self.end_run();
            if p.y != self.start.y {
                self.put(p.y.abs_diff(self.start.y), b"$");
                self.start.x = self.left;
            }
            self.put_cells(p.x.abs_diff(self.start.x), 0);
            (self.start, self.run) = (p, (0, state));
        }
        self.run.0 += 1;
    }

    fn end_run(&mut self) {
        self.put_cells(self.run.0 as u64, self.run.1);
        self.start.x = self.start.x.wrapping_add(self.run.0);
    }

    fn put_cells(&mut self, count: u64, state: u8) {
        let index = state.saturating_sub(1);
        let (set, capital) = (index / CAPITALS as u8, b'A' + index % CAPITALS as u8);
        match (self.has_letters, state) {
            _ if count == 0 => {}
            (false, 0) => self.put(count, b"b"),
            (false, _) => self.put(count, b"o"),
            (true, 0) => self.put(count, b"."),
            (true, _) if set == 0 => self.put(count, &[capital]),
            (true, _) => self.put(count, &[b'o' + set, capital]),
        }
    }

    #[inline]
    fn put(&mut self, count: u64, tag: &[u8]) {
        let digits = if count == 1 { 0 } else { count.ilog10() + 1 };
        if self.text.len() - self.line_start + digits as usize + tag.len() > LINE {
            self.text.push('\n');
            self.line_start = self.text.len();
        }
        let digit = |place| b'0' + (count / 10u64.pow(place) % 10) as u8;
        self.text.extend((0..digits).rev().map(digit).chain(tag.iter().copied()).map(char::from));
    }
}
