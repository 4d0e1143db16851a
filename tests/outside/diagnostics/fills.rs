//! `fill`.

use expect_test::expect;

use super::reports;

#[test]
fn what_cannot_stand_beside_a_fill() {
    reports(
        r#"
        board = grid("..")
        fill '.' with "ab"
        win when distinct(board.cells())
        lose when board[(0, 0)] == 'b'
        estimate 0
        piece cat at (0, 0)
        move wait { }
        "#,
        expect![[""]],
    );
}

#[test]
fn a_fill_needs_a_board_and_rules() {
    reports(
        r#"
        fill '.' with "ab"
        "#,
        expect![[""]],
    );
}

#[test]
fn a_plane_cannot_be_filled() {
    reports(
        r#"
        board = plane(grid("x"), '.')
        fill '.' with "ab"
        win when true
        "#,
        expect![[""]],
    );
}

#[test]
fn blanks_and_values_that_do_not_fit() {
    reports(
        r#"
        board = grid(".,;:")
        fill 0 with "ab"
        fill '.' with 1..=9
        fill ',' with 'a'
        fill ';' with 'a'..'a'
        win when true
        "#,
        expect![[""]],
    );
}

#[test]
fn one_blank_twice() {
    reports(
        r#"
        board = grid("..")
        fill '.' with "ab"
        fill '\u{2e}' with "cd"
        win when true
        "#,
        expect![[""]],
    );
}

#[test]
fn searches_through_moves_beside_a_fill() {
    reports(
        r#"
        board = grid("..")
        fill '.' with "ab"
        win when true
        main { print(solve(), ways()) }
        "#,
        expect![[""]],
    );
}

#[test]
fn solutions_without_a_fill() {
    reports(
        r#"
        board = grid("..")
        main { print(solutions(1), guess(), put((0, 0), 'a')) }
        "#,
        expect![[""]],
    );
}

#[test]
fn rules_that_ask_for_solutions() {
    reports(
        r#"
        board = grid("..")
        fill '.' with "ab"
        fn is_open() -> bool { len(solutions(2)) > 1 }
        win when is_open() or guess()
        "#,
        expect![[""]],
    );
}

#[test]
fn guess_draws_and_writes() {
    reports(
        r#"
        board = grid("..")
        fill '.' with "ab"
        win when true
        let is_possible = guess()
        score { _ if suppose { guess() } -> 1 }
        main { print(is_possible) }
        "#,
        expect![[""]],
    );
}

#[test]
fn a_fill_without_its_blank() {
    reports(
        r#"
        fill with '1'..='9'
        "#,
        expect![[""]],
    );
}
