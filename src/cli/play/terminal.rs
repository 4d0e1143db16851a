//! The terminal, taken over for the play screen and given back whatever happens.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers, MouseEventKind};
use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::style::Print;
use crossterm::terminal::{self, BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use crossterm::terminal::{
    DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{execute, queue};

use crate::cli::alarm::Alarm;
use crate::cli::files;
use crate::source::{Code, Diagnostic, Result};

/// While no event comes, signals are looked for this often.
const SIGNAL_CHECK: Duration = Duration::from_millis(100);

/// How long giving the terminal back may put off a signal.
#[cfg(unix)]
const LAST_WORDS: Duration = Duration::from_secs(5);

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

pub(super) struct Terminal {
    /// The lines on the screen, so that only those that change are sent.
    shown: Vec<String>,
    /// Events that came while there was other work.
    waiting: VecDeque<Event>,
    alarm: Alarm,
}

pub(super) fn require_terminal() -> Result<()> {
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    if !is_dumb && (io::stderr().is_terminal() || io::stdout().is_terminal()) {
        return Ok(());
    }
    Err(Diagnostic::new(Code::Usage, "playing needs a terminal")
        .with_help("`grid run` and `grid solve` work without one, and take `--trace` and `--gif`"))
}

/// The columns and rows.
pub(in crate::cli) fn terminal_size() -> (usize, usize) {
    match terminal::size() {
        Ok((columns @ 1.., rows @ 1..)) => (columns.into(), rows.into()),
        _ => (80, 24),
    }
}

impl Terminal {
    pub fn take() -> Result<Terminal> {
        require_terminal()?;
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let report = std::panic::take_hook();
            // Before the report, or it would vanish with the screen.
            std::panic::set_hook(Box::new(move |panic| {
                give_back();
                report(panic);
            }));
            // Without the watch a signal still ends the process, only less tidily.
            #[cfg(unix)]
            give_back_on_signals().ok();
        });
        terminal::enable_raw_mode().map_err(failure)?;
        IS_TAKEN.store(true, Ordering::SeqCst);
        let terminal = Terminal { shown: vec![], waiting: VecDeque::new(), alarm: Alarm::new() };
        execute!(screen(), EnterAlternateScreen, DisableLineWrap, Hide, EnableMouseCapture)
            .map_err(failure)?;
        // This starts the watch for resizes, which must not miss one that follows the first drawing.
        event::poll(Duration::ZERO).map_err(failure)?;
        Ok(terminal)
    }

    /// Each line must be narrower than the screen.
    pub fn draw(&mut self, lines: Vec<String>) -> Result<()> {
        let send = || {
            let mut codes = vec![];
            queue!(codes, BeginSynchronizedUpdate)?;
            for (row, line) in lines.iter().enumerate() {
                if self.shown.get(row) != Some(line) {
                    queue!(
                        codes,
                        MoveTo(0, row as u16),
                        Print(line),
                        Clear(ClearType::UntilNewLine)
                    )?;
                }
            }
            queue!(codes, EndSynchronizedUpdate)?;
            let mut screen = screen();
            screen.write_all(&codes).and_then(|()| screen.flush())
        };
        send().map_err(failure)?;
        self.shown = lines;
        Ok(())
    }

    /// Changes one line of what was drawn.
    pub fn redraw_line(&mut self, row: usize, line: String) -> Result<()> {
        let mut lines = self.shown.clone();
        lines.resize(lines.len().max(row + 1), String::new());
        lines[row] = line;
        self.draw(lines)
    }

    /// The next event, unless the `deadline` comes first. Ctrl-C is an error.
    pub fn next_event(&mut self, deadline: Option<Instant>) -> Result<Option<Event>> {
        loop {
            if let Some(event) = self.waiting.pop_front() {
                return Ok(Some(event));
            }
            let left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
            if let Some(event) = self.read(left.unwrap_or(SIGNAL_CHECK).min(SIGNAL_CHECK))? {
                return Ok(Some(event));
            }
            if left.is_some_and(|left| left.is_zero()) {
                return Ok(None);
            }
        }
    }

    /// Takes in the events that have come, for later. Gives all that wait.
    pub fn listen(&mut self) -> Result<&mut VecDeque<Event>> {
        while event::poll(Duration::ZERO).map_err(failure)? {
            let event = self.read(Duration::ZERO)?;
            self.waiting.extend(event);
        }
        self.alarm.check()?;
        Ok(&mut self.waiting)
    }

    /// Leaves out the events that mean nothing here.
    fn read(&mut self, patience: Duration) -> Result<Option<Event>> {
        self.alarm.check()?;
        if !event::poll(patience).map_err(failure)? {
            return Ok(None);
        }
        Ok(match event::read().map_err(failure)? {
            Event::Key(key) if key.kind == KeyEventKind::Release => None,
            Event::Key(key)
                if (key.code, key.modifiers) == (KeyCode::Char('c'), KeyModifiers::CONTROL) =>
            {
                return Err(Diagnostic::interrupted());
            }
            Event::Mouse(mouse)
                if matches!(mouse.kind, MouseEventKind::Moved | MouseEventKind::Drag(_)) =>
            {
                None
            }
            event @ Event::Resize(..) => {
                self.shown.clear();
                Some(event)
            }
            event => Some(event),
        })
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}

fn give_back() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        // If the terminal has gone, there is nothing to put right and no one to tell.
        let _ = execute!(screen(), DisableMouseCapture, Show, EnableLineWrap, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

/// The signals that end a process still do, once the terminal is given back.
#[cfg(unix)]
fn give_back_on_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGQUIT, SIGTERM};
    use signal_hook::low_level::emulate_default_handler;

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGQUIT, SIGTERM])?;
    std::thread::spawn(move || {
        let Some(signal) = signals.forever().next() else { return };
        // A terminal that takes no output must not keep the process alive.
        std::thread::spawn(move || {
            std::thread::sleep(LAST_WORDS);
            emulate_default_handler(signal)
        });
        let _no_more_drawing = IS_TAKEN.load(Ordering::SeqCst).then(screen);
        give_back();
        emulate_default_handler(signal).ok();
    });
    Ok(())
}

/// Standard error if it can be, so that the moves can be sent to a file.
fn screen() -> Box<dyn Write> {
    if io::stderr().is_terminal() {
        Box::new(io::stderr().lock())
    } else {
        Box::new(io::stdout().lock())
    }
}

fn failure(error: io::Error) -> Diagnostic {
    files::failure("use the terminal", &error)
}

#[cfg(all(test, unix))]
mod tests {
    use std::process::Command;

    use super::Terminal;

    /// No input makes `grid` panic, so this test runs itself again in a terminal, to panic there.
    #[test]
    fn a_panic_is_reported_on_the_screen_that_was_given_back() {
        const INSIDE: &str = "GRID_TEST_PANICS";
        if std::env::var_os(INSIDE).is_some() {
            let _terminal = Terminal::take().unwrap();
            panic!("on purpose");
        }
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["a_panic_is_reported_on_the_screen", "--nocapture"]);
        command.env(INSIDE, "1").env("TERM", "xterm").env("RUST_BACKTRACE", "0");
        let mut session = rexpect::session::spawn_command(command, Some(120_000)).unwrap();
        let before = session.exp_string("on purpose").unwrap();
        let (taken, given_back) = (before.find("\x1b[?1049h"), before.find("\x1b[?1049l"));
        assert!(taken.is_some() && taken < given_back, "{before:?}");
        // Only outside raw mode does a new line get its carriage return.
        assert!(session.exp_eof().unwrap().starts_with("\r\n"));
    }
}
