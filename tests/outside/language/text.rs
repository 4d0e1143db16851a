//! Source text: comments, line ends, reserved words and literals.

use super::{fails, gives, prints, refused};

#[test]
fn comments_run_to_the_line_end() {
    prints("/// Says one.\nmain { // not this\n print(1) // print(2)\n print(\"//\") }", "1\n//");
}

#[test]
fn a_semicolon_or_a_line_end_ends_a_statement() {
    prints("main { print(1); print(2)\n print(3) }", "1\n2\n3");
    refused("main { print(1) print(2) }", "run together");
}

#[test]
fn a_line_goes_on_inside_round_and_square_brackets() {
    gives("(1\n + 2), [3\n , 4\n]", "3 [3, 4]");
}

#[test]
fn line_ends_count_again_in_braces_inside_brackets() {
    gives("{ let a = 1\n let b = 2\n a + b }", "3");
}

#[test]
fn a_line_goes_on_after_an_operator_and_before_else() {
    prints("main { let n = 1 +\n 2\n if n == 0 or\n false { print(0) }\n else { print(n) } }", "3");
}

#[test]
fn a_line_goes_on_after_equals_arrow_bar_and_dot() {
    prints("main { let n =\n [1, 2].\n len()\n match n { 1 |\n 2 ->\n print(n) } }", "2");
}

#[test]
fn trailing_commas_are_fine() {
    prints(
        "fn f(a: int,) -> int { a }\nmain { print([f(1,),], (2, 3,), ['a': 4,],) }",
        "[1] (2, 3) ['a': 4]",
    );
}

#[test]
fn reserved_words_are_no_names() {
    let reserved = "and break continue else every fail false find for if in let loops match not or \
        repeat require return settle spawn suppose true var while";
    for word in reserved.split_whitespace() {
        refused(&format!("let {word} = 1"), "is a keyword");
    }
}

#[test]
fn other_keywords_count_only_in_their_place() {
    prints(
        "let move = 1; let rule = 2; let at = 3; let input = 4; let along = 5; let cost = 6
        main { let score = 7; let start = 8
            print(move + rule + at + input + along + cost + score + start) }",
        "36",
    );
}

#[test]
fn any_word_may_follow_a_dot() {
    prints("win when true\nmain { print(solve().cost, solve().moves == \"\") }", "0 true");
    refused("main { print((1, 2).for) }", "has no field `for`");
}

#[test]
fn ints_have_64_bits() {
    gives(
        "1_000_000, 9223372036854775807, -9223372036854775808",
        "1000000 9223372036854775807 -9223372036854775808",
    );
    refused("main { print(9223372036854775808) }", "too large");
}

#[test]
fn overflow_is_an_error() {
    for sum in [
        "big + 1",
        "-big - 2",
        "big * 2",
        "-(-big - 1)",
        "(-big - 1) / -1",
        "(big, 0) + east",
        "(0, big) * 2",
    ] {
        fails(&format!("param big = 9223372036854775807\nmain {{ print({sum}) }}"), "overflow");
    }
}

#[test]
fn escapes_stand_for_chars() {
    gives(
        r#"[code(c) for c in "\n\t\r\0\\\'\"\u{e9}"], code('\\'), code('\'')"#,
        "[10, 9, 13, 0, 92, 39, 34, 233] 92 39",
    );
}

#[test]
fn texts_interpolate() {
    prints(r#"main { let y = 2; print("row {y + 1} {{{y}}} {[1]} {'c'}") }"#, "row 3 {2} [1] c");
}

#[test]
fn an_interpolation_may_hold_quotes() {
    gives(r#""<{join(["a", "b"], "{"-"}")}>""#, "<a-b>");
}

#[test]
fn a_picture_loses_the_indentation_of_its_closing_quotes() {
    gives("\"\"\"\n    a\n   b\n\n  c\n  \"\"\" == \"  a\\n b\\n\\nc\"", "true");
}

#[test]
fn a_picture_has_no_escapes_and_does_not_interpolate() {
    gives("\"\"\"\n\\n{1}\"\n\"\"\"", "\\n{1}\"");
}
