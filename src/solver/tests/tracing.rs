//! State by state, a tree gives just the moves and verdicts that the interpreter does. The programs
//! are made of every form that the tracer knows, on seeded random boards.

use std::collections::VecDeque;

use super::*;
use crate::search::{Space, Successors};
use crate::solver::keys::{Capacity, Halt, Layout};
use crate::solver::{grounded::Grounded, kept::Grounding, trace::Subject, tree::Tree};
use crate::solver::{outline::Aim, outline::Outline, questions::Grounds};

const PRELUDE: &str = "
    input cells: grid
    piece hero { load = 0 }
    piece rock
    piece post
    legend { '@' = hero facing east on '.'; 'R' = rock on '.'; 'P' = post on '.' }
    var n = 0
";

/// Each is the body of `move go(d in orthogonal)`, and then any declarations that it needs.
const MOVES: &[(&str, &str)] = &[
    ("require r(d)", "rule r(d: point) along d { [hero, empty not '#'] -> [_, hero] }"),
    ("r(d)", "rule r(d: point) along d { [rock, empty '.' | 'a'] -> [_, rock] }"),
    ("n = settle r(d)", "rule r(d: point) along d { \"a.\" -> \".a\"; ['b', x: 'a' | '.'] -> [x, 'b'] }"),
    ("r(d)", "rule r(d: point) along d { [run: 'a'..='b'+, '.'] -> ['.', run] }"),
    ("r(d)", "rule r(d: point) along d { ['a', gap: '.'*, end: not '.'] if end != 'a' -> [gap, 'a', end] }"),
    ("r(d)", "rule r(d: point) along d { [hero, row: rock*, empty _] -> [_, hero, row] }"),
    ("r(d)", "rule r(d: point) along d { ['a', p: _; q: _, '.'] -> ['.', q; p, 'a'] }"),
    ("r(d)", "rule r(d: point) along [d, -d] { ['a', '.'] -> ['.', 'a']; ['b', void] -> ['a', _] }"),
    ("r(hero.pos + d); hero.pos += d; require hero.pos in board",
     "rule r(p: point) at p { 'a' -> 'b'; 'b' -> '.' then { n = (n + 1) % 3 } }"),
    ("hero.dir = d; require r()",
     "rule r { [hero, '#' | void] along hero.dir -> { hero.turn(back) }; hero on _ -> { hero.forward() } }"),
    ("r(d)", "rule r(d: point) along d {
        [hero, rock] -> [_, hero] then { remove(rock); hero.load += 1 }
        [hero, empty 'a'] if hero.load > 0 -> { hero.load -= 1; spawn rock at here + way facing d }
        [hero, empty _] -> [_, hero] }"),
    ("require r(d)", "rule r(d: point) along d { [a: rock, b: rock] -> [b, a]; [hero, _] -> [_, hero] }"),
    ("r(d)", "rule r(d: point) { '.' if around('a') == 2 + d.x -> 'a'; 'a' if around('.', [d]) == 1 -> '.' }"),
    ("let found = find [x: 'a' | 'b', '.'] along d
      require found != []
      let (p, way) = (found.last().here, found[0].way)
      (board[p], board[p + way]) = ('.', found.last().x)", ""),
    ("require suppose { hero.pos += d; board[hero.pos] } != '#' and hero.pos + d * 2 in board
      for p in board.neighbours(hero.pos) { if board[p] == 'a' { board[p] = 'b'; break } }
      hero.pos = d + hero.pos", ""),
    ("match (board[hero.pos + d], n) { ('#', _) | (void, _) -> { require false }; ('a'..='z', 0..2) -> { n += 1 }; _ -> { n = 0 } }
      repeat 1 + n { if hero.pos + d in board { hero.pos += d } }", ""),
    ("if not hop(d) { n = 1 - n }",
     "fn clear(p: point) -> bool { for o in every post { if o.pos == p { return false } }; p in board }
      move hop(d in [east, south]) cost hero.pos.x { hero.pos -= d; require clear(hero.pos) and not won }"),
    ("require false",
     "move roll(r in every rock, d in [e for e in orthogonal if board[r.pos + e] == '.']) {
          require len(every rock at r.pos + d) == 0; r.pos += d }"),
    ("require false", "move swap(p in board.points('a'), q in board.ray(p, east)) cost count(board, 'b') {
          board[p] = board[q]; board[q] = 'a' }"),
    ("let p = board.locate('a'); require p + d in board; board[p] = board[p + d]; board[p + d] = 'a'", ""),
    ("hero.pos.x = (hero.pos.x + d.x) % 4; var steps = [d.y]; steps.push(n); n = -steps.pop() + 1", ""),
    ("pay(d.x + 1); hero.pos += d; require hero.pos in board; pay(int(board[hero.pos] == 'a')); toll(d.y); pay(suppose { pay(7); 1 })",
     "move toll(k in -1..=1) cost 0 { pay(k + 1); require k != 0 or n == 1 }"),
    ("settle { r(d); pay(2) }; pay(sum(fee(p) for p in board.points('b')))",
     "rule r(d: point) along d { \"a.\" -> \".a\" }
      fn fee(p: point) -> int { pay(p.x); p.y }"),
    ("require false",
     "move nudge(x in [r.pos.x for r in every rock], d in [east, west, east]) cost n {
          if hero.pos.x == x and hero.pos + d in board { hero.pos += d } else { n = x % 2 } }
      move drop(y in [p.y for p in board.points('a')]) { hero.pos.y = y }"),
];

/// Each is `win when`, and then any other declarations.
const ENDINGS: &[&str] = &[
    "hero.pos == (3, 2)\nlose when board[hero.pos] == 'b' and n == 1",
    "score == 7\nscore { rock on 'a' -> 5; rock -> here.x; ['a', _] along orthogonal -> 1 }\nestimate score",
    "score > 3\nscore { [hero, x: _] along [east, south] if x != '#' -> 2; 'a' -> here.y }",
    "all(r.pos.y > 0 for r in every rock) and not any(board[p] == 'a' for p in board.points() if p.x == n)",
    "board == cells.flipped()\nestimate sum(manhattan(p, hero.pos) for p in board.points('b'))",
    "count(r for r in every rock if r.dir == south) == 1\nestimate board.count(['a', 'b']) / 2",
];

/// One for each move, but those that cost something and change nothing.
fn successors(
    space: &mut impl Space<Error = Halt>,
    state: &[u64],
) -> Result<Vec<(Vec<u64>, i64)>, Halt> {
    let mut next = Successors::default();
    space.expand(state, &mut next)?;
    let others = next.iter().filter(|&(next, cost)| next != state || cost == 0);
    let mut others: Vec<_> = others.map(|(next, cost)| (next.to_vec(), cost)).collect();
    others.sort();
    Ok(others)
}

/// Compares the states nearest to the start. Gives how many there were, and for how many of them
/// the trees served.
fn compare(machine: &mut Machine, layout: Layout, aim: Aim) -> Result<(u64, u64), Halt> {
    let mut grounding = Grounding {
        capacity: Capacity::default(),
        grounds: Grounds::new(layout, aim, true),
        moves: Tree::new(Subject::Move),
        verdicts: Tree::new(Subject::Verdict),
        dead: Err(String::new()),
    };
    let outline = Outline::of(machine.program, aim, None)?;
    let mut space = Grounded::new(machine, &mut grounding, &outline, [2 * credit::GRANT; 2]);
    let start = space.general.state()?.to_vec();
    let (mut seen, mut waiting) = (BTreeSet::from([start.clone()]), VecDeque::from([start]));
    while let Some(state) = waiting.pop_front().filter(|_| space.moves.asked < 25) {
        assert_eq!(space.judge(&state)?, space.general.judge(&state)?);
        let next = successors(&mut space, &state)?;
        assert_eq!(next, successors(&mut space.general, &state)?);
        let states = next.into_iter().map(|(next, _)| next);
        waiting.extend(states.filter(|next| seen.insert(next.clone())));
    }
    Ok((space.moves.asked, space.moves.asked - space.moves.missed.max(space.verdicts.missed)))
}

fn compare_on(program: &Program, input: &str, roaming_from: usize, aim: Aim) -> (u64, u64) {
    let mut output = String::new();
    let mut machine = set_up(program, input, Tuning::new(true), &mut output);
    let (writes, mut capacity) =
        (Outline::of(program, aim, None).unwrap().writes, Capacity::default());
    loop {
        let layout =
            Layout::new(program, &writes, machine.position().clone(), &capacity, roaming_from);
        match compare(&mut machine, layout.unwrap(), aim) {
            Ok(counts) => return counts,
            Err(Halt::Misfit(misfit)) => capacity.widen(*misfit, machine.world().board()).unwrap(),
            Err(Halt::Error(error)) => panic!("{}", error.message()),
        }
    }
}

#[test]
fn trees_agree_with_the_interpreter() {
    for (index, (body, helpers)) in MOVES.iter().enumerate() {
        let (mut states, mut served) = (0, 0);
        for round in 0..4 {
            let seed = 4 * index + round;
            let board =
                if round == 3 && !body.contains("settle") { "torus(cells)" } else { "cells" };
            let ending = ENDINGS[(index + round * 5) % ENDINGS.len()];
            let text = format!(
                "{PRELUDE}board = {board}\nmove go(d in orthogonal) {{ {body} }}\n{helpers}\nwin when {ending}"
            );
            let mut cells = b"@RRRPaaaabb#........".to_vec();
            fastrand::Rng::with_seed(seed as u64).shuffle(&mut cells);
            println!("{body} | {ending} | {board}\n{}", picture(&cells, 5));
            let roaming_from = if round == 0 { usize::MAX } else { 0 };
            let aim = [Aim::Win, Aim::Count, Aim::Everywhere, Aim::Count][round];
            let counts = compare_on(&compiled(&text), &picture(&cells, 5), roaming_from, aim);
            (states, served) = (states + counts.0, served + counts.1);
        }
        assert!(states > 8 && 3 * served > states, "{served} of {states}: {body} {helpers}");
    }
}

/// Each is the rest of `move go(d in orthogonal, far in [1, 4])`, on a map of digits.
const TOLLS: &[&str] = &[
    "cost 0 { repeat far { hero.pos += d; require hero.pos in board; pay(board[hero.pos]) } }",
    "cost board[hero.pos] + far { hero.pos += d * far; require hero.pos in board }",
    "cost sum(cells[hero.pos - d * i] + 1 for i in 0..far) { hero.pos += d * far; require hero.pos in cells }",
    "{ require hero.pos + d in board and board[hero.pos + d] != 9; pay(board[hero.pos] + board[hero.pos])
       pay(suppose { hero.pos += d; pay(board[hero.pos]); far }); hero.pos += d * int(far == 1) }",
    "cost 0 { require hero.pos + d in board; pay(board[hero.pos + d] + (far - 2) + board[(0, 0)]); hero.pos += d }",
];

#[test]
fn a_few_tests_serve_tolls_on_any_digits() {
    for (seed, rest) in (0..).zip(TOLLS) {
        let program = compiled(&format!(
            "input cells: grid[int]\nboard = cells\npiece hero at (2, 2)\npiece post at (4, 1)
            move go(d in orthogonal, far in [1, 4]) {rest}\nwin when hero.pos == (29, 27)"
        ));
        let mut random = fastrand::Rng::with_seed(seed);
        let mut cells: Vec<_> = (0..900).map(|_| random.u8(b'0'..=b'9')).collect();
        cells[0] = b'1';
        let input = picture(&cells, 30);
        let (states, served) = compare_on(&program, &input, 0, Aim::Count);
        assert_eq!(served, states, "{rest}");

        let [(fast, search), (plain, _)] =
            [true, false].map(|it| solved(&program, &input, Tuning::new(it)));
        assert_eq!((fast.found, fast.cost), (true, plain.cost), "{rest}");
        let tests = search.remarks[1].strip_prefix("moves grounded into ").expect(rest);
        let tests: u64 = tests.trim_end_matches(" tests").replace(',', "").parse().unwrap();
        assert!(tests < 500, "{tests}: {rest}");
    }
}

/// Each is the body of `move go(d in orthogonal)`, in which `ME` is the place of the roamer.
const LOOKS: &[&str] = &[
    "ME += d; require cells[ME] in \".abc\"",
    "ME += d; require ME in cells and cells[ME] != '#' and ME not in walls",
    "ME += d; n = (n + 1) % 3; require ME in cells and all(winds[ME - e * n] != 'a' for e in [east, north])",
    "require ME + d in heights and heights[ME + d] <= heights[ME] + 1; ME = ME + d",
    "require ME + d in heights and heights[ME + d] != 3 - n; ME += d; if ME in [(3, 2), (2, 3)] { n = 1 - n }",
    "let c = winds[ME + d * 40]; require ME + d in cells and c != 'b'; ME += d; if c == '#' { n = 1 - n }",
];

#[test]
fn a_few_tests_serve_a_place_in_any_form_that_looks_into_any_grid_or_set() {
    let forms = [
        ("var me = (2, 2)", "me"),
        ("board = cells\nvar me = (2, 2)", "me"),
        ("piece me at (2, 2)", "me.pos"),
        ("board = cells\npiece me at (2, 2)", "me.pos"),
    ];
    for (seed, body) in (0..).zip(LOOKS) {
        let mut random = fastrand::Rng::with_seed(seed);
        let cells: Vec<_> = (0..1600).map(|_| b"............abcd#"[random.usize(..17)]).collect();
        let input = picture(&cells, 40);
        for (declaration, place) in forms {
            let text = format!(
                "input cells: grid
                {declaration}
                let winds = torus(cells.crop((0, 0), 7, 5))
                let walls = set(cells.points('a'))
                let heights = grid([[(x * y + x / 3) % 3 for x in 0..30] for y in 0..30])
                var n = 0
                move go(d in orthogonal) {{ {body} }}
                win when ME == (28, 27)"
            );
            let program = compiled(&text.replace("ME", place));
            let [(fast, search), (plain, plainly)] =
                [true, false].map(|it| solved(&program, &input, Tuning::new(it)));
            assert_eq!((fast.found, fast.cost), (plain.found, plain.cost), "{text}");
            assert!(search.states == plainly.states && search.states > 400, "{text}");
            let tests = search.remarks[1].strip_prefix("moves grounded into ").expect(&text);
            let tests: u64 = tests.trim_end_matches(" tests").replace(',', "").parse().unwrap();
            assert!(tests < 150, "{tests}: {text}");
        }
    }
}
