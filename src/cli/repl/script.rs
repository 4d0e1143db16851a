//! Cuts lines that nobody is typing, from a pipe or a paste, into entries.

use std::collections::VecDeque;
use std::io::{BufRead, Read};

use super::commands;
use crate::cli::files;
use crate::formats;
use crate::session::{self, Reading};
use crate::source::Result;
use crate::source::limits::PROGRAM_SIZE;
use crate::syntax::tokens::tokens;

/// A longer entry is parsed only where it could end, or reading it would take quadratic time.
const SHORT_ENTRY: usize = 2048;

/// An iterator over entries. It reads ahead only where the entry so far may go on, so that another
/// program can converse with the REPL.
pub(super) struct Script<R> {
    reader: R,
    ahead: VecDeque<Result<String>>,
    has_ended: bool,
}

/// What the lines so far leave open.
#[derive(Default)]
struct Open {
    brackets: usize,
    picture: bool,
    /// Whether an `if` stands outside all brackets, so that an `else` may follow.
    branch: bool,
}

impl<R: BufRead> Script<R> {
    pub fn new(reader: R) -> Self {
        Self { reader, ahead: VecDeque::new(), has_ended: false }
    }

    /// The lines that have yet to be taken. It reads only if there are none.
    fn lines(&mut self) -> &mut VecDeque<Result<String>> {
        if self.ahead.is_empty() && !self.has_ended {
            match self.read() {
                Ok(text) => self.ahead.extend(text.lines().map(|line| Ok(line.to_owned()))),
                Err(error) => self.ahead.push_back(Err(error)),
            }
        }
        &mut self.ahead
    }

    /// One line, or all of a UTF-16 text, whose lines cannot be told byte by byte.
    fn read(&mut self) -> Result<String> {
        let (mut bytes, mut rest) = (vec![], (&mut self.reader).take(PROGRAM_SIZE.most as u64 + 1));
        let mut outcome = rest.read_until(b'\n', &mut bytes);
        if matches!(bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
            outcome = rest.read_to_end(&mut bytes);
        }
        self.has_ended = outcome.is_err() || !bytes.ends_with(b"\n");
        outcome.map_err(|error| files::failure("read standard input", &error))?;
        PROGRAM_SIZE.check(bytes.len(), "this entry")?;
        Ok(formats::decode("standard input", bytes)?.text.to_string())
    }

    fn line_if(&mut self, is_wanted: impl Fn(&str) -> bool) -> Option<String> {
        self.lines().pop_front_if(|line| line.as_deref().is_ok_and(is_wanted))?.ok()
    }
}

impl<R: BufRead> Iterator for Script<R> {
    type Item = Result<String>;

    fn next(&mut self) -> Option<Result<String>> {
        let (mut entry, mut open) = match self.lines().pop_front()? {
            Ok(line) => (line, Open::default()),
            error => return Some(error),
        };
        let is_command = commands::split(&entry).is_some();
        match is_command {
            true => open.picture = is_unfinished(&entry),
            false => open.pass(&entry),
        }
        while entry.len() <= PROGRAM_SIZE.most {
            let reading = match is_command {
                _ if open.picture => Reading::Unfinished,
                true => break,
                false if entry.len() > SHORT_ENTRY && open.brackets > 0 => Reading::Unfinished,
                false => session::read(&entry),
            };
            let line = match reading {
                Reading::Unfinished => {
                    self.line_if(|line| open.picture || commands::split(line).is_none())
                }
                // The rest of a faulty block would only give more errors.
                Reading::Wrong if open.brackets > 0 => self.line_if(|line| {
                    line.is_empty() || line.starts_with([' ', '\t', ')', ']', '}'])
                }),
                Reading::Whole if open.branch => self
                    .line_if(|line| tokens(line).next().is_some_and(|first| first.text == "else")),
                _ => None,
            };
            let Some(line) = line else { break };
            open.pass(&line);
            entry.extend(["\n", &line]);
        }
        Some(Ok(entry))
    }
}

impl Open {
    fn pass(&mut self, line: &str) {
        let code = match (self.picture, line.trim_start().strip_prefix("\"\"\"")) {
            (false, _) => line,
            (true, Some(rest)) => rest,
            (true, None) => return,
        };
        self.picture = false;
        for token in tokens(code) {
            self.branch |= token.text == "if" && self.brackets == 0;
            self.brackets =
                (self.brackets + usize::from(token.opens())).saturating_sub(token.closes().into());
            self.picture = token.text.trim_end() == "\"\"\"";
        }
    }
}

/// Whether an entry, or the picture of an `:input` or a `:set`, needs more lines.
pub(super) fn is_unfinished(entry: &str) -> bool {
    match commands::split(entry) {
        Some((name, text)) => {
            let text = match name {
                "set" => text.split_once('=').map_or("", |(_, value)| value),
                "input" => text,
                _ => "",
            };
            text.trim_start().starts_with("\"\"\"") && is_unfinished(text)
        }
        None => session::read(entry) == Reading::Unfinished,
    }
}

/// Whether a paste is several entries, because a command is among its lines. All that follows
/// `:input` is otherwise its text.
pub(super) fn mixes_commands(text: &str) -> bool {
    let mut lines = text.trim().lines().map(commands::split);
    let first = lines.next().flatten();
    let has_more = text.trim().contains('\n');
    lines.any(|line| line.is_some_and(|(name, _)| commands::named(name).is_some()))
        || (has_more && first.is_some_and(|(name, _)| name != "input"))
}
