//! Where two features meet, and what is kept between calls could go stale.

use super::{fails_on, gives, prints};

#[test]
fn a_guard_on_a_plane_may_read_the_board_any_way() {
    let start = r##"
        board = plane(grid("#..#"), '.')
        piece ball at (9, 9)
        fn cell(g: grid, p: point) -> char { g[p] }
    "##;
    for (guard, count) in [
        ("cell(board, here + east * 40) == '#'", 2),
        ("board.fits(grid(\"x\"), here + south, '#')", 2),
        ("len(every ball at here + east) > 0", 1),
    ] {
        prints(&format!("{start}main {{ print(len(find ['.'] if {guard})) }}"), &count.to_string());
    }
}

#[test]
fn a_way_from_the_match_works_on_a_plane() {
    let start =
        "board = plane(grid(\">#\"), '.')\nmain { print([m.here for m in find [c: _, '#'] along";
    prints(&format!("{start} (if c == '>' {{ east }} else {{ west }})]) }}"), "[(0, 0), (2, 0)]");
    fails_on(&format!("{start} (here * 2)]) }}"), "", "a direction of the compass");
}

#[test]
fn a_pattern_outlives_its_board() {
    let program = r##"
        board = grid(".....")
        fn gaps() -> int { len(find ['.'] if board[here + east] == '#') }
        main { print(gaps()); board = plane(grid("#"), '.'); print(gaps()) }
    "##;
    prints(program, "0\n1");
}

#[test]
fn settling_does_not_copy_a_local_collection() {
    let program = "main {
        var (seen, flags, i) = (set([]), [0 for _ in 0..1_000_000], 0)
        print(settle { if i < 30_000 { seen.add(i); flags[i] = 1; i += 1 } })
    }";
    prints(program, "30000");
}

#[test]
fn edits_of_a_local_count_by_what_they_come_to() {
    let rounds =
        |body: &str| format!("main {{ var xs = [[3, 0], [0]]; print({body}); print(xs) }}");
    prints(&rounds("settle { xs[0][0] = max(xs[0][0] - 1, 0) }"), "3\n[[0, 0], [0]]");
    prints(&rounds("settle { xs[1].push(5); xs[1].pop() }"), "0\n[[3, 0], [0]]");
    prints(&rounds("settle { settle { xs[1][0] = min(xs[1][0] + 1, 4) } }"), "1\n[[3, 0], [4]]");
    prints(&rounds("loops { xs[0][0] = (xs[0][0] + 1) % 3 }"), "true\n[[1, 0], [0]]");
    // Inner rounds go from 3 to 1, 2, 0 and 1 again, and then from 1 to 1.
    prints(&rounds("settle { loops { xs[0][0] = (xs[0][0] + 1) % 3 } }"), "1\n[[1, 0], [0]]");
}

#[test]
fn one_cell_of_a_torus_has_many_points() {
    let body = "print(settle { g[(0, 0)] = 'x'; g[(3, 0)] = '.' })";
    prints(&format!("var g = torus(grid(\"...\"))\nmain {{ {body} }}"), "0");
    prints(&format!("main {{ var g = torus(grid(\"...\")); {body} }}"), "0");
}

#[test]
fn a_solution_tells_apart_pieces_that_share_a_cell() {
    let carts = "piece cart
        start { spawn cart at (0, 0) facing west; spawn cart at (0, 0) facing east }
        win when len(every cart at (1, 0)) == 1
        main { let best = solve(); play(best.moves); print(best.moves, won) }\n";
    prints(&format!("{carts}move go(c in every cart) {{ c.forward() }}"), "go(0, 0#2) true");
    let all = "move go(cs in [every cart]) { for c in cs { c.forward() } }";
    prints(&format!("{carts}{all}"), "go([0, 0, 0, 0#2]) true");
}

#[test]
fn what_a_supposed_write_would_overwrite_is_read() {
    let winning = r#"
        var lit = false
        board = grid(".")
        rule light { [_] -> { lit = true } }
        move flick key 'f' { light() }
        win when not suppose { light() }
        main { print(play("fff")) }
    "#;
    prints(winning, r#"(made: 1, refused: 0, rest: "ff")"#);
    let walking = r#"
        board = grid("......\n......")
        piece brush at (0, 0)
        rule paint { [brush] -> { board[here + south] = '#' } }
        rule go { [brush, _] if suppose { paint() } -> { brush.pos += east } }
        main { print(settle go()); brush.pos = (0, 0); board[(2, 1)] = '#'; print(settle go()) }
    "#;
    prints(walking, "5\n2");
}

#[test]
fn a_reducer_walks_a_set_or_a_map_in_sorted_order() {
    // Every item but the least overflows, so any other order would show.
    let (items, big) = ("[1] + list(4_000_000_000..4_000_000_200)", i64::MAX);
    gives(&format!("any(x * x == 1 for x in set({items}))"), "true");
    gives(&format!("all(x * x != 1 for x in set({items}))"), "false");
    gives(&format!("any(x * x == 1 for x in map([(x, 0) for x in {items}]))"), "true");
    gives(&format!("sum(x for x in set([-{big}, -9, 10, {big}]))"), "1");
}
