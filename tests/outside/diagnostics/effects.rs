//! Code that changes, prints or requires where it may not, or that does nothing.

use expect_test::expect;

use super::reports;

#[test]
fn assignment_to_let() {
    let program = r"
        main {
            let steps = 0
            steps += 1
        }
    ";
    reports(
        program,
        expect![[r#"
        × `steps` cannot be changed: it is a `let`
           ╭─[puzzle.grid:3:5]
         2 │     let steps = 0
           ·         ──┬──
           ·           ╰── declared here
         3 │     steps += 1
           ·     ──┬──
           ·       ╰── changed here
           ╰────
          help: declare it with `var steps`
    "#]],
    );
}

#[test]
fn push_to_constant() {
    let program = r"
        let path = [(0, 0)]
        main { path.push((1, 0)) }
    ";
    reports(
        program,
        expect![[r#"
        × `path` cannot be changed: it is a `let`
           ╭─[puzzle.grid:2:8]
         1 │ let path = [(0, 0)]
           ·     ──┬─
           ·       ╰── declared here
         2 │ main { path.push((1, 0)) }
           ·        ──┬─
           ·          ╰── changed here
           ╰────
          help: declare it with `var path`, which makes it part of the position
    "#]],
    );
}

#[test]
fn write_to_input() {
    let program = r"
        input maze: grid
        main { maze[(0, 0)] = '#' }
    ";
    reports(
        program,
        expect![[r#"
        × `maze` cannot be changed: it is an input
           ╭─[puzzle.grid:2:8]
         1 │ input maze: grid
           ·       ──┬─
           ·         ╰── declared here
         2 │ main { maze[(0, 0)] = '#' }
           ·        ──┬─
           ·          ╰── changed here
           ╰────
          help: declare `board = maze`, and change `board`
    "#]],
    );
}

#[test]
fn guard_writes() {
    let program = r#"
        board = grid("o.")
        var hits = 0
        fn hit() -> bool {
            hits += 1
            true
        }
        rule fall { "o." if hit() -> ".o" }
        main { fall() }
    "#;
    reports(
        program,
        expect![[r#"
        × a guard cannot change the position
           ╭─[puzzle.grid:7:21]
         4 │     hits += 1
           ·     ────┬────
           ·         ╰── because of this
         5 │     true
         6 │ }
         7 │ rule fall { "o." if hit() -> ".o" }
           ·                     ──┬──
           ·                       ╰── this changes the position
           ╰────
          help: make the change in the arm's block, or try it out in `suppose { … }`
    "#]],
    );
}

#[test]
fn require_outside_a_move() {
    let program = r"
        input n: int
        main { require n > 0 }
    ";
    reports(
        program,
        expect![[r#"
        × `require` works only in a move, or in a `fn` that only moves call
           ╭─[puzzle.grid:2:8]
         2 │ main { require n > 0 }
           ·        ─────────────
           ╰────
          help: elsewhere test the condition with `if`; `fail "why"` ends the run
    "#]],
    );
}

#[test]
fn require_reached_from_main() {
    let program = r"
        var fuel = 1
        fn burn() {
            require fuel > 0
            fuel -= 1
        }
        move fly key 'f' { burn() }
        main { burn() }
    ";
    reports(
        program,
        expect![[r#"
        × `require` works only in a move, or in a `fn` that only moves call
           ╭─[puzzle.grid:7:8]
         7 │ main { burn() }
           ·        ───┬──
           ·           ╰── this may make a move illegal
           ╰────
           ╭─[puzzle.grid:3:5]
         3 │     require fuel > 0
           ·     ────────┬───────
           ·             ╰── because of this
           ╰────
          help: elsewhere test the condition with `if`; `fail "why"` ends the run
    "#]],
    );
}

#[test]
fn discarded_stamp() {
    let program = r###"
        board = filled(4, 4, '.')
        main { board.stamp(grid("##"), (1, 1)) }
    "###;
    reports(
        program,
        expect![[r###"
        × `stamp` changes nothing, and the value that it gives is thrown away
           ╭─[puzzle.grid:2:8]
         2 │ main { board.stamp(grid("##"), (1, 1)) }
           ·        ───────────────┬───────────────
           ·                       ╰── not used
           ╰────
          help: keep it: `board = board.stamp(grid("##"), (1, 1))`
    "###]],
    );
}

#[test]
fn comparison_for_assignment() {
    let program = r"
        var lives = 3
        start { lives == 5 }
    ";
    reports(
        program,
        expect![[r#"
        × this value is thrown away
           ╭─[puzzle.grid:2:9]
         2 │ start { lives == 5 }
           ·         ─────┬────
           ·              ╰── not used
           ╰────
          help: `==` compares; `=` assigns
    "#]],
    );
}

#[test]
fn win_calls_a_rule() {
    let program = r#"
        board = grid("o.")
        rule fall { "o." -> ".o" }
        win when not fall()
    "#;
    reports(
        program,
        expect![[r#"
        × `win when` cannot change the position
           ╭─[puzzle.grid:3:14]
         3 │ win when not fall()
           ·              ───┬──
           ·                 ╰── this changes the position
           ╰────
          help: try the change out in `suppose { … }`, or make it in `start`, a move or `main`
    "#]],
    );
}

#[test]
fn stuck_with_random_moves() {
    let program = r"
        var total = 0
        move roll key 'r' { total += random(1..=6) }
        lose when stuck
    ";
    reports(
        program,
        expect![[r#"
        × `lose when` cannot call `random`
           ╭─[puzzle.grid:3:11]
         2 │ move roll key 'r' { total += random(1..=6) }
           ·                              ──────┬──────
           ·                                    ╰── because of this
         3 │ lose when stuck
           ·           ──┬──
           ·             ╰── this calls `random`
           ╰────
          help: `stuck` tries every move: write out when none is legal instead
    "#]],
    );
}

#[test]
fn loops_prints() {
    let program = r"
        var n = 0
        main { print(loops { n = (n + 1) % 3; print(n) }) }
    ";
    reports(
        program,
        expect![[r#"
        × `loops` cannot tell whether a state comes round again if its body prints
           ╭─[puzzle.grid:2:39]
         2 │ main { print(loops { n = (n + 1) % 3; print(n) }) }
           ·                                       ────┬───
           ·                                           ╰── this prints
           ╰────
          help: use `while` or `repeat` instead, or take that out of the body
    "#]],
    );
}
