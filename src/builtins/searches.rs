//! Walking over a grid: neighbours, rays, regions and distances.

use hashbrown::HashMap;

use super::grids::{listable_bounds, scan};
use super::numbers::step;
use crate::source::pace::{STEP, pace};
use crate::source::{Diagnostic, Result, limits, to_index};
use crate::world::{Bounds, CellSet, Directions, Grid, HOLE, List, Map, Point, sort_by_key, widen};

builtins! {
    /// The points `p + d` that are on `g`, in the order of `dirs`. On a torus they are wrapped.
    /// On a hex grid, this and the searches below take `hexagonal` unless told otherwise.
    #[example("filled(2, 2, 0).neighbours((0, 0))", "[(1, 0), (0, 1)]")]
    #[special(Neighbours)]
    fn neighbours(g: grid[C], p: point, dirs: items[point] = orthogonal) -> [point] {
        let dirs = Directions::given_or(dirs, g.sides())?;
        pace(STEP * dirs.len());
        let mut found = Vec::with_capacity(dirs.len());
        for &d in dirs.iter() {
            let next = step(p, d)?;
            if g.contains(next) {
                found.push(g.wrap(next));
            }
        }
        List::Points(found)
    }

    /// The points after `p` along `d`: up to an edge, a hole or a plane's bounds, or round a torus
    /// until just before `p`.
    #[example("filled(4, 1, 0).ray((1, 0), east)", "[(2, 0), (3, 0)]")]
    #[special(Ray)]
    fn ray(g: grid[C], p: point, d: point) -> [point] { List::Points(ray(g, p, d)?) }

    /// The points that are connected to `p` and hold the same value, in reading order.
    #[example(r#"grid("aab\nbaa").region((0, 0))"#, "[(0, 0), (1, 0), (1, 1), (2, 1)]")]
    #[special(Flood)]
    fn region(g: grid[C], p: point, dirs: items[point] = orthogonal) -> [point] {
        let cell = g.read_to_write(p)?;
        let dirs = Directions::given_or(dirs, g.sides())?;
        let mut flood = Flood::new(g, &dirs);
        flood.spread(g.wrap(p), |it| it == cell, |_| {})?;
        sort_by_key(&mut flood.reached, |p| p.reading_order());
        List::Points(flood.reached)
    }

    /// Every region of `g`, in the reading order of their first points.
    #[example(r#"grid("aab").regions()"#, "[[(0, 0), (1, 0)], [(2, 0)]]")]
    #[special(Regions)]
    fn regions(g: grid[C], dirs: items[point] = orthogonal) -> [[point]] {
        regions(g, listable_bounds(g)?, &Directions::given_or(dirs, g.sides())?)?
    }

    /// The fewest steps from `p` to each point that can be reached through such values. `p` itself
    /// is at 0, whatever it holds.
    #[example(r#"grid("S.x.").distances((0, 0), '.')"#, "[(0, 0): 0, (1, 0): 1]")]
    #[special(Flood)]
    fn distances(
        g: grid[C], p: point, cells: cells, dirs: items[point] = orthogonal
    ) -> map[point, int] {
        distances(g, p, cells, &Directions::given_or(dirs, g.sides())?)?
    }

    /// In an arm of a rule, a `score` or a `find`: how many neighbours of `here` hold such a value.
    /// On a hex board, `dirs` is `hexagonal` unless given.
    #[example("board = grid(\"x.x\")\n[m.here for m in find '.' if around('x') == 2]", "[(1, 0)]")]
    fn around(cells: cells, dirs: [point] = compass) -> int { @Intrinsic::Around }
}

fn ray(g: &Grid, start: Point, d: Point) -> Result<Vec<Point>> {
    if d == Point::ZERO {
        return Err(Diagnostic::run("a ray needs a direction, but this one is (0, 0)"));
    }
    let (bounds, start) = (g.bounds(), g.wrap(start));
    let (mut points, mut p) = (vec![], start);
    loop {
        p = g.wrap(step(p, d)?);
        if p == start || !bounds.contains(p) || !g.contains(p) {
            return Ok(points);
        }
        limits::LIST_LENGTH.check(points.len() + 1, "this ray")?;
        pace(STEP);
        points.push(p);
    }
}

fn distances(g: &Grid, start: Point, cells: &CellSet, dirs: &[Point]) -> Result<Map> {
    g.read_to_write(start)?;
    let (mut flood, mut ring_ends) = (Flood::new(g, dirs), vec![]);
    flood.spread(g.wrap(start), |cell| cells.contains(cell), |end| ring_ends.push(end))?;
    let mut steps = 0;
    let steps_to = |index| {
        steps += usize::from(index == ring_ends[steps]);
        steps.into()
    };
    Ok(Map::of_points(&flood.reached, (0..flood.reached.len()).map(steps_to)))
}

/// Each flood numbers its cells, and the scan deals them out, so no region has to be sorted.
fn regions(g: &Grid, bounds: Bounds, dirs: &[Point]) -> Result<List> {
    let (width, area) = (bounds.width(), bounds.area() as usize);
    let index = |p: Point| to_index(p.y - bounds.min.y) * width + to_index(p.x - bounds.min.x);
    pace(size_of::<u32>() * area);
    let (mut flood, mut numbers) = (Flood::new(g, dirs), vec![0; area]);
    let (mut regions, mut outcome) = (Vec::<Vec<Point>>::new(), Ok(()));
    scan(g, bounds, |p, cell| {
        if numbers[index(p)] == 0 {
            let spread = flood.spread(p, |it| it == cell, |_| {});
            if outcome.is_ok() {
                outcome = spread;
            }
            regions.push(Vec::with_capacity(flood.reached.len()));
            let number = u32::try_from(regions.len()).expect("a grid has fewer cells");
            flood.reached.iter().for_each(|&it| numbers[index(it)] = number);
        }
        regions[numbers[index(p)] as usize - 1].push(p);
    });
    outcome.map(|()| regions.into_iter().map(|points| List::Points(points).into()).collect())
}

/// A breadth-first search within a grid's bounds, which never enters a point twice.
struct Flood<'a> {
    grid: &'a Grid,
    bounds: Bounds,
    dirs: &'a [Point],
    /// From these cells, no step passes an edge.
    inland: Bounds,
    visited: Visited,
    /// By the last spread, nearest first.
    reached: Vec<Point>,
}

impl<'a> Flood<'a> {
    fn new(grid: &'a Grid, dirs: &'a [Point]) -> Self {
        let bounds = grid.bounds();
        let reach = dirs.iter().map(|d| d.reach()).max().unwrap_or(0).min(1 << 40) as i64;
        let margin = Point::new(reach, reach);
        let inland = Bounds { min: bounds.min + margin, max: bounds.max - margin };
        Flood { grid, bounds, dirs, inland, visited: Visited::new(grid), reached: vec![] }
    }

    /// Tells `end_ring` how many points lie within 0 steps, then within 1, and so on.
    fn spread(
        &mut self,
        start: Point,
        is_open: impl Fn(i64) -> bool,
        mut end_ring: impl FnMut(usize),
    ) -> Result<()> {
        self.visited.insert(start);
        self.reached.clear();
        self.reached.push(start);
        let mut ring = 0..1;
        while !ring.is_empty() {
            limits::LIST_LENGTH.check(ring.end, "this search")?;
            end_ring(ring.end);
            for index in ring.clone() {
                pace(STEP * self.dirs.len());
                let from = self.reached[index];
                if self.step_inland(from, &is_open) {
                    continue;
                }
                for &d in self.dirs {
                    let p = self.grid.wrap(step(from, d)?);
                    let cell = if self.bounds.contains(p) { self.grid.get(p) } else { HOLE };
                    if is_open(cell) && self.visited.insert(p) {
                        self.reached.push(p);
                    }
                }
            }
            ring = ring.end..self.reached.len();
        }
        Ok(())
    }

    /// Takes the steps from a cell, if they all stay within a grid of bytes. Which of them find a new
    /// cell cannot be foreseen, so no branch depends on that.
    #[inline(always)]
    fn step_inland(&mut self, from: Point, is_open: impl Fn(i64) -> bool) -> bool {
        let (Some(bytes), Visited::Dense { bits, width }, true) =
            (self.grid.bytes(), &mut self.visited, self.inland.contains(from))
        else {
            return false;
        };
        let mut len = self.reached.len();
        self.reached.extend_from_slice(self.dirs);
        for &d in self.dirs {
            let p = from + d;
            let index = to_index(p.y) * *width + to_index(p.x);
            let word = &mut bits[index / 64];
            let is_new = u64::from(is_open(widen(bytes[index]))) & !(*word >> (index % 64));
            *word |= is_new << (index % 64);
            self.reached[len] = p;
            len += usize::from(is_new != 0);
        }
        self.reached.truncate(len);
        true
    }
}

enum Visited {
    /// A bit for each cell, row by row.
    Dense { bits: Vec<u64>, width: usize },
    /// For a plane, whose bounds may be vast: a word for each square of 8 x 8.
    Sparse(HashMap<Point, u64>),
}

impl Visited {
    fn new(grid: &Grid) -> Visited {
        if grid.background().is_some() {
            return Visited::Sparse(HashMap::new());
        }
        let (width, height) = (grid.width(), grid.height());
        Visited::Dense { bits: vec![0; (width * height).div_ceil(64)], width }
    }

    /// Whether `p`, which is on the grid, is new.
    #[inline]
    fn insert(&mut self, p: Point) -> bool {
        let (word, bit) = match self {
            Visited::Sparse(squares) => {
                let square = squares.entry(Point::new(p.x >> 3, p.y >> 3)).or_default();
                (square, 1 << ((p.y & 7) * 8 + (p.x & 7)))
            }
            Visited::Dense { bits, width } => {
                let index = to_index(p.y) * *width + to_index(p.x);
                (&mut bits[index / 64], 1 << (index % 64))
            }
        };
        std::mem::replace(word, *word | bit) & bit == 0
    }
}
