//! `run`, `solve` and `check`, and where their input comes from.

use expect_test::expect;

use super::{done, folder, whole};
use crate::support::{Folder, grid};

#[test]
fn input_comes_from_a_file_an_option_a_pipe_or_the_first_test() {
    let folder = folder();
    folder.write("seven.txt", "7");
    assert_eq!(folder.grid(&["run", "double.grid", "seven.txt"]), done("14\n"));
    assert_eq!(folder.grid(&["run", "double.grid", "-i", "-4"]), done("-8\n"));
    assert_eq!(folder.piped(&["run", "double.grid"], "5\n"), done("10\n"));
    assert_eq!(folder.piped(&["run", "double.grid", "seven.txt", "-"], "5"), done("14\n10\n"));
    assert_eq!(folder.piped(&["run", "double.grid", "--example"], "5"), done("42\n"));
}

#[test]
fn a_path_alone_is_short_for_run() {
    let folder = folder();
    folder.write("bin/double", super::DOUBLE);
    assert_eq!(folder.grid(&["double.grid", "-i", "1"]), done("2\n"));
    assert_eq!(folder.grid(&["-i", "5", "double.grid"]), done("10\n"));
    assert_eq!(folder.grid(&["bin/double", "-i", "2"]), done("4\n"));
    assert_eq!(folder.grid(&["--color", "never", "double.grid", "-i", "3"]), done("6\n"));
}

#[test]
fn set_gives_params_and_inputs_and_outranks_the_example() {
    let folder = folder();
    let run = |options: &[&str]| folder.piped(&[&["run", "double.grid"], options].concat(), "junk");
    assert_eq!(run(&["--set", "n=4", "--set", "times=5", "--set", "times=3"]), done("12\n"));
    assert_eq!(run(&["--example", "--set", "times=10"]), done("210\n"));
    folder.write("echo.grid", "param word = \"\"\nmain { print(word) }");
    assert_eq!(folder.grid(&["echo.grid", "--set", "word=a=b c"]), done("a=b c\n"));
}

#[test]
fn the_seed_is_that_of_splitmix64() {
    // The top 16 bits of the published first outputs for the seeds 0 and 1,234,567.
    let folder = Folder::new();
    folder.write("draw.grid", "main { print(random(0..65536)) }");
    assert_eq!(folder.grid(&["draw.grid"]), done(&format!("{}\n", 0xe220)));
    let expected = format!("{}\n", 6_457_827_717_110_365_317_u64 >> 48);
    assert_eq!(folder.grid(&["draw.grid", "--seed", "1234567"]), done(&expected));
}

#[test]
fn several_files_go_on_after_a_failure_and_say_whose_it_is() {
    let folder = Folder::new();
    folder.write("invert.grid", "input n: int\nmain { print(12 / n) }");
    folder.write("a", "3").write("b", "0").write("d", "x").write("e", "4");
    expect![[r#"
        4
        3
        -- standard error
        × division by zero
           ╭─[invert.grid:2:14]
         2 │ main { print(12 / n) }
           ·              ──────
           ╰────
          in the run for `b`
        × cannot read `c`: there is no such file or folder
        × expected an integer for `n`, found `x`
           ╭─[d:1:1]
         1 │ x
           · ┬
           · ╰── not an integer
           ╰────
        -- status 1
    "#]]
    .assert_eq(&whole(folder.grid(&["invert.grid", "a", "b", "c", "d", "e"])));
}

#[test]
fn each_line_is_a_run_whose_errors_point_into_the_whole_file() {
    let folder = folder();
    folder.write("numbers.txt", "1\r\n2\r\n3 x\r\n4\r\n\r\n  \r\n");
    expect![[r#"
        2
        4
        8
        -- standard error
        × input is left over: `x`
           ╭─[numbers.txt:3:3]
         3 │ 3 x
           ·   ┬
           ·   ╰── nothing reads this
           ╰────
          help: the last input, `n`, is one integer
        -- status 1
    "#]]
    .assert_eq(&whole(folder.grid(&["double.grid", "--each-line", "numbers.txt"])));
    assert_eq!(folder.piped(&["run", "robot", "--each-line"], "FFG\n\nFG"), done("P\n\nU\n"));
    assert_eq!(folder.piped(&["double.grid", "--each-line"], ""), done(""));
}

#[test]
fn output_before_an_error_is_kept() {
    let folder = Folder::new();
    folder.write("late.grid", "main {\n    print(\"so far\")\n    fail \"no further\"\n}");
    expect![[r#"
        so far
        -- standard error
        × no further
           ╭─[late.grid:3:5]
         3 │     fail "no further"
           ·     ─────────────────
           ╰────
        -- status 1
    "#]]
    .assert_eq(&whole(folder.grid(&["late.grid"])));
}

#[test]
fn a_variant_finds_its_base_from_its_own_folder() {
    let folder = folder();
    folder.write("variants/triple.grid", "extends \"../double.grid\"\nparam times = 3");
    assert_eq!(folder.grid(&["variants/triple.grid", "-i", "5"]), done("15\n"));
}

#[test]
fn explain_writes_only_to_standard_error() {
    let outcome = grid(&["run", "robot", "-i", "FFG", "--explain"]);
    assert_eq!((outcome.output(), outcome.stderr.as_str()), ("P\n", "play: walker\n"));
    let outcome = grid(&["run", "robot", "-i", "FFG", "--explain", "--engine", "interp"]);
    assert!(outcome.stderr.starts_with("play: interpreter"), "{outcome:?}");
}

#[test]
fn solve_prints_the_cost_and_the_moves_or_exits_with_3() {
    let folder = folder();
    assert_eq!(folder.grid(&["solve", "count.grid", "-i", "6"]), done("3\naaa\n"));
    assert_eq!(folder.grid(&["solve", "count.grid", "-i", "0"]), done("0\n\n"));
    assert_eq!(
        whole(folder.grid(&["solve", "count.grid", "-i", "1"])),
        "no solution\n-- status 3\n"
    );
    assert_eq!(
        whole(folder.grid(&["solve", "double.grid"])),
        "no solution\n-- standard error\nnothing wins, since the program has no `win when`\n-- status 3\n"
    );
    let limited = folder.grid(&["solve", "count.grid", "-i", "999", "--max-states", "10"]);
    assert!(limited.error().contains("limit of 10 states"), "{limited:?}");
}

#[test]
fn check_reports_on_every_program_and_runs_none() {
    let folder = Folder::new();
    folder.write("idle.grid", "let spare = 1\nmain { fail \"ran\" }");
    folder.write("wrong.grid", "main {\n    print(a)\n    print(1 + true)\n}");
    assert_eq!(folder.grid(&["check", "robot", "life"]), done(""));
    assert_eq!(folder.grid(&["check", "idle.grid"]).status, 0);
    expect![[r#"
        -- standard error
        × no value is named `a`
           ╭─[wrong.grid:2:11]
         2 │     print(a)
           ·           ┬
           ·           ╰── not declared
           ╰────
          help: declare it with `let a = …`, or write `"a"` for a text
        × cannot add a `bool` to an `int`
           ╭─[wrong.grid:3:11]
         3 │     print(1 + true)
           ·           ┬   ──┬─
           ·           │     ╰── a `bool`
           ·           ╰── an `int`
           ╰────
          help: `int(true)` is 1 or 0
        × cannot read `lost.grid`: there is no such file or folder
        ⚠ `let spare` is never used
           ╭─[idle.grid:1:5]
         1 │ let spare = 1
           ·     ─────
           ╰────
          help: remove it, or name it `_spare` to keep it
        -- status 1
    "#]]
    .assert_eq(&whole(folder.grid(&["check", "wrong.grid", "lost.grid", "idle.grid"])));
}

#[test]
fn a_wrong_command_line_exits_with_2() {
    let folder = folder();
    let mistakes: [&[&str]; 12] = [
        &["robot"],
        &["run"],
        &["run", "robto"],
        &["run", "double"],
        &["run", "count.grid", "--example"],
        &["double.grid", "-i", "1", "file.txt"],
        &["double.grid", "-i", "1", "--set", "times"],
        &["double.grid", "-i", "1", "--set", "tmes=3"],
        &["double.grid", "-i", "1", "--set", "times=many"],
        &["double.grid", "-i", "1", "--threads", "0"],
        &["double.grid", "--each-line", "--gif", "a.gif"],
        &["double.grid", "--\u{1b}[2J"],
    ];
    let said = mistakes.map(|args| {
        let outcome = folder.grid(args);
        assert_eq!((outcome.status, outcome.stdout.as_str()), (2, ""), "{args:?}");
        format!("$ grid {}\n{}", args.join(" ").escape_debug(), outcome.stderr)
    });
    expect![[r#"
        $ grid robot
        error: unrecognized subcommand 'robot'

          tip: to run the bundled program, write `grid run robot`

        Usage: grid [OPTIONS] [COMMAND]

        For more information, try '--help'.

        $ grid run
        error: the following required arguments were not provided:
          <PROGRAM>

        Usage: grid run <PROGRAM> [FILE]...

        For more information, try '--help'.

        $ grid run robto
        × no bundled program is named `robto`
          help: did you mean `robot`?

        $ grid run double
        × no bundled program is named `double`
          help: for the file, write `./double.grid`

        $ grid run count.grid --example
        × `--example` runs the first test, and there is none
          help: give a file or `-i TEXT`, or add `test "input" -> "output"`

        $ grid double.grid -i 1 file.txt
        error: the argument '--input <TEXT>' cannot be used with '[FILE]...'

        Usage: grid run --input <TEXT> <PROGRAM> [FILE]...

        For more information, try '--help'.

        $ grid double.grid -i 1 --set times
        error: invalid value 'times' for '--set <NAME=VALUE>': write NAME=VALUE, as in `--set generations=4`

        For more information, try '--help'.

        $ grid double.grid -i 1 --set tmes=3
        × no param or input is named `tmes`
          help: did you mean `times`?

        $ grid double.grid -i 1 --set times=many
        × expected an integer for `times`, found `many`
           ╭─[--set times:1:1]
         1 │ many
           · ────
           ╰────

        $ grid double.grid -i 1 --threads 0
        error: invalid value '0' for '--threads <N>': expected a whole number, 1 or more

        For more information, try '--help'.

        $ grid double.grid --each-line --gif a.gif
        × `--gif` and `--png` draw one run, not those of several files or lines

        $ grid double.grid --\u{1b}[2J
        error: unexpected argument '--\u{1b}[2J' found

        Usage: grid run <PROGRAM> [FILE]...

        For more information, try '--help'.
    "#]].assert_eq(&said.join("\n"));
}

#[test]
fn a_file_that_cannot_be_read_is_named() {
    let folder = folder();
    folder.write("levels/one", "");
    let attempts: [&[&str]; 3] =
        [&["robot.grid"], &["double.grid", "levels"], &["double.grid", "no\u{1b}[2J\nfile"]];
    expect![[r#"
        -- standard error
        × cannot read `robot.grid`: there is no such file or folder
          help: for the bundled program, write just `robot`
        -- status 1
        -- standard error
        × cannot read `levels`: it is a folder
        -- status 1
        -- standard error
        × cannot read `no\u{1b}[2J\nfile`: there is no such file or folder
        -- status 1
    "#]]
    .assert_eq(&attempts.map(|args| whole(folder.grid(args))).concat());
}

#[test]
fn colour_is_off_in_a_pipe_unless_asked_for() {
    let folder = folder();
    let commands: [&[&str]; 4] = [&["run", "nothing"], &["test"], &["list"], &["--help"]];
    for args in commands {
        let has_color = |choice: &str| {
            let mut command = folder.command(&[&["--color", choice], args].concat());
            let output = command.env("NO_COLOR", "1").output().unwrap();
            [output.stdout, output.stderr].concat().contains(&0x1b)
        };
        assert_eq!(["auto", "never", "always"].map(has_color), [false, false, true], "{args:?}");
    }
}

#[test]
fn a_file_large_enough_to_be_read_in_parts() {
    let text: String = (0..1_200_000).map(|n| format!("{n:07} ")).collect();
    let folder = Folder::new();
    let program = "input all: text\nmain { print(len(all), all[2_097_144..2_097_159], all[9_599_992..9_599_999]) }";
    folder.write("p.grid", program).write("large.txt", text.trim_end());
    let outcome = folder.grid(&["run", "p.grid", "large.txt"]);
    assert_eq!(outcome.output(), "9599999 0262143 0262144 1199999\n");
}
