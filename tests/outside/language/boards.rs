//! Grids: hard edges, tori, planes and holes.

use super::{fails, gives, prints, refused};

#[test]
fn a_cell_is_read_and_written_by_its_point() {
    prints(
        "board = grid(\"ab\\ncd\")\nmain { board[(1, 0)] = board[(0, 1)]; print(board) }",
        "ac\ncd",
    );
}

#[test]
fn beyond_a_hard_edge_a_char_reads_as_void() {
    prints(
        "board = grid(\"ab\")
        main { print((2, 0) in board, (1, 0) in board, board[west] == void) }",
        "false true true",
    );
}

#[test]
fn any_other_access_off_a_grid_shows_the_point_and_the_size() {
    for program in [
        "board = filled(3, 2, 0)\nmain { print(board[(5, 1)]) }",
        "board = filled(3, 2, '.')\nmain { board[(5, 1)] = 'x' }",
    ] {
        fails(program, "(5, 1)");
        fails(program, "3 x 2");
    }
}

#[test]
fn a_hole_is_a_place_off_the_grid() {
    let board = "board = grid(\"a#b\").holes('#')\n";
    prints(
        &format!(
            "{board}main {{ print((1, 0) in board, board[(1, 0)] == void, board.count('#'),
                board.points()) }}"
        ),
        "false true 0 [(0, 0), (2, 0)]",
    );
    fails(&format!("{board}main {{ board[(1, 0)] = 'x' }}"), "(1, 0)");
}

#[test]
fn a_torus_wraps() {
    prints(
        "board = torus(grid(\"abc\"))
        main { board[(4, -7)] = 'x'; print(board, board[west], (9, 9) in board) }",
        "axc c true",
    );
}

#[test]
fn a_torus_keeps_its_holes_and_does_not_skip_them() {
    prints(
        "board = torus(grid(\"ab#\").holes('#'))
        main { print(west in board, board[west] == void, board[(3, 0)]) }",
        "false true a",
    );
}

#[test]
fn a_plane_is_unbounded_and_sparse() {
    prints(
        "board = plane(grid(\"x\"), '.')
        main { board[(1_000_000_000, -1_000_000_000)] = 'y'
            print(board[(-5, 5)], (-5, 5) in board, board.points('y')) }",
        ". true [(1000000000, -1000000000)]",
    );
}

#[test]
fn a_plane_is_as_large_as_the_box_around_what_is_not_background() {
    prints(
        "board = plane(grid(\"....\\n.x..\\n..x.\"), '.')
        main { print(board.width(), board.height(), board.bounds(), len(board.points()),
            board.rows()[0]); print(board) }",
        "2 2 (min: (1, 1), max: (2, 2)) 4 ['x', '.']\nx.\n.x",
    );
}

#[test]
fn the_view_of_a_plane_takes_in_the_pieces() {
    prints(
        "board = plane(grid(\"x\"), '.')\npiece ant at (-2, 0)\nmain { print(view(), board) }",
        "a.x x",
    );
}

#[test]
fn empty_bounds_end_before_they_begin() {
    gives(
        "plane(grid(\".\"), '.').bounds(), plane(grid(\".\"), '.').width()",
        "(min: (0, 0), max: (-1, -1)) 0",
    );
}

#[test]
fn searches_on_a_plane_stay_within_its_bounds() {
    gives(
        "plane(grid(\"x..x\"), '.').region((1, 0)), len(plane(grid(\"x..x\"), '.').ray((0, 0),
            east))",
        "[(1, 0), (2, 0)] 3",
    );
}

#[test]
fn a_plane_has_no_holes() {
    fails("main { print(plane(grid(\"a#\").holes('#'), '.')) }", "hole");
    fails("main { print(plane(grid(\"a#\"), '.').holes('#')) }", "hole");
}

#[test]
fn the_board_can_be_assigned() {
    prints(
        "board = grid(\"a\")
        main { board = grid(\"xy\\nzw\"); print(board.width(), board[(1, 1)]) }",
        "2 w",
    );
    refused("board = grid(\"a\")\nmain { board = filled(1, 1, 0) }", "must be a `grid`");
}

#[test]
fn void_cannot_be_written_and_prints_as_a_space() {
    gives("\"[{void}]\", void", "[ ]  ");
    refused("board = grid(\"a\")\nmain { board[(0, 0)] = void }", "cannot be written");
    fails("board = grid(\"a\")\nmain { board[(0, 0)] = board[west] }", "void");
    fails("board = grid(\"a\")\nrule r { 'a' -> board[west] }\nmain { r() }", "void");
}
