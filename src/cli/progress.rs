//! A line on the terminal that shows how far long work has got.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::interp::Progress;
use crate::source::limits::with_commas;

/// Work that is silent for so long shows its progress.
const DELAY: Duration = Duration::from_secs(1);

pub(super) struct ProgressLine {
    is_allowed: bool,
    started: Instant,
    silent_since: Instant,
    bar: Option<ProgressBar>,
    /// The last report that said more than that the work goes on, and when it came.
    news: Option<(Progress, Instant)>,
}

impl ProgressLine {
    pub fn new(is_wanted: bool) -> ProgressLine {
        let (is_allowed, now) = (is_wanted && io::stderr().is_terminal(), Instant::now());
        ProgressLine { is_allowed, started: now, silent_since: now, bar: None, news: None }
    }

    pub fn hear(&mut self, progress: Progress) {
        if self.is_allowed && !matches!(progress, Progress::Running) {
            self.news = Some((progress, Instant::now()));
        }
    }

    pub fn draw(&mut self) {
        if !self.is_allowed || self.silent_since.elapsed() < DELAY {
            return;
        }
        let bar = self.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}");
            let bar = ProgressBar::new_spinner().with_elapsed(self.started.elapsed());
            bar.with_style(style.expect("the template is well formed"))
        });
        let news = self.news.filter(|(_, heard)| heard.elapsed() < DELAY);
        bar.set_message(describe(news.map_or(Progress::Running, |(progress, _)| progress)));
        bar.tick();
        if !bar.is_hidden() {
            // From the end of the line, the echo of Ctrl-C would wrap, and the wrong line be cleared.
            io::stderr().write_all(b"\r").ok();
        }
    }

    /// Makes way for other output.
    pub fn clear(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
        self.silent_since = Instant::now();
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        self.clear();
    }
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
