//! `grid play`, for programs with `fill`.

use super::playing::{play, play_program, start};
use super::terminal::{DOWN, LEFT, RIGHT, Terminal, UP};
use crate::support::{Folder, run};

const DELETE: &str = "\x1b[3~";
const BACKSPACE: &str = "\x7f";
const SHIFT_RIGHT: &str = "\x1b[1;2C";

/// Its one solution is 123, 231, 312.
const LATIN: &str = r#"board = grid("1..\n.3.\n...")
fill '.' with '1'..='3'
win when all(distinct(row) for row in board.rows()) and
    all(distinct(board.column(x)) for x in 0..3)"#;

/// Its one solution is `.###.`.
const STRIP: &str = r#"board = filled(5, 1, '.')
fill '.' with ".#"
win when board.row(0).runs('#') == [3] and board[(0, 0)] == board[(4, 0)]"#;

fn in_colour(folder: &Folder, args: &[&str]) -> Terminal {
    let mut command = folder.command(&[&["play"], args].concat());
    command.env_remove("NO_COLOR").env("COLORTERM", "truecolor");
    let mut terminal = Terminal::start(command, 80, 24);
    terminal.wait_for("0 moves");
    terminal
}

/// The ink and the paper at a column and row.
fn colors_at(terminal: &Terminal, (column, row): (usize, usize)) -> (vt100::Color, vt100::Color) {
    let cell = terminal.screen().cell(row as u16, column as u16).unwrap();
    (cell.fgcolor(), cell.bgcolor())
}

#[test]
fn keys_fill_the_cells_and_the_moves_that_are_printed_win() {
    let folder = Folder::new();
    let mut terminal = play_program(&folder, LATIN);
    terminal.wait_for("1 [.] .").wait_for("7 to fill").wait_for("1/2/3/click/enter fill");
    terminal.press(&["2", RIGHT, "3", DOWN].concat()).wait_for("1  2' 3'").wait_for("5 to fill");
    terminal.press(&["1", DOWN, "2", LEFT, "1", LEFT, "3", UP, "2"].concat());
    let (status, moves) = terminal.wait_for("won in 7 moves").press("q").finish();
    let replay = format!("input moves: text\n{LATIN}\nmain {{ play(moves); print(board, won) }}");
    assert_eq!((status, run(&replay, &moves).output()), (0, "123\n231\n312 true\n"));
}

#[test]
fn a_given_cannot_be_changed() {
    let folder = Folder::new();
    let mut terminal = play_program(&folder, LATIN);
    terminal.press(&[LEFT, "2", DELETE].concat()).wait_for("is given").wait_for("[1] .  .");
    terminal.press(RIGHT).press("7").wait_for("`7` is no value of this cell");
    assert_eq!(terminal.press("q").finish(), (0, String::new()));
}

#[test]
fn entries_are_erased_undone_redone_and_restarted() {
    let folder = Folder::new();
    let mut terminal = play_program(&folder, LATIN);
    terminal.press("z").wait_for("nothing to undo");
    for (moves, key) in (2..).step_by(2).zip([DELETE, BACKSPACE, ".", "0", " "]) {
        terminal.press("2").wait_for("1 [2] .").press(key).wait_for(&format!("{moves} moves"));
        terminal.wait_for("1 [.] .");
    }
    terminal.press("z").wait_for("1 [2] .").press("r").wait_for("  0 moves").wait_for("1 [.] .");
    terminal.press("y").wait_for("1 [2] .").press("3y").wait_for("nothing to redo");
    terminal.press("z").wait_for("1 [2] .").wait_for("1 move");
}

#[test]
fn a_broken_rule_has_its_cells_marked_and_its_line_shown() {
    let folder = Folder::new();
    let mut terminal = play_program(&folder, LATIN);
    terminal.press("1").wait_for("breaks p.grid:3: distinct(row)").wait_for("!1 [1]!.");
    terminal.press("3").wait_for("breaks p.grid:4: distinct(board.column(x)), for x = 1");
    terminal.wait_for(". !3  .").wait_for("1 rule broken");
    terminal.press("2").wait_for("3 moves");
    assert!(!terminal.screen().contents().contains(['!']), "{}", terminal.screen().contents());
}

#[test]
fn givens_that_break_a_rule_are_marked_at_once() {
    let folder = Folder::new();
    let mut terminal = play_program(&folder, &LATIN.replace("1..", "1.1"));
    terminal.wait_for("breaks p.grid:3").press("h").wait_for("this puzzle has no solution");
}

#[test]
fn in_colour_a_given_an_entry_and_a_fault_each_look_different() {
    let folder = Folder::new();
    folder.write("p.grid", LATIN);
    let mut terminal = in_colour(&folder, &["p.grid"]);
    terminal.press(&[DOWN, RIGHT, "1", DOWN, LEFT].concat()).wait_for("1 move").wait_for("[ ]");
    let given = terminal.find("3 ");
    terminal.wait_until("the cursor below the given", |screen| {
        let rows = || screen.rows(0, 80);
        rows().position(|row| row.contains("[ ]")).is_some_and(|row| row > given.1)
            && rows().any(|row| row.chars().nth(given.0 - 1) == Some('['))
    });
    let entry = (given.0 + 8, given.1);
    assert_eq!(terminal.screen().cell(entry.1 as u16, entry.0 as u16).unwrap().contents(), "1");
    let before = [given, entry].map(|place| colors_at(&terminal, place));
    assert!(before[0].0 != before[1].0 && before[0].1 != before[1].1, "{before:?}");
    terminal.press("3").wait_for("broken");
    assert_ne!(colors_at(&terminal, given).1, before[0].1);
    assert_eq!(colors_at(&terminal, entry), before[1]);
}

#[test]
fn hints_alone_win_and_mark_the_cells_of_their_rules() {
    let folder = Folder::new();
    let mut terminal = play_program(&folder, LATIN);
    terminal.press("h").wait_for("h again enters it").wait_for("(.)");
    terminal.press("h").wait_for("1 move");
    for _ in 0..6 {
        terminal.press("h").wait_for("h again enters it").press("h");
        terminal.wait_until("no hint", |screen| !screen.contents().contains("h again"));
    }
    terminal.wait_for("won in 7 moves").wait_for("1  2' 3'").wait_for("3' 1' 2'");
}

#[test]
fn after_a_wrong_entry_the_hint_points_at_it() {
    let folder = Folder::new();
    let mut terminal = play_program(&folder, LATIN);
    terminal.press(&[DOWN, DOWN, RIGHT, "1", UP, UP, LEFT, "2", "h"].concat());
    terminal.wait_for("the entry at (2, 2) is wrong").wait_for(".  . [1]");
    terminal.press("h").wait_for("3 moves").wait_for(".  . [.]").wait_for("1  2' .");
}

#[test]
fn with_several_solutions_there_may_be_no_hint() {
    let folder = Folder::new();
    let mut terminal = play_program(&folder, &LATIN.replace("1..\\n.3.", "...\\n..."));
    terminal.press("h").wait_for("no cell is forced");
}

#[test]
fn a_known_blank_is_an_entry_and_can_break_a_rule() {
    let folder = Folder::new();
    let mut terminal = play_program(&folder, STRIP);
    terminal.press("x").wait_for("[×] .  .").press(" ").wait_for("[.] .  .");
    terminal.press(&[RIGHT, RIGHT, "."].concat()).wait_for("[×]").wait_for("breaks p.grid:3");
    terminal.press("#").wait_for(".  . [#] .  .").press("z").wait_for("[×]");
    terminal.press("h").wait_for("the entry at (2, 0) is wrong");
}

#[test]
fn clicks_go_through_the_values_and_a_drag_is_one_move() {
    let folder = Folder::new();
    let mut terminal = play_program(&folder, STRIP);
    let (left, row) = terminal.find("[.]");
    let cell = |x: usize| (left + 1 + 3 * x, row);
    terminal.click(cell(4)).wait_for(". [#]").click(cell(4)).wait_for(". [×]");
    terminal.click(cell(4)).wait_for(".  .  .  . [.]");
    terminal.drag(2, cell(4), cell(4)).wait_for(". [×]");
    terminal.drag(0, cell(0), cell(1)).wait_for("!# [#] .  . !×").wait_for("5 moves");
    terminal.press("z").wait_for(". [.] .  .  ×");
    // It passes over the cell that is marked.
    terminal.drag(0, cell(3), cell(4)).wait_for(".  .  . [#] ×");
    terminal.drag(0, cell(2), cell(1)).wait_for("won in 6 moves");
}

#[test]
fn shift_and_an_arrow_take_an_entry_along() {
    let folder = Folder::new();
    let mut terminal = play_program(&folder, STRIP);
    terminal.press(&[RIGHT, "\r", SHIFT_RIGHT, SHIFT_RIGHT].concat()).wait_for("won in 3 moves");
}

#[test]
fn numbers_of_two_digits_are_typed_or_clicked() {
    let folder = Folder::new();
    let program = "board = filled(3, 1, 0)\nfill 0 with 1..=16\nwin when sum(board.cells()) == 35";
    let mut terminal = play_program(&folder, program);
    terminal.press("1").wait_for("[1]").press("0").wait_for("[10]").wait_for("1 move ");
    terminal.press("17").wait_for("[7]").press("zz").wait_for("[10]");
    let (left, row) = terminal.find("[10]");
    // The first click only moves the cursor.
    terminal.click((left + 5, row)).wait_for("10' [.]");
    let sixteen = terminal.find("16 erase");
    terminal.wait_for("1 move ").click(sixteen).wait_for("[16]");
    terminal.press(RIGHT).press("9").wait_for("won in 3 moves");
}

#[test]
fn a_value_takes_its_key_from_a_command() {
    let folder = Folder::new();
    let program = "board = grid(\"..\")\nfill '.' with \"ZQ\"\nwin when distinct(board.cells())";
    let mut terminal = play_program(&folder, program);
    terminal.wait_for("u undo").wait_for("ctrl-d quit");
    terminal.press(&["z", RIGHT, "q"].concat()).wait_for("won in 2 moves");
}

#[test]
fn corners_follow_their_edges_and_the_cursor_traces_a_loop() {
    let folder = Folder::new();
    let mut terminal = play(&folder, &["slitherlink", "-i", "33"]);
    terminal.press(&["#", RIGHT, "#", DOWN].concat()).wait_for("╺━━━━━━━╸");
    terminal.press(&[LEFT, UP, " "].concat()).wait_for("[×]").wait_for("3 moves");
    terminal.press("zz").wait_for("╺━━━╸   ·").press("y").wait_for("2 moves");
    terminal.press(&[LEFT, DOWN, "#", RIGHT, "#", RIGHT, "#", UP, "#"].concat());
    terminal.wait_for("won in 6 moves").wait_for("┃ 3   3 ┃");
}

#[test]
fn hints_alone_win_a_puzzle_on_edges_and_lead_to_the_next_level() {
    let folder = Folder::new();
    let mut terminal = play(&folder, &["slitherlink"]);
    for moves in 1.. {
        terminal.press("h").wait_for("h again enters it");
        terminal.press("h").wait_for(&format!("   {moves} move"));
        if terminal.screen().contents().contains("won in") {
            break;
        }
    }
    terminal.press("\r").wait_for("level 2 of 4");
}

#[test]
fn a_wrong_edge_is_pointed_at_and_never_its_corner() {
    let folder = Folder::new();
    let mut terminal = play(&folder, &["slitherlink", "-i", "33"]);
    terminal.press("h").wait_for("h again enters it").press("\x1b");
    terminal.wait_until("no hint", |screen| !screen.contents().contains("h again"));
    let (column, row) = terminal.find("3 ");
    terminal.click((column + 2, row)).wait_for("1 move");
    terminal.press("h").wait_for("the entry at (2, 1) is wrong");
}

#[test]
fn entries_and_known_blanks_outlive_a_change_to_the_rules() {
    let folder = Folder::new();
    let mut terminal = play(folder.write("p.grid", STRIP), &["p.grid", "--watch"]);
    terminal.press(&["x", RIGHT, "#"].concat()).wait_for("× [#]");
    folder.write("p.grid", STRIP.replace("==", "!=").replace("!= [3]", "== [1]"));
    terminal.wait_for("replayed 2 moves").wait_for("[×] #");
    terminal.press("z").wait_for("[×] .").press("z").wait_for("[.] .");
}

#[test]
fn the_repl_plays_on_from_a_board_that_is_partly_filled() {
    let folder = Folder::new();
    let mut terminal = start(folder.write("p.grid", LATIN), &["repl", "p.grid"]);
    terminal.wait_for("> ").press("put((1, 0), '1')\r").wait_for("true").press(":play\r");
    terminal.wait_for("6 to fill").wait_for("breaks p.grid:3");
    terminal.press("2").wait_for("1 [2] .").press("z").wait_for("!1 [1]");
}

#[test]
fn without_rules_the_cells_can_still_be_filled() {
    let folder = Folder::new();
    let mut terminal = start(&folder, &["repl"]);
    terminal.wait_for("> ").press("board = grid(\"..\"); fill '.' with \"ab\"\r");
    terminal.wait_for("\n. .").press(":play\r").wait_for("2 to fill");
    terminal.press("a").wait_for("[a] .").press("h").wait_for("hints need a `win when`");
}

#[test]
fn cages_and_areas_are_told_apart_without_colour() {
    let folder = Folder::new();
    let marks = "marks { areas = grid(\"aab\\naab\\naab\"); cages = grid(\"abb\\nacd\\nacd\") }";
    let mut terminal = play_program(&folder, &format!("{LATIN}\n{marks}"));
    terminal.wait_for("┃ 1 │[.]╏ . ┃").wait_for("┃ . │ 3 ┃ . ┃");
}
