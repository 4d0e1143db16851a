//! What patterns match, and in which order, as `find` lists it.

use super::{fails, prints, refused};

/// The `x` of each match of `search` on a board of one row, where `$` is a crate on `.`.
#[track_caller]
fn columns(row: &str, search: &str, expected: &str) {
    prints(
        &format!(
            "board = grid({row:?})\npiece crate\nlegend {{ '$' = crate on '.'; '*' = crate on ',' }}
            let floor = ['.', ',']\nvar wall = '#'\nlet word = \"ab\"
            main {{ print([m.here.x for m in (find {search})]) }}"
        ),
        expected,
    );
}

#[track_caller]
fn finds(board: &str, item: &str, search: &str, expected: &str) {
    prints(
        &format!("board = {board}\nmain {{ print([{item} for m in (find {search})]) }}"),
        expected,
    );
}

#[test]
fn a_pattern_is_a_line_one_element_or_a_text() {
    columns("abab", "['a', 'b']", "[0, 2]");
    columns("abab", "'b'", "[1, 3]");
    columns("abab", "\"ba\"", "[1]");
    columns("abab", "word", "[0, 2]");
}

#[test]
fn it_runs_east_or_along_the_directions_given() {
    columns("aba", "\"ab\" along west", "[2]");
    columns("aba", "\"ab\" along [west, east]", "[2, 0]");
    columns("a.b", "word along (2, 0)", "[0]");
    finds("grid(\"a.\\n.b\")", "m.way", "\"ab\" along compass", "[(1, 1)]");
}

#[test]
fn a_further_row_lies_on_the_right_hand() {
    finds("grid(\"ab\\ncd\")", "m.here", "['a', 'b'; 'c', 'd']", "[(0, 0)]");
    finds(
        "grid(\"ab\\ncd\")",
        "(m.here, m.way, m.r)",
        "[_, _; r: _, _] along orthogonal",
        "[((0, 1), (0, -1), 'd'), ((0, 0), (1, 0), 'c'), ((1, 0), (0, 1), 'a'), ((1, 1), (-1, 0), \
         'b')]",
    );
}

#[test]
fn at_fixes_here() {
    columns("aaa", "'a' at (1, 0)", "[1]");
    columns("aaa", "_ at (7, 0)", "[]");
    columns("a$a", "['a', crate] at crate.pos + east along west", "[2]");
}

#[test]
fn along_may_use_the_first_element() {
    prints(
        "board = grid(\"#<>#>\")
        piece guard
        legend { '<' = guard facing west; '>' = guard facing east }
        main { print([(m.here.x, m.way.x) for m in (find [guard, '#'] along guard.dir)]) }",
        "[(1, -1), (2, 1)]",
    );
    columns("R#L#", "[c: 'R' | 'L', '#'] along direction(c)", "[0, 2]");
}

#[test]
fn values_match_a_cell_whatever_stands_on_it() {
    columns("a.$z#", "'.'", "[1, 2]");
    columns("a.$z#", "'a'..='z'", "[0, 3]");
    columns("a.$z#", "'a' | '#'", "[0, 4]");
    finds("grid([[0, 5, -1]])", "m.here.x", "-1 | 0", "[0, 2]");
}

#[test]
fn a_range_binds_tightest_then_bar_then_not_then_a_run() {
    columns("ab#.c", "not 'a'..='b' | '#'", "[3, 4]");
    finds("grid(\"xy#z\")", "m.r", "r: not '#' | '.'+", "[['x', 'y'], ['z']]");
}

#[test]
fn a_name_matches_its_value_or_any_in_its_list_or_set() {
    columns(".#,", "floor", "[0, 2]");
    columns(".#,", "wall", "[1]");
    prints(
        "board = grid(\"abc\")
        fn n(s: set[char]) -> int { len(find s) }
        main { print(n(set(\"ac\")), n(set([]))) }",
        "2 0",
    );
}

#[test]
fn blank_matches_any_cell_and_void_any_other_place() {
    finds("grid(\"a#b\").holes('#')", "m.here.x", "_", "[0, 2]");
    finds("grid(\"aa#b\").holes('#')", "m.here.x", "[_, void]", "[1, 3]");
    finds("grid(\"aa#b\").holes('#')", "m.here.x", "[_, not 'b']", "[0]");
    finds("grid([[1, 2]])", "m.here.x", "[_, 2 | void]", "[0, 1]");
    refused("board = grid(\"a\")\nlet all = find [void, _]", "cannot begin with `void`");
}

#[test]
fn empty_matches_a_cell_with_no_piece() {
    columns(".$,*#", "empty floor", "[0, 2]");
}

#[test]
fn a_kind_matches_its_pieces_on_the_board_or_off_it() {
    prints(
        "board = grid(\".\")\npiece p at (0, 0)
        main { spawn p at (-3, 0)
            print([m.here.x for m in (find p)], len(find p on void), len(find p on _)) }",
        "[-3, 0] 1 1",
    );
}

#[test]
fn on_asks_what_the_piece_stands_on() {
    columns("$*.", "crate on ','", "[1]");
    columns("$*.", "crate on c: _ if c == '.' and crate.pos == here", "[0]");
}

#[test]
fn each_piece_on_a_cell_gives_its_own_match() {
    prints(
        "piece p at (0, 0)
        main { spawn p at (0, 0); spawn p at (1, 0); spawn p at (1, 0)
            print(len(find p), len(find [p, p])) }",
        "4 4",
    );
}

#[test]
fn find_gives_here_way_and_the_names() {
    finds("grid(\"ab\")", "m", "[l: _, r: _]", "[(here: (0, 0), way: (1, 0), l: 'a', r: 'b')]");
    prints(
        "board = grid(\"x\")
        piece p at (0, 0)
        main { for (_, _, q, c) in find q: p on c: _ { print(q == p, c) } }",
        "true x",
    );
}

#[test]
fn find_makes_no_claims_and_an_if_after_it_is_its_guard() {
    columns("aaa", "\"aa\"", "[0, 1]");
    prints(
        "board = grid(\"aaa\")\nmain { print([m.here.x for m in find 'a' if here.x > 0]) }",
        "[1, 2]",
    );
}

#[test]
fn matches_go_in_reading_order_mirrored_to_run_as_the_pattern_does() {
    for (way, order) in [
        ("east", "abcd"),
        ("south", "abcd"),
        ("west", "badc"),
        ("north", "cdab"),
        ("northwest", "dcba"),
    ] {
        prints(
            &format!(
                "board = grid(\"ab\\ncd\")
                main {{ print(join(m.c for m in (find c: _ along {way}))) }}"
            ),
            order,
        );
    }
}

#[test]
fn the_order_is_not_mirrored_if_along_uses_the_match() {
    columns("LL", "c: _ along direction(c)", "[0, 1]");
}

#[test]
fn a_run_is_the_longest_that_lets_the_rest_match() {
    finds("grid(\"<aaab\")", "m.r", "['<', r: 'a'*, 'a']", "[['a', 'a']]");
    finds("grid(\"<b<ab\")", "len(m.r)", "['<', r: 'a'*, 'b']", "[0, 1]");
    finds("grid(\"<b<ab\")", "m.here.x", "['<', 'a'+, 'b']", "[2]");
    finds("grid(\"<aaa\")", "(len(m.r), len(m.s))", "['<', r: 'a'+, s: 'a'+]", "[(2, 1)]");
}

#[test]
fn a_run_does_not_shorten_for_a_guard() {
    columns("<aaa", "['<', r: 'a'+] if len(r) == 2", "[]");
}

#[test]
fn a_leading_run_does_not_match_where_the_cell_before_would_extend_it() {
    columns("aa.aaa", "'a'+", "[0, 3]");
    columns("aab.b", "['a'*, 'b']", "[0, 4]");
}

#[test]
fn runs_are_only_for_one_row() {
    refused("board = grid(\"a\")\nlet all = find ['a'+; 'a']", "one row");
}

#[test]
fn no_match_is_empty() {
    columns("b.a", "'a'*", "[2]");
}

#[test]
fn no_match_uses_a_cell_twice() {
    finds("torus(grid(\"ab\"))", "m.here.x", "\"aba\"", "[]");
    finds("torus(grid(\"ab\"))", "m.here.x", "\"ba\"", "[1]");
    finds("torus(grid(\"<aa\"))", "len(m.r)", "['<', r: _*]", "[2]");
}

#[test]
fn a_run_that_fills_a_ring_matches_once() {
    finds(
        "torus(grid(\"aaa\"))",
        "(m.here.x, len(m.r))",
        "r: 'a'+ along [east, west]",
        "[(0, 3), (2, 3)]",
    );
}

#[test]
fn a_kind_matched_twice_or_as_a_run_needs_names() {
    refused("piece p\nlet n = len(find [p, p] if p.dir == north)", "more than one");
    refused("piece p\nlet n = len(find p+ if p.dir == north)", "more than one");
    columns("$$.$", "row: crate+ if row[len(row) - 1].pos.x == 1", "[0]");
}

#[test]
fn on_a_plane_firing_on_pure_background_is_an_error() {
    let plane = "board = plane(grid(\"x\"), '.')\n";
    fails(&format!("{plane}main {{ print(len(find '.')) }}"), "background");
    fails(&format!("{plane}score {{ _ -> 1 }}"), "background");
    fails(
        &format!("{plane}rule r {{ '.' if around('x') == 0 -> 'x' }}\nmain {{ r() }}"),
        "background",
    );
    prints(
        &format!(
            "{plane}piece p at (9, 9)
            main {{ print(len(find '.' at (5, 5)), len(find ['.', p]), len(find \"..x\"),
                len(find '.' if around('x') > 0)) }}"
        ),
        "1 1 1 8",
    );
}

#[test]
fn on_a_plane_an_endless_run_is_an_error() {
    fails("board = plane(grid(\"x\"), '.')\nmain { print(len(find ['x', '.'*])) }", "has no end");
}

#[test]
fn many_runs_do_not_try_every_way_to_share_the_cells() {
    let search = format!("[{}'b']", "'a'*, ".repeat(30));
    columns(&format!("{0}.{0}b", "a".repeat(40)), &search, "[41]");
}
