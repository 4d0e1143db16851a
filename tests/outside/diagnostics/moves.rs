//! Moves and their keys.

use expect_test::expect;

use super::reports;

#[test]
fn keys_of_wrong_count() {
    let program = r#"
        piece player at (0, 0)
        move walk(d in orthogonal) keys "udl" { player.pos += d }
    "#;
    reports(
        program,
        expect![[r#"
        × `walk` has 3 keys, but its list has 4 items
           ╭─[puzzle.grid:2:33]
         2 │ move walk(d in orthogonal) keys "udl" { player.pos += d }
           ·                ─────┬────       ──┬──
           ·                     │             ╰── 3 keys
           ·                     ╰── 4 items
           ╰────
          help: give one key for each item, in the list's order
    "#]],
    );
}

#[test]
fn key_taken_twice() {
    let program = r"
        var n = 0
        move more key 'm' { n += 1 }
        move minus key 'm' { n -= 1 }
    ";
    reports(
        program,
        expect![[r#"
        × the key 'm' belongs to `more` already
           ╭─[puzzle.grid:3:16]
         2 │ move more key 'm' { n += 1 }
           ·               ─┬─
           ·                ╰── first taken here
         3 │ move minus key 'm' { n -= 1 }
           ·                ─┬─
           ·                 ╰── taken again
           ╰────
          help: a key stands for one move: choose another
    "#]],
    );
}

#[test]
fn keys_for_changing_list() {
    let program = r#"
        board = grid("..")
        move press(p in board.points('.')) keys "ab" { board[p] = '#' }
    "#;
    reports(
        program,
        expect![[r#"
        × a move with keys needs lists that never change
           ╭─[puzzle.grid:2:17]
         2 │ move press(p in board.points('.')) keys "ab" { board[p] = '#' }
           ·                 ────────┬────────       ────
           ·                         ╰── this reads the position
           ╰────
          help: put the list in a `let`; or leave the keys out, and write the move as `press(…)`
    "#]],
    );
}

#[test]
fn move_prints() {
    let program = r"
        var n = 0
        fn show() { print(n) }
        move tap key 't' {
            n += 1
            show()
        }
    ";
    reports(
        program,
        expect![[r#"
        × a move cannot print
           ╭─[puzzle.grid:5:5]
         2 │ fn show() { print(n) }
           ·             ────┬───
           ·                 ╰── because of this
         3 │ move tap key 't' {
         4 │     n += 1
         5 │     show()
           ·     ───┬──
           ·        ╰── this prints
           ╰────
          help: the solver tries moves unseen: print in `main`, or watch the moves with `--trace`
    "#]],
    );
}

#[test]
fn condition_without_require() {
    let program = r#"
        board = grid("..")
        piece player at (0, 0)
        move walk(d in orthogonal) {
            player.pos += d
            player.pos in board
        }
    "#;
    reports(
        program,
        expect![[r#"
        × this value is thrown away
           ╭─[puzzle.grid:5:5]
         5 │     player.pos in board
           ·     ─────────┬─────────
           ·              ╰── not used
           ╰────
          help: to make the move depend on it, write `require player.pos in board`
    "#]],
    );
}
