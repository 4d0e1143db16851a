//! A line on the terminal that shows how far long work has got.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use crossterm::terminal::{Clear, ClearType};

use super::console;
use super::ending::Duty;
use crate::source::limits::with_commas;
use crate::vm::Progress;

/// Work that is silent for so long shows its progress.
const DELAY: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(100);
/// Columns left free for the echo of Ctrl-C. If that wrapped, the wrong line would be cleared.
const MARGIN: usize = 4;

pub(super) struct ProgressLine {
    is_allowed: bool,
    started: Instant,
    silent_since: Instant,
    /// While the line shows: when it was drawn, and the duty to erase it.
    drawn: Option<(Instant, Duty)>,
    /// The last report that said more than that the work goes on, and when it came.
    news: Option<(Progress, Instant)>,
}

impl ProgressLine {
    pub fn new(is_wanted: bool) -> ProgressLine {
        let is_allowed = is_wanted && io::stderr().is_terminal() && !console::is_dumb();
        let (started, silent_since) = (Instant::now(), Instant::now());
        ProgressLine { is_allowed, started, silent_since, drawn: None, news: None }
    }

    pub fn hear(&mut self, progress: Progress) {
        if self.is_allowed && !matches!(progress, Progress::Running) {
            self.news = Some((progress, Instant::now()));
        }
    }

    pub fn draw(&mut self) {
        let is_fresh = self.drawn.as_ref().is_some_and(|(drawn, _)| drawn.elapsed() < REDRAW);
        if !self.is_allowed || is_fresh || self.silent_since.elapsed() < DELAY {
            return;
        }
        let news = self.news.clone().filter(|(_, heard)| heard.elapsed() < DELAY);
        let state = describe(news.map_or(Progress::Running, |(progress, _)| progress));
        let mut line = format!("{}s {state} (Ctrl-C stops)", self.started.elapsed().as_secs());
        line.truncate(line.floor_char_boundary(console::terminal_size().0.saturating_sub(MARGIN)));
        let erase = self.drawn.take().map_or_else(|| Duty::new(|_| replace_line("")), |(_, it)| it);
        self.drawn = Some((Instant::now(), erase));
        replace_line(&line);
    }

    /// Makes way for other output.
    pub fn clear(&mut self) {
        if self.drawn.take().is_some() {
            replace_line("");
        }
        self.silent_since = Instant::now();
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        self.clear();
    }
}

fn replace_line(text: &str) {
    console::note(&format!("\r{text}{}", Clear(ClearType::UntilNewLine)));
}

fn describe(progress: Progress) -> String {
    match progress {
        Progress::Running => "running".to_owned(),
        Progress::Rounds { done, total: None } => format!("round {}", with_commas(done)),
        Progress::Rounds { done, total: Some(total) } => {
            format!("round {} of {}", with_commas(done), with_commas(total))
        }
        Progress::Unskipped { done, total, why } => {
            format!(
                "{}; cannot skip: {why}",
                describe(Progress::Rounds { done, total: Some(total) })
            )
        }
        Progress::Encoding { rules } => format!("turned {} rules into clauses", with_commas(rules)),
        Progress::Filling { solutions, conflicts } => {
            format!(
                "solutions so far: {}; dead ends: {}",
                with_commas(solutions),
                with_commas(conflicts)
            )
        }
        Progress::Reaching { states } => format!("reached {} states", with_commas(states)),
        Progress::Searching { states, cost } => {
            format!("searched {} states; no solution costs less than {cost}", with_commas(states))
        }
    }
}
