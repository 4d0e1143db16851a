//! Patterns and replacements that cannot mean anything.

use expect_test::expect;

use super::reports;

#[test]
fn replacement_too_short() {
    let program = r#"
        board = grid("@$ ")
        rule push { ['@', '$', ' '] -> [' ', '@'] }
        main { push() }
    "#;
    reports(
        program,
        expect![[r#"
        × this replacement has 2 cells, but its pattern has 3
           ╭─[puzzle.grid:2:32]
         2 │ rule push { ['@', '$', ' '] -> [' ', '@'] }
           ·             ───────┬───────    ─────┬────
           ·                    │                ╰── 2 cells
           ·                    ╰── 3 cells
           ╰────
          help: write `_` for each cell that stays as it is
    "#]],
    );
}

#[test]
fn replacement_with_fewer_rows() {
    let program = r"
        board = filled(2, 2, '.')
        rule fill { ['.', '.'; '.', '.'] -> ['#', '#'] }
        main { fill() }
    ";
    reports(
        program,
        expect![[r#"
        × this replacement has 1 row, but its pattern has 2
           ╭─[puzzle.grid:2:37]
         2 │ rule fill { ['.', '.'; '.', '.'] -> ['#', '#'] }
           ·             ──────────┬─────────    ─────┬────
           ·                       │                  ╰── 1 row
           ·                       ╰── 2 rows
           ╰────
          help: a replacement has its pattern's shape, and `;` starts a row
    "#]],
    );
}

#[test]
fn char_on_int_board() {
    let program = r"
        board = filled(4, 4, 0)
        rule grow { '0' -> 1 }
        main { grow() }
    ";
    reports(
        program,
        expect![[r#"
        × the board's cells are of type `int`, but this is a `char`
           ╭─[puzzle.grid:2:13]
         2 │ rule grow { '0' -> 1 }
           ·             ─┬─
           ·              ╰── a `char`
           ╰────
          help: write `0`, with no quotes
    "#]],
    );
}

#[test]
fn ragged_rows() {
    let program = r"
        board = filled(3, 3, '.')
        main { print(len(find ['.', '.'; '.'])) }
    ";
    reports(
        program,
        expect![[r#"
        × this row has 1 cell, but the pattern's first has 2
           ╭─[puzzle.grid:2:34]
         2 │ main { print(len(find ['.', '.'; '.'])) }
           ·                                  ───
           ╰────
          help: fill it up with `_`, which matches any cell
    "#]],
    );
}

#[test]
fn begins_with_void() {
    let program = r"
        board = filled(3, 3, '.')
        main { print(len(find [void, '.'])) }
    ";
    reports(
        program,
        expect![[r#"
        × a pattern cannot begin with `void`
           ╭─[puzzle.grid:2:24]
         2 │ main { print(len(find [void, '.'])) }
           ·                        ────
           ╰────
          help: turn it round: `[_, void] along west` is a cell on the west edge
    "#]],
    );
}

#[test]
fn uses_own_name() {
    let program = r#"
        board = grid("aa")
        score { [c: _, c] -> 1 }
    "#;
    reports(
        program,
        expect![[r#"
        × no value is named `c`
           ╭─[puzzle.grid:2:16]
         2 │ score { [c: _, c] -> 1 }
           ·                ┬
           ·                ╰── not declared
           ╰────
          help: the pattern's own `c` is known only once it has matched: use it in a guard, as in `[a: _, b: _] if a == b`
    "#]],
    );
}

#[test]
fn run_left_out() {
    let program = r#"
        board = grid("@oo.")
        rule push { ['@', 'o'+, '.'] -> ['.', '@', 'o'] }
        main { push() }
    "#;
    reports(
        program,
        expect![[r#"
            × this replacement leaves a run out
               ╭─[puzzle.grid:2:33]
             2 │ rule push { ['@', 'o'+, '.'] -> ['.', '@', 'o'] }
               ·                   ──┬─          ───────────────
               ·                     ╰── this run
               ╰────
              help: write each run once: by its name, as in `['@', row: 'o'+, '.'] -> ['.', '@', row]`, or in its place as `'~'+`, which fills it, or `_+`, which keeps it
        "#]],
    );
}

#[test]
fn without_board() {
    let program = r#"
        input table: grid
        rule fall { "o." -> ".o" }
        main { settle fall(); print(table) }
    "#;
    reports(
        program,
        expect![[r#"
        × this pattern needs a board, but this program declares none
           ╭─[puzzle.grid:2:14]
         2 │ rule fall { "o." -> ".o" }
           ·              ─
           ╰────
          help: make the input the board: `board = table`
    "#]],
    );
}

#[test]
fn value_in_braces() {
    let program = r#"
        board = grid("ab")
        rule swap { 'a' -> { 'b' } }
        main { swap() }
    "#;
    reports(
        program,
        expect![[r#"
        × this value is thrown away
           ╭─[puzzle.grid:2:22]
         2 │ rule swap { 'a' -> { 'b' } }
           ·                      ─┬─
           ·                       ╰── not used
           ╰────
          help: to write it in the cell, leave the braces out: `-> 'b'`
    "#]],
    );
}

#[test]
fn writes_void() {
    let program = r#"
        board = grid("ab")
        rule erase { 'a' -> void }
        main { erase() }
    "#;
    reports(
        program,
        expect![[r#"
        × `void` cannot be written: it is what lies off the board
           ╭─[puzzle.grid:2:21]
         2 │ rule erase { 'a' -> void }
           ·                     ────
           ╰────
          help: write a blank cell, or `_` to leave the place as it is
    "#]],
    );
}

#[test]
fn fill_out_of_place() {
    let program = r##"
        board = grid("#..#")
        rule flood { ['#', '.'+, '#'] -> ['~'+, _, _] }
        main { flood() }
    "##;
    reports(
        program,
        expect![[r#"
        × this fills a run, but the pattern has no run in its place
           ╭─[puzzle.grid:2:35]
         2 │ rule flood { ['#', '.'+, '#'] -> ['~'+, _, _] }
           ·               ─┬─                 ────
           ·                ╰── this is in its place
           ╰────
          help: give both the same place, as in `['#', '.'+, '#'] -> [_, '~'+, _]`
    "#]],
    );
}

#[test]
fn fill_with_a_piece() {
    let program = r#"
        board = grid("...")
        piece bug at (0, 0)
        rule spread { [bug, '.'+] -> [_, bug+] }
        main { spread() }
    "#;
    reports(
        program,
        expect![[r#"
        × only a cell's value can fill a run, but `bug` is a piece
           ╭─[puzzle.grid:3:34]
         3 │ rule spread { [bug, '.'+] -> [_, bug+] }
           ·                                  ────
           ╰────
          help: to move a run of pieces, name it: `[player, row: crate+, _] -> [_, player, row]`
    "#]],
    );
}

#[test]
fn spawn_at_in_a_replacement() {
    let program = r#"
        board = grid("x.")
        piece bug
        rule hatch { ['x', _] -> [_, spawn bug at here] }
        main { hatch() }
    "#;
    reports(
        program,
        expect![[r#"
        × a replacement says what cells become, but this is an action
           ╭─[puzzle.grid:3:30]
         3 │ rule hatch { ['x', _] -> [_, spawn bug at here] }
           ·                              ─────────────────
           ╰────
          help: `spawn bug` with no `at` adds one on this cell; or put it in a block, as in `-> { spawn bug at here }` or `-> […] then { spawn bug at here }`
    "#]],
    );
}

#[test]
fn piece_where_there_is_none() {
    let program = r#"
        board = grid("..")
        piece crate at (0, 0)
        score { crate on not crate -> 1 }
    "#;
    reports(
        program,
        expect![[r#"
        ⚠ this pattern can never match
           ╭─[puzzle.grid:3:9]
         3 │ score { crate on not crate -> 1 }
           ·         ─────────┬────────
           ·                  ╰── a crate stands here, so there is one
           ╰────
          help: for one that is alone, use a guard: `if len(every crate at here) == 1`
    "#]],
    );
}

#[test]
fn narrower_not_comes_later() {
    let program = r#"
        board = grid("..")
        piece crate at (0, 0)
        piece rock at (1, 0)
        rule slide { [crate, not rock] -> [_, crate]; [crate, not rock | crate] -> [_, crate] }
        rule creep { [crate, not rock] -> [_, crate]; [crate, _] -> [_, crate] }
        main { slide(); creep() }
    "#;
    reports(
        program,
        expect![[r#"
        ⚠ this arm can never fire: an earlier one takes all its matches
           ╭─[puzzle.grid:4:47]
         4 │ rule slide { [crate, not rock] -> [_, crate]; [crate, not rock | crate] -> [_, crate] }
           ·              ────────┬────────                ────────────┬────────────
           ·                      │                                    ╰── never reached
           ·                      ╰── this matches first
           ╰────
          help: put the more particular arm first, or give the earlier one a guard
    "#]],
    );
}
