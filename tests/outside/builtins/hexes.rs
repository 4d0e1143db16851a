//! Grids of six-sided cells.

use super::{fails, prints};
use crate::support::run;

#[test]
fn a_hex_grid_prints_staggered_and_is_read_back() {
    prints(&[
        (r#"hex(grid("ab\ncd\nef"))"#, "a b\n c d\n  e f"),
        ("hex(grid([[1, 20], [3, 4]]))", " 1  20\n   3   4"),
        ("hexagon(3, '.')", "  . . .\n . . . .\n. . . . .\n . . . .\n  . . ."),
        ("[len(hexagon(side, 0).points()) for side in 0..5]", "[0, 1, 7, 19, 37]"),
        ("staggered(text(hexagon(4, 'x'))) == hexagon(4, 'x')", "true"),
        (r#"staggered("a b c\n d   é\ng h i")"#, "a b c\n d   é\ng h i"),
        (r#"staggered("a\n\nb").points()"#, "[(1, 0), (0, 2)]"),
        (r#"staggered("").width()"#, "0"),
        (r#"[hex(grid("ab\ncd"))]"#, r#"[hex(grid("ab\ncd"))]"#),
    ]);
    fails(&[
        (r#"staggered("a b\nc d")"#, "'c' lies between two cells, in line 2 and column 1"),
        (r#"staggered("ab")"#, "'b' lies between two cells"),
        ("hexagon(-1, 0)", "a side of -1"),
        ("hexagon(9223372036854775807, 0)", "grid size limit"),
    ]);
}

#[test]
fn a_misplaced_cell_is_shown_in_the_input() {
    let outcome = run("input picture: text\nmain { print(staggered(picture)) }", "a b\n c  d");
    assert!(outcome.error().contains(" c  d"), "{}", outcome.stderr);
}

#[test]
fn what_is_made_from_a_hex_grid_is_one_and_equals_no_square_grid() {
    let made = [
        "torus(g)",
        "plane(g, 0)",
        "torus(plane(g, 0))",
        "g.holes(1)",
        "g.crop((0, 0), 1, 2)",
        "g.stamp(grid([[7]]), (0, 0))",
        "g.padded(1, 0)",
        "g.shifted(east)",
        "g.transposed()",
        "g.flipped()",
        "g.tiles(1, 1)[0][1]",
        "joined([[g, g]])",
    ];
    for made in made {
        let code = format!("{{ let g = hex(grid([[1, 2], [3, 4]])); {made} == hex({made}) }}");
        prints(&[(&code, "true")]);
    }
    prints(&[
        ("hex(grid([[1]])) == grid([[1]])", "false"),
        ("grid([[1]]) < hex(grid([[1]]))", "true"),
        ("len(set([grid([[1]]), hex(grid([[1]])), hexagon(1, 1)]))", "2"),
    ]);
}

#[test]
fn pieces_are_viewed_on_hexagons() {
    let viewed = |cell| {
        let program = format!("board = hexagon(2, {cell})\npiece cat at (1, 1)");
        run(&program, "").output().lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
    };
    assert_eq!(viewed("'.'"), " . .\n. c .\n . .");
    assert_eq!(viewed("0"), " 0 0\n0 c 0\n 0 0");
    assert_eq!(viewed("10"), "  10  10\n10   c  10\n  10  10");
}

#[test]
fn searches_take_six_directions_unless_told_otherwise() {
    prints(&[
        ("hexagon(2, 0).neighbours((1, 1)) == [(1, 1) + d for d in hexagonal]", "true"),
        ("hex(filled(3, 3, 0)).neighbours((1, 1), orthogonal).len()", "4"),
        (
            "torus(hex(filled(3, 3, 0))).neighbours((0, 0))",
            "[(1, 0), (0, 1), (2, 1), (2, 0), (0, 2), (1, 2)]",
        ),
        (r#"hex(grid("ab\nba")).region((1, 0))"#, "[(1, 0), (0, 1)]"),
        (r#"hex(grid("ab\nba")).regions().len()"#, "3"),
        (
            "all(n == hex_distance((5, 1), p) for (p, n) in items(hexagon(5, 0).distances((5, 1), 0)))",
            "true",
        ),
    ]);
}

#[test]
fn around_follows_the_board_when_it_becomes_hex() {
    let program = "board = filled(3, 3, 1)
        fn counts() -> [int] { [n for n in 0..=8 for _ in find 1 if around(1) == n] }
        main { print(counts()); board = hex(board); print(counts()) }";
    let counts = "[3, 3, 3, 3, 5, 5, 5, 5, 8]\n[2, 2, 3, 3, 4, 4, 4, 4, 6]\n";
    assert_eq!(run(program, "").output(), counts);
}

#[test]
fn directions_and_shapes_turn_by_sixths() {
    prints(&[
        ("[east.hex_turned(n) for n in 0..6] == hexagonal", "true"),
        ("[(2, 1).hex_turned(n) for n in [-1, 3, 7]]", "[(3, -2), (-2, -1), (-1, 3)]"),
        ("[hex_distance((1, 1), p) for p in [(1, 1), (3, 3), (3, -1), (-2, 2)]]", "[0, 4, 2, 3]"),
        (r#"staggered("a b c\n d").flipped()"#, "c b a\n   d"),
        (r#"staggered("a b\n c").symmetries()[1]"#, " a\nc b"),
        // The three trihexes lie in 11 ways, and a shape with no symmetry in 12.
        (
            r#"[len(staggered(p).symmetries()) for p in ["x x x", "x x\n x", "x x\n   x", "x x x\n x"]]"#,
            "[3, 2, 6, 12]",
        ),
        (r#"len(plane(hex(grid("xx")), '.').symmetries())"#, "3"),
    ]);
    fails(&[
        ("hex_distance((0, 0), (9223372036854775807, 1))", "overflow"),
        ("(9223372036854775807, 1).hex_turned(1)", "overflow"),
        ("torus(hexagon(2, 0)).flipped()", "a hex torus cannot be turned or flipped"),
    ]);
}

#[test]
fn what_needs_quarter_turns_names_the_way_out() {
    let cases = [
        ("main { print(board.rotated(right)) }", "`symmetries(g)`"),
        ("main { ant.turn(left) }", "hex_turned"),
        ("rule go { ant -> { ant.turn(left) } }\nmain { repeat 1000 { go() } }", "hex_turned"),
        (
            "move go { ant.turn(left) }\nwin when ant.dir == south\nmain { print(solve()) }",
            "hex_turned",
        ),
    ];
    for (code, way_out) in cases {
        let outcome = run(&format!("board = hexagon(2, '.')\npiece ant at (1, 1)\n{code}"), "");
        let error = outcome.error();
        assert!(error.contains("needs quarter turns") && error.contains(way_out), "{error}");
    }
}

#[test]
fn the_solver_tells_a_hex_grid_from_a_square_one_and_walks_on_either() {
    let cost = |program: &str| {
        run(&format!("{program}\nmain {{ print(solve().cost) }}"), "").output().to_owned()
    };
    let walker = "board = hexagon(4, '.')
        piece ant at (3, 0)
        move go(p in board.neighbours(ant.pos)) { ant.pos = p }
        win when ant.pos == (0, 6)";
    assert_eq!(cost(walker), "6\n");
    for (declared, name) in [("board", "board"), ("var g", "g")] {
        let reshaping = format!(
            "{declared} = filled(2, 2, 0)
            move reshape {{ {name} = hex({name}) }}
            move mark {{ {name}[(0, 0)] = 1 }}
            win when {name} == hex(grid([[1, 0], [0, 0]]))"
        );
        assert_eq!(cost(&reshaping), "2\n");
    }
}
