//! What a PuzzleScript author writes.

use expect_test::expect;

use super::reports;

#[test]
fn left_as_direction() {
    let program = r#"
        board = grid("...")
        piece player at (2, 0)
        rule walk along left { [player, '.'] -> [_, player] }
        move go key 'l' { walk() }
    "#;
    reports(
        program,
        expect![[r#"
        × a direction must be a `point`, but this is an `int`
           ╭─[puzzle.grid:3:17]
         3 │ rule walk along left { [player, '.'] -> [_, player] }
           ·                 ──┬─
           ·                   ╰── an `int`
           ╰────
          help: `left` is a turn; the direction is `west`
    "#]],
    );
}

#[test]
fn up_as_direction() {
    let program = r#"
        board = grid("...")
        piece player at (2, 0)
        move go key 'u' { player.pos += up }
    "#;
    reports(
        program,
        expect![[r#"
        × no value is named `up`
           ╭─[puzzle.grid:3:33]
         3 │ move go key 'u' { player.pos += up }
           ·                                 ─┬
           ·                                  ╰── not declared
           ╰────
          help: the direction up is `north`
    "#]],
    );
}

#[test]
fn no_crate_after_the_arrow() {
    let program = r#"
        board = grid("...")
        piece player at (0, 0)
        piece crate at (2, 0)
        rule walk { [player, crate] -> [_, not crate] }
        move go key 'r' { walk() }
    "#;
    reports(
        program,
        expect![[r#"
            × `not` belongs in the pattern, and takes no piece away
               ╭─[puzzle.grid:4:36]
             4 │ rule walk { [player, crate] -> [_, not crate] }
               ·                                    ─────────
               ╰────
              help: write `_` here, and add `then { remove(crate) }`
        "#]],
    );
}

#[test]
fn legend_symbol_in_pattern() {
    let program = r#"
        board = grid("@$ ")
        piece player
        piece crate
        legend { '@' = player; '$' = crate }
        rule push { [player, '$', ' '] -> [_, player, _] }
        move go key 'r' { require push() }
    "#;
    reports(
        program,
        expect![[r#"
        ⚠ this pattern can never match
           ╭─[puzzle.grid:5:22]
         4 │ legend { '@' = player; '$' = crate }
           ·                        ─────┬─────
           ·                             ╰── the legend lifts it off the board as a piece
         5 │ rule push { [player, '$', ' '] -> [_, player, _] }
           ·                      ─┬─
           ·                       ╰── no cell holds this
           ╰────
          help: match the piece by its kind: `crate`
    "#]],
    );
}

#[test]
fn rule_never_called() {
    let program = r#"
        board = grid("o.")
        rule fall { "o." -> ".o" }
        main { print(board) }
    "#;
    reports(
        program,
        expect![[r#"
        ⚠ `rule fall` is never used
           ╭─[puzzle.grid:2:6]
         2 │ rule fall { "o." -> ".o" }
           ·      ────
           ╰────
          help: a rule runs only when it is called, as in `fall()` or `settle fall()`
    "#]],
    );
}

#[test]
fn two_crates() {
    let program = r#"
        board = grid("...")
        piece crate at (0, 0)
        rule shunt { [crate, crate, '.'] -> [_, crate, crate] }
        main { shunt() }
    "#;
    reports(
        program,
        expect![[r#"
        × this pattern matches more than one `crate`
           ╭─[puzzle.grid:3:41]
         3 │ rule shunt { [crate, crate, '.'] -> [_, crate, crate] }
           ·              ───────────────────        ──┬──
           ·                       │                   ╰── which one?
           ╰────
          help: give each a name, as in `[a: crate, b: crate]` or `row: crate+`
    "#]],
    );
}

#[test]
fn undeclared_objects() {
    let program = r#"
        board = grid("...")
        rule push { [Player, Crate, '.'] -> [_, Player, Crate] }
        main { push() }
    "#;
    reports(
        program,
        expect![[r#"
        × no value is named `Player`
           ╭─[puzzle.grid:2:14]
         2 │ rule push { [Player, Crate, '.'] -> [_, Player, Crate] }
           ·              ───┬──
           ·                 ╰── not declared
           ╰────
          help: declare a kind with `piece Player`, or name cells as in `let Player = '#'`
        × no value is named `Crate`
           ╭─[puzzle.grid:2:22]
         2 │ rule push { [Player, Crate, '.'] -> [_, Player, Crate] }
           ·                      ──┬──
           ·                        ╰── not declared
           ╰────
          help: declare a kind with `piece Crate`, or name cells as in `let Crate = '#'`
    "#]],
    );
}

#[test]
fn action_as_replacement() {
    let program = r#"
        board = grid("*.")
        piece coin at (0, 0)
        rule collect { coin on '*' -> remove(coin) }
        main { collect() }
    "#;
    reports(
        program,
        expect![[r#"
        × a replacement says what cells become, but this is an action
           ╭─[puzzle.grid:3:31]
         3 │ rule collect { coin on '*' -> remove(coin) }
           ·                               ────────────
           ╰────
          help: put it in a block, as in `-> { remove(coin) }` or `-> […] then { remove(coin) }`
    "#]],
    );
}

#[test]
fn piece_as_cell() {
    let program = r#"
        board = grid("..")
        piece crate at (0, 0)
        win when board[(1, 0)] == crate
    "#;
    reports(
        program,
        expect![[r#"
        × cannot compare a `char` with a `crate`
           ╭─[puzzle.grid:3:10]
         3 │ win when board[(1, 0)] == crate
           ·          ──────┬──────    ──┬──
           ·                │            ╰── a `crate`
           ·                ╰── a `char`
           ╰────
          help: pieces stand on cells, and are not in them: ask `len(every crate at p) > 0`
    "#]],
    );
}
