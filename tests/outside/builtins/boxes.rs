//! `box`, a list of points that is not stored.

use super::{fails, prints};
use crate::support::run;

const VAST: &str = "box((-1_000_000_000, -1_000_000_000), (1_000_000_000, 1_000_000_000))";

#[test]
fn a_box_is_the_list_of_its_points_whichever_corners_are_given() {
    let points = "[(1, -1), (2, -1), (1, 0), (2, 0)]";
    prints(&[
        ("box((1, -1), (2, 0))", points),
        ("box((2, -1), (1, 0))", points),
        ("[p for p in box((2, 0), (1, -1))]", points),
        ("[(x, y) for (x, y) in box((1, 0), (2, -1))]", points),
        ("box((3, 3), (3, 3))", "[(3, 3)]"),
        ("box((0, 0), (1, 0)) == [(0, 0), (1, 0)]", "true"),
        ("len(set([box((0, 0), (1, 0)), [(0, 0), (1, 0)]]))", "1"),
        ("sorted(box((0, 0), (1, 1)))", "[(0, 0), (0, 1), (1, 0), (1, 1)]"),
        ("box((0, 0), (1, 0)) + box((5, 5), (5, 5))", "[(0, 0), (1, 0), (5, 5)]"),
        (
            "{ var b = box((0, 0), (2, 0)); b.pop(); b[0] = (9, 9); b.push((7, 7)); b }",
            "[(9, 9), (1, 0), (7, 7)]",
        ),
        ("filled(2, 2, 0).neighbours((0, 0), box((-1, -1), (1, 1))).len()", "4"),
    ]);
}

#[test]
fn a_vast_box_is_never_stored() {
    let cases = [
        ("len(B)", "4000000004000000001"),
        ("B[2_000_000_002]", "(-999999999, -999999999)"),
        ("B[5..7]", "[(-999999995, -1000000000), (-999999994, -1000000000)]"),
        (
            "[(7, -7) in B, (0, 1_000_000_001) in B, (1_000_000_001, 0) not in B]",
            "[true, false, true]",
        ),
        ("{ let b = B; ((7, -7) in b, count(b, (0, 0)), b == B) }", "(true, 1, true)"),
        ("index_of(B, (0, 0))", "2000000002000000000"),
        ("(min(B).x, max(B).x, last(B).y)", "(-1000000000, 1000000000, 1000000000)"),
        ("any(p.x == -999_999_990 for p in B)", "true"),
    ];
    let cases = cases.map(|(code, printed)| (code.replace('B', VAST), printed));
    prints(&Vec::from_iter(cases.iter().map(|(code, printed)| (code.as_str(), *printed))));
    for code in ["B", "sorted(B)", "set(B)", "filled(1, 1, 0).region((0, 0), B)"] {
        fails(&[(&code.replace('B', VAST), "over the collection size limit")]);
    }
    let endless = "box((0, 0), (9223372036854775807, 0))";
    for code in ["len(B)", "(0, 0) in B", "any(true for p in B)"] {
        fails(&[(&code.replace('B', endless), "more points than an int can count")]);
    }
}

#[test]
fn a_loop_over_a_box_breaks_and_continues_as_one_loop() {
    let program = "main {
        var corner = (2, 2)
        for p in box((0, 0), corner) {
            corner = (0, 0)
            if p.x == 1 { continue }
            if p == (2, 1) { break }
            print(p)
        }
    }";
    assert_eq!(run(program, "").output(), "(0, 0)\n(2, 0)\n(0, 1)\n");
}

#[test]
fn a_box_can_give_the_directions_of_a_pattern_and_of_around() {
    let program = r#"board = grid("ab\nbb")
        let block = box((-1, -1), (1, 1))
        main {
            print([m.way for m in find "ab" along block])
            print([m.here for m in find 'b' if around('b', block) == 3])
        }"#;
    assert_eq!(run(program, "").output(), "[(1, 0), (0, 1), (1, 1)]\n[(1, 0), (0, 1), (1, 1)]\n");
}

#[test]
fn a_vast_box_is_too_many_directions() {
    let rules = [
        "rule go(ways: [point]) along ways { \"o.\" -> \".o\" }",
        "rule go(ways: [point]) along vast { \"o.\" -> \".o\" }",
        "rule go(ways: [point]) { 'o' if around('.', ways) > 0 -> '.' }",
    ];
    for rule in rules {
        let program =
            format!("board = grid(\"o..\")\nlet vast = {VAST}\n{rule}\nmain {{ go(vast) }}");
        assert!(run(&program, "").error().contains("this box, as a list,"), "{rule}");
    }
}
