//! Assignments that change a value where it lies must give what a copy would.

use super::{fails, prints};

const PLACES: [(&str, &str); 5] = [
    ("main { var x = START", "x"),
    ("var x = START\nmain {", "x"),
    ("main { var xs = [START, START]; let i = 0", "xs[i + 1]"),
    ("var m = [(0, 1): (1, START)]\nmain {", "m[(0, 1)].1"),
    ("piece p { f = START } at (0, 0)\nmain {", "p.f"),
];

/// A start, a new value of `X`, how to show it, and what is shown before and after.
const CHANGES: [(&str, &str, &str, &str); 8] = [
    ("\"ab\"", "X + \"c\" + 'd' + X", "X", "ab abcdab"),
    ("[1]", "X + [2] + X + [X.len()]", "X", "[1] [1, 2, 1, 1]"),
    ("set([1, 2, 3])", "union(X, set([3, 4]))", "X", "set([1, 2, 3]) set([1, 2, 3, 4])"),
    ("set([1, 2, 3])", "difference(X, X)", "X", "set([1, 2, 3]) set([])"),
    ("set([1])", "union(X, set([2, 3]))", "X", "set([1]) set([1, 2, 3])"),
    (
        "filled(90, 90, 0)",
        "X.stamp(grid([[1, 0], [2, 3]]).holes(0), (3, 4))",
        "X.points(1..9)",
        "[] [(3, 4), (3, 5), (4, 5)]",
    ),
    (
        "torus(filled(90, 90, 0))",
        "X.stamp(grid([[1, 1]]), (-1, 0))",
        "X.points(1)",
        "[] [(0, 0), (89, 0)]",
    ),
    ("grid([[1, 2]])", "X.stamp(X.flipped(), (0, 0))", "X", "12 21"),
];

#[test]
fn a_copy_keeps_the_old_value_wherever_the_new_one_lies() {
    for (start, change, shown, due) in CHANGES {
        for (before, place) in PLACES {
            let [change, new] = [change, shown].map(|code| code.replace('X', place));
            let (before, old) = (before.replace("START", start), shown.replace('X', "old"));
            let rounds = format!(
                "var due = true; settle {{ if due {{ {place} = {change} }}; due = false }}"
            );
            for assignment in [format!("{place} = {change}"), rounds] {
                prints(
                    &format!("{before}\nlet old = {place}\n{assignment}\nprint({old}, {new}) }}"),
                    due,
                );
            }
        }
    }
}

#[test]
fn settle_sees_whether_they_changed_anything() {
    prints("main { var xs: [int] = []; print(settle { if xs.len() < 9 { xs += [1] } }) }", "9");
    prints(
        "main { var s = \"\"; print(settle { s = s + if s == \"aa\" { \"\" } else { \"a\" } }) }",
        "2",
    );
    prints("main { var s = set([1, 2]); print(settle { s = union(s, set([3])) }) }", "1");
    prints("main { var xs = [1]; print(settle { xs += [2]; xs.pop() }) }", "0");
    prints("main { var xs = [1]; print(settle { xs += { xs = [7]; [] } }, xs) }", "0 [1]");
}

#[test]
fn suppose_takes_a_stamp_back_and_one_that_does_not_fit_fails() {
    let stamping = |at| {
        format!(
            "board = filled(90, 90, 0)
            main {{
                print(suppose {{ board = board.stamp(grid([[1, 1]]), {at}); board.count(1) }}, board.count(1))
            }}"
        )
    };
    prints(&stamping("(88, 0)"), "2 0");
    fails(&stamping("(89, 0)"), "(90, 0) is off the 90 x 90 grid");
}

#[test]
fn the_ends_of_a_set_a_map_and_a_plane_keep_up_with_their_changes() {
    // `xs` is the plain way. The ends are asked for often, then seldom, and so on.
    prints(
        "board = plane(grid(\"#\"), '.')
        main {
            var (xs, s, m, asked) = ([(0, 0)], set([(0, 0)]), [(0, 0): 1], 0)
            for step in 0..6000 {
                let p = (random(-6..6), random(-4..4))
                if p in xs and xs.len() > 1 {
                    xs = [x for x in xs if x != p]; s.remove(p); m.remove(p); board[p] = '.'
                } else if p not in xs {
                    xs.push(p); s.add(p); m[p] = 1; board[p] = '#'
                }
                if step % 600 < 300 {
                    let (ends, ys) = ((min(xs), max(xs)), [x.y for x in xs])
                    let corners = (min: (ends.0.x, min(ys)), max: (ends.1.x, max(ys)))
                    asked += int((min(s), max(s)) == ends and (first(m), last(m)) == ends and board.bounds() == corners)
                }
            }
            print(asked)
        }",
        "3000",
    );
}

#[test]
fn a_branch_or_a_default_may_come_between() {
    prints(
        "main {
            var (s, m) = (\"\", [9: [9]])
            for i in 0..5 {
                let old = (s, m)
                s = if i % 2 == 0 { s + \"ab\" } else if i == 1 { \"<\" + s } else { s + \"c\" }
                m[i % 2] = m.get(i % 2, []) + [i] + [m.len()]
                if i == 4 { print(old, s, m) }
            }
        }",
        "(\"<ababc\", [0: [0, 1, 2, 3], 1: [1, 2, 3, 3], 9: [9]]) <ababcab \
         [0: [0, 1, 2, 3, 4, 3], 1: [1, 2, 3, 3], 9: [9]]",
    );
}
