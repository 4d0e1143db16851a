//! MCell's `.mcl` files: a setting a line, such as `#RULE 23/3`, and runs of cells after `#L`.

use super::canvas::Canvas;
use super::rle::Runs;
use super::rule::{Board, LifeRule, RULES};
use crate::formats::document::Document;
use crate::formats::scan::{Part, quote};
use crate::source::Result;

pub(super) fn read(file: Document) -> Result<Canvas> {
    let rule = rule(file)?;
    let bytes = &as_rle(file, rule.states)?;
    let plane = Canvas::new(LifeRule { board: None, ..rule });
    let plane = Runs { bytes, ..Runs::new(file, 0, (0, 0), plane) }.paint()?.canvas.field;
    // On a board, the live cells are in the middle.
    let ((left, top), (right, bottom)) = plane.bounds().unwrap_or_default();
    let start = |side: usize, span: i64| (side as i64 - span).max(0) / 2 - side as i64 / 2;
    let centred = |it: Board| (start(it.width, right - left), start(it.height, bottom - top));
    Canvas::from_plane(plane, rule, rule.board.map_or((0, 0), centred))
}

/// What follows `key`, if the line starts with that word.
fn value_in<'a>(line: Part<'a>, key: &str) -> Option<Part<'a>> {
    let rest = line.trim().after(key)?;
    (!rest.text.starts_with(char::is_alphabetic)).then(|| rest.trim())
}

fn rule(file: Document) -> Result<LifeRule> {
    let value = |key| file.whole().lines().find_map(|line| value_in(line, key));
    let is_other = |game: &Part| !matches!(&*game.text.to_lowercase(), "life" | "generations");
    // Golly adds its own name for a rule that MCell gives as a table.
    if let (None, Some(game)) = (value("#GOLLY"), value("#GAME").filter(is_other)) {
        let message = format!("the MCell game {} is not supported", quote(game.text));
        return Err(file.error(message, game.bytes(), "another family of rules").with_help(RULES));
    }
    let name = value("#GOLLY").or(value("#RULE")).unwrap_or(file.whole().until(0));
    let Some(size) = value("#BOARD") else { return LifeRule::read(file, name) };
    let side = |side: &str| side.trim().parse().ok().filter(|&side| side > 0);
    let sides = size.text.split_once(['x', 'X']).and_then(|(x, y)| side(x).zip(side(y)));
    let (width, height) = sides
        .ok_or_else(|| file.expected("a size such as `80x60`", size, "not a width and a height"))?;
    let wraps = value("#WRAP").is_some_and(|wrap| wrap.text != "0");
    LifeRule::read_on(file, name, Some((Board { width, height, wraps }, size)))
}

/// The runs as RLE spells them, each at its place in the file, and line ends in place of the rest.
fn as_rle(file: Document, states: usize) -> Result<Vec<u8>> {
    let (mut rle, mut runs) = (vec![b'\n'; file.whole().end()], None);
    for line in file.whole().lines().map(Part::trim) {
        // A mail program may have broken a long line in two.
        let goes_on = runs.is_some() && !line.is_blank() && !line.text.starts_with('#');
        runs = value_in(line, "#L").or(goes_on.then_some(line));
        for at in runs.map_or(0..0, Part::bytes) {
            rle[at] = match file.whole().text.as_bytes()[at] {
                // Under a rule of two states, the higher ones are only a live cell's colour.
                b'a'..=b'j' if states == 2 => b'\n',
                b'B'..=b'X' if states == 2 => b'A',
                sets @ b'a'..=b'j' => sets - b'a' + b'p',
                same @ (b'0'..=b'9' | b'A'..=b'X' | b'.' | b'$' | b' ' | b'\t') => same,
                _ => {
                    let help = "after `#L`, `.` is dead, `A` to `X` are states and `$` ends a row";
                    let error = file.expected_at("a run of cells", at, "not a cell");
                    return Err(error.with_help(help));
                }
            };
        }
    }
    Ok(rle)
}
