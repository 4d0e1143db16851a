//! A line on the terminal that shows how far long work has got.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use crossterm::terminal::{self, Clear, ClearType};

use crate::source::limits::with_commas;
use crate::vm::Progress;

/// Work that is silent for so long shows its progress.
const DELAY: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(100);
/// Columns left free for the echo of Ctrl-C. If that wrapped, the wrong line would be cleared.
const MARGIN: u16 = 4;

pub(super) struct ProgressLine {
    is_allowed: bool,
    started: Instant,
    silent_since: Instant,
    drawn: Option<Instant>,
    /// The last report that said more than that the work goes on, and when it came.
    news: Option<(Progress, Instant)>,
}

impl ProgressLine {
    pub fn new(is_wanted: bool) -> ProgressLine {
        let (is_allowed, now) = (is_wanted && io::stderr().is_terminal(), Instant::now());
        ProgressLine { is_allowed, started: now, silent_since: now, drawn: None, news: None }
    }

    pub fn hear(&mut self, progress: Progress) {
        if self.is_allowed && !matches!(progress, Progress::Running) {
            self.news = Some((progress, Instant::now()));
        }
    }

    pub fn draw(&mut self) {
        let is_fresh = self.drawn.is_some_and(|drawn| drawn.elapsed() < REDRAW);
        if !self.is_allowed || is_fresh || self.silent_since.elapsed() < DELAY {
            return;
        }
        let news = self.news.filter(|(_, heard)| heard.elapsed() < DELAY);
        let state = describe(news.map_or(Progress::Running, |(progress, _)| progress));
        let mut line = format!("{}s {state}", self.started.elapsed().as_secs());
        let columns = terminal::size().ok().map(|size| size.0).filter(|&columns| columns > 0);
        line.truncate(columns.unwrap_or(80).saturating_sub(MARGIN).into());
        replace_line(&line);
        self.drawn = Some(Instant::now());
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
    io::stderr().write_all(format!("\r{text}{}", Clear(ClearType::UntilNewLine)).as_bytes()).ok();
}

fn describe(progress: Progress) -> String {
    let state = match progress {
        Progress::Running => "running".to_owned(),
        Progress::Rounds { done, total: None } => format!("round {}", with_commas(done)),
        Progress::Rounds { done, total: Some(total) } => {
            format!("round {} of {}", with_commas(done), with_commas(total))
        }
        Progress::Searching { states, cost } => {
            format!("searched {} states; no solution costs less than {cost}", with_commas(states))
        }
    };
    format!("{state} (Ctrl-C stops)")
}
