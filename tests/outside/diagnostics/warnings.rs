//! What runs, but is most likely not what was meant.

use expect_test::expect;

use super::reports;

#[test]
fn unused_declarations() {
    let program = r"
        param speed = 2
        let walls = ['#']
        fn helper() -> int { helper() }
        main { print(1) }
    ";
    reports(
        program,
        expect![[r#"
        ⚠ `param speed` is never used
           ╭─[puzzle.grid:1:7]
         1 │ param speed = 2
           ·       ─────
           ╰────
          help: remove it, or name it `_speed` to keep it
        ⚠ `let walls` is never used
           ╭─[puzzle.grid:2:5]
         2 │ let walls = ['#']
           ·     ─────
           ╰────
          help: remove it, or name it `_walls` to keep it
        ⚠ `fn helper` is never used
           ╭─[puzzle.grid:3:4]
         3 │ fn helper() -> int { helper() }
           ·    ──────
           ╰────
          help: remove it, or name it `_helper` to keep it
    "#]],
    );
}

#[test]
fn arm_overtaken() {
    let program = r#"
        board = grid("./")
        piece ball at (0, 0)
        rule fall {
            ball on _ -> { ball.pos += south }
            ball on '/' -> { ball.pos += southwest }
        }
        main { settle fall() }
    "#;
    reports(
        program,
        expect![[r#"
        ⚠ this arm can never fire: an earlier one takes all its matches
           ╭─[puzzle.grid:5:5]
         4 │     ball on _ -> { ball.pos += south }
           ·     ────┬────
           ·         ╰── this matches first
         5 │     ball on '/' -> { ball.pos += southwest }
           ·     ─────┬─────
           ·          ╰── never reached
           ╰────
          help: put the more particular arm first, or give the earlier one a guard
    "#]],
    );
}

#[test]
fn char_outside_the_input() {
    let program = r#"
        input platform: grid of "O#."
        board = platform
        score { 'o' -> 1 }
    "#;
    reports(
        program,
        expect![[r#"
        ⚠ this pattern can never match
           ╭─[puzzle.grid:3:9]
         1 │ input platform: grid of "O#."
           ·       ────┬───
           ·           ╰── this input does not allow it, and nothing writes it
         2 │ board = platform
         3 │ score { 'o' -> 1 }
           ·         ─┬─
           ·          ╰── no cell holds this
           ╰────
          help: correct the char, or add it to the input's `of`
    "#]],
    );
}

#[test]
fn case_after_blank() {
    let program = r#"
        input n: int
        main {
            print(match n { _ -> "many"; 1 -> "one" })
        }
    "#;
    reports(
        program,
        expect![[r#"
        ⚠ this case can never match: `_` comes before it
           ╭─[puzzle.grid:3:39]
         3 │     print(match n { _ -> "many"; 1 -> "one" })
           ·                          ───┬──       ──┬──
           ·                             │           ╰── never reached
           ·                             ╰── this takes all the rest
           ╰────
          help: put `_` last
    "#]],
    );
}

#[test]
fn arms_that_can_all_fire_are_left_alone() {
    let program = r#"
        input level: grid of "ab."
        board = level
        rule r {
            'a' if here.x > 0 -> 'x'
            'a' -> 'y'
            'x' | 'y' -> '.'
            ['b', _] -> [_, 'a']
            ['b', '.'] -> ['.', _]
        }
        score { "ab" -> 1; "ab" along south -> 2 }
        main { r() }
    "#;
    reports(program, expect![""]);
}

#[test]
fn a_for_loop_that_is_meant_as_a_queue() {
    let program = r"
        main {
            var q = [1]
            for x in q { q.push(x + 1) }
            for x in q[..] { q.push(x) }
        }
    ";
    reports(
        program,
        expect![[r#"
        ⚠ this `for` walks `q` as it was, and never meets what is added
           ╭─[puzzle.grid:3:18]
         3 │     for x in q { q.push(x + 1) }
           ·              ┬   ──────┬──────
           ·              │         ╰── added here
           ·              ╰── read once, before the loop
           ╰────
          help: for a queue, write `var i = 0; while i < len(q) { let x = q[i]; i += 1; … }`; to walk only the old items, write `for x in q[..]`
    "#]],
    );
}

#[test]
fn a_count_in_a_regular_expression() {
    reports(
        r#"main { print(matches("aaa", "a{3}"), matches("aaa", "a{{3}}")) }"#,
        expect![[r#"
            ⚠ `{3}` puts the number in the text, and repeats nothing
               ╭─[puzzle.grid:1:32]
             1 │ main { print(matches("aaa", "a{3}"), matches("aaa", "a{{3}}")) }
               ·                                ─
               ╰────
              help: for the regular expression's own braces, write `{{3}}`
        "#]],
    );
}
