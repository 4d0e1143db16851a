//! Values of the wrong type.

use expect_test::expect;

use super::reports;

#[test]
fn result_not_declared() {
    let program = r"
        fn double(n: int) { n * 2 }
        main { print(double(2)) }
    ";
    reports(
        program,
        expect![[r#"
        × a value is needed here, but this gives nothing
           ╭─[puzzle.grid:2:14]
         2 │ main { print(double(2)) }
           ·              ────┬────
           ·                  ╰── gives nothing
           ╰────
          help: declare what it gives, as in `fn double(…) -> int`
    "#]],
    );
}

#[test]
fn if_without_else() {
    let program = r#"
        fn sign_of(n: int) -> text {
            if n < 0 { "minus" }
        }
        main { print(sign_of(1)) }
    "#;
    reports(
        program,
        expect![[r#"
        × this `if` has no `else`, so it gives nothing where a value is needed
           ╭─[puzzle.grid:2:5]
         2 │     if n < 0 { "minus" }
           ·     ────────────────────
           ╰────
          help: add `else { … }`, or a line after the `if`, with the value for the other case
    "#]],
    );
}

#[test]
fn branches_differ() {
    let program = r#"
        input n: int
        main { print(if n > 0 { n } else { "none" }) }
    "#;
    reports(
        program,
        expect![[r#"
        × each branch of this `if` must be an `int`, but this is a `text`
           ╭─[puzzle.grid:2:36]
         2 │ main { print(if n > 0 { n } else { "none" }) }
           ·                                    ───┬──
           ·                                       ╰── a `text`
           ╰────
          help: give them all the type of the first, or let each `print` its own value
    "#]],
    );
}

#[test]
fn wrong_argument_count() {
    let program = r#"
        board = grid("o.")
        rule roll(d: point) along d { "o." -> ".o" }
        main { roll() }
    "#;
    reports(
        program,
        expect![[r#"
        × `roll` takes 1 argument, but is given 0
           ╭─[puzzle.grid:3:8]
         2 │ rule roll(d: point) along d { "o." -> ".o" }
           ·      ──┬─
           ·        ╰── declared here
         3 │ main { roll() }
           ·        ──────
           ╰────
          help: it is `roll(d: point)`
    "#]],
    );
}

#[test]
fn coordinates_for_point() {
    let program = r"
        board = filled(3, 3, '.')
        main { print(board.neighbours(1, 1)) }
    ";
    reports(
        program,
        expect![[r#"
        × `neighbours` needs a `point` here, but this is an `int`
           ╭─[puzzle.grid:2:31]
         2 │ main { print(board.neighbours(1, 1)) }
           ·                               ┬
           ·                               ╰── an `int`
           ╰────
          help: a point is written `(x, y)`
    "#]],
    );
}

#[test]
fn piece_coordinate() {
    let program = r"
        piece robot at (0, 0)
        lose when robot.x > 3
    ";
    reports(
        program,
        expect![[r#"
        × a `robot` has no field `x`
           ╭─[puzzle.grid:2:17]
         2 │ lose when robot.x > 3
           ·                 ┬
           ·                 ╰── no such field
           ╰────
          help: write `robot.pos.x`
    "#]],
    );
}

#[test]
fn kind_without_every() {
    let program = r"
        piece crate
        main {
            for c in crate { print(c.pos) }
        }
    ";
    reports(
        program,
        expect![[r#"
        × `for` needs a list, range, set, map or text, but this is a `crate`
           ╭─[puzzle.grid:3:14]
         3 │     for c in crate { print(c.pos) }
           ·              ──┬──
           ·                ╰── a `crate`
           ╰────
          help: `crate` is the only piece of its kind: `every crate` lists them all
    "#]],
    );
}

#[test]
fn piece_in_a_var() {
    let program = r"
        piece crate at (0, 0)
        var held = crate
        main { print(held.pos) }
    ";
    reports(
        program,
        expect![[r#"
        × a top-level `var` cannot hold a piece
           ╭─[puzzle.grid:2:5]
         2 │ var held = crate
           ·     ──┬─
           ·       ╰── a `crate`
           ╰────
          help: only locals hold pieces: keep its `pos` instead
    "#]],
    );
}

#[test]
fn board_is_text() {
    let program = r#"
        board = """
            #.#
            """
    "#;
    reports(
        program,
        expect![[r#"
        × the board must be a grid, but this is a `text`
           ╭─[puzzle.grid:1:9]
         1 │ board = """
           ·         ─┬─
           ·          ╰── a `text`
           ╰────
          help: make a grid of it: `grid(…)`
    "#]],
    );
}

#[test]
fn never_filled() {
    let program = r"
        main {
            var path = []
            print(path[0].x)
        }
    ";
    reports(
        program,
        expect![[r#"
        × cannot tell what type of values this holds
           ╭─[puzzle.grid:2:16]
         2 │     var path = []
           ·                ─┬
           ·                 ╰── no use of it tells
           ╰────
          help: write its type, as in `var path: [point] = []`
    "#]],
    );
}

#[test]
fn result_not_declared_for_branches() {
    let program = r#"
        fn sign_of(n: int) { if n < 0 { "minus" } else { "plus" } }
        main { sign_of(1) }
    "#;
    reports(
        program,
        expect![[r#"
        × this value is thrown away
           ╭─[puzzle.grid:1:33]
         1 │ fn sign_of(n: int) { if n < 0 { "minus" } else { "plus" } }
           ·                                 ───┬───
           ·                                    ╰── not used
           ╰────
          help: to give it as the result, declare its type: `fn sign_of(…) -> text`
    "#]],
    );
}
