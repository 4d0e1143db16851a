//! Many searches on one machine: what is kept between them, and when grounding is given up.

use super::*;
use crate::solver::credit::Credit;

const KEPT: &str = "as grounded by an earlier search";
const UNPAID: &str = "earlier searches did not repay grounding";

/// Runs `main`, which must print what it does without fast paths. Gives the first line that
/// `--explain` has for each search.
#[track_caller]
fn searches_of(text: &str, tuning: Tuning) -> Vec<String> {
    let program = compiled(text);
    let [(fast, searches), (plain, _)] = [tuning, Tuning::new(false)].map(|tuning| {
        let mut output = String::new();
        let mut machine = set_up(&program, "", tuning, &mut output);
        machine.run_main().unwrap();
        let searches = machine.searches();
        drop(machine);
        (output, searches)
    });
    assert_eq!(fast, plain, "{text}");
    searches.into_iter().filter_map(|search| search.remarks.into_iter().next()).collect()
}

const MAZE: &str = "
    board = grid(\"......\\n.####.\\n......\\n.#..#.\")
    piece hero { reach = 1 }
    piece post
    start { spawn hero at (0, 0); spawn post at (5, 1) }
    var goal = (5, 3)
    var banned = [(9, 9)]
    var log = [0]
    move go(d in orthogonal) {
        hero.pos += d * hero.reach
        require board[hero.pos] == '.' and hero.pos not in banned and hero.pos != post.pos
    }
    win when hero.pos == goal
";

#[test]
fn grounding_is_kept_unless_something_that_moves_read_has_changed() {
    let changes = [
        ("log.push(1)", true),
        ("hero.pos = (3, 3)", true),
        ("goal = (2, 3)", true),
        ("board[(0, 1)] = '#'; board[(0, 1)] = '.'", true),
        ("board[(0, 1)] = '#'", false),
        ("board = torus(board)", false),
        ("banned.push((2, 2))", false),
        ("post.pos = (0, 1)", false),
        ("hero.reach = 2", false),
    ];
    let ask = "print(solve().cost, reachable((hero.pos, log.len())))";
    for (change, is_kept) in changes {
        for roaming_from in [0, usize::MAX] {
            let text = format!("{MAZE}main {{ {ask}; {change}; {ask} }}");
            let searches = searches_of(&text, Tuning { roaming_from, ..Tuning::new(true) });
            let kept: Vec<_> = searches.iter().map(|line| line.contains(KEPT)).collect();
            assert_eq!(kept, [false, false, is_kept, is_kept], "{change}");
        }
    }
}

#[test]
fn dead_states_are_kept_only_for_the_same_start() {
    let text = "board = grid(\"......\\n......\\n......\")
        piece hero at (0, 0)
        piece crate
        start { spawn crate at (1, 1); spawn crate at (3, 1) }
        var row = 1
        rule step(d: point) along d { [hero, crate, empty '.'] -> [_, hero, crate]; [hero, empty '.'] -> [_, hero] }
        move go(d in orthogonal) { require step(d) }
        win when all(c.pos.x > 3 and c.pos.y == row for c in every crate)
        main { print(solve().cost, solve().cost); row = 0; print(solve().cost); hero.pos = (5, 2); print(solve().cost) }";
    let searches = searches_of(text, Tuning { grant: Credit::MAX / 2, ..Tuning::new(true) });
    let kept: Vec<_> = searches.iter().map(|line| line.contains(KEPT)).collect();
    assert_eq!(kept, [false, true, false, false]);
}

#[test]
fn after_searches_that_lose_the_small_ones_are_interpreted_and_a_large_one_is_not() {
    let text = "board = filled(3, 3, '.')
        piece hero at (0, 0)
        move go(d in orthogonal) { hero.pos += d; require board[hero.pos] == '.' }
        win when hero.pos == board.bounds().max
        main {
            for x in 0..3 { print(suppose { board[(x, 1)] = '#'; solve().cost }) }
            board = filled(90, 90, '.')
            print(solve().cost)
        }";
    let searches = searches_of(text, Tuning { grant: 0, ..Tuning::new(true) });
    let unpaid: Vec<_> = searches.iter().map(|line| line.contains(UNPAID)).collect();
    assert_eq!(unpaid, [false, true, true, false]);
    assert!(searches[3].contains("keys of 8 bytes"));
}
