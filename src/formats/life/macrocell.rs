//! Golly's macrocell files: a quadtree, a square a line, which is never expanded on a plane.

use super::canvas::Canvas;
use super::plain::coordinates;
use super::rule::LifeRule;
use super::{is_comment, rule_in_comments};
use crate::formats::document::Document;
use crate::formats::scan::Part;
use crate::kernels::automaton::{Field, Square, Squares};
use crate::source::limits::{PATTERN_MEMORY, PATTERN_REACH};
use crate::source::{Code, Diagnostic, Result};

/// The squares of a file, as far as it has been read.
struct Macrocells {
    rule: LifeRule,
    squares: Squares,
    /// The square of each line so far.
    numbered: Vec<Square>,
}

pub(super) fn read(file: Document, body: Part) -> Result<Canvas> {
    let rule = rule_in_comments(file, body)?;
    let mut tree = Macrocells { rule, squares: Squares::new(rule.states), numbered: vec![] };
    // A timeline holds several patterns. A `#FRAME` line after each gives the number of its square.
    let (mut is_timeline, mut frame) = (false, None);
    for line in body.lines().map(Part::trim).filter(|line| !line.is_blank()) {
        if let Some(numbers) = line.after("#FRAME ").filter(|_| is_timeline) {
            frame = coordinates(numbers).and_then(|(_, square)| usize::try_from(square).ok());
        } else if is_comment(line) {
            is_timeline |= line.text.starts_with("#FRAMES ");
        } else {
            tree.add(line.text).map_err(|error| file.blame(error, line.bytes(), "this square"))?;
            frame = None;
        }
    }
    let root = if is_timeline { tree.frame(frame) } else { tree.last_square() }?;
    Canvas::from_plane(tree.into_plane(root)?, rule, (0, 0))
}

fn damaged(why: &str) -> Diagnostic {
    Diagnostic::new(Code::Input, format!("the macrocell file is damaged: {why}"))
}

impl Macrocells {
    fn add(&mut self, line: &str) -> Result<()> {
        let is_leaf = line.starts_with(['.', '*', '$']);
        let square = if is_leaf { self.leaf(line) } else { self.branch(line) }?;
        self.numbered.push(square);
        let bytes = self.squares.bytes() + size_of_val(&self.numbered[..]);
        PATTERN_MEMORY.check(bytes, "this pattern").map(drop)
    }

    /// Eight rows of eight cells.
    fn leaf(&mut self, line: &str) -> Result<Square> {
        let (mut cells, mut x, mut y) = ([[0; 8]; 8], 0, 0);
        for byte in line.bytes() {
            match byte {
                b'$' => (x, y) = (0, y + 1),
                b'.' | b'*' if x < 8 && y < 8 => (cells[y][x], x) = (u8::from(byte == b'*'), x + 1),
                _ => return Err(damaged("expected at most 8 rows of 8 `.` or `*`")),
            }
        }
        Ok(self.part_of_leaf(&cells, 0, 0, 8))
    }

    fn part_of_leaf(&mut self, cells: &[[u8; 8]; 8], x: usize, y: usize, side: usize) -> Square {
        if side == 1 {
            return Square::cell(cells[y][x]);
        }
        let half = side / 2;
        let corners = [(x, y), (x + half, y), (x, y + half), (x + half, y + half)];
        let quarters = corners.map(|(x, y)| self.part_of_leaf(cells, x, y, half));
        self.squares.join(quarters).expect("the quarters are small and alike")
    }

    /// A level and four quarters: states at level 1, and above it the numbers of earlier lines.
    fn branch(&mut self, line: &str) -> Result<Square> {
        let numbers = line.split_ascii_whitespace().take(6).map(|word| word.parse().ok());
        let numbers: Option<Vec<usize>> = numbers.collect();
        let Some(&[level @ 1..=usize::MAX, a, b, c, d]) = numbers.as_deref() else {
            return Err(damaged("expected a level and the numbers of four squares"));
        };
        if level > Square::MOST_LEVEL.into() {
            return Err(PATTERN_REACH.refusal("this square"));
        }
        let quarter = |number: usize| match (level, number) {
            (1, state) => self.rule.check_state(state).map(|()| Square::cell(state as u8)),
            (_, 0) => Ok(Square::empty(level as u8 - 1)),
            _ => match self.numbered.get(number - 1) {
                Some(&square) if usize::from(square.level) == level - 1 => Ok(square),
                Some(_) => {
                    Err(damaged(&format!("square {number} is not half as wide as this one")))
                }
                None => Err(damaged(&format!("there is no square {number} before this one"))),
            },
        };
        let quarters = [quarter(a)?, quarter(b)?, quarter(c)?, quarter(d)?];
        Ok(self.squares.join(quarters).expect("the levels were checked"))
    }

    /// `None` for an empty pattern.
    fn frame(&self, number: Option<usize>) -> Result<Option<Square>> {
        let number = number.filter(|&number| number <= self.numbered.len());
        let number = number.ok_or_else(|| damaged("its last frame has no square"))?;
        Ok(self.numbered[..number].last().copied())
    }

    fn last_square(&self) -> Result<Option<Square>> {
        let Some((&root, parts)) = self.numbered.split_last() else { return Ok(None) };
        if parts.iter().any(|part| part.level >= root.level) {
            return Err(damaged("it ends before the square that holds all the others"));
        }
        Ok(Some(root))
    }

    fn into_plane(self, root: Option<Square>) -> Result<Field> {
        let Some(root) = root else { return Ok(Field::plane(self.rule.states)) };
        // By Golly's convention, the southeast quarter starts at `(0, 1)`.
        let half = 1 << (root.level - 1);
        let is_in_reach = |plane: &Field| {
            let ((left, top), (right, bottom)) = plane.bounds().unwrap_or_default();
            let farthest = [left, top, right, bottom].map(i64::unsigned_abs).into_iter().max();
            farthest <= Some(PATTERN_REACH.most)
        };
        let plane = self.squares.into_plane(root, (-half, 1 - half));
        plane.filter(is_in_reach).ok_or_else(|| PATTERN_REACH.refusal("this pattern"))
    }
}
