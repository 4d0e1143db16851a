//! What a Python programmer writes.

use expect_test::expect;

use super::reports;

#[test]
fn assignment_declares() {
    let program = r"
        main {
            total = 0
            for n in 1..=3 { total += n }
            print(total)
        }
    ";
    reports(
        program,
        expect![[r#"
        × no variable is named `total`
           ╭─[puzzle.grid:2:5]
         2 │     total = 0
           ·     ─────
           ╰────
          help: declare a variable with `var total = …`
    "#]],
    );
}

#[test]
fn true_and_none() {
    let program = r"
        main {
            var done = False
            var best = None
            print(done, best)
        }
    ";
    reports(
        program,
        expect![[r#"
        × no value is named `False`
           ╭─[puzzle.grid:2:16]
         2 │     var done = False
           ·                ──┬──
           ·                  ╰── not declared
           ╰────
          help: write `false`
        × no value is named `None`
           ╭─[puzzle.grid:3:16]
         3 │     var best = None
           ·                ──┬─
           ·                  ╰── not declared
           ╰────
          help: there is no null: use a value that cannot occur, such as -1, or an empty list
    "#]],
    );
}

#[test]
fn range() {
    let program = r"
        main {
            for i in range(10) { print(i) }
        }
    ";
    reports(
        program,
        expect![[r#"
        × no rule or function is named `range`
           ╭─[puzzle.grid:2:14]
         2 │     for i in range(10) { print(i) }
           ·              ──┬──
           ·                ╰── not declared
           ╰────
          help: write `0..n`, or `1..=n` to take in the end
    "#]],
    );
}

#[test]
fn str() {
    let program = r#"
        main { print("row " + str(1)) }
    "#;
    reports(
        program,
        expect![[r#"
        × no rule or function is named `str`
           ╭─[puzzle.grid:1:23]
         1 │ main { print("row " + str(1)) }
           ·                       ─┬─
           ·                        ╰── not declared
           ╰────
          help: write `text(x)`, or `"{x}"`
    "#]],
    );
}

#[test]
fn text_plus_int() {
    let program = r#"
        main {
            let row = 3
            print("row " + row)
        }
    "#;
    reports(
        program,
        expect![[r#"
        × cannot add an `int` to a `text`
           ╭─[puzzle.grid:3:11]
         3 │     print("row " + row)
           ·           ───┬──   ─┬─
           ·              │      ╰── an `int`
           ·              ╰── a `text`
           ╰────
          help: put it in the text, as in `"… {row}"`, or write `text(row)`
    "#]],
    );
}

#[test]
fn text_for_char() {
    let program = r#"
        board = filled(3, 3, '.')
        main {
            board[(0, 0)] = "x"
            if board[(1, 1)] == "." { print(board.count("x")) }
        }
    "#;
    reports(
        program,
        expect![[r#"
            × `board[(0, 0)]` must be a `char`, but this is a `text`
               ╭─[puzzle.grid:3:21]
             3 │     board[(0, 0)] = "x"
               ·                     ─┬─
               ·                      ╰── a `text`
               ╰────
              help: a char has single quotes: `'x'`
            × cannot compare a `char` with a `text`
               ╭─[puzzle.grid:4:8]
             4 │     if board[(1, 1)] == "." { print(board.count("x")) }
               ·        ──────┬──────    ─┬─
               ·              │           ╰── a `text`
               ·              ╰── a `char`
               ╰────
              help: a char has single quotes: `'.'`
        "#]],
    );
}

#[test]
fn block_scope() {
    let program = r#"
        input n: int
        main {
            if n > 0 { let word = "up" } else { let word = "down" }
            print(word)
        }
    "#;
    reports(
        program,
        expect![[r#"
        × no value is named `word`
           ╭─[puzzle.grid:4:11]
         4 │     print(word)
           ·           ──┬─
           ·             ╰── not declared
           ╰────
          help: the `word` above lasts only to the end of its block: declare it before the block
    "#]],
    );
}

#[test]
fn return_without_type() {
    let program = r"
        fn double(n: int) { return n * 2 }
        main { print(double(2)) }
    ";
    reports(
        program,
        expect![[r#"
        × `double` gives nothing, but this returns a value
           ╭─[puzzle.grid:1:28]
         1 │ fn double(n: int) { return n * 2 }
           ·                            ─────
           ╰────
          help: declare what it gives, as in `fn double(…) -> int`
    "#]],
    );
}

#[test]
fn or_of_values() {
    let program = r#"
        input keys: line
        main {
            for c in keys {
                if c == 'u' or 'd' { print("vertical") }
            }
        }
    "#;
    reports(
        program,
        expect![[r#"
        × each side of `or` must be a `bool`, but this is a `char`
           ╭─[puzzle.grid:4:24]
         4 │         if c == 'u' or 'd' { print("vertical") }
           ·                        ───
           ╰────
          help: write `c in ['u', 'd']`
    "#]],
    );
}

#[test]
fn module_prefix() {
    let program = r"
        main { print(math.gcd(4, 6), math.sqrt(9)) }
    ";
    reports(
        program,
        expect![[r#"
        × no value is named `math`
           ╭─[puzzle.grid:1:14]
         1 │ main { print(math.gcd(4, 6), math.sqrt(9)) }
           ·              ──┬─
           ·                ╰── not declared
           ╰────
          help: there are no modules: call a built-in by its name alone, and see `grid doc` for them all
    "#]],
    );
}
