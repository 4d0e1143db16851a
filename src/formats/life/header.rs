//! The line `x = 3, y = 3, rule = B3/S23` of an RLE file, and where it puts the pattern.

use super::plain::coordinates;
use super::rule::{Board, LifeRule};
use super::{is_comment, rule_in_comments};
use crate::formats::document::Document;
use crate::formats::scan::Part;
use crate::source::Result;

pub(super) struct Header<'a> {
    /// The byte at which the header starts. The comments are before it.
    start: usize,
    /// The byte at which the runs start.
    pub end: usize,
    /// As stated, which need not be true; 0 if not stated.
    size: (usize, usize),
    rule: Option<Part<'a>>,
}

impl<'a> Header<'a> {
    pub fn missing(first_runs: Part) -> Self {
        Header { start: first_runs.start, end: first_runs.start, size: (0, 0), rule: None }
    }

    /// A title or other words may come first, but no cells.
    pub fn find(file: Document<'a>) -> Result<Option<Self>> {
        for line in file.whole().lines().filter(|&line| !is_comment(line)) {
            if entry(line).is_some_and(|(key, _)| matches!(&*key, "x" | "y" | "rule")) {
                return Header::read(file, line.start).map(Some);
            }
            if is_pattern(line.text.trim()) {
                break;
            }
        }
        Ok(None)
    }

    fn read(file: Document<'a>, start: usize) -> Result<Self> {
        let mut header = Header { start, end: start, size: (0, 0), rule: None };
        while let Some((key, rest)) = entry(file.whole().from(header.end)) {
            let value = if key == "rule" { rule_at(rest) } else { first_word(rest, ",;") };
            let no_size = |_| file.expected(&format!("a size for `{key}`"), value, "not a number");
            match key.as_str() {
                "x" => header.size.0 = value.text.parse().map_err(no_size)?,
                "y" => header.size.1 = value.text.parse().map_err(no_size)?,
                "rule" => header.rule = Some(value),
                _ if value.text.contains('/') => {
                    let message = format!("expected `rule` before a rule, found `{key}`");
                    return Err(file.error(message, value.bytes(), "this looks like a rule"));
                }
                _ => {}
            }
            let rest = file.whole().from(value.end());
            header.end = rest.part(rest.text.trim_start_matches(is_gap)).start;
        }
        Ok(header)
    }

    pub fn rule(&self, file: Document) -> Result<LifeRule> {
        match self.rule {
            Some(name) => LifeRule::read(file, name),
            None => rule_in_comments(file, file.whole().until(self.start)),
        }
    }

    /// Where the first row starts. On a board, that centres a pattern whose size is stated and fits.
    pub fn corner(&self, file: Document, rule: &LifeRule) -> Result<(i64, i64)> {
        let comments = file.whole().until(self.start).lines();
        let words = comments.filter_map(|line| line.trim().after("#CXRLE"));
        let mut words = words.flat_map(|line| line.words(char::is_whitespace));
        if let Some(position) = words.find_map(|word| word.after("Pos=")) {
            let error =
                || file.expected("a position such as `-5,12`", position, "not two integers");
            return coordinates(position).ok_or_else(error);
        }
        let Some(Board { width, height, .. }) = rule.board else { return Ok((0, 0)) };
        let fits = (1..=width).contains(&self.size.0) && (1..=height).contains(&self.size.1);
        let (width, height) = if fits { self.size } else { (width, height) };
        Ok((-((width / 2) as i64), -((height / 2) as i64)))
    }
}

/// Whether a line is runs or a row of plaintext, and so must not be skipped as a title.
fn is_pattern(line: &str) -> bool {
    let is_runs = |runs: &str| runs.bytes().all(|byte| b"bo.A 0123456789".contains(&byte));
    let is_row = line.bytes().all(|byte| b".O*".contains(&byte))
        && (line.contains('O') || line.contains('.') && line.contains('*'));
    is_row || line.contains('$') || line.split_once('!').is_some_and(|(runs, _)| is_runs(runs))
}

fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, ',' | ';')
}

/// The `key` of a `key = …` at the start, in lower case, and the rest of its line after the `=`.
/// As in Golly, any key that starts with `rule` is that.
fn entry(text: Part) -> Option<(String, Part)> {
    let text = text.trim();
    let (key, rest) = text.text.split_at(text.text.find(|c: char| !c.is_ascii_alphabetic())?);
    let rest = text.part(rest.trim_start_matches([' ', '\t']).strip_prefix('=')?);
    // No entry is long, and a file that is one line must not be searched again for each.
    let rest = rest.until(rest.start + rest.text.floor_char_boundary(1000));
    let key = key.to_ascii_lowercase();
    Some((if key.starts_with("rule") { "rule".into() } else { key }, rest.first_line().trim()))
}

fn first_word<'a>(text: Part<'a>, separators: &str) -> Part<'a> {
    let end = text.text.find(|letter: char| letter.is_whitespace() || separators.contains(letter));
    text.until(text.start + end.unwrap_or(text.text.len()))
}

/// A rule may hold commas and spaces, so it ends with its line, unless more of the file follows.
fn rule_at(line: Part) -> Part {
    let has_more = line.text.contains(['$', '!', '=', '#']);
    let rule = if has_more { first_word(line, "") } else { line };
    rule.part(rule.text.trim_end_matches(is_gap))
}
