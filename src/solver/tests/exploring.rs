//! `reachable`, `on_cheapest` and `ways` under every tuning, against plain relaxation.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fmt::Debug;

use super::*;
use crate::search::Count;
use crate::vm::{Observed, Solver};
use crate::world::{Point, Value};

/// All that moves can reach in a game written in Rust, which leaves lost states out.
pub(super) struct Atlas<S> {
    /// The least cost of reaching each state.
    paid: BTreeMap<S, i64>,
    on_cheapest: BTreeSet<S>,
    /// `None` if no way wins.
    ways: Option<Count>,
}

impl<S: Ord + Clone> Atlas<S> {
    pub fn of(start: S, is_won: impl Fn(&S) -> bool, moves: impl Fn(&S) -> Vec<(i64, S)>) -> Self {
        let moves = |state: &S| if is_won(state) { vec![] } else { moves(state) };
        let (mut waiting, mut paid) = (BTreeSet::from([(0, start.clone())]), BTreeMap::new());
        while let Some((cost, state)) = waiting.pop_first() {
            if let Entry::Vacant(entry) = paid.entry(state.clone()) {
                waiting.extend(moves(&state).into_iter().map(|(more, next)| (cost + more, next)));
                entry.insert(cost);
            }
        }
        let least = paid.iter().filter(|(state, _)| is_won(state)).map(|(_, &cost)| cost).min();
        let mut sources = BTreeMap::<S, Vec<S>>::new();
        for (state, cost) in &paid {
            for (_, next) in
                moves(state).into_iter().filter(|(more, next)| paid[next] == cost + more)
            {
                sources.entry(next).or_default().push(state.clone());
            }
        }
        // Walkers go back from the wins, a move at a time. On a cycle, some never stop.
        let wins = paid.iter().filter(|&(state, &cost)| is_won(state) && Some(cost) == least);
        let mut walkers: BTreeMap<_, i64> = wins.map(|(state, _)| (state.clone(), 1)).collect();
        let (mut on_cheapest, mut ways, mut steps) = (BTreeSet::new(), 0_i64, 0);
        while !walkers.is_empty() && steps <= on_cheapest.len() {
            ways = ways.saturating_add(walkers.get(&start).copied().unwrap_or(0));
            for (state, count) in std::mem::take(&mut walkers) {
                for source in sources.get(&state).into_iter().flatten() {
                    let there = walkers.entry(source.clone()).or_default();
                    *there = there.saturating_add(count);
                }
                on_cheapest.insert(state);
            }
            steps += 1;
        }
        let count = if walkers.is_empty() { Count::Exactly(ways) } else { Count::Endless };
        Atlas { paid, on_cheapest, ways: least.map(|_| count) }
    }

    /// Holds a program to this atlas. Its `fn seen()` gives what `seen` does. Gives what `--explain`
    /// says of each search under each tuning but the last, which grounds nothing.
    #[track_caller]
    pub fn check(&self, program: &Program, input: &str, seen: impl Fn(&S) -> Value) -> String {
        let mut least = Vec::from_iter(self.paid.iter().map(|(it, &cost)| (seen(it), cost.into())));
        least.sort();
        least.dedup_by(|later, first| later.0 == first.0);
        let on_cheapest = Vec::from_iter(BTreeSet::from_iter(self.on_cheapest.iter().map(seen)));
        let function = program.functions.iter().position(|function| &*function.name == "seen");
        let x = Observed { function: crate::ir::FunctionId(function.unwrap()), args: vec![] };
        let explanations = tunings().map(|tuning| {
            let mut output = String::new();
            let mut machine = set_up(program, input, tuning, &mut output);
            let (before, solver) = (machine.position().clone(), Searches::new(tuning));
            let context = (tuning, input);
            let reached = solver.reachable(&mut machine, &x).unwrap();
            assert_same(reached.iter().map(|(k, v)| (k.clone(), v.clone())), &least, context);
            let passed = solver.on_cheapest(&mut machine, &x).unwrap();
            assert_same(passed.listed(true).iter(), &on_cheapest, context);
            let ways = solver.cheapest_ways(&mut machine, &BTreeSet::new()).unwrap();
            assert_eq!(ways.map(|ways| ways.count), self.ways, "{context:?}");
            assert!(*machine.position() == before);
            solver.searches().iter().map(|it| it.remarks.join("\n") + "\n").collect::<String>()
        });
        explanations[..explanations.len() - 1].concat()
    }
}

#[track_caller]
fn assert_same<T: Ord + Debug>(given: impl Iterator<Item = T>, due: &[T], context: impl Debug) {
    assert_eq!(Vec::from_iter(BTreeSet::from_iter(given)), due, "{context:?}");
}

const SIDE: i64 = 6;

/// A walker pays the digit of each cell that it enters, and 2 for a turn. A 9 is a wall, and an 8
/// loses. North is listed twice.
const WALK: &str = "
    input cells: grid[int]
    board = cells
    piece walker at (0, 0) facing east
    move go(d in [north, east, south, west, north]) cost 0 {
        if d != walker.dir { pay(2) }
        walker.dir = d
        walker.forward()
        require walker.pos in board and board[walker.pos] != 9
        pay(board[walker.pos])
    }
    win when walker.pos == (5, 4)
    lose when board[walker.pos] == 8
    estimate if walker.pos.x % 2 == 0 and walker.pos.y != 4 { 2 * int(walker.dir.y == 0) } else { 0 }
";

#[test]
fn a_walk_is_read_from_the_keys_by_a_tree_or_on_the_interpreter() {
    type Seen = fn(Point, Point) -> Value;
    let cases: [(&str, Seen, &str); 5] = [
        ("point { walker.pos }", |p, _| p.into(), "values read straight from the keys"),
        (
            "(int, point) { (walker.pos.y, walker.dir) }",
            |p, d| Value::tuple([p.y.into(), d.into()]),
            "values read straight from the keys",
        ),
        ("point { walker.pos + walker.dir }", |p, d| (p + d).into(), "values grounded"),
        (
            "bool { suppose { walker.turn(right); walker.dir == south } }",
            |_, d| (d == Point::EAST).into(),
            "values grounded",
        ),
        ("text { \"{walker.pos.x}\" }", |p, _| p.x.to_string().into(), "values on the interpreter"),
    ];
    let mut counts = vec![];
    for (seed, (x, seen, how)) in (0..10).zip(cases.iter().cycle()) {
        let mut random = fastrand::Rng::with_seed(seed);
        let digits = [&b"11111111189"[..], b"00011189"][seed as usize % 2];
        let mut cells: Vec<_> =
            (0..SIDE * SIDE).map(|_| digits[random.usize(..digits.len())]).collect();
        cells[0] = b'1';
        let moves = |&(p, dir): &(Point, Point)| {
            let step = |d: Point| {
                let to = p + d;
                let is_inside = (0..SIDE).contains(&to.x) && (0..SIDE).contains(&to.y);
                let digit =
                    i64::from(is_inside.then(|| cells[(to.y * SIDE + to.x) as usize])? - b'0');
                (digit < 8).then_some((digit + 2 * i64::from(d != dir), (to, d)))
            };
            Point::ORTHOGONAL.into_iter().filter_map(step).collect()
        };
        let atlas = Atlas::of((Point::ZERO, Point::EAST), |it| it.0 == Point::new(5, 4), moves);
        let program = compiled(&format!("{WALK}fn seen() -> {x}"));
        let explanation =
            atlas.check(&program, &picture(&cells, SIDE as usize), |it| seen(it.0, it.1));
        assert!(
            explanation.contains(how) && !explanation.contains("moves on the"),
            "{explanation}"
        );
        counts.push(atlas.ways);
    }
    assert!(counts.iter().any(|count| matches!(count, Some(Count::Exactly(2..)))), "{counts:?}");
}
