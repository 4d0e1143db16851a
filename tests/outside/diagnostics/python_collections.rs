//! What a Python programmer writes with lists, sets, maps and grids.

use expect_test::expect;

use super::reports;

#[test]
fn append() {
    let program = r"
        main {
            var path = []
            path.append((0, 0))
            print(path)
        }
    ";
    reports(
        program,
        expect![[r#"
        × a list has no method `append`
           ╭─[puzzle.grid:3:10]
         3 │     path.append((0, 0))
           ·          ───┬──
           ·             ╰── not declared
           ╰────
          help: write `push`
    "#]],
    );
}

#[test]
fn rows_then_columns() {
    let program = r"
        board = filled(3, 3, '.')
        main { print(board[1][2]) }
    ";
    reports(
        program,
        expect![[r#"
            × a grid's index must be a `point`, but this is an `int`
               ╭─[puzzle.grid:2:20]
             2 │ main { print(board[1][2]) }
               ·                    ┬
               ·                    ╰── an `int`
               ╰────
              help: a cell is `board[(x, y)]`, and a row is `board.row(y)`
        "#]],
    );
}

#[test]
fn truthy_list() {
    let program = r"
        main {
            var queue = [1]
            while queue { print(queue.pop()) }
        }
    ";
    reports(
        program,
        expect![[r#"
        × a condition must be a `bool`, but this is a `[int]`
           ╭─[puzzle.grid:3:11]
         3 │     while queue { print(queue.pop()) }
           ·           ──┬──
           ·             ╰── a `[int]`
           ╰────
          help: ask `len(queue) > 0`
    "#]],
    );
}

#[test]
fn join_backwards() {
    let program = r#"
        main { print(", ".join(["a", "b"])) }
    "#;
    reports(
        program,
        expect![[r#"
        × `join` needs a `text` or a `char` here, but this is a `[text]`
           ╭─[puzzle.grid:1:24]
         1 │ main { print(", ".join(["a", "b"])) }
           ·                        ─────┬────
           ·                             ╰── a `[text]`
           ╰────
          help: the items come first, as in `words.join(", ")`
    "#]],
    );
}

#[test]
fn tuple_index() {
    let program = r#"
        main {
            let entry = ("wall", 3)
            print(entry[1])
        }
    "#;
    reports(
        program,
        expect![[r#"
        × a `(text, int)` cannot be indexed
           ╭─[puzzle.grid:3:11]
         3 │     print(entry[1])
           ·           ──┬──
           ·             ╰── a `(text, int)`
           ╰────
          help: write `entry.1`
    "#]],
    );
}

#[test]
fn empty_dict() {
    let program = r"
        main {
            var counts = {}
            counts['a'] = 1
        }
    ";
    reports(
        program,
        expect![[r#"
        × a value is needed here, but this gives nothing
           ╭─[puzzle.grid:2:18]
         2 │     var counts = {}
           ·                  ─┬
           ·                   ╰── gives nothing
           ╰────
          help: an empty map is `[:]`, and an empty set `set([])`
    "#]],
    );
}

#[test]
fn empty_set() {
    let program = r"
        main {
            var seen = set()
            seen.add(1)
        }
    ";
    reports(
        program,
        expect![[r#"
        × `set` takes 1 argument, but is given 0
           ╭─[puzzle.grid:2:16]
         2 │     var seen = set()
           ·                ─────
           ╰────
          help: an empty set is `set([])`
    "#]],
    );
}

#[test]
fn pairs_of_a_map() {
    let program = r"
        main {
            for (letter, n) in ['a': 1] { print(letter, n) }
        }
    ";
    reports(
        program,
        expect![[r#"
            × `( )` unpacks a tuple, but this is given a `char`
               ╭─[puzzle.grid:2:9]
             2 │     for (letter, n) in ['a': 1] { print(letter, n) }
               ·         ───────────
               ╰────
              help: for pairs, go through `enumerate(xs)`, `zip(xs, ys)` or a map's `items(m)`
        "#]],
    );
}

#[test]
fn sort_in_place() {
    let program = r"
        main {
            var xs = [3, 1, 2]
            sorted(xs)
            print(xs)
        }
    ";
    reports(
        program,
        expect![[r#"
        × `sorted` changes nothing, and the value that it gives is thrown away
           ╭─[puzzle.grid:3:5]
         3 │     sorted(xs)
           ·     ─────┬────
           ·          ╰── not used
           ╰────
          help: keep it: `xs = sorted(xs)`
    "#]],
    );
}

#[test]
fn mixed_list() {
    let program = r#"
        main { print([1, "two", "three"]) }
    "#;
    reports(
        program,
        expect![[r#"
        × each item of this list must be an `int`, but this is a `text`
           ╭─[puzzle.grid:1:18]
         1 │ main { print([1, "two", "three"]) }
           ·                  ──┬──
           ·                    ╰── a `text`
           ╰────
          help: a list's items all have one type; a tuple, as in `(1, "two")`, can mix them
    "#]],
    );
}

#[test]
fn text_assignment() {
    let program = r#"
        main {
            var row = "...."
            row[1] = '#'
        }
    "#;
    reports(
        program,
        expect![[r#"
        × a text's chars cannot be changed
           ╭─[puzzle.grid:3:5]
         3 │     row[1] = '#'
           ·     ──────
           ╰────
          help: work on a list of its chars, as in `var cs = chars(t)`, and `join(cs)` them
    "#]],
    );
}

#[test]
fn value_in_grid() {
    let program = r#"
        board = grid("o.")
        win when 'o' not in board
    "#;
    reports(
        program,
        expect![[r#"
        × `in` asks whether a `point` is on a grid, but this is a `char`
           ╭─[puzzle.grid:2:10]
         2 │ win when 'o' not in board
           ·          ───
           ╰────
          help: to look for a cell's value, write `board.count('o') > 0`
    "#]],
    );
}

#[test]
fn map_with_a_function() {
    let program = r#"
        fn double(n: int) -> int { 2 * n }
        main {
            print([1, 2].map(double))
            print(map(int, ["1", "2"]))
        }
    "#;
    reports(
        program,
        expect![[r#"
        × a function is not a value, so it cannot be an argument
           ╭─[puzzle.grid:3:22]
         3 │     print([1, 2].map(double))
           ·                      ──────
           ╰────
          help: write a comprehension, as in `[f(x) for x in xs if keep(x)]`
        × a function is not a value, so it cannot be an argument
           ╭─[puzzle.grid:4:15]
         4 │     print(map(int, ["1", "2"]))
           ·               ───
           ╰────
          help: write a comprehension, as in `[f(x) for x in xs if keep(x)]`
    "#]],
    );
}

#[test]
fn sets_added() {
    reports(
        "main { print(set([1]) + set([2])) }",
        expect![[r#"
        × cannot add a `set[int]` to a `set[int]`
           ╭─[puzzle.grid:1:14]
         1 │ main { print(set([1]) + set([2])) }
           ·              ────┬───   ────┬───
           ·                  │          ╰── a `set[int]`
           ·                  ╰── a `set[int]`
           ╰────
          help: write `union(set([1]), set([2]))`
    "#]],
    );
}

#[test]
fn sets_joined_by_a_bar() {
    reports(
        "main { print(set([1]) | set([2])) }",
        expect![[r#"
            × `|` stands only in a pattern or between the cases of a `match`
               ╭─[puzzle.grid:1:23]
             1 │ main { print(set([1]) | set([2])) }
               ·                       ─
               ╰────
              help: write `a or b`, `x in ['a', 'b']`, `bit_or(a, b)` for ints, or `union(a, b)` for sets
        "#]],
    );
}

#[test]
fn sorted_by_a_key() {
    reports(
        "main { print(sorted([1, 2], key=lambda x: -x)) }",
        expect![[r#"
        × arguments have no names
           ╭─[puzzle.grid:1:29]
         1 │ main { print(sorted([1, 2], key=lambda x: -x)) }
           ·                             ───
           ╰────
          help: to sort by a key, write `[x for x in xs by KEY]`
    "#]],
    );
}

#[test]
fn min_with_a_default() {
    reports(
        "main { print(min([1, 2], default=0)) }",
        expect![[r#"
        × arguments have no names
           ╭─[puzzle.grid:1:26]
         1 │ main { print(min([1, 2], default=0)) }
           ·                          ───────
           ╰────
          help: write `first([x for x in xs by x], DEFAULT)`
    "#]],
    );
}

#[test]
fn min_of_a_comprehension_with_by() {
    reports(
        "main { print(min(x for x in [1, 2] by -x)) }",
        expect![[r#"
        × `min` would ignore this `by`
           ╭─[puzzle.grid:1:39]
         1 │ main { print(min(x for x in [1, 2] by -x)) }
           ·                                       ──
           ╰────
          help: the least by a key is `first(x for x in xs by KEY)`
    "#]],
    );
}

#[test]
fn a_subset_by_less_or_equal() {
    reports(
        "main { print(set([1, 5]) <= set([2])) }",
        expect![[r#"
        ⚠ this compares the sets' sorted items, not whether one holds the other
           ╭─[puzzle.grid:1:14]
         1 │ main { print(set([1, 5]) <= set([2])) }
           ·              ───────────────────────
           ╰────
          help: for a subset, write `all(x in b for x in a)`; to keep this, compare `list(a)` and `list(b)`
    "#]],
    );
}

#[test]
fn the_separator_before_the_chars() {
    reports(
        r#"main { print("-".join("abc")) }"#,
        expect![[r#"
        ⚠ this text gives the items, not the separator
           ╭─[puzzle.grid:1:14]
         1 │ main { print("-".join("abc")) }
           ·              ───
           ╰────
          help: the items come first, as in `word.join("-")`
    "#]],
    );
}

#[test]
fn min_with_a_second_argument() {
    reports(
        "main { print(min([1], 0)) }",
        expect![[r#"
        × `min` needs a `[int]` here, but this is an `int`
           ╭─[puzzle.grid:1:23]
         1 │ main { print(min([1], 0)) }
           ·                       ┬
           ·                       ╰── an `int`
           ╰────
          help: write `first([x for x in xs by x], DEFAULT)`
    "#]],
    );
}

#[test]
fn a_default_after_a_comprehension() {
    reports(
        "main { print(first(n for n in [1] by -n, 0)) }",
        expect![[r#"
        × a comprehension needs square brackets, unless it is a call's only argument
           ╭─[puzzle.grid:1:42]
         1 │ main { print(first(n for n in [1] by -n, 0)) }
           ·                                          ─
           ╰────
          help: write `[f(x) for x in xs]`
    "#]],
    );
}

#[test]
fn a_range_in_a_regular_expression() {
    reports(
        r#"main { print(matches("12", "[0-9]{1,3}")) }"#,
        expect![[r#"
        × in a text, braces hold one value
           ╭─[puzzle.grid:1:36]
         1 │ main { print(matches("12", "[0-9]{1,3}")) }
           ·                                    ─
           ╰────
          help: for a regular expression's own braces, write `{{1,3}}`
    "#]],
    );
}

#[test]
fn a_guard_on_a_case() {
    reports(
        "main { print(match 1 { 1 if true -> 1; _ -> 0 }) }",
        expect![[r#"
        × a case of `match` has no guard
           ╭─[puzzle.grid:1:26]
         1 │ main { print(match 1 { 1 if true -> 1; _ -> 0 }) }
           ·                          ──
           ╰────
          help: write the `if` after the `->`
    "#]],
    );
}

#[test]
fn a_queue_behind_enumerate() {
    reports(
        "main { var xs = [1]; for (i, x) in enumerate(xs) { xs.push(x + i) } }",
        expect![[r#"
        ⚠ this `for` walks `xs` as it was, and never meets what is added
           ╭─[puzzle.grid:1:52]
         1 │ main { var xs = [1]; for (i, x) in enumerate(xs) { xs.push(x + i) } }
           ·                                              ─┬    ───────┬──────
           ·                                               │           ╰── added here
           ·                                               ╰── read once, before the loop
           ╰────
          help: for a queue, write `var i = 0; while i < len(xs) { let x = xs[i]; i += 1; … }`; to walk only the old items, write `for x in xs[..]`
    "#]],
    );
}

#[test]
fn an_optional_cell() {
    reports(
        r##"board = grid("..#"); rule f { ['.'?, '#'] -> [_, 'x'] }"##,
        expect![[r#"
        × there is no `?`
           ╭─[puzzle.grid:1:35]
         1 │ board = grid("..#"); rule f { ['.'?, '#'] -> [_, 'x'] }
           ·                                   ─
           ╰────
          help: write two arms, one with the cell and one without
    "#]],
    );
}
