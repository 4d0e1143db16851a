//! `marks`: when they are read, and how they show in pictures.

use super::decoded::{Color, Picture};
use super::{BLUE, RED, frames, picture};
use crate::support::{Folder, run};

fn is_light(color: Color) -> bool {
    color.iter().all(|&channel| channel > 180)
}

/// The pixels in which two pictures of one size differ.
fn differences(one: &Picture, other: &Picture) -> Vec<(usize, usize)> {
    assert_eq!((one.width, one.height), (other.width, other.height));
    let indexes = (0..one.pixels.len()).filter(|&index| one.pixels[index] != other.pixels[index]);
    indexes.map(|index| (index % one.width, index / one.width)).collect()
}

/// A red cell and a blue one among others, so that their middles give the place of every cell.
fn program(board: &str, marks: &str) -> String {
    let colors = "colors { '#' = \"#ff0000\"; '█' = \"#0000ff\" }";
    format!("board = {board}\n{colors}\nmarks {{ {marks} }}")
}

/// Finds the middle of a square cell, given that the red one is at (0, 0) and the blue at (1, 0).
fn spots(picture: &Picture) -> impl Fn(f64, f64) -> (f64, f64) + use<> {
    let (red, blue) = (picture.centre_of(RED), picture.centre_of(BLUE));
    move |x, y| (red.0 + x * (blue.0 - red.0), red.1 + y * (blue.0 - red.0))
}

const SQUARES: &str = "grid(\"#█.\\n...\")";

#[test]
fn they_change_nothing_that_is_printed() {
    let marks = "areas = board; labels = [(0, 0): 1]; left = [1, 2]; top = [[1], [], [2, 3]]";
    let text = program(SQUARES, marks) + "\nmain { print(board); print(view()) }";
    assert_eq!(run(&text, "").output(), "#█.\n...\n#█.\n...\n");
}

#[test]
fn a_line_parts_just_the_neighbours_that_differ() {
    let picture = picture(&program(SQUARES, "areas = grid(\"aab\\ncab\")"), "");
    let spot = spots(&picture);
    let has_line = |(x, y)| is_light(picture.at(spot(x, y)));
    assert_eq!(
        [(0.5, 0.0), (1.5, 0.0), (0.5, 1.0), (1.5, 1.0)].map(has_line),
        [false, true, true, true]
    );
    assert_eq!([(0.0, 0.5), (1.0, 0.5), (2.0, 0.5)].map(has_line), [true, false, false]);
}

#[test]
fn a_line_parts_hexagons_that_differ() {
    for (areas, is_parted) in [("aa\\nbb", true), ("ab\\nbb", false)] {
        let text = program("hex(grid(\".#\\n█.\"))", &format!("areas = grid(\"{areas}\")"));
        let picture = picture(&text, "");
        let (red, blue) = (picture.centre_of(RED), picture.centre_of(BLUE));
        assert_eq!(
            is_light(picture.at((red.0.midpoint(blue.0), red.1.midpoint(blue.1)))),
            is_parted
        );
    }
}

#[test]
fn a_label_is_in_the_upper_left_corner_of_its_cell() {
    let [twelve, other] = ["12", "\"ab\""]
        .map(|it| picture(&program(SQUARES, &format!("labels = [(2, 1): {it}]")), ""));
    let spot = spots(&twelve);
    let ((left, top), (right, bottom)) = (spot(1.5, 0.5), spot(2.0, 1.0));
    let changed = differences(&twelve, &other);
    assert!(changed.len() > 20);
    assert!(
        changed
            .iter()
            .all(|&(x, y)| (left..right).contains(&(x as f64))
                && (top..bottom).contains(&(y as f64)))
    );
}

#[test]
fn a_margin_stands_outside_its_row_or_column() {
    let far = 9.0;
    for (mark, from, to) in [
        ("left = [[], [N, 2]]", (-far, 0.5), (-0.5, 1.5)),
        ("right = [\"N\", \"\"]", (2.5, -0.5), (far, 0.5)),
        ("top = [[1], [], [N, 2]]", (1.5, -far), (2.5, -0.5)),
        ("bottom = [0, N, 0]", (0.5, 1.5), (1.5, far)),
    ] {
        let [one, other] =
            ["7", "4"].map(|n| picture(&program(SQUARES, &mark.replace('N', n)), ""));
        let (spot, changed) = (spots(&one), differences(&one, &other));
        let (from, to) = (spot(from.0, from.1), spot(to.0, to.1));
        let is_there = |&(x, y): &(usize, usize)| {
            (from.0..to.0).contains(&(x as f64)) && (from.1..to.1).contains(&(y as f64))
        };
        assert!(changed.len() > 20 && changed.iter().all(is_there), "{mark}");
    }
}

#[test]
fn edges_are_thin_and_as_long_as_a_cell() {
    let picture = picture(&program("grid(\" # \\n█. \\n   \")", "edges = true"), "");
    let size = |color| {
        let places = picture.places_of(color);
        let (first, last) = (places[0], places[places.len() - 1]);
        (last.0 + 1 - first.0, last.1 + 1 - first.1)
    };
    let ((long, thin), upright) = (size(RED), size(BLUE));
    assert!(upright == (thin, long) && long > 4 * thin, "{long} x {thin}, {upright:?}");
}

#[test]
fn with_edges_a_margin_may_leave_out_the_thin_rows() {
    let drawn =
        |left: &str| picture(&program("filled(3, 5, ' ')", &format!("{left}; edges = true")), "");
    assert!(drawn("left = [4, 7]") == drawn("left = [[], [4], [], [7], []]"));
}

#[test]
fn each_frame_of_a_gif_is_the_png_of_that_step() {
    let all = "areas = grid(\"aab\\ncab\"); labels = [(1, 0): 5]; left = [1, 2]; top = [3, 4, 5]";
    for (board, marks) in [
        (SQUARES.to_owned(), all),
        (format!("hex({SQUARES})"), all),
        (SQUARES.to_owned(), "edges = true"),
    ] {
        let text = |steps: usize| {
            let main = format!("main {{ for p in board.points()[1..{}] {{ put(p) }} }}", 1 + steps);
            program(&board, marks) + "\nmove put(p in board.points()) { board[p] = '#' }\n" + &main
        };
        let frames = frames(&text(4), &["run", "p.grid"]);
        assert_eq!(frames.len(), 5);
        for (steps, frame) in frames.iter().enumerate() {
            assert!(*frame == picture(&text(steps), ""), "{board} with {marks}: step {steps}");
        }
    }
}

#[test]
fn they_are_read_once_after_start() {
    let changing = "\nvar n = 1\nstart { n = 2 }\nmain { n = 3 }";
    let drawn = |left: &str| picture(&(program(SQUARES, left) + changing), "");
    assert!(drawn("left = [n, n]") == drawn("left = [2, 2]"));
    assert!(drawn("left = [n, n]") != drawn("left = [3, 3]"));
}

#[test]
fn a_board_of_another_size_is_drawn_without_them() {
    let drawn =
        |marks: &str| picture(&(program(SQUARES, marks) + "\nmain { board = grid(\"#\") }"), "");
    assert!(drawn("areas = board; left = [1, 2]") == drawn(""));
}

#[test]
fn on_a_plane_they_keep_to_the_bounds_at_the_start() {
    let text = program("plane(grid(\"#█\"), ' ')", "areas = grid(\"ab\"); labels = [(90, 90): 1]");
    let picture = picture(&(text + "\nmain { board[(-3, -2)] = '/' }"), "");
    assert!(is_light(picture.at(spots(&picture)(0.5, 0.0))));
}

#[test]
fn one_that_does_not_fit_is_an_error_that_points_at_it() {
    for (board, marks, message) in [
        (SQUARES, "areas = filled(2, 3, 0)", "`areas` is 2 x 3, but the board is 3 x 2"),
        (SQUARES, "left = [1, 2, 3]", "`left` has 3 items, but the board has 2 rows"),
        (SQUARES, "bottom = 0..1 + 4000000000000", "but the board has 3 columns"),
        (SQUARES, "labels = [(1, 2): 0]", "`labels` has (1, 2), which is off the 3 x 2 board"),
        ("hexagon(2, '.')", "edges = true", "`edges` needs square cells"),
    ] {
        let outcome = run(&program(board, marks), "");
        let error = outcome.error();
        assert!(error.contains(message) && error.contains(marks), "{error}");
    }
}

#[test]
fn solving_reads_an_input_that_only_they_use() {
    let text = "input row: grid\ninput clues: [int]\nboard = row\nmarks { top = clues }\n\
                move fill key 'f' { board[(0, 0)] = '#' }\nwin when board[(0, 0)] == '#'";
    let folder = Folder::new();
    let outcome = folder.write("p.grid", text).piped(&["solve", "p.grid"], "..\n\n1 0");
    assert_eq!(outcome.output(), "1\nf\n");
}
