//! `level`s, `--level`, and the range of a `param`.

use crate::support::{Folder, grid, run, run_with};

const WALK: &str = r##"input path: grid of "@.é"
board = path
rule step { "@." -> ".@" }
move go key 'g' { require step() }
win when board[(board.width() - 1, 0)] == '@'
main { print(board.width()) }
level "Short" "@."
level "Long way" """
    @...
    é...
    """
level "Drawn badly" """
    @..
    é?.
    """
level "1" "\u{40}.\né!"
"##;

const PICK: &str = "input sizes: [int]
param level: int in 1..=len(sizes) = 2
main { print(sizes[level - 1]) }";

fn with_level(program: &str, level: &str) -> crate::support::Outcome {
    run_with(program, "", &["--level", level])
}

#[test]
fn a_level_is_given_by_its_number_or_its_title() {
    for (level, width) in [("1", "2\n"), ("2", "4\n"), ("Long way", "4\n"), ("long WAY", "4\n")] {
        assert_eq!(with_level(WALK, level).output(), width);
    }
    let solved = Folder::new().write("w.grid", WALK).grid(&["solve", "w.grid", "--level", "2"]);
    assert_eq!(solved.output(), "3\nggg\n");
    assert_eq!(run(WALK, "@....").output(), "5\n");
}

#[test]
fn a_level_that_is_not_there_is_a_mistake_on_the_command_line() {
    let mistakes = [
        (with_level(WALK, "5"), "the levels are 1 \"Short\", 2 \"Long way\""),
        (with_level(WALK, "0"), "there is no level 0: the program has 4 levels"),
        (with_level(WALK, "Long wya"), "did you mean \"Long way\"?"),
        (with_level("main { }", "1"), "the program has no levels"),
        (with_level(PICK, "Short"), "expected a level's number"),
        (run_with(WALK, "", &["--level", "1", "-i", "@"]), "another input is given"),
    ];
    for (outcome, words) in mistakes {
        assert!(outcome.status == 2 && outcome.stderr.contains(words), "{outcome:?}");
    }
}

#[test]
fn an_error_in_a_level_points_into_the_program() {
    for (level, place) in [("3", "[puzzle.grid:14:6]"), ("4", "[puzzle.grid:16:22]")] {
        let outcome = with_level(WALK, level);
        assert!(outcome.error().contains(place), "{outcome:?}");
    }
    let failing = WALK.replace("print(board.width())", "fail \"here\" at (2, 1)");
    assert!(with_level(&failing, "2").error().contains("[puzzle.grid:10:7]"));
    let by_line = run_with(WALK, "", &["--level", "3", "--each-line"]);
    assert!(by_line.error().contains("[puzzle.grid:14:6]"), "{by_line:?}");
}

#[test]
fn a_variant_has_the_levels_of_its_base_unless_it_declares_any() {
    let folder = Folder::new();
    folder.write("w.grid", WALK).write("same.grid", "extends \"./w.grid\"");
    folder.write("own.grid", "extends \"./w.grid\"\nlevel \"Mine\" \"@......\"");
    assert_eq!(folder.grid(&["run", "same.grid", "--level", "2"]).output(), "4\n");
    assert!(folder.grid(&["run", "same.grid", "--level", "3"]).error().contains("w.grid:14:6]"));
    assert_eq!(folder.grid(&["run", "own.grid", "--level", "1"]).output(), "7\n");
    assert_eq!(folder.grid(&["run", "own.grid", "--level", "2"]).status, 2);
}

#[test]
fn levels_that_nothing_reads_draw_a_warning() {
    let outcome = Folder::new().write("p.grid", "level \"A\" \"a\"").grid(&["check", "p.grid"]);
    assert!(outcome.status == 0 && outcome.stderr.contains("nothing reads the levels"));
}

#[test]
fn with_no_declared_level_the_param_is_set() {
    assert_eq!(run_with(PICK, "7 8 9", &["--level", "3"]).output(), "9\n");
    assert!(grid(&["solve", "sokoban", "--example", "--level", "2"]).output().starts_with("17\n"));
}

#[test]
fn a_range_holds_for_a_setting_a_test_and_the_default() {
    let beyond = run_with(PICK, "7 8 9", &["--level", "4"]);
    assert!(beyond.error().contains("there is no level 4: `level` must be in 1..=3"));
    assert!(run(PICK, "7").error().contains("[puzzle.grid:2:38]"));
    assert_eq!(run_with(PICK, "7", &["--set", "level=1"]).output(), "7\n");

    let sizes = "param size: int in [2, 4] = 2\nmain { print(size) }
test with size = 4 -> \"4\"
test with size = 3 -> fails \"3 is out of range: `size` must be in [2, 4]\"";
    Folder::new().write("p.grid", sizes).grid(&["test", "p.grid"]).output();
}

#[test]
fn a_variant_need_not_fit_what_its_base_has_for_the_play_screen() {
    let own_input = "extends \"sokoban\"\ninput map: grid\nboard = map";
    assert_eq!(run_with(own_input, "#@$.#", &["--set", "level=9"]).output(), "1 r\n");

    let table = format!("|{0}|\n|{0}|\n{1}\n\n3", " ".repeat(20), "-".repeat(22));
    let talking = "extends \"bagatelle\"
rule fall { ball on ' ' -> { print(here.y); ball.pos += south } }";
    assert_eq!(run(talking, &table).output(), "0\n1\n3\n");
    let checked = Folder::new().write("p.grid", talking).grid(&["check", "p.grid"]);
    assert!(checked.stderr.contains("the inherited `drop` is left out"), "{checked:?}");

    let needs_moves = "extends \"sokoban\"\nrule push(d: point) { player -> { print(d) } }";
    assert!(run(needs_moves, "#@$.#").error().contains("print"));
}

#[test]
fn bagatelle_takes_as_many_throws_as_it_has_slots() {
    let narrow = "extends \"bagatelle\"\nlet slots = [5, 70]";
    assert_eq!(run(narrow, "|  |\n----\n\n1 1 0").output(), "145\n");
    assert!(run(narrow, "|  |\n----\n\n2").error().contains("must be in 0..2"));
    let wide = "extends \"bagatelle\"\nlet slots = [x for x in 0..30]";
    assert_eq!(
        run(wide, &format!("|{}|\n{}\n\n25", " ".repeat(30), "-".repeat(32))).output(),
        "25\n"
    );
}

#[test]
fn space_is_written_as_a_move_without_keys() {
    let program = "var n = 0
move add key 'a' { n += 1 }
move double key ' ' { n *= 2 }
win when n == 12
lose when n > 12
main { print(solve().moves, play(\"a a double() double\").made, n) }";
    let output = run(program, "").output().replace("a double() a", "a a a");
    assert_eq!(output, "a a a double() double() 4 8\n");

    let mixed = "var n = 0\nmove add(k in [1, 10]) keys \"a \" { n += k }
win when n == 20\nlose when n > 20\nmain { print(solve().moves); play(\"a add(10) a\"); print(n) }";
    assert_eq!(run(mixed, "").output(), "add(10) add(10)\n12\n");
}
