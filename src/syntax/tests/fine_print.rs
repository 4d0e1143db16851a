//! What parses and what does not, a sentence of the language reference at a time.

use super::parsed;
use crate::source::FileId;
use crate::syntax::parse_entry;
use crate::syntax::tokens::{DECLARING, JOINING, RESERVED};
use crate::syntax::tree::Item;

#[track_caller]
fn assert_parse(programs: &[&str]) {
    for program in programs {
        parsed(program).unwrap_or_else(|error| panic!("{program}\n{error}"));
    }
}

#[track_caller]
fn assert_refused(programs: &[&str]) {
    for program in programs {
        assert!(parsed(program).is_err(), "{program}");
    }
}

#[test]
fn trailing_commas_are_fine() {
    assert_parse(&[
        "let a = [f(1, 2,), (1, 2,), [1,], ['a': 1,], g(x for x in xs,)]",
        "let (a, b,): (int, map[int, int,],) = c",
        "fn f(a: int, b: int,) { match a { 1 -> 2, _ -> 3, } }",
        "rule r(d: point,) { [a, b,; c, d,] -> [b, a,; d, c,], }",
        "legend { 'a' = b, 'c' = d, }\ncolors { 'a' = \"red\", }\nscore { a -> 1, }",
        "test with a = 1, b = 2, -> \"\"",
    ]);
    assert_refused(&["let a = [,]", "let a = f(,)", "let a = [1,,]"]);
}

#[test]
fn other_keywords_count_only_in_their_place() {
    for word in DECLARING.iter().chain(&JOINING).filter(|word| !RESERVED.contains(word)) {
        let program = "fn W(W: int) { var W = (W: W(W)); W = W.W; W += 1; for W in W { W } }
            piece W { W = W } at W facing W
            rule W at W along W { [W: W, W on W] at W along W if W -> [W, W] }
            move W(W in W) cost W { }";
        assert_parse(&[&program.replace('W', word)]);
    }
}

#[test]
fn any_word_may_follow_a_dot() {
    for word in RESERVED {
        assert_parse(&[&format!("let a = b.{word}.{word}()")]);
    }
}

#[test]
fn a_line_goes_on_after_an_operator_a_comma_or_a_sign() {
    let operators = ["+", "-", "*", "/", "%", "..", "..=", "==", "!=", "<", "<=", ">", ">="];
    for operator in operators.into_iter().chain(["and", "or", "in", "not in", "."]) {
        assert_parse(&[&format!("let a = b {operator} // more\n  c")]);
    }
    assert_parse(&[
        "board =\n  b\nparam a =\n  1\ninput n: int =\n  1",
        "fn f() ->\n  int { a +=\n  1 }",
        "rule r { 'a' |\n  'b' ->\n  'c' }",
        "test with a = 1,\n  b = 2 ->\n  \"\"",
    ]);
    assert_refused(&["let a\n= 1", "let a = b\n+ c", "rule r { 'a'\n-> 'b' }"]);
}

#[test]
fn a_rule_or_move_needs_no_parentheses_but_a_function_does() {
    assert_parse(&["rule r { }", "rule r() { }", "move m key 'a' { }", "move m() cost 2 { }"]);
    assert_refused(&["fn f { }"]);
}

#[test]
fn at_along_facing_and_fail_stop_before_a_looser_operator() {
    assert_parse(&[
        "rule r at p + q * 2 along -d { a at p - q along ds + [d] if b or c -> d }",
        "piece p at a + b facing -d",
        "main { fail \"a\" + b at p + q }",
    ]);
    assert_refused(&[
        "rule r at p == q { }",
        "rule r along 0..2 { }",
        "piece p at a facing b or c",
    ]);
}

#[test]
fn comparisons_and_ranges_do_not_chain() {
    assert_parse(&["let a = (b < c) == d", "let a = b in 0..8 and c in 0..=8"]);
    assert_refused(&["let a = b < c < d", "let a = b in c == d", "let a = 0..2..8"]);
}

#[test]
fn a_bare_comprehension_is_a_calls_only_argument() {
    assert_parse(&[
        "let a = f(x for (x, _) in xs if x for y in ys if y)",
        "let a = b.f(x for x in c)",
    ]);
    assert_refused(&["let a = f(1, x for x in xs)", "let a = f(x for x in xs, 1)"]);
}

#[test]
fn every_statement_and_case_parses() {
    assert_parse(&["main {
        let (a, _) = b; var c: [int] = []; c[0] *= 2; (a.x, _) = d; a -= 1
        while a { break }; repeat n + 1 { continue }; require a; return a
        spawn ball at p facing south; fail \"why\"
        let n = settle { f() } + settle f(1) + int(loops f()) + int(loops { }) + suppose { 1 }
        let all = [every crate, every crate at p, find \"ab\" at p along ds if a]
        match (a, b) { (1, _) | (_, 'a'..='z') -> { }; -1 -> return; \"t\" -> fail \"no\" }
    }"]);
}

#[test]
fn every_input_type_and_test_parses() {
    let types =
        ["int", "int in 0..n", "[int]", "[int in 0..20]", "line", "[line]", "[(char, int)]"];
    let grids = ["text", "text of \"FL\"", "grid", "grid[char]", "grid of \"#. \"", "grid[int]"];
    for ty in types.into_iter().chain(grids) {
        assert_parse(&[&format!("input a: {ty}")]);
    }
    assert_parse(&[
        "test \"a\" with n = 4 -> \"b\"",
        "test -> fails \"b\"",
        "test with n = 1 -> \"\"",
    ]);
    assert_refused(&["input a: bool", "input a: [(int, grid)]", "input a: grid[int] of \"1\""]);
}

#[test]
fn an_entry_is_a_declaration_wherever_it_can_be() {
    let is_declaration = |text| match &parse_entry(FileId::default(), text).unwrap()[..] {
        [only] => matches!(only, Item::Declaration(_)),
        items => panic!("{items:?}"),
    };
    for text in ["let a = 1", "var a = 1", "board = b", "score { a -> 1 }", "start { }"] {
        assert!(is_declaration(text), "{text}");
    }
    for text in ["board", "board == b", "board[p] = c", "score", "score + 1", "start", "move(1)"] {
        assert!(!is_declaration(text), "{text}");
    }
}
