//! Collections as plain text, in which only their look tells levels from titles and notes.

use super::level::{Levels, Line, cell, is_notation, is_player};
use crate::formats::scan::Part;
use crate::source::Result;

#[derive(Clone, Copy, PartialEq)]
enum Look {
    Row,
    /// Walled like a row, but with something else in it: a slip of the hand, or a title.
    Flawed,
    /// Crates on goals and no wall: a row of a rare kind of level, or a line between two.
    Stars,
    Note,
}

pub(super) fn read(text: Part, levels: &mut Levels) -> Result<()> {
    let mut finder = Finder { levels, block: vec![], has_player: false, doubtful: vec![] };
    let mut lines = text.lines();
    while let Some(line) = lines.next() {
        let line = line.part(line.text.split(';').next().unwrap_or_default()).trim_end();
        match look(line.text) {
            Look::Note => finder.end_block()?,
            look => finder.push(line, look)?,
        }
        if line.trim().after("Comment:").is_some_and(Part::is_blank) {
            skip_comment(&mut lines);
        }
    }
    finder.end_block()?;
    // With no level to show that it is a decoration, it is a level that lacks something.
    match finder.levels.grids.is_empty() && !finder.doubtful.is_empty() {
        true => add(finder.levels, &finder.doubtful),
        false => Ok(()),
    }
}

/// Goes past the `Comment-End:` of a comment that has one. Such a comment may show a position.
fn skip_comment<'a>(lines: &mut (impl Iterator<Item = Part<'a>> + Clone)) {
    let mut ahead = lines.clone();
    let next_mark = ahead.find_map(|line| {
        line.trim().after("Comment").filter(|rest| rest.text.starts_with([':', '-', '_']))
    });
    if next_mark.is_some_and(|rest| rest.after("-End").or(rest.after("_End")).is_some()) {
        *lines = ahead;
    }
}

fn look(line: &str) -> Look {
    let line = line.trim_start_matches([' ', '-', '_']);
    let is_clean = line.chars().all(|letter| cell(letter).is_some() || is_notation(letter))
        && !line.ends_with(|letter: char| letter.is_ascii_digit());
    let has_word = || {
        let mut words = line.split(|letter: char| !letter.is_alphabetic());
        words.any(|word| word.chars().filter(|&letter| cell(letter).is_none()).count() >= 2)
    };
    let is_walled = || line.trim_start().starts_with('#') && line.matches('#').count() >= 2;
    match is_clean {
        _ if line.starts_with('#') && is_heading(line) => Look::Note,
        true if line.contains('#') || line.contains(['@', '+']) && line.contains('$') => Look::Row,
        true if line.starts_with('*') && line.ends_with('*') => Look::Stars,
        false if is_walled() && !has_word() => Look::Flawed,
        _ => Look::Note,
    }
}

struct Finder<'a, 'b, 'c> {
    levels: &'b mut Levels<'c>,
    /// The lines in a row that may be a level.
    block: Vec<(Line<'a>, Look)>,
    has_player: bool,
    /// The longest block that seemed to be no level.
    doubtful: Vec<Line<'a>>,
}

impl<'a> Finder<'a, '_, '_> {
    fn push(&mut self, line: Line<'a>, look: Look) -> Result<()> {
        let has_player = line.text.contains(is_player);
        // Levels that are each one line need nothing between them.
        let follows_whole_level =
            |(last, _): &(Line, _)| last.text.contains('|') && !last.text.ends_with('|');
        if has_player && self.has_player && self.block.last().is_some_and(follows_whole_level) {
            self.end_block()?;
        }
        if look == Look::Stars && self.block.last().is_some_and(|(last, _)| is_wall(last.text)) {
            return self.end_block();
        }
        self.has_player |= has_player;
        self.block.push((line, look));
        Ok(())
    }

    fn end_block(&mut self) -> Result<()> {
        let block = std::mem::take(&mut self.block);
        self.has_player = false;
        let mut block = &block[..];
        while let [first, rest @ ..] = block
            && is_ornament(first, rest.first())
        {
            block = rest;
        }
        while let [rest @ .., last] = block
            && is_ornament(last, rest.last())
        {
            block = rest;
        }
        let lines: Vec<_> = block.iter().map(|&(line, _)| line).collect();
        let has = |letters: &[char]| lines.iter().any(|line| line.text.contains(letters));
        let is_tall = lines.len() >= 3 || has(&['|']);
        let has_pieces = has(&['@', '+', '$', '*', '.', 'p', 'P', 'b', 'B']);
        if is_tall && has_pieces || has(&['@', '+']) && has(&['$', '*']) {
            add(self.levels, &lines)?;
        } else if lines.len() > self.doubtful.len() {
            self.doubtful = lines;
        }
        Ok(())
    }
}

fn is_wall(line: &str) -> bool {
    line.trim_start_matches([' ', '-', '_']).bytes().all(|byte| byte == b'#')
}

/// `## 12 ##` or `# ...`, which are made of a level's chars.
fn is_heading(line: &str) -> bool {
    let Some(rest) = line.trim_start_matches('#').strip_prefix(' ') else { return false };
    let is_number = rest.trim_end_matches(['#', ' ', '.']).parse::<u32>().is_ok();
    is_number && (rest.contains(" #") || !rest.contains('#'))
        || line.starts_with("# ") && rest.chars().all(|letter| matches!(letter, '.' | '-' | ' '))
}

/// Whether a line at the top or bottom of a block is no part of the level next to it.
fn is_ornament(&(line, look): &(Line, Look), inner: Option<&(Line, Look)>) -> bool {
    match look {
        Look::Stars => inner.is_none_or(|(row, look)| *look == Look::Stars || is_wall(row.text)),
        Look::Flawed => !line.text.contains(['@', '$']) && !line.text.ends_with('#'),
        Look::Row | Look::Note => false,
    }
}

fn add(levels: &mut Levels, lines: &[Line]) -> Result<()> {
    levels.add(lines, lines[0].bytes())
}
