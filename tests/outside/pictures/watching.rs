//! `grid play` for programs without moves, and `--animate`.

use super::BEAD;
use super::playing::start;
use crate::support::Folder;

#[test]
fn steps_runs_and_restarts() {
    let folder = Folder::new();
    let mut terminal = start(folder.write("p.grid", BEAD), &["play", "p.grid", "-i", "o...."]);
    terminal.wait_for("paused").wait_for("step 0").wait_for("o . . . .");
    terminal.press("\r\r").wait_for("step 2").wait_for(". . o . .");
    terminal.press("r").wait_for("step 0").wait_for("o . . . .");
    terminal.press(" ").wait_for("finished: 4").wait_for(". . . . o");
    assert_eq!(terminal.press("q").finish(), (0, "4".into()));
}

#[test]
fn changes_speed_pauses_and_leaves_in_the_middle() {
    let folder = Folder::new();
    let mut terminal =
        start(&folder, &["play", "life", "-i", "3o!", "--set", "generations=1000000000"]);
    terminal.wait_for("10 a second").press("-").wait_for(" 5 a second");
    terminal.press("++++ ").wait_for("100 a second").wait_for("space pause");
    terminal.wait_until("a later step", |screen| !screen.contents().contains("step 0"));
    terminal.press(" ").wait_for("paused");
    assert_eq!(terminal.press("q").finish(), (0, String::new()));
}

#[test]
fn a_failure_of_the_program_is_reported_after_the_screen() {
    let folder = Folder::new();
    folder.write("p.grid", BEAD.replace("print(settle roll())", "roll(); fail \"derailed\""));
    let mut terminal = start(&folder, &["play", "p.grid", "-i", "o."]);
    let (status, text) = terminal.wait_for("paused").press(" ").finish();
    assert!(status == 1 && text.contains("derailed"), "{text}");
}

#[test]
fn animate_draws_in_place_and_then_prints_the_output() {
    let folder = Folder::new();
    folder.write("p.grid", BEAD.replace("main {", "main { print(\"go\");"));
    let mut terminal = start(&folder, &["run", "p.grid", "-i", "o..\n.o.", "--animate"]);
    assert_eq!(terminal.finish(), (0, ". . o\n. . o\nstep 2\ngo\n2".into()));
}

#[test]
fn ctrl_c_takes_the_progress_line_away() {
    let folder = Folder::new();
    folder.write("p.grid", "main { var n = 0; while n >= 0 { n += 1 } }");
    let mut terminal = start(&folder, &["run", "p.grid"]);
    let (status, text) = terminal.wait_for("Ctrl-C stops").echo().press("\x03").finish();
    assert!(status == 130 && text.contains("interrupted") && !text.contains("running"), "{text}");
}
