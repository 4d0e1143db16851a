//! `fill` in a session.

use super::LATIN;
use crate::support::Folder;

const PAIR: &str =
    "board = grid(\".x.\")\nfill '.' with \"ab\"\nwin when distinct(board.cells())\n";

/// The last lines that `entries` print, after those of [`PAIR`].
#[track_caller]
fn ends_with(entries: &str, end: &str) {
    let outcome = Folder::new().piped(&[], format!("{PAIR}{entries}"));
    assert!(outcome.output().ends_with(end), "{outcome:?}");
}

#[test]
fn open_cells_outlast_entries_and_undo() {
    ends_with("put((0, 0), 'a')\nlet n = 1\nfn f() { }\nput((0, 0), 'b')", "true\nbx.\n");
    ends_with("put((0, 0), 'a')\nput((2, 0), 'b')", "true\naxb\nwon\n");
    ends_with("put((0, 0), 'a')\nput((2, 0), 'b')\n:undo\nput((0, 0), '.')", "true\n.x.\n");
    ends_with("board[(1, 0)] = '.'\nwin when true\nput((1, 0), 'a')", "false\n");
}

#[test]
fn another_fill_starts_again() {
    ends_with("put((0, 0), 'a')\nfill '.' with \"abc\"\nlen(solutions(9))", ".x.\n6\n");
    ends_with("fill 'x' with \"y\"\nput((1, 0), 'y')", "true\n.y.\n");
    ends_with(
        "let letters = \"ab\"\nfill '.' with letters\nlet letters = \"abcd\"\nlen(solutions(99))",
        "12\n",
    );
}

#[test]
fn solve_fills_what_is_blank_and_leaves_the_position() {
    ends_with("put((0, 0), 'b')\n:solve\nboard", "bxa\nbx.\n");
    ends_with("put((0, 0), 'b')\nboard[(1, 0)] = 'a'\n:solve", "no solution\n");
}

#[test]
fn doc_shows_the_fill_as_it_is_written() {
    let outcome = Folder::new().piped(&[], format!("{PAIR}:doc fill"));
    assert!(outcome.output().contains("fill '.' with \"ab\""), "{outcome:?}");
}

#[test]
fn a_fill_may_wait_for_its_rules() {
    let outcome = Folder::new().piped(
        &[],
        "board = grid(\".\")\nfill '.' with \"a\"\nsolutions(1)\nwin when true\n:solve",
    );
    assert!(
        outcome.stderr.contains("nothing to solve for") && outcome.stdout.ends_with("a\n"),
        "{outcome:?}"
    );
}

#[test]
fn a_saved_variant_solves_as_the_session_does() {
    let folder = Folder::new();
    let entries =
        "win when base.won and board[(0, 1)] == 'c'\nput((1, 1), 'b')\n:run\n:save mine.grid";
    folder
        .write("latin.grid", LATIN)
        .piped(&["repl", "latin.grid", "-i", "abc......"], entries)
        .output();
    assert_eq!(
        folder.grid(&["solve", "mine.grid", "--example", "--unique"]).output(),
        "abc\ncab\nbca\n"
    );
    folder.grid(&["test", "mine.grid"]).output();
}
