//! The REPL through a pipe, in a terminal, and as the library's session.

mod commands;
mod entries;
mod levels;
mod library;
mod piping;
mod saving;
#[cfg(unix)]
mod typing;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use crate::support::Folder;

const CORRIDOR: &str = ":input \"\"\"\n#######\n#@ $ .#\n#######\n\"\"\"";

/// A REPL at the other end of a pipe, its results and its remarks in one stream.
struct Conversation {
    child: Child,
    answers: BufReader<std::io::PipeReader>,
}

impl Conversation {
    fn start(folder: &Folder, args: &[&str]) -> Conversation {
        let (reader, writer) = std::io::pipe().unwrap();
        let mut command = folder.command(&[&["repl"], args].concat());
        command.stdin(Stdio::piped()).stdout(writer.try_clone().unwrap()).stderr(writer);
        Conversation { child: command.spawn().unwrap(), answers: BufReader::new(reader) }
    }

    /// The answer ends where that to a command which changes nothing begins.
    fn ask(&mut self, entry: &str) -> String {
        writeln!(self.child.stdin.as_ref().unwrap(), "{entry}\n:help quit").unwrap();
        let lines = (&mut self.answers).lines().map(Result::unwrap);
        lines.take_while(|line| !line.starts_with(":quit  ")).map(|line| line + "\n").collect()
    }
}

impl Drop for Conversation {
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        self.child.wait().unwrap();
    }
}

/// Each entry with its answer, as a terminal would show them.
fn transcript(entries: &[&str]) -> String {
    let folder = Folder::new();
    let mut repl = Conversation::start(&folder, &[]);
    let exchange = |entry: &&str| format!("> {}\n{}", entry.replace('\n', "\n. "), repl.ask(entry));
    entries.iter().map(exchange).collect()
}

/// The results of a session in which no entry fails.
#[track_caller]
fn results(entries: &str) -> String {
    Folder::new().piped(&[], entries).output().to_owned()
}
