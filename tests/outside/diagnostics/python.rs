//! What a Python programmer writes.

use expect_test::expect;

use super::reports;

#[test]
fn assignment_declares() {
    let program = r"
        main {
            total = 0
            for n in 1..=3 { total += n }
            print(total)
        }
    ";
    reports(
        program,
        expect![[r#"
        × no variable is named `total`
           ╭─[puzzle.grid:2:5]
         2 │     total = 0
           ·     ─────
           ╰────
          help: declare a variable with `var total = …`
    "#]],
    );
}

#[test]
fn true_and_none() {
    let program = r"
        main {
            var done = False
            var best = None
            print(done, best)
        }
    ";
    reports(
        program,
        expect![[r#"
        × no value is named `False`
           ╭─[puzzle.grid:2:16]
         2 │     var done = False
           ·                ──┬──
           ·                  ╰── not declared
           ╰────
          help: write `false`
        × no value is named `None`
           ╭─[puzzle.grid:3:16]
         3 │     var best = None
           ·                ──┬─
           ·                  ╰── not declared
           ╰────
          help: there is no null: use a value that cannot occur, such as -1, or an empty list
    "#]],
    );
}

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
fn range() {
    let program = r"
        main {
            for i in range(10) { print(i) }
        }
    ";
    reports(
        program,
        expect![[r#"
        × no rule or function is named `range`
           ╭─[puzzle.grid:2:14]
         2 │     for i in range(10) { print(i) }
           ·              ──┬──
           ·                ╰── not declared
           ╰────
          help: write `0..n`, or `1..=n` to take in the end
    "#]],
    );
}

#[test]
fn str() {
    let program = r#"
        main { print("row " + str(1)) }
    "#;
    reports(
        program,
        expect![[r#"
        × no rule or function is named `str`
           ╭─[puzzle.grid:1:23]
         1 │ main { print("row " + str(1)) }
           ·                       ─┬─
           ·                        ╰── not declared
           ╰────
          help: write `text(x)`, or `"{x}"`
    "#]],
    );
}

#[test]
fn text_plus_int() {
    let program = r#"
        main {
            let row = 3
            print("row " + row)
        }
    "#;
    reports(
        program,
        expect![[r#"
        × cannot add an `int` to a `text`
           ╭─[puzzle.grid:3:11]
         3 │     print("row " + row)
           ·           ───┬──   ─┬─
           ·              │      ╰── an `int`
           ·              ╰── a `text`
           ╰────
          help: put it in the text, as in `"… {row}"`, or write `text(row)`
    "#]],
    );
}

#[test]
fn text_for_char() {
    let program = r#"
        board = filled(3, 3, '.')
        main {
            board[(0, 0)] = "x"
            if board[(1, 1)] == "." { print(board.count("x")) }
        }
    "#;
    reports(
        program,
        expect![[r#"
        × `board[(0, 0)]` must be a `char`, but this is a `text`
           ╭─[puzzle.grid:3:21]
         3 │     board[(0, 0)] = "x"
           ·                     ─┬─
           ·                      ╰── a `text`
           ╰────
          help: a char has single quotes: `'x'`
        × cannot compare a `char` with a `text`
           ╭─[puzzle.grid:4:8]
         4 │     if board[(1, 1)] == "." { print(board.count("x")) }
           ·        ──────┬──────    ─┬─
           ·              │           ╰── a `text`
           ·              ╰── a `char`
           ╰────
          help: a char has single quotes: `'.'`
        × `count` needs a `char` or a list of them here, but this is a `text`
           ╭─[puzzle.grid:4:49]
         4 │     if board[(1, 1)] == "." { print(board.count("x")) }
           ·                                                 ─┬─
           ·                                                  ╰── a `text`
           ╰────
          help: a char has single quotes: `'x'`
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
          help: a cell is `board[(x, y)]`, and a row is `board.rows()[y]`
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
fn list_times_int() {
    let program = r"
        main { print([0] * 10) }
    ";
    reports(
        program,
        expect![[r#"
        × cannot multiply a `[int]` by an `int`
           ╭─[puzzle.grid:1:14]
         1 │ main { print([0] * 10) }
           ·              ─┬─   ─┬
           ·               │     ╰── an `int`
           ·               ╰── a `[int]`
           ╰────
          help: write a comprehension, as in `[0 for _ in 0..10]`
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
fn block_scope() {
    let program = r#"
        input n: int
        main {
            if n > 0 { let word = "up" } else { let word = "down" }
            print(word)
        }
    "#;
    reports(
        program,
        expect![[r#"
        × no value is named `word`
           ╭─[puzzle.grid:4:11]
         4 │     print(word)
           ·           ──┬─
           ·             ╰── not declared
           ╰────
          help: the `word` above lasts only to the end of its block: declare it before the block
    "#]],
    );
}

#[test]
fn return_without_type() {
    let program = r"
        fn double(n: int) { return n * 2 }
        main { print(double(2)) }
    ";
    reports(
        program,
        expect![[r#"
        × `double` gives nothing, but this returns a value
           ╭─[puzzle.grid:1:28]
         1 │ fn double(n: int) { return n * 2 }
           ·                            ─────
           ╰────
          help: declare what it gives, as in `fn double(…) -> int`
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
        × only a tuple can be unpacked, but this is given a `char`
           ╭─[puzzle.grid:2:9]
         2 │     for (letter, n) in ['a': 1] { print(letter, n) }
           ·         ───────────
           ╰────
          help: for pairs, go through `enumerate(xs)`, `zip(xs, ys)` or a map's `items(m)`
    "#]],
    );
}

#[test]
fn or_of_values() {
    let program = r#"
        input keys: line
        main {
            for c in keys {
                if c == 'u' or 'd' { print("vertical") }
            }
        }
    "#;
    reports(
        program,
        expect![[r#"
        × each side of `or` must be a `bool`, but this is a `char`
           ╭─[puzzle.grid:4:24]
         4 │         if c == 'u' or 'd' { print("vertical") }
           ·                        ───
           ╰────
          help: write `c in ['u', 'd']`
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
fn module_prefix() {
    let program = r"
        main { print(math.gcd(4, 6), math.sqrt(9)) }
    ";
    reports(
        program,
        expect![[r#"
        × no value is named `math`
           ╭─[puzzle.grid:1:14]
         1 │ main { print(math.gcd(4, 6), math.sqrt(9)) }
           ·              ──┬─
           ·                ╰── not declared
           ╰────
          help: there are no modules: call a built-in by its name alone, and see `grid doc` for them all
    "#]],
    );
}
