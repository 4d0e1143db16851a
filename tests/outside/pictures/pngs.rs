//! `--png`, and how things are drawn.

use std::collections::HashSet;

use super::decoded::Picture;
use super::{BEAD, BLUE, RED, picture};

#[test]
fn is_the_last_position_in_the_declared_colours() {
    let picture = picture(BEAD, "o..\n.o.");
    let row = |y| [0, 1, 2].map(|x| picture.cell((3, 2), x, y).middle());
    assert_eq!([row(0), row(1)], [[BLUE, BLUE, RED]; 2]);
}

#[test]
fn values_without_a_colour_get_distinct_ones() {
    let picture = picture("board = grid(\"ABCDEFGHIJKLMNOPQRST#.\")", "");
    let beside_letter = |cell: Picture| cell.pixels[cell.height / 2 * cell.width + 2];
    let colors: HashSet<_> = (0..22).map(|x| beside_letter(picture.cell((22, 1), x, 0))).collect();
    assert_eq!(colors.len(), 22);
}

#[test]
fn letters_and_numbers_are_written_on_their_cells() {
    let letters = "board = grid(\"ABCDEFA\")\ncolors { 'A'..='Z' = \"#0000ff\" }";
    let numbers =
        "board = grid([[2, 4, 16, 128, 1024, 2048, 2]])\ncolors { 2..=2048 = \"#0000ff\" }";
    for program in [letters, numbers] {
        let picture = picture(program, "");
        let cells: Vec<_> = (0..7).map(|x| picture.cell((7, 1), x, 0)).collect();
        assert!(cells.iter().all(|cell| cell.places_of([255; 3]).len() > 30), "white ink on blue");
        assert!(cells[0] == cells[6] && cells.iter().collect::<HashSet<_>>().len() == 6);
    }
}

#[test]
fn a_hole_is_as_blank_as_the_margin() {
    let picture = picture("board = grid(\"a .\").holes(' ')", "");
    assert_eq!(picture.cell((3, 1), 1, 0).colors(), [picture.pixels[0]].into());
    assert_ne!(picture.cell((3, 1), 2, 0).middle(), picture.pixels[0]);
}

#[test]
fn a_piece_points_the_way_it_faces() {
    for (way, is_tip) in [("north", 0), ("east", 1), ("south", 2), ("west", 3)] {
        let program = format!(
            "board = grid(\"..\")\npiece cart at (0, 0)\ncolors {{ cart = \"#ff0000\" }}\nmain {{ cart.dir = {way} }}"
        );
        let red = picture(&program, "").cell((2, 1), 0, 0).places_of(RED);

        // How many pixels lie in the outermost three lines on each side: few at a tip.
        let bulk = [(0, -1), (1, 0), (0, 1), (-1, 0)].map(|(dx, dy)| {
            let reach = |&(x, y): &(usize, usize)| dx * x as isize + dy * y as isize;
            let edge = red.iter().map(reach).max().unwrap();
            red.iter().filter(|p| reach(p) > edge - 3).count()
        });
        assert!(
            (0..4).all(|side| side == is_tip || bulk[side] > 2 * bulk[is_tip]),
            "{way}: {bulk:?}"
        );
    }
}

#[test]
fn a_piece_has_the_colour_given_for_the_char_that_draws_it() {
    let program = r##"
        board = grid("Rb.")
        piece block { heavy = false }
        legend { 'b' = block on '.'; 'R' = block { heavy = true } on '.' }
        colors { block = "#0000ff"; 'R' = "#ff0000"; _ = "#00ff00" }
    "##;
    let colors = |main: &str| {
        let picture = picture(&format!("{program}\nmain {{ {main} }}"), "");
        [0, 1].map(|x| picture.cell((3, 1), x, 0).middle())
    };
    assert_eq!(colors(""), [RED, BLUE]);
    assert_eq!(colors("for b in every block { b.heavy = not b.heavy }"), [BLUE, RED]);
}

#[test]
fn a_piece_that_has_just_left_the_board_shows() {
    let program = "board = grid(\"..\")\npiece cart at (2, 0)\ncolors { cart = \"#ff0000\" }";
    assert_eq!(picture(program, "").cell((3, 1), 2, 0).middle(), RED);
}

#[test]
fn a_large_board_has_a_pixel_a_cell_or_less() {
    let board = |width: usize| {
        let start = format!("board = filled({width}, 8, 0)\ncolors {{ 1 = \"#ff0000\" }}");
        picture(&format!("{start}\nmain {{ board[(801, 5)] = 1 }}"), "")
    };
    let exact = board(1000);
    assert_eq!((exact.width, exact.height, exact.places_of(RED)), (1000, 8, vec![(801, 5)]));

    let reduced = board(4000);
    assert_eq!((reduced.width, reduced.height), (1000, 2));
    assert_eq!(reduced.places_of(reduced.pixels[0]).len(), 1999);
    let [red, _, blue] = reduced.pixels[1000 + 200];
    assert!(red > 128 && blue < 64, "one live cell in sixteen still shows");
}

#[test]
fn odd_boards_are_drawn() {
    for board in [
        "filled(0, 0, 'x')",
        "plane(grid(\" \"), ' ')",
        "grid(\"🙂\\u{1b}é\")",
        "grid([[-9223372036854775807, 9223372036854775807]])",
        "plane(grid(\"x\"), ' ')\nstart { board[(9223372036854775807, -9223372036854775807)] = 'x' }",
    ] {
        let picture = picture(&format!("board = {board}\nmain {{ }}"), "");
        assert!((1..=1100).contains(&picture.width), "{board}");
    }
}
