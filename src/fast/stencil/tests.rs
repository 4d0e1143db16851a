//! Rules with windows on random boards, each compared with the interpreter.

use fastrand::Rng;

use crate::api;
use crate::vm::{Given, Settings};

const HELPERS: &str = "
    let room = base_board
    fn code(p: point) -> int {
        var n = 0
        for dy in -1..=1 { for dx in -1..=1 { n = 2 * n + int(board[p + (dx, dy)] == '#') } }
        n
    }
    fn in_sight(p: point) -> [point] {
        [first(p + d * n for n in 1..=4 if n == 4 or room[p + d * n] != '.') for d in orthogonal]
    }
    let sights = map((p, in_sight(p)) for p in room.points(['#', 'o']))
    fn seen(p: point) -> int { count(q for q in sights[p] if board[q] == '#') }";

/// Asserts that both engines agree, and gives what `--explain` says of the rule.
fn compare(arms: &str, seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let (width, height) = (rng.usize(1..14), rng.usize(2..9));
    let mut row = |_| (0..width).map(|_| char::from(b"..##ox"[rng.usize(..6)])).collect();
    let rows: Vec<String> = (0..height).map(&mut row).collect();
    let board = ["G", "torus(G)", "G.holes('x')"][seed as usize % 3];
    let board = board.replace('G', &format!("grid({:?})", rows.join("\n")));
    let helpers = HELPERS.replace("base_board", &board);
    let source = format!(
        "{helpers}
        board = room
        var crowd = 2
        rule step(v: char) {{ {arms} }}
        main {{
            repeat 3 {{ print(step('#')) }}
            print(suppose {{ step('o'); board }})
            crowd = 1
            print(step('#'), board)
        }}"
    );
    let program = api::compiled(&source);
    let [(fast, explanation), (plain, _)] = [true, false].map(|fast_paths| {
        let mut output = String::new();
        let settings = Settings { fast_paths, ..Settings::default() };
        let mut machine = api::machine(&program, settings, &mut output);
        let error = api::run(&mut machine, &Given::default()).err().map(|it| it.report(false));
        let explanation = api::explain(&machine).remove(0);
        ((output, error), explanation)
    });
    assert_eq!(fast, plain, "{source}");
    explanation
}

#[test]
fn rules_with_a_window_agree_with_the_interpreter() {
    let rules = [
        "not 'x' -> ['.', '#', '#'][code(here) % 3]",
        "'o' if seen(here) == 0 -> v; '#' if seen(here) >= crowd -> 'o'",
        "'.' if board[(here.x - crowd, here.y + 1)] == v -> v; '#' if here + north in board -> '.'",
        "'.' | '#' if any(board[p] == v for p in box(here, here + (1, 1))) -> 'o'; 'o' -> v",
    ];
    for arms in rules {
        let served = (0..12).filter(|&seed| compare(arms, seed) == "step: stencil").count();
        assert!(served >= 9, "{served} of {arms}");
    }
}

#[test]
fn rules_that_depend_on_the_place_are_left_alone() {
    let rules = [
        "'.' if board[here + east] == '#' and here.x > 2 -> v",
        "'.' if board[here + (here.y, 0)] == '#' or board[here + east] == v -> v",
        "'#' if any(board[q] == v and q.x > 1 for q in sights[here]) -> 'o'",
        "'.' if board[here * 2 + (crowd, 0)] == '#' -> v",
    ];
    for arms in rules {
        (0..3).for_each(|seed| assert!(compare(arms, seed).contains("interpreter"), "{arms}"));
    }
}

#[test]
fn the_interpreter_reports_an_arm_that_fails() {
    let explanation = compare("_ if seen(here) > 0 -> v", 3);
    assert!(explanation.contains("an arm fails"), "{explanation}");
}
