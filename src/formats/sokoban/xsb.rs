//! Collections as plain text, in which only their look tells levels from titles and notes.
//!
//! Lines that are surely rows form *blocks*, and most blocks are whole levels. But a row of only
//! floor looks like a divider, and a mistyped row like a title:
//!
//! ```text
//! #####    a block
//! #@$.#
//! # xx#    no sure row
//! #####    another block
//! ```
//!
//! The walls settle it. Here the player could walk out of the first block at its bottom, so the
//! level goes on there, and `x` is reported. Had the block been closed, the line would be a title.

use super::level::{Levels, cell, is_notation, is_player};
use crate::formats::scan::{Part, margin};
use crate::source::Result;

/// What indents a line, or quotes it in a mail.
const MARGIN: [char; 4] = ['\t', '>', '|', ' '];
const FLOOR: [char; 3] = [' ', '-', '_'];
/// A form feed starts a new page, and a byte order mark a file that was joined to the one before.
const PAGE_MARKS: [char; 2] = ['\x0c', '\u{feff}'];

/// With more unknown chars than this, a line is taken for words.
const MOST_SLIPS: usize = 2;

/// Blocks that belong together, and maybe are a level.
#[derive(Clone, Copy)]
struct Drawing<'a> {
    first: Part<'a>,
    last: Part<'a>,
    has_player: bool,
}

pub(super) fn read(text: Part, levels: &mut Levels) -> Result<()> {
    let alone = |block| Drawing { first: block, last: block, has_player: has_player(block) };
    let (mut blocks, mut longest_other) = (blocks(text).map(alone).peekable(), vec![]);
    while let Some(mut drawing) = blocks.next() {
        while let Some(next) = blocks.next_if(|&next| drawing.goes_on(text, next)) {
            (drawing.last, drawing.has_player) = (next.last, drawing.has_player || next.has_player);
        }
        let rows = rows(drawing.with_outer_rows(text));
        if is_level(&rows) {
            levels.add(&rows, rows[0].bytes())?;
        } else if rows.len() > longest_other.len() {
            longest_other = rows;
        }
    }
    // With no level to show that it is a decoration, it is a level that lacks something.
    match longest_other.first() {
        Some(first) if levels.grids.is_empty() => levels.add(&longest_other, first.bytes()),
        _ => Ok(()),
    }
}

fn blocks(text: Part) -> impl Iterator<Item = Part> {
    let mut lines = text.lines().peekable();
    // Levels that are each one line need nothing between them.
    let is_whole = |line: Part| {
        has(line.text, b"|") && content(line).contains('|') && !content(line).ends_with('|')
    };
    std::iter::from_fn(move || {
        let mut last = lines.next()?;
        while !is_row(last) {
            if has(last.text, b"Mm") && content(last).eq_ignore_ascii_case("Comment:") {
                skip_comment(&mut lines);
            }
            last = lines.next()?;
        }
        let start = last.start;
        let is_more = |next: Part| !next.text.starts_with(PAGE_MARKS) && is_row(next);
        while let Some(next) = lines.next_if(|&next| !is_whole(last) && is_more(next)) {
            last = next;
        }
        Some(text.from(start).until(last.end()))
    })
}

/// Goes past the `Comment-End:` of a comment that has one. Such a comment may show a position.
fn skip_comment<'a>(lines: &mut (impl Iterator<Item = Part<'a>> + Clone)) {
    let mut ahead = lines.clone();
    let next_mark = ahead.find_map(|line| {
        let rest = line.part(content(line)).after("Comment");
        rest.filter(|rest| rest.text.starts_with([':', '-', '_']))
    });
    if next_mark.is_some_and(|rest| rest.after("-End").or(rest.after("_End")).is_some()) {
        *lines = ahead;
    }
}

impl<'a> Drawing<'a> {
    /// Whether the next block is more of this drawing.
    fn goes_on(
        self,
        text: Part,
        Drawing { first: next, has_player: next_has_player, .. }: Drawing,
    ) -> bool {
        if self.has_player && next_has_player {
            return false;
        }
        let mut between = text.from(self.last.end() + 1).until(next.start).lines();
        let is_cut = || is_open(self.last, Side::Bottom) || is_open(next, Side::Top);
        let is_divider = |line: Part| match content(line) {
            "" => line.text.len() == side_of(self.last, Side::Bottom).text.len(),
            cells => is_stars(cells) || cells.ends_with(FLOOR) && cells.chars().all(is_coded_floor),
        };
        let (own, other) = if self.has_player { (self.last, next) } else { (next, self.last) };
        if between.clone().all(is_divider) {
            // No one could push a crate that is walled off, so it is one of another level.
            let has_crate = other.lines().any(|line| content(line).contains('$'));
            !(has_player(own) && has_crate) || is_cut() || is_wrapped(self.last, next)
        } else if between.clone().all(resembles_row) {
            !has_player(self.last) && !next_has_player || is_cut()
        } else {
            // A stray line in a level, or an empty one after each of its rows.
            let is_tall = |block: Part| block.text.contains('\n');
            let is_spaced_out = between.clone().all(|line| content(line).is_empty())
                && ![self.first, self.last, next].into_iter().any(is_tall)
                && !self.first.text.contains(['@', '$']);
            between.nth(1).is_none() && (is_spaced_out || is_tall(own) && is_cut())
        }
    }

    /// All its lines, with the one above and the one below if they are rows too.
    fn with_outer_rows(self, text: Part<'a>) -> Part<'a> {
        let above = text.line_at(self.first.start.saturating_sub(1));
        let below = text.from(self.last.end() + 1).first_line();
        let first = if belongs(above, self.first, Side::Top) { above } else { self.first };
        let last = if belongs(below, self.last, Side::Bottom) { below } else { self.last };
        text.from(first.start).until(last.end())
    }
}

#[derive(Clone, Copy)]
enum Side {
    Top,
    Bottom,
}

/// Whether the line on one side of a block is a row of it.
fn belongs(line: Part, block: Part, side: Side) -> bool {
    if has(line.text, b"*") && is_stars(content(line)) {
        return !is_wall(side_of(block, side));
    }
    // A wall may have other text stuck to it, such as a forum's `[code]`.
    let has_wall = || content(line).contains("###") && !content(line).starts_with("### ");
    has(line.text, b"#")
        && !has(block.text, b"|")
        && !is_wall(side_of(block, side))
        && (has_wall() || resembles_row(line) && block.text.contains('\n'))
        && is_open(block, side)
}

/// Whether the block has a player, and no walls keep it from the row on that side.
fn is_open(block: Part, side: Side) -> bool {
    if block.text.contains('|') || is_wall(side_of(block, side)) {
        return false;
    }
    let rows = rows(block);
    let edge = if let Side::Top = side { 0 } else { rows.len() - 1 };
    let player = |(y, row): (usize, &Part)| Some((row.text.find(is_player)?, y));
    let mut ahead = Vec::from_iter(rows.iter().enumerate().find_map(player));
    let mut cells: Vec<Vec<u8>> = rows.iter().map(|row| row.text.into()).collect();
    while let Some((x, y)) = ahead.pop() {
        match cells.get_mut(y).and_then(|row| row.get_mut(x)) {
            None | Some(b'#') => continue,
            Some(_) if y == edge => return true,
            Some(visited) => *visited = b'#',
        }
        ahead.extend([(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))]);
    }
    false
}

/// Whether two blocks are one run-length level that goes on in the next line. Where two such levels
/// meet, each has an outer wall.
fn is_wrapped(above: Part, below: Part) -> bool {
    let end = content(side_of(above, Side::Bottom)).trim_end_matches('|').rsplit('|').next();
    let start = content(side_of(below, Side::Top)).split('|').next();
    let is_outer =
        |row: &str| (has_wall_run(row) || row.contains("###")) && !row.contains(['@', '$']);
    above.end() + 1 == below.start
        && above.text.contains('|')
        && !(end.is_some_and(is_outer) && start.is_some_and(is_outer))
}

/// The lines of a drawing, without comments, empty lines and the margin that they share.
fn rows(drawing: Part) -> Vec<Part> {
    let lines = drawing.lines().map(unmarked);
    let margin = if drawing
        .text
        .starts_with(|letter| !MARGIN.contains(&letter) && !PAGE_MARKS.contains(&letter))
    {
        ""
    } else {
        margin(lines.clone(), &MARGIN)
    };
    let margin = if margin.contains(|letter| letter != ' ') { margin.len() } else { 0 };
    let is_floor = |line: &Part| line.text.len() > 1 && line.text.bytes().all(|byte| byte == b' ');
    let rows = lines.map(|line| (line, uncommented(line)));
    let rows = rows
        .filter(|(line, row)| !row.text.trim_start_matches(MARGIN).is_empty() || is_floor(line));
    rows.map(|(line, row)| row.from(line.start + margin)).collect()
}

/// A drawing with no pieces is a decoration, and so is a banner with words in it.
fn is_level(rows: &[Part]) -> bool {
    let shows = |pieces: &[u8]| rows.iter().any(|&row| has(row.text, pieces) && is_row(row));
    let holds = |pieces: &[u8]| rows.iter().any(|row| has(row.text, pieces));
    let is_tall = rows.len() >= 3 || holds(b"|");
    let letters = rows.iter().flat_map(|row| row.text.chars());
    // All its pieces may be in a mistyped row.
    let is_mistyped = || {
        (holds(b"$*+") || holds(b".") && holds(b"pPbB"))
            && letters.filter(|&letter| !is_level_char(letter)).count() <= MOST_SLIPS
    };
    is_tall && (shows(b"@+$*.pPbB") || is_mistyped()) || holds(b"@+") && holds(b"$*")
}

/// Whether a text has one of these ASCII chars. On a short line this beats `str::contains`.
#[inline]
fn has(text: &str, letters: &[u8]) -> bool {
    text.bytes().any(|byte| letters.iter().fold(false, |is_it, &letter| is_it | (letter == byte)))
}

#[inline]
fn unmarked(line: Part) -> Part {
    match line.text.as_bytes() {
        [b' '..=b'~', ..] => line,
        _ => line.part(line.text.trim_start_matches(PAGE_MARKS)),
    }
}

/// A `;` starts a comment, unless the rest of a row follows it: then it is a slip.
fn uncommented(line: Part) -> Part {
    let line = unmarked(line).trim_end();
    let ends_row = |rest: &str| rest.ends_with('#') && rest.chars().all(is_level_char);
    match line.text.bytes().position(|byte| byte == b';') {
        Some(at) if !ends_row(&line.text[at + 1..]) => line.until(line.start + at).trim_end(),
        _ => line,
    }
}

fn content(line: Part<'_>) -> &str {
    uncommented(line).text.trim_start_matches(MARGIN)
}

fn has_player(block: Part) -> bool {
    block.lines().any(|line| has(line.text, b"@+pP") && content(line).contains(is_player))
}

/// Whether a line is a row, wherever it stands.
fn is_row(line: Part) -> bool {
    if !has(line.text, b"#$") {
        return false;
    }
    let cells = content(line);
    if !cells.is_empty() && cells.bytes().all(|byte| byte == b'#') {
        return true;
    }
    let cells = cells.trim_matches(['"', '\'', ',']);
    let has_walls_or_pieces = has(cells, b"#") || has(cells, b"@+") && has(cells, b"$");
    let is_clean = cells.bytes().all(|byte| is_level_char(byte.into()))
        && (!cells.ends_with(|letter: char| letter.is_ascii_digit()) || cells.contains("#|"));
    let is_players = || {
        let slips = cells.chars().filter(|&letter| cell(letter).is_none());
        (cells.trim_start_matches(FLOOR).starts_with('#') || cells.ends_with('#'))
            && cells.contains('@')
            && !cells.contains(';')
            && slips.count() <= MOST_SLIPS
    };
    has_walls_or_pieces
        && if is_clean { !is_heading(cells) } else { is_players() || holds_coded_level(cells) }
}

/// Whether a line has walled rows with `|` between them, whatever else it has.
fn holds_coded_level(line: &str) -> bool {
    has(line, b"|")
        && (line.contains("#|") || line.contains("|#"))
        && line.matches('#').count() >= 3
        && (has_wall_run(line) || line.contains(['@', '$']))
        && !line.starts_with(';')
}

/// Whether a number repeats a wall, as in `7#`.
fn has_wall_run(line: &str) -> bool {
    line.as_bytes().windows(2).any(|pair| pair[0].is_ascii_digit() && pair[1] == b'#')
}

fn is_level_char(letter: char) -> bool {
    cell(letter).is_some() || is_notation(letter)
}

/// Whether a line could be a row with slips in it: it has a wall, and is mostly cells.
fn resembles_row(line: Part) -> bool {
    let line = line.text.trim_start_matches(MARGIN);
    let cells = line.chars().filter(|&letter| cell(letter).is_some()).count();
    line.starts_with("###") || line.contains('#') && 2 * cells >= line.chars().count()
}

/// Crates on goals and no wall: a row of a rare kind of level, or a line between two.
fn is_stars(line: &str) -> bool {
    let line = line.trim_matches(FLOOR);
    line.starts_with('*') && line.ends_with('*') && line.chars().all(|c| cell(c).is_some())
}

fn is_coded_floor(letter: char) -> bool {
    letter.is_ascii_digit() || FLOOR.contains(&letter)
}

fn is_wall(line: Part) -> bool {
    content(line).trim_start_matches(is_coded_floor).bytes().all(|byte| byte == b'#')
}

/// `## 12 ##`, `#12.` or `# ...`, which are made of a level's chars.
fn is_heading(line: &str) -> bool {
    let Some(rest) = line.strip_prefix('#') else { return false };
    let title = if line.ends_with('.') { rest.trim_start_matches('#') } else { rest };
    if title.starts_with(|letter: char| letter.is_ascii_digit()) {
        return !title.contains(['#', '|', '@', '$']);
    }
    let Some(rest) = rest.trim_start_matches('#').strip_prefix(' ') else { return false };
    let is_number = rest.trim_end_matches(['#', ' ', '.']).parse::<u32>().is_ok();
    is_number && (rest.contains(" #") || !rest.contains('#'))
        || line.starts_with("# ") && rest.chars().all(|letter| matches!(letter, '.' | '-' | ' '))
}

fn side_of(block: Part, side: Side) -> Part {
    block.line_at(if let Side::Top = side { block.start } else { block.end() })
}
