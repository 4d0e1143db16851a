//! Times a whole process, and takes its peak memory.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use wait4::Wait4;

use super::{Outcome, Problem};

/// Makes this executable the launcher. A child's peak memory starts at its parent's, so the
/// suite, which holds large inputs, cannot be the parent.
pub(super) const AS_LAUNCHER: &str = "--as-launcher";

/// A job is run again and again until it has taken so long, or run so often. Its best time counts.
const ENOUGH_TIME: Duration = Duration::from_millis(1500);
const ENOUGH_RUNS: usize = 25;
/// A run that takes longer is stopped, and fails its case.
const TIME_LIMIT: Duration = Duration::from_secs(120);

/// A process to be timed.
#[must_use]
pub struct Job {
    label: String,
    program: PathBuf,
    args: Vec<String>,
    folder: PathBuf,
    stdin: Option<PathBuf>,
    most_runs: usize,
    skip_after: Option<Duration>,
}

/// The fastest run of a job.
#[derive(Clone, Debug)]
pub struct Run {
    /// Who ran: `grid`, `CPython`.
    pub label: String,
    /// From start to exit, by the clock on the wall.
    pub seconds: f64,
    pub peak_bytes: u64,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// The time of them all, and the memory of the largest.
    pub fn total<'r>(runs: impl IntoIterator<Item = &'r Run>) -> Outcome<Run> {
        let add = |sum: Run, run: Run| Run {
            seconds: sum.seconds + run.seconds,
            peak_bytes: sum.peak_bytes.max(run.peak_bytes),
            ..sum
        };
        runs.into_iter().cloned().reduce(add).ok_or(Problem::Failed("nothing was run".into()))
    }
}

impl Job {
    pub(super) fn new(label: &str, program: &Path, args: &[&str], folder: &Path) -> Job {
        Job {
            label: label.to_owned(),
            program: program.to_owned(),
            args: args.iter().map(|&arg| arg.to_owned()).collect(),
            folder: folder.to_owned(),
            stdin: None,
            most_runs: ENOUGH_RUNS,
            skip_after: None,
        }
    }

    /// What the report calls it.
    pub fn label(self, label: &str) -> Job {
        Job { label: label.to_owned(), ..self }
    }

    /// Feeds it a file of the case's folder.
    pub fn stdin(self, name: &str) -> Job {
        Job { stdin: Some(self.folder.join(name)), ..self }
    }

    pub fn at_most(self, runs: usize) -> Job {
        Job { most_runs: runs, ..self }
    }

    /// Sets a time limit of its own. A run that passes it is stopped, and the job is skipped.
    pub fn skip_after(self, limit: Duration) -> Job {
        Job { skip_after: Some(limit), ..self }
    }

    pub fn measure(self) -> Outcome<Run> {
        let started = Instant::now();
        let mut best = self.run_once()?;
        for _ in (1..self.most_runs).take_while(|_| started.elapsed() < ENOUGH_TIME) {
            let run = self.run_once()?;
            if run.seconds < best.seconds {
                best = run;
            }
        }
        Ok(best)
    }

    fn run_once(&self) -> Outcome<Run> {
        let logs = tempfile::tempdir()?;
        let [figures, stdout, stderr] = ["figures", "out", "err"].map(|log| logs.path().join(log));
        let stdin = self.stdin.as_ref().map(File::open).transpose()?;
        let limit = self.skip_after.unwrap_or(TIME_LIMIT).as_secs_f64();
        Command::new(std::env::current_exe()?)
            .arg(AS_LAUNCHER)
            .arg(limit.to_string())
            .args([&figures, &self.program])
            .args(&self.args)
            .current_dir(&self.folder)
            .stdin(stdin.map_or_else(Stdio::null, Stdio::from))
            .stdout(File::create(&stdout)?)
            .stderr(File::create(&stderr)?)
            .status()?;

        let read = |log| String::from_utf8_lossy(&fs::read(log).unwrap_or_default()).into_owned();
        let [figures, stdout, stderr] = [figures, stdout, stderr].map(read);
        let is_late = |seconds: f64| seconds >= limit;
        match figures.split(' ').collect::<Vec<_>>()[..] {
            [seconds, bytes, "0"] => {
                let (seconds, peak_bytes) = (seconds.parse()?, bytes.parse()?);
                Ok(Run { label: self.label.clone(), seconds, peak_bytes, stdout, stderr })
            }
            [seconds, ..] if self.skip_after.is_some() && seconds.parse().is_ok_and(is_late) => {
                Err(Problem::Skipped(format!("`{}` needs more than {limit} s", self.label)))
            }
            _ => {
                let command = format!("{} {}", self.program.display(), self.args.join(" "));
                Err(Problem::Failed(format!("`{command:.200}` did not end well\n{stderr:.2000}")))
            }
        }
    }
}

/// Runs a program within a time limit, and writes its seconds, peak bytes and status to a file.
pub(super) fn launch(args: &[String]) {
    let [limit, figures, program, args @ ..] = args else {
        panic!("a time limit, a file and a program are due")
    };
    let limit = Duration::from_secs_f64(limit.parse().expect("a number of seconds"));
    let (running, ended) = mpsc::channel::<u32>();
    let watchdog = std::thread::spawn(move || {
        let Ok(id) = ended.recv() else { return };
        if ended.recv_timeout(limit) == Err(mpsc::RecvTimeoutError::Timeout) {
            eprintln!("stopped after {} s", limit.as_secs());
            Command::new("kill").args(["-KILL", &id.to_string()]).status().ok();
        }
    });
    let started = Instant::now();
    let usage = Command::new(program).args(args).spawn().and_then(|child| {
        running.send(child.id()).ok();
        child.wait4()
    });
    let seconds = started.elapsed().as_secs_f64();
    drop(running);
    watchdog.join().ok();
    let usage = usage.unwrap_or_else(|error| panic!("cannot run `{program}`: {error}"));
    let status = usage.status.code().unwrap_or(-1);
    fs::write(figures, format!("{seconds} {} {status}", usage.rusage.maxrss)).expect("a log");
}
