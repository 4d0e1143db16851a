//! The REPL in a pseudo-terminal.

use rexpect::process::Signal;

use crate::pictures::terminal::{Terminal, UP};
use crate::support::Folder;

const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";

fn start(folder: &Folder, args: &[&str]) -> Terminal {
    let mut terminal = Terminal::start(folder.command(args), 100, 40);
    prompt(&mut terminal);
    terminal
}

/// The line of the cursor, up to it.
fn typed(screen: &vt100::Screen) -> String {
    let (row, column) = screen.cursor_position();
    screen.contents_between(row, 0, row, column)
}

/// Until the editor reads again, the terminal itself would act on Tab and Ctrl-C.
#[track_caller]
fn prompt(terminal: &mut Terminal) -> &mut Terminal {
    line(terminal, "> ")
}

#[track_caller]
fn line<'a>(terminal: &'a mut Terminal, text: &str) -> &'a mut Terminal {
    terminal.wait_until(text, |screen| typed(screen).trim_end() == text.trim_end())
}

/// Types an entry and waits for `answer`, which must not be on the screen already.
#[track_caller]
fn ask<'a>(terminal: &'a mut Terminal, entry: &str, answer: &str) -> &'a mut Terminal {
    prompt(terminal.press(entry).press("\r").wait_for(answer))
}

#[test]
fn the_greeting_is_two_lines_and_its_advice_works() {
    let folder = Folder::new();
    let mut terminal = start(&folder, &[]);
    assert_eq!(terminal.screen().cursor_position().0, 2);
    let greeting = terminal.screen().contents();
    ask(&mut terminal, greeting.split('`').nth(1).unwrap(), "try `walk(east)`");
    assert_eq!(terminal.press(CTRL_D).finish().0, 0);
}

#[test]
fn tab_completes_commands_programs_paths_and_names() {
    let folder = Folder::new();
    let mut terminal = start(folder.write("my level.txt", "#@ $.#"), &[]);
    line(terminal.press(":lo\tsok\t my\t"), r"> :load sokoban my\ level.txt");
    ask(&mut terminal, "", "try `");
    line(terminal.press("manh\t(pla"), "> manhattan(pla").press("\t").wait_for("plane");
    line(terminal.press("ye\t.po"), "> manhattan(player.po").press("s, (1000, 0))");
    ask(&mut terminal, "", "\n999\n");
    line(terminal.press(":set l\t"), "> :set level=");
}

#[test]
fn tab_fills_in_a_declaration_to_be_changed() {
    let folder = Folder::new();
    let mut terminal = start(&folder, &["repl", "sokoban", "-i", "#@$.#"]);
    terminal.press("rule push\t").wait_for("[player, crate, empty floor] -> [_, player, crate]");
    ask(&mut terminal, "", "replaced `push`");
}

#[test]
fn tab_completes_a_level_and_marks_show_and_are_saved() {
    let folder = Folder::new();
    let mut terminal = start(&folder, &["repl", "potholes"]);
    line(terminal.press(":level \"Two\t"), "> :level \"Two for one\"");
    ask(&mut terminal, "", "@");
    terminal.press("level \"Fi\t\t").wait_for("#.o..#");
    ask(&mut terminal, "", "typed levels");
    ask(&mut terminal, "marks { left = [700 + y for y in 0..board.height()] }", "705");
    ask(&mut terminal, ":save mine", "saved");
    let saved = std::fs::read_to_string(folder.path("mine.grid")).unwrap();
    assert!(saved.contains("level \"First stone\"") && saved.contains("marks { left"), "{saved}");
}

#[test]
fn an_unfinished_entry_goes_on_and_ctrl_c_drops_it() {
    let folder = Folder::new();
    let mut terminal = start(&folder, &[]);
    ask(&mut terminal, "sum([\r1000,\r234])", "\n1234\n");
    terminal.press("fn lost() {\r").wait_for("unfinished");
    prompt(terminal.press(CTRL_C));
    ask(&mut terminal, "6 * 7", "\n42\n");
}

#[test]
fn a_pasted_program_works_whether_or_not_the_terminal_marks_it() {
    let folder = Folder::new();
    let mut terminal = start(&folder, &[]);
    let program = "main {\r\tprint(big())\r}\r\rfn big() -> int { 1000 + 1 }\r:run\r";
    ask(&mut terminal, &format!("\x1b[200~{program}\x1b[201~"), "\n1001\n");
    ask(&mut terminal, "fn big() -> int {\r  2000 + 2\r}\r\r:run", "\n2002\n");
}

#[test]
fn ctrl_c_stops_an_endless_entry_and_keeps_the_session() {
    let folder = Folder::new();
    let mut terminal = start(&folder, &[]);
    ask(&mut terminal, "var n = 5; n += 1000", "n = 1005");
    terminal.press("print(7 * 111); while n > 0 { n += 1 }\r").wait_for("\n777");
    prompt(terminal.press(CTRL_C).wait_for("interrupted"));
    ask(&mut terminal, "n * 2", "\n2010\n");
    assert_eq!(terminal.press(":quit\r").finish().0, 0);
}

#[test]
fn ctrl_c_stops_a_built_in_a_comparison_or_a_print_and_keeps_the_session() {
    let folder = Folder::new();
    let mut terminal = start(&folder, &[]);
    ask(&mut terminal, "var n = 5; n += 1000", "n = 1005");
    // Each of these lists holds 10^12 items, in very little memory.
    let vast = "{ let a = [[0] for _ in 0..1000]; let b = [a for _ in a]; let c = [b for _ in a]; [c for _ in a] }";
    let endless = [
        "filled(4000, 4000, 0).regions([(x, y) for x in 0..99 for y in 0..99]).len()".into(),
        format!("{vast} < {vast}"),
"{ let gs = [filled(4000, 4000, 1) for _ in 0..2]; [gs[0] for _ in 0..99999] == [gs[1] for _ in 0..99999] }".into(),
        format!("set([{vast}]).len()"),
        format!("text({vast}).len()"),
    ];
    for (index, work) in (1..).zip(endless) {
        terminal
            .press(&format!("print({index} * 111); print({work})\r"))
            .wait_for(&format!("\n{}", index * 111));
        prompt(terminal.press(CTRL_C).wait_for("interrupted"));
        ask(&mut terminal, &format!("n + {index}"), &format!("\n{}\n", 1005 + index));
    }
}

#[test]
fn history_lasts_between_runs() {
    let folder = Folder::new();
    ask(&mut start(&folder, &[]), "max(\r100 + 23, 4)", "\n123\n").press(CTRL_D).finish();
    ask(&mut start(&folder, &[]), UP, "\n123\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_byte_of_the_history_that_is_not_utf_8_loses_no_entry() {
    let folder = Folder::new();
    folder.write(".local/state/grid/history", b"#V2\n100 + 1\n\"caf\xe9\"\n100 + 2\n");
    let mut terminal = start(&folder, &[]);
    ask(&mut terminal, &format!("{UP} + 1"), "\n103\n").press(CTRL_D).finish();
    let history = std::fs::read_to_string(folder.path(".local/state/grid/history")).unwrap();
    assert_eq!(history, "#V2\n100 + 1\n\"caf\u{fffd}\"\n100 + 2\n100 + 2 + 1\n");
}

#[test]
fn the_terminal_is_given_back_before_a_signal_ends_the_prompt() {
    let folder = Folder::new();
    for (signal, status) in [(Signal::SIGTERM, 143), (Signal::SIGHUP, 129)] {
        let mut terminal = start(&folder, &[]);
        assert_eq!(line(terminal.press("1 +"), "> 1 +").signal(signal).finish().0, status);
    }
}

#[test]
fn an_unwritable_history_folder_stops_nothing() {
    let folder = Folder::new();
    let mut terminal = start(folder.write(".local", "a file").write("Library", "a file"), &[]);
    ask(&mut terminal, "100 + 23", "\n123\n").wait_for("history will not be kept");
    ask(&mut terminal, &format!("{UP} + 1"), "\n124\n");
}

#[test]
fn input_is_highlighted() {
    let folder = Folder::new();
    let mut terminal = start(&folder, &[]);
    line(terminal.press("let n = \"a\" + 1"), "> let n = \"a\" + 1");
    let screen = terminal.screen();
    let colors = [2, 6, 11, 16].map(|column| screen.cell(2, column).unwrap().fgcolor());
    assert!((0..4).all(|index| !colors[..index].contains(&colors[index])), "{colors:?}");
    assert_eq!(colors[1], vt100::Color::Default);
}

#[test]
fn a_large_board_is_a_window_that_says_what_it_leaves_out() {
    let folder = Folder::new();
    let mut terminal = start(&folder, &[]);
    let entry = "board = filled(1000, 500, '.'); piece ant at (700, 300)";
    ask(&mut terminal, entry, "of 1,000 x 500 cells").wait_for(". a").wait_for(entry);
}

#[test]
fn the_session_goes_on_from_where_play_stops() {
    let folder = Folder::new();
    let mut terminal = start(&folder, &["repl", "sokoban", "-i", "#@  $.#"]);
    terminal.press(":play\r").wait_for("0 moves").press("rr").wait_for("2 moves");
    prompt(terminal.press("q").wait_for("\nrr\n"));
    ask(&mut terminal, "player.pos", "\n(3, 0)\n");
    ask(&mut terminal, ":undo\rplayer.pos", "\n(1, 0)\n");
}
