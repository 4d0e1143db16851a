//! Cutting grids apart and putting them together.

use super::grids::{cell_list, cell_type, listable_bounds, read_line, scan};
use super::shapes::part_of;
use crate::ir::CellType;
use crate::source::pace::{STEP, pace};
use crate::source::{Diagnostic, Result, limits, to_count};
use crate::world::{Bounds, Grid, HOLE, List, Point, PointBox, Topology, Value};

builtins! {
    /// The cells of row `y`. A hole is a space, or 0.
    #[example("grid([[1, 2], [3, 4]]).row(1)", "[3, 4]")]
    #[special(Rearranges)]
    fn row(g: grid[C], y: int) -> [C] {
        check_line(g, "row", y, g.height())?;
        cell_list(read_line(g, Point::new(g.bounds().min.x, y), Point::EAST, g.width())?)
    }

    /// The cells of column `x`. A hole is a space, or 0.
    #[example("grid([[1, 2], [3, 4]]).column(1)", "[2, 4]")]
    #[special(Rearranges)]
    fn column(g: grid[C], x: int) -> [C] {
        check_line(g, "column", x, g.width())?;
        cell_list(read_line(g, Point::new(x, g.bounds().min.y), Point::SOUTH, g.height())?)
    }

    /// The value at each point of `g`, in reading order. Holes are left out.
    #[example("grid([[1, 2], [3, 4]]).cells()", "[1, 2, 3, 4]")]
    #[special(Rearranges)]
    fn cells(g: grid[C]) -> [C] {
        let bounds = listable_bounds(g)?;
        let mut cells = Vec::with_capacity(bounds.width() * bounds.height());
        scan(g, bounds, |_, cell| cells.push(cell));
        cell_list(cells)
    }

    /// The points of the rectangle with these corners, in reading order. Like a range, it is never
    /// stored whole.
    #[example("box((2, 0), (1, 1))", "[(1, 0), (2, 0), (1, 1), (2, 1)]")]
    #[special(Box)]
    fn box(a: point, b: point) -> [point] {
        let bounds = Bounds::spanning(a, b)?;
        limits::UNSTORED_LENGTH.check(bounds.area(), "this box")?;
        List::Box(PointBox::new(bounds))
    }

    /// `g` with `n` more cells on each side. A plane gives its bounds and those, with edges.
    #[example(r#"grid("ab").padded(1, '.')"#, "....\n.ab.\n....")]
    #[special(Rearranges)]
    fn padded(g: grid[C], n: int, cell: C) -> grid[C] {
        padded(g, n, Grid::check_cell(g.cell_type(), cell)?)?
    }

    /// `g` with its cells and holes moved by `d`. What passes an edge comes back at the other.
    /// An error for a plane.
    #[example(r#"grid("abcd").shifted(east)"#, "dabc")]
    #[special(Rearranges)]
    fn shifted(g: grid[C], d: point) -> grid[C] { shifted(g, d)? }

    /// `g` cut into rows of grids with edges, each `w` wide and `h` high. An error if those do not
    /// divide its size.
    #[example(r#"grid("abcd\nefgh").tiles(2, 2)"#, r#"[[grid("ab\nef"), grid("cd\ngh")]]"#)]
    #[special(Rearranges)]
    fn tiles(g: grid[C], w: int, h: int) -> [[grid[C]]] { tiles(g, w, h)? }

    /// These rows of grids as one grid with edges. Those in a row must be as high, and all rows as
    /// wide.
    #[example(r#"joined([[grid("a"), grid("bc")], [grid("def")]])"#, "abc\ndef")]
    #[special(Rearranges)]
    fn joined(rows: [[grid[C]]]) -> grid[C] using call { joined(cell_type(&call.types[0]), rows)? }
}

/// Refuses a row or a column that is not one of the `count` that `g` has.
fn check_line(g: &Grid, line: &str, index: i64, count: usize) -> Result<()> {
    match g.topology() {
        Topology::Edges if index as u64 >= count as u64 => {
            let (width, height) = (g.width(), g.height());
            Err(Diagnostic::run(format!("{line} {index} is off the {width} x {height} grid")))
        }
        _ => Ok(()),
    }
}

/// `made`, with cells of the same shape as those of `g`, and wrapping if `g` does.
fn like(g: &Grid, made: Grid) -> Grid {
    made.with_hex(g.is_hex()).with_wrapping(g.topology() == Topology::Torus)
}

fn padded(g: &Grid, n: i64, cell: i64) -> Result<Grid> {
    if n < 0 {
        let error = Diagnostic::run(format!("a grid cannot be padded by {n} cells"));
        return Err(error.with_help("`crop` makes a grid smaller"));
    }
    let [width, height] = [g.width(), g.height()].map(|side| side.saturating_add(2 * to_count(n)));
    let mut padded = Grid::filled(g.cell_type(), width, height, cell)?;
    padded.paste(g, Point::new(n, n));
    Ok(like(g, padded))
}

fn shifted(g: &Grid, d: Point) -> Result<Grid> {
    if g.background().is_some() {
        let error = Diagnostic::run("a plane cannot be shifted: it has no edges to wrap round");
        return Err(error.with_help("`torus(g)` gives the cells within its bounds"));
    }
    let size = Point::new(g.width() as i64, g.height() as i64);
    let d = Point::new(d.x.rem_euclid(size.x.max(1)), d.y.rem_euclid(size.y.max(1)));
    let whole = g.sampled((g.width(), g.height()), Point::ZERO, [Point::EAST, Point::SOUTH]);
    if let Some(mut whole) = whole {
        whole.roll(to_count(d.x), to_count(d.y));
        return Ok(like(g, whole));
    }
    let source = |at, by, size| if at < by { at - by + size } else { at - by };
    let cell = |p: Point| g.get(Point::new(source(p.x, d.x, size.x), source(p.y, d.y, size.y)));
    Ok(like(g, Grid::from_fn(g.cell_type(), g.width(), g.height(), cell)?))
}

fn tiles(g: &Grid, w: i64, h: i64) -> Result<List> {
    let (width, height, corner) = (g.width() as i64, g.height() as i64, g.bounds().min);
    if w < 1 || h < 1 || width % w != 0 || height % h != 0 {
        let message = format!("a {width} x {height} grid cannot be cut into tiles of {w} x {h}");
        return Err(Diagnostic::run(message)
            .with_help("a tile's width must divide the grid's, and so must its height"));
    }
    Grid::checked_area(g.width(), g.height())?;
    limits::LIST_LENGTH.check((width / w).max(1) * (height / h), "this list of tiles")?;
    let tile = |x, y| part_of(g, corner + Point::new(x * w, y * h), to_count(w), to_count(h));
    let row = |y| (0..width / w).map(|x| Ok(tile(x, y)?.into())).collect::<Result<List>>();
    (0..height / h).map(|y| row(y).map(Value::from)).collect()
}

fn joined(cell_type: CellType, rows: &List) -> Result<Grid> {
    let rows: Vec<_> = rows.values().iter().map(|row| row.list().values()).collect();
    let is_hex = rows.iter().copied().flatten().next().is_some_and(|tile| tile.grid().is_hex());
    let (mut width, mut height) = (None, 0_usize);
    for (y, row) in rows.iter().enumerate() {
        let (across, down) = size_of_row(row, y, is_hex)?;
        let first = *width.get_or_insert(across);
        if across != first {
            let message =
                format!("row {y} of the grids is {across} wide, but row 0 is {first} wide");
            return Err(
                Diagnostic::run(message).with_help("`joined` needs rows that are all as wide")
            );
        }
        height = height.saturating_add(down);
    }
    let mut whole = Grid::filled(cell_type, width.unwrap_or(0), height, HOLE)?.with_hex(is_hex);
    let mut top = 0;
    for row in rows {
        let mut left = 0;
        for tile in row.iter().map(Value::grid) {
            whole.paste(tile, Point::new(left, top));
            left += tile.width() as i64;
        }
        top += row.first().map_or(0, |tile| tile.grid().height() as i64);
    }
    Ok(whole)
}

/// The width and height of row `y` of the grids to be joined.
fn size_of_row(row: &[Value], y: usize, is_hex: bool) -> Result<(usize, usize)> {
    let (mut width, height) = (0_usize, row.first().map_or(0, |tile| tile.grid().height()));
    for (x, tile) in row.iter().enumerate() {
        pace(STEP);
        let tile = tile.grid().sound()?;
        if tile.height() != height {
            let found = tile.height();
            let message =
                format!("grid {x} of row {y} is {found} high, but grid 0 is {height} high");
            return Err(Diagnostic::run(message)
                .with_help("`joined` needs the grids of a row to be as high"));
        } else if tile.is_hex() != is_hex {
            let error = Diagnostic::run("hex grids and square ones cannot be joined");
            return Err(error.with_help("`hex(g)` makes a hex grid of a square one"));
        }
        width = width.saturating_add(tile.width());
    }
    Ok((width, height))
}
