//! The formats that spell out every cell: plaintext and Life 1.05 as rows, Life 1.06 as points.

use super::canvas::Canvas;
use super::{FORMATS, is_comment, rule_in_comments};
use crate::formats::document::Document;
use crate::formats::scan::{Part, margin};
use crate::source::Result;

const ALIVE: [u8; 5] = *b"O*oXx";

/// Two integers, and nothing else.
pub(super) fn coordinates(text: Part) -> Option<(i64, i64)> {
    let mut words = text.words(|letter| letter.is_whitespace() || matches!(letter, ',' | ';'));
    let mut int = || words.next()?.text.parse().ok();
    let point = (int()?, int()?);
    words.next().is_none().then_some(point)
}

fn read_point(file: Document, text: Part) -> Result<(i64, i64)> {
    coordinates(text).ok_or_else(|| file.expected("a cell's `x y`", text, "not two integers"))
}

pub(super) fn read_points(file: Document) -> Result<Canvas> {
    let mut canvas = Canvas::new(rule_in_comments(file, file.whole())?);
    for line in file.whole().lines().filter(|&line| !line.is_blank() && !is_comment(line)) {
        let painted = canvas.run(read_point(file, line)?, 1, 1);
        painted.map_err(|error| file.blame(error, line.bytes(), "this cell"))?;
    }
    Ok(canvas)
}

/// Puzzle statements draw live cells as `#`, which in Life files starts a comment.
pub(super) fn is_row_of_hashes(line: Part) -> bool {
    line.text.contains('#')
        && line.text.trim().bytes().all(|byte| matches!(byte, b'#' | b'.' | b' '))
}

pub(super) fn read_rows(file: Document) -> Result<Canvas> {
    let lines = file.whole().lines().map(Part::trim_end);
    let rows = lines.clone().filter(|&line| !is_comment(line));
    let has_letters = rows.clone().any(|row| row.text.bytes().any(|byte| ALIVE.contains(&byte)));
    let is_row = |line| !is_comment(line) || !has_letters && is_row_of_hashes(line);
    // Among dots, a space inside a row might be a cell or a gap between two.
    let has_dots = lines.clone().any(|line| is_row(line) && line.text.contains('.'));
    let states: [Option<u64>; 256] = std::array::from_fn(|byte| match byte as u8 {
        b'.' => Some(0),
        b' ' => (!has_dots).then_some(0),
        b'#' => (!has_letters).then_some(1),
        letter => ALIVE.contains(&letter).then_some(1),
    });

    let mut canvas = Canvas::new(rule_in_comments(file, file.whole())?);
    let (mut pen, mut has_begun, mut has_blocks) = ((0i64, 0i64), false, false);
    let indent = margin(lines.clone().filter(|&line| is_row(line)), &[' ', '\t'])
        .rfind('\t')
        .map_or(0, |last| last + 1);
    for line in lines {
        if let Some(corner) = line.trim().after("#P").filter(is_position) {
            (pen, has_blocks) = (read_point(file, corner.trim())?, true);
        } else if is_row(line) && (!line.is_blank() || has_begun && !has_blocks) {
            let line = line.from(line.start + indent);
            let row = line.part(line.text.trim_start_matches(' '));
            let x = pen.0.saturating_add((row.start - line.start) as i64);
            paint_row(file, row, &states, (x, pen.1), &mut canvas)?;
            (pen.1, has_begun) = (pen.1.saturating_add(1), true);
        }
    }
    Ok(canvas)
}

/// Whether this follows the `#P` that starts a block, and not the `#P` of `#Period 2`.
fn is_position(rest: &Part) -> bool {
    rest.text.starts_with(|letter: char| !letter.is_alphabetic())
}

fn paint_row(
    file: Document,
    row: Part,
    states: &[Option<u64>; 256],
    (mut x, y): (i64, i64),
    canvas: &mut Canvas,
) -> Result<()> {
    let blame = |error| file.blame(error, row.bytes(), "this row");
    for piece in row.text.as_bytes().chunks(64) {
        let add = |cells: u64, &byte: &u8| Some(cells << 1 | states[usize::from(byte)]?);
        let Some(cells) = piece.iter().rev().try_fold(0, add) else {
            let good = row.text.bytes().take_while(|&byte| states[usize::from(byte)].is_some());
            let error =
                file.expected_at("`.` or `O` for a cell", row.start + good.count(), "not a cell");
            let help = format!("{FORMATS}; a line of comment starts with `!` or `#`");
            return Err(error.with_help(help));
        };
        if cells != 0 {
            // The first and the last are painted alone, which checks them and all between.
            for offset in [cells.trailing_zeros(), cells.ilog2()] {
                canvas.run((x.saturating_add(offset.into()), y), 1, 1).map_err(blame)?;
            }
            canvas.bits((x, y), cells);
        }
        x = x.saturating_add(64);
    }
    Ok(())
}
