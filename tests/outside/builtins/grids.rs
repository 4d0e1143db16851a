use super::{fails, prints};

#[test]
fn grids_are_made_from_texts_and_rows() {
    prints(&[
        (r#"grid("").bounds()"#, "(min: (0, 0), max: (-1, -1))"),
        (r#"grid("a\r\nbc\n").rows()"#, "[['a', ' '], ['b', 'c']]"),
        (r#"grid("é→\nab").columns()"#, "[['é', 'a'], ['→', 'b']]"),
        (r#"grid([['a'], ['b']]) == grid("a\nb")"#, "true"),
        ("grid([[-1, 255], [256, 7]])", " -1 255\n256   7"),
        ("grid([0..3, 3..6])", "012\n345"),
        ("filled(0, 3, 1).points()", "[]"),
        ("filled(2, 1, 255).count(255)", "2"),
    ]);
    fails(&[
        ("grid([[1, 2], [3]])", "row 1 has length 1, but row 0 has length 2"),
        ("filled(-1, 2, 0)", "cannot be -1 x 2"),
        ("filled(100_000, 100_000, 0)", "grid size limit"),
        ("filled(1, 1, void)", "`void` cannot be written"),
    ]);
}

#[test]
fn a_place_with_no_box_is_a_hole() {
    prints(&[
        (r#"boxed("+-+ +-+\n|a| |b|\n+-+ +-+").points()"#, "[(0, 0), (2, 0)]"),
        (r#"boxed("+-+   +-+\n|a|   |b|\n+-+   +-+").width()"#, "4"),
        (r#"boxed("+-+-+-+\n|+| |-|\n+-+-+-+").rows()"#, "[['+', ' ', '-']]"),
        (r#"boxed("+-+\n|a|\n+-+-+\n  |b|\n  +-+").points()"#, "[(0, 0), (1, 1)]"),
        (r#"boxed("").width()"#, "0"),
    ]);
    fails(&[
        (r#"boxed("+--+\n|ab|\n+--+")"#, "'b' in line 2, column 3"),
        (r#"boxed("+-+\n|a\n+-+")"#, "part of no box"),
        (r#"boxed("abc")"#, "part of no box"),
    ]);
}

#[test]
fn holes_are_places_and_not_values() {
    prints(&[
        (r#"grid("a b").holes(' ').count([' ', void])"#, "0"),
        (r#"grid("a-b").holes('-').rows()"#, "[['a', ' ', 'b']]"),
        (r#"grid("a-b").holes('-')[(1, 0)] == void"#, "true"),
        ("grid([[1, 2, 3]]).holes(2..=3).columns()", "[[1], [0], [0]]"),
        ("grid([[1, 2, 3]]).holes(set([2]))", "1 3"),
        ("grid([[1, 2]]).holes(2).count(255)", "0"),
        (r#"(3, 0) in grid("-ab").holes('-').torus()"#, "false"),
        (r#"grid("ab").torus().holes('a')[(3, 0)]"#, "b"),
    ]);
    fails(&[
        (r#"grid("ab").holes('a').plane('.')"#, "a plane cannot have holes"),
        (r#"grid("ab").plane('.').holes('a')"#, "a plane cannot have holes"),
        ("grid([[1, 2]]).holes(2)[(1, 0)]", "(1, 0) is a hole in the 2 x 1 grid"),
    ]);
}

#[test]
fn a_plane_is_measured_by_its_bounds() {
    prints(&[
        (r#"grid("...\n.a.\n..b").plane('.').bounds()"#, "(min: (1, 1), max: (2, 2))"),
        (r#"grid("...\n.a.\n..b").plane('.').points('.')"#, "[(2, 1), (1, 2)]"),
        (r#"grid("...\n.a.\n..b").plane('.').locate('.')"#, "(2, 1)"),
        (r#"grid("...\n.a.\n..b").plane('.').count(['.', 'a'])"#, "3"),
        (r#"grid("...\n.a.\n..b").plane('.').torus()[(2, 2)]"#, "a"),
        (r#"grid("a.b").plane('.').plane('a').bounds()"#, "(min: (1, 0), max: (2, 0))"),
        (r#"grid("..").plane('.').rows()"#, "[]"),
        (
            "grid([[1]]).plane(0).stamp(grid([[1]]), (9_000_000_000, -9_000_000_000)).points(1)",
            "[(9000000000, -9000000000), (0, 0)]",
        ),
    ]);
    fails(&[
        ("grid([[1]]).plane(0).stamp(grid([[1]]), (99_999, 99_999)).points()", "limit"),
        ("grid([[1]]).plane(0).stamp(grid([[1]]), (99_999, 99_999)).rows()", "limit"),
        ("grid([[1]]).plane(0).stamp(grid([[1]]), (99_999, 99_999)).torus()", "limit"),
        (r#"grid("ab").plane('.').locate('c')"#, "no cell of the grid holds 'c'"),
        (r#"grid("ab").locate(['c', 'd'])"#, "any of ['c', 'd']"),
    ]);
}

#[test]
fn shapes_are_stamped_and_fitted_without_their_holes() {
    prints(&[
        (r#"grid("...").stamp(grid("a b").holes(' '), (0, 0))"#, "a.b"),
        (r#"grid("...").stamp(grid(" a").holes(' '), (-1, 0))"#, "a.."),
        (r#"grid("...").torus().stamp(grid("ab"), (2, 0))"#, "b.a"),
        (r#"grid("x").plane('.').stamp(grid("a"), (-2, 0))"#, "a.x"),
        (r#"grid(".x.").fits(grid("a b").holes(' '), (0, 0), '.')"#, "true"),
        (r#"grid(".x.").fits(grid("a b"), (0, 0), '.')"#, "false"),
        (r#"grid(".x.").fits(grid("ab"), (2, 0), '.')"#, "false"),
        (r#"grid(".x.").torus().fits(grid("ab"), (2, 0), '.')"#, "true"),
        (r#"grid("x").plane('.').fits(grid("ab"), (50, 50), '.')"#, "true"),
    ]);
    fails(&[
        (r#"grid("...").stamp(grid("ab"), (2, 0))"#, "(3, 0) is off the 3 x 1 grid"),
        (r#"grid(". ").holes(' ').stamp(grid("ab"), (0, 0))"#, "(1, 0) is a hole"),
    ]);
}

#[test]
fn grids_are_cut_turned_and_mirrored() {
    prints(&[
        (r#"grid("abc\ndef").rotated(right)"#, "da\neb\nfc"),
        (r#"grid("abc\ndef").rotated(left)"#, "cf\nbe\nad"),
        (r#"grid("abc\ndef").rotated(6)"#, "fed\ncba"),
        (r#"grid("abc\ndef").transposed()"#, "ad\nbe\ncf"),
        (r#"grid("ab ").holes(' ').flipped().points()"#, "[(1, 0), (2, 0)]"),
        (r#"grid("abc").torus().rotated(right)[(7, -1)]"#, "c"),
        (r#"grid("..abc").plane('.').rotated(right).bounds()"#, "(min: (2, 0), max: (2, 2))"),
        ("filled(0, 2, 0).transposed().width()", "2"),
        (r#"grid("abc").torus().crop((2, 0), 5, 1)"#, "cabca"),
        (r#"grid("a").plane('.').crop((-1, 0), 3, 2)"#, ".a.\n..."),
        (r#"grid("a b").holes(' ').crop((1, 0), 2, 1).points()"#, "[(1, 0)]"),
    ]);
    fails(&[
        (r#"grid("abc").crop((1, 0), 3, 1)"#, "(3, 0) is off the 3 x 1 grid"),
        (r#"grid("abc").crop((1, 0), -1, 1)"#, "never negative"),
        (r#"grid("abc").torus().crop((0, 0), 99_999, 99_999)"#, "grid size limit"),
    ]);
}

#[test]
fn neighbours_and_rays_respect_edges_and_holes() {
    prints(&[
        ("filled(3, 3, 0).neighbours((0, 0), compass)", "[(1, 0), (1, 1), (0, 1)]"),
        ("filled(3, 3, 0).torus().neighbours((0, 0))", "[(0, 2), (1, 0), (0, 1), (2, 0)]"),
        ("filled(1, 1, 0).plane(0).neighbours((9, 9), [west])", "[(8, 9)]"),
        (r#"grid(" ab").holes(' ').neighbours((1, 0))"#, "[(2, 0)]"),
        ("filled(3, 1, 0).ray((-1, 0), east)", "[(0, 0), (1, 0), (2, 0)]"),
        (r#"grid("ab c").holes(' ').ray((0, 0), east)"#, "[(1, 0)]"),
        ("filled(3, 1, 0).torus().ray((1, 0), east)", "[(2, 0), (0, 0)]"),
        ("filled(3, 2, 0).torus().ray((0, 0), southeast).len()", "5"),
        (r#"grid("a.b..").plane('.').ray((0, 0), east)"#, "[(1, 0), (2, 0)]"),
    ]);
    fails(&[
        ("filled(3, 1, 0).ray((0, 0), (0, 0))", "needs a direction"),
        ("filled(3, 1, 0).region((3, 0))", "(3, 0) is off the 3 x 1 grid"),
        ("filled(3, 1, 0).distances((0, -1), 0)", "(0, -1) is off the 3 x 1 grid"),
    ]);
}
