//! No built-in can forget Ctrl-C and the memory limit: each is called on large arguments. And the
//! floods find what a plain search does.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::{Body, Call, MOST_PARAMETERS, Scheme, all, named};
use crate::ir::{CellType, Type};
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
    let call = |name, args: &[Value]| {
        let Body::Native(body) = named(name).next().unwrap().1.body else { unreachable!() };
        body(Call { args, types: &[], threads: Some(1) }).unwrap()
    };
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
