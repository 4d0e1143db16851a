//! `--watch`: what a terminal shows as files are saved.

use std::fs;

use rexpect::process::Signal;

use super::playing::{play, start};
use super::terminal::Terminal;
use crate::support::{Folder, grid};

const COUNTER: &str = "\
board = grid(\".\")
var n = 0
move one key 'a' { require n < 9; n += 1 }
move add(k in 2..=3) { n += k }
score { _ -> n }
";

/// As many editors do it: by renaming another file.
fn save(folder: &Folder, name: &str, text: &str) {
    fs::rename(folder.write("draft", text).path("draft"), folder.path(name)).unwrap();
}

fn stop(terminal: &mut Terminal) {
    assert_eq!(terminal.signal(Signal::SIGINT).finish().0, 130);
}

#[test]
fn a_run_follows_the_program_its_base_and_its_input() {
    let folder = Folder::new();
    let base = "input n: int\nlet k = 2\nmain { print(\"got\", n * k) }";
    folder
        .write("lib/base.grid", base)
        .write("p.grid", "extends \"lib/base.grid\"")
        .write("in", "3");
    let mut terminal = start(&folder, &["run", "p.grid", "in", "--watch"]);
    terminal.wait_for("got 6").wait_for("waiting for a change");
    folder.write("in", "4");
    terminal.wait_for("got 8");
    save(&folder, "lib/base.grid", &base.replace('2', "5"));
    terminal.wait_for("got 20");
    save(&folder, "p.grid", "extends \"lib/base.grid\"\nlet k = oops");
    terminal.wait_for("`oops`");
    save(&folder, "p.grid", "extends \"lib/base.grid\"\nlet k = 7");
    stop(terminal.wait_for("got 28"));
}

#[test]
fn a_file_is_followed_through_a_link_and_before_it_exists() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("not/yet/real.grid", folder.path("p.grid")).unwrap();
    let mut terminal = start(&folder, &["run", "p.grid", "--watch"]);
    terminal.wait_for("no such file").wait_for("waiting");
    folder.write("not/yet/real.grid", "main { print(\"first\") }");
    terminal.wait_for("first");
    save(&folder, "not/yet/real.grid", "main { print(\"second\") }");
    stop(terminal.wait_for("second"));
}

#[test]
fn a_change_ends_an_endless_run_and_piped_input_is_kept() {
    let folder = Folder::new();
    folder.write(
        "p.grid",
        "input n: int\nmain { print(\"began\", n); while n > 0 { random(0..9) } }",
    );
    let command = folder.shell("exec \"$0\" run p.grid --watch <<END\n21\nEND");
    let mut terminal = Terminal::start(command, 80, 24);
    terminal.wait_for("began 21");
    save(&folder, "p.grid", "input n: int\nmain { print(\"twice is\", 2 * n) }");
    stop(terminal.wait_for("twice is 42"));
}

#[test]
fn tests_take_in_a_new_program_and_a_solution_is_sought_again() {
    let folder = Folder::new();
    folder.write("a.grid", format!("{COUNTER}win when n == 1\ntest -> \"0\""));
    let mut tests = start(&folder, &["test", "--watch"]);
    let mut solver = start(&folder, &["solve", "a.grid", "--watch"]);
    tests.wait_for("a.grid: 1 passed");
    solver.wait_for("1\na\n");
    save(&folder, "b.grid", "main { print(1) }\ntest -> \"2\"");
    stop(tests.wait_for("in all: 1 passed, 1 failed"));
    save(&folder, "a.grid", &format!("{COUNTER}win when n == 6"));
    stop(solver.wait_for("2\nadd(3) add(3)"));
}

#[test]
fn there_must_be_a_file_to_watch() {
    for args in [&["run", "robot", "-i", "FG", "--watch"][..], &["test", "--bundled", "--watch"]] {
        let outcome = grid(args);
        assert!(outcome.status == 2 && outcome.stderr.contains("no file to watch"), "{outcome:?}");
    }
}

#[test]
fn a_game_is_replayed_as_far_as_the_new_rules_allow() {
    let folder = Folder::new();
    let mut terminal = play(folder.write("p.grid", COUNTER), &["p.grid", "--watch"]);
    terminal.press("aa\t").wait_for("> one").press("\x1b[B\r").wait_for("score 4");
    terminal.press("a").wait_for("score 5");
    save(&folder, "p.grid", &COUNTER.replace("n += k", "n += 3 * k"));
    terminal.wait_for("replayed 4 moves").wait_for("score 9");
    save(&folder, "p.grid", &COUNTER.replace("n < 9", "n < 1"));
    terminal.wait_for("replayed 1 of 4 moves: `a` is not legal now").wait_for("score 1");
    save(&folder, "p.grid", &COUNTER.replace("n < 9", "n < oops"));
    terminal.wait_for("`oops`").wait_for("waiting for a change");
    // Nothing was played in between, so every move is back.
    save(&folder, "p.grid", COUNTER);
    terminal.wait_for("replayed 4 moves").wait_for("score 5");
    terminal.press("z").wait_for("score 4");
    save(&folder, "p.grid", COUNTER);
    terminal.wait_for("replayed 3 moves");
    assert_eq!(terminal.press("q").finish(), (0, "a a add(2)".into()));
}

#[test]
fn a_game_stays_on_its_level_and_can_be_left_at_a_mistake() {
    let program = |levels: &str| format!("extends \"sokoban\"\nlevel \"One\" \"#@$.#\"\n{levels}");
    let (folder, two) = (Folder::new(), "level \"Two\" \"#@  $.#\"");
    let mut terminal = play(folder.write("p.grid", program(two)), &["p.grid", "--watch"]);
    terminal
        .press("r")
        .wait_for("won")
        .press("\r")
        .wait_for("2 of 2: Two")
        .press("r")
        .wait_for("1 move");
    save(&folder, "p.grid", &program(&format!("level \"New\" \"#@ $.#\"\n{two}")));
    terminal.wait_for("3 of 3: Two").wait_for("replayed 1 move");
    save(&folder, "p.grid", &program(""));
    terminal.wait_for("1 of 1: One").wait_for("0 moves");
    save(&folder, "p.grid", &program("oops"));
    let (status, left) = terminal.wait_for("waiting for a change").press("q").finish();
    assert!(status == 1 && left.contains("p.grid:3:"), "{left}");
}
