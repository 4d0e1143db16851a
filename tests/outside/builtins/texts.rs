use super::{fails, prints};
use crate::support::run;

#[test]
fn texts_are_split_and_joined() {
    prints(&[
        (r#"(split(""), split("", ','), lines(""))"#, r#"([], [""], [])"#),
        (r#"split("a\tb\n c")"#, r#"["a", "b", "c"]"#),
        (r#"split("→a→", "→")"#, r#"["", "a", ""]"#),
        (r#"lines("a\r\n\nb")"#, r#"["a", "", "b"]"#),
        (r#"ints("3-5, --6 - 7x08")"#, "[3, -5, -6, 7, 8]"),
        (r#"join([["a"], ["b"]], ' ')"#, r#"["a"] ["b"]"#),
        ("join(set([true, false]))", "falsetrue"),
        (r#"[before("ab", 'x'), after("ab", 'x'), after("a=b=c", '=')]"#, r#"["ab", "", "b=c"]"#),
        (r#"[before("a b", void), replace("a b", void, 'x')]"#, r#"["a b", "a b"]"#),
        (r#"replace("aaa", "aa", "b")"#, "ba"),
        (r#"(starts_with("", ""), ends_with("a", "ba"))"#, "(true, false)"),
    ]);
    fails(&[
        (r#"split("ab", "")"#, "the separator is empty"),
        (r#"replace("ab", "", "x")"#, "the text to replace is empty"),
        (r#"count("ab", "")"#, "the text to count is empty"),
        (r#"{ let t = text(filled(40_000, 1, 'a')); replace(t, "a", t) }"#, "text length limit"),
    ]);
}

#[test]
fn chars_and_numbers_convert() {
    prints(&[
        (r#"[int(" +7\n"), int("-9223372036854775808")]"#, "[7, -9223372036854775808]"),
        (
            r#"(upper("straße"), upper('ß'), lower('É'), upper(void))"#,
            r#"("STRASSE", 'ß', 'é', void)"#,
        ),
        ("(code('→'), char(8594))", "(8594, '→')"),
        (r#"text((name: "a\n", at: (1, 2)))"#, r#"(name: "a\n", at: (1, 2))"#),
    ]);
    fails(&[
        (r#"int("")"#, r#""" is not a number"#),
        (r#"int("1 2")"#, r#""1 2" is not a number"#),
        (r#"int("9223372036854775808")"#, "does not fit in an int"),
        (r#"ints("x=99999999999999999999")"#, "does not fit in an int"),
        (r#"int("12", 2)"#, r#""12" is not a number in base 2"#),
        (r#"int("1", 37)"#, "a base is 2 to 36, not 37"),
        ("int('x')", "'x' is not a digit"),
        ("digit(10)", "0 to 9, not 10"),
        ("char(-1)", "no char has the code point -1"),
        ("char(55_296)", "no char has the code point 55296"),
        ("code(void)", "`void` has no code point"),
    ]);
}

#[test]
fn an_error_points_into_the_input_that_a_text_was_cut_from() {
    let program = "input rows: [line]\nmain { for row in rows { print(int(row.after('='))) } }";
    let outcome = run(program, "a=1\nb=two\n");
    assert!(outcome.error().contains(":2:3]"), "{}", outcome.stderr);
}
