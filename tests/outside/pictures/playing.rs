//! `grid play`, for programs with moves.

use rexpect::process::Signal;

use super::terminal::{DOWN, LEFT, RIGHT, Terminal, UP};
use crate::support::{Folder, run};

const CORRIDORS: &str = "#######\n#@ $ .#\n#######\n\n#####\n#.$@#\n#####";

/// Without colour, so that the board can be read as text.
pub fn start(folder: &Folder, args: &[&str]) -> Terminal {
    let mut command = folder.command(args);
    command.env("NO_COLOR", "1");
    Terminal::start(command, 80, 24)
}

/// Waits for the first screen, since a key that comes before it is the shell's.
pub fn play(folder: &Folder, args: &[&str]) -> Terminal {
    let mut terminal = start(folder, &[&["play"], args].concat());
    terminal.wait_for("0 moves");
    terminal
}

pub fn play_program(folder: &Folder, program: &str) -> Terminal {
    play(folder.write("p.grid", program), &["p.grid"])
}

#[test]
fn wins_a_level_by_keys_and_arrows_and_prints_the_moves() {
    let folder = Folder::new();
    let mut terminal = play(&folder, &["sokoban", "-i", CORRIDORS]);
    terminal.wait_for("Sokoban").wait_for("# @   $   . #").wait_for("←↑↓→/urdl walk");
    terminal.press("r").wait_for("#   @ $   . #").wait_for("1 move");
    terminal.press(UP).press(RIGHT).press("R").wait_for("won in 3 moves").wait_for("@ * #");
    assert_eq!(terminal.press("lq").finish(), (0, "rrr".into()));
}

#[test]
fn undoes_redoes_and_restarts() {
    let folder = Folder::new();
    let mut terminal = play(&folder, &["sokoban", "-i", CORRIDORS]);
    terminal.press("z").wait_for("nothing to undo");
    terminal.press("rr").wait_for("@ $ . #");
    terminal.press("z").wait_for("#   @ $   . #").wait_for("1 move");
    terminal.press("y").wait_for("@ $ . #").press("y").wait_for("nothing to redo");
    terminal.wait_for("ctrl-r restart").press("\x12").wait_for("# @   $   . #").wait_for("0 moves");
    terminal.press("yl").wait_for("2 moves").press("y").wait_for("nothing to redo");
    assert_eq!(terminal.press("q").finish(), (0, "rl".into()));
}

#[test]
fn undoes_further_back_than_positions_are_kept() {
    let folder = Folder::new();
    let program =
        "board = filled(4096, 4096, '.')\nvar n = 0\nmove roll key 'a' { n = random(0..1000000) }";
    let replayed = run(&format!("{program}\nmain {{ play(\"aa\"); print(n) }}"), "");
    let mut terminal = play_program(&folder, program);
    terminal.press("aaaaaaa").wait_for("7 moves");
    terminal.press("zzzzz").wait_for(&format!("2 moves   n {}", replayed.output().trim()));
}

#[test]
fn shows_what_moves_have_paid() {
    let folder = Folder::new();
    let program = "var n = 0\nmove up key 'u' { repeat 2 { n += 1; pay(n) }; require n < 5 }";
    let mut terminal = play_program(&folder, program);
    terminal.press("u").wait_for("1 move   cost 4");
    terminal.press("uu").wait_for("2 moves   cost 12");
    terminal.press("z").wait_for("1 move   cost 4");
}

#[test]
fn changes_level() {
    let folder = Folder::new();
    let mut terminal = play(&folder, &["sokoban", "-i", CORRIDORS]);
    terminal.press("p").wait_for("there is no level 0");
    terminal.press("rrr\r").wait_for("level 2 of 2   0 moves").wait_for("# . $ @ #");
    terminal.press("n").wait_for("there is no level 3");
    terminal.press("p").wait_for("level 1 of 2   0 moves");
    assert_eq!(terminal.press("nlq").finish(), (0, "l".into()));
}

#[test]
fn the_ends_of_a_list_of_levels_are_told_and_a_faulty_level_can_be_skipped() {
    let folder = Folder::new();
    let program = "param level = 1\nlet widths = [2, 0, 4]
        board = filled(12 / widths[level - 1], 1, '.')\nmove wait key 'w' { }";
    let mut terminal = play_program(&folder, program);
    terminal.press("p").wait_for("this is the first level");
    terminal.press("n").wait_for("cannot play level 2 (again skips it)").wait_for("by zero");
    terminal.press("n").wait_for("level 3   0 moves").press("n").wait_for("this is the last level");
    terminal.press("pp").wait_for("level 1   0 moves");
}

#[test]
fn a_long_paste_is_played_to_its_end() {
    let folder = Folder::new();
    let mut terminal = play(&folder, &["sokoban", "-i", "#@  $ .#"]);
    terminal.press(&"rl".repeat(1250)).wait_for("2500 moves");
}

#[test]
fn a_level_can_be_piped_in() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(folder.shell("echo '#@$.#' | \"$0\" play sokoban"), 80, 24);
    terminal.wait_for("0 moves").press("r").wait_for("won in 1 move");
    assert_eq!(terminal.press("q").finish(), (0, "r".into()));
}

/// The terminal is not the one that controls `grid`, so closing it sends no signal.
#[cfg(target_os = "linux")]
#[test]
fn a_hang_up_that_brings_no_signal_ends_the_game_and_the_moves_are_kept() {
    use std::fs::File;
    use std::io::{Read, Write};

    use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};

    let folder = Folder::new();
    let game = [("0 moves", "rr"), ("2 moves", "")];
    for (name, opening) in [("play", None), ("repl", Some(("\x1b[?2004h", ":play\r")))] {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let mut ours = File::from(openpt(flags).unwrap());
        unlockpt(&ours).unwrap();
        let theirs = || ioctl_tiocgptpeer(&ours, flags).unwrap();
        let mut command = folder.command(&[name, "sokoban", "-i", "#@  $ .#"]);
        command.env("TERM", "xterm").stdin(theirs()).stderr(theirs());
        let stdout = if name == "play" { std::process::Stdio::piped() } else { theirs().into() };
        let child = command.stdout(stdout).spawn().unwrap();
        drop(command);
        for (awaited, keys) in opening.into_iter().chain(game) {
            let (mut shown, mut byte) = (vec![], [0]);
            while !shown.ends_with(awaited.as_bytes()) {
                ours.read_exact(&mut byte).unwrap();
                shown.extend(byte);
            }
            ours.write_all(keys.as_bytes()).unwrap();
        }
        drop(ours);
        let output = child.wait_with_output().unwrap();
        assert!(matches!(output.status.code(), Some(0 | 1)), "{output:?}");
        assert!(name == "repl" || output.stdout == b"rr\n", "{output:?}");
    }
}

#[test]
fn hints_lead_to_a_win_or_say_that_there_is_none() {
    let folder = Folder::new();
    let mut terminal = play(&folder, &["sokoban", "-i", "#######\n#.$@  #\n#######"]);
    terminal.press("rh").wait_for("hint: walk west, with 2 moves to go");
    terminal.press("h").wait_for("with 1 move to go").press("h").wait_for("won in 3 moves");

    let mut terminal = play(&folder, &["sokoban", "-i", "######\n#.@$ #\n######"]);
    terminal.press("h").wait_for("no way to win");
}

#[test]
fn a_hint_or_a_move_that_never_ends_can_be_cancelled() {
    let folder = Folder::new();
    let program = "board = grid(\"x\")\nvar n = 0\nwin when n < 0\nmove up key 'a' { n += 1 }";
    let mut terminal = play_program(&folder, program);
    terminal.press("h").wait_for("searching").press("\x1b").wait_for("cancelled");
    assert_eq!(terminal.press("aq").finish(), (0, "a".into()));

    let spin = "move spin key 's' { if n == 1 { board[(0, 0)] = 'y'; while n > 0 { n += 1 } } }";
    let program = format!("board = grid(\"x\")\nvar n = 0\nmove up key 'a' {{ n += 1 }}\n{spin}");
    let mut terminal = play_program(&folder, &program);
    terminal.press("as").wait_for("working").press("\x1b").wait_for("cancelled").wait_for(" x\n");
    assert_eq!(terminal.press("q").finish(), (0, "a".into()));
}

#[test]
fn a_vast_search_for_a_hint_gives_up_and_offers_to_go_on() {
    let folder = Folder::new();
    let mut terminal = play(&folder, &["minesweeper"]);
    terminal.press("h").wait_for("no hint in 5 seconds; h searches for 20");
    terminal.press("h").wait_for("s left; esc cancels").press("\x1b").wait_for("cancelled");
    assert_eq!(terminal.wait_for("0 moves").press("q").finish(), (0, String::new()));
}

#[test]
fn a_program_keeps_all_its_keys() {
    let folder = Folder::new();
    let program =
        "board = grid(\"x\")\nvar n = 0\nmove add(k in 0..7) keys \"qzuyrhm\" { n += k + 1 }";
    let mut terminal = play_program(&folder, program);
    terminal.wait_for("ctrl-z undo").wait_for("ctrl-d quit");
    terminal.press("qzuyrhm").wait_for("7 moves").press("\x1a").wait_for("6 moves");
    assert_eq!(terminal.press("\x04").finish(), (0, "qzuyrh".into()));
}

#[test]
fn a_point_is_chosen_by_a_click_or_by_the_cursor() {
    let folder = Folder::new();
    let mut terminal = play(&folder, &["lights-out", "-i", "OO...\nO...O\n...OO"]);
    let corner = terminal.find("O  O  .");
    terminal.click(corner).wait_for("1 move").wait_for("[.] .  .  .  .");
    terminal.press(&(RIGHT.repeat(9) + DOWN + DOWN + "\r")).wait_for("won in 2 moves");
    assert_eq!(terminal.press("q").finish(), (0, "press(0, 0) press(4, 2)".into()));
}

#[test]
fn the_right_button_makes_a_second_move_and_losing_is_told() {
    let folder = Folder::new();
    let mut terminal = play(&folder, &["minesweeper", "-i", "*.*"]);
    let (column, row) = terminal.find("# [#] #");
    terminal.drag(2, (column, row), (column, row)).wait_for("[F] #  #");
    terminal.click((column + 6, row)).wait_for("lost after 2 moves");
    assert_eq!(terminal.press("q").finish(), (0, "flag(0, 0) dig(2, 0)".into()));
}

#[test]
fn a_car_is_dragged_or_picked_up_and_aimed() {
    let folder = Folder::new();
    let mut terminal = play(&folder, &["rush-hour", "-i", "...A.\nXX.A.\n.....\n....."]);
    let (column, row) = terminal.find("A");
    terminal.drag(0, (column, row), (column, row + 2)).wait_for("1 move");
    terminal.press(&[UP, UP, LEFT, LEFT, "\r"].concat()).wait_for("(X)[X](.)(.)(.)");
    terminal.press(&(RIGHT.repeat(3) + "\r")).wait_for("won in 2 moves");
    assert_eq!(terminal.press("q").finish(), (0, "slide('A', 3, 3) slide('X', 4, 1)".into()));
}

#[test]
fn a_piece_stays_in_hand_as_the_arrows_move_it() {
    let folder = Folder::new();
    let program = "board = grid(\"....\")\npiece cart at (0, 0)
        move shove(c in every cart, d in orthogonal) { require c.pos + d in board; c.pos += d }";
    let mut terminal = play_program(&folder, program);
    let cart = terminal.find("c [.]");
    terminal.click(cart).press(RIGHT).press(RIGHT).wait_for("2 moves").wait_for("(.)[c](.)");
}

#[test]
fn a_peg_with_a_choice_of_jumps_is_asked_where_to() {
    let folder = Folder::new();
    let mut terminal = play(&folder, &["pegs", "-i", ".ooo."]);
    terminal.press("\r").wait_for("where to?").wait_for("(.) o [o] o (.)");
    terminal.press(RIGHT).wait_for(".  o  .  .  o").wait_for("no move is left");
}

#[test]
fn a_column_is_clicked() {
    let folder = Folder::new();
    let mut terminal = play(&folder, &["connect-four", "--set", "foresight=0"]);
    let (column, row) = terminal.find(".  .  .  .  .  .  .");
    terminal.click((column + 6, row)).press("7").wait_for(".  .  X  .  .  .  O");
    assert_eq!(terminal.press("q").finish(), (0, "37".into()));
}

#[test]
fn the_screen_tells_the_aim_and_the_numbers_that_moves_change() {
    let folder = Folder::new();
    let program = "/// Dig for gold. Prints nothing.\npuzzle \"Mine\"\nvar gold = 0\nvar secret = 7\nmove dig key 'd' { gold += secret }";
    let mut terminal = play_program(&folder, program);
    terminal.wait_for("Dig for gold\n").press("dd").wait_for("2 moves   gold 14\n");
}

#[test]
fn any_other_move_is_picked_from_a_list_until_none_is_left() {
    let folder = Folder::new();
    let program = "var heap = 4\nmove take(n in 1..=3) { require n <= heap; heap -= n }";
    let mut terminal = play_program(&folder, program);
    terminal.wait_for("> take(1)").press(DOWN).press("\r").wait_for("move 1 of 2");
    let item = terminal.find("take(2)");
    terminal.click(item).wait_for("no move is left");
    assert_eq!(terminal.press("q").finish(), (0, "take(2) take(2)".into()));
}

#[test]
fn the_moves_printed_replay_a_game_of_chance() {
    let folder = Folder::new();
    let program = "board = filled(1, 1, 0)
        move roll key 'a' { board[(0, 0)] = random(0..1000000) }
        move cheat key 'b' { require random(0..10) < 0 }
        score { n: _ -> n }";
    let replayed = run(&format!("{program}\nmain {{ play(\"aaa\"); print(score) }}"), "");
    let mut terminal = play_program(&folder, program);
    terminal.press("abazaba").wait_for(&format!("3 moves   score {}", replayed.output().trim()));
    assert_eq!(terminal.press("q").finish(), (0, "aaa".into()));
}

#[test]
fn a_large_board_scrolls_with_the_action_and_follows_a_resize() {
    let folder = Folder::new();
    let program = "board = filled(200, 200, '.').stamp(grid(\"Z\"), (160, 100))
        piece walker at (100, 100)
        legend { '@' = walker }
        move walk(d in orthogonal) keys \"urdl\" { walker.pos += d }";
    let mut terminal = play_program(&folder, program);
    terminal.wait_for(". @ .").wait_for("of 200 x 200 cells");
    assert!(!terminal.screen().contents().contains('Z'));
    terminal.press(&"r".repeat(59)).wait_for(". @ Z .");

    for (columns, rows) in [(40, 12), (120, 40)] {
        terminal.resize(columns, rows);
        let last_line = |screen: &vt100::Screen| screen.rows(0, columns).last().unwrap();
        terminal.wait_until("keys on the last line", |screen| last_line(screen).contains("quit"));
        assert_eq!(terminal.find("59 moves"), (usize::from(columns) - 9, 0));
        terminal.wait_for(". @ Z .");
    }
    terminal.resize(2, 2);
    assert_eq!(terminal.press("zz\x12q").finish().0, 0);
}

#[test]
fn cells_are_coloured_and_wide_chars_line_up() {
    let folder = Folder::new();
    let program =
        "board = grid(\"🙂aK\\nbcJ\")\ncolors { 'K' = \"#ff0000\" }\nmove wait key 'w' { }";
    let mut command = folder.write("p.grid", program).command(&["play", "p.grid"]);
    command.env("COLORTERM", "truecolor");
    for mut terminal in [play(&folder, &["p.grid"]), Terminal::start(command, 80, 24)] {
        let (column, row) = terminal.find("K");
        assert_eq!(terminal.find("J").0, column);
        let paper = terminal.screen().cell(row as u16, column as u16).unwrap().bgcolor();
        let is_plain = !terminal.screen().contents().contains('▀');
        assert_eq!(
            paper,
            if is_plain { vt100::Color::Default } else { vt100::Color::Rgb(255, 0, 0) }
        );
    }
}

#[test]
fn the_terminal_is_given_back_after_an_error_or_ctrl_c() {
    let folder = Folder::new();
    let program =
        "board = grid(\"x\")\nmove wait key 'w' { }\nmove trip key 't' { fail \"tripped\" }";
    let (status, text) = play_program(&folder, program).press("wwt").finish();
    assert!(status == 1 && text.starts_with("ww\n") && text.contains("tripped"), "{text}");

    let (status, text) = play_program(&folder, program).press("w\x03").finish();
    assert!(status == 130 && text.starts_with('w'), "{text}");
}

#[test]
fn the_terminal_is_given_back_before_a_signal_ends_the_game() {
    let folder = Folder::new();
    for (signal, status) in [(Signal::SIGTERM, 143), (Signal::SIGHUP, 129)] {
        assert_eq!(play(&folder, &["sokoban"]).signal(signal).finish(), (status, String::new()));
        let mut terminal = play(&folder, &["sokoban", "-i", CORRIDORS]);
        terminal.press("rl").wait_for("2 moves");
        assert_eq!(terminal.signal(signal).finish(), (status, "rl".into()));
    }
}

#[test]
fn control_chars_of_a_program_never_reach_the_terminal() {
    let folder = Folder::new();
    let program = "puzzle \"a\\u{1b}[2Jb\"\nboard = grid(\"\\u{7}x\")\nmove wait key 'w' { }";
    play_program(&folder, program).wait_for("a\\u{1b}[2Jb").wait_for("\\u{7}");
}

#[test]
fn every_bundled_program_opens_with_no_further_argument() {
    let folder = Folder::new();
    for line in folder.grid(&["list"]).output().lines() {
        let name = line.split(' ').next().unwrap();
        let mut terminal = Terminal::start(folder.command(&["play", name]), 80, 24);
        assert_eq!(terminal.wait_for("q quit").press("q").finish().0, 0, "{name}");
    }
}
