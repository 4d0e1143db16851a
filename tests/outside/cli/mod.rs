//! The `grid` command: its arguments, its output and its exit status.

mod browsing;
mod formatting;
mod json;
mod levels;
mod library;
#[cfg(unix)]
mod process;
mod running;
#[cfg(unix)]
mod stopping;
mod testing;
mod writing;

use crate::support::{Folder, Outcome};

const DOUBLE: &str =
    "input n: int\nparam times = 2\nmain { print(n * times) }\ntest \"21\" -> \"42\"\n";

/// Counts up to `goal` by twos and threes.
const COUNT: &str = "\
input goal: int
var n = 0
move two key 'a' { n += 2 }
move three key 'b' cost 5 { n += 3 }
win when n == goal
lose when n > goal
";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("double.grid", DOUBLE).write("count.grid", COUNT);
    folder
}

/// All that a command did.
fn whole(outcome: Outcome) -> String {
    let Outcome { status, stdout, stderr } = outcome;
    let heading = if stderr.is_empty() { "" } else { "-- standard error\n" };
    format!("{stdout}{heading}{stderr}-- status {status}\n")
}

fn done(stdout: &str) -> Outcome {
    Outcome { status: 0, stdout: stdout.to_owned(), stderr: String::new() }
}
