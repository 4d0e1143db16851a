//! Life files. Each reader finds the rule, and then paints on a [`Canvas`], which is the
//! automaton's own store: no pattern is ever held a byte a cell.

mod bands;
mod canvas;
mod dense;
mod header;
mod macrocell;
mod mcell;
mod plain;
mod rle;
mod rule;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use write::write_rle;

use self::canvas::Canvas;
use self::header::Header;
use self::rule::LifeRule;
use super::document::Document;
use super::scan::Part;
use crate::source::{Code, Diagnostic, Result};
use crate::world::{Grid, Text};

const FORMATS: &str = "a Life file is RLE, plaintext, Life 1.05 or 1.06, macrocell or MCell";

/// Tells the format from the content, since a text has no file name. `threads` is the most to use.
pub(crate) fn read_life(text: &Text, threads: Option<usize>) -> Result<(Grid, LifeRule)> {
    paint(Document(text), threads).map(Canvas::finish)
}

fn paint(file: Document, threads: Option<usize>) -> Result<Canvas> {
    let start = file.whole().trim().first_line();
    if start.after("[M2]").is_some() {
        return macrocell::read(file, file.whole().from(start.end()));
    }
    if start.after("#MCell").is_some() {
        return mcell::read(file);
    }
    if let Some(header) = Header::find(file)? {
        return rle::read(file, header, threads);
    }
    let mut lines = file.whole().lines().map(Part::trim).filter(|line| !is_comment(*line));
    match lines.find(|line| !line.is_blank()) {
        Some(first) if plain::coordinates(first).is_some() => plain::read_points(file),
        Some(first) if is_run_length(first) || lines.any(is_run_length) => {
            rle::read(file, Header::missing(first), threads)
        }
        None if !file.whole().lines().any(plain::is_row_of_hashes)
            && start.after("#Life").is_none() =>
        {
            Err(Diagnostic::new(Code::Input, "there is no Life pattern in the input")
                .with_help(FORMATS))
        }
        _ => plain::read_rows(file),
    }
}

fn is_comment(line: Part) -> bool {
    line.text.trim_start().starts_with(['#', '!'])
}

fn is_run_length(line: Part) -> bool {
    line.text.bytes().any(|byte| matches!(byte, b'$' | b'!' | b'b' | b'0'..=b'9'))
}

/// The rule that a `#R` or `!Rule:` among these lines names; Life if none does.
fn rule_in_comments(file: Document, lines: Part) -> Result<LifeRule> {
    fn named(line: Part) -> Option<Part> {
        let line = line.trim();
        let tagged = line.after("#R").filter(|rest| {
            rest.text.starts_with(char::is_whitespace)
                || rest.text.contains('/') && !rest.text.contains([' ', ':'])
        });
        let labelled = || {
            let rest = line.after("!").map(Part::trim).or(line.after("#"))?.after("rule")?.trim();
            let rest = rest.after(":").or(rest.after("="))?;
            // Some add a name, as in `B36/S23 (HighLife)`.
            Some(rest.part(rest.text.split('(').next()?))
        };
        // In old RLE files, `#R` gives the position.
        tagged.filter(|&rest| plain::coordinates(rest).is_none()).or_else(labelled)
    }
    let name = lines.lines().find_map(named);
    name.map_or(Ok(LifeRule::LIFE), |name| LifeRule::read(file, name.trim()))
}
