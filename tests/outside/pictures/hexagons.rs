//! Hex boards, in pictures.

use super::{BLUE, RED, frames, picture};

/// `#` is red and `█` blue; both fill their cells.
const COLORS: &str =
    "colors { '#' = \"#ff0000\"; '█' = \"#0000ff\"; bee = \"#ff0000\" }\npiece bee";

/// The six directions, clockwise from east.
const WAYS: [&str; 6] = ["(1, 0)", "(0, 1)", "(-1, 1)", "(-1, 0)", "(0, -1)", "(1, -1)"];

/// How far `to` is from `from`, and at how many degrees clockwise from east.
fn bearing(from: (f64, f64), to: (f64, f64)) -> (f64, f64) {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    (dx.hypot(dy), (dy.atan2(dx).to_degrees() + 30.0).rem_euclid(360.0) - 30.0)
}

#[test]
fn the_six_neighbours_lie_evenly_around_a_cell() {
    for board in
        ["hexagon(2, '.')", "torus(hex(filled(3, 3, '.')))", "plane(hex(grid(\".\")), '.')"]
    {
        let bearings = WAYS.map(|way| {
            let start = format!("start {{ board[(1, 1)] = '#'; board[(1, 1) + {way}] = '█' }}");
            let picture = picture(&format!("board = {board}\n{COLORS}\n{start}"), "");
            bearing(picture.centre_of(RED), picture.centre_of(BLUE))
        });
        for (sixths, (distance, degrees)) in (0..).zip(bearings) {
            assert!((distance - bearings[0].0).abs() < 1.0, "{board}: {bearings:?}");
            assert!((degrees - 60.0 * f64::from(sixths)).abs() < 1.0, "{board}: {bearings:?}");
        }
    }
}

#[test]
fn a_cell_is_a_regular_hexagon_with_a_tip_at_the_top() {
    let red = picture(&format!("board = hex(grid(\"#\"))\n{COLORS}"), "").places_of(RED);
    let widths: Vec<_> = red.chunk_by(|one, next| one.1 == next.1).map(<[_]>::len).collect();
    let widest = widths[widths.len() / 2] as f64;
    assert!(widths[0] <= 4 && widths[widths.len() - 1] <= 4, "{widths:?}");
    assert!((red.len() as f64 / widest.powi(2) - 3f64.sqrt() / 2.0).abs() < 0.03, "{widths:?}");
}

#[test]
fn the_holes_at_the_corners_of_a_hexagon_take_no_room() {
    for side in 2..=5 {
        let picture = picture(&format!("board = hexagon({side}, '#')\n{COLORS}"), "");
        let columns = || picture.places_of(RED).into_iter().map(|(x, _)| x);
        let (left, right) =
            (columns().min().unwrap(), picture.width - 1 - columns().max().unwrap());
        assert!(left.abs_diff(right) <= 1 && left < 20, "{side}: {left} and {right}");
    }
}

#[test]
fn a_torus_is_drawn_once() {
    let drawn = |board: &str| picture(&format!("board = {board}\n{COLORS}"), "");
    let cells = "hex(grid(\"#..\\n...\\n...\\n..█\"))";
    assert!(drawn(cells) == drawn(&format!("torus({cells})")));
}

#[test]
fn a_piece_points_at_the_neighbour_that_it_faces() {
    for (sixths, way) in (0..).zip(WAYS) {
        let start = format!("start {{ spawn bee at (0, 0) }}\nmain {{ bee.dir = {way} }}");
        let picture = picture(&format!("board = hex(grid(\".\"))\n{COLORS}\n{start}"), "");
        let centre = picture.centre_of(RED);
        let red =
            picture.places_of(RED).into_iter().map(|(x, y)| bearing(centre, (x as f64, y as f64)));
        let (_, degrees) = red.max_by(|one, other| one.0.total_cmp(&other.0)).unwrap();
        assert!((degrees - 60.0 * f64::from(sixths)).abs() < 8.0, "{way}: {degrees}");
    }
}

#[test]
fn each_frame_of_a_gif_is_the_png_of_that_step() {
    let program = |steps: usize| {
        let walk = "move walk(d in hexagonal) { bee.pos += d; bee.dir = d }";
        let main = format!("main {{ for d in hexagonal[0..{steps}] {{ walk(d) }} }}");
        format!("board = hexagon(3, '█')\n{COLORS} at (2, 1)\n{walk}\n{main}")
    };
    let frames = frames(&program(5), &["run", "p.grid"]);
    assert_eq!(frames.len(), 6);
    for (steps, frame) in frames.iter().enumerate() {
        assert!(*frame == picture(&program(steps), ""), "step {steps}");
    }
}

#[test]
fn large_and_odd_boards_are_drawn() {
    for board in [
        "hex(filled(0, 0, '.'))",
        "hex(filled(120, 120, '#'))",
        "hex(filled(400, 300, '#'))",
        "hex(filled(1500, 20, '#'))",
        "hex(filled(2, 9, '.'))\nstart { for x in -6..0 { spawn bee at (x, 5) } }",
        "plane(hex(grid(\"#\")), ' ')\nstart { board[(9223372036854775807, 9223372036854775807)] = '#' }",
    ] {
        let picture = picture(&format!("board = {board}\n{COLORS}\nmain {{ }}"), "");
        assert!((1..=1100).contains(&picture.width.max(picture.height)), "{board}");
    }
}
