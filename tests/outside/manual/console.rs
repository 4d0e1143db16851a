//! Replays a transcript: `grid …`, `cat FILE`, `echo TEXT`, `echo $?`, pipes between them and `> FILE`.
//!
//! Standard output and error are shown as they come, and a line `...` stands for any lines. In a
//! transcript of the REPL, an entry starts with `> ` and goes on with `. `. `grid play` and
//! `--animate` need a terminal, and are not run.

use std::fs::File;
use std::io::Write;

use super::Verdict;
use crate::support::Folder;

// Files that stand in for the streams.
const SCREEN: &str = ".screen";
const PIPE: &str = ".pipe";
const STDIN: &str = ".stdin";

pub(super) fn run(folder: &Folder, transcript: &str) -> Verdict {
    let (mut lines, mut status) = (transcript.lines().peekable(), 0);
    while let Some(line) = lines.next() {
        let command = line.strip_prefix("$ ").ok_or(format!("`{line}` follows no command"))?;
        let shown: Vec<_> =
            std::iter::from_fn(|| lines.next_if(|l| !l.starts_with("$ "))).collect();
        let command = command.replace("$?", &status.to_string());
        let words = shlex::split(&command).ok_or("a quote is not closed")?;
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let (typed, shown) = match words[..] {
            ["grid", "play", ..] => continue,
            _ if words.contains(&"--animate") => continue,
            ["grid"] | ["grid", "repl", ..] => entries_and_answers(&shown),
            _ => (String::new(), shown),
        };
        let output;
        (status, output) = pipeline(folder, &words, typed)?;
        if !fits(&trimmed(shown), &trimmed(output.lines())) {
            return Err(format!("`{command}` gives\n{output}"));
        }
    }
    Ok(())
}

/// What stands before the first prompt is not compared, since only a terminal gets the greeting.
fn entries_and_answers<'a>(shown: &[&'a str]) -> (String, Vec<&'a str>) {
    let (mut typed, mut answers, mut is_typing) = (String::new(), vec!["..."], false);
    for line in shown.iter().skip_while(|line| !line.starts_with("> ")) {
        let entry = line.strip_prefix("> ").or(line.strip_prefix(". ").filter(|_| is_typing));
        is_typing = entry.is_some();
        match entry {
            Some(entry) => typed.extend([entry, "\n"]),
            None => answers.push(*line),
        }
    }
    (typed, answers)
}

/// Gives the last command's status, and what a terminal would show.
fn pipeline(folder: &Folder, words: &[&str], typed: String) -> Result<(i32, String), String> {
    let read =
        |file| std::fs::read_to_string(folder.path(file)).map_err(|e| format!("{file}: {e}"));
    let append = |file| File::options().create(true).append(true).open(folder.path(file)).unwrap();
    let (words, target) = match words {
        [words @ .., ">", file] => (words, *file),
        _ => (words, SCREEN),
    };
    folder.write(SCREEN, "").write(target, "").write(PIPE, typed);
    let (mut commands, mut status) = (words.split(|word| *word == "|").peekable(), 0);
    while let Some(command) = commands.next() {
        folder.write(STDIN, read(PIPE)?).write(PIPE, "");
        let mut stdout = append(if commands.peek().is_some() { PIPE } else { target });
        match command {
            ["grid", args @ ..] => {
                let mut grid = folder.command(args);
                grid.stdin(File::open(folder.path(STDIN)).unwrap());
                status =
                    grid.stdout(stdout).stderr(append(SCREEN)).status().unwrap().code().unwrap();
            }
            ["echo", text @ ..] => writeln!(stdout, "{}", text.join(" ")).unwrap(),
            ["cat", file] => write!(stdout, "{}", read(file)?).unwrap(),
            _ => {
                return Err(format!("`{}` cannot be tested; use an `sh` block", command.join(" ")));
            }
        }
    }
    Ok((status, read(SCREEN)?))
}

/// Without white space at the end of a line, or empty lines at the end.
fn trimmed<'a>(lines: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let mut lines: Vec<_> = lines.into_iter().map(str::trim_end).collect();
    while lines.pop_if(|line| line.is_empty()).is_some() {}
    lines
}

fn fits(shown: &[&str], output: &[&str]) -> bool {
    match shown {
        [] => output.is_empty(),
        ["...", rest @ ..] => (0..=output.len()).any(|skipped| fits(rest, &output[skipped..])),
        [line, rest @ ..] => output.first() == Some(line) && fits(rest, &output[1..]),
    }
}
