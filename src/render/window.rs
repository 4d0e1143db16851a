//! Which part of a board a terminal shows, and how large.

use unicode_width::UnicodeWidthStr;

use super::{Colors, Theme};
use crate::ir::CellType;
use crate::source::limits::with_commas;
use crate::world::{Bounds, Point, Scene};

/// A plane with more live cells than this is not searched for one to look at.
const SEARCHED_CELLS: u128 = 1 << 20;

/// The part of a terminal that a board may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Room {
    pub colors: Colors,
    pub columns: usize,
    pub rows: usize,
    /// The most rows that a cell may grow to, if the board is small and in colour.
    pub largest: usize,
    /// Whether a large board in colour may shrink to half a row a cell, and lose its letters.
    pub may_shrink: bool,
    /// Whether plain text leaves room for brackets around marked cells.
    pub has_brackets: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    /// The cells that show.
    pub shown: Bounds,
    pub room: Room,
    pub cell_columns: usize,
    /// The rows that a cell takes, or 0 for half a row.
    pub cell_rows: usize,
    /// The columns that the widest value takes.
    pub widest: usize,
}

impl Room {
    /// A room in which each cell takes one row.
    pub fn new(colors: Colors, columns: usize, rows: usize) -> Room {
        Room { colors, columns, rows, largest: 1, may_shrink: false, has_brackets: false }
    }
}

impl Window {
    /// As much of `whole` as fits, with `focus` in it. It moves as little as it can from `before`.
    pub fn fit(
        theme: &Theme,
        scene: &Scene,
        whole: Bounds,
        room: Room,
        focus: Option<Point>,
        before: Option<&Window>,
    ) -> Window {
        let placed = |mut window: Window| {
            if window.fits() {
                return window;
            }
            let (across, down) = window.capacity();
            let start = before.map(|before| before.shown.min);
            let focus = focus.or_else(|| start.is_none().then(|| point_of_interest(scene))?);
            let along = |axis: fn(Point) -> i64, size| {
                scroll((axis(whole.min), axis(whole.max)), size, focus.map(axis), start.map(axis))
            };
            let ((left, right), (top, bottom)) = (along(|p| p.x, across), along(|p| p.y, down));
            window.shown = Bounds { min: Point::new(left, top), max: Point::new(right, bottom) };
            window
        };
        let has_numbers = scene.board.cell_type() == CellType::Int;
        // Wider values leave room for fewer cells, which may be other cells, with wider values yet.
        let mut widest = before.map_or(1, |before| before.widest);
        loop {
            let window = placed(Window::sized(whole, room, widest, has_numbers));
            match window.measure(theme, scene) {
                wider if wider > widest => widest = wider,
                _ => return window,
            }
        }
    }

    /// The largest cells with which all of `whole` fits, or else the smallest allowed.
    fn sized(whole: Bounds, room: Room, widest: usize, has_numbers: bool) -> Window {
        let is_plain = room.colors == Colors::Plain;
        let with_rows = |cell_rows: usize| {
            let cell_columns = match cell_rows {
                0 => 1,
                1 if is_plain && room.has_brackets => widest + 2,
                1 if widest == 2 && !has_numbers => 2,
                1 => widest + 1,
                _ => (2 * cell_rows).max(widest + 1),
            };
            Window { shown: whole, room, cell_columns, cell_rows, widest }
        };
        let sizes = (1..=if is_plain { 1 } else { room.largest }).rev();
        let smallest = usize::from(is_plain || !room.may_shrink);
        sizes.map(with_rows).find(Window::fits).unwrap_or(with_rows(smallest))
    }

    fn fits(&self) -> bool {
        let (across, down) = self.capacity();
        self.shown.width() <= across && self.shown.height() <= down
    }

    /// How many cells fit across and down; at least one.
    fn capacity(&self) -> (usize, usize) {
        let down =
            self.room.rows.checked_div(self.cell_rows).unwrap_or(self.room.rows.saturating_mul(2));
        ((self.room.columns / self.cell_columns).max(1), down.max(1))
    }

    fn measure(&self, theme: &Theme, scene: &Scene) -> usize {
        let (mut row, mut text, mut widest) = (vec![0; self.shown.width()], String::new(), 1);
        for y in self.shown.min.y..=self.shown.max.y {
            scene.board.read_row(Point::new(self.shown.min.x, y), &mut row);
            for run in row.chunk_by(|a, b| a == b) {
                text.clear();
                theme.spell(run[0], &mut text);
                widest = widest.max(text.width());
            }
        }
        for figure in scene.figures.iter().filter(|figure| self.shown.contains(figure.pos)) {
            widest =
                widest.max(super::printable(figure.symbol.encode_utf8(&mut [0; 4]), 12).width());
        }
        widest
    }

    /// The cell that is drawn so far from the window's corner.
    pub fn cell_at(&self, column: usize, row: usize) -> Option<Point> {
        let down = row.checked_div(self.cell_rows).unwrap_or(2 * row);
        let cell = self.shown.min + Point::new((column / self.cell_columns) as i64, down as i64);
        self.shown.contains(cell).then_some(cell)
    }

    /// Says which part of `whole` shows, unless all of it does.
    pub fn left_out(&self, whole: Bounds) -> Option<String> {
        let Bounds { min, max } = self.shown;
        let [width, height] = [whole.width(), whole.height()].map(|size| with_commas(size as u64));
        (self.shown != whole).then(|| format!("showing {min} to {max} of {width} x {height} cells"))
    }
}

/// The first and last of `size` places within `whole` that keep `focus` away from the ends.
fn scroll(whole: (i64, i64), size: usize, focus: Option<i64>, start: Option<i64>) -> (i64, i64) {
    let (min, max) = (i128::from(whole.0), i128::from(whole.1));
    let size = (size as i128).min(max - min + 1);
    let margin = size / 4;
    let start = match (focus.map(i128::from), start.map(i128::from)) {
        (Some(focus), Some(start)) => start.min(focus - margin).max(focus + margin + 1 - size),
        (Some(focus), None) => focus - size / 2,
        (None, start) => start.unwrap_or(min),
    };
    let start = start.min(max + 1 - size).max(min);
    (start as i64, (start + size - 1) as i64)
}

/// Where to look first: at a piece of the first kind, or on a plane at the live cell nearest to the
/// middle, since the corner of its bounds may be empty.
fn point_of_interest(scene: &Scene) -> Option<Point> {
    if let Some(figure) = scene.figures.iter().min_by_key(|figure| figure.kind) {
        return Some(figure.pos);
    }
    scene.board.background()?;
    let middle = super::middle(scene.board.bounds());
    if scene.board.live_count() > SEARCHED_CELLS {
        return Some(middle);
    }
    let mut nearest = (u64::MAX, middle);
    scene.board.for_each_live(|p, _| {
        nearest = nearest.min((p.x.abs_diff(middle.x).max(p.y.abs_diff(middle.y)), p));
    });
    Some(nearest.1)
}
