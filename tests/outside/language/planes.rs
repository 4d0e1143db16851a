//! Guards on a plane, which cannot be tried everywhere.

use super::{fails, prints, refused};

fn growing(guard: &str) -> String {
    format!(
        "board = plane(grid(\"#\"), '.')
        rule grow {{ '.' if {guard} -> 'o' }}
        main {{ grow(); print(board.points('o')) }}"
    )
}

#[test]
fn a_guard_may_look_in_a_direction_that_depends_on_its_place() {
    for remainder in [0, 1] {
        let way = format!("if here.x % 2 == {remainder} {{ north }} else {{ south }}");
        let due = ["[(0, 1)]", "[(0, -1)]"][remainder];
        prints(&growing(&format!("board[here + ({way})] == '#'")), due);
    }
}

#[test]
fn a_guard_may_ask_about_its_place_before_it_looks() {
    let due = "[(-1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1)]";
    prints(&growing("here.x < 1 and around('#') == 1"), due);
    prints(&growing("not (here.x >= 1 or around('#') != 1)"), due);
    prints(&growing("here.y == 1 and here.x > 0 and around('#') == 1"), "[(1, 1)]");
}

#[test]
fn a_guard_may_look_far() {
    prints(&growing("board[here + (40, -70)] == '#'"), "[(-40, 70)]");
}

#[test]
fn a_guard_that_holds_in_endlessly_many_places_or_too_far_out_is_refused() {
    for guard in [
        "here.x < 1 or around('#') == 1",
        "here.x % 50 == 7 and here.y % 50 == 9",
        "board[(here.x, 0)] == '#'",
        "here == (90 * 90, 0)",
    ] {
        fails(&growing(guard), "endless");
    }
}

#[test]
fn a_guard_may_mix_its_place_with_what_it_sees() {
    let guards = [
        ("around('#') == 1 + here.y % 2", "[(-1, 0), (1, 0)]"),
        ("around('#') >= max(1, 2 * here.x) and here.y == 1", "[(-1, 1), (0, 1)]"),
        ("any(board[p] == '#' for p in segment(here, here + east * 2))", "[(-2, 0), (-1, 0)]"),
        ("torus(grid(\".x\"))[here] == 'x' and board[here + west] == '#'", "[(1, 0)]"),
        (
            "any(here.y == 0 and manhattan(here, p) == 30 for p in board.points('#'))",
            "[(-30, 0), (30, 0)]",
        ),
        ("board[(5 - here.y, here.x - 20)] == '#'", "[(20, 5)]"),
        ("here == (6 * 7, -3)", "[(42, -3)]"),
    ];
    for (guard, due) in guards {
        prints(&growing(guard), due);
    }
    prints(
        &format!("let targets = set([(40, 2), (-1, 9)])\n{}", growing("here in targets")),
        "[(40, 2), (-1, 9)]",
    );
}

#[test]
fn a_fn_that_a_guard_calls_may_ask_about_its_place() {
    let with =
        |body: &str| format!("fn ok(p: point) -> bool {{ {body} }}\n{}", growing("ok(here)"));
    let any = "any(board[p + d] == '#' for d in orthogonal)";
    prints(&with(&format!("p.x < 0 and {any}")), "[(-1, 0)]");
    prints(&with(&format!("{any} and p.y == 1")), "[(0, 1)]");
    prints(&with(&format!("if p.x != 0 {{ return false }}; {any}")), "[(0, -1), (0, 1)]");
    fails(&with(&format!("p.x == 50 or {any}")), "endless");
    fails(&with("var q = p; while q.x != 7 { q.x += sign(7 - q.x) }; true"), "endless");
}

#[test]
fn a_guard_cannot_return() {
    refused(
        "board = plane(grid(\"#\"), '.')
        fn f() -> int { len(find '.' if ({ if around('#') == 1 { return 7 }; false })) }
        main { print(f()) }",
        "no function here for `return` to leave",
    );
}

#[test]
fn a_guard_may_match_on_its_place() {
    let guard = "(match here.y % 3 { 0 -> around('#') == 1; 1 | 2 -> false })";
    prints(&growing(guard), "[(-1, 0), (1, 0)]");
    let way = "(match here.x % 2 { 0 -> north; _ -> east })";
    prints(&growing(&format!("board[here + {way}] == '#'")), "[(-1, 0), (0, 1)]");
    fails(&growing("(match here.y { 50 -> true; _ -> around('#') == 1 })"), "endless");
}
