//! Guards on a plane, which cannot be tried everywhere.

use super::{fails, prints};

fn growing(guard: &str) -> String {
    format!(
        "board = plane(grid(\"#\"), '.')
        rule grow {{ '.' if {guard} -> 'o' }}
        main {{ grow(); print(board.points('o')) }}"
    )
}

#[test]
fn a_guard_may_look_in_a_direction_that_depends_on_its_place() {
    for remainder in [0, 1] {
        let way = format!("if here.x % 2 == {remainder} {{ north }} else {{ south }}");
        let due = ["[(0, 1)]", "[(0, -1)]"][remainder];
        prints(&growing(&format!("board[here + ({way})] == '#'")), due);
    }
}

#[test]
fn a_guard_may_ask_about_its_place_before_it_looks() {
    let due = "[(-1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1)]";
    prints(&growing("here.x < 1 and around('#') == 1"), due);
    prints(&growing("not (here.x >= 1 or around('#') != 1)"), due);
    prints(&growing("here.y == 1 and here.x > 0 and around('#') == 1"), "[(1, 1)]");
}

#[test]
fn a_guard_may_look_far() {
    prints(&growing("board[here + (40, -70)] == '#'"), "[(-40, 70)]");
}

#[test]
fn a_guard_that_may_hold_on_the_background_is_refused() {
    for guard in ["here == (500, 500)", "here.x < 1 or around('#') == 1", "here.x % 1000 == 7"] {
        fails(&growing(guard), "endless");
    }
}
