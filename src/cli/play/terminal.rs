//! The terminal, taken over for the play screen and given back whatever happens.

use std::collections::VecDeque;
use std::io;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, KeyCode, KeyEvent};
use crossterm::event::{KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use crossterm::execute;
use crossterm::terminal::{self, Clear, ClearType, DisableLineWrap, EnableLineWrap};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen};

use crate::cli::alarm::Alarm;
use crate::cli::console::{has_screen, screen, send_frame};
use crate::cli::ending::Duty;
use crate::cli::files;
use crate::game::{Button, Key};
use crate::source::{Code, Diagnostic, Result};
use crate::world::Point;

/// The shortest wait for an event, since crossterm does not look at all if it is given no time.
const GLANCE: Duration = Duration::from_millis(1);
/// The longest wait, so that a signal or a hang-up is noticed soon.
const LONGEST_WAIT: Duration = Duration::from_millis(100);

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// A place is a column and a row.
pub(super) enum Event {
    Key(Key),
    Press((usize, usize), Button),
    Drag((usize, usize)),
    Release((usize, usize)),
    Scroll(Point),
    Resize,
}

pub(super) struct Terminal {
    /// The lines on the screen, so that only those that change are sent.
    shown: Vec<String>,
    /// Events that have come, and have yet to be answered.
    waiting: VecDeque<Event>,
    alarm: Alarm,
    _give_back: Duty,
}

pub(super) fn require_terminal() -> Result<()> {
    has_screen().then_some(()).ok_or_else(|| {
        let help = "`grid run` and `grid solve` work without one, and take `--trace` and `--gif`";
        Diagnostic::new(Code::Usage, "playing needs a terminal").with_help(help)
    })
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
        });
        let (alarm, _give_back) = (Alarm::new(), Duty::new(|_| give_back()));
        terminal::enable_raw_mode().map_err(failure)?;
        // Locked, so that it cannot be given back before it is wholly taken.
        let mut screen = screen();
        IS_TAKEN.store(true, Ordering::SeqCst);
        let taken =
            execute!(screen, EnterAlternateScreen, DisableLineWrap, Hide, EnableMouseCapture);
        drop(screen);
        let terminal = Terminal { shown: vec![], waiting: VecDeque::new(), alarm, _give_back };
        // This starts the watch for resizes, which must not miss one that follows the first drawing.
        taken.and_then(|()| event::poll(Duration::ZERO)).map_err(failure)?;
        Ok(terminal)
    }

    /// Each line must be narrower than the screen.
    pub fn draw(&mut self, lines: Vec<String>) -> Result<()> {
        let changed =
            lines.iter().enumerate().filter(|&(row, line)| self.shown.get(row) != Some(line));
        let codes = changed.map(|(row, line)| {
            format!("{}{line}{}", MoveTo(0, row as u16), Clear(ClearType::UntilNewLine))
        });
        let (codes, mut screen) = (codes.collect::<String>(), screen());
        // The thread of a signal may have given it back.
        if IS_TAKEN.load(Ordering::SeqCst) {
            send_frame(&mut screen, &codes).map_err(failure)?;
        }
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
        while self.waiting.is_empty() {
            let left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
            if !self.read(left.unwrap_or(LONGEST_WAIT))? && left == Some(Duration::ZERO) {
                break;
            }
        }
        Ok(self.waiting.pop_front())
    }

    /// Waits for the `deadline`, unless a key or a click is waiting or comes first. That is kept for
    /// later. Gives whether the deadline came.
    pub fn rest_until(&mut self, deadline: Instant) -> Result<bool> {
        while !self.waiting.iter().any(|event| matches!(event, Event::Key(_) | Event::Press(..))) {
            let left = deadline.saturating_duration_since(Instant::now());
            if !self.read(left)? && left.is_zero() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Takes in the events that have come, for later. Gives all that wait.
    pub fn listen(&mut self) -> Result<&mut VecDeque<Event>> {
        while self.read(GLANCE)? {}
        Ok(&mut self.waiting)
    }

    /// Waits for an event, and keeps it if it means anything here. Gives whether one came.
    fn read(&mut self, patience: Duration) -> Result<bool> {
        self.alarm.check()?;
        if !event::poll(patience.clamp(GLANCE, LONGEST_WAIT)).map_err(failure)? {
            // crossterm takes a terminal that has hung up for one where nobody types.
            return has_screen()
                .then_some(false)
                .ok_or_else(|| failure(io::Error::other("it has gone")));
        }
        let event = match event::read().map_err(failure)? {
            event::Event::Key(key) if !key.is_release() => match key_of(key) {
                Some(Key::Control('c')) => return Err(Diagnostic::interrupted()),
                key => key.map(Event::Key),
            },
            event::Event::Mouse(mouse) => event_of(mouse),
            event::Event::Resize(..) => {
                self.shown.clear();
                Some(Event::Resize)
            }
            _ => None,
        };
        self.waiting.extend(event);
        Ok(true)
    }
}

fn key_of(KeyEvent { code, modifiers, .. }: KeyEvent) -> Option<Key> {
    let arrow =
        if modifiers.contains(KeyModifiers::SHIFT) { Key::ShiftedArrow } else { Key::Arrow };
    Some(match (code, modifiers == KeyModifiers::CONTROL) {
        (KeyCode::Up, _) => arrow(Point::NORTH),
        (KeyCode::Right, _) => arrow(Point::EAST),
        (KeyCode::Down, _) => arrow(Point::SOUTH),
        (KeyCode::Left, _) => arrow(Point::WEST),
        // Some terminals send Ctrl-J for Enter, and Ctrl-H for Backspace.
        (KeyCode::Enter, _) | (KeyCode::Char('j'), true) => Key::Enter,
        (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => Key::Backspace,
        (KeyCode::Char(letter), true) => Key::Control(letter),
        (KeyCode::Char(letter), false) => Key::Char(letter),
        (KeyCode::Esc, _) => Key::Escape,
        (KeyCode::Delete, _) => Key::Delete,
        (KeyCode::Tab, _) => Key::Tab,
        (KeyCode::Home, _) => Key::Home,
        (KeyCode::PageUp, _) => Key::PageUp,
        (KeyCode::PageDown, _) => Key::PageDown,
        (KeyCode::F(1), _) => Key::F1,
        _ => return None,
    })
}

fn event_of(MouseEvent { kind, column, row, .. }: MouseEvent) -> Option<Event> {
    let place = (column.into(), row.into());
    Some(match kind {
        MouseEventKind::Down(MouseButton::Left) => Event::Press(place, Button::Main),
        MouseEventKind::Down(_) => Event::Press(place, Button::Other),
        MouseEventKind::Up(_) => Event::Release(place),
        MouseEventKind::ScrollUp => Event::Scroll(Point::NORTH),
        MouseEventKind::ScrollRight => Event::Scroll(Point::EAST),
        MouseEventKind::ScrollDown => Event::Scroll(Point::SOUTH),
        MouseEventKind::ScrollLeft => Event::Scroll(Point::WEST),
        MouseEventKind::Drag(_) => Event::Drag(place),
        MouseEventKind::Moved => return None,
    })
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}

fn give_back() {
    let mut screen = screen();
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        // If the terminal has gone, there is nothing to put right and no one to tell.
        let _ = execute!(screen, DisableMouseCapture, Show, EnableLineWrap, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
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
