//! What calling a rule does.

use super::{fails, prints, refused};

/// The view after one call of a rule with these `arms`. `@` is a player and `$` a crate, each on
/// `.`.
#[track_caller]
fn applies(before: &str, arms: &str, after: &str) {
    prints(
        &format!(
            "board = grid({before:?})
            piece player
            piece crate
            legend {{ '@' = player on '.'; '$' = crate on '.' }}
            rule r {{ {arms} }}\nmain {{ r(); print(view()) }}"
        ),
        after,
    );
}

#[test]
fn a_replacement_keeps_writes_and_moves() {
    applies("abc", "['a', 'b', 'c'] -> ['x', _, upper('z')]", "xbZ");
    applies("@$.", "[player, crate, empty '.'] -> [_, player, crate]", ".@$");
    applies("ab\ncd", "[a: _, b: _; c: _, d: _] -> [c, a; d, b]", "ca\ndb");
}

#[test]
fn a_text_can_be_a_pattern_and_a_replacement() {
    let rule = "board = grid(\"abab\")\nrule r(old: text, new: text) { old -> new }\n";
    prints(&format!("{rule}main {{ r(\"ab\", \"x_\"); print(board) }}"), "x_x_");
    fails(&format!("{rule}main {{ r(\"ab\", \"x\") }}"), "the pattern has 2");
    fails(
        "board = grid(\"abc\")
        rule r(old: text) { old -> ['x', 'y'] }
        main { r(\"abc\") }",
        "the pattern has 3",
    );
}

#[test]
fn a_matched_piece_that_is_left_out_stays() {
    applies("@$", "[player, crate] -> [_, '#'] then { print(board) }", ".#\n@$");
}

#[test]
fn a_run_is_spliced_in() {
    applies("<abc.", "['<', run: 'a'..='z'+, '.'] -> ['.', '<', run]", ".<abc");
    applies("@$$.", "[player, row: crate*, empty '.'] -> [_, player, row]", ".@$$");
    applies("aabbb", "[x: 'a'+, y: 'b'+] -> [y, x]", "bbbaa");
    refused("board = grid(\"a\")\nrule r { [x: 'a'+, 'b'] -> [x, x] }", "2 times");
}

#[test]
fn a_rule_applies_once_everywhere_on_the_position_as_it_was() {
    applies("o..o.", "\"o.\" -> \".o\"", ".o..o");
    applies("ab", "'a' -> 'b'; 'b' -> 'c'", "bc");
    applies("a..", "'.' if board[here + west] == 'a' -> board[here + west]", "aa.");
}

#[test]
fn matches_are_ordered_by_arm_then_direction_then_place() {
    applies("a.b", "\".b\" -> \"b.\"; \"a.\" -> \".a\"", "ab.");
    applies(".a.", "\"a.\" along [west, east] -> \".a\"", "a..");
    applies("aaa", "\"aa\" -> \"12\"", "12a");
    applies("aaa", "\"aa\" along west -> \"12\"", "a21");
}

#[test]
fn a_match_needs_only_the_cells_that_it_replaces() {
    applies("aaa", "['a', 'a'] -> ['x', _]", "xxa");
}

#[test]
fn a_match_needs_its_pieces() {
    applies("a@b", "[player, 'a'] along west -> [_, 'x']; [player, 'b'] -> [_, 'y']", "x@b");
    applies("@.$", "[player, _] -> [_, player]; [crate, _] along west -> [_, crate]", ".@$");
}

#[test]
fn a_match_that_needs_nothing_needs_here() {
    applies(
        "ab",
        "\"ab\" -> { print(1) }; 'a' -> { print(2) }; 'a' -> 'x'; 'b' -> { print(3) }",
        "1\n3\nab",
    );
}

#[test]
fn a_match_that_its_guard_refuses_claims_nothing() {
    applies("aaa", "\"aa\" if here.x > 0 -> \"12\"", "a12");
}

#[test]
fn the_guard_of_a_dropped_match_is_not_evaluated() {
    applies("a", "'a' if here.x == 0 -> 'x'; 'a' if fail \"evaluated\" -> 'y'", "x");
    applies("a", "'a' if false -> ['y'][5]", "a");
}

#[test]
fn blocks_run_in_order_after_all_replacements() {
    applies("aa", "'a' -> 'b' then { print(board); board[here] = 'c' }", "bb\ncb\ncc");
}

#[test]
fn a_block_whose_piece_was_removed_is_skipped() {
    applies("@$", "player -> { remove((every crate)[0]) }; crate -> { print(\"crate\") }", "@.");
}

#[test]
fn a_call_gives_whether_the_position_is_different() {
    let call = |arm: &str| {
        format!("board = grid(\"a\")\nvar n = 0\nrule r {{ {arm} }}\nmain {{ print(r()) }}")
    };
    prints(&call("'a' -> 'b'"), "true");
    prints(&call("'a' -> { n += 1 }"), "true");
    prints(&call("'a' -> 'a'"), "false");
    prints(&call("'z' -> 'b'"), "false");
    prints(&call("'a' -> 'b' then { board[here] = 'a'; n += 1; n -= 1 }"), "false");
}

#[test]
fn the_at_and_along_of_a_rule_serve_arms_that_have_none() {
    prints(
        "board = grid(\".a.a.b.\")
        rule r(d: point) at (3, 0) along d { [d: 'a', '.'] -> ['.', d]
            \"b.\" at (5, 0) along east -> \".b\" }
        main { r(west); print(board) }",
        ".aa...b",
    );
}

#[test]
fn around_counts_neighbours() {
    prints(
        "board = grid(\"aab\\ncxa\\n.a.\")
        rule r { 'x' -> { print(around('a'), around('a', orthogonal), around(['a', 'b']),
            around(set(\"bc\")), around('a'..='z')) } }
        main { r() }",
        "4 3 5 2 6",
    );
    prints("board = torus(grid([[1, 0, 2]]))\nscore { 1 -> around(2, [west]) }", "1");
}

#[test]
fn an_arm_cannot_be_left_by_return_or_break() {
    refused("board = grid(\"a\")\nrule r { 'a' -> { return } }", "`return`");
    refused("board = grid(\"a\")\nrule r { 'a' -> { break } }", "in no loop");
}

#[test]
fn score_sums_over_all_matches() {
    prints(
        "board = grid(\"aaab\")\nscore { \"aa\" along [east, west] -> 1; 'b' -> 10 * here.x }",
        "34",
    );
}

#[test]
fn a_direction_that_is_listed_twice_scores_twice() {
    let arm = "\"ab\" along [east, south, east] -> 1";
    prints(&format!("board = grid(\"ab\")\nscore {{ {arm} }}"), "2");
    prints(&format!("board = grid(\"ab\")\nscore {{ {arm}; 'a' -> 10; 'b' -> 100 }}"), "102");
}

#[test]
fn of_arms_at_one_place_direction_and_pieces_the_first_whose_guard_holds_scores() {
    prints("board = grid(\"aa\")\nscore { 'a' if here.x == 0 -> 1; _ -> 10; \"aa\" -> 100 }", "11");
    prints(
        "board = grid(\"a\")
        piece p at (0, 0)
        score { 'a' -> 1; p -> 10; p on 'a' -> 100; 'a' along south -> 1000 }",
        "1011",
    );
}

#[test]
fn what_reads_the_position_may_not_print_or_change_it() {
    let prelude = "board = grid(\"a\")\nvar n = 0\nfn say() -> int { print(n); n }
        fn bump() -> int { n += 1; n }\n";
    let matching = [
        "rule r { 'a' if X > 0 -> 'b' }",
        "rule r { 'a' -> digit(X) }",
        "main { print(find 'a' if X > 0) }",
    ];
    let judging = [
        "score { 'a' -> X }",
        "score { 'a' if X > 0 -> 1 }",
        "win when X > 0",
        "lose when X > 0",
        "move m cost X { }",
        "estimate X",
    ];
    for reader in matching.iter().chain(&judging) {
        let with = |code| format!("{prelude}{}", reader.replace('X', code));
        refused(&with("say()"), "cannot print");
        refused(&with("suppose { say() }"), "cannot print");
        refused(&with("bump()"), "cannot change the position");
        assert!(gridlang::Program::compile("p", &with("suppose { bump() }")).is_ok(), "{reader}");
        match judging.contains(reader) {
            true => refused(&with("random(0..2)"), "cannot call `random`"),
            false => {
                assert!(gridlang::Program::compile("p", &with("random(0..2)")).is_ok(), "{reader}")
            }
        }
    }
}
