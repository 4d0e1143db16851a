//! Numbers of solutions that are known from the literature.

use crate::support::Folder;

const LATIN_SQUARES: &str = "\
board = filled(4, 4, 0)
fill 0 with 1..=4
win when all(distinct(line) for line in board.rows() + board.columns())
";

#[track_caller]
fn count(program: &str) -> u64 {
    let folder = Folder::new();
    folder.write("latin.grid", LATIN_SQUARES).write("puzzle.grid", program);
    let outcome = folder.grid(&["solve", "--count", "puzzle.grid"]);
    assert_eq!(outcome.stderr, "");
    outcome.output().trim().parse().unwrap()
}

#[test]
fn eight_queens_stand_in_92_ways() {
    let on_squares = r#"
        board = filled(8, 8, '.')
        fill '.' with ".Q"
        win when board.count('Q') == 8 and
            not any(board[q] == 'Q' for p in board.points('Q') for d in compass for q in board.ray(p, d))
    "#;
    let by_column = "
        board = filled(8, 1, 0)
        fill 0 with 1..=8
        win when all(distinct(y + slope * x for (x, y) in enumerate(board.row(0))) for slope in -1..=1)
    ";
    assert_eq!([count(on_squares), count(by_column)], [92, 92]);
}

#[test]
fn there_are_576_latin_squares_of_order_4() {
    assert_eq!(count(LATIN_SQUARES), 576);
}

#[test]
fn there_are_288_sudoku_grids_of_4_by_4() {
    let program = r#"
        extends "./latin.grid"
        win when base.won and all(distinct(tile.cells()) for row in board.tiles(2, 2) for tile in row)
    "#;
    assert_eq!(count(program), 288);
}

/// OEIS A140517.
#[test]
fn a_grid_of_3_by_3_cells_has_213_loops() {
    let program = r#"
        board = filled(3, 3, '.').spaced(' ')
        fill ' ' with " #"
        win when count(find '#' if around('#', orthogonal) != 2) == 0 and
            board.count('#') > 0 and connected(board, '#')
    "#;
    assert_eq!(count(program), 213);
}

/// OEIS A059525.
#[test]
fn a_grid_of_3_by_3_cells_has_218_connected_sets() {
    let shading =
        "board = filled(3, 3, '.')\nfill '.' with \".#\"\nwin when board.count('#') > 0 and";
    for is_one_piece in [
        "connected(board.points('#'))",
        "len(board.region(board.locate('#'))) == board.count('#')",
        "count(area for area in board.regions() if board[area[0]] == '#') == 1",
    ] {
        assert_eq!(count(&format!("{shading} {is_one_piece}")), 218, "{is_one_piece}");
    }
    assert_eq!(count(&format!("{shading} not connected(board, '#')")), 511 - 218);
}
