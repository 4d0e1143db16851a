//! What one line of a Sudoku file is: cells, or something to pass over.

use super::SIZES;
use crate::formats::scan::Part;

pub(super) enum Line<'a> {
    Empty,
    /// A comment, or a line that is drawn between boxes.
    Ignored,
    /// Words, such as `Grid 01`.
    Title,
    /// A row, or a whole puzzle. An empty cell between two commas has an empty text.
    Cells(Vec<Part<'a>>),
}

pub(super) fn is_blank(letter: char) -> bool {
    matches!(letter, '.' | '0' | '_' | '*' | '·')
}

/// What stands between cells or boxes.
fn is_ruling(letter: char) -> bool {
    letter.is_whitespace() || "|+-=!:,;\"'[]{}()–—".contains(letter) || is_box_drawing(letter)
}

fn is_box_drawing(letter: char) -> bool {
    ('─'..='╿').contains(&letter)
}

pub(super) fn read(line: Part<'_>) -> Line<'_> {
    let text = line.text.trim();
    if text.starts_with(['#', '%']) || text.starts_with("//") {
        return Line::Ignored;
    } else if let Some(fields) = delimited(line) {
        return Line::Cells(fields);
    } else if text.is_empty() {
        return Line::Empty;
    } else if is_dashed_puzzle(text) {
        return Line::Cells(letters(line.trim()).collect());
    }
    let is_drawn = ["--", "==", "─", "━", "═"].iter().any(|dashes| text.contains(dashes));
    if text.starts_with(';')
        || text.chars().all(is_ruling)
        || (is_drawn && !text.contains(char::is_alphanumeric))
    {
        return Line::Ignored;
    }
    let comment = [line.text.find('#'), line.text.find("//")].into_iter().flatten().min();
    let line = line.part(&line.text[..comment.unwrap_or(line.text.len())]);
    let words = line.words(is_ruling);
    // Beside a puzzle there may stand its name, its rating or its solution.
    if let Some(puzzle) = words.clone().find(|word| is_whole_puzzle(word.text)) {
        return Line::Cells(letters(puzzle).collect());
    }
    let is_numbered = words.clone().all(|word| word.text.len() <= 2)
        && SIZES
            .iter()
            .any(|&size| size > 9 && [size, size * size].contains(&words.clone().count()));
    let cells: Vec<_> = match is_numbered {
        true => words.collect(),
        false => words.flat_map(letters).take(MOST_CELLS).collect(),
    };
    if is_title(line.text, &cells) { Line::Title } else { Line::Cells(cells) }
}

/// Far more than a line can have, so no more need be kept to refuse it.
pub(super) const MOST_CELLS: usize = 10_000;

fn letters(word: Part<'_>) -> impl Iterator<Item = Part<'_>> {
    word.text.split_inclusive(|_| true).map(move |letter| word.part(letter))
}

fn is_whole_puzzle(word: &str) -> bool {
    let is_cell = |letter: char| letter.is_ascii_digit() || is_blank(letter);
    match word.len() {
        81 => word.chars().all(is_cell),
        256 | 625 => word.chars().all(|letter| is_cell(letter) || letter.is_ascii_alphabetic()),
        _ => false,
    }
}

/// Only here is `-` a blank, and no part of a drawn line.
fn is_dashed_puzzle(text: &str) -> bool {
    let is_digit = |letter: char| letter.is_ascii_digit();
    text.len() == 81 && text.contains(is_digit) && text.chars().all(|it| is_digit(it) || it == '-')
}

/// The fields of a row as a spreadsheet or a list in a program has it: each a cell, or empty.
fn delimited(line: Part<'_>) -> Option<Vec<Part<'_>>> {
    let delimiter = [',', ';', '\t'].into_iter().find(|&it| line.text.contains(it))?;
    let is_padding = |letter: char| letter.is_whitespace() || "\"'[]{}()|".contains(letter);
    let fields = line.text.split(delimiter).map(|field| field.trim_matches(is_padding));
    // Some programs write a column that has empty cells as `5.0`.
    let fields =
        fields.map(|field| field.strip_suffix(".0").filter(|it| !it.is_empty()).unwrap_or(field));
    let fields: Vec<_> = fields.map(|field| line.part(field)).take(MOST_CELLS).collect();
    let is_cell = |field: &&Part| field.text.len() <= 2 && !field.text.contains(is_ruling);
    let is_row = match fields.iter().filter(|field| !is_cell(field)).collect::<Vec<_>>()[..] {
        [] => fields.len() >= SIZES[0],
        // It is to be pointed at, unless it is a title or a whole puzzle.
        [slip] => {
            let mut others = fields.iter().filter(is_cell);
            fields.len() >= 9 && slip.text.len() < 16 && others.any(|it| !it.text.is_empty())
        }
        _ => false,
    };
    is_row.then_some(fields)
}

/// A row with a slip in it is no title, so that the slip is pointed at.
fn is_title(line: &str, cells: &[Part]) -> bool {
    let count =
        |test: fn(char) -> bool| cells.iter().filter(|it| it.text.chars().all(test)).count();
    let plain = count(|it| it.is_ascii_digit() || is_blank(it) || matches!(it, 'x' | 'X'));
    if plain == cells.len() {
        return false;
    }
    let (upper, lower) = (count(|it| it.is_ascii_uppercase()), count(|it| it.is_ascii_lowercase()));
    let last_letter = if cells.len() > 20 { 'Y' } else { 'P' };
    let is_in_range = |it: char| !it.is_alphabetic() || it.to_ascii_uppercase() <= last_letter;
    let is_repeated =
        |(index, cell): (usize, &Part)| cells[..index].iter().any(|it| it.text == cell.text);
    let is_lettered = cells.len() >= 14
        && upper.min(lower) == 0
        && line.chars().all(is_in_range)
        && (count(is_blank) >= 3 || !cells.iter().take(25).enumerate().any(is_repeated));
    let has_a_word = line.split(|it: char| !it.is_alphabetic()).any(|word| word.len() >= 3);
    let is_mostly_plain = plain >= 6 && 4 * plain >= 3 * cells.len() && (!has_a_word || plain > 60);
    let is_one_long_word = cells.len() > 60 && plain >= 10 && !line.trim().contains(is_ruling);
    !is_lettered && !is_mostly_plain && !is_one_long_word
}
