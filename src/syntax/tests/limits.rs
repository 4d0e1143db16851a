//! Hostile programs are refused by name, without overflow and without exponential time.

use super::parsed;
use crate::source::Code;
use crate::source::limits::{CHAIN_LENGTH, NESTING};

/// Every way in which an expression can hold another, as what goes before it and what goes after.
const WRAPPERS: [(&str, &str); 30] = [
    ("(", ")"),
    ("(a: ", ")"),
    ("[", "]"),
    ("[1: ", "]"),
    ("[x for x in ", "]"),
    ("[x for x in find a if ", "]"),
    ("f(", ")"),
    ("x.f(", ")"),
    ("x[", "]"),
    ("\"{(", ")}\""),
    ("{", "}"),
    ("{ x = ", "}"),
    ("{ return ", "}"),
    ("if ", " {}"),
    ("if a {", "}"),
    ("if a {} else {", "}"),
    ("if a {} else if ", " {}"),
    ("match a { _ -> ", "}"),
    ("match a { ", " -> 1 }"),
    ("suppose {", "}"),
    ("settle {", "}"),
    ("settle f(", ")"),
    ("fail ", ""),
    ("fail a + (", ")"),
    ("fail every a at (", ")"),
    ("spawn a at spawn b at c facing (", ")"),
    ("find a at find b along (", ")"),
    ("find a if b + (", ")"),
    ("find a if b or (", ")"),
    ("every a at b * (", ")"),
];

fn wrapped((before, after): (&str, &str), depth: usize, core: &str) -> String {
    format!("let x = {}{core}{}", before.repeat(depth), after.repeat(depth))
}

fn assert_refused(text: &str, limit: &str) {
    let error = parsed(text).unwrap_err();
    assert_eq!(error.kind(), Code::Limit, "{}: {error}", &text[..40]);
    assert!(error.message().contains(limit), "{}: {error}", &text[..40]);
}

/// If any of these were read twice a level, this would take 2^60 steps.
#[test]
fn nothing_nested_is_read_twice() {
    for wrapper in WRAPPERS {
        assert!(parsed(&wrapped(wrapper, 60, "1")).is_ok(), "{wrapper:?}");
        assert_eq!(parsed(&wrapped(wrapper, 60, "1 $")).unwrap_err().kind(), Code::Syntax);
    }
}

#[test]
fn nesting_is_allowed_up_to_its_limit() {
    for wrapper in [("(", ")"), ("if a {", "}"), ("match a { _ -> ", "}"), ("\"a{", "}b\"")] {
        assert!(parsed(&wrapped(wrapper, NESTING.most - 1, "1")).is_ok(), "{wrapper:?}");
        assert_refused(&wrapped(wrapper, NESTING.most, "1"), NESTING.name);
    }
}

#[test]
fn endless_nesting_is_refused() {
    for wrapper in [("(", ")"), ("[", ""), ("{", "}"), ("fail ", ""), ("{ while a {", "}}")] {
        assert_refused(&wrapped(wrapper, 300_000, "1"), NESTING.name);
    }
    for depth in [NESTING.most + 1, 300_000] {
        let (open, close) = ("(".repeat(depth), ")".repeat(depth));
        assert_refused(&format!("let x: {open}int{close} = 1"), NESTING.name);
        assert_refused(&format!("let {open}x{close} = 1"), NESTING.name);
        assert_refused(
            &format!("main {{ {}{} }}", "while a {".repeat(depth), "}".repeat(depth)),
            NESTING.name,
        );
    }
}

#[test]
fn chains_are_allowed_up_to_their_limit() {
    let links = [("-", ""), ("not ", ""), ("1 + ", ""), ("", ".f()"), ("", "[0]"), ("", ".0")];
    for link in links {
        assert!(parsed(&wrapped(link, CHAIN_LENGTH.most, "x")).is_ok(), "{link:?}");
        assert_refused(&wrapped(link, CHAIN_LENGTH.most + 1, "x"), CHAIN_LENGTH.name);
    }
    let ladder = wrapped(("if a { 1 } else ", ""), CHAIN_LENGTH.most + 2, "{ 2 }");
    assert_refused(&ladder, CHAIN_LENGTH.name);
}

#[test]
fn endless_chains_are_refused() {
    for link in [("-", ""), ("1 + ", ""), ("if a {} else ", "")] {
        assert_refused(&wrapped(link, 30 * CHAIN_LENGTH.most, "{ 1 }"), CHAIN_LENGTH.name);
    }
}

#[test]
fn chains_within_chains_add_up() {
    let tail = format!("{})", " + 1".repeat(CHAIN_LENGTH.most / 2));
    assert_refused(&wrapped(("(", &tail), 3, "1"), CHAIN_LENGTH.name);
}
