//! Chooses the benchmarks, gives each a folder to work in, and sums up.

mod case;
mod process;
mod report;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

pub use case::{Case, Outcome, Problem};
pub use process::{Job, Run};
pub use report::{Row, Target};

/// Takes its arguments, and prints its answer.
pub type NativePeer = fn(&[String]);

/// Makes this executable a native peer.
const AS_PEER: &str = "--as-peer";

pub struct Suite {
    filters: Vec<String>,
    only_lists: bool,
    binary: PathBuf,
    cases: usize,
    met: usize,
    missed: Vec<String>,
    skipped: Vec<String>,
    failed: Vec<String>,
}

pub fn main(peers: &[(&str, NativePeer)], benchmarks: fn(&mut Suite)) -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    match args.first().map(String::as_str) {
        Some(process::AS_LAUNCHER) => process::launch(&args[1..]),
        Some(AS_PEER) => {
            let (_, peer) = peers.iter().find(|(name, _)| *name == args[1]).expect("a listed peer");
            peer(&args[2..]);
        }
        // `cargo bench` passes `--bench`; this is `cargo test --all-targets`.
        None => {}
        Some(_) => {
            let (mut suite, started) = (Suite::new(&args), Instant::now());
            benchmarks(&mut suite);
            return suite.conclude(started);
        }
    }
    ExitCode::SUCCESS
}

impl Suite {
    fn new(args: &[String]) -> Suite {
        let binary = std::env::var_os("GRID_BINARY").unwrap_or(env!("CARGO_BIN_EXE_grid").into());
        Suite {
            filters: args.iter().filter(|arg| !arg.starts_with("--")).cloned().collect(),
            only_lists: args.iter().any(|arg| arg == "--list"),
            binary: std::path::absolute(binary).expect("`GRID_BINARY` is a path"),
            cases: 0,
            met: 0,
            missed: vec![],
            skipped: vec![],
            failed: vec![],
        }
    }

    /// Runs `body` if `name`, such as `programs/sand`, is asked for. Gives its value if it ends well.
    pub fn case<T>(&mut self, name: &str, body: impl FnOnce(&mut Case) -> Outcome<T>) -> Option<T> {
        if !self.filters.is_empty() && !self.filters.iter().any(|filter| name.contains(filter)) {
            return None;
        }
        if self.cases == 0 && !self.only_lists {
            println!("measuring {}", self.binary.display());
            if cfg!(debug_assertions) {
                println!("this build is not optimised, nor are its peers in Rust");
            }
            report::print_heading();
        }
        self.cases += 1;
        println!("{name}");
        if self.only_lists {
            return None;
        }
        let mut case = Case::new(&self.binary);
        let outcome = body(&mut case);
        for (what, is_met) in case.verdicts {
            if is_met { self.met += 1 } else { self.missed.push(format!("{name}: {what}")) }
        }
        let (word, why, names) = match outcome {
            Ok(value) => return Some(value),
            Err(Problem::Skipped(why)) => ("skipped", why, &mut self.skipped),
            Err(Problem::Failed(why)) => ("FAILED", why, &mut self.failed),
        };
        println!("  {word}: {}", why.trim_end());
        names.push(name.to_owned());
        None
    }

    fn conclude(&self, started: Instant) -> ExitCode {
        if self.cases == 0 {
            eprintln!("no benchmark has such a name; `cargo bench -- --list` shows them");
            return ExitCode::FAILURE;
        }
        if !self.only_lists {
            let (targets, seconds) = (self.met + self.missed.len(), started.elapsed().as_secs());
            println!("\n{} of {targets} targets met, in {seconds} s", self.met);
        }
        for (word, names) in
            [("missed", &self.missed), ("skipped", &self.skipped), ("FAILED", &self.failed)]
        {
            names.iter().for_each(|name| println!("{word}: {name}"));
        }
        if self.failed.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}
