//! Completion and signature help, which mostly see unfinished text.

use serde_json::Value;

use super::client::Editor;

const PROGRAM: &str = "\
input screen: \"{w: int}x{h: int}\"
param steps = 3
board = grid(\"o.\")
piece cart { turns = 0 }
rule roll(d: point) along d { \"o.\" -> \".o\" }
memo fn far(p: point, n: int) -> int { p.x * n }
";

/// For each text, which follows `start`: the names that must be offered, and with `-` those that must not.
#[track_caller]
fn assert_offers(start: &str, cases: &[(&str, &str)]) {
    let mut editor = Editor::new();
    for (text, names) in cases {
        let items = editor.about("completion", &format!("{start}{text}"));
        let labels = Vec::from_iter(
            items.as_array().unwrap().iter().map(|it| it["label"].as_str().unwrap()),
        );
        assert_eq!(labels.is_empty(), names.is_empty(), "{text}\n{labels:?}");
        for name in names.split_whitespace() {
            let is_offered = labels.contains(&name.trim_start_matches('-'));
            assert_eq!(is_offered, !name.starts_with('-'), "{name} in {text}\n{labels:?}");
        }
    }
}

#[test]
fn names_in_scope_are_offered_in_a_broken_declaration() {
    assert_offers(
        PROGRAM,
        &[
            (
                "main { let a = 1\n  { let gone = 2 }\n  print(‸\n let later = 3 }",
                "a steps cart roll far len north board if -gone -later -here -while",
            ),
            ("main {\n  for (i, c) in enumerate(\"ab\") {\n    if i > ‸", "i c screen"),
            (
                "fn f(size: int) {\n  let a = = 1\n  let b = 2\n  ‸\n}\nlet after = 1",
                "size b after while let -rule",
            ),
            ("fn\nlet\nmain { ‸ }", "steps -_missing_"),
            ("main { print([‸ for item in 0..3]) }", "item"),
            ("main { let n = 1; print(\"n is {‸", "n"),
            ("main { match \"a\" { \"go {k: int}\" -> print(‸", "k"),
            ("main { var n = 1\n  n‸ = 2 }", "n"),
            ("rule r(d: point) {\n  [a: cart, b: _] if ‸\n}", "a b d here way around"),
            ("rule r { [‸", "cart void empty not -len -roll"),
            ("move go(d in orthogonal) cost ‸", "d"),
            ("marks { left = [‸ }", "steps"),
        ],
    );
}

#[test]
fn after_a_dot_come_the_fields_and_the_functions_that_fit() {
    assert_offers(
        PROGRAM,
        &[
            ("main { cart.‸ }", "pos dir turns forward turn -len -far -steps -if"),
            ("main {\n  cart.pos.‸\n  let a = 1\n}", "x y far manhattan -roll -width -turns"),
            ("main { print(board.wi‸dth() }", "width neighbours points -far -push -x"),
            ("main { let xs = [1]\n  if xs.‸", "push len sum -width -chars"),
            ("let n = screen.‸", "w h"),
            ("main { print([m.‸ for m in find a: 'o']) }", "here way a"),
            ("main { solve().‸", "found cost moves"),
            ("rule r { c: cart if c.‸ -> _ }", "turns"),
            ("main { var seen = []\n  seen[0].‸\n  seen.push(north) }", "x y"),
            ("main { unknown.‸ }", ""),
        ],
    );
}

#[test]
fn other_places_have_their_own_names_and_keywords() {
    assert_offers(
        PROGRAM,
        &[
            ("‸", "rule memo marks level test -steps -while"),
            ("ma‸\nlet a = 1", "main"),
            ("rule r ‸", "at along -steps"),
            ("main { print(every ‸", "cart -steps"),
            ("fn f(a: ‸", "int point map cart -steps"),
            ("input more: ‸", "line grid -bool"),
            ("main { let \"{n: ‸", "int word -grid"),
            ("test \"1x1\" with ‸", "steps screen -cart"),
            ("legend { 'c' = cart { ‸", "turns -pos"),
            ("marks { ‸ }", "areas edges base"),
            ("let ‸", ""),
            ("// a ‸", ""),
            ("let a = \"te‸xt\"", ""),
        ],
    );
    assert_offers(
        "",
        &[
            ("extends \"so‸", "sokoban rush-hour"),
            ("extends \"sokoban\"\nlet own = 1\nmain { base.‸", "push board -own -len"),
            ("extends \"sokoban\"\nmain { ‸", "push crate base"),
        ],
    );
}

#[test]
fn an_offer_has_its_type_and_doc_and_replaces_what_is_typed() {
    let mut editor = Editor::new();
    let items = editor.about(
        "completion",
        "/// How many.\nlet total = 1\nmain { let top = 'a'; print(\"🙂\", to‸) }",
    );
    assert_eq!(
        (&items[0]["detail"], &items[1]["detail"]),
        (&"let top: char".into(), &"let total: int = 1".into())
    );
    assert_eq!(items[1]["documentation"]["value"], "How many.");
    assert!(
        editor
            .edited("a.grid", &Value::Array(vec![items[1]["textEdit"].clone()]))
            .ends_with(", total) }")
    );
}

#[test]
fn signature_help_follows_the_argument() {
    let mut editor = Editor::new();
    for (text, expected) in [
        ("main { far(‸", Some(("memo fn far(p: point, n: int) -> int", "p: point"))),
        ("main { far((1, 2), ‸) }", Some(("memo fn far(p: point, n: int) -> int", "n: int"))),
        ("main { far((1, ‸", Some(("memo fn far(p: point, n: int) -> int", "p: point"))),
        ("main { north.far(‸\n}", Some(("memo fn far(p: point, n: int) -> int", "n: int"))),
        ("main { print(len(\"a,b\"), roll(‸", Some(("rule roll(d: point)", "d: point"))),
        ("let g = filled(1, 2, ‸", Some(("filled(w: int, h: int, cell: C) -> grid[C]", "cell: C"))),
        ("main { far(north, 1)‸ }", None),
        ("fn other(‸", None),
    ] {
        let help = editor.about("signatureHelp", &format!("{PROGRAM}{text}"));
        let found = help["activeSignature"].as_u64().map(|index| {
            let signature = &help["signatures"][index as usize];
            let parameter =
                &signature["parameters"][help["activeParameter"].as_u64().unwrap() as usize];
            (signature["label"].as_str().unwrap(), parameter["label"].as_str().unwrap())
        });
        assert_eq!(found, expected, "{text}");
    }
}
