//! Rules that the automaton kernel serves, and near misses that it must leave alone.

mod hexes;
mod near_misses;

use fastrand::Rng;

use crate::support::{grid, run, run_with};

const LIFE: &str =
    "rule step { '.' if around('#') == 3 -> '#'; '#' if around('#') not in 2..=3 -> '.' }";
const GOSPER_GUN: &str = "x = 36, y = 9\n24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
    2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
const GLIDER: &str = ".#.\n..#\n###\n";

/// The output on which both engines agree, and what `--explain` says of the rule `step`.
#[track_caller]
fn explained(program: &str, input: &str) -> (String, String) {
    let output = run(program, input).output().to_owned();
    let explanation = run_with(program, input, &["--explain"]).stderr;
    let line = explanation.lines().find_map(|line| line.strip_prefix("step: "));
    (output, line.unwrap_or_else(|| panic!("no `step` in\n{explanation}")).to_owned())
}

#[track_caller]
fn on_the_kernel(program: &str, input: &str) -> String {
    let (output, path) = explained(program, input);
    assert_eq!(path, "automaton", "{program}");
    output
}

fn population(rle: &str, generations: u64) -> String {
    let setting = format!("generations={generations}");
    grid(&["run", "life", "-i", rle, "--set", &setting]).output().trim().to_owned()
}

#[test]
fn known_populations_are_reached() {
    let acorn = "x = 7, y = 3\nbo$3bo$2o2b3o!";
    assert_eq!(population(acorn, 5206), "633");
    assert_eq!(population(GOSPER_GUN, 1_000_000_000), "166666713");
}

#[test]
fn a_plane_too_large_to_expand_can_be_written_to_and_measured() {
    let program = "
        extends \"life\"
        main {
            repeat 1_000_000_000 { step() }
            let (corner, before) = (board.bounds().min, score)
            board[corner + northwest] = 9
            print(board.bounds().min - corner, board.count(9), score - before)
            board[corner + northwest] = 0
            print(board.bounds().min - corner, score)
        }";
    assert_eq!(run_with(program, GOSPER_GUN, &[]).output(), "(-1, -1) 1 1\n(0, 0) 166666713\n");
}

#[test]
fn a_copy_with_every_name_and_value_changed_gets_the_kernel() {
    let program = "
        input seed: grid
        let crowd = [2, 3]
        board = torus(filled(13, 7, 'w').stamp(seed, (1, 1)))
        fn is_born(friends: int) -> bool { friends == crowd.last() }
        rule step {
            'Z' if around('Z') in crowd -> _
            'Z' -> 'w'
            _ if is_born(8 - around('w')) -> 'Z'
        }
        main { repeat 4 * 13 * 7 + 4 { step() }; print(board.points('Z')) }";
    let moved = "[(3, 2), (4, 3), (2, 4), (3, 4), (4, 4)]\n";
    assert_eq!(on_the_kernel(program, "wZw\nwwZ\nZZZ"), moved);
}

/// Each state is eaten by the next, so each counts a value of its own.
#[test]
fn a_cyclic_automaton_matches_a_plain_solution() {
    for (seed, states) in [(1, 3), (2, 14), (3, 256)] {
        let (rng, width, height) = (&mut Rng::with_seed(seed), 67, 5);
        let mut cells: Vec<usize> =
            (0..width * height).map(|_| rng.usize(..states.min(9))).collect();
        let rows =
            |cells: &[usize]| cells.chunks(width).map(|row| format!("{row:?}")).collect::<Vec<_>>();
        let input = rows(&cells).join("\n").replace(['[', ']'], "");
        for _ in 0..6 {
            let next = |at: usize| {
                let (x, y, eater) = (at % width, at / width, (cells[at] + 1) % states);
                let near = [(x + 1, y), (x + width - 1, y), (x, y + 1), (x, y + height - 1)];
                let is_eaten =
                    near.iter().any(|(x, y)| cells[y % height * width + x % width] == eater);
                if is_eaten { eater } else { cells[at] }
            };
            cells = (0..cells.len()).map(next).collect();
        }
        let program = format!(
            "input start: grid[int]
            board = torus(start)
            rule step {{ n: _ if around((n + 1) % {states}, orthogonal) > 0 -> (n + 1) % {states} }}
            main {{ repeat 6 {{ step() }}; print(board.rows()) }}"
        );
        assert_eq!(on_the_kernel(&program, &input), format!("[{}]\n", rows(&cells).join(", ")));
    }
}

#[test]
fn void_is_counted_beyond_edges_and_in_holes() {
    let program = "
        input start: grid
        board = holes(start, 'x')
        rule step { _ -> digit(around(void)) }
        main { step(); print(board) }";
    assert_eq!(on_the_kernel(program, "....\n.x..\n...."), "6445\n4 13\n6445\n");
}

#[test]
fn an_entry_that_fails_is_an_error_only_when_a_cell_meets_it() {
    let program = |generations: u32| {
        format!(
            "board = filled(9, 1, 0).stamp(grid([[1]]), (0, 0)).stamp(grid([[1]]), (8, 0))
            rule step {{ 0 if around(1) > 0 -> 1 / (2 - around(1)) }}
            main {{ repeat {generations} {{ step() }}; print(board) }}"
        )
    };
    assert_eq!(on_the_kernel(&program(3), ""), "111101111\n");
    assert!(run(&program(4), "").error().contains("zero"));
    assert!(run_with(&program(4), "", &["--explain"]).error().contains("step: automaton\n"));
}

#[test]
fn a_cycle_under_settle_names_its_period() {
    let program = format!(
        "input start: grid
        board = torus(filled(6, 6, '.').stamp(start, (0, 0)))
        {LIFE}
        main {{ settle step() }}"
    );
    assert!(run(&program, GLIDER).error().contains("24"));
}

#[test]
fn firing_on_the_background_of_a_plane_is_an_error_even_if_it_changes_nothing() {
    let program = "
        board = plane(grid([[1]]), 0)
        rule step { _ -> int(around(1) == 1) }
        main { step() }";
    assert!(run(program, "").error().contains("background"));
}

#[test]
fn the_solver_takes_generations_back() {
    let program = format!(
        "input start: grid
        board = filled(6, 6, '.').stamp(start, (0, 0))
        {LIFE}
        move wait key 'w' {{ step() }}
        win when board[(3, 4)] == '#'
        main {{ print(solve().moves, board.points('#')) }}"
    );
    let start = "[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]";
    assert_eq!(on_the_kernel(&program, GLIDER), format!("wwwwww {start}\n"));
}

#[test]
fn the_result_does_not_depend_on_the_number_of_threads() {
    let rng = &mut Rng::with_seed(1);
    let mut row = |_| (0..40).map(|_| format!("{}b3o", rng.u8(1..60))).collect::<String>();
    let rows: Vec<_> = (0..64).map(&mut row).collect();
    let soup = (0..16).map(|_| rows.join("$")).collect::<Vec<_>>().join("$");
    let input = format!("x = 2600, y = 1024, rule = B3/S23:T2600,1024\n{soup}!");
    let [alone, shared] = ["1", "2"].map(|threads| {
        let options = ["--threads", threads, "--set", "generations=3", "--set", "output=rle"];
        run_with("extends \"life\"", &input, &options)
    });
    assert!(alone.output().len() > 100_000 && alone == shared);
}
