//! What one benchmark works with: a folder, processes to time, and rows to report.

use std::fmt::Debug;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::{AS_PEER, Job, Row};

pub type Outcome<T = ()> = Result<T, Problem>;

#[derive(Debug)]
pub enum Problem {
    /// A peer is missing or too slow. This says which, and how to install a missing one.
    Skipped(String),
    Failed(String),
}

impl<E: std::error::Error> From<E> for Problem {
    fn from(error: E) -> Problem {
        Problem::Failed(error.to_string())
    }
}

pub struct Case {
    binary: PathBuf,
    folder: TempDir,
    /// Each row that has a target, and whether it met it.
    pub(super) verdicts: Vec<(String, bool)>,
}

impl Case {
    pub(super) fn new(binary: &Path) -> Case {
        let folder = tempfile::tempdir().expect("a temporary folder");
        Case { binary: binary.to_owned(), folder, verdicts: vec![] }
    }

    /// The `grid` that is measured.
    pub fn binary(&self) -> &Path {
        &self.binary
    }

    /// Where the jobs run. It is removed at the end of the case.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Outcome {
        Ok(std::fs::write(self.folder().join(name), content)?)
    }

    pub fn grid(&self, args: &[&str]) -> Job {
        Job::new("grid", &self.binary, args, self.folder())
    }

    /// A program on the `PATH`. If it is not there, the case is skipped with the note `install`.
    pub fn peer(&self, program: &str, args: &[&str], install: &str) -> Outcome<Job> {
        let folders = std::env::var_os("PATH").unwrap_or_default();
        let file = format!("{program}{}", std::env::consts::EXE_SUFFIX);
        let mut places = std::env::split_paths(&folders).map(|folder| folder.join(&file));
        let path = places.find(|place| place.is_file());
        let path = path.ok_or_else(|| Problem::Skipped(format!("no `{program}`: {install}")))?;
        Ok(Job::new(program, &path, args, self.folder()))
    }

    /// A script in `benches/peers`.
    pub fn python(&self, script: &str, args: &[&str]) -> Outcome<Job> {
        self.cpython(&format!("{}/benches/peers/{script}", env!("CARGO_MANIFEST_DIR")), args)
    }

    /// A script anywhere, by its absolute path.
    pub fn cpython(&self, script: &str, args: &[&str]) -> Outcome<Job> {
        let install = "install CPython 3.11 or later, such as Debian's `python3`";
        drop(self.peer("python3", &[], install)?);
        // The interpreter itself, since a version manager's shim takes its own time to start.
        let query = ["-c", "import sys; print(sys.executable)"];
        let found = Command::new("python3").args(query).stderr(Stdio::null()).output()?.stdout;
        let interpreter = PathBuf::from(String::from_utf8(found)?.trim_end());
        Ok(Job::new("CPython", &interpreter, &[&["-B", script], args].concat(), self.folder()))
    }

    /// A script by its absolute path, under PyPy.
    pub fn pypy(&self, script: &str) -> Outcome<Job> {
        Ok(self.peer("pypy3", &["-B", script], "install Debian's `pypy3`")?.label("PyPy"))
    }

    /// One of `NATIVE_PEERS`.
    pub fn native(&self, name: &str, args: &[&str]) -> Outcome<Job> {
        let args = [&[AS_PEER, name], args].concat();
        Ok(Job::new("Rust", &std::env::current_exe()?, &args, self.folder()))
    }

    /// For a comparison that the case can do without: a skip becomes a note and `None`.
    pub fn optional<T>(&self, outcome: Outcome<T>) -> Outcome<Option<T>> {
        if let Err(Problem::Skipped(why)) = &outcome {
            println!("  left out: {why}");
            return Ok(None);
        }
        outcome.map(Some)
    }

    /// Fails the case unless two answers are the same.
    pub fn agree<T: PartialEq + Debug>(&self, ours: T, theirs: T) -> Outcome {
        if ours == theirs {
            return Ok(());
        }
        let [ours, theirs] = [ours, theirs].map(|answer| format!("{answer:?}"));
        Err(Problem::Failed(format!("the answers differ: {ours:.200} and {theirs:.200}")))
    }

    pub fn report(&mut self, row: Row) {
        row.print();
        self.verdicts.extend(row.verdict());
    }
}
