//! Pictures of logic puzzles.

use super::decoded::{Color, Picture};
use super::{frames, picture};

const PAPER: Color = [255, 255, 240];
const PEN: Color = [0x1d, 0x5f, 0xd6];

fn program(board: &str, more: &str) -> String {
    let rules = "fill '.' with \"12\"\nwin when distinct(board.cells())";
    format!("board = grid(\"{board}\")\n{rules}\ncolors {{ '.' = \"ivory\" }}\n{more}")
}

/// In which half of a picture, 0 or 1, a colour is.
fn half_with(picture: &Picture, color: Color) -> usize {
    (2.0 * picture.centre_of(color).0) as usize / picture.width
}

#[test]
fn a_light_blank_makes_paper_on_which_only_entries_are_blue() {
    let [right, left] = ["1.", ".1"].map(|board| picture(&program(board, ""), ""));
    assert_eq!(right.pixels[0], PAPER);
    assert_eq!([half_with(&left, PEN), half_with(&right, PEN)], [0, 1]);
    assert!(picture(&program("12", ""), "").places_of(PEN).is_empty());
}

#[test]
fn the_last_frame_of_a_solution_is_its_picture() {
    let text = program("1.", "marks { cages = grid(\"ab\"); labels = [(0, 0): 1] }");
    let frames = frames(&text, &["solve", "p.grid"]);
    assert!(frames.len() == 2 && frames[0].places_of(PEN).is_empty());
    assert!(frames[1] == picture(&text, ""));
}

#[test]
fn cages_that_touch_have_different_tints() {
    let tints = |cages: &str| {
        let text = program("..", &format!("marks {{ cages = grid(\"{cages}\") }}\nmain {{ }}"));
        let picture = picture(&text, "");
        [0.3, 0.7].map(|x| picture.at((x * picture.width as f64, 0.5 * picture.height as f64)))
    };
    let (one, two) = (tints("aa"), tints("ab"));
    assert!(one[0] == one[1] && two[0] != two[1] && !two.contains(&PAPER), "{one:?} {two:?}");
}

#[test]
fn where_cells_are_only_shaded_a_label_stands_in_the_middle() {
    let middle_of_label = |values: &str| {
        let [one, other] = ["8", "1"].map(|label| {
            let marks = format!("marks {{ labels = [(0, 0): {label}] }}\nmain {{ }}");
            picture(&program(".", &marks).replace("\"12\"", values), "")
        });
        let differ = (0..one.pixels.len()).filter(|&at| one.pixels[at] != other.pixels[at]);
        let rows = Vec::from_iter(differ.map(|at| at / one.width));
        (rows[0] + rows[rows.len() - 1]) as f64 / 2.0 / one.height as f64
    };
    assert!((middle_of_label("\".#\"") - 0.5).abs() < 0.05);
    assert!(middle_of_label("\"12\"") < 0.35);
}
