//! The tree that a text gives.

use super::parsed;
use crate::syntax::tree::*;

fn only(text: &str) -> DeclarationKind {
    let [only] = parsed(text).unwrap().declarations.try_into().unwrap();
    only.kind
}

fn expr(text: &str) -> Expr {
    let DeclarationKind::Board(expr) = only(&format!("board = {text}")) else { unreachable!() };
    expr
}

/// An expression with its grouping made plain.
fn grouped(expr: &Expr) -> String {
    match &expr.kind {
        ExprKind::Binary { operator, left, right, .. } => {
            let operator = format!("{operator:?}");
            let name = operator.trim_end_matches(')').rsplit('(').next().unwrap();
            format!("({} {name} {})", grouped(left), grouped(right))
        }
        ExprKind::Range { start, end, .. } => format!("({} to {})", grouped(start), grouped(end)),
        ExprKind::Not(operand) => format!("(not {})", grouped(operand)),
        ExprKind::Negate(operand) => format!("(minus {})", grouped(operand)),
        ExprKind::Field(value, name) => format!("({}.{})", grouped(value), name.text),
        ExprKind::Part { tuple, index, .. } => format!("({}.{index})", grouped(tuple)),
        ExprKind::Every { at: Some(at), .. } => format!("(every at {})", grouped(at)),
        ExprKind::Find(search) => format!("(find if {})", grouped(search.guard.as_ref().unwrap())),
        ExprKind::Interpolation(parts) => parts.iter().map(grouped).collect::<Vec<_>>().join("~"),
        ExprKind::Name(text) | ExprKind::Text(text) => text.clone(),
        ExprKind::Int(value) => value.to_string(),
        ExprKind::Char(value) => value.to_string(),
        ExprKind::Blank => "any".to_owned(),
        ExprKind::Settle(_) => "settle".to_owned(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn operators_group_by_precedence() {
    for (text, expected) in [
        ("a - b - c * d % e", "((a Subtract b) Subtract ((c Multiply d) Remainder e))"),
        ("not a == b and c or d", "(((not (a Equal b)) And c) Or d)"),
        ("a not  in 0..n + 1", "(a NotIn (0 to (n Add 1)))"),
        ("-a.x * -2", "((minus (a.x)) Multiply -2)"),
        ("-2.x", "(minus (2.x))"),
        ("a.0.1.in", "(((a.0).1).in)"),
        ("every c at p + d == xs", "((every at (p Add d)) Equal xs)"),
        ("find 'x' if a or b", "(find if (a Or b))"),
        ("settle f() > 0", "(settle Greater 0)"),
        ("-9_223_372_036_854_775_808", "-9223372036854775808"),
        ("android or notes", "(android Or notes)"),
    ] {
        assert_eq!(grouped(&expr(text)), expected);
    }
}

#[test]
fn texts_and_pictures_have_their_values() {
    for (text, expected) in [
        (r#""a\n\t\\\"\u{2588} {{}} // b""#, "a\n\t\\\"█ {} // b"),
        (r#""<{a + 1}{"|{b}"}>""#, "<~(a Add 1)~|~b~>"),
        ("\"\"\"\n    a\\n {x}\n\n   \"\"\"", " a\\n {x}\n"),
        ("\"\"\"  \r\n\u{a0}\u{a0}.\u{a0}\"\"\"\r\n \u{a0}\"\"\"", ". \"\"\""),
        ("\"\"\"\n\"\"\"", ""),
        (r"'\''", "'"),
        (r"'\u{a0}'", "\u{a0}"),
    ] {
        assert_eq!(grouped(&expr(text)), expected);
    }
}

#[test]
fn a_line_end_ends_a_statement_unless_it_continues() {
    for (body, statements) in [
        ("a\n-b", 2),
        ("a\n(b)\n[c]", 3),
        ("a; b;; c;", 3),
        ("return\na", 2),
        ("a -\n// why\n\nb", 1),
        ("a =\nb.\nc() and\nnot\nd", 1),
        ("f(a\n+ b,\n[c\n, d],\n)", 1),
        ("if a { b }\n// why\nelse if c { d }\nelse { e }", 1),
        ("match a { 1 |\n2 ->\nb += 1, _ -> break }", 1),
    ] {
        let DeclarationKind::Main(block) = only(&format!("main {{\n{body}\n}}")) else { panic!() };
        assert_eq!(block.statements.len(), statements, "{body}");
    }
    let ExprKind::Block(block) = expr("({ a\n-b }\n)").kind else { panic!() };
    assert_eq!(block.statements.len(), 2);
}

#[test]
fn a_declaration_has_its_doc_comment_and_an_exact_span() {
    let text = "let a = 1 // one\n/// Two\n///   lines.\n//// no\nlet b = f(a)   // two\n";
    let [first, second] = parsed(text).unwrap().declarations.try_into().unwrap();
    assert_eq!((first.doc.as_str(), &text[first.span.bytes()]), ("", "let a = 1"));
    assert_eq!(
        (second.doc.as_str(), &text[second.span.bytes()]),
        ("Two\n  lines.", "let b = f(a)")
    );
}

#[test]
fn a_top_level_let_unpacks_into_plain_declarations() {
    let file = parsed("var (w, (_, h)) = size()").unwrap();
    let names: Vec<_> =
        file.declarations.iter().map(|it| it.name().unwrap().text.as_str()).collect();
    assert_eq!(names, ["(w, h)", "w", "h"]);
    assert!(matches!(file.declarations[2].kind, DeclarationKind::Var(_)));
}

fn arm(text: &str) -> Arm {
    let DeclarationKind::Rule(rule) = only(&format!("rule r {{ {text} }}")) else { panic!() };
    let [Line::Own(arm)] = &rule.arms[..] else { panic!() };
    arm.clone()
}

#[test]
fn an_element_binds_range_then_bar_then_not_then_run() {
    let rows = arm("[run: not 'a'..='z' | -1+, empty; empty floor, c: crate on v: _] -> {}")
        .search
        .pattern
        .rows;
    let Element { name: Some(_), kind: ElementKind::Cells(cells), run: Some(1), .. } = &rows[0][0]
    else {
        panic!()
    };
    assert!(cells.negated);
    assert_eq!(cells.choices.iter().map(grouped).collect::<Vec<_>>(), ["(a to z)", "-1"]);
    assert!(matches!(rows[0][1].kind, ElementKind::Cells(_)));
    assert!(matches!(rows[1][0].kind, ElementKind::Empty(_)));
    assert!(matches!(
        rows[1][1],
        Element { name: Some(_), kind: ElementKind::On { .. }, cell_name: Some(_), .. }
    ));
}

#[test]
fn a_replacement_is_a_row_only_if_that_is_all_of_it() {
    let replacement = |text| arm(text).replacement.unwrap();
    let item = |item: &ReplacementItem| match item {
        ReplacementItem::Value(value) => grouped(value),
        other => format!("{other:?}"),
    };
    let items = |text| replacement(text).rows.concat().iter().map(item).collect::<Vec<_>>();
    assert_eq!(items("\"ab\" -> [_, a + 1] then { f() }"), ["any", "(a Add 1)"]);
    assert_eq!(items("\"ab\" -> \"_b\""), ["_", "b"]);
    assert!(!replacement("n: _ -> [5, 6][n]").bracketed);
    assert!(arm("ball -> { f() }").replacement.is_none());
}

#[test]
fn a_tests_texts_do_not_interpolate() {
    let DeclarationKind::Test(test) = only(r#"test "{a" with n = -1, t = "}" -> fails "{{\n""#)
    else {
        panic!()
    };
    assert_eq!((test.input.unwrap().value, test.expected.value), ("{a".into(), "{{\n".into()));
    assert_eq!(
        test.settings.iter().map(|(_, value)| grouped(value)).collect::<Vec<_>>(),
        ["-1", "}"]
    );
    assert!(test.fails);
}

#[test]
fn every_other_form_parses() {
    let text = r#"
        input n: int in 0..=7 = 5
        input steps: [(turn: char, count: int, name: word)]
        input digits: grid[int]
        var seen: map[(point, char), [crate]] = [:]
        piece cart { turns = 0; load: [int] = [], } at (1, 2) facing east
        legend { base; 2 = cart facing -north on 0 }
        colors { 'a'..='z' | '#' = "gray"; -1 = "red"; cart = "blue"; base }
        rule r at (0, 0) along orthogonal { base; ('a' | 'b')+ -> { } }
        move press(p in board.points(), n in 0..p.x,) cost n + 1 { require n > 0 }
        fn größe()
        {
            for (i, _) in enumerate(['a': 1, 'b': 2,]) { (a, b) = (b, a); continue }
        }
        test -> "no input"
    "#;
    assert_eq!(parsed(text).unwrap().declarations.len(), 11);
}
