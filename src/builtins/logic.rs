//! What the rules of logic puzzles are made of, and the ways to their solutions.

use hashbrown::HashSet;

use super::collections::short_list;
use super::grids::{listable_bounds, scan};
use crate::source::pace::{STEP, pace};
use crate::source::{Diagnostic, Result};
use crate::world::{Directions, Grid, List, Point, Set, Value, sort_by_key};

builtins! {
    /// Whether no two items are equal.
    #[example(r#"distinct("grid") and not distinct([1, 2, 1])"#, "true")]
    #[special(Distinct)]
    fn distinct(xs: items[K]) -> bool {
        let list = short_list(xs)?;
        match &*list {
            List::Ints(few) if few.len() <= 32 => (1..few.len()).all(|i| !few[..i].contains(&few[i])),
            _ => list.iter().collect::<Set>().len() == list.len(),
        }
    }

    /// The lengths of the runs of `x`, in order.
    #[example(r#"runs("xx..x.", 'x')"#, "[2, 1]")]
    #[special(Runs)]
    fn runs(xs: items[K], x: K) -> [int] {
        let (mut lengths, mut is_in_run) = (vec![], false);
        for item in short_list(xs)?.iter() {
            pace(STEP);
            let was_in_run = std::mem::replace(&mut is_in_run, item == *x);
            match lengths.last_mut() {
                Some(length) if was_in_run && is_in_run => *length += 1,
                _ => lengths.extend(is_in_run.then_some(1)),
            }
        }
        List::Ints(lengths)
    }

    /// Whether the points are one piece, by steps along or against `dirs`. True if there are none.
    #[example("connected([(0, 0), (1, 1)], compass)", "true")]
    #[special(Connected)]
    fn connected(points: items[point], dirs: items[point] = orthogonal) -> bool {
        let dirs = Directions::given_or(dirs, &Point::ORTHOGONAL)?;
        is_one_piece(point_set(points)?, &dirs, |p| p)
    }

    /// Whether the cells of `g` with such a value are one piece, by `g`'s own neighbours: it wraps on
    /// a torus, and takes `hexagonal` on a hex grid.
    #[example(r#"torus(grid("x.x")).connected('x')"#, "true")]
    #[special(ConnectedCells)]
    fn connected(g: grid[C], cells: cells) -> bool {
        let mut points = HashSet::new();
        scan(g, listable_bounds(g)?, |p, cell| {
            pace(STEP);
            points.extend(cells.contains(cell).then_some(p));
        });
        is_one_piece(points, g.sides(), |p| g.wrap(p))
    }

    /// Whether two sets of points have the same shape: moved, turned by quarters or flipped.
    #[example("congruent([(0, 0), (1, 0)], [(5, 5), (5, 6)])", "true")]
    #[special(Congruent)]
    fn congruent(a: items[point], b: items[point]) -> bool {
        let (a, b) = (point_set(a)?, point_set(b)?);
        let wanted = image(&a, 0);
        a.len() == b.len() && (0..8).any(|symmetry| image(&b, symmetry) == wanted)
    }

    /// A grid with edges, `2w + 1` wide and `2h + 1` high, with the cells and holes of `g` at the odd
    /// places and `cell` elsewhere. An error for a hex grid.
    #[example(r#"grid("ab").spaced('.')"#, ".....\n.a.b.\n.....")]
    #[special(Rearranges)]
    fn spaced(g: grid[C], cell: C) -> grid[C] { spaced(g, Grid::check_cell(g.cell_type(), cell)?)? }

    /// With `fill`: up to `limit` different won boards, which fill the cells that are blank now. The
    /// position stays. Which they are, and their order, may differ between releases.
    #[example(
        "board = grid(\"a.\")\nfill '.' with \"ab\"\nwin when distinct(board.cells())\nsolutions(9)",
        r#"[grid("ab")]"#
    )]
    fn solutions(limit: int) -> [grid[C]] { @Intrinsic::Solutions }

    /// With `fill`: writes a random solution to the board, or gives `false` if there is none. It
    /// counts as `random`.
    #[example(
        "board = grid(\"a.\")\nfill '.' with \"ab\"\nwin when distinct(board.cells())\nprint(guess(), board)",
        "true ab"
    )]
    fn guess() -> bool { @Intrinsic::Guess }

    /// With `fill`: the move that writes a value, or the blank, in a cell that was open at the start.
    /// Gives whether it was legal.
    #[example(
        "board = grid(\"a.\")\nfill '.' with \"ab\"\nwin when distinct(board.cells())\nprint(put((1, 0), 'b'), won)",
        "true true"
    )]
    fn put(p: point, v: C) -> bool { @Intrinsic::Put }
}

fn point_set(points: &Value) -> Result<HashSet<Point>> {
    Ok(short_list(points)?.iter().inspect(|_| pace(STEP)).map(|p| p.point()).collect())
}

fn is_one_piece(mut left: HashSet<Point>, dirs: &[Point], wrap: impl Fn(Point) -> Point) -> bool {
    let mut reached =
        Vec::from_iter(left.iter().next().copied().and_then(|first| left.take(&first)));
    while let Some(p) = reached.pop() {
        pace(STEP * dirs.len());
        for d in dirs {
            let along = p.x.checked_add(d.x).zip(p.y.checked_add(d.y));
            let against = p.x.checked_sub(d.x).zip(p.y.checked_sub(d.y));
            let next = along.into_iter().chain(against).map(|(x, y)| wrap(Point::new(x, y)));
            reached.extend(next.filter(|q| left.remove(q)));
        }
    }
    left.is_empty()
}

/// The points under one of the eight symmetries of a square, sorted, and measured from the first.
fn image(points: &HashSet<Point>, symmetry: u8) -> Vec<(i128, i128)> {
    let sign = |bit: u8| if symmetry & bit == 0 { 1 } else { -1 };
    let moved = points.iter().map(|p| {
        pace(STEP);
        let (x, y) = if symmetry & 4 == 0 { (p.x, p.y) } else { (p.y, p.x) };
        (sign(1) * i128::from(x), sign(2) * i128::from(y))
    });
    let mut moved: Vec<_> = moved.collect();
    sort_by_key(&mut moved, |&p| p);
    let (left, top) = moved.first().copied().unwrap_or_default();
    moved.into_iter().map(|(x, y)| (x - left, y - top)).collect()
}

fn spaced(g: &Grid, cell: i64) -> Result<Grid> {
    if g.is_hex() {
        return Err(Diagnostic::run("`spaced` needs square cells, but this grid is hex"));
    }
    let [width, height] =
        [g.width(), g.height()].map(|side| side.saturating_mul(2).saturating_add(1));
    let corner = g.bounds().min;
    Grid::from_fn(g.cell_type(), width, height, |p| match (p.x % 2, p.y % 2) {
        (1, 1) => g.get(corner + Point::new(p.x / 2, p.y / 2)),
        _ => cell,
    })
}
