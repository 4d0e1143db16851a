//! The host of all that runs in a worker: it passes on output and progress, and holds the memory limit.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;
use std::time::Duration;

use serde_json::{Value, json};
use web_time::Instant;

use super::work::error_json;
use crate::source::limits::{MEMORY, with_commas};
use crate::source::{Diagnostic, Result};
use crate::vm::{Host, Progress};

/// The page hears news no more often, so that a busy program cannot flood it.
const TICK: Duration = Duration::from_millis(50);
/// So many lines or bytes of output are passed on as they come. Of the rest, only the end is.
const HEAD: (usize, usize) = (5000, 1 << 18);
const TAIL: usize = 1 << 12;

/// What the engine needs of the page.
#[derive(Clone, Copy)]
pub struct Browser {
    /// Hands over news, as JSON, in the middle of a request.
    pub tell: fn(&str),
    /// The bytes that are allocated.
    pub memory_in_use: fn() -> usize,
}

/// Its clones are one host.
#[derive(Clone)]
pub(super) struct BrowserHost {
    browser: Browser,
    request: Rc<RefCell<Request>>,
}

/// What lasts for one request.
#[derive(Default)]
struct Request {
    told: Option<Instant>,
    deadline: Option<Instant>,
    unsent: String,
    /// The lines and bytes that have been let through.
    passed: (usize, usize),
    tail: String,
    /// The bytes between those and the tail.
    dropped: u64,
    warned: HashSet<String>,
}

impl BrowserHost {
    pub fn new(browser: Browser) -> BrowserHost {
        BrowserHost { browser, request: Rc::default() }
    }

    pub fn begin(&self) {
        self.request.take();
    }

    /// Passes on the output that is left.
    pub fn end(&self) {
        let Request { unsent, tail, dropped, .. } = self.request.take();
        let gap = (dropped > 0).then(|| format!("\n… {} bytes left out …\n", with_commas(dropped)));
        let output = unsent + &gap.unwrap_or_default() + &tail;
        if !output.is_empty() {
            self.tell(&json!({ "output": output }));
        }
    }

    pub fn tell(&self, news: &Value) {
        (self.browser.tell)(&news.to_string());
    }

    /// Interrupts the rest of this request once so much time has passed.
    pub fn allow(&self, time: Duration) {
        self.request.borrow_mut().deadline = Instant::now().checked_add(time);
    }

    pub fn allow_any_time(&self) {
        self.request.borrow_mut().deadline = None;
    }

    /// The same host, for work whose output has been shown before or is not wanted.
    pub fn muted(&self) -> Muted {
        Muted(self.clone())
    }
}

impl Host for BrowserHost {
    fn write(&mut self, text: &str) -> Result<()> {
        let mut request = self.request.borrow_mut();
        let Request { unsent, passed: (lines, bytes), tail, dropped, .. } = &mut *request;
        let mut rest = text;
        while !rest.is_empty() && tail.is_empty() && *lines < HEAD.0 && *bytes < HEAD.1 {
            let end = rest.find('\n').map_or(rest.len(), |at| at + 1);
            let (line, after) = rest.split_at(rest.ceil_char_boundary(end.min(HEAD.1 - *bytes)));
            unsent.push_str(line);
            (*lines, *bytes, rest) = (*lines + 1, *bytes + line.len(), after);
        }
        tail.push_str(rest);
        if tail.len() > 2 * TAIL {
            let cut = tail.floor_char_boundary(tail.len() - TAIL);
            let line_start = tail[..cut].rfind('\n').map(|at| at + 1);
            let cut = line_start.filter(|start| cut - start < TAIL / 2).unwrap_or(cut);
            *dropped += tail.drain(..cut).as_str().len() as u64;
        }
        let is_first = request.told.is_none();
        drop(request);
        if is_first { self.poll(Progress::Running) } else { Ok(()) }
    }

    fn warn(&mut self, warning: Diagnostic) {
        if self.request.borrow_mut().warned.insert(warning.report(false)) {
            self.tell(&json!({ "warning": error_json(&warning) }));
        }
    }

    fn poll(&mut self, progress: Progress) -> Result<()> {
        MEMORY.check((self.browser.memory_in_use)(), "this run")?;
        let (now, mut request) = (Instant::now(), self.request.borrow_mut());
        if request.deadline.is_some_and(|deadline| now > deadline) {
            return Err(Diagnostic::interrupted());
        }
        if request.told.is_none_or(|told| now > told + TICK) {
            request.told = Some(now);
            let output = std::mem::take(&mut request.unsent);
            let (progress, is_held_back) = (in_words(&progress), !request.tail.is_empty());
            self.tell(
                &json!({ "output": output, "progress": progress, "isHeldBack": is_held_back }),
            );
        }
        Ok(())
    }
}

pub(super) struct Muted(BrowserHost);

impl Host for Muted {
    fn write(&mut self, _: &str) -> Result<()> {
        Ok(())
    }

    fn poll(&mut self, progress: Progress) -> Result<()> {
        self.0.poll(progress)
    }
}

fn in_words(progress: &Progress) -> String {
    match *progress {
        Progress::Running => String::new(),
        Progress::Rounds { done, total: None } => format!("round {}", with_commas(done)),
        Progress::Rounds { done, total: Some(total) } | Progress::Unskipped { done, total, .. } => {
            format!("round {} of {}", with_commas(done), with_commas(total))
        }
        Progress::Reaching { states } | Progress::Searching { states, .. } => {
            format!("{} positions", with_commas(states))
        }
        Progress::Encoding { rules } => format!("{} rules", with_commas(rules)),
        Progress::Filling { conflicts, .. } => format!("{} dead ends", with_commas(conflicts)),
    }
}
