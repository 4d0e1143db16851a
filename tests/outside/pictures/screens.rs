//! Hexagons, marks and discs, as the terminal shows them.

use vt100::Color;

use super::playing::start;
use super::terminal::Terminal;
use crate::support::Folder;

const PUT: &str = "move put(p in board.points()) { board[p] = '#' }";

fn plain(folder: &Folder, program: &str) -> Terminal {
    let mut terminal =
        start(folder.write("p.grid", format!("{program}\n{PUT}")), &["play", "p.grid"]);
    terminal.wait_for("0 moves");
    terminal
}

fn colored(folder: &Folder, args: &[&str], rows: u16) -> Terminal {
    let mut command = folder.command(args);
    command.env("COLORTERM", "truecolor");
    Terminal::start(command, 80, rows)
}

/// Checks that these lines show one below another, with their indents.
#[track_caller]
fn assert_shows(terminal: &Terminal, lines: &[&str]) {
    let rows: Vec<String> = terminal.screen().rows(0, 80).collect();
    let shows = |rows: &[String], column: usize| {
        rows.iter().zip(lines).all(|(row, line)| row.trim_end() == " ".repeat(column) + line)
    };
    let is_there = rows.windows(lines.len()).any(|rows| (0..80).any(|column| shows(rows, column)));
    assert!(is_there, "{}", rows.join("\n"));
}

#[test]
fn areas_labels_and_margins_frame_the_board_and_a_click_finds_its_cell() {
    let folder = Folder::new();
    let marks = r#"areas = grid("aab\ncab"); labels = [(2, 0): 12]
        left = [[1, 2], []]; right = ["世界", "\u{7}"]; top = [[3], [], [4, 5]]; bottom = ["x", "y", "z"]"#;
    let mut terminal = plain(&folder, &format!("board = grid(\"ABC\\nDEF\")\nmarks {{ {marks} }}"));
    assert_shows(
        &terminal,
        &[
            "              4",
            "      3       5",
            "    ┏━━━━━━━┳12━┓",
            "1 2 ┃ A  [B]┃ C ┃ 世界",
            "    ┣━━━┓   ┃   ┃",
            "    ┃ D ┃ E ┃ F ┃ \\u{7}",
            "    ┗━━━┻━━━┻━━━┛",
            "      x   y   z",
        ],
    );
    let cell = terminal.find("F");
    assert_eq!(terminal.click(cell).wait_for("[#]").press("q").finish(), (0, "put(2, 1)".into()));
}

#[test]
fn edges_are_lines_that_can_be_clicked() {
    let folder = Folder::new();
    let program = "board = grid(\"###  \\n#2 1 \\n     \")\nmarks { edges = true }";
    let mut terminal = plain(&folder, program);
    assert_shows(&terminal, &["┏━━━╸   ·", "┃ 2[ ]1", "·   ·   ·"]);
    let (column, row) = terminal.find("2[");
    terminal.click((column, row + 1)).wait_for("[━]").click((column + 6, row)).wait_for("[┃]");
    assert_eq!(terminal.press("q").finish(), (0, "put(1, 2) put(4, 1)".into()));
}

#[test]
fn margins_stay_in_sight_while_the_board_scrolls() {
    let folder = Folder::new();
    let board = "board = filled(60, 60, '.')\nmarks { left = 100..160; top = 200..260 }";
    let mut terminal = plain(&folder, board);
    let (column, row) = terminal.find("[.]");
    assert_eq!((terminal.find("229").0, terminal.find("129").1), (column, row));
}

#[test]
fn hexagons_are_a_honeycomb_and_a_click_finds_its_cell() {
    let folder = Folder::new();
    let mut terminal = plain(&folder, "board = hex(grid(\"AB\\nCD\\nE \")).holes(' ')");
    assert_shows(
        &terminal,
        &[
            " ╱ ╲ ╱ ╲",
            "│ A │ B │",
            " ╲ ╱ ╲ ╱ ╲",
            "  │[C]│ D │",
            "   ╲ ╱ ╲ ╱",
            "    │ E │",
            "     ╲ ╱",
        ],
    );
    let cell = terminal.find("E");
    assert_eq!(terminal.click(cell).wait_for("[#]").press("q").finish(), (0, "put(0, 2)".into()));
}

#[test]
fn hexagons_in_colour_are_staggered_and_clicked_at_every_size() {
    let folder = Folder::new();
    let program = "board = hex(grid(\"AB.\\n...\\n.J.\"))\npiece bee at (0, 2) facing (0, 1)";
    folder.write("p.grid", format!("{program}\n{PUT}"));
    for rows in [9, 12, 15, 24] {
        let mut terminal = colored(&folder, &["play", "p.grid"], rows);
        let [a, b, j] = ["A", "B", "J"].map(|letter| terminal.find(letter));
        assert_eq!(j.0 - b.0, b.0 - a.0, "two rows down is one cell to the right");
        assert_eq!(terminal.find("↘").1, j.1);
        assert_eq!(
            terminal.click(j).wait_for("1 move").press("q").finish(),
            (0, "put(1, 2)".into())
        );
    }
}

#[test]
fn the_view_follows_a_piece_over_a_hex_plane() {
    let folder = Folder::new();
    let program = "board = plane(hex(grid(\"#\")), '.')\npiece Ant at (0, 0)\n\
                   move leap key 'l' { Ant.pos += (0, 300); board[Ant.pos + east] = 'K' }";
    let mut terminal = start(folder.write("p.grid", program), &["play", "p.grid"]);
    terminal.wait_for("0 moves").press("l").wait_for("1 move").wait_for("A K");
}

#[test]
fn a_disc_is_round_at_every_size() {
    let folder = Folder::new();
    let red = Color::Rgb(255, 0, 0);
    folder.write(
        "p.grid",
        "board = grid(\"O..\\n...\\n...\")\ncolors { 'O' = \"red\" }\nmove wait key 'w' { }",
    );
    for rows in [7, 10, 13, 24] {
        let mut terminal = colored(&folder, &["play", "p.grid"], rows);
        let screen = terminal.wait_for("0 moves").screen();
        let mut cells =
            (0..rows).flat_map(|row| (0..80).filter_map(move |column| screen.cell(row, column)));
        let corner = cells.find(|cell| cell.bgcolor() == red || cell.fgcolor() == red).unwrap();
        assert!(
            "●▗▘▛▟▄▀".contains(corner.contents()) && corner.has_contents(),
            "{rows}: {corner:?}"
        );
    }
}

#[test]
fn each_level_has_its_own_marks() {
    let folder = Folder::new();
    let program =
        "param level = 1\nboard = filled(level, 1, '.')\nmarks { right = [\"room {level}\"] }";
    plain(&folder, program).wait_for("room 1").press("n").wait_for("room 2");
}

#[test]
fn the_repl_draws_marks_once_they_are_declared() {
    let folder = Folder::new();
    let mut terminal = start(&folder, &["repl"]);
    terminal.wait_for(">").press("board = grid(\"ab\")\r").wait_for("a b");
    terminal.press("marks { right = [6 * 7] }\r").wait_for("a b  42");
    terminal.press("board[(0, 0)] = 'c'\r").wait_for("c b  42");
}
