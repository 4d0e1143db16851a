//! Names that are misspelt, missing or declared twice.

use expect_test::expect;

use super::reports;

#[test]
fn misspelt_rule() {
    let program = r#"
        board = grid("o.")
        rule fall { "o." -> ".o" }
        main { settle fal() }
    "#;
    reports(
        program,
        expect![[r#"
        × no rule or function is named `fal`
           ╭─[puzzle.grid:3:15]
         3 │ main { settle fal() }
           ·               ─┬─
           ·                ╰── not declared
           ╰────
          help: did you mean `fall`?
    "#]],
    );
}

#[test]
fn misspelt_value() {
    let program = r"
        let slots = [1, 2, 3]
        main {
            print(slot[0])
            print(slot[1])
        }
    ";
    reports(
        program,
        expect![[r#"
        × no value is named `slot`
           ╭─[puzzle.grid:3:11]
         3 │     print(slot[0])
           ·           ──┬─
           ·             ╰── not declared
           ╰────
          help: did you mean `slots`?
    "#]],
    );
}

#[test]
fn misspelt_method() {
    let program = r"
        board = filled(3, 3, '.')
        main { print(board.widht()) }
    ";
    reports(
        program,
        expect![[r#"
        × a `grid` has no method `widht`
           ╭─[puzzle.grid:2:20]
         2 │ main { print(board.widht()) }
           ·                    ──┬──
           ·                      ╰── not declared
           ╰────
          help: did you mean `width`?
    "#]],
    );
}

#[test]
fn misspelt_field() {
    let program = r"
        piece ball { speed = 1 } at (0, 0)
        main { print(ball.sped) }
    ";
    reports(
        program,
        expect![[r#"
        × a `ball` has no field `sped`
           ╭─[puzzle.grid:2:19]
         2 │ main { print(ball.sped) }
           ·                   ──┬─
           ·                     ╰── no such field
           ╰────
          help: did you mean `speed`?
    "#]],
    );
}

#[test]
fn misspelt_kind() {
    let program = r#"
        board = grid("..")
        piece crate at (0, 0)
        rule push { [crat, '.'] -> [_, crat] }
        main { push() }
    "#;
    reports(
        program,
        expect![[r#"
        × no value is named `crat`
           ╭─[puzzle.grid:3:14]
         3 │ rule push { [crat, '.'] -> [_, crat] }
           ·              ──┬─
           ·                ╰── not declared
           ╰────
          help: did you mean `crate`?
    "#]],
    );
}

#[test]
fn misspelt_bundled_program() {
    let program = r#"
        extends "sokobon"
    "#;
    reports(
        program,
        expect![[r#"
        × no bundled program is named `sokobon`
           ╭─[puzzle.grid:1:9]
         1 │ extends "sokobon"
           ·         ─────────
           ╰────
          help: did you mean `sokoban`?
    "#]],
    );
}

#[test]
fn misspelt_type() {
    let program = r"
        fn twice(p: piont) -> point { p * 2 }
        main { print(twice(east)) }
    ";
    reports(
        program,
        expect![[r#"
        × no type is named `piont`
           ╭─[puzzle.grid:1:13]
         1 │ fn twice(p: piont) -> point { p * 2 }
           ·             ──┬──
           ·               ╰── not a type
           ╰────
          help: did you mean `point`?
    "#]],
    );
}

#[test]
fn misspelt_setting() {
    let program = r#"
        param steps = 1
        main { print(steps) }
        test with step = 4 -> "4"
    "#;
    reports(
        program,
        expect![[r#"
        × no param or input is named `step`
           ╭─[puzzle.grid:3:11]
         3 │ test with step = 4 -> "4"
           ·           ────
           ╰────
          help: did you mean `steps`?
    "#]],
    );
}

#[test]
fn misspelt_color() {
    let program = r##"
        board = grid("#")
        colors { '#' = "grean" }
    "##;
    reports(
        program,
        expect![[r#"
        × "grean" is not a colour
           ╭─[puzzle.grid:2:16]
         2 │ colors { '#' = "grean" }
           ·                ───────
           ╰────
          help: did you mean "green"?
    "#]],
    );
}

#[test]
fn declared_twice() {
    let program = r"
        fn area(w: int) -> int { w * w }
        fn area(w: int, h: int) -> int { w * h }
        main { print(area(2)) }
    ";
    reports(
        program,
        expect![[r#"
        × `area` is declared twice
           ╭─[puzzle.grid:2:4]
         1 │ fn area(w: int) -> int { w * w }
           ·    ──┬─
           ·      ╰── first declared here
         2 │ fn area(w: int, h: int) -> int { w * h }
           ·    ──┬─
           ·      ╰── declared again
           ╰────
          help: a name means one function, rule or move, whatever its parameters: rename one
    "#]],
    );
}

#[test]
fn rule_without_brackets() {
    let program = r#"
        board = grid("o.")
        rule fall { "o." -> ".o" }
        main { fall }
    "#;
    reports(
        program,
        expect![[r#"
        × no value is named `fall`
           ╭─[puzzle.grid:3:8]
         3 │ main { fall }
           ·        ──┬─
           ·          ╰── not declared
           ╰────
          help: to call the rule of that name, write `fall()`
    "#]],
    );
}

#[test]
fn rule_as_method() {
    let program = r#"
        board = grid("o.")
        rule fall { "o." -> ".o" }
        main { board.fall() }
    "#;
    reports(
        program,
        expect![[r#"
        × `fall` is a rule, so it cannot follow a `.`
           ╭─[puzzle.grid:3:14]
         3 │ main { board.fall() }
           ·              ────
           ╰────
          help: call it by itself, as in `fall()`
    "#]],
    );
}

#[test]
fn here_outside_an_arm() {
    let program = r#"
        board = grid("o.")
        fn depth() -> int { here.y }
        score { 'o' -> depth() }
    "#;
    reports(
        program,
        expect![[r#"
        × `here` means nothing outside a match
           ╭─[puzzle.grid:2:21]
         2 │ fn depth() -> int { here.y }
           ·                     ────
           ╰────
          help: an arm's guard and effect know it; a `fn` can take it as a parameter
    "#]],
    );
}

#[test]
fn around_outside_an_arm() {
    let program = r#"
        board = grid("*.")
        main { print(around('*')) }
    "#;
    reports(
        program,
        expect![[r#"
        × `around` means nothing outside an arm
           ╭─[puzzle.grid:2:14]
         2 │ main { print(around('*')) }
           ·              ───────────
           ╰────
          help: elsewhere, write `count(q for q in board.neighbours(p, compass) if board[q] == …)`
    "#]],
    );
}

#[test]
fn score_not_declared() {
    let program = r"
        move tap key 't' { score += 1 }
    ";
    reports(
        program,
        expect![[r#"
        × the built-in `score` cannot be assigned
           ╭─[puzzle.grid:1:20]
         1 │ move tap key 't' { score += 1 }
           ·                    ─────
           ╰────
          help: declare a variable with `var score = …`
    "#]],
    );
}
