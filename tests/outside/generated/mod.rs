//! Generated programs: none panics or breaks a law of the language, and the engines agree.
//!
//! `GRID_SEEDS=5000 cargo test --test outside generated::` tries more of them.

mod generator;

use gridlang::{Engine, Options, Program};

const SEEDS: u64 = 120;
const MOST_STATES: u64 = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum End {
    Finished,
    /// Such as a piece that is used after it was removed.
    Failed,
    /// The engines need not reach a limit alike.
    AtALimit,
}

fn try_seed(seed: u64) -> End {
    let text = generator::program(seed);
    let outcomes = std::panic::catch_unwind(|| {
        let program = Program::compile("generated.grid", &text);
        let program = program.unwrap_or_else(|error| panic!("{}", error.report(false)));
        let options = Options::new().seed(seed).max_states(MOST_STATES);
        [Engine::Auto, Engine::Interp].map(|engine| {
            let outcome = program.run("", &options.clone().engine(engine));
            outcome.map_err(|error| (error.code(), error.report(false)))
        })
    });
    let [auto, interp] = outcomes.unwrap_or_else(|_| panic!("seed {seed} panics:\n{text}"));
    if [&auto, &interp].iter().any(|outcome| matches!(outcome, Err(("limit", _)))) {
        return End::AtALimit;
    }
    assert_eq!(auto, interp, "the engines differ on seed {seed}:\n{text}");
    let Err((_, report)) = auto else { return End::Finished };
    assert!(!report.starts_with("× BROKEN"), "seed {seed}: {report}\n{text}");
    End::Failed
}

#[test]
fn the_engines_agree_and_keep_the_laws() {
    let seeds = std::env::var("GRID_SEEDS").map_or(SEEDS, |count| count.parse().unwrap());
    let ends: Vec<_> = (0..seeds).map(try_seed).collect();
    let count = |end| ends.iter().filter(|&&each| each == end).count();
    let [finished, failed] = [End::Finished, End::Failed].map(count);
    assert!(finished * 3 >= ends.len() * 2 && failed > 0, "{finished} finished, {failed} failed");
}

#[test]
fn the_programs_use_the_whole_language() {
    let programs: String = (0..SEEDS).map(generator::program).collect();
    let features = [
        "torus(", "plane(", "holes(", "void", "*, ", " then ", "around(", "find ", "spawn ",
        "remove(", "require ", "suppose ", "settle ", "loops ", "repeat ", "break", "solve()",
        "play(", "random(", ".push(", ".add(", "match ", "measure(",
    ];
    for feature in features {
        assert!(programs.matches(feature).count() >= 5, "{feature}");
    }
}
