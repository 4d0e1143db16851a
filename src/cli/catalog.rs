//! `grid list` and `grid show`.

use crossterm::style::{ContentStyle, Stylize};

use super::console::{self, Console, styled};
use super::load;
use super::status::{Outcome, Status};
use crate::builtins::bundled::PROGRAMS;

pub(super) fn list(console: Console) -> Outcome {
    let width = PROGRAMS.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    let lines = PROGRAMS.iter().map(|(name, source)| {
        let bold = ContentStyle::new().bold();
        let name = styled(&format!("{name:width$}"), bold, console.stdout_colors());
        format!("{name}  {}\n", first_sentence(source))
    });
    Status::after(console::print(&lines.collect::<String>()))
}

pub(super) fn show(name: &str) -> Outcome {
    Status::after(console::print_text(&load::source(name)?.text))
}

/// Of the doc comment with which a bundled program opens.
fn first_sentence(source: &str) -> String {
    let lines: Vec<_> = source.lines().map_while(|line| line.strip_prefix("/// ")).collect();
    let comment = lines.join(" ");
    let is_end = |&(at, _): &(usize, &str)| {
        !comment[..at].ends_with(' ') && comment[at + 2..].starts_with(char::is_uppercase)
    };
    let end = comment.match_indices(". ").find(is_end).map_or(comment.len(), |(at, _)| at + 1);
    comment[..end].to_owned()
}
