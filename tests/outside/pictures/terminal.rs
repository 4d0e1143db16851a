//! Runs a command in a pseudo-terminal, and reads its screen through an emulator.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use nix::sys::signal::{SIGINT, SigHandler, signal};
use rexpect::process::{PtyProcess, Signal, WaitStatus};
use rustix::termios::{LocalModes, OptionalActions, Winsize, tcgetattr, tcsetattr, tcsetwinsize};

/// Only a failing test waits so long.
const PATIENCE: Duration = Duration::from_secs(120);

pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";

/// What a frame begins and ends with.
const FRAME_MARKS: [&[u8]; 2] = [b"\x1b[?2026h", b"\x1b[?2026l"];

pub struct Terminal {
    process: PtyProcess,
    keyboard: File,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    /// All that has been sent to the screen.
    sent: Vec<u8>,
    is_in_frame: bool,
}

impl Terminal {
    pub fn start(mut command: Command, columns: u16, rows: u16) -> Terminal {
        command.env("TERM", "xterm-256color");
        // Tests that were started in the background ignore Ctrl-C, and a shell would inherit that.
        // SAFETY: `signal` may be called after a fork, and this installs no handler.
        unsafe { command.pre_exec(|| Ok(signal(SIGINT, SigHandler::SigDfl).map(drop)?)) };
        let mut process = PtyProcess::new(command).unwrap();
        process.set_kill_timeout(Some(1000));
        let [keyboard, mut reader] = [(); 2].map(|()| process.get_file_handle().unwrap());
        let (sender, output) = mpsc::channel();
        let emulator = vt100::Parser::default();
        let mut terminal =
            Terminal { process, keyboard, output, emulator, sent: vec![], is_in_frame: false };
        terminal.resize(columns, rows);
        std::thread::spawn(move || {
            let mut bytes = [0; 1 << 16];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                sender.send(bytes[..count].to_vec()).ok();
            }
        });
        terminal
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.emulator.screen_mut().set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        let size = Winsize { ws_row: rows, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 };
        tcsetwinsize(&self.keyboard, size).unwrap();
    }

    /// Shows what is typed, as a user's terminal does.
    pub fn echo(&mut self) -> &mut Terminal {
        let mut modes = tcgetattr(&self.keyboard).unwrap();
        modes.local_modes |= LocalModes::ECHO | LocalModes::ECHOCTL;
        tcsetattr(&self.keyboard, OptionalActions::Now, &modes).unwrap();
        self
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Terminal {
        self.process.signal(signal).unwrap();
        self
    }

    pub fn press(&mut self, keys: &str) -> &mut Terminal {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Presses a mouse button (0 is the left, 2 the right) at one column and row, and lets go at another.
    pub fn drag(&mut self, button: u8, from: (usize, usize), to: (usize, usize)) -> &mut Terminal {
        let code = |(column, row): (usize, usize), end| {
            format!("\x1b[<{button};{};{}{end}", column + 1, row + 1)
        };
        self.press(&(code(from, 'M') + &code(to, 'm')))
    }

    pub fn click(&mut self, place: (usize, usize)) -> &mut Terminal {
        self.drag(0, place, place)
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    /// Whether `text` has been drawn in one piece, however briefly.
    pub fn has_shown(&self, text: &str) -> bool {
        String::from_utf8_lossy(&self.sent).contains(text)
    }

    /// Waits for a whole frame of which `holds` is true.
    #[track_caller]
    pub fn wait_until(
        &mut self,
        what: &str,
        holds: impl Fn(&vt100::Screen) -> bool,
    ) -> &mut Terminal {
        let deadline = Instant::now() + PATIENCE;
        while self.is_in_frame || !holds(self.screen()) {
            let is_open = self.read(deadline).is_ok();
            assert!(is_open, "the screen never showed {what:?}:\n{}", self.screen().contents());
        }
        self
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Terminal {
        self.wait_until(text, |screen| screen.contents().contains(text))
    }

    /// The column and row at which `text` first shows.
    #[track_caller]
    pub fn find(&mut self, text: &str) -> (usize, usize) {
        let screen = self.wait_for(text).screen();
        let mut lines = screen.rows(0, screen.size().1.get()).enumerate();
        let column =
            |line: &str| Some(unicode_width::UnicodeWidthStr::width(&line[..line.find(text)?]));
        lines.find_map(|(row, line)| Some((column(&line)?, row))).unwrap()
    }

    /// Waits for the end, and checks that the terminal is as it was found. Gives the exit status as
    /// a shell would, and what is left on the screen.
    #[track_caller]
    pub fn finish(&mut self) -> (i32, String) {
        let deadline = Instant::now() + PATIENCE;
        let end = std::iter::repeat_with(|| self.read(deadline)).find_map(Result::err);
        let screen = self.screen();
        assert_eq!(end, Some(RecvTimeoutError::Disconnected), "it goes on:\n{}", screen.contents());
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert!(tcgetattr(&self.keyboard).unwrap().local_modes.contains(LocalModes::ICANON));
        let status = match self.process.wait().unwrap() {
            WaitStatus::Exited(_, status) => status,
            WaitStatus::Signaled(_, signal, _) => 128 + signal as i32,
            other => panic!("it ended as {other:?}"),
        };
        (status, screen.contents().trim().to_owned())
    }

    fn read(&mut self, deadline: Instant) -> Result<(), RecvTimeoutError> {
        let left =
            deadline.checked_duration_since(Instant::now()).ok_or(RecvTimeoutError::Timeout)?;
        let bytes = self.output.recv_timeout(left)?;
        self.emulator.process(&bytes);
        let length = FRAME_MARKS[0].len();
        // A frame's mark may have begun in the bytes before.
        let start = self.sent.len().saturating_sub(length);
        self.sent.extend(bytes);
        if let Some(mark) = self.sent[start..].windows(length).rfind(|it| FRAME_MARKS.contains(it))
        {
            self.is_in_frame = mark == FRAME_MARKS[0];
        }
        Ok(())
    }
}
