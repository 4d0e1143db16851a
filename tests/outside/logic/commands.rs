//! `grid solve`, `grid run` and `grid generate` on a program with `fill`.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::LATIN;
use crate::support::{Folder, Outcome};

const ONE: &str = "abcb.....";
const TWO: &str = "abc......";
/// No rule is broken yet, but the top right cell can hold nothing.
const NONE: &str = "ab...c...";
const SOLUTIONS: [&str; 2] = ["abc\nbca\ncab\n", "abc\ncab\nbca\n"];

fn folder() -> Folder {
    let folder = Folder::new();
    let small = "input file: text\nboard = read_sudoku(file)[0]\nfill '.' with '1'..='4'\n\
                 win when all(distinct(line) for line in board.rows() + board.columns())";
    let count = "input goal: int\nvar n = 0\nmove two key 'a' { n += 2 }\nwin when n == goal\nlose when n > goal";
    folder.write("latin.grid", LATIN).write("small.grid", small).write("count.grid", count);
    folder
}

fn solve(givens: &str, options: &[&str]) -> Outcome {
    folder().grid(&[&["solve", "latin.grid", "-i", givens], options].concat())
}

fn quiet(status: i32, stdout: &str) -> Outcome {
    Outcome { status, stdout: stdout.into(), stderr: String::new() }
}

fn boards(outcome: &Outcome) -> BTreeSet<&str> {
    outcome.stdout.split("--\n").collect()
}

fn records(outcome: &Outcome) -> Vec<Value> {
    outcome.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn solve_and_run_print_a_solution_and_say_if_there_are_others() {
    for command in ["solve", "run"] {
        let on = |givens| folder().grid(&[command, "latin.grid", "-i", givens]);
        assert_eq!(on(ONE), quiet(0, SOLUTIONS[0]));
        assert_eq!(on(NONE), quiet(if command == "solve" { 3 } else { 0 }, "no solution\n"));
        let several = on(TWO);
        assert!(SOLUTIONS.contains(&several.output()));
        assert!(several.stderr.contains("several solutions: (0, 1) is '"), "{several:?}");
    }
}

#[test]
fn a_rule_that_the_givens_break_is_named() {
    for command in ["solve", "run"] {
        let Outcome { stdout, stderr, .. } =
            folder().grid(&[command, "latin.grid", "-i", "...b.b..."]);
        assert_eq!(stdout, "no solution\n");
        for part in
            ["the givens break this rule", "latin.grid:6:", "distinct(line)", "(0, 1)", "(2, 1)"]
        {
            assert!(stderr.contains(part), "{stderr}");
        }
        assert!(!stderr.contains("(1, 1)"), "{stderr}");
    }
}

#[test]
fn the_bundled_sudoku_names_its_size_to_a_smaller_puzzle() {
    let outcome = folder().grid(&["solve", "sudoku", "-i", "1000 0020 0300 0004"]);
    let label = outcome.stderr.lines().skip_while(|line| !line.contains("width() == 9")).nth(1);
    assert!(label.is_some_and(|it| it.contains('─')) && outcome.status == 3, "{outcome:?}");
}

#[test]
fn count_prints_the_number() {
    assert_eq!(solve(".........", &["--count"]), quiet(0, "12\n"));
    assert_eq!(solve(".........", &["--count", "--limit", "5"]), quiet(0, "5\n"));
    assert_eq!(solve(NONE, &["--count"]), quiet(3, "0\n"));
}

#[test]
fn all_prints_each() {
    assert_eq!(boards(&solve(TWO, &["--all"])), SOLUTIONS.into());
    assert_eq!(boards(&solve(".........", &["--all"])).len(), 12);
    assert_eq!(boards(&solve(".........", &["--all", "--limit", "3"])).len(), 3);
    assert_eq!(solve(ONE, &["--all"]), quiet(0, SOLUTIONS[0]));
    assert_eq!(solve(NONE, &["--all"]), quiet(3, "no solution\n"));
}

#[test]
fn unique_fails_with_two_solutions() {
    assert_eq!(solve(ONE, &["--unique"]), quiet(0, SOLUTIONS[0]));
    assert_eq!(solve(NONE, &["--unique"]), quiet(3, "no solution\n"));
    let several = solve(TWO, &["--unique"]);
    assert_eq!((several.status, boards(&several)), (4, SOLUTIONS.into()));
}

#[test]
fn each_line_gives_the_greatest_status_and_names_its_lines() {
    let lines =
        |input: &str, flag| folder().piped(&["solve", "latin.grid", "--each-line", flag], input);
    assert_eq!(lines(&format!("{ONE}\n\n{TWO}\n"), "--count"), quiet(0, "1\n2\n"));
    assert_eq!(lines(&format!("{NONE}\n{ONE}"), "--count"), quiet(3, "0\n1\n"));
    let failed = lines(&format!("ab\n{ONE}"), "--unique");
    assert_eq!((failed.status, &*failed.stdout), (1, SOLUTIONS[0]));
    assert!(failed.stderr.contains("line 1 of"), "{failed:?}");
    let several = lines(&format!("{NONE}\n{TWO}\n{ONE}"), "--unique");
    assert!(several.status == 4 && several.stderr.contains("line 2 of"), "{several:?}");
}

#[test]
fn each_line_passes_over_what_holds_no_puzzle() {
    let solution = "1234\n2143\n3412\n4321\n";
    for command in ["solve", "run"] {
        let lines = |input| folder().piped(&[command, "small.grid", "--each-line"], input);
        let file = "# mine\nGrid 01\n.234214334124321\n\nGrid 02\n1234214334124...\n";
        assert_eq!(lines(file), quiet(0, &solution.repeat(2)));
        assert!(lines("# mine\nnothing").error().contains("there is no Sudoku"));
        assert!(lines(".234214334124321\n.23421433412432").error().contains(":2:1]"));
    }
}

#[test]
fn threads_give_what_one_thread_gives() {
    let folder = folder();
    // It prints, and has a rule that is left to the interpreter.
    let slow = "extends \"./latin.grid\"\nstart { print(board.count('.')) }\n\
                win when base.won and suppose { board[(0, 0)] = board[(2, 2)]; board.count('a') > 0 }";
    let lines = [ONE, TWO, "", NONE, "ab", "aa.......", ONE]
        .map(|line| format!("{line}\n"))
        .concat()
        .repeat(90);
    folder.write("slow.grid", slow).write("lines.txt", lines);
    let [one, many] = ["1", "4"].map(|threads| {
        folder.grid(&[
            "solve",
            "slow.grid",
            "lines.txt",
            "--each-line",
            "--unique",
            "--threads",
            threads,
        ])
    });
    assert_eq!((one.status, one.stdout.matches("no solution").count()), (4, 180));
    assert_eq!(
        one.stderr.matches("may be very slow").count(),
        1,
        "a warning shows once: {}",
        one.stderr
    );
    assert_eq!(one, many);
}

#[test]
fn each_line_serves_moves_too() {
    let outcome = folder().piped(&["solve", "count.grid", "--each-line"], "4\n\n3\n2\n");
    assert_eq!(outcome, quiet(3, "2\naa\nno solution\n1\na\n"));
}

#[test]
fn json_holds_the_boards_and_the_count() {
    let [first, second] = SOLUTIONS.map(str::trim_end);
    let facts = |givens, options: &[&str]| {
        let outcome = solve(givens, &[options, &["--json"]].concat());
        let [record] = &records(&outcome)[..] else { panic!("{outcome:?}") };
        assert!(record["type"] == "solutions" && outcome.stderr.is_empty());
        let mut boards = record["boards"].as_array().unwrap().clone();
        boards.sort_by_key(Value::to_string);
        json!([
            outcome.status,
            record["count"],
            record["complete"],
            boards,
            record["remark"].is_object()
        ])
    };
    assert_eq!(facts(ONE, &[]), json!([0, 1, true, [first], false]));
    assert_eq!(facts(TWO, &["--all"]), json!([0, 2, true, [first, second], false]));
    assert_eq!(facts(TWO, &["--unique"]), json!([4, 2, false, [first, second], true]));
    assert_eq!(facts(TWO, &["--count", "--limit", "1"]), json!([0, 1, false, [], false]));
    assert_eq!(facts("aa.......", &[]), json!([3, 0, true, [], true]));
    let lines = records(&solve(&format!("{ONE}\n\n{ONE}"), &["--each-line", "--json"]));
    assert_eq!(Vec::from_iter(lines.iter().map(|record| &record["line"])), [1, 3]);
}

#[test]
fn levels_tell_how_many_solutions_each_has() {
    let folder = folder();
    let levels = format!("level \"Fair\" \"{ONE}\"\nlevel \"Loose\" \"{TWO}\"\n");
    folder.write("levels.grid", format!("{LATIN}{levels}"));
    let table = "level  title  solutions\n    1  Fair   one\n    2  Loose  several\n";
    assert_eq!(folder.grid(&["solve", "levels.grid", "--levels"]), quiet(0, table));
    assert_eq!(folder.grid(&["solve", "levels.grid", "--levels", "--unique"]), quiet(4, table));
    folder.write(
        "levels.grid",
        format!("{LATIN}{levels}level \"Tight\" \"{NONE}\"\nlevel \"Short\" \"a\""),
    );
    let outcome = folder.grid(&["solve", "levels.grid", "--levels", "--json"]);
    let solutions = Vec::from_iter(records(&outcome).iter().map(|it| it["solutions"].clone()));
    assert_eq!((outcome.status, json!(solutions)), (3, json!(["one", "several", "none", null])));
}

#[test]
fn a_solution_is_drawn_and_traced() {
    let folder = folder();
    let draw =
        |command, givens, file| folder.grid(&[command, "latin.grid", "-i", givens, "--png", file]);
    draw("solve", ONE, "solved.png").output();
    draw("run", ONE, "run.png").output();
    draw("solve", "abcc.....", "other.png").output();
    let [solved, run, other] =
        ["solved.png", "run.png", "other.png"].map(|it| std::fs::read(folder.path(it)).unwrap());
    assert!(solved == run && solved != other);
    assert_eq!(draw("solve", NONE, "none.png").status, 3);
    assert!(!folder.path("none.png").exists());
    let trace = solve(ONE, &["--trace"]).stderr;
    assert!(trace.contains("step 5") && !trace.contains("step 6"), "{trace}");
}

#[test]
fn generate_prints_a_puzzle_with_one_solution() {
    let (folder, mut puzzles) = (folder(), BTreeSet::new());
    for seed in ["1", "2", "3", "4"] {
        let puzzle = folder.grid(&["generate", "latin.grid", "--seed", seed]).output().to_owned();
        let again =
            folder.grid(&["generate", "latin.grid", "--seed", seed, "--json", "--png", "p.png"]);
        assert_eq!(records(&again)[0]["board"], puzzle.trim_end());
        assert_eq!(solve(&puzzle.replace('\n', ""), &["--count"]), quiet(0, "1\n"));
        assert!(puzzle.contains('.') && folder.path("p.png").exists());
        puzzles.insert(puzzle);
    }
    assert!(puzzles.len() > 1);
    folder.write("never.grid", "extends \"./latin.grid\"\nfill '.' with \"ab\"");
    assert_eq!(
        folder.grid(&["generate", "never.grid", "-i", "a........"]),
        quiet(3, "no solution\n")
    );
}

#[test]
fn an_option_that_makes_no_sense_is_a_usage_error() {
    for (words, message) in [
        ("solve count.grid -i 4 --count", "`--count` is for logic puzzles"),
        ("solve count.grid -i 4 --levels --unique", "`--unique` is for logic puzzles"),
        ("generate count.grid", "has no `fill`"),
        ("solve latin.grid --example --max-states 5", "this program has a `fill`"),
        ("solve latin.grid --example --limit 5", "--count|--all"),
        ("solve latin.grid --example --count --all", "cannot be used with"),
        ("solve latin.grid --example --count --unique", "cannot be used with"),
        ("solve latin.grid --example --each-line --png p.png", "draw one run"),
    ] {
        let outcome = folder().grid(&Vec::from_iter(words.split(' ')));
        assert!(outcome.status == 2 && outcome.stderr.contains(message), "{words}: {outcome:?}");
    }
}

#[test]
fn the_other_commands_know_fill() {
    let folder = folder();
    assert!(
        folder
            .grid(&["doc", "latin.grid"])
            .output()
            .contains("Open cells\n    fill '.' with \"abc\"")
    );
    assert_eq!(
        folder.piped(&["fmt", "-"], "fill  -1   with[1,2]").output(),
        "fill -1 with [1, 2]\n"
    );
    folder.grid(&["new", "mine", "--from", "./latin.grid"]).output();
    let suggested =
        std::fs::read_to_string(folder.path("mine.grid")).unwrap().replace("//     ", "");
    assert!(suggested.contains("\nwin when base.won and"));
    folder.write("mine.grid", suggested).grid(&["test", "mine.grid"]).output();
}
