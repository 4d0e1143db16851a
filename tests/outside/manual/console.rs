//! Replays a transcript: `grid …`, `cat FILE`, `echo TEXT`, `echo $?`, pipes between them and `> FILE`.
//!
//! Standard output is shown before standard error, and a line `...` stands for any lines. In a
//! transcript of the REPL, an entry starts with `> ` and goes on with `. `. `grid play` and
//! `--animate` need a terminal, and are not run.

use super::Verdict;
use crate::support::{Folder, Outcome};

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
        let outcome = pipeline(folder, &words, typed)?;
        status = outcome.status;
        let output = outcome.stdout + &outcome.stderr;
        if !fits(&trimmed(shown), &trimmed(output.lines())) {
            return Err(format!("`{command}` gives\n{output}"));
        }
    }
    Ok(())
}

/// What stands before the first prompt is the greeting, which only a terminal gets.
fn entries_and_answers<'a>(shown: &[&'a str]) -> (String, Vec<&'a str>) {
    let (mut typed, mut answers, mut is_typing) = (String::new(), vec![], false);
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

fn pipeline(folder: &Folder, words: &[&str], typed: String) -> Result<Outcome, String> {
    let printing = |stdout| Outcome { status: 0, stdout, stderr: String::new() };
    if let [command @ .., ">", file] = words {
        let outcome = pipeline(folder, command, typed)?;
        folder.write(file, &outcome.stdout);
        return Ok(Outcome { stdout: String::new(), ..outcome });
    }
    words.split(|word| *word == "|").try_fold(printing(typed), |before, command| match command {
        ["grid", args @ ..] => Ok(folder.piped(args, before.stdout)),
        ["echo", text @ ..] => Ok(printing(text.join(" ") + "\n")),
        ["cat", file] => std::fs::read_to_string(folder.path(file))
            .map(printing)
            .map_err(|error| format!("{file}: {error}")),
        _ => Err(format!("`{}` cannot be tested; put it in an `sh` block", command.join(" "))),
    })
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
