//! MCell's `.mcl` files: a setting a line, such as `#RULE 23/3`, and runs of cells after `#L`.

use std::ops::Range;

use super::canvas::Canvas;
use super::rle::CAPITALS;
use super::rule::{Board, RULES, Rule};
use crate::formats::document::Document;
use crate::formats::scan::{Part, describe, quote};
use crate::source::Result;
use crate::world::Grid;

/// Live cells in a row.
struct Run {
    start: (i64, i64),
    length: i64,
    state: usize,
    place: Range<usize>,
}

pub(super) fn read(file: Document) -> Result<(Grid, Rule)> {
    let rule = rule(file)?;
    let (left, top) = rule.board.map_or(Ok((0, 0)), |board| centred(file, board))?;
    let mut canvas = Canvas::new(rule);
    for_each_run(file, |Run { start: (x, y), length, state, place }| {
        // Under a rule with fewer states, MCell's higher ones are only a live cell's colour.
        let state = if state < rule.states { state } else { 1 };
        let painted = canvas.run((x.saturating_add(left), y.saturating_add(top)), length, state);
        painted.map_err(|error| file.blame(error, place, "this run"))
    })?;
    Ok(canvas.finish())
}

/// The rest of each line that starts with this word.
fn values<'a>(file: Document<'a>, key: &str) -> impl Iterator<Item = Part<'a>> {
    let rests = file.whole().lines().filter_map(move |line| line.trim().after(key));
    rests.filter(|rest| !rest.text.starts_with(char::is_alphabetic)).map(Part::trim)
}

fn rule(file: Document) -> Result<Rule> {
    let value = |key| values(file, key).next();
    let is_other = |game: &Part| !matches!(&*game.text.to_lowercase(), "life" | "generations");
    // Golly adds its own name for a rule that MCell gives as a table.
    if let (None, Some(game)) = (value("#GOLLY"), value("#GAME").filter(is_other)) {
        let message = format!("the MCell game {} is not supported", quote(game.text));
        return Err(file.error(message, game.bytes(), "another family of rules").with_help(RULES));
    }
    let name = value("#GOLLY").or(value("#RULE")).unwrap_or(file.whole().until(0));
    let Some(size) = value("#BOARD") else { return Rule::read(file, name) };
    let sides = size.text.split(['x', 'X']).map(|side| side.trim().parse().ok());
    let Some(&[width @ 1..=usize::MAX, height @ 1..=usize::MAX]) =
        sides.collect::<Option<Vec<_>>>().as_deref()
    else {
        let message = format!("expected a size such as `80x60`, found {}", quote(size.text));
        return Err(file.error(message, size.bytes(), "not a width and a height"));
    };
    let wraps = value("#WRAP").is_some_and(|wrap| wrap.text != "0");
    Rule::read_on(file, name, Some(Board { width, height, wraps }), size)
}

/// Where the first row starts, so that the live cells are in the middle of the board.
fn centred(file: Document, board: Board) -> Result<(i64, i64)> {
    let (mut min, mut end) = ((i64::MAX, i64::MAX), (0, 0));
    for_each_run(file, |Run { start: (x, y), length, .. }| {
        min = (min.0.min(x), min.1.min(y));
        end = (end.0.max(x.saturating_add(length)), y.saturating_add(1));
        Ok(())
    })?;
    let start =
        |side: usize, extent: i64| (side as i64 + 1 - extent.max(0)).max(0) / 2 - side as i64 / 2;
    Ok((start(board.width, end.0 - min.0), start(board.height, end.1 - min.1)))
}

/// As in RLE, but a small letter from `a` on counts sets of capitals.
fn for_each_run(file: Document, mut visit: impl FnMut(Run) -> Result<()>) -> Result<()> {
    let (mut pen, mut count, mut sets) = ((0i64, 0i64), 0i64, 0);
    for (letter, place) in values(file, "#L").flat_map(Part::chars) {
        let length = count.max(1);
        match letter {
            _ if letter.is_whitespace() => continue,
            '0'..='9' if sets == 0 => {
                count = count.saturating_mul(10).saturating_add(letter as i64 - '0' as i64);
                continue;
            }
            'a'..='j' if sets == 0 => {
                sets = 1 + letter as usize - 'a' as usize;
                continue;
            }
            '$' if sets == 0 => pen = (0, pen.1.saturating_add(length)),
            '.' if sets == 0 => pen.0 = pen.0.saturating_add(length),
            'A'..='X' => {
                let state = sets * CAPITALS + 1 + letter as usize - 'A' as usize;
                visit(Run { start: pen, length, state, place })?;
                pen.0 = pen.0.saturating_add(length);
            }
            _ => {
                let message = format!("expected a run of cells, found {}", describe(letter));
                let help = "after `#L`, `.` is dead, `A` to `X` are states and `$` ends a row";
                return Err(file.error(message, place, "not a cell").with_help(help));
            }
        }
        (count, sets) = (0, 0);
    }
    match values(file, "#L").last().filter(|_| count > 0 || sets > 0) {
        Some(last) => {
            Err(file.error("the pattern ends in the middle of a run", last.bytes(), "this line"))
        }
        None => Ok(()),
    }
}
