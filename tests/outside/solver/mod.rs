//! The solver as a user meets it: `grid solve`, `--explain`, `--json` and its limits.

mod exploring;
mod levels;
mod paying;

use serde_json::Value;

use crate::support::{Folder, Outcome, run};

/// Two pushes and the walks to them; the first crate could be pushed into a corner.
const LEVEL: &str = "#######\n#  @  #\n# $ $ #\n# . . #\n#######\n";
const FEWEST_MOVES: u64 = 6;
const ENDLESS: &str = "var n = 0\nmove up key 'u' { n += 1 }\nwin when n < 0\n";

fn solve(options: &[&str], level: &str) -> Outcome {
    Folder::new().piped(&[&["solve", "sokoban"], options].concat(), level)
}

fn explanation(outcome: &Outcome) -> Vec<&str> {
    outcome.stderr.lines().filter_map(|line| line.strip_prefix("solve: ")).collect()
}

#[test]
fn a_solution_is_cheapest_and_play_accepts_it_on_both_engines() {
    for engine in ["auto", "interp"] {
        let outcome = solve(&["--engine", engine], LEVEL);
        let (cost, moves) = outcome.output().trim_end().split_once('\n').unwrap();
        assert_eq!((cost.parse(), moves.len() as u64), (Ok(FEWEST_MOVES), FEWEST_MOVES));
        let replay = format!("extends \"sokoban\"\nmain {{ print(play(\"{moves}\").made, won) }}");
        assert_eq!(run(&replay, LEVEL).output(), "6 true\n");
    }
}

#[test]
fn the_same_solution_is_given_on_every_run() {
    let first = solve(&[], LEVEL);
    assert!((0..3).all(|_| solve(&[], LEVEL) == first));
}

#[test]
fn explain_names_the_search_the_bytes_and_what_was_pruned() {
    let outcome = solve(&["--explain"], LEVEL);
    let [search, moves, conditions, pruning] = explanation(&outcome)[..] else {
        panic!("{outcome:?}")
    };
    assert!(
        search.starts_with("breadth-first search, ")
            && search.ends_with("bytes a state (keys of 8 bytes)")
    );
    assert!(moves.starts_with("moves grounded") && conditions.ends_with("with 1 table"));
    assert!(pruning.starts_with("pruned ") && pruning.contains("`crate`"), "{pruning}");

    let outcome = solve(&["--explain", "--engine", "interp"], LEVEL);
    assert_eq!(
        explanation(&outcome)[1..],
        ["moves and conditions on the interpreter", "nothing pruned (moves are not grounded)"]
    );
}

#[test]
fn explain_says_what_keeps_code_from_being_grounded() {
    let program = "extends \"sokoban\"\nwin when view().count('$') == 0";
    let outcome =
        Folder::new().write("own.grid", program).piped(&["solve", "own.grid", "--explain"], LEVEL);
    assert!(outcome.output().starts_with("6\n"));
    assert_eq!(
        explanation(&outcome)[2..],
        [
            "conditions on the interpreter in 100% of states (it reads the whole board, at own.grid:2:10)",
            "nothing pruned (`win` is not grounded: it reads the whole board)"
        ]
    );
}

#[test]
fn json_gives_the_states_and_the_time() {
    let search = |engine| {
        let json: Value =
            serde_json::from_str(solve(&["--json", "--engine", engine], LEVEL).output()).unwrap();
        assert_eq!(json["cost"], FEWEST_MOVES);
        assert!(json["searches"][0]["seconds"].as_f64().unwrap() > 0.0);
        json["searches"][0]["states"].as_u64().unwrap()
    };
    assert!(search("auto") < search("interp"));
}

#[test]
fn no_solution_is_not_the_same_as_too_many_states() {
    assert_eq!(solve(&[], "#####\n#$@.#\n#####\n").stdout, "no solution\n");
    let outcome =
        Folder::new().write("up.grid", ENDLESS).grid(&["solve", "up.grid", "--max-states", "1000"]);
    assert!(outcome.error().contains("limit of 1,000 states"), "{outcome:?}");
    assert_eq!(outcome.stdout, "");
}

#[test]
fn solve_leaves_the_position_and_its_pieces_as_they_were() {
    let program = "extends \"sokoban\"
        main {
            let (crates, before) = (every crate, view())
            print(suppose { walk(west); solve().cost }, solve().cost, view() == before, crates[1].pos)
        }";
    assert_eq!(run(program, LEVEL).output(), "5 6 true (4, 2)\n");
}

#[test]
fn moves_without_keys_are_spelled_for_play() {
    let program = "board = grid(\"OOO\")
        piece cat at (0, 0)
        move swat(c in every cat, p in board.points('O')) cost 2 {
            require manhattan(c.pos, p) <= 1
            board[p] = '.'
            c.pos = p
        }
        win when board.count('O') == 0
        main { let best = solve(); print(best.cost, best.moves); print(play(best.moves).made, won) }";
    assert_eq!(
        run(program, "").output(),
        "6 swat(0, 0, 0, 0) swat(0, 0, 1, 0) swat(1, 0, 2, 0)\n3 true\n"
    );
}

#[test]
fn a_solution_that_moves_a_spawned_piece_can_be_shown() {
    let program = "board = filled(3, 1, '.')
        piece egg
        move lay { require len(every egg) == 0; spawn egg at (0, 0) }
        move roll(e in every egg) { e.pos += east; require e.pos in board }
        win when len(every egg at (2, 0)) == 1";
    let outcome = Folder::new().write("egg.grid", program).grid(&["solve", "egg.grid", "--trace"]);
    assert!(outcome.output().starts_with("3\n"));
    assert!(outcome.stderr.contains("step 3\n..e\n"), "{outcome:?}");
}

#[test]
fn a_turn_that_overflows_in_a_search_is_an_error() {
    let program = "piece dial at (0, 0) facing (0, -9_223_372_036_854_775_807 - 1)
        move spin { dial.turn(right) }
        win when dial.dir == north
        main { print(solve()) }";
    assert!(crate::support::run(program, "").error().contains("overflow"));
}
