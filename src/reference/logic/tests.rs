//! `GRID_SEEDS` and `GRID_PROGRAM` choose other puzzles, as for the [generated programs]; the filter
//! for `cargo test --lib` is `reference::logic`.
//!
//! [generated programs]: crate::reference::generated

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;
use std::{env, fs, panic};

use rayon::prelude::*;

use super::properties::{Seen, check};
use crate::reference::generated::generator::Grammar;
use crate::reference::generated::seeds;
use crate::reference::tests::compile;

const SEEDS: u64 = 350;

/// The least share of the puzzles, in percent, in which each thing must come up.
const SHARES: [(Seen, usize); 12] = [
    (Seen::Tabulated, 90),
    (Seen::Telling, 55),
    (Seen::AllAsClauses, 70),
    (Seen::LeftToTheInterpreter, 1),
    (Seen::Failed, 1),
    (Seen::Guessed, 55),
    (Seen::Generated, 10),
    (Seen::BrokenRule, 40),
    (Seen::ForcedCell, 20),
    (Seen::WrongEntry, 20),
    (Seen::NothingForced, 40),
    (Seen::Unsolvable, 5),
];

fn puzzle(seed: u64) -> String {
    static GRAMMAR: LazyLock<Grammar> =
        LazyLock::new(|| Grammar::read(include_str!("puzzles.txt")));
    GRAMMAR.write("puzzle", seed)
}

fn try_puzzle(text: &str, seed: u64) -> Result<BTreeSet<Seen>, String> {
    let seen = panic::catch_unwind(|| check(&compile("generated.grid", text)?, seed));
    seen.unwrap_or_else(|_| Err("it panics".to_owned()))
}

#[test]
fn solutions_guesses_new_puzzles_and_hints_agree_with_trying_every_filling() {
    if let Ok(path) = env::var("GRID_PROGRAM") {
        let seen = try_puzzle(&fs::read_to_string(path).unwrap(), seeds(SEEDS).start);
        return println!("{:?}", seen.unwrap_or_else(|fault| panic!("{fault}")));
    }
    let try_seed = |seed| (seed, try_puzzle(&puzzle(seed), seed));
    let verdicts: Vec<_> = seeds(SEEDS).into_par_iter().map(try_seed).collect();

    let (mut counts, mut faulty) = (BTreeMap::new(), vec![]);
    for (seed, verdict) in &verdicts {
        match verdict {
            Ok(seen) => seen.iter().for_each(|it| *counts.entry(*it).or_insert(0) += 1),
            Err(fault) => {
                println!("seed {seed}: {fault}");
                faulty.push(*seed);
            }
        }
    }
    println!("{} puzzles: {counts:?}", verdicts.len());
    assert!(faulty.is_empty(), "seeds {faulty:?} fail, and the first is\n{}", puzzle(faulty[0]));

    // A few puzzles prove nothing about the grammar.
    if verdicts.len() >= SEEDS as usize {
        for (seen, share) in SHARES {
            let count = counts.get(&seen).unwrap_or(&0);
            assert!(count * 100 >= share * verdicts.len(), "{seen:?} comes up in under {share}%");
        }
    }
}

#[test]
fn the_conditions_use_every_form_that_becomes_clauses() {
    let puzzles: Vec<_> = (0..SEEDS).map(puzzle).collect();
    let lines = puzzles.iter().flat_map(|puzzle| puzzle.lines());
    let conditions: String = lines.filter(|line| line.contains("fn part_")).collect();
    let forms = "match, let ,var ,break,continue,return ,len(set(,all(,any(,count(,sum(,product(,min(,\
        max(,abs(,sorted(,rows(,columns(,zip(,enumerate(,[1..],find ,+ along,around(,neighbours(,fits(,\
        region(,score,distinct(,runs(,connected(,congruent(,measure(,accepts(,not (";
    let missing = Vec::from_iter(forms.split(',').filter(|form| !conditions.contains(form)));
    assert!(missing.is_empty(), "no condition has {missing:?}");
    for board in ["torus(", "hex(", "holes(", "fill 0", "; fill '?'"] {
        assert!(puzzles.iter().filter(|it| it.contains(board)).count() >= 10, "{board}");
    }
}
