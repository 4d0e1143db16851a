//! Grids as shapes: laid on one another, cut and turned.

use super::grids::{check_live_count, size};
use super::hexes::hex_image;
use super::numbers::step;
use crate::source::Result;
use crate::source::pace::pace;
use crate::world::{BYTE_HOLE, Grid, HOLE, List, Point, Topology, Value};

builtins! {
    /// `g` with `shape` written on it, the shape's top left corner at `p` and its holes left out.
    /// An error where that is off `g`.
    #[example(r#"filled(4, 1, '.').stamp(grid("ab"), (1, 0))"#, ".ab.")]
    #[special(Stamp)]
    fn stamp(g: grid[C], shape: grid[C], p: point) -> grid[C] {
        let mut stamped = g.clone();
        if !stamped.stamp(shape, p) {
            for (offset, cell) in cells_of(shape)? {
                stamped.write(step(p, offset)?, cell)?;
            }
        }
        stamped
    }

    /// Whether every cell of `shape`, laid at `p`, lies on such a value. False if one is off `g`.
    #[example(r#"grid("x..").fits(grid("ab"), (1, 0), '.')"#, "true")]
    #[special(Fits)]
    fn fits(g: grid[C], shape: grid[C], p: point, cells: cells) -> bool {
        let lies_well = |offset| step(p, offset).is_ok_and(|q| cells.contains(g.get(q)));
        match shape.bytes() {
            Some(bytes) => (0..).zip(bytes.chunks(shape.width().max(1))).all(|(y, row)| {
                pace(row.len());
                (0..).zip(row).all(|(x, &byte)| byte == BYTE_HOLE || lies_well(Point::new(x, y)))
            }),
            None => cells_of(shape)?.all(|(offset, _)| lies_well(offset)),
        }
    }

    /// The part of `g` that is `w` wide and `h` high with its top left corner at `p`, as a grid
    /// with edges. An error if it reaches past an edge.
    #[example(r#"grid("abc\ndef").crop((1, 0), 2, 2)"#, "bc\nef")]
    #[special(Crop)]
    fn crop(g: grid[C], p: point, w: int, h: int) -> grid[C] {
        let (width, height) = size(w, h)?;
        if width > 0 && height > 0 {
            let far_corner = step(p, Point::new(w - 1, h - 1))?;
            let outside = [p, far_corner].into_iter().find(|&corner| g.index_of(corner).is_none());
            if let (Some(corner), Topology::Edges) = (outside, g.topology()) {
                return Err(g.not_on_grid(corner));
            }
        }
        part_of(g, p, width, height)?
    }

    /// `g` turned clockwise by so many quarters. An error for a hex grid.
    #[example(r#"grid("ab\ncd").rotated(right)"#, "ca\ndb")]
    #[special(Rearranges)]
    fn rotated(g: grid[C], turn: int) -> grid[C] {
        g.check_square("`rotated`", "`symmetries(g)` gives its turns by sixths")?;
        rearranged(g, |p| p.turned(turn))?
    }

    /// `g` mirrored left to right.
    #[example(r#"grid("ab\ncd").flipped()"#, "ba\ndc")]
    #[special(Rearranges)]
    fn flipped(g: grid[C]) -> grid[C] { flipped(g)? }

    /// `g` with rows for columns.
    #[example(r#"grid("ab\ncd").transposed()"#, "ac\nbd")]
    #[special(Rearranges)]
    fn transposed(g: grid[C]) -> grid[C] { rearranged(g, |p| Point::new(p.y, p.x))? }

    /// The different turns of `g`, clockwise from none, and then those of its flip. Holes turn too.
    /// A hex grid turns by sixths.
    #[example(r#"grid("ab").symmetries()"#, r#"[grid("ab"), grid("a\nb"), grid("ba"), grid("b\na")]"#)]
    fn symmetries(g: grid[C]) -> [grid[C]] {
        let mut different = vec![];
        for side in [g, &flipped(g)?] {
            for turn in 0..g.sides().len() as i64 {
                let image = Value::from(match g.is_hex() {
                    true => hex_image(side, |p| p.hex_turned(turn))?,
                    false => rearranged(side, |p| p.turned(turn))?,
                });
                if !different.contains(&image) {
                    different.push(image);
                }
            }
        }
        List::Values(different)
    }
}

/// The cells and holes from `corner` on, as a grid with edges.
pub(super) fn part_of(g: &Grid, corner: Point, width: usize, height: usize) -> Result<Grid> {
    if let Some(part) = g.sampled((width, height), corner, [Point::EAST, Point::SOUTH]) {
        return Ok(part);
    }
    let part = Grid::from_fn(g.cell_type(), width, height, |offset| g.get(corner + offset))?;
    Ok(part.with_hex(g.is_hex()))
}

fn flipped(g: &Grid) -> Result<Grid> {
    match g.is_hex() {
        true => hex_image(g, |p| Some(Point::new(p.x.checked_add(p.y)?.checked_neg()?, p.y))),
        false => rearranged(g, |p| Point::new(p.x.wrapping_neg(), p.y)),
    }
}

/// Whether writing the cells of `shape` one by one is quicker than a copy of `g`.
pub(super) fn is_small_beside(shape: &Grid, g: &Grid) -> bool {
    // Only counting its cells would tell the size of a plane in the automaton's store.
    let may_be_vast = g.background().is_some() && g.as_field().is_some();
    let most = if may_be_vast { 1 << 20 } else { g.weight() / 16 };
    shape.bounds().area() <= most as u128
}

/// The points that `stamp` writes, each with its value, if it cannot fail.
pub(super) fn stamped_cells(g: &Grid, shape: &Grid, p: Point) -> Option<List> {
    let change = |(offset, cell): (Point, i64)| {
        let to = step(p, offset).ok().filter(|&to| g.contains(to))?;
        Some(Value::tuple([to.into(), cell.into()]))
    };
    cells_of(shape).ok()?.map(change).collect()
}

/// Each cell, with its offset from the shape's top left corner.
fn cells_of(shape: &Grid) -> Result<impl Iterator<Item = (Point, i64)>> {
    let bounds = shape.bounds();
    Grid::checked_area(bounds.width(), bounds.height())?;
    let cells = bounds.points().inspect(|_| pace(8)).map(move |p| (p - bounds.min, shape.get(p)));
    Ok(cells.filter(|&(_, cell)| cell != HOLE))
}

/// Moves the cells by a rotation or a reflection. The top left corner of the bounds stays put.
fn rearranged(g: &Grid, image: impl Fn(Point) -> Point) -> Result<Grid> {
    let bounds = g.bounds();
    let diagonal = image(bounds.max - bounds.min);
    // An axis that now runs backwards starts from its far end.
    let forwards = image(Point::new(1, 1));
    let overhang = |length: i64, forwards: i64| if forwards < 0 { length } else { 0 };
    let shift = Point::new(overhang(diagonal.x, forwards.x), overhang(diagonal.y, forwards.y));

    let (mut width, mut height) = (g.width(), g.height());
    if image(Point::EAST).x == 0 {
        (width, height) = (height, width);
    }
    // The image keeps lengths and angles, so its inverse is its transpose.
    let (east, south) = (image(Point::EAST), image(Point::SOUTH));
    let [across, down] = [Point::new(east.x, south.x), Point::new(east.y, south.y)];
    if let Some(result) =
        g.sampled((width, height), across * shift.x + down * shift.y, [across, down])
    {
        return Ok(result.with_wrapping(g.topology() == Topology::Torus));
    }
    let mut result = match g.topology() {
        Topology::Edges => Grid::filled(g.cell_type(), width, height, HOLE)?,
        Topology::Torus => Grid::filled(g.cell_type(), width, height, HOLE)?.with_wrapping(true),
        Topology::Plane { background } => {
            check_live_count(g)?;
            Grid::plane(g.cell_type(), background)
        }
    };
    g.for_each_live(|p, cell| result.set(bounds.min + image(p - bounds.min) - shift, cell));
    Ok(result.with_hex(g.is_hex()))
}
