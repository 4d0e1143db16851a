//! Puzzles of other kinds: tiles, pegs, mazes, and states that have no fixed width.

use super::*;

/// The cells one step from `cell`, with the step.
fn around(cell: usize, width: usize, height: usize) -> Vec<(usize, isize)> {
    let (x, y, row) = (cell % width, cell / width, width as isize);
    let steps = [(x > 0, -1), (x + 1 < width, 1), (y > 0, -row), (y + 1 < height, row)];
    let steps = steps.into_iter().filter(|step| step.0);
    steps.map(|(_, step)| (cell.wrapping_add_signed(step), step)).collect()
}

fn random_cells(seed: u64, count: usize, choices: &[u8]) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..count).map(|_| choices[random.usize(0..choices.len())]).collect()
}

#[test]
fn sliding_tiles() {
    let program = compiled(
        "input tiles: grid[int]
        board = tiles
        rule swap(d: point) along d { [0, tile: _] -> [tile, 0] }
        move slide(d in orthogonal) keys \"urdl\" { require swap(d) }
        score { tile: not 0 -> manhattan(here, (tile % 3, tile / 3)) }
        win when score == 0
        estimate score",
    );
    for seed in 0..8 {
        let mut tiles = b"012345".to_vec();
        fastrand::Rng::with_seed(seed).shuffle(&mut tiles);
        let moves = |tiles: &Vec<u8>| {
            let gap = tiles.iter().position(|&tile| tile == b'0').unwrap();
            let slide = |(cell, _)| {
                let mut next = tiles.clone();
                next.swap(gap, cell);
                (1, next)
            };
            around(gap, 3, 2).into_iter().map(slide).collect()
        };
        let least = least_cost(tiles.clone(), |tiles| tiles.is_sorted(), moves);
        let explanation = assert_costs(&program, &picture(&tiles, 3), least);
        assert!(explanation.contains("with 1 table") && !explanation.contains("interpreter"));
    }
}

#[test]
fn pegs() {
    let program = compiled(
        "input layout: grid
        board = layout
        rule hop(p: point, d: point) at p along d { \"oo.\" -> \"..o\" }
        move jump(p in board.points('o'), d in orthogonal) { require hop(p, d) }
        win when board.count('o') == 1
        estimate board.count('o') - 1",
    );
    let mut won = 0;
    for seed in 0..12 {
        let moves = |cells: &Vec<u8>| {
            let mut moves = vec![];
            for from in (0..12).filter(|&cell| cells[cell] == b'o') {
                for (over, step) in around(from, 4, 3) {
                    let onward = around(over, 4, 3).into_iter().find(|next| next.1 == step);
                    if let Some((to, _)) =
                        onward.filter(|&(to, _)| [cells[over], cells[to]] == *b"o.")
                    {
                        let mut next = cells.clone();
                        (next[from], next[over], next[to]) = (b'.', b'.', b'o');
                        moves.push((1, next));
                    }
                }
            }
            moves
        };
        let cells = random_cells(seed, 12, b"oo.");
        let is_won = |cells: &Vec<u8>| cells.iter().filter(|&&cell| cell == b'o').count() == 1;
        let least = least_cost(cells.clone(), is_won, moves);
        won += usize::from(least.is_some());
        assert!(!assert_costs(&program, &picture(&cells, 4), least).contains("interpreter"));
    }
    assert!((1..12).contains(&won));
}

#[test]
fn mazes_with_tolls_traps_and_a_key() {
    let program = compiled(
        "input maze: grid
        board = maze
        var has_key = false
        piece walker at (0, 0)
        fn toll(cell: char) -> int { if cell in '0'..='9' { int(cell) } else { 1 } }
        move walk(d in orthogonal) keys \"urdl\" cost toll(board[walker.pos]) {
            let to = walker.pos + d
            require board[to] != '#' and (board[to] != 'D' or has_key)
            walker.pos = to
            if board[to] == 'k' { board[to] = '7'; has_key = true }
        }
        win when walker.pos == (6, 5)
        lose when walker.pos not in board or board[walker.pos] == 'x'",
    );
    for seed in 0..12 {
        let mut cells = random_cells(seed, 42, b"0112359#DDx");
        (cells[0], cells[41], cells[1 + seed as usize * 3]) = (b'1', b'2', b'k');
        let moves = |&(at, has_key): &(usize, bool)| {
            let enter = |(to, _): (usize, isize)| match cells[to] {
                b'k' => Some((7, (to, true))),
                b'D' if has_key => Some((1, (to, true))),
                digit @ b'0'..=b'9' => Some((i64::from(digit - b'0'), (to, has_key))),
                _ => None,
            };
            around(at, 7, 6).into_iter().filter_map(enter).collect()
        };
        let least = least_cost((0, false), |&(at, _)| at == 41, moves);
        assert!(!assert_costs(&program, &picture(&cells, 7), least).contains("interpreter"));
    }
}

#[test]
fn the_tests_of_a_large_maze_do_not_grow_with_it() {
    let program = compiled(
        "board = filled(80, 80, 3)
        piece walker at (0, 0)
        rule step(d: point) along d { [walker, _] -> [_, walker] }
        move walk(d in orthogonal) cost board[walker.pos] { require step(d) }
        win when walker.pos == (79, 79)",
    );
    let (solution, search) = solved(&program, "", Tuning::new(true));
    assert_eq!(solution.cost, 3 * 2 * 79);
    assert_eq!(search.remarks[1], "moves grounded into 5 tests");
}

#[test]
fn lists_sets_maps_and_texts_are_states() {
    let hanoi = compiled(
        "var poles = [[4, 3, 2, 1], [], []]
        move shift(from in 0..3, to in 0..3) {
            require poles[from] != [] and (poles[to] == [] or poles[to].last() > poles[from].last())
            let disc = poles[from].pop()
            poles[to].push(disc)
        }
        win when poles[2].len() == 4",
    );
    assert_costs(&hanoi, "", Some(15));
    // The order in which things were added makes no new state: there is one for each subset.
    let subsets = compiled(
        "var seen: set[point] = set([])
        var names: map[text, (bool, char)] = [:]
        var span = 0..1_000_000_000_000
        move take(n in 0..5) { seen.add((n, -n)); names[\"n{n}\"] = (true, 'é'); span = span }
        win when false",
    );
    for tuning in tunings() {
        let (solution, search) = solved(&subsets, "", tuning);
        assert!(!solution.found);
        assert_eq!(search.states, 32);
    }
}

#[test]
fn pieces_may_spawn_and_share_cells_and_boards_may_change_shape() {
    let programs = [
        // Three coins must be dropped on the third cell.
        (
            "board = filled(3, 1, '.')
          piece hand at (0, 0)
          piece coin { worth = 1 }
          move go(d in [east, west]) { hand.pos += d; require hand.pos in board }
          move drop { spawn coin at hand.pos }
          win when sum(c.worth for c in every coin at (2, 0)) == 3",
            5,
        ),
        (
            "board = plane(grid(\".\"), '.')
          piece pen at (0, 0)
          move draw(d in [west, north]) { pen.pos += d; board[pen.pos] = '#' }
          win when board.width() == 3 and board.height() == 2",
            4,
        ),
        (
            "board = grid(\"abc\")
          move spin { board = board.rotated(right) }
          move mark { board[(0, 0)] = 'x' }
          win when board == grid(\"x\\nb\\nx\")",
            5,
        ),
        (
            "board = grid(\"ab\\ncd\")
          move spin { board = board.rotated(right) }
          move flip { board = board.flipped() }
          win when board == grid(\"cd\\nab\")",
            3,
        ),
    ];
    for (program, least) in programs {
        assert_costs(&compiled(program), "", Some(least));
    }
}
