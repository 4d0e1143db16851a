//! The line editor, with its history.

use std::borrow::Cow;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use crossterm::style::Stylize;
use rustyline::completion::{Completer, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::history::FileHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{
    Behavior, Cmd, ColorMode, CompletionType, Config, Context, KeyCode, KeyEvent, Modifiers,
};

use super::commands;
use super::complete::{Completions, Vocabulary};
use super::highlight::highlighted;
use super::script::is_unfinished;
use crate::cli::console::{self, Console, styled};
use crate::cli::{ending, files};
use crate::render::Colors;
use crate::session::Workspace;
use crate::source::{Code, Diagnostic, Result, escape};

const PROMPT: &str = "> ";
const HISTORY_ENTRIES: usize = 5000;
/// A longer entry is a pasted file, which would only slow down every start.
const LONGEST_REMEMBERED: usize = 1 << 14;

pub(super) struct Editor {
    editor: rustyline::Editor<Helper, FileHistory>,
    /// The history file. `None` once it has proved unwritable.
    history: Option<PathBuf>,
}

struct Helper {
    vocabulary: Vocabulary,
    colors: Colors,
}

/// A hint that no key accepts, since it is not what is to be typed.
struct Advice(String);

impl Editor {
    pub fn new(console: Console) -> Result<Editor> {
        let (behavior, colors) = match io::stdout().is_terminal() {
            true => (Behavior::Stdio, console.stdout_colors()),
            false => (Behavior::PreferTerm, console.stderr_colors()),
        };
        let mode = if colors == Colors::Plain { ColorMode::Disabled } else { ColorMode::Forced };
        let config = Config::builder()
            .max_history_size(HISTORY_ENTRIES)
            .map_err(failure)?
            .completion_type(CompletionType::List)
            .completion_show_all_if_ambiguous(true)
            .color_mode(mode)
            .behavior(behavior);
        let mut editor = rustyline::Editor::with_config(config.build()).map_err(failure)?;
        editor.set_helper(Some(Helper { vocabulary: Vocabulary::default(), colors }));
        editor.bind_sequence(KeyEvent(KeyCode::Enter, Modifiers::ALT), Cmd::Newline);

        let folder = dirs::state_dir().or_else(dirs::data_local_dir);
        let history = folder.map(|folder| folder.join("grid").join("history"));
        if let Some(path) = &history {
            mend(path);
            // On a first run there is none.
            editor.load_history(path).ok();
        }
        Ok(Editor { editor, history })
    }

    /// The next entry, or none after Ctrl-D.
    pub fn read(&mut self, workspace: &Workspace) -> Result<Option<String>> {
        if let Some(helper) = self.editor.helper_mut() {
            helper.vocabulary = Vocabulary::of(workspace);
        }
        #[cfg(unix)]
        let _give_back = giving_back_the_terminal();
        loop {
            match self.editor.readline(PROMPT) {
                Ok(entry) => {
                    self.remember(entry.trim_end());
                    return Ok(Some(entry));
                }
                Err(ReadlineError::Eof) => return Ok(None),
                Err(ReadlineError::Interrupted) => {}
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    console::note("this entry is not UTF-8, and is dropped\n");
                }
                Err(error) => return Err(failure(error)),
            }
        }
    }

    /// Writes each entry at once, so that none is lost with the terminal.
    fn remember(&mut self, entry: &str) {
        let is_added = entry.len() <= LONGEST_REMEMBERED
            && self.editor.add_history_entry(entry).unwrap_or(false);
        let Some(path) = self.history.take_if(|_| is_added) else { return };
        path.parent().map(std::fs::create_dir_all);
        match ending::undisturbed(|| self.editor.append_history(&path)) {
            Ok(()) => self.history = Some(path),
            Err(_) => console::note(&format!(
                "history will not be kept: cannot write `{}`\n",
                escape(&path.to_string_lossy())
            )),
        }
    }
}

/// rustyline neither reads past a byte that is not UTF-8, nor adds to a history that holds one.
fn mend(history: &Path) {
    if let Ok(bytes) = std::fs::read(history)
        && let Cow::Owned(text) = String::from_utf8_lossy(&bytes)
    {
        files::replace(history, text.as_bytes()).ok();
    }
}

/// The duty to undo what rustyline does to the terminal while it reads.
#[cfg(unix)]
fn giving_back_the_terminal() -> Option<ending::Duty> {
    use crossterm::{event::DisableBracketedPaste, style::Print};
    use nix::sys::termios::{SetArg, tcgetattr, tcsetattr};
    use nix::unistd::{getpgrp, tcgetpgrp};

    let is_ours = || tcgetpgrp(io::stdin()).ok().is_none_or(|owner| owner == getpgrp());
    let modes = tcgetattr(io::stdin()).ok().filter(|_| !console::is_dumb())?;
    Some(ending::Duty::new(move |_| {
        // After Ctrl-Z the shell has it.
        if is_ours() {
            tcsetattr(io::stdin(), SetArg::TCSANOW, &modes).ok();
            crossterm::execute!(console::screen(), DisableBracketedPaste, Print("\n")).ok();
        }
    }))
}

fn failure(error: ReadlineError) -> Diagnostic {
    Diagnostic::new(Code::File, format!("cannot read the terminal: {error}"))
}

impl rustyline::Helper for Helper {}

impl Completer for Helper {
    type Candidate = Pair;

    fn complete(&self, line: &str, at: usize, _: &Context) -> rustyline::Result<Completions> {
        Ok(self.vocabulary.completions(&line[..at]))
    }
}

impl Validator for Helper {
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        let goes_on = is_unfinished(context.input());
        Ok(if goes_on { ValidationResult::Incomplete } else { ValidationResult::Valid(None) })
    }
}

impl Hinter for Helper {
    type Hint = Advice;

    /// Without colour, a hint would look like typed text.
    fn hint(&self, line: &str, at: usize, _: &Context) -> Option<Advice> {
        if at < line.len() || self.colors == Colors::Plain {
            return None;
        }
        if line.ends_with('\n') {
            let advice =
                if is_unfinished(line) { "unfinished; Ctrl-C drops it" } else { "Enter runs it" };
            return Some(Advice(format!("  ({advice})")));
        }
        self.vocabulary.hint(line).map(|hint| Advice(escape(&hint).into_owned()))
    }
}

impl Hint for Advice {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Highlighter for Helper {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        let Some((name, argument)) = commands::split(line) else {
            return highlighted(line, self.colors).into();
        };
        let command = &line[..line.len() - argument.len()];
        let command = commands::named(name).map_or(command.stylize(), |_| command.bold());
        let colors = if matches!(name, "why" | "type") { self.colors } else { Colors::Plain };
        (styled(command, self.colors) + &highlighted(argument, colors)).into()
    }

    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(&'s self, prompt: &'p str, _: bool) -> Cow<'b, str> {
        styled(prompt.bold(), self.colors).into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        styled(hint.dim(), self.colors).into()
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        kind != CmdKind::MoveCursor
    }
}
