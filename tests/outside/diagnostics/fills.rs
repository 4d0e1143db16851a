//! `fill`.

use expect_test::expect;

use super::reports;

#[test]
fn what_cannot_stand_beside_a_fill() {
    reports(
        r#"
        board = grid("..")
        fill '.' with "ab"
        win when distinct(board.cells())
        lose when board[(0, 0)] == 'b'
        estimate 0
        piece cat at (0, 0)
        move wait { }
        "#,
        expect![[r#"
            × a program with `fill` cannot have `lose when`
               ╭─[puzzle.grid:4:1]
             2 │ fill '.' with "ab"
               · ──┬─
               ·   ╰── the `fill`
             3 │ win when distinct(board.cells())
             4 │ lose when board[(0, 0)] == 'b'
               · ────
               ╰────
              help: make it one of the rules, as in `win when … and not (…)`
            × a program with `fill` cannot have an `estimate`
               ╭─[puzzle.grid:5:1]
             2 │ fill '.' with "ab"
               · ──┬─
               ·   ╰── the `fill`
             3 │ win when distinct(board.cells())
             4 │ lose when board[(0, 0)] == 'b'
             5 │ estimate 0
               · ────────
               ╰────
              help: its solver needs none: take this away
            × a program with `fill` cannot have pieces
               ╭─[puzzle.grid:6:7]
             6 │ piece cat at (0, 0)
               ·       ───
               ╰────
               ╭─[puzzle.grid:2:1]
             2 │ fill '.' with "ab"
               · ──┬─
               ·   ╰── the `fill`
               ╰────
              help: a solution is a board: make this a value of its cells
            × a program with `fill` cannot have moves of its own
               ╭─[puzzle.grid:7:6]
             7 │ move wait { }
               ·      ────
               ╰────
               ╭─[puzzle.grid:2:1]
             2 │ fill '.' with "ab"
               · ──┬─
               ·   ╰── the `fill`
               ╰────
              help: its one move is `put`; to change the board in `main`, use a `fn`
        "#]],
    );
}

#[test]
fn a_fill_needs_a_board_and_rules() {
    reports(
        r#"
        fill '.' with "ab"
        "#,
        expect![[r#"
            × `fill` needs a board, but this program declares none
               ╭─[puzzle.grid:1:1]
             1 │ fill '.' with "ab"
               · ────
               ╰────
              help: declare one, as in `board = filled(8, 8, '.')`
            × `fill` needs rules, but this program declares no `win when`
               ╭─[puzzle.grid:1:1]
             1 │ fill '.' with "ab"
               · ────
               ╰────
              help: state them, as in `win when distinct(board.cells())`
        "#]],
    );
}

#[test]
fn a_plane_cannot_be_filled() {
    reports(
        r#"
        board = plane(grid("x"), '.')
        fill '.' with "ab"
        win when true
        "#,
        expect![[r#"
            × `fill` cannot fill a plane, which has no end
               ╭─[puzzle.grid:1:9]
             1 │ board = plane(grid("x"), '.')
               ·         ─────────────────────
             2 │ fill '.' with "ab"
               · ──┬─
               ·   ╰── the `fill`
               ╰────
              help: give the board edges, as in `filled(9, 9, '.')`
        "#]],
    );
}

#[test]
fn blanks_and_values_that_do_not_fit() {
    reports(
        r#"
        board = grid(".,;:")
        fill 0 with "ab"
        fill '.' with 1..=9
        fill ',' with 'a'
        fill ';' with 'a'..'a'
        win when true
        "#,
        expect![[r#"
            × the blank of this board must be a `char`, but this is an `int`
               ╭─[puzzle.grid:2:6]
             2 │ fill 0 with "ab"
               ·      ┬
               ·      ╰── an `int`
               ╰────
              help: a char has quotes: `'0'`
            × the board's cells are chars, but this is a `[int]`
               ╭─[puzzle.grid:3:15]
             3 │ fill '.' with 1..=9
               ·               ──┬──
               ·                 ╰── a `[int]`
               ╰────
              help: write all that an open cell may take, as in `'1'..='9'` or `".#"`
            × `fill` needs a list, set, range or text, but this is a `char`
               ╭─[puzzle.grid:4:15]
             4 │ fill ',' with 'a'
               ·               ─┬─
               ·                ╰── a `char`
               ╰────
              help: write all that an open cell may take, as in `'1'..='9'` or `".#"`
            × `fill` needs at least one value, but there are none
               ╭─[puzzle.grid:5:15]
             5 │ fill ';' with 'a'..'a'
               ·               ────────
               ╰────
              help: list what an open cell may take; `1..=9` includes its end, and `1..9` does not
        "#]],
    );
}

#[test]
fn one_blank_twice() {
    reports(
        r#"
        board = grid("..")
        fill '.' with "ab"
        fill '\u{2e}' with "cd"
        win when true
        "#,
        expect![[r#"
            × `fill '.'` is declared twice
               ╭─[puzzle.grid:3:1]
             2 │ fill '.' with "ab"
               · ──┬─
               ·   ╰── first declared here
             3 │ fill '\u{2e}' with "cd"
               · ──┬─
               ·   ╰── declared again
               ╰────
              help: a blank has one list of values: join the two, or mark some cells with another blank
        "#]],
    );
}

#[test]
fn searches_through_moves_beside_a_fill() {
    reports(
        r#"
        board = grid("..")
        fill '.' with "ab"
        win when true
        main { print(solve(), ways()) }
        "#,
        expect![[r#"
            × `solve` searches through moves, so it does not go with `fill`
               ╭─[puzzle.grid:4:14]
             4 │ main { print(solve(), ways()) }
               ·              ───────
               ╰────
              the `fill` is at puzzle.grid:2:1
              help: `solutions(1)` gives a won board, and `guess()` writes one
            × `ways` searches through moves, so it does not go with `fill`
               ╭─[puzzle.grid:4:23]
             4 │ main { print(solve(), ways()) }
               ·                       ──────
               ╰────
              the `fill` is at puzzle.grid:2:1
              help: `len(solutions(limit))` counts the won boards, up to a limit
        "#]],
    );
}

#[test]
fn solutions_without_a_fill() {
    reports(
        r#"
        board = grid("..")
        main { print(solutions(1), guess(), put((0, 0), 'a')) }
        "#,
        expect![[r#"
            × `solutions` needs a `fill`, but this program declares none
               ╭─[puzzle.grid:2:14]
             2 │ main { print(solutions(1), guess(), put((0, 0), 'a')) }
               ·              ────────────
               ╰────
              help: say which cells are open and what they take, as in `fill '.' with '1'..='9'`
            × `guess` needs a `fill`, but this program declares none
               ╭─[puzzle.grid:2:28]
             2 │ main { print(solutions(1), guess(), put((0, 0), 'a')) }
               ·                            ───────
               ╰────
              help: say which cells are open and what they take, as in `fill '.' with '1'..='9'`
            × `put` needs a `fill`, but this program declares none
               ╭─[puzzle.grid:2:37]
             2 │ main { print(solutions(1), guess(), put((0, 0), 'a')) }
               ·                                     ────────────────
               ╰────
              help: say which cells are open and what they take, as in `fill '.' with '1'..='9'`
        "#]],
    );
}

#[test]
fn rules_that_ask_for_solutions() {
    reports(
        r#"
        board = grid("..")
        fill '.' with "ab"
        fn is_open() -> bool { len(solutions(2)) > 1 }
        win when is_open() or guess()
        "#,
        expect![[r#"
            × `win when` cannot lead to `solutions`, which itself asks what is won
               ╭─[puzzle.grid:3:28]
             3 │ fn is_open() -> bool { len(solutions(2)) > 1 }
               ·                            ────────────
               ╰────
              help: the rules judge one filled board; look for solutions in `start` or `main`
            × `win when` cannot lead to `guess`, which itself asks what is won
               ╭─[puzzle.grid:4:23]
             4 │ win when is_open() or guess()
               ·                       ───────
               ╰────
              help: the rules judge one filled board; look for solutions in `start` or `main`
        "#]],
    );
}

#[test]
fn guess_draws_and_writes() {
    reports(
        r#"
        board = grid("..")
        fill '.' with "ab"
        win when true
        let is_possible = guess()
        score { _ if suppose { guess() } -> 1 }
        main { print(is_possible) }
        "#,
        expect![[r#"
            × a declared value cannot change the position
               ╭─[puzzle.grid:4:19]
             4 │ let is_possible = guess()
               ·                   ───┬───
               ·                      ╰── this changes the position
               ╰────
              help: try the change out in `suppose { … }`, or make it in `start`, a move or `main`
            × `score` cannot call `random`
               ╭─[puzzle.grid:5:24]
             5 │ score { _ if suppose { guess() } -> 1 }
               ·                        ───┬───
               ·                           ╰── this calls `random`
               ╰────
              help: it must depend on the position alone: draw in a move or in `start`, and keep the result in a `var`
        "#]],
    );
}

#[test]
fn a_fill_without_its_blank() {
    reports(
        r#"
        fill with '1'..='9'
        "#,
        expect![[r#"
            × `with` cannot stand here
               ╭─[puzzle.grid:1:6]
             1 │ fill with '1'..='9'
               ·      ────
               ╰────
              help: it is written like `fill '.' with '1'..='9'`
        "#]],
    );
}
