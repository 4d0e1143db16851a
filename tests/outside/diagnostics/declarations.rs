//! Declarations and variants that do not fit together.

use expect_test::expect;

use super::reports;

#[test]
fn cycle() {
    let program = r"
        let width = height * 2
        let height = width / 2
        board = filled(width, height, '.')
    ";
    reports(
        program,
        expect![[r#"
        × `width` depends on itself, through `height`
           ╭─[puzzle.grid:2:14]
         2 │ let height = width / 2
           ·              ──┬──
           ·                ╰── needed here before it has a value
           ╰────
          help: break the circle with a value that needs none of these
    "#]],
    );
}

#[test]
fn cycle_through_a_function() {
    let program = r"
        fn size() -> int { board.width() + 1 }
        let side = size()
        board = filled(side, side, '.')
    ";
    reports(
        program,
        expect![[r#"
        × `side` depends on itself, through `board`
           ╭─[puzzle.grid:2:5]
         2 │ let side = size()
           ·     ──┬─
           ·       ╰── needs `board`
         3 │ board = filled(side, side, '.')
           · ──┬──
           ·   ╰── needs `side`
           ╰────
          help: break the circle with a value that needs none of these
    "#]],
    );
}

#[test]
fn input_after_text() {
    let program = r"
        input commands: text
        input steps: int
        main { print(commands, steps) }
    ";
    reports(
        program,
        expect![[r#"
            × nothing is left for `steps` to read
               ╭─[puzzle.grid:2:7]
             1 │ input commands: text
               ·       ────┬───
               ·           ╰── this reads all the rest of the input
             2 │ input steps: int
               ·       ──┬──
               ·         ╰── this comes after it
               ╰────
              help: put that input last, or read it as a `line` or `[line]`
        "#]],
    );
}

#[test]
fn variant_uses_itself_for_base() {
    let program = r#"
        extends "./base.grid"
        board = torus(board)
    "#;
    reports(
        program,
        expect![[r#"
        × `board` depends on itself
           ╭─[puzzle.grid:2:15]
         2 │ board = torus(board)
           ·               ──┬──
           ·                 ╰── needed here before it has a value
           ╰────
          help: the one that it replaces is `base.board`
    "#]],
    );
}

#[test]
fn variant_drops_an_input() {
    let program = r#"
        extends "./base.grid"
        input table: grid
    "#;
    reports(
        program,
        expect![[r#"
            × the input `throws` is gone: a variant's inputs replace all those of its base
               ╭─[./base.grid:5:29]
             5 │ main { repeat spins { print(throws) } }
               ·                             ───┬──
               ·                                ╰── still needed here
               ╰────
              this is inherited code, which runs with the variant's declarations
              help: declare `input throws: [int in 0..20]` in the variant too, or `let throws = …`
        "#]],
    );
}

#[test]
fn variant_changes_a_type() {
    let program = r#"
        extends "./base.grid"
        param spins = "many"
    "#;
    reports(
        program,
        expect![[r#"
            × the count of `repeat` must be an `int`, but this is a `text`
               ╭─[./base.grid:5:15]
             5 │ main { repeat spins { print(throws) } }
               ·               ──┬──
               ·                 ╰── a `text`
               ╰────
               ╭─[puzzle.grid:2:7]
             2 │ param spins = "many"
               ·       ──┬──
               ·         ╰── declared again, for inherited code too
               ╰────
              help: keep the type that the base gives it, or replace the code that uses it too
        "#]],
    );
}

#[test]
fn variant_extends_itself() {
    let program = r#"
        extends "./puzzle.grid"
    "#;
    reports(
        program,
        expect![[r#"
        × `puzzle.grid` extends itself
           ╭─[puzzle.grid:1:9]
         1 │ extends "./puzzle.grid"
           ·         ───────┬───────
           ·                ╰── this closes the circle
           ╰────
          help: extend another file, or a bundled program by its bare name: `extends "robot"`
    "#]],
    );
}

#[test]
fn variant_base_without_extends() {
    let program = r"
        board = torus(base.board)
    ";
    reports(
        program,
        expect![[r#"
        × there is no `base`: this program extends no other
           ╭─[puzzle.grid:1:15]
         1 │ board = torus(base.board)
           ·               ──────────
           ╰────
          help: begin a variant with `extends "NAME"`
    "#]],
    );
}

#[test]
fn several_independent_errors() {
    let program = r#"
        board = grid("o.")
        let gravity = sooth
        rule fall along gravity { "o." -> "." }
        main {
            let rounds = settle fall()
            rounds = rounds + gravity.y
            print(board.rows().lenght())
        }
    "#;
    reports(
        program,
        expect![[r#"
        × no value is named `sooth`
           ╭─[puzzle.grid:2:15]
         2 │ let gravity = sooth
           ·               ──┬──
           ·                 ╰── not declared
           ╰────
          help: did you mean `south`?
        × this replacement has 1 cell, but its pattern has 2
           ╭─[puzzle.grid:3:35]
         3 │ rule fall along gravity { "o." -> "." }
           ·                           ──┬─    ─┬─
           ·                             │      ╰── 1 cell
           ·                             ╰── 2 cells
           ╰────
          help: write `_` for each cell that stays as it is
        × `rounds` cannot be changed: it is a `let`
           ╭─[puzzle.grid:6:5]
         5 │     let rounds = settle fall()
           ·         ───┬──
           ·            ╰── declared here
         6 │     rounds = rounds + gravity.y
           ·     ───┬──
           ·        ╰── changed here
           ╰────
          help: declare it with `var rounds`
        × a `[[char]]` has no method `lenght`
           ╭─[puzzle.grid:7:24]
         7 │     print(board.rows().lenght())
           ·                        ───┬──
           ·                           ╰── not declared
           ╰────
          help: write `len`
    "#]],
    );
}

#[test]
fn variant_changes_the_cells() {
    let program = r#"
        extends "./base.grid"
        board = filled(3, 3, 0)
    "#;
    reports(
        program,
        expect![[r#"
        × the board's cells are of type `int`, but this is a `char`
           ╭─[./base.grid:6:9]
         6 │ score { 'a' -> 1; 'b' -> 2 }
           ·         ─┬─
           ·          ╰── a `char`
           ╰────
           ╭─[puzzle.grid:2:1]
         2 │ board = filled(3, 3, 0)
           · ──┬──
           ·   ╰── declared again, for inherited code too
           ╰────
          help: keep the type that the base gives it, or replace the code that uses it too
    "#]],
    );
}
