//! Which part of a board a terminal shows, and how large.

use unicode_width::UnicodeWidthStr;

use super::Room;
use super::layers::WIDEST_CLUE;
use super::plan::{Allowance, Plan, Scale, Size};
use crate::render::lattice::read_places;
use crate::render::{Colors, Lattice, Theme, middle, printable};
use crate::source::limits::with_commas;
use crate::world::{Bounds, Point, Scene};

/// A plane with more live cells than this is not searched for one to look at.
const SEARCHED_CELLS: u128 = 1 << 20;

#[derive(Clone, Debug)]
pub(super) struct Window {
    pub room: Room,
    pub scale: Scale,
    pub plan: Plan,
}

impl Window {
    /// As many of the places of `whole` as fit, with `focus` among them. It moves as little as it
    /// can from `before`.
    pub fn fit(
        theme: &Theme,
        scene: &Scene,
        allowance: &Allowance,
        whole: Bounds,
        room: Room,
        focus: Option<Point>,
        before: Option<&Window>,
    ) -> Window {
        let lattice = Lattice::of(&scene.board);
        let fits = |scale: &Scale| {
            let [across, down] = scale.capacity(whole, allowance, room);
            whole.width() <= across && whole.height() <= down
        };
        let placed = |scale: &Scale| {
            if fits(scale) {
                return whole;
            }
            let [across, down] = scale.capacity(whole, allowance, room);
            let start = before.map(|before| before.plan.shown.min);
            let interest = || start.is_none().then(|| point_of_interest(scene))?;
            let focus = focus.or_else(|| interest().map(|cell| lattice.place(cell)));
            let along = |axis: fn(Point) -> i64, size| {
                scroll((axis(whole.min), axis(whole.max)), size, focus.map(axis), start.map(axis))
            };
            let ((left, right), (top, bottom)) = (along(|p| p.x, across), along(|p| p.y, down));
            Bounds { min: Point::new(left, top), max: Point::new(right, bottom) }
        };
        // Wider values leave room for fewer cells, which may be other cells, with wider values yet.
        let mut widest = before.map_or(1, |before| before.scale.widest);
        loop {
            let scale = |size| Scale::new(size, scene, allowance, room, widest);
            let may_shrink = room.may_shrink && room.colors != Colors::Plain;
            let smallest = scale(if may_shrink { Size::Shrunk } else { Size::Line });
            let is_whole = |scale: &Scale| fits(scale) && scale.has_room_for_one(room);
            let scale = sizes(scene, room).map(scale).find(is_whole).unwrap_or(smallest);
            let shown = placed(&scale);
            match widest_value(theme, scene, shown) {
                wider if wider > widest => widest = wider,
                _ => {
                    return Window {
                        room,
                        scale,
                        plan: Plan::new(&scale, allowance, lattice, shown),
                    };
                }
            }
        }
    }

    /// The columns that it takes. A room may be too small even for one cell.
    pub fn width(&self) -> usize {
        self.plan.columns.length.min(self.room.columns.max(1))
    }

    /// The cell that is drawn so far from the window's corner.
    pub fn cell_at(&self, column: usize, row: usize) -> Option<Point> {
        let line = if self.scale.size == Size::Shrunk { 2 * row } else { row };
        self.plan.place_at(column, line).map(|place| self.plan.lattice.cell(place))
    }

    /// The box around the cells of the scene that show.
    pub fn cells(&self, scene: &Scene) -> Bounds {
        let Bounds { mut min, mut max } = self.plan.lattice.cells_around(self.plan.shown);
        if scene.board.is_hex() && scene.board.background().is_none() {
            (min.x, max.x) = (min.x.max(0), max.x.min(scene.board.bounds().max.x));
        }
        Bounds { min, max }
    }

    /// Says which part of the places of `whole` shows, unless all of them do.
    pub fn left_out(&self, scene: &Scene, whole: Bounds) -> Option<String> {
        let Bounds { min, max } = self.cells(scene);
        let all = if scene.board.is_hex() { scene.bounds() } else { whole };
        let [width, height] = [all.width(), all.height()].map(|size| with_commas(size as u64));
        (self.plan.shown != whole)
            .then(|| format!("showing {min} to {max} of {width} x {height} cells"))
    }
}

/// The sizes at which the whole of a board may be drawn, the largest first.
fn sizes(scene: &Scene, room: Room) -> impl Iterator<Item = Size> {
    let (marks, is_plain) = (&*scene.marks, room.colors == Colors::Plain);
    // A label needs a line above the value's, and a value between edges a line in the middle.
    let suits = |lines: &usize| match lines {
        _ if marks.edges => lines % 2 == 1,
        _ => marks.labels.is_empty() || *lines > 2,
    };
    let large = (2..=if is_plain { 1 } else { room.largest }).rev().filter(suits).map(Size::Large);
    let has_comb = is_plain && room.largest > 1 && scene.board.is_hex();
    large.chain(has_comb.then_some(Size::Comb)).chain([Size::Line])
}

/// The columns that the widest value or piece at these places takes.
fn widest_value(theme: &Theme, scene: &Scene, shown: Bounds) -> usize {
    let (mut row, mut text, mut widest) = (vec![0; shown.width()], String::new(), 1);
    for y in shown.min.y..=shown.max.y {
        read_places(&scene.board, Point::new(shown.min.x, y), &mut row);
        for run in row.chunk_by(|a, b| a == b) {
            text.clear();
            theme.spell(run[0], &mut text);
            widest = widest.max(text.width());
        }
    }
    let clues = scene.marks.clues.values().map(|clue| printable(clue, WIDEST_CLUE).width());
    widest = clues.fold(widest, usize::max);
    let lattice = Lattice::of(&scene.board);
    for figure in scene.figures.iter().filter(|figure| shown.contains(lattice.place(figure.pos))) {
        widest = widest.max(printable(figure.symbol.encode_utf8(&mut [0; 4]), 12).width());
    }
    widest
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
    let middle = middle(scene.board.bounds());
    if scene.board.live_count() > SEARCHED_CELLS {
        return Some(middle);
    }
    let mut nearest = (u64::MAX, middle);
    scene.board.for_each_live(|p, _| {
        nearest = nearest.min((p.x.abs_diff(middle.x).max(p.y.abs_diff(middle.y)), p));
    });
    Some(nearest.1)
}
