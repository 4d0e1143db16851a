//! Making grids, and reading them whole.

use std::rc::Rc;

use super::boxed::boxed;
use crate::ir::{CellType, Type};
use crate::source::pace::pace;
use crate::source::{Diagnostic, Result, limits, to_count, to_index};
use crate::world::arithmetic::overflow;
use crate::world::{
    BYTE_HOLE, Bounds, CellSet, Grid, HOLE, List, Origin, Point, Text, Value, sort_by_key,
};

builtins! {
    /// The grid with a row for each line. Short rows are padded with spaces.
    #[example(r#"grid("ab\nc").rows()"#, "[['a', 'b'], ['c', ' ']]")]
    fn grid(picture: text) -> grid {
        let rows: Vec<_> = picture.as_str().lines().collect();
        let mut grid = from_lines(&rows)?;
        grid.origin = origin_of(picture, &rows);
        grid
    }

    /// The grid with these rows, which are all as long.
    #[example("grid([[1, 2], [3, 4]])", "12\n34")]
    #[special(Rearranges)]
    fn grid(rows: [[C]]) -> grid[C] using call { from_rows(cell_type(&call.types[0]), rows)? }

    /// The grid with a row for each text. Short rows are padded with spaces.
    #[example(r#"grid(["ab", "cd"])"#, "ab\ncd")]
    fn grid(rows: [text]) -> grid {
        from_lines(&rows.values().iter().map(Value::str).collect::<Vec<_>>())?
    }

    /// The grid drawn with `+---+` and `|`, a char or none in each box. A place with no box is a
    /// hole.
    #[example(r#"boxed("+---+---+\n| a | b |\n+---+---+")"#, "ab")]
    fn boxed(picture: text) -> grid { boxed(picture.as_str())? }

    /// A grid of one value, `w` wide and `h` high.
    #[example("filled(3, 2, '.')", "...\n...")]
    #[special(Rearranges)]
    fn filled(w: int, h: int, cell: C) -> grid[C] using call {
        let (cell_type, (w, h)) = (cell_type(&call.types[2]), size(w, h)?);
        Grid::filled(cell_type, w, h, Grid::check_cell(cell_type, cell)?)?
    }

    /// `g` with edges that wrap. Its holes stay.
    #[example(r#"torus(grid("abc"))[(-1, 0)]"#, "c")]
    #[special(Rearranges)]
    fn torus(g: grid[C]) -> grid[C] {
        let mut torus = g.to_torus()?;
        torus.origin = g.origin.clone().filter(|_| g.bounds().min == Point::ZERO);
        torus
    }

    /// `g` without edges: every other cell holds `background`.
    #[example(r#"plane(grid("abc"), '.')[(1000, -5)]"#, ".")]
    fn plane(g: grid[C], background: C) -> grid[C] { plane(g, background)? }

    /// `g` with a hole wherever it holds such a value.
    #[example(r#"grid("a b").holes(' ').points()"#, "[(0, 0), (2, 0)]")]
    #[special(Holes)]
    fn holes(g: grid[C], cells: cells) -> grid[C] {
        if g.background().is_some() {
            return Err(holes_in_a_plane());
        }
        let mut holed = g.clone();
        g.for_each_live(|p, cell| {
            if cells.contains(cell) {
                holed.set(p, HOLE);
            }
        });
        holed
    }

    /// How many columns `g` has.
    #[example("filled(3, 2, 0).width()", "3")]
    #[special(Width)]
    fn width(g: grid[C]) -> int { g.bounds().size().x }

    /// How many rows `g` has.
    #[example("filled(3, 2, 0).height()", "2")]
    #[special(Height)]
    fn height(g: grid[C]) -> int { g.bounds().size().y }

    /// The top left and bottom right corners; on a plane, of the box around all that is not
    /// background.
    #[example("filled(3, 2, 0).bounds()", "(min: (0, 0), max: (2, 1))")]
    #[special(Bounds)]
    fn bounds(g: grid[C]) -> (min: point, max: point) {
        let Bounds { min, max } = g.bounds();
        Value::tuple([min.into(), max.into()])
    }

    /// The points of `g`, in reading order.
    #[example("filled(2, 2, 0).points()", "[(0, 0), (1, 0), (0, 1), (1, 1)]")]
    #[special(Points)]
    fn points(g: grid[C]) -> [point] {
        let bounds = listable_bounds(g)?;
        let mut points = Vec::with_capacity(bounds.width() * bounds.height());
        scan(g, bounds, |p, _| points.push(p));
        List::Points(points)
    }

    /// The points that hold such a value, in reading order.
    #[example(r#"grid("a.b").points('a'..='z')"#, "[(0, 0), (2, 0)]")]
    #[special(PointsOf)]
    fn points(g: grid[C], cells: cells) -> [point] { List::Points(points(g, cells)?) }

    /// The first point that holds such a value; an error if there is none.
    #[example(r#"grid("..\n.S").locate('S')"#, "(1, 1)")]
    #[special(Locate)]
    fn locate(g: grid[C], cells: cells) -> point using call {
        locate(g, cells)?.ok_or_else(|| not_found(&call.args[1], &call.types[1]))?
    }

    /// How many cells hold such a value.
    #[example(r#"grid("O.O\n.OO").count('O')"#, "4")]
    #[special(CountOf)]
    fn count(g: grid[C], cells: cells) -> int using call {
        match (g.bytes(), &call.args[1]) {
            (Some(bytes), &Value::Int(int)) if let Ok(byte @ 0..=254) = u8::try_from(int) => {
                memchr::memchr_iter(byte, bytes).count() as i64
            }
            _ => i64::try_from(g.count(cells)).map_err(|_| overflow())?,
        }
    }

    /// The cells, row by row. A hole is a space, or 0.
    #[example("grid([[1, 2], [3, 4]]).rows()", "[[1, 2], [3, 4]]")]
    #[special(Rearranges)]
    fn rows(g: grid[C]) -> [[C]] { rows(g)?.into_iter().map(cell_list).collect::<List>() }

    /// The cells, column by column. A hole is a space, or 0.
    #[example("grid([[1, 2], [3, 4]]).columns()", "[[1, 3], [2, 4]]")]
    #[special(Rearranges)]
    fn columns(g: grid[C]) -> [[C]] {
        let Bounds { min, max } = listable_bounds(g)?;
        let column = |x| read_line(g, Point::new(x, min.y), Point::SOUTH, g.height()).map(cell_list);
        (min.x..=max.x).map(column).collect::<Result<List>>()?
    }

    /// The board with its pieces drawn on it.
    #[example("board = filled(3, 1, '.')\npiece cat at (1, 0)\nview()", ".c.")]
    fn view() -> grid { @Intrinsic::View }
}

/// The cell type of a cell or a grid, or of lists of them.
pub(super) fn cell_type(ty: &Type) -> CellType {
    match ty {
        Type::List(item) => cell_type(item),
        Type::Grid(cell_type) => *cell_type,
        Type::Char => CellType::Char,
        _ => CellType::Int,
    }
}

pub(super) fn size(width: i64, height: i64) -> Result<(usize, usize)> {
    let size = (width >= 0 && height >= 0).then(|| (to_count(width), to_count(height)));
    size.ok_or_else(|| {
        Diagnostic::run(format!("a grid cannot be {width} x {height}: a size is never negative"))
    })
}

fn from_lines(rows: &[&str]) -> Result<Grid> {
    let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
    let mut grid = Grid::filled(CellType::Char, width, rows.len(), ' ' as i64)?;
    for (y, row) in (0..).zip(rows) {
        if row.is_ascii() && grid.set_bytes(to_index(y), row.bytes().map(i64::from)) {
            continue;
        }
        (0..).zip(row.chars()).for_each(|(x, cell)| grid.set(Point::new(x, y), cell as i64));
    }
    Ok(grid)
}

/// Where `rows`, which are slices of `picture`, stand in the input.
#[expect(clippy::cast_possible_truncation, reason = "an input is shorter than 4 GiB")]
fn origin_of(picture: &Text, rows: &[&str]) -> Option<Rc<Origin>> {
    let (span, first) = (picture.span_of(0..0)?, picture.as_str().as_ptr().addr());
    let rows = rows.iter().map(|row| span.start + (row.as_ptr().addr() - first) as u32).collect();
    Some(Rc::new(Origin { file: span.file, rows: Ok(rows), separated: false }))
}

fn from_rows(cell_type: CellType, rows: &List) -> Result<Grid> {
    let width = rows.iter().next().map_or(0, |row| row.len());
    let mut grid = Grid::filled(cell_type, width, rows.len(), 0)?;
    for (y, row) in (0..).zip(rows.iter()) {
        if row.len() != width {
            let message = format!("row {y} has length {}, but row 0 has length {width}", row.len());
            return Err(Diagnostic::run(message).with_help("a grid's rows are all as long"));
        }
        if let List::Ints(cells) = row.list()
            && grid.set_bytes(to_index(y), cells.iter().copied())
        {
            continue;
        }
        for (x, cell) in (0..).zip(row.list().iter()) {
            grid.set(Point::new(x, y), Grid::check_cell(cell_type, cell.int())?);
        }
    }
    Ok(grid)
}

fn plane(g: &Grid, background: i64) -> Result<Grid> {
    let background = Grid::check_cell(g.cell_type(), background)?;
    if g.background() == Some(background) {
        return Ok(g.clone());
    }
    let area = Grid::checked_area(g.width(), g.height())?;
    let (mut plane, mut copied) = (Grid::plane(g.cell_type(), background).with_hex(g.is_hex()), 0);
    scan(g, g.bounds(), |p, cell| {
        copied += 1;
        if cell != background {
            plane.set(p, cell);
        }
    });
    plane.origin = g.origin.clone();
    if copied < area { Err(holes_in_a_plane()) } else { Ok(plane) }
}

fn holes_in_a_plane() -> Diagnostic {
    Diagnostic::run("a plane cannot have holes")
}

/// The bounds of a grid that is small enough to be listed cell by cell.
pub(crate) fn listable_bounds(g: &Grid) -> Result<Bounds> {
    let bounds = g.bounds();
    let cells = bounds.width().max(1) as u128 * bounds.height().max(1) as u128;
    limits::LIST_LENGTH.check(cells, "this grid, as a list,")?;
    Ok(bounds)
}

/// Visits the cells within `bounds`, which are those of `g`, in reading order.
pub(super) fn scan(g: &Grid, bounds: Bounds, mut visit: impl FnMut(Point, i64)) {
    let Some(bytes) = g.bytes() else { return g.for_each_within(bounds, visit) };
    for (y, row) in (0..).zip(bytes.chunks(bounds.width().max(1))) {
        pace(8 * row.len());
        let cells = (0..).zip(row).filter(|&(_, &byte)| byte != BYTE_HOLE);
        cells.for_each(|(x, &byte)| visit(Point::new(x, y), byte.into()));
    }
}

/// Whether these cells can be found without walking over a plane's background.
fn are_sparse(g: &Grid, cells: &CellSet) -> bool {
    g.background().is_some_and(|background| !cells.contains(background))
}

/// Refuses a plane with too many cells to visit one by one.
pub(super) fn check_live_count(g: &Grid) -> Result<usize> {
    limits::GRID_CELLS.check(g.live_count(), "this plane")
}

fn points(g: &Grid, cells: &CellSet) -> Result<Vec<Point>> {
    if g.live_count().max(g.bounds().area()) > limits::LIST_LENGTH.most as u128 {
        limits::LIST_LENGTH.check(g.count(cells), "this list of points")?;
        check_live_count(g)?;
    }
    if let (Some(bytes), Some(byte)) = (g.bytes(), cells.only_byte()) {
        let point = |index| Point::new((index % g.width()) as i64, (index / g.width()) as i64);
        pace(bytes.len() / 4);
        return Ok(memchr::memchr_iter(byte, bytes).inspect(|_| pace(16)).map(point).collect());
    }
    let mut points = vec![];
    let keep = |p, cell| {
        if cells.contains(cell) {
            points.push(p);
        }
    };
    if are_sparse(g, cells) {
        g.for_each_live(keep);
        sort_by_key(&mut points, |p| p.reading_order());
    } else {
        scan(g, g.bounds(), keep);
    }
    Ok(points)
}

fn locate(g: &Grid, cells: &CellSet) -> Result<Option<Point>> {
    if let Some(bytes) = g.bytes() {
        let index = match cells.only_byte() {
            Some(byte) => memchr::memchr(byte, bytes),
            None => bytes.iter().position(|&b| b != BYTE_HOLE && cells.contains(b.into())),
        };
        return Ok(index.map(|i| Point::new((i % g.width()) as i64, (i / g.width()) as i64)));
    }
    match are_sparse(g, cells) {
        true => Ok(points(g, cells)?.first().copied()),
        false => Ok(g.bounds().points().find(|&p| cells.contains(g.get(p)))),
    }
}

fn not_found(cells: &Value, ty: &Type) -> Diagnostic {
    let wanted = match cells {
        Value::Int(_) => super::texts::quoted(cells, ty),
        _ if cells.is_tuple() => "any other value".to_owned(),
        Value::List(list) if list.len() > 10 => "such a value".to_owned(),
        _ => format!("any of {}", super::texts::quoted(cells, ty)),
    };
    Diagnostic::run(format!("no cell of the grid holds {wanted}"))
        .with_help("`count(g, cells)` tells whether there is one")
}

fn rows(g: &Grid) -> Result<Vec<Vec<i64>>> {
    let Bounds { min, max } = listable_bounds(g)?;
    (min.y..=max.y).map(|y| read_line(g, Point::new(min.x, y), Point::EAST, g.width())).collect()
}

/// So many cells from `start` along `d`, with a blank for each hole.
pub(super) fn read_line(g: &Grid, start: Point, d: Point, length: usize) -> Result<Vec<i64>> {
    pace(8 * limits::LIST_LENGTH.check(length, "this list")?);
    let (start, blank) = (g.wrap(start), g.cell_type().blank());
    let last = g.index_of(start + d * (length as i64 - 1));
    if let (Some(bytes), Some(first), Some(_), 1..) = (g.bytes(), g.index_of(start), last, length) {
        #[expect(
            clippy::cast_possible_truncation,
            reason = "both ends of the line are on the grid"
        )]
        let stride = (d.y * g.width() as i64 + d.x) as isize;
        let byte = |steps: usize| bytes[first.wrapping_add_signed(stride * steps as isize)];
        let cell = |byte| if byte == BYTE_HOLE { blank } else { i64::from(byte) };
        return Ok((0..length).map(byte).map(cell).collect());
    }
    let mut line = vec![0; length];
    match d {
        Point::EAST => g.read_row(start, &mut line),
        _ => (0..).zip(&mut line).for_each(|(steps, cell)| *cell = g.get(start + d * steps)),
    }
    line.iter_mut().filter(|cell| **cell == HOLE).for_each(|cell| *cell = blank);
    Ok(line)
}

pub(super) fn cell_list(cells: Vec<i64>) -> Value {
    List::Ints(cells).into()
}
