//! What the rules of logic puzzles are made of.

use super::{fails, prints};

#[test]
fn distinct_and_runs_take_any_items() {
    prints(&[
        (
            r#"(distinct(""), distinct("abca"), distinct(0..100), distinct(set([1, 1])))"#,
            "(true, false, true, true)",
        ),
        (
            "(distinct(n % 99 for n in 0..100), distinct([[1], [1, 2]]), distinct([(0, 1), (0, 1)]))",
            "(false, true, false)",
        ),
        (
            r#"(runs("", 'x'), runs("xxx", 'x'), runs(".x.xx", 'x'), runs("ab", 'x'))"#,
            "([], [3], [1, 2], [])",
        ),
        ("runs([true, true, false, true], true)", "[2, 1]"),
    ]);
    fails(&[("distinct(0..1_000_000_000_000)", "collection size limit")]);
}

#[test]
fn points_are_connected_by_steps_either_way() {
    prints(&[
        ("connected(p for p in [(0, 0)] if false)", "true"),
        ("connected([(0, 0), (1, 0), (1, 1), (1, 0)])", "true"),
        ("(connected([(0, 0), (1, 1)]), connected([(0, 0), (1, 1)], diagonal))", "(false, true)"),
        ("connected([(1, 0), (0, 0), (0, 1)], [east, south])", "true"),
        ("connected([(0, 0), (0, 1)], [east])", "false"),
        ("connected([(9223372036854775807, 0), (-9223372036854775807 - 1, 0)])", "false"),
    ]);
}

#[test]
fn cells_are_connected_by_the_neighbours_of_their_grid() {
    prints(&[
        (
            r#"[grid("x.y").connected(cells) for cells in ["x", "z", "xy", "x.y"]]"#,
            "[true, true, false, true]",
        ),
        (
            r#"(grid("x.y").connected(not '.'), torus(grid("x.y")).connected(not '.'))"#,
            "(false, true)",
        ),
        (
            r#"(hex(grid(".x\nx.")).connected('x'), hex(grid(".x\nx.")).connected('.'))"#,
            "(true, false)",
        ),
        (r#"grid("x.x").holes('.').connected(not 'y')"#, "false"),
        ("plane(grid([[1, 0, 1]]), 0).connected(1)", "false"),
    ]);
}

#[test]
fn congruent_shapes_may_be_turned_and_flipped() {
    prints(&[
        (
            r#"all(congruent(g.points('x'), grid("xxx\nx..").points('x')) for g in grid("x.\nx.\nxx").symmetries())"#,
            "true",
        ),
        (r#"congruent(grid("xxx\n.x.").points('x'), grid("xxx\nx..").points('x'))"#, "false"),
        (
            "(congruent([(0, 0), (0, 0)], [(7, -7)]), congruent([(0, 0)], [(0, 0), (0, 1)]))",
            "(true, false)",
        ),
        (
            "congruent([(9223372036854775807, 0), (-9, 0)], [(0, 9), (0, -9223372036854775807)])",
            "true",
        ),
    ]);
}

#[test]
fn spaced_keeps_holes_and_gives_edges() {
    prints(&[
        (r#"grid("a.").holes('.').spaced('+')"#, "+++++\n+a+ +\n+++++"),
        ("(5, 1) in torus(filled(2, 1, 7)).spaced(0)", "false"),
        ("plane(grid([[0, 0], [0, 7]]), 0).spaced(1)", "111\n171\n111"),
        ("filled(0, 0, 0).spaced(1)", "1"),
    ]);
    fails(&[
        ("hex(filled(2, 2, 0)).spaced(1)", "needs square cells"),
        ("grid(\"a\").spaced(void)", "`void`"),
    ]);
}
