//! Runs tests in the background. Each has a process of its own, a `worker`, so that it can be stopped
//! whatever it is doing, and cannot take the server's memory.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::worker;
use crate::editor::Analysis;

const TIME_LIMIT: Duration = Duration::from_secs(5);
/// So many tests run at once, so that a slow one does not hold up the next.
const TESTERS: usize = 3;
/// How often a tester looks at the clock, and at whether its test is still wanted.
const TICK: Duration = Duration::from_millis(20);

/// The tests of one version of a program. Dropping it stops them.
pub(super) struct Run {
    /// The program and its bases, as a worker reads them.
    sources: Arc<String>,
    /// The message of each that has failed so far, by its index.
    pub failures: BTreeMap<usize, String>,
}

pub(super) struct Failure {
    run: Weak<String>,
    index: usize,
    message: String,
}

impl Run {
    /// False if the failure is of another run.
    pub fn hear(&mut self, failure: &Failure) -> bool {
        let is_own = failure.run.as_ptr() == Arc::as_ptr(&self.sources);
        self.failures.extend(is_own.then(|| (failure.index, failure.message.clone())));
        is_own
    }
}

struct Job {
    run: Weak<String>,
    index: usize,
    time_limit: Duration,
}

pub(super) struct Testers {
    /// For each test. If it is zero, none is run.
    pub time_limit: Duration,
    jobs: Sender<Job>,
}

impl Testers {
    pub fn new(tell: impl Fn(Failure) + Clone + Send + 'static) -> Testers {
        let (jobs, queue) = mpsc::channel::<Job>();
        let queue = Arc::new(Mutex::new(queue));
        for _ in 0..TESTERS {
            let (queue, tell) = (queue.clone(), tell.clone());
            thread::spawn(move || {
                for job in std::iter::from_fn(|| queue.lock().recv().ok()) {
                    let outcome =
                        job.run().unwrap_or_else(|error| Some(format!("cannot be run: {error}")));
                    if let Some(what) = outcome {
                        let message = format!("test {} {what}", job.index + 1);
                        tell(Failure { run: job.run, index: job.index, message });
                    }
                }
            });
        }
        Testers { time_limit: TIME_LIMIT, jobs }
    }

    pub fn start(&self, analysis: &Analysis) -> Run {
        let (sources, time_limit) = (Arc::new(worker::pack(analysis.chain())), self.time_limit);
        for index in (0..analysis.tests().count()).filter(|_| !time_limit.is_zero()) {
            self.jobs.send(Job { run: Arc::downgrade(&sources), index, time_limit }).ok();
        }
        Run { sources, failures: BTreeMap::new() }
    }
}

impl Job {
    /// What went wrong, if anything did. It reads on from "the test".
    fn run(&self) -> io::Result<Option<String>> {
        let Some(order) = self.run.upgrade().map(|sources| format!("{} {sources}\n", self.index))
        else {
            return Ok(None);
        };
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["lsp", "--run-test"]).stderr(Stdio::null());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (mut input, mut output) =
            child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let (started, (sender, verdict)) = (Instant::now(), mpsc::channel());
        thread::spawn(move || {
            let mut said = String::new();
            input.write_all(order.as_bytes()).and_then(|()| output.read_to_string(&mut said)).ok();
            sender.send(said).ok();
        });
        let outcome = loop {
            match verdict.recv_timeout(TICK) {
                Ok(said) if child.wait()?.success() => {
                    break Some(said).filter(|it| !it.is_empty());
                }
                Ok(_) | Err(RecvTimeoutError::Disconnected) => {
                    break Some("was ended by the system".into());
                }
                Err(_) if self.run.strong_count() == 0 => break None,
                Err(_) if started.elapsed() > self.time_limit => {
                    let seconds = self.time_limit.as_secs_f64();
                    break Some(format!(
                        "was stopped after {seconds} s\nhelp: `grid test` has no time limit"
                    ));
                }
                Err(_) => {}
            }
        };
        child.kill().and_then(|()| child.wait())?;
        Ok(outcome)
    }
}
