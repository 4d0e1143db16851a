//! Cutting grids apart, putting them together, and their symmetries.

use super::{fails, prints};

#[test]
fn rows_columns_and_cells_know_holes_tori_and_planes() {
    prints(&[
        (r#"grid("a.\ncd").holes('.').row(0)"#, "['a', ' ']"),
        ("grid([[1, 9], [300, 4]]).holes(9).column(1)", "[0, 4]"),
        ("grid([[1, 9], [300, 4]]).holes(9).cells()", "[1, 300, 4]"),
        ("torus(grid([[1, 2], [3, 4]])).row(-1)", "[3, 4]"),
        ("torus(grid([[1, 2], [3, 4]])).column(9223372036854775807)", "[2, 4]"),
        ("plane(grid([[0, 0, 0], [0, 1, 2]]), 0).row(1)", "[1, 2]"),
        ("plane(grid([[0, 0, 0], [0, 1, 2]]), 0).row(-5)", "[0, 0]"),
        ("plane(grid([[0, 1], [2, 0]]), 0).cells()", "[0, 1, 2, 0]"),
        ("(filled(0, 2, 0).row(1), torus(filled(0, 0, 0)).column(1))", "([], [])"),
    ]);
    fails(&[
        ("filled(3, 2, 0).row(2)", "row 2 is off the 3 x 2 grid"),
        ("filled(3, 2, 0).column(-1)", "column -1 is off the 3 x 2 grid"),
    ]);
}

#[test]
fn padding_and_shifting_keep_holes_and_wrapping() {
    prints(&[
        (r#"grid("a.").holes('.').padded(1, '#')"#, "####\n#a #\n####"),
        ("grid([[1]]).padded(0, 300) == grid([[1]])", "true"),
        ("torus(grid([[1]])).padded(1, 0)[(4, 4)]", "1"),
        ("plane(grid([[0, 0, 5]]), 0).padded(1, 7) == grid([[5]]).padded(1, 7)", "true"),
        ("filled(0, 0, 0).padded(1, 3)", "33\n33"),
        (r#"grid("ab.\ndef").holes('.').shifted((-1, 1))"#, "efd\nb a"),
        (r#"grid("abc").shifted((9223372036854775807, -9223372036854775807))"#, "cab"),
        (
            r#"[(-1, 0) in g.shifted(east) for g in [grid("ab"), torus(grid("ab"))]]"#,
            "[false, true]",
        ),
        ("filled(0, 0, 0).shifted(east).width()", "0"),
    ]);
    fails(&[
        ("filled(1, 1, 0).padded(-1, 0)", "cannot be padded by -1"),
        ("filled(1, 1, 0).padded(9223372036854775807, 0)", "grid size limit"),
        ("filled(1, 1, 'a').padded(1, void)", "`void` cannot be written"),
        ("plane(filled(1, 1, 1), 0).shifted(east)", "a plane cannot be shifted"),
    ]);
}

#[test]
fn tiles_are_joined_into_the_grid_that_they_came_from() {
    prints(&[
        ("grid([[1, 2], [3, 400]]).tiles(1, 2)", "[[grid([[1], [3]]), grid([[2], [400]])]]"),
        (r#"{ let g = grid("ab.d\n.fgh").holes('.'); joined(g.tiles(2, 1)) == g }"#, "true"),
        (r#"joined(torus(grid("abcd")).tiles(2, 1)) == grid("abcd")"#, "true"),
        (r#"torus(grid("ab")).tiles(2, 1) == [[grid("ab")]]"#, "true"),
        (r#"plane(grid("..ab"), '.').tiles(1, 1)"#, r#"[[grid("a"), grid("b")]]"#),
        (r#"joined([[plane(grid(".a"), '.'), torus(grid("b"))]]) == grid("ab")"#, "true"),
        ("joined(filled(0, 0, 0).tiles(2, 2)) == filled(0, 0, 0)", "true"),
    ]);
    fails(&[
        ("filled(4, 3, 0).tiles(2, 2)", "a 4 x 3 grid cannot be cut into tiles of 2 x 2"),
        ("filled(4, 3, 0).tiles(0, 1)", "tiles of 0 x 1"),
        ("joined([[filled(1, 1, 0), filled(1, 2, 0)]])", "grid 1 of row 0 is 2 high"),
        ("joined([[filled(1, 1, 0)], [filled(2, 1, 0)]])", "row 1 of the grids is 2 wide"),
        ("joined([[filled(1, 1, 0), hex(filled(1, 1, 0))]])", "cannot be joined"),
    ]);
}

/// The twelve pentominoes lie in 63 ways.
#[test]
fn symmetries_are_the_different_turns_and_then_those_of_the_flip() {
    let pentominoes = r#"[".xx/xx./.x.", "xxxxx", "xxxx/x...", "xx../.xxx", "xxx/xx.", "xxx/.x./.x.",
        "x.x/xxx", "x../x../xxx", "x../xx./.xx", ".x./xxx/.x.", "xxxx/.x..", "xx./.x./.xx"]"#;
    prints(&[
        (
            &format!(
                r#"[len(grid(split(p, "/")).holes('.').symmetries()) for p in {pentominoes}]"#
            ),
            "[8, 2, 8, 8, 8, 4, 4, 4, 4, 1, 8, 4]",
        ),
        (
            r#"join([join(s.cells()) for s in grid("ab\ncd").symmetries()], " ")"#,
            "abcd cadb dcba bdac badc dbca cdab acbd",
        ),
    ]);
}
