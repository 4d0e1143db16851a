//! The bundled programs. Their own tests hold the answers; these see that each is a showpiece, and
//! try what a `test` cannot say.

use std::path::Path;

use crate::support::{grid, run};

/// The name and source of each file in `programs/`.
fn programs() -> Vec<(String, String)> {
    let files = Path::new(env!("CARGO_MANIFEST_DIR")).join("programs").read_dir().unwrap();
    let program = |path: &Path| {
        (path.file_stem().unwrap().display().to_string(), std::fs::read_to_string(path).unwrap())
    };
    files.map(|entry| program(&entry.unwrap().path())).collect()
}

#[test]
fn every_program_is_bundled_with_a_doc_comment_colors_and_a_test() {
    let programs = programs();
    assert_eq!(programs.len(), 35);
    for (name, source) in programs {
        assert_eq!(grid(&["show", &name]).output(), source);
        assert!(source.starts_with("/// "), "{name}");
        assert!(source.contains("\ncolors {") && source.contains("\ntest "), "{name}");
    }
}

#[test]
fn no_program_draws_a_warning() {
    for (name, _) in programs() {
        let outcome = grid(&["check", &name]);
        assert!(outcome.status == 0 && !outcome.stderr.contains("╭"), "{}", outcome.stderr);
    }
}

#[test]
fn every_program_passes_its_tests_on_both_engines() {
    grid(&["test", "--bundled"]).output();
}

/// The costs are those of a breadth-first search written for Sokoban alone.
#[test]
fn every_sokoban_level_can_be_won() {
    for (level, cost) in (1..).zip(["14", "17", "38", "47", "39", "35", "61", "64"]) {
        let outcome = grid(&["solve", "sokoban", "--example", "--set", &format!("level={level}")]);
        assert_eq!(outcome.output().lines().next(), Some(cost), "level {level}");
    }
}

/// The costs are those of a breadth-first search written for this game alone.
#[test]
fn the_levels_of_potholes_grow_harder_and_use_every_arm() {
    let table = grid(&["solve", "potholes", "--levels"]);
    let rows = table.output().lines().skip(1).take_while(|row| !row.is_empty());
    let costs = Vec::from_iter(rows.filter_map(|row| row.split_whitespace().nth_back(2)));
    assert_eq!(costs, ["6", "7", "14", "17", "22", "34", "37", "48"]);
    assert!(!table.output().contains("no cheapest way uses"), "{}", table.output());
}

/// clingo finds one solution for each, by rules written for that genre alone.
#[test]
fn every_level_of_a_logic_puzzle_has_one_solution() {
    let mut checked = 0;
    for (name, source) in programs() {
        let is_logic = source.contains("\nfill ") || source.contains("extends \"sudoku\"");
        for level in (1..=source.matches("\nlevel ").count()).filter(|_| is_logic) {
            let outcome = grid(&["solve", &name, "--count", "--level", &level.to_string()]);
            assert_eq!(outcome.output(), "1\n", "{name}, level {level}");
            checked += 1;
        }
    }
    assert_eq!(checked, 34);
}

#[test]
fn the_marks_of_sudoku_suit_a_variant_of_any_size() {
    for (width, height) in [(1, 1), (4, 4), (5, 5), (6, 6), (7, 3), (16, 16)] {
        let board = format!("board = filled({width}, {height}, '.')");
        let variant = format!("extends \"sudoku\"\n{board}\nwin when true\nmain {{ print(won) }}");
        assert_eq!(run(&variant, "").output(), "false\n");
    }
}

#[test]
fn rush_hour_takes_walls_and_a_lot_of_any_size() {
    // A can only go down, once B has made room.
    let lot = "...#...\nXX.A...\n...A...\n.#BB..#";
    assert_eq!(grid(&["run", "rush-hour", "-i", lot]).output(), "3\n");
}

#[test]
fn spaces_at_the_ends_of_lines_change_nothing() {
    let table = format!("|{}|\n{}\n\n3", " ".repeat(20), "-".repeat(22));
    let cases = [
        ("bagatelle", &*table, "3\n"),
        ("maze", "S#E\n.#.", "no solution\n"),
        ("rush-hour", "XX.", "1\n"),
        ("word-search", "STAR\nSTOP\n\nRAT", "RAT (3, 0) to (1, 0)\nSSTOP\n"),
    ];
    for (name, input, output) in cases {
        let padded: String = input.lines().map(|line| format!("{line} \n")).collect();
        assert_eq!(grid(&["run", name, "-i", &padded]).output(), output, "{name}");
    }
}

/// Where the robot's spelling is replayed on the plain robot, it stands on each letter in turn.
#[test]
fn the_robot_really_spells_its_word() {
    let solved = grid(&["solve", "robot-spell", "-i", "GRID"]);
    let commands = solved.output().lines().nth(1).unwrap();
    let letter = |(end, _)| {
        let drive = commands[..end].replace('G', "") + "G";
        grid(&["run", "robot", "-i", &drive]).output().trim().to_owned()
    };
    assert_eq!(commands.match_indices('G').map(letter).collect::<String>(), "GRID");
}

#[test]
fn connect_four_ends_in_a_draw_on_a_full_board() {
    let columns = "121212343434565656212121434343656565777777";
    let board = "OXOXOXO\nOXOXOXX\nOXOXOXO\nXOXOXOX\nXOXOXOO\nXOXOXOX\n";
    assert_eq!(grid(&["run", "connect-four", "-i", columns]).output(), format!("{board}a draw\n"));
}
