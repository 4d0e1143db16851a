//! `grid list`.

use crossterm::style::Stylize;

use super::console::styled;
use crate::builtins::bundled::PROGRAMS;
use crate::render::Colors;

pub(super) fn list(colors: Colors) -> String {
    let width = PROGRAMS.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    let lines = PROGRAMS.iter().map(|(name, source)| {
        let name = styled(format!("{name:width$}").bold(), colors);
        format!("{name}  {}\n", first_sentence(source))
    });
    lines.collect()
}

/// The first sentence of the doc comment with which a bundled program opens.
fn first_sentence(source: &str) -> String {
    let lines: Vec<_> = source.lines().map_while(|line| line.strip_prefix("/// ")).collect();
    let comment = lines.join(" ");
    let is_end = |&(at, _): &(usize, &str)| {
        !comment[..at].ends_with(' ') && comment[at + 2..].starts_with(char::is_uppercase)
    };
    let end = comment.match_indices(". ").find(is_end).map_or(comment.len(), |(at, _)| at + 1);
    comment[..end].to_owned()
}
