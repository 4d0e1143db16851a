//! Many genres, each stated as an author might with no thought for the solver, and some in two ways.
//! The puzzle in each program's test was made at random, and clingo gave its only solution.

use std::path::{Path, PathBuf};

use crate::support::grid;

fn programs() -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/outside/logic/genres");
    let programs: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(programs.len() >= 25);
    programs
}

#[test]
fn each_has_the_known_solution_on_both_engines() {
    let programs = programs();
    let paths = programs.iter().map(|path| path.to_str().unwrap());
    grid(&Vec::from_iter(["test"].into_iter().chain(paths))).output();
}

#[test]
fn each_is_proved_unique_with_no_rule_left_to_the_interpreter() {
    for program in programs() {
        let outcome = grid(&["solve", "--count", "--example", program.to_str().unwrap()]);
        assert_eq!((&*outcome.stdout, &*outcome.stderr), ("1\n", ""), "{}", program.display());
    }
}
