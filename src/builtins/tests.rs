//! No built-in can forget Ctrl-C and the memory limit: each is called on large arguments. And those
//! that have a shortcut give what plain code does.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::{Body, Call, MOST_PARAMETERS, Scheme, all, named};
use crate::ir::{CellType, Type};
use crate::source::Result;
use crate::source::pace::paced;
use crate::world::{Grid, HOLE, List, Map, Point, Set, Value};

/// A value and its type. The `n`th item of a collection differs from the others.
fn sample(scheme: Scheme, n: i64) -> (Value, Type) {
    // Each grid is large by itself.
    let count =
        |of| if let Scheme::Grid(_) | Scheme::List(Scheme::Grid(_)) = of { 2 } else { 1000 };
    let items = |of| (0..count(of)).map(move |n| sample(of, n).0);
    let ty = match scheme {
        Scheme::Text => Type::Text,
        Scheme::List(&of) | Scheme::Items(&of) | Scheme::Walked(&of) => {
            Type::List(sample(of, 0).1.into())
        }
        Scheme::V => Type::point(),
        _ => Type::Int,
    };
    let value = match scheme {
        Scheme::Text if n == 0 => "o$2o 1\n".repeat(2000).into(),
        Scheme::Text => "o".into(),
        Scheme::Point | Scheme::V => Point::new(n % 3 - 1, n % 2).into(),
        Scheme::Grid(_) => Grid::filled(CellType::Int, 200, 200, 1).unwrap().into(),
        Scheme::List(&of) | Scheme::Items(&of) | Scheme::Walked(&of) => {
            items(of).collect::<List>().into()
        }
        Scheme::Set(&of) => items(of).collect::<Set>().into(),
        Scheme::Map(&key, &of) => items(key).zip(items(of)).collect::<Map>().into(),
        Scheme::Tuple(fields) => {
            Value::tuple(Vec::from_iter(fields.iter().map(|it| sample(it.1, n).0)))
        }
        _ => n.into(),
    };
    (value, ty)
}

#[test]
fn a_call_has_room_for_the_arguments_of_any() {
    assert!(all().all(|(_, builtin)| builtin.parameters.len() <= MOST_PARAMETERS));
}

#[test]
fn whatever_makes_a_large_value_has_paced_itself() {
    let (mut large, mut forgetful) = (0, vec![]);
    for (_, builtin) in all() {
        let Body::Native(body) = builtin.body else { continue };
        let arguments = (0..).zip(builtin.parameters).map(|(n, it)| sample(it.scheme, n));
        let (args, types): (Vec<_>, Vec<_>) = arguments.unzip();
        let (made, bytes) = paced(|| body(Call { args: &args, types: &types, threads: Some(1) }));
        if let Some(made) = made.ok().filter(|made| made.weight() > 100 && !made.is_shared()) {
            forgetful.extend((bytes < made.weight()).then_some(builtin.name));
            large += 1;
        }
    }
    assert!(forgetful.is_empty(), "these never call `pace`: {forgetful:?}");
    assert!(large > 30, "only {large} built-ins made something large");
}

fn call(name: &str, args: &[Value]) -> Result<Value> {
    let Body::Native(body) = named(name).next().unwrap().1.body else { unreachable!() };
    body(Call { args, types: &[], threads: Some(1) })
}

/// The fewest steps to each cell that holds `cell`.
fn searched(grid: &Grid, start: Point, cell: i64, dirs: &[Point]) -> BTreeMap<Point, i64> {
    let (mut found, mut ring) = (BTreeMap::from([(start, 0)]), vec![start]);
    while let Some(steps) = ring.first().map(|p| found[p] + 1) {
        let next = ring.iter().flat_map(|&p| dirs.iter().map(move |&d| grid.wrap(p + d)));
        let open = next.filter(|&p| grid.bounds().contains(p) && grid.get(p) == cell);
        ring = open.filter(|p| !found.contains_key(p)).collect();
        ring.sort();
        ring.dedup();
        found.extend(ring.iter().map(|&p| (p, steps)));
    }
    found
}

#[test]
fn floods_agree_with_a_plain_search_in_every_store() {
    let call = |name, args: &[Value]| call(name, args).unwrap();
    for seed in 0..400 {
        let mut rng = Rng::with_seed(seed);
        let (width, height) = (rng.usize(1..14), rng.usize(1..14));
        let values =
            [1, 1, 1, 2, if seed % 4 == 3 { 0 } else { HOLE }, if seed % 4 == 2 { 999 } else { 1 }];
        let grid = Grid::from_fn(CellType::Int, width, height, |_| values[rng.usize(..6)]).unwrap();
        let grid = match seed % 4 {
            3 => call("plane", &[grid.into(), 0_i64.into()]),
            _ => grid.with_wrapping(rng.bool()).into(),
        };
        let any_step = |_| Point::new(rng.i64(-2..3), rng.i64(-2..3));
        let dirs =
            if seed % 3 == 0 { (0..5).map(any_step).collect() } else { Point::RING.to_vec() };
        let (g, given) = (grid.grid(), Value::from(List::Points(dirs.clone())));
        let (mut left, mut regions) = (g.clone(), vec![]);
        for p in g.bounds().points().filter(|&p| g.contains(p)) {
            if regions.iter().any(|region: &Value| region.contains(&p.into())) {
                continue;
            }
            let steps = searched(g, p, g.get(p), &dirs).into_iter();
            let steps: Map = steps.map(|(p, steps)| (p.into(), steps.into())).collect();
            let args = [grid.clone(), p.into(), g.get(p).into(), given.clone()];
            assert_eq!(call("distances", &args), steps.into(), "seed {seed}");
            let mut region: Vec<_> = searched(&left, p, g.get(p), &dirs).into_keys().collect();
            region.sort_by_key(|p| p.reading_order());
            region.iter().for_each(|&p| left.set(p, 7));
            regions.push(List::Points(region).into());
        }
        assert_eq!(
            call("regions", &[grid.clone(), given]),
            List::Values(regions).into(),
            "seed {seed}"
        );
    }
}

#[test]
fn blocks_of_cells_go_where_each_cell_would() {
    let (mut stamped, mut refused) = (0, 0);
    for seed in 0..600 {
        let mut rng = Rng::with_seed(seed);
        let mut any_grid = |most| {
            let values = [1, 2, 3, 4, 5, 6, 7, if rng.bool() { 999 } else { 8 }, HOLE];
            let (width, height, sorts) = (rng.usize(1..most), rng.usize(1..most), rng.usize(8..10));
            Grid::from_fn(CellType::Int, width, height, |_| values[rng.usize(..sorts)]).unwrap()
        };
        let (g, shape) = (any_grid(9), any_grid(4));
        let (w, h) = (g.width() as i64, g.height() as i64);
        let p = Point::new(rng.i64(0..w), rng.i64(0..h));
        let agrees =
            |name, more: &[Value], (width, height): (i64, i64), cell: &dyn Fn(Point) -> i64| {
                let size = [width, height].map(|side| usize::try_from(side).unwrap());
                let plain = Grid::from_fn(CellType::Int, size[0], size[1], cell).unwrap();
                let args = [&[g.clone().into()], more].concat();
                assert_eq!(call(name, &args).unwrap(), plain.into(), "{name}, seed {seed}");
            };
        let at = |x, y| g.get(Point::new(x, y));
        agrees("flipped", &[], (w, h), &|q| at(w - 1 - q.x, q.y));
        agrees("transposed", &[], (h, w), &|q| at(q.y, q.x));
        agrees("rotated", &[1_i64.into()], (h, w), &|q| at(q.y, h - 1 - q.x));
        agrees("rotated", &[2_i64.into()], (w, h), &|q| at(w - 1 - q.x, h - 1 - q.y));
        agrees("rotated", &[3_i64.into()], (h, w), &|q| at(w - 1 - q.y, q.x));
        agrees("shifted", &[(-p).into()], (w, h), &|q| at((q.x + p.x) % w, (q.y + p.y) % h));
        let size = (rng.i64(1..=w - p.x), rng.i64(1..=h - p.y));
        agrees("crop", &[p.into(), size.0.into(), size.1.into()], size, &|q| g.get(p + q));
        let inner = |q: Point| Some(q - Point::new(1, 1)).filter(|&q| g.index_of(q).is_some());
        agrees("padded", &[1_i64.into(), 0_i64.into()], (w + 2, h + 2), &|q| {
            inner(q).map_or(0, |q| g.get(q))
        });
        let args = [shape.clone().into(), p.into()];
        if shape.bounds().points().all(|q| !shape.contains(q) || g.contains(p + q)) {
            agrees("stamp", &args, (w, h), &|q| {
                if shape.contains(q - p) { shape.get(q - p) } else { g.get(q) }
            });
            stamped += 1;
        } else {
            let mut untouched = g.clone();
            assert!(!untouched.stamp(&shape, p) && untouched == g, "seed {seed}");
            assert!(call("stamp", &[&[g.into()], &args[..]].concat()).is_err(), "seed {seed}");
            refused += 1;
        }
    }
    assert!(stamped > 100 && refused > 100, "{stamped} {refused}");
}
