//! Expected and actual output side by side, with the cells that differ marked.

use std::ops::Range;

use crossterm::style::{Color, Stylize};
use textwrap::core::display_width;

use super::console::styled;
use crate::api::comparable;
use crate::render::Colors;
use crate::source::{escape, plural};

/// The most cells shown of a row, and the most rows.
const COLUMNS: usize = 44;
const ROWS: usize = 30;
/// What a window shows before the first difference.
const LEAD_IN: usize = 5;

pub(super) fn side_by_side(expected: &str, actual: &str, colors: Colors) -> String {
    let sides = [comparable(expected), comparable(actual)];
    let height = sides[0].len().max(sides[1].len());
    let pair = |row: usize| [sides[0].get(row).copied(), sides[1].get(row).copied()];
    let differing: Vec<usize> = (0..height).filter(|&row| pair(row)[0] != pair(row)[1]).collect();
    let first_row = differing.first().copied().unwrap_or(0);
    let rows = window(first_row, height, ROWS);

    let [left, right] = pair(first_row).map(Option::unwrap_or_default);
    let first_column = left.chars().zip(right.chars()).take_while(|(a, b)| a == b).count();
    let lines = rows.clone().flat_map(pair).flatten();
    let width = lines.map(|line| line.chars().count()).max().unwrap_or(0);
    let columns = window(first_column, width, COLUMNS);

    // A line with the cells that differ from `other` in colour, and the marks to go below it.
    let compared = |line: Option<&str>, other: Option<&str>, color: Color| {
        let Some(line) = line else { return ("(no line)".to_owned(), String::new()) };
        let (mut text, mut marks) = (String::new(), String::new());
        let mut others = other.unwrap_or_default().chars().skip(columns.start);
        for cell in line.chars().skip(columns.start).take(columns.len()) {
            let is_same = others.next().unwrap_or(' ') == cell;
            let cell = escape(&cell.to_string()).into_owned();
            marks += &(if is_same { " " } else { "^" }).repeat(display_width(&cell));
            text += &if is_same { cell } else { styled(cell.with(color).reverse(), colors) };
        }
        (text, marks)
    };
    let mut table = vec![[String::new(), "expected".to_owned(), "actual".to_owned()]];
    for row in rows.clone() {
        let [expected, actual] = pair(row);
        let (left, left_marks) = compared(expected, actual, Color::Green);
        let (right, right_marks) = compared(actual, expected, Color::Red);
        table.push([(row + 1).to_string(), left, right]);
        if colors == Colors::Plain && (left_marks.contains('^') || right_marks.contains('^')) {
            table.push([String::new(), left_marks, right_marks]);
        }
    }

    let mut text = laid_out(&table);
    if rows.len() < height || columns.len() < width {
        let [rows, columns] =
            [rows, columns].map(|part| format!("{} to {}", part.start + 1, part.end));
        let count = plural(differing.len(), "differing line");
        text +=
            &format!("lines {rows} of {height}, columns {columns} of {width}; {count} in all\n");
    }
    text
}

/// At most `most` of `0..length`, with `focus` among them.
fn window(focus: usize, length: usize, most: usize) -> Range<usize> {
    let start = if focus < most { 0 } else { focus - LEAD_IN };
    let start = start.min(length.saturating_sub(most));
    start..length.min(start + most)
}

fn laid_out(table: &[[String; 3]]) -> String {
    let widest = |column: usize| table.iter().map(|row| display_width(&row[column])).max();
    let (number_width, left_width) = (widest(0).unwrap_or(0), widest(1).unwrap_or(0));
    let lines = table.iter().map(|[number, left, right]| {
        let gap = " ".repeat(left_width - display_width(left));
        let line = format!("{number:>number_width$} │ {left}{gap} │ {right}");
        format!("{}\n", line.trim_end())
    });
    lines.collect()
}
