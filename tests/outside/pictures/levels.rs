//! `grid play`: levels, new games, hex boards, Space, and the steps within a move.

use super::playing::{play, play_program};
use super::terminal::{DOWN, LEFT, RIGHT, Terminal, UP};
use crate::support::{Folder, grid};

const THREE: &str = r#"input path: grid of "@."
board = path
rule step { "@." -> ".@" }
move go key 'a' { require step() }
win when board[(board.width() - 1, 0)] == '@'
level "Stroll" "@."
level "Walk\u{1b}[2J" "@.."
level "Hike" "@..."
"#;

#[test]
fn the_levels_are_played_in_order_up_to_an_ending() {
    let folder = Folder::new();
    let mut terminal = play_program(&folder, THREE);
    terminal.wait_for("level 1 of 3: Stroll").press("a").wait_for("enter for the next level");
    terminal.press("\r").wait_for("level 2 of 3: Walk\\u{1b}[2J").press("aa\r");
    terminal.wait_for("Hike").press("aaa").wait_for("the end: every level is won, in 6 moves");
    terminal.press("\r").wait_for("1. Stroll (won in 1 move)").wait_for("> 3. Hike (won in 3");
    assert_eq!(terminal.press("q").finish(), (0, "aaa".into()));
}

#[test]
fn a_level_is_picked_by_arrow_number_or_click() {
    let folder = Folder::new();
    let mut terminal = play(folder.write("p.grid", THREE), &["p.grid", "--level", "Hike"]);
    terminal.press("aaa").wait_for("the end, with 1 of 3 levels won");
    terminal.press("n").wait_for("this is the last level");
    terminal.press("g").wait_for("pick a level").press(UP).press("\r").wait_for("level 2 of 3");
    terminal.press("g1\r").wait_for("level 1 of 3").press("g");
    let hike = terminal.find("3. Hike");
    terminal.click(hike).wait_for("level 3 of 3: Hike   0 moves").press("ag").wait_for("esc back");
    terminal.press("\x1b").wait_for("z undo").wait_for("1 move");
}

#[test]
fn an_input_takes_the_place_of_the_levels_and_a_faulty_level_can_be_passed() {
    let folder = Folder::new();
    let mut terminal = play(folder.write("p.grid", THREE), &["p.grid", "-i", "@....."]);
    assert!(!terminal.wait_for("@ . . . . .").screen().contents().contains("level"));

    let mut terminal = play_program(&folder, &THREE.replace("\"@..\"", "\"@?\""));
    terminal.press("n").wait_for("cannot play level 2").press("n").wait_for("level 3 of 3");
}

#[test]
fn a_range_says_which_levels_there_are() {
    let folder = Folder::new();
    let program = "param level: int in [2, 5] = 2\nboard = filled(level, 1, '.')
var n = 0\nmove go key 'a' { n += 1 }\nwin when n == 1";
    let mut terminal = play_program(&folder, program);
    terminal.press("a\r").wait_for("level 5").press("a").wait_for("every level is won");

    let endless = program.replace("[2, 5]", "0..1_000_000_000_000");
    play_program(&folder, &endless).press("g17\r").wait_for("level 17 of 999999999999");
}

#[test]
fn a_new_game_takes_the_next_seed() {
    let folder = Folder::new();
    let program = "var n = random(0..1000000)\nmove go key 'a' { n += 1 }\nmain { print(n) }";
    let mut terminal = play_program(&folder, program);
    let drawn = |seed| folder.grid(&["run", "p.grid", "--seed", seed]).output().to_owned();
    terminal.wait_for(&format!("0 moves   n {}", drawn("0"))).wait_for("n new game");
    terminal.press("ann").wait_for(&format!("seed 2   0 moves   n {}", drawn("2")));
    assert_eq!(terminal.press("aq").finish(), (0, "a\nthat was the game of `--seed 2`".into()));
}

#[test]
fn space_makes_its_move() {
    let folder = Folder::new();
    let program = "var n = 1\nmove add key 'a' { n += 1 }\nmove double key ' ' { n *= 2 }";
    let mut terminal = play_program(&folder, program);
    terminal.wait_for("space double").press("a a ").wait_for("n 10");
    assert_eq!(terminal.press("q").finish(), (0, "a double() a double()".into()));
}

#[test]
fn six_keys_steer_on_a_hex_board() {
    let folder = Folder::new();
    let program = "board = hex(filled(5, 5, '.'))\npiece bee at (2, 2)
move fly(d in hexagonal) { bee.pos += d }\nwin when bee.pos == (2, 3)";
    let mut terminal = play_program(&folder, program);
    terminal.wait_for("weadzx fly").wait_for("u undo").press("h").wait_for("hint: fly(0, 1)");
    let moves =
        "fly(-1, 0) fly(0, -1) fly(1, -1) fly(1, 0) fly(0, 1) fly(-1, 1) fly(1, -1) fly(-1, 0)";
    assert_eq!(terminal.press("awedxz9").press(LEFT).press("q").finish(), (0, moves.into()));
}

#[test]
fn the_cursor_and_clicks_follow_hexagons() {
    let folder = Folder::new();
    let program = "board = hex(grid(\"ABCDE\\nFGHIJ\\nKLMNO\\nPQRST\\nUVWXY\"))
move tap(p in board.points()) { }";
    let mut terminal = play_program(&folder, program);
    // Two rows up is half a cell to either side, and so straight above.
    terminal.press(&[UP, UP, "\r", DOWN, DOWN, RIGHT, "\r", "z\r"].concat()).wait_for("3 moves");
    let corner = terminal.find("U");
    let moves = "tap(3, 0) tap(3, 2) tap(2, 3) tap(0, 4)";
    assert_eq!(terminal.click(corner).press("q").finish(), (0, moves.into()));
}

#[test]
fn the_steps_within_a_move_are_shown_unless_a_key_is_waiting() {
    let folder = Folder::new();
    let halfway = |terminal: &Terminal| terminal.has_shown(". . S . . E");
    let mut terminal = play(&folder, &["ice", "-i", "S....E"]);
    assert!(halfway(terminal.press("r").wait_for("won in 1 move")));

    let mut terminal = play(&folder, &["ice", "-i", "S....E"]);
    assert!(!halfway(terminal.press("rzy").wait_for("won in 1 move")));
}

#[test]
fn a_click_drops_a_ball() {
    let folder = Folder::new();
    let table = format!("|  \\{}|\n|{}|\n{}", " ".repeat(17), " ".repeat(20), "-".repeat(22));
    let mut terminal = play(&folder, &["bagatelle", "-i", &table]);
    let deflector = terminal.wait_for("8  9  9  8").find("\\");
    terminal.click(deflector).wait_for("score 3");
    assert_eq!(terminal.press("q").finish(), (0, "drop(3)".into()));
    assert_eq!(grid(&["run", "bagatelle", "-i", &format!("{table}\n\n2")]).output(), "3\n");
}

#[test]
fn there_is_no_hint_where_the_player_moves_for_both_sides() {
    let folder = Folder::new();
    play(&folder, &["connect-four", "--set", "foresight=0"]).press("h").wait_for("take turns");
    let nim = "var heap = 5\nvar mine = true
move take(n in 1..=2) keys \"12\" { require n <= heap; heap -= n; mine = not mine }
win when heap == 0 and not mine\nlose when heap == 0 and mine";
    play_program(&folder, nim).press("h").wait_for("take turns");

    // Here the program replies, and there a trap blinks: the player has one side.
    let replying = nim.replace("not mine }", "not mine; if heap > 0 { heap -= 1; mine = true } }");
    play_program(&folder, &replying).press("h").wait_for("hint: take");
    let blinking = "var x = 0\nvar lit = false
move go(n in 1..=2) keys \"12\" { x += n; lit = not lit }
win when x == 4\nlose when lit and x == 2 or x > 4";
    play_program(&folder, blinking).press("h").wait_for("hint: go 1");
}
