//! What a C programmer writes.

use expect_test::expect;

use super::reports;

#[test]
fn int_as_condition() {
    let program = r"
        main {
            var n = 3
            while n { n -= 1 }
        }
    ";
    reports(
        program,
        expect![[r#"
        × a condition must be a `bool`, but this is an `int`
           ╭─[puzzle.grid:3:11]
         3 │     while n { n -= 1 }
           ·           ┬
           ·           ╰── an `int`
           ╰────
          help: compare it, as in `n != 0`
    "#]],
    );
}

#[test]
fn printf() {
    let program = r#"
        main { printf("%d\n", 3) }
    "#;
    reports(
        program,
        expect![[r#"
        × no rule or function is named `printf`
           ╭─[puzzle.grid:1:8]
         1 │ main { printf("%d\n", 3) }
           ·        ───┬──
           ·           ╰── not declared
           ╰────
          help: write `print`, with values in the text itself: `print("row {y}")`
    "#]],
    );
}

#[test]
fn char_arithmetic() {
    let program = r"
        input digits: line
        main { print(digits[0] - '0') }
    ";
    reports(
        program,
        expect![[r#"
        × cannot subtract a `char` from a `char`
           ╭─[puzzle.grid:2:14]
         2 │ main { print(digits[0] - '0') }
           ·              ────┬────   ─┬─
           ·                  │        ╰── a `char`
           ·                  ╰── a `char`
           ╰────
          help: `int(c)` is a digit's value, `code(c)` a char's number, and `char(n)` the way back
    "#]],
    );
}

#[test]
fn length_field() {
    let program = r"
        input xs: [int]
        main { print(xs.length) }
    ";
    reports(
        program,
        expect![[r#"
        × a `[int]` has no field `length`
           ╭─[puzzle.grid:2:17]
         2 │ main { print(xs.length) }
           ·                 ───┬──
           ·                    ╰── no such field
           ╰────
          help: write `xs.len()`
    "#]],
    );
}

#[test]
fn return_from_main() {
    let program = r"
        main { return 0 }
    ";
    reports(
        program,
        expect![[r#"
        × `main` gives nothing, but this returns a value
           ╭─[puzzle.grid:1:15]
         1 │ main { return 0 }
           ·               ─
           ╰────
          help: `print` shows a value, and `fail "why"` ends the run with an error
    "#]],
    );
}

#[test]
fn break_in_match() {
    let program = r#"
        input n: int
        main {
            match n {
                1 -> { print("one"); break }
                default -> print("many")
            }
        }
    "#;
    reports(
        program,
        expect![[r#"
        × this `break` is in no loop
           ╭─[puzzle.grid:4:30]
         4 │         1 -> { print("one"); break }
           ·                              ─────
           ╰────
          help: it works in `for`, `while`, `repeat`, `settle` and `loops`; a `match` needs none
        × no value is named `default`
           ╭─[puzzle.grid:5:9]
         5 │         default -> print("many")
           ·         ───────
           ╰────
          help: the case that fits anything is `_`
    "#]],
    );
}

#[test]
fn string_type() {
    let program = r#"
        fn greet(name: string) { print("hello {name}") }
        main { greet("you") }
    "#;
    reports(
        program,
        expect![[r#"
        × no type is named `string`
           ╭─[puzzle.grid:1:16]
         1 │ fn greet(name: string) { print("hello {name}") }
           ·                ───┬──
           ·                   ╰── not a type
           ╰────
          help: write `text`
    "#]],
    );
}

#[test]
fn parameter_assigned() {
    let program = r"
        fn halve(n: int) -> int {
            n = n / 2
            n
        }
        main { print(halve(4)) }
    ";
    reports(
        program,
        expect![[r#"
        × `n` cannot be changed: it is a parameter
           ╭─[puzzle.grid:2:5]
         1 │ fn halve(n: int) -> int {
           ·          ┬
           ·          ╰── declared here
         2 │     n = n / 2
           ·     ┬
           ·     ╰── changed here
           ╰────
          help: change a copy of it: `var n = n`; the caller sees only what is returned
    "#]],
    );
}

#[test]
fn main_as_a_function() {
    let program = r#"
        fn main() { print("hello") }
    "#;
    reports(
        program,
        expect![[r#"
        × a `fn` named `main` is never run
           ╭─[puzzle.grid:1:4]
         1 │ fn main() { print("hello") }
           ·    ────
           ╰────
          help: write `main { … }`, with no `fn` and no `()`
    "#]],
    );
}
