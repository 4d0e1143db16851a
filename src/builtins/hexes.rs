//! Grids of six-sided cells.

use super::grids::{cell_type, check_live_count};
use super::numbers::step;
use crate::ir::CellType;
use crate::source::pace::pace;
use crate::source::{Diagnostic, Result, to_count};
use crate::world::arithmetic::overflow;
use crate::world::{Bounds, Grid, HOLE, Point, Text, Topology};

builtins! {
    /// `g` with six-sided cells: each row lies half a cell to the right of the one above.
    #[example(r#"hex(grid("ab\ncd"))"#, "a b\n c d")]
    #[special(Rearranges)]
    fn hex(g: grid[C]) -> grid[C] { g.clone().with_hex(true) }

    /// A hex grid in the shape of a hexagon, with `side` cells along each side. Its middle is at
    /// `(side - 1, side - 1)`, and the corners around it are holes.
    #[example("hexagon(2, 'o')", " o o\no o o\n o o")]
    #[special(Rearranges)]
    fn hexagon(side: int, cell: C) -> grid[C] using call {
        if side < 0 {
            return Err(Diagnostic::run(format!("a hexagon cannot have a side of {side} cells")));
        }
        let (cell_type, size) = (cell_type(&call.types[1]), (2 * to_count(side)).saturating_sub(1));
        let cell = Grid::check_cell(cell_type, cell)?;
        let is_inside = |p: Point| (p.x + p.y - 2 * (side - 1)).abs() < side;
        Grid::from_fn(cell_type, size, size, |p| if is_inside(p) { cell } else { HOLE })?.with_hex(true)
    }

    /// The hex grid that prints as this picture, which has a space between cells. A place with no
    /// char is a hole.
    #[example(r#"staggered(" a b\nc d e").points()"#, "[(1, 0), (2, 0), (0, 1), (1, 1), (2, 1)]")]
    fn staggered(picture: text) -> grid { staggered(picture)? }

    /// The number of steps from `a` to `b` on a hex grid.
    #[example("hex_distance((0, 0), (2, -2))", "2")]
    fn hex_distance(a: point, b: point) -> int {
        let (x, y) = (i128::from(b.x) - i128::from(a.x), i128::from(b.y) - i128::from(a.y));
        i64::try_from(x.abs().max(y.abs()).max((x + y).abs())).map_err(|_| overflow())?
    }

    /// `d` turned clockwise by so many sixths, as a direction of a hex grid.
    #[example("east.hex_turned(2)", "(-1, 1)")]
    fn hex_turned(d: point, sixths: int) -> point { d.hex_turned(sixths).ok_or_else(overflow)? }
}

fn staggered(picture: &Text) -> Result<Grid> {
    // Each cell's place, byte and char. A column less its row is twice an `x`, plus some constant.
    let cells = || {
        let text = picture.as_str();
        (0..).zip(text.lines()).flat_map(move |(y, row)| {
            pace(row.len());
            let start = row.as_ptr().addr() - text.as_ptr().addr();
            let letters =
                (0_i64..).zip(row.char_indices()).filter(|(_, (_, letter))| *letter != ' ');
            letters
                .map(move |(column, (at, letter))| (Point::new(column - y, y), start + at, letter))
        })
    };
    let bounds = cells().fold(Bounds::EMPTY, |bounds, (p, ..)| bounds.including(p));
    let first = cells().next().map_or(0, |(p, ..)| p.x);
    let (width, height) = (bounds.width().div_ceil(2), picture.as_str().lines().count());
    let mut grid = Grid::filled(CellType::Char, width, height, HOLE)?.with_hex(true);
    for (p, at, letter) in cells() {
        if (p.x - first) % 2 != 0 {
            return Err(out_of_step(picture, at, letter, Point::new(p.x + p.y, p.y)));
        }
        grid.set(Point::new((p.x - bounds.min.x) / 2, p.y), letter as i64);
    }
    Ok(grid)
}

/// For the char at byte `at` of a picture, which is at `place` in its rows and columns.
fn out_of_step(picture: &Text, at: usize, letter: char, place: Point) -> Diagnostic {
    let (line, column) = (place.y + 1, place.x + 1);
    let error = Diagnostic::run(format!(
        "{letter:?} lies between two cells, in line {line} and column {column} of the picture"
    ))
    .with_help(
        "put a space between cells, and each row's cells under the spaces of the row above; \
         `hex(grid(picture))` takes rows with no spaces",
    );
    match picture.span_of(at..at + letter.len_utf8()) {
        Some(span) => error.label(span, "between two cells"),
        None => error,
    }
}

/// Moves the cells of a hex grid by a rotation or a reflection. That slants the box around them, so
/// the result has a box of its own, as small as it can be, with the same top left corner.
pub(super) fn hex_image(g: &Grid, image: impl Fn(Point) -> Option<Point>) -> Result<Grid> {
    if g.topology() == Topology::Torus {
        let error =
            Diagnostic::run("a hex torus cannot be turned or flipped: its edges would not meet");
        return Err(error.with_help("turn or flip the grid before `torus` makes it wrap"));
    }
    check_live_count(g)?;
    let (corner, mut bounds) = (g.bounds().min, Some(Bounds::EMPTY));
    let moved = |p: Point| image(checked_offset(p, corner)?);
    g.for_each_live(|p, _| bounds = bounds.zip(moved(p)).map(|(bounds, p)| bounds.including(p)));
    let bounds = bounds.ok_or_else(overflow)?;
    step(corner, checked_offset(bounds.max, bounds.min).ok_or_else(overflow)?)?;
    let mut result = match g.background() {
        Some(background) => Grid::plane(g.cell_type(), background),
        None => Grid::filled(g.cell_type(), bounds.width(), bounds.height(), HOLE)?,
    };
    g.for_each_live(|p, cell| {
        moved(p).into_iter().for_each(|p| result.set(corner + (p - bounds.min), cell));
    });
    Ok(result.with_hex(true))
}

fn checked_offset(p: Point, from: Point) -> Option<Point> {
    Some(Point::new(p.x.checked_sub(from.x)?, p.y.checked_sub(from.y)?))
}
