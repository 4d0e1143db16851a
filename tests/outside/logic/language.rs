//! `fill`, `put`, `won`, `solutions` and `guess`.

use gridlang::{Options, Program};

use crate::support::{Folder, run};

const PAIR: &str =
    "board = grid(\".x.\")\nfill '.' with \"ab\"\nwin when distinct(board.cells())\n";

#[track_caller]
fn prints(declarations: &str, main: &str, expected: &str) {
    assert_eq!(
        run(&format!("{declarations}\nmain {{ {main} }}"), "").output().trim_end(),
        expected
    );
}

#[test]
fn put_writes_a_value_or_the_blank_in_a_cell_that_was_open() {
    let puts =
        "print(put((0, 0), 'a'), put((0, 0), 'b'), put((2, 0), 'a'), put((2, 0), '.'), board)";
    prints(PAIR, puts, "true true true true bx.");
    prints(
        PAIR,
        "print(put((1, 0), 'a'), put((0, 0), 'z'), put((3, 0), 'a'), board)",
        "false false false .x.",
    );
    prints(PAIR, "board[(1, 0)] = '.'; print(put((1, 0), 'a'))", "false");
}

#[test]
fn cells_are_open_by_what_they_hold_after_start() {
    let program = format!("{PAIR}start {{ print(put((0, 0), 'a')); board = grid(\"x..\") }}");
    prints(&program, "print(put((0, 0), 'a'), put((1, 0), 'a'))", "false\nfalse true");
}

#[test]
fn the_condition_is_unread_while_a_blank_is_left() {
    let program = "board = grid(\"..\")\nfill '.' with '1'..='2'\nwin when sum(int(c) for c in board.cells()) == 3";
    prints(
        program,
        "print(won); put((0, 0), '1'); print(won); put((1, 0), '2'); print(won)",
        "false\nfalse\ntrue",
    );
}

#[test]
fn a_blank_that_is_a_value_may_stay() {
    let program = "board = grid(\"...\")\nfill '.' with \".#\"\nwin when board.count('#') == 1";
    prints(program, "print(won, put((1, 0), '#'), won)", "false true true");
    prints(program, "print(len(solutions(9)))", "3");
}

#[test]
fn play_makes_puts_until_the_board_is_won() {
    let moves = "put(0, 0, 'a') put(1, 0, 'a') put(2, 0, 'a') put(2, 0, 'b') put(0, 0, '.')";
    let played = "(made: 3, refused: 1, rest: \" put(0, 0, '.')\") axb";
    prints(PAIR, &format!("print(play(\"{moves}\"), board)"), played);
    let always = "board = filled(1, 1, 0)\nfill 0 with [-1]\nwin when true";
    prints(always, "print(play(\"put(0, 0, -1) put(0, 0, 0)\").made)", "1");
}

#[test]
fn only_a_board_with_no_open_cell_is_stuck() {
    prints(PAIR, "print(stuck)", "false");
    prints(
        &PAIR.replace(".x.", "axb"),
        "print(stuck, won, solutions(5))",
        "true true [grid(\"axb\")]",
    );
}

#[test]
fn solutions_fill_what_is_blank_now_and_leave_the_position() {
    prints(PAIR, "print(sorted(solutions(9)), board)", "[grid(\"axb\"), grid(\"bxa\")] .x.");
    prints(PAIR, "print(len(solutions(1)), solutions(0))", "1 []");
    prints(PAIR, "put((0, 0), 'b'); print(solutions(9))", "[grid(\"bxa\")]");
    prints(&format!("{PAIR}let n = len(solutions(9))"), "print(n)", "2");
    assert!(
        run(&format!("{PAIR}main {{ print(solutions(-1)) }}"), "").error().contains("0 or more")
    );
}

#[test]
fn each_blank_has_its_own_values() {
    let program = "board = grid(\"._\")\nfill '.' with \"aab\"\nfill '_' with set(['x'])\nfill '?' with \"z\"\nwin when true";
    prints(
        program,
        "print(sorted(solutions(9)), put((1, 0), 'a'))",
        "[grid(\"ax\"), grid(\"bx\")] false",
    );
}

#[test]
fn boards_of_every_shape_are_filled() {
    // The ways to colour a graph with three colours: a path of 4, a ring of 4, two triangles that
    // share a side, and two cells with a hole between them.
    for (board, count) in [
        ("filled(4, 1, 0)", "24"),
        ("torus(filled(4, 1, 0))", "18"),
        ("hex(filled(2, 2, 0))", "6"),
        ("grid([[0, 9, 0]]).holes(9)", "9"),
    ] {
        let program = format!(
            "board = {board}\nfill 0 with 1..=3\n\
             win when all(board[p] != board[q] for p in board for q in board.neighbours(p) if p != q)"
        );
        prints(&program, "print(len(solutions(100)))", count);
    }
}

#[test]
fn guess_is_a_draw_that_writes_the_board() {
    prints(PAIR, "print(guess(), won, suppose { put((0, 0), '.'); guess() })", "true true true");
    prints(&PAIR.replace(".x.", "..."), "print(guess(), board)", "false ...");
    let program =
        Program::compile("pair.grid", &format!("{PAIR}main {{ guess(); print(board) }}")).unwrap();
    let guesses = (0..16).map(|seed| program.run("", &Options::new().seed(seed)).unwrap());
    assert!(guesses.collect::<std::collections::BTreeSet<_>>().iter().eq(["axb\n", "bxa\n"]));
}

#[test]
fn guess_takes_the_order_that_the_manual_states() {
    let by_hand = "
        fn shuffled(items: [int]) -> [int] {
            var (rest, taken) = (items, [])
            while len(rest) > 0 {
                let i = random(0..len(rest))
                taken.push(rest[i])
                rest = rest[..i] + rest[i + 1..]
            }
            taken
        }
        main {
            let cells = shuffled(list(0..4))
            let values = [shuffled(list(1..=4)) for _ in cells]
            for (x, order) in zip(cells, values) {
                board[(x, 0)] = first(v for v in order if v not in board.cells())
            }
            print(board, random(0..1000))
        }";
    let rules = "board = filled(4, 1, 0)\nfill 0 with 1..=4\nwin when distinct(board.cells())\n";
    let programs = [by_hand, "main { guess(); print(board, random(0..1000)) }"]
        .map(|main| Program::compile("row.grid", &format!("{rules}{main}")).unwrap());
    for seed in 0..10 {
        let [expected, guessed] =
            programs.each_ref().map(|it| it.run("", &Options::new().seed(seed)).unwrap());
        assert_eq!(guessed, expected);
    }
}

#[test]
fn what_only_a_run_can_tell_is_refused_at_the_fill() {
    for (declarations, message) in [
        ("param n = 0\nboard = filled(2, 1, 0)\nfill 0 with 1..=n", "at least one value"),
        ("board = filled(2, 1, 0)\nfill 0 with 1..=1_000_000_000_000", "value count limit"),
        ("board = grid(\".\")\nfill '.' with [void]", "`void` cannot be written"),
        (
            "let dot = '.'\nboard = grid(\".\")\nfill '.' with \"a\"\nfill dot with \"b\"",
            "two `fill`s have the blank '.'",
        ),
        (
            "board = grid(\".\")\nfill '.' with \"a\"\nstart { board = plane(board, ' ') }",
            "cannot fill a plane",
        ),
    ] {
        let outcome = run(&format!("{declarations}\nwin when true"), "");
        assert!(
            outcome.error().contains(message) && outcome.error().contains("│ fill "),
            "{outcome:?}"
        );
    }
}

#[test]
fn no_name_is_taken_from_a_program() {
    let program = "
        var fill = 1
        fn solutions(n: int) -> int { n + fill }
        fn distinct(runs: int) -> int { runs }
        move put(guess in 1..=2) { fill += guess }";
    prints(program, "put(2); fill -= 1; print(solutions(1), distinct(7))", "3 7");
    let own = format!("{PAIR}fn put(n: int) -> int {{ n }}");
    prints(
        &own,
        "print(put(4), base.put((0, 0), 'a'), play(\"put(2, 0, 'b')\").made, board)",
        "4 true 1 axb",
    );
}

#[test]
fn a_variant_replaces_the_fill_of_its_blank_and_adds_rules() {
    let folder = Folder::new();
    folder.write("pair.grid", PAIR);
    for (variant, count) in [
        ("", "2"),
        ("fill '.' with 'a'..='d'", "12"),
        ("board = grid(\"._.\")\nfill '_' with \"xyz\"", "6"),
        ("win when base.won and board[(0, 0)] < board[(2, 0)]", "1"),
    ] {
        folder.write("variant.grid", format!("extends \"./pair.grid\"\n{variant}"));
        assert_eq!(folder.grid(&["solve", "variant.grid", "--count"]).output().trim(), count);
    }
}

#[test]
fn a_variant_with_other_rules_inherits_no_levels() {
    let folder = Folder::new();
    folder.write("latin.grid", format!("{}level \"One\" \"abcb.....\"", super::LATIN));
    for (variant, has_levels) in [("colors { 'a' = \"red\" }", true), ("win when base.won", false)]
    {
        folder.write("variant.grid", format!("extends \"./latin.grid\"\n{variant}"));
        assert_eq!(folder.grid(&["doc", "variant.grid"]).output().contains("1. One"), has_levels);
    }
}

#[test]
fn the_library_prints_a_solution_if_there_is_no_main() {
    let latin = Program::compile("latin.grid", super::LATIN).unwrap();
    assert_eq!(latin.run("abcc.....", &Options::new()).unwrap(), "abc\ncab\nbca\n");
    assert_eq!(latin.run("aa.......", &Options::new()).unwrap(), "no solution\n");
}
