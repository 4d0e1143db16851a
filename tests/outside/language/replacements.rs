//! `not` with a kind, `spawn` in a replacement, and values that fill a run.

use super::{fails, prints, refused};
use crate::support::run_with;

/// Runs `main` on a board where `@` is a player, `$` a crate and `%` a rock, each on `.`.
fn game(picture: &str, declarations: &str, main: &str) -> String {
    format!(
        "board = {picture}\npiece player\npiece crate\npiece rock
        legend {{ '@' = player on '.'; '$' = crate on '.'; '%' = rock on '.' }}
        {declarations}\nmain {{ {main} }}"
    )
}

#[track_caller]
fn columns(row: &str, search: &str, expected: &str) {
    let main = format!("print([m.here.x for m in (find {search})])");
    prints(&game(&format!("grid({row:?})"), "", &main), expected);
}

/// What one call of a rule gives, and the view after it.
#[track_caller]
fn turns(row: &str, arms: &str, expected: &str) {
    let rule = format!("rule r {{ {arms} }}");
    prints(&game(&format!("grid({row:?})"), &rule, "print(r(), view())"), expected);
}

#[track_caller]
fn explains(program: &str, part: &str) {
    let outcome = run_with(program, "", &["--explain"]);
    assert!(outcome.status == 0 && outcome.stderr.contains(part), "{}", outcome.stderr);
}

#[test]
fn not_with_a_kind_is_a_cell_of_the_board_with_no_such_piece() {
    columns("@$%.#", "not crate", "[0, 2, 3, 4]");
    columns("@$%.#", "not crate | rock", "[0, 3, 4]");
    columns("@$%.#", "not crate | '#'", "[0, 2, 3]");
    columns("$.$$", "[crate, not crate]", "[0]");
    columns("@$%.#", "c: not rock if c == '.'", "[0, 1, 3]");
}

#[test]
fn a_piece_may_stand_on_a_cell_without_another_kind() {
    let main = "spawn rock at (0, 0); spawn crate at (9, 0)
        print([m.here.x for m in find crate on not rock], len(find [crate on not rock, _]))";
    prints(&game("grid(\"$$.\")", "", main), "[1] 1");
}

#[test]
fn a_run_without_a_kind_stops_at_the_first_such_piece() {
    let search = "print([(m.here.x, len(m.r)) for m in find r: not crate+])";
    prints(&game("grid(\"@.$%$\")", "", search), "[(0, 2), (3, 1)]");
    let search = "print((find [player, r: not crate*])[0].r)";
    prints(&game("plane(grid(\"@x.$\"), '.')", "", search), "['x', '.']");
    fails(&game("plane(grid(\"$@\"), '.')", "", search), "has no end");
}

#[test]
fn matches_without_a_kind_follow_the_pieces_between_calls() {
    let declarations = "score { ['a', not crate] -> 1 }
        rule mark { ['a', not crate] if around('a') < 9 -> ['b', _] }";
    let main = "print(score); crate.pos = (3, 0); print(score, mark(), board)
        crate.pos = (0, 0); print(score, mark(), board)";
    let program = game("grid(\"a$a.a.a.a.a.a.\")", declarations, main);
    prints(&program, "6\n6 true b.a.b.b.b.b.b.\n1 true b.b.b.b.b.b.b.");
}

#[test]
fn kernels_of_cells_do_not_overlook_a_piece() {
    let row = format!("grid(\"o{}$.\")", ".".repeat(40));
    let roll = game(&row, "rule r { ['o', not crate] -> ['.', 'o'] }", "print(settle r())");
    prints(&roll, "40");
    let paint =
        game(&row, "rule r { not crate -> 'x' }", "repeat 9 { r() }; print(board.count('x'))");
    prints(&paint, "42");
}

#[test]
fn on_a_plane_the_background_has_no_piece() {
    fails(&game("plane(grid(\"$\"), '.')", "", "print(len(find not crate))"), "background");
    let search = "print(len(find not crate if around('x') > 0))";
    prints(&game("plane(grid(\"x$\"), '.')", "", search), "7");
}

#[test]
fn pieces_that_avoid_their_own_kind_queue_up() {
    let rule = "rule r { [crate, not crate] -> { crate.pos += east } }";
    prints(&game("grid(\"$$$...\")", rule, "print(settle r(), view())"), "5 ...$$$");
}

#[test]
fn the_fast_paths_take_not_and_spawn() {
    let walk = "rule r { [player, not crate] -> [_, player] }";
    explains(&game("grid(\"@...$\")", walk, "settle r()"), ": walker");
    let lay =
        "rule r(d: point) along d { [player, not crate] -> [spawn crate facing south, player] }
        move go(d in orthogonal) keys \"urdl\" { require r(d) }
        win when len(every crate) == 5";
    let played =
        game("grid(\"@..\\n...\")", lay, "print(play(\"rlrdllu\"), won, (every crate)[0].dir)");
    prints(&played, "(made: 5, refused: 1, rest: \"u\") true (0, 1)");
    explains(&played, "called through the mover");
    let solved = game("grid(\".@.\\n...\")", lay, "print(solve().cost)");
    prints(&solved, "5");
    explains(&solved, "moves grounded into");
}

#[test]
fn spawn_adds_a_piece_and_keeps_the_cell() {
    turns("@..", "[player, _] -> [_, spawn crate]", "true @$.");
    turns("@..", "[player, _] -> [spawn crate, player]", "true $@.");
    turns("x.x", "'x' -> spawn rock", "true %.%");
    turns("..@", "[player, _] -> [_, spawn crate]", "false ..@");
    turns("<..>", "['<', r: '.'+, '>'] -> [r, spawn crate, spawn rock]", "true ..$%");
}

#[test]
fn spawn_needs_its_cell() {
    let rule = "rule r along [east, west] { ['x', '.'] -> [_, spawn crate facing way] }";
    prints(
        &game("grid(\"x.x\")", rule, "r(); print(every crate, board)"),
        "[crate at (1, 0) facing east] x.x",
    );
}

#[test]
fn spawn_always_changes_the_position_unless_a_block_takes_it_back() {
    let rule = "rule r { 'x' -> spawn crate }\nrule s { 'x' -> spawn rock then { remove(rock) } }";
    let main = "print(r(), r(), s()); repeat 100 { r() }; print(len(every crate))";
    prints(&game("grid(\"x\")", rule, main), "true true false\n102");
    let grow = "rule r { [crate, not crate] -> [_, spawn crate] }";
    prints(&game("grid(\"$...\")", grow, "print(suppose { settle r() }, view())"), "3 $...");
}

#[test]
fn a_new_piece_is_worked_out_on_the_position_as_it_was_and_is_there_for_the_blocks() {
    prints(
        "board = grid(\"xx\")\npiece egg { rank = len(every egg); tag = \"new\" }
        rule lay { 'x' -> spawn egg then { print(len(every egg)) } }
        main { lay(); lay(); print([(e.rank, e.tag) for e in every egg]) }",
        "2\n2\n4\n4\n[(0, \"new\"), (2, \"new\"), (0, \"new\"), (2, \"new\")]",
    );
}

#[test]
fn a_signed_value_fills_its_run() {
    turns("#...#.#x", "['#', '.'+, '#'] -> [_, '~'+, _]", "true #~~~#~#x");
    turns("##.#", "['#', '.'*, '#'] -> ['<', '~'*, _]", "true <<~#");
    turns("a..b.", "[c: 'a'..='z', '.'+] -> [_, c+]", "true aaabb");
    turns("<...", "['<', r: '.'+] -> [_, text(len(r))[0]+]", "true <333");
    turns("<aabb>", "['<', 'a'+, r: 'b'+, _] -> [r, 'x'+, '!', _]", "true bbxx!>");
}

#[test]
fn a_sign_may_end_an_arm_and_an_operator_still_continues_one() {
    turns("aa.b", "'a'+ -> 'x'+\n['.', 'b'] -> ['b', '.']", "true xxb.");
    turns("aa.b", "'a'+ -> 'x'+ then { print(here) }", "(0, 0)\ntrue xx.b");
    prints("board = grid([[1]])\nrule r { n: _ -> n +\n n }\nmain { r(); print(board) }", "2");
}

#[test]
fn a_filled_run_of_pieces_keeps_them() {
    let rule = "rule r { [player, crate+] -> [_, '~'+] }";
    prints(&game("grid(\"@$$.\")", rule, "r(); print(board, len(every crate))"), ".~~. 2");
}

#[test]
fn a_signed_blank_keeps_its_run_and_does_not_need_it() {
    turns("<..>", "['<', '.'+, '>'] -> ['(', _+, ')']; '.' -> 'x'", "true (xx)");
    turns("<..>", "['<', '.'+, '>'] -> ['(', '.'+, ')']; '.' -> 'x'", "true (..)");
}

#[test]
fn the_mover_and_the_solver_fill_runs() {
    let rules = "rule r(d: point) along d { ['o', '.'*, '.'] -> ['~', '~'*, 'o'] }
        move go(d in orthogonal) keys \"urdl\" { require r(d) }
        win when board.count('.') == 0";
    let main = "print(solve().cost); play(\"rdlur\"); print(won)";
    let program = game("grid(\"o..\\n...\\n...\")", rules, main);
    prints(&program, "5\ntrue");
    explains(&program, "moves grounded into");
    explains(&game("grid(\"o..\")", rules, "r(east)"), "called through the mover");
}

#[test]
fn only_a_cells_value_in_the_place_of_a_run_takes_a_sign() {
    let arm = |arm: &str| game("grid(\".\")", &format!("rule r {{ {arm} }}"), "r()");
    refused(&arm("['#', '.'] -> [_, '~'+]"), "no run");
    refused(&arm("['#', '.'+] -> ['~'+, _]"), "no run");
    refused(&arm("[player, '.'+] -> [_, player+]"), "only a cell's value");
    refused(&arm("[r: '.'+, '#'] -> [r+, _]"), "takes no sign");
    refused(&arm("[r: '.'+, '#'] -> ['~'+, r]"), "2 times");
    refused(&arm("['#', '.'+] -> [_, 1+]"), "`char`");
    refused(&arm("['#', '.'+] -> [_, void+]"), "`void`");
}

#[test]
fn on_a_hex_board_a_row_runs_six_ways_and_a_second_row_is_an_error() {
    let board = "hex(grid(\"xaa\\naoa\\naax\"))";
    prints(&game(board, "", "print(len(find \"oa\" along hexagonal))"), "6");
    let spread = "rule r along hexagonal { \"oa\" -> \"oo\" }";
    prints(&game(board, spread, "settle r(); print(board.count('o'))"), "7");

    let large = "hex(filled(8, 8, '.'))";
    for (rule, main) in [
        ("", "print(len(find ['.'; '.']))"),
        ("rule r { ['.'; '.'] -> ['x'; _] }", "settle r()"),
        (
            "rule r { [player, _] -> [_, player]; [player; _] -> [_; player] }",
            "spawn player at (0, 0); r()",
        ),
        ("rule r { ['.'; '.'] -> ['x'; _] }\nmove m { r() }\nwin when false", "print(solve())"),
    ] {
        fails(&game(large, rule, main), "several rows");
    }
}
