//! Every form of the kernel against a plain stepper that reads the table one cell at a time.

mod tables;

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use self::tables::{any_table, life, lifelike, table_for_a_plane};
use super::*;

type Pair = (i64, i64);
type Cells = BTreeMap<Pair, u8>;
/// A board's width and height and whether it wraps, or `None` for a plane.
type Shape = Option<(i64, i64, bool)>;
/// How a run ended, and the generations that it made.
type Report = (Result<(), Halt>, u64);

const MEMORY: usize = 1 << 30;
const ACORN: [(i64, i64); 7] = [(1, 0), (3, 1), (0, 2), (1, 2), (4, 2), (5, 2), (6, 2)];
const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

/// The next generation, or `None` if it fails.
fn plain_step(table: &Table, shape: Shape, cells: &Cells) -> Option<Cells> {
    let lookup = hashbrown::HashMap::<_, _>::from_iter(cells.clone());
    let at = |x: i64, y: i64| match shape {
        Some((w, h, true)) => *lookup.get(&(x.rem_euclid(w), y.rem_euclid(h))).unwrap_or(&0),
        Some((w, h, false)) if x < 0 || y < 0 || x >= w || y >= h => table.edge,
        _ => *lookup.get(&(x, y)).unwrap_or(&0),
    };
    let offsets = table.counters.iter().flat_map(|counter| &counter.offsets).chain(&[(0, 0)]);
    let offsets: BTreeSet<_> = offsets.map(|&(x, y)| (i64::from(x), i64::from(y))).collect();
    let seeing = |&(x, y): &Pair| offsets.iter().map(move |(dx, dy)| (x - dx, y - dy));
    let points: BTreeSet<_> = match shape {
        Some((w, h, _)) => (0..w).flat_map(|x| (0..h).map(move |y| (x, y))).collect(),
        None => cells.keys().flat_map(seeing).collect(),
    };
    let mut next = Cells::new();
    for (x, y) in points {
        let count = |counter: &Counter| {
            let seen =
                counter.offsets.iter().map(|&(dx, dy)| at(x + i64::from(dx), y + i64::from(dy)));
            seen.filter(|state| counter.states.binary_search(state).is_ok()).count()
        };
        let state = table.next(at(x, y), count)?;
        next.extend((state != 0).then_some(((x, y), state)));
    }
    Some(next)
}

/// Runs `generations`, or until one fails. Gives the cells, and what a [`Runner`] should report.
fn plain_run(table: &Table, shape: Shape, cells: &Cells, generations: u64) -> (Cells, Report) {
    let mut cells = cells.clone();
    for made in 0..generations {
        match plain_step(table, shape, &cells) {
            Some(next) => cells = next,
            None => return (cells, (Err(Halt::Failed), made)),
        }
    }
    (cells, (Ok(()), generations))
}

fn soup(rng: &mut Rng, states: usize, (left, top): Pair, (width, height): Pair) -> Cells {
    let points = (0..width).flat_map(|x| (0..height).map(move |y| (left + x, top + y)));
    let cells = points.map(|point| (point, rng.usize(..states) as u8));
    cells.filter(|&(_, state)| state != 0).collect()
}

fn with(mut field: Field, cells: &Cells) -> Field {
    cells.iter().for_each(|(&(x, y), &state)| field.set(x, y, state));
    field
}

fn alive(points: &[(i64, i64)], (left, top): Pair) -> Cells {
    points.iter().map(|&(x, y)| ((left + x, top + y), 1)).collect()
}

fn cells_of(field: &Field) -> Cells {
    let mut cells = Cells::new();
    for (x, y, state) in field.live_cells() {
        assert_eq!(cells.insert((x, y), state), None);
    }
    cells
}

/// Checks every way of reading the field.
fn assert_holds(field: &Field, cells: &Cells, case: &str) {
    assert_eq!(&cells_of(field), cells, "{case}");
    let corners = cells.keys().map(|&point| (point, point));
    assert_eq!(field.bounds(), corners.reduce(strips::enclose), "{case}");
    for state in [1, 2, 200] {
        let count = cells.values().filter(|&&held| held == state).count();
        assert_eq!(field.count(state), count as u128, "{case}");
    }
    for &(x, y) in cells.keys().step_by(cells.len() / 3 + 1) {
        let mut row = [9; 150];
        field.read_row(x - 70, y, &mut row);
        for (x, state) in (x - 70..).zip(row) {
            let expected = *cells.get(&(x, y)).unwrap_or(&0);
            assert_eq!((state, field.get(x, y)), (expected, expected), "{case}");
        }
    }
}

fn run<T>(table: &Table, job: impl FnOnce(&mut Runner) -> T) -> T {
    job(&mut Runner::new(&Rule::new(table), Means::new(Some(1), MEMORY), &mut |_| true))
}

fn in_every_way(table: &Table, mut job: impl FnMut(&mut Runner)) {
    let rule = Rule::new(table);
    Means::every_way().for_each(|means| job(&mut Runner::new(&rule, means, &mut |_| true)));
}

#[test]
fn boards_of_any_shape_follow_the_table() {
    for seed in 0..120 {
        let rng = &mut Rng::with_seed(seed);
        let table = any_table(rng);
        let (width, height) = match rng.u8(..8) {
            0 => (rng.i64(1..4), rng.i64(255..260)),
            1..4 => ([63, 64, 65, 66, 127, 128, 130][rng.usize(..7)], rng.i64(1..6)),
            _ => (rng.i64(1..20), rng.i64(1..20)),
        };
        let (wraps, steps) = (rng.bool(), rng.u64(1..6));
        let cells = soup(rng, table.starts.len(), (0, 0), (width, height));
        let (expected, report) = plain_run(&table, Some((width, height, wraps)), &cells, steps);
        let start = with(Field::bounded(width as usize, height as usize, wraps, 2), &cells);
        in_every_way(&table, |runner| {
            let mut field = start.clone();
            assert_eq!((runner.repeat(&mut field, steps), runner.done), report, "seed {seed}");
            assert_holds(&field, &expected, &format!("seed {seed}"));
            assert_eq!(field.count(0), (width * height) as u128 - expected.len() as u128);
        });
    }
}

#[test]
fn tiles_and_hashlife_follow_the_table() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let table = table_for_a_plane(rng);
        let corner = (rng.i64(-2..2) * 64 - rng.i64(..=8).rem_euclid(8), rng.i64(-70..-58));
        let cells = soup(rng, table.starts.len(), corner, (6, 6));
        let generations = rng.u64(1..if table.reach() == 1 { 20 } else { 5 });
        let (expected, report) = plain_run(&table, None, &cells, generations);
        let (start, case) = (with(Field::plane(2), &cells), format!("seed {seed}"));
        in_every_way(&table, |runner| {
            let (mut tiles, mut tree) = (start.clone(), start.clone());
            let stepped = runner.repeat(&mut tiles, generations);
            assert_eq!((stepped, std::mem::take(&mut runner.done)), report, "{case}");
            let leapt = runner.run_tree(&mut tree, generations, u64::MAX, 0);
            assert_eq!((leapt, runner.done), report, "{case}");
            assert_holds(&tiles, &expected, &case);
            assert_holds(&tree, &expected, &case);
            assert!(tiles.same_cells(&tree), "{case}");
        });
    }
}

/// A copy remembers nothing, so it skips nothing.
#[test]
fn skipping_what_has_settled_changes_no_cell() {
    let shift = |offset| Table {
        counters: vec![Counter { offsets: vec![offset], states: vec![1] }],
        entries: vec![
            Entry::Becomes(0),
            Entry::Becomes(1),
            Entry::Asks { counter: 0, by_count: vec![0, 1] },
        ],
        starts: vec![2, 2],
        edge: 0,
    };
    let cases = [
        (life(), Field::bounded(257, 520, true, 2), (245, 505)),
        (life(), Field::bounded(200, 300, false, 2), (120, 245)),
        (life(), Field::plane(2), (55, -8)),
        (shift((-5, 0)), Field::bounded(321, 16, true, 2), (200, 0)),
        (shift((0, 7)), Field::bounded(16, 1025, true, 2), (0, 200)),
        (shift((9, -11)), Field::plane(2), (0, 0)),
    ];
    for (seed, (table, empty, corner)) in cases.into_iter().enumerate() {
        let rng = &mut Rng::with_seed(seed as u64);
        let mut field = with(empty, &soup(rng, 2, corner, (12, 12)));
        run(&table, |runner| {
            for generation in 0..90 {
                if generation == 60 {
                    field.set_run(3, 5, 3, 1);
                }
                let (before, mut copy) = (field.clone(), field.clone());
                let changed = runner.once(&mut field).unwrap();
                runner.once(&mut copy).unwrap();
                assert!(field.same_cells(&copy), "case {seed}, generation {generation}");
                assert_eq!(changed, !field.same_cells(&before));
            }
        });
    }
}

/// A whole batch, in which what is wrong at a slab's sides comes as near as it ever does.
#[test]
fn slabs_agree_with_whole_generations() {
    let ways: Vec<_> = Means::every_way().collect();
    for seed in 0..30 {
        let rng = &mut Rng::with_seed(seed);
        let table = if seed % 2 == 0 { lifelike(rng.u16(..), rng.u16(..)) } else { any_table(rng) };
        let (rule, width) = (Rule::new(&table), [192, 193, 255, 300][rng.usize(..4)]);
        let cells = soup(rng, table.starts.len(), (0, 0), (width, 3));
        let start = with(Field::bounded(width as usize, 3, rng.bool(), 2), &cells);
        let [whole, in_slabs] = [ways[0], ways[ways.len() - 1]].map(|means| {
            let mut field = start.clone();
            let generations = (64 / table.reach() + 3) as u64;
            let outcome = Runner::new(&rule, means, &mut |_| true).repeat(&mut field, generations);
            (outcome, cells_of(&field))
        });
        assert_eq!(whole, in_slabs, "seed {seed}");
    }
}

#[test]
fn a_billion_generations_of_the_acorn_leave_633_cells() {
    let mut field = with(Field::plane(2), &alive(&ACORN, (0, 0)));
    run(&life(), |runner| runner.repeat(&mut field, 1_000_000_000)).unwrap();
    assert_eq!(field.count(1), 633);
}

#[test]
fn hashlife_is_right_in_little_memory_and_says_when_that_is_too_little() {
    let mut tiles = with(Field::plane(2), &alive(&ACORN, (0, 0)));
    let mut tree = tiles.clone();
    run(&life(), |runner| (0..900).try_for_each(|_| runner.repeat(&mut tiles, 1))).unwrap();
    run(&life(), |runner| {
        runner.means.tree_memory = 20_000;
        runner.run_tree(&mut tree, 900, u64::MAX, 0).unwrap();
        assert!(tree.bytes() < 60_000 && tree.same_cells(&tiles));
        (runner.means.tile_memory, runner.means.tree_memory) = (500, 500);
        assert_eq!(runner.repeat(&mut tree, 1000), Err(Halt::TooLarge));
    });
}

#[test]
fn a_glider_flies_as_far_as_the_coordinates_go() {
    let far = 1 << 60;
    let mut field = with(Field::plane(2), &alive(&GLIDER, (0, 0)));
    run(&life(), |runner| runner.repeat(&mut field, 4 * far as u64)).unwrap();
    assert_holds(&field, &alive(&GLIDER, (far, far)), "far away");

    for distance in [10, 200, 1 << 30] {
        let mut field = with(Field::plane(2), &alive(&GLIDER, (i64::MAX - distance, 0)));
        let outcome = run(&life(), |runner| runner.repeat(&mut field, 1 << 40));
        assert_eq!((outcome, field.count(1)), (Err(Halt::OutOfRange), 5));
    }
}

#[test]
fn whole_cycles_are_skipped_on_a_torus() {
    for side in [9, 150] {
        let mut field = with(Field::bounded(side, side, true, 2), &alive(&GLIDER, (0, 0)));
        let generations = 4 * (side as u64 * 1_000_000_007 + 3);
        run(&life(), |runner| runner.repeat(&mut field, generations)).unwrap();
        assert_eq!(cells_of(&field), alive(&GLIDER, (3, 3)));
    }
}

#[test]
fn settling_finds_the_rounds_or_the_first_generation_that_comes_twice() {
    let mut cycles = 0;
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let (table, wraps) = (lifelike(rng.u16(..) & rng.u16(..), rng.u16(..)), rng.bool());
        let mut seen = vec![soup(rng, 2, (0, 0), (4, 3))];
        let first = loop {
            let next = plain_step(&table, Some((4, 3, wraps)), &seen[seen.len() - 1]).unwrap();
            match seen.iter().position(|cells| *cells == next) {
                Some(first) => break first,
                None => seen.push(next),
            }
        };
        let (mut field, period) =
            (with(Field::bounded(4, 3, wraps, 2), &seen[0]), (seen.len() - first) as u64);
        match run(&table, |runner| runner.loops(&mut field)).unwrap() {
            RunEnd::Settled { rounds } => assert_eq!((rounds, period), (first as u64, 1)),
            ending => {
                assert_eq!(ending, RunEnd::Cycles { period });
                cycles += 1;
            }
        }
        assert_eq!(cells_of(&field), seen[first], "seed {seed}");
    }
    assert!((5..35).contains(&cycles));
}

#[test]
fn an_endless_run_can_be_cancelled() {
    let rule = Rule::new(&life());
    let cells = soup(&mut Rng::with_seed(1), 2, (0, 0), (40, 40));
    let stop = &mut |_| false;
    let mut runner = Runner::new(&rule, Means::new(Some(1), MEMORY), stop);
    assert_eq!(runner.repeat(&mut with(Field::plane(2), &cells), 1 << 50), Err(Halt::Cancelled));
    let mut glider = with(Field::bounded(4096, 4095, true, 2), &alive(&GLIDER, (0, 0)));
    assert_eq!(runner.settle(&mut glider), Err(Halt::Cancelled));
}

#[test]
fn a_plane_of_squares_is_read_and_written_without_expanding_it() {
    let mut squares = Squares::new(3);
    let mut square = squares.join([1, 0, 0, 2].map(Square::cell)).unwrap();
    assert_eq!(squares.join([square, square, square, Square::empty(2)]), None);
    while square.level < 40 {
        square = squares.join([square; 4]).unwrap();
    }
    let mut field = squares.into_plane(square, (-7, 3)).unwrap();
    assert_eq!((field.count(1), field.count(2)), (1 << 78, 1 << 78));
    assert_eq!(field.bounds(), Some(((-7, 3), ((1 << 40) - 8, (1 << 40) + 2))));
    assert_eq!([(-7, 3), (-6, 3), (-6, 4), (-8, 2)].map(|(x, y)| field.get(x, y)), [1, 0, 2, 0]);

    let copy = field.clone();
    assert!(field.same_cells(&copy));
    field.set_run(-100, 3, 200, 7);
    assert_eq!((field.count(7), field.count(1)), (200, (1 << 78) - 54));
    assert!(!field.same_cells(&copy));
}
