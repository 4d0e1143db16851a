//! `grid test`.

use expect_test::expect;

use super::{done, folder, whole};
use crate::support::Folder;

fn tested(program: &str) -> String {
    whole(Folder::new().write("puzzle.grid", program).grid(&["test"]))
}

#[test]
fn with_no_argument_it_takes_the_programs_here() {
    let folder = folder();
    folder.write("deeper/broken.grid", "?").write("notes.txt", "?");
    let expected = "count.grid: no tests\ndouble.grid: 1 passed\nin all: 1 passed\n";
    assert_eq!(folder.grid(&["test"]), done(expected));
    expect![[r#"
        -- standard error
        × there is no `.grid` file in this folder
          help: name the programs to test, or try `grid test --bundled`
        -- status 1
    "#]]
    .assert_eq(&whole(Folder::new().grid(&["test"])));
}

#[test]
fn a_broken_program_fails_the_command_and_the_others_still_run() {
    let folder = folder();
    folder.write("broken.grid", "main { print(x) }");
    expect![[r#"
        double.grid: 1 passed
        in all: 1 passed; 1 program not run
        -- standard error
        × no value is named `x`
           ╭─[broken.grid:1:14]
         1 │ main { print(x) }
           ·              ┬
           ·              ╰── not declared
           ╰────
          help: declare it with `let x = …`, or write `"x"` for a text
        -- status 1
    "#]]
    .assert_eq(&whole(folder.grid(&["test", "broken.grid", "double.grid"])));
}

#[test]
fn trailing_white_space_is_not_compared_but_leading_is() {
    let program = "input t: line\nmain { print(t + \"  \"); print(\"\") }\n";
    assert_eq!(
        tested(&format!("{program}test \"a\" -> \"a\"")),
        "puzzle.grid: 1 passed\n-- status 0\n"
    );
    assert!(tested(&format!("{program}test \"a\" -> \" a\"")).ends_with("1 failed\n-- status 1\n"));
}

#[test]
fn cells_that_differ_are_marked() {
    let program = r##"main { print("#..#\n.🙂x\n\u{1b}...\nextra") }
test -> """
    #.o#
    .🙂y
    ....
    """"##;
    expect![[r#"
        × test 1 printed something else
           ╭─[puzzle.grid:2:1]
         2 │ test -> """
           · ────
           ╰────
            │ expected  │ actual
          1 │ #.o#      │ #..#
            │   ^       │   ^
          2 │ .🙂y      │ .🙂x
            │    ^      │    ^
          3 │ ....      │ \u{1b}...
            │ ^         │ ^^^^^^
          4 │ (no line) │ extra
            │           │ ^^^^^

        puzzle.grid: 0 passed, 1 failed
        -- status 1
    "#]]
    .assert_eq(&tested(program));
}

#[test]
fn a_large_output_shows_a_window_at_its_first_difference() {
    let picture = vec![".".repeat(200); 100].join("\n");
    let program = format!(
        "main {{ print(filled(200, 100, '.').stamp(grid(\"x\"), (120, 97))) }}\n\
         test -> \"\"\"\n{picture}\n\"\"\""
    );
    let report = tested(&program);
    let lines: Vec<_> = report.lines().skip_while(|line| !line.contains("98 │")).collect();
    expect![[r#"
           98 │ ............................................ │ .....x......................................
              │      ^                                       │      ^
           99 │ ............................................ │ ............................................
          100 │ ............................................ │ ............................................
          lines 71 to 100 of 100, columns 116 to 159 of 200; 1 differing line in all

        puzzle.grid: 0 passed, 1 failed
        -- status 1"#]].assert_eq(&lines.join("\n"));
}

#[test]
fn every_way_to_fail_is_told_apart() {
    let program = r#"input n: int
main { if n == 0 { fail "zero" }; print(n) }
test "0" -> fails "zer"
test "0" -> "0"
test "1" -> fails "zero"
test "0" -> fails "one""#;
    expect![[r#"
        × test 2 ended in an error
           ╭─[puzzle.grid:4:1]
         4 │ test "0" -> "0"
           · ────
           ╰────
          × zero
             ╭─[puzzle.grid:2:20]
           2 │ main { if n == 0 { fail "zero" }; print(n) }
             ·                    ───────────
             ╰────

        × test 3 should fail with "zero", but ran to its end
           ╭─[puzzle.grid:5:1]
         5 │ test "1" -> fails "zero"
           · ────
           ╰────

        × test 4 failed, but not with "one"
           ╭─[puzzle.grid:6:1]
         6 │ test "0" -> fails "one"
           · ────
           ╰────
          × zero
             ╭─[puzzle.grid:2:20]
           2 │ main { if n == 0 { fail "zero" }; print(n) }
             ·                    ───────────
             ╰────

        puzzle.grid: 1 passed, 3 failed
        -- status 1
    "#]]
    .assert_eq(&tested(program));
}
