//! The types of `input`.

use super::{fails_on, reads, refused};
use crate::support::{Folder, run_with};

/// A program with inputs `a`, `b`… of these types, which prints them as literals. A grid is its
/// rows.
fn reader(types: &[&str]) -> String {
    let (mut program, mut shown) = (String::new(), vec![]);
    for (name, ty) in ('a'..).zip(types) {
        program += &format!("input {name}: {ty}\n");
        shown.push(match ty {
            _ if ty.starts_with("grid[int]") => format!("{name}.rows()"),
            _ if ty.starts_with("grid") => format!("[join(row) for row in {name}.rows()]"),
            _ if ty.starts_with("text") || ty.starts_with("line") => format!("[{name}]"),
            _ => name.into(),
        });
    }
    program + &format!("main {{ print({}) }}", shown.join(", "))
}

#[track_caller]
fn parses(types: &[&str], input: &str, expected: &str) {
    reads(&reader(types), input, expected);
}

/// The error must point at this `line:column` of the input.
#[track_caller]
fn rejects(types: &[&str], input: &str, place: &str) {
    fails_on(&reader(types), input, &format!(":{place}]"));
}

#[test]
fn ints_are_separated_by_space_commas_semicolons_and_brackets() {
    parses(&["int", "int", "int", "int"], " (1,-2);\n[3]\t4", "1 -2 3 4");
}

#[test]
fn a_range_may_use_earlier_inputs_and_is_shown_in_the_error() {
    parses(&["int", "int in 0..a"], "3 2", "3 2");
    rejects(&["int", "int in 0..a"], "3 3", "1:3");
    fails_on(&reader(&["[int in 0..=7]"]), "1 8", "0..=7");
}

#[test]
fn a_list_of_ints_ends_at_an_empty_line() {
    parses(&["[int]", "[int]"], "1 2\n3\n\n4", "[1, 2, 3] [4]");
}

#[test]
fn lines_are_read_one_at_a_time_or_up_to_an_empty_one() {
    parses(&["line", "[line]", "line"], "a b\nc\nd\n\ne", r#"["a b"] ["c", "d"] ["e"]"#);
}

#[test]
fn a_list_of_tuples_has_one_a_line() {
    parses(
        &["[(char, int, word)]", "int"],
        "R 4 up\nL,-2,down\n\n9",
        r#"[('R', 4, "up"), ('L', -2, "down")] 9"#,
    );
}

#[test]
fn a_text_is_all_the_rest_less_empty_lines_at_either_end() {
    parses(&["int", "text"], "1\n\n a\n\nb\n\n", r#"1 [" a\n\nb"]"#);
    refused(&reader(&["text", "int"]), "nothing is left");
}

#[test]
fn text_of_drops_white_space_and_takes_the_other_case() {
    parses(&["text of \"Fl\""], "f L\nFl", r#"["FlFl"]"#);
    rejects(&["text of \"Fl\""], "Fl\nFx", "2:2");
}

#[test]
fn a_grid_ends_at_an_empty_line_unless_it_is_the_last_input() {
    parses(&["grid", "grid"], "ab\ncd\n\nef\n\ngh", r#"["ab", "cd"] ["ef", "  ", "gh"]"#);
}

#[test]
fn leading_spaces_are_cells_and_short_rows_are_padded() {
    parses(&["grid"], "\n  #\n#", r##"["  #", "#  "]"##);
    parses(&["grid of \"# \""], "##\n#", r###"["##", "# "]"###);
}

#[test]
fn where_a_space_is_no_cell_a_short_row_is_an_error() {
    fails_on(&reader(&["grid of \"#.\""]), "##\n#", ":2:");
    rejects(&["grid of \"#.\""], "##\n#x", "2:2");
}

#[test]
fn a_grid_of_ints_has_a_digit_a_cell_unless_a_row_has_a_separator() {
    parses(
        &["grid[int]", "grid[int]"],
        "12\n34\n\n10 -2\n3,4",
        "[[1, 2], [3, 4]] [[10, -2], [3, 4]]",
    );
}

#[test]
fn a_line_of_spaces_is_empty_unless_it_is_a_row_of_the_grid() {
    parses(&["grid", "int"], "  \nab\n  \ncd\n \n5", r#"["  ", "ab", "  ", "cd"] 5"#);
    parses(&["grid of \"ab\"", "int"], "ab\n  \n5", r#"["ab"] 5"#);
}

#[test]
fn crlf_a_byte_order_mark_and_the_last_line_end_make_no_difference() {
    for input in ["ab\n\nc", "ab\n\nc\n", "\u{feff}ab\r\n\r\nc\r\n"] {
        parses(&["grid", "text"], input, r#"["ab"] ["c"]"#);
    }
}

#[test]
fn after_an_int_the_next_part_starts_mid_line_if_more_than_separators_remain() {
    parses(&["int", "line"], "3 abc", r#"3 ["abc"]"#);
    parses(&["int", "line"], "3, \nabc", r#"3 ["abc"]"#);
}

#[test]
fn an_input_with_a_default_is_optional_and_a_missing_list_or_text_is_empty() {
    parses(&["int", "int = a + 1", "[int]", "[line]", "text"], "4", r#"4 5 [] [] [""]"#);
    parses(&["int = 5"], "6", "6");
}

#[test]
fn input_that_is_missing_or_left_over_is_an_error() {
    fails_on(&reader(&["int", "int"]), "1", "`b`");
    fails_on(&reader(&["grid"]), "", "`a`");
    rejects(&["int"], "1\n2", "2:1");
}

#[test]
fn fail_at_points_into_the_input_that_the_board_came_from() {
    fails_on(
        "input n: int\ninput g: grid\nboard = g\nmain { fail \"bad {n}\" at (2, 1) }",
        "7\n\nabc\ndef",
        ":4:3]",
    );
}

#[test]
fn set_gives_any_input_by_name() {
    assert_eq!(
        run_with(&reader(&["int", "[int]"]), "5 6", &["--set", "a=1"]).output(),
        "1 [5, 6]\n"
    );
}

#[test]
fn solve_reads_only_as_far_as_the_inputs_that_it_uses() {
    let folder = Folder::new();
    folder.write(
        "p.grid",
        "input goal: int\ninput unused: grid\nvar n = 0
        move m key 'm' { n += 1 }\nwin when n == goal",
    );
    assert_eq!(folder.piped(&["solve", "p.grid"], "2").output(), "2\nmm\n");
}

#[test]
fn a_part_that_swallows_the_next_is_named() {
    let program = "input maze: grid\ninput steps: int\nmain { print(maze, steps) }";
    fails_on(program, "#.#\n...\n12\n", "`maze` reads rows up to an empty line");
}
