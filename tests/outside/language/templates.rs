//! Templates: in `let`, `for` and `match`, and as inputs.

use super::{fails, fails_on, prints, reads, refused};

/// What the names in `shown` are after `template` has taken `text` apart.
#[track_caller]
fn takes(template: &str, text: &str, shown: &str, expected: &str) {
    prints(
        &format!("main {{ let \"{template}\" = {text:?}\n print([({shown}, 0)]) }}"),
        &format!("[({expected}, 0)]"),
    );
}

#[track_caller]
fn misfits(template: &str, text: &str, message: &str) {
    fails(&format!("main {{ let \"{template}\" = {text:?} }}"), message);
}

#[test]
fn each_hole_takes_its_type() {
    takes("{a: int}-{b: int}", "2-4", "a, b", "2, 4");
    takes("{a: int}-{b: int}", "-2--4", "a, b", "-2, -4");
    takes("{a: int}{b: int}", "+2-4", "a, b", "2, -4");
    takes("{p: point} -> {q: point}", "1,2 -> -3 , 4", "p, q", "(1, 2), (-3, 4)");
    takes("{c: char}{w: word}!", "éa_1ß!", "c, w", r#"'é', "a_1ß""#);
    takes("{a: [int]} | {b: [int]}", "1  2,3 | 4;5", "a, b", "[1, 2, 3], [4, 5]");
    takes("{_: int} {n: int}", "99999999999999999999 7", "n", "7");
    takes("{{{n: int}}}", "{{5}}", "n", "5");
}

#[test]
fn a_list_of_ints_takes_its_own_brackets_and_no_others() {
    takes("{xs: [int]}", "[1, 2]", "xs", "[1, 2]");
    takes("[{xs: [int]}]", "[1, 2]", "xs", "[1, 2]");
    takes("[{xs: [int]}]", "[]", "xs", "[]");
    takes(r"{a: [int]}\n{b: [int]}", "1 2\n3\n4", "a, b", "[1, 2], [3, 4]");
}

#[test]
fn a_text_hole_takes_as_little_as_it_can() {
    takes("{a: text}: {b: text}", "x: y: z  ", "a, b", r#""x", "y: z""#);
    takes("{a: text}{n: int}", "a1b22", "a, n", r#""a1b", 22"#);
    takes("{a: text}={b: text}", "=", "a, b", r#""", """#);
    takes("{verb: text} {p: point}", "turn on 1,2", "verb, p", r#""turn on", (1, 2)"#);
    takes(r"Tile {id: int}:\n{rest: text}", "Tile 7: \nab\ncd", "id, rest", r#"7, "ab\ncd""#);
}

#[test]
fn other_holes_give_nothing_back() {
    misfits("{w: word}s", "cats", "expected `s`, found nothing more");
    misfits("{a: int}0", "100", "expected `0`");
}

#[test]
fn a_space_fits_one_or_more_and_spaces_may_be_left_over() {
    takes("{a: int} {b: int}", "1 \t 2 \t", "a, b", "1, 2");
    misfits("{a: int} {b: word}", "1b", "expected a space, found `b`");
    misfits("{a: int}", " 1", "expected an integer, found a space");
    misfits("{a: int}", "1 x", "expected nothing more, found `x`");
}

#[test]
fn a_misfit_points_at_the_first_char_that_does_not_fit() {
    let program = "input sizes: [\"rect {w: int}x{h: int}\"]\nmain { print(sizes) }";
    fails_on(program, "rect 1x2\nrect 3y4\n", ":2:7");
    fails_on(program, "rect 1x99999999999999999999\n", "too large");
    fails_on("input l: line\nmain { let \"rect {w: int}\" = l }", "recx 1", ":1:4");
    fails_on("main { let \"rect {w: int}\" = \"recx 1\" }", "", "  recx 1\n");
}

#[test]
fn templates_bind_in_loops_comprehensions_and_at_the_top_level() {
    prints(
        r#"let "{w: int}x{h: int}" = "3x4"
        var ("{c: char}", [n]) = ("a", [1])
        main {
            for (i, "{p: point}") in enumerate(["1,2"]) { print(i, p) }
            n += 1
            print([a * b for "{a: int}*{b: int}" in ["2*3", "4*5"]], w * h, c, n)
        }"#,
        "0 (1, 2)\n[6, 20] 12 a 2",
    );
}

#[test]
fn a_match_takes_the_first_template_that_fits() {
    prints(
        r#"fn area(line: text) -> int {
            match line {
                "rect {w: int}x{h: int}" | "{h: int} by {w: int}" -> 10 * w + h
                "square {w: int}" -> w * w
                "nothing" -> 0
                _ -> -1
            }
        }
        main { print([area(l) for l in ["rect 2x3", "4 by 5", "square 3", "nothing", "square"]]) }"#,
        "[23, 54, 9, 0, -1]",
    );
    refused(r#"main { match "a" { "{a: int}" | "{b: int}" -> print(1) } }"#, "same names");
    refused(r#"main { match "a" { "{a: int}" | "{a: char}" -> print(1) } }"#, "one type");
    refused(
        r#"main { match "1" { "{a: int}" -> print(a); _ -> print(a) } }"#,
        "no value is named `a`",
    );
}

#[test]
fn an_input_gives_named_fields_or_its_one_hole() {
    reads(
        r#"input area: "x={left: int}..{right: int}"
        input ids: ["id {n: int}"]
        input picture: grid
        main { print(area.right - area.left, area, ids, picture.width()) }"#,
        "x=2..9\r\nid 1 \r\nid 2\r\n\r\n###",
        "7 (left: 2, right: 9) [1, 2] 3",
    );
    fails_on("input n: \"n={n: int}\"\nmain { print(n) }", "", "missing");
    fails_on("input n: \"n={n: int}\"\nmain { print(n) }", "n=1\nn=2", "in `[ ]` reads many");
    reads("input n: \"n={n: int}\" = 4\nmain { print(n) }", "", "4");
}

#[test]
fn paragraphs_are_parted_at_empty_lines() {
    let input = "\na\n b\n\n  \n\nc 1\n\n";
    reads("input parts: [text]\nmain { print(parts) }", input, r#"["a\n b", "c 1"]"#);
    reads("input parts: [text]\nmain { print(parts) }", "", "[]");
    reads(
        "input ps: [\"A{a: int}\\nB{b: int}\"]\nmain { print(ps) }",
        "A1\nB2\n\nA3\nB4\n",
        "[(a: 1, b: 2), (a: 3, b: 4)]",
    );
    refused("input parts: [text]\ninput n: int\nmain { print(parts, n) }", "nothing is left");
}

#[test]
fn a_template_is_no_value_and_does_not_interpolate() {
    refused(r#"main { print("{n: int}") }"#, "is not a value");
    refused(r#"main { let k = 1; let "{k}{n: int}" = "12" }"#, "cannot interpolate");
    refused(r#"main { let "{n: float}" = "1" }"#, "no hole");
    refused(r#"main { let "{n: int}" = 1 }"#, "takes a text apart");
    refused(r#"main { let "{n: int} {n: int}" = "1 2" }"#, "two parts");
}

#[test]
fn a_list_of_ints_takes_no_empty_cell_and_no_bracket_of_the_template() {
    let rows = "input rows: [\"{a: [int]}\"]\nmain { print(rows) }";
    reads(rows, "1,2,\n3;4;;", "[[1, 2], [3, 4]]");
    for shifted in ["1,,3", ",2,3", "1; ;3"] {
        fails_on(rows, shifted, "does not fit");
    }
    for template in ["[{a: [int]}] [{b: [int]}]", "{a: [int]} | {b: [int]}"] {
        let text = if template.contains('|') { "[1,2] | [3,4]" } else { "[1,2] [3,4]" };
        prints(&format!("main {{ let {template:?} = {text:?}; print(a, b) }}"), "[1, 2] [3, 4]");
    }
}

#[test]
fn the_space_before_an_empty_list_may_have_been_trimmed() {
    let program = "input rows: [\"{_: word}: {xs: [int]}\"]\nmain { print(rows) }";
    reads(program, "a: \nb:", "[[], []]");
}

#[test]
fn a_typeset_minus_is_a_sign_everywhere() {
    prints(r#"main { let "{a: int}" = "−4"; print(a, ints("x=−4"), int("−4")) }"#, "-4 [-4] -4");
}
