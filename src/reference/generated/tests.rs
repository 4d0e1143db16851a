//! Generated programs: none panics or breaks a law of the language, and the engines do what the
//! reference does.
//!
//! | in the environment of `cargo test --release --lib generated -- --nocapture` | tries |
//! |---|---|
//! | `GRID_SEEDS=5000`, `GRID_SEEDS=5000..9000` | these seeds, and lists all that fail |
//! | `GRID_SEEDS=71..72` | one, and shows its program if it fails |
//! | `GRID_PROGRAM=small.grid` | a file, such as that program while you cut it down |

use std::collections::BTreeMap;
use std::{env, fs, panic};

use rayon::prelude::*;

use super::verdict::{End, Verdict, judge};
use super::{generator, seeds};
use crate::reference::tests::compile;

const SEEDS: u64 = 450;

/// How `--explain` shows that a shortcut ran: at the end of a line, and anywhere in one.
const KERNELS: [&str; 4] = [": automaton", ": stencil", ": walker", ": router"];
const OTHERS: &[&str] = &[
    #[cfg(feature = "jit")]
    "native code: ",
    ": walker (at",
    "(settled by the sweep)",
    "(called through the mover)",
    "moves grounded into",
    "conditions grounded into",
    "values grounded into",
    "values read straight",
    "solve: pruned",
    "as grounded by an earlier search",
    "did not repay grounding",
    "A*",
];

fn try_program(text: &str, seed: u64) -> Verdict {
    let verdict = panic::catch_unwind(|| Ok(judge(&compile("generated.grid", text)?, seed)));
    let verdict = verdict.unwrap_or_else(|_| Err("it panics".to_owned()));
    verdict.unwrap_or_else(|fault| Verdict { end: Err(fault), explanation: vec![] })
}

#[test]
fn the_engines_do_what_the_reference_does_and_keep_the_laws() {
    if let Ok(path) = env::var("GRID_PROGRAM") {
        let verdict = try_program(&fs::read_to_string(path).unwrap(), seeds(SEEDS).start);
        return println!("{:?}", verdict.end.unwrap_or_else(|fault| panic!("{fault}")));
    }
    let try_seed = |seed| (seed, try_program(&generator::program(seed), seed));
    let verdicts: Vec<_> = seeds(SEEDS).into_par_iter().map(try_seed).collect();

    let (mut ends, mut paths, mut faults) = (BTreeMap::new(), BTreeMap::new(), vec![]);
    for (seed, Verdict { end, explanation }) in &verdicts {
        match end {
            Ok(end) => *ends.entry(*end).or_insert(0) += 1,
            Err(fault) => faults.push((*seed, fault)),
        }
        if let Ok(End::Finished | End::Failed) = end {
            let kernels = KERNELS.iter().filter(|&it| explanation.iter().any(|l| l.ends_with(it)));
            let others = OTHERS.iter().filter(|&it| explanation.iter().any(|l| l.contains(it)));
            kernels.chain(others).for_each(|path| *paths.entry(*path).or_insert(0) += 1);
        }
    }
    for (seed, fault) in &faults {
        println!("seed {seed} ({}): {fault}", generator::theme(*seed));
    }
    println!("{} programs: {ends:?}, {} wrong\n{paths:?}", verdicts.len(), faults.len());
    if let Some((seed, fault)) = faults.first() {
        panic!(
            "seed {seed} is the first of {}: {fault}\n{}",
            faults.len(),
            generator::program(*seed)
        );
    }

    // A few programs prove nothing about the generator.
    let all = verdicts.len();
    if all >= SEEDS as usize {
        let [finished, failed] =
            [End::Finished, End::Failed].map(|it| *ends.get(&it).unwrap_or(&0));
        assert!(finished * 3 >= all * 2 && failed > 0, "too few finish, or none fails");
        assert!((finished + failed) * 20 >= all * 19, "more than a twentieth are skipped");
        for path in KERNELS.iter().chain(OTHERS) {
            assert!(paths.get(path).unwrap_or(&0) * 200 >= all, "under 0.5% show `{path}`");
        }
    }
}

#[test]
fn the_programs_use_the_whole_language() {
    let programs: String = (0..SEEDS).map(generator::program).collect();
    let features = [
        "hex(",
        "box(",
        "torus(",
        "plane(",
        "holes(",
        "void",
        "*, ",
        " then ",
        "around(",
        "find ",
        "spawn ",
        "remove(",
        "require ",
        "suppose ",
        "settle ",
        "loops ",
        "repeat ",
        "break",
        "solve()",
        "play(",
        "random(",
        ".push(",
        ".add(",
        "match ",
        "measure(",
        "reachable(",
        "on_cheapest(",
        "ways()",
        "pay(",
    ];
    for feature in features {
        assert!(programs.matches(feature).count() >= 5, "{feature}");
    }
}
